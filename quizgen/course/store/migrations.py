"""The numbered steps from an empty file to today's format. A released step never changes."""

import json
import zlib
from functools import cache
from sqlite3 import Connection

from quizgen.bank import Bank
from quizgen.course.deadline import Deadline
from quizgen.course.store.file import compressed
from quizgen.course.store.problems import key_tags
from quizgen.course.store.students import lookup_keys
from quizgen.problems.problem import Problem
from quizgen.template import Template


def _index_students(db: Connection) -> None:
    for id, name, code, identifiers in db.execute("SELECT * FROM old_students"):
        keys = lookup_keys([id, code, *json.loads(identifiers).values()], [name])
        db.executemany("INSERT INTO lookup VALUES (?, ?)", [(key, id) for key in keys])


def _tag_keys(db: Connection) -> None:
    @cache
    def template(id: str) -> Template:
        sources = db.execute("SELECT name, content FROM sources WHERE template = ?", [id])
        return Bank(dict(sources))[id]

    for variant, id, stored in db.execute("SELECT id, template, problem FROM variants"):
        tags = key_tags(Problem.from_json(template(id), zlib.decompress(stored)))
        db.executemany("INSERT INTO key_tags VALUES (?, ?)", [(variant, tag) for tag in tags])


def _copy_submissions(db: Connection) -> None:
    """Version 1 did not note which deadline a LATE mark spoke of, so it is taken as today's."""
    for (plan,) in db.execute("SELECT value FROM settings WHERE name = 'plan'"):
        due = Deadline(**json.loads(plan)["deadline"]).time
        db.execute(
            "INSERT INTO hand_ins SELECT id, student, digest, json_object('source', source,"
            " 'answers', json(answers), 'time', time, 'marked_late', marked_late,"
            " 'digest', digest, 'received', received, 'run', 0, 'due', ?) FROM submissions",
            [due and due.isoformat()],
        )


def _add_judgements(db: Connection) -> None:
    for student, parts in db.execute("SELECT student, parts FROM marks").fetchall():
        update = "UPDATE marks SET judgements = ? WHERE student = ?"
        db.execute(update, (_judgements_in(parts), student))


def _judgements_in(parts: bytes) -> bytes:
    """Version 1 kept only final marks. The marker's word is lost where an override replaced it."""
    doubts = {"invalid": "could not be read", "undecided": "could not be decided"}
    other_reading = "would be right if read another way"
    judgements: dict[str, dict[str, object]] = {}
    for mark in json.loads(zlib.decompress(parts)):
        decided = mark.get("decided", "")
        reviewed = decided == "Decided by your instructor."
        if decided and not reviewed and not decided.startswith("Your instructor read this as: "):
            continue
        awaited = mark["status"] == "incorrect" and (
            reviewed or mark.get("review") == other_reading
        )
        mark["review"] = doubts.get(mark["status"], other_reading if awaited else "")
        if reviewed:
            mark.pop("credit", None)
        judgements.setdefault(mark["question"], {})[mark["part"]] = mark
    return compressed(json.dumps(judgements).encode())


_VERSION_1 = (
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE sources (template TEXT, name TEXT, content BLOB, PRIMARY KEY (template, name))",
    "CREATE TABLE students (id TEXT PRIMARY KEY, name TEXT, code TEXT UNIQUE, identifiers TEXT)",
    "CREATE TABLE variants (id INTEGER PRIMARY KEY, question TEXT, template TEXT,"
    " fingerprint TEXT, shown BLOB, problem BLOB)",
    "CREATE TABLE papers (student TEXT, question TEXT, variant INTEGER,"
    " PRIMARY KEY (student, question)) WITHOUT ROWID",
    "CREATE TABLE submissions (id INTEGER PRIMARY KEY, student TEXT, digest TEXT, source TEXT,"
    " time TEXT, marked_late INTEGER, received REAL, answers TEXT, UNIQUE (student, digest))",
    "CREATE TABLE rulings (id INTEGER PRIMARY KEY, student TEXT, made REAL, ruling TEXT,"
    " UNIQUE (student, id))",
    "CREATE TABLE marks (student TEXT PRIMARY KEY, parts BLOB, total TEXT, reason TEXT,"
    " awaiting INTEGER)",
)
_VERSION_2 = (
    "INSERT INTO settings VALUES ('revision', '\"\"'), ('roster_revision', '\"\"')",
    "UPDATE settings SET value = '\"\"' WHERE value = 'null'",
    # Students
    "ALTER TABLE students RENAME TO old_students",
    "CREATE TABLE students (id TEXT PRIMARY KEY, version TEXT, withdrawn INTEGER, record TEXT)",
    "INSERT INTO students SELECT id, '', 0, json_object('id', id, 'name', name, 'code', code,"
    " 'identifiers', json(identifiers)) FROM old_students ORDER BY rowid",
    "CREATE INDEX students_by_version ON students (version)",
    "CREATE TABLE lookup (key TEXT, student TEXT, PRIMARY KEY (key, student)) WITHOUT ROWID",
    _index_students,
    "DROP TABLE old_students",
    # Problems
    "CREATE INDEX papers_by_variant ON papers (variant)",
    "ALTER TABLE variants RENAME shown TO holders",
    "UPDATE variants SET holders = (SELECT count(*) FROM papers WHERE variant = variants.id)",
    "CREATE INDEX variants_by_fingerprint ON variants (question, template, fingerprint)",
    "CREATE INDEX variants_by_holders ON variants (question, template, holders, fingerprint)",
    "CREATE TABLE key_tags (variant INTEGER, tag BLOB, PRIMARY KEY (variant, tag)) WITHOUT ROWID",
    "CREATE INDEX variants_by_key ON key_tags (tag)",
    _tag_keys,
    "CREATE TABLE keys_out (tag BLOB PRIMARY KEY, since REAL) WITHOUT ROWID",
    # Work and marks
    "CREATE TABLE hand_ins (id INTEGER PRIMARY KEY AUTOINCREMENT, student TEXT, digest TEXT,"
    " record TEXT, UNIQUE (student, digest))",
    _copy_submissions,
    "DROP TABLE submissions",
    "CREATE TABLE holds (student TEXT, source TEXT, reason TEXT, UNIQUE (student, source))",
    "CREATE TABLE uploaders (student TEXT, lms TEXT, key TEXT, PRIMARY KEY (student, lms))",
    "CREATE TABLE sittings (student TEXT PRIMARY KEY, mark_at REAL, state TEXT)",
    "ALTER TABLE marks ADD judgements BLOB",
    "ALTER TABLE marks ADD questions TEXT DEFAULT '{}'",
    _add_judgements,
)
MIGRATIONS = (_VERSION_1, _VERSION_2)
