"""An exact value as text and as decimals. Variants share many values, so these are remembered."""

from functools import lru_cache

from flint import arb, fmpq

from graders import Undefined
from graders.evaluate import (
    DataArray,
    Nested,
    Quantity,
    Real,
    Reals,
    flatten,
    to_decimal,
    with_enough_precision,
)
from graders.exact import Approximate, Atom, Exact, Form
from graders.syntax import Call, Node, to_text
from quizgen.problems.marking.digits import as_float

_REMEMBERED = 4096


def text_of(value: Nested[Form] | DataArray) -> str:
    if isinstance(value, DataArray):
        if value.floats.ndim == 1:
            return f"[{', '.join(value.decimals)}]"
        return f"[{', '.join(text_of(DataArray(row)) for row in value.floats)}]"
    if isinstance(value, list):
        return f"[{', '.join(map(text_of, value))}]"
    return _text(value) if isinstance(value, Exact) else to_text(value)


@lru_cache(maxsize=_REMEMBERED)
def _text(value: Exact) -> str:
    return to_text(value.tree)


@lru_cache(maxsize=_REMEMBERED)
def approximation(value: Exact) -> Real:
    """Good to 20 digits. Call this inside `with_enough_precision`, or it takes the long way."""
    if value.rational is not None:
        return value.rational
    if isinstance(value, Approximate):
        return value.value
    total = arb(0)
    for monomial, coefficient in value.terms.items():
        term = arb(coefficient)
        for atom, power in monomial:
            exponent = power if type(power) is int else fmpq(power.numerator, power.denominator)
            term *= _of_atom(atom) ** exponent
        total += term
    # Where terms cancel, more precision is needed.
    return total if total.rel_accuracy_bits() > 70 else Quantity(value.tree).number()


@lru_cache(maxsize=_REMEMBERED)
def _of_atom(atom: Atom) -> arb:
    return arb(Quantity(atom.tree).number())


def reals_of(value: Nested[Form]) -> Reals:
    """Call this at the working precision. Raises MathsError for a formula."""
    if isinstance(value, list):
        return [reals_of(entry) for entry in value]
    return approximation(_number(value))


def floats_of(value: Nested[Form]) -> list[float]:
    """All its entries. Raises MathsError for a formula, or a number that no float can hold."""
    return [as_float(x) for x in flatten(reals_of(value))]


def decimals_of(value: Nested[Form], figures: int, places: int | None = None) -> Node:
    if isinstance(value, list):
        return Call("vector", tuple(decimals_of(entry, figures, places) for entry in value))
    return _decimal(_number(value), figures, places)


def _number(value: Form) -> Exact:
    if not isinstance(value, Exact):
        raise Undefined("is a formula where a number is needed")
    return value


@lru_cache(maxsize=_REMEMBERED)
def _decimal(value: Exact, figures: int, places: int | None) -> Node:
    ball = with_enough_precision(lambda _: approximation(value))
    return to_decimal(ball, figures=figures, places=places)
