"""A figure as SVG, by Matplotlib. Import this late, since Matplotlib is slow to load.

Matplotlib's Axes take ten times as long to draw as the data on them, which a class's solutions
would feel. So the labels, each axis and the data are drawn apart, and all but the data, which many
students share, are remembered.
"""

import threading
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from io import StringIO
from math import ceil, nan
from textwrap import fill
from typing import NamedTuple, TypeVar, cast

import matplotlib
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure as Canvas
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.transforms import Bbox, BboxTransform, Transform

from quizgen.embedded.figure import Axis, Figure, Series, SeriesKind, outline_of_bars
from quizgen.render.plain import inline

T = TypeVar("T")

_INK, _GRID = "#1b1b1f", "#e0e0e4"
# Okabe and Ito's colours, which stay apart for colour-blind readers. Shapes and dashes differ too,
# for print in black and white.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_FILLS = ("#8ecbee", "#b34700", "#e8e8e8", "#007a59", "#f0c060", "#7d3c66")
_MARKERS, _DASHES = "o^sDvP", ("-", "--", "-.", ":")
# Sizes are in points. The figure is narrow enough to read on a phone.
_WIDTH, _RIGHT, _AXES_HEIGHT, _LINE, _LETTER = 330, 314, 170, 13, 6
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))
_SETTINGS = {
    # Text stays text: small, searchable, and in any script that the reader's fonts have.
    "svg.fonttype": "none",
    "svg.hashsalt": "quizgen",
    "text.parse_math": False,
    "text.usetex": False,
    "text.color": _INK,
    "savefig.bbox": None,
    "savefig.transparent": False,
    "savefig.facecolor": "white",
    "axes.facecolor": "white",
    "font.size": 10,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": _GRID,
}
# Matplotlib's settings are global, and a server draws on several threads.
_CURRENT = cast(dict[str, object], matplotlib.rcParams)
_LOCK = threading.RLock()


@contextmanager
def own_settings() -> Iterator[None]:
    """Those that matter, whatever a user's matplotlibrc says, and no warning of a missing glyph."""
    with _LOCK, warnings.catch_warnings(action="ignore"):
        # rc_context would copy every setting, which takes as long as drawing the data.
        usual = {name: _CURRENT[name] for name in _SETTINGS}
        _CURRENT.update(_SETTINGS)
        try:
            yield
        finally:
            _CURRENT.update(usual)


def svg_of(canvas: Canvas) -> str:
    canvas.savefig(out := StringIO(), format="svg", metadata=_NO_METADATA)
    return "<svg" + out.getvalue().partition("<svg")[2]


class _Style(NamedTuple):
    """How a series looks, and its entry in the legend."""

    kind: SeriesKind
    colour: int
    # Its place among the series of its kind, which picks the marker, dashes or fill.
    turn: int
    label: str


class _Page(NamedTuple):
    """The height of a figure, and where the corner of its axes lies."""

    height: float
    left: float
    bottom: float

    def onto_axes(self, left: float, bottom: float, right: float, top: float) -> Transform:
        axes = Bbox.from_extents(self.left, self.bottom, _RIGHT, self.bottom + _AXES_HEIGHT)
        return BboxTransform(Bbox.from_extents(left, bottom, right, top), axes)

    def drawn(self, artists: Iterable[Artist], transform: Transform) -> str:
        """The SVG of the artists, to go inside that of the page."""
        size, out = (_WIDTH, self.height), StringIO()
        with own_settings():
            svg = RendererSVG(*size, out, metadata=_NO_METADATA)  # type: ignore[no-untyped-call]
            for artist in artists:
                artist.set_transform(transform)
                artist.draw(svg)
            svg.finalize()  # type: ignore[no-untyped-call]
        return out.getvalue().partition("<svg")[2].partition(">")[2].rpartition("</svg>")[0]


def figure_svg(figure: Figure) -> str:
    """The margins are reckoned from the texts, since Matplotlib's own layout is slow."""
    figure = figure.reworded(inline)
    x, y, styles = _padded(figure.x_axis()), _padded(figure.y_axis()), _styles(figure.series)
    title, xlab, ylab = _words(figure.title, 48), _words(figure.xlab, 46), _words(figure.ylab, 30)
    legend = tuple(s._replace(label=_words(s.label, 44, 1)) for s in styles if s.label)
    left = 14 + _height(ylab) + 6.4 * max(len(text) for _, text in y.ticks)
    x, turned = _fitted(x, _RIGHT - left, grouped=bool(figure.groups))
    across = ["0", *(text for _, text in x.ticks)]
    bottom = 12 + _height(xlab) + _legend_shape(legend)[1]
    bottom += _LETTER * max(map(len, across)) if turned else _height(*across)
    page = _Page(bottom + _AXES_HEIGHT + 10 + _height(title), left, bottom)
    pairs = zip(figure.series, styles, strict=True)
    data = [artist for series, style in pairs for artist in _artists(series, style, figure, x, y)]
    return (
        _labels(page, title, xlab, ylab, legend)
        + _axis(page, x, upright=False, grid=not figure.groups, turned=turned)
        + _axis(page, y, upright=True, grid=True, turned=False)
        + page.drawn(data, page.onto_axes(x.low, y.low, x.high, y.high))
        + "</svg>"
    )


def _padded(axis: Axis) -> Axis:
    margin = (axis.high - axis.low) / 50
    return axis._replace(low=axis.low - margin, high=axis.high + margin)


def _styles(series: Sequence[Series]) -> list[_Style]:
    kinds = [each.kind for each in series]
    # A line that has no label, such as a fitted one, stands out from the points beneath it.
    coloured = [k for k, kind in enumerate(kinds) if kind not in ("level", "mark", "box")]
    return [
        _Style(each.kind, sum(j < k for j in coloured), kinds[:k].count(each.kind), each.label)
        for k, each in enumerate(series)
    ]


def _artists(series: Series, style: _Style, figure: Figure, x: Axis, y: Axis) -> list[Artist]:
    if series.kind == "bars":
        sets = len(figure.of_kind("bars"))
        width = 0.8 * figure.bar_spacing / sets
        lefts = (at + (style.turn - sets / 2) * width for at in series.x)
        return [_artist(style, *outline_of_bars(((at, at + width) for at in lefts), series.y))]
    if series.kind != "box":
        return [_artist(style, *line) for line in series.polylines(x, y)]
    (outline, median, *whiskers), dots = series.polylines(x, y), series.outliers
    return [
        _artist(style._replace(turn=0), *outline),
        *(Line2D(*whisker, lw=1, color=_INK) for whisker in whiskers),
        Line2D(*median, lw=2, color=_INK, solid_capstyle="butt"),
        Line2D(series.x * len(dots), dots, ls="", marker="o", ms=4, mfc="none", color=_INK),
    ]


def _artist(style: _Style, xs: Sequence[float], ys: Sequence[float]) -> Artist:
    colour, turn = _COLOURS[style.colour % len(_COLOURS)], style.turn
    match style.kind:
        case "scatter":
            size, marker = 4.5 if len(xs) < 500 else 2.5, _MARKERS[turn % len(_MARKERS)]
            return Line2D(xs, ys, ls="", marker=marker, ms=size, mew=0, color=colour, alpha=0.75)
        case "line":
            return Line2D(xs, ys, ls=_DASHES[turn % 4], lw=1.7, color=colour)
        case "level" | "mark":
            return Line2D(xs, ys, ls=_DASHES[(turn + 1) % 4], lw=1, color=_INK)
    corners = list(zip(xs, ys, strict=True))
    return Polygon(corners, fc=_FILLS[turn % len(_FILLS)], ec=_INK, lw=0.6)


def _words(text: str, width: int, lines: int = 3) -> str:
    return fill(text, width, max_lines=lines, placeholder="…")


def _height(*texts: str) -> int:
    return _LINE * max(len(text.splitlines()) for text in texts)


def _fitted(axis: Axis, width: float, *, grouped: bool) -> tuple[Axis, bool]:
    """Labels that would collide are wrapped, or else turned on their side, which it tells."""
    room = max(int(width / _LETTER / max(len(axis.ticks), 1)), 1)
    texts = [_words(text, 24, 1) if grouped else text for _, text in axis.ticks]
    turned = max((len(word) for text in texts for word in text.split()), default=0) >= room
    wrapped = texts if turned or not grouped else [_words(t, room) for _, t in axis.ticks]
    ticks = tuple((at, text) for (at, _), text in zip(axis.ticks, wrapped, strict=True))
    return axis._replace(ticks=ticks), turned


def _legend_shape(legend: Sequence[_Style]) -> tuple[int, int]:
    """Its number of columns, and its height."""
    longest = max((len(style.label) for style in legend), default=0)
    columns = max(1, _WIDTH // (40 + _LETTER * longest))
    return columns, (_LINE + 2) * ceil(len(legend) / columns) + (4 if legend else 0)


@lru_cache(maxsize=256)
def _labels(page: _Page, title: str, xlab: str, ylab: str, legend: tuple[_Style, ...]) -> str:
    """The start of the SVG, with all of the words but those of the ticks."""
    columns, legend_height = _legend_shape(legend)
    with own_settings():
        # The white ground keeps it legible on a dark page.
        canvas = Canvas((_WIDTH / 72, page.height / 72), facecolor="white")
        middle = (page.left + _RIGHT) / 2 / _WIDTH, (page.bottom + _AXES_HEIGHT / 2) / page.height
        canvas.text(0.5, 1 - 4 / page.height, title, ha="center", va="top", size=10.5)
        canvas.text(middle[0], (legend_height + 3) / page.height, xlab, ha="center", va="bottom")
        canvas.text(3 / _WIDTH, middle[1], ylab, rotation=90, va="center", ma="center")
        if legend:
            handles = [_artist(style, [0, 1], [0, 1]) for style in legend]
            # Matplotlib leaves out a label that starts with an underscore.
            names = [f"\u200b{s.label}" if s.label.startswith("_") else s.label for s in legend]
            spacing = {"borderaxespad": 0, "columnspacing": 1.2, "handletextpad": 0.5}
            canvas.legend(
                handles, names, loc="lower center", ncols=columns, frameon=False, **spacing
            )
        return svg_of(canvas).rpartition("</svg>")[0]


@lru_cache(maxsize=2048)
def _axis(page: _Page, axis: Axis, *, upright: bool, grid: bool, turned: bool) -> str:
    """Positions are a value along the axis, and a share of the way across from it."""

    def place(along: T, across: T) -> tuple[T, T]:
        return (across, along) if upright else (along, across)

    point = 1 / (_RIGHT - page.left if upright else _AXES_HEIGHT)
    at = [position for value, _ in axis.ticks for position in (value, value, nan)]
    align = {"ha": "right", "va": "center_baseline"} if upright else {"ha": "center", "va": "top"}
    with own_settings():
        canvas, artists = Canvas(dpi=72), list[Artist]()
        for reach, colour in ((1 if grid else 0, _GRID), (-3.5 * point, _INK)):
            strokes = place(at, [0, reach, nan] * len(axis.ticks))
            artists.append(Line2D(*strokes, lw=0.8, color=colour))
        artists.append(Line2D(*place([axis.low, axis.high], [0.0, 0.0]), lw=0.8, color=_INK))
        for value, text in axis.ticks:
            words = text.replace("-", "−", 1) if text.startswith("-") else text
            artists.append(
                canvas.text(*place(value, -6.5 * point), words, align, rotation=90 if turned else 0)
            )
        return page.drawn(artists, page.onto_axes(*place(axis.low, 0), *place(axis.high, 1)))
