"""Checks what markers' tables say of one student against that student's paper."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from quizgen.course.assignment import Assignment
from quizgen.course.marks import ROUNDING, points_in
from quizgen.course.paper_marks.columns import MarkColumn
from quizgen.course.paper_marks.reading import ABSENT, MarkRow
from quizgen.course.roster.students import Student
from quizgen.course.store import PartPlace, Ruling
from quizgen.errors import Fault, Place, QuizgenError
from quizgen.words import points_text


@dataclass(frozen=True)
class Correction:
    """A recorded mark that a table changed. None is no mark."""

    student: Student
    # As on the paper: 3(a), or 3.
    label: str
    before: Fraction
    after: Fraction | None


class _Entry(NamedTuple):
    """One cell. Points of None withdraw a mark."""

    points: Fraction | None
    place: Place


class Script:
    """What one student's rows say together. Subtotals and totals are checked, and not kept."""

    def __init__(self, assignment: Assignment, student: Student, rows: Sequence[MarkRow]) -> None:
        self._assignment, self._student = assignment, student
        self._paper = assignment.paper(student)
        # A part of "" is the whole of a question that has several.
        self._entries: dict[PartPlace, _Entry] = {}
        self.faults: list[Fault] = []
        # A cell that is at fault would make its row's total so too.
        sound = [(row, places) for row in rows if (places := self._enter(row)) is not None]
        self._drop_subtotals()
        for row, places in sound:
            for text in row.totals:
                if why := self._total_fault(text, places):
                    self.faults.append(Fault(row.place, f"{student.id}: {why}"))

    @property
    def has_marks(self) -> bool:
        return any(entry.points is not None for entry in self._entries.values())

    def rulings(self) -> tuple[list[Ruling], list[Correction]]:
        """Those that change anything, and the recorded marks that they change."""
        standing = self._assignment.store.file(self._student).standing
        shares = {(r.question, r.part): r.number for r in standing if r.kind == "paper"}
        changes: dict[PartPlace, _Entry] = {}
        for place, entry in self._entries.items():
            # A question is marked either whole or by its parts.
            for rival in shares:
                if rival[0] == place[0] and bool(rival[1]) != bool(place[1]):
                    changes.setdefault(rival, _Entry(None, entry.place))
            changes[place] = entry
        rulings, corrections = [], []
        for place, (points, source) in changes.items():
            worth = self._worth(place)
            share = None if points is None else points / (worth or 1)
            if share == shares.get(place):
                continue
            value = None if share is None else str(share)
            rulings.append(Ruling("paper", value, str(source), *place))
            if place in shares:
                template = self._paper.item(place[0]).problem.template
                label = self._assignment.label(*place, template.id)
                corrections.append(Correction(self._student, label, shares[place] * worth, points))
        return rulings, corrections

    def _enter(self, row: MarkRow) -> set[PartPlace] | None:
        """What the row gives marks to, or None if a cell is at fault."""
        places, faults_before = set(), len(self.faults)
        for column, text in row.marks:
            try:
                places |= self._enter_cell(column, text, row.place)
            except QuizgenError as error:
                why = f"{self._student.id}, {column.heading}: {error}"
                self.faults.append(Fault(row.place, why))
        return places if len(self.faults) == faults_before else None

    def _enter_cell(self, column: MarkColumn, text: str, at: Place) -> set[PartPlace]:
        item, part = self._paper.item(column.question), column.part or "a"
        if text.lower() in ABSENT and not item.find_part(part):
            return set()
        is_whole = not column.part and len(item.problem.parts) > 1
        place = column.question, "" if is_whole else item.part(part).id
        worth = self._worth(place)
        if column.stated is not None and abs(column.stated - worth) > ROUNDING:
            # At the top of the file, so that it is reported once and not for each row.
            why = f'The column "{column.heading}" is worth {points_text(worth)} on the paper.'
            self.faults.append(Fault(Place(at.file, 1), why))
            return set()
        points = None if text.lower() in ("clear", *ABSENT) else points_in(text, worth)
        other = self._entries.setdefault(place, _Entry(points, at))
        if other.points != points:
            raise QuizgenError(f"{text} here, but {_text(other.points)} at {other.place}.")
        return {place}

    def _drop_subtotals(self) -> None:
        for (question, part), whole in list(self._entries.items()):
            given = self._points(p for p in self._entries if p[0] == question and p[1])
            if given and not part:
                del self._entries[question, ""]
                if not _adds_up(whole.points or Fraction(0), given):
                    stated = f"{self._assignment.label(question)} is {_text(whole.points)}"
                    why = f"{stated}, but its parts add up to {_sum(given)}."
                    self.faults.append(Fault(whole.place, f"{self._student.id}: {why}"))

    def _total_fault(self, text: str, places: set[PartPlace]) -> str:
        """A total is of its row or, where markers share the questions, of all the rows."""
        try:
            total = points_in(text, self._assignment.plan.points)
        except QuizgenError as error:
            return f"the total: {error}"
        in_row = list(filter(None, self._points(places)))
        if _adds_up(total, in_row) or _adds_up(total, self._points(self._entries)):
            return ""
        if not places:
            return "there is only a total. Give each question's points, or use quizgen override."
        return f"the total is {text}, but the marks add up to {_sum(in_row)}."

    def _points(self, places: Iterable[PartPlace]) -> list[Fraction]:
        entries = filter(None, map(self._entries.get, places))
        return [entry.points for entry in entries if entry.points is not None]

    def _worth(self, place: PartPlace) -> Fraction:
        item = self._paper.item(place[0])
        return item.worth(item.part(place[1])) if place[1] else item.question.points


def _adds_up(total: Fraction, points: Sequence[Fraction]) -> bool:
    return abs(total - sum(points)) <= ROUNDING * (len(points) + 1)


def _sum(points: Sequence[Fraction]) -> str:
    return points_text(sum(points, Fraction(0)))


def _text(points: Fraction | None) -> str:
    return "no mark" if points is None else points_text(points)
