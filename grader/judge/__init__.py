"""Compare what came back with what was expected, and explain the difference."""
