"""R's d, p and q functions, for every family."""

from collections.abc import Callable, Sequence
from functools import partial

from flint import arb, fmpq

from graders.errors import TooHard, Undefined
from graders.functions.arithmetic import LOWEST, BallArithmetic
from graders.functions.families import DISTRIBUTIONS, Distribution
from graders.functions.record import Function
from graders.functions.roots import Curve, root_between
from graders.functions.values import Budget, Real, magnitude

_ZERO, _ONE = fmpq(0), fmpq(1)
_SMALLEST_PARAMETER, _LARGEST_PARAMETER = fmpq(1, 10**100), 10**9
# As in R, a probability that only rounding keeps from a jump of a discrete family is at it.
_FUZZ = 1e-12
_FURTHEST_LOG = 2.0**40


def _density(family: Distribution, m: BallArithmetic, x: Real, *rest: Real) -> Real:
    *parameters, as_log = rest
    low, high = family.support(*parameters)
    outside = (low is not None and x < low) or (high is not None and x > high)
    if outside or (family.is_discrete and m.integer(x) is None):
        value: Real = _ZERO
    else:
        value = family.density(m, x, *parameters)
    return m.log(value) if as_log else value


def _tails(
    family: Distribution, m: BallArithmetic, x: Real, parameters: Sequence[Real]
) -> tuple[Real, Real]:
    m.budget.spend(10 * m.cost)
    low, high = family.support(*parameters)
    x = m.floor(x) if family.is_discrete else x
    if high is not None and x >= high:
        return _ONE, _ZERO
    if low is not None and (x < low if family.is_discrete else x <= low):
        return _ZERO, _ONE
    return family.tails(m, x, *parameters)


def upper_tail(name: str, x: float, *parameters: float) -> float:
    """For a fit's p-values. Call this inside `with_enough_precision`."""
    family = next(family for family in DISTRIBUTIONS if family.name == name)
    m = BallArithmetic(Budget(10**6), LOWEST)
    return float(_tails(family, m, arb(x), list(map(arb, parameters)))[1])


def _probability(family: Distribution, m: BallArithmetic, x: Real, *rest: Real) -> Real:
    *parameters, lower_tail, as_log = rest
    wanted, other = _tails(family, m, x, parameters)[:: 1 if lower_tail else -1]
    if not as_log:
        return wanted
    return arb(-other).log1p() if other < wanted else m.log(wanted)


def _quantile(family: Distribution, m: BallArithmetic, p: Real, *rest: Real) -> Real:
    *parameters, lower_tail, as_log = rest
    if not (p <= 0 if as_log else 0 <= p <= 1):
        raise Undefined("takes a quantile at a probability outside 0 to 1")
    given = (m.exp(p), -m.argument(p).expm1()) if as_log else (p, 1 - p)
    lower, upper = given[:: 1 if lower_tail else -1]
    low, high = family.support(*parameters)
    if lower == 0 or upper == 0:
        if (end := low if lower == 0 else high) is None:
            raise Undefined("takes a quantile that is infinite")
        return end
    if family.quantile:
        return family.quantile(lower, upper, *parameters)
    side = 0 if lower < upper else 1
    target = arb((lower, upper)[side]).log()

    def excess(x: Real) -> arb:
        """Rises with x, through zero at the quantile. It uses the tail that has the digits."""
        tail = _tails(family, m, x, parameters)[side]
        gap = (arb(tail).log() - target).mid() if tail > 0 else arb(-_FURTHEST_LOG)
        return -gap if side else gap

    if family.is_discrete:
        return fmpq(_first_whole(lambda k: excess(fmpq(k)) >= -_FUZZ))
    if low is None and lower == upper:
        return _ZERO
    # The search runs over the log of x, or of its odds, so that far tails keep their digits.
    sign = -1 if low is None and not side else 1

    def point(u: float) -> arb:
        size = arb(sign * u).exp()
        return size / (1 + size) if high is not None else sign * size

    return point(_rising_root(lambda u: excess(point(u)))).mid()


def _first_whole(is_reached: Callable[[int], bool]) -> int:
    below, above = -1, 0
    while not is_reached(above):
        below, above = above, 2 * above + 1
    while above - below > 1:
        middle = (below + above) // 2
        below, above = (below, middle) if is_reached(middle) else (middle, above)
    return above


def _rising_root(f: Curve) -> float:
    near, far = 0.0, -1.0 if f(0) > 0 else 1.0
    while f(far) * far < 0:
        if abs(far) > _FURTHEST_LOG:
            raise TooHard("takes a quantile that is too far out")
        near, far = far, 2 * far
    return root_between(f, near, far)


def _checked(
    rule: Callable[..., Real], family: Distribution, switches: int, m: BallArithmetic, *args: Real
) -> Real:
    """The rule at the middle of its arguments, widened by what the width of each can change."""
    m.budget.spend(10 * m.cost)

    def at(values: Sequence[Real]) -> Real:
        parameters = values[1:-switches]
        if not family.is_valid(*parameters):
            raise Undefined(f"needs {family.needs}")
        is_placed = family.name in ("norm", "unif", "exp")
        sizes = () if is_placed else map(magnitude, parameters)
        if any(x > _LARGEST_PARAMETER or 0 < x < _SMALLEST_PARAMETER for x in sizes):
            raise TooHard("gives a distribution a parameter above 10^9 or below 10^-100")
        return rule(family, m, *values)

    wide = [k for k, x in enumerate(args) if type(x) is arb and x.rel_accuracy_bits() < 60]
    middle = [arb(x).mid() if k in wide else m.settle(x) for k, x in enumerate(args)]
    value = at(middle)
    reach = arb(0)
    for k in wide:
        ends = (arb(args[k]).lower(), arb(args[k]).upper())
        moved = [at([*middle[:k], end, *middle[k + 1 :]]) for end in ends]
        reach += arb(moved[0] - value).union(arb(moved[1] - value))
    return value + reach if wide else value


DISTRIBUTION_FUNCTIONS = tuple(
    Function(
        prefix + family.name,
        signature=f"{first}, {family.signature}, {switches}",
        on_numbers=partial(_checked, rule, family, switches.count("=")),
        statistical=True,
        approximate=True,
    )
    for family in DISTRIBUTIONS
    for prefix, first, switches, rule in (
        ("d", "x", "log=FALSE", _density),
        ("p", "q", "lower.tail=TRUE, log.p=FALSE", _probability),
        ("q", "p", "lower.tail=TRUE, log.p=FALSE", _quantile),
    )
)
