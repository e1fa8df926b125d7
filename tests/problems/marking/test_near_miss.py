"""A right method with too few digits earns most of the credit, and a wrong method never passes."""

from dataclasses import replace
from fractions import Fraction

import pytest

from quizgen.problems.drawing.draw import rekey

ONE_COUNT = """
    title: T
    steps: {eta: log(5.5), value: 5*eta - exp(eta) - log(5!)}
    question: Q
    parts:
      value: {ask: A, answer: value}
"""
AIC = """
    title: AIC
    draw: {ll: 'uniform(-1500, -900, 0.1)', k: 'integer(2, 4)'}
    steps: {penalty: 2*k}
    mistakes:
      no-penalty: {replace: {penalty: 0}, says: Add 2k.}
    question: Q
    parts:
      aic: {ask: Its AIC, answer: -2*ll + penalty}
"""
INTERVAL = """
    title: T
    draw: {m: 'uniform(1000, 9000, 0.1)', half: 'uniform(3, 7, 0.01)'}
    question: Q
    parts:
      both: {ask: A, answer: '[m - half, m + half]'}
      low: {ask: B, answer: m - half}
"""


# The key is -1.7638. With three figures kept, it is 8.50 - 5.5 - 4.79 = -1.79.
@pytest.mark.parametrize(
    ("answer", "points"),
    [
        ("-1.76", 1),
        ("-1.8", Fraction(3, 4)),
        ("-1.79", Fraction(3, 4)),
        ("5*1.70-5.5-4.79", Fraction(3, 4)),
        ("5*1.70 - 5.5 - 4.79 = -1.79", Fraction(3, 4)),
        pytest.param("-2", 0, id="two-figures-fewer"),
        pytest.param("-1.85", 0, id="beyond-any-rounding"),
        pytest.param("-179/100", 0, id="an-exact-value-was-not-rounded"),
        pytest.param("-1.79 = -3.2", 0, id="hedged"),
    ],
)
def test_a_near_miss_earns_three_quarters(template_from, answer, points):
    result = template_from(ONE_COUNT).draw().grade({"value": answer}).parts["value"]
    assert (result.points, result.near_miss) == (points, 0 < points < 1)
    assert (result.status == "correct", result.mistakes) == (points == 1, ())
    assert ("rounded too early" in result.advice) == result.near_miss


@pytest.mark.parametrize(
    ("setting", "answer", "points"),
    [
        ("near_credit: 0.5", "-1.79", Fraction(1, 2)),
        ("tolerance: exact", "-1.76", 0),
        ("tolerance: 4 dp", "-1.764", Fraction(3, 4)),
        pytest.param("tolerance: 5 sf", "-1.79", 0, id="the-band-narrows"),
    ],
)
def test_near_misses_follow_the_parts_settings(template_from, setting, answer, points):
    template = template_from(ONE_COUNT.replace("answer: value", f"answer: value, {setting}"))
    assert template.draw().grade({"value": answer}).points == points


def test_arithmetic_that_needs_no_rounding_has_no_band(template_from):
    whole = ONE_COUNT.replace("log(5.5)", "4").replace("exp(eta) - log(5!)", "8")
    assert template_from(whole).draw().grade({"value": "12.1"}).points == 0


def test_rounding_is_charged_once(total):
    answers = {"contributions": "-1.5, -2.03", "loglik": "-3.53", "likelihood": "e^-3.53"}
    parts = total.grade(answers).parts
    # The likelihood has half credit for following through, which is less than a near miss earns.
    assert [parts[id].points for id in answers] == [Fraction(3, 4), 2, Fraction(3, 4)]


@pytest.mark.parametrize("seed", range(8))
def test_a_mistake_that_is_always_near_the_key_calls_for_more_digits(template_from, seed):
    problem = template_from(AIC).draw(seed)
    ll, k = float(problem.values["ll"]), int(problem.values["k"])
    figures = int(problem.parts[0].instruction.split("at least ")[1][0])
    assert figures > 3
    for digits in (figures, 8):
        wrong = problem.grade({"aic": f"{-2 * ll:.{digits}g}"}).parts["aic"]
        assert (wrong.points, wrong.mistakes, wrong.needs_review) == (0, ("no-penalty",), False)
        assert problem.grade({"aic": f"{2 * k - 2 * ll:.{digits}g}"}).score == 1


def issued_before_the_mistake_was_declared(template_from):
    plain = AIC.replace("{penalty: 0}", "{penalty: 500}")
    issued = template_from(plain).draw(given={"ll": -1216.1, "k": 2})
    return rekey(issued, template_from(AIC))


# The key is 2436.2, and the mistake gives 2432.2.
@pytest.mark.parametrize(
    ("answer", "status", "points", "review"),
    [
        ("2436.2", "correct", 1, False),
        ("2440", "correct", 1, False),
        ("2432.2", "incorrect", 0, True),
        ("2430", "undecided", 0, True),
    ],
)
def test_an_issued_problem_keeps_its_digits_and_sends_doubts_to_review(
    template_from, answer, status, points, review
):
    problem = issued_before_the_mistake_was_declared(template_from)
    assert "3 significant" in problem.parts[0].instruction
    result = problem.grade({"aic": answer}).parts["aic"]
    assert (result.status, result.points, result.needs_review) == (status, points, review)


def test_regrading_keeps_extra_digits_unless_the_tolerance_is_corrected(template_from):
    problem = template_from(AIC).draw(1)
    assert rekey(problem, problem.template) == problem
    looser = template_from(AIC.replace("+ penalty}", "+ penalty, tolerance: 2%}"))
    assert rekey(problem, looser).parts[0].tolerance == "2%"
    stored_without_the_check = replace(problem.parts[0], mistakes_stand_apart=False)
    old = replace(problem, parts=(stored_without_the_check,))
    assert old.grade({"aic": old.parts[0].rounded}).score == 1


@pytest.mark.parametrize("seed", range(8))
def test_the_default_margin_suits_a_narrow_interval(template_from, seed):
    problem = template_from(INTERVAL).draw(seed)
    m, half = (float(problem.values[name]) for name in ("m", "half"))
    low, high = f"{m - half:.1f}", f"{m + half:.1f}"
    assert problem.grade({"both": f"{low}, {high}", "low": low}).score == 1
    for wrong in (f"{high}, {low}", f"{m}, {m}", f"{m - half / 2:.1f}, {m + half / 2:.1f}"):
        assert problem.grade({"both": wrong, "low": str(m)}).points == 0


RESIDUALS = """
    title: T
    draw: {y: "[integer(9, 11), integer(7, 9)]"}
    steps:
      mu: exp([log(12), log(6)])
      residuals: y - mu
      score: "[sum(residuals), residuals[2]]"
    mistakes: {flipped: {replace: {residuals: mu - y}, says: No.}}
    question: Q
    parts:
      mu: {ask: A, answer: mu}
      score: {ask: B, answer: score, follows: mu}
"""


# The key is (-1, 2). With log 12 as 2.48 and log 6 as 1.79, the means are 11.9 and 5.99.
@pytest.mark.parametrize(
    ("answer", "points", "mistakes"),
    [
        ("-0.89, 2.01", Fraction(3, 4), ()),
        ("0.89, -2.01", 0, ("flipped",)),
        pytest.param("-1.11, 2.01", 0, (), id="the-way-that-rounding-does-not-go"),
        pytest.param("-0.89, 2.2", 0, (), id="one-entry-beyond-rounding"),
        pytest.param("-89/100, 201/100", 0, (), id="not-rounded"),
    ],
)
def test_early_rounding_counts_where_terms_cancel(template_from, answer, points, mistakes):
    problem = template_from(RESIDUALS).draw(given={"y": [9, 8]})
    result = problem.grade({"score": answer}).parts["score"]
    assert (result.points, result.mistakes) == (points, mistakes)


def test_a_near_miss_stands_when_its_follow_through_does_not(total):
    # The contributions are invented. Their sum is 0.7% from the key, -3.507.
    result = total.grade({"contributions": "-3.1, -0.43", "loglik": "-3.53"}).parts["loglik"]
    assert (result.points, result.near_miss) == (Fraction(3, 2), True)
