"""A student's history, in one SQLite file that several terminals may have open."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path
from pydantic import TypeAdapter, ValidationError

from quizgen.errors import QuizgenError
from quizgen.practice.learner import Learner
from quizgen.practice.work import Work

VERSION = 1
_APPLICATION_ID = int.from_bytes(b"qzgh")
_SECONDS_TO_WAIT = 15
_SCHEMA = (
    # `resumes` names the template while the problem can be taken up again.
    "CREATE TABLE problems"
    " (id INTEGER PRIMARY KEY AUTOINCREMENT, resumes TEXT, work TEXT NOT NULL)",
    "CREATE INDEX unfinished ON problems (resumes) WHERE resumes IS NOT NULL",
    # One row that sums up all the problems, so that a session never reads them.
    "CREATE TABLE learner (id INTEGER PRIMARY KEY CHECK (id = 1), state TEXT NOT NULL)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)
# In place of the template, for a problem that has only been looked at. Any other work drops it.
_UNTOUCHED = ""
_DAMAGED = "is damaged, and has been left as it is. Move it away to start a new one"
_WORK, _LEARNER = TypeAdapter(Work), TypeAdapter(Learner)


class HistoryError(QuizgenError):
    pass


class Saved(NamedTuple):
    row: int
    work: Work


class History:
    """Each call is one transaction, and raises HistoryError if the file will not serve."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        home = folder or os.environ.get("QUIZGEN_HOME") or user_data_path("quizgen", False)
        self.path = Path(home, "history.sqlite").expanduser()
        self._checked = False

    def learner(self) -> Learner:
        with self._transaction() as db:
            return _learner(db)

    def unfinished(self) -> list[Saved]:
        """At most one problem for each template, the latest first."""
        with self._transaction() as db:
            rows = db.execute("SELECT id, work FROM problems WHERE resumes IS NOT NULL")
            saved = [Saved(row, _WORK.validate_json(work)) for row, work in rows]
        return sorted(saved, key=lambda entry: (entry.work.time, entry.row), reverse=True)

    def problems(self) -> list[Work]:
        """Every problem that was begun, the earliest first."""
        with self._transaction() as db:
            rows = db.execute("SELECT work FROM problems ORDER BY id")
            return [work for (text,) in rows if (work := _WORK.validate_json(text)).begun]

    def save(self, work: Work, before: Saved | None) -> tuple[Saved, Learner]:
        """Stores `work` in place of `before`. The learner includes other terminals' answers."""
        resumes = None if work.finished else work.template if work.begun else _UNTOUCHED
        values = resumes, _WORK.dump_json(work).decode()
        with self._transaction(write=True) as db:
            db.execute("DELETE FROM problems WHERE resumes = ?", (_UNTOUCHED,))
            db.execute("UPDATE problems SET resumes = NULL WHERE resumes = ?", (resumes,))
            if before and _holds(db, before):
                row = before.row
                db.execute("UPDATE problems SET resumes = ?, work = ? WHERE id = ?", (*values, row))
            else:
                # Where another terminal has worked on the same problem, both versions are kept.
                row = db.execute("INSERT INTO problems VALUES (NULL, ?, ?)", values).lastrowid or 0
            learner = _learner(db).after(work, before.work if before else None)
            state = _LEARNER.dump_json(learner).decode()
            db.execute("INSERT OR REPLACE INTO learner VALUES (1, ?)", (state,))
        return Saved(row, work), learner

    def reset(self) -> None:
        with self._transaction(write=True) as db:
            db.execute("PRAGMA secure_delete = ON")
            db.execute("DELETE FROM problems")
            db.execute("DELETE FROM learner")

    @contextmanager
    def _transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            if write:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            # Reading a history that does not exist yet creates no file.
            source = self.path if write or not self._is_empty() else ":memory:"
            with closing(
                sqlite3.connect(source, timeout=_SECONDS_TO_WAIT, isolation_level=None)
            ) as db:
                db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                self._prepare(db, source, write)
                yield db
                db.execute("COMMIT" if write else "ROLLBACK")
        except OSError as error:
            raise self._error(f"cannot be used: {error.strerror}") from None
        except sqlite3.OperationalError as error:
            raise self._error(f"cannot be used: {error}") from None
        except (sqlite3.DatabaseError, ValidationError):
            raise self._error(_DAMAGED) from None

    def _prepare(self, db: sqlite3.Connection, source: Path | str, write: bool) -> None:
        def pragma(name: str) -> object:
            return db.execute(f"PRAGMA {name}").fetchone()[0]

        # SQLite takes a file of one byte for an empty database, and would write over it.
        if not pragma("schema_version") and (source != self.path or self._is_empty()):
            for statement in _SCHEMA:
                db.execute(statement)
        elif pragma("application_id") != _APPLICATION_ID:
            raise self._error(_DAMAGED)
        elif pragma("user_version") != VERSION:
            raise self._error("is from a newer quizgen. Upgrade to use it")
        elif write and not self._checked and pragma("quick_check(1)") != "ok":
            raise self._error(_DAMAGED)
        self._checked = self._checked or write

    def _is_empty(self) -> bool:
        return not (self.path.exists() and self.path.stat().st_size)

    def _error(self, what: str) -> HistoryError:
        return HistoryError(f"The history {self.path} {what}.")


def _learner(db: sqlite3.Connection) -> Learner:
    row = db.execute("SELECT state FROM learner").fetchone()
    return _LEARNER.validate_json(row[0]) if row else Learner()


def _holds(db: sqlite3.Connection, saved: Saved) -> bool:
    row = db.execute("SELECT work FROM problems WHERE id = ?", (saved.row,)).fetchone()
    return bool(row) and _WORK.validate_json(row[0]) == saved.work
