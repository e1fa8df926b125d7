"""Single numbers, vectors and matrices, and the budget that limits work on them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, TypeAlias, TypeVar, cast, overload

from flint import arb, fmpq

from graders.errors import TooLong, WrongShape

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

    np = numpy
else:

    class _LateNumPy:
        """Imports NumPy when it is first used, so that ordinary answers do not wait for it."""

        def __getattr__(self, name: str) -> object:
            setattr(self, name, getattr(import_module("numpy"), name))
            return getattr(self, name)

    np = _LateNumPy()

# A single number of some kind: a real, an exact form or a tree.
S = TypeVar("S")
# A single number, a vector of them, or a matrix as a list of rows. Lists are never changed.
Nested: TypeAlias = S | list["Nested[S]"]
# An exact rational, or a ball: a midpoint with a bound on its error.
Real: TypeAlias = fmpq | arb
Reals: TypeAlias = Nested[Real]

Floats: TypeAlias = "NDArray[numpy.float64]"

# Data with more entries than this are held as floats. Fewer are held one by one, and stay exact.
MOST_LISTED = 30
MOST_ROWS = 50_000


class Data:
    """A value that is held whole, and not as nested lists of single numbers."""


@dataclass(frozen=True, eq=False)
class DataArray(Data):
    """A long column of data, or a matrix with many entries."""

    floats: Floats

    @property
    def shape(self) -> tuple[int, ...]:
        return self.floats.shape

    @cached_property
    def decimals(self) -> list[str]:
        """Each entry as the shortest plain decimal that reads back as it, row by row."""
        flat = self.floats.ravel()
        if (flat % 1 == 0).all() and abs(flat).max() < 2**53:
            return list(map(str, flat.astype("int64").tolist()))
        texts = (text.removesuffix(".0") for text in map(repr, (flat + 0.0).tolist()))
        return [f"{Decimal(text):f}" if "e" in text else text for text in texts]


# The value of an argument that was left out.
ABSENT = Data()
# A value as an evaluator keeps it between operations.
Held: TypeAlias = Nested[S] | Data

# The built-in, whose result mypy cannot type for a union.
magnitude = cast(Callable[[Real], Real], abs)


@dataclass
class Budget:
    """Bounds work by counting steps, so that every machine reaches the same verdict."""

    left: int

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooLong


class Maths(Protocol[S]):
    """What a function of arrays needs of an evaluator, whatever its kind of number."""

    budget: Budget

    def scalar(self, op: str, args: Sequence[S]) -> S: ...
    def apply(self, op: str, values: Sequence[Nested[S]]) -> Nested[S]: ...
    def constant(self, n: int) -> S: ...
    def whole(self, value: Nested[S]) -> int: ...


def shape_of(value: object) -> tuple[int, ...]:
    if not isinstance(value, list):
        return getattr(value, "shape", ())
    return (len(value), *shape_of(value[0])) if value else (0,)


# Without the first form, mypy widens Real to a base class that has no arithmetic.
@overload
def flatten(value: Reals) -> list[Real]: ...
@overload
def flatten(value: Nested[S]) -> list[S]: ...
def flatten(value: object) -> Sequence[object]:
    """All the entries, row by row."""
    if not isinstance(value, list):
        return [value]
    if value and isinstance(value[0], list):
        return [x for row in value for x in flatten(row)]
    return value


def single(value: Reals) -> Real:
    if isinstance(value, list):
        raise WrongShape("is a vector where a single value is needed")
    return value
