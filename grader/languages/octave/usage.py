"""What a graded function uses, for an exercise's bans and requirements."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import PurePosixPath

from grader.languages.octave.outline import Outline, Routine, read_header
from grader.languages.octave.scope import Code, Scope
from grader.languages.octave.statements import (
    Statement,
    arguments_of,
    closing,
    dotted_name,
    text_at,
)
from grader.languages.octave.tokens import Kind, Token, string_value, words
from grader.languages.program import Program, Use, reachable
from grader.result import Location

_LOOPS = {"for": "for", "parfor": "for", "while": "while", "do": "while"}
_MLDIVIDE = ("\\", "\\=")
# These run text as code, or call the function that it names.
_TAKE_CODE_FIRST = words("""feval cellfun arrayfun structfun bsxfun spfun builtin str2func inline
    run source fzero fminunc fminsearch fminbnd fsolve quad quadv quadl quadgk quadcc integral
    lsode ode45 ode23""")
_TAKE_CODE_ANYWHERE = words("eval evalc evalin")
_MAX_NESTING = 8  # of code in text in code

type _Mention = tuple[str, int]  # a name and its line


def usage(program: Program, name: str) -> list[Use]:
    """Everything that the student's code uses on a call of the graded function `name`."""
    scope = _scope_of(program)
    start = scope.graded[program.definitions[name].name]
    presets = program.definitions[name].parameters or ()
    uses: list[Use] = []
    calls: list[tuple[str, str, Location]] = []  # among the student's own functions
    pending, seen = [start], {_key(start)}
    while pending:
        code = pending.pop()
        for mention, line in _mentions(code.routine, set(presets if code is start else ())):
            location = Location(str(code.path), line)
            callee = scope.resolve(mention, code)
            root = mention.partition(".")[0]
            callee = callee or scope.resolve(root, code)
            if callee is None:
                uses.append(Use(root, location))
                continue
            calls.append((_key(code), _key(callee), location))
            for reached in (callee, *scope.methods(callee)):
                if _key(reached) not in seen:
                    seen.add(_key(reached))
                    pending.append(reached)
    return sorted({*uses, *_recursion(calls)}, key=lambda use: (use.location, use.name))


def _scope_of(program: Program) -> Scope:
    """The program holds every file that its names were found to mean, so they mean the same."""
    texts = {PurePosixPath(source.file): source.text for source in program.sources.values()}
    outline = cache(lambda path: Outline(texts[path]))
    definitions = program.definitions.values()
    chosen = [each for each in definitions if PurePosixPath(each.location.file) in texts]
    return Scope(chosen, texts, outline)


def _key(code: Code) -> str:
    return f"{code.path}>{code.routine.name}"


def _recursion(calls: list[tuple[str, str, Location]]) -> Iterator[Use]:
    callees: dict[str, set[str]] = {}
    for caller, callee, _ in calls:
        callees.setdefault(caller, set()).add(callee)
    reached_from = cache(lambda function: reachable(callees, [function]))
    for caller, callee, location in calls:
        if caller in reached_from(callee):
            yield Use("recursion", location)


def _mentions(routine: Routine, presets: set[str]) -> Iterator[_Mention]:
    """A name is a variable from its first assignment on: `max = max(v)` still calls `max`."""
    variables = {*routine.inputs, *presets}
    for statement in routine.statements[routine.is_function :]:
        if statement.keyword == "function":  # a nested one, which shares these variables
            name, inputs, _ = read_header(statement)
            variables.update([name, *inputs])
        else:
            yield from _in_statement(statement, variables, routine.variables, nesting=0)


def _in_statement(
    statement: Statement, variables: set[str], set_somewhere: frozenset[str], nesting: int
) -> Iterator[_Mention]:
    tokens, targets = statement.tokens, set(statement.targets())
    if statement.keyword in _LOOPS:
        yield _LOOPS[statement.keyword], statement.line
    anonymous: list[tuple[int, set[str]]] = []  # the depth and parameters of each open function
    for index, token in enumerate(tokens):
        while anonymous and _ends_anonymous(token, depth=anonymous[-1][0]):
            anonymous.pop()
        if token.text in _MLDIVIDE:
            yield "mldivide", token.line
        elif token.text == "@" and text_at(tokens, index + 1) == "(":
            parameters = {each.text for each in tokens[index + 2 : closing(tokens, index + 1)]}
            if anonymous and anonymous[-1][0] == token.depth:
                anonymous[-1][1].update(parameters)
            else:
                anonymous.append((token.depth, parameters))
        elif token.kind is Kind.NAME and token not in targets:
            is_handle = text_at(tokens, index - 1) == "@"
            # In a loop, a variable can be read on a line above the one that sets it.
            is_read_early = token.text in set_somewhere and text_at(tokens, index + 1) != "("
            is_parameter = any(token.text in names for _, names in anonymous)
            is_variable = token.text in variables or is_parameter or is_read_early
            if is_handle or not is_variable:
                yield dotted_name(tokens, index), token.line
                if nesting < _MAX_NESTING:
                    yield from _in_text(tokens, index, variables, nesting + 1)
    variables.update(target.text for target in targets)


def _ends_anonymous(token: Token, depth: int) -> bool:
    """An anonymous function ends at a comma beside it, or with the brackets around it."""
    return token.depth < depth or (token.depth == depth and token.text in (",", ";", "\n"))


def _in_text(
    tokens: Sequence[Token], call: int, variables: set[str], nesting: int
) -> Iterator[_Mention]:
    """What is used by the literal text that the call at that index runs."""
    function, line = tokens[call].text, tokens[call].line
    texts = _literal_arguments(tokens, call)
    if function in _TAKE_CODE_FIRST:
        # In `feval("feval", "fft", x)`, the second is a function's name too.
        count = 1
        while count < len(texts) and texts[count - 1] in _TAKE_CODE_FIRST | _TAKE_CODE_ANYWHERE:
            count += 1
        texts, variables = texts[:count], set()
    elif function not in _TAKE_CODE_ANYWHERE:
        return
    for text in texts[function == "evalin" :]:
        for statement in Outline(text).statements:
            for name, _ in _in_statement(statement, variables, frozenset(), nesting):
                yield name, line


def _literal_arguments(tokens: Sequence[Token], call: int) -> list[str]:
    """The text of each argument; empty for one that is computed."""
    if tokens[-1].kind is Kind.WORDS:
        return [word.strip("'\"") for word in tokens[-1].text.split()]
    texts = []
    for argument in arguments_of(tokens, call):
        strings = [token for token in argument if token.kind is Kind.STRING]
        joins = [token for token in argument if token.text in ("[", ",", "]")]
        is_literal = len(strings) + len(joins) == len(argument)
        texts.append("".join(map(string_value, strings)) if is_literal else "")
    return texts
