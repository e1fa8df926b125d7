"""Arithmetic on long columns of data, which are floats. The function records name these rules."""

import math
from collections.abc import Sequence
from functools import reduce

from graders.errors import NoSolution, TooHard, Undefined, WrongShape
from graders.functions.values import MOST_ROWS, Floats, np

_MOST_ENTRIES = 25 * MOST_ROWS
# A total this much smaller than its terms is what rounding left of zero.
_CANCELLED = 1e-14


def _unless_noise(total: Floats, size: Floats) -> Floats:
    return np.where(abs(total) < _CANCELLED * size, 0.0, total)


def add(*terms: Floats) -> Floats:
    return _unless_noise(reduce(np.add, terms), reduce(np.add, map(abs, terms)))


def total(x: Floats, axis: int | None = None) -> Floats:
    return _unless_noise(x.sum(axis), abs(x).sum(axis))


def rounded(x: Floats, places: Floats) -> Floats:
    """Halves round away from zero, as they do for exact numbers."""
    up, down = 10.0 ** np.maximum(places, 0), 10.0 ** np.maximum(-places, 0)
    return np.asarray(np.copysign(np.floor(abs(x) * up / down * (1 + 1e-15) + 0.5) * down / up, x))


def xlogy(x: Floats, y: Floats) -> Floats:
    return np.asarray(x * np.log(np.where(x == 0, 1.0, y)))


def lgamma(x: Floats) -> Floats:
    """Its definition would overflow on the way."""
    is_pole = (x <= 0) & (x % 1 == 0)
    return np.asarray(np.vectorize(math.lgamma)(np.where(is_pole | (x > 1e300), np.nan, x)))


def joined(*values: Floats) -> Floats:
    return np.concatenate(values, axis=None)


def index(array: Floats, *positions: Floats) -> Floats:
    """Each of `positions` is a condition on the rows or the columns, or else their numbers."""
    for axis, (size, at) in enumerate(zip(array.shape[: len(positions)], positions, strict=True)):
        is_condition = at.shape == (size,) and ((at == 0) | (at == 1)).all()
        if is_condition and not at.any():
            raise NoSolution("selects no entries")
        along = -1 if axis else 0
        array = array.compress(at == 1, along) if is_condition else take(array, at, along)
    return array


def take(array: Floats, at: Floats, axis: int = 0) -> Floats:
    size = array.shape[axis]
    if len(outside := at[(at < 1) | (at > size) | (at % 1 != 0)]):
        raise Undefined(f"asks for entry {outside[0]:g} of {size}")
    return np.asarray(array.take(at.astype(int) - 1, axis))


def matmul(a: Floats, b: Floats) -> Floats:
    check_size(math.prod(a.shape[:-1] + b.shape[1:]))
    return _unless_noise(a @ b, abs(a) @ abs(b))


def diag(x: Floats) -> Floats:
    check_size(x.size**2 if x.ndim == 1 else 0)
    return np.diag(x)


def check_size(entries: int) -> None:
    if entries > _MOST_ENTRIES:
        advice = "To weight the rows of X, write w*X"
        raise TooHard(f"makes a matrix of more than {_MOST_ENTRIES:,} entries. {advice}")


def aligned(arrays: Sequence[Floats]) -> list[Floats]:
    """As in R, a vector meets a matrix row by row. Lengths are never recycled."""
    widest = max((x.shape for x in arrays), key=len)
    for x in arrays:
        for size, wanted in zip(x.shape, widest, strict=False):
            if size != wanted:
                raise WrongShape(f"combines vectors of different lengths ({wanted} and {size})")
    return [x[:, None] if 0 < x.ndim < len(widest) else x for x in arrays]
