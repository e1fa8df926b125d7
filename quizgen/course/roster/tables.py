"""Reads a CSV file or a workbook into tables, each with its header and its rows."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from quizgen.course.roster.headings import header_position, known_headings, role_of
from quizgen.course.roster.inputs import read_input
from quizgen.course.roster.workbooks import MAX_CELLS, read_sheets, workbook_format
from quizgen.errors import QuizgenError
from quizgen.text_files import ROWS_ABOVE_A_HEADER, TableRow, csv_rows, decode

# What a column holds is judged from so many rows.
SAMPLE_SIZE = 200
_MOST_COLUMNS = 2000
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


@dataclass(frozen=True)
class Table:
    """A CSV file or one sheet of a workbook, as text."""

    # Each row below the header that holds anything. None is shorter than the header.
    rows: Sequence[TableRow]
    # Empty where the file has none.
    header: Sequence[str] = ()
    # Follows the file's name in messages, as in " (sheet 2)". "" if the file has only one.
    sheet: str = ""
    # How a CSV file is spelt. The header's line has its quotes and its line end.
    delimiter: str = ","
    header_line: str = ""
    encoding: str = "utf-8"
    byte_order_mark: bytes = b""

    @cached_property
    def roles(self) -> list[str]:
        """The `role_of` each heading."""
        return list(map(role_of, self.header))

    def positions(self, *roles: str) -> list[int]:
        return [k for k, role in enumerate(self.roles) if role in roles]

    def column(self, k: int, most: int | None = None) -> list[str]:
        """The first `most` cells of a column, or all of them, without their padding."""
        return [row[k].strip() if k < len(row) else "" for row in self.rows[:most]]

    def spills(self, row: TableRow) -> bool:
        """Whether a row goes on past the header's last column."""
        return any(map(str.strip, row[len(self.header) :]))

    def headed_by(self, is_header: Callable[[Sequence[str]], bool]) -> "Table":
        """If no header was found, takes the first row of several cells that `is_header`."""
        top = enumerate(() if self.header else self.rows[:ROWS_ABOVE_A_HEADER])
        return self._headed_at(next((k for k, row in top if row[1:] and is_header(row)), None))

    def _headed_at(self, start: int | None) -> "Table":
        if start is None:
            return self
        first = self.rows[start]
        width = max(k + 1 for k, cell in enumerate(first) if cell.strip())
        if width > _MOST_COLUMNS or width * len(self.rows) > MAX_CELLS:
            raise QuizgenError(
                f"A table may have {_MOST_COLUMNS:,} columns and {MAX_CELLS:,} cells."
            )
        # Files that were joined end to end repeat their header.
        body = (row for row in self.rows[start + 1 :] if row != first)
        rows = [TableRow(row.number, row + [""] * (width - len(row))) for row in body]
        return replace(self, header=first[:width], rows=rows)


def read_table(path: Path) -> Table:
    """Of a workbook's sheets, the first that has a header, or else the first."""
    return max(read_tables(read_input(path)), key=lambda t: bool(t.header), default=Table([]))


def read_tables(content: bytes, *, formulas: bool = False) -> list[Table]:
    """One for each sheet. With `formulas`, a computed cell gives its formula, not its value."""
    if not workbook_format(content):
        return [_from_text(content)]
    tables, sheets = [], read_sheets(content, formulas)
    for number, sheet in enumerate(sheets, 1):
        rows = [
            TableRow(n, cells) for n, cells in enumerate(sheet, 1) if any(map(str.strip, cells))
        ]
        table = Table(rows, sheet=f" (sheet {number})" if len(sheets) > 1 else "")
        tables.append(table._headed_at(header_position(rows[:ROWS_ABOVE_A_HEADER])))
    return tables


def _from_text(content: bytes) -> Table:
    text, encoding = decode(content)
    if content.startswith((b"%PDF", b"PK\3\4", b"{\\rtf")) or "\0" in text[:16]:
        raise QuizgenError("This is not plain text, CSV or a spreadsheet.")
    if "\0" in text:
        number = text.count("\n", 0, text.index("\0")) + 1
        raise QuizgenError(f"Line {number} holds a NUL byte, so this is not plain text.")
    # Neither the fence round a pasted table nor Excel's note of the separator is a row.
    text = re.sub(r'(?m)^(```\w*|\A"?sep=."?)(?=[\r\n]|\Z)', "", text)
    delimiter = max(",;\t|:", key=lambda candidate: _separator_fit(text[:100_000], candidate))
    lines = list(io.StringIO(text, newline=""))
    rows = list(csv_rows(text, delimiter))
    start = header_position(rows[:ROWS_ABOVE_A_HEADER])
    line = "" if start is None else lines[rows[start].number - 1]
    mark = next(filter(content.startswith, _BYTE_ORDER_MARKS), b"")
    return Table(rows, (), "", delimiter, line, encoding, mark)._headed_at(start)


def _separator_fit(top: str, delimiter: str) -> tuple[int, ...]:
    """The separator is the one that brings out known headings, or else splits the most rows.

    A general sniffer is misled by the commas in answers such as 1.2, 3.4 and in "Lee, Ann".
    """
    reader = csv.reader(io.StringIO(top, newline=""), delimiter=delimiter)
    rows = list(islice(filter(None, reader), ROWS_ABOVE_A_HEADER))
    known, widths = max(map(known_headings, rows), default=0), set(map(len, rows))
    # Moodle offers colons, but so do times and answer files.
    if delimiter == ":" and known < 2 and (len(widths) != 1 or min(widths) < 4):
        return ()
    return known, sum(len(row) > 1 for row in rows), delimiter not in ",:"
