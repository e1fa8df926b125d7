"""Writes a variant's data as CSV files."""

import csv
import io
from collections.abc import Mapping, Sequence

from graders import WrongShape
from quizgen.errors import FileError
from quizgen.problems.drawing.variant import Variant, blamed_on
from quizgen.templates.materials.compiled import labels_of
from quizgen.templates.model import Expression


def data_files(variant: Variant) -> dict[str, str]:
    files = {}
    for name, columns in variant.template.materials.data.items():
        cells = {heading: _cells(variant, column) for heading, column in columns.items()}
        first = next(iter(cells))
        for heading, column in cells.items():
            if len(column) != len(cells[first]):
                lengths = f"{first} has {len(cells[first])} rows, but {heading} has {len(column)}"
                raise FileError.at(columns[heading].place, f"In {name}, {lengths}.")
        files[name] = _csv(cells)
    return files


def _cells(variant: Variant, column: Expression) -> list[str]:
    data = variant.data(column)
    with blamed_on(column.place):
        if data.floats.ndim != 1:
            raise WrongShape("is not a vector, so it cannot be a column of a data file")
        if levels := variant.template.materials.levels_of(column):
            return labels_of(data.floats.tolist(), levels)
    return data.decimals


def _csv(columns: Mapping[str, Sequence[str]]) -> str:
    rows = zip(*columns.values(), strict=True)
    csv.writer(out := io.StringIO(), lineterminator="\n").writerows([list(columns), *rows])
    text = out.getvalue()
    # Excel takes a file that starts with ID for another format, and needs a mark to read UTF-8.
    if text.startswith("ID"):
        text = f'"{(first := next(iter(columns)))}"{text[len(first) :]}'
    return text if text.isascii() else f"\ufeff{text}"
