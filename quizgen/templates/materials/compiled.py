"""A template's data and figures, checked and ready for any variant's values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from graders import MathsError
from graders.syntax import Call, Name
from quizgen.embedded import replace_uris
from quizgen.errors import Place
from quizgen.templates.model import Expression
from quizgen.templates.text import Text

Levels = Mapping[int, str]


def labels_of(codes: Sequence[float], levels: Levels) -> list[str]:
    if strays := set(codes) - levels.keys():
        raise MathsError(f"has the value {min(strays):g}, which has no label under levels")
    return [levels[int(code)] for code in codes]


@dataclass(frozen=True)
class Curve:
    """The height of a curve, as one name runs between two ends."""

    height: Expression
    over: str
    between: tuple[Expression, ...]
    set: tuple[tuple[str, Expression], ...]


@dataclass(frozen=True)
class Layer:
    """One thing that a figure shows."""

    kind: str
    place: Place
    values: Expression | Curve
    label: Text
    x: Expression | None = None
    by: Expression | None = None
    breaks: Expression | None = None
    density: bool = False


@dataclass(frozen=True)
class FigureTemplate:
    """A figure, before any values are put in."""

    layers: tuple[Layer, ...]
    place: Place
    title: Text
    xlab: Text
    ylab: Text = ()
    alt: Text = ()


@dataclass(frozen=True)
class Population:
    """The rows that a template samples from. Each cell is a numeral, or a factor's code."""

    columns: Mapping[str, tuple[str, ...]]
    size: int
    place: Place


@dataclass(frozen=True)
class Materials:
    """All that a template shows or hands out besides its words."""

    data: Mapping[str, Mapping[str, Expression]]
    levels: Mapping[str, Levels]
    population: Population | None
    figures: Mapping[str, FigureTemplate]
    # The figures that close the solution. Their texts hold no inserts.
    plots: Sequence[FigureTemplate]
    # Each image's data: URI and each linked file's name, by the path that the author wrote.
    targets: Mapping[str, str]
    # The text of the bank's files that are linked to, by name.
    linked: Mapping[str, str]

    def levels_of(self, expression: Expression | None) -> Levels | None:
        tree = expression and expression.tree
        return self.levels.get(tree.name) if isinstance(tree, Name) else None

    def sampled_draws(self) -> dict[str, Expression]:
        """The sampled columns count as drawn values. Each says only that it is a vector."""
        if not (rows := self.population):
            return {}
        return dict.fromkeys(rows.columns, Expression(Call("vector"), rows.place))

    def linked_in(self, *markdown: str) -> dict[str, str]:
        shown = "".join(markdown)
        return {name: text for name, text in self.linked.items() if f"]({quote(name)})" in shown}

    @cached_property
    def _stand_ins(self) -> dict[str, str]:
        images = {path: uri for path, uri in self.targets.items() if uri.startswith("data:")}
        return {uri: f"bank-image:{quote(path)};" for path, uri in images.items()}

    def without_images(self, stored: str) -> str:
        """Names the template's images, so that they are not stored again with every problem."""
        stand_ins = self._stand_ins
        return replace_uris(stored, lambda uri: stand_ins.get(uri, uri)) if stand_ins else stored

    def with_images(self, stored: str | bytes) -> bytes:
        content = stored.encode() if isinstance(stored, str) else stored
        for uri, stand_in in self._stand_ins.items():
            content = content.replace(stand_in.encode(), uri.encode())
        return content
