"""Reads markers' tables into rows of students and cells."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from quizgen.course.intake.labels import Labels
from quizgen.course.paper_marks.columns import MarkColumn, mark_columns
from quizgen.course.roster.columns import (
    identifier_columns,
    identifier_in,
    person_columns,
    person_in,
)
from quizgen.course.roster.headings import STUDENT, role_of
from quizgen.course.roster.inputs import read_input
from quizgen.course.roster.students import Directory, Student, squeezed
from quizgen.course.roster.tables import Table, read_tables
from quizgen.errors import Fault, Place, QuizgenError, located
from quizgen.words import listed

ABSENT = ("absent", "abs")
_EMPTY = ("", "-", "–", "—", "?", "na", "n/a")
_NO_STUDENT = re.compile(
    r"(?i)\W*((class|grand|max|maximum|out of|points|possible|available|marks?|score|total|sum"
    r"|average|avg|mean|median|min|minimum|sd|st\.? ?dev|count|n)\b\W*)+"
)


@dataclass(frozen=True)
class MarkRow:
    """One student's row. Empty cells are left out."""

    place: Place
    student: Student
    # The version that they wrote, or "" if the table does not say.
    version: str
    marks: Sequence[tuple[MarkColumn, str]]
    totals: Sequence[str]


def read_rows(
    labels: Labels, path: Path, faults: list[Fault], notes: list[str]
) -> Iterator[MarkRow]:
    """From every sheet that has columns of points. Adds to `faults` and `notes` as it goes."""
    with located(path):
        sheets = [_headed(labels, table) for table in read_tables(read_input(path))]
    if not any(columns for _, columns in sheets):
        raise QuizgenError(
            f'{path} has no column of points for a part or a question. Head it "student,1a,1b,2", '
            "or fill in the table that quizgen print wrote."
        )
    for table, columns in sheets:
        name = f"{path}{table.sheet}"
        if columns:
            yield from _rows(name, table, columns, labels.assignment.directory, faults, notes)
        elif table.rows:
            notes.append(f"{name} holds no marks.")


def _headed(labels: Labels, table: Table) -> tuple[Table, dict[int, MarkColumn]]:
    """Under the row that names parts or questions, with its columns. A total alone gives none."""

    def columns_in(cells: Sequence[str]) -> dict[int, MarkColumn]:
        # A row of marks has numbers too, but it has a student.
        if labels.assignment.directory.find_all(c for c in cells if not c.strip().isdigit()):
            return {}
        columns = mark_columns(labels, cells)
        return columns if any(column.question for column in columns.values()) else {}

    def is_header(cells: Sequence[str]) -> bool:
        try:
            return bool(columns_in(cells))
        except QuizgenError:
            return bool(table.header)

    if not columns_in(table.header):
        table = replace(table, header=()).headed_by(is_header)
    return table, columns_in(table.header)


def _rows(
    name: str,
    table: Table,
    columns: Mapping[int, MarkColumn],
    directory: Directory,
    faults: list[Fault],
    notes: list[str],
) -> Iterator[MarkRow]:
    header, people = [heading.strip() for heading in table.header], person_columns(table)
    others = [k for k in range(len(header)) if k not in columns]
    versions = [k for k in others if squeezed(header[k]) == "version"][:1]
    ids = identifier_columns(table, directory, [*columns, *versions])
    ids = ids or ([] if people else others[:1])
    unread = (k for k in table.positions("") if header[k] and k not in (*columns, *ids, *versions))
    if headings := [f'"{header[k]}"' for k in unread]:
        notes.append(f"{name}: these columns are not read: {listed(headings)}.")
    for row in table.rows:
        place, cells = Place(name, row.number), [cell.strip() for cell in row]
        filled = [(columns[k], cells[k]) for k in columns if cells[k].lower() not in _EMPTY]
        marks = [(column, text) for column, text in filled if column.question]
        totals = [text for column, text in filled if not column.question]
        # A formula for the total shows 0 on a row that is otherwise empty.
        if not marks and not "".join(totals).strip("0.,"):
            continue
        absent = [text for _, text in filled if text.lower() in ABSENT]
        if absent and all(text in absent for _, text in marks):
            marks, totals = [(c, absent[0]) for c in columns.values() if c.question], []
        texts = {header[k]: identifier_in(cells[k]) for k in ids}
        name_in_row = person_in(cells, people).name
        try:
            student = _student(directory, texts, name_in_row)
        except QuizgenError as error:
            # A row of averages is skipped, but not that of a Max whose login is mistyped.
            label = [text for text in (*texts.values(), name_in_row) if text]
            label = label or [cells[k] for k in others if cells[k]][:1]
            if not (label and all(map(_NO_STUDENT.fullmatch, label))):
                faults.append(Fault(place, str(error)))
            continue
        if table.spills(row):
            why = "This row has more cells than the header. Is a decimal comma not in quotes?"
            faults.append(Fault(place, why))
            continue
        yield MarkRow(place, student, cells[versions[0]] if versions else "", marks, totals)


def _student(directory: Directory, texts: Mapping[str, str], name: str) -> Student:
    """All that a row says must agree, since one column may have been sorted without the others."""
    found = []
    for heading, text in texts.items():
        if student := text and directory.find(text):
            found.append(student)
        elif text and "code" in squeezed(heading):
            raise QuizgenError(f'No paper of this assignment has the code "{text[:60]}".')
        elif text and role_of(heading) in (STUDENT, ""):
            name = name or text
    named = directory.named(name)
    typed = [text for text in texts.values() if text and text != name]
    if len(named) == 1 and (found or not typed):
        found.append(named[0])
    if len(set(found)) > 1:
        raise QuizgenError(f"This row names both {' and '.join(map(str, dict.fromkeys(found)))}.")
    if found:
        return found[0]
    if named and not typed:
        raise QuizgenError(f'"{name}" could be {" or ".join(map(str, named))}.')
    raise QuizgenError(directory.why_unknown(next(iter(typed), name)[:60]))
