"""An assignment's file as a whole: its settings, its copies, and how it holds records."""

import json
import os
import secrets
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Self, TypeVar

from pydantic import TypeAdapter

from quizgen.course.plan import Plan
from quizgen.database import Database

T = TypeVar("T")
Statement = tuple[str, tuple[object, ...]]


# One for each kind of record, built when a command first meets that kind.
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def as_json(kind: type[T], record: T) -> str:
    return _adapter(kind).dump_json(record, exclude_defaults=True).decode()


def compressed(data: bytes) -> bytes:
    return zlib.compress(data, 1)


class AssignmentFile(Database):
    """The base of each group of queries."""

    _log: list[Statement] | None = None

    def _loaded(self, kind: type[T], stored: str | bytes, what: str) -> T:
        """A record from its JSON, which is compressed if it is in bytes."""
        with self._decoding(what):
            text = zlib.decompress(stored) if isinstance(stored, bytes) else stored
            record: T = _adapter(kind).validate_json(text)
        return record

    # Settings

    @property
    def is_issued(self) -> bool:
        return bool(self._rows("SELECT 1 FROM settings WHERE name = 'plan'"))

    def setting(self, name: str) -> str:
        """One of id, secret, file and bank."""
        return self._setting(name, str)

    def set_settings(self, **settings: str | list[str]) -> None:
        for name, value in settings.items():
            self._run("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    def revisions(self) -> tuple[str, str]:
        """The first changes whenever the questions do, and the second when the students do."""
        return self.setting("revision"), self.setting("roster_revision")

    def inputs(self) -> list[str]:
        return self._setting("inputs", list[str])

    def plan(self) -> Plan:
        return self._setting("plan", Plan)

    def set_plan(self, plan: Plan) -> None:
        # Whole, so that a later release's defaults cannot change it.
        stored = _adapter(Plan).dump_json(plan).decode()
        self._run("REPLACE INTO settings VALUES ('plan', ?)", stored)
        self._revise("revision")

    def _revise(self, revision: str) -> None:
        self.set_settings(**{revision: secrets.token_hex(8)})

    def _setting(self, name: str, kind: type[T]) -> T:
        stored = self._value("SELECT value FROM settings WHERE name = ?", name)
        return self._loaded(kind, stored, f"the setting {name}")

    # Copies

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
        self.path, self._db = state[0], self._connect(":memory:")
        self._db.deserialize(state[1])
        self._run("PRAGMA query_only = ON")

    @contextmanager
    def logging(self) -> Iterator[list[Statement]]:
        """Collects the statements that write, for `replay`. Use it inside a transaction."""
        self._log = []
        try:
            yield self._log
        finally:
            self._log = None

    def replay(self, statements: Sequence[Statement]) -> None:
        for query, values in statements:
            self._run(query, *values)

    def _run(self, query: str, *values: object) -> sqlite3.Cursor:
        if self._log is not None:
            self._log.append((query, values))
        return super()._run(query, *values)

    # For a server

    def change_mark(self) -> tuple[int, int]:
        """Differs once this connection or another has written."""
        return self._value("PRAGMA data_version"), self._db.total_changes

    @contextmanager
    def flushing_later(self) -> Iterator[None]:
        """What is committed inside is safe only after `flush`.

        A commit that waits for the disk keeps out every other writer, so a disk that takes 5 ms
        would allow 200 saves a second. Any number of calls of `flush` can wait together.
        """
        self._run("PRAGMA synchronous = NORMAL")
        try:
            yield
        finally:
            self._run("PRAGMA synchronous = FULL")

    def flush(self) -> None:
        """Waits until all that is committed is on the disk. It does not use the connection."""
        # SQLite keeps no lock on its log, so closing another handle on it releases none.
        with self.path.with_name(f"{self.path.name}-wal").open("r+b") as log:
            os.fsync(log.fileno())
