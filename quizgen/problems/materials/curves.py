"""The points of a curve, along which one of a problem's names runs."""

from collections.abc import Callable
from math import isclose, isfinite, nan

import numpy as np
from flint import arb, fmpq
from numpy.polynomial import chebyshev
from numpy.typing import NDArray

from graders import MathsError, Undefined, WrongShape
from graders.evaluate import (
    KEY_BUDGET,
    LOWEST,
    Balls,
    Bindings,
    Budget,
    DataArray,
    Held,
    Quantity,
    Real,
    with_enough_precision,
)
from graders.exact import tree_of
from graders.syntax import free_names
from quizgen.embedded.figure import Numbers
from quizgen.problems.marking.values import StepValues
from quizgen.problems.step_values import Worksheet
from quizgen.templates.materials.compiled import Curve
from quizgen.templates.model import Step

_POINTS = 81
_DEGREES = (8, 16, 32, 64)
# A share of the curve's height that is less than the width of its line.
_UNSEEN = 1 / 500


def curve_points(curve: Curve, values: StepValues) -> tuple[Numbers, Numbers]:
    low, high = (values.floats(values.template.model.right.of(end))[0] for end in curve.between)
    if not low < high:
        raise MathsError("needs its lower end first, under between")
    height = _Height(curve, values)
    if at_once := height.at_once(xs := np.linspace(low, high, _POINTS)):
        return tuple(xs.tolist()), tuple(at_once)
    middle, half = (low + high) / 2, (high - low) / 2
    traced = _traced(lambda u: height.at(middle + half * u))
    points = [(middle + half * u, y) for u, y in traced if isfinite(y)]
    if not points:
        raise MathsError("has no value anywhere on its axis")
    return tuple(x for x, _ in points), tuple(y for _, y in points)


def _traced(height: Callable[[float], float]) -> list[tuple[float, float]]:
    """From -1 to 1. Each point costs a run of the model, so a smooth curve is interpolated."""
    known: dict[float, float] = {}
    for degree in _DEGREES:
        # Chebyshev's points, which each degree shares with the next.
        nodes = np.sin(np.pi * (np.arange(degree + 1) / degree - 0.5)).tolist()
        known |= {u: height(u) for u in nodes if u not in known}
        ys = np.array([known[u] for u in nodes])
        if not np.isfinite(ys).all():
            continue
        terms = np.linalg.solve(chebyshev.chebvander(nodes, degree), ys)
        if np.abs(terms[degree * 3 // 4 :]).sum() < _UNSEEN * np.ptp(ys):
            grid = np.linspace(-1, 1, _POINTS)
            smooth = chebyshev.chebval(grid, terms)
            # A density that dipped below zero would add a whole band to the axis.
            smooth = np.maximum(smooth, 0) if ys.min() >= 0 else smooth
            return list(zip(grid.tolist(), smooth.tolist(), strict=True))
    return sorted(known.items())


class _Moved(Worksheet[Real]):
    """A worksheet for the steps that move with one name. The others are worked out only once."""

    def __init__(
        self, balls: Balls, position: Bindings[Real], moving: set[Step], values: StepValues
    ) -> None:
        super().__init__(balls, position)
        self._moving, self._fixed = moving, values.in_balls(balls.precision)

    def held(self, step: Step) -> Held[Real]:
        return super().held(step) if step in self._moving else self._fixed.held(step)


class _Height:
    """A curve's height for one problem."""

    def __init__(self, curve: Curve, values: StepValues) -> None:
        template, over = values.template, curve.over
        is_variable = over in template.domains
        along = [] if is_variable or over in template.draws else [(over, Step(over))]
        step = template.model.plan([*along, *curve.set]).of(curve.height)
        self._formula = tree_of(values.exact.value(step)) if is_variable else None
        if self._formula is not None and not free_names(self._formula) <= {over}:
            raise MathsError(f"depends on a variable other than {over}")
        self._values, self._over, self._step = values, over, step
        self._moving: set[Step] = set()
        for each in step.upstream():
            if each.name == over or not self._moving.isdisjoint(each.inputs.values()):
                self._moving.add(each)

    def _sheet(self, balls: Balls, position: Held[Real]) -> _Moved:
        return _Moved(balls, {self._over: position}, self._moving, self._values)

    def at(self, x: float) -> float:
        if self._formula is not None:
            point = {self._over: fmpq(*x.as_integer_ratio())}
            quantity = Quantity(self._formula, self._values.budget, point)
        else:
            quantity = Quantity(lambda on: self._sheet(on, arb(x)).value(self._step))
        try:
            y = quantity.approximately()
        except Undefined:
            return nan  # Such as log(0) at an end of the axis.
        if isinstance(y, list):
            raise WrongShape("has a vector where a curve needs a single height")
        return float(y)

    def at_once(self, xs: NDArray[np.float64]) -> list[float]:
        """A formula such as a density takes a whole column. Any other gives an empty list."""
        if self._formula is not None:
            return []

        def heights(precision: int) -> Held[Real]:
            return self._sheet(Balls(Budget(KEY_BUDGET), precision), DataArray(xs)).held(self._step)

        try:
            found = with_enough_precision(heights, LOWEST)
        except MathsError:
            return []
        if not isinstance(found, DataArray) or found.floats.shape != xs.shape:
            return []
        ys: list[float] = found.floats.tolist()
        # One that mixes the column's entries, as t - mean(t) does, disagrees with single points.
        probes = 1, len(ys) // 2, len(ys) - 2
        agree = all(isclose(self.at(float(xs[k])), ys[k], rel_tol=1e-6) for k in probes)
        return ys if agree and all(map(isfinite, ys)) else []
