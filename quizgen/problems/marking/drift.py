"""How far a step's value can drift when values are rounded on the way to it.

The model is worked out in ball arithmetic, and the result of every operation is widened by its
rounding. The balls that come out hold the answer of a student who rounds anywhere or everywhere.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from flint import arb

from graders.evaluate import LOWEST, Balls, Budget, Data, Floats, Held, Real, Reals
from quizgen.problems.marking.digits import NOISE, Rounding, are_same


class Band(NamedTuple):
    """The values from `low` to `high`."""

    low: float
    high: float

    @classmethod
    def around(cls, value: float, reach: float) -> "Band":
        return cls(value - reach, value + reach)

    @classmethod
    def of_ball(cls, ball: Real) -> "Band":
        if isinstance(ball, arb):
            return cls.around(float(ball.mid()), float(ball.rad()))
        return cls.around(float(arb(ball)), 0)

    def reaches(self, value: float, slack: float = 0) -> bool:
        slack += NOISE * abs(value)
        return self.low - slack <= value <= self.high + slack


class SameRoute(Balls):
    """For a student who takes the model's own route, so that each rounding goes a known way."""

    def __init__(self, budget: Budget, rounding: Rounding) -> None:
        super().__init__(budget, LOWEST)
        self.rounding = rounding

    def scalar(self, op: str, args: Sequence[Real]) -> Real:
        value = super().scalar(op, args)
        # A minus sign is part of a number, and no step of the working.
        return value if op == "neg" else self._rounded(value)

    def from_floats(self, floats: Floats) -> Held[Real]:
        """What software prints, such as a coefficient, is rounded when it is copied."""

        def rounded(value: Reals) -> Reals:
            if isinstance(value, list):
                return list(map(rounded, value))
            return self._rounded(value)

        held = super().from_floats(floats)
        return held if isinstance(held, Data) else rounded(held)

    def _rounded(self, value: Real) -> Real:
        ends = Band.of_ball(value)
        if not all(1e-290 < abs(end) < math.inf for end in ends):
            return value
        if are_same(*ends) and are_same(ends.low, self.rounding.of(ends.low)):
            return value
        low, high = self.widened(ends)
        return arb((low + high) / 2, (high - low) / 2)

    def widened(self, band: Band) -> Band:
        low, high = band
        return Band(min(low, self.rounding.of(low)), max(high, self.rounding.of(high)))


class AnyRoute(SameRoute):
    """For one who takes a similar route, on which each rounding may go either way."""

    def widened(self, band: Band) -> Band:
        low, high = band
        return Band(low - self.rounding.unit(low) / 2, high + self.rounding.unit(high) / 2)
