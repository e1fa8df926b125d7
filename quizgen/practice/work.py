"""What a student has done on a problem and in a session. The history stores these records."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt

# What a part still counts for after each kind of help.
_AFTER_A_MISS, _AFTER_A_HINT, _AFTER_STEPS, _AFTER_A_NEAR_MISS = 0.5, 0.75, 0.5, 0.75

# Why a problem was chosen.
Purpose = Literal["mistake", "retry", "review", "new", "extra", "exam"]
# Practice waits for a right answer. Only an exam ends a part in one of the last four ways.
# An unmarked part needs a person, as a written answer does, so it counts neither way.
PartOutcome = Literal["open", "right", "shown", "unmarked", "near", "followed", "missed", "blank"]


@dataclass(frozen=True)
class PartWork:
    """The answers to one part, and the help that was taken."""

    points: NonNegativeFloat
    # The mistakes that this part would show up.
    exposes: tuple[str, ...] = ()
    # Each different answer that was marked, in order, and how many of them were near misses.
    answers: tuple[str, ...] = ()
    near_misses: NonNegativeInt = 0
    mistakes: tuple[str, ...] = ()
    hints: NonNegativeInt = 0
    # Whether its steps were gone through, or its key could be read from other help.
    led: bool = False
    outcome: PartOutcome = "open"

    @property
    def misses(self) -> int:
        return len(self.answers) - self.near_misses - (self.outcome == "right")

    @property
    def credit(self) -> float:
        """How far this shows mastery, from 0 to 1."""
        if self.outcome not in ("right", "near", "followed"):
            return 0.0
        # The first near miss is free, once it has been put right.
        charged = max(0, self.near_misses - (self.outcome == "right"))
        helped = _AFTER_A_HINT**self.hints * _AFTER_STEPS**self.led
        return _AFTER_A_MISS**self.misses * _AFTER_A_NEAR_MISS**charged * helped

    @property
    def unaided(self) -> bool:
        return self.credit == 1


@dataclass(frozen=True)
class KeptResult:
    """A result of the calculator, as text, to many more digits than it shows."""

    value: str
    # The whole expression in numbers alone, unless it is too long to be an answer.
    working: str
    # Every function that went into it, since a part may forbid some.
    functions: tuple[str, ...]


@dataclass(frozen=True)
class Work:
    """All that is needed to take a problem up again, at the very step where it was left."""

    template: str
    seed: NonNegativeInt
    # Of the text and keys, so that a template that has since changed is not resumed.
    fingerprint: str
    # When it was last worked on, in seconds since 1970.
    time: Annotated[float, Field(ge=0, lt=1e11)]
    purpose: Purpose
    # The same, as a sentence for the student.
    why: str
    parts: Mapping[str, PartWork]
    # The step towards the open part that is being asked, counted from 1, or 0 for the part itself.
    step: NonNegativeInt = 0
    step_failed: bool = False
    # An exam answer that can be read in two ways, while the student is asked which is meant.
    queried: str = ""
    # The calculator's results, by name.
    results: Mapping[str, KeptResult] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not any(part.points for part in self.parts.values()):
            raise ValueError("No part is worth any points.")

    @property
    def finished(self) -> bool:
        return not self.parts_that_are("open")

    @property
    def begun(self) -> bool:
        return any(
            p.answers or p.hints or p.led or p.outcome in ("shown", "unmarked")
            for p in self.parts.values()
        )

    def parts_that_are(self, outcome: PartOutcome) -> list[str]:
        return [id for id, part in self.parts.items() if part.outcome == outcome]

    def with_part(self, part_id: str, part: PartWork) -> Self:
        return replace(self, parts={**self.parts, part_id: part})

    @property
    def mistakes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(id for part in self.parts.values() for id in part.mistakes))

    @property
    def credit(self) -> float | None:
        """None where nothing that is worth points could be marked."""
        parts = [part for part in self.parts.values() if part.outcome != "unmarked"]
        total = sum(part.points for part in parts)
        return sum(part.credit * part.points for part in parts) / total if total else None


class SavedWork(NamedTuple):
    """Work with its row in the history, which is 0 until it has one."""

    row: int
    work: Work


@dataclass(frozen=True)
class SessionState:
    """What a session was asked for, and how far it has come."""

    # The topic or template to keep to.
    selection: str | None
    first_seed: int
    next_seed: int
    problems: tuple[SavedWork, ...] = ()
    # The name under which the history keeps this state. Without one, it keeps only the work.
    id: str = ""
    count: int | None = None
    exam: bool = False
    over: bool = False

    def holding(self, index: int, saved: SavedWork) -> Self:
        return replace(self, problems=(*self.problems[:index], saved, *self.problems[index + 1 :]))
