"""Turns an exact key and its tolerance into a range that an LMS can mark a typed decimal by."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from flint import arb, fmpq

from graders import Answer
from graders.compare import DEFAULT, EXACT, Tolerance, tolerance_of
from graders.evaluate import HIGHEST, Real, leading_place, magnitude, power_of_ten
from quizgen.problems.part import Part

# Moodle keeps 14 significant figures, and both systems go through doubles.
_FIGURES = 14
_FINEST_RELATIVE = fmpq(1, 10**11)
_LARGEST = 10**12
_LEAST_HELD, _MOST_HELD = fmpq(1, 10**24), 10**25
# Scaling aims for a margin that dwarfs the error of rounding to 4 decimals.
COMFORTABLE_MARGIN = fmpq(1, 4000)
_IN_PLACE_OF_EXACT = tolerance_of("0.05%")


@dataclass(frozen=True)
class BoxLimits:
    """What an LMS's answer box can do."""

    # Under this margin, its own rounding would decide the mark.
    least_margin: fmpq
    # How far it may move a typed number before it marks it.
    rounding: fmpq
    one_box_only: bool
    # Whether tick boxes can be weighted, so that ticking them all earns nothing.
    weighs_ticks: bool


@dataclass(frozen=True, slots=True)
class Range:
    """The values within `margin` of `centre`, ends included."""

    centre: Decimal
    margin: Decimal

    @property
    def low(self) -> Decimal:
        return self.centre - self.margin

    @property
    def high(self) -> Decimal:
        return self.centre + self.margin

    def __contains__(self, value: Decimal | int) -> bool:
        return self.low <= value <= self.high


@dataclass(frozen=True)
class NumberRequest:
    """How one number is asked for: times 10^exponent, and to a tolerance."""

    key: Real
    tolerance: Tolerance
    exponent: int
    # quizgen takes no other whole number for a whole key, however near it is.
    in_full: bool
    limits: BoxLimits

    @property
    def instruction(self) -> str:
        """Markdown with TeX."""
        tolerance = self.tolerance
        if tolerance.places is not None:
            scaled = self._margin(self.key) * power_of_ten(self.exponent)
            assert isinstance(scaled, fmpq)
            tolerance = Tolerance("absolute", scaled)
        if tolerance is EXACT:
            return "Type a decimal or a whole number, exactly."
        how = tolerance.describe()
        if self.exponent:
            action = "Multiply" if self.exponent > 0 else "Divide"
            scale = f"**{action} your answer by $10^{{{abs(self.exponent)}}}$**"
            return f"{scale} and type the result as a decimal, {how}."
        is_long = tolerance.kind == "default" and magnitude(self.key) >= 10**tolerance.figures
        whole = ", with every digit before the point" if is_long else ""
        return f"Type a decimal, {how}{whole}."

    def range_of(self, value: Real) -> Range:
        scale = power_of_ten(self.exponent)
        return Range(_decimal(value * scale), _decimal(self._margin(value) * scale))

    def rejects(self, wrong: Real) -> bool:
        """Whether `wrong` fails however the student, and then the LMS, round it."""
        return bool(magnitude(wrong - self.key) > self._reach + self._margin(wrong))

    def can_hold(self, value: Real) -> bool:
        """Whether the LMS can tell `value` from zero and from infinity."""
        size = magnitude(value * power_of_ten(self.exponent))
        return value == 0 or bool(_LEAST_HELD <= size < _MOST_HELD)

    @cached_property
    def _reach(self) -> Real:
        """How far from the key a typed number may be, and yet pass."""
        return self._margin(self.key) + self.limits.rounding / power_of_ten(self.exponent)

    def _margin(self, value: Real) -> Real:
        margin = self.tolerance.margin(value, HIGHEST)
        return fmpq(1, 2) if self.in_full and margin > fmpq(1, 2) else margin


def own_tolerance(part: Part) -> Tolerance:
    return Answer((), part.rules, tolerance_of(part.tolerance)).tolerance


def requests_for(
    part: Part, keys: Sequence[Real], limits: BoxLimits, *, is_fitted: bool
) -> list[NumberRequest]:
    """One for each entry of the part's key. A tolerance that `is_fitted` to the draw may hold 0."""
    tolerance = own_tolerance(part)
    if tolerance is EXACT and not all(map(_is_short_decimal, keys)):
        tolerance = _IN_PLACE_OF_EXACT
    return [_request(key, tolerance, limits, is_fitted) for key in keys]


def _request(key: Real, tolerance: Tolerance, limits: BoxLimits, is_fitted: bool) -> NumberRequest:
    if tolerance is EXACT:
        return NumberRequest(key, EXACT, 0, in_full=False, limits=limits)
    size, margin = magnitude(key), tolerance.margin(key, HIGHEST)
    if key != 0 and not is_fitted and not margin < size * fmpq(99, 100):
        tolerance = DEFAULT  # The part's own would accept 0.
    elif margin < size * _FINEST_RELATIVE:
        tolerance = _IN_PLACE_OF_EXACT
    margin, exponent = tolerance.margin(key, HIGHEST), 0
    if margin != 0 and (margin < limits.least_margin or size >= _LARGEST):
        # In steps of a thousand, the scale says little about the key.
        exponent = -(leading_place(margin / COMFORTABLE_MARGIN) // 3) * 3
    whole = tolerance.kind == "default" and isinstance(key, fmpq) and key.q == 1
    return NumberRequest(key, tolerance, exponent, whole and not exponent, limits)


def _is_short_decimal(key: Real) -> bool:
    return isinstance(key, fmpq) and (key * 10**4).q == 1 and magnitude(key) < 10**9


def _decimal(value: Real) -> Decimal:
    """The value has been scaled, so it is within the range of floats."""
    return Decimal(f"{float(arb(value)):.{_FIGURES}g}")


def plain(number: Decimal) -> str:
    """Without an exponent, which not every importer reads."""
    return f"{number.normalize():f}"
