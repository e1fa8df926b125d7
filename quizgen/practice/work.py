"""What a student has done on one problem. The history stores these records."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

# What a part still counts for after each kind of help.
_AFTER_A_MISS, _AFTER_A_HINT, _AFTER_STEPS = 0.5, 0.75, 0.5

# Why a problem was chosen.
Purpose = Literal["mistake", "retry", "review", "new", "extra", "exam"]


@dataclass(frozen=True)
class PartWork:
    points: float
    # The mistakes that this part would show up.
    exposes: tuple[str, ...] = ()
    # Each different answer that was marked, in order.
    answers: tuple[str, ...] = ()
    mistakes: tuple[str, ...] = ()
    hints: int = 0
    # Whether its steps were gone through, or its key could be read from other help.
    led: bool = False
    # Only an exam leaves a part "followed", "missed" or "blank". Practice waits for a right answer.
    outcome: Literal["open", "right", "shown", "followed", "missed", "blank"] = "open"

    @property
    def misses(self) -> int:
        return len(self.answers) - (self.outcome == "right")

    @property
    def credit(self) -> float:
        """How far this shows mastery, from 0 to 1."""
        if self.outcome not in ("right", "followed"):
            return 0.0
        return _AFTER_A_MISS**self.misses * _AFTER_A_HINT**self.hints * _AFTER_STEPS**self.led

    @property
    def unaided(self) -> bool:
        return self.credit == 1


@dataclass(frozen=True)
class Work:
    template: str
    seed: int
    # Of the text and keys, so that a template that has since changed is not resumed.
    fingerprint: str
    # When it was last worked on, in seconds since 1970.
    time: float
    purpose: Purpose
    # The same, as a sentence for the student.
    why: str
    parts: Mapping[str, PartWork]

    @property
    def finished(self) -> bool:
        return all(part.outcome != "open" for part in self.parts.values())

    @property
    def begun(self) -> bool:
        return any(
            p.answers or p.hints or p.led or p.outcome == "shown" for p in self.parts.values()
        )

    @property
    def mistakes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(id for part in self.parts.values() for id in part.mistakes))

    @property
    def credit(self) -> float:
        parts = self.parts.values()
        return sum(part.credit * part.points for part in parts) / sum(p.points for p in parts)
