"""A student's assignment: one page with one form, and then its feedback."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from flask import Blueprint, abort, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.course import online
from quizgen.course.assignment import Assignment
from quizgen.course.feedback import feedback_of
from quizgen.course.online import (
    AnswerField,
    OnlineSitting,
    SittingClosed,
    Typed,
    mark_sitting,
    mark_when_due,
    sitting_of,
)
from quizgen.course.roster.students import Student
from quizgen.database import StoreError
from quizgen.web import sheet
from quizgen.web.access import current_account, current_course
from quizgen.web.course import LOG
from quizgen.web.layout import page
from quizgen.web.lock import holding

blueprint = Blueprint("assignment", __name__, url_prefix="/assignments/<name>")
# About what marking a paper and writing its feedback take, with room to spare.
_SECONDS_FOR_FEEDBACK = 0.03


def _own(name: str) -> tuple[Assignment, Student]:
    """The student comes from the sign-in alone, and never from an address or a field."""
    course, account = current_course(), current_account()
    assignment = course.assignment(name)
    if account.is_staff and request.method == "GET":
        abort(redirect(url_for("staff.assignment", name=name)))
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


def _fields(assignment: Assignment, student: Student) -> dict[str, AnswerField]:
    return online.fields_of(assignment.paper(student), assignment.plan.decimal_comma)


@blueprint.get("/about")
def front(name: str) -> ResponseReturnValue:
    """The way in from an LMS. It starts no clock."""
    sitting = sitting_of(*_own(name))
    if sitting.phase == "ready" and sitting.terms.time_limit:
        return _front_page(name, sitting)
    return redirect(url_for(".show", name=name))


def _front_page(name: str, sitting: OnlineSitting) -> str:
    values = {"name": name, "sitting": sitting, "terms": list(sheet.terms_text(sitting))}
    return page("web/pages/front.html", title=sitting.plan.title, **values)


@blueprint.get("")
def show(name: str) -> ResponseReturnValue:
    assignment, student = _own(name)
    sitting = sitting_of(assignment, student)
    if sitting.phase == "ready" and sitting.terms.time_limit and not _is_deliberate():
        # A browser shows no reply to a prefetch that failed, and asks again.
        return _front_page(name, sitting), 503 if "Sec-Purpose" in request.headers else 200
    if sitting.phase == "ready":
        with _on_disk(assignment):
            sitting = online.start(assignment, student)
    if sitting.phase == "open":
        return _form_page(name, assignment, sitting)
    if sitting.phase == "closed":
        with assignment.store.flushing_later():  # What a crash undid would be marked again.
            mark_sitting(assignment, sitting)
        if feedback := feedback_of(assignment, student, None if sitting.is_past_due else False):
            values = {"feedback": feedback, "keys_wait": not sitting.is_past_due}
            return page("web/pages/feedback.html", title=sitting.plan.title, **values)
    return _front_page(name, sitting)


def _is_deliberate() -> bool:
    """Neither a browser's look ahead nor another site's link may start a student's clock."""
    is_foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    return request.method == "GET" and not is_foreign and "Sec-Purpose" not in request.headers


def _form_page(
    name: str,
    assignment: Assignment,
    sitting: OnlineSitting,
    typed: Typed | None = None,
    refusals: Mapping[str, str] | None = None,
) -> str:
    paper = assignment.paper(sitting.student)
    fields = online.fields_of(paper, sitting.plan.decimal_comma)
    handed_in = sitting.record.handed_in
    return sheet.sheet_page(
        sitting,
        paper,
        sheet.field_states(sitting, fields, fields, typed, refusals),
        lambda number, file: url_for(".data_file", name=name, number=number, file=file),
        action=url_for(".show", name=name),
        save_address=url_for(".save", name=name),
        handed_in=sheet.time_text(sitting.plan.deadline, handed_in) if handed_in else "",
        refused=bool(refusals),
        preview=False,
        crowd=len(assignment.students) * _SECONDS_FOR_FEEDBACK,
    )


@blueprint.post("")
def post(name: str) -> ResponseReturnValue:
    """With no button named, it hands in everything, and checks it if feedback is immediate."""
    assignment, student = _own(name)
    fields, typed = _fields(assignment, student), sheet.typed_in_request()
    address, button = url_for(".show", name=name), request.form.get("do", "hand in")
    try:
        with _on_disk(assignment):
            sitting, refusals = online.save(assignment, student, fields, typed, g.arrived)
            if sitting.is_immediate:
                asked = _to_check(fields, button)
                online.check(assignment, student, _without(asked, refusals), sitting.now)
            if button == "hand in" and not refusals.keys() - _locked(refusals):
                online.hand_in(assignment, student, sitting.now)
            else:
                mark_when_due(assignment, student)
    except SittingClosed as error:
        values = {"message": f"These answers were not taken. {error}", "onward": address}
        return page("web/pages/message.html", title=assignment.plan.title, **values), 403
    except StoreError as error:
        LOG.error("%s", error)
        sitting = sitting_of(assignment, student)
        texts = {field: text for field, text in typed.texts.items() if field in fields}
        unsaved = {field: "disk" for field in texts if texts[field] != sitting.answer(field).text}
        # The form has the questions, which nobody sees before their clock has started.
        if not unsaved or sitting.phase != "open":
            raise
        return _form_page(name, assignment, sitting, typed, unsaved), 503
    if refusals:
        status = 200 if refusals.keys() == _locked(refusals) else 409
        return _form_page(
            name, assignment, sitting_of(assignment, student), typed, refusals
        ), status
    if button == "finish":
        return redirect(url_for(".confirm_finish", name=name), 303)
    return redirect(f"{address}#question-{button}" if button.isdecimal() else address, 303)


def _locked(refusals: Mapping[str, str]) -> set[str]:
    return {field for field, why in refusals.items() if why == "locked"}


def _without(fields: Mapping[str, AnswerField], names: Mapping[str, str]) -> dict[str, AnswerField]:
    return {name: field for name, field in fields.items() if name not in names}


def _to_check(fields: Mapping[str, AnswerField], button: str) -> dict[str, AnswerField]:
    """A question's own button has its number as its value."""
    questions = dict.fromkeys(field.item.question.id for field in fields.values())
    asked = {id for number, id in enumerate(questions, 1) if button in ("hand in", str(number))}
    return {name: field for name, field in fields.items() if field.item.question.id in asked}


@blueprint.post("/save")
def save(name: str) -> ResponseReturnValue:
    """For the page's script. It replies only once the answers are on disk."""
    assignment, student = _own(name)
    fields, typed = _fields(assignment, student), sheet.typed_in_request()
    try:
        with _on_disk(assignment):
            sitting, refusals = online.save(assignment, student, fields, typed, g.arrived)
            if asked := _to_check(fields, request.form.get("do", "")):
                online.check(assignment, student, _without(asked, refusals), sitting.now)
                sitting = sitting_of(assignment, student)
    except SittingClosed as error:
        abort(410, str(error))
    names = [field for field in fields if field in typed.texts or field in asked]
    states = sheet.field_states(sitting, fields, names, typed, refusals)
    return {"fields": {field: vars(states[field]) for field in names}, **sheet.clock_of(sitting)}


@blueprint.get("/finish")
def confirm_finish(name: str) -> ResponseReturnValue:
    sitting = sitting_of(*_own(name))
    if not sitting.may_finish:
        return redirect(url_for(".show", name=name))
    return page("web/pages/finish.html", title=sitting.plan.title, name=name)


@blueprint.post("/finish")
def finish(name: str) -> ResponseReturnValue:
    with suppress(SittingClosed):
        online.finish(*_own(name))
    return redirect(url_for(".show", name=name), 303)


@blueprint.get("/files/<int:number>/<path:file>")
def data_file(name: str, number: int, file: str) -> ResponseReturnValue:
    assignment, student = _own(name)
    if sitting_of(assignment, student).phase != "open":
        abort(404, "The assignment is not open.")
    return sheet.file_download(sheet.files_of(assignment.paper(student), number), file)
