from datetime import UTC, datetime

import pytest

from quizgen.course.feedback import (
    feedback_of,
    feedback_online,
    feedback_pages,
    solutions_to_withhold,
)
from quizgen.course.marks import set_extension
from quizgen.course.online import sitting_of, start
from quizgen.course.people import reopen, set_due, set_extra_time
from quizgen.course.regrading import regrade


def withheld(course, day, student=None):
    with course.open() as quiz:
        now = datetime(2026, 9, day, tzinfo=UTC)
        return solutions_to_withhold(quiz, student and quiz.student(student), now)


def test_a_shared_solution_waits_for_everyone_who_can_still_hand_in(course):
    course.edit("bank/coin.yaml", "integer(1, 3)", "integer(2, 2)")
    course.issue("due: 2026-09-21\ntimezone: UTC\nlate: 50% per day", "questions: [add, coin]")
    course.grade(course.table([["student", "next"], ["s001", "3"], ["s002", "3"]]))
    everyone = {(id, "coin") for id in ("s001", "s002", "s003")}
    assert withheld(course, 20) == everyone
    assert withheld(course, 22) == everyone - {("s003", "coin")}
    assert withheld(course, 23) == set()
    with course.open() as quiz:
        set_extension(quiz, quiz.student("s002"), datetime(2026, 9, 25))
    assert withheld(course, 23, "s001") == {("s001", "coin")}
    # Their own keys would end their extension.
    assert withheld(course, 23, "s002") == {("s002", "add"), ("s002", "coin")}
    assert withheld(course, 26) == set()


def test_a_question_with_the_same_answer_for_everyone_is_one_problem(course):
    course.edit("bank/coin.yaml", "integer(1, 3)", "integer(1, 900)")
    course.edit("bank/coin.yaml", "answer: k + 1", "answer: sqrt(2)")
    course.issue("due: 2026-09-21\ntimezone: UTC", "questions: [add, coin]")
    assert withheld(course, 20) == {(id, "coin") for id in ("s001", "s002", "s003")}
    assert withheld(course, 20, "s002") == {("s002", "coin")}


# `j` is 1 or 2, so two of three students have the same.
BESIDE = """
title: A shared part beside a drawn one
draw: {k: "integer(1000, 900000)", j: "integer(1, 2)"}
question: Take <<k>> and <<j>>.
parts:
  own: {ask: Own, answer: k + j}
  other: {ask: Other, %s}
"""
OPTIONS = "options: [{text: One, right: %s}, {text: Two, right: %s}]"


@pytest.mark.parametrize(
    ("part", "rests_on"),
    [
        pytest.param("answer: sqrt(2)", "", id="fixed"),
        pytest.param("answer: k - k + 5", "", id="fixed-in-effect"),
        pytest.param("answer: 7*j", "j", id="few-values"),
        pytest.param("answer: 7*k", "k", id="drawn"),
        pytest.param(OPTIONS % ("true", "false"), "", id="fixed-choice"),
        pytest.param(OPTIONS % ("j < 2", "j > 1"), "j", id="choice-by-scenario"),
        pytest.param(OPTIONS % ("k < 450000", "k >= 450000"), "k", id="drawn-choice"),
        pytest.param("rubric: [Adds], model_answer: It is <<k>>.", "", id="written"),
    ],
)
def test_one_shared_key_withholds_its_question(course, part, rests_on):
    course.write("bank/beside.yaml", BESIDE % part)
    course.issue("due: 2026-09-21\ntimezone: UTC", "questions: [beside]")
    values = {id: course.values(id).get(rests_on) for id in ("s001", "s002", "s003")}
    sharing = [id for id, value in values.items() if [*values.values()].count(value) > 1]
    assert withheld(course, 20) == {(id, "beside") for id in sharing}


def test_a_corrected_key_is_shared_or_not_as_it_now_is(course):
    course.write("bank/beside.yaml", BESIDE % "answer: 7*k")
    course.issue("due: 2026-09-21\ntimezone: UTC", "questions: [beside]")
    for old, new, count in (("7*k", "7*11", 3), ("7*11", "7*k", 0)):
        course.edit("bank/beside.yaml", old, new)
        with course.open() as quiz:
            regrade(quiz, apply=True)
        assert len(withheld(course, 20)) == count


def test_a_classmate_holds_back_a_solution_until_their_own_time_is_up(course):
    course.issue("versions: 1\ntime_limit: 1 day", "questions: [coin]", "login\ns001\ns002")
    course.grade(course.table([["student", "next"], ["s001", "3"], ["s002", "3"]]))
    with course.open() as quiz:
        start(quiz, quiz.student("s002"), datetime(2026, 9, 20, 12, tzinfo=UTC).timestamp())
        assert withheld(course, 21, "s001") and not withheld(course, 22, "s001")
        set_extra_time(quiz, "s002", "100%")
        assert withheld(course, 22, "s001") and not withheld(course, 23, "s001")


PAST = "versions: 1\ndue: 2020-03-02 12:00\ntimezone: UTC\n"


def fate(course, student, answer, when=None):
    rows = [["student", "next", "Timestamp"], [student, answer, when]]
    return course.fates(course.table([row if when else row[:2] for row in rows]))[0]


@pytest.mark.parametrize(
    ("late", "is_online", "waits"),
    [("", True, False), ("", False, True), ("late: 20%", True, True)],
)
def test_nobody_waits_for_an_absentee_whom_the_server_has_shut_out(course, late, is_online, waits):
    course.issue(PAST + late, "questions: [coin]")
    fate(course, "s001", "3")
    with course.open() as quiz:
        if is_online:
            start(quiz, quiz.student("s002"), datetime(2020, 3, 1, tzinfo=UTC).timestamp())
        assert bool(solutions_to_withhold(quiz)) == waits


def test_keys_that_were_released_stay_so_and_a_late_file_that_may_copy_them_is_held(course, cli):
    course.issue(PAST + "late: 20%", "questions: [coin]")
    fate(course, "s001", "3")
    with course.open() as quiz:
        # The record comes before the first page, which is as far as this run gets.
        next(feedback_pages(quiz, solutions=True))
        assert feedback_of(quiz, "s001").solved == ["coin"]
    assert [fate(course, id, "4") for id in ("s001", "s002")] == ["held", "held"]
    assert fate(course, "s002", "4", "2020-03-03 10:00") == "graded"
    assert fate(course, "s002", "2") == "held"
    assert "already out, in: coin" in cli("override", "quiz", "s003", "--due", "2099-01-01").output
    assert fate(course, "s003", "4") == "graded"
    with course.open() as quiz:
        assert not feedback_of(quiz, "s001").solved
        set_due(quiz, "s003", None)
        reopen(quiz, "s003")
    assert fate(course, "s003", "2") == "graded"


def test_a_classmate_whose_own_page_had_no_key_cannot_resubmit_a_shared_one(course):
    course.issue(PAST, "questions: [coin]", "login\ns001\ns002")
    assert [fate(course, id, "3") for id in ("s001", "s002")] == ["graded", "graded"]
    with course.open() as quiz:
        list(feedback_pages(quiz, solutions=False))
        assert fate(course, "s002", "4") == "graded"
        assert feedback_online(quiz, sitting_of(quiz, quiz.student("s001"))).solved
    assert fate(course, "s002", "2") == "held"


def test_once_late_work_earns_nothing_only_an_extension_holds_a_key_back(course):
    course.issue(PAST + "late: 100%", "questions: [coin]")
    fate(course, "s001", "3", "2020-03-01 10:00")
    assert withheld(course, 20, "s001") == set()
    with course.open() as quiz:
        set_due(quiz, "s003", "2026-09-25")
    assert withheld(course, 20, "s001") == {("s001", "coin")} <= withheld(course, 20)
    assert withheld(course, 27, "s001") == set()
