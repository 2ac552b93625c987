"""Try work under other names and orders, on the public examples alone."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product

from grader.declaration import Function
from grader.interview.interviewer import Attempt, Interviewer
from grader.languages import LANGUAGES
from grader.languages.program import Definition, blind, reachable
from grader.locate.choose import Submission
from grader.readings.conventions import Convention
from grader.readings.names import ALIKE, likeness, most_alike
from grader.readings.reading import Callee, Reading, Source
from grader.readings.signatures import argument_orders, output_orders

type Candidates = dict[str, Definition]  # by their entries in the widened program

_MAX_CANDIDATES = 6  # functions that are tried for one that is missing
_MAX_READINGS = 160  # for one function


def try_other_signatures(
    interviewer: Interviewer,
    submission: Submission,
    functions: Sequence[Function],
    attempts: Mapping[str, list[Attempt]],
) -> None:
    """Add attempts at `functions`, none of which has yet passed its examples."""
    search = _Search(interviewer, submission)
    functions = [function for function in functions if _is_called_plainly(function)]
    candidates = {function.name: search.candidates(function) for function in functions}
    extra = {entry: found for each in candidates.values() for entry, found in each.items()}
    if extra:
        interviewer.widened = submission.reader.program(
            {**interviewer.program.definitions, **extra}
        )
    for find_readings in (search.whole, search.split):
        new = []
        for function in functions:
            tried = attempts[function.name]
            if not any(attempt.examples_passed for attempt in tried):
                readings = find_readings(function, candidates[function.name], tried)
                new += [interviewer.attempt(function, r) for r in islice(readings, _MAX_READINGS)]
        interviewer.put_examples(new)
        for attempt in new:
            attempts[attempt.function.name].append(attempt)


def _is_called_plainly(function: Function) -> bool:
    return all(function.variables_of(part) is None for part in function.parts)


class _Search:
    def __init__(self, interviewer: Interviewer, submission: Submission) -> None:
        self.interviewer, self.submission = interviewer, submission
        self.book, self.program = interviewer.book, interviewer.program
        self.language = LANGUAGES[self.program.language]

    def candidates(self, function: Function) -> Candidates:
        """The ungraded functions that may be this one, or may give its last output."""
        named = self.program.definitions.get(function.name)
        if named and not self._may_be_split(function, named):
            return {}
        found: Candidates = {}
        others = most_alike(function, self.submission.others())
        if named:  # only the last output is wanted, so `gradient` goes before `cost_function_2`
            others.sort(key=lambda other: blind(function.gives[-1].name) not in blind(other.name))
        for other in others:
            entry = other.name
            if self.submission.reader.has_modules:
                entry = f"{other.name} in {other.location.file}"
            is_new = entry not in self.program.definitions and other != named
            if is_new and self._is_plausible(function, other):
                found[entry] = other
        return dict(islice(found.items(), _MAX_CANDIDATES))

    def whole(
        self, function: Function, candidates: Candidates, tried: list[Attempt]
    ) -> Iterator[Reading]:
        """Readings in which one function gives every output."""
        named = self.program.definitions.get(function.name)
        question = self.book.questions_on(function.name)[0]
        conventions = self.book.conventions(function, self.program.language)
        # A function with the expected name is the answer, right or wrong.
        entries = {function.name: named} if named else candidates
        for entry, found in entries.items():
            names = self.language.returned_names(found, self.interviewer.widened)
            orders = [(), *output_orders(question, names)]
            callees = self._callees(function, entry, found)
            for positions, callee, convention in product(orders, callees, conventions):
                sources = tuple(Source(callee, position) for position in positions)
                reading = Reading(convention, callee, sources)
                if not reading.is_as_declared(function):
                    yield reading

    def split(
        self, function: Function, candidates: Candidates, tried: list[Attempt]
    ) -> Iterator[Reading]:
        """Readings in which a second function gives the second output, such as a gradient."""
        definitions = self.interviewer.widened.definitions
        firsts = [
            attempt
            for attempt in tried
            if attempt.examples
            and not attempt.reading.sources
            and self._may_be_split(function, definitions[attempt.reading.callee.entry])
        ]
        best = max((attempt.promise for attempt in firsts), default=None)
        first_by_convention: dict[Convention, Callee] = {}
        for attempt in firsts:
            if attempt.promise == best:
                first_by_convention.setdefault(attempt.reading.convention, attempt.reading.callee)
        for (convention, first), entry in product(first_by_convention.items(), candidates):
            if entry != first.entry:
                for second in self._callees(function, entry, candidates[entry]):
                    yield Reading(convention, first, (Source(first, 0), Source(second, 0)))

    def _is_plausible(self, function: Function, other: Definition) -> bool:
        if other.parameters is None or other.script or len(other.parameters) < len(function.takes):
            return False
        if not function.takes and likeness(function, other) <= ALIKE:
            return False  # anything could be called without arguments, `main` too
        orders = list(argument_orders(self.book.questions_on(function.name)[0], other))
        return bool(orders) and not self._earns_already(function, other)

    def _callees(self, function: Function, entry: str, found: Definition) -> list[Callee]:
        question = self.book.questions_on(function.name)[0]
        forms = self.book.forms(
            function.name, self.program.language, self.interviewer.widened.habits
        )
        orders = dict.fromkeys(argument_orders(question, found))
        return [Callee(entry, form, order) for order in orders for form in forms]

    def _may_be_split(self, function: Function, found: Definition) -> bool:
        scored = {index for part in function.parts for index in function.checked_by(part)}
        names = self.language.returned_names(found, self.interviewer.widened)
        return len(function.gives) == len(scored) == 2 and len(names) == 1

    def _earns_already(self, function: Function, other: Definition) -> bool:
        """Whether a graded function of the same arguments does its work through `other`."""
        takes = [value.name for value in function.takes]
        for graded in self.book.questions_on(function.name)[0].exercise.functions:
            found = self.program.definitions.get(graded.name)
            is_twin = graded is not function and [value.name for value in graded.takes] == takes
            if found and is_twin and other.name in reachable(self.program.uses, [found.name]):
                return True
        return False
