"""A file that is handed in once the server may have shown the keys."""

from datetime import UTC, datetime

from quizgen.course import online as answering
from quizgen.course.online import mark_saved_answers


def test_it_is_held_until_the_instructor_accepts_it(course, cli):
    course.issue("due: 2020-03-02 12:00\ntimezone: UTC")
    with course.open() as quiz:
        student = quiz.student("s001")
        fields = answering.fields_of(quiz.paper(student), False)
        typed = answering.Typed({"add.sum": "0"}, tab="one")
        answering.save(quiz, student, fields, typed, datetime(2020, 3, 1, tzinfo=UTC).timestamp())
        mark_saved_answers(quiz)
    rows = [[id, "2020-03-02 13:00", course.right(id)["sum"]] for id in ("s001", "s002")]
    table = course.table([["student", "submitted", "add.sum"], *rows])
    assert "--accept after-sitting" in cli("grade", "quiz", table).output
    assert course.points() == {"s001": 0, "s002": 2}
    cli("grade", "quiz", table, "--accept", "after-sitting")
    assert course.points() == {"s001": 2, "s002": 2}
