"""Tokens, statements and functions."""

import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.languages.octave.outline import Outline
from grader.languages.octave.reader import describe
from grader.languages.octave.tokens import Kind, string_value, tokenize


@pytest.mark.parametrize(
    ("code", "strings"),
    [
        ("a = b' * c';", []),
        ("a = b ' * c ';", []),
        ("a = b.' + c(1)'' + d{1}' + e.f' + 2' + x(end');", []),
        ("a = [b' c'];", []),
        ("a = [b ' c'];", [" c"]),
        ("a = [f(b ') 'x'];", ["x"]),
        ("a = {b, 'it''s % here'};", ["it's % here"]),
        ('a = "say \\"%\\" # ""x""";', ['say "%" # "x"']),
        ("a = @() 'x';", ["x"]),
        ("a = [b ...\n'x'];", ["x"]),
        ("switch a, case 'x', end", ["x"]),
        ("a = 1; % 'x'\n# 'y'\nb = 1 + ... 'z'\n2;", []),
        ("%{\n'x'\n  #{\n'y'\n  #}\n'z'\n%}\n'kept'", ["kept"]),
        ("a = 1; %{\nb = 'kept';", ["kept"]),
    ],
)
def test_strings_are_told_from_transposes_and_comments(code, strings):
    assert [string_value(t) for t in tokenize(code) if t.kind is Kind.STRING] == strings


@pytest.mark.parametrize(
    ("code", "statements"),
    [
        ("a = 1; b = 2, c\n\nd", ["a = 1", "b = 2", "c", "d"]),
        ("a = [1, 2; 3\n4]; b = f(1,\n2)", ["a = [ 1 , 2 ; 3 \n 4 ]", "b = f ( 1 , 2 )"]),
        ("a = 1 + ...\n% why\n2 + \\\n3", ["a = 1 + 2 + 3"]),
        ("if (a) b = 1; else c = 2 end", ["if ( a )", "b = 1", "else", "c = 2", "end"]),
        ("for i = 1:n x(end) = i; end", ["for i = 1 : n", "x ( end ) = i", "end"]),
        ("hold on; disp 'a; b' % c\nformat long g", ["hold on", "disp 'a; b'", "format long g"]),
        ("a - b\na -b\na += 1\na (1)", ["a - b", "a -b", "a += 1", "a ( 1 )"]),
        ("s.end = 1.*a + 1./b + 1e-3", ["s end = 1 .* a + 1 ./ b + 1e-3"]),
        ("a = (1\nif b, end", ["a = ( 1", "if b", "end"]),
    ],
)
def test_statements_are_listed(code, statements):
    listed = [" ".join(t.text for t in each.tokens) for each in Outline(code).statements]
    assert listed == statements


@pytest.mark.parametrize(
    ("code", "spans"),
    [
        ("function a\nx\nfunction b\ny", [("a", 1, 2), ("b", 3, 4)]),
        ("1;\nfunction a\nif x, end\nend\ny\nfunction b, end", [("a", 2, 4), ("b", 6, 6)]),
        ("function a\nfunction inner\nend\nend\nfunction b\nend", [("a", 1, 4), ("b", 5, 6)]),
        ("function a\nif x\nend\nfunction [p, ...\nq] = b(x)\nend", [("a", 1, 3), ("b", 4, 6)]),
        ("function a(x)\narguments\nx double\nend\ny\nend", [("a", 1, 6)]),
    ],
)
def test_functions_are_found_with_or_without_end(code, spans):
    functions = Outline(code).functions
    assert [(f.name, f.statements[0].line, f.statements[-1].line) for f in functions] == spans


PIECES = ["function ", "f", " ", "=", "\n", "end", "%{", "%}", "'", '"', "...", "\\", "(", ")", "[", "]",
          "if ", "arguments", "@", ".", "1", ";", "é", "\xa0", "else "]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_is_cut_into_tokens_that_know_their_place(text):
    position = 0
    for token in Outline(text).tokens:
        assert not text[position : token.offset].strip(" \t\n;,.")
        assert text[token.offset : token.end] == token.text
        assert token.line == text.count("\n", 0, token.offset) + 1
        position = token.end
    assert not text[position:].strip(" \t\n;,")


@pytest.mark.parametrize("piece", ["(", "a (", "a=", "if a\n", "%{\n", "x '", "a b(", "a.b"])
def test_time_grows_with_length_alone(piece):
    def seconds(count):
        start = time.process_time()
        routine = Outline(piece * count).top
        assert "z" not in routine.variables | routine.mentions
        return time.process_time() - start

    assert seconds(20_000) < 30 * seconds(2_000) + 0.05


@pytest.mark.parametrize(
    ("text", "described"),
    [
        ("function [r, n] = root(f, a)\n% Find it.\n%   Soon.\n\n% Not this.\nr = 1;", ("root", ("f", "a"), ("r", "n"), "Find it.\n  Soon.")),
        ("## Copyright (C) X\n\n## Above.\nfunction show\nx = 1; % no\nend", ("show", (), (), "Above.")),
        ("function y = f(x) % Beside.\r\ny = x;\r\nend", ("f", ("x",), ("y",), "Beside.")),
        ("%{\nA beam.\n%}\nm = 1;\nfunction f, end", (None, (), (), "A beam.")),
        ("", (None, (), (), "")),
    ],
)  # fmt: skip
def test_a_file_describes_itself(text, described):
    assert describe(text) == described
