"""For staff: how a class is getting on, and one student's work and terms."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from statistics import fmean

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.course import online, people, review
from quizgen.course.assignment import Assignment
from quizgen.course.feedback import feedback_of
from quizgen.course.feedback.withholding import withheld_note
from quizgen.course.online import field_name, sitting_of
from quizgen.course.roster.students import Student
from quizgen.database import StoreError
from quizgen.errors import QuizgenError
from quizgen.practice.progress import progress_of
from quizgen.render.paper.content import part_label
from quizgen.web.access import current_course, link_path, public_url, staff_only
from quizgen.web.lock import in_turns
from quizgen.web.pages.layout import page
from quizgen.web.pages.wording import status_text
from quizgen.web.report import live_report

blueprint = staff_only(Blueprint("staff", __name__, url_prefix="/staff"))
_ROWS_TO_A_PAGE = 100


def staff_page(template: str, assignment: Assignment, /, **values: object) -> str:
    """A page under an assignment's tabs."""
    return page(f"staff/{template}", assignment.plan.title, assignment=assignment, **values)


def student_in_request(name: str) -> tuple[Assignment, Student]:
    assignment = current_course().assignment(name)
    student = assignment.store.student_by_id(request.args.get("student", ""))
    return assignment, student or abort(404, "The assignment has no such student.")


@blueprint.get("/assignments/<name>")
def assignment(name: str) -> str:
    assignment = current_course().assignment(name)
    sittings = [sitting_of(assignment, student) for student in in_turns(assignment.students)]
    wanted, status = request.args.get("find", "").strip(), request.args.get("status", "")
    found = [
        sitting.student
        for sitting in sittings
        if status in ("", status_text(sitting)) and _answers_to(sitting.student, wanted)
    ]
    first = max(0, request.args.get("from", 0, type=int))
    last = first + _ROWS_TO_A_PAGE
    rows = [
        (online.mark_when_due(assignment, student), assignment.marks_of(student))
        for student in in_turns(found[first:last])
    ]
    return staff_page(
        "students.html",
        assignment,
        statuses=Counter(map(status_text, sittings)),
        rows=rows,
        query={"find": wanted, "status": status, "from": last},
        has_more=len(found) > last,
        trouble=withheld_note(assignment) if any(one.may_see_keys for one in sittings) else "",
    )


def _answers_to(student: Student, wanted: str) -> bool:
    known = " ".join([student.id, student.name, *student.identifiers.values(), *student.sections])
    return all(word in known.casefold() for word in wanted.casefold().split())


@blueprint.get("/assignments/<name>/report")
def report(name: str) -> str:
    assignment, body, trouble = current_course().assignment(name), "", ""
    try:
        body = live_report(assignment.folder)
    except QuizgenError as error:
        trouble = str(error) if assignment.store.count_marked() else "Nobody has answered yet."
    return staff_page("report.html", assignment, body=body, trouble=trouble)


@blueprint.get("/assignments/<name>/student")
def student(name: str) -> str:
    return _student_page(*student_in_request(name))


def _student_page(assignment: Assignment, student: Student, trouble: str = "") -> str:
    course, sitting = current_course(), online.mark_when_due(assignment, student)
    account = course.account_of(student, assignment)
    return staff_page(
        "student.html",
        assignment,
        sitting=sitting,
        feedback=feedback_of(assignment, student, True),
        why_closed=people.reopening_note(assignment, student),
        keys_out=people.shared_keys_note(assignment, student),
        places=_places(assignment, student),
        link=account and public_url() + link_path(course, account),
        trouble=trouble,
        done="done" in request.args,
    )


@blueprint.post("/assignments/<name>/student")
def arrange(name: str) -> ResponseReturnValue:
    """An empty value withdraws what was set."""
    assignment, student = student_in_request(name)
    value, reason = request.form.get("value", "").strip() or None, request.form.get("reason", "")
    try:
        match request.form.get("do"):
            case "override":
                _override(assignment, student, request.form.get("place", ""), value, reason)
            case "due":
                people.set_due(assignment, student, value, reason=reason)
            case "extra":
                people.set_extra_time(assignment, student, value, reason=reason)
            case "reopen":
                people.reopen(assignment, student)
            case "restart":
                online.restart(assignment, student)
            case "revoke" if account := current_course().account_of(student, assignment):
                current_course().store.revoke(account.number)
    except QuizgenError as error:
        return _student_page(assignment, student, str(error)), 400
    return redirect(url_for(".student", student=student.id, done=""), 303)


def _override(
    assignment: Assignment, student: Student, place: str, value: str | None, reason: str
) -> None:
    if value and not reason.strip():
        raise QuizgenError("Give a reason. The student sees it in their feedback.")
    if place not in _places(assignment, student):
        abort(400, "There is no such part.")
    question, _, part = place.rpartition(".")
    points = value or None
    review.override(assignment, student.id, points, reason=reason, question=question, part=part)


def _places(assignment: Assignment, student: Student) -> dict[str, tuple[str, Fraction]]:
    """The label and the points of all that can be overridden, as QUESTION.PART."""
    places = {field_name("", ""): ("The total", assignment.plan.points)}
    for number, item in enumerate(assignment.paper(student).items, 1):
        id, parts = item.question.id, item.problem.parts
        places[field_name(id, "")] = f"Question {number}", item.question.points
        for k, part in enumerate(parts if len(parts) > 1 else ()):
            places[field_name(id, part.id)] = f"{number}{part_label(k)}", item.worth(part)
    return places


@blueprint.get("/mastery")
def mastery() -> str:
    course, practised = current_course(), []
    accounts = course.roster().accounts.values()
    for account in in_turns(accounts):
        if (history := course.history(account)).path.exists():
            with suppress(StoreError):
                practised.append((account, progress_of(course.bank, history)))
    practised = [(account, progress) for account, progress in practised if progress.problems]
    topics = list(zip(*(progress.topics for _, progress in practised), strict=True))
    persisting = Counter(
        mistake.title
        for _, progress in practised
        for mistake in progress.mistakes
        if mistake.state == "persisting"
    )
    return page(
        "staff/mastery.html",
        "Practice mastery",
        students=len(accounts),
        practised=practised,
        topics=[(each[0].title, fmean(topic.mastery for topic in each)) for each in topics],
        mistakes=persisting.most_common(10),
    )
