"""Compiles the figures of a question and the plots of a solution, which come to the same thing."""

import re

from quizgen.templates.compiling.compiler import Compiler
from quizgen.templates.materials.compiled import Curve, FigureTemplate, Layer
from quizgen.templates.materials.records import FigureRecord, LayerRecord, PlotRecord
from quizgen.templates.model import Expression
from quizgen.templates.text import Text, literal

# The kinds of layer, and the keys that go with each.
_KEYS_OF = {
    "scatter": {"x", "by"},
    "line": {"x", "by"},
    "curve": {"over", "between", "set"},
    "bars": {"x"},
    "histogram": {"breaks", "density"},
    "box": {"by"},
    "mark": set(),
}
_NAME_OR_CALL = re.compile(r"[A-Za-z]\w*(\([A-Za-z]\w*\))?")


def compile_figure(record: FigureRecord, at: Compiler) -> FigureTemplate:
    layers = [_layer(layer, at.at("layers", k)) for k, layer in enumerate(record.layers)]
    xlab, ylab = _default_labels(record)
    return FigureTemplate(
        layers=tuple(filter(None, layers)),
        place=at.place("layers", 0),
        title=at.text(record.title, "title"),
        xlab=at.text(record.xlab, "xlab") or xlab,
        ylab=at.text(record.ylab, "ylab") or ylab,
        alt=at.text(record.alt, "alt"),
    )


def _default_labels(figure: FigureRecord) -> tuple[Text, Text]:
    """As in R, but a formula is left out, since it could be the answer."""

    def named(expression: str) -> Text:
        return (literal(expression),) if _NAME_OR_CALL.fullmatch(expression) else ()

    first = figure.layers[0]
    if first.histogram:
        return named(first.histogram), ("Density" if first.density else "Frequency",)
    if first.curve:
        return (literal(first.over),), ()
    lone = (first.box or first.bars) if len(figure.layers) == 1 else ""
    heights = first.scatter or first.line or first.mark or lone
    return named(first.by if first.box else first.x), named(heights)


def _layer(record: LayerRecord, at: Compiler) -> Layer | None:
    kinds = [kind for kind in _KEYS_OF if getattr(record, kind)]
    if len(kinds) != 1:
        at.fault(f"A layer needs exactly one of: {', '.join(_KEYS_OF)}.")
        return None
    kind = kinds[0]
    for key in record.model_fields_set - {kind, "label", *_KEYS_OF[kind]}:
        at.fault(f'"{key}" does not go with "{kind}".', key)
    values: Expression | Curve
    if kind == "curve":
        if len(record.between) != 2:
            at.fault('A curve needs "between: [low, high]".')
        values = _curve(record, at.with_name(record.over).expression(record.curve, kind), at)
    else:
        values = at.expression(getattr(record, kind), kind)
    x, by, breaks = (
        at.expression(source, key) if (source := getattr(record, key)) else None
        for key in ("x", "by", "breaks")
    )
    label = at.text(record.label, "label")
    return Layer(kind, at.place(), values, label, x, by, breaks, record.density)


def _curve(record: LayerRecord | PlotRecord, height: Expression, at: Compiler) -> Curve:
    at.check_declared(record.set, "set")
    changes = tuple(at.with_name(record.over).named(record.set, "set").items())
    return Curve(height, record.over, at.expressions(record.between, "between"), changes)


def compile_plot(record: PlotRecord, at: Compiler) -> FigureTemplate:
    """A plot that has no values is left out of the solution, and only lint reports it."""
    at, place = at.optional(), at.place()
    if len(record.between) != (0 if record.at else 2):
        at.fault('A plot needs either "between: [low, high]" or "at".')
    positions = at.expression(record.at, "at") if record.at else None
    layers = []
    for label, heights in at.with_name(record.over).named(record.series, "series").items():
        curve = _curve(record, heights, at)
        kind, values = ("bars", heights) if positions else ("curve", curve)
        layers.append(Layer(kind, place, values, (label,), positions))
    for label, position in at.named(record.marks, "marks").items():
        layers.append(Layer("mark", place, position, (label,)))
    return FigureTemplate(tuple(layers), place, (record.title,), (record.axis,))
