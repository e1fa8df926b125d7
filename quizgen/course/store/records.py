"""What is stored of a student: what they handed in or typed, what was ruled, and their marks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple, Self

from quizgen.course.roster.students import Student
from quizgen.problems.result import Diagnosed

# The ids of a question and of one of its parts.
PartPlace = tuple[str, str]
# Text that matches no part is kept beside the blank parts, since it may be meant for one of them.
MISPLACED = "may belong to this blank part"
UNLABELLED = "may belong to this part, which has no label or column"
UNMARKED = "was left empty in the table of marks"
# The source of the hand-ins that a server makes of saved answers.
ONLINE = "online"


class PartAnswer(NamedTuple):
    """What a student typed for one part."""

    question: str
    part: str
    text: str
    # Why a person must look unless it is right, as in "This answer ...", or "".
    suspicion: str = ""

    @property
    def is_placed(self) -> bool:
        """If not, its text is shown to a person, but never marked."""
        return self.suspicion not in (MISPLACED, UNLABELLED)

    def beside(self, lost: str) -> Self:
        """In doubt, because text that matches no part may continue or correct it."""
        why = f'may go with "{lost}", which matches no part'
        return self._replace(suspicion=self.suspicion or why)


@dataclass(frozen=True)
class HandIn:
    """Answers that a student handed in together, under their parts' ids, and when."""

    # The file, and the row of a table.
    source: str
    answers: tuple[PartAnswer, ...]
    # As it was stated, so that a corrected time zone applies to it too.
    time: datetime | None = None
    # Canvas gives no time, but says whether the work was late.
    marked_late: bool | None = None
    # Canvas's number for the upload, which rises with time.
    receipt: str = ""

    @property
    def is_timed(self) -> bool:
        """Whether an LMS or a form said anything of when it came."""
        return self.time is not None or self.marked_late is not None


@dataclass(frozen=True, kw_only=True)
class RecordedHandIn(HandIn):
    """A hand-in as the store keeps it."""

    # The same when the same thing is graded again.
    digest: str
    # When it was graded, in seconds since 1970.
    received: float
    # Counts the times that this student's work was graded. Format version 1 has only run 0.
    run: int
    # The student's deadline at the time, which is the one that `marked_late` speaks of.
    due: datetime | None
    # The digest of an earlier copy, if this one only corrects the time or LATE mark of that one.
    amends: str = ""


@dataclass(frozen=True)
class SavedAnswer:
    """What stands in one field online. Times are in seconds since 1970, by the server's clock."""

    text: str = ""
    time: float = 0
    # The page that saved it, and how many saves that page had sent.
    tab: str = ""
    sequence: int = 0
    # Whether it has yet to be recorded as a hand-in.
    unmarked: bool = False
    # With immediate feedback: each text that was checked, the latest last, and what they cost.
    tries: tuple[str, ...] = ()
    spent: int = 0
    had_near_miss: bool = False


@dataclass(frozen=True)
class SittingRecord:
    """A student's online work on an assignment, and when they could first see their keys."""

    started: float | None = None
    # When they last posted the whole form, which they may do again.
    handed_in: float | None = None
    # When they pressed Finish, or were given feedback with a key. No later answer is taken,
    # whatever becomes of their deadline, until an instructor reopens the sitting.
    keys_shown: float | None = None
    # Whether an instructor has let them answer, whatever keys are out.
    reopened: bool = False
    # By the name of the field, QUESTION.PART.
    answers: Mapping[str, SavedAnswer] = field(default_factory=dict)


@dataclass(frozen=True)
class Ruling:
    """What an instructor said. The latest of a kind, for the same place, stands.

    part      `value` is the share of the part's points, whatever is or will be answered
    question  the same for a whole question
    paper     `value` is the share that a marker gave on paper, to a part or a whole question
    total     `value` is the student's points in all
    late      `value` is how many days or hours late all their work counts as
    due       `value` is the student's own deadline, in ISO format
    extra     `value` is their extra time, as in "25%" or "15 minutes"
    excused   the assignment counts neither for nor against them, and `value` is ""
    credit    `value` is the share that `answer` earns, for as long as it needs review
    read      `value` is what `answer` is to be read as
    """

    kind: Literal[
        "part", "question", "paper", "total", "late", "due", "extra", "excused", "credit", "read"
    ]
    # None withdraws the ruling.
    value: str | None
    reason: str
    question: str = ""
    part: str = ""
    answer: str = ""

    @property
    def place(self) -> tuple[str, str, str, str]:
        return self.kind, self.question, self.part, self.answer

    @property
    def number(self) -> Fraction:
        """The value, where it is a share or points."""
        return Fraction(self.value or 0)


@dataclass(frozen=True)
class StudentFile:
    """All that a student's marks derive from, besides their keys."""

    hand_ins: tuple[RecordedHandIn, ...] = ()
    rulings: tuple[Ruling, ...] = ()

    @cached_property
    def _standing(self) -> dict[tuple[str, str, str, str], Ruling]:
        latest = {ruling.place: ruling for ruling in self.rulings}
        return {place: ruling for place, ruling in latest.items() if ruling.value is not None}

    @property
    def standing(self) -> list[Ruling]:
        """The rulings that have been neither replaced nor withdrawn."""
        return list(self._standing.values())

    def ruling(
        self, kind: str, question: str = "", part: str = "", answer: str = ""
    ) -> Ruling | None:
        return self._standing.get((kind, question, part, answer))

    @property
    def extension(self) -> datetime | None:
        ruling = self.ruling("due")
        return datetime.fromisoformat(ruling.value) if ruling and ruling.value else None

    @property
    def has_override(self) -> bool:
        return any(ruling.kind in ("part", "question", "total") for ruling in self.standing)

    @property
    def is_on_paper(self) -> bool:
        return any(ruling.kind == "paper" for ruling in self.standing)


@dataclass(frozen=True, kw_only=True)
class Judgement(Diagnosed):
    """The marker's word on one answer, before rulings and lateness."""

    # The share of the part's points that the answer earned.
    credit: Fraction = Fraction(0)
    # correct, incorrect, invalid, undecided or blank, whatever a person then decides.
    status: str = "blank"
    reading: str = ""
    # Each is one mistake or a pair that gives this answer. Several are a tie.
    explanations: tuple[tuple[str, ...], ...] = ()
    # For the student: Markdown with TeX, and plain text.
    diagnosis: str = ""
    advice: str = ""
    # Wrong, but given credit for following from the student's own earlier answers.
    followed: bool = False
    # Incorrect only by rounding too early or too far, and given part of the credit for that.
    near_miss: bool = False
    # Why a person must look at this answer, or "".
    review: str = ""


@dataclass(frozen=True)
class PartMark(Judgement):
    """The mark for one part, after any review or override, in the assignment's own points."""

    question: str
    part: str
    # The template that the student drew. `variant` is the same for identical problems.
    template: str
    variant: int
    possible: Fraction
    # As it was typed. Students' text is not safe to print as it is.
    answer: str = ""
    # The reason for a mark that a person set or decided, or "".
    decided: str = ""
    # Days or hours late, and the share of the earned points that this loses.
    late: int = 0
    penalty: Fraction = Fraction(0)
    # Marked on paper, so its answer is not known. Its status is correct if it has full credit.
    on_paper: bool = False

    @property
    def points(self) -> Fraction:
        return self.possible * self.credit * (1 - self.penalty)


@dataclass(frozen=True)
class QuestionMark:
    """The points that a person gave to a whole question, in place of the sum of its parts."""

    points: Fraction
    reason: str = ""
    # Marked whole on paper. Each part has that share as its credit, which tells nothing of it.
    on_paper: bool = False


@dataclass(frozen=True)
class Marks:
    """A student's recorded marks. Exports, feedback and reports read these, and never mark."""

    student: Student
    # Every part of every question, in order.
    parts: tuple[PartMark, ...]
    # A total that a person set in place of the sum, and why.
    total: Fraction | None = None
    reason: str = ""
    # By question id.
    questions: Mapping[str, QuestionMark] = field(default_factory=dict)

    @property
    def points(self) -> Fraction:
        if self.total is not None:
            return self.total
        summed = (part.points for part in self.parts if part.question not in self.questions)
        return sum(summed, sum((whole.points for whole in self.questions.values()), Fraction(0)))

    def points_of(self, question: str) -> Fraction:
        if whole := self.questions.get(question):
            return whole.points
        return sum((part.points for part in self.parts if part.question == question), Fraction(0))

    @property
    def possible(self) -> Fraction:
        return sum((part.possible for part in self.parts), Fraction(0))

    @property
    def awaiting_review(self) -> tuple[PartMark, ...]:
        return () if self.total is not None else tuple(p for p in self.parts if p.review)

    def by_question(self) -> dict[str, list[PartMark]]:
        found: dict[str, list[PartMark]] = {}
        for part in self.parts:
            found.setdefault(part.question, []).append(part)
        return found
