"""The course's private SQLite file for LTI, which holds the records of `records`."""

import time
from collections.abc import Iterable
from dataclasses import replace
from sqlite3 import Connection
from typing import Any, TypeVar

from quizgen.web.lti.records import (
    Delivery,
    GradeColumn,
    Invitation,
    LmsAccount,
    LmsCourse,
    Platform,
)
from quizgen.web.store import CourseFile

Row = TypeVar("Row", Invitation, Platform, LmsCourse, LmsAccount, GradeColumn, Delivery)
# The name of each table, and the columns that tell its rows apart.
_TABLES: dict[type, tuple[str, list[str]]] = {
    Invitation: ("invitations", ["token"]),
    Platform: ("platforms", ["id"]),
    LmsCourse: ("courses", ["id"]),
    LmsAccount: ("accounts", ["course", "user"]),
    GradeColumn: ("columns", ["url"]),
    Delivery: ("deliveries", ["url", "user"]),
}


def _version_1(db: Connection) -> None:
    of_course = "course REFERENCES courses ON DELETE CASCADE"
    for statement in (
        "TABLE settings (name PRIMARY KEY, value)",
        "TABLE nonces (nonce PRIMARY KEY, expires)",
        "INDEX nonces_by_age ON nonces (expires)",
        "TABLE invitations (token PRIMARY KEY, origin, expires)",
        "TABLE platforms (id PRIMARY KEY, origin, issuer, client_id, auth_url, token_url,"
        " keys_url, audience, keys, keys_asked)",
        "TABLE courses (id PRIMARY KEY, platform REFERENCES platforms ON DELETE CASCADE, title,"
        " asked_by, asked, approved, class_list_url, class_list_asked, error, failures, retry_at)",
        f"TABLE accounts ({of_course}, issuer, user, name, login, email, number, canvas, student,"
        " staff, doubt, suggestion, PRIMARY KEY (course, user))",
        "INDEX accounts_by_user ON accounts (user)",
        f"TABLE columns (url PRIMARY KEY, {of_course}, assignment)",
        "TABLE deliveries (url REFERENCES columns ON DELETE CASCADE, user, wanted, sent, withheld,"
        " busy_until, stamp, submitted, error, failures, retry_at, PRIMARY KEY (url, user))",
        "INDEX unsent ON deliveries (url) WHERE wanted != sent",
    ):
        db.execute(f"CREATE {statement}")


class LtiStore(CourseFile):
    """Finds records by the values of their fields. Removing one removes all that belongs to it."""

    file_name = "lti.sqlite"
    migrations = ([_version_1],)

    def serve(self) -> None:
        super().serve()
        self._run("PRAGMA foreign_keys = ON")

    def find(self, kind: type[Row], **fields: object) -> list[Row]:
        query = f"SELECT * FROM {_TABLES[kind][0]} WHERE {_equal(fields)}"
        return [kind(*row) for row in self._rows(query, *fields.values())]

    def get(self, kind: type[Row], **fields: object) -> Row | None:
        return next(iter(self.find(kind, **fields)), None)

    def put(self, record: Row) -> None:
        """Adds it, or writes over the one with its key."""
        fields = vars(record)
        settings = ", ".join(f"{name} = excluded.{name}" for name in fields)
        self._run(
            f"INSERT INTO {_TABLES[type(record)][0]} VALUES ({', '.join('?' * len(fields))})"
            f" ON CONFLICT DO UPDATE SET {settings}",
            *fields.values(),
        )

    def update(self, record: Row, **changes: Any) -> Row:
        """Writes only these fields, so that another process's changes to the rest are kept."""
        key: list[str]
        table, key = _TABLES[type(record)]
        settings = ", ".join(f"{name} = ?" for name in changes)
        values = [*changes.values(), *map(vars(record).get, key)]
        self._run(f"UPDATE {table} SET {settings} WHERE {_equal(key)}", *values)
        return replace(record, **changes)

    def remove(self, kind: type[Row], **fields: object) -> bool:
        query = f"DELETE FROM {_TABLES[kind][0]} WHERE {_equal(fields)}"
        return self._run(query, *fields.values()).rowcount > 0

    def spend_nonce(self, nonce: str, expires: float) -> bool:
        """False if it was spent before."""
        with self.transaction(write=True):
            self._run("DELETE FROM nonces WHERE expires < ?", time.time())
            query = "INSERT OR IGNORE INTO nonces VALUES (?, ?)"
            return self._run(query, nonce, expires).rowcount > 0

    def claim_key_fetch(self, platform: Platform, pause: float) -> bool:
        """True for one process in each `pause` seconds."""
        query, now = (
            "UPDATE platforms SET keys_asked = ? WHERE id = ? AND keys_asked < ?",
            time.time(),
        )
        return self._run(query, now, platform.id, now - pause).rowcount > 0

    def linked_students(self, issuer: str) -> set[int]:
        query = "SELECT student FROM accounts WHERE issuer = ? AND student"
        return {row[0] for row in self._rows(query, issuer)}

    def unsent(self, column: GradeColumn) -> list[Delivery]:
        """Those that have failed least come first, so that a bad one holds up no other."""
        query = "SELECT * FROM deliveries WHERE url = ? AND wanted != sent ORDER BY failures"
        return [Delivery(*row) for row in self._rows(query, column.url)]

    def count_deliveries(self, column: GradeColumn) -> dict[str, int]:
        """By why a mark is withheld. "" counts the marks that the LMS has."""
        query = (
            "SELECT withheld, count(*) FROM deliveries WHERE url = ?"
            " AND (withheld != '' OR wanted = sent AND sent != '') GROUP BY withheld"
        )
        return {row[0]: row[1] for row in self._rows(query, column.url)}

    def retry_now(self) -> None:
        with self.transaction(write=True):
            self._run("UPDATE deliveries SET retry_at = 0 WHERE wanted != sent")
            self._run("UPDATE courses SET retry_at = 0, class_list_asked = 0")


def _equal(names: Iterable[str]) -> str:
    return " AND ".join(f"{name} = ?" for name in names) or "1"
