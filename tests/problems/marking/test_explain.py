import math

import pytest

from quizgen.problems.explain import breakdown, contrasts
from tests.figures import figures_in


def test_a_wrong_step_stands_beside_the_right_one(total):
    result = total.grade({"loglik": "log(648)"}).parts["loglik"]
    mean, factorial = contrasts(total, "loglik", result)
    assert (mean.mistake, mean.wrong, mean.reveals) == ("eta-for-mean", r"\log 3", ("means",))
    assert r"\log 3" in mean.right and mean.right != mean.wrong
    assert (factorial.wrong, factorial.right, factorial.reveals) == ("0", r"\log(2!)", ())


def test_a_total_breaks_into_steps_that_can_be_answered(total):
    stages = breakdown(total, "loglik")
    assert [stage.reveals for stage in stages] == [(), ("means",), ("contributions",)]
    for stage, answer in zip(stages, ["1.099, 1.792", "3, 6", "-1.496, -2.011"], strict=True):
        assert stage.part.check(answer).status == "correct"


def test_a_curve_follows_the_log_likelihood(total):
    curve, mark = figures_in(total.solution_with_plots)[0].series
    assert (mark.label, mark.x) == ("here", (pytest.approx(math.log(2), abs=0.001),))
    for slope, height in zip(curve.x, curve.y, strict=True):
        expected = 6 * math.log(3) + 4 * slope - 3 - 3 * math.exp(slope) - math.log(48)
        assert height == pytest.approx(expected, abs=0.02)


def test_bars_stand_at_their_positions(total):
    [bars] = figures_in(total.solution_with_plots)[1].series
    assert (bars.kind, bars.x, bars.y) == ("bars", (1, 2), (3, 6))


def test_a_contrast_says_which_copy_of_a_model_it_is_in(counts):
    problem = counts["ratio"].draw()
    result = problem.grade({"b": "log(2/3)"}).parts["b"]
    assert [c.under for c in contrasts(problem, "b", result)] == [r"\beta_{b}"]


def test_a_templates_own_steps_break_down_too(template_from):
    problem = template_from("""
        title: T
        draw: {a: 3}
        steps: {square: a^2, total: square + 1}
        captions: {square: The square}
        question: Q
        parts:
          total: {ask: A, answer: total}
    """).draw()
    assert [(s.part.prompt, s.part.key) for s in breakdown(problem, "total")] == [
        ("The square", "9")
    ]
