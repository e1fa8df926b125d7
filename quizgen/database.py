"""What all of quizgen's SQLite files share: opening, versions, transactions and clear errors."""

import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from quizgen.errors import QuizgenError
from quizgen.files import check_private

# Brings a file to one version from the one before, by statements and functions, in order.
Migration = Sequence[str | Callable[[sqlite3.Connection], object]]


class StoreError(QuizgenError):
    """A database is damaged, busy, read-only or from a newer release."""


class Database:
    """One connection to a private SQLite file. A subclass adds its migrations and its queries."""

    # A file's version is the number of these that it has had. A released one never changes.
    migrations: Sequence[Migration] = ()
    # SQLite's mark for a kind of file. One with another mark is refused.
    application_id = 0
    # What to do about a damaged file.
    remedy = "Restore it from a backup."
    seconds_to_wait = 60

    def __init__(self, path: Path, *, create: bool = True) -> None:
        """Brings the file up to date. One that is read-only is left as it is, and a copy is read.

        Without `create`, a file that is absent or empty stays so, and reads as having no rows.
        """
        self.path = path
        if create and not path.exists():
            check_private(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
        self.is_writable = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
        with self._explained():
            self._db = self._connect(path if path.exists() else "")
        try:
            self._bring_up_to_date(create)
        except QuizgenError:
            self._db.close()
            raise

    def _bring_up_to_date(self, create: bool) -> None:
        with self.transaction():
            version = self._checked_version()
        if version == len(self.migrations):
            return
        self.is_writable &= bool(version or create)
        if not self.is_writable:
            file, self._db = self._db, self._copied()
            file.close()
        with self.transaction(write=True), self._explained(), self._decoding("a record"):
            # Another process may have got there first.
            for migration in self.migrations[self._value("PRAGMA user_version") :]:
                for step in migration:
                    self._db.execute(step) if isinstance(step, str) else step(self._db)
            self._run(f"PRAGMA user_version = {len(self.migrations)}")
            self._run(f"PRAGMA application_id = {self.application_id}")
        self._run(f"PRAGMA query_only = {not self.is_writable}")

    def _checked_version(self) -> int:
        version: int = self._value("PRAGMA user_version")
        # SQLite takes a file of one byte for an empty database, and would write over it.
        is_empty = not (self.path.exists() and self.path.stat().st_size)
        is_ours = version > 0 and self._value("PRAGMA application_id") == self.application_id
        if not (is_empty or is_ours):
            raise self._damaged("quizgen did not write it")
        if version > len(self.migrations):
            raise StoreError(f"{self.path} is from a newer quizgen. Upgrade to open it.")
        return version

    def serve(self) -> None:
        """Turns on SQLite's write-ahead log, with which reading never holds up a writer."""
        self._run("PRAGMA journal_mode = WAL")
        self._run("PRAGMA synchronous = FULL")
        # Having read, the connection keeps the log on for as long as it is open.
        self._run("PRAGMA user_version")

    @property
    def is_served(self) -> bool:
        return bool(self._value("PRAGMA journal_mode") == "wal")

    def close(self) -> None:
        """The last to leave turns the log off, so that a file at rest opens on any disk."""
        with suppress(StoreError):
            self._run("PRAGMA busy_timeout = 0")
            if self.is_served:
                self._run("PRAGMA journal_mode = DELETE")
        self._db.close()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[None]:
        """A consistent view, and all of its changes or none. An inner one is part of the outer."""
        inner = self._db.in_transaction
        self._run("SAVEPOINT step" if inner else "BEGIN IMMEDIATE" if write else "BEGIN")
        try:
            yield
            self._run("RELEASE step" if inner else "COMMIT")
        except BaseException:
            # After some errors, such as a full disk, SQLite has already rolled everything back.
            if self._db.in_transaction:
                for statement in ("ROLLBACK TO step", "RELEASE step") if inner else ("ROLLBACK",):
                    self._run(statement)
            raise

    def _connect(self, source: Path | str) -> sqlite3.Connection:
        """The source "" is a temporary database."""
        # The server's threads take turns with one connection.
        db = sqlite3.connect(
            source, timeout=self.seconds_to_wait, isolation_level=None, check_same_thread=False
        )
        db.row_factory = sqlite3.Row
        return db

    def _copied(self) -> sqlite3.Connection:
        copy = self._connect("")
        with self._explained():
            self._db.backup(copy)
        return copy

    def _run(self, query: str, *values: object) -> sqlite3.Cursor:
        with self._explained():
            return self._db.execute(query, values)

    def _rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._explained():
            return self._db.execute(query, values).fetchall()

    def _value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self._rows(query, *values)
        return rows[0][0] if rows else None

    def _damaged(self, how: object) -> StoreError:
        return StoreError(f"{self.path} is damaged: {how}. It is left as it is. {self.remedy}")

    @contextmanager
    def _decoding(self, what: str) -> Iterator[None]:
        """Whatever goes wrong inside, in unpacking a stored value, is put down to damage."""
        try:
            yield
        except QuizgenError:
            raise
        except (zlib.error, ValueError, LookupError, TypeError, ZeroDivisionError):
            raise self._damaged(f"{what} cannot be read") from None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            # Its subclasses are for faults of the disk, the locks or a query, not of the file.
            if type(error) is sqlite3.DatabaseError:
                raise self._damaged(error) from None
            if "locked" in str(error):
                raise StoreError(
                    f"Another quizgen command is using {self.path.parent}. Try again when it ends."
                ) from None
            raise StoreError(f"{self.path}: {error}. Nothing was changed.") from None
