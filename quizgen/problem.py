"""A drawn problem: plain text and keys, from which every format is rendered."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field, fields
from fractions import Fraction
from functools import cached_property
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any

from graders.key import LONGEST_REFERENCE, Key, grade_choice, target_of
from graders.maths.reading import parse
from graders.maths.tree import Node
from graders.rules import Kind, Rules
from graders.tolerance import EXACT, tolerance_of
from graders.verdict import Verdict
from quizgen.bank.template import Template
from quizgen.errors import QuizgenError, suggestion

if TYPE_CHECKING:
    from quizgen.marking import Marker
    from quizgen.result import Result


@dataclass(frozen=True)
class Option:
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
    # The exact key, of any length. For a choice, its letter.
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

    @property
    def kind(self) -> Kind:
        return self.rules.kind

    @property
    def instruction(self) -> str:
        """What to type and how precisely, as plain text."""
        rules, tolerance = self.rules, tolerance_of(self.tolerance)
        if self.kind == "choice":
            return f"Type a letter from A to {ascii_uppercase[len(self.options) - 1]}."
        listed = f"{rules.shape[0]} values" if len(rules.shape) == 1 and rules.shape[0] else ""
        if self.kind == "formula":
            names = ", ".join([*rules.declared.domains, *rules.declared.sizes])
            what = f"{rules.shape[0]} formulas" if listed else "a formula"
            free = f" free of {', '.join(rules.parameters)}" if rules.parameters else ""
            dropped = {"constant": "an added constant", "factor": "a positive factor"}
            spare = f" You may leave out {dropped[rules.up_to]}{free}." if rules.up_to else ""
            how = ", separated by commas" * bool(listed)
            how += ", with exact constants" * (tolerance.kind in ("default", "exact"))
            return f"Give {what} in {names}{how}.{spare}"
        if tolerance is EXACT or rules.form == "exact":
            how = "as a decimal, exactly" if rules.form == "decimal" else "exactly"
        else:
            how = "exactly, or " * (rules.form is None) + tolerance.describe()
            how = f"as a decimal {how}" if rules.form and not listed else how
        if len(rules.shape) == 2:
            return f"Give the rows in brackets, as in [[1, 2], [3, 4]], {how}."
        return f"Give {listed}, separated by commas, {how}." if listed else f"Give it {how}."

    @cached_property
    def tree(self) -> Node:
        """The reference of any part but a choice."""
        return parse(self.reference, self.rules.declared.scope, LONGEST_REFERENCE)

    @cached_property
    def grader(self) -> Key:
        target, _ = target_of(self.tree, self.rules.variables)
        return Key(target, self.rules, tolerance_of(self.tolerance))

    def check(self, answer: str) -> Verdict:
        """The verdict against the key alone, with no diagnosis and no follow-through."""
        if self.kind != "choice":
            return self.grader.grade(answer)
        right = [k for k, option in enumerate(self.options) if option.right]
        return grade_choice(right, answer, self.rules.options)

    def to_dict(self, solution: bool = False) -> dict[str, Any]:
        data: dict[str, Any] = {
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
        return data


@dataclass(frozen=True)
class Problem:
    template: Template = field(compare=False)
    seed: int
    values: Mapping[str, str]
    question: str = field(repr=False)
    parts: tuple[Part, ...] = field(repr=False)
    hints: tuple[str, ...] = field(repr=False)
    solution: str = field(repr=False)
    # Which entry of each of the template's texts was drawn.
    wording: Mapping[str, int] = field(repr=False)

    @property
    def title(self) -> str:
        return self.template.title

    @property
    def points(self) -> Fraction:
        return sum((part.points for part in self.parts), Fraction(0))

    def part(self, part_id: str) -> Part:
        for part in self.parts:
            if part.id == part_id:
                return part
        close = suggestion(part_id, (part.id for part in self.parts))
        raise QuizgenError(f'{self.template.id} has no part "{part_id}". {close}')

    @cached_property
    def marker(self) -> Marker:
        from quizgen.marking import Marker

        return Marker(self)

    def grade(
        self,
        answers: Mapping[str, str],
        *,
        shown: Collection[str] = (),
        decimal_comma: bool = False,
    ) -> Result:
        """Marks answers by part id. Nothing follows through from a part whose key was `shown`."""
        return self.marker.mark(answers, shown, decimal_comma)

    def to_dict(self, solution: bool = False) -> dict[str, Any]:
        data = {
            "template": self.template.id,
            "title": self.title,
            "seed": self.seed,
            "values": dict(self.values),
            "question": self.question,
            "parts": [part.to_dict(solution) for part in self.parts],
        }
        return data | {"hints": list(self.hints), "solution": self.solution} if solution else data

    def freeze(self) -> dict[str, Any]:
        """All but the template, as JSON data. Assignments and histories store this."""
        data = {f.name: getattr(self, f.name) for f in fields(self) if f.name != "template"}
        return data | {"parts": [_frozen(part) for part in self.parts]}

    @classmethod
    def thaw(cls, template: Template, data: Mapping[str, Any]) -> Problem:
        parts = tuple(_thawed(part) for part in data["parts"])
        return cls(template, **{**data, "parts": parts, "hints": tuple(data["hints"])})


def plain_number(value: Fraction) -> int | float:
    return int(value) if value.denominator == 1 else float(value)


def freeze_rules(rules: Rules) -> dict[str, Any]:
    return {f.name: value for f in fields(rules) if (value := getattr(rules, f.name)) != f.default}


def thaw_rules(data: Mapping[str, Any]) -> Rules:
    return Rules(**{name: _tuples(value) for name, value in data.items()})


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list | tuple) else value


def _frozen(part: Part) -> dict[str, Any]:
    return {f.name: getattr(part, f.name) for f in fields(part)} | {
        "points": str(part.points),
        "rules": freeze_rules(part.rules),
        "options": [asdict(option) for option in part.options],
    }


def _thawed(data: Mapping[str, Any]) -> Part:
    rebuilt = {
        "points": Fraction(data["points"]),
        "rules": thaw_rules(data["rules"]),
        "options": tuple(Option(**option) for option in data["options"]),
        "hints": tuple(data["hints"]),
    }
    return Part(**{**data, **rebuilt})
