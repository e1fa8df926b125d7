"""Each progress report stands for a moment at which a server saves a student's answers."""

import pytest

from quizgen.course.assignment import open_assignment
from quizgen.course.enrolment import enrol
from quizgen.course.issuing import issue
from quizgen.course.marks import record_hand_ins
from quizgen.course.regrading import regrade
from quizgen.course.roster.students import Person
from quizgen.course.store import HandIn, PartAnswer, Store


@pytest.fixture
def server(issued, monkeypatch):
    monkeypatch.setattr(Store, "seconds_to_wait", 0)
    with open_assignment("quiz", served=True) as quiz:
        yield quiz


def meanwhile(*steps):
    waiting = list(steps)

    def track(items, label):
        if waiting:
            waiting.pop(0)()
        return items

    return track


def save(server, student, text):
    hand_in = HandIn("online", (PartAnswer("add", "sum", text),))
    return lambda: record_hand_ins(server, [(server.student(student), hand_in)])


def test_answers_saved_during_a_regrade_get_the_new_marks(issued, server):
    issued.hand_in("s001")
    issued.edit("quiz.yaml", "points: 6", "points: 12")
    track = meanwhile(save(server, "s002", issued.right("s002")["sum"]))
    with issued.open() as quiz:
        regrade(quiz, apply=True, track=track)
    assert issued.points() == {"s001": 16, "s002": 4}


def test_a_student_who_enrols_during_an_issue_gets_the_new_question_too(issued, server):
    issued.edit("quiz.yaml", "points: 4}", "points: 4}\n  - coin")
    steps = (
        lambda: enrol(server, [Person("", {"login": "new"})]),
        save(server, "s001", issued.right("s001")["sum"]),
    )
    issue("quiz.yaml", "quiz", roster="roster.csv", track=meanwhile(*steps))
    with server.reading():
        assert [len(paper.items) for paper in server.papers()] == [3] * 4
        assert (server.marks_of("s001").points, server.marks_of("s001").possible) == (2, 11)


def test_a_long_read_holds_up_no_answer_and_the_file_at_rest_stands_alone(issued, server):
    with issued.open() as reader, reader.reading():
        save(server, "s001", "1")()
        assert reader.marks_of("s001") is None
    server.store.close()
    with issued.open() as quiz:
        assert quiz.marks_of("s001") and not quiz.store.is_served
