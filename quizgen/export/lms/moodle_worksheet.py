"""Moodle's grading worksheet, which sets an assignment's own grades and comments.

Its headings are translated, so columns are found by their order and contents.
"""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from quizgen.course.assignment import Assignment
from quizgen.course.intake.origins import latest_origins
from quizgen.course.intake.worksheet import WorksheetLayout
from quizgen.course.roster.columns import person_in
from quizgen.course.roster.students import Directory, Student
from quizgen.course.roster.tables import Table
from quizgen.course.store import Marks
from quizgen.errors import QuizgenError
from quizgen.export.lms.base import GradebookRow, Lms, number_in
from quizgen.export.lms.gradebooks import Moodle
from quizgen.words import counted, points_text

# A comment that is empty, or that an earlier export wrote.
_OURS = re.compile(r"|[\d.]+ of [\d.]+\. (Question 1: |Your instructor set|No work).*")
_NO = ("no", "nein", "non", "nee", "não", "nej", "nie", "нет", "いいえ", "否")


class MoodleWorksheet(Moodle):
    """One assignment's worksheet, whose only grade column is whatever is being exported."""

    heading = re.compile("(?!)")
    why_locked = "their grade is locked, or overridden in the gradebook", "Lift that in Moodle"
    how_to_import = 'Give {file} as it is to Moodle\'s "Upload grading worksheet": {students}.'
    # A worksheet drops trailing zeros, unlike Moodle's gradebook.
    places_shown = Lms.places_shown

    def __init__(self, table: Table) -> None:
        self.layout = layout = WorksheetLayout(table)
        super().__init__(layout.table)
        self.people, self._times, columns = layout.people(), layout.times, layout.columns
        same = [k for k in range(min(self._times, default=0)) if len(set(columns[k])) == 1]
        self._maximum = max((k for k in same if number_in(columns[k][0])), default=0)

    def recognised(self) -> bool:
        if self._times and not self._maximum:
            raise QuizgenError(
                "This worksheet has no maximum grade. Grade it in points, in Moodle."
            )
        return bool(self._times)

    def columns(self, wanted: Sequence[str], assignments: int) -> list[int]:
        if max(len(wanted), assignments) > 1:
            raise QuizgenError("A grading worksheet is for one assignment. Export each on its own.")
        return [self._maximum - 1]

    def maximum(self, column: int) -> Fraction | None:
        return number_in(self.rows[0][self._maximum])

    def is_locked(self, cells: Sequence[str], column: int) -> bool:
        """By "Grade can be changed", which stands just before the times."""
        return cells[self._times[0] - 1].strip().lower() in _NO

    def kept(self, columns: Sequence[int]) -> list[int]:
        """All but the students' own text, which stands between the two times."""
        between = range(self._times[0] + 1, self._times[-1])
        return [k for k in range(len(self.table.header)) if k not in between]

    def _matched(self, directory: Directory, assignment: Assignment) -> list[GradebookRow]:
        """Blind marking hides the names, but the numbers are those of the graded submissions."""
        known = {o.user: s for s, o in latest_origins(assignment).items() if o.system == "moodle"}
        people = [person_in(cells, self.people) for cells in self.rows]
        submitted, rows = set(known.values()), []
        for cells, person, by_name in zip(self.rows, people, directory.match(people), strict=True):
            by_number = known.get(self.layout.participant(cells))
            if by_name in submitted and by_name != by_number:
                raise QuizgenError(
                    "Its participant numbers are not those of the graded submissions, so it is "
                    "another assignment's worksheet. Download this assignment's."
                )
            rows.append(GradebookRow(cells, person, by_name or by_number))
        return rows

    def finish(self, filled: Mapping[Student, list[str]], assignment: Assignment) -> list[str]:
        """Writes each student's comment, unless a person has written one."""
        position, left = self._times[-1] + 1, 0
        for student, cells in filled.items():
            if position < len(self.table.header) and _OURS.fullmatch(cells[position].strip()):
                cells[position] = _comment(assignment, assignment.marks_of(student))
            else:
                left += 1
        why = 'where one is already written, or "Feedback comments" is off'
        notes = [f"No comment was added for {counted(left, 'student')}, {why}."] if left else []
        return notes + super().finish(filled, assignment)


def _comment(assignment: Assignment, marks: Marks | None) -> str:
    """Only points, since Moodle shows it as HTML, and perhaps while classmates are at work."""
    plan = assignment.plan
    opening = f"{points_text(marks.points) if marks else 0} of {points_text(plan.points)}."
    if not marks:
        return f"{opening} No work was handed in."
    if marks.total is not None:
        return f"{opening} Your instructor set this total."
    sentences = [
        f"Question {number}: {points_text(marks.points_of(q.id))} of {points_text(q.points)}."
        for number, q in enumerate(plan.questions, 1)
    ]
    if late := max((part.late for part in marks.parts if part.penalty), default=0):
        sentences.append(f"Points were lost for being {counted(late, plan.deadline.period)} late.")
    return " ".join([opening, *sentences])
