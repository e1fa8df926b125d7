"""Builds the WSGI application: its pages, the checks on every request, and its error pages."""

import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, abort, current_app, g, redirect, request, url_for
from werkzeug.exceptions import HTTPException

from quizgen.bank import Bank, load_bank
from quizgen.database import StoreError
from quizgen.errors import QuizgenError
from quizgen.web import access, limits, lock, lti
from quizgen.web.course import LOG, Course
from quizgen.web.pages import layout
from quizgen.web.views import assignment, home, practice, preview, review, staff

_TITLES = {401: "Not signed in", 403: "Not allowed", 404: "Not found", 503: "Please try again"}
_TOO_LARGE = f"This is more than the limit of {limits.MAX_REQUEST_BYTES:,} bytes, so was not taken."
_STORE_TROUBLE = (
    "The server cannot use its files just now, so this was not saved. What was saved before is "
    "safe. Try again in a moment, and tell your instructor if it goes on."
)


def create_app(course: Course | None, bank: Bank | None = None) -> Flask:
    """Without a course, it serves practice from `bank` to one person on this computer."""
    app = Flask(__name__, static_folder=None)
    app.config.update(
        COURSE=course,
        BANK=course.bank if course else bank or load_bank(),
        SECRET_KEY=secrets.token_urlsafe(18),
        MAX_CONTENT_LENGTH=limits.MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=limits.MAX_REQUEST_BYTES,
        MAX_FORM_PARTS=limits.MAX_FIELDS,
    )
    people, addresses = limits.RateLimit(*limits.PER_PERSON), limits.RateLimit(*limits.PER_ADDRESS)

    @app.before_request
    def admit() -> None:
        if request.blueprint == layout.blueprint.name:
            return
        # The body is read first, so that a slow sender neither holds the lock nor gains time.
        request.get_data()
        # An answer that came in time counts, however long it then waits for its turn.
        g.arrived = time.time()
        lock.set_held(True)
        account = access.signed_in()
        if not (
            people.allows(account.number) if account else addresses.allows(request.remote_addr)
        ):
            abort(429, "That was too many requests. Wait a few seconds.", retry_after=5)
        access.check_request()

    app.after_request(_with_headers)
    app.register_error_handler(Exception, _error_page)
    app.url_defaults(_in_the_same_assignment)
    app.register_blueprint(layout.blueprint)
    app.register_blueprint(practice.blueprint)
    if course:
        for views in (home, assignment, staff, preview, review):
            app.register_blueprint(views.blueprint)
        for blueprint in lti.BLUEPRINTS:
            app.register_blueprint(blueprint, url_prefix="/lti")
    else:
        app.add_url_rule("/", "start", lambda: redirect(url_for("practice.index")))
    prefix = urlsplit(course.url).path if course else ""
    app.wsgi_app = _wrapped(app.wsgi_app, prefix)  # type: ignore[method-assign,assignment]
    return app


def _in_the_same_assignment(endpoint: str, values: dict[str, object]) -> None:
    """Lets `url_for` leave out the name of the assignment that the request is about."""
    name = (request.view_args or {}).get("name")
    if name and current_app.url_map.is_endpoint_expecting(endpoint, "name"):
        values.setdefault("name", name)


def _wrapped(inner: WSGIApplication, prefix: str) -> WSGIApplication:
    """Gives up the lock after each request. A proxy may pass the public path on, or strip it."""

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["SCRIPT_NAME"] = prefix
        if f"{environ['PATH_INFO']}/".startswith(f"{prefix}/"):
            environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(prefix)
        with lock.holding(False):
            try:
                return inner(environ, start_response)
            finally:
                lock.set_held(False)

    return application


def _with_headers(response: Response) -> Response:
    framing = "" if access.may_be_framed() else "; frame-ancestors 'self'"
    policy = f"{layout.POLICY}; form-action 'self'{framing}"
    response.headers.setdefault("Content-Security-Policy", policy)
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers.setdefault("Referrer-Policy", "same-origin")
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response


def _error_page(error: Exception) -> Response:
    """The log names the view and never the address, which may be a personal link."""
    headers = []
    if isinstance(error, HTTPException):
        status, headers = error.code or 500, error.get_headers()
        message = _TOO_LARGE if status == 413 else str(error.description)
        title = _TITLES.get(status, error.name.capitalize())
    elif isinstance(error, StoreError | OSError):
        LOG.error("%s", error)
        status, title = 503, _TITLES[503]
        message = _STORE_TROUBLE if access.served_course() else str(error)
    elif isinstance(error, QuizgenError):
        status, title, message = 400, "That could not be done", str(error)
    else:
        LOG.error("%s failed", request.endpoint, exc_info=error)
        status, title = 500, "Something went wrong"
        message = "The fault is in the server's log. What was saved before is safe."
    with lock.holding(), suppress(StoreError):
        if not layout.wants_json():
            return Response(layout.message_page(title, message), status, headers)
    return Response(message, status, headers, mimetype="text/plain")
