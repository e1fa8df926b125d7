"""Users' text files: from bytes to text, and from CSV to rows. Rosters and data both use these."""

import csv
import io
from collections.abc import Iterable, Iterator

from quizgen.errors import QuizgenError

# A header is looked for among so many rows, since a title and notes may stand above it.
ROWS_ABOVE_A_HEADER = 30


class TableRow(list[str]):
    """The cells of a row, with its number in the file."""

    def __init__(self, number: int, cells: Iterable[str]) -> None:
        super().__init__(cells)
        self.number = number


class OpenQuote(QuizgenError):
    """A quote in a CSV file is opened in this line, and never closed."""

    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line

    def __str__(self) -> str:
        return f"Line {self.line}: a quote is opened and never closed."


def decode(content: bytes) -> tuple[str, str]:
    """The text, without any byte order mark, and its encoding."""
    from bs4.dammit import UnicodeDammit

    if not content:  # It would log that characters were lost.
        return "", "utf-8"
    found = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252", "latin-1"])
    return found.unicode_markup or "", found.original_encoding or "utf-8"


def csv_rows(text: str, delimiter: str, *, padded: bool = False) -> Iterator[TableRow]:
    """The rows that hold anything. If `padded`, spaces may stand before a cell's opening quote."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=padded)
    number = 1
    try:
        for cells in reader:
            # A quote left open swallows the rows below it, and the line end of the last.
            last = cells[-1] if cells else ""
            if last.endswith(("\n", "\r")) and delimiter in last.partition("\n")[2]:
                raise OpenQuote(number)
            if any(map(str.strip, cells)):
                yield TableRow(number, cells)
            number = reader.line_num + 1
    except csv.Error:
        # What was swallowed has outgrown the longest cell that the reader takes.
        raise OpenQuote(number) from None
