"""An exact value as text and as decimals. Variants share many values, so these are remembered."""

from functools import lru_cache

from graders.decimals import to_decimal
from graders.maths.balls import Real
from graders.maths.evaluator import Value
from graders.maths.exact import Exact
from graders.maths.printing import to_text
from graders.maths.tree import Call, Node
from graders.quantity import Quantity

_REMEMBERED = 4096


def text_of(value: Value) -> str:
    if type(value) is list:
        return f"[{', '.join(map(text_of, value))}]"
    return _text(value) if type(value) is Exact else to_text(value)


@lru_cache(maxsize=_REMEMBERED)
def _text(value: Exact) -> str:
    return to_text(value.tree)


@lru_cache(maxsize=_REMEMBERED)
def approximation(value: Exact) -> Real:
    known: Real | None = value.rational
    return Quantity.of(value.tree).approximately() if known is None else known


def decimals_of(value: Value, figures: int, places: int | None = None) -> Node:
    if type(value) is list:
        return Call("vector", tuple(decimals_of(entry, figures, places) for entry in value))
    return _decimal(value, figures, places)


@lru_cache(maxsize=_REMEMBERED)
def _decimal(value: Exact, figures: int, places: int | None) -> Node:
    return to_decimal(approximation(value), figures=figures, places=places)
