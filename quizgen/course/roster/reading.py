"""Reads the students from a gradebook as downloaded, a plain table or a list."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from quizgen.course.roster.columns import (
    LONGEST_CELL,
    NOTHING,
    is_points_row,
    is_test_student,
    person_columns,
    person_in,
)
from quizgen.course.roster.headings import IDENTIFIERS, LAST_NAME, NAME, SECTION
from quizgen.course.roster.inputs import read_input
from quizgen.course.roster.students import EMAIL, LOGIN, OTHER, Person, normalise
from quizgen.course.roster.tables import SAMPLE_SIZE, Table, read_tables
from quizgen.errors import QuizgenError, located
from quizgen.text_files import TableRow
from quizgen.words import one_line

MAX_STUDENTS = 100_000
_TITLE = re.compile(r"[^@]* [^@]*|[A-Z][a-z]+:?")
_ROUNDED = re.compile(r"\d[.,]\d+[Ee]\+\d+")
_FOOTER = re.compile(r"(?i)(grand )?(total|average)s?( ?[:=]? \d+)?( \w+)?:?|\d+ (students|rows)")


def read_roster(path: Path) -> tuple[list[Person], list[str]]:
    """The students, and a note on each row that was left out."""
    people: dict[tuple[str, ...], Person] = {}
    notes = []
    with located(path):
        tables = read_tables(read_input(path))
        for table in [table for table in tables if table.header] or tables[:1]:
            grouping = section_columns(table)
            for row, person in _people_in(table):
                key = tuple(map(normalise, [person.name, *person.identifiers.values()]))
                # A class list may have a row for each of a student's sections.
                known = people[key].sections or () if key in people else ()
                sections = tuple(dict.fromkeys([*known, *sections_in(row, grouping)]))
                if not person.identifiers or is_test_student(person):
                    name = person.name or one_line(" ".join(row))[:LONGEST_CELL]
                    why = "a test student" if person.identifiers else "which has no identifier"
                    if person.name or not table.header:
                        notes.append(f'{path}:{row.number}: skipped "{name}", {why}.')
                elif key in people and sections == known:
                    notes.append(f"{path}:{row.number}: skipped a repeat of an earlier row.")
                else:
                    people[key] = replace(person, sections=sections if grouping else None)
        _check_class(list(people.values()))
    return list(people.values()), notes


def section_columns(table: Table) -> list[int]:
    return table.positions(SECTION)


def sections_in(cells: Sequence[str], positions: Sequence[int]) -> tuple[str, ...]:
    """A cell is kept whole, since "Lab 1, Monday" may be one section or two."""
    texts = (one_line(cells[k])[:LONGEST_CELL] for k in positions)
    return tuple(text for text in texts if text.lower() not in NOTHING)


def _people_in(table: Table) -> Iterator[tuple[TableRow, Person]]:
    """A row that is no student's has no identifiers."""
    columns, titles = person_columns(table), _count_titles(table)
    if not columns.keys() & {*IDENTIFIERS, NAME, LAST_NAME}:
        raise QuizgenError('No column names the students. Head one "login" or "email".')
    for k, row in enumerate(table.rows):
        if not is_points_row(row):
            yield row, Person(row[0], {}) if k < titles else _checked(row, columns)


def _count_titles(table: Table) -> int:
    """At the top of a list with no known header, the lines that look like no other."""
    firsts = [] if table.header else table.column(0, SAMPLE_SIZE)
    are_titles = [bool(_TITLE.fullmatch(text[:LONGEST_CELL])) for text in firsts]
    count = sum(takewhile(bool, are_titles[:4]))
    return count if count == sum(are_titles) < len(firsts) else 0


def _checked(row: TableRow, columns: Mapping[str, int]) -> Person:
    person = person_in(row, columns)
    ids = list(person.identifiers.values())
    if max(map(len, [person.name, *ids])) > LONGEST_CELL:
        raise QuizgenError(
            f"Line {row.number}: a name or id is over {LONGEST_CELL} characters long."
        )
    if text := next(filter(_ROUNDED.fullmatch, ids), ""):
        raise QuizgenError(
            f'Line {row.number}: a spreadsheet has rounded the id "{text}". Use the file as it '
            "was downloaded."
        )
    first, *others = (one_line(cell) for cell in row if cell.strip())
    # A title, a comment or a total is no student, though it may stand in the column of ids.
    is_title = not others and len(columns) > 1 and " " in first and first in ids
    if is_title or _FOOTER.fullmatch(first) or first.startswith("# "):
        return Person(first, {})
    if not columns.keys() & IDENTIFIERS:
        return Person(person.name, {OTHER: person.name} if person.name else {})
    if len(columns) == 1 and (addressed := re.fullmatch(r"(.*)<(\S+@\S+)>[,;]?", first)):
        return Person(addressed[1].strip(' "'), {EMAIL: addressed[2]})
    if len(columns) == 1 and (named := re.fullmatch(r"(\S*(?:\d{3}|@)\S*) (\D+)", first)):
        return Person(named[2], {EMAIL if "@" in named[1] else OTHER: named[1]})
    return person


def _check_class(people: Sequence[Person]) -> None:
    if not people:
        raise QuizgenError("This roster holds no students.")
    if len(people) > MAX_STUDENTS:
        raise QuizgenError(f"A roster may hold {MAX_STUDENTS:,} students.")
    logins = Counter(normalise(p.identifiers[LOGIN]) for p in people if LOGIN in p.identifiers)
    for login, times in logins.most_common(1):
        if times > 1:
            raise QuizgenError(f'{times} different rows have the login "{login}". Keep one.')
