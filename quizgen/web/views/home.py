"""Signing in and out, and the first page."""

from typing import NamedTuple

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.course.assignment import Assignment
from quizgen.course.online import OnlineSitting, sitting_of
from quizgen.web import access
from quizgen.web.access import current_course, public
from quizgen.web.layout import page
from quizgen.web.sheet import status_text, terms_text
from quizgen.web.store import Account
from quizgen.words import counted, worth

blueprint = Blueprint("home", __name__)
_ORDER = ("open", "ready", "waiting", "closed")


class _Entry(NamedTuple):
    title: str
    address: str
    status: str
    terms: str
    warning: str = ""


@blueprint.get("/")
def index() -> str:
    course, account = current_course(), access.current_account()
    assignments = course.assignments()
    if account.is_staff:
        entries = [_staff_entry(*named) for named in assignments.items()]
    else:
        sittings = [
            (name, sitting_of(assignment, student))
            for name, assignment in assignments.items()
            if (student := course.student_of(account, assignment))
        ]
        sittings.sort(key=lambda pair: (_ORDER.index(pair[1].phase), pair[1].late_from))
        entries = [_student_entry(*named) for named in sittings]
    faults = course.faults.values() if account.is_staff else ()
    return page("web/pages/home.html", title="Assignments", entries=entries, faults=faults)


def _staff_entry(name: str, assignment: Assignment) -> _Entry:
    waiting = assignment.awaiting_review()
    return _Entry(
        assignment.plan.title,
        url_for("staff.assignment", name=name),
        counted(len(assignment.students), "student"),
        f"{worth(assignment.plan.points)}. {assignment.plan.deadline}",
        f"{counted(waiting, 'answer')} to review." if waiting else "",
    )


def _student_entry(name: str, sitting: OnlineSitting) -> _Entry:
    starts_clock = sitting.phase == "ready" and sitting.terms.time_limit
    return _Entry(
        sitting.plan.title,
        "" if sitting.phase == "waiting" else url_for("assignment.show", name=name),
        status_text(sitting),
        " · ".join(terms_text(sitting)),
        "Your time starts when you open it." if starts_clock else "",
    )


@blueprint.get("/in/<token>")
@public
def follow_link(token: str) -> ResponseReturnValue:
    if not (account := access.account_linked(token)):
        abort(403, "This link is incomplete, or has been replaced. Ask your instructor for yours.")
    return access.sign_in(account, url_for(".index"))


@blueprint.get("/arrive/<ticket>")
@public
def arrive(ticket: str) -> ResponseReturnValue:
    """Follows a sign-in from an LMS. A browser that dropped the cookie needs a new window."""
    account, target = _used(ticket)
    if access.signed_in() == account:
        return redirect(target, 303)
    ticket = current_course().store.add_ticket(account, target, access.TICKET_SECONDS)
    return page("web/pages/new_window.html", title="Open in a new window", ticket=ticket)


@blueprint.post("/arrive")
@public
def new_window() -> ResponseReturnValue:
    if not access.is_same_origin():
        abort(403, "This form came from another site.")
    return access.sign_in(*_used(request.form.get("ticket", "")))


@blueprint.get("/you")
def you() -> str:
    return page("web/pages/you.html", title="Your account")


@blueprint.post("/you")
def sign_out() -> ResponseReturnValue:
    response = redirect(url_for(".index"), 303)
    access.sign_out(response)
    return response


def _used(ticket: str) -> tuple[Account, str]:
    found = current_course().store.use_ticket(ticket)
    return found or abort(403, "This has been used, or is too old. Open it again from your LMS.")
