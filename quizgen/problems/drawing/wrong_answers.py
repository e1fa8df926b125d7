"""Works out the answer that each declared mistake leads to, and how near it comes to passing."""

from collections.abc import Iterator
from functools import cached_property

from graders import Answer, MathsError, Rules, pairs_of, target_of
from graders.compare import EXACT, Tolerance
from graders.evaluate import LOWEST, Nested, Real, Reals, flatten, magnitude, paired
from graders.exact import Exact, Form, tree_of
from graders.syntax import Node, free_names
from quizgen.problems.drawing.forms import floats_of, reals_of
from quizgen.problems.drawing.variant import Unsuitable, Variant
from quizgen.problems.marking.digits import as_float
from quizgen.problems.marking.near_miss import NearKey, Standing
from quizgen.templates.compiled import PartTemplate
from quizgen.templates.model import Step


class WrongAnswers:
    """The wrong answers to one part of a variant, judged under these rules and this tolerance."""

    def __init__(
        self, part: PartTemplate, variant: Variant, rules: Rules, tolerance: Tolerance
    ) -> None:
        assert part.answer is not None
        self._part, self._answer, self._variant = part, part.answer, variant
        self._rules, self._tolerance = rules, tolerance
        self._key = variant.value(part.answer)
        self._singles = variant.template.wrong_ways(part.answer)
        # The steps under each entry of `exposes`, which is one mistake or a pair.
        self._exposed = {x: variant.template.steps_under(part.answer, x) for x in part.exposes}
        self._values: dict[Step, Nested[Form]] = {}
        self._standings: dict[Step, Standing] = {}

    def require_exposure(self) -> None:
        """Raises Unsuitable if a mistake under `exposes` leads to the key itself, or nowhere."""
        for together, steps in self._exposed.items():
            standings = set(map(self._standing, steps))
            if standings <= {Standing.NO_VALUE} or Standing.IS_KEY in standings:
                place = self._variant.template.file.place("parts", self._part.id, "exposes")
                reason = f"{' + '.join(together)} is not exposed in {self._part.id}."
                raise Unsuitable.at(place, reason)

    @cached_property
    def closest(self) -> Standing:
        """How near to passing the nearest mistake comes, of those that are not the key."""
        steps = [way.step for way in self._singles]
        steps += (step for exposed in self._exposed.values() for step in exposed)
        return max({Standing.APART, *map(self._standing, steps)} - {Standing.IS_KEY})

    def are_clear(self) -> bool:
        """Whether no mistake would pass, and no listed pair would be taken for another mistake."""
        if self.closest > Standing.APART:
            return False
        for pair in (together for together in self._exposed if len(together) == 2):
            wrong = [self._terms(step) for step in self._exposed[pair] if step in self._values]
            others = (way.step for way in self._singles if way.mistakes[0] not in pair)
            if any(self._terms(step) in wrong for step in others if step in self._values):
                return False
        return True

    def _terms(self, step: Step) -> list[object]:
        """The value in a form to compare, since an Exact is equal only to itself."""
        return [x.terms if isinstance(x, Exact) else x for x in flatten(self._values[step])]

    def apart(self) -> Iterator[tuple[str, Nested[Form]]]:
        """Each mistake with the answer that it leads to, where that is plainly wrong."""
        for way in self._singles:
            if self._standing(way.step) == Standing.APART:
                yield way.mistakes[0], self._values[way.step]

    def _standing(self, step: Step) -> Standing:
        if step not in self._standings:
            try:
                value = self._values[step] = self._variant.sheet.value(step)
                if self._rules.variables:
                    self._standings[step] = self._of_formula(tree_of(value))
                else:
                    self._standings[step] = self._of_numbers(reals_of(value))
            except MathsError:
                # A mistake may be undefined, but a draw that is out of budget must still stop.
                self._variant.sheet.maths.budget.spend(0)
        return self._standings.setdefault(step, Standing.NO_VALUE)

    def _of_formula(self, wrong: Node) -> Standing:
        rules, key = self._rules, tree_of(self._key)
        if not free_names(wrong) <= rules.declared.scope.shapes.keys():
            return Standing.NO_VALUE
        target_of(wrong, rules.variables)  # This raises an error for a formula with no value.
        if not Answer((wrong,), rules, self._tolerance).matches(key):
            return Standing.APART
        return Standing.IS_KEY if Answer((wrong,), rules, EXACT).matches(key) else Standing.PASSES

    def _of_numbers(self, wrong: Reals) -> Standing:
        if self._part.kind == "set":
            keys, members = flatten(self._reals), flatten(wrong)
            beside = pairs_of(list(map(as_float, members)), floats_of(self._key))
            if not beside:
                return Standing.APART
            positions, pairs = [k for _, k in beside], [(keys[k], members[j]) for j, k in beside]
        else:
            pairs = paired(self._reals, wrong)
            positions = list(range(len(pairs)))
        # Most mistakes are far off, and some are beyond the range of floats.
        for position, (a, b) in zip(positions, pairs, strict=True):
            if not self._part.has_width and magnitude(a - b) > self._far[position]:
                return Standing.APART
        noise = 10**7 if self._rules.approximate else 10**12
        if all(not magnitude(a - b) > magnitude(a) / noise for a, b in pairs):
            return Standing.IS_KEY
        return self._near_key.standing_of([as_float(b) for _, b in pairs], positions)

    @cached_property
    def _reals(self) -> Reals:
        return reals_of(self._key)

    @cached_property
    def _far(self) -> list[Real]:
        """For each entry, a distance beyond which no rounding brings a value near it."""
        margin = self._tolerance.margin
        return [magnitude(x) / 4 + 3 * margin(x, LOWEST) for x in flatten(self._reals)]

    @cached_property
    def _near_key(self) -> NearKey:
        values, key = self._variant.step_values, floats_of(self._key)
        tolerance = Answer((), self._rules, self._tolerance).tolerance
        step = values.template.model.right.of(self._answer)
        return NearKey(values, step, key, tolerance, self._part.has_width)
