"""Time the grader beside its peers, in one run.

    python benchmarks/speed.py [--peers FOLDER] [--real LIST CHECKOUTS] [SECTION ...]

Contenders take turns, and each figure is a median. Every section is a function below.
"""

import argparse
import os
import tempfile
from pathlib import Path
from statistics import median

import workloads
from measure import GRADE, class_rate, once, rate, save_to_result, side_by_side, with_peak_memory
from peers import write_peers
lazy import prompts

from grader.exercise.shipped import built_in_names

LANGUAGES = ("python", "octave")
COURSE = [name for name in built_in_names() if name.startswith("ex")]
LABS = [name for name in built_in_names() if name not in COURSE]
CLASS_ROUNDS = 3
SAMPLE = {"pytest": 18, "oct2py session": 6, "octave-cli": 18, "empty octave-cli": 30}


def show(what, figure, beside=""):
    print(f"| {what} | {figure} | {beside} |", flush=True)


def ms(seconds):
    return f"{seconds * 1000:,.0f} ms"


def single(folder, options):
    """One right submission."""
    rivals = {"python": ["pytest", "check50", "otter"], "octave": ["import oct2py"]}
    for language, names in rivals.items():
        work = workloads.right(folder / language, "ex1", language)
        names = [name for name in names if name in options.commands]
        commands = [[GRADE, "ex1", "."], *(options.commands[name] for name in names)]
        ours, *theirs = side_by_side([(command, work) for command in commands], options.runs)
        beside = [
            f"{seconds / ours:.2f} times as fast as {name} ({ms(seconds)})"
            for name, seconds in zip(names, theirs, strict=True)
        ]
        memory = with_peak_memory([GRADE, "ex1", work], 0.005)[1]
        show(f"One submission, {language}", f"{ms(ours)}, {memory:.0f} MB", "; ".join(beside))


def classes(folder, options):
    """A class of right ex1 work, against a process for each student."""
    rivals = {"python": ["pytest"], "octave": ["oct2py session", "octave-cli"]}
    for language, size in (("python", 500), ("octave", 200)):
        source = workloads.cohort(folder / language, language, size)
        students, names = sorted(source.iterdir()), rivals[language]
        rounds = []
        for _ in range(CLASS_ROUNDS):
            theirs = [rate(options.commands[name], students[: SAMPLE[name]]) for name in names]
            rounds.append([class_rate("ex1", source), *theirs])
        ours, *theirs = map(median, zip(*rounds, strict=True))
        beside = [
            f"{ours / speed:.1f} times as fast as {name} ({speed:.1f} a second)"
            for name, speed in zip(names, theirs, strict=True)
        ]
        show(f"Class of {size}, {language}", f"{ours:.0f} a second", "; ".join(beside))


def real(folder, options):
    """A class of Octave work on each exercise, against starting an empty Octave for each."""
    kind, peer, costs = "Real" if options.real else "Made-up", "empty octave-cli", []
    for name in COURSE:
        if options.real:
            source = workloads.real_class(folder / name, *options.real, name)
        else:
            source = workloads.cohort(folder / name, "octave", 40, exercise=name, wrong=0.1)
        ours = class_rate(name, source)
        costs.append(rate(options.commands[peer], [folder] * SAMPLE[peer]) / ours)
        what = f"{kind} class of {len(os.listdir(source))}, {name}, octave"
        show(what, f"{ours:.1f} a second", f"costs {costs[-1]:.2f} of an {peer} each")
    show(f"{kind} classes, all", "", f"median {median(costs):.2f}, worst {max(costs):.2f}")


def exercises(folder, options):
    """Each of the course's exercises, right and wrong."""
    for language in LANGUAGES:
        _right_and_wrong(folder / language, COURSE, language, options.few_runs)


def labs(folder, options):
    """Each of the Specialization's labs, right and wrong."""
    _right_and_wrong(folder, LABS, "python", options.few_runs)


def _right_and_wrong(folder, names, language, runs):
    for name in names:
        good = workloads.right(folder / name, name, language)
        bad = workloads.spoil(workloads.right(folder / f"{name}-spoiled", name, language))
        contenders = [([GRADE, name, good],), ([GRADE, name, bad], None, (0, 1))]
        right, wrong = side_by_side(contenders, runs)
        show(f"{name}, {language}", f"right {ms(right)}, wrong {ms(wrong)}")


def folders(folder, options):
    """A class on an exercise that is a folder, against the same exercise as a module."""
    for language in LANGUAGES:
        *twins, solution = workloads.twin_exercises(folder / language, language)
        source = workloads.copies(folder / f"{language}-class", solution, 200)
        rounds = [[class_rate(twin, source) for twin in twins] for _ in range(CLASS_ROUNDS)]
        as_folder, as_module = map(median, zip(*rounds, strict=True))
        beside = f"takes {as_module / as_folder:.2f} times as long as the module"
        show(f"Class of 200 on a folder, {language}", f"{as_folder:.0f} a second", beside)


def interfaces(folder, options):
    """Help, `verify`, a notebook, a whole repository and `--watch`."""
    commands = {
        "`--help`": [GRADE, "--help"],
        "`verify ex1`": [GRADE, "verify", "ex1"],
        "ex1, 4 MB notebook": [GRADE, "ex1", workloads.notebook(folder / "notebook")],
    }
    for language in LANGUAGES:
        everything = workloads.repository(folder / language, language, COURSE)
        commands[f"ex1, whole repository, {language}"] = [GRADE, "ex1", everything]
    times = side_by_side([(command,) for command in commands.values()], options.few_runs)
    for name, seconds in zip(commands, times, strict=True):
        show(name, ms(seconds))
    for language in LANGUAGES:
        work = workloads.right(folder / f"watched-{language}", "ex1", language)
        command = [GRADE, "ex1", work, "--watch"]
        seconds = save_to_result(command, next(work.iterdir()), options.runs)
        show(f"`--watch`, save to result, {language}", ms(seconds))


def prompt(folder, options):
    """`submit` at Octave's prompt, and `check` in a notebook."""
    for name, timer in (("`submit`", prompts.submit_times), ("`check`", prompts.check_times)):
        first, later = timer(folder, options.runs)
        show(name, f"first {ms(first)}, later {ms(later)}")


def growth(folder, options):
    """Ten times the students, one in ten of them wrong; then a resumed run, and `review`."""
    for language in LANGUAGES:
        for size in (200, 2000):
            source = workloads.cohort(folder / f"{language}-{size}", language, size, wrong=0.1)
            command = [GRADE, "class", "ex1", source, "--out", f"{source}-out"]
            seconds, memory = with_peak_memory(command, 0.25)
            resumed, review = once(command), once([GRADE, "review", f"{source}-out", "s00007"])
            figure = f"{seconds:.1f} s, {ms(seconds / size)} each, {memory:.0f} MB"
            beside = f"resumed {ms(resumed)}; `review` {ms(review)}"
            show(f"Class of {size:,}, {language}", figure, beside)


def sizes(folder, options):
    """A file of a usual size, and of ten times that."""
    for language in LANGUAGES:
        for lines in (300, 3000):
            work = workloads.padded(folder / f"{language}-{lines}", language, lines)
            (seconds,) = side_by_side([([GRADE, "ex1", work],)], options.few_runs)
            memory = with_peak_memory([GRADE, "ex1", work], 0.005)[1]
            show(f"ex1, {lines:,} more lines, {language}", f"{ms(seconds)}, {memory:.0f} MB")


USUAL = (single, classes, real)
ON_REQUEST = (exercises, labs, folders, interfaces, prompt, growth, sizes)


def parse_options(sections):
    listing = "\n".join(f"  {name:<11}{section.__doc__}" for name, section in sections.items())
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=listing, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sections", nargs="*", choices=sections, metavar="SECTION")
    parser.add_argument("--peers", type=Path, help="a folder with check50 and otter")
    parser.add_argument(
        "--real", type=Path, nargs=2, metavar=("LIST", "CHECKOUTS"), help="as for accuracy.py"
    )
    parser.add_argument("--runs", type=int, default=11)
    options = parser.parse_args()
    options.few_runs = max(options.runs // 3, 1)
    return options


def main():
    sections = {section.__name__: section for section in (*USUAL, *ON_REQUEST)}
    options = parse_options(sections)
    with tempfile.TemporaryDirectory() as scratch:
        options.commands = write_peers(Path(scratch), options.peers and options.peers.absolute())
        print("| Work | grade | Beside it |\n|---|---|---|")
        for section in [sections[name] for name in options.sections] or USUAL:
            folder = Path(scratch, section.__name__)
            folder.mkdir()
            section(folder, options)


if __name__ == "__main__":
    main()
