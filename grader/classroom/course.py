"""The steps of grading a class."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from grader.classroom.handins import Handin, Unassigned, read_class
from grader.classroom.jobs import OUR_FAULT, Job, fingerprint, lane, make_job
from grader.classroom.lanes import in_parallel
from grader.classroom.roster import Grade, fill, read_roster
from grader.classroom.store import FEEDBACK, GRADEBOOK, REPORT, UPLOAD, Store
from grader.errors import InputError
from grader.grading import Grader, PathLike
from grader.render import gradebook, report
from grader.result import StudentResult
from grader.settings import Settings


class ClassSummary(NamedTuple):
    scores: dict[str, float]  # by student
    problems: dict[str, str]  # who could not be graded, and why
    unassigned: list[Unassigned]
    without_submission: list[str]
    notes: list[str]
    regraded: int  # the others' results were already there

    @property
    def grader_failed(self) -> bool:
        return any(problem.startswith(OUR_FAULT) for problem in self.problems.values())


def grade_class(
    exercise: PathLike,
    source: PathLike,
    out: PathLike,
    *,
    jobs: int | None = None,
    seed: int | None = None,
    settings: Settings | None = None,
    roster: PathLike | None = None,
    column: str | None = None,
    sandbox: bool = True,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> ClassSummary:
    """Grade everyone in `source` on the same cases, and write the results to the folder `out`."""
    source, out = Path(source).resolve(), Path(out).resolve()
    if source == out or source.is_relative_to(out / FEEDBACK):
        raise InputError("The results need a folder of their own, apart from the submissions.")
    if roster and Path(roster).resolve() in (out / UPLOAD, out / GRADEBOOK):
        raise InputError(f"The roster is a file that this run writes. Move it out of {out}.")
    private = [source, out, *([Path(roster).resolve()] if roster else [])]
    grader = Grader(
        exercise, settings=settings, sandbox=sandbox, hidden=private, must_isolate=sandbox
    )
    sheet = roster and read_roster(Path(roster), column, grader.exercise.name)
    handins, unassigned = read_class(source, [path for path in grader.hidden if path != source])
    if not handins:
        raise InputError(f"{source} holds no student's file, folder or zip.")
    with Store(out, grader.exercise.name) as store:
        grader.seed = next(one for one in (seed, store.run["seed"], grader.seed) if one is not None)
        setup = fingerprint(grader)
        if store.run["seed"] != grader.seed:
            store.save_run(seed=grader.seed)
        regraded = _grade_all(grader, handins, store, setup, jobs or _cores(), progress)

        students = [handin.student for handin in handins]
        grades: list[Grade] = []
        summary = ClassSummary({}, {}, unassigned, [], store.notes, regraded)
        rows = _noting(store.results(students), summary, grades)
        store.publish(GRADEBOOK, gradebook.render(rows, list(grader.exercise.parts())))
        if sheet:
            filled = fill(sheet, grades)
            store.publish(UPLOAD, filled.content)
            summary.without_submission.extend(filled.without_submission)
            summary.notes.append(f'Filled in the column "{sheet.title}" of {out / UPLOAD}.')
            summary.notes.extend(filled.notes)
            if filled.not_in_roster:
                summary.notes.append(f"Not in the roster: {', '.join(filled.not_in_roster)}.")
        elif regraded:
            store.retire(UPLOAD, "It needs --roster to be written again.")
        title = f"{grader.exercise.name}: {grader.exercise.title}"
        page = report.render(title, store.results(students), unassigned, summary.without_submission)
        store.publish(REPORT, page.encode())
        store.finish(students)
    return summary


def _grade_all(
    grader: Grader,
    handins: list[Handin],
    store: Store,
    setup: bytes,
    lanes: int,
    progress: Callable[[int, int], None],
) -> int:
    unchanged = regraded = 0

    def changed() -> Iterator[Job]:
        nonlocal unchanged
        for handin in handins:
            job = make_job(handin, setup)
            if store.has(handin.student, job.digest):
                unchanged += 1
                progress(unchanged + regraded, len(handins))
            else:
                yield job

    outcomes: Any = in_parallel(partial(lane, grader), changed(), lanes)
    with closing(outcomes):
        for done in outcomes:
            store.add(*done)
            regraded += 1
            progress(unchanged + regraded, len(handins))
    return regraded


def _noting(
    rows: Iterator[StudentResult], summary: ClassSummary, grades: list[Grade]
) -> Iterator[StudentResult]:
    """Pass the rows on, one at a time, keeping only their scores."""
    for row in rows:
        if row.result:
            summary.scores[row.student] = row.result.score
            grades.append(Grade(row.student, row.name, row.result.score, row.result.max_score))
        else:
            summary.problems[row.student] = row.problem
            grades.append(Grade(row.student, row.name, None, 0))
        yield row


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
