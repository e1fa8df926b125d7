"""The roster. Finding one student uses an index, whatever the class's size."""

import json
from collections.abc import Iterable

from quizgen.course.roster.students import Student, name_key, normalise, spellings
from quizgen.course.store.file import AssignmentFile, as_json


def lookup_keys(identifiers: Iterable[str], names: Iterable[str]) -> set[str]:
    """Loose on purpose: any two spellings that a `Directory` could match have a key in common."""
    keys = {spellings(normalise(text).partition("@")[0])[-1] for text in identifiers}
    return keys | {f"name:{name_key(name)}" for name in names if name}


class StudentQueries(AssignmentFile):
    """The part of the store that holds the students."""

    def students(self) -> list[Student]:
        return self._students("1")

    def students_like(self, identifiers: Iterable[str], names: Iterable[str] = ()) -> list[Student]:
        """Everyone whom any of these could name, and perhaps a few more."""
        return self._students(
            "id IN (SELECT student FROM lookup WHERE key IN (SELECT value FROM json_each(?)))",
            json.dumps(list(lookup_keys(identifiers, names))),
        )

    def student_by_id(self, id: str) -> Student | None:
        return next(iter(self._students("id = ?", id)), None)

    def set_student(self, student: Student) -> None:
        """Adds a student, or writes over the one with their id."""
        self._run(
            "INSERT INTO students VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET"
            " version = excluded.version, withdrawn = excluded.withdrawn, record = excluded.record",
            *(student.id, student.version_name, student.withdrawn, as_json(Student, student)),
        )
        identifiers = student.id, student.code, *student.identifiers.values()
        for key in lookup_keys(identifiers, [student.name]):
            self._run("INSERT OR IGNORE INTO lookup VALUES (?, ?)", key, student.id)
        self._revise("roster_revision")

    def _students(self, where: str, *values: object) -> list[Student]:
        """In roster order."""
        rows = self._rows(f"SELECT record FROM students WHERE {where} ORDER BY rowid", *values)
        return [self._loaded(Student, record, "the roster") for (record,) in rows]
