"""A part as an LMS can mark it. Texts are Markdown with TeX."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from quizgen.export.pools.numbers import Range
from quizgen.problems.part import Part


class Unmarkable(Exception):
    """The LMS could not mark this draw soundly, but another may do."""


@dataclass(frozen=True)
class AnswerBox:
    """A box for one decimal, with the range that is right."""

    # Which entry of a vector or a matrix, or "" for a lone number.
    entry: str
    instruction: str
    right: Range
    # The wrong answers that named mistakes lead to, and the feedback on them.
    mistakes: Mapping[Range, str]


@dataclass(frozen=True)
class PoolChoice:
    """One option of a multiple-choice item."""

    text: str
    right: bool
    feedback: str


@dataclass(frozen=True)
class PoolItem:
    """One part, with boxes for decimals, choices or accepted words, unless it is an essay."""

    part: Part
    kind: Literal["numbers", "choice", "ticks", "word", "essay"]
    shown_key: str
    # How to answer, where that needs saying. Each box has its own.
    instruction: str = ""
    # How it differs from the part, for the instructor.
    changes: Sequence[str] = ()
    # How a named mistake could still earn marks. Another draw is preferred.
    loopholes: Sequence[str] = ()
    boxes: Sequence[AnswerBox] = ()
    choices: Sequence[PoolChoice] = ()
    words: Sequence[str] = ()
