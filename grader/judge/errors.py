"""Find an error's place in the student's code, and name its cause."""

import re

from grader.judge.causes import PARSE_ERROR, RULES
from grader.judge.finding import Finding
from grader.languages.program import WORD, Program, blind
from grader.values.wire import Raised

_PARSE_PLACE = re.compile(r"near line (\d{1,7})(?:, column \d+)? (?:of|in) file '?(.+?\.m)\b")
_UNDEFINED = re.compile(r"name '(\w+)' is not defined|'(\w+)' undefined|local variable '(\w+)'")
_MERGE_MARKER = re.compile(r"^(<{7}|>{7}) ", re.MULTILINE)
_MAX_QUOTE, _MAX_LINE = 200, 500


class Error:
    """What was raised, read beside the code that raised it."""

    def __init__(self, raised: Raised, program: Program) -> None:
        self.raised, self.program = raised, program
        self.text = f"{raised.kind}: {raised.message}"
        self.is_syntax = bool(re.search(PARSE_ERROR, self.text))
        self.location, self.line, self.code = None, "", ""
        for label, number in self._frames():
            if source := program.sources.get(label):
                lines = source.text.split("\n")
                number = min(max(number, 1), len(lines))
                self.location, self.line = source.locate(number), lines[number - 1][:_MAX_LINE]
                self.code = source.text
                break
        match = _UNDEFINED.search(self.text)
        name = match[match.lastindex or 0] if match else None
        self.undefined = name if name in WORD.findall(self.code) else None

    def _frames(self) -> list[tuple[str, int]]:
        frames = list(self.raised.frames)
        if self.program.language == "python":
            return frames
        if place := _PARSE_PLACE.search(self.raised.message):
            frames.insert(0, (place[2], int(place[1])))
        return [(file.replace("\\", "/").rpartition("/scratch/")[2], line) for file, line in frames]

    def explain(self, outputs: list[str], *, public: bool) -> Finding:
        """On a hidden case the error's own words may hold its values, so only ours are used."""
        quote = self._quote() if public else ""
        if self.is_syntax and _MERGE_MARKER.search(self.code):
            hint = "Keep one version of the lines between the markers, and delete the markers."
            return Finding("merge-markers", "The file still holds Git's merge markers.", hint)
        for rule in RULES[self.program.language]:
            said, seen = re.search(rule.error, self.text), re.search(rule.line, self.line)
            if said and seen:
                word = next(filter(None, said.groups() + seen.groups()), "")
                message = rule.message.format(word if public or word in self.line else "...")
                return Finding(rule.cause, f"{message} {quote * rule.quote}".strip(), rule.hint)
        if self.undefined:
            return self._undefined(self.undefined, outputs)
        return Finding(None, quote or "It raises an error.", "Start from the line that is named.")

    def _undefined(self, name: str, outputs: list[str]) -> Finding:
        if name in self.program.variables:
            return global_variable(name)
        words = set(WORD.findall(self.code))
        alike = sorted(word for word in words if word != name and blind(word) == blind(name))
        also = f" Your code also has `{alike[0]}`, and case matters." if alike else ""
        if name in outputs and not re.search(rf"=.*\b{name}\b", self.line):
            message = f"`{name}` is never assigned.{also}"
            return Finding("nothing-returned", message, "Store the result in it.")
        hint = (
            "A function sees only its arguments and what it sets itself, not a script's "
            "variables. If this is a function, hand its file in too."
        )
        return Finding("undefined-name", f"`{name}` is not defined.{also}", hint)

    def _quote(self) -> str:
        """The first line of the error, without the sandbox's paths."""
        first = self.raised.message.strip().partition("\n")[0][:_MAX_LINE]
        if self.program.language == "python":
            first = f"{self.raised.kind}: {first}".rstrip(": ")
        first = re.sub(r" near line \d+, column \d+|  Correct usage is:", "", first)
        return re.sub(r"[^\s'\"]*[/\\]grade-\w+[/\\]\w+[/\\]", "", first)[:_MAX_QUOTE]


def global_variable(name: str) -> Finding:
    return Finding(
        "global-variable",
        f"It reads `{name}`, a global variable that is set outside the function.",
        "It is called on other data than your script's, so work this out from its arguments.",
    )
