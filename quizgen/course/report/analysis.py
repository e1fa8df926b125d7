"""The class report as a record, from one pass over the recorded marks."""

import statistics
from dataclasses import dataclass
from typing import ClassVar

from quizgen.batch import Track, untracked
from quizgen.course.assignment import Assignment
from quizgen.course.report.copying import BorrowedKeys, Copying
from quizgen.course.report.difficulty import Difficulty, PartCount
from quizgen.course.report.fairness import Concern, Fairness
from quizgen.course.report.mistakes import MistakeCount, Reteach
from quizgen.course.report.responses import PartOutcome, responses_of
from quizgen.course.report.unexplained import Unexplained, UnexplainedCount
from quizgen.errors import QuizgenError
from quizgen.words import counted

_BANDS, _HARDEST = 10, 5


@dataclass(frozen=True)
class Report:
    """What a class scored, the mistakes that it made, and what looks unfair."""

    BORROWED_ADVICE: ClassVar = (
        "This is something to look into, and no mark has been changed. Students who worked"
        " together, or who opened the wrong paper, give such sheets too, and the classmate may"
        " know nothing of it."
    )

    title: str
    possible: float
    # The recorded points of each student who has a mark, lowest first.
    scores: tuple[float, ...]
    missing: int
    awaiting_review: int
    # False where there are only marks, as from paper.
    has_answers: bool
    reteach: tuple[Reteach, ...]
    parts: tuple[Difficulty, ...]
    unexplained: tuple[Unexplained, ...]
    concerns: tuple[Concern, ...]
    borrowed: tuple[BorrowedKeys, ...]

    @property
    def hardest(self) -> list[Difficulty]:
        """The few parts with the lowest mean credit, of those that have been marked."""
        lost = (part for part in self.parts if part.is_settled and part.mean_credit < 1)
        return sorted(lost, key=lambda part: part.mean_credit)[:_HARDEST]

    @property
    def attendance(self) -> str:
        notes = [f"{counted(len(self.scores), 'student')} marked"]
        if self.missing:
            notes.append(f"{self.missing:,} missing")
        if self.awaiting_review:
            notes.append(f"{counted(self.awaiting_review, 'answer')} awaiting review")
        only_marks = " There are marks but no answers, so no mistake can be named."
        return ", ".join(notes) + "." + ("" if self.has_answers else only_marks)

    @property
    def spread(self) -> str:
        # One score has no quartiles of its own.
        scores = self.scores * 2 if len(self.scores) == 1 else self.scores
        quartiles = statistics.quantiles(scores, method="inclusive")
        mean, lower, middle, upper, least, most = (
            f"{round(points, 2):g}"
            for points in (statistics.fmean(scores), *quartiles, scores[0], scores[-1])
        )
        rising = " These may rise once every answer is reviewed." if self.awaiting_review else ""
        return (
            f"Out of {self.possible:g}: mean {mean}, median {middle}, "
            f"middle half from {lower} to {upper}, lowest {least}, highest {most}.{rising}"
        )

    @property
    def bands(self) -> dict[str, int]:
        """Students by their percentage. The top band takes in full marks."""
        counts = [0] * _BANDS
        for points in self.scores:
            share = points / self.possible if self.possible else 1
            counts[min(int(share * _BANDS + 1e-9), _BANDS - 1)] += 1
        last = _BANDS - 1
        return {f"{k * 10}–{k * 10 + 9 + (k == last)}": count for k, count in enumerate(counts)}


def class_report(assignment: Assignment, track: Track = untracked) -> Report:
    """What the class got wrong, by the marks as they are recorded."""
    mistakes, parts, wrong, fairness = MistakeCount(), PartCount(), UnexplainedCount(), Fairness()
    copying, scores, awaiting_review, has_answers = Copying(), [], 0, False
    with assignment.reading():
        plan, students = assignment.plan, assignment.students
        for student in track(students, "Reading marks"):
            paper, marks = assignment.paper(student), assignment.marks_of(student)
            responses = list(responses_of(paper, marks)) if marks else []
            copying.add(paper, responses)
            if marks:
                scores.append(float(marks.points))
                awaiting_review += len(marks.awaiting_review)
                has_answers = has_answers or any(mark.answer for mark in marks.parts)
            # A total with no work behind it says nothing about the questions.
            if any(response.outcome is not PartOutcome.BLANK for response in responses):
                mistakes.add(responses)
                parts.add(responses)
                wrong.add(responses)
                fairness.add(student, responses)
    if not scores:
        folder = assignment.folder
        raise QuizgenError(f"{folder} has no marks yet. Run: quizgen grade {folder} FILE...")
    difficulty = parts.result()
    return Report(
        title=plan.title,
        possible=float(plan.points),
        scores=tuple(sorted(scores)),
        missing=len(students) - len(scores),
        awaiting_review=awaiting_review,
        has_answers=has_answers,
        reteach=mistakes.result(),
        parts=difficulty,
        unexplained=wrong.result(),
        concerns=fairness.result(difficulty),
        borrowed=copying.result(),
    )
