"""One part of a drawn problem: what is asked, what may be typed, and its key."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from string import ascii_uppercase

from graders import (
    LONGEST_REFERENCE,
    Advice,
    Key,
    Kind,
    ReadError,
    Rules,
    Status,
    Verdict,
    grade_choice,
    grade_word,
    target_of,
)
from graders.compare import EXACT, tolerance_of
from graders.syntax import Node, parse
from quizgen.words import plain_number

_IN_WORDS = {
    "choice": "Type a letter from A to {last}.",
    "choices": "Type every letter that applies, from A to {last}, with commas between.",
    "word": "Type one word or term.",
    "text": "Answer in a few sentences.",
}
_MAY_DROP = {None: "", "constant": "an added constant", "factor": "a positive factor"}
_FOR_A_PERSON = partial(Advice, "written", "A person marks a written answer.")


@dataclass(frozen=True)
class Option:
    """One option of a choice, as it was shown."""

    text: str
    right: bool
    why: str = ""
    mistake: str = ""
    # Its position in the template's pool.
    source: int = 0


@dataclass(frozen=True)
class Part:
    """Texts are Markdown with TeX. `rules` and `instruction` hold nothing of the key."""

    id: str
    prompt: str
    points: Fraction
    rules: Rules
    tolerance: str
    # The exact key, of any length. For options, their letters. For a text, a model answer.
    reference: str
    # An answer that is marked right: the reference or, where that cannot be typed, decimals.
    key: str
    # The key as decimals that are marked right, or "" where none are.
    rounded: str = ""
    # The key for display, with its decimal value.
    shown_key: str = ""
    # Each mistake that this variant exposes, and the wrong answer that it leads to.
    mistakes: Mapping[str, str] = field(default_factory=dict)
    options: tuple[Option, ...] = ()
    hints: tuple[str, ...] = ()
    # How many more digits `tolerance` asks for than the template does.
    extra_digits: int = 0
    # Whether it is known that no declared mistake would pass as right or as a near miss.
    mistakes_stand_apart: bool = False
    # -1 for an interval with no lower end, 1 for no upper. `reference` has the other end twice.
    unbounded: int = 0
    # The words that are right, and wrong ones that look like them.
    accepted: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()
    # What a text must say, for the person who marks it.
    rubric: tuple[str, ...] = ()

    @property
    def kind(self) -> Kind:
        return self.rules.kind

    @property
    def instruction(self) -> str:
        """What to type and how precisely, as plain text."""
        allowed = f" You may use {', '.join(self.rules.allow)}." if self.rules.allow else ""
        return self._what_to_type() + allowed

    @property
    def precision(self) -> str:
        """Completes "Give it ...". It is "" for letters, words and a formula with a margin."""
        rules, tolerance = self.rules, tolerance_of(self.tolerance)
        if not rules.is_maths:
            return ""
        if self.kind == "formula":
            if rules.approximate:
                return f"with constants {tolerance.describe()}"
            return "with exact constants" if tolerance.kind in ("default", "exact") else ""
        if tolerance is EXACT or rules.form == "exact":
            return "as a decimal, exactly" if rules.form == "decimal" else "exactly"
        how = tolerance.describe()
        if rules.form != "decimal" and not rules.approximate:
            return f"exactly, or {how}"
        return f"as a decimal {how}" if rules.form == "decimal" and len(rules.shape) != 1 else how

    @property
    def may_drop(self) -> str:
        """Completes "You may leave out ...". It is "" where a formula must be whole."""
        return _MAY_DROP[self.rules.up_to]

    def _what_to_type(self) -> str:
        rules = self.rules
        if not rules.is_maths:
            return _IN_WORDS[self.kind].format(last=ascii_uppercase[len(self.options) - 1])
        listed = f"{rules.shape[0]} values" if len(rules.shape) == 1 and rules.shape[0] else ""
        if self.kind == "formula":
            names = ", ".join([*rules.declared.domains, *rules.declared.sizes])
            what = f"{rules.shape[0]} formulas" if listed else "a formula"
            free = f" free of {', '.join(rules.parameters)}" if rules.parameters else ""
            spare = f" You may leave out {self.may_drop}{free}." if rules.up_to else ""
            how = ", separated by commas" if listed else ""
            how += f", {self.precision}" if self.precision else ""
            return f"Give {what} in {names}{how}.{spare}"
        how = self.precision
        if self.kind == "interval":
            return f"Give it as (lower, upper), with each end {how}."
        if self.kind == "set":
            return f"Give the members in braces, in any order, each {how}."
        if len(rules.shape) == 2:
            return f"Give the rows in brackets, as in [[1, 2], [3, 4]], {how}."
        return f"Give {listed}, separated by commas, {how}." if listed else f"Give it {how}."

    @cached_property
    def tree(self) -> Node:
        """The reference of a part whose `rules.is_maths`."""
        return parse(self.reference, self.rules.scope, LONGEST_REFERENCE)

    @cached_property
    def grader(self) -> Key:
        target, _ = target_of(self.tree, self.rules.variables)
        return Key(target, self.rules, tolerance_of(self.tolerance), self.unbounded)

    @property
    def right_options(self) -> list[int]:
        return [k for k, option in enumerate(self.options) if option.right]

    @cached_property
    def with_decimal_comma(self) -> "Part":
        return replace(self, rules=replace(self.rules, decimal_comma=True))

    def check(self, answer: str) -> Verdict:
        """The verdict against the key alone, with no diagnosis and no follow-through."""
        if self.rules.is_maths:
            return self.grader.grade(answer)
        if self.options:
            many = self.kind == "choices"
            return grade_choice(self.right_options, answer, self.rules.options, many=many)
        try:
            reading = self.rules.read(answer)
        except ReadError as error:
            return Verdict(Status.INVALID, error=error)
        if self.kind == "word":
            return grade_word(reading, self.accepted, self.rejected)
        return Verdict(Status.UNDECIDED, reading, advise=_FOR_A_PERSON)

    def to_dict(self, solution: bool = False) -> dict[str, object]:
        data: dict[str, object] = {
            "id": self.id,
            "kind": self.kind,
            "prompt": self.prompt,
            "instruction": self.instruction,
            "points": plain_number(self.points),
        }
        if self.options:
            data["options"] = [option.text for option in self.options]
        if self.rules.variables:
            data["variables"] = dict(self.rules.variables)
        if solution:
            data |= {"key": self.key, "mistakes": dict(self.mistakes)}
            data |= {"rounded": self.rounded} if self.rounded else {}
            data |= {"accepted": list(self.accepted)} if self.accepted else {}
            data |= {"rubric": list(self.rubric)} if self.rubric else {}
        return data
