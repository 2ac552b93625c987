"""Explain a part that did not pass. The order of the checks is the order of their certainty."""

import re

import numpy as np

from grader.intake.program import WORD, Program, reachable
from grader.judge import errors, notation, patterns
from grader.judge.attempt import Attempt
from grader.judge.compare import Output, is_close
from grader.judge.contract import wrong_signature
from grader.judge.finding import Finding
from grader.result import Example, PartResult, Status
from grader.run.wire import NOTHING, Raised, Stopped
from grader.settings import Limits

_STATUS = {Raised: Status.ERROR, Stopped: Status.ERROR}


class Failure:
    def __init__(
        self, program: Program, attempts: dict[str, Attempt], attempt: Attempt, limits: Limits
    ) -> None:
        self.program, self.attempts, self.attempt, self.limits = program, attempts, attempt, limits
        self.task, self.function = attempt.task, attempt.task.function
        self.found = program.definitions[self.function.name]
        first = attempt.verdicts.index(False)
        self.public = first == 0
        self.case, self.outcome = self.task.scored[first], attempt.outcomes[first]
        self.where = self.found.location
        if isinstance(self.outcome, Raised):
            self.where = errors.locate(self.outcome, program)[0] or self.where

    def explain(self, result: PartResult) -> PartResult:
        if self._is_untouched():
            return result._replace(
                status=Status.NOT_ATTEMPTED, message="Not attempted.", curve=None
            )
        status = (
            Status.TIMEOUT if self.outcome == Stopped("time") else _STATUS.get(type(self.outcome))
        )
        result = result._replace(status=status or Status.WRONG, location=self.where)
        if finding := wrong_signature(self.function, self.found, self.program.language):
            return finding.on(result, location=self.found.location)
        mistake, root = self.attempt.mistake(), self._root_cause()
        # A mistake of its own stands, unless the function that it calls could have passed it on.
        if root and (not mistake or self._could_pass_on(root, mistake.id)):
            message = f"It calls {root}, which fails. Mend that first."
            return Finding("inherited", message).on(result, inherited_from=root)
        result = result._replace(example=self._example() if self.public else None)
        if mistake:
            return Finding(None, mistake.message, mistake.hint).on(result, mistake=mistake.id)
        finding = self._diagnose()
        if not self.public and not isinstance(self.outcome, Stopped):
            where = f"It passes the example but not a hidden case{notation.sizes(self.function, self.case)}."
            finding = finding._replace(message=f"{where} {finding.message}".strip())
        return finding.on(result)

    def _diagnose(self) -> Finding:
        outcome, names = self.outcome, [value.name for value in self.function.gives]
        if isinstance(outcome, Stopped):
            return self._stopped(outcome.reason)
        sized = patterns.by_size(self.attempt)
        if isinstance(outcome, Raised):
            finding = errors.explain(outcome, self.program, names, public=self.public)
            if sized and finding.cause in (None, "bad-index", "shape-mismatch"):
                return sized._replace(message=f"{sized.message} {finding.message}")
            return finding
        if name := self._global_read():
            return errors.global_variable(name)
        evidence = patterns.Evidence(self.attempt)
        plain = f"{evidence.name} is wrong."
        hint = (
            "Work the example out by hand, and compare step by step."
            if self.public
            else "Check what your code assumes about sizes and values."
        )
        return sized or evidence.diagnose() or self._edge_of_callee() or Finding(None, plain, hint)

    def _stopped(self, reason: str) -> Finding:
        if reason == "time":
            message = f"It did not finish within {self.limits.seconds * self.task.part.time:g} s."
            return Finding(
                "endless-loop", message, "Look for a loop whose condition never changes."
            )
        if reason == "disk":
            return Finding(
                "disk", "It wrote too many files, or too large.", "Return the result instead."
            )
        message = "It ended or crashed the program instead of returning."
        return Finding("exits", message, "Remove any call to `exit` or `quit`.")

    def _is_untouched(self) -> bool:
        if not self.found.is_untouched():
            return False
        if isinstance(self.outcome, Raised):
            in_callee = self._owner() not in (None, self.function.name)
            absent = any(
                f"'{f.name}'" in self.outcome.message for f in self.task.exercise.functions
            )
            unparsed = re.search(
                "SyntaxError|parse error|syntax error", self.outcome.kind + self.outcome.message
            )
            return in_callee or absent or (self.found.is_empty() and not unparsed)
        got = self.attempt.outputs[self.attempt.verdicts.index(False)]
        answer = self.case.answers[0]
        return got is not None and all(
            self._is_blank(i, got[i]) or is_close(self.task, i, got[i], answer[i])
            for i in self.task.checked
        )

    def _is_blank(self, index: int, got: Output) -> bool:
        if isinstance(got, str):
            return got == NOTHING
        placeholder = self.function.placeholder
        blanks = [*self.case.arguments, *([placeholder[index]] if placeholder else [])]
        shift = (
            self.function.gives[index].labels
            and self.attempt.plan.convention.choice.first_label == 0
        )
        return not (got - shift).any() or any(np.array_equal(got, blank) for blank in blanks)

    def _owner(self) -> str | None:
        """The graded function in whose lines the error lies."""
        for name, found in self.program.definitions.items():
            start = found.location
            if (start.file, start.cell) == (self.where.file, self.where.cell):
                if start.line <= self.where.line <= found.last_line:
                    return name
        return None

    def _callees(self) -> dict[str, list[Attempt]]:
        """The graded functions that this one calls, with their parts."""
        reached = reachable(self.program.uses, [self.found.name])
        callees: dict[str, list[Attempt]] = {}
        for attempt in self.attempts.values():
            name = attempt.task.function.name
            found = self.program.definitions[name]
            if name != self.function.name and found.name in reached:
                if self.found.name not in reachable(self.program.uses, [found.name]):
                    callees.setdefault(name, []).append(attempt)
        return callees

    def _root_cause(self) -> str | None:
        failing = {
            n: parts for n, parts in self._callees().items() if not all(a.passed for a in parts)
        }
        if isinstance(self.outcome, Stopped):
            return next(
                (
                    n
                    for n, parts in failing.items()
                    if any(self.outcome in a.outcomes for a in parts)
                ),
                None,
            )
        if isinstance(self.outcome, Raised):
            if (owner := self._owner()) in failing:
                return owner
            # An error in its own lines is inherited only from a value of the wrong shape.
            failing = {n: parts for n, parts in failing.items() if any(map(_misshapen, parts))}
            mismatch = errors.explain(self.outcome, self.program, [], public=False).cause
            return (
                next(iter(failing), None)
                if mismatch not in ("undefined-name", "global-variable", "syntax")
                else None
            )
        wrong = {self.attempt.wrong_output()}
        names = {self.function.gives[index].name for index in wrong}
        for name in self.function.builds_on:
            for part in failing.get(name, []):
                gives = [value.name for value in part.task.function.gives]
                # Where both return the same outputs, a wrong cost explains no wrong gradient.
                if not part.passed and (
                    not names <= set(gives) or gives[part.wrong_output()] in names
                ):
                    return name
        return None

    def _could_pass_on(self, root: str, mistake: str) -> bool:
        parts = [part for part in self._callees()[root] if not part.passed]
        own = [part.mistake() for part in parts]
        return any(found is None or found.id == mistake for found in own)

    def _edge_of_callee(self) -> Finding | None:
        for name, parts in self._callees().items():
            if name in self.function.builds_on and (
                edges := [e for a in parts for e in a.failed_edges()]
            ):
                return Finding(
                    "inherited", f"It calls {name}, which fails an edge case.", edges[0].note
                )
        return None

    def _global_read(self) -> str | None:
        mentioned = set(self.program.uses.get(self.found.name, ())) - set(self.program.definitions)
        plain = set(WORD.findall(re.sub(r"\.\w+", "", self.found.code)))
        # Names in capitals, and tiny guards, are constants by intent.
        suspects = [
            n for n in mentioned & plain & set(self.program.variables) if not _is_constant(n)
        ]
        return min(suspects, default=None)

    def _example(self) -> Example:
        plan, case = self.attempt.plan, self.task.example
        index, got = self.attempt.wrong_output(), self.attempt.outputs[0]
        value = self.function.gives[index]
        language, convention = self.program.language, plan.convention
        call = notation.call(self.function, case, convention, language, self.found.name, index + 1)
        expected = notation.output(value, case.answers[0][index], case, convention)
        actual = notation.output(value, got[index], case, convention) if got else "no result"
        return Example(call, expected, actual)


def _misshapen(attempt: Attempt) -> bool:
    return any(
        got and getattr(got[index], "shape", None) != case.answers[0][index].shape
        for case, got in zip(attempt.task.scored, attempt.outputs, strict=True)
        for index in attempt.task.checked
    )


def _is_constant(name: str) -> bool:
    return (len(name) > 1 and name.isupper()) or name.lower().startswith("eps")
