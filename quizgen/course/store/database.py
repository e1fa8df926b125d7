"""Opens the SQLite file, brings it up to date, and explains whatever goes wrong with it."""

import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from quizgen.course.store.migrations import MIGRATIONS
from quizgen.database import StoreError
from quizgen.errors import QuizgenError
from quizgen.files import ASSIGNMENT_FILE, check_private

FILE_NAME = ASSIGNMENT_FILE
_SECONDS_TO_WAIT = 60
Statement = tuple[str, tuple[object, ...]]


class Database:
    """One connection to an assignment's file, with transactions. A subclass may name another."""

    file_name = FILE_NAME
    migrations: Sequence[Callable[[sqlite3.Connection], None]] = MIGRATIONS
    _log: list[Statement] | None = None

    def __init__(self, folder: Path, *, create: bool = False) -> None:
        """With `create`, the file may be absent, and has no tables until `migrate` is called."""
        self.path = folder / self.file_name
        if create and not self.path.exists():
            check_private(self.path)
            folder.mkdir(parents=True, exist_ok=True)
            # It holds the keys, so other users of the computer may not read it.
            self.path.touch(mode=0o600)
        elif not self.path.is_file():
            raise self._not_issued()
        with self._explained():
            # The server's threads take turns with one connection.
            self._db = sqlite3.connect(
                self.path, timeout=_SECONDS_TO_WAIT, isolation_level=None, check_same_thread=False
            )
        try:
            self._open(create)
        except QuizgenError:
            self.close()
            raise

    def _open(self, create: bool) -> None:
        if self.version > len(self.migrations):
            raise StoreError(f"{self.path} is from a newer quizgen. Upgrade to open it.")
        if not (self.version or create):
            raise self._not_issued()
        if not 0 < self.version < len(self.migrations):
            return
        writable = os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)
        if not writable:
            scratch = self._copied()
            self.close()
            self._db = scratch
        with self.transaction(write=True):
            self.migrate()
        if not writable:
            self._run("PRAGMA query_only = ON")

    def serve(self) -> None:
        """Turns on SQLite's write-ahead log, with which reading never holds up a writer."""
        self._run("PRAGMA journal_mode = WAL")
        self._run("PRAGMA synchronous = FULL")
        # Having read, the connection keeps the log on for as long as it is open.
        self._run("PRAGMA user_version")

    @property
    def is_served(self) -> bool:
        return bool(self._rows("PRAGMA journal_mode")[0][0] == "wal")

    def close(self) -> None:
        """The last to leave turns the log off, so that a file at rest opens on any disk."""
        with suppress(sqlite3.Error):
            self._db.execute("PRAGMA busy_timeout = 0")
            if self._db.execute("PRAGMA journal_mode").fetchone()[0] == "wal":
                self._db.execute("PRAGMA journal_mode = DELETE")
        self._db.close()

    @property
    def version(self) -> int:
        """0 until the first issue is complete."""
        return int(self._run("PRAGMA user_version").fetchone()[0])

    def change_mark(self) -> tuple[int, int]:
        """Differs once this connection or another has written."""
        return self._run("PRAGMA data_version").fetchone()[0], self._db.total_changes

    def migrate(self) -> None:
        """Call it inside a transaction that writes."""
        with self._explained(), self._decoding("a record"):
            for migration in self.migrations[self.version :]:
                migration(self._db)
        self._run(f"PRAGMA user_version = {len(self.migrations)}")

    def scratch_copy(self) -> Self:
        """A copy on which to try changes. It is gone once it is closed."""
        scratch = object.__new__(type(self))
        scratch.path, scratch._db = self.path, self._copied()
        return scratch

    def __getstate__(self) -> tuple[Path, bytes]:
        """A worker process gets a read-only copy of the file, as this connection sees it."""
        with self._explained():
            image = bytearray(self._db.serialize())
        # A copy in memory can have no write-ahead log. These two bytes of the header say so.
        image[18:20] = b"\x01\x01"
        return self.path, bytes(image)

    def __setstate__(self, state: tuple[Path, bytes]) -> None:
        self.path, self._db = state[0], sqlite3.connect(":memory:", isolation_level=None)
        self._db.deserialize(state[1])
        self._run("PRAGMA query_only = ON")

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

    @contextmanager
    def logging(self) -> Iterator[list[Statement]]:
        """Collects the statements that write, for `replay`. Use it inside a transaction."""
        self._log = []
        try:
            yield self._log
        finally:
            self._log = None

    def replay(self, statements: Sequence[Statement]) -> None:
        with self._explained():
            for statement in statements:
                self._db.execute(*statement)

    def _copied(self) -> sqlite3.Connection:
        scratch = sqlite3.connect("", isolation_level=None)
        with self._explained():
            self._db.backup(scratch)
        return scratch

    def _run(self, query: str, *values: object) -> sqlite3.Cursor:
        if self._log is not None:
            self._log.append((query, values))
        with self._explained():
            return self._db.execute(query, values)

    def _rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._explained():
            cursor = self._db.execute(query, values)
            cursor.row_factory = sqlite3.Row
            return cursor.fetchall()

    def _not_issued(self) -> QuizgenError:
        return QuizgenError(
            f"{self.path.parent} is not an issued assignment. "
            "Give the folder that quizgen issue wrote."
        )

    @contextmanager
    def _decoding(self, what: str) -> Iterator[None]:
        try:
            yield
        except QuizgenError:
            raise
        except (zlib.error, ValueError, LookupError, TypeError, ZeroDivisionError):
            raise StoreError(
                f"{self.path} is damaged: {what} cannot be read. Restore it from a backup."
            ) from None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if "locked" in str(error):
                raise StoreError(
                    f"Another quizgen command is using {self.path.parent}. Try again when it ends."
                ) from None
            raise StoreError(f"{self.path}: {error}. Nothing was changed.") from None
