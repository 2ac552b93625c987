"""Scripts, and lines that only show something."""

import pytest

from grader import Grader
from tests.languages.octave.kit import COST, RIGHT, cost_part, declare, program_of, run_staged
from tests.support import write

BEAM = declare("beam", "L", "m", script=True)
RUN = "function frame(), L = 3; grade_kept = 1; eval('beam'); printf('<%g %d>', m, grade_kept); end, frame();"
PLOTS = """figure(1); subplot 211; h = plot(1:3); h.LineWidth = 2; ax = gca; ax.XLim(2) = 1;
hold on, grid minor; set(gca, 'FontSize', 9); histogram(1:3); imshow(1); hist(1:3); pause(100); pause
xlabel(sprintf('%d', never_set))"""

SCRIPTS = {
    "clear all": "clear all; close all; clc; format long\nm = 2 * L;",
    "clear": "%{\nMine\n%}\nclc, clear, clearvars; clear('all'); clear L m\nm = 2 * L;",
    "a clear between problems": "m = 1:5;\nk = 1:5;\nclear\nk(1) = 2; m(1) = numel(k) * 2 * L;",
    "a clear at the end": "m = 2 * L;\nclear all",
    "a clear of all but some": "k = 2; j = 1;\nclearvars -except k\nm = k * L + exist('j', 'var');",
    "plots": f"{PLOTS}\nm = 2 * L;",
    "functions at the end": "clear all\nm = twice(L);\nfunction y = twice(x)\ny = plain(2 * x);\nend\nfunction x = plain(x)\nend",
    "functions at the start": "1;\nfunction y = twice(x)\ny = 2 * x;\nend\nclear all\nm = twice(L);",
    "a package that is not needed": "pkg load no_such_package\nm = 2 * L;",
}  # fmt: skip


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_keeps_what_was_set_for_it(tmp_path, name):
    program = program_of({"beam.m": SCRIPTS[name]}, BEAM)
    assert program.definitions["beam"].script
    assert run_staged(tmp_path, program, RUN) == "<6 1>"


def test_each_script_has_its_own_local_functions(tmp_path):
    script = "disp(k())\nfunction y = k()\ny = {};\nend"
    files = {"a.m": script.format(1), "b.m": script.format(2)}
    program = program_of(files, declare("a", script=True), declare("b", script=True))
    assert run_staged(tmp_path, program, "a; b; a") == "1\n2\n1\n"


@pytest.mark.parametrize(("call", "line"), [("never_set", 3), ("broken()", 6)])
def test_an_error_in_a_script_keeps_its_line(tmp_path, call, line):
    text = f"% Mine\nclear all\nm = {call};\n\nfunction y = broken()\ny = never_set;\nend"
    program = program_of({"beam.m": text}, BEAM)
    code = "try, beam; catch e, [~, n] = fileparts(e.stack(1).file); printf('%s.m %d', n, e.stack(1).line); end"
    file, number = run_staged(tmp_path, program, code).split()
    assert (program.sources[file].file, int(number)) == ("beam.m", line)


def test_showing_still_shows(tmp_path):
    program = program_of({"beam.m": "x = [7 8];\nx(1)\nx(2);\nif 1 disp(9), end\ndisp hi"}, BEAM)
    assert run_staged(tmp_path, program, "beam") == "ans = 7\n9\nhi\n"


@pytest.mark.parametrize(
    "lines",
    [PLOTS, "fprintf('%d', ...\n y(970));", "try\n y(970);\n y = 0;\ncatch\nend"],
    ids=["plots", "a continued print", "the student's own try"],
)
def test_showing_costs_a_function_nothing(graders, tmp_path, lines):
    assert cost_part(graders, tmp_path, {"computeCost.m": COST.format(f"{lines}\n{RIGHT}")}).passed


def test_clearing_a_functions_arguments_stays_an_error(graders, tmp_path):
    files = {"computeCost.m": COST.format(f"clear all\n{RIGHT}")}
    assert cost_part(graders, tmp_path, files).status == "error"


@pytest.mark.parametrize("line", ["y = line;", "y = image + 1;", "y = y(never_set);"])
def test_an_assignment_that_fails_is_not_forgiven(graders, tmp_path, line):
    files = {"computeCost.m": COST.format(f"{line}\n{RIGHT}")}
    assert cost_part(graders, tmp_path, files).status == "error"


def test_a_script_finds_its_helpers(tmp_path):
    files = {
        "beam.m": "m = twice(p.same(L));",
        "private/twice.m": "function y = twice(x)\ny = 2 * x;",
        "+p/same.m": "function x = same(x)",
    }
    assert run_staged(tmp_path, program_of(files, BEAM), RUN) == "<6 1>"


EXERCISE = {
    "exercise.toml": """title = "Beam"
[[part]]
script = "beam.m"
setup = "L = 2 + rand;"
variables = ["m"]
points = 5
""",
    "solution/beam.m": "% Double it.\nm = 2 * L;",
}


def test_scripts_are_graded_through_the_driver(tmp_path):
    with Grader(write(tmp_path / "beam", EXERCISE), seed=1) as grader:

        def score(text):
            return grader.grade(write(tmp_path / "work", {"beam.m": text})).score

        assert {name: score(text) for name, text in SCRIPTS.items()} == dict.fromkeys(SCRIPTS, 5)
        assert score("clear all\nm = 3 * L;") == 0
