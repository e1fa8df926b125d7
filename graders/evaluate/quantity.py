"""A number or vector that can be worked out to any precision, and is remembered at each."""

from collections.abc import Callable

from flint import arb, fmpq

from graders.errors import Imprecise, WrongShape
from graders.evaluate.balls import Balls, with_enough_precision
from graders.evaluate.evaluator import Bindings
from graders.functions.arithmetic import HIGHEST, LOWEST
from graders.functions.values import Budget, Real, Reals, flatten, magnitude, shape_of, single
from graders.syntax.tree import Node

ANSWER_BUDGET = 60_000
KEY_BUDGET = 3_000_000
_NARROW = arb(2) ** -233  # 70 digits


class Quantity:
    """A tree with values for its names, or a function that computes with Balls."""

    def __init__(
        self,
        compute: Node | Callable[[Balls], Reals],
        budget: Budget | None = None,
        names: Bindings[Real] | None = None,
    ) -> None:
        self.compute = compute
        self.budget = budget or Budget(KEY_BUDGET)
        self.names = names or {}
        self.absorbed = False
        self._known: dict[int, tuple[Reals, bool]] = {}

    def at(self, precision: int) -> Reals:
        """Call this inside `with_enough_precision`."""
        if precision in self._known:
            value, self.absorbed = self._known[precision]
            return value
        balls, compute = Balls(self.budget, precision), self.compute
        value = compute(balls) if callable(compute) else balls.evaluate(compute, self.names)
        # log(1 + exp(-900)) looks like zero, because all its value is in the absorbed term.
        if balls.absorbed and any(type(x) is arb and x.contains(0) for x in flatten(value)):
            raise Imprecise
        self.absorbed = balls.absorbed
        self._known[precision] = value, balls.absorbed
        return value

    def number(self) -> Real:
        """`approximately`, for a value that must be a single number."""
        return single(self.approximately())

    def entries(self) -> list[Real]:
        """`approximately`, as a flat list."""
        return flatten(self.approximately())

    def approximately(self) -> Reals:
        """The value with each entry good to 20 digits, or exactly zero."""

        def sharp(x: Reals, precision: int) -> Reals:
            if isinstance(x, list):
                return [sharp(entry, precision) for entry in x]
            if isinstance(x, fmpq) or x.rel_accuracy_bits() > 70:
                return x
            if is_zero(x, precision):
                return fmpq(0)
            raise Imprecise

        return with_enough_precision(lambda precision: sharp(self.at(precision), precision))


def is_zero(x: Real, precision: int) -> bool:
    """A ball around zero counts as zero only once a second precision has failed to move it."""
    if type(x) is not arb:
        return not x
    # A ball that holds zero and other numbers too is neither equal nor unequal to it.
    if x != 0:
        return False
    if x == 0:
        return True
    if precision == LOWEST or not x.rad() < _NARROW:
        raise Imprecise
    return True


def are_equal(key: Real, answer: Real, precision: int) -> bool:
    """A wide ball overlaps everything, so agreement counts only when it is narrow."""
    gap = answer - key
    if isinstance(gap, fmpq):
        return not gap
    if gap != 0:
        return False
    radius = gap.rad()
    if radius <= magnitude(key) * _NARROW:
        return True
    if is_zero(key, precision):
        if answer != 0:
            # However small, it is not zero. The key may yet turn out to be as small.
            if precision == HIGHEST:
                return False
        elif radius < _NARROW:
            return True
    raise Imprecise


def require_exact(key: Real, answer: Real) -> None:
    """Where a detail may have been lost, only exact values can be known to agree."""
    if type(key) is not fmpq or type(answer) is not fmpq:
        raise Imprecise


def paired(key: Reals, answer: Reals) -> list[tuple[Real, Real]]:
    """Entry beside entry. A lone number and a vector of one may stand for each other."""
    require_shape(shape_of(key), shape_of(answer))
    return list(zip(flatten(key), flatten(answer), strict=True))


def require_shape(wanted: tuple[int, ...], given: tuple[int, ...]) -> None:
    """Raises WrongShape. A wanted size of 0 stands for any size."""
    fits = len(wanted) == len(given) and all(
        size in (0, found) for size, found in zip(wanted, given, strict=True)
    )
    if not fits and {wanted, given} != {(1,), ()}:
        given = (0,) * len(given) if 0 in wanted else given
        raise WrongShape(f"is {_described(given)}, but the question asks for {_described(wanted)}")


def _described(shape: tuple[int, ...]) -> str:
    if len(shape) == 2:
        return f"a {shape[0]} by {shape[1]} matrix" if shape[0] else "a matrix"
    if shape:
        return f"a list of {shape[0]}" if shape[0] else "a vector"
    return "a single value"
