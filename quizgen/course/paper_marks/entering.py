"""Records all of the marks in markers' tables, or none."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from quizgen.batch import Track, untracked
from quizgen.course.assignment import Assignment
from quizgen.course.enrolment import Dealer
from quizgen.course.intake.labels import Labels
from quizgen.course.marks import record_rulings
from quizgen.course.paper_marks.reading import MarkRow, read_rows
from quizgen.course.paper_marks.script import Correction, Script
from quizgen.course.roster.students import Student
from quizgen.course.store import UNMARKED
from quizgen.errors import Fault, QuizgenError
from quizgen.words import counted, listed

_MOST_FAULTS = 40


@dataclass(frozen=True)
class EnteredMarks:
    """What one run of `enter_marks` did."""

    # Those whom the tables gave any marks, and how many of them had those already.
    students: int
    unchanged: int
    corrections: tuple[Correction, ...]
    # Those of them who still have a part with no mark.
    incomplete: tuple[Student, ...]
    notes: tuple[str, ...]


def enter_marks(
    assignment: Assignment, paths: Iterable[str | os.PathLike[str]], track: Track = untracked
) -> EnteredMarks:
    """A filled cell replaces the recorded mark, and an empty one changes nothing.

    If any cell or row is at fault, nothing is recorded, and the error names each one.
    """
    files, by_student = list(map(Path, paths)), defaultdict(list)
    faults: list[Fault] = []
    notes: list[str] = []
    with assignment.changing():
        for path in files:
            for row in read_rows(Labels(assignment), path, faults, notes):
                by_student[row.student].append(row)
        corrections: list[Correction] = []
        incomplete, moved, marked, unchanged = [], [], [], 0
        for student in track(list(by_student), "Recording"):
            rows = by_student[student]
            if _dealt_as_written(assignment, rows, faults):
                moved.append(student.id)
            script = Script(assignment, student, rows)
            faults += script.faults
            if faults:
                continue
            rulings, changed = script.rulings()
            corrections += changed
            marks = record_rulings(assignment, student, rulings) if rulings else None
            if marks and all(part.on_paper for part in marks.parts):
                assignment.store.release(student)
            if script.has_marks:
                marked.append(student)
                unchanged += not rulings
                marks = marks or assignment.marks_of(student)
                if marks and any(part.review == UNMARKED for part in marks.awaiting_review):
                    incomplete.append(student)
        if faults:
            distinct = sorted(set(faults))
            ending = f"Nothing was recorded. Mend {counted(len(distinct), 'fault')} first."
            raise QuizgenError("\n".join([*map(str, distinct[:_MOST_FAULTS]), ending]))
        if not marked and not corrections:
            raise QuizgenError(f"There are no marks in {listed(files)} yet.")
        assignment.protect(files)
        if moved:
            notes.append(f"Now given the version that they wrote: {listed(moved)}.")
        if overridden := [s.id for s in marked if assignment.has_override(s)]:
            notes.append(f"Your overrides still stand for: {listed(overridden)}.")
        if withdrawn := [s.id for s in marked if s.withdrawn]:
            notes.append(f"Marked, but withdrawn and so in no output: {listed(withdrawn)}.")
    return EnteredMarks(len(marked), unchanged, (*corrections,), (*incomplete,), (*notes,))


def _dealt_as_written(assignment: Assignment, rows: Sequence[MarkRow], faults: list[Fault]) -> bool:
    """Gives a student who was handed another version that one. Returns whether it did."""
    student, written = rows[0].student, {row.version.upper() for row in rows} - {""}
    if not student.version_name or written <= {student.version_name}:
        return False
    version, store = min(written), assignment.store
    first = assignment.plan.questions[0].id
    if len(written) > 1 or not store.variant_in_version(version, first):
        why = f"{student} has version {student.version_name}, not {listed(sorted(written))}."
    elif assignment.marks_of(student):
        why = f"{student} has marks for version {student.version_name}, not {version}."
    else:
        store.take_back(student)
        Dealer(assignment).deal([replace(student, version_name=version)])
        store.set_student(replace(student, version_name=version))
        return True
    faults.append(Fault(rows[0].place, why))
    return False
