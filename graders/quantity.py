"""A number or vector that can be worked out to any precision, and is remembered at each."""

from collections.abc import Callable

from flint import arb, fmpq

from graders.maths.arrays import flatten, shape_of
from graders.maths.balls import HIGHEST, LOWEST, Balls, Real, magnitude, with_enough_precision
from graders.maths.errors import Imprecise, WrongShape
from graders.maths.evaluator import Budget, Names, Value
from graders.maths.tree import Node

ANSWER_BUDGET = 60_000
KEY_BUDGET = 3_000_000
_NARROW = arb(2) ** -233  # 70 digits


class Quantity:
    __slots__ = ("_known", "budget", "compute", "swallowed")

    def __init__(self, compute: Callable[[Balls], Value], budget: Budget | None = None) -> None:
        self.compute = compute
        self.budget = budget or Budget(KEY_BUDGET)
        self.swallowed = False
        self._known: dict[int, tuple[Value, bool]] = {}

    @classmethod
    def of(cls, node: Node, budget: Budget | None = None, names: Names | None = None) -> "Quantity":
        return cls(lambda balls: balls.evaluate(node, names or {}), budget)

    def at(self, precision: int) -> Value:
        """Call this inside `with_enough_precision`."""
        known = self._known.get(precision)
        if known is None:
            balls = Balls(self.budget, precision)
            known = self._known[precision] = self.compute(balls), balls.swallowed
        self.swallowed = known[1]
        return known[0]

    def approximately(self) -> Value:
        """The value with each entry good to 20 digits, or exactly zero."""

        def narrow(precision: int) -> Value:
            def sharp(x: Value) -> Value:
                if type(x) is list:
                    return [sharp(entry) for entry in x]
                if type(x) is fmpq or x.rel_accuracy_bits() > 70:
                    return x
                if is_zero(x, precision):
                    return fmpq(0)
                raise Imprecise

            return sharp(self.at(precision))

        return with_enough_precision(narrow)


def is_zero(x: Real, precision: int) -> bool:
    """A ball around zero counts as zero only once a second precision has failed to move it."""
    if x == 0:
        return True
    if x != 0:
        return False
    assert isinstance(x, arb)
    if precision == LOWEST or not x.rad() < _NARROW:
        raise Imprecise
    return True


def are_equal(key: Real, answer: Real, precision: int) -> bool:
    """A wide ball overlaps everything, so agreement counts only when it is narrow."""
    gap = answer - key
    if gap != 0:
        return False
    if isinstance(gap, fmpq) or gap.rad() <= magnitude(key) * _NARROW:
        return True
    if is_zero(key, precision) and gap.rad() < _NARROW:
        return True
    raise Imprecise


def require_all_terms_seen(key: Quantity, answer: Quantity, precision: int) -> None:
    """Agreement means little while a term is too small to show, as in x + exp(-900)."""
    if precision < HIGHEST:
        if key.swallowed or answer.swallowed:
            raise Imprecise
    elif answer.swallowed and not key.swallowed:
        raise Imprecise


def paired(key: Value, answer: Value) -> list[tuple[Real, Real]]:
    """Entry beside entry. A lone number may stand for a vector of one."""
    if type(key) is not list and type(answer) is not list:
        return [(key, answer)]
    wanted, given = shape_of(key), shape_of(answer)
    if wanted != given and (wanted, given) != ((1,), ()):
        raise WrongShape(f"is {_described(given)}, but the question asks for {_described(wanted)}")
    return list(zip(flatten(key), flatten(answer), strict=True))


def _described(shape: tuple[int, ...]) -> str:
    if len(shape) == 2:
        return f"a {shape[0]} by {shape[1]} matrix"
    return f"a list of {shape[0]}" if shape else "a single value"
