"""A term's marks: how each student stands in several assignments, and their total."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from quizgen.batch import Track, untracked
from quizgen.course.assignment import Assignment
from quizgen.course.enrolment import matched, updated
from quizgen.course.roster.students import Directory, Person, Student
from quizgen.errors import QuizgenError
from quizgen.export.marks import MarksFormat, file_of
from quizgen.render.spreadsheets import Cell
from quizgen.words import counted, listed, plain_number


class TermResult(NamedTuple):
    """How one student stands in one assignment."""

    status: Literal["graded", "review", "held", "excused", "missing", "not issued"]
    points: Fraction = Fraction(0)
    # As that assignment knows them.
    student: Student | None = None

    @property
    def is_marked(self) -> bool:
        return self.status in ("graded", "review")


@dataclass(frozen=True)
class TotalRule:
    """How assignments add up. The default is the plain sum of their points."""

    drop_lowest: int = 0
    # What each assignment is worth in the total, in place of its own points.
    weights: Sequence[Fraction] = ()
    # The positions of those that are never dropped, such as an exam.
    keep: Collection[int] = ()


class TermTotal(NamedTuple):
    """One student's total. What is dropped or excused is left out of `possible` too."""

    points: Fraction
    possible: Fraction
    # Their positions.
    dropped: Collection[int]


class Term:
    """The marks of one or more assignments, for one class whose identifiers may have changed."""

    def __init__(
        self,
        assignments: Sequence[Assignment],
        rule: TotalRule | None = None,
        track: Track = untracked,
    ) -> None:
        self.assignments, self.rule = assignments, rule or TotalRule()
        self.weights = self.rule.weights or [each.plan.points for each in assignments]
        self._check()
        # Each student as they are known last, under the id that they had first.
        everyone: dict[Student, Student] = {}
        standings: dict[Student, list[TermResult]] = {}
        withdrawn = set()
        for position, assignment in enumerate(assignments):
            with assignment.reading():
                own = assignment.directory.students
                firsts = {now: first for first, now in everyone.items()}
                known = _known(assignment, Directory(firsts)) if firsts else [None] * len(own)
                rows = zip(own, known, _standings(assignment, track), strict=True)
                for student, match, standing in rows:
                    first = firsts[match] if match else student
                    everyone[first] = updated(match, _person(student)) if match else student
                    standings.setdefault(first, [TermResult("not issued")] * len(assignments))
                    standings[first][position] = standing
                    withdrawn |= {first} if student.withdrawn else set()
        self.directory = Directory(everyone.values())
        # Whoever is withdrawn from any assignment has left the course.
        self.withdrawn = [now for first, now in everyone.items() if first in withdrawn]
        self.standings = {
            s: standings[first] for first, s in everyone.items() if first not in withdrawn
        }

    def _check(self) -> None:
        count, rule = len(self.assignments), self.rule
        if len({assignment.id for assignment in self.assignments}) < count:
            raise QuizgenError("One assignment is given twice.")
        if len(self.weights) != count or min(self.weights) < 0 or not any(self.weights):
            raise QuizgenError(f"Give {counted(count, 'weight')}, one for each assignment.")
        if rule.drop_lowest and not 0 < rule.drop_lowest < count - len(rule.keep):
            raise QuizgenError("--drop-lowest must leave at least one of those that it can drop.")

    @cached_property
    def names(self) -> list[str]:
        """The assignments' titles, with their folders where two are the same."""
        titles = [assignment.plan.title for assignment in self.assignments]
        return [
            title if titles.count(title) == 1 else f"{title} ({assignment.folder})"
            for title, assignment in zip(titles, self.assignments, strict=True)
        ]

    @property
    def possible(self) -> Fraction:
        """The most that a total can be."""
        droppable = sorted(w for k, w in enumerate(self.weights) if w and k not in self.rule.keep)
        return sum(self.weights, Fraction(0)) - sum(droppable[: self.rule.drop_lowest])

    def totals(self, missing_zero: bool) -> dict[Student, TermTotal]:
        """Of the students who have one."""
        return {s: t for s, row in self.standings.items() if (t := self._total(row, missing_zero))}

    def _total(self, standings: Sequence[TermResult], missing_zero: bool) -> TermTotal | None:
        """None if any work is held, nothing counts, or there is no mark at all and no zero asked.

        The lowest is the lowest percentage. Of two that tie, the one that is worth more goes.
        """
        shares = {
            k: standing.points / self.assignments[k].plan.points
            for k, standing in enumerate(standings)
            if standing.status != "excused" and self.weights[k]
        }
        if not shares or any(standings[k].status == "held" for k in shares):
            return None
        if not (missing_zero or any(standing.is_marked for standing in standings)):
            return None
        droppable = [k for k in shares if k not in self.rule.keep]
        droppable.sort(key=lambda k: (shares[k], -self.weights[k]))
        dropped = droppable[:-1][: self.rule.drop_lowest]
        counting = [k for k in shares if k not in dropped]
        points = sum((shares[k] * self.weights[k] for k in counting), Fraction(0))
        return TermTotal(points, sum((self.weights[k] for k in counting), Fraction(0)), dropped)

    def limit_to(self, students: Collection[Student]) -> None:
        chosen = set(students)
        self.standings = {s: row for s, row in self.standings.items() if s in chosen}

    def having(self, status: str, position: int) -> list[Student]:
        return [s for s, row in self.standings.items() if row[position].status == status]

    def notes_on_unmarked(self, missing_zero: bool) -> Iterator[str]:
        """Who has no mark in each assignment, and what an export does with them."""
        skipped = "Left out, with no mark (see --missing zero)"
        fates = {
            "held": "Left out, with work that quizgen grade could not mark",
            "missing": "Counted as 0, with no mark" if missing_zero else skipped,
            "excused": "Left out, as excused",
        }
        for position, name in enumerate(self.names):
            where = f"{name}: " if len(self.assignments) > 1 else ""
            for status, fate in fates.items():
                if students := self.having(status, position):
                    yield f"{where}{fate}: {_ids(students)}."

    def notes_on_review(self) -> Iterator[str]:
        for position, assignment in enumerate(self.assignments):
            if waiting := self.having("review", position):
                yield f"Not final. Awaiting review in {assignment.folder}: {_ids(waiting)}."

    def notes_on_totals(self, missing_zero: bool) -> Iterator[str]:
        """Who has no total, and whose rests on a zero that nobody gave."""
        totalled, now = self.totals(missing_zero), datetime.now(UTC)
        for k, (name, assignment) in enumerate(zip(self.names, self.assignments, strict=True)):
            missing = [s for s in self.having("missing", k) if s in totalled]
            if missing:
                yield f"{name} counts as 0, with no mark: {_ids(missing)}."
            ends = {s: assignment.terms(self.standings[s][k].student or s).closes for s in missing}
            if early := [student for student, closes in ends.items() if closes and closes > now]:
                yield f"{name} is not yet due for: {_ids(early)}."
            if absent := [s for s in self.having("not issued", k) if s in totalled]:
                yield (
                    f"{name} counts as 0, since it was not issued to: {_ids(absent)}. To leave it "
                    "out of their totals, issue it to them, and run quizgen override --excuse."
                )
        held = {s for k in range(len(self.assignments)) for s in self.having("held", k)}
        without = [student for student in self.standings if student not in totalled]
        if waiting := [student for student in without if student in held]:
            yield f"No total, with work that quizgen grade could not mark: {_ids(waiting)}."
        if others := [student for student in without if student not in held]:
            yield f"No total, with no mark that counts (see --missing zero): {_ids(others)}."
        if self.withdrawn:
            yield f"Withdrawn, and left out: {_ids(self.withdrawn)}."


def _ids(students: Sequence[Student]) -> str:
    return listed([student.id for student in students])


def _person(student: Student) -> Person:
    return Person(student.name, student.identifiers, student.sections or None)


def _known(assignment: Assignment, earlier: Directory) -> list[Student | None]:
    """Which of the `earlier` students each of an assignment's is. It never guesses."""
    try:
        found = matched(list(map(_person, assignment.directory.students)), earlier)
    except QuizgenError as error:
        raise QuizgenError(
            f"The roster of {assignment.folder} does not fit the earlier ones. {error} "
            "Then run quizgen issue for it again."
        ) from None
    if not any(found):
        raise QuizgenError(
            f"{assignment.folder} has no student in common with the assignments before it. "
            "Issue it again with a roster that links the two kinds of identifier."
        )
    return found


def _standings(assignment: Assignment, track: Track) -> Iterator[TermResult]:
    held, excused = assignment.held(), set(assignment.excused())
    for student in track(assignment.directory.students, "Exporting"):
        if student in excused or student in held:
            yield TermResult("excused" if student in excused else "held", student=student)
        elif marks := assignment.marks_of(student):
            yield TermResult("review" if marks.awaiting_review else "graded", marks.points, student)
        else:
            yield TermResult("missing", student=student)


def export_term(term: Term, format: MarksFormat, *, missing_zero: bool = False) -> bytes:
    """Each assignment's points and the total, for the students who have one."""
    totals = term.totals(missing_zero).items()
    header = ["student", "name", "section", *term.names, "points", "possible", "percent", "status"]
    rows: list[Sequence[Cell]] = [[*header, "dropped"], *(_row(term, *each) for each in totals)]
    return file_of(format, (_record(term, *each) for each in totals), rows)


def _row(term: Term, student: Student, total: TermTotal) -> list[Cell]:
    standings = term.standings[student]
    return [
        *(student.id, student.name, ", ".join(student.sections)),
        *(one.points if one.is_marked else one.status for one in standings),
        *(total.points, total.possible, 100 * total.points / total.possible),
        *(_status(standings), ", ".join(term.names[k] for k in total.dropped)),
    ]


def _status(standings: Sequence[TermResult]) -> str:
    """A dropped mark that awaits review may yet rise above another."""
    if any(standing.status == "review" for standing in standings):
        return "review"
    return "graded" if any(standing.is_marked for standing in standings) else "missing"


def _record(term: Term, student: Student, total: TermTotal) -> dict[str, object]:
    standings = term.standings[student]
    return {
        "student": student.id,
        "name": student.name,
        "sections": student.sections,
        "points": plain_number(total.points),
        "possible": plain_number(total.possible),
        "percent": plain_number(100 * total.points / total.possible),
        "exact_points": str(total.points),
        "status": _status(standings),
        "assignments": {
            name: {
                "points": plain_number(standing.points) if standing.is_marked else None,
                "possible": plain_number(term.assignments[k].plan.points),
                "weight": plain_number(term.weights[k]),
                "status": standing.status,
                "dropped": k in total.dropped,
            }
            for k, (name, standing) in enumerate(zip(term.names, standings, strict=True))
        },
    }
