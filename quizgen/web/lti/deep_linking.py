"""Lets a teacher in the LMS choose what a link leads to. A sealed ticket stands in for a cookie."""

import json
from urllib.parse import urlencode

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from pylti1p3.deep_link import DeepLink

from quizgen.web.access import current_course, public, seal, unseal
from quizgen.web.lti.messages import Launch
from quizgen.web.lti.records import LmsCourse, Platform
from quizgen.web.lti.registration import tool_url
from quizgen.web.lti.services import secure_url, signer
from quizgen.web.pages.layout import POLICY, page

blueprint = Blueprint("deep_linking", __name__)
_TICKET_SECONDS = 3600
_CLAIM = "https://purl.imsglobal.org/spec/lti-dl/claim/"


def begin(message: Launch) -> ResponseReturnValue:
    address = secure_url(str(message.deep_linking.get("deep_link_return_url")))
    data = json.dumps(message.deep_linking.get("data"))
    return _step(seal("choice", message.course, message.deployment, address, data), "")


@blueprint.post("/choose")
@public
def choose() -> ResponseReturnValue:
    return _step(request.form.get("ticket", ""), request.form.get("choice", ""))


def unapproved(lms: LmsCourse, *, is_staff: bool, ticket: str = "") -> ResponseReturnValue:
    title = "This course is not linked yet"
    return page("lti/unapproved.html", title, lms=lms, is_staff=is_staff, ticket=ticket), 403


def _step(ticket: str, choice: str) -> ResponseReturnValue:
    store = current_course().store
    course_id, deployment, address, data = unseal("choice", ticket, _TICKET_SECONDS)
    lms = store.get(LmsCourse, id=course_id) or abort(403, "This course was not approved.")
    if not lms.approved:
        return unapproved(lms, is_staff=True, ticket=ticket)
    items = _items()
    if choice not in items:
        return page("lti/choose.html", "Add to your course", items=items, ticket=ticket)
    [platform] = store.find(Platform, id=lms.platform)
    link = DeepLink(signer(store, platform), deployment, {"data": json.loads(data)})
    reply = link.get_message_jwt([]) | {f"{_CLAIM}content_items": [items[choice]]}
    reply = {name: value for name, value in reply.items() if value is not None}
    token = link.encode_jwt(reply)  # type: ignore[no-untyped-call]
    text = page("lti/reply.html", str(items[choice]["title"]), address=address, token=token)
    # Unlike every other page, it may post to another site.
    return text, {"Content-Security-Policy": POLICY}


def _items() -> dict[str, dict[str, object]]:
    """Everything that can be linked, as the LMS is told of it."""
    course, items = current_course(), {}
    for name, assignment in course.assignments().items():
        plan = assignment.plan
        item = _item(plan.title, assignment=name, issue=assignment.id)
        item["lineItem"] = {"label": plan.title, "scoreMaximum": float(plan.points)}
        items[f"assignment {name}"] = item
    for topic in filter(None, course.bank.by_topic()):
        items[f"topic {topic}"] = _item(f"Practice: {topic.replace('-', ' ')}", topic=topic)
    return items | {"home": _item("Assignments and practice")}


def _item(title: str, **target: str) -> dict[str, object]:
    """The target is given twice, since an LMS may drop either the query or the custom fields."""
    url = f"{tool_url()}/launch"
    item: dict[str, object] = {"type": "ltiResourceLink", "title": title, "url": url}
    return item | {"url": f"{url}?{urlencode(target)}", "custom": target} if target else item
