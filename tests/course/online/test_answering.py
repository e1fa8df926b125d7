"""The rules of an online sitting, at chosen moments and with no server."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from math import inf

import pytest

from quizgen.course.feedback import feedback_online, feedback_pages
from quizgen.course.marks import record_hand_ins, record_rulings
from quizgen.course.online import answering, mark_saved_answers
from quizgen.course.online.answering import SittingClosed, Typed
from quizgen.course.online.saved import marks_as_checked
from quizgen.course.online.sitting import came_after_sitting, mark_is_released, sitting_of
from quizgen.course.people import set_due, set_extra_time
from quizgen.course.regrading import regrade
from quizgen.course.store import HandIn, PartAnswer, Ruling

DUE = "due: 2031-03-29 12:00\ntimezone: Europe/Berlin\n"
PAST = "due: 2020-03-02 12:00\ntimezone: UTC\n"
HOUR, DAY = 3600, 86400
# The first late instant: 12:01 in Berlin. The clocks go forward in the night after.
LATE = datetime(2031, 3, 29, 11, 1, tzinfo=UTC).timestamp()


class Desk:
    def __init__(self, quiz):
        self.quiz, self.student = quiz, quiz.student("s001")
        self.fields = answering.fields_of(quiz.paper(self.student), False)

    def save(self, texts, now=LATE - DAY, **page):
        typed = Typed(texts, **{"tab": "one"} | page)
        return answering.save(self.quiz, self.student, self.fields, typed, now)[1]

    def check(self, field, text, **page):
        self.save({field: text}, **page)
        answering.check(self.quiz, self.student, self.fields, LATE - DAY)
        return answering.attempts_left(self.at(0), self.fields[field])

    def at(self, now):
        return sitting_of(self.quiz, self.student, now)

    def send_file(self, text, now):
        work = HandIn("a.txt", (PartAnswer("add", "sum", text),), datetime.fromtimestamp(now, UTC))
        record_hand_ins(self.quiz, [(self.student, work)])
        return work


@pytest.mark.parametrize(
    ("late", "ends"),
    [
        pytest.param("", LATE, id="no-policy"),
        pytest.param("late: 100%", LATE, id="nothing-to-earn"),
        pytest.param("late: 30% per hour", LATE + 3 * HOUR, id="hours"),
        pytest.param("late: 50% per day", LATE + DAY - HOUR, id="a-day-by-the-clock"),
        pytest.param("late: 20%", inf, id="flat"),
    ],
)
def test_answers_are_taken_for_as_long_as_they_earn_anything(course, late, ends):
    course.issue(DUE + late)
    with course.open() as quiz:
        desk = Desk(quiz)
        assert desk.at(0).ends == ends
        if ends < inf:
            assert desk.at(ends - 0.5).penalty < 1 and desk.at(ends).penalty == bool(late)
            desk.save({"add.sum": "1"}, ends - 0.5)
            with pytest.raises(SittingClosed):
                desk.save({"add.sum": "2"}, ends)


@pytest.mark.parametrize("feedback", ["after-due", "immediate"])
def test_each_answer_is_as_late_as_its_own_save_and_a_stray_key_makes_none_late(course, feedback):
    course.issue(DUE + f"late: 25% per day\nfeedback: {feedback}")
    right = course.right("s001")
    with course.open() as quiz:
        desk = Desk(quiz)
        desk.save({"add.sum": right["sum"], "add.double": right["double"]}, LATE - 1)
        desk.save({"add.sum": right["sum"] + "x", "frac.value": right["value"]}, LATE)
        desk.save({"add.sum": right["sum"]}, LATE + 5)
        mark_saved_answers(quiz)
    assert course.points() == {"s001": 2 + 4 + 3}


@pytest.mark.parametrize("pressed_finish", [True, False])
def test_no_extra_time_lets_in_one_who_has_seen_their_keys_until_it_is_reopened(
    course, cli, pressed_finish
):
    course.issue(PAST + "late: 10%\ntime_limit: 1 hour")
    with course.open() as quiz:
        desk = Desk(quiz)
        desk.save({"add.sum": "1"}, time.time() - (0 if pressed_finish else 2 * HOUR))
        if pressed_finish:
            answering.finish(quiz, desk.student)
        mark_saved_answers(quiz)
        assert feedback_online(quiz, desk.at(None)).solved
        course.edit("quiz.yaml", "2020-03-02", "2098-03-02")
        assert "1 student may have seen their keys" in cli("regrade", "quiz", "--apply").output
        for more in (("--due", "2099-01-01"), ("--extra-time", "5 hours")):
            assert "add --reopen" in cli("override", "quiz", "s001", *more).output
        answering.restart(quiz, desk.student)
        with pytest.raises(SittingClosed):
            desk.save({"add.sum": "2"}, None)
        assert "may answer again" in cli("override", "quiz", "s001", "--reopen").output
        assert desk.save({"add.sum": "2"}, None) == {}


def test_an_extension_lets_in_one_who_was_shown_no_key(course):
    course.issue(PAST + "versions: 1")
    with course.open() as quiz:
        set_due(quiz, "s002", "2099-01-01")
        desk = Desk(quiz)
        desk.save({"add.sum": "1"}, datetime(2020, 3, 1, tzinfo=UTC).timestamp())
        mark_saved_answers(quiz)
        assert not feedback_online(quiz, desk.at(None)).solved
        set_due(quiz, "s001", "2099-01-01")
        assert desk.at(None).phase == "open"


def test_a_regrade_can_reopen_the_whole_class(issued, cli):
    with issued.open() as quiz:
        desk = Desk(quiz)
        answering.finish(quiz, desk.student)
        for apply, phase in (((), "closed"), (("--apply",), "open")):
            assert "taken again" in cli("regrade", "quiz", "--reopen", *apply).output
            assert desk.at(None).phase == phase


def test_written_feedback_neither_answers_nor_ends_a_sitting_that_is_under_way(course):
    course.issue("time_limit: 1 hour")
    with course.open() as quiz:
        desk = Desk(quiz)
        desk.save({"add.sum": "1"}, None)
        mark_saved_answers(quiz)
        ends = desk.at(None).ends
        for solutions in (None, True):
            [(_, page)] = feedback_pages(quiz, solutions=solutions)
            assert ("The key" in page) == bool(solutions) and desk.at(None).ends == ends
        set_extra_time(quiz, "s001", "50%")
        assert desk.at(None).ends == ends


def test_solutions_that_are_asked_for_end_a_sitting_that_has_no_end(issued):
    with issued.open() as quiz:
        desk = Desk(quiz)
        answering.hand_in(quiz, desk.student)
        for solutions, phase in ((None, "open"), (True, "closed")):
            assert list(feedback_pages(quiz, solutions=solutions))
            assert desk.at(None).phase == phase


@pytest.mark.parametrize("press", [answering.hand_in, answering.finish])
def test_an_empty_sheet_scores_zero_once_it_is_handed_in(course, press):
    course.issue(DUE + "late: 50%")
    with course.open() as quiz:
        desk = Desk(quiz)
        answering.start(quiz, desk.student, LATE - 1)
        mark_saved_answers(quiz)
        assert course.points() == {}
        press(quiz, desk.student, LATE + 1)
        assert course.points() == {"s001": 0}
        if press is answering.hand_in:
            desk.save({"add.sum": course.right("s001")["sum"]}, LATE + 2)
            mark_saved_answers(quiz)
            assert course.points() == {"s001": 1}


def test_an_answer_file_left_blank_scores_zero(issued):
    issued.hand_in("s001", sum="", double="", value="")
    issued.grade(issued.write("bare.txt", issued.text("s002").partition("\n[")[0]))
    assert issued.points() == {"s001": 0, "s002": 0}


def test_work_handed_in_by_file_is_released_where_there_is_no_due_time(issued):
    issued.hand_in("s001")
    with issued.open() as quiz:
        assert mark_is_released(quiz, quiz.student("s001"))


def test_with_no_due_time_only_a_mark_that_rests_on_a_typed_answer_waits(issued):
    with issued.open() as quiz:
        desk = Desk(quiz)
        answering.start(quiz, desk.student)
        desk.send_file("1", LATE - 2 * DAY)
        assert mark_is_released(quiz, desk.student)
        desk.save({"add.sum": "2"})
        mark_saved_answers(quiz)
        assert not mark_is_released(quiz, desk.student)
        desk.save({"add.sum": ""})
        assert not mark_is_released(quiz, desk.student)
        mark_saved_answers(quiz)
        assert mark_is_released(quiz, desk.student)
        desk.save({"add.sum": "3"})
        record_rulings(quiz, desk.student, [Ruling("paper", "1", "", "add")])
        assert mark_is_released(quiz, desk.student)


def test_a_due_time_that_is_set_later_does_not_let_in_one_who_has_seen_their_keys(issued):
    with issued.open() as quiz:
        desk = Desk(quiz)
        answering.finish(quiz, desk.student, LATE - DAY)
        issued.edit("quiz.yaml", "questions:", f"{DUE}questions:")
        regrade(quiz, apply=True)
        quiz.refresh()
        assert desk.at(LATE - 1).terms.due and desk.at(LATE - 1).phase == "closed"


@pytest.mark.parametrize("graded_first", [True, False])
def test_a_key_typed_and_deleted_does_not_take_back_a_file(issued, graded_first):
    right = issued.right("s001")["sum"]
    with issued.open() as quiz:
        desk = Desk(quiz)
        if graded_first:
            desk.send_file(right, LATE - 2 * DAY)
        for text in ("1", ""):
            desk.save({"add.sum": text})
            mark_saved_answers(quiz)
        desk.send_file(right, LATE - 2 * DAY)
    assert issued.points() == {"s001": 2}


@pytest.mark.parametrize(("pressed", "points"), [(LATE - 1, 2), (LATE + 1, 0)])
def test_handing_in_on_time_puts_the_page_in_place_of_an_earlier_file(course, pressed, points):
    course.issue(DUE + "late: 10%")
    with course.open() as quiz:
        desk = Desk(quiz)
        desk.save({"add.sum": course.right("s001")["sum"]})
        answering.hand_in(quiz, desk.student, pressed)
        desk.send_file("1", LATE - HOUR)
    assert course.points() == {"s001": points}


def test_a_file_is_known_to_have_come_after_the_marks_could_be_seen(course):
    course.issue(DUE + "time_limit: 1 hour")
    with course.open() as quiz:
        desk = Desk(quiz)
        assert not came_after_sitting(quiz, desk.student, desk.send_file("1", LATE + 1))
        desk.save({"add.sum": "1"})
        sent = [desk.send_file("2", LATE - DAY + HOUR + seconds) for seconds in (-1, 0)]
        sent += [HandIn("canvas", (), marked_late=late) for late in (False, True)]
        found = [came_after_sitting(quiz, desk.student, one) for one in sent]
        assert found == [False, True, False, True]
        answering.note_keys_shown(quiz, desk.student, [])
        assert came_after_sitting(quiz, desk.student, sent[2])


def test_a_mark_that_may_be_told_has_no_part_of_an_unchecked_answer(course):
    course.issue("feedback: immediate")
    right = course.right("s001")
    with course.open() as quiz:
        desk = Desk(quiz)
        desk.save({"add.sum": right["sum"]})
        mark_saved_answers(quiz)
        assert marks_as_checked(quiz, desk.student) is None
        desk.check("frac.value", "1")
        desk.save({"frac.value": right["value"]})
        mark_saved_answers(quiz)
        assert (marks_as_checked(quiz, desk.student).points, course.points()) == (2, {"s001": 6})


def test_fewer_attempts_after_a_regrade_do_not_become_endless(course):
    course.issue("feedback: immediate\nattempts: 3")
    with course.open() as quiz:
        desk = Desk(quiz)
        desk.check("add.sum", "1")
        desk.save({"add.sum": "2"})
        course.edit("quiz.yaml", "attempts: 3", "attempts: 1")
        regrade(quiz, apply=True)
        assert desk.save({"add.sum": "3"}) == {"add.sum": "locked"}


def test_a_delayed_request_does_not_undo_a_later_one(issued):
    with issued.open() as quiz:
        desk = Desk(quiz)
        desk.save({"add.sum": "12"}, sequence=2)
        desk.save({"add.sum": "1"}, sequence=1)
        assert desk.at(0).answer("add.sum").text == "12"


def test_any_run_of_saves_leaves_few_hand_ins_and_the_mark_of_the_last_answers(issued):
    chance, right = random.Random(3), issued.right("s001")
    worth = {"add.sum": 2, "add.double": 4, "frac.value": 4}
    earned = dict.fromkeys(worth, 0)
    with issued.open() as quiz:
        desk = Desk(quiz)
        for _ in range(60):
            field, kind = chance.choice(list(worth)), chance.randrange(3)
            earned[field] = worth[field] if kind == 0 else 0
            # The clock is sometimes set back.
            text, now = [right[field.split(".")[1]], "", "3"][kind], LATE + chance.uniform(0, 9)
            desk.save({field: text}, now)
            if chance.random() < 0.5:
                mark_saved_answers(quiz)
                marks = quiz.marks_of("s001")
                assert (marks.points if marks else 0) == sum(earned.values())
                assert len(quiz.hand_ins(desk.student)) <= len(worth)


def test_only_the_first_near_miss_is_free_and_a_right_answer_is_kept(course, write_bank):
    write_bank({"pi": "title: Pi\nquestion: Q\nparts: {value: {ask: V, answer: exp(1)}}"})
    course.issue("feedback: immediate", "questions: [pi]")
    with course.open() as quiz:
        desk = Desk(quiz)
        tries = ["2.7", "2(", "2.7", "2.70", "9", "2.7", "2.718"]
        assert [desk.check("pi.value", text) for text in tries] == [3, 3, 3, 2, 1, 1, 0]
        assert desk.save({"pi.value": "1"}) == {"pi.value": "locked"}
    assert course.points() == {"s001": 1}


def test_a_choice_cannot_be_won_by_trying_every_option(course, write_bank):
    options = "[{text: Sure, right: true}, {text: Never}]"
    write_bank({"tf": f"title: T\nquestion: Q\nparts: {{pick: {{ask: W, options: {options}}}}}"})
    course.issue("feedback: immediate", "questions: [tf]")
    with course.open() as quiz:
        desk = Desk(quiz)
        desk.check("tf.pick", "Never")
        assert desk.save({"tf.pick": "Sure"}) == {"tf.pick": "locked"}


def test_attempts_cannot_be_raced_from_many_connections(course):
    course.issue("feedback: immediate\nattempts: 2")
    turn = threading.Lock()

    def guess(number):
        # As in the server, threads take turns at each step, and the store must do the rest.
        with course.open() as quiz:
            with turn:
                desk = Desk(quiz)
            with turn:
                desk.save({"add.sum": str(number)})
            with turn:
                answering.check(quiz, desk.student, desk.fields)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(guess, range(12)))
    with course.open() as quiz:
        answer = Desk(quiz).at(0).answer("add.sum")
    assert answer.spent == len(answer.tries) == 2 and answer.text == answer.tries[-1]
