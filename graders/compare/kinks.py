"""Finds the kinks and edges of formulas, and points inside a formula's own narrow domain."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, combinations, islice

from flint import fmpq

from graders.compare.domains import Variables
from graders.compare.points import (
    LARGE_SIZES,
    Point,
    contains,
    exact,
    extreme_points,
    ordinary_points,
)
from graders.errors import MathsError, TooHard, TooLong, Undefined, WrongShape
from graders.evaluate.balls import with_enough_precision
from graders.evaluate.evaluator import by_parameter, definition, is_defined
from graders.evaluate.quantity import KEY_BUDGET, Quantity
from graders.functions.values import Budget, Real, Reals
from graders.syntax.tree import ONE, Call, Node, free_names, is_fold, negate, substitute, walk

_MOST_BREAKPOINTS = 12
_SECANT_STEPS = 30
_BESIDE = (fmpq(31, 101), fmpq(1, 1009), fmpq(1, 10**9 + 7))
_WHOLES = (2, 3, 1, 4, 0, 5)
_REPAIR_BUDGET = 30_000
_FAR_SIZES = (max(LARGE_SIZES), 10**4, 10**30)


def some_value(formula: Node, variables: Variables) -> Reals:
    """The formula's value at the first point where it has one."""
    budget = Budget(KEY_BUDGET)
    for source in (ordinary_points, lambda v: repaired_points(formula, v), extreme_points):
        for point in source(variables):
            try:
                return with_enough_precision(Quantity(formula, budget, point.values).at)
            except (Undefined, TooHard):
                continue
    raise Undefined("has no value anywhere in the domains of its variables")


def repaired_points(formula: Node, variables: Variables) -> Iterator[Point]:
    """Ordinary points, moved to where a formula such as asin(x - 20) has a value."""
    budget = Budget(_REPAIR_BUDGET)
    # Each part comes after the parts inside it.
    parts = [node for node in walk(formula) if type(node) is Call][::-1]
    with suppress(TooLong):
        for number, point in enumerate(ordinary_points(variables)[: len(_WHOLES)]):
            here = _repaired(parts, point, variables, budget, number)
            there = _repaired(parts, Point(point.anchor, {}), variables, budget, number + 1)
            if here and there:
                yield Point(here.values, there.values, here.special)


def _repaired(
    parts: list[Call], point: Point, variables: Variables, budget: Budget, number: int
) -> Point | None:
    """The point, moved until each part has a value there. Each `number` moves it differently."""

    def has_value(part: Node, at: Point) -> bool:
        try:
            with_enough_precision(Quantity(part, budget, at.values).at)
        except MathsError:
            budget.spend(0)  # Raises again if the budget was what failed.
            return False
        return True

    # Some formulas have a value only at whole numbers, as (-2)^x has.
    wholes = [fmpq(x) for x in _WHOLES[number:] + _WHOLES[:number]]
    for part in parts:
        names = free_names(part)
        if not names <= point.values.keys() or has_value(part, point):
            continue
        at_wholes = (
            point.moved(name, x, special=not domain.whole)
            for name, domain in variables.domains.items()
            for x in wholes
            if name in names and not domain.shape and contains(domain, x)
        )
        beside = near_breakpoints([part], variables, point, budget, shrink=fmpq(7, 7 + number))
        moved = next((p for p in chain(beside, at_wholes) if has_value(part, p)), None)
        if moved is None:
            return None
        point = moved._replace(special=moved.special or point.special)
    return point


def near_breakpoints(
    formulas: Iterable[Node],
    variables: Variables,
    base: Point,
    budget: Budget,
    shrink: fmpq = ONE.value,
) -> Iterator[Point]:
    """Points beside the kinks and edges of formulas, such as 7 for |x - 7|."""
    tried: set[tuple[str, float]] = set()
    edges = (edge for formula in formulas for edge in _breakpoints(formula))
    for edge in dict.fromkeys(islice(edges, 4 * _MOST_BREAKPOINTS)):
        names = free_names(edge)
        for name, domain in variables.domains.items():
            if name not in names or domain.shape or not names <= base.values.keys():
                continue
            if len(tried) == _MOST_BREAKPOINTS:
                return
            root = _zero_of(edge, name, base, budget)
            if root is None or (name, root) in tried:
                continue
            tried.add((name, root))
            if domain.whole:
                nearby = [exact(root).floor() + fmpq(step) for step in (-1, 0, 1, 2)]
            else:
                reach = exact(abs(root) or 1.0) * shrink
                nearby = [exact(root) + side * reach * step for step in _BESIDE for side in (-1, 1)]
            yield from (base.moved(name, x) for x in nearby if contains(domain, x))


def breaks_at_large_size(formula: Node, variables: Variables, budget: Budget) -> bool:
    """Whether it has a kink, as min(n, 1000) has, at a length of vector too great to try."""
    for edge in islice(_breakpoints(formula), 4 * _MOST_BREAKPOINTS) if variables.sizes else ():
        names = free_names(edge)
        if not names or not names.issubset(variables.sizes):
            continue
        signs = set()
        for size in _FAR_SIZES:
            with suppress(Undefined, TooHard):
                height = Quantity(edge, budget, dict.fromkeys(names, fmpq(size))).entries()
                signs.add(tuple(x > 0 for x in height))
        if len(signs) > 1:
            return True
    return False


def _breakpoints(node: Node) -> Iterator[Node]:
    """Expressions at whose zeros the formula may have a kink or an edge, as u in abs(u)."""
    for inner in walk(node):
        if type(inner) is not Call or is_fold(inner):
            continue
        op, args = inner
        if op in ("abs", "sign", "log", "sqrt", "^", "atan"):
            yield args[0]
        elif op == "/":
            yield args[1]
        elif op in ("min", "max"):
            yield from (Call("+", (a, negate(b))) for a, b in combinations(args[:4], 2))
        elif op in ("asin", "acos", "atanh", "acosh", "floor", "factorial"):
            yield from (Call("+", (args[0], shift)) for shift in (ONE, negate(ONE)))
        elif is_defined(op):
            arguments = by_parameter(op, args)
            yield from (substitute(edge, arguments) for edge in _breakpoints(definition(op)))


def _zero_of(edge: Node, name: str, base: Point, budget: Budget) -> float | None:
    """By the secant method, which takes one step when the expression is linear."""

    def height(x: fmpq) -> Real:
        budget.spend(20)
        return Quantity(edge, budget, {**base.values, name: x}).number()

    start = base.values[name]
    assert isinstance(start, fmpq)
    x0, x1 = start, start + fmpq(1, 64)
    try:
        y0, y1 = height(x0), height(x1)
        for _ in range(_SECANT_STEPS):
            if y1 - y0 == 0:
                return None
            root = float(x1 - y1 * (x1 - x0) / (y1 - y0))
            if not math.isfinite(root):
                return None
            if math.isclose(root, float(x1), rel_tol=1e-11):
                return float(f"{root:.11g}")
            # On a curve the first step can overshoot far, so it is limited.
            if x0 == start and height(exact(root)) != 0:
                root = math.copysign(min(abs(root), 10 * abs(float(x1)) + 10), root)
            x0, y0, x1 = x1, y1, exact(root)
            y1 = height(x1)
            if y1 == 0:
                return root
    except WrongShape:
        return None
    except (MathsError, OverflowError, ZeroDivisionError):
        budget.spend(0)  # Raises again if the budget was what failed.
    return float(x1)
