import pytest

from graders import check

X = {"x": "real"}


@pytest.mark.parametrize(
    ("answer", "offset", "said"),
    [
        ("x^3 * exp(-x / 6", 9, "never closed"),
        ("x + 1)", 5, "never opened"),
        ("lgo(2) - 4 ?", 0, 'Did you mean "log"?'),
        ("2 + z + (3", 4, "The names to use here are x."),
        ("2 + X", 4, "Capitals matter"),
        ("I don't know", 0, '"I" has no meaning'),
        ("2 + ? + lgo", 4, 'I cannot read "?"'),
        ("x -", 3, "stops too early"),
        ("sin x/x", 5, "sin(x)/x or sin(x/x)"),
        ("-3,307", 2, "3.307 or 3307"),
        ("x2", 1, "x*2 or x^2"),
        ("2\\frac12", 1, "2 + 1/2 or 2*1/2"),
        ("f(x) = x", 0, "not a label"),
        ("(x = 2)", 3, "inside brackets"),
        ("x ≠ 2", 2, 'I cannot read "≠"'),
        ("x%", 1, "percent sign belongs after a number"),
        ("log^-1(x)", 0, "the inverse function or the reciprocal"),
        ("choose x", 0, "needs brackets"),
        ("x_", 2, "subscript is missing"),
        ("x_{1+2}", 4, "cannot read this subscript"),
        ("Σ_pi x", 2, "letter of its own"),
    ],
)
def test_an_error_points_at_the_first_problem(answer, offset, said):
    verdict = check("x", answer, X)
    assert (verdict.status, verdict.error.offset) == ("invalid", offset)
    assert said in verdict.feedback
    assert verdict.feedback.splitlines()[2] == " " * (4 + offset) + "^"


@pytest.mark.parametrize("answer", ["x/2 for 0<x<2", "x/2, 0<x<2", r"x/2, 0 \le x \le 2"])
def test_a_range_after_a_formula_is_named(answer):
    assert "no range" in check("x/2", answer, X).feedback


@pytest.mark.parametrize("answer", ["3 visits", "maybe 3", "idk", "sine", "prob(3)", "3 cost"])
def test_an_english_word_is_not_taken_for_a_function(answer):
    assert "Did you mean" not in check("3", answer).feedback
