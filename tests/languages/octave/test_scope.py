"""A name means what it means in Octave."""

import io
import zipfile

import pytest

from grader.errors import InputError
from tests.languages.octave.kit import COST, RIGHT, cost_part, program_of, reader_of, run_staged

HALF = "function h = half(r)\nh = mean(r .^ 2) / 2;\nend\n"
WRONG_HALF = HALF.replace("/ 2", "/ 3")
USES_HALF = COST.format("J = half(X * theta - y);")
WARM_UP = "function A = warmUpExercise()\nA = eye(5);\nend\n"


def live_script(*paragraphs):
    body = "".join(
        f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t><![CDATA[{text}]]></w:t></w:r></w:p>'
        for style, text in paragraphs
    )
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        document = f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
        archive.writestr("matlab/document.xml", document)
    return data.getvalue()


IN_REACH = {
    "a package": {"computeCost.m": USES_HALF.replace("half", "my.half"), "+my/half.m": HALF, "half.m": WRONG_HALF},
    "a package in a package in lib": {"computeCost.m": USES_HALF.replace("half(", "feval('a.b.half', "), "lib/+a/+b/half.m": HALF},
    "private before the path": {"computeCost.m": USES_HALF, "private/half.m": HALF, "half.m": WRONG_HALF},
    "private from private": {"computeCost.m": USES_HALF, "private/half.m": HALF.replace("mean", "middle"),
        "private/middle.m": "function m = middle(x)\nm = mean(x);\nend"},
    "a subfunction before a file": {"computeCost.m": USES_HALF + HALF, "half.m": WRONG_HALF},
    "a subfunction above": {"all.m": WARM_UP + HALF + USES_HALF, "half.m": WRONG_HALF},
    "a subfunction above, with no end": {"all.m": (WARM_UP + HALF + USES_HALF).replace("end\n", "")},
    "a file before another's subfunction": {"computeCost.m": USES_HALF, "half.m": HALF, "warmUpExercise.m": WARM_UP + WRONG_HALF},
    "a script's function": {"computeCost.m": USES_HALF, "all.m": "1;\n" + WARM_UP + HALF},
    "a script that is run": {"computeCost.m": USES_HALF.replace("J = half", "tools; J = half"), "tools.m": "1;\n" + HALF},
    "a nested function": {"all.m": WARM_UP + COST.format("r = X * theta - y;\nJ = half();\n" + HALF.replace("half(r)", "half()"))},
    "a class folder": {"computeCost.m": COST.format("J = half(miss(X * theta - y));"),
        "@miss/miss.m": "function o = miss(r)\no = class(struct('r', r), 'miss');\nend", "@miss/half.m": HALF.replace("r .^", "r.r .^")},
    "a helper named as the driver's": {"computeCost.m": USES_HALF.replace("half", "fopen"), "fopen.m": HALF.replace("half", "fopen")},
    "a broken neighbour": {"all.m": WARM_UP.replace("(5)", "(5") + COST.format(RIGHT)},
    "UTF-16": {"computeCost.m": USES_HALF.replace("\n", "\r\n").encode("utf-16"), "half.m": ("\ufeff" + HALF).encode("utf-16-be")},
    "a live script": {"work.mlx": live_script(("text", "function x"), ("code", "plot(1)"), ("code", USES_HALF), ("code", HALF))},
    "a live function": {"computeCost.m": USES_HALF, "half.mlx": live_script(("code", HALF))},
}  # fmt: skip
OUT_OF_REACH = {
    "another file's subfunction": {"warmUpExercise.m": WARM_UP + HALF},
    "a subfunction of several graded functions": {"all.m": WARM_UP + HALF},
    "a package's function by its bare name": {"+my/half.m": HALF},
    "another folder's private function": {"lib/private/half.m": HALF},
}


@pytest.mark.parametrize("name", IN_REACH)
def test_what_octave_would_find_is_found(graders, tmp_path, name):
    part = cost_part(graders, tmp_path, IN_REACH[name])
    assert part.passed, part


@pytest.mark.parametrize("name", OUT_OF_REACH)
def test_what_octave_would_not_find_is_an_error(graders, tmp_path, name):
    part = cost_part(graders, tmp_path, {"computeCost.m": USES_HALF, **OUT_OF_REACH[name]})
    assert (part.status, str(part.location)) == ("error", "computeCost.m:2")


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"all.m": WARM_UP + HALF.replace("r .^", "s .^") + USES_HALF}, "all.m:5"),
        ({"computeCost.m": USES_HALF, "private/half.m": HALF.replace("r .^", "s .^")}, "private/half.m:2"),
    ],
)  # fmt: skip
def test_an_error_keeps_its_file_and_line(graders, tmp_path, files, place):
    assert str(cost_part(graders, tmp_path, files).location) == place


def test_any_definition_can_be_staged_under_its_own_name(tmp_path):
    text = "function y = a(x)\ny = x + 1;\nend\nfunction y = b(x)\ny = 2 * a(x);\nend\n"
    reader = reader_of({"tools.m": text})
    found = reader.definitions(next(iter(reader.files)))
    program = reader.program({each.name: each for each in found})
    assert run_staged(tmp_path, program, "printf('%d %d', a(1), b(1))") == "2 4"


SUPPLIED = "function y = train()\ny = 1;\nend\n"


@pytest.mark.parametrize(
    ("call", "own", "noticed"),
    [
        ("train()", SUPPLIED.replace("1", "2"), True),
        ("1", SUPPLIED.replace("1", "2"), False),
        ("train()", SUPPLIED.replace("\n", "\r\n"), False),
    ],
)
def test_replacing_a_helper_is_said_when_it_matters(tmp_path, call, own, noticed):
    files = {"f.m": f"function y = f()\ny = {call};\nend", "train.m": own}
    program = program_of(files, helpers={"train.m": SUPPLIED}, enforced=["train"])
    notice = "Graded with the exercise's train, not with the one in train.m."
    assert program.notices == ((notice,) if noticed else ())
    assert run_staged(tmp_path, program, "disp(f())") == "1\n"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"PK\0", "damaged"),
        (live_script(("code", "x"))[:-30], "damaged"),
        (live_script(("code", "]]><")), "damaged"),
        (live_script(("code", "x" * 5_000_000)), "over 4 MB"),
    ],
    ids=["no zip", "cut", "bad XML", "huge"],
)
def test_an_unreadable_live_script_is_refused_with_the_reason(content, words):
    with pytest.raises(InputError, match=words):
        program_of({"f.mlx": content})


def test_a_function_that_is_twice_in_its_own_file_fails_as_at_home(graders, tmp_path):
    files = {"computeCost.m": COST.format("J = 1;") + COST.format(RIGHT)}
    assert cost_part(graders, tmp_path, files).status == "error"


def test_brackets_past_the_limit_are_refused():
    with pytest.raises(InputError, match="over 100 brackets"):
        program_of({"f.m": "function y = f()\ny = " + "sum(" * 5000})
