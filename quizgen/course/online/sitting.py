"""Where a student stands with an assignment online: whether they may answer, and what they may see.

Everything here follows from the stored records and the clock, so nothing has to happen on time.
"""

import time
from dataclasses import dataclass
from datetime import UTC, datetime
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import Literal

from quizgen.course.assignment import Assignment
from quizgen.course.deadline import Terms
from quizgen.course.plan import Plan
from quizgen.course.roster.students import Student
from quizgen.course.store import ONLINE, HandIn, SavedAnswer, SittingRecord, StudentFile

# Before the assignment opens, before the student opens it, while they can answer, and after.
Phase = Literal["waiting", "ready", "open", "closed"]


@dataclass(frozen=True)
class OnlineSitting:
    """One student's sitting at one moment. Times are in seconds since 1970, and never is `inf`."""

    student: Student
    plan: Plan
    terms: Terms
    record: SittingRecord
    # Whether they have handed in by file or on paper, and saved nothing online.
    elsewhere: bool
    now: float

    @cached_property
    def late_from(self) -> float:
        return closes.timestamp() if (closes := self.terms.closes) else inf

    @cached_property
    def ends(self) -> float:
        """The first instant at which no answer is taken."""
        return min(self._runs_out(), self.record.keys_shown or inf)

    def _runs_out(self) -> float:
        """When their time is up. Under a late policy, it lasts while work would earn anything."""
        deadline, terms, last = self.plan.deadline, self.terms, self.late_from
        if terms.closes and deadline.late and not self.elsewhere:
            last = deadline.worthless_from(terms.closes)
        if terms.time_limit and self.record.started is not None:
            return min(last, self.record.started + terms.time_limit.total_seconds())
        return last

    @property
    def phase(self) -> Phase:
        if self.terms.opens and self.now < self.terms.opens.timestamp():
            return "waiting"
        if self.now >= self.ends:
            return "closed"
        return "ready" if self.record.started is None else "open"

    @property
    def is_immediate(self) -> bool:
        return self.plan.feedback == "immediate"

    @property
    def may_check(self) -> bool:
        return self.is_immediate and self.phase != "closed"

    @property
    def may_finish(self) -> bool:
        """Whether they may stop now and see their marks, which nobody may before the due time."""
        return self.phase == "open" and self.is_past_due

    @property
    def may_see_keys(self) -> bool:
        """Not before the due time, even if their own time has run out."""
        return self.phase == "closed" and self.is_past_due

    @property
    def is_past_due(self) -> bool:
        """Or has no due time."""
        return not self.terms.due or self.now >= self.late_from

    @property
    def penalty(self) -> Fraction:
        """The share that an answer given now would lose."""
        return self.plan.deadline.penalty(self.lateness(self.now))

    def lateness(self, moment: float) -> int:
        when = datetime.fromtimestamp(moment, UTC)
        return self.plan.deadline.periods_late(when, None, self.terms.due)

    def answer(self, field: str) -> SavedAnswer:
        return self.record.answers.get(field) or SavedAnswer()

    @property
    def unmarked(self) -> list[str]:
        return [field for field, answer in self.record.answers.items() if answer.unmarked]


def sitting_of(assignment: Assignment, student: Student, now: float | None = None) -> OnlineSitting:
    record = assignment.store.sitting(student)
    file = StudentFile() if record.answers else assignment.store.file(student)
    elsewhere = file.is_on_paper or any(one.source != ONLINE for one in file.hand_ins)
    terms, now = assignment.terms(student), time.time() if now is None else now
    return OnlineSitting(student, assignment.plan, terms, record, elsewhere, now)


def mark_is_released(assignment: Assignment, student: Student) -> bool:
    """Whether a student may be told their recorded mark, as by an LMS's gradebook."""
    sitting = sitting_of(assignment, student)
    if sitting.phase == "closed":
        return not sitting.unmarked
    if sitting.is_immediate or (sitting.is_past_due and not sitting.record.answers):
        return True
    if sitting.terms.due or not (marks := assignment.marks_of(student)):
        return False
    # With no due time, only a mark that says something of an answer typed here has to wait.
    for mark in marks.parts if marks.total is None else ():
        saved = sitting.answer(field_name(mark.question, mark.part))
        if not mark.on_paper and (saved.unmarked or (saved.text and saved.text == mark.answer)):
            return False
    return True


def came_after_sitting(assignment: Assignment, student: Student, hand_in: HandIn) -> bool:
    """Whether a file came, or may have come, once the student could see their marks or keys."""
    sitting = sitting_of(assignment, student)
    keys_shown = sitting.record.keys_shown or inf
    seen = sitting.ends if sitting.record.answers else keys_shown
    if hand_in.time:
        return assignment.plan.deadline.instant(hand_in.time) >= seen
    if hand_in.marked_late and sitting.record.answers and seen <= sitting.late_from < inf:
        return True
    # With no time, any new answer is in doubt. The LMS may have given an extension of its own.
    is_new = all(old.answers != hand_in.answers for old in assignment.hand_ins(student))
    return keys_shown < inf and is_new


def came_after_shared_key(assignment: Assignment, student: Student, hand_in: HandIn) -> bool:
    """Whether a file that may be late has a new answer whose key a classmate had been shown."""
    deadline = assignment.plan.deadline
    if deadline.due and hand_in.marked_late is False:
        return False
    came = deadline.instant(hand_in.time) if hand_in.time else time.time()
    if not (questions := assignment.store.questions_out(student, came)):
        return False
    sitting = sitting_of(assignment, student, came)
    old = {answer for one in assignment.hand_ins(student) for answer in one.answers}
    answered = {answer.question for answer in set(hand_in.answers) - old if answer.text}
    return bool(questions & answered) and sitting.is_past_due and not sitting.record.reopened


def field_name(question: str, part: str) -> str:
    return f"{question}.{part}"
