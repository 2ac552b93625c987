"""Compare the lines that are found with a labelled list of faulty lines.

    python benchmarks/lines.py LIST.tsv CHECKOUTS [--only PATTERN] [--seed N]

LIST has the columns list (the language), exercise, repo, commit, path, function, kind, file, cell,
lines and why. Rows of the kinds `value` and `error` count. A row is right if the first line that
is shown for it is one of its `lines`. CHECKOUTS holds each commit as `owner+name@<8 digits>`.
"""

import argparse
import csv
import re
import time
from collections import Counter
from functools import cache
from itertools import groupby
from pathlib import Path, PurePosixPath

from grader import GradeError, Grader


def is_labelled(location, row):
    same_file = PurePosixPath(location.file).name == PurePosixPath(row["file"]).name
    same_cell = str(location.cell or "") == row["cell"]
    return same_file and same_cell and str(location.line) in row["lines"].split()


def verdict(row, parts):
    shown = [part.findings[0].location for part in parts if part.findings]
    if not shown:
        return "passes" if all(part.passed for part in parts) else "none"
    return "right" if is_labelled(shown[0], row) else "wrong"


@cache
def graded(grader, paths, language):
    return grader.grade(*paths, language=language)


def graded_parts(grader, row, checkouts):
    folder = checkouts / f"{row['repo'].replace('/', '+')}@{row['commit'][:8]}"
    paths = [folder / path for path in row["path"].split(";")]
    result = graded(grader, tuple(paths), row["list"])
    return [part for part in result.parts if row["function"] in (part.id, part.function)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", type=Path)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("--only", default=".", help="searched in each row's name")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rows = []
    with options.list.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            row["name"] = " ".join(row[key] for key in ("list", "exercise", "repo", "function"))
            if row["kind"] in ("value", "error") and re.search(options.only, row["name"]):
                rows.append(row)
    rows.sort(key=lambda row: row["exercise"])
    counts = Counter()
    for exercise, own in groupby(rows, key=lambda row: row["exercise"]):
        with Grader(exercise, seed=options.seed) as grader:
            for row in own:
                began = time.monotonic()
                try:
                    parts = graded_parts(grader, row, options.checkouts)
                except GradeError as error:
                    print(f"refused {row['name']}: {error}")
                    counts["none"] += 1
                    continue
                counts[outcome := verdict(row, parts)] += 1
                found = [f"{f.location.line} {f.cause}" for part in parts for f in part.findings]
                seconds = time.monotonic() - began
                print(
                    f"{outcome:6} {seconds:4.1f}s {row['name']}@{row['commit'][:8]}"
                    f" {found}; labelled {row['lines']}: {row['why']}"
                )
    failing = counts.total() - counts["passes"]
    print(f"{failing} rows fail, and {counts['passes']} pass and so need no line.")
    for outcome in ("right", "wrong", "none"):
        print(f"{outcome}: {counts[outcome]} ({counts[outcome] / max(failing, 1):.0%})")


if __name__ == "__main__":
    main()
