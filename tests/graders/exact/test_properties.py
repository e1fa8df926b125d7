"""Exact forms, calculus, workings and TeX keep the values of random expressions. mpmath judges."""

import random
import re

import mpmath as mp
import pytest

from graders.evaluate.working import Working
from graders.exact import Algebra, tree_of
from graders.functions.values import Budget
from graders.syntax import parse
from graders.syntax.printing import to_text
from graders.syntax.scope import Scope
from graders.syntax.tex import to_tex
from graders.syntax.tree import Name

SCOPE = Scope({"x": (), "a": (), "b": ()}, author=True)
POSITIVE = ["1", "2", "3", "12", "(1/2)", "(9/4)", "0.55", "2.5", "e", "log(3)", "sqrt(2)"]
SIGNED = [*POSITIVE, "0", "(-1)", "(-2)", "(-0.3)", "(-3/2)", "(-log(2))"]
X = {"x": Name("x")}


@pytest.fixture(autouse=True)
def _many_digits():
    with mp.workdps(60):
        yield


def judge(text, **values):
    source = re.sub(r"\d+(\.\d+)?", r'mpf("\g<0>")', text).replace("^", "**")
    return eval(source, {**vars(mp), **values})


def assert_close(found, expected, context):
    assert abs(found - expected) <= mp.mpf(10) ** -30 * (1 + abs(expected)), context


def positive(rng, depth, leaves):
    if depth == 0:
        return rng.choice(POSITIVE)
    p, q = (positive(rng, depth - 1, leaves) for _ in range(2))
    small = rng.choice(leaves)
    return rng.choice(
        [f"({p} + {q})", f"({p}*{q})", f"({p}/{q})", f"exp({small})", f"({p})^{small}", p]
    )


def expression(rng, depth, leaves):
    if depth == 0:
        return rng.choice(leaves)
    a, b, c = (expression(rng, depth - 1, leaves) for _ in range(3))
    p = positive(rng, depth - 1, leaves)
    return rng.choice(
        [
            f"({a} + {b})",
            f"({a} - {b})",
            f"({a}*{b})",
            f"({a}*{b}*{c})",
            f"({a}/{p})",
            f"(-{a})",
            f"({a})^{rng.randint(1, 3)}",
            f"log({p})",
            f"exp({rng.choice(leaves)}*log({p}) - {rng.choice(leaves)})",
            p,
        ]
    )


def exact(text, names=X):
    return tree_of(Algebra(Budget(10**7), SCOPE).evaluate(parse(text, SCOPE), names))


def assert_tidy(tex):
    assert not re.search(r"[-+] *-|\\cdot *-|(?<![\d.^_{])(?<!\\log )1 ?x", tex), tex


def through_tex(tree):
    """The tree as a reader of its TeX would take it."""
    assert_tidy(tex := to_tex(tree))
    return to_text(parse(tex, SCOPE, 100_000))


def test_exact_forms_keep_their_values():
    rng = random.Random(1)
    for _ in range(500):
        text = expression(rng, 3, SIGNED)
        tree = exact(text)
        assert_close(judge(to_text(tree)), judge(text), text)
        assert_close(judge(through_tex(tree)), judge(text), text)


def test_formulas_keep_their_values():
    rng = random.Random(2)
    for _ in range(300):
        text = expression(rng, 3, SIGNED + ["x"] * 8)
        tree, x = exact(text), mp.mpf(rng.randint(-20, 20)) / 7
        assert_close(judge(through_tex(tree), x=x), judge(text, x=x), text)


def test_workings_keep_their_values():
    rng = random.Random(3)
    for _ in range(400):
        text = expression(rng, 2, ["a", "b", "x", "2"])
        given = {name: rng.choice([*SIGNED, "(log(2) - 4)"]) for name in "ab"}
        trees = {name: exact(value) for name, value in given.items()}
        working = Working(Budget(10**6)).evaluate(parse(text, SCOPE), trees | X)
        x = mp.mpf(3) / 7
        expected = judge(text, x=x, **{name: judge(value) for name, value in given.items()})
        assert_close(judge(through_tex(working), x=x), expected, (text, given))


def test_derivatives_agree_with_mpmath():
    rng = random.Random(4)
    for _ in range(60):
        text = expression(rng, 2, ["x", "x", "2", "(-3/2)", "0.55"])
        found = judge(to_text(exact(f"diff({text}, x)")), x=mp.mpf(3) / 7)
        assert_close(found, mp.diff(lambda x, t=text: judge(t, x=x), mp.mpf(3) / 7), text)


def test_integrals_agree_with_quadrature():
    rng = random.Random(5)
    for _ in range(20):
        a, b, rate = rng.choice(SIGNED), rng.choice(SIGNED), rng.choice(["0", "1", "2", "(1/2)"])
        text = f"({a}*x + {b})^{rng.randint(1, 3)}*exp(-{rate}*x)"
        low, high = rng.randint(-2, 0), rng.choice(["1", "5/2", "inf"][: 2 + (rate != "0")])
        found = judge(to_text(exact(f"integrate({text}, x, {low}, {high})")))
        f = eval(f"lambda x: {text.replace('^', '**')}", vars(mp))
        with mp.workdps(15):
            assert float(found) == pytest.approx(mp.quad(f, [low, judge(high)]), 1e-9, 1e-9), text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2*log(3) - log(2) - 9", "log(9/2) - 9"),
        ("exp(2*log(3) - log(2) - 9)", "9*exp(-9)/2"),
        ("12*log(2) - log(15)", "log(4096/15)"),
        ("28*log(2) - log(3)", "28*log(2) - log(3)"),
        ("6*log(0.55)", "6*log(0.55)"),
        ("exp(2*log(0.55))", "0.3025"),
        ("(log(2) - 1)*(log(3) - 2)*(log(5) - 3)", "(log(2) - 1)*(log(3) - 2)*(log(5) - 3)"),
        ("1*x^1 + 0*x + -3", "x - 3"),
    ],
)
def test_exact_forms_are_as_a_teacher_writes_them(text, expected):
    assert to_text(exact(text)) == expected


@pytest.mark.parametrize(
    ("text", "a", "expected"),
    [
        ("a^2", "-2", "(-2)^{2}"),
        ("-a^2", "2", "-2^{2}"),
        ("x + a", "-3", "x - 3"),
        ("x - a", "-3", "x - (-3)"),
        ("a*x", "1", "x"),
        ("2*a", "3", r"2 \cdot 3"),
        ("a!", "1/2", r"\left(\frac{1}{2}\right)!"),
    ],
)
def test_workings_have_their_signs_and_brackets(text, a, expected):
    working = Working(Budget(10**6)).evaluate(parse(text, SCOPE), {"a": exact(a), **X})
    assert to_tex(working) == expected


def test_an_entry_of_a_symbolic_vector_is_written_out():
    scope = Scope({"y": ("n",), "X": ("n", "p"), "beta": ("p",), "n": (), "p": ()}, author=True)
    maths, names = Algebra(Budget(10**6), scope), {name: Name(name) for name in scope.shapes}
    whole = maths.evaluate(parse("y*(X @ beta) - sum(y)", scope), names)
    entry = maths.array_function("index", [whole, maths.constant(2)])
    assert to_text(entry) == "y[2]*(X[2] @ beta) - sum(y)"


def test_a_ratio_of_long_sums_stays_linear_in_length():
    above, below = (f"sum(exp(k/{d}), k, 1, 100)" for d in (7, 9))
    tree = exact(f"exp(log({above}) - log({below}))")
    assert len(to_text(tree)) < 4000
    sums = (mp.fsum(mp.exp(mp.mpf(k) / d) for k in range(1, 101)) for d in (7, 9))
    assert_close(judge(to_text(tree)), mp.fdiv(*sums), "ratio")


def test_a_remembered_result_costs_what_it_did_at_first():
    def cost():
        budget = Budget(10**6)
        Algebra(budget).evaluate(parse("max(log(9973), 9.1)*exp(1/9973) + 23!", SCOPE), {})
        return 10**6 - budget.left

    assert cost() == cost() > 0


def test_equal_values_are_one_object_whatever_has_been_forgotten(monkeypatch):
    monkeypatch.setattr("graders.exact.algebra._MOST_REMEMBERED", 1)
    maths = Algebra(Budget(10**6))
    a, b = (
        maths.evaluate(parse(x, SCOPE), {}) for x in ("log(7919^2) + 7^300", "2log(7919) + 49^150")
    )
    assert a is b


def test_a_sum_of_approximate_numbers_may_be_too_large_for_a_float():
    assert_close(judge(to_text(exact("log(exp(2000*pnorm(0)) + 1)"))), mp.mpf(1000), "sum")
