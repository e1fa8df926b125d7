"""uniroot and argmax. Each gives the one answer in its range, or else raises NoSolution.

A grid alone would miss a narrow peak, so the numbers inside the formula show where else to look.
Then each peak that could change the answer is climbed to its top.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from flint import arb

from graders.errors import NoSolution, Undefined
from graders.functions.roots import Curve, at_end, root_between
from graders.functions.values import Budget

# All the numbers that a formula works with at a point, in the order in which it meets them.
Operands = Callable[[float], list[float]]

# What a set of points may take from a budget. A short formula is tried at more points.
_ALLOWANCE = 8000
# Heights that differ by less than this share of their size are level.
_NOISE = 1e-13
_NO_VALUE = arb("-inf")


def only_root(f: Curve, operands_at: Operands, low: float, high: float, budget: Budget) -> float:
    root = root_between(f, low, high)
    if low == high:
        return root
    landmarks, affordable = _landmarks(operands_at, low, high, budget)
    sign = -1 if at_end(f, low, high)[1] < at_end(f, high, low)[1] else 1
    # With this root divided out, the curve is below zero unless it has another.
    survey = _Survey(lambda x: sign * f(x) / (x - root), high - low)
    survey.highest = arb(0)
    between = [a + (b - a) * share for a, b in pairwise(landmarks) for share in (0.3, 0.7)]
    grid = _grid(low, high, max(4, min(affordable, 8)))
    points = _merged(grid, landmarks, between, most=max(1, min(affordable, 32)))
    survey.climb([x for x in points if survey.are_apart(x, root)])
    if any(y >= 0 and survey.are_apart(x, root) for x, y in survey.heights.items()):
        raise NoSolution("looks for one root, but the range holds another root or a pole")
    return root


def highest_point(
    f: Curve, operands_at: Operands, low: float, high: float, budget: Budget
) -> float:
    if low == high:
        return low
    landmarks, affordable = _landmarks(operands_at, low, high, budget)
    steps = max(16, min(affordable, 128))
    grid = _grid(low, high, steps)
    points = _merged(grid, landmarks, _across_spikes(operands_at, grid), most=steps)
    survey = _Survey(f, high - low, ends=(low, high))
    on_grid = list(map(survey.height, grid))
    if sum(_is_peak(on_grid, k) for k in range(len(grid))) > 4 + len(grid) // 6:
        raise NoSolution("looks for the highest point of a function with too many peaks to follow")
    found = [height for height in map(survey.height, points) if height.is_finite()]
    if not found:
        f((low + high) / 2)  # Its error says why there is no value.
    # However sharp a likelihood is, its log is near a parabola.
    if in_logs := all(height >= 0 for height in found):
        survey.f = lambda x: f(x).log() if f(x) > 0 else _NO_VALUE
    survey.climb(points)
    heights = survey.heights
    best = max(heights, key=heights.__getitem__)
    noise = _NOISE * (abs(heights[best]) + in_logs)
    level = sorted(x for x in heights if not heights[x] < heights[best] - noise)
    nearly = [x for x in heights if not heights[x] < heights[best] - 10**4 * noise]
    # The top of one rounded peak is far narrower than the part just below it.
    is_wide = 2 * (level[-1] - level[0]) > max(nearly) - min(nearly)
    if is_wide and survey.are_apart(level[0], level[-1]):
        raise NoSolution("looks for one highest point, but several are equally high")
    for end in (low, high):
        if end in level or survey.touch(end, best):
            return end
    if any(survey.touch(hole, best) for hole in survey.holes):
        raise NoSolution("finds the highest point beside one where the function has no value")
    return next((x for x in (0.0, *landmarks) if x in level), best)


def _grid(low: float, high: float, steps: int) -> list[float]:
    """Even steps across the range, and even ratios down to a ten-thousandth of its size."""
    even = [low + (high - low) * k / steps for k in range(steps)]
    sizes = [max(-low, high) / 10 ** (8 * k / steps) for k in range(1, steps // 2 + 1)]
    return _merged([*even, high], sizes, [-size for size in sizes], most=steps)


def _merged(grid: list[float], *others: Iterable[float], most: int) -> list[float]:
    """The grid, with up to `most` points from each of the others, all in order."""
    low, *inner, high = grid
    for other in others:
        inside = sorted(x for x in other if low < x < high)
        inner += inside[:: 1 + len(inside) // most]
    points = [low]
    for x in sorted(inner):
        # Between two points that nearly meet, a slope would be only noise.
        if min(x - points[-1], high - x) > 1e-9 * (high - low):
            points.append(x)
    return [*points, high]


def _landmarks(
    operands_at: Operands, low: float, high: float, budget: Budget
) -> tuple[list[float], int]:
    """A formula's constants and the zeros of its linear parts, and how many points it affords.

    For dnorm(x, 7, 0.01) + 1/(1 + (9 - 2*x)^2) the landmarks include 7 and 4.5.
    """
    before = budget.left
    a, b, c = (low + (high - low) * share for share in (0.311, 0.533, 0.797))
    found = set()
    for u, v, w in zip(operands_at(a), operands_at(b), operands_at(c), strict=False):
        slope = (w - u) / (c - a)
        if u == v == w:
            found.add(u)
        elif abs(u + slope * (b - a) - v) < 1e-9 * abs(w - u):
            found.add(float(f"{a - u / slope:.12g}"))
    return sorted(x for x in found if low < x < high), 3 * _ALLOWANCE // (before - budget.left)


def _across_spikes(operands_at: Operands, grid: list[float]) -> Iterator[float]:
    """More points wherever a part of the formula, such as one density of a mixture, has a spike."""
    operands = dict(zip(grid, map(operands_at, grid), strict=True))
    count = max(map(len, operands.values()))
    xs = [x for x in grid if len(operands[x]) == count]
    spikes = set()
    for part in zip(*(operands[x] for x in xs), strict=True):
        k = part.index(max(part))
        if 0 < k < len(xs) - 1 and 0 <= min(part[k - 1], part[k + 1]) < part[k] / 2:
            spikes.add((xs[k - 1], xs[k + 1]))
    return (a + (b - a) * k / 10 for a, b in spikes for k in range(1, 10))


def _is_peak(ys: Sequence[arb], k: int) -> bool:
    """Two level points may have a top between them, so the first counts. Three are a plateau."""
    if not ys[k].is_finite():
        return False
    noise, after = _NOISE * abs(ys[k]), ys[k + 1 : k + 3]
    rises = k == 0 or ys[k - 1] < ys[k] - noise
    goes_higher = any(y > ys[k] + noise for y in after[:1])
    is_plateau = len(after) == 2 and all(abs(y - ys[k]) <= noise for y in after)
    return rises and not goes_higher and not is_plateau


class _Survey:
    """The heights of a curve that are known so far. Only at `ends` can a slope end in a peak."""

    def __init__(self, f: Curve, width: float, ends: Collection[float] = ()) -> None:
        self.f, self.ends = f, ends
        # What counts as near zero. A very wide range says nothing about the size of the answer.
        self.scale = min(width, 1000)
        self.highest = _NO_VALUE
        self.heights: dict[float, arb] = {}
        self.holes: set[float] = set()

    def height(self, x: float) -> arb:
        with suppress(Undefined):
            return self.f(x).mid()
        self.holes.add(x)
        return _NO_VALUE

    def are_apart(self, a: float, b: float) -> bool:
        return abs(a - b) > 1e-6 * abs(a) + 1e-9 * self.scale

    def touch(self, a: float, b: float) -> bool:
        return abs(a - b) <= 1e-12 * abs(a) + 1e-14 * self.scale

    def climb(self, xs: Sequence[float]) -> None:
        """Finds the top of each peak among these points, unless it cannot be the highest."""
        ys = list(map(self.height, xs))
        self.heights.update(zip(xs, ys, strict=True))
        self.highest = max([self.highest, *ys])
        for k in sorted(range(len(xs)), key=ys.__getitem__, reverse=True):
            beside = [j for j in (k - 1, k + 1) if 0 <= j < len(xs)]
            if not _is_peak(ys, k) or (len(beside) < 2 and xs[k] not in self.ends):
                continue
            # A top between these points cannot be much higher than their slopes suggest.
            slope = max((ys[k] - ys[j]) / abs(xs[k] - xs[j]) for j in beside)
            reach = 4 * slope * max(abs(xs[k] - xs[j]) for j in beside)
            if ys[k] + reach < self.highest:
                continue
            window = xs[max(k - 2, 0) : k + 3]
            if (top := self._rounded_top(window)) is not None:
                self.heights[top] = self.height(top)
            elif not self.touch(window[0], window[-1]):
                self.climb(sorted([*window, *((a + b) / 2 for a, b in pairwise(window))]))

    def _rounded_top(self, window: Sequence[float]) -> float | None:
        """By Newton's method, since heights alone would give only half of a float's digits."""
        if len(window) < 5 or not self._is_parabola(window):
            return None
        x, step = window[2], (window[4] - window[0]) / 400
        if step > abs(x) + self.scale / 1000:
            return None  # The top would be lost in the rounding of so long a step.
        for _ in range(8):
            near = [x + k * step for k in range(-2, 3)]
            if not window[0] < near[0] < near[1] < near[4] < window[4]:
                break
            if not self._is_parabola(near):
                break
            far_left, left, middle, right, far_right = map(self.height, near)
            slope = (8 * (right - left) - (far_right - far_left)) / 12
            move = float(slope / (2 * middle - left - right))
            x += move * step
            if abs(move) < 1e-4:
                return x if abs(x) > 1e-8 * step else 0.0
        return None

    def _is_parabola(self, xs: Sequence[float]) -> bool:
        """Whether the curve bends down by about the same all along these points."""
        slopes = [(self.height(b) - self.height(a)) / (b - a) for a, b in pairwise(xs)]
        bends = [(a - b) / (xs[k + 2] - xs[k]) for k, (a, b) in enumerate(pairwise(slopes))]
        return all(abs(bend - bends[1]) < bends[1] / 4 for bend in bends)
