"""Compare verdicts with the labels of other courses' work, on the exercises in `courses/`.

    python benchmarks/other_courses.py --list LIST.tsv CHECKOUTS
    python benchmarks/other_courses.py --refactory DATA [--every N] [--their-cases]

LIST and CHECKOUTS are as for accuracy.py, but a `path` is one file. DATA is Refactory's unpacked
`data` folder, whose programs are each run below their question's `global.py`. Its labels come
from a few fixed inputs, which --their-cases uses in place of our drawn ones.
"""

import argparse
import csv
import json
import shutil
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from grader import Grader, Limits, Settings, Status
from grader.submission.files import in_memory
from grader.submission.paths import Handed

COURSES = Path(__file__).with_name("courses")
HASTY = Settings(limits=Limits(seconds=0.5))  # hundreds of the wrong programs never end


def listed(table, checkouts):
    with table.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            path = checkouts / f"{row['repo'].replace('/', '+')}@{row['commit'][:8]}" / row["path"]
            file = in_memory(f"{row['function']}.m", path.read_bytes())
            yield row["exercise"], row["label"], path, file


def refactory(data, every):
    for question in sorted(data.glob("question_*")):
        shared = question / "code/global.py"
        above = shared.read_bytes() + b"\n" if shared.exists() else b""
        for label, folder in (("right", "correct"), ("wrong", "wrong")):
            for path in sorted((question / "code" / folder).glob("*.py"))[::every]:
                yield question.name, label, path, in_memory("work.py", above + path.read_bytes())


def with_their_cases(question, into):
    """Our solution and bans, with a part for each of Refactory's own inputs."""
    folder = shutil.copytree(COURSES / question.name, into / question.name)
    top = (folder / "exercise.toml").read_text().partition("[[part]]")[0]
    shared = question / "code/global.py"
    setup = json.dumps(shared.read_text() if shared.exists() else "")
    for path in sorted(question.glob("ans/input_*.txt")):
        call = json.dumps(path.read_text().strip())
        top += f"[[part]]\nsetup = {setup}\ndraws = 0\ncall = {call}\npoints = 1\n"
    (folder / "exercise.toml").write_text(top)
    return folder


def outcome(result):
    if result.passed:
        return "passes"
    failures = [part for part in result.parts if not part.passed]
    return "blank" if all(part.status is Status.BLANK for part in failures) else "fails"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", type=Path, nargs="?")
    parser.add_argument("--list", type=Path)
    parser.add_argument("--refactory", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth program")
    parser.add_argument("--their-cases", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.refactory:
        rows = refactory(options.refactory, options.every)
    else:
        rows = listed(options.list, options.checkouts)
    by_exercise = defaultdict(list)
    for exercise, *row in rows:
        by_exercise[exercise].append(row)

    counts, scratch = Counter(), tempfile.TemporaryDirectory()
    for exercise, own in by_exercise.items():
        folder = COURSES / exercise
        if options.their_cases:
            folder = with_their_cases(options.refactory / exercise, Path(scratch.name))
        with Grader(folder, seed=options.seed, settings=HASTY) as grader:
            for label, path, file in own:
                result = grader.grade_files(Handed([file]))
                counts[label, outcome(result)] += 1
                if (label, outcome(result)) not in (("right", "passes"), ("wrong", "fails")):
                    said = " ".join(f"{p.message} {' '.join(p.notes)}" for p in result.parts)
                    print(f"{path}: {label}, {outcome(result)}. {said.strip()}", flush=True)
    for (label, what), count in sorted(counts.items()):
        print(f"{label}, {what}: {count}")


if __name__ == "__main__":
    main()
