"""What is arranged for one student: a deadline, extra time, another go, an excuse or leaving."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import inf

from quizgen.course.assignment import Assignment
from quizgen.course.deadline import Terms, with_extra_time
from quizgen.course.marks import record_rulings
from quizgen.course.online import keep, sitting_of
from quizgen.course.roster.students import Student
from quizgen.course.store import Ruling
from quizgen.errors import QuizgenError
from quizgen.words import listed


def set_due(
    assignment: Assignment, student: Student | str, due: str | None, *, reason: str = ""
) -> Terms:
    """Gives a student their own deadline, from which lateness is counted. None withdraws it.

    It takes the place of any fixed lateness that was set for them.
    """
    with assignment.changing(), _explained():
        who, deadline = assignment.student(student), assignment.plan.deadline
        if not deadline.time:
            raise QuizgenError('This assignment has no "due" time to extend.')
        time = None if due is None else deadline.read(due)
        if time and time < deadline.time:
            raise QuizgenError(
                f"{deadline.clock(time)} is before the class's due time, "
                f"{deadline.clock(deadline.time)}. A student's own must be later."
            )
        value = deadline.as_stated(time).isoformat() if time else None
        rulings = [Ruling("due", value, reason.strip() or "Extension"), Ruling("late", None, "")]
        record_rulings(assignment, who, rulings)
        return assignment.terms(who)


def set_extra_time(
    assignment: Assignment, student: Student | str, extra: str | None, *, reason: str = ""
) -> Terms:
    """Lengthens a student's time limit by a share or a time, as in "25%" or "15 minutes"."""
    with assignment.changing(), _explained():
        who, limit = assignment.student(student), assignment.plan.deadline.limit
        if not limit:
            raise QuizgenError(
                'This assignment has no "time_limit". For a later deadline, use --due.'
            )
        if extra is not None:
            with_extra_time(limit, extra)
        record_rulings(assignment, who, [Ruling("extra", extra, reason)])
        return assignment.terms(who)


def set_excused(
    assignment: Assignment, student: Student | str, excused: bool, *, reason: str = ""
) -> None:
    """Leaves this assignment out of a student's total for the term, or counts it again."""
    ruling = Ruling("excused", "" if excused else None, reason)
    record_rulings(assignment, assignment.student(student), [ruling])


def set_withdrawn(assignment: Assignment, student: Student | str, withdrawn: bool) -> None:
    """Takes a student out of every list and output, or brings them back. Nothing is deleted."""
    with assignment.changing():
        who = assignment.student(student if isinstance(student, str) else student.id)
        assignment.store.set_student(replace(who, withdrawn=withdrawn))


def reopen(assignment: Assignment, student: Student | str) -> str:
    """Takes a student's answers again, though they have seen their keys. Says where they stand."""
    with assignment.changing():
        who = assignment.student(student)
        sitting = keep(assignment, sitting_of(assignment, who), keys_shown=None, reopened=True)
    if sitting.phase == "closed" and sitting.record.started:
        return f"The time of {who} is up, so to answer again they need more of it too."
    return f"{who} may answer again."


def reopening_note(assignment: Assignment, student: Student) -> str:
    """Why more time alone does not let a student answer, or ""."""
    if not assignment.store.sitting(student).keys_shown:
        return ""
    return f"{student} may have seen their keys, so no new answer of theirs is taken."


def shared_keys_note(assignment: Assignment, student: Student) -> str:
    """For whoever gives a student more time: what classmates could tell them, or ""."""
    if not (ids := assignment.store.questions_out(student, inf)):
        return ""
    return f"Keys that they share are already out, in: {listed(sorted(ids))}."


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except QuizgenError:
        raise
    except ValueError as error:
        raise QuizgenError(f"{error}.") from None
