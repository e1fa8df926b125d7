"""The course's own private SQLite file: its secret, its people, and who is which student."""

import json
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Connection

from quizgen.course.roster.students import Person
from quizgen.database import Database


@dataclass(frozen=True)
class Account:
    """One person in a course. Each assignment knows a student by an id of its own."""

    number: int
    is_staff: bool
    id: str
    name: str
    identifiers: Mapping[str, str] = field(compare=False)
    # Rises when the link is revoked, which also signs out every browser.
    generation: int

    @property
    def is_lms_staff(self) -> bool:
        """Staff who come by a link have its name as an identifier."""
        return self.is_staff and not self.identifiers

    def __str__(self) -> str:
        return self.name or self.id


class CourseFile(Database):
    """A private SQLite file in a course's folder, which is made when it is first opened."""

    file_name: str

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / self.file_name)

    def setting(self, name: str) -> str:
        rows = self._rows("SELECT value FROM settings WHERE name = ?", name)
        return rows[0][0] if rows else ""

    def set_setting(self, name: str, value: str) -> None:
        self._run("REPLACE INTO settings VALUES (?, ?)", name, value)


def _version_1(db: Connection) -> None:
    for table in (
        "settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "accounts (number INTEGER PRIMARY KEY, staff INTEGER, id TEXT, name TEXT,"
        " identifiers TEXT, generation INTEGER)",
        "seats (assignment TEXT, student TEXT, account INTEGER,"
        " PRIMARY KEY (assignment, student), UNIQUE (assignment, account))",
        "tickets (ticket TEXT PRIMARY KEY, account INTEGER, target TEXT, expires REAL)",
    ):
        db.execute(f"CREATE TABLE {table}")
    db.execute("INSERT INTO settings VALUES ('secret', ?)", [secrets.token_hex(32)])


class CourseStore(CourseFile):
    """Reads and writes accounts. A seat ties an account to a student of one assignment."""

    file_name = "server.sqlite"
    migrations = ([_version_1],)

    def account(self, number: int) -> Account | None:
        return next(iter(self._accounts("number = ?", number)), None)

    def accounts(self, *, staff: bool = False) -> list[Account]:
        return self._accounts("staff = ? ORDER BY number", staff)

    def add_account(self, id: str, person: Person, *, staff: bool = False) -> Account:
        values = staff, id, person.name, json.dumps(dict(person.identifiers))
        number = self._run("INSERT INTO accounts VALUES (NULL, ?, ?, ?, ?, 0)", *values).lastrowid
        return Account(number or 0, staff, id, person.name, person.identifiers, 0)

    def update_account(self, account: Account) -> None:
        self._run(
            "UPDATE accounts SET name = ?, identifiers = ? WHERE number = ?",
            *(account.name, json.dumps(dict(account.identifiers)), account.number),
        )

    def revoke(self, account: Account) -> None:
        with self.transaction(write=True):
            query = "UPDATE accounts SET generation = generation + 1 WHERE number = ?"
            self._run(query, account.number)
            self._run("DELETE FROM tickets WHERE account = ?", account.number)

    def _accounts(self, where: str, *values: object) -> list[Account]:
        rows = self._rows(f"SELECT * FROM accounts WHERE {where}", *values)
        with self._decoding("an account"):
            return [
                Account(number, bool(staff), id, name, json.loads(identifiers), generation)
                for number, staff, id, name, identifiers, generation in rows
            ]

    def seats(self, assignment: str) -> dict[str, int]:
        """The number of each student's account, by their id."""
        rows = self._rows("SELECT student, account FROM seats WHERE assignment = ?", assignment)
        return {row[0]: row[1] for row in rows}

    def seat(self, assignment: str, account: Account) -> str | None:
        query = "SELECT student FROM seats WHERE assignment = ? AND account = ?"
        return next((row[0] for row in self._rows(query, assignment, account.number)), None)

    def add_seat(self, assignment: str, student: str, account: int) -> None:
        self._run("INSERT INTO seats VALUES (?, ?, ?)", assignment, student, account)

    def add_ticket(self, account: Account, target: str, seconds: float) -> str:
        """A secret that signs a browser in once, and leads to `target`."""
        ticket, now = secrets.token_urlsafe(24), time.time()
        with self.transaction(write=True):
            self._run("DELETE FROM tickets WHERE expires < ?", now)
            row = ticket, account.number, target, now + seconds
            self._run("INSERT INTO tickets VALUES (?, ?, ?, ?)", *row)
        return ticket

    def use_ticket(self, ticket: str) -> tuple[Account, str] | None:
        with self.transaction(write=True):
            rows = self._rows("SELECT * FROM tickets WHERE ticket = ?", ticket)
            self._run("DELETE FROM tickets WHERE ticket = ?", ticket)
        for _, number, target, expires in rows:
            if expires > time.time() and (account := self.account(number)):
                return account, target
        return None
