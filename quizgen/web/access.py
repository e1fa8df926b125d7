"""Who is asking, and whether they may: links, cookies, and the checks on every request."""

import hmac
import re
import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar
from urllib.parse import urlsplit

from flask import Blueprint, abort, current_app, g, redirect, request
from itsdangerous import BadData, URLSafeTimedSerializer
from werkzeug.wrappers import Response

from quizgen.web.course import Course
from quizgen.web.store import Account

View = TypeVar("View", bound=Callable[..., object])

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
SIGN_IN_SECONDS = 14 * 86400
# A teacher may be taken off the course in an LMS that gives no class list to tell of it.
LMS_STAFF_SECONDS = 12 * 3600
_SIGNED_OUT = "You are not signed in. Open your personal link, or come here again from your LMS."
_CROSS_SITE = (
    "This form came from another site, or from before you last signed in. Reload its page."
)


class _SignIn(NamedTuple):
    # In milliseconds since 1970.
    issued: int
    account: Account
    # Whether it is by the cookie for an LMS's frame.
    framed: bool


def public(view: View) -> View:
    """Marks a view that anyone may reach, from any site. It must make its own checks."""
    vars(view)["access"] = "public"
    return view


def staff_only(blueprint: Blueprint) -> Blueprint:
    """Marks all of a blueprint's views."""
    vars(blueprint)["access"] = "staff"
    return blueprint


def served_course() -> Course | None:
    """None for one person's practice."""
    course: Course | None = current_app.config["COURSE"]
    return course


def current_course() -> Course:
    return served_course() or abort(404)


def signed_in() -> Account | None:
    """Of two cookies, from a link and from an LMS, the later one counts."""
    if "sign_in" not in g:
        found = map(_read_cookie, (False, True)) if served_course() else ()
        g.sign_in = max(filter(None, found), key=lambda one: one.issued, default=None)
    return g.sign_in.account if g.sign_in else None


def current_account() -> Account:
    return signed_in() or abort(401, _SIGNED_OUT)


def may_be_framed() -> bool:
    """Only a sign-in from an LMS may, and the browser keeps its cookie to that LMS's frames."""
    by_link = g.get("sign_in") and not g.sign_in.framed
    return bool(served_course()) and (not by_link or _access() == "public")


def check_request() -> None:
    """Every view needs a sign-in, and every post a token, unless it is marked `public`."""
    if not served_course() and not _is_on_loopback():
        # Another site can point a name of its own at 127.0.0.1.
        abort(403, "Practice is open only at localhost or 127.0.0.1.")
    if request.routing_exception or _access() == "public":
        return
    if served_course() and not current_account().is_staff and _access() == "staff":
        abort(403, "This page is for staff.")
    if request.method == "POST" and not (
        _is_same_origin() and _agree(request.form.get("csrf", ""), csrf_token())
    ):
        abort(403, _CROSS_SITE)


def _is_same_origin() -> bool:
    """Browsers name the site that a post comes from. Other programs need not."""
    course = served_course()
    own = {request.host, urlsplit(course.url).netloc} if course and course.url else {request.host}
    return not request.origin or request.origin.partition("://")[2] in own


def csrf_token() -> str:
    """The same in all of a person's tabs, so that signing in again spoils none of their forms."""
    if course := served_course():
        return _signature(course, "form", account) if (account := signed_in()) else ""
    return str(current_app.secret_key)


def link_path(course: Course, account: Account) -> str:
    """The same every time, until it is revoked."""
    return f"/in/{_token(course, 'link', account)}"


def account_of_token(purpose: str, token: str) -> Account | None:
    """None unless `_token` made it for this purpose, and it has not been revoked."""
    course, found = current_course(), re.match(r"([0-9]{1,9})-", token)
    account = course.store.account(int(found[1])) if found else None
    return account if account and _agree(token, _token(course, purpose, account)) else None


def sign_in(account: Account, target: str, *, framed: bool = False) -> Response:
    """Leads to `target`. `framed` adds a cookie that a browser keeps in an LMS's frame."""
    course, issued = current_course(), time.time_ns() // 1_000_000
    response = redirect(target, 303)
    for kind in {False, framed}:
        token = _token(course, f"cookie {kind} {issued}", account)
        _set_cookie(response, f"{token}.{issued}", framed=kind)
    return response


def sign_out(response: Response) -> None:
    for framed in (False, True):
        _set_cookie(response, "", framed=framed)


def public_url() -> str:
    return current_course().url or request.url_root.rstrip("/")


def seal(purpose: str, *texts: str) -> str:
    """A browser can carry this and read it, but not alter it."""
    return URLSafeTimedSerializer(current_course().secret, purpose).dumps(texts)


def unseal(purpose: str, sealed: str, seconds: int) -> list[str]:
    try:
        return list(URLSafeTimedSerializer(current_course().secret, purpose).loads(sealed, seconds))
    except BadData:
        abort(403, "This is out of date. Open it again from your LMS.")


def _is_on_loopback() -> bool:
    return urlsplit(f"//{request.host}").hostname in LOOPBACK_NAMES


def _set_cookie(response: Response, value: str, *, framed: bool) -> None:
    by_https = request.headers.get("X-Forwarded-Proto") == "https" or (
        current_course().url.startswith("https:") and not _is_on_loopback()
    )
    response.set_cookie(
        _cookie_name(framed),
        value,
        max_age=None if value else 0,
        httponly=True,
        secure=framed or by_https,
        samesite="None" if framed else "Lax",
        partitioned=framed,
    )


def _read_cookie(framed: bool) -> _SignIn | None:
    token, _, issued = request.cookies.get(_cookie_name(framed), "").partition(".")
    if not (account := account_of_token(f"cookie {framed} {issued}", token)):
        return None
    lifetime = LMS_STAFF_SECONDS if account.is_lms_staff else SIGN_IN_SECONDS
    is_fresh = time.time() - int(issued) / 1000 <= lifetime
    return _SignIn(int(issued), account, framed) if is_fresh else None


def _cookie_name(framed: bool) -> str:
    """Each course has its own, since courses on one host share their cookies."""
    course = hmac.digest(current_course().secret, b"cookie name", "sha256").hex()[:8]
    return f"quizgen-{course}-lms" if framed else f"quizgen-{course}"


def _token(course: Course, purpose: str, account: Account) -> str:
    return f"{account.number}-{_signature(course, purpose, account)}"


def _signature(course: Course, purpose: str, account: Account) -> str:
    text = f"{purpose} {account.number} {account.generation}"
    return hmac.digest(course.secret, text.encode(), "sha256").hex()[:32]


def _agree(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(), expected.encode())


def _access() -> str:
    view = current_app.view_functions.get(request.endpoint or "")
    blueprint = current_app.blueprints.get(request.blueprint or "")
    return getattr(blueprint, "access", "") or getattr(view, "access", "")
