"""The operators and functions of single numbers. On a vector, they act on each entry."""

import math
import operator
from collections.abc import Callable
from functools import reduce

from flint import arb, fmpq

from graders.errors import Undefined
from graders.functions import floats
from graders.functions.arithmetic import BallArithmetic, finite
from graders.functions.record import Function
from graders.functions.values import Real, np

_Rule = Callable[..., Real]


def _everywhere(method: Callable[[arb], arb], cost: int = 1) -> _Rule:
    def apply(balls: BallArithmetic, x: Real) -> Real:
        balls.budget.spend(balls.cost * cost)
        return finite(method(balls.argument(x)))

    return apply


def _levelling(method: Callable[[arb], arb], power: int, cost: int) -> _Rule:
    """A function with a term like exp(-x^power), which fades from view as x grows."""
    value_of = _everywhere(method, cost)

    def apply(balls: BallArithmetic, x: Real) -> Real:
        value = value_of(balls, x)
        balls.absorbed |= bool(abs(arb(x)) ** power > balls.precision // 4)
        return value

    return apply


def _within(method: Callable[[arb], arb], margin: Callable[[Real], Real], closed: bool) -> _Rule:
    """A function that is defined where `margin` is positive, or also zero if `closed`."""

    def apply(balls: BallArithmetic, x: Real) -> Real:
        x = balls.settle(x)
        if balls.sign(margin(x)) < (not closed):
            raise Undefined(f"takes {method.__name__} of a number outside its domain")
        return _everywhere(method, 2)(balls, x)

    return apply


def _comparison(name: str, test: Callable[..., object]) -> Function:
    return Function(
        name,
        on_numbers=lambda balls, a, b: fmpq(bool(test(balls.sign(a - b), 0))),
        # So that 0.1 + 0.2 is 0.3, as it is for exact numbers.
        on_floats=lambda a, b: test(floats.add(a, -b), 0),
    )


def _logical(name: str, test: Callable[..., bool], on_floats: Callable[..., object]) -> Function:
    return Function(
        name, on_numbers=lambda balls, *xs: fmpq(test(map(balls.sign, xs))), on_floats=on_floats
    )


def _inverse(
    name: str, also: str = "", definition: str = "", rule: _Rule | None = None
) -> Function:
    """The record of asin, with arcsin, or of asinh, with arcsinh and arsinh."""
    prefixes = ("a", "arc", "ar") if name.endswith("h") else ("a", "arc")
    spellings = " ".join(prefix + stem for prefix in prefixes for stem in (name, *also.split()))
    return Function("a" + name, spellings, definition=definition, on_numbers=rule)


SCALAR_OPERATORS = (
    Function("+", on_numbers=BallArithmetic.add, on_floats=floats.add),
    Function("*", on_numbers=BallArithmetic.multiply, on_floats=lambda *xs: math.prod(xs)),
    Function("/", on_numbers=BallArithmetic.divide, on_floats=operator.truediv),
    Function("^", on_numbers=BallArithmetic.power, on_floats=lambda x, y: np.power(x, y)),
    Function("neg", on_numbers=lambda _, x: -x, on_floats=operator.neg),
    Function("e", on_numbers=lambda _: arb.const_e()),
    Function("pi", on_numbers=lambda _: arb.pi()),
    _comparison("<", operator.lt),
    _comparison("<=", operator.le),
    _comparison(">", operator.gt),
    _comparison(">=", operator.ge),
    _comparison("=", operator.eq),
    _comparison("!=", operator.ne),
    _logical("and", all, lambda *xs: reduce(np.logical_and, xs)),
    _logical("or", any, lambda *xs: reduce(np.logical_or, xs)),
    _logical("not", lambda signs: not any(signs), lambda x: x == 0),
)

ELEMENTARY_FUNCTIONS = (
    Function("exp", on_numbers=BallArithmetic.exp, on_floats=lambda x: np.exp(x)),
    Function("expm1", definition="exp(x) - 1", variant_of="exp"),
    Function(
        "log",
        "ln loge",
        signature="x, base=e",
        on_numbers=BallArithmetic.log,
        on_floats=lambda x: np.log(x),
    ),
    Function("logbase", signature="x, y", definition="log(x)/log(y)", variant_of="log"),
    Function("log10", definition="log(x)/log(10)", variant_of="log"),
    Function("lg", signature="x, base=10"),
    Function("log2", definition="log(x)/log(2)", variant_of="log"),
    Function("log1p", definition="log(1 + x)", variant_of="log"),
    Function(
        "xlogy",
        signature="x, y",
        on_numbers=BallArithmetic.xlogy,
        on_floats=floats.xlogy,
        variant_of="log",
    ),
    Function("logit", "qlogis", definition="log(x/(1 - x))"),
    Function("expit", "plogis logistic sigmoid invlogit", definition="1/(1 + exp(-x))"),
    # Its definition serves exact forms, and its own rules are more precise.
    Function(
        "sqrt", definition="x^(1/2)", on_numbers=BallArithmetic.sqrt, on_floats=lambda x: np.sqrt(x)
    ),
    Function("cbrt", definition="x^(1/3)"),
    Function("root", "nthroot", signature="x, n", definition="x^(1/n)"),
    Function("pow", "power", signature="x, y"),
    Function("abs", "fabs absolute", on_numbers=lambda _, x: abs(x), on_floats=abs),
    Function(
        "sign",
        "sgn signum",
        on_numbers=lambda balls, x: fmpq(balls.sign(x)),
        on_floats=lambda x: np.sign(x),
    ),
    Function(
        "floor", on_numbers=BallArithmetic.floor, on_floats=lambda x: np.floor(x + abs(x) * 1e-15)
    ),
    Function("ceil", "ceiling", definition="-floor(-x)"),
    Function(
        "round",
        signature="x, digits",
        on_numbers=BallArithmetic.round,
        on_floats=floats.rounded,
        authors_only=True,
    ),
    Function("factorial", "fact", on_numbers=BallArithmetic.factorial),
    Function(
        "lfactorial",
        "logfactorial lnfactorial",
        definition="log(x!)",
        on_floats=lambda x: floats.lgamma(x + 1),
        variant_of="factorial",
    ),
    Function("gamma", definition="(x - 1)!"),
    Function(
        "lgamma",
        "gammaln loggamma lngamma",
        definition="log|(x - 1)!|",
        on_floats=floats.lgamma,
        variant_of="gamma",
    ),
    Function("beta", "B", signature="a, b", definition="gamma(a)*gamma(b)/gamma(a + b)"),
    Function("lbeta", "betaln", signature="a, b", definition="log(beta(a, b))", variant_of="beta"),
    Function(
        "binomial",
        "binom choose comb combin ncr C",
        signature="n, k",
        on_numbers=BallArithmetic.binomial,
    ),
    Function("lchoose", signature="n, k", definition="log(binomial(n, k))", variant_of="binomial"),
    Function("erf", on_numbers=_levelling(arb.erf, power=2, cost=15)),
    Function("sin", on_numbers=_everywhere(arb.sin), on_floats=lambda x: np.sin(x)),
    Function("cos", on_numbers=_everywhere(arb.cos), on_floats=lambda x: np.cos(x)),
    Function("tan", "tg", definition="sin(x)/cos(x)"),
    Function("sec", definition="1/cos(x)"),
    Function("csc", "cosec", definition="1/sin(x)"),
    Function("cot", "cotan", definition="cos(x)/sin(x)"),
    Function("sinh", on_numbers=_levelling(arb.sinh, power=1, cost=1)),
    Function("cosh", on_numbers=_levelling(arb.cosh, power=1, cost=1)),
    Function("tanh", definition="sinh(x)/cosh(x)"),
    Function("sech", definition="1/cosh(x)"),
    Function("csch", "cosech", definition="1/sinh(x)"),
    Function("coth", definition="cosh(x)/sinh(x)"),
    _inverse("sin", rule=_within(arb.asin, lambda x: 1 - x * x, closed=True)),
    _inverse("cos", rule=_within(arb.acos, lambda x: 1 - x * x, closed=True)),
    _inverse("tan", rule=_everywhere(arb.atan)),
    _inverse("sec", definition="acos(1/x)"),
    _inverse("csc", "cosec", definition="asin(1/x)"),
    _inverse("cot", definition="atan(1/x)"),
    _inverse("sinh", rule=_everywhere(arb.asinh)),
    _inverse("cosh", rule=_within(arb.acosh, lambda x: x - 1, closed=True)),
    _inverse("tanh", rule=_within(arb.atanh, lambda x: 1 - x * x, closed=False)),
    _inverse("sech", definition="acosh(1/x)"),
    _inverse("csch", "cosech", definition="asinh(1/x)"),
    _inverse("coth", definition="atanh(1/x)"),
)
