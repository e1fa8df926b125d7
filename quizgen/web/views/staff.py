"""For staff: how a class is getting on, one student's work and terms, and a preview."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from statistics import fmean
from typing import Any

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.course import online, people, review
from quizgen.course.assignment import Assignment
from quizgen.course.feedback import feedback_of
from quizgen.course.online import OnlineSitting, field_name, mark_when_due, sitting_of
from quizgen.course.paper_marks.reading import points_in_cell
from quizgen.course.roster.students import Student
from quizgen.course.store import SavedAnswer, SittingRecord
from quizgen.errors import QuizgenError
from quizgen.practice.history import HistoryError
from quizgen.practice.progress import progress_of
from quizgen.render.paper.content import part_label
from quizgen.web import sheet
from quizgen.web.access import current_course, link_path, public_url, staff_only
from quizgen.web.layout import page
from quizgen.web.lock import in_turns
from quizgen.web.report import live_report
from quizgen.words import points_text

blueprint = Blueprint("staff", __name__, url_prefix="/staff")
_ROWS_TO_A_PAGE = 100


def staff_page(template: str, name: str, assignment: Assignment, **values: object) -> str:
    """A page under an assignment's tabs."""
    waiting, title = assignment.awaiting_review(), assignment.plan.title
    return page(template, title=title, name=name, waiting=waiting, points=points_text, **values)


def student_in_request(name: str) -> tuple[Assignment, Student]:
    assignment = current_course().assignment(name)
    student = assignment.store.student_by_id(request.values.get("student", ""))
    return assignment, student or abort(404, "The assignment has no such student.")


@blueprint.get("/assignments/<name>")
@staff_only
def assignment(name: str) -> str:
    assignment = current_course().assignment(name)
    sittings = [sitting_of(assignment, student) for student in in_turns(assignment.students)]
    statuses = Counter(map(sheet.status_text, sittings))
    wanted, status = request.args.get("find", "").strip(), request.args.get("status", "")
    found = [
        sitting
        for sitting in sittings
        if status in ("", sheet.status_text(sitting)) and _answers_to(sitting.student, wanted)
    ]
    first = max(0, request.args.get("from", 0, type=int))
    rows = [_row(assignment, one) for one in in_turns(found[first : first + _ROWS_TO_A_PAGE])]
    onward = {"find": wanted, "status": status, "from": first + _ROWS_TO_A_PAGE}
    return staff_page(
        "web/pages/staff/students.html",
        name,
        assignment,
        terms=str(assignment.plan.deadline),
        statuses=statuses,
        query=onward,
        rows=rows,
        has_more=len(found) > first + _ROWS_TO_A_PAGE,
    )


def _answers_to(student: Student, wanted: str) -> bool:
    known = " ".join([student.id, student.name, *student.identifiers.values(), *student.sections])
    return all(word in known.casefold() for word in wanted.casefold().split())


def _row(assignment: Assignment, sitting: OnlineSitting) -> dict[str, object]:
    if sitting.unmarked:
        mark_when_due(assignment, sitting.student)
    answers = [answer for answer in sitting.record.answers.values() if answer.text]
    last = max((answer.time for answer in answers), default=None)
    return {
        "student": sitting.student,
        "status": sheet.status_text(sitting),
        "answers": len(answers),
        "saved": sheet.time_text(assignment.plan.deadline, last) if last else "",
        "marks": assignment.marks_of(sitting.student),
    }


@blueprint.get("/assignments/<name>/report")
@staff_only
def report(name: str) -> str:
    assignment, body, trouble = current_course().assignment(name), "", ""
    try:
        body = live_report(assignment.folder)
    except QuizgenError as error:
        trouble = str(error) if assignment.store.count_marked() else "Nobody has answered yet."
    return staff_page("web/pages/staff/report.html", name, assignment, body=body, trouble=trouble)


@blueprint.get("/assignments/<name>/student")
@staff_only
def student(name: str) -> str:
    return _student_page(name, *student_in_request(name))


def _student_page(name: str, assignment: Assignment, student: Student, trouble: str = "") -> str:
    course = current_course()
    if sitting_of(assignment, student).unmarked:
        mark_when_due(assignment, student)
    sitting = sitting_of(assignment, student)
    return staff_page(
        "web/pages/staff/student.html",
        name,
        assignment,
        sitting=sitting,
        status=sheet.status_text(sitting),
        terms=list(sheet.terms_text(sitting)),
        feedback=feedback_of(assignment, student, True),
        places=_places(assignment, student),
        link=public_url() + link_path(course, course.account_of(assignment, student)),
        trouble=trouble,
        done="done" in request.args,
    )


@blueprint.post("/assignments/<name>/student")
@staff_only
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
            case "restart":
                online.restart(assignment, student)
            case "revoke":
                course = current_course()
                course.store.revoke(course.account_of(assignment, student))
    except QuizgenError as error:
        return _student_page(name, assignment, student, str(error)), 400
    return redirect(url_for(".student", name=name, student=student.id, done=""), 303)


def _override(
    assignment: Assignment, student: Student, place: str, value: str | None, reason: str
) -> None:
    if value and not reason.strip():
        raise QuizgenError("Give a reason. The student sees it in their feedback.")
    _, worth = _places(assignment, student).get(place) or abort(400, "There is no such part.")
    points = points_in_cell(value, worth) if value else None
    question, _, part = place.rpartition(".")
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


@blueprint.route("/assignments/<name>/preview", methods=["GET", "POST"])
@staff_only
def preview(name: str) -> ResponseReturnValue:
    """A student's own page, on which answers are read and marked, but never stored."""
    assignment, student = student_in_request(name)
    paper, by_script = assignment.paper(student), "by_script" in request.args
    fields, texts = online.fields_of(paper, assignment.plan.decimal_comma), {}
    for field, text in sheet.typed_in_request().texts.items():
        if field in fields:
            texts[field] = SavedAnswer(text, tries=() if by_script or not text.strip() else (text,))
    sitting = replace(sitting_of(assignment, student), record=SittingRecord(answers=texts))
    plan = replace(sitting.plan, feedback="immediate" if texts and not by_script else "after-due")
    states = sheet.field_states(replace(sitting, plan=plan), fields, texts if by_script else fields)
    if by_script:
        return {"fields": {field: vars(state) for field, state in states.items()}}
    here: dict[str, Any] = {"name": name, "student": student.id}
    return sheet.sheet_page(
        sitting,
        paper,
        states,
        lambda number, file: url_for(".data_file", **here, number=number, file=file),
        action=url_for(".preview", **here),
        save_address=url_for(".preview", **here, by_script=""),
        preview=True,
    )


@blueprint.get("/assignments/<name>/files/<int:number>/<path:file>")
@staff_only
def data_file(name: str, number: int, file: str) -> ResponseReturnValue:
    assignment, student = student_in_request(name)
    return sheet.file_download(sheet.files_of(assignment.paper(student), number), file)


@blueprint.get("/mastery")
@staff_only
def mastery() -> str:
    course, practised = current_course(), []
    course.assignments()  # Gives each new student an account.
    accounts = course.store.accounts()
    for account in in_turns(accounts):
        if (history := course.history(account)).path.exists():
            with suppress(HistoryError):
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
        "web/pages/staff/mastery.html",
        title="Practice mastery",
        students=len(accounts),
        practised=practised,
        topics=[(each[0].title, fmean(topic.mastery for topic in each)) for each in topics],
        mistakes=persisting.most_common(10),
    )
