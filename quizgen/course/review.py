"""The instructor's say: decisions on answers that need a person, and overrides."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from quizgen.course.assignment import Assignment
from quizgen.course.marks import points_in, record_rulings
from quizgen.course.roster.students import Student
from quizgen.course.store import Marks, PartMark, Ruling, StudentFile
from quizgen.errors import QuizgenError
from quizgen.words import points_text

_REVIEWED = "Decided by your instructor."


class AlreadySettled(QuizgenError):
    """Another marker, or a newer answer, got to a case first."""


@dataclass(frozen=True)
class Case:
    """One answer that needs a person."""

    student: Student
    mark: PartMark


@dataclass(frozen=True)
class Group:
    """Answers to one part that need a person for one reason."""

    question: str
    part: str
    why: str
    cases: tuple[Case, ...]
    # What the paper calls the part, as in 3(a).
    label: str = ""


def awaiting_review(
    assignment: Assignment, students: Collection[Student] | None = None
) -> list[Group]:
    """In the order of the paper. `students` limits it to theirs."""
    with assignment.reading():
        waiting = assignment.store.students_awaiting_review()
        chosen = set(waiting if students is None else students)
        return grouped(assignment, (student for student in waiting if student in chosen))


def grouped(assignment: Assignment, students: Iterable[Student]) -> list[Group]:
    """As `awaiting_review`, but in no transaction, so that a server can do other work meanwhile."""
    cases, order = defaultdict(list), [question.id for question in assignment.plan.questions]
    for marks in filter(None, map(assignment.marks_of, students)):
        for mark in marks.awaiting_review:
            label = assignment.label(mark.question, mark.part, mark.template)
            cases[mark.question, mark.part, mark.review, label].append(Case(marks.student, mark))
    groups = [
        Group(*key[:3], tuple(sorted(found, key=lambda c: (c.mark.answer, c.student.id))), key[3])
        for key, found in cases.items()
    ]
    return sorted(groups, key=lambda group: (order.index(group.question), group.label, group.why))


def settled_meanwhile(assignment: Assignment, case: Case) -> str:
    """What has become of a case since it was listed, in a sentence, or "" if it still waits."""
    marks = assignment.marks_of(case.student)
    label = assignment.label(case.mark.question, case.mark.part, case.mark.template)
    where = f"{case.student}, {label}"
    if marks is None:
        return f"{where}: the mark has been withdrawn."
    mark = _same_part(marks, case)
    if marks.total is not None:
        return f"{where}: another marker has set their total to {points_text(marks.total)}."
    if whole := marks.questions.get(mark.question):
        return f"{where}: another marker has given the question {points_text(whole.points)}."
    if mark.answer != case.mark.answer:
        return f"{where}: a newer answer has come in."
    if mark.review:
        return ""
    points = f"{points_text(mark.credit * mark.possible)} of {points_text(mark.possible)}"
    how = "decided by another marker" if mark.decided else "marked"
    return f"{where}: already {how}, with {points}. That stands unless you override it."


def decide(assignment: Assignment, cases: Iterable[Case], credit: Fraction) -> list[str]:
    """Gives answers a share, from 0 to 1, of their part's points. Late work still loses its due.

    A case that was settled meanwhile is left as it is. Returns a sentence on each of those.
    """
    if not 0 <= credit <= 1:
        raise QuizgenError("A share of the points is from 0 to 1.")
    left_alone = []
    with assignment.changing():
        for case in cases:
            if settled := settled_meanwhile(assignment, case):
                left_alone.append(settled)
                continue
            mark = case.mark
            ruling = Ruling("credit", str(credit), _REVIEWED, mark.question, mark.part, mark.answer)
            if mark.on_paper:
                ruling = Ruling("paper", str(credit), _REVIEWED, mark.question, mark.part)
            record_rulings(assignment, case.student, [ruling])
    return left_alone


def read_as(assignment: Assignment, case: Case, meant: str) -> PartMark:
    """Marks what the student meant in place of what they typed, with follow-through."""
    mark, reason = case.mark, f"Your instructor read this as: {meant}"
    with assignment.changing():
        if settled := settled_meanwhile(assignment, case):
            raise AlreadySettled(settled)
        ruling = Ruling("read", meant, reason, mark.question, mark.part, mark.answer)
        marks = record_rulings(assignment, case.student, [ruling])
        assert marks
        new = _same_part(marks, case)
        if new.status in ("invalid", "blank"):
            raise QuizgenError(new.advice or "Nothing was entered.")
    return new


def _same_part(marks: Marks, case: Case) -> PartMark:
    return next(m for m in marks.by_question()[case.mark.question] if m.part == case.mark.part)


def override(
    assignment: Assignment,
    student: str,
    points: Fraction | str | None,
    *,
    reason: str,
    question: str = "",
    part: str = "",
) -> Marks | None:
    """Sets the points of a part, a question or the whole assignment. None withdraws that.

    No late penalty is taken from them. A part or a question keeps its share if it is reweighted.
    They are named by their ids, or as on the paper. A question's parts keep their own verdicts.
    Text is read as a marker means it, so "8/10" is 8 where there are 10 points.
    """
    with assignment.changing():
        who, possible = assignment.student(student), assignment.plan.points
        if question:
            item = assignment.paper(who).item(assignment.plan.question(question).id)
            question, parts = item.question.id, item.problem.parts
            part = item.part(part).id if part else parts[0].id if len(parts) == 1 else ""
            possible = item.worth(item.part(part)) if part else item.question.points
        elif part:
            raise QuizgenError("Say which question the part is in, with --question.")
        file = assignment.store.file(who)
        if points is None:
            if undone := [replace(r, value=None) for r in _overrides_of(file, question, part)]:
                return record_rulings(assignment, who, undone)
            raise QuizgenError(f"{who} has no override of {question or 'their total'} to clear.")
        if isinstance(points, str):
            points = points_in(points, possible)
        if not 0 <= points <= possible:
            raise QuizgenError(f"The points must be from 0 to {points_text(possible)}.")
        if not question:
            return _ruled(assignment, who, Ruling("total", str(points), reason))
        if file.ruling("total"):
            raise QuizgenError(f"{who} has an override of their total. First --clear that.")
        if part and (file.ruling("question", question) or file.ruling("paper", question)):
            raise QuizgenError(
                f"{who} has one mark for the whole of {question}. Override the question."
            )
        share = str(points / (possible or 1))
        ruling = Ruling("part" if part else "question", share, reason, question, part)
        return _ruled(assignment, who, ruling)


def _overrides_of(file: StudentFile, question: str, part: str) -> list[Ruling]:
    """Of the total or, with decisions from review, of a question or a part."""
    if not question:
        return [ruling for ruling in file.standing if ruling.kind == "total"]
    within = (r for r in file.standing if r.question == question and part in ("", r.part))
    return [ruling for ruling in within if ruling.kind != "paper"]


def set_lateness(
    assignment: Assignment, student: str, periods: int, *, reason: str
) -> Marks | None:
    """Counts all of a student's work as so many days (or hours) late, whenever it comes.

    For an extension, see `people.set_due`.
    """
    with assignment.changing():
        if not assignment.plan.deadline.late:
            raise QuizgenError("This assignment has no late policy.")
        if periods < 0:
            raise QuizgenError("Lateness is a whole number, zero or more.")
        who = assignment.student(student)
        return _ruled(assignment, who, Ruling("late", str(periods), reason))


def _ruled(assignment: Assignment, student: Student, ruling: Ruling) -> Marks | None:
    if not ruling.reason.strip():
        raise QuizgenError("Give a --reason. The student sees it in their feedback.")
    return record_rulings(assignment, student, [ruling])
