"""The marks for one problem."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from typing import Any

from graders import Status, Verdict
from graders.syntax import free_names
from quizgen.templates.compiled import WrongWay
from quizgen.words import plain_number

# A named mistake says more than these do, and more than any advice on a formula.
_GENERAL_ADVICE = frozenset({"wrong-sign", "wrong-order", "some-entries", "more-digits"})
_HEADLINES = {
    Status.CORRECT: "Correct.",
    Status.INCORRECT: "Incorrect.",
    Status.INVALID: "Not marked.",
    Status.UNDECIDED: "Undecided.",
}


def headline_of(
    status: Status, *, blank: bool, near_miss: bool, followed: bool, partly: bool = False
) -> str:
    """An outcome in a few words, as every screen and page gives it."""
    if blank:
        return "No answer."
    if partly:
        return "Partly right."
    return "Near miss." if near_miss else "Follows through." if followed else _HEADLINES[status]


class Remark(Enum):
    """Why the marker did not simply go by the verdict, in words for the student."""

    FITS_A_MISTAKE = "A common mistake gives nearly the same value here. Give more digits."
    TOO_HARD = "It is too hard to work out whether this follows from your own earlier values."
    THROUGH_CALCULUS = "Only a person can tell whether this follows from your earlier answer."
    NO_WORK = (
        "This follows from your earlier answer, but earns nothing, since no answer here shows"
        " work on this problem's own numbers."
    )


class Diagnosed:
    """A mark whose answer some mistakes may explain."""

    explanations: tuple[tuple[str, ...], ...]

    @property
    def mistakes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(id for together in self.explanations for id in together))


@dataclass(frozen=True)
class PartResult(Diagnosed):
    """The mark for one part, and what to tell the student."""

    status: Status
    points: Fraction
    possible: Fraction
    # Against the key alone. It holds how the answer was read.
    verdict: Verdict = field(repr=False)
    # Each is one mistake or a pair that gives this answer. Several are a tie.
    explanations: tuple[tuple[str, ...], ...] = ()
    # What to tell the student of those mistakes, as Markdown with TeX.
    diagnosis: str = ""
    # Wrong, but right for the student's own earlier answers, and given credit for that.
    followed: bool = False
    # Right once the student's own rounding of earlier answers is allowed for.
    carried: bool = False
    blank: bool = False
    # Incorrect only by rounding too early or too far, and given the part's `near_credit`.
    near_miss: bool = False
    # Incorrect, but given credit for some of its entries or options.
    partly: bool = False
    remark: Remark | None = None
    # The wrong steps behind `explanations`, for showing them beside the right ones.
    ways: tuple[WrongWay, ...] = field(default=(), repr=False, compare=False)

    @property
    def reading(self) -> str:
        return self.verdict.reading

    @property
    def other_reading(self) -> bool:
        """Whether the answer would be right if read the other natural way."""
        return self.status == Status.INCORRECT and self.verdict.other_reading

    @property
    def needs_review(self) -> bool:
        """Whether a person should look before this mark counts."""
        if self.remark in (Remark.FITS_A_MISTAKE, Remark.TOO_HARD, Remark.THROUGH_CALCULUS):
            return True
        unmarked = self.status in (Status.INVALID, Status.UNDECIDED)
        return (unmarked and not self.blank) or (self.points < self.possible and self.other_reading)

    @property
    def headline(self) -> str:
        flags = {"blank": self.blank, "near_miss": self.near_miss, "followed": self.followed}
        if self.status == Status.UNDECIDED and not self.verdict.sides:
            return "For review."
        return headline_of(self.status, **flags, partly=self.partly)

    @property
    def advice(self) -> str:
        """Plain text to show beside the diagnosis. It may span lines, with a caret."""
        if self.carried:
            return "This is right for your own rounded values."
        if self.followed and self.partly:
            return "Some of this follows from your earlier answer, so that slip is charged once."
        if self.followed:
            return "This follows from your earlier answer, so that slip is not charged twice."
        if self.blank:
            return "No answer."
        if self.near_miss and not self.other_reading:
            return "Right method, but rounded too early or too far. Keep more digits as you work."
        if self.remark and not self.diagnosis and not self.other_reading:
            return self.remark.value
        if self.diagnosis and not self.other_reading and any(map(free_names, self.verdict.sides)):
            return ""
        redundant = self.diagnosis and self.verdict.reason in _GENERAL_ADVICE
        return "" if redundant else self.verdict.feedback

    def to_dict(self) -> dict[str, Any]:
        return {
            "status": self.status.value,
            "points": plain_number(self.points),
            "possible": plain_number(self.possible),
            "reading": self.reading,
            "mistakes": list(self.mistakes),
            "followed": self.followed,
            "near_miss": self.near_miss,
            "partly": self.partly,
            "needs_review": self.needs_review,
            "feedback": "\n".join(filter(None, (self.diagnosis, self.advice))),
        }


@dataclass(frozen=True)
class Result:
    """The marks for a problem's parts, by id."""

    parts: Mapping[str, PartResult]

    @property
    def points(self) -> Fraction:
        return sum((part.points for part in self.parts.values()), Fraction(0))

    @property
    def possible(self) -> Fraction:
        return sum((part.possible for part in self.parts.values()), Fraction(0))

    @property
    def score(self) -> float:
        """From 0 to 1."""
        return float(self.points / self.possible)

    def to_dict(self) -> dict[str, Any]:
        return {
            "score": self.score,
            "points": plain_number(self.points),
            "possible": plain_number(self.possible),
            "parts": {id: part.to_dict() for id, part in self.parts.items()},
        }
