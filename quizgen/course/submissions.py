"""Submissions as they were read, and the questions and parts that their labels stand for."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from string import ascii_lowercase
from typing import NamedTuple

from quizgen.course.answer_file import read_answer_files
from quizgen.course.assignment import Assignment
from quizgen.course.columns import squeezed
from quizgen.course.students import Student


class Answer(NamedTuple):
    question: str
    part: str
    text: str
    # What a spreadsheet seems to have done to it, or "".
    suspicion: str = ""


@dataclass(frozen=True)
class Submission:
    # The file, and the row of a table.
    source: str
    # All that it names its student by.
    identifiers: tuple[str, ...]
    answers: Sequence[Answer]
    time: datetime | None = None
    # The id and title that an answer file states. A table states none.
    assignment: str | None = None
    title: str = ""
    strays: tuple[str, ...] = ()


class Stored(NamedTuple):
    digest: str
    source: str
    answers: list[Answer]
    time: datetime | None
    marked_late: bool | None
    # Its time or, if it has none, when it was graded.
    order: float


def submissions_in(source: str, text: str) -> list[Submission]:
    """One for each answer file in a text."""
    return [
        Submission(
            source=source,
            identifiers=(file.student,),
            answers=[
                Answer(q, *pair) for q, parts in file.answers.items() for pair in parts.items()
            ],
            assignment=file.assignment,
            title=file.title,
            strays=file.strays,
        )
        for file in read_answer_files(text)
    ]


def stored_submissions(assignment: Assignment, student: Student) -> list[Stored]:
    """The earliest first."""
    rows = assignment.store.rows(
        "SELECT digest, source, answers, time, marked_late, received FROM submissions"
        " WHERE student = ? ORDER BY id",
        student.id,
    )
    found = []
    for digest, source, data, stated, marked_late, received in rows:
        answers = [Answer(*answer) for answer in json.loads(data)]
        time = datetime.fromisoformat(stated) if stated else None
        order = assignment.plan.deadline.instant(time) if time else received
        found.append(Stored(digest, source, answers, time, marked_late, order))
    return sorted(found, key=lambda stored: stored.order)


class Labels:
    """A question is named by its id or number, and a part by its id or letter."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._questions = {question.id: question for question in assignment.plan.questions}

    def parts_of(self, student: Student) -> dict[str, list[str]]:
        rows = self._assignment.store.rows(
            "SELECT p.question, template FROM papers p JOIN variants v ON v.id = p.variant"
            " WHERE student = ?",
            student.id,
        )
        return {question: list(self._assignment.template(id).parts) for question, id in rows}

    def place(self, answer: Answer, parts: dict[str, list[str]]) -> tuple[str, str] | None:
        """The ids of the question and part, among one student's `parts`."""
        if answer.part in parts.get(answer.question, ()):
            return answer.question, answer.part
        question = self._question(answer.question)
        label = answer.part
        if not question or not label:
            question, label = self.heading(f"{answer.question} {answer.part}") or (question, label)
        if not question:
            return None
        own = parts[question]
        letters = dict(zip(ascii_lowercase, own, strict=False))
        same = [id for id in own if id == label] or [
            p for p in own if squeezed(p) == squeezed(label)
        ]
        if len(same) == 1 or (not label and len(own) == 1):
            return question, (same or own)[0]
        return (
            (question, letters[key]) if (key := squeezed(label)) in letters and not same else None
        )

    def heading(self, text: str) -> tuple[str, str] | None:
        """The question and part that head a column. A remark may follow them."""
        if re.search(r"(?i)^(points|feedback) - |\[(score|feedback)\]\s*$", text):
            return None
        cuts = [m.start() for m in re.finditer(r"[:()\[]|\s[-–—]\s|\.\s|$", text[:300])]
        for cut in reversed(cuts):
            if found := self._headings.get(squeezed(text[:cut])):
                return next(iter(found)) if len(found) == 1 else None
        return None

    def _question(self, label: str) -> str:
        if label in self._questions:
            return label
        found = self._question_names.get(squeezed(label), [])
        return found[0] if len(found) == 1 else ""

    @cached_property
    def _question_names(self) -> dict[str, list[str]]:
        by_id, others = defaultdict(list), defaultdict(list)
        for number, (id, question) in enumerate(self._questions.items(), 1):
            by_id[squeezed(id)].append(id)
            for name in {f"{number}", f"q{number}", f"question{number}", *question.templates}:
                others[squeezed(name)].append(id)
        return others | by_id

    @cached_property
    def _headings(self) -> dict[str, set[tuple[str, str]]]:
        headings, loose = defaultdict(set), defaultdict(set)
        for name, ids in self._question_names.items():
            for id in ids:
                templates = map(self._assignment.template, self._questions[id].templates)
                for own in (list(template.parts) for template in templates):
                    for letter, part in zip(ascii_lowercase.ljust(len(own)), own, strict=False):
                        headings[name + squeezed(part)].add((id, part))
                        loose[name + letter].add((id, letter))
                        loose[squeezed(part)].add((id, part))
                    if len(own) == 1:
                        headings[name].add((id, ""))
        return loose | headings
