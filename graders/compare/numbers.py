"""Compares numbers and vectors."""

from contextlib import suppress
from functools import partial

from flint import arb, fmpq

from graders.compare.tolerance import EXACT, Tolerance
from graders.errors import TooHard, Undefined
from graders.evaluate.balls import Balls, with_enough_precision
from graders.evaluate.decimals import leading_place, power_of_ten
from graders.evaluate.quantity import Quantity, are_equal, is_zero, paired, require_exact
from graders.functions.arithmetic import LOWEST
from graders.functions.values import Budget, Real, magnitude
from graders.syntax.tree import TEN, Node, Num, entries, has_decimal, is_call, split_sign


class NumberAnswer:
    """One side of an answer, ready to be compared with many keys."""

    def __init__(self, tree: Node, budget: Budget) -> None:
        self.tree = tree
        self.value = Quantity(tree, budget)

    def marks(self, key: Quantity, tolerance: Tolerance, or_rounded: bool = False) -> list[bool]:
        """For each entry, whether it is right or, if `or_rounded`, any correct rounding."""
        return with_enough_precision(partial(self._marks, key, tolerance, or_rounded))

    def _marks(
        self, key: Quantity, tolerance: Tolerance, or_rounded: bool, precision: int
    ) -> list[bool]:
        pairs, written = (
            paired(key.at(precision), self.value.at(precision)),
            written_entries(self.tree),
        )
        nodes = written if len(written) == len(pairs) else [self.tree] * len(pairs)
        marks = []
        for (wanted, given), node in zip(pairs, nodes, strict=True):
            if tolerance is EXACT or (
                tolerance.kind == "default" and not _approximates(node, wanted, precision)
            ):
                right = are_equal(wanted, given, precision)
                # Agreement means little while a term is too small to show, as in 1 + exp(-900).
                if right and (key.absorbed or self.value.absorbed) and key.compute != self.tree:
                    require_exact(wanted, given)
                if not right and tolerance is not EXACT:
                    right = _ends_in_rounded_zeros(node, wanted, given, tolerance.figures)
            else:
                right = tolerance.admits(wanted, given, precision)
            marks.append(right or (or_rounded and is_rounding(node, wanted, given, precision)))
        return marks

    def could_round_from(self, key: Quantity) -> bool:
        """Whether this is a calculation that gives the key, if its decimals are roundings."""
        if is_decimal(self.tree) or not has_decimal(self.tree):
            return False

        def overlaps(precision: int) -> bool:
            widened = _RoundedDecimals(self.value.budget, precision).evaluate(self.tree, {})
            return all(arb(a).overlaps(arb(b)) for a, b in paired(key.at(precision), widened))

        with suppress(Undefined, TooHard):
            return with_enough_precision(overlaps, most=LOWEST)
        return False

    def is_rounding_of(self, key: Quantity) -> bool:
        """Whether each entry is the key's exactly, or to all the digits that are written."""
        return all(self.marks(key, EXACT, or_rounded=True))


class _RoundedDecimals(Balls):
    """Takes each decimal, and each whole number of three digits or more, to have been rounded."""

    def number(self, node: Num) -> Real:
        place = last_place(node) or 0
        if (not node.decimal and node.value < 100) or abs(place) > 1000:
            return super().number(node)
        return node.value + arb(0, 0.5) * power_of_ten(place)


def written_entries(node: Node) -> list[Node]:
    """The text behind each entry of a vector or a matrix."""
    listed = entries(node)
    return [entry for row in listed for entry in written_entries(row)] if listed else [node]


def is_decimal(node: Node) -> bool:
    """Whether each entry is just a number."""
    return all(last_place(entry) is not None for entry in written_entries(node))


def _approximates(node: Node, key: Real, precision: int) -> bool:
    """Whether the entry is written as an approximation, as 1300 is for a key of 1296.4."""
    if has_decimal(node):
        return True
    size = split_sign(node)[1]
    return not _is_whole(key, precision) if type(size) is Num else _scientific(size) is not None


def _ends_in_rounded_zeros(node: Node, key: Real, given: Real, figures: int) -> bool:
    """Whether this is a whole key rounded to the figures asked or more, as 1300 is of 1296."""
    size = split_sign(node)[1]
    if not isinstance(size, Num) or arb(key).contains(0):
        return False
    digits = str(size.value)
    place = min(len(digits) - len(digits.rstrip("0")), leading_place(key) + 1 - figures)
    return place > 0 and not magnitude(given - key) > power_of_ten(place) / 2


def _is_whole(key: Real, precision: int) -> bool:
    if isinstance(key, fmpq):
        return key.q == 1
    if not key.contains_integer():
        return False
    # A key too large to show its units digit is not one that a student could spell out.
    whole = key.unique_fmpz() if key.rad() < 0.25 and magnitude(key) < 10**80 else None
    return whole is not None and are_equal(fmpq(whole), key, precision)


def _scientific(node: Node) -> tuple[Num, int] | None:
    """The mantissa and exponent of 3×10^-4 or 3.66×10^-2."""
    if not is_call(node, "*") or len(node.args) != 2:
        return None
    mantissa, scale = node.args
    if type(mantissa) is Num and is_call(scale, "^") and scale.args[0] == TEN:
        negative, size = split_sign(scale.args[1])
        if type(size) is Num and not size.decimal and (mantissa.decimal or mantissa.value < 10):
            return mantissa, int(size.value.p) * (-1 if negative else 1)
    return None


def last_place(node: Node) -> int | None:
    """The power of ten of the last digit written, if the node is just a number."""
    size = split_sign(node)[1]
    number, shift = (size, 0) if type(size) is Num else _scientific(size) or (None, 0)
    if number is None:
        return None
    digits, _, exponent = number.decimal.lower().rstrip("%").partition("e")
    percent = 2 * number.decimal.endswith("%")
    return shift + int(exponent or 0) - len(digits.partition(".")[2]) - percent


def is_rounding(node: Node, key: Real, given: Real, precision: int) -> bool:
    place = last_place(node)
    if place is None or abs(place) > 10**6:
        return False
    half = power_of_ten(place) / 2
    error = magnitude(given - key)
    return bool(error <= half) or (not error > half and is_zero(error - half, precision))
