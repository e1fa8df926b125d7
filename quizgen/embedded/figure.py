"""A plot as a small record of numbers, which each format draws in its own way."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from math import ceil, floor, log10
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, TypeAdapter, ValidationError

from quizgen.embedded.uris import PLOT, decode, encode
from quizgen.errors import QuizgenError

SeriesKind = Literal["scatter", "line", "bars", "histogram", "box", "level", "mark"]
LARGEST = 1e300
Numbers = tuple[Annotated[float, Field(gt=-LARGEST, lt=LARGEST)], ...]
# The x and the y of points that are joined up in order.
Polyline = tuple[Sequence[float], Sequence[float]]

_MOST_INTERVALS = 8


class Axis(NamedTuple):
    """The range that is shown, and the position and label of each tick."""

    low: float
    high: float
    ticks: tuple[tuple[float, str], ...]


@dataclass(frozen=True)
class Series:
    """One set of points, one line, and so on.

    A histogram's `x` holds its edges. A box has one `x`, and its `y` holds the lower whisker, the
    hinge, the median, the hinge, the upper whisker and then any outliers. A level is a horizontal
    line with one `y`, and a mark is a vertical line with one `x`.
    """

    kind: SeriesKind
    x: Numbers = ()
    y: Numbers = ()
    label: str = ""

    def polylines(self, x: Axis, y: Axis) -> list[Polyline]:
        """A box has its outline, its median and two whiskers. Any other kind has just one."""
        match self.kind:
            case "level":
                return [((x.low, x.high), self.y * 2)]
            case "mark":
                return [(self.x * 2, (y.low, y.high))]
            case "histogram":
                return [outline_of_bars(pairwise(self.x), self.y)]
            case "box":
                [at], (lowest, lower, median, upper, highest) = self.x, self.y[:5]
                left, right, whisker = at - 0.25, at + 0.25, (at - 0.12, at + 0.12, at, at)
                return [
                    ((left, left, right, right, left), (lower, upper, upper, lower, lower)),
                    ((left, right), (median, median)),
                    (whisker, (lowest, lowest, lowest, lower)),
                    (whisker, (highest, highest, highest, upper)),
                ]
        return [(self.x, self.y)]

    @property
    def outliers(self) -> Numbers:
        return self.y[5:] if self.kind == "box" else ()


@dataclass(frozen=True)
class Figure:
    """Some series on one pair of axes. Every label is Markdown with TeX."""

    series: tuple[Series, ...]
    title: str = ""
    xlab: str = ""
    ylab: str = ""
    # The names of the positions 1, 2, ... where the horizontal axis has groups and not numbers.
    groups: tuple[str, ...] = ()

    def to_uri(self) -> str:
        return encode(PLOT, _storage().dump_json(self, exclude_defaults=True))

    @staticmethod
    def from_uri(uri: str) -> "Figure":
        try:
            figure = _storage().validate_json(decode(uri)[1])
            if figure.series and all(map(_is_whole, figure.series)):
                return figure
        except ValidationError:
            pass
        raise QuizgenError("A figure in this text is damaged.")

    def of_kind(self, *kinds: SeriesKind) -> list[Series]:
        return [series for series in self.series if series.kind in kinds]

    def reworded(self, convert: Callable[[str], str]) -> "Figure":
        """With each label converted, as from Markdown to plain text."""
        series = tuple(replace(s, label=s.label and convert(s.label)) for s in self.series)
        texts = self.title, self.xlab, self.ylab, *self.groups
        title, xlab, ylab, *groups = (text and convert(text) for text in texts)
        return Figure(series, title, xlab, ylab, tuple(groups))

    @property
    def bar_spacing(self) -> float:
        """The least distance between the positions of bars."""
        at = sorted({x for series in self.of_kind("bars") for x in series.x})
        return min((right - left for left, right in pairwise(at)), default=1.0)

    def x_axis(self) -> Axis:
        if self.groups:
            return Axis(0.5, len(self.groups) + 0.5, tuple(enumerate(self.groups, 1)))
        xs = sorted({x for series in self.series for x in series.x})
        if not self.of_kind("bars"):
            return round_axis(xs)
        low, high = xs[0] - self.bar_spacing * 0.6, xs[-1] + self.bar_spacing * 0.6
        own = [(x, _numeral(x)) for x in xs]
        ticks = own if len(xs) <= _MOST_INTERVALS + 3 else round_axis(xs).ticks
        return Axis(low, high, tuple(tick for tick in ticks if low <= tick[0] <= high))

    def y_axis(self) -> Axis:
        floors = [0.0] if self.of_kind("bars", "histogram") else []
        ys = [*floors, *(y for series in self.series for y in series.y)]
        return round_axis(ys, whole=bool(floors) and all(y.is_integer() for y in ys))


def outline_of_bars(sides: Iterable[tuple[float, float]], heights: Iterable[float]) -> Polyline:
    xs = [x for left, right in sides for x in (left, left, right, right)]
    return xs, [y for height in heights for y in (0, height, height, 0)]


@cache
def _storage() -> TypeAdapter[Figure]:
    return TypeAdapter(Figure)


def _is_whole(series: Series) -> bool:
    across, up = len(series.x), len(series.y)
    shapes = {
        "histogram": across == up + 1 > 1,
        "box": across == 1 and up >= 5,
        "level": (across, up) == (0, 1),
        "mark": (across, up) == (1, 0),
    }
    return shapes.get(series.kind, across == up > 0)


def round_axis(values: list[float], *, whole: bool = False) -> Axis:
    """An axis that ends on round numbers, so that its ends give away nothing about the values."""
    low, high = min(values, default=0.0), max(values, default=1.0)
    if high - low <= max(abs(high) * 1e-11, 1 / LARGEST):
        low, high = low - max(1, abs(low) / 10), high + max(1, abs(high) / 10)
    unit = 10.0 ** floor(log10((high - low) / _MOST_INTERVALS))
    for size in (1, 2, 5, 10, 20):
        step = max(size * unit, 1) if whole else size * unit
        first, last = floor(low / step + 1e-6), ceil(high / step - 1e-6)
        if last - first <= _MOST_INTERVALS:
            break
    ticks = tuple((k * step, _numeral(k * step)) for k in range(first, last + 1))
    return Axis(first * step, last * step, ticks)


def _numeral(x: float) -> str:
    return f"{x + 0.0:.13g}" if abs(x) < 10**7 else re.sub(r"\.?0+e", "e", f"{x:.12e}")
