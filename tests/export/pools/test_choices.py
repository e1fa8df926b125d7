"""Choices, and formulas that become choices."""

import re

import pytest

from quizgen import QuizgenError

VARIABLES = "variables: {t: positive, y: count}"


def options(field):
    markup = re.compile(r"</?p>|\\[()]|\\displaystyle| ")
    return {markup.sub("", text): (right, said) for right, text, said in field.answers}


def test_only_formulas_that_are_wrong_and_different_are_offered(lms, asking, export):
    wrong = ["t + y", "log(exp(t))*y", "t/y^2", "log(-t)", "y + log(exp(t))"]
    pool = export(asking("t*y", "variables: [t, y]", wrong, VARIABLES), lms)
    offered = options(pool.field)
    assert {text: right for text, (right, _) in offered.items()} == {
        "ty": True,
        "t+y": False,
        r"\frac{t}{y^{2}}": False,
    }
    assert "Slip 1." in offered["t+y"][1] and "Slip 5." in offered["t+y"][1]
    assert "became a choice" in pool.notes


@pytest.mark.parametrize(
    ("up_to", "wrong", "told"),
    [
        ("constant", ["y*t - y", "t^2", "t^2 + y"], "up to an added constant free of t"),
        ("factor", ["2*y*t", "t^2", "3*t^2"], "up to a positive factor free of t"),
    ],
)
def test_what_a_formula_may_be_off_by_makes_no_option(up_to, wrong, told, lms, asking, export):
    part = f"variables: [t, y]\nup_to: {up_to}\nparameters: [t]"
    field = export(asking("y*t", part, wrong, VARIABLES), lms).field
    assert set(options(field)) == {"yt", "t^{2}"} and told in field.text


def test_another_parts_key_is_no_option(lms, template_from, export):
    template = template_from("""
        title: T
        variables: {t: positive}
        steps: {square: t^2, cube: t*square}
        mistakes:
          forgot: {says: S., replace: {cube: square}}
          doubled: {says: S., replace: {square: 2*t}}
        question: Q.
        parts:
          a: {ask: A, answer: square, variables: [t]}
          b: {ask: B, answer: cube, variables: [t]}
    """)
    offered = options(export(template, lms).questions[-1].fields[-1])
    assert "t^{2}" not in offered and len(offered) > 1


def test_another_parts_key_serves_where_there_is_no_other_option(template_from, export):
    template = template_from("""
        title: T
        variables: {t: positive, u: positive}
        steps: {first: t^2, second: t^3}
        mistakes:
          same: {says: S., replace: {second: first}}
          stray: {says: S., replace: [{first: u}, {first: t^3}]}
        question: Q.
        parts:
          a: {ask: A, answer: first, variables: [t]}
          b: {ask: B, answer: second, variables: [t]}
    """)
    first, second = export(template, "moodle").questions[0].fields
    # A formula in u, which the part does not allow, is no option either.
    assert set(options(first)) == set(options(second)) == {"t^{2}", "t^{3}"}
    assert "Choose the formula" in first.text


def test_variants_differ_by_their_options_but_not_by_their_order(lms, template_from, export):
    template = template_from("""
        title: T
        question: Q.
        parts: {p: {ask: P, show: 2, options: [{text: a, right: true}, {text: b}, {text: c}]}}
    """)
    pool = export(template, lms, count=4)
    assert sorted("".join(sorted(options(q.fields[0]))) for q in pool.questions) == ["ab", "ac"]


def test_the_right_formula_has_no_fixed_place(lms, asking, export):
    template = asking("t", "variables: [t]", ["2*t", "3*t"], VARIABLES)
    fields = [export(template, lms, seed=seed).field for seed in range(12)]
    assert {[right for right, _, _ in field.answers].index(True) for field in fields} == {0, 1, 2}


def test_a_formula_without_mistakes_is_left_out(lms, template_from, export):
    pool = export(
        template_from("""
            title: T
            variables: {t: real}
            question: Q.
            parts: {f: {ask: F, answer: t^2, variables: [t]}, n: {ask: N, answer: 4}}
        """),
        lms,
    )
    assert "f: left out" in pool.notes
    assert [len(question.fields) for question in pool.questions] == [1] and pool.field.accepts(4)


def test_a_formula_that_no_mistake_changes_is_not_offered_alone(lms, asking, export):
    with pytest.raises(QuizgenError, match="no mistake changes the formula"):
        export(asking("t", "variables: [t]", ["log(exp(t))"], VARIABLES), lms)


def test_options_keep_their_order_and_their_reasons(lms, template_from, export):
    template = template_from("""
        title: T
        question: Q.
        mistakes: {m: {says: A slip.}}
        parts:
          p:
            ask: Which?
            shuffle: false
            options:
              - {text: one, why: Not so.}
              - {text: two, right: true}
              - {text: three, mistake: m}
    """)
    assert export(template, lms).field.answers == [
        (False, "<p>one</p>", "<p>Not so.</p>"),
        (True, "<p>two</p>", ""),
        (False, "<p>three</p>", "<p>A slip.</p>"),
    ]
