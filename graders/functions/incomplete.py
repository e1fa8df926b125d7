"""Both tails of the regularised incomplete gamma and beta functions, to about 13 digits.

flint's own lose all their digits, or take seconds, once a parameter is in the thousands. Here the
leading factor is a ball, which cannot underflow, and the rest is a continued fraction in floats
(DLMF 8.7.1, 8.9.2 and 8.17.22), whose terms are charged to the budget.
"""

from collections.abc import Iterator
from itertools import count

from flint import arb

from graders.functions.arithmetic import BallArithmetic
from graders.functions.values import Budget, Real

# The probabilities below and above a point. The smaller keeps all its digits.
Tails = tuple[arb, arb]

_TINY, _CONVERGED = 1e-300, 3e-16


def _continued(first: float, terms: Iterator[tuple[float, float]], budget: Budget) -> float:
    """first + a1/(b1 + a2/(b2 + ...)), by Lentz's method."""
    value = c = first or _TINY
    d = 0.0
    for a, b in terms:
        budget.spend(1)
        d = 1 / (b + a * d or _TINY)
        c = b + a / c or _TINY
        value *= c * d
        if not abs(c * d - 1) > _CONVERGED:
            break
    return value


def gamma_tails(m: BallArithmetic, point: Real, shape: Real, rate: Real) -> Tails:
    shape, x, budget = arb(shape), m.argument(rate * point), m.budget
    lead = (shape * x.log() - x - shape.lgamma()).exp()
    a, z = float(shape), float(x)
    if z > a + 1:
        terms = ((k * (a - k), z + 2 * k + 1 - a) for k in count(1))
        upper = lead / _continued(z + 1 - a, terms, budget)
        return 1 - upper, upper
    total = term = 1.0
    for k in count(1):
        budget.spend(1)
        term *= z / (a + k)
        if total + term == total:
            break
        total += term
    lower = lead * total / shape
    return lower, 1 - lower


def beta_tails(m: BallArithmetic, odds: Real, a: Real, b: Real) -> Tails:
    """At the point whose odds are given, so that neither it nor its complement loses digits."""
    a, b, odds = arb(a), arb(b), arb(odds)
    turned = odds > (a + 1) / (b + 1)
    a, b, odds = (b, a, 1 / odds) if turned else (a, b, odds)
    log_beta = a.lgamma() + b.lgamma() - (a + b).lgamma()
    lead = (a * odds.log() - (a + b) * odds.log1p() - log_beta).exp() / a
    p, q, x = float(a), float(b), float(odds / (1 + odds))

    def terms() -> Iterator[tuple[float, float]]:
        for n in count():
            k = p + 2 * n
            yield -(p + n) * (p + q + n) * x / (k * (k + 1)), 1.0
            yield (n + 1) * (q - n - 1) * x / ((k + 1) * (k + 2)), 1.0

    near = lead / _continued(1.0, terms(), m.budget)
    return (1 - near, near) if turned else (near, 1 - near)
