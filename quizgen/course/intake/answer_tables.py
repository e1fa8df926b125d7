"""Answers in a table: a row for each answer, or a row for each student as forms export them."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import starmap

from quizgen.course.intake.labels import Labels
from quizgen.course.intake.marks_tables import holds_marks
from quizgen.course.intake.submissions import Submission, submissions_in
from quizgen.course.intake.table_times import row_timings, time_columns
from quizgen.course.intake.timing import DAY_ZERO, TimeReader, Timing
from quizgen.course.roster.columns import identifier_columns, identifier_in, person_columns
from quizgen.course.roster.headings import ANSWER, PART, QUESTION, is_form_record, role_of
from quizgen.course.roster.students import OTHER
from quizgen.course.roster.tables import Table
from quizgen.course.roster.workbooks import DateCell, FormulaCell
from quizgen.course.store import PartAnswer
from quizgen.errors import QuizgenError
from quizgen.text_files import TableRow
from quizgen.words import one_line

_AS_DATE = "may have been turned into a date by a spreadsheet"
_AS_FORMULA = "was turned into a formula by a spreadsheet"
_AS_ACCOUNTS = "may be a negative number, as a spreadsheet shows one"
_MONTH = r"(jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_DATE = re.compile(
    rf"(\d\d?[-. /]+{_MONTH}([-. /]+\d+)?|{_MONTH}[-. /]+\d+(,? \d+)?"
    r"|\d\d?(?P<gap>[-./])\d\d?(?P=gap)(19|20)?\d\d|(19|20)\d\d[-/]\d\d?[-/]\d\d?)( \d\d?:\d\d.*)?",
    re.IGNORECASE,
)
_FORMULA_ERROR = re.compile(r"#[A-Z/0]+[!?]|Err:\d+")
_ANONYMOUS = re.compile(r"(?i)an[oóô]n[iy]m\w{0,3}|anoniem|匿名")


class AnswerTable:
    """A table that may hold answers, and what each of its columns is for."""

    def __init__(self, source: str, table: Table, labels: Labels, reader: TimeReader) -> None:
        self._source, self._labels, self._reader = source, labels, reader
        # No other heading need be in a language that we know.
        table = table.headed_by(self._names_a_part)
        self._may_be_pasted = any("\n" in cell for row in table.rows for cell in row)
        if self._may_be_pasted and "\n" not in "".join(first := table.rows[0]):
            table = table.headed_by(lambda cells: cells is first)
        self._table = table
        # Whether each row is one answer, with a column that says to what.
        self._is_long = ANSWER in table.roles and bool(table.positions(QUESTION, PART))
        self._places = self._answer_columns()
        self._times = time_columns(table, self._places, reader)
        taken = {*self._places, *self._times, *self._response_numbers()}
        self._ids = identifier_columns(table, labels.assignment.directory, taken)
        self._unread = [] if self._is_long else self._unread_columns({*taken, *self._ids})

    @property
    def unread(self) -> list[str]:
        """The headings that were not understood."""
        headings = (self._table.header[k].strip() for k in self._unread)
        return list(filter(None, headings)) if self._places else []

    def submissions(self) -> list[Submission]:
        table, labels = self._table, self._labels
        if not (table.header and table.rows and (self._places or self._may_be_pasted)):
            return []
        rows = zip(table.rows, row_timings(table, self._times, self._reader), strict=True)
        if not self._places:
            return [found for row, timing in rows for found in self._pasted_in(row, timing)]
        if not self._ids:
            raise QuizgenError('No column names the students. Head one "student".')
        runs_on = self._is_long or QUESTION in table.roles
        found = _gathered(starmap(self._answers_in, rows), runs_on=runs_on)
        given = [answer for submission in found for answer in submission.answers]
        if not any(labels.place(answer.question, answer.part) for answer in given):
            first = f"{given[0].question} {given[0].part}".strip()[:60]
            raise QuizgenError(
                f'No row matches a part of this assignment. The first is for "{first}".'
            )
        are_marks = not self._is_long and holds_marks(labels, table.header, self._places, found)
        return [replace(one, may_be_marks=True) for one in found] if are_marks else found

    def _names_a_part(self, cells: Sequence[str]) -> bool:
        """A bare number does not count, since it may as well be an answer."""
        worded = (cell for cell in cells if any(map(str.isalpha, cell[:300])))
        return any(map(self._labels.heading, worded))

    def _answer_columns(self) -> dict[int, tuple[str, str]]:
        """The question and part that each heading names, with "" for what the rows say."""
        table = self._table
        if self._is_long:
            return {table.roles.index(ANSWER): ("", "")}
        columns: dict[tuple[str, str], int] = {}
        for k in table.positions(""):
            heading = table.header[k]
            place = ("", heading) if QUESTION in table.roles else self._labels.heading(heading)
            if place and heading.strip() and columns.setdefault(place, k) != k:
                both = f'"{table.header[columns[place]]}" and "{heading}"'
                raise QuizgenError(f"The columns {both} are for the same part. Keep one.")
        return {k: place for place, k in columns.items()}

    def _response_numbers(self) -> list[int]:
        """A form numbers its rows under "ID", which must not be taken for students 1, 2 and 3."""
        table = self._table
        ids = [k for k in table.positions(OTHER) if "code" not in table.header[k].lower()]
        # Microsoft Forms puts the start and end times next.
        if not ids or (ids == [0] and {1, 2} <= self._times.keys()):
            return ids
        return [k for k in ids if k != person_columns(table).get(OTHER)]

    def _unread_columns(self, used: Collection[int]) -> list[int]:
        """Those that may hold answers all the same. A part may be called "first" or "time"."""
        header = self._table.header
        unknown = {k for k in self._table.positions("") if not is_form_record(header[k])}
        both = (k for k, text in enumerate(header) if role_of(text) and self._labels.heading(text))
        return sorted(unknown.difference(used).union(both))

    def _submission(self, row: TableRow, timing: Timing) -> Submission:
        """With no answers yet."""
        texts = (identifier_in(row[k]) for k in self._ids)
        # A form that records no account says "anonymous" in its place.
        identifiers = tuple(text for text in texts if text and not _ANONYMOUS.fullmatch(text))
        sender = next((text for text in identifiers if "@" in text), "")
        return Submission(f"{self._source}:{row.number}", identifiers, [], timing, sender)

    def _pasted_in(self, row: TableRow, timing: Timing) -> Iterator[Submission]:
        """A form may ask for the whole answer file in one box."""
        for cell in row:
            for file in submissions_in("", cell, self._labels) if "\n" in cell else ():
                own = self._submission(row, timing)
                names = (*file.identifiers, *own.identifiers)
                yield replace(
                    file, source=own.source, identifiers=names, timing=timing, sender=own.sender
                )

    def _answers_in(self, row: TableRow, timing: Timing) -> Submission:
        table, found = self._table, self._submission(row, timing)
        question, part = (
            row[table.roles.index(role)].strip() if role in table.roles else ""
            for role in (QUESTION, PART)
        )
        for k, place in self._places.items():
            if question or self._is_long:
                place = question, part if self._is_long else place[1].strip()
            text, suspicion = self._cell(row, k)
            if "\n" in row[k] and not suspicion and self._labels.is_prose(*place):
                text = "\n".join(row[k].strip().splitlines())
            found.answers.append(PartAnswer(*place, text, suspicion))
        for k in self._unread:
            if text := one_line(row[k]):
                found.extras.append(f"{table.header[k].strip() or f'column {k + 1}'}: {text}")
        return found

    def _cell(self, row: TableRow, k: int) -> tuple[str, str]:
        """An answer's text, and why it may not be what was typed."""
        table = self._table
        if not table.spills(row):
            return _unconverted(row[k])
        # A list that was typed without quotes has spilled past the last column.
        if self._is_long and k == len(table.header) - 1:
            return _unconverted(table.delimiter.join(row[k:]).rstrip(table.delimiter))
        return one_line(row[k]), "is in a row with more cells than the header"


def _gathered(rows: Iterable[Submission], *, runs_on: bool) -> list[Submission]:
    """A student's rows add up to one submission, until one of them answers a part again.

    With `runs_on`, a row that names nobody may go on from the one above.
    """
    submissions: list[Submission] = []
    above = None
    open_ones: dict[object, tuple[Submission, set[tuple[str, str]]]] = {}
    for row in rows:
        if runs_on and above and above.identifiers == row.identifiers and row.timing.is_blank:
            row = replace(row, timing=above.timing)
        labels = {(answer.question, answer.part) for answer in row.answers}
        first, seen = open_ones.get((row.identifiers, row.timing), (None, set()))
        if first and row.identifiers and seen.isdisjoint(labels):
            first.answers.extend(row.answers)
            first.extras.extend(row.extras)
            seen |= labels
        else:
            first = row
            open_ones[row.identifiers, row.timing] = row, labels
            submissions.append(row)
        if row.identifiers:
            above = first
        elif above and runs_on:
            # That is too unsure to mark, but not to show to a person.
            lost = (answer for answer in row.answers if answer.text)
            above.strays.extend((a.question, f"{row.source}: {a.text}") for a in lost)
    return submissions


def _unconverted(cell: str) -> tuple[str, str]:
    """A cell's text, and what a spreadsheet may have done to it, or ""."""
    text = one_line(cell).removeprefix("'")
    if isinstance(cell, FormulaCell) or _FORMULA_ERROR.fullmatch(text):
        return text.removeprefix("="), _AS_FORMULA
    if isinstance(cell, DateCell):
        # In words, since 2026-01-02 is also a subtraction.
        return f"the date {text.removesuffix(' 00:00:00')}", _AS_DATE
    if re.fullmatch(r"\(\d+(\.\d+)?\)", text):
        return text, _AS_ACCOUNTS
    return text, _AS_DATE if _looks_like_a_date(text) else ""


def _looks_like_a_date(text: str) -> bool:
    if re.fullmatch(r"[0-9]{5}", text):
        # A spreadsheet puts 1/2 in the current year, and may then show it as a count of days.
        return abs(int(text) - (datetime.now() - DAY_ZERO).days) < 800
    return len(text) < 40 and bool(_DATE.fullmatch(text))
