"""Time every interface beside its peer, in one run.

python benchmarks/speed.py [--peers FOLDER] [--runs N] [SECTION ...]
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import workloads
from measure import once, rate, save_to_result, side_by_side, with_peak_memory
from peers import write_peers

from grader.exercise.shipped import built_in_names

GRADE = Path(sys.executable).with_name("grade")
LANGUAGES = ("python", "octave")
SAMPLE = {"pytest": 60, "oct2py session": 20, "octave-cli": 200}  # a peer's rate is steady


def show(what, figure, beside=""):
    print(f"| {what} | {figure} | {beside} |", flush=True)


def ms(seconds):
    return f"{seconds * 1000:,.0f} ms"


def single(folder, peers, runs):
    for language, names in (
        ("python", ["pytest", "check50", "otter"]),
        ("octave", ["import oct2py"]),
    ):
        work = workloads.right(folder / language, "ex1", language)
        names = [name for name in names if name in peers]
        contenders = [([GRADE, "ex1", "."], work), *((peers[name], work) for name in names)]
        ours, *theirs = side_by_side(contenders, runs)
        beside = [f"{n} {ms(t)} ({t / ours:.2f}x ours)" for n, t in zip(names, theirs, strict=True)]
        memory = with_peak_memory([GRADE, "ex1", work], 0.005)[1]
        show(f"ex1, {language}", f"{ms(ours)}, {memory:.0f} MB", ", ".join(beside))


def exercises(folder, peers, runs):
    for language in LANGUAGES:
        first = [GRADE, "ex1", workloads.right(folder / language, "ex1", language)]
        for name in built_in_names():
            good = workloads.right(folder / f"{language}-{name}", name, language)
            bad = workloads.spoil(
                workloads.right(folder / f"{language}-{name}-bad", name, language)
            )
            contenders = [(first,), ([GRADE, name, good],), ([GRADE, name, bad], None, (1,))]
            base, right, wrong = side_by_side(contenders, max(runs // 3, 1))
            show(
                f"{name}, {language}",
                f"right {ms(right)}, wrong {ms(wrong)}",
                f"{right / base:.2f}x ex1",
            )
    show(
        "`import scipy.optimize`",
        ms(*side_by_side([([sys.executable, "-c", "import scipy.optimize"],)], runs)),
    )


def interfaces(folder, peers, runs):
    commands = {
        "`--help`": [GRADE, "--help"],
        "`verify ex1`, 20 seeds": [GRADE, "verify", "ex1"],
        "ex1, 4 MB notebook": [GRADE, "ex1", workloads.notebook(folder / "notebook")],
    }
    for language in LANGUAGES:
        everything = workloads.repository(folder / language, language, built_in_names())
        commands[f"ex1, whole repository, {language}"] = [GRADE, "ex1", everything]
    times = side_by_side([(command,) for command in commands.values()], max(runs // 3, 1))
    for name, seconds in zip(commands, times, strict=True):
        show(name, ms(seconds))
    for language in LANGUAGES:
        work = workloads.right(folder / f"watched-{language}", "ex1", language)
        seconds = save_to_result([GRADE, "ex1", work, "--watch"], next(work.iterdir()), runs)
        show(f"`--watch`, save to result, {language}", ms(seconds))


def classes(folder, peers, runs, sizes=(30, 1000)):
    for language, names in (("python", ["pytest"]), ("octave", ["oct2py session", "octave-cli"])):
        for size in sizes:
            source = workloads.cohort(folder / f"{language}-{size}", language, size)
            command = [GRADE, "class", "ex1", source, "--out", f"{source}-out"]
            os.sync()
            seconds, memory = with_peak_memory(command, 0.25)
            figure = f"{seconds:.1f} s, {size / seconds:.0f} a second, {memory:.0f} MB"
            if size != 1000:
                show(f"Class of {size:,}, {language}", figure)
                continue
            again = once(command)
            students = sorted(source.iterdir())
            rates = {name: rate(peers[name], students[: SAMPLE[name]]) for name in names}
            beside = [
                f"{n} {r:.1f} a second (ours {size / seconds / r:.1f}x)" for n, r in rates.items()
            ]
            show(f"Class of {size:,}, {language}", figure, ", ".join(beside))
            show(
                f"Unchanged rerun, {language}", ms(again), f"{again / seconds:.1%} of the first run"
            )


def large(folder, peers, runs):
    classes(folder, peers, runs, (30, 1000, 10_000))


def main():
    sections = {
        section.__name__: section for section in (single, exercises, interfaces, classes, large)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(sections)}")
    parser.add_argument("--peers", type=Path, help="a folder with check50 and otter")
    parser.add_argument("--runs", type=int, default=15)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        peers = write_peers(Path(scratch), options.peers and options.peers.absolute())
        print("| Work | grade | Beside it |\n|---|---|---|")
        for name in options.sections or ("single", "exercises", "interfaces", "large"):
            (folder := Path(scratch, name)).mkdir()
            sections[name](folder, peers, options.runs)


if __name__ == "__main__":
    main()
