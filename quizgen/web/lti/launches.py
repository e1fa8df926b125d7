"""A launch: the way in from an LMS. Anyone can reach its pages, so each makes its own checks."""

import hashlib
import secrets
from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

from flask import Blueprint, abort, after_this_request, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.wrappers import Response

from quizgen.course.assignment import Assignment
from quizgen.web.access import current_course, public, seal, sign_in, sign_out, unseal
from quizgen.web.lti import deep_linking, people
from quizgen.web.lti.messages import LAUNCH_SECONDS, Launch, verify
from quizgen.web.lti.records import GradeColumn, LmsAccount, LmsCourse, Platform
from quizgen.web.lti.registration import tool_url
from quizgen.web.pages.layout import message_page, page
from quizgen.web.store import CourseStore

blueprint = Blueprint("launch", __name__)
_COOKIE = "quizgen-launch"
_LOGIN_FIELDS = ("iss", "client_id", "login_hint", "lti_message_hint", "target_link_uri")
_NOT_A_STUDENT = (
    "Only students and teachers of this course can open this. Teachers: to see what a student "
    "sees, use the preview on the assignment's page in quizgen."
)
_MUST_WAIT = (
    "Your instructor must confirm who you are on the class list. They can see that you "
    "are waiting. Once they have, open this again. If a deadline is near, tell them now."
)


@blueprint.route("/login", methods=["GET", "POST"])
@public
def login() -> ResponseReturnValue:
    """Sets the cookie that ties a launch to this browser, and finds out whether it was kept.

    That must be known before the LMS is asked, since it answers only once for each click. The
    cookie of a sign-in is of the same kind, so a browser that keeps this one will keep that.
    """
    fields = {name: request.values[name] for name in _LOGIN_FIELDS if request.values.get(name)}
    platform, browser = _platform(fields), _browser()
    # Choosing content signs nobody in, and its answer must return to the frame that asked.
    is_choosing = urlsplit(fields.get("target_link_uri", "")).path.endswith("/lti/choose")
    if browser or is_choosing:
        nonce = secrets.token_urlsafe(18)
        query = {
            "scope": "openid",
            "response_type": "id_token",
            "response_mode": "form_post",
            "prompt": "none",
            "client_id": platform.client_id,
            "redirect_uri": f"{tool_url()}/launch",
            "state": seal("launch", platform.id, nonce, browser),
            "nonce": nonce,
        } | {name: fields[name] for name in ("login_hint", "lti_message_hint") if name in fields}
        joint = "&" if "?" in platform.auth_url else "?"
        return redirect(platform.auth_url + joint + urlencode(query), 303)
    again = f"{url_for('.login')}?{urlencode(fields)}"
    if "cookie" in request.args:
        return page("lti/new_window.html", "Open in a new window", address=again)
    response = redirect(f"{again}&cookie=set", 303)
    value = secrets.token_urlsafe(18)
    response.set_cookie(
        _COOKIE, value, secure=True, httponly=True, samesite="None", partitioned=True
    )
    return response


@blueprint.route("/launch", methods=["GET", "POST"])
@blueprint.get("/choose")
@public
def launch() -> ResponseReturnValue:
    store, form = current_course().store, request.form
    if "error" in form:
        why = form.get("error_description") or form["error"]
        abort(403, f"The LMS refused the launch ({why[:200]}). Open it again from there.")
    if "id_token" not in form:
        abort(400, "Open this from your LMS. It must be set up there as an LTI 1.3 tool.")
    platform_id, nonce, browser = unseal("launch", form.get("state", ""), LAUNCH_SECONDS)
    platform = store.get(Platform, id=platform_id) or abort(403, "This LMS has been removed.")
    message = verify(store, platform, form["id_token"], nonce)
    if not (message.deep_linking or (browser and browser == _browser())):
        abort(403, "This launch began in another browser. Open it again from your LMS.")
    if not message.person.is_staff:
        after_this_request(_signed_out_if_refused)
        if not message.person.is_student:
            abort(403, _NOT_A_STUDENT)
        if message.deep_linking:
            abort(403, "Only a teacher of this course can add quizgen to it.")
    seen = message.person.account(message.course, platform.issuer)
    lms = _lms_course(store, message, seen)
    if message.deep_linking:
        return deep_linking.begin(message)
    if not lms.approved:
        return deep_linking.unapproved(lms, is_staff=message.person.is_staff)
    return _admit(message, seen)


def _signed_out_if_refused(response: Response) -> Response:
    """On a shared computer, the cookie may be that of the student who was there before."""
    if response.status_code >= 400:
        sign_out(response)
    return response


def _platform(fields: Mapping[str, str]) -> Platform:
    """An LMS need not give its client id. Then its issuer must have only one."""
    if not ("iss" in fields and "login_hint" in fields):
        abort(400, "Open this from your LMS.")
    given = {"client_id": fields["client_id"]} if "client_id" in fields else {}
    found = current_course().store.find(Platform, issuer=fields["iss"], **given)
    if len(found) != 1:
        abort(403, "This LMS is not registered with this quizgen course. Tell your instructor.")
    return found[0]


def _browser() -> str:
    """Names this browser without giving its cookie away, or is "" if it has none."""
    cookie = request.cookies.get(_COOKIE, "")
    return hashlib.sha256(cookie.encode()).hexdigest()[:32] if cookie else ""


def _lms_course(store: CourseStore, message: Launch, seen: LmsAccount) -> LmsCourse:
    """The course that a launch came from, which is put before staff if it is new."""
    with store.transaction(write=True):
        if not (lms := store.get(LmsCourse, id=message.course)):
            lms = LmsCourse(
                seen.course, message.platform.id, message.course_title, str(seen.person)
            )
            store.put(lms)
        if message.class_list_url not in ("", lms.class_list_url):
            store.update(lms, class_list_url=message.class_list_url)
    return lms


def _admit(message: Launch, seen: LmsAccount) -> ResponseReturnValue:
    """Signs in someone from an approved course, and leads them to what the link is for."""
    course, is_staff = current_course(), message.person.is_staff
    name, assignment = _assignment(message.target)
    if assignment and message.column_url:
        _note_column(course.store, GradeColumn(message.column_url, message.course, assignment.id))
    account = (
        people.staff_account(course.store, seen)
        if is_staff
        else people.student_account(course, message.platform, seen)
    )
    if not account:
        return message_page("Nearly there", _MUST_WAIT), 403
    if assignment and is_staff:
        target = url_for("staff.assignment", name=name)
    elif assignment:
        people.ensure_enrolled(course, account, assignment)
        target = url_for("assignment.front", name=name)
    elif "topic" in message.target:
        target = url_for("practice.index", topic=message.target["topic"])
    else:
        target = url_for("home.index")
    return sign_in(account, target, framed=True)


def _assignment(target: Mapping[str, str]) -> tuple[str, Assignment | None]:
    """A link outlives the renaming of its folder, and the issue of a new one under its name."""
    if not (name := target.get("assignment")):
        return "", None
    assignments = current_course().assignments()
    name = next((k for k, one in assignments.items() if one.id == target.get("issue")), name)
    if name not in assignments:
        abort(404, f'This link is to "{name}", which quizgen does not have. Tell your instructor.')
    return name, assignments[name]


def _note_column(store: CourseStore, column: GradeColumn) -> None:
    with store.transaction(write=True):
        if store.get(GradeColumn, url=column.url) != column:
            # What another assignment sent to it is forgotten, and so never erased.
            store.remove(GradeColumn, url=column.url)
            store.put(column)
