"""Verifies what an LMS says in a launch, and reads it.

The library's own check lets a nonce be used again and a token have no expiry, and allows nothing
for an LMS whose clock is ahead. So PyJWT checks the token, and the library only its contents.
"""

import hashlib
import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import jwt
from pydantic import BaseModel, ConfigDict, Field, model_validator
from pylti1p3.exception import LtiException
from pylti1p3.message_validators.deep_link import DeepLinkMessageValidator
from pylti1p3.message_validators.resource_message import ResourceMessageValidator
from werkzeug.exceptions import Forbidden

from quizgen.course.roster.students import CANVAS, EMAIL, LOGIN, NUMBER
from quizgen.web.lti.records import LmsAccount, Platform
from quizgen.web.lti.services import SCORE_SCOPE, LmsError, fetch_keys
from quizgen.web.store import CourseStore
from quizgen.words import one_line

# From the start of a launch to its end, which leaves time to sign in to the LMS again.
LAUNCH_SECONDS = 600
_CLOCK_SLACK = 60
# A launch waits for an LMS's keys only if it has a new one, briefly, and at most this often.
_KEY_WAIT, _KEY_PAUSE = 3, 10
_SPEC = "https://purl.imsglobal.org/spec/"
_LONGEST_TEXT = 200
_MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
_TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"


class LaunchError(Forbidden):
    """A launch that is forged, replayed, out of date or incomplete."""


class LmsPerson(BaseModel):
    """Someone as a launch or a class list describes them."""

    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    user_id: str = Field(min_length=1, max_length=255)
    roles: list[str] = []
    status: str = "Active"
    name: str = ""
    given_name: str = ""
    family_name: str = ""
    email: str = ""
    number: str = Field("", alias="lis_person_sourcedid")
    login: str = Field("", alias="ext_user_username")
    canvas_id: str = ""

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, object]) -> dict[str, object]:
        """An LMS sends null for what it lacks, or leaves a variable as "$User.username"."""
        return {k: v for k, v in given.items() if v is not None and not str(v).startswith("$")}

    def _has_role(self, *names: str) -> bool:
        """In this course. Canvas also sends roles that a person has anywhere in the university."""
        return any(
            role in (name, f"{_MEMBERSHIP}#{name}") or role.startswith(f"{_MEMBERSHIP}/{name}#")
            for role in self.roles
            for name in names
        )

    @property
    def is_staff(self) -> bool:
        return self._has_role("Instructor", "Administrator")

    @property
    def is_student(self) -> bool:
        is_real = _TEST_USER not in self.roles and self.status == "Active"
        return is_real and self._has_role("Learner") and not self.is_staff

    def account(self, course: str, issuer: str) -> LmsAccount:
        name = _tidied(self.name or f"{self.given_name} {self.family_name}")
        given = {LOGIN: self.login, NUMBER: self.number, EMAIL: self.email, CANVAS: self.canvas_id}
        identifiers = {kind: _tidied(text) for kind, text in given.items() if text}
        return LmsAccount(course, issuer, self.user_id, name, identifiers)


def _tidied(text: str) -> str:
    return one_line(text)[:_LONGEST_TEXT]


@dataclass(frozen=True)
class Launch:
    """A verified message from an LMS."""

    platform: Platform
    deployment: str
    # The id of the LmsCourse that it came from.
    course: str
    course_title: str
    person: LmsPerson
    # What the link leads to, under "assignment" or "topic".
    target: Mapping[str, str]
    column_url: str
    class_list_url: str
    # Empty unless the LMS asks for something to link to.
    deep_linking: Mapping[str, object]


def verify(store: CourseStore, platform: Platform, token: str, nonce: str) -> Launch:
    """`nonce` is the one that this launch began with. It is spent here."""
    try:
        claims = jwt.decode(
            token,
            _key(store, platform, jwt.get_unverified_header(token).get("kid")),
            algorithms=["RS256"],
            audience=platform.client_id,
            issuer=platform.issuer,
            leeway=_CLOCK_SLACK,
            options={"require": ["exp", "iat", "nonce", "sub"]},
        )
        if claims["nonce"] != nonce or claims.get("azp", platform.client_id) != platform.client_id:
            raise LaunchError("This launch was meant for another window or another tool.")
        launch = _read(platform, claims)
    except (jwt.ExpiredSignatureError, jwt.ImmatureSignatureError):
        raise LaunchError("This launch is out of date, or the server's clock is wrong.") from None
    except (jwt.PyJWTError, LtiException) as error:
        raise LaunchError(f"This launch could not be verified: {error}.") from None
    except (ValueError, AttributeError, TypeError, KeyError):
        raise LaunchError("This launch does not say who you are, and in which course.") from None
    if not store.spend_nonce(nonce, time.time() + LAUNCH_SECONDS):
        raise LaunchError("This launch has been used already.")
    return launch


def _key(store: CourseStore, platform: Platform, id: str | None) -> jwt.PyJWK:
    def find(keys: str) -> jwt.PyJWK | None:
        listed = jwt.PyJWKSet.from_json(keys).keys if keys else []
        return next((key for key in listed if key.key_id == id), None)

    try:
        key = find(platform.keys) or find(fetch_keys(store, platform, _KEY_PAUSE, _KEY_WAIT))
    except LmsError as error:
        raise LaunchError(f"This launch cannot be checked. {error} Try again soon.") from None
    if not key:
        raise LaunchError("This launch is signed with a key that is not known yet. Try again soon.")
    return key


def _read(platform: Platform, claims: dict[str, Any]) -> Launch:
    def claim(name: str, service: str = "lti") -> Any:
        return claims.get(f"{_SPEC}{service}/claim/{name}") or {}

    kinds = ResourceMessageValidator(), DeepLinkMessageValidator()
    if not any(kind.can_validate(claims) and kind.validate(claims) for kind in kinds):
        raise LaunchError("quizgen does not answer this kind of launch.")
    custom, context = claim("custom"), claim("context")
    deployment = str(claims[f"{_SPEC}lti/claim/deployment_id"])
    login = claim("ext").get("user_username") or custom.get("login")
    person = claims | {
        "user_id": claims["sub"],
        "roles": claim("roles") or [],
        "lis_person_sourcedid": claim("lis").get("person_sourcedid"),
        "ext_user_username": login or claims.get("preferred_username"),
        "canvas_id": custom.get("canvas_id"),
    }
    query = dict(parse_qsl(urlsplit(claim("target_link_uri") or "").query))
    grades, members = claim("endpoint", "lti-ags"), claim("namesroleservice", "lti-nrps")
    may_send_scores = SCORE_SCOPE in grades.get("scope", ())
    is_choosing = kinds[1].can_validate(claims)
    where = json.dumps([platform.id, deployment, str(context["id"])])
    return Launch(
        platform=platform,
        deployment=deployment,
        course=hashlib.sha256(where.encode()).hexdigest()[:16],
        course_title=_tidied(str(context.get("title") or context.get("label") or context["id"])),
        person=LmsPerson.model_validate(person),
        target={name: str(text) for name, text in (query | custom).items()},
        column_url=str(grades.get("lineitem") or "") if may_send_scores else "",
        class_list_url=str(members.get("context_memberships_url") or ""),
        deep_linking=claim("deep_linking_settings", "lti-dl") if is_choosing else {},
    )
