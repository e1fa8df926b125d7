"""Reads the columns that a template samples from a CSV file, as spreadsheets really save one."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import islice

from quizgen.errors import QuizgenError, suggestion
from quizgen.templates.materials.compiled import Levels
from quizgen.text_files import ROWS_ABOVE_A_HEADER, OpenQuote, TableRow, csv_rows
from quizgen.words import one_line

MOST_LEVELS = 30
_MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "."})
_NUMBER = re.compile(r"[-+]?(\d{1,15}([.,]\d{0,20})?|[.,]\d{1,20})([eE][-+]?\d{1,2})?")
_LIKE_A_NUMBER = re.compile(r"\W*\d")
_LIKE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_TOTAL = re.compile(r"(?i)(grand )?totals?:?|sum|average|mean")

Cells = Sequence[tuple[int, str]]


def read_columns(
    text: str, headings: Mapping[str, str], declared: Mapping[str, Levels]
) -> tuple[dict[str, tuple[str, ...]], dict[str, Levels]]:
    """Each name's numerals, and the levels of those that are text.

    A row that lacks a value is left out, as R's fits leave it out. An error's message completes
    "The file ...".
    """
    delimiter, header, rows = _table(text, list(headings.values()))
    keys = list(map(folded, header))
    for heading in headings.values():
        if keys.count(folded(heading)) > 1:
            raise QuizgenError(f'has two columns headed "{heading}"')
    places = [keys.index(folded(heading)) for heading in headings.values()]
    complete = []
    for row in rows:
        if any(row[len(header) :]):
            raise QuizgenError(f"has more cells in line {row.number} than in its header")
        wanted = TableRow(row.number, (row[k] if k < len(row) else "" for k in places))
        if row != header and _MISSING.isdisjoint(map(str.lower, wanted)):
            complete.append(wanted)
    if not complete:
        raise QuizgenError("has no row with a value in each of these columns")
    labels = [next(filter(None, row)) for row in rows]
    is_total = _TOTAL.fullmatch(labels[-1]) and labels.count(labels[-1]) == 1
    if is_total and complete[-1].number == rows[-1].number:
        raise QuizgenError(f'ends with a row for "{labels[-1]}". Delete line {rows[-1].number}')
    columns, levels = {}, {}
    for k, (name, heading) in enumerate(headings.items()):
        column = [(row.number, row[k]) for row in complete]
        known = {folded(label) for label in declared.get(name, {}).values()}
        numeric = sum(bool(_LIKE_A_NUMBER.match(cell)) for _, cell in column)
        if folded(column[0][1]) not in known and 2 * numeric >= len(column):
            columns[name] = _numerals(column, heading, delimiter)
        else:
            levels[name] = declared.get(name) or _levels(column, heading)
            columns[name] = _codes(column, heading, levels[name])
    return columns, levels


def folded(text: str) -> str:
    """The same for any spelling of a word, and in alphabetical order."""
    return one_line(unicodedata.normalize("NFKD", text)).casefold().rstrip(".")


def _table(text: str, headings: list[str]) -> tuple[str, list[str], list[TableRow]]:
    """The separator is the one under which a row near the top holds the headings."""
    wanted, nearest = set(map(folded, headings)), list[str]()

    def fit(cells: list[str]) -> tuple[int, int]:
        return len(wanted.intersection(map(folded, cells))), len(cells)

    best: tuple[str, int] | None = None
    # With a single column, no comma is a separator.
    for delimiter in ";\t|,":
        try:
            top = list(islice(_rows(text, delimiter), ROWS_ABOVE_A_HEADER))
        except QuizgenError:
            continue
        for position, cells in enumerate(top):
            if fit(cells) > fit(nearest):
                nearest, best = cells, (delimiter, position)
    if best is None:
        list(_rows(text, ","))
        raise QuizgenError("is empty")
    for heading in headings:
        if folded(heading) not in map(folded, nearest):
            close = suggestion(heading, filter(None, nearest))
            raise QuizgenError(f'has no column "{heading}". {close}'.strip())
    return best[0], nearest, list(_rows(text, best[0]))[best[1] + 1 :]


def _rows(text: str, delimiter: str) -> Iterator[TableRow]:
    try:
        for row in csv_rows(text, delimiter, padded=True):
            yield TableRow(row.number, (cell.strip().replace("−", "-") for cell in row))
    except OpenQuote as quote:
        raise QuizgenError(f"has a quote in line {quote.line} that is never closed") from None


def _numerals(column: Cells, heading: str, delimiter: str) -> tuple[str, ...]:
    def refused(number: int, cell: str, reason: str) -> QuizgenError:
        return QuizgenError(f'has "{cell[:40]}" under {heading} in line {number}, which {reason}')

    plainly = "Save plain numbers, with no units or thousands separators"
    for number, cell in column:
        if not _NUMBER.fullmatch(cell):
            raise refused(number, cell, f"is not a number. {plainly}, or list its levels")
    commas, points = ([(n, cell) for n, cell in column if mark in cell] for mark in ",.")
    if commas and points:
        raise refused(*min(commas, points, key=len)[0], f"has another decimal mark. {plainly}")
    doubtful = commas or (points if delimiter == ";" else [])
    if doubtful and all(_LIKE_THOUSANDS.fullmatch(cell) for _, cell in doubtful):
        advice = "Save it with commas between cells, decimal points and no thousands separators"
        raise refused(*doubtful[0], f"could be in thousands. {advice}")
    return tuple(map(_numeral, (cell for _, cell in column)))


def _numeral(cell: str) -> str:
    return format(Decimal(cell.replace(",", ".")).normalize(), "f")


def _levels(column: Cells, heading: str) -> Levels:
    """In alphabetical order, as R has them, and each as it is most often spelt."""
    spellings = Counter(one_line(cell) for _, cell in column).most_common()
    labels = {folded(label): label for label, _ in reversed(spellings)}
    if len(labels) > MOST_LEVELS:
        raise QuizgenError(
            f'has text under {heading}, such as "{column[0][1][:40]}", but too many different '
            f"values for a factor, which has at most {MOST_LEVELS}"
        )
    return {code: labels[key] for code, key in enumerate(sorted(labels), 1)}


def _codes(column: Cells, heading: str, levels: Levels) -> tuple[str, ...]:
    codes = {folded(label): str(code) for code, label in levels.items()}
    for number, cell in column:
        if folded(cell) not in codes:
            raise QuizgenError(
                f'has "{cell[:40]}" under {heading} in line {number}, which is not among its levels'
            )
    return tuple(codes[folded(cell)] for _, cell in column)
