"""Says what kind of wrong an answer is, without giving the key away."""

from collections.abc import Iterator
from dataclasses import replace

from flint import fmpq

from graders.answer import Answer, Target
from graders.decimals import to_decimal
from graders.maths.arrays import flatten
from graders.maths.errors import MathsError, ReadError, TooHard, Undefined
from graders.maths.printing import to_text
from graders.maths.reading import Reading
from graders.maths.tree import Node, free_names, has_decimal, negate
from graders.numeric import NumberAnswer
from graders.points import Point
from graders.quantity import Quantity
from graders.symbolic import Comparison
from graders.tolerance import DEFAULT, EXACT, Tolerance
from graders.verdict import Advice

_MOST_DOUBTS = 6
_NEAR = Tolerance("relative", DEFAULT.amount)
_ROUGHLY = Tolerance("relative", fmpq(1, 20))


def advise(text: str, reading: Reading, answer: Answer, target: Target) -> Advice:
    try:
        if meant := _other_reading(text, reading, answer, target):
            read = " = ".join(map(to_text, reading.sides))
            return Advice("other-reading", f"This reads as {read}. Did you mean {meant}?")
        if isinstance(target, Quantity):
            return next(_about_numbers(answer, target), Advice())
        return _about_formula(answer, target)
    except Undefined as error:
        return Advice("undefined", f"This {error}, so it has no value.")
    except MathsError:
        return Advice()


def _other_reading(text: str, reading: Reading, answer: Answer, target: Target) -> str:
    doubts = reading.doubts[:_MOST_DOUBTS]
    for leanings in dict.fromkeys([*((doubt,) for doubt in doubts), doubts] if doubts else []):
        try:
            sides = answer.rules.read(text, leanings).sides
            if Answer(sides, answer.rules, answer.tolerance, answer.budget).matches(target):
                return " = ".join(map(to_text, sides))
        except (ReadError, MathsError):
            continue
    return ""


def _about_numbers(answer: Answer, key: Quantity) -> Iterator[Advice]:
    tolerance, last = answer.tolerance, answer.numbers[-1]
    marks = last.marks(key, tolerance)
    if any(all(side.marks(key, tolerance)) for side in answer.numbers):
        yield Advice("unequal-sides", "The sides of your = are not equal. Give one value alone.")
    values = flatten(last.value.approximately())
    # Zero is a rounding of every small key, and no sign of a right method.
    vanished = any(value == 0 and not mark for value, mark in zip(values, marks, strict=True))
    rounded = not vanished and all(last.marks(key, tolerance, or_rounded=True))
    if tolerance is EXACT and (rounded or all(last.marks(key, _NEAR))):
        yield Advice("not-exact", "This is close, but the exact value is asked for.")
    if rounded:
        yield Advice("more-digits", f"Right so far, but give more digits: {tolerance.describe()}.")
    if all(last.marks(key, _NEAR)):
        if tolerance is DEFAULT and not has_decimal(last.tree):
            yield Advice("not-exact", "This is close, but without decimals it must be exact.")
        yield Advice("more-digits", "This is close. Keep more digits as you work.")
    if all(NumberAnswer(negate(last.tree), answer.budget).marks(key, tolerance)):
        yield Advice("wrong-sign", "Check the sign.")
    if any(marks):
        wrong = [str(k) for k, mark in enumerate(marks, start=1) if not mark]
        listed = ", ".join(wrong[:8]) + ", ..." * (len(wrong) > 8)
        yield Advice("some-entries", f"Check {'entries' if wrong[1:] else 'entry'} {listed}.")


def _about_formula(answer: Answer, key: Node) -> Advice:
    for side in answer.sides:
        comparison = answer.comparison(key, side)
        if point := comparison.counterexample():
            where = _described(point, free_names(key) | free_names(side))
            try:
                reason, text = next(_near_misses(comparison, point), ("", ""))
            except TooHard:
                reason, text = "", ""
            return Advice(reason, text, where)
    return Advice()


def _near_misses(comparison: Comparison, point: Point) -> Iterator[tuple[str, str]]:
    def agrees(changed: Comparison) -> bool:
        return changed.counterexample(quick=True) is None

    try:
        Quantity.of(comparison.answer, comparison.budget, point.values).approximately()
    except Undefined as error:
        yield "undefined", f"For some allowed values this {error}, so it has no value there."
    if agrees(comparison):
        yield "partly", "This is right for only some of the allowed values."
    if agrees(replace(comparison, answer=negate(comparison.answer))):
        yield "wrong-sign", "Check the sign."
    if has_decimal(comparison.answer) and agrees(replace(comparison, tolerance=_ROUGHLY)):
        yield "not-exact", "This is close. In a formula, give each constant exactly: log(2), 1/3."
    if comparison.up_to is None and free_names(comparison.key):
        if agrees(replace(comparison, up_to="constant", tolerance=EXACT)):
            yield "off-by-constant", "This is off by a constant."
        if agrees(replace(comparison, up_to="factor", tolerance=EXACT)):
            yield "off-by-factor", "This is off by a constant factor."


def _described(point: Point, used: set[str]) -> str:
    shown = ((name, value) for name, value in point.values.items() if name in used)
    return ", ".join(f"{name} = {to_text(to_decimal(value, figures=12))}" for name, value in shown)
