"""Fills the server's templates, and serves the files that they share."""

from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import PurePath

from flask import Blueprint, Response, abort, request, url_for
from markupsafe import Markup

from quizgen.render.html.environment import macro, render
from quizgen.web.access import csrf_token, public, served_course, signed_in
from quizgen.web.pages.wording import status_text, terms_text, time_text
from quizgen.words import counted, points_text, worth

blueprint = Blueprint("assets", __name__)
# Pages load nothing from elsewhere, and run no script that is written in them.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; font-src 'self';"
    " img-src 'self' data:; connect-src 'self'; base-uri 'none'"
)
_FILES = {
    **dict.fromkeys(["base.css", "maths.woff2"], "render/html"),
    **dict.fromkeys(
        ["site.css", "icon.svg", "site.js", "assignment.js", "practice.js"], "web/static"
    ),
}
# Windows takes these from its registry, where they are often wrong.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
# What any page may call.
_HELPERS = {
    helper.__name__: helper
    for helper in (url_for, counted, points_text, worth, status_text, terms_text, time_text)
}


def page(template: str, title: str, /, **values: object) -> str:
    """`template` is in web/pages, and extends layout.html."""
    return render(
        f"web/pages/{template}",
        title=title,
        account=signed_in(),
        menu=_menu(),
        here=request.endpoint,
        csrf=Markup('<input type="hidden" name="csrf" value="{}">').format(csrf_token()),
        asset=_address,
        **_HELPERS,
        **values,
    )


def message_page(title: str, message: str, onward: str = "") -> str:
    """`onward` is an address to go on to."""
    return page("message.html", title, message=message, onward=onward)


def fragment(name: str, *values: object) -> Markup:
    """What a macro of fragments.html writes."""
    return macro("web/pages/fragments.html", name, *values)


def wants_json() -> bool:
    """Whether a page's script is asking."""
    return request.accept_mimetypes.best == "application/json"


def _menu() -> dict[str, str]:
    if not (account := signed_in()):
        return {} if served_course() else {"practice.index": "Practice"}
    menu = {"home.index": "Assignments", "practice.index": "Practice"}
    return menu | {"staff.mastery": "Mastery", "lti.overview": "LMS"} if account.is_staff else menu


@cache
def _content(name: str) -> tuple[bytes, str]:
    content = (files("quizgen") / _FILES[name] / name).read_bytes()
    return content, sha256(content).hexdigest()[:8]


def _address(name: str) -> str:
    """It changes with the content, so browsers may keep the file for ever."""
    return f"{request.script_root}/assets/{name}?{_content(name)[1]}"


@blueprint.get("/assets/<name>")
@public
def asset(name: str) -> Response:
    if name not in _FILES:
        abort(404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_content(name)[0], mimetype=_TYPES[PurePath(name).suffix], headers=headers)
