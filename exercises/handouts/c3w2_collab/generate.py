"""The ratings of ex8."""

from exercises.handouts.ex8.generate import rating_files

files = rating_files
