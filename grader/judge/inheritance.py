"""Trace a failure back to another graded function, so that one cause is reported once."""

from grader.judge.attempt import Attempt
from grader.judge.errors import Error
from grader.judge.finding import Finding
from grader.languages.program import Program, reachable
from grader.values.wire import Stopped

_FROM_A_WRONG_SHAPE = ("shape-mismatch", "bad-index", "matrix-for-elementwise", None)


class Callees:
    """The graded functions that one attempt's function calls, with their parts."""

    def __init__(self, attempt: Attempt, attempts: dict[str, Attempt], program: Program) -> None:
        self.attempt, self.program, self.function = attempt, program, attempt.task.function
        own = program.definitions[self.function.name].name
        reached = reachable(program.uses, [own])
        self.parts: dict[str, list[Attempt]] = {}
        for other in attempts.values():
            name = other.task.function.name
            spelling = program.definitions[name].name
            if spelling in reached and own not in reachable(program.uses, [spelling]):
                self.parts.setdefault(name, []).append(other)
        self.failing = {
            name: failed
            for name, parts in self.parts.items()
            if (failed := [part for part in parts if not part.passed])
        }

    def behind_stop(self, stop: Stopped) -> str | None:
        failing = self.failing.items()
        return next(
            (name for name, parts in failing if any(stop in a.outcomes for a in parts)), None
        )

    def behind_error(self, error: Error) -> str | None:
        graded = [function.name for function in self.attempt.task.exercise.functions]
        if error.undefined in graded and error.undefined != self.function.name:
            found = self.program.definitions.get(str(error.undefined))
            if not found or found.problem:
                return error.undefined
        for name, parts in self.failing.items():
            if self.program.definitions[name].holds(error.location):
                return name
            # An error in the caller's own lines is inherited only from a value of a wrong shape.
            cause = error.explain([], public=False).cause
            used = (
                name in self.function.builds_on or self.program.definitions[name].name in error.line
            )
            if cause in _FROM_A_WRONG_SHAPE and used and any(map(_misshapen, parts)):
                return name
        return None

    def behind_values(self) -> str | None:
        value = self.function.gives[self.attempt.wrong_output()]
        wrong, own = value.name, self.attempt.mistake()
        for name in (n for n in self.function.builds_on if n not in value.independent_of):
            for part in self.failing.get(name, []):
                if not self.program.definitions[name].fits(part.task.function):
                    continue  # it fails our call, which says nothing of the student's own
                gives = [value.name for value in part.task.function.gives]
                # Where both return the same outputs, a wrong cost explains no wrong gradient.
                related = wrong not in gives or gives[part.wrong_output()] == wrong
                # Nor does the callee explain a known mistake of which it is innocent.
                theirs = part.mistake()
                if related and (not own or not theirs or theirs.id == own.id or wrong not in gives):
                    return name
        return None

    def failed_edge(self, error: Error | None = None) -> Finding | None:
        for name in (name for name in self.function.builds_on if name in self.parts):
            if error and not self.program.definitions[name].holds(error.location):
                continue
            for part in self.parts[name]:
                for edge in part.failed_edges():
                    message = f"It calls {name}, which fails an edge case."
                    return Finding("inherited", message, edge.note, name)
        return None


def _misshapen(attempt: Attempt) -> bool:
    return any(
        got and getattr(got[0], "shape", None) != case.answers[0][0].shape
        for case, got in zip(attempt.task.scored, attempt.outputs, strict=True)
    )
