"""Every kind of value goes in and comes out as it is, and is shown as it would be typed."""

import pytest

from grader import GradeError, Grader
from tests.support import write

OCTAVE = [
    "'it''s \\ \"so\" '", "char([0, 10, 200, 9])", "['ab'; 'cd']", "''", "true(2, 1)", "single(0.1)",
    "uint8([1, 255])", "intmax('int64') - 1", "intmin('int64') + 1", "[1 + 2i, -Inf, NaN]",
    "reshape(1:12, 2, 3, 2)", "zeros(0, 3)", "{}", "{1, {}; 'a', {2, 'b'}}", "cell(2, 1, 2)",
    "struct('a', {{1, 2}}, 'b', struct('c', 1e-300))", "struct('a', {1, 'x'; [], {}})",
]  # fmt: skip
PYTHON = [
    "'a\\n\\x00é'", "None", "(1,)", "[[1, 2.5], ()]", "{(1, 2): {3, 'x'}, 'k': [None]}", "set()",
    "10 ** 40", "True", "1 - 2j", "np.arange(12, dtype=np.uint8).reshape(2, 3, 2)", "np.zeros((0, 2))",
    "np.array([np.inf, np.nan])", "np.float32(0.1)",
]  # fmt: skip


def echo(values, call):
    cases = "".join(
        f"[[part]]\ncall = '''{call.format(value)}'''\npoints = 1\n" for value in values
    )
    return f"check_class = true\ncheck_shape = true\n{cases}"


def test_octave_values_arrive_as_they_were_made_and_can_be_pasted(folder, grading):
    same = {"same.m": "function y = same(x)\ny = x;\nend"}
    grade = grading(folder(echo(OCTAVE, "y = same({})"), {"solution/same.m": same["same.m"]}))
    assert [part.status for part in grade(same)] == ["passed"] * len(OCTAVE)
    failed = grade({"same.m": "function y = same(x)\ny = 7 + 0;\nend"})
    assert not any(part.passed for part in failed)
    checks = [
        f"{part.example.call.rpartition(chr(10))[0]}\nwanted = {value};\n"
        "assert(isequaln(x, wanted) && strcmp(class(x), class(wanted)));"
        for part, value in zip(failed, OCTAVE, strict=True)
    ]
    pasted = "function y = same(given)\n" + "\n".join(checks) + "\ny = given;\nend"
    assert [part.message for part in grade({"same.m": pasted})] == [""] * len(OCTAVE)


def test_python_values_arrive_as_they_were_made_and_can_be_pasted(folder, grading):
    import numpy as np

    same = "def same(x):\n    return x"
    grade = grading(folder(echo(PYTHON, "same({})"), {"solution/same.py": same}))
    assert [part.status for part in grade({"work.py": same})] == ["passed"] * len(PYTHON)
    for part, value in zip(
        grade({"work.py": "def same(x):\n    return 3 + 4"}), PYTHON, strict=True
    ):
        namespace = {"np": np}
        exec(part.example.call.rpartition("\n")[0], namespace)
        wanted = eval(value, {"np": np})
        assert (
            namespace["x"] == wanted
            if isinstance(wanted, dict)
            else repr(namespace["x"]) == repr(wanted)
        )


def test_an_octave_solution_grades_python(folder, grading):
    toml = """[[part]]
setup = "n = 2 + randi(5); v = randn(1, n); names = {'a', 'bc'};"
call = "[s, total] = table_of(v, n, names)"
points = 1"""
    solution = "function [s, total] = table_of(v, n, names)\ns = struct('name', names, 'v', v(1:n - 1)); total = sum(v);"
    grade = grading(folder(toml, {"solution/table_of.m": solution}))
    work = "def table_of(v, n, names):\n return [dict(name=name, v=[v[i] for i in range(n - 1)]) for name in names], sum(v)"
    assert grade({"work.py": work})[0].passed
    (part,) = grade({"work.py": work.replace("name=name", "name=name[0]")})
    assert "s[1]['name'] should be 'bc', not 'b'." in part.message


def test_a_python_solution_grades_octave(folder, grading):
    toml = """[[part]]
setup = "v = random.sample(range(50), 3 + case_number); word = random.choice(['ab', 'c'])"
call = "low, info = spread(v, word)"
points = 1"""
    solution = "def spread(v, word):\n return min(v), {'sorted': sorted(v), 'words': [word, 'x']}"
    grade = grading(folder(toml, {"solution/spread.py": solution}))
    work = "function [low, info] = spread(v, word)\nlow = min(v); info.words = {word, 'x'}; info.sorted = sort(v);"
    assert grade({"spread.m": work})[0].passed
    (part,) = grade({"spread.m": work.replace("info.sorted", "info.sort")})
    assert "info.sorted is missing." in part.message


def test_python_functions_travel_as_arguments(folder, grading):
    toml = """[[part]]
setup = '''
c = random.random()
def g(x):
    return math.cos(x) * c if x < 1 else g(x - 1)
'''
call = "total([lambda x: g(x) + c, np.exp, math.sin], 2.5)"
points = 1"""
    solution = "def total(fs, x):\n return sum(f(x) for f in fs)"
    grade = grading(folder(toml, {"solution/total.py": solution}))
    assert grade({"work.py": solution})[0].passed
    assert not grade({"work.py": solution.replace("fs)", "fs[1:])")})[0].passed
    with pytest.raises(GradeError, match="must be done in Python"):
        grade({"total.m": "function t = total(fs, x)\nt = 1;"})


def test_a_tiny_quantity_is_not_taken_for_zero_but_a_residual_is(folder, grading):
    toml = '[[part]]\nsetup = "x = 1 + rand;"\ncall = "[e, r] = f(x)"\npoints = 1'
    solution = "function [e, r] = f(x)\ne = 6.6e-34 * x; r = sqrt(x) ^ 2 - x;"
    grade = grading(folder(toml, {"solution/f.m": solution}))
    assert grade({"f.m": solution.replace("sqrt(x) ^ 2", "exp(log(x))")})[0].passed
    assert not grade({"f.m": solution.replace("6.6e-34", "6.7e-34")})[0].passed


def module(reference, case):
    return f"""import numpy as np
from grader import Exercise, Function, Part, Value
{reference}
exercise = Exercise("Mine", [Function(f, "Do it.", [Value("x")], [Value("out")],
    [Part(10, example=({case.replace("index", "0").replace("rng", "np.random.default_rng(0)")},), cases=lambda rng, index: ({case},))])])"""


@pytest.mark.parametrize(
    ("reference", "case", "right", "wrong"),
    [
        ("np.fft.fft(x)", "rng.normal(size=4 + index)", "fft(x)", "real(fft(x))"),
        ("x // 2 * 2", "rng.integers(256, size=(3, 4), dtype=np.uint8)", "bitand(x, 254) * isa(x, 'uint8')", "x + 1"),
        ("x * x", "int(rng.integers(1000, 9000))", "x * x", "x * x + 1"),
        ("x.sum(axis=2)", "rng.normal(size=(2, 3, 2))", "sum(x, 3)", "x(:, :, 1)"),
        ("x.upper()", "'ab' + 'c' * index", "upper(x)", "x"),
    ],
    ids=["complex", "uint8", "whole", "3-D", "text"],
)  # fmt: skip
def test_a_modules_values_reach_octave_unchanged(tmp_path, grading, reference, case, right, wrong):
    path = write(tmp_path, {"mine.py": module(f"def f(x):\n    return {reference}", case)})
    grade = grading(path / "mine.py")
    assert grade({"f.m": f"function out = f(x)\nout = {right};\nend"})[0].passed
    (part,) = grade({"f.m": f"function out = f(x)\nout = {wrong};\nend"})
    assert not part.passed
    assert ("reshape(" in part.example.call) == ("3, 2" in case)


def test_a_value_that_cannot_travel_is_refused_when_the_exercise_loads(tmp_path):
    write(tmp_path, {"mine.py": module("def f(x):\n    return object()", "1.5 + index")})
    with pytest.raises(GradeError, match="out holds something that is not plain data"):
        _ = Grader(tmp_path / "mine.py").book


def test_an_octave_table_or_struct_array_of_one_is_still_a_list_in_python(folder, grading):
    toml = """[[part]]
setup = "people = struct('age', num2cell(randi(90, 1, case_number)));"
call = "[table, same] = ages(people)"
points = 1"""
    solution = "function [table, same] = ages(people)\ntable = [{people.age}; {people.age}]'; same = people;"
    grade = grading(folder(toml, {"solution/ages.m": solution}))
    assert grade({"ages.m": solution})[0].passed
    work = "def ages(people):\n return [[each['age']] * 2 for each in people], people"
    assert grade({"work.py": work})[0].passed
    assert not grade({"work.py": work.replace("* 2", "* 3")})[0].passed
