"""A student's history, in one SQLite file that several processes may have open."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path
from pydantic import TypeAdapter

from quizgen.database import Database, StoreError
from quizgen.practice.learner import Learner
from quizgen.practice.work import SavedWork, SessionState, Work

# In place of the template, for a problem that has only been looked at. Any other work drops it.
_UNTOUCHED = ""
_WORK, _LEARNER = TypeAdapter(Work), TypeAdapter(Learner)


class _HistoryFile(Database):
    # New fields of a record have defaults, so they need no migration.
    migrations = (
        (
            # `resumes` names the template while the problem can be taken up again.
            "CREATE TABLE problems"
            " (id INTEGER PRIMARY KEY AUTOINCREMENT, resumes TEXT, work TEXT NOT NULL)",
            "CREATE INDEX unfinished ON problems (resumes) WHERE resumes IS NOT NULL",
            # One row that sums up all the problems, so that a session never reads them.
            "CREATE TABLE learner (id INTEGER PRIMARY KEY CHECK (id = 1), state TEXT NOT NULL)",
        ),
        ("CREATE TABLE sessions (id TEXT PRIMARY KEY, state TEXT NOT NULL)",),
    )
    application_id = int.from_bytes(b"qzgh")
    remedy = "Move it away to start a new one."
    seconds_to_wait = 15

    def _bring_up_to_date(self, create: bool) -> None:
        """Only a write upgrades the file, so that looking at it does not shut out its release."""
        self.is_writable &= create
        super()._bring_up_to_date(create)

    def check(self) -> None:
        if self._value("PRAGMA quick_check(1)") != "ok":
            raise self._damaged("it fails SQLite's check")

    @contextmanager
    def used_once(self, *, write: bool) -> Iterator[sqlite3.Connection]:
        with (
            closing(self),
            self.transaction(write=write),
            self._explained(),
            self._decoding("a record"),
        ):
            yield self._db


class History:
    """One student's history, in `folder` or else the usual place.

    Each call is one transaction. It raises StoreError if the file cannot be used.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        home = folder or os.environ.get("QUIZGEN_HOME") or user_data_path("quizgen", False)
        self.path = Path(home, "history.sqlite").expanduser()
        self._checked = False

    def learner(self) -> Learner:
        with self._transaction() as db:
            return _learner(db)

    def unfinished(self) -> list[SavedWork]:
        """At most one problem for each template, the latest first."""
        with self._transaction() as db:
            rows = db.execute("SELECT id, work FROM problems WHERE resumes IS NOT NULL")
            saved = [SavedWork(row, _WORK.validate_json(work)) for row, work in rows]
        return sorted(saved, key=lambda entry: (entry.work.time, entry.row), reverse=True)

    def problems(self) -> list[Work]:
        """Every problem that was begun, the earliest first."""
        with self._transaction() as db:
            rows = db.execute("SELECT work FROM problems ORDER BY id")
            return [work for (text,) in rows if (work := _WORK.validate_json(text)).begun]

    def session(self, id: str) -> SessionState | None:
        with self._transaction() as db:
            row = db.execute("SELECT state FROM sessions WHERE id = ?", (id,)).fetchone()
            return TypeAdapter(SessionState).validate_json(row[0]) if row else None

    def save(self, session: SessionState, index: int, work: Work) -> tuple[SessionState, Learner]:
        """Stores `work` as one of a session's problems. The learner includes other sessions."""
        resumes = work.template if work.begun else _UNTOUCHED
        values = None if work.finished or session.exam else resumes, _WORK.dump_json(work).decode()
        row, before = session.problems[index]
        with self._transaction(write=True) as db:
            db.execute("DELETE FROM problems WHERE resumes = ?", (_UNTOUCHED,))
            db.execute("UPDATE problems SET resumes = NULL WHERE resumes = ?", values[:1])
            stored = db.execute("SELECT work FROM problems WHERE id = ?", (row,)).fetchone()
            if stored and _WORK.validate_json(stored[0]) == before:
                db.execute("UPDATE problems SET resumes = ?, work = ? WHERE id = ?", (*values, row))
            else:
                # Where another session has worked on the same problem, both versions are kept.
                row = db.execute("INSERT INTO problems VALUES (NULL, ?, ?)", values).lastrowid or 0
            learner = _learner(db).after(work, before)
            db.execute("REPLACE INTO learner VALUES (1, ?)", [_LEARNER.dump_json(learner).decode()])
            session = session.holding(index, SavedWork(row, work))
            if session.id:
                state = TypeAdapter(SessionState).dump_json(session).decode()
                db.execute("REPLACE INTO sessions VALUES (?, ?)", (session.id, state))
        return session, learner

    def reset(self) -> None:
        with self._transaction(write=True) as db:
            db.execute("PRAGMA secure_delete = ON")
            for table in ("problems", "learner", "sessions"):
                db.execute(f"DELETE FROM {table}")

    def _transaction(self, *, write: bool = False) -> AbstractContextManager[sqlite3.Connection]:
        try:
            if write and not self._checked:
                with closing(_HistoryFile(self.path, create=False)) as file:
                    file.check()
                self._checked = True
            return _HistoryFile(self.path, create=write).used_once(write=write)
        except OSError as error:
            raise StoreError(f"The history {self.path} cannot be used: {error.strerror}.") from None


def _learner(db: sqlite3.Connection) -> Learner:
    row = db.execute("SELECT state FROM learner").fetchone()
    return _LEARNER.validate_json(row[0]) if row else Learner()
