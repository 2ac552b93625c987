"""Checks for a call that raised an error, or that should have."""

import re

import numpy as np

from grader.diagnose.evidence import Evidence, Explanation
from grader.languages.program import WORD, Definition, blind
from grader.result import Location

_MERGE_MARKER = re.compile(r"^(<{7}|>{7}) ", re.MULTILINE)
_MAX_QUOTE = 200
# These say what broke but not why, so a pattern in the failures says more.
VAGUE = (None, "bad-index", "shape-mismatch", "scalar-only")


def no_error_raised(evidence: Evidence) -> Explanation | None:
    if evidence.question.part.raises and not evidence.error:
        hint = "Test for input that the task rules out, before anything else."
        return Explanation("no-error", "It should raise an error, but it returns.", hint)
    return None


def known_error(evidence: Evidence) -> Explanation | None:
    explanation = any_error(evidence)
    return explanation if explanation and explanation.cause not in VAGUE else None


def any_error(evidence: Evidence) -> Explanation | None:
    """On a hidden case the error's own words may hold its values, so only ours are used."""
    if evidence.error is None:
        return None
    explanation = _by_rule(evidence)
    if explanation is None and (name := undefined_name(evidence)):
        explanation = _undefined(evidence, name)
    if explanation is None:
        message = _quote(evidence) or "It raises an error."
        explanation = Explanation(None, message)
    if evidence.question.part.raises:
        message = f"It should raise an error of its own, but it crashes. {explanation.message}"
        return explanation._replace(message=message)
    return explanation


def undefined_name(evidence: Evidence) -> str | None:
    """The name that the error calls undefined, if the student wrote it."""
    if not (evidence.error and evidence.place):
        return None
    match = re.search(evidence.language.ERRORS.undefined, evidence.error.text)
    name = match[match.lastindex or 0] if match else None
    return name if name in WORD.findall(evidence.place.source.text) else None


def global_read(evidence: Evidence) -> Explanation | None:
    program, found = evidence.program, evidence.found
    if evidence.inquiry.repair:
        return None  # the edits name the variable, if it is at fault
    read = set(program.uses.get(found.name, ())) & set(program.variables)
    for name in sorted(read & set(WORD.findall(re.sub(r"\.\w+", "", found.code)))):
        # Capitals and tiny guards are constants by intent, and what is called is a function.
        is_constant = re.fullmatch(r"[A-Z_\d]{2,}|(?i:eps\w*|tol\w*)|e", name)
        if not (is_constant or found.script or re.search(rf"\b{name}\s*\(", found.code)):
            return _global_variable(name)._replace(location=_first_use(name, found))
    return None


def _first_use(name: str, found: Definition) -> Location:
    lines = found.code.split("\n")
    first = next(at for at, line in enumerate(lines) if name in WORD.findall(line))
    return found.location._replace(line=found.last_line - len(lines) + 1 + first)


def _by_rule(evidence: Evidence) -> Explanation | None:
    assert evidence.error
    wording, text = evidence.language.ERRORS, evidence.error.text
    code, line = (evidence.place.source.text, evidence.place.line) if evidence.place else ("", "")
    if re.search(wording.syntax, text) and _MERGE_MARKER.search(code):
        hint = "Keep one version of the lines between the markers, and delete the markers."
        return Explanation("merge-markers", "The file still holds Git's merge markers.", hint)
    for rule in wording.rules:
        if (said := re.search(rule.error, text)) and (seen := re.search(rule.line, line)):
            word = next(filter(None, said.groups() + seen.groups()), "")
            message = rule.message.format(word if evidence.is_public or word in line else "...")
            if rule.quote:
                message = f"{message} {_quote(evidence)}".strip()
            hints = [rule.hint, *(_matrix_docs(evidence) if rule.cause == "shape-mismatch" else ())]
            return Explanation(rule.cause, message, " ".join(hints))
    return None


def _matrix_docs(evidence: Evidence) -> list[str]:
    docs = []
    for value, argument in zip(evidence.function.takes, evidence.case.arguments, strict=False):
        if value.doc and isinstance(argument, np.ndarray) and argument.ndim == 2:
            docs.append(f"{value.name} is {value.doc}.")
    return docs


def _undefined(evidence: Evidence, name: str) -> Explanation:
    assert evidence.place
    if name in (evidence.found.parameters or ()) and "UnboundLocal" in str(evidence.error):
        message = f"The default value of `{name}` is made of data that graded code does not have."
        return Explanation("default-from-data", message, "Work it out from the other arguments.")
    if name in evidence.program.variables and not evidence.function.script:
        return _global_variable(name)
    words = set(WORD.findall(evidence.place.source.text))
    alike = sorted(word for word in words if word != name and blind(word) == blind(name))
    also = f" Your code also has `{alike[0]}`, and case matters." if alike else ""
    is_output = any(value.name == name for value in evidence.function.gives)
    if is_output and not re.search(rf"=.*\b{name}\b", evidence.place.line):
        message = f"`{name}` is never assigned.{also}"
        return Explanation("nothing-returned", message, "Store the result in it.")
    hint = ""
    if re.search(rf"\b{name}\b.*[^=<>!~]=[^=]", evidence.found.code):
        hint = "It has no value yet when this line runs."
    elif re.search(rf"\b{name} *\(", evidence.place.line):
        hint = "If it is a function of yours, hand its file in too."
    elif (
        not alike and not evidence.function.script and name not in (evidence.found.parameters or ())
    ):
        hint = "It is not an argument, and the function does not set it."
    return Explanation("undefined-name", f"`{name}` is not defined.{also}", hint)


def _global_variable(name: str) -> Explanation:
    return Explanation(
        "global-variable",
        f"It reads `{name}`, a global variable that is set outside the function.",
        "It is called on other data than your script's, so work this out from its arguments.",
    )


def _quote(evidence: Evidence) -> str:
    """The first line of an error on the public example, without the sandbox's paths."""
    if not (evidence.error and evidence.is_public):
        return ""
    first = evidence.language.ERRORS.quote(evidence.error)[: 3 * _MAX_QUOTE]
    return re.sub(r"[^\s'\"]*[/\\]grade-\w+[/\\]\w+[/\\]", "", first)[:_MAX_QUOTE]
