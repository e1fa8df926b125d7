"""The points at which formulas are compared. They are the same on every machine."""

import math
import random
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple, cast

from flint import fmpq

from graders.compare.domains import Domain, Variables
from graders.evaluate.quantity import Quantity
from graders.functions.values import Reals, flatten

_SIZES = (3, 2, 5, 1, 4, 2, 3, 7)
_ORDINARY = 16
# Even, so that (-2)^x has no value, and twice a prime, so that sin(10000*pi*x) is not zero.
_DENOMINATOR = 2 * 5003
_POWERS_OF_TEN = (1, -1, 2, -3, 3, 1, 6, -9, 2, 12, 1, 30, -30)
LARGE_SIZES = (12, 40)
_SMALL_WHOLES = (0, 1, -1, 2, -2, 3, 4, 5)
_SIMPLE = (fmpq(2), fmpq(3), fmpq(1, 2), fmpq(-2), fmpq(1), fmpq(1, 4), fmpq(5), fmpq(-1), fmpq(0))
_FIRST_COUNTS = (fmpq(0), fmpq(1), fmpq(2))
# (a^b)^c parts from a^(bc) only at such values as a = -2, b = 2 and c = 1/2.
_BRANCHING = (fmpq(-2), fmpq(2), fmpq(1, 2))
_MOST_COMBINATIONS = 27


class Point(NamedTuple):
    """A value for each variable."""

    values: Mapping[str, Reals]
    # Other ordinary values of the same sizes, for answers that may be off by a constant.
    anchor: Mapping[str, Reals]
    # An isolated point of a continuous domain, where a removable singularity may lie.
    special: bool = False

    def moved(self, name: str, value: Reals, special: bool = False) -> "Point":
        return Point({**self.values, name: value}, self.anchor, special)


def exact(x: float) -> fmpq:
    return fmpq(*x.as_integer_ratio())


def contains(domain: Domain, x: fmpq) -> bool:
    """For a continuous domain, whether x is strictly inside."""
    if domain.whole:
        return x.q == 1 and domain.low <= int(x.p) <= domain.high
    above = domain.low == -math.inf or x > exact(domain.low + abs(domain.low) * 1e-15)
    return above and (domain.high == math.inf or x < exact(domain.high - abs(domain.high) * 1e-15))


def _share(rng: random.Random) -> fmpq:
    """Between 0.1 and 0.9, and neither a simple fraction nor a short decimal."""
    odd = 10 * int(100 + 800 * rng.random()) + (1, 3, 7, 9)[int(4 * rng.random())]
    return fmpq(odd, _DENOMINATOR)


def _draw(domain: Domain, rng: random.Random, power: int, negative: bool) -> fmpq:
    """A value about 10^power from zero, or from an end of the domain."""
    low, high = domain.low, domain.high
    if domain.whole:
        reach = 9 * 10 ** max(power, 0)
        if high - low <= reach:
            return exact(low) + int((high - low + 1) * rng.random())
        step = fmpq(2 + int((reach - 1) * rng.random()))
    elif math.isfinite(low) and math.isfinite(high):
        near = _share(rng) / fmpq(10) ** min(abs(power), 12)
        return exact(low) + (exact(high) - exact(low)) * (1 - near if negative else near)
    else:
        step = 3 * _share(rng) * fmpq(10) ** power + (_share(rng) if power > 0 else 0)
    if math.isfinite(low) or math.isfinite(high):
        inward = exact(low) + step if math.isfinite(low) else exact(high) - step
        # An end such as pi is known here only to the precision of a float.
        return inward if contains(domain, inward) else _draw(domain, rng, 0, negative)
    return -step if negative else step


def _unlike(used: list[fmpq], draw: Callable[[], fmpq]) -> fmpq:
    """A draw that differs from the last few, since equal entries make sum(y)/n equal y[1]."""
    for _ in range(12):
        if (value := draw()) not in used[-6:]:
            break
    used.append(value)
    return value


def _filled(shape: tuple[int, ...], entry: Callable[[], Reals]) -> Reals:
    return [_filled(shape[1:], entry) for _ in range(shape[0])] if shape else entry()


def _sizes(domain: Domain, values: Mapping[str, Reals]) -> tuple[int, ...]:
    return tuple(n if isinstance(n, int) else int(cast(fmpq, values[n])) for n in domain.shape)


def _point(variables: Variables, number: int, powers: tuple[int, ...], large: int = 0) -> Point:
    """`number` is its seed, and each entry is about 10 to one of the `powers`."""
    rng = random.Random(number)
    sizes = {
        name: fmpq(_SIZES[(number + k) % len(_SIZES)]) for k, name in enumerate(variables.sizes)
    }
    if large:
        sizes[variables.sizes[0]] = fmpq(large)
    values: dict[str, Reals] = dict(sizes)
    anchor: dict[str, Reals] = dict(sizes)
    used = list(sizes.values())
    for k, (name, domain) in enumerate(variables.domains.items()):
        # Successive points run through the patterns of signs.
        flipped = bool(number >> k % 4 & 1) != (k > 3 and rng.random() < 0.5)

        def entry(domain: Domain = domain, flipped: bool = flipped) -> fmpq:
            negative = rng.random() < 0.5 if domain.shape else flipped
            power = powers[int(len(powers) * rng.random())]
            if domain.whole and number % 4 == 2:
                power = max(power, 1)
            return _unlike(used, lambda: _draw(domain, rng, power, negative))

        shape = _sizes(domain, sizes)
        values[name] = _filled(shape, entry)
        anchor[name] = _filled(shape, partial(_unlike, used, partial(_draw, domain, rng, 0, False)))
    return Point(values, anchor)


# Drawing points takes longer than comparing two formulas at them, so these two are remembered.
@lru_cache(maxsize=512)
def ordinary_points(variables: Variables) -> tuple[Point, ...]:
    return tuple(_point(variables, number, (0,)) for number in range(_ORDINARY))


@lru_cache(maxsize=512)
def extreme_points(variables: Variables) -> tuple[Point, ...]:
    """Small and large magnitudes, with both signs, together and mixed with ordinary ones."""
    mixes: list[tuple[int, ...]] = [(power,) for power in _POWERS_OF_TEN for _ in range(2)]
    if len(variables.domains) > 1 or variables.sizes:
        mixes += [(power, 0) for power in _POWERS_OF_TEN]
    points = [_point(variables, _ORDINARY + k, powers) for k, powers in enumerate(mixes)]
    points += [_point(variables, 0, (0,), size) for size in LARGE_SIZES if variables.sizes]
    return tuple(points)


def simple_points(variables: Variables) -> tuple[Point, ...]:
    """Values that a student can put in by hand, for counterexamples."""
    rng = random.Random(0)
    points = []
    for number, point in enumerate(ordinary_points(variables)):
        values = dict(point.values)
        for name, domain in variables.domains.items():
            simple = [x for x in _SIMPLE if contains(domain, x)][: 2 + number]
            if simple:
                values[name] = _filled(_sizes(domain, values), partial(_any_of, simple, rng))
        points.append(Point(values, point.anchor, special=True))
    return tuple(points)


def _any_of(values: list[fmpq], rng: random.Random) -> fmpq:
    return values[int(len(values) * rng.random())]


def special_points(variables: Variables, base: Point) -> Iterator[Point]:
    """Zero, small whole numbers and the ends of domains: one variable at a time, then together."""
    for name, domain in variables.domains.items():
        shape = _sizes(domain, base.values)
        for value in _special_values(domain):
            yield base.moved(name, _filled(shape, partial(fmpq, value)), not domain.whole)
            if len(shape) == 1 and shape[0] > 1:
                yield base.moved(name, [value, *flatten(base.values[name])[1:]], not domain.whole)
    single = {name: domain for name, domain in variables.domains.items() if not domain.shape}
    counts = {name: domain for name, domain in single.items() if domain.whole}
    for group, tried in ((counts, _FIRST_COUNTS), (single, _BRANCHING)):
        choices = [
            [x for x in tried if contains(domain, x)] or [cast(fmpq, base.values[name])]
            for name, domain in group.items()
        ]
        few = math.prod(map(len, choices)) <= _MOST_COMBINATIONS
        combined = product(*choices) if few else zip(*choices, strict=False)
        for values in combined if len(group) > 1 else ():
            moved = dict(zip(group, values, strict=True))
            yield Point({**base.values, **moved}, base.anchor, special=group is not counts)


def _special_values(domain: Domain) -> list[fmpq]:
    if domain.whole and domain.high - domain.low <= _MOST_COMBINATIONS:
        return [fmpq(x) for x in range(int(domain.low), int(domain.high) + 1)]
    ends: list[Reals] = [Quantity(end).approximately() for end in domain.ends]
    if domain.whole:
        ends = [exact(end) for end in (domain.low, domain.high) if math.isfinite(end)]
    inside = [x for x in map(fmpq, _SMALL_WHOLES) if contains(domain, x)]
    chosen = inside if domain.whole else inside[:4]
    return chosen + [end for end in ends if isinstance(end, fmpq) and end not in chosen]
