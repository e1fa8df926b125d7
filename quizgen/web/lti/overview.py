"""The staff's LMS page: set-up, approvals, who is who, and the marks that are not yet sent."""

import time
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.course.assignment import Assignment
from quizgen.web.access import current_course, staff_only
from quizgen.web.lock import in_turns
from quizgen.web.lti import people, registration
from quizgen.web.lti.passback import retry_now
from quizgen.web.lti.records import (
    Delivery,
    GradeColumn,
    Invitation,
    LmsAccount,
    LmsCourse,
    Platform,
)
from quizgen.web.pages.layout import page

blueprint = staff_only(Blueprint("lti", __name__))
_GONE = "That is no longer there. Reload the page."


class PassbackStatus(NamedTuple):
    """How far one assignment's marks have got."""

    title: str
    has_column: bool
    # The marks that the LMS has, under "", and those withheld, under each reason.
    counts: Counter[str]
    # The students whose marks should have gone but have not, under each reason.
    unsent: defaultdict[str, list[str]]


@blueprint.get("")
def overview() -> str:
    store, assignments = current_course().store, current_course().assignments().values()
    courses = {lms.id: lms for lms in store.find(LmsCourse)}
    accounts = {(lms.course, lms.user): lms for lms in store.find(LmsAccount)}
    is_linked = any(lms.approved for lms in courses.values())
    return page(
        "lti/overview.html",
        "LMS",
        url=registration.tool_url(),
        platforms=store.find(Platform),
        invitations=[one for one in store.find(Invitation) if one.expires > time.time()],
        invitation_days=registration.INVITATION_DAYS,
        courses=courses.values(),
        waiting={(lms.issuer, lms.user): lms for lms in accounts.values() if lms.doubt}.values(),
        students={account.number: account for account in store.accounts()},
        matched={lms.student: lms for lms in accounts.values() if lms.student},
        statuses=[_status(one, courses, accounts) for one in in_turns(assignments) if is_linked],
    )


def _status(
    assignment: Assignment,
    courses: Mapping[str, LmsCourse],
    accounts: Mapping[tuple[str, str], LmsAccount],
) -> PassbackStatus:
    store = current_course().store
    columns = store.find(GradeColumn, assignment=assignment.id)
    status = PassbackStatus(assignment.plan.title, bool(columns), Counter(), defaultdict(list))
    for column in columns:
        for row in store.find(Delivery, url=column.url):
            if row.withheld or row.wanted == row.sent != "":
                status.counts[row.withheld] += 1
            if row.wanted != row.sent and (lms := accounts.get((column.course, row.user))):
                why = row.error or courses[column.course].error or "About to be sent."
                status.unsent[why].append(str(lms.person))
    ids = {column.course for column in columns}
    reached = {lms.student for lms in accounts.values() if lms.course in ids}
    for id, account in store.seats(assignment.id).items() if columns else ():
        if account not in reached and assignment.store.is_marked(id):
            status.unsent["No account in the LMS is matched to them."].append(id)
    return status


def _done() -> ResponseReturnValue:
    return redirect(url_for(".overview"), 303)


@blueprint.post("/invite")
def invite() -> ResponseReturnValue:
    store = current_course().store
    if "cancel" in request.form:
        store.remove(Invitation, token=request.form["cancel"])
    else:
        registration.invite(store, request.form.get("origin", ""))
    return _done()


@blueprint.post("/platforms")
def platforms() -> ResponseReturnValue:
    store = current_course().store
    if id := request.form.get("remove"):
        for lms in store.find(LmsCourse, platform=id):
            people.sign_out_staff(store, lms)
        store.remove(Platform, id=id)
    else:
        registration.add_platform(store, request.form)
    return _done()


@blueprint.post("/courses/<id>")
def course(id: str) -> ResponseReturnValue:
    store = current_course().store
    lms = store.get(LmsCourse, id=id) or abort(404, _GONE)
    if "approve" in request.form:
        store.update(lms, approved=True)
    else:
        # Students keep their work, and the LMS the marks that it has.
        people.sign_out_staff(store, lms)
        store.remove(LmsCourse, id=id)
    return _done()


@blueprint.post("/people")
def identify() -> ResponseReturnValue:
    """Each field is named COURSE/USER, and holds a student's identifier or is left empty."""
    store, roster, form = current_course().store, current_course().roster(), request.form
    chosen = {key: roster.get(text) for key, text in form.items() if "/" in key and text.strip()}
    with store.transaction(write=True):
        for key, student in [(form["new"], None)] if "new" in form else chosen.items():
            course, _, user = key.partition("/")
            if (lms := store.get(LmsAccount, course=course, user=user)) and lms.doubt:
                people.decide(store, lms, roster.accounts[student] if student else None)
    return _done()


@blueprint.post("/people/undo")
def undo() -> ResponseReturnValue:
    store, number = current_course().store, request.form.get("student", 0, type=int)
    people.undo_match(store, store.account(number) or abort(404, _GONE))
    return _done()


@blueprint.post("/retry")
def retry() -> ResponseReturnValue:
    retry_now(current_course().store)
    return _done()
