"""The families of distributions: each one's parameters, support, density and tails."""

from collections.abc import Callable
from dataclasses import dataclass

from flint import arb, ctx, fmpq

from graders.functions.arithmetic import BallArithmetic
from graders.functions.incomplete import Tails, beta_tails, gamma_tails
from graders.functions.values import Real

_ZERO, _HALF, _ONE = fmpq(0), fmpq(1, 2), fmpq(1)


@dataclass(frozen=True)
class Distribution:
    """A family as R names it. Each rule takes the parameters that a tree keeps, in order."""

    name: str
    signature: str
    # What the parameters must be, in words and as a test.
    needs: str
    is_valid: Callable[..., bool]
    # These take a BallArithmetic and a point of the support first.
    density: Callable[..., Real]
    tails: Callable[..., Tails]
    # The least and greatest values, with None for no bound.
    support: Callable[..., tuple[Real | None, Real | None]] = lambda *_: (_ZERO, None)
    is_discrete: bool = False
    # Where it has a formula: takes the two tails, and then the parameters.
    quantile: Callable[..., Real] | None = None


def _positive(*values: Real) -> bool:
    return all(value > 0 for value in values)


def _gamma_of(m: BallArithmetic, x: Real) -> Real:
    return m.factorial(x - 1)


def _normal_density(m: BallArithmetic, x: Real, mean: Real, sd: Real) -> Real:
    z = (x - mean) / sd
    return m.exp(-z * z / 2) / (sd * (2 * arb.pi()).sqrt())


def _normal_tails(m: BallArithmetic, x: Real, mean: Real, sd: Real) -> Tails:
    z = m.argument((x - mean) / sd) / arb(2).sqrt()
    return (-z).erfc() / 2, z.erfc() / 2


def _normal_quantile(lower: Real, upper: Real, mean: Real, sd: Real) -> Real:
    doubled = arb(2 * (lower if lower < upper else upper))
    with ctx.workprec(80):
        root = doubled.erfcinv().mid()
    size = root * arb(2).sqrt() * sd
    return mean - size if lower < upper else mean + size


def _gamma_density(m: BallArithmetic, x: Real, shape: Real, rate: Real) -> Real:
    return rate * m.power(rate * x, shape - 1) * m.exp(-rate * x) / _gamma_of(m, shape)


def _beta_density(m: BallArithmetic, x: Real, a: Real, b: Real) -> Real:
    scale = _gamma_of(m, a + b) / (_gamma_of(m, a) * _gamma_of(m, b))
    return scale * m.power(x, a - 1) * m.power(1 - x, b - 1)


def _t_density(m: BallArithmetic, x: Real, df: Real) -> Real:
    scale = _gamma_of(m, (df + 1) / 2) / (_gamma_of(m, df / 2) * (df * arb.pi()).sqrt())
    return scale * m.power(1 + x * x / df, -(df + 1) / 2)


def _t_tails(m: BallArithmetic, x: Real, df: Real) -> Tails:
    beyond = beta_tails(m, df / (x * x), df / 2, _HALF)[0] / 2 if x != 0 else arb(_HALF)
    return (beyond, 1 - beyond) if x < 0 else (1 - beyond, beyond)


def _f_density(m: BallArithmetic, x: Real, df1: Real, df2: Real) -> Real:
    total = df1 * x + df2
    return _beta_density(m, df1 * x / total, df1 / 2, df2 / 2) * df1 * df2 / (total * total)


def _exponential_quantile(lower: Real, upper: Real, rate: Real) -> Real:
    return -(arb(-lower).log1p() if lower < upper else arb(upper).log()) / rate


def _binomial_density(m: BallArithmetic, x: Real, size: Real, prob: Real) -> Real:
    return m.multiply(m.binomial(size, x), m.power(prob, x), m.power(1 - prob, size - x))


def _negative_binomial_density(m: BallArithmetic, x: Real, size: Real, prob: Real) -> Real:
    return m.multiply(m.binomial(x + size - 1, x), m.power(prob, size), m.power(1 - prob, x))


DISTRIBUTIONS = (
    Distribution(
        "norm",
        "mean=0, sd=1",
        "a positive sd",
        lambda mean, sd: sd > 0,
        _normal_density,
        _normal_tails,
        lambda *_: (None, None),
        quantile=_normal_quantile,
    ),
    Distribution(
        "t", "df, ncp=", "a positive df", _positive, _t_density, _t_tails, lambda _: (None, None)
    ),
    Distribution(
        "chisq",
        "df, ncp=",
        "a positive df",
        _positive,
        lambda m, x, df: _gamma_density(m, x, df / 2, _HALF),
        lambda m, x, df: gamma_tails(m, x, df / 2, _HALF),
    ),
    Distribution(
        "f",
        "df1, df2, ncp=",
        "a positive df1 and df2",
        _positive,
        _f_density,
        lambda m, x, df1, df2: beta_tails(m, df1 * x / df2, df1 / 2, df2 / 2),
    ),
    Distribution(
        "exp",
        "rate=1",
        "a positive rate",
        _positive,
        lambda m, x, rate: _gamma_density(m, x, _ONE, rate),
        lambda m, x, rate: (-m.argument(-rate * x).expm1(), m.argument(-rate * x).exp()),
        quantile=_exponential_quantile,
    ),
    Distribution(
        "gamma",
        "shape, rate=1, scale=",
        "a positive shape and rate",
        _positive,
        _gamma_density,
        gamma_tails,
    ),
    Distribution(
        "beta",
        "shape1, shape2, ncp=",
        "a positive shape1 and shape2",
        _positive,
        _beta_density,
        lambda m, x, a, b: beta_tails(m, x / (1 - x), a, b),
        lambda *_: (_ZERO, _ONE),
    ),
    Distribution(
        "unif",
        "min=0, max=1",
        "a min below its max",
        lambda low, high: low < high,
        lambda m, x, low, high: 1 / (high - low),
        lambda m, x, low, high: ((x - low) / (high - low), (high - x) / (high - low)),
        lambda low, high: (low, high),
        quantile=lambda lower, upper, low, high: low + lower * (high - low),
    ),
    Distribution(
        "binom",
        "size, prob",
        "a whole size and a prob from 0 to 1",
        lambda size, prob: type(size) is fmpq and size.q == 1 and size >= 0 and 0 <= prob <= 1,
        _binomial_density,
        lambda m, x, size, prob: beta_tails(m, (1 - prob) / prob, size - x, x + 1),
        lambda size, prob: (size if prob == 1 else _ZERO, _ZERO if prob == 0 else size),
        is_discrete=True,
    ),
    Distribution(
        "pois",
        "lambda",
        "a lambda of 0 or more",
        lambda mean: mean >= 0,
        lambda m, x, mean: m.power(mean, x) * m.exp(-mean) / m.factorial(x),
        lambda m, x, mean: gamma_tails(m, mean, x + 1, _ONE)[::-1],
        lambda mean: (_ZERO, _ZERO if mean == 0 else None),
        is_discrete=True,
    ),
    Distribution(
        "nbinom",
        "size, prob=, mu=",
        "a positive size and a prob above 0, up to 1",
        lambda size, prob: size > 0 and 0 < prob <= 1,
        _negative_binomial_density,
        lambda m, x, size, prob: beta_tails(m, prob / (1 - prob), size, x + 1),
        lambda size, prob: (_ZERO, _ZERO if prob == 1 else None),
        is_discrete=True,
    ),
)
