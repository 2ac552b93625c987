"""Tell an LMS's download from files that students numbered themselves, as in hw_1_2023_ann.py."""

import re
from collections import Counter, defaultdict
from pathlib import PurePosixPath

from grader.classroom.lms import Upload
from grader.errors import InputError
from grader.submission.kinds import is_work

_ASSIGNMENT_WORD = re.compile(
    r"(hw|homework|ex|exercise|lab|assignment|assign|asst|pset|ps|project|week|task|sheet)\d*",
    re.IGNORECASE,
)
# In a notebook, a line of code starts after a quote or a spelled-out line break.
_DEFINITION = re.compile(
    rb'(?:^|"|\\n)(?:def|function)\b(?:[^=\n(]{0,200}=)?[ \t]*(\w+)[ \t]*\(', re.MULTILINE
)
_ANY_ARCHIVE = b"."  # not the name of any function


def are_self_named(uploads: list[Upload]) -> bool:
    """Whether what passes for a student's name and id is more likely the assignment's."""
    if any(upload.late for upload in uploads):
        return False
    if all(_ASSIGNMENT_WORD.fullmatch(upload.name) for upload in uploads):
        return True
    by_owner = defaultdict(list)
    for upload in uploads:
        by_owner[upload.student, upload.name].append(upload)
    stems_by_owner = [{_stem(upload) for upload in own} for own in by_owner.values()]
    if len(set().union(*stems_by_owner)) < sum(map(len, stems_by_owner)):
        return False  # students share the names of their files, but not their own names
    if len(by_owner) > 2 and len({name for _, name in by_owner}) == 1:
        return True
    crowded = [own for own in by_owner.values() if len(own) > 1]
    return 2 * len(crowded) > len(by_owner) and all(map(_are_rivals, crowded))


def _stem(upload: Upload) -> str:
    return PurePosixPath(upload.file).stem.casefold()


def _are_rivals(uploads: list[Upload]) -> bool:
    """Whether most of these files answer the same task, as one student's files do not."""
    answers: dict[str, set[bytes]] = defaultdict(set)  # a notebook and its export count once
    for upload in uploads:
        if is_work(upload.file):
            answers[_stem(upload)] |= _answered(upload)
    times = Counter(name for names in answers.values() for name in names)
    rivals = [names for names in answers.values() if any(times[name] > 1 for name in names)]
    return 2 * len(rivals) > len(answers)


def _answered(upload: Upload) -> set[bytes]:
    """The functions that a file seems to define. It is only skimmed: parsing has limits to keep."""
    names: set[bytes] = set()
    try:
        for file in upload.entry.files(upload.file):
            names.update(_DEFINITION.findall(file.read()) if file.language else [_ANY_ARCHIVE])
    except InputError:
        return set()  # its owner is told when it is graded
    return names - {b"main"}
