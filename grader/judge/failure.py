"""Explain a part that did not pass. The order of the checks is the order of their certainty."""

import re
from collections.abc import Sequence

import numpy as np

from grader.judge import notation, patterns
from grader.judge.attempt import Attempt
from grader.judge.causes import ELEMENTWISE
from grader.judge.compare import Output, is_close
from grader.judge.contract import wrong_signature
from grader.judge.errors import Error, global_variable
from grader.judge.finding import Finding
from grader.judge.inheritance import Callees
from grader.languages.program import WORD, Program
from grader.result import Example, PartResult, Status
from grader.settings import Limits
from grader.values.wire import NOTHING, Raised, Returned, Stopped

_VAGUE = (None, "bad-index", "shape-mismatch", "scalar-only")
_SUM_OVER_BOTH = re.compile(r"\b(sum|mean)\s*\(.*,\s*\[\s*1[\s,]+2\s*\]")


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
        self.got = attempt.outputs[first]
        self.error = Error(self.outcome, program) if isinstance(self.outcome, Raised) else None
        self.callees = Callees(attempt, attempts, program)

    def explain(self, result: PartResult) -> PartResult:
        if self._is_untouched():
            return result._replace(
                status=Status.NOT_ATTEMPTED, message="Not attempted.", curve=None
            )
        where = (self.error and self.error.location) or self.found.location
        result = result._replace(status=self._status(), location=where)
        if finding := wrong_signature(self.function, self.found, self.program.language, self.error):
            return finding.on(result, location=self.found.location)
        if root := self._root_cause():
            state = "fails" if root in self.program.definitions else "is missing"
            message = f"It calls {root}, which {state}. Mend that first."
            return Finding("inherited", message, inherited_from=root).on(result)
        shows = self.public and result.status is not Status.MISSING
        result = result._replace(example=self._example() if shows else None)
        if mistake := self.attempt.mistake():
            message = mistake.message
            if len(self.task.checked) > 1 and not self.task.part.accept:
                message += (
                    f" That shows in {self.function.gives[self.attempt.wrong_output()].name}."
                )
            return Finding(None, message, mistake.hint).on(result, mistake=mistake.id)
        finding = self._diagnose()
        if not self.public and not isinstance(self.outcome, Stopped):
            sizes = notation.sizes(self.function, self.case)
            finding = finding._replace(message=f"It fails a hidden case{sizes}. {finding.message}")
        return finding.on(result)

    def _status(self) -> Status:
        if self.error and self.found.imported and self.error.location == self.found.location:
            return Status.MISSING  # all that there is, is an import which leads nowhere
        if self.outcome == Stopped("time"):
            return Status.TIMEOUT
        return Status.WRONG if isinstance(self.outcome, Returned) else Status.ERROR

    def _root_cause(self) -> str | None:
        if isinstance(self.outcome, Stopped):
            return self.callees.behind_stop(self.outcome)
        if self.error:
            return self.callees.behind_error(self.error)
        returns_it = self.got and self.got[self.attempt.wrong_output()] is not NOTHING
        return self.callees.behind_values() if returns_it else None

    def _diagnose(self) -> Finding:
        if isinstance(self.outcome, Stopped):
            return self._stopped(self.outcome.reason)
        sized = patterns.by_size(self.attempt)
        if self.error:
            outputs = [value.name for value in self.function.gives]
            finding = self.error.explain(outputs, public=self.public)
            if finding.cause not in _VAGUE:
                return finding
            if finding.cause == "shape-mismatch":
                matrices = zip(self.function.takes, self.case.arguments, strict=True)
                docs = [f"{v.name} is {v.doc}." for v, a in matrices if v.doc and np.ndim(a) == 2]
                finding = finding._replace(hint=" ".join([finding.hint, *docs]))
            return (
                self.callees.failed_edge(self.error)
                or self._suspect_operator()
                or (None if self.public else sized)
                or finding
            )
        evidence = patterns.Evidence(self.attempt)
        wrong = " or ".join(self.function.gives[i].name for i in self.attempt.wrong_outputs())
        hint = "Work the example out by hand, and compare each step with your code's."
        if not self.public:
            hint = "Check what your code assumes about the sizes and values of its arguments."
        return (
            evidence.not_returned()
            or self._global_read()
            or self._suspect_operator()
            or self._unless_from_edge(sized or evidence.diagnose())
            or Finding(None, f"{wrong} is wrong.", hint)
        )

    def _unless_from_edge(self, finding: Finding | None) -> Finding | None:
        """A callee's edge case spoils one entry, or spares one size, which says less."""
        if finding and finding.cause in ("one-element", "one-size"):
            return self.callees.failed_edge() or finding
        return finding

    def _stopped(self, reason: str) -> Finding:
        if reason == "time":
            message = f"It did not finish within {self.limits.seconds * self.task.part.time:g} s."
            return Finding("too-slow", message, "Look for a loop whose condition never changes.")
        if reason == "disk":
            return Finding("disk", "It wrote too much to files.", "Return the result instead.")
        message = "It ended or crashed the program instead of returning."
        return Finding("exits", message, "Remove any call to `exit` or `quit`.")

    def _is_untouched(self) -> bool:
        siblings = [a for a in self.attempts.values() if a.task.function is self.function]
        looks_it = self.found.is_untouched() or (self.found.has_placeholder() and not self.error)
        if not looks_it or any(a.passed for a in siblings):
            return False
        if self.error:
            if self.callees.behind_error(self.error) or "NotImplemented" in self.error.text:
                return True
            unset = any(self.error.undefined == value.name for value in self.function.gives)
            is_bare = unset or (self.found.is_empty() and not self.error.is_syntax)
            return is_bare and self.found.has_blanks()
        got, answer = self.got, self.case.answers[0]
        if got is None:
            return False
        if got[0] is not NOTHING and got[self.task.checked[-1]] is NOTHING:
            return self._is_blank(0, got[0])  # a right first output is work, though it is alone
        return all(
            self._is_blank(i, got[i]) or is_close(self.task, i, got[i], answer[i])
            for i in self.task.checked
        )

    def _is_blank(self, index: int, got: Output) -> bool:
        if isinstance(got, str):
            return got == NOTHING
        placeholder = self.function.placeholder
        blanks = [*self.case.arguments, *([placeholder[index]] if placeholder else [])]
        # Zeros, which a starter that counts labels from 1 may have shifted.
        zero = got.ravel()[:1] if self.function.gives[index].labels else 0
        return bool((got == zero).all()) or any(np.array_equal(got, blank) for blank in blanks)

    def _global_read(self) -> Finding | None:
        read = set(self.program.uses.get(self.found.name, ())) & set(self.program.variables)
        read &= set(WORD.findall(re.sub(r"\.\w+", "", self.found.code)))
        suspects = [
            name
            for name in read
            # Capitals and tiny guards are constants by intent, and what is called is a function.
            if not re.fullmatch(r"[A-Z_\d]{2,}|(?i:eps\w*|tol\w*)|e", name)
            and not re.search(rf"\b{name}\s*\(", self.found.code)
        ]
        return global_variable(min(suspects)) if suspects else None

    def _suspect_operator(self) -> Finding | None:
        """Code that runs without complaint, but means something else elsewhere."""
        if self.program.language == "octave":
            if call := _SUM_OVER_BOTH.search(self.found.code):
                message = f"`{call[1]}(A, [1 2])` covers both dimensions in MATLAB, but not here."
                return Finding("matlab-only", message, "`A(:)` lists every entry of A in both.")
            return None
        named = dict(zip(self.found.parameters or (), self.case.arguments, strict=False))
        for left, right in re.findall(r"\b(\w+)(?:\.T)?\s*\*\s*(\w+)\b(?!\s*\[)", self.found.code):
            if left in named and right in named and "matrix" not in self.found.code:
                shapes = np.shape(named[left]), np.shape(named[right])
                if len(shapes[0]) == 2 and shapes[1] not in ((), shapes[0]):
                    return Finding(ELEMENTWISE.cause, ELEMENTWISE.message, ELEMENTWISE.hint)
        return None

    def _example(self) -> Example:
        case, convention = self.task.example, self.attempt.plan.convention
        shown = self.attempt.wrong_outputs()

        def written(outputs: Sequence[Output]) -> str:
            gives = self.function.gives
            return ", ".join(notation.output(gives[i], outputs[i], case, convention) for i in shown)

        language, name = self.program.language, self.found.name
        return Example(
            notation.call(self.function, case, convention, language, name, max(shown) + 1),
            written(case.answers[0]),
            written(self.got) if self.got else "no result",
        )
