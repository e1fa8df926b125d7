"""Credit needs work on the student's own numbers."""

import pytest

from quizgen.problems.marking.digits import TypedNumber, is_slip

# For the `total` fixture, the contributions are -1.496 and -2.011, and their sum is -3.507.
INVENTED = {"contributions": "-2.3, -1.1", "loglik": "-3.4", "likelihood": "e^-3.4"}


@pytest.mark.parametrize(
    ("answers", "followed"),
    [
        pytest.param(INVENTED, False, id="invented-then-summed"),
        pytest.param({"means": "5, 9", **INVENTED}, False, id="invented-throughout"),
        pytest.param({"means": "3, 6", **INVENTED}, True, id="a-right-answer"),
        pytest.param({"means": "3, 9", **INVENTED}, False, id="one-lucky-digit"),
        pytest.param({"means": "3, 3", **INVENTED}, False, id="one-guess-throughout"),
        pytest.param(
            {"contributions": "-1.496, -5.2", "loglik": "-6.696", "likelihood": "e^-6.696"},
            True,
            id="half-a-vector",
        ),
        pytest.param(
            {"contributions": "-3.1, -0.8", "loglik": "-3.9", "likelihood": "e^-3.9"},
            False,
            id="an-invented-sum-that-is-a-digit-from-the-key",
        ),
        pytest.param({"means": "log 3, log 6", **INVENTED}, True, id="a-named-mistake"),
        pytest.param({"loglik": "-3.907", "likelihood": "e^-3.907"}, True, id="one-digit"),
        pytest.param({"loglik": "-5.307", "likelihood": "e^-5.307"}, True, id="digits-swapped"),
        pytest.param({"loglik": "3.507", "likelihood": "e^3.507"}, True, id="a-sign"),
        pytest.param({"loglik": "log(243) - 8", "likelihood": "243e^-8"}, True, id="exact-slip"),
        pytest.param({"loglik": "-4.907", "likelihood": "e^-4.907"}, False, id="two-digits"),
        # 2 log 5 - 5 - log 2 + 4 log 9 - 9 - log 24, which needs the student's own counts.
        pytest.param(
            {"means": "5, 9", "loglik": "-5.863", "likelihood": "e^-5.863"}, True, id="own-data"
        ),
    ],
)
def test_follow_through_needs_evidence(total, answers, followed):
    result = total.grade(answers).parts["likelihood"]
    assert (result.followed, result.points > 0) == (followed, followed)
    assert ("own numbers" in result.advice) != followed


def test_evidence_may_come_after_the_part_that_needs_it(template_from):
    problem = template_from("""
        title: T
        draw: {x: "uniform(20, 90, 0.1)"}
        steps: {a: 3*x, b: a + 7, c: x^2}
        question: Q
        parts:
          a: {ask: A, answer: a}
          b: {ask: B, answer: b, follows: a}
          c: {ask: C, answer: c}
    """).draw(given={"x": 41.3})
    assert problem.grade({"a": "500", "b": "507"}).points == 0
    assert problem.grade({"a": "500", "b": "507", "c": "41.3^2"}).points == 2
    assert problem.grade({"a": "500", "b": "507", "c": "41.3^2"}, shown=["c"]).points == 1


def test_what_could_be_written_without_the_data_is_no_evidence(template_from):
    problem = template_from("""
        title: T
        draw: {n: "integer(3, 5)", y: "vector(n, integer(10, 90))"}
        steps: {total: sum(y), average: total/n, shift: y - y + 1}
        mistakes: {cancelled: {replace: {total: 0*total}, says: Gone.}}
        question: Q
        parts:
          fixed: {ask: A, answer: sqrt(2)}
          ones: {ask: B, answer: shift}
          total: {ask: C, answer: total}
          average: {ask: D, answer: average, follows: total}
    """).draw(given={"y": "[21, 45, 67]"})
    for total, average in (("600", "200"), ("0", "0")):
        sheet = {"fixed": "1.414", "ones": "1, 1, 1", "total": total, "average": average}
        assert problem.grade(sheet).parts["average"].points == 0


@pytest.mark.parametrize(
    ("typed", "unit", "key", "expected"),
    [
        (-7.20, 0.01, -7.4959, True),
        (-7.2, 0.1, -7.4959, True),
        (-7.21, 0.01, -7.4959, False),
        (32, 1, 31, True),
        (37, 1, 31, False),
        (5, 1, 4, False),
        (-4, 1, 4, True),
        (1240, 10, 240, True),
        (0.00346, 1e-5, 0.003641, True),
    ],
)
def test_a_slip_is_one_digit_a_swap_or_a_sign(typed, unit, key, expected):
    assert is_slip(TypedNumber(typed, True, unit), key) == expected


def test_degrees_of_freedom_show_no_work_on_the_data(template_from):
    problem = template_from("""
        title: T
        draw: {n: "integer(12, 20)", y: "vector(n, integer(1, 9))"}
        steps: {df: n - 1, crit: "qt(0.975, df)", total: sum(y), root: sqrt(total)}
        question: Q
        parts:
          df: {ask: A, answer: df}
          crit: {ask: B, answer: crit, follows: df}
          total: {ask: C, answer: total}
          root: {ask: D, answer: root, follows: total}
    """).draw(given={"y": [5] * 13})
    assert problem.grade({"df": "12", "total": "121", "root": "11"}).points == 1
    # Tables give 2.160 for 13 degrees of freedom. Here a size is all that there is to work on.
    assert problem.grade({"df": "13", "crit": "2.160"}).parts["crit"].followed


# The keys are -2.712 and -3.019. With no factorials, the first is -0.921.
@pytest.mark.parametrize(
    ("a", "b", "difference", "followed"),
    [
        pytest.param("-17", "-3.0", "14", False, id="a-short-near-miss-beside-a-guess"),
        pytest.param("-0.92", "-17", "-16.08", False, id="a-short-mistake-beside-a-guess"),
        pytest.param("-0.921", "-17", "-16.079", True, id="the-mistake-in-full"),
        pytest.param("-0.92", "-3.02", "-2.10", True, id="beside-a-right-answer"),
    ],
)
def test_one_short_number_is_too_little_to_follow_a_guess(
    template_from, a, b, difference, followed
):
    problem = template_from("""
        title: T
        draw: {y: "integer(2, 9)"}
        steps: {f: log(y!), a: y*log(2) - 3 - f, b: (y + 1)*log(2) - 4 - f}
        mistakes: {no-factorial: {replace: {f: 0}, says: No.}}
        question: Q
        parts:
          a: {ask: A, answer: a}
          b: {ask: B, answer: b}
          difference: {ask: D, answer: b - a, follows: [a, b]}
    """).draw(given={"y": 3})
    result = problem.grade({"a": a, "b": b, "difference": difference})
    assert result.parts["difference"].followed == followed
