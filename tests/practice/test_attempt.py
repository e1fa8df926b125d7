import pytest

from quizgen import load_bank
from quizgen.practice.tutor import Tutor


def test_unaided_answers_earn_full_credit(attempt):
    attempt.answer("14")
    attempt.answer("14^2")
    assert attempt.work.finished
    assert attempt.work.credit == 1


@pytest.mark.parametrize(
    ("act", "credit"),
    [
        pytest.param(lambda a: a.hint(), 0.75, id="hint"),
        pytest.param(lambda a: a.answer("15"), 0.5, id="miss"),
        pytest.param(lambda a: (a.answer("15"), a.answer("16")), 0.25, id="two-misses"),
        pytest.param(lambda a: a.take_stage(a.stages()[0]), 0.5, id="steps"),
        pytest.param(lambda a: a.answer("2*(7"), 1, id="unreadable"),
        pytest.param(lambda a: a.answer("6, 8"), 1, id="wrong-shape"),
        pytest.param(lambda a: a.answer("28pi/2pi"), 1, id="other-reading"),
    ],
)
def test_what_help_costs(attempt, act, credit):
    act(attempt)
    attempt.answer("14")
    assert attempt.work.parts["total"].credit == credit


def test_a_shown_answer_earns_nothing_and_parts_are_weighted(attempt):
    attempt.skip()
    attempt.answer("196")
    assert attempt.work.credit == 3 / 4


@pytest.mark.parametrize(
    ("first", "again"),
    [
        ("7", "3 + 4"),
        ("7", "7.00"),
        ("log(6)", "ln 2 + ln 3"),
        ("log 6", "1.79"),
        ("1.79", "log 6"),
    ],
)
def test_a_wrong_answer_in_another_spelling_costs_nothing(attempt, first, again):
    attempt.answer(first)
    attempt.answer("100")
    assert attempt.answer(again).repeated
    assert attempt.work.parts["total"].misses == 2


def test_a_repeated_formula_is_known(bank):
    attempt = Tutor(bank, "poisson/contribution-formula", seed=1).next()
    assert attempt.answer("y*eta - eta").counted
    assert attempt.answer("η(y − 1)").repeated
    assert attempt.answer("y*eta").counted


def test_an_undefined_answer_does_not_hide_later_ones(attempt):
    assert attempt.answer("1/0").counted
    assert attempt.answer("3").counted


def test_hints_come_one_at_a_time_and_unseen_ones_first(attempt):
    assert attempt.hint() == "First nudge."
    attempt.answer("14")
    assert [attempt.hint() for _ in range(3)] == ["Second nudge.", "First nudge.", ""]
    assert attempt.work.parts["square"].hints == 2


def test_a_named_mistake_comes_with_both_steps(attempt):
    (contrast,) = attempt.answer("48").contrasts
    assert contrast.mistake == "multiplied"
    assert attempt.work.mistakes == ("multiplied",)


def test_a_step_names_its_mistake(attempt):
    (stage,) = attempt.stages()
    assert attempt.answer_stage(stage, "3, 4").mistakes == ("not-doubled",)
    assert attempt.work.mistakes == ("not-doubled",)


def test_steps_that_are_settled_are_not_asked_again(attempt):
    attempt.answer("14")
    assert attempt.stages() == []


def test_a_step_that_gives_away_a_later_part_counts_against_it(folder, tmp_path):
    total = "  total: {ask: The total, answer: total}\n"
    text = (folder / "sums.yaml").read_text().replace(total, "").replace(", follows: [total]", "")
    (tmp_path / "backwards.yaml").write_text(text.replace("hints:", total + "hints:"))
    attempt = Tutor(load_bank(tmp_path), "backwards").next()
    attempt.take_stage(attempt.stages()[-1])
    attempt.answer("196")
    attempt.answer("14")
    assert not attempt.work.parts["total"].unaided
