"""The report's plots, as SVG to put inside the page. They are narrow enough for a phone."""

import re
from collections.abc import Callable, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from quizgen.course.report.difficulty import Difficulty
from quizgen.course.report.responses import PartOutcome
from quizgen.render.characters import printable
from quizgen.render.plotting import own_settings, svg_of
from quizgen.words import cut_short

# Sizes are in points.
_WIDTH, _ROW_HEIGHT = 330, 21
_LEFT, _RIGHT, _HEAD, _FOOT = 52, 18, 8, 24
_LONGEST_LABEL = 7


def histogram(counts: Sequence[int]) -> str:
    """Of equal bands from 0% to 100%."""

    def draw(axes: Axes) -> None:
        band = 100 / len(counts)
        middles = [(k + 0.5) * band for k in range(len(counts))]
        axes.bar(middles, counts, band - 0.6, color=PartOutcome.RIGHT.colour)
        axes.set(ylabel="Students", ylim=(0, max(*counts, 1)))
        axes.locator_params(axis="y", integer=True, nbins=5)
        axes.grid(axis="y")

    return _chart(draw, 170, "The number of students in each band of scores")


def outcomes(parts: Sequence[Difficulty]) -> str:
    """A bar for each part."""

    def draw(axes: Axes) -> None:
        for row, part in enumerate(parts):
            shares = [100 * part.outcomes[outcome] / part.students for outcome in PartOutcome]
            spans = [(sum(shares[:k]), share) for k, share in enumerate(shares)]
            axes.broken_barh(spans, (row - 0.4, 0.8), fc=[each.colour for each in PartOutcome])
        labels = [cut_short(printable(part.place.label), _LONGEST_LABEL) for part in parts]
        axes.set_yticks(range(len(parts)), labels)
        axes.set_ylim(len(parts) - 0.5, -0.5)
        axes.grid(axis="x")

    height = _FOOT + _HEAD + _ROW_HEIGHT * len(parts)
    return _chart(draw, height, "How each part was answered. The table gives the same figures.")


def _chart(draw: Callable[[Axes], None], height: int, description: str) -> str:
    """`draw` is given axes that run from 0% to 100%."""
    with own_settings():
        canvas = Figure((_WIDTH / 72, height / 72))
        width, inner = _WIDTH - _LEFT - _RIGHT, height - _FOOT - _HEAD
        axes = canvas.add_axes((_LEFT / _WIDTH, _FOOT / height, width / _WIDTH, inner / height))
        axes.set_xticks(range(0, 101, 20), [f"{k}%" for k in range(0, 101, 20)])
        axes.set_xlim(0, 100)
        draw(axes)
        svg = svg_of(canvas)
    # Every chart names its groups alike, and a page's ids must differ.
    svg = re.sub(r'<g id="[^"]*"', "<g", svg)
    view = f'viewBox="0 0 {_WIDTH} {height}"'
    return f'<svg {view} role="img" aria-label="{description}">{svg.partition(">")[2]}'
