"""Simulated students on a bank of twelve drills, a third of which expose each mistake."""

import pytest

from quizgen import Bank
from quizgen.practice.learner import DAY
from quizgen.practice.session import Session
from quizgen.practice.tutor import Tutor


def play(tutor, problems=1, mistake=""):
    for _ in range(problems):
        attempt = tutor.next()
        if mistake in attempt.part.mistakes:
            attempt.answer(attempt.part.mistakes[mistake])
        attempt.answer(attempt.part.key)
    return [work.template for work in tutor.works[-problems:]]


def test_a_student_who_is_always_right_sees_each_template_once_in_order(drills):
    assert play(Tutor(drills, seed=0), 12) == sorted(drills)


@pytest.mark.parametrize("topic", "abc")
def test_a_persistent_mistake_is_met_twice_as_often_and_bars_no_topic(drills, topic):
    met = play(Tutor(drills, seed=0), 60, f"slip-{topic}")
    assert sum(id.startswith(topic) for id in met) >= 2 * 60 / 3
    assert set(met) == set(drills)


def test_a_student_who_is_never_right_still_reaches_everything(drills):
    tutor = Tutor(drills, seed=0)
    for _ in range(48):
        tutor.next().skip()
    assert set(tutor.learner.skills) == set(drills)


def test_a_mistake_returns_with_fresh_numbers_and_a_reason(drills):
    tutor = Tutor(drills, seed=0)
    play(tutor, 1, "slip-a")
    again = tutor.next()
    assert "slip-a" in again.part.mistakes
    assert again.problem.values != tutor.reopen(0).problem.values
    assert "you slipped" in again.work.why


def test_numbers_that_hide_the_mistake_are_passed_over():
    text = """
    title: Squares
    draw: {x: "pick(2, 2, 2, 3, 5)"}
    steps: {answer: x^2}
    mistakes: {doubled: {says: No., replace: {answer: 2*x}}}
    question: Square <<x>>.
    parts: {answer: {ask: It, answer: answer}}
    """
    tutor = Tutor(Bank({"squares": text.encode()}), seed=0)
    while not tutor.learner.habits:
        play(tutor, 1, "doubled")
    play(tutor, 6, "doubled")
    assert "2" not in [tutor.reopen(k).problem.values["x"] for k in range(-6, 0)]


def test_a_mistake_that_fresh_numbers_hardly_ever_expose_is_still_tested_again(history):
    text = """
    title: Rare
    draw: {x: "integer(1, 400)"}
    steps: {answer: x + 7}
    mistakes: {rare: {says: No., replace: {answer: "if(x = 341, 0, answer)"}}}
    question: Add 7 to <<x>>.
    parts: {answer: {ask: It, answer: answer}}
    """
    bank = Bank({"rare": text.encode()})
    seed = next(s for s in range(2000) if bank["rare"].draw(s).values["x"] == "341")
    play(Tutor(bank, history=history, seed=seed), 1, "rare")
    again = Tutor(bank, history=history).next()
    assert (again.work.purpose, "rare" in again.part.mistakes) == ("mistake", True)


def test_a_mistake_fades_and_goes_and_can_come_back(drills):
    tutor, states = Tutor(drills, seed=0), []
    for number in range(14):
        play(tutor, 1, "" if number else "slip-a")
        states.append(tutor.learner.habits["slip-a"].state)
    assert list(dict.fromkeys(states)) == ["persisting", "fading", "gone"]
    play(tutor, 12, "slip-a")
    assert tutor.learner.habits["slip-a"].state == "persisting"


def test_avoiding_a_mistake_with_a_hint_does_not_count(bank):
    tutor = Tutor(bank, "sums")
    first = tutor.next()
    for answer in ("7", "14", "196"):
        first.answer(answer)
    second = tutor.next()
    for answer in ("14", "196"):
        second.hint()
        second.answer(answer)
    assert tutor.learner.habits["not-doubled"].state == "persisting"


def test_a_template_waits_for_its_prerequisite(drills):
    tutor = Tutor(drills, seed=0)
    tutor.next().skip()
    assert play(tutor, 2) == ["a/0", "a/1"]


def test_reviews_come_at_growing_gaps(drills):
    now, reviewed = 0, []
    tutor = Tutor(drills, "a/0", seed=0, clock=lambda: now)
    for day in range(12):
        now = day * DAY
        play(tutor)
        reviewed += [day] * (tutor.works[-1].purpose == "review")
    assert reviewed == [1, 1 + 3, 1 + 3 + 7]


def test_a_student_who_is_held_up_is_shown_other_topics(bank):
    tutor = Tutor(bank, seed=0)
    for _ in range(18):
        attempt = tutor.next()
        while not attempt.work.finished:
            attempt.skip()
    assert len(tutor.chooser.topics_met()) > 1


def test_a_topic_keeps_to_itself(drills):
    assert {id[0] for id in play(Tutor(drills, "b", seed=0), 8, "slip-b")} == {"b"}


def test_an_exam_covers_each_topic_before_any_twice(drills):
    session = Session(Tutor(drills, seed=4))
    session.start(12, exam=True)
    while not session.over:
        session.send(":skip")
    ids = [work.template for work in session.tutor.works]
    assert [id[0] for id in ids[:3]] == ["a", "b", "c"]
    assert set(ids) == set(drills)


@pytest.mark.parametrize(("first", "mastered"), [("15", True), ("7", False)])
def test_a_named_mistake_bars_mastery_where_a_stray_answer_does_not(bank, first, mastered):
    tutor = Tutor(bank, "sums")
    attempt = tutor.next()
    for answer in (first, "14", "196"):
        attempt.answer(answer)
    assert tutor.learner.skill("sums").mastered == mastered
