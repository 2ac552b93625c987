"""The calls to make for one part under one convention."""

from functools import cached_property

from grader.exercise.cases import Case, Task
from grader.judge.conventions import Convention, arguments_for, conventions
from grader.observe.orders import Batch
from grader.observe.session import SHORT_SHARE

PROBE_STEP = 1e-5


class Plan:
    """The batches are made once, and serve a whole class."""

    def __init__(self, task: Task, convention: Convention) -> None:
        self.task, self.convention = task, convention

    @cached_property
    def example(self) -> Batch:
        return self._batch([self.task.example])

    @cached_property
    def hidden(self) -> Batch:
        return self._batch(self.task.hidden)

    @cached_property
    def edges(self) -> Batch:
        return self._batch(self.task.edges, "edges")

    @cached_property
    def extras(self) -> Batch:
        """The example again, for the outputs that no part scores."""
        task = self.task
        wanted = task.ungraded and task.part is task.function.parts[0]
        return self._batch([task.example] if wanted else [], "extras", len(task.function.gives))

    @cached_property
    def probes(self) -> Batch:
        """The example with each parameter nudged both ways, to differentiate the student's cost."""
        task, cases = self.task, []
        gives, takes = task.function.gives, [value.name for value in task.function.takes]
        link = next(filter(None, (gives[index].gradient_of for index in task.checked)), None)
        if link is None:
            return self._batch([])
        varied = takes.index(link[1])
        for entry in range(task.example.arguments[varied].size):
            for step in (PROBE_STEP, -PROBE_STEP):
                arguments = list(task.example.arguments)
                arguments[varied] = arguments[varied].copy()
                arguments[varied].flat[entry] += step
                cases.append(task.example._replace(arguments=tuple(arguments)))
        return self._batch(cases, "probes", [value.name for value in gives].index(link[0]) + 1)

    def _batch(self, cases: list[Case], aside: str = "", outputs: int = 0) -> Batch:
        """What is run `aside`, or tried on columns, has its own time, so it costs no points."""
        task = self.task
        calls = [arguments_for(task.function, case, self.convention) for case in cases]
        share = task.part.time * (SHORT_SHARE if aside else 1)
        account = task.id, aside, bool(self.convention.columns)
        return Batch(task.function.name, outputs or task.checked[-1] + 1, calls, account, share)


def make_plans(tasks: list[Task], language: str) -> list[list[Plan]]:
    """For each convention, a plan for each of one function's parts."""
    cases = [case for task in tasks for case in task.scored]
    options = conventions(tasks[0].function, cases, language)
    return [[Plan(task, convention) for task in tasks] for convention in options]
