"""What may be typed as an answer. Rules hold no key, so students may see them."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, get_args

from flint import arb

from graders.compare.domains import Variables, variables_of
from graders.compare.formulas import UpTo
from graders.compare.numbers import is_decimal
from graders.compare.points import ordinary_points
from graders.compare.simplified import step_left
from graders.errors import MathsError, ReadError, TooHard, Undefined, WrongShape
from graders.evaluate.balls import with_enough_precision
from graders.evaluate.quantity import ANSWER_BUDGET, Quantity, require_shape
from graders.functions import CALCULUS, FUNCTIONS
from graders.functions.values import Budget, shape_of
from graders.reading.arrays import read_matrix, read_vector
from graders.reading.choice import letters_of, read_choice, read_choices
from graders.reading.informal import WORDS
from graders.reading.intervals import read_interval
from graders.reading.maths import MathsReader
from graders.reading.record import Reading, ShapeError
from graders.reading.restrictions import (
    explain_unreadable,
    is_zero_log_zero,
    may_name_distribution,
    refuse_named_distribution,
    refuse_negation,
)
from graders.reading.rewording import rewordings, with_conventions
from graders.reading.sets import read_set
from graders.syntax.clean import MAX_LENGTH, check_length, clean, clean_within
from graders.syntax.scope import Scope
from graders.syntax.tokens import WORK_IT_OUT
from graders.syntax.tree import ONE, Call, Node, entries, is_call, walk

Kind = Literal[
    "number", "vector", "formula", "interval", "set", "choice", "choices", "word", "text"
]
# What a form needs for an answer: a line, a box for several, radio buttons or tick boxes.
Control = Literal["line", "paragraph", "radio", "checkbox"]
Form = Literal["decimal", "exact", "simplified"]

_CONTROLS: dict[Kind, Control] = {"choice": "radio", "choices": "checkbox", "text": "paragraph"}
_LONGEST: dict[Kind, int] = {"word": 200, "text": 10_000}
_ROOM_FOR_AN_ENTRY = 40
_STEPS_FOR_POINTS = 20_000
_MOST_AMBIGUITIES = 6
_PROPORTIONAL = re.compile(r"∝|\\propto")
_PLUS_CONSTANT = re.compile(r"(?<=.)\+ ?\\?([cCkK]|const|constant)$")


@dataclass(frozen=True)
class Rules:
    """What kind of answer a part takes, in which variables, and in what form."""

    kind: Kind = "number"
    # Each variable's name and domain.
    variables: tuple[tuple[str, str], ...] = ()
    # The key's length, or rows and columns. A formula's may vary with n, and is then 0.
    # An interval's is (2,), and a set has none, since its size is part of the answer.
    shape: tuple[int, ...] = ()
    labels: tuple[str, ...] = ()
    forbid: tuple[str, ...] = ()
    form: Form | None = None
    up_to: UpTo | None = None
    parameters: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    decimal_comma: bool = False
    # For each entry of a vector, the labels that name it, such as ("shape", "a").
    entry_labels: tuple[tuple[str, ...], ...] = ()
    # Functions that are otherwise for authors alone, such as pnorm.
    allow: tuple[str, ...] = ()
    # Whether the key has no exact form, so that every answer is held to the tolerance alone.
    approximate: bool = False

    def __post_init__(self) -> None:
        if self.form not in (None, *get_args(Form)):
            raise ValueError(f'"{self.form}" is not a form. Use decimal, exact or simplified.')
        if self.up_to not in (None, *get_args(UpTo)):
            raise ValueError(
                f'An answer can be right up to a constant or a factor, not "{self.up_to}".'
            )
        if self.up_to and self.kind != "formula":
            raise ValueError(f"Every number is right up to a {self.up_to}. Declare variables.")
        for name in self.parameters:
            if name not in self.declared.domains:
                raise ValueError(f'The parameter "{name}" is not one of the variables.')
        for name in self.forbid:
            if name not in FUNCTIONS:
                raise ValueError(
                    f'"{name}" is not the main name of a function, so cannot be forbidden.'
                )
        for name in self.allow:
            if name not in FUNCTIONS or name in CALCULUS:
                raise ValueError(f'"{name}" is not a function that an answer can be allowed.')

    @cached_property
    def declared(self) -> Variables:
        return variables_of(self.variables)

    @cached_property
    def scope(self) -> Scope:
        """The names and functions that an answer may use."""
        return self.declared.scope.allowing(self.allow)

    @property
    def is_maths(self) -> bool:
        """False for letters and words."""
        return self.kind not in ("choice", "choices", "word", "text")

    @property
    def control(self) -> Control:
        """The letters of ticked boxes, joined by commas, make an answer."""
        return _CONTROLS.get(self.kind, "line")

    @property
    def max_length(self) -> int:
        for_maths = max(MAX_LENGTH, _ROOM_FOR_AN_ENTRY * math.prod(self.shape))
        return _LONGEST.get(self.kind, for_maths)

    @property
    def budget(self) -> int:
        """The steps that marking one answer may take."""
        formula = _STEPS_FOR_POINTS if self.kind == "formula" else 0
        return ANSWER_BUDGET + formula + _ROOM_FOR_AN_ENTRY * sum(self.shape)

    @property
    def words(self) -> frozenset[str]:
        """Each run of letters, in lower case, that some readable answer may hold."""
        scope = self.scope
        keywords = (key for f in scope.functions.values() if f.has_defaults for key in f.parameters)
        named = (label for labels in self.entry_labels for label in labels)
        known = [*scope.words, *scope.functions, *keywords, *self.labels, *named]
        return frozenset(re.findall("[a-z]+", " ".join([*known, WORDS]).lower()))

    def forbids(self, op: str) -> bool:
        return op in self.forbid or (op in FUNCTIONS and FUNCTIONS[op].variant_of in self.forbid)

    def shape_error(self, fault: WrongShape, reading: Reading) -> ShapeError:
        """What to tell a student whose answer has the wrong shape."""
        advice = "Add up a vector's entries with sum(...)." if self.declared.sizes else ""
        if self.shape:
            advice = "Separate the entries with commas, and use a point for decimals."
        error = ShapeError(f"This {fault}.", advice=advice)
        error.reading = reading
        return error

    def read(self, answer: str, alternatives: tuple[int, ...] = ()) -> Reading:
        """Reads an answer of any kind, without marking it.

        Raises ReadError for what cannot be read, has the wrong shape or is in a forbidden form.

        >>> Rules("vector", shape=(2,)).read("½, ln 3").text
        '[1/2, log(3)]'
        """
        if not self.is_maths:
            return self._read_words(answer)
        text = clean_within(answer, self.max_length)
        try:
            reading = self._parsed(answer, text, alternatives)
        except ReadError:
            explain_unreadable(text, self.kind, self.allow)
            raise
        refuse_negation(text, self.kind)
        if any(may_name_distribution(side, text, self.declared) for side in reading.sides):
            refuse_named_distribution(text, self.kind)
        self._check_form(reading.sides)
        try:
            for side in reading.sides:
                for value in entries(side) or () if self.kind == "set" else [side]:
                    self._check_shape(value)
        except WrongShape as fault:
            raise self.shape_error(fault, Reading(reading.sides)) from None
        return reading

    def _read_words(self, answer: str) -> Reading:
        if self.kind == "choice":
            chosen: tuple[int, ...] = (read_choice(answer, self.options),)
        elif self.kind == "choices":
            chosen = read_choices(answer, self.options)
        elif answer.strip():
            check_length(answer, self.max_length)
            return Reading((), written=" ".join(answer.split()))
        else:
            raise ReadError("Nothing was entered.")
        return Reading((), chosen=chosen, written=letters_of(chosen))

    def rereadings(self, answer: str, *, rare: bool = False) -> Iterator[Reading]:
        """The other natural readings of an answer that can be read."""
        text, places = clean(answer), self.read(answer).ambiguities[:_MOST_AMBIGUITIES]
        attempts: list[tuple[str, tuple[int, ...]]] = [(x, ()) for x in rewordings(text, rare)]
        # The second reading at each place alone, and then at all of them.
        attempts += [(text, (place,)) for place in places]
        attempts += [(text, places)] if len(places) > 1 else []
        for other, choice in attempts:
            with suppress(ReadError):
                yield self.read(other, choice)

    def other_readings(self, answer: str) -> tuple[str, ...]:
        """The readings to ask a student about: those with another value, as text to type.

        No key is used, so asking gives nothing away.

        >>> Rules().other_readings("27^1/3")
        ('27^(1/3)',)
        """
        if self.kind not in ("number", "vector", "formula"):
            return ()
        found: dict[str, str] = {}
        with suppress(ReadError):
            answer = with_conventions(clean(answer))
            found[self._sample(self.read(answer))] = ""
            for reading in self.rereadings(answer):
                if sample := self._sample(reading):
                    found.setdefault(sample, reading.suggestion)
        return tuple(filter(None, found.values()))

    def doubt_about(self, answer: str) -> str:
        """What to say of an answer that reads, but may not be in the form asked. No key is used."""
        sides = self.read(answer).sides
        if self.form == "simplified" and self.kind == "formula":
            steps = [step_left(ONE, side) for side in sides]
            return f"This part asks for a simplified form. {steps[-1]}" if all(steps) else ""
        if self.kind == "formula" or sides == (Call("vector"),):
            return ""
        try:
            for side in sides:
                self._at_a_point(side).entries()
        except TooHard as error:
            return f"This {error}."
        except MathsError:
            pass
        return ""

    def _sample(self, reading: Reading) -> str:
        """The digits of the reading's value at one point, or "" if it has none."""
        try:
            values = [x for side in reading.sides for x in self._at_a_point(side).entries()]
        except MathsError:
            return ""
        return " ".join(f"{float(arb(x)):.12e}" for x in values)

    def _at_a_point(self, side: Node) -> Quantity:
        return Quantity(side, Budget(self.budget), ordinary_points(self.declared)[0].values)

    def _parsed(self, answer: str, text: str, alternatives: tuple[int, ...]) -> Reading:
        """By the reader of this kind, with no check of shape or form. `text` is `answer`, clean."""
        if self.up_to == "factor":
            answer = _PROPORTIONAL.sub("=", text)
        elif self.up_to and (found := _PLUS_CONSTANT.search(text)):
            answer = answer if found[1] in self.scope.names else text[: found.start()]
        text = clean_within(answer, self.max_length) if self.up_to else text
        reader = MathsReader(self.scope, False, self.labels, self.decimal_comma, self.max_length)
        if self.kind == "set":
            return read_set(text, reader)
        if self.kind == "interval":
            return read_interval(text, reader.read, self._ends.read)
        if not self.shape:
            return reader.read_clean(text, alternatives)
        reader = reader._replace(lists=True)
        if len(self.shape) == 2:
            return read_matrix(answer, reader, self.shape[0], alternatives)
        return read_vector(answer, reader, self.shape[0], self.entry_labels, alternatives)

    @cached_property
    def _ends(self) -> "Rules":
        """The rules for an interval that is typed as a vector."""
        return replace(self, kind="vector", form=None)

    def _check_shape(self, side: Node) -> None:
        # Most answers are plainly single values, and need not be worked out to show it.
        if not self.scope.has_arrays and not any(is_call(n, "vector") for n in walk(side)):
            require_shape(self.shape, ())
            return
        # An answer with no value can be read. Marking says what is wrong with it.
        with suppress(Undefined, TooHard):
            require_shape(self.shape, shape_of(with_enough_precision(self._at_a_point(side).at)))

    def _check_form(self, sides: tuple[Node, ...]) -> None:
        calls = [node for side in sides for node in walk(side) if isinstance(node, Call)]
        used = {call.op for call in calls} if self.forbid else ()
        if banned := sorted(filter(self.forbids, used)):
            raise ReadError(f"{banned[0]} is not allowed in this answer.", advice=WORK_IT_OUT)
        if self.form == "decimal" and not any(map(is_decimal, sides)):
            advice = "Work it out, and type the number."
            raise ReadError("This part asks for a decimal, not an expression.", advice=advice)
        if self.kind != "formula" and any(map(is_zero_log_zero, calls)):
            advice = "Where it counts as 0, leave that term out."
            raise ReadError("0 log 0 has a value only by convention.", advice=advice)
