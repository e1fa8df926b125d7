"""Evaluates the random functions of a template's `draw`."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from graders import TooHard, Undefined, WrongShape
from graders.evaluate import (
    MOST_LISTED,
    MOST_ROWS,
    Bindings,
    Budget,
    DataArray,
    Floats,
    Held,
    Nested,
    flatten,
    shape_of,
    size_of,
)
from graders.exact import Algebra, Approximate, Exact, Form
from graders.syntax import Call
from quizgen.problems.drawing.forms import text_of
from quizgen.problems.stored_values import parse_value
from quizgen.templates.random_functions import RANDOM_DATA

MAX_ENTRIES = 20_000
_LARGEST = 10**15
# Data that an author rounded to this many figures or fewer are kept as they are.
_KEPT_FIGURES = 10
# Other data get the first, or up to the second if the column varies little beside its size.
_DRAWN_FIGURES, _MOST_FIGURES = 6, 12

Drawn = Nested[Form] | DataArray


def _resample(rng: Generator, x: Floats, replace: Floats, prob: "Floats | None", n: int) -> object:
    """As in R, one number stands for 1 up to it, and the probabilities need not sum to 1."""
    chances = None if prob is None else prob / prob.sum()
    if not x.ndim:
        return rng.choice(int(_whole(x)), n, bool(replace), chances) + 1
    return rng.choice(x, n, bool(replace), chances)


# Each takes a generator, the parameters that the tree keeps, and a size.
_SAMPLERS: dict[str, Callable[..., object]] = {
    "rnorm": Generator.normal,
    "rt": Generator.standard_t,
    "rchisq": Generator.chisquare,
    "rf": Generator.f,
    "rexp": lambda rng, rate, n: rng.exponential(1 / rate, n),
    "rgamma": lambda rng, shape, rate, n: rng.gamma(shape, 1 / rate, n),
    "rbeta": Generator.beta,
    "runif": Generator.uniform,
    "rbinom": lambda rng, size, prob, n: rng.binomial(_whole(size), prob, n),
    "rpois": Generator.poisson,
    "rnbinom": Generator.negative_binomial,
    "resample": _resample,
}


def _whole(values: Floats) -> "np.typing.NDArray[np.int64]":
    if (values % 1).any():
        raise ValueError
    return values.astype(np.int64)


def _to_figures(values: Floats, figures: int) -> Floats:
    """Dividing by an exact power of ten gives the float that the decimal would be read as."""
    places = figures - 1 - np.floor(np.log10(np.where(values == 0, 1, abs(values))))
    up, down = 10.0 ** np.clip(places, 0, 22), 10.0 ** np.maximum(-places, 0)
    rounded = np.asarray(np.rint(values * up / down) * down / up)
    tiny = places > 22
    rounded[tiny] = [float(f"{x:.{figures - 1}e}") for x in values[tiny].tolist()]
    return rounded


def _as_in_a_file(values: Floats) -> Floats:
    """Keys come from the data as a student gets them, and no draw hangs on a float's last bits."""
    kept = _to_figures(values, _KEPT_FIGURES)
    if (abs(kept - values) <= 1e-14 * abs(values)).all():
        return kept
    size, spread = abs(values).max(), np.ptp(values)
    more = int(math.log10(size / spread)) if 0 < spread < size else 0
    rounded = _to_figures(values, min(_DRAWN_FIGURES + more, _MOST_FIGURES))
    return np.where(values % 1 == 0, values, rounded)


class RandomValues(Algebra):
    """An evaluator that also knows the random functions, and draws them from `rng`."""

    def __init__(self, budget: Budget, rng: Generator) -> None:
        super().__init__(budget)
        self.rng = rng

    def kept(self, value: Held[Form], *, is_data: bool) -> Drawn:
        """A draw as the problem stores it: data are decimals, of a fixed number of figures."""
        if not isinstance(value, DataArray):
            value = self.listed(value)
            entries: list[Form] = flatten(value)
            stays_exact = len(entries) <= MOST_LISTED and Approximate not in map(type, entries)
            if stays_exact or not is_data:
                return value
        floats = np.asarray(self.floats_of(value), float)
        if not np.isfinite(floats).all():
            raise Undefined("draws a number that is too large")
        data = DataArray(_as_in_a_file(floats.ravel()).reshape(floats.shape))
        if floats.size > MOST_LISTED:
            return data
        return self.evaluate(parse_value(text_of(data) if floats.ndim else data.decimals[0]), {})

    def data(self, node: Call, names: Bindings[Form]) -> Held[Form]:
        """R's rnorm and its like, and its sample with replace or prob."""
        values = [self.held(arg, names) for arg in node.args]
        rows = self.whole(self.listed(values.pop(1 if node.op == "resample" else 0)))
        if not 1 <= rows <= MOST_ROWS:
            raise TooHard(f"draws {rows:,} rows, but the limit is 1 to {MOST_ROWS:,}")
        self.budget.spend(20 + rows // 20)
        given = [x if x is None else np.asarray(x, float) for x in map(self.floats_of, values)]
        if node.op != "resample" and any(shape_of(x) not in ((), (rows,)) for x in values):
            raise WrongShape(f"needs each parameter to be a number, or a vector of {rows}")
        try:
            with np.errstate(all="ignore"):
                floats = np.asarray(_SAMPLERS[node.op](self.rng, *given, rows), float)
            if not np.isfinite(floats).all():
                raise ValueError
        except (ValueError, OverflowError, TypeError):
            raise Undefined("draws with a parameter that is out of range") from None
        return self.from_floats(floats.reshape(()) if floats.size == 1 else floats)

    def scalar(self, op: str, args: Sequence[Form]) -> Form:
        if op == "integer":
            return self.constant(self._between(*map(self.whole, args)))
        if op == "uniform":
            low, high, step = args
            span = self.scalar("+", [high, self.scalar("neg", [low])])
            steps = self.whole(self.scalar("floor", [self.scalar("/", [span, step])]))
            taken = self.constant(self._between(0, steps))
            return self.scalar("+", [low, self.scalar("*", [taken, step])])
        if op == "poisson":
            return self.constant(int(self.rng.poisson(self._parameter(args[0], 10**9))))
        if op == "bernoulli":
            return self.constant(int(self.rng.random() < self._parameter(args[0], 1)))
        return super().scalar(op, args)

    def _between(self, low: int, high: int) -> int:
        if not -_LARGEST <= low <= high <= _LARGEST:
            raise Undefined("draws from a range that is empty or beyond 10^15")
        return int(self.rng.integers(low, high, endpoint=True))

    def _parameter(self, value: Form, most: int) -> float:
        found = self.to_float(value) if isinstance(value, Exact) else -1
        if not 0 <= found <= most:
            raise Undefined(f"draws with a parameter outside 0 to {most:,}")
        return found

    def pick(self, node: Call, names: Bindings[Form]) -> Held[Form]:
        """One of the arguments, or one entry of a lone vector."""
        chosen = self.held(node.args[self._between(0, len(node.args) - 1)], names)
        if len(node.args) == 1 and type(entries := self.listed(chosen)) is list:
            return entries[self._between(0, len(entries) - 1)]
        return chosen

    def repeat(self, node: Call, names: Bindings[Form]) -> Nested[Form]:
        """vector(n, ...) and matrix(n, p, ...) draw each entry afresh."""
        *sizes, entry = node.args
        counts = [self.whole(self.evaluate(size, names)) for size in sizes]
        if math.prod(counts) > MAX_ENTRIES:
            raise TooHard(f"draws more than {MAX_ENTRIES:,} entries")

        def filled(counts: list[int]) -> Nested[Form]:
            if not counts:
                return self.evaluate(entry, names)
            rows = range(size_of(self, self.constant(counts[0])))
            return self.array_function("vector", [filled(counts[1:]) for _ in rows])

        return filled(counts)

    def sample(self, node: Call, names: Bindings[Form]) -> Nested[Form]:
        """Some entries of a vector without replacement, or all of them for shuffle.

        A subset keeps the vector's order.
        """
        pool, *size = (self.evaluate(arg, names) for arg in node.args)
        count = size_of(self, size[0]) if size else None
        if type(pool) is not list or (count or 0) > len(pool):
            raise WrongShape("needs a vector that is long enough to draw from")
        self.budget.spend(len(pool))
        places = self.rng.permutation(len(pool))[:count]
        return [pool[k] for k in (sorted(places) if node.op == "subset" else places)]

    def partition(self, node: Call, names: Bindings[Form]) -> Nested[Form]:
        """A vector or a matrix of positive whole numbers with a given total."""
        total, *sizes = (self.whole(self.evaluate(arg, names)) for arg in node.args)
        count = math.prod(sizes)
        if min(sizes) < 1 or not count <= total <= MAX_ENTRIES:
            raise Undefined(f"needs a total from its number of entries to {MAX_ENTRIES:,}")
        self.budget.spend(total)
        cuts = sorted(int(k) + 1 for k in self.rng.permutation(total - 1)[: count - 1])
        entries: list[Nested[Form]] = [
            self.constant(high - low) for low, high in pairwise([0, *cuts, total])
        ]
        rows: list[Nested[Form]] = [entries[k : k + sizes[-1]] for k in range(0, count, sizes[-1])]
        return rows if len(sizes) == 2 else entries

    forms = {  # noqa: RUF012
        **Algebra.forms,
        **dict.fromkeys(RANDOM_DATA, data),
        "pick": pick,
        **dict.fromkeys(("repeat", "matrix"), repeat),
        **dict.fromkeys(("sample", "shuffle", "subset"), sample),
        "partition": partition,
    }
