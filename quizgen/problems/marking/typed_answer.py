"""One typed answer, and the senses in which it may agree with the key or with another value."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from graders import MathsError, pairs_of
from graders.compare import DEFAULT, EXACT
from graders.evaluate import Quantity
from graders.syntax import Name, Node, free_names, has_decimal
from quizgen.problems.marking.digits import (
    Rounding,
    TypedNumber,
    are_same,
    floats_of,
    is_trivial,
    margin_of,
    typed_numbers,
)
from quizgen.problems.marking.drift import SameRoute
from quizgen.problems.marking.near_miss import NearKey
from quizgen.problems.marking.values import StepValues
from quizgen.problems.part import Part
from quizgen.templates.model import Expression, Step

# How far from a value rounding on the way may take an answer that is put down to it: as a rule,
# and where nothing else explains the answer. Chance seldom fits every entry of a vector at once,
# so its cap is wider, and is a share of its largest entry.
_CAP_ON_DRIFT, _FAR_CAP, _FAR_CAP_FOR_A_VECTOR = 0.015, 0.06, 0.25
# With this many figures, agreement with one of some sixty values is not down to chance.
_MANY_FIGURES = 5
# Software prints three decimal places or more.
_SMALL_UNIT = 0.002
# R and statsmodels stop a fit at different points, so their standard errors differ by this share.
_BETWEEN_PROGRAMS = 1e-4


class TypedAnswer:
    """An answer in maths to a part that asks for `goal`. It may have sides, as in `a = b ≈ c`."""

    def __init__(
        self, values: StepValues, part: Part, goal: Expression, sides: tuple[Node, ...]
    ) -> None:
        self.values, self.template, self.part, self.goal = values, values.template, part, goal
        self.step, self.tree = self.template.model.right.of(goal), sides[-1]
        # For rigorous comparisons. The methods here work in floats.
        self.compared = part.grader.answer(sides)
        self.tolerance = self.compared.tolerance
        self.rounding = Rounding.asked_by(DEFAULT if self.tolerance == EXACT else self.tolerance)

    @cached_property
    def _numbers(self) -> list[list[TypedNumber]]:
        """The entries of each side, or each member of a set alone."""
        with suppress(MathsError):
            return [typed_numbers(side.tree, side.value) for side in self.compared.numbers]
        return []

    @property
    def sides(self) -> list[list[TypedNumber]]:
        """The entries of each side. Empty for a formula, a set, or numbers beyond floats."""
        return [] if self.part.kind == "set" else self._numbers

    @property
    def entries(self) -> list[TypedNumber]:
        """Those of the last side."""
        return self.sides[-1] if self.sides else []

    @cached_property
    def near_key(self) -> NearKey | None:
        key, has_width = self.part.grader.target, self.part.grader.has_width
        if self._numbers and isinstance(key, Quantity):
            with suppress(MathsError):
                return NearKey(self.values, self.step, floats_of(key), self.tolerance, has_width)
        return None

    @property
    def key(self) -> Sequence[float]:
        """Empty unless both the key and the answer are numbers that floats can hold."""
        return self.near_key.key if self.near_key else ()

    @property
    def is_near_miss(self) -> bool:
        with self.values.trying():
            if self.near_key and self.tolerance != EXACT:
                return self._agrees(self.key, self.near_key.accepts)
        return False

    @property
    def is_far_rounding_of_key(self) -> bool:
        """Whether early rounding explains it, though it is further off than a near miss may be."""
        with self.values.trying():
            # With no decimal, 103 for 102 is as likely a miscount.
            if self.entries and has_decimal(self.tree) and not self.is_trivial:
                return self.may_drift_from(self.step, far=True)
        return False

    @property
    def is_trivial(self) -> bool:
        """Whether it is only 0, 1 and -1, or a formula that is a constant or a bare variable."""
        if self.part.kind == "set":
            return all(is_trivial(member.value) for [member] in self._numbers)
        if self.part.kind == "formula":
            return isinstance(self.tree, Name) or not free_names(self.tree)
        return bool(self.entries) and all(is_trivial(entry.value) for entry in self.entries)

    @property
    def is_precise(self) -> bool:
        """Whether some side is exact or has many digits."""
        return not self.sides or any(
            _has_many_figures(side) or not any(entry.approximate for entry in side)
            for side in self.sides
        )

    @property
    def is_short(self) -> bool:
        """Whether some entry has fewer digits than were asked for."""
        return any(entry.is_shorter_than(self.rounding) for entry in self.entries)

    @property
    def extra_digits(self) -> int:
        """How many digits it shows beyond those that were asked for."""
        return max((entry.digits_beyond(self.rounding) for entry in self.entries), default=0)

    @cached_property
    def is_key_to_its_digits(self) -> bool:
        """However few those are."""
        return self._agrees(self.key, lambda k, typed: typed.rounds(self.key[k]))

    def is_key(self, values: Sequence[float]) -> bool:
        """Whether these values are the key's, as a mistake's may be."""
        if self.part.kind == "set":
            pairs = pairs_of(values, self.key)
            return bool(pairs) and all(are_same(values[j], self.key[k]) for j, k in pairs)
        return len(values) == len(self.key) and all(map(are_same, values, self.key))

    def is_nearer_key_than(self, values: Sequence[float]) -> bool:
        """Whether it is an expression, which has all its digits, and is nearer to the key."""
        if len(values) != len(self.entries) or all(entry.unit for entry in self.entries):
            return False
        typed = [entry.value for entry in self.entries]
        return math.dist(typed, self.key) < math.dist(typed, values)

    def is_rounding_of(self, values: Sequence[float]) -> bool:
        """Whether it is these values to the digits typed, if those are enough to tell."""
        return self._agrees(
            values,
            lambda k, typed: abs(typed.value - values[k]) <= self._slack(k, typed, values[k]),
        )

    def may_drift_from(self, step: Step, *, far: bool = False) -> bool:
        """Whether `step` can give it when values on the way keep only the digits that it has.

        `far` allows for terms that cancel, and for small values that are kept to three figures.
        """
        values, rounding = self.values.floats(step), self.rounding.with_more(self.extra_digits)
        largest = max(map(abs, values), default=0)
        reaches = [_CAP_ON_DRIFT * abs(value) for value in values]
        if far:
            rounding = replace(rounding, least_figures=3)
            cap = _FAR_CAP_FOR_A_VECTOR if len(values) > 1 else _FAR_CAP
            reaches = [cap * largest] * len(values)

        def agrees(k: int, typed: TypedNumber) -> bool:
            gap, slack = abs(typed.value - values[k]), self._slack(k, typed, values[k])
            if self.part.rules.approximate:
                size = largest if self.part.kind == "interval" else abs(values[k])
                slack = max(slack, _BETWEEN_PROGRAMS * size)
            if gap <= slack:
                return True
            if not typed.approximate or gap > reaches[k]:
                return False
            return self.values.drift(step, SameRoute, rounding)[k].reaches(typed.value, slack)

        return self.tolerance != EXACT and self._agrees(values, agrees)

    def _slack(self, position: int, typed: TypedNumber, value: float) -> float:
        """How far an entry may be from `value`: half of its last digit, within the tolerance."""
        if not typed.approximate:
            return margin_of(EXACT, value)
        if typed.unit and typed.unit < _SMALL_UNIT and self._is_copied_from_software:
            return typed.half_unit
        most = margin_of(self.tolerance, value)
        # Far from the key, a tolerance that is finer than usual has nothing to tell apart.
        key = self.key[position : position + 1]
        if typed.unit and all(abs(value - entry) > 4 * typed.half_unit for entry in key):
            most = max(most, margin_of(DEFAULT, value))
        return min(most, typed.half_unit or most)

    @cached_property
    def _is_copied_from_software(self) -> bool:
        """Whether a vector has digits enough to name a method, though one entry is like 0.0008."""
        is_long = len(self.entries) > 1 and _has_many_figures(self.entries)
        return is_long and not self.is_key_to_its_digits

    def _agrees(self, values: Sequence[float], test: Callable[[int, TypedNumber], bool]) -> bool:
        """Whether one side passes the test, and each other does or is a rounding of the values.

        The test is given each entry with the position of the value that it is meant as.
        """
        if self.part.kind == "set":
            pairs = pairs_of([member.value for [member] in self._numbers], values)
            return bool(pairs) and all(test(k, self._numbers[j][0]) for j, k in pairs)
        if any(len(side) != len(values) for side in self.sides):
            return False
        sides = [list(enumerate(side)) for side in self.sides]
        return any(all(test(k, typed) for k, typed in side) for side in sides) and all(
            typed.rounds(values[k]) or test(k, typed) for side in sides for k, typed in side
        )


def _has_many_figures(entries: Sequence[TypedNumber]) -> bool:
    return sum(entry.figures or 0 for entry in entries) >= _MANY_FIGURES
