"""Evaluates a tree to real numbers with rigorous error bounds, at rising precisions."""

import threading
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import TypeVar

from flint import arb, ctx, fmpq

from graders.errors import Imprecise, TooHard, Undefined
from graders.evaluate.evaluator import Bindings, Evaluator
from graders.functions import OPERATIONS
from graders.functions.arithmetic import HIGHEST, PRECISIONS, BallArithmetic
from graders.functions.values import Real
from graders.syntax.tree import SEARCHES, Call, Num

T = TypeVar("T")

_SHORT_DECIMAL = 10
_FLINT = threading.RLock()  # flint has one precision for the whole process.


def with_enough_precision(work: Callable[[int], T], most: int = HIGHEST) -> T:
    """Calls `work(precision)` at rising precisions until its balls are narrow enough."""
    with _FLINT:
        before = ctx.prec
        try:
            for precision in PRECISIONS:
                ctx.prec = precision
                try:
                    return work(precision)
                except Imprecise:
                    if precision == most:
                        break
        finally:
            ctx.prec = before
    raise TooHard("cannot be worked out precisely enough")


def nearest_float(value: Real) -> float:
    return float(value) if type(value) is fmpq and value.height_bits() < 1000 else float(arb(value))


def real_of(value: float) -> Real:
    """The short decimal that a float stands for, such as an entry or a total of data, or a ball."""
    if value.is_integer() and abs(value) < 2**53:
        return fmpq(int(value))
    text = f"{value:.{_SHORT_DECIMAL - 1}e}"
    if abs(float(text) - value) > 1e-15 * abs(value):
        return arb(value)
    return fmpq(*Decimal(text).as_integer_ratio())


class Balls(BallArithmetic, Evaluator[Real]):
    """The evaluator whose numbers are rationals and balls. Use it in `with_enough_precision`."""

    def number(self, node: Num) -> Real:
        return self.bounded(node.value)

    def to_float(self, value: Real) -> float:
        return nearest_float(value)

    def to_ball(self, value: Real) -> arb:
        return arb(value)

    def from_float(self, value: float) -> Real:
        return real_of(value)

    def scalar(self, op: str, args: Sequence[Real]) -> Real:
        self.budget.spend(len(args))
        function = OPERATIONS.get(op)
        if function and function.on_numbers:
            return function.on_numbers(self, *args)
        if function and function.definition:
            return self.by_definition(op, args)
        raise Undefined(f"uses {op}, which has no numerical value")

    def search(self, node: Call, names: Bindings[Real]) -> Real:
        """A search needs a smooth curve, so a subclass that rounds sees only its result."""
        found = Evaluator.search(Balls(self.budget, self.precision), node, names)
        return self.scalar("+", [found])

    forms = {**Evaluator.forms, **dict.fromkeys(SEARCHES, search)}  # noqa: RUF012
