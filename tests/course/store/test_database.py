import shutil
import sqlite3
import zlib
from collections import Counter
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import pytest

from quizgen import QuizgenError
from quizgen.course import review
from quizgen.course.assignment import open_assignment
from quizgen.course.enrolment import enrol
from quizgen.course.issuing import issue
from quizgen.course.marks import record_hand_ins
from quizgen.course.roster.students import Person
from quizgen.course.store import HandIn, PartAnswer


def test_a_newer_or_damaged_store_is_refused(issued):
    with closing(sqlite3.connect("quiz/assignment.sqlite")) as db:
        db.execute("PRAGMA user_version = 3")
    with pytest.raises(QuizgenError, match="newer quizgen"):
        issued.open()
    issued.write("quiz/assignment.sqlite", "not a database" * 20)
    with pytest.raises(QuizgenError, match=r"sqlite is damaged: file is not a database"):
        issued.open()
    with pytest.raises(QuizgenError, match="not an issued assignment"):
        open_assignment("bank")


@pytest.mark.parametrize("junk", [b"junk", zlib.compress(b'[{"part": 1}]'), None])
@pytest.mark.parametrize(
    "column",
    [
        "marks.parts",
        "marks.judgements",
        "variants.problem",
        "students.record",
        "hand_ins.record",
        "rulings.ruling",
    ],
)
def test_a_damaged_record_gets_a_clear_error(course, column, junk):
    shutil.copytree(Path(__file__).parents[1] / "version1", "quiz")
    with course.open() as quiz:
        review.override(quiz, "s001", Fraction(1), reason="Seen")
    with closing(sqlite3.connect("quiz/assignment.sqlite")) as db, db:
        db.execute("UPDATE {} SET {} = ?".format(*column.split(".")), [junk])
    with course.open() as quiz, pytest.raises(QuizgenError, match=r"sqlite is damaged: .* backup"):
        review.override(quiz, "s001", Fraction(2), reason="Seen")


def test_one_student_s_operations_do_not_grow_with_the_class(course):
    """Counted in SQLite's own steps, which a busy machine does not change."""
    course.write("quiz.yaml", "questions: [add, coin]")
    steps = Counter()
    for size in (10, 300):
        issue("quiz.yaml", "quiz", count=size, bank="bank")
        with course.open() as quiz:
            quiz.store._db.set_progress_handler(lambda size=size: steps.update([size]), 1)
            [(student, _)] = enrol(quiz, [Person("", {"login": f"new{size}"})])
            hand_in = HandIn("web", (PartAnswer("coin", "next", "2"),))
            record_hand_ins(quiz, [(quiz.student(student.code), hand_in)])
            review.override(quiz, student.id, Fraction(1), reason="Seen")
    assert steps[300] < 1.2 * steps[10]


def test_an_open_assignment_sees_what_another_connection_changed(issued, cli):
    with issued.open() as quiz:
        assert (quiz.plan.points, len(quiz.students)) == (10, 3)
        issued.issue(roster="login\ns004")
        issued.edit("quiz.yaml", "points: 6", "points: 16")
        cli("regrade", "quiz", "--apply")
        with quiz.reading():
            assert (quiz.plan.points, len(quiz.students)) == (20, 4)
