"""Makes an LMS known to the course: by dynamic registration on invitation, or by hand."""

import secrets
import time
from collections.abc import Mapping
from urllib.parse import urlsplit

from flask import Blueprint, abort, request
from pydantic import JsonValue
from pylti1p3.registration import Registration

from quizgen.errors import QuizgenError
from quizgen.web.access import current_course, public, public_url
from quizgen.web.lti.records import Invitation, Platform
from quizgen.web.lti.services import (
    CLASS_LIST_SCOPE,
    SCORE_SCOPE,
    LmsSession,
    explained,
    key_pair,
    secure_url,
)
from quizgen.web.pages.layout import page
from quizgen.web.store import CourseStore

blueprint = Blueprint("registration", __name__)
INVITATION_DAYS = 7
# A hosted Canvas serves its configuration from one of these, whatever its own address.
_HOSTED_CANVAS = [
    origin
    for kind in ("", ".beta", ".test")
    for origin in (f"https://canvas{kind}.instructure.com", f"https://sso{kind}.canvaslms.com")
]
_CANVAS_PLACEMENTS = ("assignment_selection", "link_selection")
_CUSTOM: dict[str, JsonValue] = {"login": "$User.username"}
_CANVAS_CUSTOM = _CUSTOM | {"canvas_id": "$Canvas.user.id"}
_DESCRIPTION = "Exercises in likelihood and Bayes, marked as they are answered"


def tool_url() -> str:
    """Where this package's pages are, as in https://quiz.example.edu/lti."""
    return f"{public_url()}/lti"


@blueprint.get("/keys")
@public
def keys() -> dict[str, object]:
    return {"keys": [Registration.get_jwk(key_pair(current_course().store)[1])]}


def invite(store: CourseStore, address: str) -> None:
    """Takes the address of any of the LMS's pages, with or without https://."""
    origin = _origin(address.strip() if "://" in address else f"https://{address.strip()}")
    expires = time.time() + INVITATION_DAYS * 24 * 3600
    store.put(Invitation(secrets.token_urlsafe(24), origin, expires))


@blueprint.get("/register/<token>")
@public
def register(token: str) -> str:
    """Nothing is fetched unless the invitation stands, and names the LMS that is to be asked."""
    store = current_course().store
    invitation = store.get(Invitation, token=token)
    if not invitation or invitation.expires < time.time():
        abort(403, "This invitation is used or out of date. Ask the instructor for another.")
    if not (url := request.args.get("openid_configuration")):
        abort(403, "Paste this address into the LMS, where it asks for a tool's address.")
    # It is taken first, so that two requests cannot both use it, and given back on failure.
    if not store.remove(Invitation, token=token):
        abort(403, "This invitation has just been used.")
    try:
        if _origin(url) not in (invitation.origin, *_HOSTED_CANVAS):
            raise QuizgenError(f"This invitation is for {invitation.origin}, not {_origin(url)}.")
        fields = _exchange(url, request.args.get("registration_token", ""))
        add_platform(store, fields | {"origin": invitation.origin})
    except QuizgenError as error:
        store.put(invitation)
        abort(403, str(error))
    return page("lti/registered.html", "quizgen is registered")


def _exchange(url: str, bearer: str) -> dict[str, str]:
    """The library's own exchange leaves out the token that Canvas wants on the first request."""
    with LmsSession() as session, explained("the registration"):
        session.headers["Accept"] = "application/json"
        if bearer:
            session.headers["Authorization"] = f"Bearer {bearer}"
        (reply := session.get(url)).raise_for_status()
        lms = reply.json()
        if _origin(lms["issuer"]) != _origin(url) and lms["issuer"] not in _HOSTED_CANVAS:
            raise QuizgenError(f"{_origin(url)} claims to be another LMS, {lms['issuer']}.")
        about = lms.get("https://purl.imsglobal.org/spec/lti-platform-configuration", {})
        settings = _settings(is_canvas=about.get("product_family_code") == "canvas")
        (reply := session.post(lms["registration_endpoint"], json=settings)).raise_for_status()
        audience = lms.get("authorization_server", "")
        return {
            "issuer": lms["issuer"],
            "client_id": str(reply.json()["client_id"]),
            "auth_url": lms["authorization_endpoint"],
            "token_url": lms["token_endpoint"],
            "keys_url": lms["jwks_uri"],
            # Canvas gives a bare host here, and takes its token address.
            "audience": audience if audience.startswith("https://") else "",
        }


def add_platform(store: CourseStore, fields: Mapping[str, str]) -> None:
    """The same issuer and client id as before correct that LMS, which keeps its courses."""
    issuer, client_id = (fields.get(name, "").strip() for name in ("issuer", "client_id"))
    if not (issuer and client_id):
        raise QuizgenError("Give both the LMS's issuer (its platform ID) and the client ID.")
    auth, token, keys = (
        secure_url(fields.get(f"{name}_url", "").strip()) for name in ("auth", "token", "keys")
    )
    origin, audience = fields.get("origin") or issuer, fields.get("audience", "").strip()
    with store.transaction(write=True):
        known = store.get(Platform, issuer=issuer, client_id=client_id)
        id = known.id if known else secrets.token_hex(8)
        store.put(Platform(id, origin, issuer, client_id, auth, token, keys, audience))


def _origin(url: str) -> str:
    parts = urlsplit(secure_url(url))
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(':443')}"


def _settings(*, is_canvas: bool) -> dict[str, JsonValue]:
    """What quizgen asks of an LMS that it registers with."""
    url = tool_url()
    choosing: dict[str, JsonValue] = {
        "type": "LtiDeepLinkingRequest",
        "target_link_uri": f"{url}/choose",
        "label": "quizgen",
    }
    return {
        "application_type": "web",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "token_endpoint_auth_method": "private_key_jwt",
        "client_name": "quizgen",
        "initiate_login_uri": f"{url}/login",
        "redirect_uris": [f"{url}/launch"],
        "jwks_uri": f"{url}/keys",
        "scope": f"{SCORE_SCOPE} {CLASS_LIST_SCOPE}",
        "https://purl.imsglobal.org/spec/lti-tool-configuration": {
            "domain": urlsplit(url).netloc,
            "description": _DESCRIPTION,
            "target_link_uri": f"{url}/launch",
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "custom_parameters": _CANVAS_CUSTOM if is_canvas else _CUSTOM,
            "messages": [
                choosing | {"placements": [*_CANVAS_PLACEMENTS]} if is_canvas else choosing
            ],
            "https://canvas.instructure.com/lti/privacy_level": "public",
        },
    }


@blueprint.get("/canvas.json")
@public
def canvas() -> dict[str, object]:
    """The same settings, as Canvas reads them for a developer key that is made by hand."""
    url = tool_url()
    choosing = {"message_type": "LtiDeepLinkingRequest", "target_link_uri": f"{url}/choose"}
    placements = [choosing | {"placement": name} for name in _CANVAS_PLACEMENTS]
    return {
        "title": "quizgen",
        "description": _DESCRIPTION,
        "oidc_initiation_url": f"{url}/login",
        "target_link_uri": f"{url}/launch",
        "public_jwk_url": f"{url}/keys",
        "scopes": [SCORE_SCOPE, CLASS_LIST_SCOPE],
        "custom_fields": _CANVAS_CUSTOM,
        "extensions": [
            {
                "platform": "canvas.instructure.com",
                "domain": urlsplit(url).netloc,
                "privacy_level": "public",
                "settings": {"text": "quizgen", "placements": placements},
            }
        ],
    }
