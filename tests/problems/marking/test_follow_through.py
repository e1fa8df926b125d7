from fractions import Fraction

import pytest

from quizgen import QuizgenError


def points(result):
    return [part.points for part in result.parts.values()]


def test_one_slip_is_charged_once(total):
    answers = {
        "means": "log 3, log 6",
        "contributions": "log(3/2), log(9)",
        "loglik": "2.603",
        "likelihood": "13.5",
    }
    result = total.grade(answers)
    assert points(result) == [0, 1, 2, Fraction(1, 2)]
    assert {part.status for part in result.parts.values()} == {"incorrect"}
    assert {part.mistakes for part in result.parts.values()} == {("eta-for-mean",)}
    assert result.score == 0.7


def test_a_mistake_carries_over_a_blank_part(total):
    assert points(total.grade({"means": "log 3, log 6", "loglik": "2.603"})) == [0, 0, 2, 0]


def test_a_second_slip_is_charged(total):
    result = total.grade({"means": "log 3, log 6", "loglik": "log(648)"})
    assert points(result) == [0, 0, 0, 0]
    assert result.parts["loglik"].mistakes == ("eta-for-mean", "dropped-factorial")


def test_a_mistake_that_was_not_made_earlier_earns_nothing(total):
    assert points(total.grade({"means": "3, 6", "loglik": "2.603"})) == [1, 0, 0, 0]


@pytest.mark.parametrize(
    "second",
    [
        pytest.param("4 log 6 - 5 - log 24", id="true-eta"),
        pytest.param("4 log 5 - 5 - log 24", id="eta-from-own-mean"),
    ],
)
def test_own_means_may_be_followed_by_any_declared_route(total, second):
    result = total.grade({"means": "3, 5", "contributions": f"log(9/2) - 3, {second}"})
    assert points(result) == [0, 1, 0, 0]
    assert result.parts["contributions"].followed


@pytest.mark.parametrize(
    "answers",
    [
        pytest.param({"means": "0, 0", "loglik": "log(243)"}, id="zero-means"),
        pytest.param({"means": "-1, 2", "loglik": "log(243) - 1"}, id="negative-mean"),
        pytest.param({"means": "1, 1", "loglik": "-2 - log(48)"}, id="all-ones"),
        pytest.param({"contributions": "0, 0", "loglik": "0"}, id="zero-contributions"),
        pytest.param({"contributions": "1, 2", "loglik": "3"}, id="positive-contributions"),
        pytest.param({"loglik": "0", "likelihood": "1"}, id="zero-total"),
        pytest.param({"loglik": "log(-1)", "likelihood": "-1"}, id="undefined"),
        pytest.param({"means": "3, 5, 1", "loglik": "log(243) - 8"}, id="unreadable"),
    ],
)
def test_impossible_or_trivial_guesses_earn_nothing(total, answers):
    assert total.grade(answers).points == 0


def test_two_equal_guesses_do_not_earn_their_difference(counts):
    problem = counts["ratio"].draw()
    assert problem.grade({"a": "-5", "b": "-5", "difference": "0"}).points == 0
    assert problem.grade({"a": "-2.71", "b": "-2.71", "difference": "0"}).points == 1
    assert problem.grade({"a": "-2.71", "b": "-7", "difference": "-4.29"}).points == 2


def test_follow_through_is_off_once_a_key_is_shown(total):
    answers = {"means": "log 3, log 6", "loglik": "2.603"}
    assert total.grade(answers, shown=["means"]).points == 0


def test_rounding_carries(counts):
    # The keys are -2.7123 and -3.0192, whose difference, -0.3069, is 1% from -0.31.
    problem = counts["ratio"].draw()
    assert problem.grade({"difference": "-0.31"}).parts["difference"].near_miss
    result = problem.grade({"a": "-2.71", "b": "-3.02", "difference": "-0.31"})
    assert (result.score, result.parts["difference"].status) == (1, "correct")
    assert problem.grade({"a": "-2.71", "b": "-3.02", "difference": "-0.32"}).points == 2


def test_rounding_carries_through_several_parts(total):
    # exp(-3.52) is 1.3% below the key.
    answers = {"contributions": "-1.50, -2.02", "loglik": "-3.52", "likelihood": "0.0296"}
    assert points(total.grade(answers)) == [0, 1, 2, 1]


def test_a_coarse_rounding_beside_the_key_does_not_carry(total):
    result = total.grade({"loglik": "log(243) - 9 ≈ -4", "likelihood": "exp(-4)"})
    assert points(result) == [0, 0, 2, 0]


def test_a_shown_rounding_carries(template_from):
    problem = template_from("""
        title: T
        steps: {a: 100*pi}
        question: Q
        parts:
          a: {ask: A, answer: a}
          b: {ask: B, answer: a - 314}
    """).draw()
    assert problem.grade({"b": "0.2"}).points == 0
    assert problem.grade({"b": "0.2"}, shown=["a"]).points == 1


def test_a_formula_follows_the_students_own_formula(template_from):
    problem = template_from("""
        title: T
        variables: {p: probability}
        steps: {L: p^3*(1 - p), slope: "diff(L, p)"}
        question: Q
        parts:
          L: {ask: A, answer: L, variables: p}
          logged: {ask: B, answer: log(L), variables: p, follows: L}
          slope: {ask: C, answer: slope, variables: p, follows: L}
    """).draw()
    # A student's formula is never differentiated, since it must not reach SymPy.
    assert points(problem.grade({"L": "p^2", "logged": "2 log p", "slope": "2p"})) == [0, 1, 0]


def test_blank_invalid_and_other_readings_are_told_apart(total):
    parts = total.grade({"means": " ", "contributions": "1, (", "likelihood": "243e-9"}).parts
    assert [part.blank for part in parts.values()] == [True, False, True, False]
    assert [part.needs_review for part in parts.values()] == [False, True, False, True]


def test_a_decimal_comma_can_be_declared(total):
    assert total.grade({"loglik": "-3,507"}).parts["loglik"].status == "invalid"
    assert total.grade({"loglik": "-3,507"}, decimal_comma=True).points == 2


def test_an_unknown_part_is_an_error_and_not_a_zero(total):
    with pytest.raises(QuizgenError, match="Did you mean loglik"):
        total.grade({"loglike": "1"})


def test_a_decision_follows_the_students_own_statistic(template_from):
    problem = template_from("""
        title: T
        steps: {statistic: 5}
        question: Q
        parts:
          statistic: {ask: A, answer: statistic}
          decision:
            ask: B
            follows: statistic
            options:
              - {text: Reject, right: statistic > 3.84}
              - {text: Keep, right: statistic <= 3.84}
              - {text: Accept}
    """).draw()

    def marks(statistic, decision):
        return points(problem.grade({"statistic": statistic, "decision": decision}))

    assert marks("2.5", "Keep") == marks("2.5", "Reject") == [0, 1]
    assert marks("2.5", "Accept") == marks("7", "Keep") == marks("0", "Keep") == [0, 0]
    assert marks("5", "Keep") == [1, 0]


@pytest.mark.parametrize(
    ("f", "area", "review"),
    [
        pytest.param("24x^2", "8", True, id="a-slip-of-one-digit"),
        pytest.param("90x^2", "30", False, id="no-work"),
        pytest.param("23x^2", "8", False, id="nothing-to-follow"),
        pytest.param("46x^2", "8", False, id="a-named-mistake-that-is-not-carried-on"),
    ],
)
def test_what_may_follow_through_calculus_goes_to_review(template_from, f, area, review):
    problem = template_from("""
        title: T
        variables: {x: real}
        draw: {a: "integer(20, 30)"}
        steps: {f: a*x^2, area: "integrate(f, x, 0, 1)"}
        mistakes: {doubled: {replace: {f: 2*f}, says: No.}}
        question: Q
        parts:
          f: {ask: A, answer: f, variables: x}
          area: {ask: B, answer: area, follows: f}
    """).draw(given={"a": 23})
    result = problem.grade({"f": f, "area": area}).parts["area"]
    assert (result.points, result.needs_review) == (0, review)


def test_a_slip_in_one_entry_is_followed_even_to_a_trivial_answer(template_from):
    problem = template_from("""
        title: T
        draw: {m: "vector(3, integer(2, 9))"}
        steps: {mu: m + 1, score: "[20 - sum(mu), 6 - mu[2]]"}
        question: Q
        parts:
          mu: {ask: A, answer: mu}
          score: {ask: B, answer: score, follows: mu}
    """).draw(given={"m": [7, 3, 5]})
    assert problem.grade({"mu": "8, 5, 6", "score": "1, 1"}).parts["score"].followed
    assert not problem.grade({"mu": "3, 5, 11", "score": "1, 1"}).parts["score"].followed
