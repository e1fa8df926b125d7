"""Which columns of a table say who each row is, and the person in a row."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from statistics import mode

from quizgen.course.roster.headings import (
    ALIAS,
    FIRST_NAME,
    IDENTIFIERS,
    LAST_NAME,
    NAME,
    STUDENT,
)
from quizgen.course.roster.students import (
    CANVAS,
    EMAIL,
    LOGIN,
    NUMBER,
    OTHER,
    Directory,
    Person,
    squeezed,
)
from quizgen.course.roster.tables import SAMPLE_SIZE, Table
from quizgen.errors import QuizgenError
from quizgen.words import one_line

LONGEST_CELL = 200
NOTHING = {"", "-", "n/a", "#n/a", "null"}
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
_ID = re.compile(r"\S*\d\S*|[a-z._-]+")
_LOGIN = re.compile(r"[a-z][\w.-]*")
_NAME = re.compile(r"(?![a-z]+$)[^\d@]{2,}|[^\x00-\x7f]")
_SEVERAL_WORDS = re.compile(r"(?s).* .*")
_TEST_NAMES = {"studenttest", "teststudent", "zzstudentzzdemo"}


def person_columns(table: Table) -> dict[str, int]:
    """The position of each kind of identifier and of the names, in the file's order."""
    if not table.header:
        return _guessed(table)
    columns: dict[str, int] = {}
    for k in table.positions(*IDENTIFIERS, STUDENT, NAME, FIRST_NAME, LAST_NAME):
        columns.setdefault(table.roles[k], k)
    headings = set(map(squeezed, table.header))
    is_canvas = headings & {"sisloginid", "sisuserid"} or any(map(is_points_row, table.rows[:2]))
    if OTHER in columns and is_canvas:
        columns[CANVAS] = columns.pop(OTHER)
    elif "starttime" in headings:
        # Microsoft Forms numbers its responses under "ID".
        columns.pop(OTHER, None)
    samples = [table.column(k, SAMPLE_SIZE) for k in range(len(table.header))]
    if STUDENT in columns:
        k = columns.pop(STUDENT)
        if CANVAS in columns or (
            _mostly(_SEVERAL_WORDS, samples[k]) and columns.keys() & IDENTIFIERS
        ):
            columns.setdefault(NAME, k)
        else:
            columns[OTHER] = k
    for k, cells in enumerate(samples):
        if k not in columns.values() and _mostly(_EMAIL, cells):
            columns.setdefault(EMAIL, k)
    if FIRST_NAME in columns and NAME not in columns:
        # Surnames under a heading that we do not know stand beside the first names.
        unknown = set(table.positions("")).difference(columns.values())
        for k in (columns[FIRST_NAME] + 1, columns[FIRST_NAME] - 1):
            if k in unknown and _are_names(samples[k]):
                columns.setdefault(LAST_NAME, k)
    return dict(sorted(columns.items(), key=lambda pair: pair[1]))


def identifier_columns(table: Table, directory: Directory, taken: Collection[int]) -> list[int]:
    """For a table of answers or marks: every column, not yet `taken`, that identifies students."""
    people = person_columns(table) if table.header else {}
    found = set(table.positions(*IDENTIFIERS, STUDENT))
    found |= {people[EMAIL]} if EMAIL in people else set()
    # A number that Canvas gave one student may be the student number of another.
    found = found.difference(taken, [people.get(NAME), people.get(CANVAS)])
    sample = table.rows[:SAMPLE_SIZE]

    def is_enough(columns: Collection[int]) -> bool:
        known = sum(any(directory.find(row[k]) for k in columns) for row in sample)
        return known * 2 >= len(sample) > 0

    if not is_enough(found):
        # A form may ask for the id in any words, so the cells must tell.
        others = (k for k in table.positions("", OTHER) if k not in taken and is_enough([k]))
        found.update(islice(others, 1))
    return sorted(found)


def identifier_in(cell: str) -> str:
    """Without Brightspace's #, or what a spreadsheet adds to keep leading zeros. "" if none."""
    text = re.sub(r'^[#\']|^="(.*)"$|^(\d+)\.0$', r"\1\2", one_line(cell))
    return "" if text.lower() in NOTHING else text


def person_in(cells: Sequence[str], columns: Mapping[str, int]) -> Person:
    found = {role: one_line(cells[k]) for role, k in columns.items() if k < len(cells)}
    whole, last = found.get(NAME, ""), found.get(LAST_NAME, "")
    # Beside first names, a column headed "name" holds surnames.
    names = [last or whole, found[FIRST_NAME]] if FIRST_NAME in found else [whole or last]
    identifiers = {
        kind: text for kind in found if kind in IDENTIFIERS and (text := identifier_in(found[kind]))
    }
    return Person(", ".join(filter(None, names)), identifiers)


def is_test_student(person: Person) -> bool:
    """Canvas's Student View, Blackboard's preview user or Brightspace's demo student."""
    login, name = person.identifiers.get(LOGIN, "").lower(), squeezed(person.name)
    may_be_student_view = CANVAS in person.identifiers and NUMBER not in person.identifiers
    if may_be_student_view and (name in _TEST_NAMES or re.fullmatch("[0-9a-f]{40}", login)):
        return True
    return login.endswith("_previewuser") or name == "zzstudentzzdemo"


def is_points_row(cells: Sequence[str]) -> bool:
    """Canvas states each column's maximum in a row of its own."""
    return "pointspossible" in map(squeezed, cells[:2])


def _guessed(table: Table) -> dict[str, int]:
    """The columns of a list with no header, from what they hold."""
    rows = table.rows[:SAMPLE_SIZE]
    width = mode(map(len, rows)) if rows else 1
    # A title fills only one cell.
    body = Table([row for row in rows if sum(map(bool, map(str.strip, row))) > 1] or rows)
    samples = list(map(body.column, range(width)))
    if len(rows) == 1 and width > 3 and not any(map(_are_names, samples)):
        raise QuizgenError("Put each student on a line of their own.")
    columns: dict[str, int] = {}
    for k, cells in enumerate(samples):
        if _mostly(_EMAIL, list(filter(None, cells))):
            columns.setdefault(EMAIL, k)
        elif width == 1 or (_mostly(_ID, cells) and _variety(cells) > 0.7):
            if OTHER not in columns or _mostly(_LOGIN, cells):
                columns.setdefault(ALIAS if OTHER in columns else OTHER, k)
        elif _are_names(cells):
            columns.setdefault(FIRST_NAME if columns.get(NAME) == k - 1 else NAME, k)
    if not columns.keys() & IDENTIFIERS:
        raise QuizgenError('No column names the students. Add a header, such as "login,name".')
    return columns


def _are_names(cells: Sequence[str]) -> bool:
    return _mostly(_NAME, cells) and _variety(cells) > 0.25


def _variety(cells: Sequence[str]) -> float:
    """The share of a column's cells that differ: 1 for ids, and near 0 for sections."""
    return len(set(cells) - {""}) / max(1, sum(map(bool, cells)))


def _mostly(pattern: re.Pattern[str], cells: Sequence[str]) -> bool:
    return sum(bool(pattern.fullmatch(cell[:LONGEST_CELL])) for cell in cells) * 2 > len(cells)
