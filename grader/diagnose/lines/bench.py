"""Run versions of one function on a part's cases, in the sandbox, and judge them out here."""

from collections.abc import Sequence
from dataclasses import replace

from grader.exercise.oracle import Case
from grader.languages.program import Program
from grader.observe.session import Session
from grader.readings.plan import Plan
from grader.score.answer import Answer
from grader.values.calls import Editable, Stopped, Versions

_PATIENCE = 0.5  # seconds for one batch, beyond which it holds an edit that hangs
_MAX_HANGS = 8
_BACKSTOP = 1  # seconds for one part. Counts end a search long before, unless its code is slow.


class Bench:
    """One part, put to edited code just as it was put to the original."""

    def __init__(self, plan: Plan, program: Program, session: Session) -> None:
        self.plan, self.program, self.session = plan, program, session
        self.seconds, self.hangs = 0.0, 0

    @property
    def is_worn_out(self) -> bool:
        return self.seconds > _BACKSTOP or self.hangs >= _MAX_HANGS

    def answers(
        self, code: Editable, texts: Sequence[str], cases: Sequence[Case], rounds: int
    ) -> list[Answer | None]:
        """What each text makes of the cases. None for one that hangs or crashes."""
        if not texts or self.is_worn_out:
            return [None] * len(texts)
        calls = self.plan.calls(cases, aside="edits")
        [batch] = calls.batches.values()
        versions = Versions(code, tuple(texts), rounds)
        share = _PATIENCE * len(cases) ** 0.5 / self.session.worker.limits.seconds
        edited = replace(batch, versions=versions, account=object(), time=share)
        outcomes = self.session.run([edited], self.program)[edited]
        self.seconds += self.session.spent(edited.account)
        if isinstance(outcomes[0], Stopped):
            self.hangs += 1
            if (half := len(texts) // 2) == 0:
                return [None]
            halves = texts[:half], texts[half:]
            return [each for part in halves for each in self.answers(code, part, cases, rounds)]
        answers: list[Answer | None] = []
        for first in range(0, len(outcomes), len(cases)):
            own = {batch: outcomes[first : first + len(cases)]}
            answers.append(Answer(self.plan, self.plan.responses(calls, own)))
        return answers
