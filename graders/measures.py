"""How an interval, a set and a choice of several options are measured against their keys."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from decimal import Decimal
from fractions import Fraction

from graders.compare.tolerance import Tolerance, tolerance_of

# Margins, as shares of an interval's width. Using 2 for 1.96 moves each end by just over 1% of it.
_WIDEST, _NARROWEST = 0.01, 0.0025
# A share of the smaller end, so that an interval from 0.3 to 40 needs its 0.3.
_OF_AN_END = 0.05


def margin_for(low: float, high: float) -> Tolerance:
    """An absolute tolerance of 0.1% to 1% of an interval's width.

    It is 1, 2 or 4 in its last place, so rounding to the places asked uses at most half of it.

    >>> [margin_for(*ends).text for ends in ((0.51, 2.41), (4941.3, 4950.7), (0.003, 0.4))]
    ['0.01', '0.04', '0.0004']
    """
    width = high - low
    by_ends = _OF_AN_END * min(abs(low), abs(high))
    most = Decimal(f"{min(_WIDEST * width, max(_NARROWEST * width, by_ends)):.6e}")
    most = max(most, Decimal("1e-20"))
    amounts = (Decimal(digit).scaleb(most.adjusted()) for digit in (4, 2, 1))
    return tolerance_of(f"{next(amount for amount in amounts if amount <= most):f}")


def pairs_of(given: Sequence[float], wanted: Sequence[float]) -> list[tuple[int, int]]:
    """Positions that put each member of either set beside the nearest one of the other.

    Where one member of `given` would have to stand for two that differ, there are none.

    >>> pairs_of([5, 0.99, 5], [1, 5]), pairs_of([1000], [1000, 1001])
    ([(0, 1), (1, 0), (2, 1)], [])
    """
    ordered = sorted(set(wanted))
    places = {value: k for k, value in enumerate(wanted)}
    pairs = []
    for position, value in enumerate(given if ordered else ()):
        above = bisect_left(ordered, value)
        nearest = min(ordered[max(0, above - 1) : above + 1], key=lambda x: abs(x - value))
        pairs.append((position, places[nearest]))
    return pairs if len({k for _, k in pairs}) == len(ordered) else []


def share_for(chosen: Collection[int], right: Collection[int], options: int) -> Fraction:
    """The share of right options ticked, less the share of wrong ones ticked, squared.

    Ticking everything earns nothing, and the square leaves a blind guess about an eighth.

    >>> [str(share_for(chosen, {0, 1, 2}, 5)) for chosen in ({0, 1, 2}, {0, 1}, range(5))]
    ['1', '4/9', '0']
    """
    hits = sum(k in right for k in chosen)
    if not hits or len(chosen) == options:
        return Fraction(0)
    false_alarms = Fraction(len(chosen) - hits, max(1, options - len(right)))
    return max(Fraction(0), Fraction(hits, len(right)) - false_alarms) ** 2
