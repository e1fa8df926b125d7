"""Makes an LMS's upload file from its own gradebook export.

The upload holds only the columns being filled and the students who have a mark, so that importing
it can erase no grade. Where such a student has no mark for one of several columns, their cell is
echoed, since a blank would erase it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Literal

from quizgen.course.assignment import Assignment
from quizgen.course.roster.reading import section_columns, sections_in
from quizgen.course.roster.sections import in_section
from quizgen.course.roster.students import Student
from quizgen.errors import QuizgenError, located
from quizgen.export.lms import GradebookRow, Lms, number_in, read_gradebook
from quizgen.export.term import Term, TermResult
from quizgen.words import counted, listed, points_text

# Decimal places in an uploaded mark.
_PLACES = 5

# What to do where the gradebook already holds another grade.
Existing = Literal["stop", "keep", "replace"]
_NO_GRADE = ("", "-", "needs grading", "in progress")
_EXCUSED = ("ex", "n/a", "excused", "exempt")


@dataclass(frozen=True)
class GradebookUpload:
    """The file to import into an LMS, and what the instructor should know of it."""

    content: bytes
    lms: str
    # The heading of each column that was filled, with commas between.
    column: str
    students: int
    notes: tuple[str, ...]
    _how_to_import: str

    def how_to_import(self, file: Path) -> str:
        students = counted(self.students, "student")
        return self._how_to_import.format(
            file=file, lms=self.lms, students=students, columns=self.column
        )


def fill_gradebook(
    marks: Assignment | Term,
    gradebook: Path,
    column: str | Sequence[str] | None = None,
    *,
    total_column: str = "",
    section: str = "",
    missing_zero: bool = False,
    scale: bool = False,
    out_of: Fraction | Sequence[Fraction] | None = None,
    existing: Existing = "stop",
) -> GradebookUpload:
    """`gradebook` may be Moodle's grading worksheet. `out_of` gives maximums that it leaves out.

    `column` has a name for each assignment, and defaults to their titles. One name for several
    assignments is for their total alone.
    """
    term = marks if isinstance(marks, Term) else Term([marks])
    names = [column] if isinstance(column, str) else list(column or ())
    if len(names) == 1 < len(term.assignments) and not total_column:
        names, total_column = [], names[0]
    elif len(names := names or [a.plan.title for a in term.assignments]) != len(term.assignments):
        raise QuizgenError("Give one --column for each assignment, or one alone for their total.")
    wanted = [*names, *filter(None, [total_column])]
    given = [out_of] if isinstance(out_of, Fraction) else out_of or ()
    maximums: list[Fraction | None] = [*given] if given else [None]
    if len(maximums) not in (1, len(wanted)):
        raise QuizgenError("Give one --out-of for all of the columns, or one for each.")
    maximums *= len(wanted) // len(maximums)
    if not section:
        _check_is_final(term, missing_zero)
    with located(gradebook):
        lms = read_gradebook(gradebook)
        targets = lms.columns(wanted, len(term.assignments))
        rows = lms.students(term.directory, term.assignments[0])
        if section:
            rows = _in_section(term, lms, rows, section)
            _check_is_final(term, missing_zero)
        _take_excuses(term, rows, targets[: len(names)], existing)
        columns = [_marks(term, k, missing_zero) for k in range(len(names))]
        columns += [_totals(term, missing_zero)] if total_column else []
        notes, filled = [], dict[Student, list[str]]()
        for target, maximum, (possible, points) in zip(targets, maximums, columns, strict=True):
            title = lms.titles(target)[0] if len(targets) > 1 else ""
            with located(title):
                factor, told = _factor(lms, target, possible, scale, maximum)
                scaled = {student: value * factor for student, value in points.items()}
                told += _fill(lms, target, rows, scaled, existing, filled)
            notes += [f"{title}: {note}" if title else note for note in told]
        notes += _notes_on_rows(term, rows)
        if not filled:
            raise QuizgenError(" ".join(["There is no mark to upload.", *notes]))
        notes += lms.finish(filled, term.assignments[0])
        content = lms.upload(targets, (filled[r.student] for r in rows if r.student in filled))
    if total_column:
        notes += term.notes_on_totals(missing_zero)
    headings = ", ".join(lms.table.header[target] for target in targets)
    return GradebookUpload(content, lms.name, headings, len(filled), (*notes,), lms.how_to_import)


def _check_is_final(term: Term, missing_zero: bool) -> None:
    for position, assignment in enumerate(term.assignments):
        own = (term.standings[s][position].student or s for s in term.having("review", position))
        if waiting := sum(len(m.awaiting_review) for m in map(assignment.marks_of, own) if m):
            raise QuizgenError(
                f"{waiting:,} answer{'s await' if waiting > 1 else ' awaits'} review, so the "
                f"marks are not final. Run: quizgen review {assignment.folder}"
            )
        held = assignment.held()
        if held and not term.having("graded", position):
            source, why = next(iter(held.values()))[0]
            raise QuizgenError(f"No mark is final, since work is held, such as {source}. {why}")
        if not (missing_zero or assignment.store.count_marked()):
            raise QuizgenError(
                f"No student has a mark yet in {assignment.folder}. Run quizgen grade first."
            )


def _in_section(
    term: Term, lms: Lms, rows: Sequence[GradebookRow], section: str
) -> list[GradebookRow]:
    """Limits `term` too. The gradebook's sections count as well as the roster's."""
    columns = section_columns(lms.table)
    theirs = {row.student: sections_in(row.cells, columns) for row in rows}
    both = [replace(s, sections=(*s.sections, *theirs.get(s, ()))) for s in term.standings]
    term.limit_to(in_section(both, section))
    return [row for row in rows if row.student in term.standings]


def _take_excuses(
    term: Term, rows: Sequence[GradebookRow], targets: Sequence[int], existing: Existing
) -> None:
    """What the gradebook shows as excused gets no zero, and is left out of the total."""
    for cells, _, student in rows:
        standings = term.standings.get(student, []) if student else []
        for position, (standing, target) in enumerate(zip(standings, targets, strict=False)):
            held = cells[target].strip().casefold()
            stays = not standing.is_marked or (existing == "keep" and held != "n/a")
            if held in _EXCUSED and stays:
                standings[position] = TermResult("excused", student=standing.student)


# The most that can be had, and what each student has.
_Points = tuple[Fraction, dict[Student, Fraction]]


def _marks(term: Term, position: int, missing_zero: bool) -> _Points:
    counting = ("graded", "missing") if missing_zero else ("graded",)
    own = {student: standings[position] for student, standings in term.standings.items()}
    points = {student: one.points for student, one in own.items() if one.status in counting}
    return term.assignments[position].plan.points, points


def _totals(term: Term, missing_zero: bool) -> _Points:
    """A column has one maximum, so a total that is out of less keeps its percentage."""
    most, totals = term.possible, term.totals(missing_zero)
    return most, {student: most * t.points / t.possible for student, t in totals.items()}


def _factor(
    lms: Lms, column: int, possible: Fraction, scale: bool, out_of: Fraction | None
) -> tuple[Fraction, list[str]]:
    stated, ours = lms.maximum(column), points_text(possible, _PLACES)
    if out_of is not None and stated not in (None, out_of):
        raise QuizgenError("The gradebook states another maximum than --out-of does.")
    maximum = out_of if stated is None else stated
    if maximum is None:
        grades = [number_in(cells[column]) or 0 for cells in lms.rows]
        if scale or max(grades, default=0) > possible:
            why = "" if scale else f", and it holds a grade above the assignment's {ours}"
            raise QuizgenError(
                f"This file does not state the column's maximum{why}. Give it with --out-of."
            )
        return Fraction(1), [
            f"{lms.name} does not state the column's maximum. Check that it is {ours}."
        ]
    theirs = points_text(maximum, _PLACES)
    if maximum <= 0:
        raise QuizgenError(f"The column is worth 0 points. Set its maximum in {lms.name}.")
    if maximum != possible and not scale:
        raise QuizgenError(
            f"The column's maximum is {theirs}, but the assignment's is {ours}. "
            f"Add --scale to scale the marks to {theirs}."
        )
    notes = [f"Scaled from {ours} to {theirs} points."] if maximum != possible else []
    return maximum / possible, notes


def _fill(
    lms: Lms,
    column: int,
    rows: Sequence[GradebookRow],
    points: Mapping[Student, Fraction],
    existing: Existing,
    filled: dict[Student, list[str]],
) -> list[str]:
    """Writes one column into the `filled` rows, and returns notes on the cells that it left."""
    decimal_mark = lms.decimal_mark()
    notes, conflicts, locked = [], [], []
    for cells, _, student in rows:
        if student is None or student not in points:
            continue
        held, mark = cells[column].strip(), points_text(points[student], _PLACES)
        if lms.is_locked(cells, column):
            locked.append(student)
            continue
        if held.casefold() not in _NO_GRADE and not _same(lms, held, points[student]):
            conflicts.append(f"{student} has {held}, not {mark}")
            if existing != "replace":
                continue
        filled.setdefault(student, list(cells))[column] = mark.replace(".", decimal_mark)
    if conflicts and existing == "stop":
        raise QuizgenError(
            f"This would replace a different grade: {listed(conflicts)}. "
            "Add --existing keep or --existing replace."
        )
    if conflicts:
        notes.append(f"{'Kept' if existing == 'keep' else 'Replacing'}: {listed(conflicts)}.")
    if locked:
        why, remedy = lms.why_locked
        notes.append(f"Left out, since {why}: {listed(locked)}. {remedy}, and download again.")
    return notes


def _notes_on_rows(term: Term, rows: Sequence[GradebookRow]) -> list[str]:
    notes, found = [], {row.student for row in rows}
    marked = (s for s, row in term.standings.items() if any(one.is_marked for one in row))
    if absent := [student for student in marked if student not in found]:
        notes.append(f"Marked, but not in this gradebook: {listed(absent)}.")
    if strangers := [row.person for row in rows if not row.student and row.person.identifiers]:
        notes.append(f"In the gradebook, but not issued this assignment: {listed(strangers)}.")
    return notes


def _same(lms: Lms, held: str, points: Fraction) -> bool:
    """Only the places that the gradebook shows can be compared."""
    value, places = number_in(held), min(_PLACES, lms.places_shown(held))
    return value is not None and abs(value - points) <= Fraction(1, 2 * 10**places)
