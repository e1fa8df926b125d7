"""One student's recorded marks, each beside the part that it was for."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from quizgen.course.assignment import Paper
from quizgen.course.store import Marks, PartMark
from quizgen.problems.part import Part
from quizgen.problems.problem import Problem
from quizgen.render.paper.content import part_label


class PartOutcome(Enum):
    """How an answer turned out, with the report's words and colour for it."""

    # Most of the colours are Okabe and Ito's, which stay apart for colour-blind readers.
    RIGHT = "right", "#0072b2"
    FOLLOWED = "followed through", "#8ecbee"
    NEAR = "near miss", "#009e73"
    PARTLY = "partly right", "#a5dcc0"
    NAMED = "named mistake", "#d55e00"
    OTHER = "other wrong answer", "#f0c060"
    # A person gave nothing, on paper or for a written answer.
    NO_CREDIT = "no credit", "#8a5a2b"
    BLANK = "blank", "#c8c8cc"
    PENDING = "awaiting review", "#cc79a7"

    def __init__(self, words: str, colour: str) -> None:
        self.words, self.colour = words, colour


class ReportPlace(NamedTuple):
    """A part of a question. With `one_of`, each of the question's templates has its own."""

    number: int
    question: str
    template: str
    # The one on the paper, or else the template's.
    title: str
    # Both are "" for a whole question. The letter is in brackets.
    part: str = ""
    letter: str = ""

    @property
    def label(self) -> str:
        """As on the paper: 3(a)."""
        return f"{self.number}{self.letter}"

    @property
    def whole(self) -> "ReportPlace":
        return self._replace(part="", letter="")

    def __str__(self) -> str:
        return f"{'' if self.part else 'Question '}{self.label} “{self.title}”"


class ReportedPart(NamedTuple):
    """One student's mark for a part, with the problem that they were asked."""

    place: ReportPlace
    problem: Problem
    part: Part
    mark: PartMark
    outcome: PartOutcome

    @property
    def shows_method(self) -> bool:
        """Whether the answer could be read and judged, so that a mistake in it would show."""
        judged = self.mark.status in ("correct", "incorrect") and not self.mark.on_paper
        return judged and self.outcome is not PartOutcome.PENDING

    @property
    def is_unexplained(self) -> bool:
        """Whether it is wrong, and the marker could not tell why."""
        wrong = self.outcome in (PartOutcome.OTHER, PartOutcome.PARTLY) and self.shows_method
        return wrong and self.mark.status == "incorrect" and not self.mark.explanations


def places_of(paper: Paper) -> Iterator[tuple[ReportPlace, Problem, Part]]:
    for number, item in enumerate(paper.items, 1):
        problem = item.problem
        whole = number, item.question.id, problem.template.id, item.title or problem.title
        for index, part in enumerate(problem.parts):
            yield ReportPlace(*whole, part.id, part_label(index)), problem, part


def responses_of(paper: Paper, marks: Marks) -> Iterator[ReportedPart]:
    """A question that was marked on paper as a whole comes as one part."""
    for (place, problem, part), mark in zip(places_of(paper), marks.parts, strict=True):
        whole = marks.questions.get(mark.question)
        if not (whole and whole.on_paper):
            yield ReportedPart(place, problem, part, mark, _outcome(part, mark))
        elif part is problem.parts[0]:
            possible = paper.item(mark.question).question.points
            credit = whole.points / possible if possible else mark.credit
            mark = replace(mark, possible=possible, credit=credit)
            yield ReportedPart(place.whole, problem, part, mark, _outcome(part, mark))


def _outcome(part: Part, mark: PartMark) -> PartOutcome:
    if mark.review:
        return PartOutcome.PENDING
    if mark.followed:
        return PartOutcome.FOLLOWED
    if mark.credit >= 1:
        return PartOutcome.RIGHT
    if mark.near_miss:
        return PartOutcome.NEAR
    if mark.explanations:
        return PartOutcome.NAMED
    if mark.credit:
        return PartOutcome.PARTLY
    if mark.status == "blank":
        return PartOutcome.BLANK
    return PartOutcome.NO_CREDIT if mark.on_paper or part.kind == "text" else PartOutcome.OTHER


def percent(count: float, total: float) -> str:
    """Never 0% for some, nor 100% for most."""
    share = round(100 * count / total) if total else 0
    return (
        "<1%" if count > 0 == share else ">99%" if share == 100 and count < total else f"{share}%"
    )
