"""Compare verdicts with a labelled list of real submissions.

    python benchmarks/accuracy.py LIST.tsv CHECKOUTS [--exercise ex1] [--seed N] [--save FILE]

LIST has the columns exercise, repo, commit, path, function, label and cause; a `path` may name
several, separated by semicolons. CHECKOUTS holds each commit as `owner+name@<8 digits>`.
"""

import argparse
import csv
import json
import re
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from grader import GradeError, Grader
from grader.languages import LANGUAGES


def agrees(row, parts):
    statuses = {part["status"] for part in parts}
    passed = statuses == {"passed"}
    match row["label"]:
        case "right":
            return passed
        case "right-with-note":
            return passed and any(part["notes"] for part in parts)
        case "wrong":
            return not passed
        case "untouched":
            return statuses == {"not_attempted"}
        case "absent":
            return statuses <= {"missing", "not_attempted"}
    return passed or is_explained(parts)


def is_explained(parts):
    """Each failure has a named mistake, a diagnosis, or an error with its line."""
    return all(
        part["status"] == "passed"
        or part["mistake"]
        or part["cause"]
        or (part["status"] == "error" and part["location"])
        for part in parts
    )


def grade_exercise(language, checkouts, seed, exercise, rows):
    submissions = defaultdict(list)
    for row in rows:
        submissions[f"{row['repo'].replace('/', '+')}@{row['commit'][:8]}", row["path"]].append(row)
    with Grader(exercise, seed=seed) as grader:
        for (checkout, paths), own in submissions.items():
            try:
                given = [checkouts / checkout / path for path in paths.split(";")]
                parts = grader.grade(*given, language=language).to_dict()["parts"]
            except GradeError as error:
                parts = [
                    {"id": row["function"], "function": row["function"], "status": "refused"}
                    | {"message": str(error), "mistake": None, "cause": "refused", "notes": []}
                    for row in own
                ]
            for row in own:
                row["folder"] = f"{checkout}/{paths}"
                row["parts"] = [p for p in parts if row["function"] in (p["id"], p["function"])]
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", type=Path)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("--exercise", default=".", help="a regular expression")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--save", type=Path, help="write every row with its verdicts, as JSON")
    options = parser.parse_args()
    groups = defaultdict(list)
    with options.list.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            if re.search(options.exercise, row["exercise"]):
                groups[row["exercise"]].append(row)
    language = options.list.stem if options.list.stem in LANGUAGES else None
    work = partial(grade_exercise, language, options.checkouts, options.seed)
    with ProcessPoolExecutor() as pool:
        rows = [row for done in pool.map(work, groups, groups.values()) for row in done]
    if options.save:
        options.save.write_text(json.dumps(rows))

    counts = defaultdict(Counter)
    for row in rows:
        parts, label = row["parts"], row["label"]
        tally = {
            "rows": True,
            "agree": agrees(row, parts),
            "pass": all(part["status"] == "passed" for part in parts),
            "explained": label == "wrong" and is_explained(parts),
            "named mistake": any(part["mistake"] for part in parts),
        }
        counts[label].update(name for name, holds in tally.items() if holds)
        if not tally["agree"] or (label == "wrong" and not tally["explained"]):
            print(f"{row['folder']} {row['function']}: {label} ({row['cause']})")
            for part in parts:
                print(f"    {part['id']} {part['status']} [{part['cause']}] {part['message']}")
    for label, count in sorted(counts.items()):
        print(f"{label}: {', '.join(f'{number} {name}' for name, number in count.items())}")


if __name__ == "__main__":
    main()
