"""Octave, as `grader.languages.protocol` asks for it."""

lazy from grader.languages.octave.missing import unavailable
lazy from grader.languages.octave.reader import OctaveReader as Reader
lazy from grader.languages.octave.runtime import runtime
lazy from grader.languages.octave.starter import parameter_name, signature, starter_files

NAME = "octave"
TITLE = "Octave"
SUFFIXES: tuple[str, ...] = (".m", ".mlx")

__all__ = ["Reader", "parameter_name", "runtime", "signature", "starter_files", "unavailable"]
