"""Judge submissions to one exercise, on cases that are made once for all of them."""

from collections.abc import Collection

import numpy as np

from grader.declaration import Exercise, Function
from grader.exercise.cases import Task
from grader.judge.plan import Plan, make_plans
from grader.judge.trial import Trial
from grader.judge.verdict import Verdicts
from grader.locate.choose import Submission
from grader.observe.session import Session
from grader.result import Result
from grader.settings import Settings


class Judge:
    def __init__(self, exercise: Exercise, seed: int, settings: Settings) -> None:
        self.exercise, self.seed, self.settings = exercise, seed, settings
        self.tasks = {
            f.name: [Task(exercise, f, part, seed) for part in f.parts] for f in exercise.functions
        }
        self._plans: dict[tuple[str, str], list[list[Plan]]] = {}

    def judge(self, submission: Submission, session: Session, ids: Collection[str]) -> Result:
        """Grade the parts `ids`."""
        exercise, program = self.exercise, submission.program
        tasks = [task for parts in self.tasks.values() for task in parts if task.id in ids]
        plans = {
            function.name: self._plans_for(function.name, program.language)
            for function in exercise.functions
            if function.parts
            and any(_bears_on(function, task.function) for task in tasks)
            and (found := program.definitions.get(function.name))
            and not found.problem
        }
        with np.errstate(all="ignore"):  # students return NaN and infinity
            attempts, dissenting = Trial(session, plans).run()
            session.close()
            verdicts = Verdicts(submission, attempts, dissenting, self.settings)
            parts = tuple(map(verdicts.of, tasks))
        return Result(
            exercise.name,
            exercise.title,
            program.language,
            session.worker.about["runtime"],
            None if exercise.practice else self.seed,
            session.worker.about["isolated"],
            parts,
            (*exercise.notices, *submission.notices, *program.notices),
            exercise.practice,
        )

    def _plans_for(self, name: str, language: str) -> list[list[Plan]]:
        if (name, language) not in self._plans:
            with self.tasks[name][0].blame():
                self._plans[name, language] = make_plans(self.tasks[name], language)
        return self._plans[name, language]


def _bears_on(other: Function, function: Function) -> bool:
    """A part graded alone still needs what it builds on, and what it must agree with."""
    has_choice = all(
        any(v.labels or v.blocks for v in (*f.takes, *f.gives)) for f in (other, function)
    )
    return other is function or other.name in function.builds_on or has_choice
