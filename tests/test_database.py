import os
import sqlite3
from contextlib import closing

import pytest

from quizgen.database import Database, StoreError


class Notes(Database):
    migrations = (["CREATE TABLE notes (text)"],)

    def add(self, text):
        self._run("INSERT INTO notes (text) VALUES (?)", text)

    def texts(self):
        return [row["text"] for row in self._rows("SELECT text FROM notes")]


class ShoutedNotes(Notes):
    migrations = (*Notes.migrations, [lambda db: db.execute("UPDATE notes SET text = upper(text)")])


@pytest.fixture
def path(tmp_path):
    with closing(Notes(tmp_path / "new" / "notes.sqlite")) as notes:
        notes.add("one")
    return notes.path


def test_a_file_is_migrated_once_and_an_older_release_then_refuses_it(path):
    for expected in (["ONE"], ["ONE", "two"]):
        with closing(ShoutedNotes(path)) as notes:
            assert notes.texts() == expected
            notes.add("two")
    with pytest.raises(StoreError, match="newer quizgen"):
        Notes(path)


def test_a_read_only_file_is_read_through_a_copy(path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: not mode & os.W_OK)
    before = path.read_bytes()
    with closing(ShoutedNotes(path)) as notes, pytest.raises(StoreError, match="readonly"):
        assert notes.texts() == ["ONE"]
        notes.add("two")
    assert path.read_bytes() == before


def test_reading_creates_and_fills_no_file(tmp_path):
    (tmp_path / "empty").touch()
    for name in ("absent", "empty"):
        with closing(Notes(tmp_path / name, create=False)) as notes:
            assert notes.texts() == []
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b""]


@pytest.mark.parametrize(
    "damage", [b"x", b"my notes\n" * 40, "PRAGMA user_version = 0", "PRAGMA application_id = 7"]
)
def test_a_file_of_another_kind_is_left_as_it_is(path, damage):
    if isinstance(damage, bytes):
        path.write_bytes(damage)
    else:
        with closing(sqlite3.connect(path)) as db:
            db.execute(damage)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=r"notes\.sqlite is damaged: .* backup"):
        Notes(path)
    assert path.read_bytes() == before


def test_a_failed_inner_transaction_undoes_only_itself(path):
    with closing(Notes(path)) as notes:
        with notes.transaction(write=True):
            notes.add("two")
            with pytest.raises(KeyError), notes.transaction():
                notes.add("three")
                raise KeyError
        assert notes.texts() == ["one", "two"]
