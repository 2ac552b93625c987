"""The steps of grading a class."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.classroom import adjustments
from grader.classroom import folder as names
from grader.classroom.admission import admit
from grader.classroom.files import Files, checksum
from grader.classroom.fingerprint import fingerprint
from grader.classroom.folder import Folder, Run, open_folder
from grader.classroom.groups import read_groups
from grader.classroom.handins import Download, Unassigned, read_class
from grader.classroom.jobs import OUR_FAULT, Job, lane
from grader.classroom.lanes import in_parallel
from grader.classroom.lms import read_roster
from grader.classroom.marking import Marked, mark_class
from grader.classroom.publish import publish
from grader.classroom.records import Records, Work
from grader.classroom.roster import Roster
from grader.classroom.sheet import UNDECODED
from grader.classroom.students import draw_up, require_fit
from grader.classroom.upload import Upload
from grader.errors import InputError
from grader.grading import Grader, PathLike
from grader.result import StudentResult
from grader.settings import Settings

type Progress = Callable[[int, int], None]


class ClassSummary(NamedTuple):
    """The whole class as it stands after a run."""

    scores: dict[str, float]  # by student, with any adjustments
    problems: dict[str, str]  # who has a blank, and why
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
    adjust: PathLike | None = None,
    groups: PathLike | None = None,
    replace: bool = False,
    sandbox: bool = True,
    progress: Progress = lambda done, total: None,
) -> ClassSummary:
    """Add the work in `source` to the results folder `out`, and grade all on the same cases."""
    source, out = Path(source).resolve(), Path(out).resolve()
    sheets = [Path(sheet).resolve() for sheet in (roster, adjust, groups) if sheet]
    _require_apart(source, sheets, out)
    private = [source, out, *sheets]
    grader = Grader(
        exercise, settings=settings, sandbox=sandbox, hidden=private, must_isolate=sandbox
    )
    sheet = read_roster(Path(roster), column, grader.exercise.name) if roster else None
    download = read_class(source, [path for path in grader.hidden if path != source])
    if not download.handins:
        raise InputError(f"{source} holds no student's file, folder or zip.")

    with open_folder(out, to_grade=grader.exercise.name) as folder:
        run, records = folder.run, folder.records
        _note_exercise(run, grader, seed)
        if sheet:
            _note_roster(run, sheet, replace=replace)
        notes = _read_sheets(folder, download, groups=groups, adjust=adjust, replace=replace)
        setup = fingerprint(grader, without=private)
        run.unassigned = ({} if replace else run.unassigned) | {str(source): download.unassigned}
        folder.start_writing()

        notes += _settle_absent(folder, download, replace=replace)
        notes += admit(download.handins, str(source), records, replace=replace)
        works = records.works()
        class_list = draw_up(works.values(), run.people, run.groups)
        run.adjustments = adjustments.dated(run.adjustments, class_list)
        records.commit()
        folder.save_run()

        regraded = _grade_changed(grader, records, works, setup, jobs, progress)
        marked, remarks = mark_class(folder, class_list)
        notes += [*class_list.notes, *class_list.misfits, *remarks]
        files = Files(out, records, notes)
        if sheet:
            notes += _write_upload(folder, files, sheet, marked)
        elif regraded or _scores_checksum(marked) != run.uploaded:
            files.retire(names.UPLOAD, "It needs --roster to be written again.")
        publish(folder, files, grader.exercise, marked, notes)
    return _summary(marked, download.unassigned, notes, regraded)


def _require_apart(source: Path, sheets: list[Path], out: Path) -> None:
    ours = (names.FEEDBACK, names.FEEDBACK_ZIP, names.STAFF, names.CODE, names.STARTER)
    if source == out or any(source.is_relative_to(out / name) for name in ours):
        raise InputError("The results need a folder of their own, apart from the submissions.")
    for sheet in sheets:
        if sheet in (out / names.UPLOAD, out / names.GRADEBOOK):
            raise InputError(f"{sheet.name} is a file that this run writes. Move it out of {out}.")


def _note_exercise(run: Run, grader: Grader, seed: int | None) -> None:
    run.seed = grader.seed = next(one for one in (seed, run.seed, grader.seed) if one is not None)
    run.title = f"{grader.exercise.name}: {grader.exercise.title}"
    run.maxima = {id_: part.points for id_, (_, part) in grader.exercise.parts().items()}


def _note_roster(run: Run, roster: Roster, *, replace: bool) -> None:
    """An export may be filtered, or of one section, so those whom it lacks are not forgotten."""
    people = {} if replace else {one.key: one._replace(listed=False) for one in run.people}
    people |= {seat.person.key: seat.person for seat in roster.seats}
    run.people = list(people.values())


def _read_sheets(
    folder: Folder,
    download: Download,
    *,
    groups: PathLike | None,
    adjust: PathLike | None,
    replace: bool,
) -> list[str]:
    """Check the groups and the adjustments against the class as it will be. Returns notes."""
    if not (groups or adjust):
        return []
    run, notes = folder.run, list[str]()
    works = {} if replace else folder.records.works()
    works |= {handin.student: Work(handin.student, handin.name) for handin in download.handins}
    if groups:
        run.groups = read_groups(Path(groups))
    class_list = draw_up(works.values(), run.people, run.groups)
    if groups:
        require_fit(class_list)
    if adjust:
        decisions = adjustments.read_adjustments(Path(adjust), class_list, run)
        run.adjustments = adjustments.merge(run.adjustments, decisions, class_list, notes)
    return notes


def _settle_absent(folder: Folder, download: Download, *, replace: bool) -> list[str]:
    """Keep those whom the download lacks or, with `replace`, set them aside. Returns notes."""
    present = {handin.student for handin in download.handins}
    absent = [work for work in folder.records.works().values() if work.student not in present]
    if not absent:
        return []
    if not replace:
        notes = [f"Kept from earlier downloads: {len(absent)}. To drop them, pass --replace."]
        if without_files := [work.student for work in absent if not work.digest]:
            notes.append(
                "These keep their results, but cannot be regraded or reviewed until their download"
                f" is given again: {', '.join(without_files)}."
            )
        return notes
    outcomes = folder.records.outcomes()
    with (folder.path / names.REMOVED).open("a", encoding="ascii") as file:
        for work in absent:
            if outcome := outcomes.get(work.student):
                row = StudentResult(work.student, work.name, work.late, *outcome[:2])
                print(json.dumps(row.to_dict()), file=file)
    for work in absent:
        folder.records.forget(work.student)
    listed = ", ".join(work.student for work in absent)
    return [f"No longer in the source, so moved to {names.REMOVED}: {listed}."]


def _grade_changed(
    grader: Grader,
    records: Records,
    works: dict[str, Work],
    setup: str,
    lanes: int | None,
    progress: Progress,
) -> set[str]:
    """Grade the work whose result no longer holds, and say whose that was."""
    digests = records.digests()
    kept = [work for work in works.values() if work.digest]
    changed = [work for work in kept if digests.get(work.student) != setup + work.digest]

    def jobs() -> Iterator[Job]:
        for work in changed:
            yield Job(work.student, setup + work.digest, records.files(work.student), work.problem)

    count = lanes or os.process_cpu_count() or 1
    done = len(works) - len(changed)
    progress(done, len(works))
    with closing(in_parallel(partial(lane, grader), jobs(), count)) as outcomes:
        for outcome in outcomes:
            records.keep_outcome(outcome)
            done += 1
            progress(done, len(works))
    return {work.student for work in changed}


def _write_upload(folder: Folder, files: Files, roster: Roster, marked: list[Marked]) -> list[str]:
    marks, strangers = {}, []
    for student, mark in marked:
        if student.person and student.person.listed:
            marks[student.person.key] = mark
        elif mark.handed_in:
            strangers.append(mark.who)
    upload = Upload(roster, marks, folder.run.given)
    folder.run.uploaded = _scores_checksum(marked)
    folder.save_run()  # first, so that no grade of ours can be sent without being known as ours
    files.publish(names.UPLOAD, upload.content())
    notes = upload.notes()
    if strangers:
        notes.append(f"Not in the roster: {', '.join(strangers)}.")
        if any(UNDECODED in seat.person.name for seat in roster.seats):
            notes.append("Some names in the roster cannot be compared. Save it as CSV UTF-8.")
    return notes


def _scores_checksum(marked: list[Marked]) -> str:
    return checksum(ascii([(mark.student, mark.score) for _, mark in marked]).encode())


def _summary(
    marked: list[Marked], unassigned: list[Unassigned], notes: list[str], regraded: set[str]
) -> ClassSummary:
    count = sum(student.work.student in regraded for student, _ in marked if student.work)
    summary = ClassSummary({}, {}, unassigned, [], notes, regraded=count)
    for _, mark in marked:
        if (score := mark.score) is not None:
            summary.scores[mark.student] = score
        elif mark.handed_in or mark.adjustments:
            summary.problems[mark.student] = mark.reason
        else:
            summary.without_submission.append(mark.who)
    return summary
