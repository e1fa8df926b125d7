"""Random trees, with mpmath as the judge of what they are worth."""

import random

import mpmath
import pytest
from flint import fmpq

from graders import MathsReader, check
from graders.syntax.printing import to_text, to_unicode
from graders.syntax.scope import Scope
from graders.syntax.tex import to_tex
from graders.syntax.tokens import literal
from graders.syntax.tree import PI, Call, Name, Num, negate

VARIABLES = {"x": "real", "mu": "positive", "beta0": "real", "y": "count"}
SCOPE = Scope(dict.fromkeys(VARIABLES, ()))
POINTS = [
    {"x": "0.7311", "mu": "1.913", "beta0": "-0.4177", "y": "3"},
    {"x": "-1.283", "mu": "0.3719", "beta0": "1.137", "y": "5"},
]
OPERATIONS = {
    "+": lambda *xs: mpmath.fsum(xs),
    "*": lambda *xs: mpmath.fprod(xs),
    "/": lambda a, b: a / b,
    "^": mpmath.power,
    "neg": lambda x: -x,
    "abs": abs,
    "pi": lambda: +mpmath.pi,
}
ONE, TWO = literal("1"), literal("2")


def call(op, *args):
    return Call(op, args)


def tree(rng, depth, names=tuple(VARIABLES)):
    """It has a value for all values of the variables."""
    if depth == 0:
        numbers = [literal(str(rng.randint(2, 12))), PI]
        return rng.choice([*numbers, *map(Name, names), *map(Name, names)])
    a, b = tree(rng, depth - 1, names), tree(rng, rng.randrange(depth), names)
    positive = call("+", call("^", b, TWO), ONE)
    return rng.choice(
        [
            call("+", a, b),
            call("+", a, negate(b)),
            call("*", a, b),
            call("*", negate(a), b),
            call("/", a, positive),
            call("^", a, literal(rng.choice("23"))),
            call("^", positive, call("sin", a)),
            call(rng.choice(["log", "sqrt", "log10"]), positive),
            call(rng.choice(["sin", "cos", "atan", "abs", "asinh"]), a),
            call("exp", call("cos", a)),
            call("factorial", call("abs", call("sin", a))),
        ]
    )


def worth(node, point):
    if isinstance(node, Num):
        return mpmath.mpf(int(node.value.p)) / int(node.value.q)
    if isinstance(node, Name):
        return mpmath.mpf(point[node.name])
    operation = OPERATIONS.get(node.op) or getattr(mpmath, node.op)
    return operation(*(worth(arg, point) for arg in node.args))


def differ(a, b):
    with mpmath.workdps(60):
        return any(not mpmath.almosteq(worth(a, at), worth(b, at), 1e-40, 1e-40) for at in POINTS)


def rewritten(node, rng, rewrite):
    """The tree with one part of it rewritten."""
    if isinstance(node, Call) and node.args and node.op != "^" and rng.random() < 0.6:
        at = rng.randrange(len(node.args))
        inner = rewritten(node.args[at], rng, rewrite)
        return Call(node.op, (*node.args[:at], inner, *node.args[at + 1 :]))
    return rewrite(node)


KEEPING = [
    lambda u: call("log", call("exp", u)),
    lambda u: negate(negate(u)),
    lambda u: call("/", call("+", u, u), TWO),
    lambda u: call("+", call("*", u, call("+", PI, ONE)), negate(call("*", PI, u))),
    lambda u: call("*", u, call("+", *(call("^", call(f, TWO), TWO) for f in ("sin", "cos")))),
    lambda u: call("sinh", call("asinh", u)),
    lambda u: Call(u.op, u.args[::-1]) if isinstance(u, Call) and u.op in "+*" else u,
]
CHANGING = [
    negate,
    lambda u: call("abs", u),
    lambda u: call("+", u, call("/", ONE, Num(fmpq(10**20)))),
    lambda u: call("*", u, call("/", literal("1001"), literal("1000"))),
    lambda u: call("sin", u),
]


@pytest.mark.parametrize("printer", [to_text, to_unicode, to_tex])
def test_a_printed_tree_reads_back_the_same(printer):
    rng = random.Random(1)
    for _ in range(300):
        original = tree(rng, 3)
        (read,) = MathsReader(SCOPE).read(printer(original)).sides
        assert not differ(original, read), printer(original)
        if printer is not to_tex:
            assert printer(read) == printer(original)


@pytest.mark.parametrize("names", [(), tuple(VARIABLES)], ids=["numbers", "formulas"])
def test_a_rewrite_that_keeps_the_meaning_is_accepted(names):
    rng = random.Random(2)
    for _ in range(120):
        key = tree(rng, 3, names)
        answer = to_text(rewritten(key, rng, rng.choice(KEEPING)))
        verdict = check(to_text(key), answer, VARIABLES if names else None)
        assert verdict.status == "correct", (to_text(key), answer, verdict.feedback)


@pytest.mark.parametrize("names", [(), tuple(VARIABLES)], ids=["numbers", "formulas"])
def test_a_rewrite_that_changes_the_meaning_is_rejected(names):
    rng = random.Random(3)
    pairs = [(key := tree(rng, 3, names), rewritten(key, rng, c)) for c in CHANGING * 50]
    changed = [pair for pair in pairs if differ(*pair)]
    assert len(changed) > 150
    for key, answer in changed:
        verdict = check(to_text(key), to_text(answer), VARIABLES if names else None)
        assert verdict.status == "incorrect", (to_text(key), to_text(answer))


def test_a_decimal_is_right_within_half_a_percent():
    rng = random.Random(4)
    for _ in range(400):
        key = tree(rng, 2, ())
        with mpmath.workdps(60):
            value = worth(key, {})
            typed = mpmath.nstr(value * rng.uniform(0.992, 1.008), rng.randint(3, 9))
            right = abs(mpmath.mpf(typed) - value) <= abs(value) / 200 * (1 + mpmath.mpf(1e-50))
        if abs(value) > 1e-30:
            assert bool(check(to_text(key), typed)) == right, (to_text(key), typed)
            assert bool(check(to_text(key), f"1*({typed})")) == right, (to_text(key), typed)
