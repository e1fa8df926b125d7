"""The keys of a template that describe its data and figures."""

from typing import Annotated

from pydantic import BeforeValidator

from quizgen.templates.record_base import OneOrMore, Record, about

MAX_ROWS = 10_000


def _named_after_themselves(value: object) -> object:
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        return value
    if len(set(names)) < len(names):
        raise ValueError("a column is listed twice")
    return {name: name for name in names}


def _numbered_from_one(value: object) -> object:
    return {str(k): label for k, label in enumerate(value, 1)} if isinstance(value, list) else value


Columns = Annotated[dict[str, str], BeforeValidator(_named_after_themselves)]
Labels = Annotated[dict[int, str], BeforeValidator(_numbered_from_one)]


class SampleRecord(Record):
    """Rows that are drawn from a CSV file in the bank's folder."""

    source: str = about("The CSV file, relative to the template.", alias="from")
    rows: int | None = about("How many to draw. All, by default.", None, ge=1, le=MAX_ROWS)
    columns: Columns = about("The columns to use, or each name with its heading.", min_length=1)


class LayerRecord(Record):
    """One thing that a figure shows. It has exactly one of the first seven keys."""

    scatter: str = about("The heights of points.", "")
    line: str = about("Heights to join from left to right, or one height for a level line.", "")
    curve: str = about("The height of a curve, in terms of the name in `over`.", "")
    bars: str = about("The heights of bars.", "")
    histogram: str = about("Values to count in bins.", "")
    box: str = about("Values to summarise in a box plot.", "")
    mark: str = about("The position of a vertical line.", "")
    x: str = about("The positions of a scatter, a line or bars. 1, 2, ... by default.", "")
    by: str = about("Groups, for a scatter, a line or a box plot.", "")
    label: str = about("Its name in the legend, or beneath a box.", "")
    over: str = about("The name that runs along a curve: a variable, or a new name.", "t")
    between: list[str] = about("The two ends of a curve.", [], max_length=2)
    set: dict[str, str] = about("Values or steps that change along a curve.", {})
    breaks: str = about("A histogram's edges, or roughly how many bins it has.", "")
    density: bool = about("Whether a histogram has an area of 1.", False)


class FigureRecord(Record):
    """A plot of a problem's own numbers."""

    layers: OneOrMore[LayerRecord] = about("What it shows.", min_length=1, max_length=12)
    title: str = ""
    xlab: str = about("The label of the horizontal axis.", "")
    ylab: str = about("The label of the vertical axis.", "")
    alt: str = about("A description for those who cannot see it.", "")


class PlotRecord(Record):
    """Curves or bars that are drawn from a problem's own numbers."""

    title: str
    axis: str = about("The label of the horizontal axis.")
    over: str = about("The name that runs along the axis: a variable, or a new name.", "t")
    between: list[str] = about("The two ends of the axis, for curves.", [], max_length=2)
    at: str = about("A vector of positions on the axis, for bars.", "")
    set: dict[str, str] = about("Values or steps that change along the axis.", {})
    series: dict[str, str] = about("Each curve's or set of bars' label and expression.")
    marks: dict[str, str] = about("Labelled positions on the axis.", {})


class MaterialsRecord(Record):
    """A template's data and figures."""

    data: dict[str, Columns] = about(
        "Each student's CSV files: a list of names, or each heading with its expression.",
        {},
        max_length=8,
    )
    levels: dict[str, Labels] = about(
        "The labels of a factor: a list for the codes 1, 2, ..., or each code with its label.", {}
    )
    sample: SampleRecord | None = about("Rows to draw from a CSV file.", None)
    figures: dict[str, FigureRecord] = about("Plots, used as <<name>>.", {}, max_length=26)
    plots: list[PlotRecord] = about("Pictures that close the worked solution.", [], max_length=4)
