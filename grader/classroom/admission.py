"""Add a download's hand-ins to those that the results folder already has."""

import json
import os

from grader.classroom.files import checksum
from grader.classroom.folder import REMOVED, Folder
from grader.classroom.handins import Download, Handin
from grader.classroom.records import Records, Work
from grader.classroom.sheet import letters
from grader.errors import InputError
from grader.render.marks import label
from grader.result import StudentResult
from grader.submission.files import File
from grader.submission.handin import digest, loaded


def admit(handins: list[Handin], source: str, records: Records, *, replace: bool) -> list[str]:
    """Keep each student's latest work, or with `replace` the work given. Returns notes."""
    known = records.works()
    outdated, renamed = [], []
    for handin in handins:
        work, files = _read(handin, source)
        old = known.get(work.student)
        if old is None:
            records.keep_work(work, files)
        elif not replace and _is_older(work, old):
            outdated.append(label(work.student, work.name))
        elif work.digest != old.digest:
            records.keep_work(work._replace(replaced=(*old.replaced, old.digest)), files)
            if letters(work.name) != letters(old.name):
                renamed.append(f"{work.student} was {old.name}, and is now {work.name}.")
        elif (work := work._replace(replaced=old.replaced)) != old:
            records.keep_work(work)
    if not outdated:
        return renamed
    return [
        *renamed,
        f"Later work from another download still counts for {', '.join(outdated)}."
        " To go back to this download, pass --replace.",
    ]


def settle_absent(folder: Folder, download: Download, *, replace: bool) -> list[str]:
    """Keep those whom the download lacks or, with `replace`, set them aside. Returns notes."""
    present = {handin.student for handin in download.handins}
    absent = [work for work in folder.records.works().values() if work.student not in present]
    if not absent:
        return []
    if not replace:
        notes = [f"Kept from other downloads: {len(absent)}. To drop them, pass --replace."]
        if without_files := [work.student for work in absent if not work.digest]:
            notes.append(
                "These keep their results, but cannot be regraded or reviewed until their download"
                f" is given again: {', '.join(without_files)}."
            )
        return notes
    outcomes = folder.records.outcomes()
    with (folder.path / REMOVED).open("a", encoding="ascii") as file:
        for work in absent:
            if outcome := outcomes.get(work.student):
                row = StudentResult(
                    work.student, work.name, work.late, outcome.result, outcome.problem
                )
                print(json.dumps(row.to_dict()), file=file)
    for work in absent:
        folder.records.forget(work.student)
    listed = ", ".join(work.student for work in absent)
    return [f"No longer in the source, so moved to {REMOVED}: {listed}."]


def _read(handin: Handin, source: str) -> tuple[Work, list[File]]:
    """Read the files once, so that what is graded is what the digest covers."""
    try:
        files, problem = loaded(handin.files()), ""
    except InputError as error:
        files, problem = [], str(error)
    work = Work(
        handin.student,
        handin.name,
        late=handin.late,
        feedback=handin.feedback,
        attempt=handin.attempt,
        source=source,
        digest=checksum(digest(files) + ascii(problem).encode()),
        problem=problem,
    )
    return work, files


def _is_older(work: Work, known: Work) -> bool:
    """Whether an earlier download has been given again, as it is for a regrade."""
    if work.source == known.source and os.path.isdir(work.source):
        return False  # the instructor has changed the folder, perhaps to take a stray file out
    if work.attempt and known.attempt and work.attempt != known.attempt:
        return work.attempt < known.attempt
    is_superseded = work.digest != known.digest and work.digest in known.replaced
    return is_superseded and work.source != known.source
