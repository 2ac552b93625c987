"""The built-in exercises: one module each, which sets `exercise`."""
