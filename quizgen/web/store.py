"""The course's own private SQLite file: its secret, its accounts, and what it knows of an LMS."""

import json
import secrets
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import ClassVar, TypeVar

from quizgen.course.roster.students import Person
from quizgen.database import Database

FILE_NAME = "server.sqlite"
_OF_COURSE = "course REFERENCES lms_courses ON DELETE CASCADE"
_VERSION_1 = (
    "CREATE TABLE settings (name PRIMARY KEY, value)",
    "CREATE TABLE accounts (number INTEGER PRIMARY KEY, is_staff, id, name, identifiers,"
    " generation)",
    "CREATE TABLE seats (assignment, student, account, listed_as,"
    " PRIMARY KEY (assignment, student), UNIQUE (assignment, account))",
    "CREATE TABLE nonces (nonce PRIMARY KEY, expires)",
    "CREATE INDEX nonces_by_age ON nonces (expires)",
    # The records of the rest are in lti/records.py.
    "CREATE TABLE invitations (token PRIMARY KEY, origin, expires)",
    "CREATE TABLE platforms (id PRIMARY KEY, origin, issuer, client_id, auth_url, token_url,"
    " keys_url, audience, keys, keys_asked)",
    "CREATE TABLE lms_courses (id PRIMARY KEY, platform REFERENCES platforms ON DELETE CASCADE,"
    " title, asked_by, approved, class_list_url, class_list_asked, error, failures, retry_at)",
    f"CREATE TABLE lms_accounts ({_OF_COURSE}, issuer, user, name, identifiers, student, staff,"
    " doubt, suggestion, PRIMARY KEY (course, user))",
    "CREATE INDEX lms_accounts_by_user ON lms_accounts (user)",
    f"CREATE TABLE columns (url PRIMARY KEY, {_OF_COURSE}, assignment)",
    "CREATE TABLE deliveries (url REFERENCES columns ON DELETE CASCADE, user, wanted, sent,"
    " withheld, busy_until, stamp, submitted, error, failures, retry_at,"
    " is_unsent AS (wanted != sent), PRIMARY KEY (url, user))",
    "CREATE INDEX unsent ON deliveries (url, is_unsent)",
)


@dataclass(frozen=True)
class Row:
    """A row of one of the store's tables. Each field of a subclass is a column."""

    table: ClassVar[str]
    # The columns that tell its rows apart.
    key: ClassVar[tuple[str, ...]]


R = TypeVar("R", bound=Row)


@dataclass(frozen=True)
class Account(Row):
    """One person in a course. Each assignment knows a student by an id of its own."""

    table, key = "accounts", ("number",)
    number: int
    is_staff: bool
    id: str
    name: str
    identifiers: Mapping[str, str] = field(compare=False)
    # Rises when the link is revoked, which also signs out every browser.
    generation: int = 0

    @property
    def is_lms_staff(self) -> bool:
        """Staff who come by a link have its name as an identifier."""
        return self.is_staff and not self.identifiers

    def __str__(self) -> str:
        return self.name or self.id


@dataclass(frozen=True)
class Seat(Row):
    """Ties an account to a student of one assignment."""

    table, key = "seats", ("assignment", "student")
    assignment: str
    student: str
    account: int
    # Their name and identifiers as the roster last had them, so that a correction is noticed.
    listed_as: str


class CourseStore(Database):
    """Finds rows by the values of their fields. Removing one removes all that belongs to it."""

    migrations = (
        [
            *_VERSION_1,
            lambda db: db.execute(
                "INSERT INTO settings VALUES ('secret', ?)", [secrets.token_hex(32)]
            ),
        ],
    )

    def serve(self) -> None:
        super().serve()
        self._run("PRAGMA foreign_keys = ON")

    def find(self, kind: type[R], **where: object) -> list[R]:
        """In the order in which they were added."""
        columns = ", ".join(column.name for column in fields(kind))
        query = f"SELECT {columns} FROM {kind.table} WHERE {_equal(where)} ORDER BY rowid"
        rows = [dict(row) for row in self._rows(query, *where.values())]
        with self._decoding(f"a row of {kind.table}"):
            for row in rows:
                if "identifiers" in row:
                    row["identifiers"] = json.loads(row["identifiers"])
        return [kind(**row) for row in rows]

    def get(self, kind: type[R], **where: object) -> R | None:
        return next(iter(self.find(kind, **where)), None)

    def put(self, row: Row) -> None:
        """Adds it, or writes over the one with its key."""
        names = list(vars(row))
        self._run(
            f"INSERT INTO {row.table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"
            f" ON CONFLICT ({', '.join(row.key)}) DO UPDATE SET "
            + ", ".join(f"{name} = excluded.{name}" for name in names),
            *map(_stored, vars(row).values()),
        )

    def update(self, row: Row, **changes: object) -> None:
        """Writes only these fields, so that another process's changes to the rest are kept."""
        settings = ", ".join(f"{name} = ?" for name in changes)
        query = f"UPDATE {row.table} SET {settings} WHERE {_equal(row.key)}"
        self._run(query, *map(_stored, changes.values()), *map(vars(row).get, row.key))

    def remove(self, kind: type[Row], **where: object) -> bool:
        query = f"DELETE FROM {kind.table} WHERE {_equal(where)}"
        return self._run(query, *where.values()).rowcount > 0

    def setting(self, name: str) -> str:
        return self._value("SELECT value FROM settings WHERE name = ?", name) or ""

    def set_setting(self, name: str, value: str) -> None:
        self._run("REPLACE INTO settings VALUES (?, ?)", name, value)

    def account(self, number: int) -> Account | None:
        return self.get(Account, number=number)

    def accounts(self, *, staff: bool = False) -> list[Account]:
        return self.find(Account, is_staff=staff)

    def add_account(self, id: str, person: Person, *, staff: bool = False) -> Account:
        """Call it inside a transaction that writes."""
        number = self._value("SELECT coalesce(max(number), 0) + 1 FROM accounts")
        self.put(account := Account(number, staff, id, person.name, dict(person.identifiers)))
        return account

    def seats(self, assignment: str) -> dict[str, int]:
        """The number of each student's account, by their id."""
        return {seat.student: seat.account for seat in self.find(Seat, assignment=assignment)}

    def revoke(self, number: int) -> None:
        """Ends an account's link, and every sign-in to it."""
        self._run("UPDATE accounts SET generation = generation + 1 WHERE number = ?", number)

    def spend_nonce(self, nonce: str, expires: float) -> bool:
        """False if it was spent before."""
        with self.transaction(write=True):
            self._run("DELETE FROM nonces WHERE expires < ?", time.time())
            query = "INSERT OR IGNORE INTO nonces VALUES (?, ?)"
            return self._run(query, nonce, expires).rowcount > 0


def _stored(value: object) -> object:
    return json.dumps(value) if isinstance(value, dict) else value


def _equal(names: Iterable[str]) -> str:
    return " AND ".join(f"{name} = ?" for name in names) or "1"
