"""Downloads to grade, and ways to read a results folder."""

import csv
import json
import zipfile

from tests.support import ROOT

RIGHT = (ROOT / "examples/python/right.py").read_text()  # 100 points
WRONG = (ROOT / "examples/python/partly_wrong.py").read_text()  # 50: gradientDescent fails


def zipped(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def rows(path, key):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[key]: row for row in csv.DictReader(file)}


def gradebook(out):
    return rows(out / "gradebook.csv", "student")


def totals(out):
    return {student: row["total"] for student, row in gradebook(out).items()}


def records(out):
    lines = (out / "results.jsonl").read_text().splitlines()
    return {record["student"]: record for record in map(json.loads, lines)}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def said(summary):
    return "\n".join(summary.notes)
