"""A reference solution with its rules, which grades answers."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from graders.advice import advise
from graders.answer import Answer, Target
from graders.compare.domains import variables_of
from graders.compare.formulas import UpTo
from graders.compare.kinks import some_value
from graders.compare.simplified import step_left
from graders.compare.tolerance import DEFAULT, Tolerance, tolerance_of
from graders.errors import MathsError, ReadError, TooHard, Undefined, WrongShape
from graders.evaluate.balls import with_enough_precision
from graders.evaluate.quantity import Quantity
from graders.functions.values import Budget, shape_of
from graders.reading.record import Reading, ShapeError
from graders.rules import Form, Rules
from graders.syntax.grammar import parse
from graders.syntax.tree import Node, free_names
from graders.verdict import Advice, Status, Verdict

LONGEST_REFERENCE = 1_000_000


class FaultyReference(ValueError):
    """The author's error, never the student's."""


@dataclass(frozen=True)
class Key:
    """The right answer to one part, with the rules and the tolerance that mark others by it."""

    target: Target
    rules: Rules
    tolerance: Tolerance = DEFAULT
    # As in a Reading: which end of an interval is infinite.
    unbounded: int = 0

    @property
    def has_width(self) -> bool:
        """Whether it is an interval with two finite ends."""
        return self.rules.kind == "interval" and not self.unbounded

    def grade(self, text: str) -> Verdict:
        try:
            reading = self.rules.read(text)
        except ShapeError as error:
            return Verdict(Status.INVALID, error.reading, error)
        except ReadError as error:
            return Verdict(Status.INVALID, error=error)
        sides = reading.sides
        reread = partial(self._other_reading, text)
        try:
            if fault := self._fault_in_ends(reading):
                ends = partial(Advice, "ends", fault)
                return Verdict(Status.INCORRECT, reading, advise=ends, reread=reread)
            if sides == (self.target,) or self.answer(sides).matches(self.target):
                return self._if_simplified(reading)
        except WrongShape as misfit:
            # Only the key tells whether a vector should have n entries or p.
            return Verdict(Status.INVALID, reading, self.rules.shape_error(misfit, reading))
        except TooHard as error:
            said = f"This {error}, so it is not marked. Try a simpler form."
            return Verdict(Status.UNDECIDED, reading, advise=partial(Advice, "too-hard", said))
        except Undefined:
            pass
        advice = partial(advise, self.answer(sides), self.target)
        return Verdict(Status.INCORRECT, reading, advise=advice, reread=reread)

    def _other_reading(self, text: str) -> str:
        """Another natural reading of the text that is right, or nothing."""
        budget = Budget(self.rules.budget)
        for reading in self.rules.rereadings(text, rare=True):
            answer = Answer(reading.sides, self.rules, self.tolerance, budget)
            with suppress(MathsError):
                if reading.unbounded == self.unbounded and answer.matches(self.target):
                    return reading.suggestion
        return ""

    def has_wrong_ends(self, reading: Reading) -> bool:
        """Whether it is an interval that no values could make right, such as a reversed one."""
        try:
            return bool(self._fault_in_ends(reading))
        except MathsError:
            return False

    def _fault_in_ends(self, reading: Reading) -> str:
        if reading.unbounded != self.unbounded:
            return "Check whether this interval has two ends or one, and which."
        if self.has_width and not self.answer(reading.sides).is_in_order():
            return "The lower end comes first, and must be below the upper end."
        return ""

    def _if_simplified(self, reading: Reading) -> Verdict:
        """The verdict on an answer that equals the key. Working may lead to the simple form."""
        if self.rules.form == "simplified" and not isinstance(self.target, Quantity):
            steps = [step_left(self.target, side) for side in reading.sides]
            if all(steps):
                problem = "This is equal to the answer, but not yet simplified."
                return Verdict(Status.INVALID, reading, ReadError(problem, advice=steps[-1]))
        return Verdict(Status.CORRECT, reading)

    def answer(self, sides: tuple[Node, ...]) -> Answer:
        return Answer(sides, self.rules, self.tolerance)


def grade_choice(
    right: Collection[int], text: str, options: Sequence[str], *, many: bool = False
) -> Verdict:
    """With `many`, all the right options must be chosen, and no others."""
    try:
        reading = Rules("choices" if many else "choice", options=tuple(options)).read(text)
    except ReadError as error:
        return Verdict(Status.INVALID, error=error)
    is_right = set(reading.chosen) == set(right) if many else reading.chosen[0] in right
    return Verdict(Status.CORRECT if is_right else Status.INCORRECT, reading)


def target_of(
    reference: Node, variables: tuple[tuple[str, str], ...]
) -> tuple[Target, tuple[int, ...]]:
    """The reference in the form that answers are compared with, and its shape."""
    if not variables:
        value = Quantity(reference)
        return value, shape_of(with_enough_precision(value.at))
    declared = variables_of(variables)
    shape = shape_of(some_value(reference, declared))
    return reference, (0,) * len(shape) if declared.sizes else shape


def check(
    reference: str,
    answer: str,
    variables: Mapping[str, str] | None = None,
    tolerance: str | float | None = None,
    *,
    form: Form | None = None,
    labels: Iterable[str] = (),
    forbid: Iterable[str] = (),
    up_to: UpTo | None = None,
    parameters: Iterable[str] = (),
    decimal_comma: bool = False,
    entry_labels: Iterable[str | Iterable[str]] = (),
) -> Verdict:
    """Marks `answer` against `reference`. Raises FaultyReference, but never for an answer.

    >>> check("log(2) - 4", "ln 2 − 4").status
    'correct'
    >>> check("y*eta", "η y", variables={"y": "count", "eta": "real"}).reading
    'eta*y'
    """
    declared = tuple(variables.items()) if variables else ()
    answer = "" if answer is None else str(answer)
    try:
        tree = parse(str(reference), variables_of(declared).scope, LONGEST_REFERENCE)
        target, shape = target_of(tree, declared)
        rules = Rules(
            "formula" if declared else "vector" if shape else "number",
            declared,
            shape,
            tuple(labels),
            tuple(forbid),
            form,
            up_to,
            tuple(parameters),
            decimal_comma=decimal_comma,
            entry_labels=tuple((x,) if isinstance(x, str) else tuple(x) for x in entry_labels),
        )
        key = Key(target, rules, tolerance_of(tolerance))
    except MathsError as error:
        raise FaultyReference(f"The reference {error}.") from None
    except ReadError as error:
        raise FaultyReference(f"The reference cannot be read. {error}") from None
    except ValueError as error:
        raise FaultyReference(str(error)) from None
    verdict = key.grade(answer)
    # Where neither side uses a variable, these are numbers, and an approximation will do.
    refuted = declared and not up_to and verdict.status is Status.INCORRECT
    if refuted and not free_names(tree) and not any(map(free_names, verdict.sides)):
        rules = replace(key.rules, kind="vector" if shape else "number")
        return Key(Quantity(tree), rules, key.tolerance).grade(answer)
    return verdict
