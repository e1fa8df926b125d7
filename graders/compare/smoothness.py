"""Tells whether a formula is analytic across its whole domain.

Two analytic formulas that agree to 70 digits at a few arbitrary points are the same formula.
Any other may agree on only part of the domain, and is compared at many more points.
"""

import math
from collections.abc import Mapping

from graders.compare.domains import Domain, Variables
from graders.evaluate.evaluator import by_parameter, definition, is_defined
from graders.syntax.tree import ONE, Call, Name, Node, Num, is_fold

Range = tuple[float, float]
_ANY: Range = (-math.inf, math.inf)
_TINY = 1e-300
_POSITIVE: Range = (_TINY, math.inf)
_NONNEGATIVE: Range = (0.0, math.inf)
_ENTIRE = {"exp": _POSITIVE, "cosh": _POSITIVE, "e": (2.7, 2.8), "pi": (3.1, 3.2), "sinh": _ANY}
_LINEAR = frozenset({"sum", "mean", "transpose", "each"})


class _Rough(Exception):
    """The formula may have a kink, an edge or a branch somewhere."""


class Smoothness:
    """Follows the sign of each part of a formula, to rule out such things as sqrt(x^2)."""

    def __init__(self, variables: Variables) -> None:
        self.ranges = {name: _range_of(domain) for name, domain in variables.domains.items()}
        self.ranges.update(dict.fromkeys(variables.sizes, (1.0, math.inf)))
        wholes = [domain for domain in variables.domains.values() if domain.whole]
        self.continuous = not wholes and not variables.sizes
        self.has_few_values = any(domain.high - domain.low < 100 for domain in wholes)

    def holds(self, node: Node) -> bool:
        try:
            self._range(node, self.ranges)
        except _Rough:
            return False
        return not self.has_few_values

    def _range(self, node: Node, names: Mapping[str, Range]) -> Range:
        """Bounds on the value, rough enough to be quick and good enough to show its sign."""
        if type(node) is Name:
            return names[node.name]
        if type(node) is Num:
            if node.value.height_bits() > 900:
                return _POSITIVE
            value = float(node.value)
            return value, value
        assert isinstance(node, Call)
        op, args = node
        if is_fold(node):
            return self._fold(node, names)
        if op == "index":
            # y[2] fails for a vector of one entry, and y[i + 1] at its end.
            if any(type(at) is not Name or at.name in self.ranges for at in args[1:]):
                raise _Rough
            args = args[:1]
        ranges = [self._range(arg, names) for arg in args]
        if op == "+":
            lows, highs = zip(*ranges, strict=True)
            return sum(lows), sum(highs)
        if op == "neg":
            return -ranges[0][1], -ranges[0][0]
        if op in _ENTIRE:
            return _ENTIRE[op]
        low = min(ranges)[0]
        if op == "/" and not (ranges[1][0] > 0 or ranges[1][1] < 0):
            # A whole number can land on a pole. Elsewhere a pole only leaves the sign unknown.
            if not self.continuous:
                raise _Rough
            return _ANY
        if op in ("*", "/", "@", "prod", "vector", "index") or op in _LINEAR:
            return ranges[0] if op == "index" else _with_sign_of(low)
        if op == "^":
            return self._power(ranges[0], args[1])
        if (op == "log" and low > 0) or (op in ("sin", "cos") and self.continuous):
            return _ANY
        if op == "abs" and low >= 0:
            return ranges[0]
        if (op == "factorial" and low > -1) or op == "length":
            return _POSITIVE
        if is_defined(op):
            return self._range(definition(op), by_parameter(op, ranges))
        raise _Rough

    def _fold(self, node: Call, names: Mapping[str, Range]) -> Range:
        body, index, first, last = node.args
        if first != ONE or type(last) is not Name or names[last.name][0] < 1:
            raise _Rough
        assert isinstance(index, Name)
        return _with_sign_of(self._range(body, {**names, index.name: (1.0, math.inf)})[0])

    def _power(self, base: Range, exponent: Node) -> Range:
        if base[0] > 0:
            return _POSITIVE
        if type(exponent) is Num and exponent.value.q == 1:
            return _NONNEGATIVE if base[0] == 0 or exponent.value.p % 2 == 0 else _ANY
        raise _Rough


def _with_sign_of(low: float) -> Range:
    return _POSITIVE if low > 0 else _NONNEGATIVE if low == 0 else _ANY


def _range_of(domain: Domain) -> Range:
    low, high = domain.low, domain.high
    if domain.whole or domain.ends:
        return low, high
    return (
        math.nextafter(low, high) if math.isfinite(low) else low,
        math.nextafter(high, low) if math.isfinite(high) else high,
    )
