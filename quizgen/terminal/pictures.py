"""A figure as lines of text. Nothing in it depends on colour."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, pairwise
from math import isclose
from string import ascii_uppercase

from plotille import Canvas  # type: ignore[import-untyped]
from rich.cells import cell_len, set_cell_size
from rich.text import Text

from quizgen.embedded.figure import Axis, Figure, Polyline, Series
from quizgen.terminal.layout import wrap

_ROWS, _WIDEST, _LONGEST_BAR = 16, 64, 30
_LINE_MARKERS, _POINT_MARKERS, _FINE_LINE, _MARK = ".o+x#", "ox+#@%", "⠒", "bold reverse"
_NO_DOTS = "\u2800"
_COLOURS = ("cyan", "yellow", "green", "magenta")


def figure_lines(figure: Figure, width: int, *, unicode: bool) -> list[Text]:
    """The figure's labels must be plain text by now."""
    kinds = {series.kind for series in figure.series} - {"mark"}
    draw = _bars if kinds == {"bars"} else _boxes if kinds == {"box"} else _plane
    return [*wrap(Text(figure.title, "bold"), width), *draw(figure, width, unicode)]


def _number(x: float) -> str:
    return f"{x:.0f}" if 1000 <= abs(x) < 10**6 else f"{x + 0.0:.3g}"


def _bars(figure: Figure, width: int, unicode: bool) -> Iterator[Text]:
    axis, groups = figure.xlab, dict(enumerate(figure.groups, 1))
    sets = figure.of_kind("bars")
    for colour, series in zip(cycle(_COLOURS), sets):
        yield from wrap(Text(series.label or figure.ylab), width)
        names = [groups.get(int(x), f"{axis} = {x:g}" if axis else f"{x:g}") for x in series.x]
        margin = max(map(cell_len, names))
        room = max(1, min(_LONGEST_BAR, width - margin - 14)) / _full_bar(series, sets)
        for name, x, y in zip(names, series.x, series.y, strict=True):
            bar = ("█" if unicode else "#") * round(room * abs(y))
            marks = [s.label for s in figure.of_kind("mark") if s.x == (x,)]
            after = " ".join([_number(y), *marks])
            yield Text.assemble(f"  {set_cell_size(name, margin)}  ", (bar, colour), f" {after}")


def _full_bar(own: Series, sets: list[Series]) -> float:
    """The value that a bar of full length stands for.

    Distributions, such as a prior and a posterior, share a scale so that they can be compared, and
    so do counts. Any other series has its own, since only the shape of a likelihood matters.
    """

    def scale(series: Series) -> object:
        if isclose(sum(series.y), 1, abs_tol=0.05):
            return "distribution"
        return "counts" if all(y.is_integer() for y in series.y) else series

    return max(abs(y) for series in sets if scale(series) == scale(own) for y in series.y) or 1.0


def _cells(axis: Axis, room: int) -> int:
    """As many as fit, such that each tick falls in the middle of one."""
    intervals = max(len(axis.ticks) - 1, 1)
    return intervals * max((room - 1) // intervals, 1) + 1


def _cell(axis: Axis, value: float, cells: int) -> float:
    return (value - axis.low) / (axis.high - axis.low) * (cells - 1)


def _ruler(axis: Axis, cells: int, margin: int, label: str, unicode: bool) -> Iterator[Text]:
    """A horizontal axis that starts one column after `margin`."""
    corner, rule, tick = "└─┬" if unicode else "+-+"
    ticks = {round(_cell(axis, at, cells)): text for at, text in axis.ticks}
    line = "".join(tick if column in ticks else rule for column in range(cells))
    yield Text(f"{'':{margin}}{corner}{line}", "dim")
    labels = ""
    for column, text in ticks.items():
        if (start := max(margin + 1 + column - cell_len(text) // 2, 0)) > cell_len(labels):
            labels = set_cell_size(labels, start) + text
    yield Text(labels)
    for piece in wrap(Text(label), cells):
        yield Text(" " * (margin + 1) + piece.plain.center(cells))


def _boxes(figure: Figure, width: int, unicode: bool) -> Iterator[Text]:
    """On their side, where a terminal has the finer scale."""
    groups = dict(enumerate(figure.groups, 1))
    margin = min(max(map(cell_len, groups.values()), default=0), width // 3) + 1
    axis = figure.y_axis()
    cells = _cells(axis, min(_WIDEST, width - margin - 5))
    side, whisker, start, end, inside, middle = "│─├┤░┃" if unicode else "|-||=M"
    yield from wrap(Text(figure.xlab), width)
    for box in figure.of_kind("box"):
        lowest, lower, median, upper, highest, *outliers = (
            round(_cell(axis, y, cells)) for y in box.y
        )
        row = dict.fromkeys(range(lowest, highest), whisker) | {lowest: start, highest: end}
        row |= dict.fromkeys(outliers, "o") | dict.fromkeys(range(lower, upper + 1), inside)
        row[median] = middle
        name = set_cell_size(groups.get(int(box.x[0]), ""), margin)
        drawn = "".join(row.get(column, " ") for column in range(cells))
        yield Text.assemble(name, (side, "dim"), (drawn, _COLOURS[0]))
        yield Text(f"{'':{margin}}{side}", "dim")
    yield from _ruler(axis, cells, margin, figure.ylab, unicode)
    yield from wrap(Text(f"{middle} median, {inside} middle half, o outlier", "dim"), width)


@dataclass(frozen=True)
class _Plane:
    """The part of the plane that is drawn. A canvas has two dots by four in each character."""

    x: Axis
    y: Axis
    columns: int
    rows: int

    def dot(self, x: float, y: float) -> tuple[int, int]:
        across, up = _cell(self.x, x, self.columns), _cell(self.y, y, self.rows)
        return int(2 * across + 1), int(4 * up + 2)

    def cells(self, series: Series, marker: str) -> Iterator[tuple[tuple[int, int], str]]:
        """The row and column of each character that the series touches, and the character."""
        canvas = Canvas(self.columns, self.rows, 0, 0, 2 * self.columns, 4 * self.rows)
        for xs, ys in self._polylines(series):
            dots = list(map(self.dot, xs, ys))
            for start, end in pairwise([dots[0], *dots]):
                canvas.line(*start, *end)
        for row, line in enumerate(canvas.plot(linesep="\n").split("\n")):
            for column, braille in enumerate(line):
                if braille != _NO_DOTS:
                    yield (row, column), braille if marker == _FINE_LINE else marker

    def _polylines(self, series: Series) -> list[Polyline]:
        if series.kind in ("scatter", "bars"):
            points = zip(series.x, series.y, strict=True)
            return [((x, x), (0 if series.kind == "bars" else y, y)) for x, y in points]
        return [*series.polylines(self.x, self.y), *((series.x, (y,)) for y in series.outliers)]


def _markers(figure: Figure, unicode: bool) -> Iterator[tuple[Series, str]]:
    """From the bottom layer to the top. The last line, such as a posterior, is the fine one."""
    fine = _FINE_LINE if unicode else "*"
    lines, points = figure.of_kind("line", "histogram"), figure.of_kind("scatter")
    yield from ((s, "-") for s in figure.of_kind("level"))
    yield from ((s, "█" if unicode else "#") for s in figure.of_kind("bars"))
    yield from ((s, fine) for s in figure.of_kind("box"))
    yield from zip(lines[:-1], cycle(".~=:" if points else _LINE_MARKERS))
    yield from ((s, fine) for s in lines[-1:])
    # Letters would run together in a crowd.
    crowd = unicode and len(points) == 1 and len(points[0].x) > 300 and not lines
    yield from zip(points, cycle(_FINE_LINE if crowd else _POINT_MARKERS))


def _plane(figure: Figure, width: int, unicode: bool) -> Iterator[Text]:
    x, y = figure.x_axis(), figure.y_axis()
    margin = max(len(text) for _, text in y.ticks) + 1
    plane = _Plane(x, y, _cells(x, min(_WIDEST, width - margin - 5)), _cells(y, _ROWS + 1))
    # The character and the style at each row and column.
    painted: dict[tuple[int, int], tuple[str, str]] = {}
    legend = []
    if names := list(figure.groups):
        # Names that would collide go into the legend.
        if max(map(cell_len, names)) + 1 >= plane.columns // len(names):
            legend += [Text(f"{k} {name}") for k, name in enumerate(names, 1)]
            names = [str(k) for k in range(1, len(names) + 1)]
        x = x._replace(ticks=tuple(enumerate(names, 1)))
    for colour, (series, marker) in zip(cycle(_COLOURS), _markers(figure, unicode)):
        painted |= {cell: (sign, colour) for cell, sign in plane.cells(series, marker)}
        if series.label:
            legend.append(Text.assemble((marker * 2, colour), f" {series.label}"))
    lines, letters = figure.of_kind("line"), dict[tuple[int, int], str]()
    for letter, mark in zip(ascii_uppercase, figure.of_kind("mark"), strict=False):
        across, up = plane.dot(mark.x[0], _height_at(lines[-1], mark.x[0]) if lines else y.low)
        cell = plane.rows - 1 - up // 4, across // 2
        # Marks that fall on one character share its letter.
        letter = letters.setdefault(cell, letter)
        painted[cell] = letter, _MARK
        legend.append(Text.assemble((letter, _MARK), f" {mark.label}"))

    yield from wrap(Text(figure.ylab), width)
    side, tick = "│┤" if unicode else "|+"
    ticks = {plane.rows - 1 - round(_cell(y, at, plane.rows)): text for at, text in y.ticks}
    for row in range(plane.rows):
        edge = f"{ticks.get(row, ''):>{margin - 1}} ", (tick if row in ticks else side, "dim")
        yield Text.assemble(*edge, *(painted.get((row, k), " ") for k in range(plane.columns)))
    yield from _ruler(x, plane.columns, margin, figure.xlab, unicode)
    together = Text("   ").join(legend)
    for entry in [together] if legend and margin + together.cell_len <= width else legend:
        yield from (Text.assemble(" " * margin, piece) for piece in wrap(entry, width - margin))


def _height_at(line: Series, x: float) -> float:
    after = min(max(bisect(line.x, x), 1), len(line.x) - 1)
    x0, x1, y0, y1 = line.x[after - 1], line.x[after], line.y[after - 1], line.y[after]
    return y0 + (y1 - y0) * min(max((x - x0) / ((x1 - x0) or 1), 0), 1)
