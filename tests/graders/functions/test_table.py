"""Each function, judged by mpmath or by values worked out separately."""

import mpmath
import pytest

from graders import ReadError, check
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
