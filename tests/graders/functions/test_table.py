"""Each function, judged by mpmath or by values worked out separately."""

import mpmath
import numpy as np
import pytest

from graders import MathsError, ReadError, check
from graders.evaluate import Budget, DataArray, Working
from graders.evaluate.decimals import to_decimal
from graders.evaluate.quantity import Quantity
from graders.functions import OPERATIONS, Function
from graders.syntax import parse
from graders.syntax.printing import to_text
from graders.syntax.scope import Scope

GIVEN = {"a.rate": "[1, 2]", "t": "[3, 4, 5]", "X": "[[2, 1], [1, 1]]"}


def value_of(text):
    names = {name: Quantity(parse(v, Scope({}))).approximately() for name, v in GIVEN.items()}
    tree = parse(text, Scope(dict.fromkeys(GIVEN), author=True))
    return to_text(to_decimal(Quantity(tree, names=names).approximately()))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("each(prod(a.rate[j]*t), j, 1, length(a.rate))", "[60, 480]"),
        ("sum(prod(a.rate[j]*t), j, 1, 2)", "540"),
        ("if(all(t > 2) and not any(t = 6), 1, 1/0)", "1"),
        ("if(1 < 2 < 2 or 3 != 3, 1, 2)", "2"),
        ("[round(2.5, 0), round(-0.125, 2)]", "[3, -0.13]"),
        ("inverse(X)", "[[1, -1], [-1, 2]]"),
        ("solve(X, a.rate)", "[-1, 3]"),
        ("colsums(columns(ones(3), t))", "[3, 12]"),
        ("[2]", "[2]"),
        ("[1/3, 1234567, 2/3*10^-9]", "[0.3333, 1234567, 6.667e-10]"),
    ],
)
def test_value(text, expected):
    assert value_of(text) == expected


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *(
            (f"{name}({x})", getattr(mpmath, name)(mpmath.mpf(x)))
            for x, names in [
                ("0.3", "sin cos tan sec csc cot sinh cosh tanh sech csch coth erf exp expm1"),
                ("-0.3", "asin acos atan acot asinh atanh acsch log1p gamma factorial floor ceil"),
                ("1.7", "asec acsc acosh acoth log log10 sqrt cbrt"),
                ("0.6", "asech sign"),
            ]
            for name in names.split()
        ),
        ("lgamma(-0.5)", mpmath.log(2 * mpmath.sqrt(mpmath.pi))),
        ("lfactorial(500)", mpmath.loggamma(501)),
        ("lbeta(2.5, 3)", mpmath.log(mpmath.beta(2.5, 3))),
        ("choose(4.5, 2)", mpmath.binomial(4.5, 2)),
        ("choose(4.5, 2.5)", mpmath.binomial(4.5, 2.5)),
        ("lchoose(1000, 450)", mpmath.log(mpmath.binomial(1000, 450))),
        ("logit(0.8)", mpmath.log(4)),
        ("expit(2)", mpmath.sigmoid(2)),
        ("root(-32, 5) + xlogy(0, 0) + choose(3, 5) + choose(3, -1) + choose(3, 500)", -2),
    ],
)
def test_each_function_matches_mpmath(text, value):
    assert check(text, mpmath.nstr(value, 15), tolerance="1e-10%")


def test_one_record_adds_a_function_with_named_arguments_and_defaults(monkeypatch):
    ramp = Function(
        "ramp",
        signature="q, min=0, max=1, lower.tail=TRUE",
        definition="if(lower.tail, q - min, max - q)/(max - min)",
    )
    monkeypatch.setitem(OPERATIONS, "ramp", ramp)
    scope = Scope({}, extra_functions=[ramp])
    text = "ramp(0.25), ramp(max=8, 3, 1), ramp(1, max = 4, lower.tail=FALSE)"
    values = Quantity(parse(text, scope)).entries()
    assert list(map(str, values)) == ["1/4", "2/7", "3/4"]
    with pytest.raises(ReadError, match="one value for q"):
        parse("ramp(max=2)", scope)


ROWS = np.random.default_rng(0).normal(3, 1, 12).round(2)
DATA = {"x": ROWS, "k": ROWS // 1, "X": np.c_[np.ones(12), ROWS], "A": np.array([[2.0, 1], [1, 3]])}


@pytest.mark.parametrize(
    "text",
    [
        "(x < 3) + 2*(x >= 3 and k != 3) + 4*(k = 2 or not x > 4) + 8*(0.1*k + 0.2*k <= 0.3*k)",
        "exp(-x)/sqrt(x) + abs(3 - x)^2*sign(x - 3) + sin(x)*cos(x) + tanh(x) + erf(x)",
        "round(x, 1) + floor(x) + ceil(x) + xlogy(k - 2, x) + lgamma(x) + lfactorial(k)",
        "[min(x), max(x, k), sum(X), prod(x), mean(X), length(X), all(x > 0), any(x > 9)]",
        "[X[2, 2], x[k > 2][2], x[[3, 1]][1], sum(X[k > 2]), colsums(X)[2], det(A)]",
        "rowsums(X) + column(X, 2) + X @ solve(A, [1, 2]) + columns(k, X) @ [1, 2, 3]",
        "inverse(transpose(X) @ (k*X)) + diag(diag(A))",
        "append(sort(x, decreasing=TRUE), cumsum(pmax(x, k + 0.5)))",
        "append(fivenum(x), rep([1, 2], k[[1, 2]]))",
        *("x[13]", "x[x > 9]", "x + A", "inverse(A - A)", "sort(X)", "log(x - 3)", "[X, X]"),
    ],
)
def test_floats_agree_with_exact_lists(text):
    tree = parse(text, Scope(dict.fromkeys(DATA), author=True))

    def outcome(held):
        try:
            value = Quantity(tree, names={name: held(x) for name, x in DATA.items()})
            return np.array(value.approximately(), float)
        except MathsError as error:
            return type(error)

    exactly = outcome(lambda x: Quantity(parse(str(x.tolist()), Scope({}))).approximately())
    assert outcome(DataArray) == (exactly if type(exactly) is type else pytest.approx(exactly))


def test_a_working_can_negate_a_zero_in_the_data():
    tree, data = parse("-x", Scope({"x": None})), {"x": DataArray(np.zeros(40))}
    assert to_text(Working(Budget(1000)).evaluate(tree, data)[0]) == "0.0"
