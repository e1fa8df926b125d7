"""Signing in and out, and the first page."""

from flask import Blueprint, abort, redirect, url_for
from flask.typing import ResponseReturnValue

from quizgen.course.online import sitting_of
from quizgen.web import access
from quizgen.web.pages.layout import page

blueprint = Blueprint("home", __name__)
_ORDER = ("open", "ready", "waiting", "closed")


@blueprint.get("/")
def index() -> str:
    course, account = access.current_course(), access.current_account()
    assignments = course.assignments()
    if account.is_staff:
        troubles = [f"Not served: {fault}" for fault in course.faults.values()] + course.doubts()
        return page("staff/home.html", "Assignments", assignments=assignments, troubles=troubles)
    sittings = [
        (name, sitting_of(assignment, student))
        for name, assignment in assignments.items()
        if (student := course.student_of(account, assignment))
    ]
    sittings.sort(key=lambda pair: (_ORDER.index(pair[1].phase), pair[1].late_from))
    return page("home.html", "Assignments", sittings=sittings)


@blueprint.get("/in/<token>")
@access.public
def follow_link(token: str) -> ResponseReturnValue:
    if not (account := access.account_of_token("link", token)):
        abort(403, "This link is incomplete, or has been replaced. Ask your instructor for yours.")
    return access.sign_in(account, url_for(".index"))


@blueprint.get("/you")
def you() -> str:
    return page("you.html", "Your account")


@blueprint.post("/you")
def sign_out() -> ResponseReturnValue:
    response = redirect(url_for(".index"), 303)
    access.sign_out(response)
    return response
