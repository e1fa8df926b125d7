"""What a course remembers about an LMS. The tables are made in ../store.py."""

from collections.abc import Mapping
from dataclasses import dataclass

from quizgen.course.roster.students import Person
from quizgen.web.store import Row


@dataclass(frozen=True)
class Invitation(Row):
    """Staff's leave for one LMS to register itself, once."""

    table, key = "invitations", ("token",)
    token: str
    # Where people open the LMS, as in https://moodle.example.edu.
    origin: str
    expires: float


@dataclass(frozen=True)
class Platform(Row):
    """An LMS that has registered this course's server as a tool."""

    table, key = "platforms", ("id",)
    id: str
    origin: str
    issuer: str
    client_id: str
    auth_url: str
    token_url: str
    keys_url: str
    # Whom a request for an access token is addressed to, if not `token_url`.
    audience: str = ""
    # Its public keys as JSON, so that a launch need not wait for them.
    keys: str = ""
    keys_asked: float = 0

    @property
    def is_moodle(self) -> bool:
        return self.token_url.endswith("/mod/lti/token.php")


@dataclass(frozen=True, kw_only=True)
class Retried(Row):
    """Why sending last failed, how often in a row, and when to try again."""

    error: str = ""
    failures: int = 0
    retry_at: float = 0


@dataclass(frozen=True)
class LmsCourse(Retried):
    """A course in an LMS from which someone has launched. It gets nothing until it is approved."""

    table, key = "lms_courses", ("id",)
    # Short, since staff compare it with what the LMS shows them.
    id: str
    platform: str
    title: str
    asked_by: str
    approved: bool = False
    class_list_url: str = ""
    class_list_asked: float = 0


@dataclass(frozen=True)
class LmsAccount(Row):
    """A person in an LMS course, and the student whom they are here."""

    table, key = "lms_accounts", ("course", "user")
    course: str
    issuer: str
    # The LMS's own name for them, which never changes.
    user: str
    name: str
    identifiers: Mapping[str, str]
    # The numbers of their accounts here, or 0.
    student: int = 0
    staff: int = 0
    # Why staff must say who this is, and the likeliest student's account.
    doubt: str = ""
    suggestion: int = 0

    @property
    def person(self) -> Person:
        return Person(self.name, self.identifiers)


@dataclass(frozen=True)
class GradeColumn(Row):
    """A column of an LMS's gradebook, and the assignment that fills it."""

    table, key = "columns", ("url",)
    url: str
    course: str
    # Its id, which a folder that is issued afresh does not keep.
    assignment: str


@dataclass(frozen=True)
class Delivery(Retried):
    """How far one student's cell in a gradebook column is from what it should hold.

    The store can also find these by `is_unsent`, which is whether `wanted` differs from `sent`.
    """

    table, key = "deliveries", ("url", "user")
    url: str
    user: str
    # Each is an LmsScore as JSON, or "" for an empty cell. `sent` may also be UNKNOWN.
    wanted: str = ""
    sent: str = ""
    # Why the student's mark is not in `wanted`, or "".
    withheld: str = ""
    # One process at a time sends to a cell. A process that dies loses its turn at this time.
    busy_until: float = 0
    # The time on the last score that was sent, in whole seconds. It only ever rises.
    stamp: int = 0
    # When the work that the LMS has on record was handed in.
    submitted: str = ""


# A score is on its way, or its reply was lost, so the cell may hold it or the one before.
UNKNOWN = "?"
