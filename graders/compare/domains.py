"""The values that a formula's variables range over."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from graders.errors import MathsError, ReadError
from graders.evaluate.quantity import Quantity
from graders.syntax import parse
from graders.syntax.scope import Scope, Shape
from graders.syntax.tree import Node

_NAMED = {
    "real": "(-inf, inf)",
    "positive": "(0, inf)",
    "negative": "(-inf, 0)",
    "nonnegative": "[0, inf)",
    "probability": "(0, 1)",
    "count": "0..inf",
    "integer": "-inf..inf",
    "binary": "0..1",
}
_SIZED = re.compile(r"(.+?)\s*\[\s*(\w+(?:\s*,\s*\w+)?)\s*\]")
_INTERVAL = re.compile(r"([\[(])([^,]+),([^,]+)([\])])")
_NAME = re.compile(r"[^\W\d_]\w*")
_LONGEST_VECTOR = 50


class Domain(NamedTuple):
    """The values of one variable: an interval, or the whole numbers in one."""

    low: float
    high: float
    # The ends that belong to the domain, exactly.
    ends: tuple[Node, ...] = ()
    whole: bool = False
    shape: Shape = ()


class Variables:
    """Declared variables. `count[n]` declares the size n as well."""

    def __init__(self, declared: Iterable[tuple[str, str]]) -> None:
        domains = {name: _domain(name, text) for name, text in declared}
        shapes = (size for domain in domains.values() for size in domain.shape)
        self.sizes = tuple(dict.fromkeys(size for size in shapes if isinstance(size, str)))
        self.domains = {name: d for name, d in domains.items() if name not in self.sizes}
        self.scope = Scope(
            {**{name: d.shape for name, d in self.domains.items()}, **dict.fromkeys(self.sizes, ())}
        )


@lru_cache(maxsize=512)
def variables_of(declared: tuple[tuple[str, str], ...]) -> Variables:
    """One object for each declaration, so that its sample points are drawn only once."""
    return Variables(declared)


def declared_shape(domain: str) -> Shape:
    """The sizes that a domain declares. Its ends are not read, so they may still be placeholders.

    >>> declared_shape("real[n, 2]")
    ('n', 2)
    """
    return _split(domain)[1]


def is_positive(domain: str) -> bool:
    """Whether a domain is an interval above zero. Only its lower end is read.

    >>> is_positive("(0, <<k>>]"), is_positive("nonnegative")
    (True, False)
    """
    interval = _INTERVAL.fullmatch(_split(domain)[0])
    if not interval:
        return False
    try:
        low, _ = _bound(interval[2])
    except ValueError:
        return False
    return low > 0 or (low == 0 and interval[1] == "(")


def _split(text: str) -> tuple[str, Shape]:
    """`count[n]` as the values of one entry, which are `0..inf`, and the sizes."""
    kind, sizes = text.strip(), []
    if sized := _SIZED.fullmatch(kind):
        kind, sizes = sized[1], [size.strip() for size in sized[2].split(",")]
    return _NAMED.get(kind.lower(), kind), tuple(int(s) if s.isdecimal() else s for s in sizes)


def _domain(name: str, text: str) -> Domain:
    if not _NAME.fullmatch(name):
        raise ValueError(f'"{name}" cannot be the name of a variable.')
    kind, sizes = _split(text)
    if interval := _INTERVAL.fullmatch(kind):
        (low, low_end), (high, high_end) = _bound(interval[2]), _bound(interval[3])
        ends = (low_end if interval[1] == "[" else None, high_end if interval[4] == "]" else None)
        domain = Domain(low, high, tuple(end for end in ends if end), shape=sizes)
    elif kind.count("..") == 1:
        low, high = (_bound(end)[0] for end in kind.split(".."))
        if any(math.isfinite(end) and not end.is_integer() for end in (low, high)):
            raise ValueError(f'The range "{text}" of {name} must have whole numbers as its ends.')
        domain = Domain(low, high, whole=True, shape=sizes)
    else:
        raise ValueError(
            f'"{text}" is not a domain for {name}. Use {", ".join(_NAMED)}, an interval such as '
            "(0, 2], a range such as 1..6, or a vector such as count[n]."
        )
    if not low < high:
        raise ValueError(f'The domain "{text}" of {name} must run from low to high.')
    if any(isinstance(size, int) and not 1 <= size <= _LONGEST_VECTOR for size in sizes):
        raise ValueError(f"The vector {name} must have 1 to {_LONGEST_VECTOR} entries.")
    return domain


def _bound(text: str) -> tuple[float, Node | None]:
    if infinite := re.fullmatch(r"\s*([-+−]?)\s*(?:inf|infinity|oo|∞)\s*", text):
        return -math.inf if infinite[1] in ("-", "−") else math.inf, None
    try:
        node = parse(text, Scope({}))
        return float(Quantity(node).number()), node
    except (ReadError, MathsError):
        raise ValueError(f'"{text.strip()}" is not a number that can end a domain.') from None
