import random
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from fractions import Fraction

import pytest

from quizgen.course import online
from quizgen.course.assignment import open_assignment
from quizgen.course.marks import record_hand_ins
from quizgen.course.online import mark_saved_answers
from quizgen.course.people import set_excused, set_withdrawn
from quizgen.course.regrading import regrade
from quizgen.course.review import override
from quizgen.course.store import HandIn, PartAnswer
from quizgen.web.lti import passback, services

CANVAS = "https://canvas.instructure.com/lti/submission"


@pytest.fixture
def marked(linked):
    """Ana has launched, and has 6 of 10 points that are not yet sent."""
    linked.launch(linked.ana())
    linked.hand_in("ana", half="1")
    return linked


def set_points(site, points, student="ana"):
    with site.open() as quiz:
        override(quiz, student, points if points is None else Fraction(points), reason="Appeal")


def hand_in_now(site, text):
    with site.open() as quiz:
        work = HandIn("form", (PartAnswer("next", "next", text),), datetime.now(UTC))
        record_hand_ins(quiz, [(quiz.student("ana"), work)])


def test_the_gradebook_follows_overrides_and_regrades(marked, lms):
    for points, percent in [(None, 60), (9, 90), (0, 0), (None, 60)]:
        if lms.accepted:
            set_points(marked, points)
        marked.send()
        assert lms.percent("u1") == percent
    template = marked.folder.parent / "bank/next.yaml"
    template.write_text(template.read_text("utf-8").replace("points: 6", "points: 1"), "utf-8")
    with marked.open() as quiz:
        regrade(quiz, apply=True)
    # As if the server had been stopped meanwhile.
    marked.send(marked.new_process())
    marked.send()
    assert lms.percent("u1") == 20 and len(lms.accepted) == 5


def test_a_mark_that_is_gone_is_taken_back_but_a_withdrawn_student_keeps_theirs(marked, lms):
    marked.launch(marked.ben())
    marked.hand_in("ben")
    marked.send()
    with marked.open() as quiz:
        set_withdrawn(quiz, "ana", True)
        set_excused(quiz, "ben", True)
    marked.send()
    assert (lms.percent("u1"), lms.percent("u2")) == (60, None)
    assert "1 excused" in marked.text()


def test_nothing_is_sent_until_the_student_may_see_it(site, lms, wait):
    site.issue(f"due: {datetime.now(UTC) + timedelta(hours=1):%Y-%m-%d %H:%M}\ntimezone: UTC")
    site.register(site.invite())
    site.launch(site.teacher())
    site.approve()
    site.launch(site.ana())
    hand_in_now(site, "((")
    site.send()
    assert not lms.accepted and "1 not yet shown to the student" in site.text()
    lms.take_any_token()
    wait(3700)
    site.send()
    [score] = lms.accepted
    assert score["gradingProgress"] == "PendingManual" and "scoreGiven" not in score
    assert "1 awaiting review" in site.text()
    set_points(site, 5)
    site.send()
    assert lms.percent("u1") == 50
    # Canvas must count one attempt, which was on time.
    assert [one[CANVAS]["new_submission"] for one in lms.accepted] == [True, False]
    assert datetime.fromisoformat(score["submission"]["submittedAt"]) <= datetime.now(UTC)


def test_an_unchecked_answer_reaches_the_gradebook_only_when_time_is_up(linked, lms, wait):
    linked.issue("feedback: immediate\ntime_limit: 5 minutes", name="timed")
    linked.launch(linked.ana(custom={"assignment": "timed"}))
    with open_assignment(linked.folder / "timed") as quiz:
        ana, paper = quiz.student("ana"), quiz.paper("ana")
        k, fields = int(paper.items[0].problem.values["k"]), online.fields_of(paper, False)
        online.save(quiz, ana, fields, online.Typed({"next.next": str(k + 1)}))
        online.check(quiz, ana, fields)
        online.save(quiz, ana, fields, online.Typed({"next.half": f"{k}/2"}))
        mark_saved_answers(quiz)
    lms.take_any_token()
    for percent in (60, 100):
        linked.send()
        assert lms.percent("u1", "timed-ours") == percent
        wait(301)


def test_each_section_gets_its_own_students_marks(marked, lms):
    marked.launch(marked.teacher(context="evening"))
    marked.approve("Course evening")
    marked.launch(marked.ben(context="evening"))
    marked.hand_in("ben")
    marked.send()
    assert set(lms.cells) == {("quiz-ours", "u1"), ("quiz-evening", "u2")}


def test_an_outage_is_shown_and_retried_ever_more_slowly(marked, lms, wait):
    tries = []
    lms.take_any_token()
    lms.on_score = lambda score: tries.append(second) or ("<html>Maintenance", 503)
    for second in range(0, 40, 5):  # noqa: B007
        marked.send()
        wait(5)
    assert tries == [0, 5, 15, 35]
    assert "1 waiting. The LMS refused the mark (503: SERVICE UNAVAILABLE).Ana" in marked.text()
    lms.on_score = lambda score: None
    marked.post("/retry")
    marked.send()
    assert lms.percent("u1") == 60 and "waiting" not in marked.text()


@pytest.mark.parametrize("status", [422, 500])
def test_one_refused_mark_holds_up_no_other(marked, lms, wait, status):
    marked.launch(marked.ben())
    marked.hand_in("ben")
    lms.take_any_token()
    lms.on_score = lambda score: ("Not a student", status) if score["userId"] == "u1" else None
    marked.send()
    wait(6)
    marked.send()
    assert lms.percent("u2") == 100 and f"({status}: Not a student).Ana" in marked.text()


def test_a_slow_lms_stalls_no_page_and_its_late_score_does_not_win(marked, lms):
    arrived, release = threading.Event(), threading.Event()

    def stall(score):
        lms.on_score = lambda score: None
        arrived.set()
        release.wait(20)

    lms.on_score = stall
    sender = threading.Thread(target=marked.send)
    sender.start()
    assert arrived.wait(20)
    assert marked.who(marked.ben()) == "ben"
    set_points(marked, 9)
    marked.send(other := marked.new_process())
    assert not lms.accepted
    release.set()
    sender.join()
    marked.send(other)
    assert [score["scoreGiven"] for score in lms.accepted] == [6, 9]


def test_a_score_whose_reply_was_lost_is_written_over(marked, lms, monkeypatch):
    marked.send()
    monkeypatch.setattr(services, "SECONDS_TO_WAIT", 0.3)
    lms.on_score = lambda score: time.sleep(0.4)
    set_points(marked, 9)
    marked.send(task := marked.new_process())
    assert "did not answer within 0.3 seconds" in marked.text()
    monkeypatch.setattr(services, "SECONDS_TO_WAIT", 15)
    lms.on_score = lambda score: time.sleep(0.2)
    set_points(marked, None)
    marked.post("/retry")
    marked.send(task)
    assert lms.percent("u1") == 60 and len(lms.accepted) > 1


def test_crashes_and_failures_in_any_order_end_with_the_latest_mark(marked, lms, wait, monkeypatch):
    class Killed(BaseException):
        pass

    def unreliable(self, *arguments):
        if (fate := rng.choice(["before", "after", "", ""])) != "before":
            put_score(self, *arguments)
        if fate:
            raise Killed

    rng, put_score = random.Random(2), services.LmsClient.put_score
    lms.take_any_token()
    tasks = [marked.passback, marked.new_process()]
    with monkeypatch.context() as patch:
        patch.setattr(services.LmsClient, "put_score", unreliable)
        for step in range(1, 21):
            set_points(marked, Fraction(step, 2))
            lms.on_score = lambda score: rng.choice([None, None, ("", 500), ("", 409)])
            with suppress(Killed):
                marked.send(rng.choice(tasks))
            wait(rng.choice([0, 50, 50]))
            passback.retry_now(marked.course.store)
    lms.on_score = lambda score: None
    wait(1000)
    marked.send()
    taken = [score["scoreGiven"] for score in lms.accepted]
    assert taken == sorted(taken) and len(taken) > 2 and taken[-1] == 10
