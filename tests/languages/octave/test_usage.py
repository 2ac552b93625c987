"""What counts as using a function, a loop or recursion."""

import pytest

from grader.languages.octave.usage import usage
from tests.languages.octave.kit import declare, program_of


def places(name, body, **others):
    files = {"f.m": f"function y = f(x)\n{body}"} | {f"{n}.m": text for n, text in others.items()}
    return [str(use.location) for use in usage(program_of(files), "f") if use.name == name]


@pytest.mark.parametrize(
    "body",
    ["y = fft(x);", "fft x", "y = fft;", "g = @fft;", "g = @(v) fft(v);", "fft = fft(x);", "disp(fft(x))",
     "y = feval('fft', x);", 'y = cellfun("fft", {x});', "g = str2func('@(v) fft(v)');", "builtin('fft', x);",
     "eval('y = fft(x);');", "eval(['y = ff', 't(x);']);", "eval fft(x)", "feval('feval', 'fft', x);",
     "eval('feval(''fft'', x)');", "y = [x' fft(x)'];", "g = {@(fft) 1, fft(x)};", "y(fft(1)) = 1;",
     "fft = 1; y = feval('fft', x);"],
)  # fmt: skip
def test_a_use_is_found_with_its_line(body):
    assert places("fft", body) == ["f.m:2"]


@pytest.mark.parametrize(
    "body",
    ["% fft(x)", "%{\nfft(x)\n%}", "y = 'fft(x)';", "disp fft", "s.fft = 1; y = s.fft(1);", "fft = x; y = fft(1);",
     "[~, fft] = max(x); y = fft(1);", "for fft = x, y = fft(1); end", "g = @(fft) max(fft(1), fft(2));", "fft(2) = 1;",
     "y = fft(x);\nfunction y = fft(x)\ny = x;", "y = 1;\nfunction y = unused(x)\ny = fft(x);",
     "y = cellfun(@strcmp, x, 'fft');", "y = x + ... fft(x)\n1;", "fft = 1; eval('y = fft(1);');"],
)  # fmt: skip
def test_what_only_looks_like_a_use_is_none(body):
    assert places("fft", body) == []


def test_uses_are_followed_into_the_students_own_files():
    helper = "function y = g(x)\ny = h(x);\nfunction y = h(x)\ny = fft(x);"
    assert places("fft", "y = g(x);", g=helper) == ["g.m:4"]
    assert places("fft", "g = x; y = g(1);", g=helper) == []
    assert places("fft", "y = fft(x);", fft="function y = fft(x)\ny = x;") == []
    assert places("fft", "y = p.g(x);", **{"+p/g": helper}) == ["+p/g.m:4"]


@pytest.mark.parametrize(
    ("name", "body", "lines"),
    [
        ("for", "for k = x, end\ns.for = 1; % for\nparfor k = x, end", [2, 4]),
        ("while", "while x, end\ndo\nuntil x\neval('while x, end')", [2, 3, 5]),
        ("mldivide", "y = x \\ x;\ny = x .\\ x + \\\n1;\ny = mldivide(x, x);", [2, 5]),
        ("recursion", "y = f(x);", [2]),
        ("recursion", "y = g(x);\nfunction y = g(x)\ny = cellfun(@f, x);", [2, 4]),
        ("recursion", "y = g(x);\nfunction y = g(x)\ny = g(x);", [4]),
        ("recursion", "y = g(x) + g(x);\nfunction y = g(x)\nf = x; y = f(1);", []),
        ("sum", "y = sum(x, 'all');", [2]),
    ],
)
def test_loops_operators_and_recursion(name, body, lines):
    assert places(name, body) == [f"f.m:{line}" for line in lines]


def test_a_scripts_given_variables_are_no_uses():
    files = {"s.m": "y = g(length(1));\nfunction y = g(x)\ny = sum(x);\nend"}
    program = program_of(files, declare("s", "length", "y", script=True))
    assert [(use.name, use.location.line) for use in usage(program, "s")] == [("sum", 3)]
