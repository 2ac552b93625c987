"""MATLAB's and older Octaves' code gives the same values on every Octave."""

import pytest

from grader.languages.octave.missing import unavailable
from grader.values.calls import Raised
from tests.languages.octave.kit import COST, RIGHT, cost_part, declare, program_of, run_staged

SETUP = "A = [1 5; 7 3]; N = [1 NaN; 3 NaN]; C = reshape(1:12, 2, 3, 2); v = [4; 9; 2]; "
# Code, and the value that it must leave in `y`.
VALUES = {
    "y = A .+ 1 .- 2;": "[0 4; 6 2]",
    "y = [v(1) .+v(2), v(1) .-v(2)];": "[13 -5]",
    "y = -2**2 + A(1, :).**2;": "[-3 21]",
    "y = 2; y **= 3; y .+= 1; y .-= 4; y .**= 2;": "25",
    "y = 1 + \\ % more\n 2;": "3",
    'y = "a...\nb.+**";': "'ab.+**'",
    "y = zeros(size(v), 1);": "[0; 0; 0]",
    "n = size(v); m = n; y = ones(1, m - 1, 'uint8');": "uint8([1 1])",
    "y = true(size(A), size(v));": "true(2, 3)",
    "y = zeros(size(A), 'int8');": "int8([0 0; 0 0])",
    "y = [sum(A, 'all'), prod(A, \"all\"), mean(A, 'all'), median(A, 'all'), mode(A, 'all')];": "[16 105 4 4 1]",
    "y = [max(A, [], 'all'), min(A, [], [1 2]), var(A, 1, 'all'), std([1 3], 1, 'all')];": "[7 1 5 1]",
    "y = [any(A > 6, 'all'), all(A > 1, 'all')];": "[true false]",
    "y = sum(C, [1 3]);": "[18 26 34]",
    "d = 1:2; y = mean(C, d);": "cat(3, 3.5, 9.5)",
    "y = [sum(N, 'omitnan'), mean(N, 2, 'omitnan')', mean(N, 'all', 'omitnan'), median(N, 'omitnan')];": "[4 0 1 3 2 2 NaN]",
    "y = [max(N, [], 2, 'includenan')', max(N(1, :), 2, 'omitnan')];": "[NaN NaN 2 2]",
    "[~, y] = max(A, [], 2, 'linear'); [~, y(3)] = max(A, [], 'all');": "[3; 2; 2]",
    "y = sum(uint8([200 200]), 'all', 'native');": "uint8(255)",
    "y = sum([], 'all');": "0",
    "y = [round(3.14159, 2), round(1234, -2), round(0.012345, 2, 'significant')];": "[3.14 1200 0.012]",
    "y = cumsum(v, 'reverse');": "[15; 11; 2]",
    "y = [height(v), width(v), cellfun(@height, {A})];": "[3 1 2]",
    "[y, k] = maxk(v, 2); y = [y, k, mink(A, 1, 2)];": "[9 2 1; 4 1 3]",
    "y = [normalize([1 2 3]), normalize([1 2 3], 'range'), rms([3 3]), sumsqr(A)];": "[-1 0 1 0 0.5 1 3 84]",
    "y = [nansum(N(:)), nanmean(N(:)), nanmax(N(:)), clip(v', 3, 5), rmmissing([1 NaN])];": "[4 2 3 4 5 3 1]",
    "y = [histcounts(v, [2 4 9]), discretize([1 9], [2 4 9]), shift(1:3, 1)];": "[1 2 NaN 2 3 1 2]",
    "y = [contains('a.b', '.'), contains({'ab', ''}, {'x', 'B'}, 'IgnoreCase', true), matches('a', 'ab')];": "[true true false false]",
    "y = [startsWith('abc', 'ab'), endsWith({'abc', 'b'}, 'c')];": "[true true false]",
    "y = [strlength({'ab', ''}), count('aaaa', 'aa')];": "[2 0 2]",
    "y = append('a ', reverse('bc'), replace('x.y', {'x', 'y'}, {'y', '$1'}), replace('aa', 'a', 'b'));": "'a cby.$1bb'",
    "y = [split('a b'); split('c,d', ','); splitlines(sprintf('e\\nf')); join({'g', 'h'}, '-')];": "{'a'; 'b'; 'c'; 'd'; 'e'; 'f'; 'g-h'}",
    "y = [strip(' a '), strip('00b0', 'left', '0'), pad('c', 3, 'left', '*'), pad('d', 2)];": "'ab0**cd '",
    "y = [extractBefore('a-b', '-'), extractAfter('abc', 2), extractBetween('<d>', '<', '>'){1}, insertAfter('ef', 1, '!')];": "'acde!f'",
    'y = ""; for c = \'ab\', y = y + string(c); end; y = char(y);': "'ab'",
    'y = char("n = " + 3 + ", " + "ok");': "'n = 3, ok'",
    'd = ["Mon", "Tue"]; d(3) = "Wed"; d(1) = []; y = {char(upper(d(end))), numel(d), strlength(d), d{1}};': "{'WED', 2, [3 3], 'Tue'}",
    "y = 0; m = 'secant'; if m == \"newton\", y = 1; elseif (m == \"secant\"), y = 2; end": "2",
    "s = string({'b', 'a'}); y = sprintf('%s;', sort(s), join(s, '+'), [s(1), 'c']');": "'a;b;b+a;b;c;'",
    "y = [isstring(string(1)), double(string('2.5')), length(string('abc')), numel(strings(2))];": "[1 2.5 1 4]",
    "y = evalc('fprintf(\"%s|\", string(12)); disp(string(true))');": "sprintf('12|true\\n')",
    "y = 0; switch string('b'), case 'a', y = 1; case 'b', y = 2; end": "2",
    "try, throw(MException('a:b', 'no %d', 1)); catch e, y = [e.identifier, e.message]; end": "'a:bno 1'",
    "a = 'Ann'; b = 'Lee'; y = char(a + \" \" + b);": "'Ann Lee'",
    "[u, i, j] = unique([7 2 7 5], 'stable'); y = [u, i', j'];": "[7 2 5 1 2 4 1 2 1 3]",
    "[y, ~, j] = unique([2 2; 1 1; 2 2], 'rows', 'stable'); y = [y(:); j]';": "[2 1 2 1 1 2 1]",
    "y = [unique({'b', 'a', 'b'}, 'stable'), {numel(unique([], 'stable'))}];": "{'b', 'a', 0}",
    "y = [cummax(v', 'reverse'), immse([1 3], [0 0]), logsig(0), sumabs(-A), meansqr(A)];": "[9 9 2 5 0.5 16 21]",
    's = ["ab", "cd"]; y = numel(s);': "2",
    'y = char(strjoin(["a", "b"], "-"));': "'a-b'",
    "y = [sortrows(A, 'descend'), sortrows(A, 2, 'ascend')];": "[7 3 7 3; 1 5 1 5]",
    'y = regexprep("a1.b", "\\d\\.", "");': "'ab'",
    'a = "x"; b = "yz"; y = char(a + b);': "'xyz'",
    'y = [char("#" + num2str(12)), char(sprintf("%d", 3) + "!")];': "'#123!'",
    'y = 0; if "ab" == \'abc\', y = 1; end': "0",
    # Octave's own meanings stay.
    'y = ["a" + 1, "ab" + 0];': "[98 97 98]",
    'y = ["ab", ...\n "c"];': "'abc'",
    'y = char(mod("xyz" - " " + 3, 95) + " ");': "'{|}'",
    'y = char(["abc" + 1, "z" + "a" - "b"]);': "'bcdy'",
    'y = ["foo", "bar"]; w = ["a", "e"]; y = [y, w(2)];': "'foobare'",
    'w = ["ab", "cd"]; if 1, y = w(2); endif': "'b'",
    'y = regexprep("a1\\tb", "\\\\d\\t", "");': "'ab'",
    "sum = [1 2 3]; y = sum(1, [1 2]);": "[1 2]",
}  # fmt: skip


def test_each_form_gives_its_value(tmp_path):
    files = {
        f"f{n}.m": f"function y = f{n}()\n{SETUP}\n{code}\nend" for n, code in enumerate(VALUES)
    }
    program = program_of(files, *(declare(name[:-2]) for name in files))
    same = "same = @(a, b) isequaln(a, b) && strcmp(class(a), class(b));"
    checks = [
        f"try, y = f{n}(); disp(merge(same(y, {value}), 'right', strrep(disp(y), \"\\n\", ' ')));"
        'catch e, disp(strtok(e.message, "\\n")); end;'
        for n, value in enumerate(VALUES.values())
    ]
    said = run_staged(tmp_path, program, same + "".join(checks)).splitlines()
    assert {code: line for code, line in zip(VALUES, said, strict=True) if line != "right"} == {}


def test_plain_code_is_staged_as_it_is():
    text = """function y = f(X, k)
    [m, n] = size(X); width = size(X)(2); count = 0; % a .+ b
    y = [zeros(m, k), ones(size(X, 1), width), sum(X, 2), max(X, [], k), round(X), 'all'];
    end"""
    assert program_of({"f.m": text}).files == {"f.m": text.encode()}


ARGUMENTS = """function y = f(x, n, options)
arguments
    x (1, :) double {mustBeFinite, mustBeInRange(x, ...
        0, 9)}
    n (1, 1) {mustBePositive} = numel(x) % how many
    options.Way (1, 1) string {mustBeMember(options.Way, ["up", "down"])} = "up"
end
arguments (Output)
    y double
end
y = n * x + (options.Way == "down");
if n == 7, y = never_set; end
end"""


def test_an_arguments_block_gives_defaults_conversions_and_checks(tmp_path):
    program = program_of({"f.m": ARGUMENTS})
    calls = ["f(int8([1; 2]))", "f(1, 3, 'Way', 'down')", "f(10)", "f(1, -1)", "f(eye(2))", "f(1, 1, 'Way', 'x')", "f(1, 7)"]  # fmt: skip
    failed = "catch e, disp(e.stack(strcmp({e.stack.name}, 'f')).line); end;"
    code = "".join(f"try, disp(mat2str({call}, 'class')); {failed}" for call in calls)
    said = run_staged(tmp_path, program, code).splitlines()
    assert said == ["double([2 4])", "double(4)", "3", "5", "3", "6", "12"]


def test_a_rewritten_line_is_graded_and_keeps_its_number(graders, tmp_path):
    lines = "J = sum((X * theta .- y) .** 2, 'all') / \\\n (2 * height(X));\n"
    assert cost_part(graders, tmp_path, {"computeCost.m": COST.format(lines)}).passed
    spoiled = {"computeCost.m": COST.format(f"{lines}J = sum(never_set, 'all');\n{RIGHT}")}
    assert str(cost_part(graders, tmp_path, spoiled).location) == "computeCost.m:4"


@pytest.mark.parametrize("line", ["run('lib/half.m');", "run half", 'source("half.m")'])
def test_a_script_is_run_by_its_path(graders, tmp_path, line):
    files = {"computeCost.m": COST.format(f"{line}\nJ = h * meansq(X * theta - y);")}
    assert cost_part(graders, tmp_path, files | {"lib/half.m": "h = 0.5;"}).passed


LACKING = {
    "y = datetime(2016, 1, 1);": "`datetime`",
    "y = table(1, 2);": "`table`",
    "month = month(datetime(2016, 1, 1), 'name');": "It uses",
    "y = dictionary(1, 2);": "`dictionary`",
    "y = bwlabeln(1);": "image package",
    "y = mse(1:3);": "`mse`",
    "import tools.*": "`import`",
    "syms x": "symbolic package",
    "y = histcounts(1:9);": "histcounts with anything but edges",
    "y = string('a') < string('b');": "string type",
    "for s = string({1, 2}), end": "string type",
    "y = lenght(1);": None,
    "y = table + 1;": None,
    "days = 1:3; y = day(2);": None,
    "Table = 1:3; y = table(2);": None,
    "edges(1) = edges(1) + 1;": None,
    "y = width * 2;": None,
    "s = string('a'); y = [1 2] * [1 2];": None,
}


@pytest.mark.parametrize("code", LACKING)
def test_what_octave_lacks_is_named_and_a_typo_is_not(tmp_path, code):
    program = program_of({"f.m": f"function y = f()\n{code}\nend"})
    said = run_staged(tmp_path, program, "try, f(); catch e, printf('%s|%s', e.identifier, e.message); end")  # fmt: skip
    kind, message = said.split("|", 1)
    reason = unavailable(Raised(kind, message, ()), program)
    assert LACKING[code] in reason if LACKING[code] else reason is None
