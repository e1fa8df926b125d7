"""A template's plots in the terminal. Nothing in them depends on colour."""

from bisect import bisect
from itertools import cycle, pairwise
from string import ascii_uppercase

from plotille import Canvas  # type: ignore[import-untyped]
from rich.console import Console
from rich.text import Text

from quizgen.plots import Plot, Points
from quizgen.render.terminal import inline, show

_HEIGHT, _WIDEST, _LONGEST_BAR = 9, 64, 30
_MARKERS = ".o*+x#"
_COLOURS = ("cyan", "yellow", "green", "magenta")


def show_plot(console: Console, plot: Plot) -> None:
    console.print()
    show(console, plot.title, style="bold")
    if plot.bars:
        _show_bars(console, plot)
    else:
        _show_curves(console, plot)


def _number(x: float) -> str:
    return f"{x:.0f}" if 1000 <= abs(x) < 10**6 else f"{x + 0.0:.3g}"


def _label(console: Console, markdown: str) -> str:
    return inline(markdown, ascii_only=not console.encoding.startswith("utf"))


def _show_bars(console: Console, plot: Plot) -> None:
    """Each series has its own scale, as only the shape of a likelihood matters."""
    block = "█" if console.encoding.startswith("utf") else "#"
    axis = _label(console, plot.axis)
    for colour, (label, points) in zip(cycle(_COLOURS), plot.series.items()):
        show(console, label, indent=2)
        names = [f"{axis} = {_number(x)}" for x, _ in points]
        margin = max(map(len, names))
        room = max(1, min(_LONGEST_BAR, console.width - margin - 16))
        tallest = max(abs(y) for _, y in points) or 1
        for name, (x, y) in zip(names, points, strict=True):
            bar = block * round(room * abs(y) / tallest)
            marks = [_label(console, mark) for mark, at in plot.marks.items() if at == x]
            after = " ".join([_number(y), *marks])
            console.print(Text.assemble(f"    {name:{margin}}  ", (bar, colour), f" {after}"))


def _show_curves(console: Console, plot: Plot) -> None:
    unicode = console.encoding.startswith("utf")
    xs, ys = zip(*(point for points in plot.series.values() for point in points), strict=True)
    left, right, low, high = min(xs), max(xs), min(ys), max(ys)
    ticks = {0: _number(high), _HEIGHT // 2: _number((low + high) / 2), _HEIGHT - 1: _number(low)}
    margin = max(map(len, ticks.values())) + 2
    width = max(10, min(_WIDEST, console.width - margin - 3))
    # The canvas counts in dots, two across and four up for each character.
    canvas = Canvas(width, _HEIGHT, 0, 0, 2 * width, 4 * _HEIGHT)

    def dot(x: float, y: float) -> tuple[float, float]:
        across, up = (x - left) / ((right - left) or 1), (y - low) / ((high - low) or 1)
        return across * (2 * width - 1), up * (4 * _HEIGHT - 1)

    legend = []
    for k, (label, points) in enumerate(plot.series.items(), 1):
        # The last series, such as a posterior, is the one that gets the fine line.
        if unicode and k == len(plot.series):
            for start, end in pairwise(points):
                canvas.line(*dot(*start), *dot(*end))
            sample = "⠒⠒"
        else:
            marker = _MARKERS[(k - 1) % len(_MARKERS)] if len(plot.series) > 1 else "*"
            for column in range(width):
                x = left + (right - left) * column / (width - 1)
                canvas.point(*dot(x, _height_at(points, x)), marker=marker)
            sample = marker * 2
        legend.append(f"{sample} {_label(console, label)}")
    curve = [*plot.series.values()][-1]
    letters: dict[tuple[int, int], str] = {}
    for letter, (label, x) in zip(ascii_uppercase, plot.marks.items(), strict=False):
        if left <= x <= right:
            across, up = dot(x, _height_at(curve, x))
            # Marks that fall on one character share its letter.
            letter = letters.setdefault((round(across) // 2, round(up) // 4), letter)
            canvas.point(across, up, marker=letter)
            legend.append(f"{letter} {_label(console, label)} ({_number(x)})")

    side, tick, corner, rule = "│┤└─" if unicode else "|++-"
    for row, line in enumerate(canvas.plot(linesep="\n").replace("\u2800", " ").split("\n")):
        drawn = Text(line.rstrip(), _COLOURS[0])
        drawn.highlight_regex("[A-Z]", "bold reverse")
        edge = f"{ticks.get(row, ''):>{margin}} {tick if row in ticks else side}"
        console.print(Text.assemble((edge, "dim"), drawn), soft_wrap=True)
    ends = _number(left), _number(right)
    middle = _label(console, plot.axis).center(width - sum(map(len, ends)))
    console.print(f"{'':{margin}} {corner}{rule * width}", style="dim", soft_wrap=True)
    console.print(f"{'':{margin}}  {ends[0]}{middle}{ends[1]}", style="dim", soft_wrap=True)
    _show_legend(console, legend, margin + 2)


def _show_legend(console: Console, entries: list[str], margin: int) -> None:
    fits = margin + len("   ".join(entries)) <= console.width
    for line in ["   ".join(entries)] if fits else entries:
        console.print(" " * margin + line)


def _height_at(points: Points, x: float) -> float:
    after = min(max(bisect(points, (x,)), 1), len(points) - 1)
    (x0, y0), (x1, y1) = points[after - 1], points[after]
    return y0 + (y1 - y0) * min(max((x - x0) / ((x1 - x0) or 1), 0), 1)
