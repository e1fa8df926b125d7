"""Every request that the server makes of an LMS."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from ipaddress import ip_address
from typing import Any, Final, NamedTuple, Self
from urllib.parse import urlsplit

import jwt
import requests
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.dynamic_registration import generate_key_pair
from pylti1p3.exception import LtiException, LtiServiceException
from pylti1p3.grade import Grade
from pylti1p3.names_roles import NamesRolesProvisioningService
from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector

from quizgen.errors import QuizgenError
from quizgen.web.lock import holding
from quizgen.web.lti.records import Platform
from quizgen.web.store import CourseStore
from quizgen.words import one_line

SCORE_SCOPE: Final = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
CLASS_LIST_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
SECONDS_TO_WAIT = 15
_MAX_PAGES = 1000
_KEY_BITS = 2048


class LmsError(QuizgenError):
    """An LMS could not be reached, or did not do what it was asked."""

    def __init__(self, message: str, *, is_outage: bool = True) -> None:
        super().__init__(message)
        # Whether other requests would fail too.
        self.is_outage = is_outage


class LmsScore(NamedTuple):
    """A mark as an LMS is told it."""

    # None until the mark is final. The LMS scales it from `possible` to its column's maximum.
    points: float | None
    possible: float
    activity: str
    grading: str
    # When the work was handed in, in ISO format, or "".
    submitted: str = ""

    @classmethod
    def from_text(cls, text: str) -> Self:
        """No text is the score that empties a cell."""
        return cls(*json.loads(text)) if text else cls(None, 1, "Initialized", "NotReady")


def secure_url(url: str) -> str:
    """Tokens and marks travel in the clear only on this computer."""
    with suppress(ValueError):
        parts = urlsplit(url)
        # Reading the port checks it.
        host, _ = parts.hostname, parts.port
        if host and "@" not in parts.netloc:
            if parts.scheme == "https":
                return url
            if parts.scheme == "http" and (host == "localhost" or ip_address(host).is_loopback):
                return url
    raise LmsError(f'"{url[:200]}" is not an address that starts with https://.')


class LmsSession(requests.Session):
    """Gives up on a silent LMS, and follows no redirect to an address that nobody approved.

    Pages are served while it waits, so no transaction may be open.
    """

    def __init__(self, seconds: float = 0) -> None:
        super().__init__()
        self.seconds = seconds or SECONDS_TO_WAIT
        # Canvas refuses a request that does not say what made it.
        self.headers["User-Agent"] = "quizgen"

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        host = urlsplit(secure_url(request.url or "")).netloc
        options |= {"timeout": self.seconds, "allow_redirects": False}
        try:
            with holding(False):
                response = super().send(request, **options)
        except requests.Timeout:
            raise LmsError(f"{host} did not answer within {self.seconds:g} seconds.") from None
        except requests.exceptions.SSLError:
            raise LmsError(f"The certificate of {host} could not be verified.") from None
        except requests.RequestException:
            raise LmsError(f"{host} could not be reached.") from None
        # The library would take a redirect, as to a sign-in page, for success.
        if 300 <= response.status_code < 400:
            raise LmsError(f"{host} answered with a redirect.")
        return response


@contextmanager
def explained(what: str, *, concerns_all: bool = True) -> Iterator[None]:
    """Turns whatever goes wrong with a request for `what` into an LmsError."""
    try:
        yield
    except (LtiServiceException, requests.HTTPError) as error:
        reply = error.response
        assert reply is not None
        is_page = reply.text.lstrip().startswith("<")
        said = one_line("" if is_page else reply.text)[:200] or reply.reason
        raise LmsError(
            f"The LMS refused {what} ({reply.status_code}: {said}).",
            is_outage=concerns_all or reply.status_code in (401, 429) or reply.status_code >= 500,
        ) from None
    except QuizgenError:
        raise
    except (LtiException, jwt.PyJWTError, ValueError, LookupError, TypeError, AttributeError):
        raise LmsError(f"The LMS's reply about {what} could not be read.") from None


def fetch_keys(store: CourseStore, platform: Platform, pause: float, seconds: float = 0) -> str:
    """The LMS's public keys, as JSON. They are fetched at most once in each `pause` seconds."""
    with store.transaction(write=True):
        latest = store.get(Platform, id=platform.id) or platform
        if time.time() - latest.keys_asked <= pause:
            return latest.keys
        store.update(platform, keys_asked=time.time())
    with LmsSession(seconds) as session, explained("its public keys"):
        (reply := session.get(platform.keys_url)).raise_for_status()
        jwt.PyJWKSet.from_json(keys := json.dumps(reply.json()))
    store.update(platform, keys=keys)
    return keys


def key_pair(store: CourseStore) -> tuple[str, str]:
    """The course's own private key and public one, as PEM. They are made when first needed."""
    if not store.setting("key_pair"):
        made = json.dumps(generate_key_pair(_KEY_BITS))
        with store.transaction(write=True):
            # Another process may have got there first.
            store.set_setting("key_pair", store.setting("key_pair") or made)
    private, public = json.loads(store.setting("key_pair"))
    return private, public


def signer(store: CourseStore, platform: Platform) -> Registration:
    """What the library needs to sign a message to this LMS."""
    private, public = key_pair(store)
    return (
        Registration()
        .set_issuer(platform.issuer)
        .set_client_id(platform.client_id)
        .set_auth_token_url(platform.token_url)
        .set_auth_audience(platform.audience)
        .set_tool_private_key(private)
        .set_tool_public_key(public)
    )


class LmsClient(ServiceConnector):
    """Calls one LMS's services, and keeps an access token for each while it lasts."""

    def __init__(self, store: CourseStore, platform: Platform) -> None:
        super().__init__(signer(store, platform), LmsSession())
        self._tokens: dict[str, tuple[str, float]] = {}

    def close(self) -> None:
        self._requests_session.close()

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        token, expires = self._tokens.get(scope_key, ("", 0))
        return token if time.time() < expires else None

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        self._tokens[scope_key] = access_token, time.time() + float(expires_in) - 60

    def get_access_token(self, scopes: Sequence[str]) -> str:
        with explained("an access token"):
            return super().get_access_token(scopes)

    def put_score(self, url: str, user: str, score: LmsScore, stamp: int, is_new: bool) -> None:
        """`is_new` says that the LMS has not been told of this piece of work before."""
        grade = (
            Grade()
            .set_user_id(user)
            .set_timestamp(datetime.fromtimestamp(stamp, UTC).isoformat(timespec="milliseconds"))
            .set_score_maximum(score.possible)
            .set_activity_progress(score.activity)
            .set_grading_progress(score.grading)
        )
        if score.points is not None:
            grade.set_score_given(score.points)
        # Otherwise Canvas counts each regrade as an attempt, handed in now and so late.
        extra: dict[str, object] = {
            "https://canvas.instructure.com/lti/submission": {"new_submission": is_new}
        }
        if score.submitted:
            extra["submission"] = {"submittedAt": score.submitted}
        service = AssignmentsGradesService(self, {"scope": [SCORE_SCOPE], "lineitem": url})
        with explained("the mark", concerns_all=False):
            service.put_grade(grade.set_extra_claims(extra))

    def class_list(self, url: str) -> Iterator[object]:
        """Each member, as the LMS describes them."""
        service = NamesRolesProvisioningService(self, {})
        for _ in range(_MAX_PAGES):
            members, next_url = service.get_members_page(url)
            yield from members
            if not (url := next_url or ""):
                break
