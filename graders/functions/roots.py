"""Finds where a function of one float changes sign, in a bounded number of steps."""

from collections.abc import Callable

from flint import arb

from graders.errors import NoSolution, Undefined

# Heights are balls of no width, since a likelihood is often too small for a float.
Curve = Callable[[float], arb]

_MOST_STEPS = 200
_CLOSE = 4e-16
# How far inside a range to look when the function has no value at its end, as a share of it.
_INSIDE = 1e-12


def root_between(f: Curve, a: float, b: float) -> float:
    """Chandrupatla's method: inverse quadratic steps where they are safe, and halving elsewhere."""
    (a, fa), (b, fb) = at_end(f, a, b), at_end(f, b, a)
    if fa == 0 or fb == 0:
        return a if fa == 0 else b
    if (fa > 0) == (fb > 0):
        raise NoSolution("looks for a root between two ends at which the sign is the same")
    share, floor, further_off = 0.5, 1e-30 * abs(b - a), fa
    for _ in range(_MOST_STEPS):
        x = a + share * (b - a)
        fx = f(x)
        if (fx > 0) == (fa > 0):
            c, fc = a, fa
        else:
            c, fc, b, fb = b, fb, a, fa
        a, fa = x, fx
        best = a if abs(fa) < abs(fb) else b
        tolerance = _CLOSE * abs(best) + floor
        if abs(c - a) > 1e9 * tolerance:
            further_off = fc
        least = tolerance / abs(b - c)
        if fa == 0 or least > 0.5 or a == b:
            break
        xi, phi, share = (a - b) / (c - b), (fa - fb) / (fc - fb), 0.5
        if phi * phi < xi and (1 - phi) * (1 - phi) < 1 - xi:
            share = float(fa / (fb - fa) * fc / (fb - fc))
            share += (c - a) / (b - a) * float(fa / (fc - fa) * fb / (fc - fb))
        share = min(1 - least, max(least, share))
    if min(abs(fa), abs(fb)) > 100 * abs(further_off):
        raise NoSolution("looks for a root where the function has a pole")
    return 0.0 if abs(best) < 4 * floor else best


def at_end(f: Curve, end: float, other: float) -> tuple[float, arb]:
    """A log-likelihood often has no value at the end of its range, as at a probability of 0."""
    try:
        return end, f(end)
    except Undefined:
        inside = end + _INSIDE * (other - end)
        return inside, f(inside)
