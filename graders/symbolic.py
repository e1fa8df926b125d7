"""Compares formulas at points across their domains. A refutation is a proof."""

import math
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from typing import Literal

from flint import fmpq

from graders.domains import Variables
from graders.maths.balls import HIGHEST, PRECISIONS, Balls, with_enough_precision
from graders.maths.errors import MathsError, Pole, TooHard, Undefined
from graders.maths.evaluator import Budget, Value
from graders.maths.tree import Node, free_names
from graders.points import Point, contains, exact, extreme_points, ordinary_points, special_points
from graders.quantity import KEY_BUDGET, Quantity, is_zero, paired, require_all_terms_seen
from graders.smoothness import Smoothness, turning_expressions
from graders.tolerance import EXACT, Tolerance

UpTo = Literal["constant", "factor"]

_ENOUGH_WHEN_SMOOTH = 3
_MOST_TURNS = 12
_SECOND_PRECISION = sorted(PRECISIONS)[1]
_smoothness = lru_cache(maxsize=512)(Smoothness)


class NowhereDefined(Undefined):
    def __init__(self) -> None:
        super().__init__("has no value anywhere in the domains of its variables")


def some_value(formula: Node, variables: Variables) -> Value:
    """The formula's value at the first point where it has one."""
    budget = Budget(KEY_BUDGET)
    for points in (ordinary_points, extreme_points):
        for point in points(variables):
            with suppress(Undefined, TooHard):
                return with_enough_precision(Quantity.of(formula, budget, point.values).at)
    raise NowhereDefined


@dataclass(slots=True)
class Comparison:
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

        `quick` tries the ordinary points only, which is enough for a hint but not for a mark.
        """
        key_budget = Budget(KEY_BUDGET)
        base, agreed, unsettled = None, 0, None
        for point in ordinary_points(self.variables):
            try:
                agrees = self._agrees(point, key_budget, HIGHEST, careful=not agreed)
            except TooHard as error:
                if self.budget.left < 0:
                    raise
                unsettled = error
                continue
            if agrees is False:
                return point
            if agrees:
                base, agreed = base or point, agreed + 1
                if agreed == _ENOUGH_WHEN_SMOOTH and not unsettled and (quick or self._smooth()):
                    return None
        base = base or ordinary_points(self.variables)[0]
        for point in chain(
            special_points(self.variables, base),
            extreme_points(self.variables),
            self._near_turns(base),
        ):
            try:
                agrees = self._agrees(point, key_budget, _SECOND_PRECISION, careful=False)
            except TooHard:
                # Towers overflow at extreme points, and that says nothing of the answer.
                self.budget.spend(0)
                continue
            if agrees is False:
                return point
            agreed += bool(agrees)
        if unsettled:
            raise unsettled
        if not agreed:
            raise NowhereDefined
        return None

    def _smooth(self) -> bool:
        smoothness = _smoothness(self.variables)
        return (
            self.tolerance is EXACT and smoothness.holds(self.key) and smoothness.holds(self.answer)
        )

    def _agrees(self, point: Point, key_budget: Budget, most: int, careful: bool) -> bool | None:
        """None where the point tells nothing."""
        key = Quantity(self._at(self.key, point), key_budget)
        answer = Quantity(self._at(self.answer, point), self.budget)

        def compare(precision: int) -> bool | None:
            try:
                wanted = key.at(precision)
            except (Undefined, TooHard):
                return None
            try:
                given = answer.at(precision)
            except Undefined as error:
                # n!/(k!(n-k)!) is zero by convention when k > n.
                by_convention = isinstance(error, Pole) and wanted == 0
                return None if point.special or by_convention else False
            for a, b in paired(wanted, given):
                if not self.tolerance.admits(a, b, precision):
                    return False
            if careful and self.tolerance is EXACT:
                require_all_terms_seen(key, answer, precision)
            return self.up_to != "factor" or self._same_sign(point, precision)

        return with_enough_precision(compare, most)

    def _at(self, formula: Node, point: Point) -> Callable[[Balls], Value]:
        if self.up_to is None:
            return lambda balls: balls.evaluate(formula, point.values)
        moved = self.parameters or self.variables.domains
        anchor = {**point.values, **{name: point.anchor[name] for name in moved}}

        def relative_to_anchor(balls: Balls) -> Value:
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

    def _near_turns(self, base: Point) -> Iterator[Point]:
        """Points on and beside the kinks and edges of both formulas, such as 7 for |x - 7|."""
        turns = chain(turning_expressions(self.answer), turning_expressions(self.key))
        tried: set[tuple[str, float]] = set()
        for turn in islice(turns, 4 * _MOST_TURNS):
            names = free_names(turn)
            for name, domain in self.variables.domains.items():
                if name not in names or domain.shape or not names <= base.values.keys():
                    continue
                root = self._zero_of(turn, name, base)
                if root is None or (name, root) in tried or len(tried) == _MOST_TURNS:
                    continue
                tried.add((name, root))
                if domain.whole:
                    nearby = [exact(root).floor() + fmpq(step) for step in (-1, 0, 1, 2)]
                else:
                    reach = exact(abs(root) or 1.0)
                    steps = (fmpq(1, 10**9 + 7), fmpq(1, 1009), fmpq(31, 101))
                    nearby = [exact(root) + side * reach * s for s in steps for side in (-1, 1)]
                yield from (base.moved(name, x) for x in nearby if contains(domain, x))

    def _zero_of(self, turn: Node, name: str, base: Point) -> float | None:
        """By the secant method, which takes one step when the expression is linear."""

        def height(x: fmpq) -> Value:
            names = {**base.values, name: x}
            return Quantity.of(turn, self.budget, names).approximately()

        x0, x1 = base.values[name], base.values[name] + fmpq(1, 64)
        try:
            y0, y1 = height(x0), height(x1)
            for _ in range(16):
                if type(y1) is list or y1 - y0 == 0:
                    return None
                root = float(x1 - y1 * (x1 - x0) / (y1 - y0))
                if not math.isfinite(root):
                    return None
                if math.isclose(root, float(x1), rel_tol=1e-11):
                    return float(f"{root:.11g}")
                x0, y0, x1 = x1, y1, exact(root)
                y1 = height(x1)
                if y1 == 0:
                    return root
        except (MathsError, OverflowError, ZeroDivisionError):
            self.budget.spend(0)
            return float(x1)
        return float(x1)
