"""The digits and the trained network of ex3."""

from exercises.handouts.ex3.generate import files

__all__ = ["files"]
