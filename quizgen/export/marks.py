"""Marks as plain CSV, xlsx or JSON, with each part's points, mistakes and answer."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Literal

from quizgen.batch import Track, untracked
from quizgen.course.assignment import Assignment
from quizgen.course.roster.students import Student
from quizgen.course.store import Marks, PartMark
from quizgen.render.spreadsheets import Cell, csv_bytes, workbook_bytes
from quizgen.words import plain_number

MarksFormat = Literal["csv", "xlsx", "json"]


def _all_marks(
    assignment: Assignment, students: Sequence[Student], missing_zero: bool, track: Track
) -> Iterator[Marks]:
    """Students with held work are left out, since what they have earned is not known."""
    left_out = {*assignment.held(), *assignment.excused()}
    for student in track([s for s in students if s not in left_out], "Exporting"):
        if marks := assignment.marks_of(student):
            yield marks
        elif missing_zero:
            yield Marks(student, (), Fraction(0))


def export_marks(
    assignment: Assignment,
    format: MarksFormat,
    *,
    missing_zero: bool = False,
    section: str = "",
    track: Track = untracked,
) -> bytes:
    """The students who have a mark or, with `missing_zero`, all of them."""
    with assignment.reading():
        students = assignment.in_section(section) if section else assignment.students
        marks = _all_marks(assignment, students, missing_zero, track)
        records = (_record(each, assignment.plan.points) for each in marks)
        return file_of(format, records, _rows(assignment, marks))


def file_of(
    format: MarksFormat, records: Iterable[Mapping[str, object]], rows: Iterable[Sequence[Cell]]
) -> bytes:
    """JSON reads only the `records`, and puts one on each line. A table reads only the `rows`."""
    if format == "json":
        return b"[\n%s\n]\n" % b",\n".join(json.dumps(record).encode() for record in records)
    return (workbook_bytes if format == "xlsx" else csv_bytes)(rows)


def _status(marks: Marks) -> str:
    return "missing" if not marks.parts else "review" if marks.awaiting_review else "graded"


def _record(marks: Marks, possible: Fraction) -> dict[str, object]:
    questions = {
        question: {
            "template": parts[0].template,
            "points": plain_number(marks.points_of(question)),
            "possible": plain_number(sum((part.possible for part in parts), Fraction(0))),
            "override": marks.questions[question].reason if question in marks.questions else "",
            "parts": {
                part.part: {
                    "answer": part.answer,
                    "status": part.status,
                    "points": plain_number(part.points),
                    "possible": plain_number(part.possible),
                    "mistakes": part.mistakes,
                    "followed": part.followed,
                    "near_miss": part.near_miss,
                    "review": part.review,
                    "decided": part.decided,
                    "late": part.late,
                    "on_paper": part.on_paper,
                }
                for part in parts
            },
        }
        for question, parts in marks.by_question().items()
    }
    return {
        "student": marks.student.id,
        "name": marks.student.name,
        "sections": marks.student.sections,
        "points": plain_number(marks.points),
        "possible": plain_number(possible),
        "exact_points": str(marks.points),
        "status": _status(marks),
        "override": marks.reason,
        "questions": questions,
    }


def _rows(assignment: Assignment, records: Iterator[Marks]) -> Iterator[list[Cell]]:
    places = {
        (question.id, part): None
        for question in assignment.plan.questions
        for template in question.templates
        for part in assignment.template(template).parts
    }
    headings = [f"{q} {p} {what}" for what in ("points", "mistakes", "answer") for q, p in places]
    yield ["student", "name", "points", "possible", "status", "late", "override", *headings]
    for marks in records:
        by_place = {(part.question, part.part): part for part in marks.parts}
        parts = [by_place.get(place) for place in places]
        wholes = (whole.reason for whole in marks.questions.values())
        reasons = dict.fromkeys([marks.reason, *wholes, *(part.decided for part in marks.parts)])
        yield [
            marks.student.id,
            marks.student.name,
            marks.points,
            assignment.plan.points,
            _status(marks),
            Fraction(max((part.late for part in marks.parts), default=0)),
            " ".join(filter(None, reasons)),
            *(part.points if part else None for part in parts),
            *(_mistakes(part) if part else None for part in parts),
            *(part.answer if part else None for part in parts),
        ]


def _mistakes(part: PartMark) -> str:
    return "(near miss)" if part.near_miss else " or ".join(map(" + ".join, part.explanations))
