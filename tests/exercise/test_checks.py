"""Each kind of check that a folder can ask for."""

import pytest

from grader import Grader
from grader.authoring.verify import verify
from tests.support import run, write

HEAD = "function [root, steps] = bisect(f, a, b, tol)\n"
BISECT = (
    HEAD
    + """if nargin < 4, tol = 1e-9; end
if f(a) * f(b) > 0, error('No sign change.'); end
for steps = 1:ceil(log2((b - a) / tol))
  root = (a + b) / 2;
  if f(a) * f(root) <= 0, b = root; else a = root; end
end
end"""
)
ROOTS = """forbid = ["fzero"]
[[part]]
setup = "c = 1 + 5 * rand;"
call = "root = bisect(@(x) x.^2 - c, 0, 3)"
points = 4
[[part]]
name = "rough"
setup = "c = 1 + 5 * rand; f = @(x) x.^2 - c;"
call = "x = bisect(f, 0, 3, 0.01)"
test = "abs(x - sqrt(c)) <= 0.01"
points = 2
[[part]]
call = "bisect(@(x) x.^2 + 1, 0, 3)"
raises = true
points = 1
"""
RAISE = "error('No sign change.')"


def scores(parts):
    return [part.score for part in parts]


def test_octave_defaults_errors_tests_and_bans(folder, grading):
    grade = grading(folder(ROOTS, {"solution/bisect.m": BISECT}))

    def changed(old, new):
        assert old in BISECT
        return grade({"bisect.m": BISECT.replace(old, new)})

    assert [part.id for part in changed("1e-9", "1e-11")] == [
        "bisect.1",
        "bisect.rough",
        "bisect.3",
    ]
    assert scores(changed("/ tol))", "/ tol)) + 3")) == [4, 2, 1]
    assert scores(changed("/ tol))", "/ tol)) - 4")) == [4, 0, 1]
    assert scores(changed("1e-9", "1e-3")) == [0, 2, 1]
    assert scores(changed(RAISE, "assert(false)")) == [4, 2, 1]
    for crash in (
        "undefined_name",
        "error(undefined_name)",
        "b = a(2); error('late')",
        "root = NaN; return",
    ):
        assert scores(changed(RAISE, crash)) == [4, 2, 0]
    banned = changed(
        "  root = (a + b) / 2;", "  root = (a + b) / 2; % fzero\n  feval('fzero', f, [a, b]);"
    )
    assert [(part.cause, part.location.line) for part in banned] == [("forbidden", 6)] * 3


def test_python_errors_must_be_deliberate(folder, grading):
    toml = '[[part]]\nsetup = "x = -random.random()"\ncall = "root(x)"\nraises = true\npoints = 1'
    work = "import math\ndef root(x):\n    if x < 0:\n        {}\n    return x ** 0.5"
    grade = grading(folder(toml, {"solution/root.py": work.format("raise ValueError(x)")}))
    for line, passes in [
        ("raise Exception('negative')", True),
        ("assert x >= 0", True),
        ("math.sqrt(x)", False),
        ("raise ValueError(undefined)", False),
        ("raise NotImplementedError", False),
        ("print('error')", False),
    ]:
        assert grade({"work.py": work.format(line)})[0].passed == passes, line


def test_octave_varargin_and_a_later_output_alone(folder, grading):
    toml = """[[part]]
setup = "v = num2cell(randn(1, case_number));"
call = "[~, count] = largest(v{:})"
points = 1"""
    work = "function [top, count] = largest(varargin)\ntop = {}; count = nargin + 0;\nend"
    grade = grading(folder(toml, {"solution/largest.m": work.format("max([varargin{:}])")}))
    assert grade({"largest.m": work.format("0")})[0].passed
    assert grade({"work.py": "def largest(*v):\n return 0, len(v)"})[0].passed
    assert not grade({"largest.m": "function [t, c] = largest(a)\nt = a; c = 1 + 0;\nend"})[
        0
    ].passed


def test_a_script_is_graded_by_its_variables_in_octave_and_python(folder, grading):
    toml = """[[part]]
script = "beam.m"
setup = "L = 2 + rand; w = 10 * rand;"
variables = ["moment", "shear"]
points = 5"""
    right = "moment = w * L ^ 2 / 8; shear = w * L / 2;\n"
    grade = grading(folder(toml, {"solution/beam.m": right}))
    assert grade(
        {"beam.m": f"clear all; close all; clc\n{right}figure; plot(1:3); cell = 1; numel = 2"}
    )[0].passed
    assert grade({"beam.py": "moment = w * L**2 / 8\nshear = w * L / 2"})[0].passed
    assert "does not set shear" in grade({"beam.m": right.replace("shear", "Shear")})[0].message
    crashed = grade({"beam.m": right + "[1, 2] * [3, 4]"})[0]
    assert (crashed.status, crashed.location.line) == ("error", 2)


def test_printed_text_is_compared_in_octave_and_python(folder, grading):
    toml = '[[part]]\nsetup = "n = 2 + randi(7);"\ncall = "squares(n)"\nprints = true\npoints = 1'
    work = "function squares(n)\nprintf('%d: %d{}\\n', [1:n; (1:n) .^ {}]);\nend"
    grade = grading(folder(toml, {"solution/squares.m": work.format("", 2)}))
    assert grade({"squares.m": work.format("  ", 2)})[0].passed
    assert grade({"work.py": "def squares(n):\n for k in range(1, n + 1): print(f'{k}: {k * k}')"})[
        0
    ].passed
    (part,) = grade({"squares.m": work.format("", 3)})
    assert "from line 2" in part.message
    assert part.example.actual.startswith("1: 1\n2: 8")


SIGN = """credit = "cases"
[[part]]
cases = ["x = 2", "x = 3", "x = -1", "x = 0", "x = -7"]
call = "signs(x)"
points = 10"""


def test_cases_can_earn_a_share(folder, grading):
    grade = grading(folder(SIGN, {"solution/s.py": "def signs(x):\n return [1] * (x > 0)"}))
    (part,) = grade({"work.py": "def signs(x):\n return [1] * (x >= 0)"})
    assert (part.status, part.score) == ("wrong", 8)
    assert scores(grade({"work.py": "def signs(x):\n return x * []"})) == [0]


def test_loops_can_be_banned_and_recursion_required(folder, grading):
    toml = 'forbid = ["loops"]\n[[part]]\nsetup = "n = random.randint(15, 30)"\ncall = "fact(n)"\nrequire = ["recursion"]\npoints = 1'
    right = "def fact(n):\n # for n\n return n * fact(n - 1) if n else 1"
    grade = grading(folder(toml, {"solution/f.py": right}))
    assert grade({"work.py": right})[0].passed
    assert (
        grade({"work.py": "import math\ndef fact(n):\n return math.factorial(n)"})[0].cause
        == "required"
    )
    (part,) = grade({"work.py": right.replace("# for n", "while False: pass")})
    assert (part.cause, part.location.line) == ("forbidden", 2)


def test_a_wrong_solution_gives_its_message_in_either_language(folder, grading):
    toml = '[[part]]\nsetup = "v = randn(1, 3 + case_number);"\ncall = "s = spread(v)"\npoints = 1'
    work = "function s = spread(v)\n{}\ns = {};\nend"
    files = {
        "solution/spread.m": work.format("", "max(v) - min(v)"),
        "mistakes/ends/spread.m": work.format("% The vector is\n% not sorted.", "v(end) - v(1)"),
    }
    (part,) = grading(folder(toml, files))({"work.py": "def spread(v):\n return v[-1] - v[0]"})
    assert (part.mistake, part.message) == ("ends", "The vector is not sorted.")


@pytest.mark.parametrize("returned", ["@() 1", "'\"); error(\"x'", "[]", "struct('a b', 1)"])
def test_an_octave_test_gets_a_students_output_as_data_or_not_at_all(folder, grading, returned):
    toml = '[[part]]\nsetup = "c = rand;"\ncall = "x = f(c)"\ntest = "is_function_handle(x) || x > c"\npoints = 1'
    grade = grading(folder(toml, {"solution/f.m": "function x = f(c)\nx = c + 1;"}))
    (part,) = grade({"f.m": f"function x = f(c)\nx = {returned}; c + 1;"})
    assert part.passed == returned.startswith("'")  # text is greater, and is never run


def test_a_pack_covers_every_part_of_an_octave_folder_and_holds_no_solution(
    folder, grading, tmp_path
):
    exercise = folder(ROOTS, {"solution/bisect.m": BISECT})
    made = run("pack", exercise, "--out", tmp_path / "roots.pack")
    assert (made.returncode, "Warning" in made.stdout) == (0, False)
    assert "log2" not in (tmp_path / "roots.pack").read_text()
    grade = grading(tmp_path / "roots.pack")
    assert scores(grade({"bisect.m": BISECT})) == [4, 2, 1]
    assert scores(grade({"bisect.m": BISECT.replace("/ tol))", "/ tol)) - 4")})) == [4, 0, 1]

    write(exercise, {"exercise.toml": ROOTS.replace("sqrt(c)", "bisect(f, 0, 3)")})
    made = run("pack", exercise, "--out", tmp_path / "other.pack")
    assert "its test calls the solution" in " ".join(made.stdout.split())


@pytest.mark.parametrize("language", ["python", "octave"])
def test_students_cannot_read_the_solution(folder, grading, language):
    exercise = folder(SIGN, {"solution/s.py": "def signs(x):\n return [1] * (x > 0)"})
    path = exercise / "solution/s.py"
    python = f"def signs(x):\n return open({str(path)!r}).read() + 1"
    octave = f"function y = signs(x)\nerror('%d', fopen('{path}') + 0);"
    (part,) = grading(exercise)(
        {"work.py": python} if language == "python" else {"signs.m": octave}
    )
    assert part.cause == "not-allowed" if language == "python" else part.message.endswith("-1")


def test_octave_code_can_use_a_returned_handle_a_file_and_a_helper(folder, grading):
    toml = """[[part]]
setup = "c = rand;"
code = '''
f = scaled(@rhs, c);
file = fopen('n.txt', 'w'); fprintf(file, '%g', 3); fclose(file);
y = f(load('n.txt'));
'''
variables = ["y"]
points = 1"""
    work = "function f = scaled(g, c)\nf = @(x) c {} g(x);\nend"
    files = {
        "solution/scaled.m": work.format("*"),
        "helpers/rhs.m": "function y = rhs(x)\ny = x + 1;",
    }
    exercise = folder(toml, files)
    grade = grading(exercise)
    assert grade({"scaled.m": work.format(".*")})[0].passed
    (part,) = grade({"scaled.m": work.format("+")})
    assert (part.status, part.example.call.split("\n")[-1]) == ("wrong", "y = f(load('n.txt'));")
    assert verify(exercise, range(1)).problems == []


def test_python_code_can_pass_keywords_and_see_a_change_in_place(folder, grading):
    toml = """[[part]]
setup = "xs = random.sample(range(50), 6)"
code = "order(xs, down=True)"
variables = ["xs"]
points = 1
[[part]]
setup = "xs = random.sample(range(50), 2 + case_number)"
call = "order(xs)"
points = 1"""
    work = "def order(xs, *, down=False):\n    {}\n    return len(xs)"
    grade = grading(folder(toml, {"solution/a.py": work.format("xs.sort(reverse=down)")}))
    assert scores(grade({"work.py": work.format("xs[:] = sorted(xs, reverse=down)")})) == [1, 1]
    assert scores(grade({"work.py": work.format("xs = sorted(xs, reverse=down)")})) == [0, 1]


def test_an_octave_test_can_compare_with_the_solutions_outputs(folder, grading):
    toml = '[[part]]\nsetup = "v = randn(1, 9);"\ncall = "at = above(v)"\ntest = "isequal(sort(at(:)), expected.at(:))"\npoints = 1'
    work = "function at = above(v)\nat = {};"
    grade = grading(folder(toml, {"solution/above.m": work.format("find(v > 0)")}))
    assert grade({"above.m": work.format("fliplr(find(v > 0))")})[0].passed
    assert not grade({"above.m": work.format("find(v < 0)")})[0].passed


def test_a_chosen_case_is_in_no_pack_and_no_octave_report(folder, grading, tmp_path):
    toml = '[[part]]\nsetup = "n = 2; x = rand;"\ncases = ["n = 73519;"]\ncall = "y = f(n, x)"\npoints = 1'
    work = "function y = f(n, x)\n{}\ny = n * x;"
    exercise = folder(toml, {"solution/f.m": work.format("")})
    (part,) = grading(exercise)(
        {"f.m": work.format("if n > 2, error('grade:unavailable', '`%d`', n); end")}
    )
    assert (part.status, "73519" in repr(part)) == ("blank", False)
    run("pack", exercise, "--out", tmp_path / "f.pack")
    (question,) = Grader(tmp_path / "f.pack").book.questions.values()
    assert [case.arguments[0].item() for case in question.scored] == [2] * 9
