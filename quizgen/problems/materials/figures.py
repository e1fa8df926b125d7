"""Works out a template's figures for one variant, as Markdown that any format can show."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from graders import MathsError, WrongShape
from quizgen.embedded.figure import Figure, Series
from quizgen.errors import FileError, Place
from quizgen.problems.marking.values import StepValues
from quizgen.problems.materials.curves import curve_points
from quizgen.problems.materials.series import as_markdown, box_of, histogram_of
from quizgen.templates.materials.compiled import Curve, FigureTemplate, Layer, labels_of
from quizgen.templates.materials.population import MOST_LEVELS
from quizgen.templates.model import Expression, NoSuchPlan
from quizgen.templates.text import Text, literal

_MOST_BARS = 200


@contextmanager
def _blamed_on(place: Place) -> Iterator[None]:
    try:
        yield
    except NoSuchPlan as error:
        raise FileError.at(place, f"This plot cannot be worked out: {error}.") from None
    except MathsError as error:
        raise FileError.at(place, f"This plot {error}.") from None
    except OverflowError:
        raise FileError.at(place, "This plot has a value that is too large to draw.") from None


def figure_markdown(
    figure: FigureTemplate, values: StepValues, write: Callable[[Text], str]
) -> str:
    plotter = _Plotter(values)
    for layer in figure.layers:
        with _blamed_on(layer.place):
            plotter.add(layer, write(layer.label))
    labels = write(figure.title), write(figure.xlab), write(figure.ylab)
    with _blamed_on(figure.place):
        return as_markdown(plotter.figure(*labels), write(figure.alt))


def plots_markdown(values: StepValues) -> list[str]:
    """The template's `plots`, which close a worked solution. Their texts hold no inserts."""
    plots = values.template.materials.plots
    return [figure_markdown(plot, values, lambda text: "".join(map(str, text))) for plot in plots]


class _Plotter:
    """Collects the series of one figure."""

    def __init__(self, values: StepValues) -> None:
        self._values, self._materials = values, values.template.materials
        self._series: list[Series] = []
        self._groups: list[str] = []

    def figure(self, title: str, xlab: str, ylab: str) -> Figure:
        if not self._series:
            raise MathsError("has nothing to show")
        positions = (x for series in self._series for x in series.x)
        if self._groups and not all(0.5 <= x <= len(self._groups) + 0.5 for x in positions):
            raise MathsError("has both groups and numbers along its horizontal axis")
        return Figure(tuple(self._series), title, xlab, ylab, tuple(self._groups))

    def add(self, layer: Layer, label: str) -> None:
        self._series += self._series_of(layer, label)

    def _series_of(self, layer: Layer, label: str) -> Iterator[Series]:
        if isinstance(layer.values, Curve):
            yield Series("line", *curve_points(layer.values, self._values), label)
            return
        ys = self._numbers(layer.values)
        match layer.kind:
            case "bars":
                if len(ys) > _MOST_BARS:
                    raise MathsError(f"has more than {_MOST_BARS} bars")
                yield Series("bars", tuple(self._positions(layer.x, len(ys))), tuple(ys), label)
            case "mark":
                for k, x in enumerate(ys[:MOST_LEVELS]):
                    yield Series("mark", (x,), (), "" if k else label)
            case "histogram":
                breaks = self._numbers(layer.breaks) if layer.breaks else []
                yield replace(histogram_of(ys, breaks, density=layer.density), label=label)
            case "box":
                for name, rows in self._split(layer.by, len(ys), label):
                    self._groups.append(name)
                    yield Series("box", (float(len(self._groups)),), box_of([ys[k] for k in rows]))
            case "line" if len(ys) == 1:
                yield Series("level", (), (ys[0],), label)
            case "line" | "scatter" as kind:
                xs = self._positions(layer.x, len(ys))
                for name, rows in self._split(layer.by, len(ys), label):
                    across, up = zip(*sorted({(xs[k], ys[k]) for k in rows}), strict=True)
                    yield Series(kind, across, up, name)

    def _numbers(self, expression: Expression, count: int | None = None) -> list[float]:
        numbers = self._values.floats(self._values.template.model.right.of(expression))
        if count not in (None, len(numbers)) or not numbers:
            raise WrongShape(f"has {count or 0} heights for {len(numbers)} positions or groups")
        return numbers

    def _positions(self, at: Expression | None, count: int) -> list[float]:
        if at is None:
            return [float(k) for k in range(1, count + 1)]
        xs = self._numbers(at, count)
        if not (levels := self._materials.levels_of(at)):
            return xs
        self._groups += [literal(g) for g in levels.values() if literal(g) not in self._groups]
        return [self._groups.index(literal(label)) + 1.0 for label in labels_of(xs, levels)]

    def _split(self, by: Expression | None, count: int, label: str) -> list[tuple[str, list[int]]]:
        """The name and the rows of each group, in the order of the groups' codes."""
        if by is None:
            return [(label, list(range(count)))]
        codes, levels = self._numbers(by, count), self._materials.levels_of(by)
        labels = labels_of(codes, levels) if levels else [f"{code:g}" for code in codes]
        groups: dict[str, list[int]] = {}
        for row in sorted(range(count), key=codes.__getitem__):
            groups.setdefault(labels[row], []).append(row)
        if len(groups) > MOST_LEVELS:
            raise MathsError(f"has more than {MOST_LEVELS} groups")
        return [(f"{label} {literal(group)}".strip(), rows) for group, rows in groups.items()]
