"""A student's assignment: one page with one form, and then its feedback."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from flask import Blueprint, abort, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.course import online
from quizgen.course.assignment import Assignment
from quizgen.course.feedback import feedback_online
from quizgen.course.online import AnswerField, OnlineSitting, SittingClosed, sitting_of
from quizgen.course.roster.students import Student
from quizgen.database import StoreError
from quizgen.web.access import current_account, current_course
from quizgen.web.course import LOG
from quizgen.web.lock import holding
from quizgen.web.pages import sheet
from quizgen.web.pages.layout import message_page, page

blueprint = Blueprint("assignment", __name__, url_prefix="/assignments/<name>")
# About what marking a paper and writing its feedback take, with room to spare.
_SECONDS_FOR_FEEDBACK = 0.03
Fields = dict[str, AnswerField]


def _own(name: str) -> tuple[Assignment, Student]:
    """The student comes from the sign-in alone, and never from an address or a field."""
    course, account = current_course(), current_account()
    assignment = course.assignment(name)
    if account.is_staff and request.method == "GET":
        abort(redirect(url_for("staff.assignment")))
    if not (student := course.student_of(account, assignment)):
        abort(404, "There is no such assignment.")
    return assignment, student


@contextmanager
def _on_disk(assignment: Assignment) -> Iterator[None]:
    """All that is written inside is on the disk at its end. Other requests go on meanwhile."""
    with assignment.store.flushing_later():
        yield
    with holding(False):
        assignment.store.flush()


@blueprint.get("/about")
def front(name: str) -> ResponseReturnValue:
    """The way in from an LMS. It starts no clock."""
    sitting = sitting_of(*_own(name))
    if sitting.phase == "ready" and sitting.terms.time_limit:
        return _front_page(sitting)
    return redirect(url_for(".show"))


def _front_page(sitting: OnlineSitting) -> str:
    return page("front.html", sitting.plan.title, sitting=sitting)


@blueprint.get("")
def show(name: str) -> ResponseReturnValue:
    assignment, student = _own(name)
    sitting = sitting_of(assignment, student)
    if sitting.phase == "ready":
        if sitting.terms.time_limit and not _is_deliberate():
            # A browser shows no reply to a prefetch that failed, and asks again.
            return _front_page(sitting), 503 if "Sec-Purpose" in request.headers else 200
        with _on_disk(assignment):
            sitting = online.start(assignment, student)
    if sitting.phase == "open":
        return _form_page(assignment, sitting, {})
    if sitting.phase == "closed":
        # That keys were shown must be on record before they are.
        with _on_disk(assignment):
            online.mark_sitting(assignment, sitting)
            feedback = feedback_online(assignment, sitting)
        if feedback:
            return page("feedback.html", sitting.plan.title, sitting=sitting, feedback=feedback)
    return _front_page(sitting)


def _is_deliberate() -> bool:
    """Neither a browser's look ahead nor another site's link may start a student's clock."""
    is_foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    return request.method == "GET" and not is_foreign and "Sec-Purpose" not in request.headers


def _form_page(assignment: Assignment, sitting: OnlineSitting, refusals: Mapping[str, str]) -> str:
    paper = assignment.paper(sitting.student)
    states = sheet.field_states(sitting, _fields(assignment, sitting.student), refusals)
    crowd = len(assignment.students) * _SECONDS_FOR_FEEDBACK
    return sheet.sheet_page(sitting, paper, states, preview=False, crowd=crowd)


def _fields(assignment: Assignment, student: Student) -> Fields:
    return online.fields_of(assignment.paper(student), assignment.plan.decimal_comma)


@blueprint.post("")
def post(name: str) -> ResponseReturnValue:
    """With no button named, it hands in everything, and checks it if feedback is immediate."""
    assignment, student = _own(name)
    fields, button = _fields(assignment, student), request.form.get("do", "hand in")
    asked = _to_check(fields, button) if assignment.plan.feedback == "immediate" else {}
    try:
        with _on_disk(assignment):
            sitting, refusals = _save_and_check(assignment, student, fields, asked)
            is_taken = set(refusals.values()) <= {"locked"}
            if button == "hand in" and is_taken:
                online.hand_in(assignment, student, sitting.now)
            else:
                online.mark_when_due(assignment, student)
    except SittingClosed as error:
        message = f"These answers were not taken. {error}"
        return message_page(assignment.plan.title, message, url_for(".show")), 403
    except StoreError as error:
        LOG.error("%s", error)
        sitting, texts = sitting_of(assignment, student), sheet.typed_in_request().texts
        unsaved = [f for f in fields if f in texts and texts[f] != sitting.answer(f).text]
        # The form has the questions, which nobody sees before their clock has started.
        if not unsaved or sitting.phase != "open":
            raise
        return _form_page(assignment, sitting, dict.fromkeys(unsaved, "disk")), 503
    if refusals:
        sitting = sitting_of(assignment, student)
        return _form_page(assignment, sitting, refusals), 200 if is_taken else 409
    if button == "finish":
        return redirect(url_for(".confirm_finish"), 303)
    anchor = f"question-{button}" if button.isdecimal() else None
    return redirect(url_for(".show", _anchor=anchor), 303)


@blueprint.post("/save")
def save(name: str) -> ResponseReturnValue:
    """For the page's script. It replies only once the answers are on disk."""
    assignment, student = _own(name)
    fields = _fields(assignment, student)
    asked = _to_check(fields, request.form.get("do", ""))
    try:
        with _on_disk(assignment):
            sitting, refusals = _save_and_check(assignment, student, fields, asked)
    except SittingClosed as error:
        abort(410, str(error))
    touched = {name: field for name, field in fields.items() if name in request.form}
    states = sheet.field_states(sitting, touched | asked, refusals)
    return {"fields": states, **sheet.clock_of(sitting)}


def _save_and_check(
    assignment: Assignment, student: Student, fields: Fields, asked: Fields
) -> tuple[OnlineSitting, Mapping[str, str]]:
    """Also returns why each text that is not saved was refused."""
    sitting, refusals = online.save(
        assignment, student, fields, sheet.typed_in_request(), g.arrived
    )
    if asked := {name: field for name, field in asked.items() if name not in refusals}:
        online.check(assignment, student, asked, sitting.now)
        sitting = sitting_of(assignment, student, sitting.now)
    return sitting, refusals


def _to_check(fields: Fields, button: str) -> Fields:
    """A question's own button has its number as its value."""
    questions = dict.fromkeys(field.item.question.id for field in fields.values())
    asked = {id for number, id in enumerate(questions, 1) if button in ("hand in", str(number))}
    return {name: field for name, field in fields.items() if field.item.question.id in asked}


@blueprint.get("/finish")
def confirm_finish(name: str) -> ResponseReturnValue:
    sitting = sitting_of(*_own(name))
    if not sitting.may_finish:
        return redirect(url_for(".show"))
    return page("finish.html", sitting.plan.title)


@blueprint.post("/finish")
def finish(name: str) -> ResponseReturnValue:
    with suppress(SittingClosed):
        online.finish(*_own(name))
    return redirect(url_for(".show"), 303)


@blueprint.get("/files/<int:number>/<path:file>")
def data_file(name: str, number: int, file: str) -> ResponseReturnValue:
    assignment, student = _own(name)
    if sitting_of(assignment, student).phase != "open":
        abort(404, "The assignment is not open.")
    return sheet.file_download(sheet.files_of(assignment.paper(student), number), file)
