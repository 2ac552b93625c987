"""Which edits are tried on a failed part, in what order, and how many."""

from grader.diagnose.lines.bench import Bench
from grader.diagnose.lines.edits import Edit, Editor, Setting
from grader.diagnose.lines.repair import Search, Trial, Version, in_order
from grader.diagnose.lines.trace import ROUNDS
from grader.diagnose.lines.watching import Watched
from grader.languages.editing import Does, Fault, Role
from grader.languages.program import reachable
from grader.readings.conventions import can_express
from grader.readings.plan import Plan
lazy from grader.diagnose.errors import undefined_name
lazy from grader.diagnose.lines.inquiry import Inquiry

# Budgets are counts, so that every run finds the same. One unit is a call of a few steps.
_SINGLE_EDITS, _COMBINED_EDITS, _FEW_EDITS = 320, 200, 80
_CHUNK = 40  # units in one batch
_STEPS_IN_A_UNIT = 60
_OPTIMISER_UNITS, _TEST_UNITS = 20, 3
OPTIMISERS = {"minimize", "fmin_cg", "fmin_tnc", "fmin_bfgs", "fmincg", "fminunc", "sklearn"}
_LOSING_WORK = (Fault.TARGET, Fault.RETURN, Fault.STRAY)
# A trace is blind to these, since it takes no notice of a value's sign, scale or shape.
_UNSEEN = (Fault.FACTOR, Fault.SIGN, Fault.SHARED, Fault.INTO_LOOP, *_LOSING_WORK)


class Strategy:
    """The search for one part's repair."""

    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry, self.evidence, self.main = inquiry, inquiry.evidence, inquiry.functions[0]
        self.lab, self.editing = self.evidence.lab, self.evidence.language.EDITING
        function, program = self.evidence.function, self.evidence.program
        helpers = [name for name in function.builds_on if name in program.definitions]
        self.setting = Setting(self.main.shapes, helpers, program.variables)
        # Edits are tried on a hidden case only if no other is seen to fail.
        self.case = self.evidence.case if self.evidence.is_public else inquiry.traced
        notes = self.main.notes_on(self.case) if self.case else []
        self.steps_taken = notes[-1].serial if notes else 0
        self.suspects = None if self.evidence.error else inquiry.suspects
        self.cost = self._cost()
        self.share = min(1, self.lab.edits_left / _SINGLE_EDITS) / self.cost

    def repair(self) -> Version | None:
        """The student's function with the fewest and likeliest edits that make it pass."""
        searches = [(self.evidence.answer.plan, self._thoroughly)]
        if usual := self._usual_plan():
            searches.append((usual, self._briefly))
        for plan, try_edits in searches if self.share > 0 and self.lab.seconds_left > 0 else ():
            search = self._search(plan)
            self.lab.allow_hidden()
            start = search.start(self.main.flow.code)
            repaired = try_edits(search, start) if start else None
            self.lab.edits_left -= search.tried * self.cost
            self.lab.seconds_left -= search.bench.seconds
            if repaired:
                return repaired
        return None

    def _thoroughly(self, search: Search, start: Version) -> Version | None:
        editor = Editor(self.main.flow, self.editing, self.setting)
        if self.inquiry.is_unwritten:
            edits = (edit for edit in editor.edits(1) if edit.fault in _LOSING_WORK)
            return search.singles(start, edits, self._most(_FEW_EDITS))
        if name := undefined_name(self.evidence):
            # No other edit can help, and Octave is slow to find that a name is undefined.
            edits = (e for e in editor.edits(1) if e.piece == name or e.fault in _LOSING_WORK)
            repaired = search.singles(start, edits, self._most(_FEW_EDITS / 2))
            return repaired or search.combinations(
                self.setting, self._doubt, self._most(_FEW_EDITS)
            )
        # Where every value is right as far as it goes, more is missing than most edits add.
        suspects = self.suspects
        is_unfinished = bool(suspects and not suspects.first_wrong and suspects.stops_short)
        most = self._most(_FEW_EDITS if is_unfinished else _SINGLE_EDITS)
        # A helper's common slips come first, or an edit to its call might make up for one.
        repaired = (
            self._in_helpers(search, _FEW_EDITS / 2)
            or search.singles(start, in_order(editor, self._doubt), most)
            or self._in_helpers(search, 1.5 * _FEW_EDITS)
        )
        most = self._most(_FEW_EDITS / 4 if is_unfinished else _COMBINED_EDITS)
        return repaired or search.combinations(self.setting, self._doubt, most)

    def _in_helpers(self, search: Search, units: float) -> Version | None:
        helpers = self._helpers_behind()
        for helper in helpers:
            editor = Editor(helper.flow, self.editing, self.setting._replace(shapes={}))
            most = self._most(units / len(helpers))
            start = search.start(helper.flow.code)
            if start and (repaired := search.singles(start, in_order(editor), most)):
                return repaired
        return None

    def _helpers_behind(self) -> list[Watched]:
        """The helpers that the wrong output may come from."""
        flow, helpers = self.main.flow, self.inquiry.functions[1:]
        if not self.suspects or any(step.does is Does.LOOP for step in flow.steps):
            return helpers
        steps = [flow.steps[index] for index in self.suspects.feeding]
        names = [name for step in steps for name in flow.texts(step, Role.CALLEE)]
        reached = reachable(self.evidence.program.uses, names)
        return [helper for helper in helpers if helper.flow.code.name in reached]

    def _briefly(self, search: Search, start: Version) -> Version | None:
        edits = in_order(Editor(self.main.flow, self.editing, self.setting))
        return search.singles(start, edits, self._most(_FEW_EDITS))

    def _most(self, units: float) -> int:
        return int(units * self.share)

    def _search(self, plan: Plan) -> Search:
        evidence, convention = self.evidence, plan.reading.convention
        cases = [c for c in plan.question.scored if can_express(evidence.function, c, convention)]
        rounds = min(200 + 3 * self.steps_taken, ROUNDS // 4) if self.case else 4 * ROUNDS
        trial = Trial(
            self.case or evidence.case, self.case is None, rounds, max(4, int(_CHUNK / self.cost))
        )
        bench = Bench(plan, evidence.program, evidence.session)
        return Search(bench, self.editing, cases, trial)

    def _usual_plan(self) -> Plan | None:
        """Wrong code may get furthest on arguments in a form that it was not written for."""
        question, reading = self.evidence.question, self.evidence.answer.plan.reading
        language = self.evidence.program.language
        forms = self.lab.book.forms(question.function.name, language, frozenset())[0]
        if forms == reading.callee.forms or reading.sources or self.inquiry.is_unwritten:
            return None
        usual = reading._replace(callee=reading.callee._replace(forms=forms))
        return Plan(question, usual, language, usual=True)

    def _cost(self) -> float:
        """What one call costs, in units."""
        evidence, exercise = self.evidence, self.evidence.question.exercise
        cost = 1 + self.steps_taken / _STEPS_IN_A_UNIT if self.case else 2
        used = reachable(evidence.program.uses, [evidence.found.name])
        if not used.isdisjoint({*OPTIMISERS, *exercise.enforced}):
            cost += _OPTIMISER_UNITS
        if exercise.native and evidence.question.test:
            cost += _TEST_UNITS
        return cost

    def _doubt(self, edit: Edit) -> int:
        """By how many ranks an edit is put off, because its step seems to be right."""
        flow, suspects = self.main.flow, self.suspects
        if suspects is None:
            return int(bool(self.main.failing_steps) and edit.step not in self.main.failing_steps)
        prime = suspects.first_wrong or suspects.last_work
        is_next_to_prime = any(edit.step in flow.sources[index] for index in prime)
        followers = [at for at, sources in enumerate(flow.sources) if sources.intersection(prime)]
        # A step that only picks entries out cannot be cleared by their values.
        is_picking = (is_next_to_prime or edit.step in followers) and self._picks_entries(edit.step)
        if edit.step in prime or is_picking:
            return -1
        if edit.step not in suspects.feeding and edit.fault not in _LOSING_WORK:
            return 1 if any(step.does is Does.LOOP for step in flow.steps) else 3
        if edit.fault in _UNSEEN or is_next_to_prime:
            return 0
        return int(edit.step in suspects.cleared and not self._picks_entries(edit.step))

    def _picks_entries(self, index: int) -> bool:
        """Whether a step only takes entries out or blanks them. Storing a result is neither."""
        flow, step = self.main.flow, self.main.flow.steps[index]
        stores = not step.reads.isdisjoint(step.sets) and not step.reads.issubset(step.sets)
        return not (flow.works(index) or stores) and bool(flow.texts(step, Role.INDEX))
