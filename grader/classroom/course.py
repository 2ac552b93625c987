"""The steps of grading a class."""

from pathlib import Path
from typing import NamedTuple

from grader.classroom import adjustments
from grader.classroom import folder as names
from grader.classroom.admission import admit, settle_absent
from grader.classroom.files import Files
from grader.classroom.fingerprint import fingerprint
from grader.classroom.folder import Folder, Run, open_folder
from grader.classroom.groups import read_groups
from grader.classroom.handins import Download, Unassigned, read_class
from grader.classroom.jobs import OUR_FAULT, Progress, grade_changed
from grader.classroom.lms import read_roster
from grader.classroom.marking import Marked, mark_class
from grader.classroom.publish import publish
from grader.classroom.records import Work
from grader.classroom.roster import Roster
from grader.classroom.students import draw_up, require_fit
from grader.classroom.upload import scores_checksum, write_upload
from grader.errors import InputError
from grader.grading import Grader, PathLike
from grader.settings import Settings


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
        """Whether any blank is the grader's own fault."""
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
    # Without `sandbox`, whatever confinement the machine has still applies.
    grader = Grader(exercise, settings=settings, hidden=private, must_isolate=sandbox)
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
        setup = fingerprint(grader, without=private, must_isolate=sandbox)
        run.unassigned = ({} if replace else run.unassigned) | {str(source): download.unassigned}
        folder.start_writing()

        notes += settle_absent(folder, download, replace=replace)
        notes += admit(download.handins, str(source), records, replace=replace)
        works = records.works()
        class_list = draw_up(works.values(), run.people, run.groups)
        run.adjustments = adjustments.dated(run.adjustments, class_list)
        records.commit()
        folder.save_run()

        regraded = grade_changed(grader, records, works, setup=setup, lanes=jobs, progress=progress)
        marked, remarks = mark_class(folder, class_list)
        notes += [*class_list.notes, *class_list.misfits, *remarks]
        files = Files(out, records, notes)
        if sheet:
            notes += write_upload(folder, files, sheet, marked)
        elif regraded or scores_checksum(marked) != run.uploaded:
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
