"""Compares formulas at points across their domains. One point of difference proves them unequal."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from graders.compare.domains import Variables
from graders.compare.kinks import breaks_at_large_size, near_breakpoints, repaired_points
from graders.compare.points import (
    Point,
    extreme_points,
    ordinary_points,
    simple_points,
    special_points,
)
from graders.compare.smoothness import Smoothness
from graders.compare.tolerance import EXACT, Tolerance
from graders.errors import Imprecise, Pole, TooHard, TooLong, Undefined
from graders.evaluate.balls import Balls, with_enough_precision
from graders.evaluate.quantity import KEY_BUDGET, Quantity, is_zero, paired, require_exact
from graders.functions.arithmetic import HIGHEST, PRECISIONS
from graders.functions.values import Budget, Reals
from graders.syntax.tree import Node

UpTo = Literal["constant", "factor"]

_ENOUGH = 3
# Once one point has agreed, each later one may take this many steps more than ten times its own.
_SPARE_STEPS = 2000
_SECOND_PRECISION = sorted(PRECISIONS)[1]


class Agreement(Enum):
    """What one point shows about two formulas."""

    AGREE = auto()
    DIFFER = auto()
    # The key has no value, or the point is too hard to tell anything.
    NOTHING = auto()
    # The answer has no value, but at a point where that is forgiven.
    HOLE = auto()


@dataclass
class Comparison:
    """A key and an answer, as formulas in the same variables."""

    key: Node
    answer: Node
    variables: Variables
    budget: Budget
    tolerance: Tolerance = EXACT
    up_to: UpTo | None = None
    # The constant or factor must not depend on these. It may depend on the other variables.
    parameters: Collection[str] = ()

    def counterexample(self, *, quick: bool = False) -> Point | None:
        """A point where the formulas differ, or None if they agree.

        `quick` stops at a few points, which is enough for a hint but not for a mark.
        """
        agreed: list[Point] = []
        hole = unsettled = None
        allowance = KEY_BUDGET
        for point, ordinary in self._points(agreed):
            before = self.budget.left
            try:
                agreement = self._within(allowance, point, ordinary)
            except TooLong:
                # A sum to n takes too long where n is large, so such a point is skipped.
                if before <= allowance:
                    raise
                continue
            except TooHard as error:
                # exp(exp(x)) overflows at an extreme point, which is skipped too.
                unsettled = error if ordinary else unsettled
                continue
            if agreement is Agreement.DIFFER:
                return point
            if agreement is Agreement.HOLE:
                hole = point
            elif agreement is Agreement.AGREE:
                if not agreed:
                    allowance = 10 * (before - self.budget.left) + _SPARE_STEPS
                agreed.append(point)
                if len(agreed) == _ENOUGH and not unsettled and (quick or self._smooth()):
                    return None
        if unsettled:
            raise unsettled
        if not agreed and not hole:
            raise TooHard("cannot be worked out precisely enough")
        if agreed and breaks_at_large_size(self.answer, self.variables, self.budget):
            raise TooHard("changes its form for vectors that are too long to try")
        return None if agreed else hole

    def simple_counterexample(self) -> Point | None:
        points = simple_points(self.variables)
        return next((p for p in points if self._agreement(p, True) is Agreement.DIFFER), None)

    def _points(self, agreed: list[Point]) -> Iterator[tuple[Point, bool]]:
        """Each point, and whether it is ordinary. `agreed` grows as they are tried."""
        variables = self.variables
        for point in ordinary_points(variables):
            yield point, True
        if len(agreed) < _ENOUGH:
            yield from ((point, True) for point in repaired_points(self.key, variables))
        base = agreed[0] if agreed else ordinary_points(variables)[0]
        for points in (
            special_points(variables, base),
            extreme_points(variables),
            near_breakpoints((self.answer, self.key), variables, base, self.budget),
        ):
            yield from ((point, False) for point in points)

    def _smooth(self) -> bool:
        smoothness = Smoothness(self.variables)
        return (
            self.tolerance is EXACT and smoothness.holds(self.key) and smoothness.holds(self.answer)
        )

    def _within(self, allowance: int, point: Point, ordinary: bool) -> Agreement:
        """Compares at one point, spending no more of the budget than the allowance."""
        held_back = max(0, self.budget.left - allowance)
        self.budget.left -= held_back
        try:
            return self._agreement(point, ordinary, allowance)
        finally:
            self.budget.left += held_back

    def _agreement(self, point: Point, ordinary: bool, allowance: int = KEY_BUDGET) -> Agreement:
        key = Quantity(self._at(self.key, point), Budget(4 * allowance), point.values)
        answer = Quantity(self._at(self.answer, point), self.budget, point.values)

        def compare(precision: int) -> Agreement:
            try:
                wanted = key.at(precision)
            except (Undefined, TooHard):
                return Agreement.NOTHING
            except Imprecise:
                if precision == HIGHEST:
                    return Agreement.NOTHING
                raise
            try:
                given = answer.at(precision)
            except Undefined as error:
                # n!/(k!(n-k)!) is zero by convention when k > n.
                by_convention = isinstance(error, Pole) and wanted == 0
                return Agreement.HOLE if point.special or by_convention else Agreement.DIFFER
            pairs = paired(wanted, given)
            for a, b in pairs:
                if not self.tolerance.admits(a, b, precision):
                    return Agreement.DIFFER
            if self.up_to == "factor" and not self._same_sign(point, precision):
                return Agreement.DIFFER
            # Agreement means little while a term is too small to show, as in x + exp(-900).
            if (key.absorbed or answer.absorbed) and ordinary and self.tolerance is EXACT:
                if key.absorbed and answer.absorbed and precision == HIGHEST:
                    return Agreement.NOTHING
                for a, b in pairs:
                    require_exact(a, b)
            return Agreement.AGREE

        return with_enough_precision(compare, HIGHEST if ordinary else _SECOND_PRECISION)

    def _at(self, formula: Node, point: Point) -> Node | Callable[[Balls], Reals]:
        """A difference or a ratio between two points cancels a free constant or factor."""
        if self.up_to is None:
            return formula
        moved = self.parameters or self.variables.domains
        anchor = {**point.values, **{n: point.anchor[n] for n in moved}}

        def relative_to_anchor(balls: Balls) -> Reals:
            here, there = balls.evaluate(formula, point.values), balls.evaluate(formula, anchor)
            if self.up_to == "factor":
                return balls.apply("/", [here, there])
            return balls.apply("+", [here, balls.apply("neg", [there])])

        return relative_to_anchor

    def _same_sign(self, point: Point, precision: int) -> bool:
        """A likelihood may lose a positive factor. A negative one would turn it upside down."""
        balls = Balls(self.budget, precision)
        pairs = paired(*(balls.evaluate(side, point.values) for side in (self.key, self.answer)))
        return all(is_zero(a, precision) or balls.sign(a) == balls.sign(b) for a, b in pairs)
