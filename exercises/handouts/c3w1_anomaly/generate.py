"""The pumps of ex8."""

from exercises.handouts.ex8.generate import pump_files

files = pump_files
