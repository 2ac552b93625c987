"""From what was handed in to a program that can be run, without running any of it."""
