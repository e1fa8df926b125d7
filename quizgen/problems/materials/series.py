"""What R's plots work out from data, and a figure as it goes into Markdown."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil, floor, log2, log10

from graders import MathsError
from quizgen.embedded.figure import LARGEST, Figure, Series
from quizgen.words import one_line

_MOST_BINS = 200
# About as many positions along an axis as the eye can tell apart.
_RESOLUTION = 400
_NAMES = {"scatter": "scatter plot", "line": "line", "bars": "bar chart", "box": "box plot"}


def box_of(values: Sequence[float]) -> tuple[float, ...]:
    """As R's boxplot: Tukey's hinges, and whiskers of up to 1.5 times the box."""
    ordered = sorted(values)
    depth = (len(ordered) + 3) // 2 / 2
    lower, median, upper = (
        (ordered[floor(k) - 1] + ordered[ceil(k) - 1]) / 2
        for k in (depth, (len(ordered) + 1) / 2, len(ordered) + 1 - depth)
    )
    low, high = lower - 1.5 * (upper - lower), upper + 1.5 * (upper - lower)
    inside = [x for x in ordered if low <= x <= high]
    return inside[0], lower, median, upper, inside[-1], *(x for x in ordered if x < low or x > high)


def histogram_of(values: Sequence[float], breaks: Sequence[float], *, density: bool) -> Series:
    """As R's hist: a bin includes its upper edge, and the first its lower edge too."""
    bins = breaks[0] if breaks else ceil(log2(len(values)) + 1)
    if len(breaks) > _MOST_BINS or (len(breaks) < 2 and not 1 <= bins <= _MOST_BINS):
        raise MathsError(f"needs from 1 to {_MOST_BINS} bins")
    edges = sorted(set(breaks)) if len(breaks) > 1 else _round_edges(min(values), max(values), bins)
    fuzz = (edges[-1] - edges[0]) * 1e-9
    if not fuzz or min(values) < edges[0] - fuzz or max(values) > edges[-1] + fuzz:
        raise MathsError("has values outside its breaks")
    counts = Counter(max(bisect_left(edges, x - fuzz), 1) for x in values)
    heights = (
        counts[k] / (len(values) * (right - left) if density else 1)
        for k, (left, right) in enumerate(pairwise(edges), 1)
    )
    return Series("histogram", tuple(edges), tuple(heights))


def _round_edges(low: float, high: float, bins: float) -> list[float]:
    """The bins are 1, 2 or 5 times a power of ten wide, chosen as R's pretty does."""
    rough = (high - low) / bins or 1
    base = 10.0 ** floor(log10(rough))
    width = base * next((k for k, most in ((1, 1.4), (2, 2.8), (5, 7)) if rough <= most * base), 10)
    first = floor(low / width + 1e-7)
    return [k * width for k in range(first, max(ceil(high / width - 1e-7), first + 1) + 1)]


def as_markdown(figure: Figure, alt: str = "") -> str:
    """The numbers are rounded to what the picture shows, so that the text gives no more away."""
    if not all(abs(x) < LARGEST / 10 for each in figure.series for x in (*each.x, *each.y)):
        raise MathsError("has a value that is too large to draw")
    across = _places([x for each in figure.series for x in each.x])
    up = _places([y for each in figure.series for y in each.y])
    series = tuple(_rounded(each, across, up) for each in figure.series)
    words = one_line(alt or _description(figure))
    words = re.sub(r"\$[^$]*\$|\\.|[][\\`$]", lambda m: m[0].rjust(2, "\\"), words)
    return f"![{words}]({replace(figure, series=series).to_uri()})"


def _places(values: Sequence[float]) -> int:
    extent = max(values, default=0) - min(values, default=0) or max(map(abs, values), default=0)
    return -floor(log10(max(extent / _RESOLUTION, 1e-300))) if extent else 0


def _rounded(series: Series, across: int, up: int) -> Series:
    xs, ys = [round(x, across) for x in series.x], [round(y, up) for y in series.y]
    if series.kind == "bars":
        # A terminal draws each set of bars to its own scale, and prints its heights.
        xs, ys = [float(f"{x:.6g}") for x in series.x], [_bar(y) for y in series.y]
    if series.kind == "scatter":
        # The order of the rows is no part of the picture.
        xs, ys = map(list, zip(*sorted(set(zip(xs, ys, strict=True))), strict=True))
    return replace(series, x=tuple(xs), y=tuple(ys))


def _bar(height: float) -> float:
    return float(round(height)) if abs(height) >= 1000 else float(f"{height:.3g}")


def _description(figure: Figure) -> str:
    """It names what is drawn, and gives no value, which could be a key."""
    kinds = dict.fromkeys(each.kind for each in figure.series if each.kind not in ("level", "mark"))
    names = ["curve"] if [*kinds] == ["line"] else [_NAMES.get(kind, kind) for kind in kinds]
    between = " by " if {"box", "bars"} & {*kinds} else " against "
    axes = [figure.xlab] if "histogram" in kinds else [figure.ylab, figure.xlab]
    text = " and ".join(names or ["plot"]).capitalize()
    if subject := between.join(filter(None, axes)):
        text += f"{between if figure.xlab == subject and len(axes) > 1 else ' of '}{subject}"
    if labels := [*filter(None, (*figure.groups, *(each.label for each in figure.series)))]:
        text += f": {'; '.join(labels)}"
    return text
