"""Marks, as pure functions of what was observed and what was expected."""
