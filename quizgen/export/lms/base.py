"""What the grade files of all LMSs have in common. To add an LMS, subclass `Lms`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from quizgen.course.assignment import Assignment
from quizgen.course.roster.columns import is_test_student, person_columns, person_in
from quizgen.course.roster.headings import IDENTIFIERS
from quizgen.course.roster.students import Directory, Person, Student
from quizgen.course.roster.tables import Table
from quizgen.errors import QuizgenError
from quizgen.render.spreadsheets import spreadsheet_text
from quizgen.words import listed, one_line


class GradebookRow(NamedTuple):
    """A row of an LMS's file, and who that is, if they are in the class."""

    cells: Sequence[str]
    person: Person
    student: Student | None


class Lms:
    """A gradebook as an LMS exports it, and the rules for importing it again."""

    name: str
    # A grade column's heading, with the groups `title` and, where the heading holds it, `maximum`.
    heading: re.Pattern[str]
    # Why a cell `is_locked`, and the way forward.
    why_locked = "", ""
    how_to_import = 'Import {file} into {lms} as it is: {students}, in "{columns}".'

    def __init__(self, table: Table) -> None:
        self.table, self.rows = table, table.rows
        self.people = person_columns(table)
        # The match of `heading` in each grade column, by its position.
        self.grades = {
            position: found
            for position, heading in enumerate(table.header)
            if position not in self.people.values()
            and (found := self.heading.fullmatch(heading.strip()))
        }

    def recognised(self) -> bool:
        return bool(self.grades)

    def students(self, directory: Directory, assignment: Assignment) -> list[GradebookRow]:
        """The rows that list people. Only a worksheet needs to know whose `assignment` it is."""
        rows = self._matched(directory, assignment)
        if not any(row.student for row in rows):
            raise QuizgenError(
                "None of its students is on this assignment's roster. Check the course, or run "
                "quizgen issue again with a roster that links the two kinds of identifier."
            )
        return rows

    def _matched(self, directory: Directory, assignment: Assignment) -> list[GradebookRow]:
        everyone = ((cells, person_in(cells, self.people)) for cells in self.rows)
        real = [(cells, p) for cells, p in everyone if p.identifiers and not is_test_student(p)]
        students = directory.match([person for _, person in real])
        return [GradebookRow(*row, student) for row, student in zip(real, students, strict=True)]

    def columns(self, wanted: Sequence[str], assignments: int) -> list[int]:
        """The position of each column that is `wanted` for the marks of so many assignments."""
        found = [self._column(name) for name in wanted]
        if len(set(found)) < len(found):
            raise QuizgenError("Two of these would fill one column. Name each with --column.")
        return found

    def _column(self, wanted: str) -> int:
        def is_wanted(text: str) -> bool:
            return one_line(text).casefold() == one_line(wanted).casefold()

        header = self.table.header
        found = [k for k in self.grades if is_wanted(header[k])]
        found = found or [k for k in self.grades if any(map(is_wanted, self.titles(k)))]
        if len(found) > 1:
            both = " or ".join(f'"{header[k]}"' for k in found)
            raise QuizgenError(f'"{wanted}" could be {both}. Give --column the whole heading.')
        self.check_takes_marks(wanted, found[0] if found else None)
        if not found:
            titles = [f'"{self.titles(k)[0]}"' for k in self.grades]
            raise QuizgenError(
                f'No column of points is called "{wanted}". It has {listed(titles) or "none"}. '
                f"Name one with --column, or make it in {self.name} and download the gradebook "
                "again."
            )
        return found[0]

    def titles(self, column: int) -> list[str]:
        """What a person may call a grade column, the most natural first."""
        return [self.grades[column]["title"]]

    def check_takes_marks(self, wanted: str, column: int | None) -> None:
        """Raises where the LMS's own rules are why a column is missing, or cannot be filled."""

    def maximum(self, column: int) -> Fraction | None:
        text = self.grades[column].groupdict().get("maximum") or ""
        return number_in(re.sub(r",(?=\d{3}(\D|$))", "", text))

    def places_shown(self, cell: str) -> int:
        """The decimal places to which a grade was rounded. Most LMSs drop trailing zeros."""
        return max(2, places_in(cell))

    def is_locked(self, cells: Sequence[str], column: int) -> bool:
        """Whether the importer ignores a grade that replaces this one of a row."""
        return False

    def decimal_mark(self) -> str:
        commas = any(re.fullmatch(r"\d+,\d\d?", row[k]) for row in self.rows for k in self.grades)
        return "," if commas else "."

    def finish(self, filled: Mapping[Student, list[str]], assignment: Assignment) -> list[str]:
        """Adds to the `filled` rows what else the LMS takes, and returns notes on the upload."""
        return []

    def upload(self, columns: Sequence[int], rows: Iterable[Sequence[str]]) -> bytes:
        """These rows, with the marks in these columns, spelt as the LMS spelt its own file."""
        table, kept = self.table, self.kept(columns)
        ending = table.header_line[len(table.header_line.rstrip("\r\n")) :] or "\n"
        # The LMS finds students by their identifiers, so those are echoed exactly.
        exact = {*columns, *(k for role, k in self.people.items() if role in IDENTIFIERS)}

        def safe(cell: str) -> str:
            """A lone dash is Moodle's word for nothing, and no formula."""
            return cell if cell.strip() == "-" else spreadsheet_text(cell)

        def quoted(cell: str) -> str:
            if self.must_quote(cell) or any(c in cell for c in (table.delimiter, '"', "\n", "\r")):
                return '"' + cell.replace('"', '""') + '"'
            return cell

        lines = [[row[k] for k in kept] for row in [table.header, *self.preamble()]]
        lines += [[row[k] if k in exact else safe(row[k]) for k in kept] for row in rows]
        text = "".join(table.delimiter.join(map(quoted, line)) + ending for line in lines)
        return table.byte_order_mark + text.encode(table.encoding)

    def kept(self, columns: Sequence[int]) -> list[int]:
        """The columns of the upload."""
        return sorted({*self.people.values(), *columns})

    def preamble(self) -> list[Sequence[str]]:
        """The rows that stand between the header and the students."""
        return []

    def must_quote(self, cell: str) -> bool:
        return False


def places_in(cell: str) -> int:
    decimals = re.search(r"[.,](\d+)$", cell.strip())
    return len(decimals[1]) if decimals else 0


def number_in(cell: str) -> Fraction | None:
    """The last point or comma is the decimal mark, as Canvas has it."""
    found = re.fullmatch(r"(-?\d[\d.,]{0,20}?)(?:[.,](\d{1,20}))?", cell.strip())
    return Fraction(f"{re.sub('[.,]', '', found[1])}.{found[2] or 0}") if found else None
