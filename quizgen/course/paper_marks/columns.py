"""The headings of a table of marks: those that quizgen writes, and those that markers do."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import compress
from typing import NamedTuple

from quizgen.course.assignment import Assignment
from quizgen.course.intake.labels import QUESTION_WORDS, Labels
from quizgen.course.plan import Question
from quizgen.course.roster.headings import ANSWER, TIME, role_of
from quizgen.course.roster.students import normalise, squeezed
from quizgen.errors import QuizgenError
from quizgen.render.paper.content import part_label
from quizgen.render.spreadsheets import Cell, csv_bytes
from quizgen.words import one_line, points_text

_UNIT = r"(?:points?|pts?|p|marks?|score)\b\.?"
_MAXIMUM = re.compile(
    rf"(?:[(\[/]|\bmax\b|\bout of\b)[ :./]*(?:(?:max|out of)[ :.]*)?"
    rf"(\d{{1,5}}(?:[.,]\d{{1,10}})?) ?(?:{_UNIT})? ?[)\]]?$"
)
_QUESTION_NUMBER = rf"(?:{'|'.join(QUESTION_WORDS)})?[ ._#]*(\d{{1,3}})"
_NUMBERED = re.compile(
    _QUESTION_NUMBER + r"[ ._-]*(?:part )?\(?(([a-z])\3*)?\)?(?: *[:(–—-] *[a-z]{3}.*)?[.:]?"
)
_TOTAL = re.compile("total|sum|summe|gesamt|score|points|marks?|grade")


class MarkColumn(NamedTuple):
    """What a column of points is for. A `question` of "" is the row's total."""

    heading: str
    question: str
    # An id or a letter, or "" for the whole question.
    part: str
    # The maximum that the heading states, if it does.
    stated: Fraction | None


def blank_table(assignment: Assignment) -> bytes:
    """A CSV file with a row for each student, and a column for each part."""
    plan = assignment.plan
    columns = [h for k, q in enumerate(plan.questions, 1) for h in _headings(assignment, k, q)]
    is_shown = [True, True, True, plan.versions, assignment.sections]
    about = compress(["student", "name", "code", "version", "section"], is_shown)
    rows: list[list[Cell]] = [[*about, *columns, "total"]]
    for s in assignment.students:
        cells = compress([s.id, s.name, s.code, s.version_name, ", ".join(s.sections)], is_shown)
        rows.append([*cells, *[None] * (len(columns) + 1)])
    return csv_bytes(rows)


def _headings(assignment: Assignment, number: int, question: Question) -> Iterator[str]:
    """A question whose templates are divided differently gets one column."""
    divisions = set()
    for template in map(assignment.template, question.templates):
        weights = [Fraction(part.record.points) for part in template.parts.values()]
        divisions.add(tuple(question.points * weight / sum(weights) for weight in weights))
    worths = divisions.pop() if len(divisions) == 1 else (question.points,)
    for index, worth in enumerate(worths):
        letter = part_label(index).strip("()") if len(worths) > 1 else ""
        yield f"{number}{letter} ({points_text(worth)})"


def mark_columns(labels: Labels, header: Sequence[str]) -> dict[int, MarkColumn]:
    """By position. Raises QuizgenError for a numbered heading that is on no paper."""
    questions = labels.assignment.plan.questions
    by_id = {squeezed(question.id): question.id for question in questions}
    columns, totals, is_numbered = {}, {}, False
    for k, heading in enumerate(map(str.strip, header)):
        text, stated = _without_maximum(heading)
        whole = MarkColumn(heading, by_id.get(squeezed(text), ""), "", stated)
        if numbered := _NUMBERED.fullmatch(text):
            if not 1 <= int(numbered[1]) <= len(questions):
                raise QuizgenError(f'The column "{heading}" is for no question of this paper.')
            question, is_numbered = questions[int(numbered[1]) - 1].id, True
            columns[k] = MarkColumn(heading, question, numbered[2] or "", stated)
        elif _TOTAL.fullmatch(text):
            totals[k] = whole
        # A part may be called "name" or "code", as a column of the blank table is.
        elif role_of(text) not in ("", ANSWER, TIME) or squeezed(text) == "version":
            continue
        elif whole.question:
            columns[k] = whole
        elif place := labels.heading(text):
            columns[k] = MarkColumn(heading, *place, stated)
        elif re.match(_QUESTION_NUMBER, text) and not re.search("comment|note|marker", text):
            raise QuizgenError(f'The column "{heading}" names no part. Head it as in 1a, or 2.')
    for k, total in totals.items():
        # A question may itself be called "total".
        is_taken = is_numbered or any(c.question == total.question for c in columns.values())
        columns[k] = total._replace(question="") if is_taken else total
    return columns


def _without_maximum(heading: str) -> tuple[str, Fraction | None]:
    """From "Q1a points (2)", its label q1a and its maximum."""
    text, stated = one_line(normalise(heading[:200])), None
    if (found := _MAXIMUM.search(text)) and found.start():
        text, stated = text[: found.start()].strip(), Fraction(found[1].replace(",", "."))
    text = re.sub(rf"(?<=.)[ _]\(?(?:{_UNIT}|total)\)?$", "", text)
    return re.sub(r"^(?:total|sum) (?=q?\d)", "", text), stated
