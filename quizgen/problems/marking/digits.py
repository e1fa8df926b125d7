"""Numbers as a person writes them: how many digits they show, and how they are rounded.

Floats are enough here. These functions decide what to say of an answer that the grader, with
rigorous bounds, has already judged.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from flint import arb, fmpq

from graders import MathsError
from graders.compare import Tolerance, last_place, written_entries
from graders.evaluate import LOWEST, Quantity, Real
from graders.syntax import Node, has_decimal

# Two floats that were reached by different routes are equal within this share of their size.
NOISE = 1e-12
# An approximate key is stored to 12 figures, and two routes to a fit agree in fewer.
_SAME = 1e-10
_MOST_FIGURES_COMPARED = 4


def floats_of(quantity: Quantity) -> list[float]:
    return [as_float(x) for x in quantity.entries()]


def as_float(x: Real) -> float:
    """Raises MathsError for a value that no float can hold."""
    value = float(arb(x))
    if not 1e-290 < abs(value) < 1e290 and x != 0:
        raise MathsError("is too large or too small to round")
    return value


def is_trivial(value: float) -> bool:
    """Whether anyone might write it without reading the question."""
    return not value or are_same(abs(value), 1)


def are_same(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=_SAME)


def margin_of(tolerance: Tolerance, value: float) -> float:
    """The error that a tolerance allows, with room for the noise of floats."""
    margin = tolerance.margin(fmpq(*value.as_integer_ratio()), LOWEST)
    return float(arb(margin)) + NOISE * abs(value)


@dataclass(frozen=True)
class Rounding:
    """To `digits` significant figures or, if `places`, decimal places."""

    digits: int
    places: bool = False
    # The figures that are kept of a value too small for the places to show so many.
    least_figures: int = 0

    @classmethod
    def asked_by(cls, tolerance: Tolerance) -> Self:
        return cls(tolerance.figures) if tolerance.places is None else cls(tolerance.places, True)

    def with_more(self, digits: int) -> Self:
        return replace(self, digits=self.digits + digits)

    def unit(self, value: float) -> float:
        """What the last digit kept is worth."""
        if not self.places:
            return 10.0 ** (_leading_place(value) - self.digits + 1) if value else 0.0
        unit = 10.0**-self.digits
        return min(unit, Rounding(self.least_figures).unit(value)) if self.least_figures else unit

    def of(self, value: float) -> float:
        """Halves round away from zero, as they do by hand."""
        unit = self.unit(value)
        size = math.floor(abs(value) / unit * (1 + NOISE) + 0.5) * unit if unit else 0.0
        return math.copysign(size, value)


def _leading_place(value: float) -> int:
    return math.floor(math.log10(abs(value)) + NOISE)


class TypedNumber(NamedTuple):
    """One entry of an answer."""

    value: float
    # False for an exact expression, such as log(3) or 1/3.
    approximate: bool
    # What its last digit is worth, or None for an expression.
    unit: float | None

    @property
    def figures(self) -> int | None:
        if self.unit is None or not self.value:
            return None
        return _leading_place(self.value) - _leading_place(self.unit) + 1

    @property
    def half_unit(self) -> float:
        """How far it may be from a value that it is a rounding of."""
        return self.unit / 2 + NOISE * abs(self.value) if self.unit else 0.0

    def rounds(self, value: float) -> bool:
        return abs(self.value - value) <= self.half_unit

    def is_shorter_than(self, rounding: Rounding) -> bool:
        return self.unit is not None and self.unit > 2 * rounding.unit(self.value)

    def digits_beyond(self, rounding: Rounding) -> int:
        asked = rounding.unit(self.value)
        return (
            max(0, _leading_place(asked) - _leading_place(self.unit)) if self.unit and asked else 0
        )


def typed_numbers(side: Node, quantity: Quantity) -> list[TypedNumber]:
    values, written = floats_of(quantity), written_entries(side)
    # A vector may be written as one expression, such as log(c(2, 3)).
    written = written if len(written) == len(values) else [side] * len(values)
    return [_typed(node, value) for node, value in zip(written, values, strict=True)]


def _typed(node: Node, value: float) -> TypedNumber:
    place = last_place(node)
    if place is None or abs(place) > 300:
        return TypedNumber(value, has_decimal(node), None)
    if place == 0 and value and not has_decimal(node):
        # The zeros of 1300 may only hold places.
        whole = str(round(value))
        place = len(whole) - len(whole.rstrip("0"))
    return TypedNumber(value, True, 10.0**place)


def is_slip(typed: TypedNumber, key: float) -> bool:
    """Whether it is the key but for its sign, one digit, or two neighbouring digits swapped."""
    if not typed.value or not key:
        return False
    # A number that was typed in full is compared in its first few digits.
    figures = min(max(typed.figures or _MOST_FIGURES_COMPARED, 3), _MOST_FIGURES_COMPARED)
    unit = Rounding(figures).unit(key)
    given, wanted = (str(round(Rounding(0, True).of(abs(x) / unit))) for x in (typed.value, key))
    if (typed.value < 0) != (key < 0):
        return given == wanted
    width = max(len(given), len(wanted))
    pairs = list(zip(given.zfill(width), wanted.zfill(width), strict=True))
    changed = [k for k, (a, b) in enumerate(pairs) if a != b]
    if len(changed) == 2:
        first, second = changed
        return second == first + 1 and pairs[first] == pairs[second][::-1]
    if len(changed) != 1:
        return False
    # Any short number is a digit away from very many others, so there a slip must be small too.
    shown = len(wanted.rstrip("0")) if are_same(int(wanted) * unit, abs(key)) else figures
    a, b = map(int, pairs[changed[0]])
    return shown > 2 or (shown == 2 and abs(a - b) == 1)
