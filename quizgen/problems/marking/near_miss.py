"""The values that count as a near miss: the right method, rounded too early or too far."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property

from graders.compare import Tolerance
from quizgen.problems.marking.digits import Rounding, TypedNumber, are_same, margin_of
from quizgen.problems.marking.drift import AnyRoute, Band, SameRoute
from quizgen.problems.marking.values import StepValues
from quizgen.templates.model import Step

# The furthest from the key that rounding may take a near miss, as a share of it. Where terms
# cancel, the worst case is far wider, and would take in wrong methods and guesses.
_CAPS = {AnyRoute: 0.025, SameRoute: 0.06}
_CAP_ON_FEWER_DIGITS = 0.05
_MOST_MARGINS_FROM_AN_END = 12
_WIDEST = max(*_CAPS.values(), _CAP_ON_FEWER_DIGITS)


class Standing(IntEnum):
    """Where a mistake's value stands beside the key, from the furthest to the nearest."""

    # The mistake leads to nothing that could be typed, such as the log of a negative number.
    NO_VALUE = 0
    APART = 1
    NEAR_MISS = 2
    PASSES = 3
    IS_KEY = 4


class NearKey:
    """A key that is a number or a vector, with the values that are right or a near miss for it."""

    def __init__(
        self,
        values: StepValues,
        step: Step,
        key: Sequence[float],
        tolerance: Tolerance,
        has_width: bool = False,
    ) -> None:
        self._values, self._step = values, step
        self.key, self.tolerance = key, tolerance
        # An interval's ends are near or far beside its width, whatever their own sizes.
        self._width = key[1] - key[0] if has_width else 0.0

    @cached_property
    def rounding(self) -> Rounding:
        return Rounding.asked_by(self.tolerance)

    def is_right(self, position: int, value: float, slack: float = 0) -> bool:
        """Whether a decimal within `slack` of `value` is right for that entry."""
        key = self.key[position]
        return abs(value - key) <= margin_of(self.tolerance, key) + slack

    def is_near(self, position: int, value: float, slack: float = 0) -> bool:
        """Whether a decimal within `slack` of `value` is right or a near miss for that entry."""
        key = self.key[position]
        if self.is_right(position, value, slack):
            return True
        size, gap = self._width or abs(key), abs(value - key) - slack
        if self.tolerance.kind == "exact" or gap > _WIDEST * size:
            return False

        def reaches(band: Band, cap: float) -> bool:
            return Band(max(band.low, key - cap), min(band.high, key + cap)).reaches(value, slack)

        shorter = self.rounding.with_more(-1).of(key)
        if reaches(Band(shorter, shorter), _CAP_ON_FEWER_DIGITS * size):
            return True
        if self._width:
            size = self._width / 2
            # Its ends are asked in places, but a student rounds its factor and its standard error
            # to figures, which moves them further.
            most = _MOST_MARGINS_FROM_AN_END * margin_of(self.tolerance, key)
            if gap <= min(_CAPS[AnyRoute] * size, most) + self.rounding.unit(key) / 2:
                return True
        return any(
            reaches(self._values.drift(self._step, route, self.rounding)[position], cap * size)
            for route, cap in _CAPS.items()
        )

    def standing_of(self, wrong: Sequence[float], positions: Sequence[int]) -> Standing:
        """How a wrong method would be marked at best, for a student who rounds as is allowed."""
        if self.tolerance.kind == "exact":
            return Standing.APART
        placed = list(zip(positions, wrong, strict=True))
        if all(self.is_right(k, x) or self.is_right(k, self.rounding.of(x)) for k, x in placed):
            return Standing.PASSES
        near = (self.is_near(k, x, margin_of(self.tolerance, x)) for k, x in placed)
        return Standing.NEAR_MISS if all(near) else Standing.APART

    def accepts(self, position: int, typed: TypedNumber) -> bool:
        """Whether an entry is right or a near miss."""
        # An exact expression was not rounded, and nor was a count that is typed to its last digit.
        is_count = typed.unit == 1 and are_same(round(self.key[position]), self.key[position])
        if typed.approximate and not (is_count and self.tolerance.kind == "default"):
            return self.is_near(position, typed.value)
        return are_same(typed.value, self.key[position])
