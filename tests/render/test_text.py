import subprocess
import sys
from unicodedata import east_asian_width

import click
import pytest

from grader.render import render
from grader.result import Example

MIXED = """\
ex2: Logistic regression

passed   sigmoid    Sigmoid function     10/10
         Note      It fails on a single row.

WRONG    cost.J     Title                 0/30
         The result is 3 times the right one.
         At        cost.m:12
           11 | e = h - y;
         > 12 | J = e' * e;
         Hint      The cost is an average over the training examples, not a
                   sum. Divide by what?

         X = [1 2; 1 3];
         cost(X)
         Expected  0.5
                   1.5
         Got       1.5
                   4.5

         9 |*
           |
           |
           |                        *
           |
           |.                                              *
           |                        .
         1 |                                               .
            1                                    iteration 3
         Cost on the example: yours (*) and the right one (.).

WRONG    cost.grad  Title                 0/30
         Same as cost.J.

ERROR    train      Title                 0/10
         It calls cost, which fails. Mend that first.

MISSING  predict    Title                 0/10
         Not found.
         Hint      Rename predcit to predict.

TODO     plot       Title                 0/10
skipped  extra      Title             optional

Notice   Graded the folder ex2.

Score: 10/100
GNU Octave 7.3.0, seed 987654
"""


def columns(line):
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in line)


def test_layout(mixed):
    assert render(mixed) == MIXED


def test_color_only_adds_styles(mixed):
    colored = render(mixed, color=True)
    assert "\x1b[31m" in colored
    assert click.unstyle(colored) == MIXED


def test_practice_without_seed_or_sandbox(make_result, make_part):
    result = make_result(make_part("f", points=2.5), practice=True, seed=None, isolated=False)
    assert render(result).splitlines()[-2:] == [
        "Practice score: 2.5/2.5",
        "GNU Octave 7.3.0. Not isolated: the submission ran without a sandbox.",
    ]


@pytest.mark.parametrize("text", ["梯度下降" * 60, "x" * 300, "a ::b " * 60, "##[" * 99, "\0" * 99])
def test_fits_80_columns(make_result, make_part, text):
    part = make_part("f", "error", title=text, message=text, hint=text, notes=(text,))
    output = render(make_result(part, title=text, runtime=text, notices=(text,)))
    assert max(map(columns, output.splitlines())) <= 80


def test_wrapping_loses_nothing(make_result, make_part):
    assert render(make_result(make_part("f", "error", message="梯度" * 100))).count("梯") == 100


def test_wide_titles_stay_aligned(make_result, make_part):
    rows = render(make_result(make_part("f", title="梯度"), make_part("g"))).splitlines()[2:4]
    assert rows == ["passed   f  梯度   10/10", "passed   g  Title  10/10"]


def test_widest_example_fits_unwrapped(make_result, make_part):
    example = Example("c " * 34 + "cc", "e " * 29 + "ee", "a " * 29 + "aa")
    output = render(make_result(make_part("f", "wrong", example=example)))
    assert all(text in output for text in example)
    assert max(map(len, output.splitlines())) <= 80


def test_only_parts_of_one_function_share_feedback(make_result, make_part):
    parts = [
        make_part(name, "error", message="Boom.", notes=("Hm.",)) for name in ("f.a", "f.b", "g")
    ]
    output = render(make_result(*parts))
    assert (output.count("Boom."), output.count("Hm.")) == (2, 2)


def test_text_and_json_import_nothing_heavy():
    code = """
import sys
from grader.render import render
from grader.result import Result
for format in "text", "json":
    render(Result("ex1", "", "", "", 1, True, ()), format)
print(sorted({"jinja2", "xml", "numpy"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
