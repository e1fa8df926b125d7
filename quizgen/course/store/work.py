"""What students handed in or typed, what instructors ruled, and the marks that follow."""

import time
from collections.abc import Iterable, Sequence
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple, Self

from quizgen.course.roster.students import Student
from quizgen.course.store.file import as_json, compressed
from quizgen.course.store.records import (
    Judgement,
    Marks,
    PartMark,
    QuestionMark,
    RecordedHandIn,
    Ruling,
    SittingRecord,
    StudentFile,
)
from quizgen.course.store.students import StudentQueries

# By question id and part id.
Judgements = dict[str, dict[str, Judgement]]

_ACTIVE_MARKS = "marks JOIN students ON id = student AND NOT withdrawn"
# The student and the value of each ruling that stands, for a kind that is about the whole paper.
_STANDING = (
    "SELECT student, json_extract(ruling, '$.value') AS value FROM rulings WHERE value IS NOT NULL"
    " AND id IN (SELECT max(id) FROM rulings WHERE json_extract(ruling, '$.kind') = ?"
    " GROUP BY student)"
)
_IS_EXCUSED = f"id IN (SELECT student FROM ({_STANDING}))"


class PackedMarks(NamedTuple):
    """Marks that are ready to be written, so that the lock is held only for the writing."""

    parts: bytes
    total: str | None
    reason: str
    awaiting: int
    judgements: bytes
    questions: str

    @classmethod
    def of(cls, marks: Marks, judgements: Judgements) -> Self:
        parts = compressed(as_json(tuple[PartMark, ...], marks.parts).encode())
        judged = compressed(as_json(Judgements, judgements).encode())
        total = None if marks.total is None else str(marks.total)
        questions = as_json(dict[str, QuestionMark], dict(marks.questions))
        return cls(parts, total, marks.reason, len(marks.awaiting_review), judged, questions)


class WorkQueries(StudentQueries):
    """The part of the store that holds the students' work and marks."""

    # Hand-ins and rulings

    def file(self, student: Student) -> StudentFile:
        own, what = "WHERE student = ? ORDER BY id", f"the work of {student.id}"
        hand_ins = self._rows(f"SELECT record FROM hand_ins {own}", student.id)
        rulings = self._rows(f"SELECT ruling FROM rulings {own}", student.id)
        return StudentFile(
            tuple(self._loaded(RecordedHandIn, record, what) for (record,) in hand_ins),
            tuple(self._loaded(Ruling, record, what) for (record,) in rulings),
        )

    def add_hand_in(self, student: Student, new: RecordedHandIn) -> None:
        row = student.id, new.digest, as_json(RecordedHandIn, new)
        self._run("INSERT INTO hand_ins VALUES (NULL, ?, ?, ?)", *row)

    def drop_hand_ins(self, student: Student, digests: Iterable[str]) -> None:
        """Only for those that later ones have replaced, so that the marks stay as they are."""
        for digest in digests:
            self._run("DELETE FROM hand_ins WHERE student = ? AND digest = ?", student.id, digest)

    def add_rulings(self, student: Student, rulings: Sequence[Ruling]) -> None:
        for ruling in rulings:
            row = student.id, time.time(), as_json(Ruling, ruling)
            self._run("INSERT INTO rulings VALUES (NULL, ?, ?, ?)", *row)

    def ends_of_files(self) -> tuple[int, int]:
        """The numbers of the latest hand-in and the latest ruling."""
        query = "SELECT (SELECT max(id) FROM hand_ins), (SELECT max(id) FROM rulings)"
        hand_in, ruling = self._rows(query)[0]
        return hand_in or 0, ruling or 0

    def students_with_files_past(self, ends: tuple[int, int]) -> list[Student]:
        return self._students(
            "id IN (SELECT student FROM hand_ins WHERE id > ?"
            " UNION SELECT student FROM rulings WHERE id > ?)",
            *ends,
        )

    def extensions(self) -> dict[str, datetime]:
        """Each personal deadline, by student id."""
        with self._decoding("an extension"):
            return {id: datetime.fromisoformat(due) for id, due in self._rows(_STANDING, "due")}

    def students_excused(self) -> list[Student]:
        return self._students(f"NOT withdrawn AND {_IS_EXCUSED}", "excused")

    def students_missing(self) -> list[Student]:
        has_work = "id IN (SELECT student FROM marks UNION SELECT student FROM holds)"
        return self._students(f"NOT (withdrawn OR {has_work} OR {_IS_EXCUSED})", "excused")

    # Work that cannot be marked yet, and who uploaded what

    def hold(self, student: Student, source: str, reason: str) -> None:
        """Notes work that cannot be marked yet, so that its student does not count as missing."""
        self._run("REPLACE INTO holds VALUES (?, ?, ?)", student.id, source, reason)

    def release(self, student: Student) -> None:
        self._run("DELETE FROM holds WHERE student = ?", student.id)

    def holds(self) -> dict[Student, list[tuple[str, str]]]:
        """Except those of students whose total a person has set, since no work changes that."""
        held = self._students(
            "NOT withdrawn AND id IN (SELECT student FROM holds"
            " EXCEPT SELECT student FROM marks WHERE total IS NOT NULL)"
        )
        query = "SELECT source, reason FROM holds WHERE student = ? ORDER BY rowid"
        return {s: [(source, why) for source, why in self._rows(query, s.id)] for s in held}

    def uploader(self, student: Student, lms: str) -> str | None:
        """The account of this LMS that first handed in for a student, as in "canvas:88907"."""
        query = "SELECT key FROM uploaders WHERE student = ? AND lms = ?"
        return next((key for (key,) in self._rows(query, student.id, lms)), None)

    def claim_uploader(self, student: Student, key: str) -> None:
        """Records `key`, unless its LMS has another for this student."""
        lms = key.partition(":")[0]
        self._run("INSERT OR IGNORE INTO uploaders VALUES (?, ?, ?)", student.id, lms, key)

    # Online sittings: one row each, which every save rewrites

    def sitting(self, student: Student) -> SittingRecord:
        state = self._value("SELECT state FROM sittings WHERE student = ?", student.id)
        return self._loaded(SittingRecord, state or "{}", f"the sitting of {student.id}")

    def set_sitting(self, student: Student, record: SittingRecord, mark_at: float | None) -> None:
        """`mark_at` is when a server should look at its unmarked answers, if it has any."""
        row = student.id, mark_at, as_json(SittingRecord, record)
        self._run("REPLACE INTO sittings VALUES (?, ?, ?)", *row)

    def is_answered_online(self) -> bool:
        return bool(
            self._rows("SELECT 1 FROM sittings WHERE json_extract(state, '$.started') LIMIT 1")
        )

    def ids_to_mark(self, by: float) -> list[str]:
        query = "SELECT student FROM sittings WHERE mark_at <= ? ORDER BY mark_at"
        return [id for (id,) in self._rows(query, by)]

    def ids_unfinished(self, now: float, limit: float) -> set[str]:
        """Of those with a sitting, all who have neither seen their keys nor used up their time.

        `limit` is the class's, in seconds, and so says nothing of a student with extra time.
        """
        query = (
            "SELECT student FROM sittings WHERE (json_extract(state, '$.keys_shown') <= ?"
            " OR json_extract(state, '$.started') <= ?"
            f" AND student NOT IN (SELECT student FROM ({_STANDING}))) IS NOT TRUE"
        )
        return {id for (id,) in self._rows(query, now, now - limit, "extra")}

    # Marks

    def marks(self, student: Student) -> Marks | None:
        query = "SELECT parts, total, reason, questions FROM marks WHERE student = ?"
        what = f"the marks of {student.id}"
        for parts, total, reason, questions in self._rows(query, student.id):
            with self._decoding(what):
                total = None if total is None else Fraction(total)
            questions = self._loaded(dict[str, QuestionMark], questions, what)
            parts = self._loaded(tuple[PartMark, ...], parts, what)
            return Marks(student, parts, total, reason, questions)
        return None

    def judgements(self, student: Student) -> Judgements:
        """Of a student who has marks."""
        stored = self._value("SELECT judgements FROM marks WHERE student = ?", student.id)
        return self._loaded(Judgements, stored, f"the marks of {student.id}")

    def set_marks(self, student: Student, marks: PackedMarks | None) -> None:
        if marks:
            self._run("REPLACE INTO marks VALUES (?, ?, ?, ?, ?, ?, ?)", student.id, *marks)
        else:
            self._run("DELETE FROM marks WHERE student = ?", student.id)

    def is_marked(self, student_id: str) -> bool:
        return bool(self._rows("SELECT 1 FROM marks WHERE student = ?", student_id))

    def ids_marked(self) -> set[str]:
        return {id for (id,) in self._rows("SELECT student FROM marks")}

    def count_marked(self) -> int:
        return int(self._value(f"SELECT count(*) FROM {_ACTIVE_MARKS}"))

    def count_awaiting_review(self) -> int:
        return int(self._value(f"SELECT total(awaiting) FROM {_ACTIVE_MARKS}"))

    def students_awaiting_review(self) -> list[Student]:
        return self._students("NOT withdrawn AND id IN (SELECT student FROM marks WHERE awaiting)")
