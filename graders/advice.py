"""Says what kind of wrong an answer is, without giving the key away."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import compress, islice

from flint import arb, fmpq

from graders.answer import Answer, Target
from graders.compare.formulas import Comparison
from graders.compare.numbers import NumberAnswer
from graders.compare.points import Point, ordinary_points
from graders.compare.tolerance import DEFAULT, EXACT, Tolerance
from graders.errors import MathsError, Undefined
from graders.evaluate.decimals import to_decimal
from graders.evaluate.quantity import Quantity
from graders.functions.values import Real, magnitude
from graders.reading.restrictions import MORE_DIGITS_FROM_SOFTWARE
from graders.syntax.printing import to_text
from graders.syntax.tree import Call, Node, free_names, has_decimal, negate
from graders.verdict import Advice

_ENOUGH_POINTS = 8
_PRINTED_AS_ZERO = fmpq(1, 2000)
_ALIKE = fmpq(1, 10**14)
_NEAR = Tolerance("relative", DEFAULT.amount)
_TENTH = Tolerance("relative", fmpq(1, 10))
_ROUGHLY = Tolerance("relative", fmpq(1, 20))


def advise(answer: Answer, target: Target) -> Advice:
    try:
        if answer.rules.kind == "set":
            return _about_set(answer)
        if isinstance(target, Quantity):
            return next(_about_numbers(answer, target), Advice())
        return _about_formula(answer, target)
    except Undefined as error:
        return Advice("undefined", f"This {error}, so it has no value.")
    except MathsError:
        return Advice()


def _about_set(answer: Answer) -> Advice:
    # This raises Undefined for a member that has no value.
    for member in answer.numbers:
        member.value.entries()
    return Advice("some-members", "Check that each member belongs, and that none is left out.")


def _about_numbers(answer: Answer, key: Quantity) -> Iterator[Advice]:
    """All that could be said, with the most useful first."""
    tolerance, last = answer.tolerance, answer.numbers[-1]
    is_interval = answer.rules.kind == "interval"
    marks = last.marks(key, tolerance)
    all_rounded = all(all(side.marks(key, tolerance, or_rounded=True)) for side in answer.numbers)
    if not all_rounded and any(all(side.marks(key, tolerance)) for side in answer.numbers):
        yield Advice("unequal-sides", "The sides of your = are not equal. Give one value alone.")
    values = last.value.entries()
    wrong = {k: value for k, value in enumerate(values, start=1) if not marks[k - 1]}
    rounded = all(last.marks(key, tolerance, or_rounded=True))
    # Zero is a rounding of every small key, and no sign of a right method.
    vanished = 0 in wrong.values()
    if vanished and rounded and _is_printed_as_zero(values, key.entries()):
        yield Advice("more-digits", f"The value is small, but not 0. {MORE_DIGITS_FROM_SOFTWARE}")
    # A whole number that is far off, such as 1 for 0.72, is no such sign either.
    rounded = rounded and not vanished and (has_decimal(last.tree) or all(last.marks(key, _TENTH)))
    # Where a key's entries are close together, one in another's place is close too.
    misordered = _is_misordered(values, key.entries())
    repeated = not set(_floats(wrong.values())).isdisjoint(_floats(compress(values, marks)))
    near = not misordered and not repeated and all(last.marks(key, _NEAR))
    if tolerance is EXACT and (rounded or near):
        yield Advice("not-exact", "This is close, but the exact value is asked for.")
    if rounded:
        yield Advice("more-digits", f"Right so far, but give more digits: {tolerance.describe()}.")
    # Beside a large estimate, any interval at all is close in per cent.
    if near and not is_interval:
        if tolerance.kind == "default" and not has_decimal(last.tree):
            yield Advice("not-exact", "This is close, but without decimals it must be exact.")
        yield Advice("more-digits", "This is close. Keep more digits as you work.")
    if all(NumberAnswer(negate(last.tree), answer.budget).marks(key, tolerance)):
        yield Advice("wrong-sign", "Check the sign.")
    listed = ", ".join(map(str, islice(wrong, 8))) + (", ..." if len(wrong) > 8 else "")
    which = f"{'entries' if len(wrong) > 1 else 'entry'} {listed}" if any(marks) else "the entries"
    if misordered and len(wrong) > 1:
        yield Advice("wrong-order", f"Check the order of {which}.")
    if any(marks) and is_interval:
        yield Advice("some-entries", f"Check the {'upper' if marks[0] else 'lower'} end.")
    if any(marks):
        yield Advice("some-entries", f"Check {which}.")


def _is_misordered(given: list[Real], wanted: list[Real]) -> bool:
    """Whether another order of the entries would leave less than a tenth of the error."""
    typed, key = _floats(given), _floats(wanted)
    return math.dist(sorted(typed), sorted(key)) < math.dist(typed, key) / 10


def _floats(values: Iterable[Real]) -> list[float]:
    return [float(arb(x)) for x in values]


def _is_printed_as_zero(given: list[Real], wanted: list[Real]) -> bool:
    """Whether each zero stands for a value below 0.0005, which software prints as 0.000 or 0."""
    pairs = zip(given, wanted, strict=True)
    return all(typed != 0 or magnitude(key) < _PRINTED_AS_ZERO for typed, key in pairs)


def _about_formula(answer: Answer, key: Node) -> Advice:
    for side in answer.sides:
        comparison = answer.comparison(key, side)
        if point := comparison.counterexample():
            reason = text = ""
            with suppress(MathsError):
                point = comparison.simple_counterexample() or point
                reason, text = next(_formula_faults(comparison, point), ("", ""))
            return Advice(reason, text, _described(point, free_names(key) | free_names(side)))
    return Advice()


def _formula_faults(comparison: Comparison, point: Point) -> Iterator[tuple[str, str]]:
    def agrees(changed: Comparison) -> bool:
        return changed.counterexample(quick=True) is None

    key, answer = comparison.key, comparison.answer
    try:
        Quantity(answer, comparison.budget, point.values).approximately()
    except Undefined as error:
        yield "undefined", f"For some allowed values this {error}, so it has no value there."
    if agrees(comparison):
        yield "partly", "This is right for only some of the allowed values."
    if agrees(replace(comparison, answer=negate(answer))):
        yield "wrong-sign", "Check the sign."
    if comparison.up_to is None and free_names(key):
        for reason, words, gap in (
            ("off-by-constant", "a constant", Call("+", (key, negate(answer)))),
            ("off-by-factor", "a constant factor", Call("/", (key, answer))),
        ):
            if _is_constant(gap, comparison):
                if not has_decimal(answer) or not agrees(replace(comparison, tolerance=_ROUGHLY)):
                    yield reason, f"This is off by {words}."
                break
    if has_decimal(answer) and agrees(replace(comparison, tolerance=_ROUGHLY)):
        yield "not-exact", "This is close. In a formula, give each constant exactly: log(2), 1/3."


def _is_constant(formula: Node, comparison: Comparison) -> bool:
    """Whether it has one value at all ordinary points, whatever the sizes of the vectors."""
    seen: list[Real] = []
    for point in ordinary_points(comparison.variables)[:_ENOUGH_POINTS]:
        with suppress(Undefined):
            for x in Quantity(formula, comparison.budget, point.values).entries():
                seen.append(x)
                if not magnitude(x - seen[0]) <= magnitude(x) * _ALIKE:
                    return False
    return len(seen) > 2


def _described(point: Point, used: set[str]) -> str:
    shown = ((name, value) for name, value in point.values.items() if name in used)
    return ", ".join(f"{name} = {to_text(to_decimal(value, figures=12))}" for name, value in shown)
