"""How a language says where its errors are, and what they mean."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from grader.values.calls import Raised


class Rule(NamedTuple):
    """An error that students often meet. `{}` in the message is the first group that matched."""

    cause: str
    error: str  # searched in "Type: message"
    message: str
    hint: str
    line: str = ""  # searched in the student's line
    quote: bool = False  # the error's own words add something


class ErrorWording(NamedTuple):
    """One language's errors. The patterns are searched in "Type: message"."""

    frames: Callable[[Raised], list[tuple[str, int]]]  # each source's label and line, inmost first
    quote: Callable[[Raised], str]  # its first line, as the language would show it
    syntax: str
    undefined: str  # a group holds the name
    out_of_memory: str
    rules: Sequence[Rule]
    unfinished: str = ""  # a line whose syntax error the language reports on the next one


def common_rules(*, memory: str, recursion: str, keyboard: str, forbidden: str) -> list[Rule]:
    """What can go wrong in any language, given the language's pattern for each."""
    return [
        Rule("memory", memory, "It ran out of memory.",
             "Print the size of what this line makes."),
        Rule("endless-recursion", recursion, "It calls itself without end.",
             "Check that the calls come to a case that makes no further call."),
        Rule("waits-for-keyboard", keyboard, "It waits for the keyboard, and nobody is there.",
             "Remove the prompt or the pause."),
        Rule("not-allowed", forbidden, "It tried something that graded code may not do.",
             "Work from the arguments alone: no outside files, network or other programs.",
             quote=True),
    ]  # fmt: skip
