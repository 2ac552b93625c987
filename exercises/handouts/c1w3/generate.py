"""The seedlings and the loaves of ex2."""

from exercises.handouts.ex2.generate import files

__all__ = ["files"]
