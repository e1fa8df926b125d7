"""The report's plots, as SVG to put inside the page. They are narrow enough for a phone."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape
from io import StringIO
from typing import TYPE_CHECKING

from quizgen.course.report.difficulty import Difficulty
from quizgen.course.report.responses import PartOutcome
from quizgen.render.characters import printable
from quizgen.words import cut_short

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Sizes are in points.
_WIDTH, _ROW_HEIGHT, _FOOT = 330, 21, 24
_LONGEST_LABEL = 7


def histogram(counts: Sequence[int]) -> str:
    """Of equal bands from 0% to 100%."""
    band, description = 100 / len(counts), "The number of students in each band of scores"
    with _chart(out := StringIO(), description, left=52, height=170) as axes:
        middles = [(k + 0.5) * band for k in range(len(counts))]
        axes.bar(middles, counts, band - 0.6, color=PartOutcome.RIGHT.colour)
        axes.set(ylabel="Students", ylim=(0, max(*counts, 1)))
        axes.locator_params(axis="y", integer=True, nbins=5)
        axes.grid(axis="y")
    return out.getvalue()


def outcomes(parts: Sequence[Difficulty]) -> str:
    """A bar for each part."""
    description = "How each part was answered. The table gives the same figures."
    height = _FOOT + 8 + _ROW_HEIGHT * len(parts)
    with _chart(out := StringIO(), description, left=52, height=height) as axes:
        for row, part in enumerate(parts):
            shares = [100 * part.outcomes[outcome] / part.students for outcome in PartOutcome]
            spans = [(sum(shares[:k]), share) for k, share in enumerate(shares)]
            axes.broken_barh(spans, (row - 0.4, 0.8), fc=[each.colour for each in PartOutcome])
        labels = [cut_short(printable(part.place.label), _LONGEST_LABEL) for part in parts]
        axes.set_yticks(range(len(parts)), labels)
        axes.set_ylim(len(parts) - 0.5, -0.5)
        axes.grid(axis="x")
    return out.getvalue()


@contextmanager
def _chart(out: StringIO, description: str, *, left: int, height: int) -> Iterator["Axes"]:
    """Axes from 0% to 100%, whose SVG goes to `out`."""
    # Imported here so that a report with no page does not wait for Matplotlib.
    from matplotlib.figure import Figure

    from quizgen.render.plotting import own_settings, svg_of

    with own_settings():
        canvas = Figure((_WIDTH / 72, height / 72))
        width, inner = _WIDTH - left - 18, height - _FOOT - 8
        axes = canvas.add_axes((left / _WIDTH, _FOOT / height, width / _WIDTH, inner / height))
        axes.set_xticks(range(0, 101, 20), [f"{k}%" for k in range(0, 101, 20)])
        axes.set_xlim(0, 100)
        yield axes
        svg = svg_of(canvas)
    # Every chart names its groups alike, and a page's ids must differ.
    svg = re.sub(r'<g id="[^"]*"', "<g", svg)
    view = f'viewBox="0 0 {_WIDTH} {height}"'
    out.write(f'<svg {view} role="img" aria-label="{escape(description)}">{svg.partition(">")[2]}')
