"""The commands and code in the docs, run as written."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from grader import Limits, read_settings
from tests.support import ROOT, environment, write


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/tutorial.md"])
def test_each_command_prints_what_is_shown(tmp_path, page):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    steps = "".join(blocks(page, "console")).split("$ ")[1:]
    assert steps
    for step in steps:
        command, *shown = step.splitlines()
        done = subprocess.run(
            command,
            shell=True,
            cwd=tmp_path,
            env=environment(PATH=path, EXAMPLES="examples"),
            capture_output=True,
            text=True,
        )
        assert done.returncode in (0, 1), done.stderr
        assert [line for line in shown if line not in done.stdout.splitlines()] == []


def test_the_pytest_recipe(tmp_path):
    shutil.copy(ROOT / "examples/python/partly_wrong.py", tmp_path / "submission.py")
    write(tmp_path, {"test_parts.py": blocks("docs/instructors.md", "python")[0]})
    done = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "1 failed, 2 passed, 4 skipped" in done.stdout


def test_the_settings_show_the_default_limits(tmp_path):
    write(tmp_path, {"grade.toml": blocks("docs/instructors.md", "toml")[0]})
    assert read_settings(tmp_path / "grade.toml").limits == Limits()


def test_links_lead_somewhere():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    links = [
        (page, link)
        for page in pages
        for link in re.findall(r"\]\(([^):#]+)[)#](?!`)", page.read_text())
    ]
    assert len(links) > 10
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def test_an_exercise_of_three_functions_is_short():
    assert len((ROOT / "examples/ridge/ridge.py").read_text().splitlines()) < 60
