"""What the grader says about one answer."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from graders.errors import ReadError
from graders.reading.record import Reading
from graders.syntax.tree import Node


class Status(StrEnum):
    """An invalid answer was not marked and can be mended. An undecided one needs a person."""

    CORRECT = "correct"
    INCORRECT = "incorrect"
    INVALID = "invalid"
    UNDECIDED = "undecided"

    def __repr__(self) -> str:
        return repr(self.value)


class Advice(NamedTuple):
    """Why an answer is not right. It never holds the key."""

    # A short code for programs, such as "more-digits" or "wrong-sign".
    reason: str = ""
    text: str = ""
    counterexample: str = ""


@dataclass(frozen=True)
class Verdict:
    """The mark of one answer, with how it was read and why it is not right. True if correct."""

    status: Status
    # How the answer was read, as far as it could be.
    read: Reading = field(default=Reading(()), repr=False)
    error: ReadError | None = field(default=None, compare=False)
    # Advice costs more than the mark, so it is worked out only when asked for.
    advise: Callable[[], Advice] = field(default=Advice, compare=False, repr=False)
    # Finds another natural reading that is right, if there is one.
    reread: Callable[[], str] = field(default=str, compare=False, repr=False)

    @property
    def sides(self) -> tuple[Node, ...]:
        """The sides of `a = b ≈ c`."""
        return self.read.sides

    @cached_property
    def _meant(self) -> str:
        return self.reread()

    @cached_property
    def _advice(self) -> Advice:
        if self.error:
            return Advice("unreadable", str(self.error))
        if meant := self._meant:
            return Advice("other-reading", f"This reads as {self.reading}. Did you mean {meant}?")
        return self.advise()

    @property
    def reading(self) -> str:
        """How the answer was read, as ASCII with every operator written out."""
        return self.read.text

    @property
    def feedback(self) -> str:
        return self._advice.text

    @property
    def reason(self) -> str:
        return self._advice.reason

    @property
    def counterexample(self) -> str:
        """Values of the variables at which a formula is wrong."""
        return self._advice.counterexample

    @property
    def other_reading(self) -> bool:
        """Whether the answer's other natural reading, such as 2e^-4 for 2e-4, is right."""
        return self.status == Status.INCORRECT and bool(self._meant)

    def __bool__(self) -> bool:
        return self.status == Status.CORRECT
