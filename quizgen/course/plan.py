"""The assignment file: which questions are set, what they are worth and when they are due."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, field_validator

from graders.compare import tolerance_of
from quizgen.course.deadline import Deadline, read_duration, zone_named
from quizgen.errors import Fault, FileError, QuizgenError, suggestion
from quizgen.problems.problem import Problem
from quizgen.template import Template
from quizgen.templates.record_base import OneOrMore, Record
from quizgen.templates.records import Points
from quizgen.words import one_line
from quizgen.yaml_file import YamlFile, read_bytes

MAX_QUESTIONS = 200
MAX_VERSIONS = 26
_ALL_PARTS = "*"
_NO_TITLE = ("", "none", "false", "no", "null", "~")
FeedbackTime = Literal["after-due", "immediate"]


@dataclass(frozen=True)
class Question:
    """One question of an assignment, before any problem is drawn for it."""

    id: str
    # Each student gets one of these.
    templates: tuple[str, ...]
    # What it is worth in this assignment, whichever template is drawn.
    points: Fraction
    # By part id, in place of the templates' own.
    tolerances: Mapping[str, str]
    # In place of the templates' own, which may give away the method. "" is no title at all.
    title: str | None = None

    def title_for(self, problem: Problem) -> str:
        return problem.title if self.title is None else self.title

    def adapted(self, template: Template) -> Template:
        """The template with this question's tolerances, so that draws and keys allow for them."""
        parts = dict(template.parts)
        for id, part in parts.items():
            # One tolerance for a whole question is for its numbers: formulas stay exact.
            general = None if part.record.variables else self.tolerances.get(_ALL_PARTS)
            if tolerance := self.tolerances.get(id, general):
                record = part.record.model_copy(update={"tolerance": tolerance})
                parts[id] = replace(part, record=record, margin=None)
        return replace(template, parts=parts) if self.tolerances else template


@dataclass(frozen=True)
class Plan:
    """What an assignment file says, with its defaults filled in."""

    title: str
    questions: tuple[Question, ...]
    deadline: Deadline
    decimal_comma: bool
    # Markdown with TeX, shown above the questions.
    instructions: str = ""
    # How many different papers there are. None gives each student their own.
    versions: int | None = None
    # When a server shows marks, and how often a part may be tried if that is at once.
    feedback: FeedbackTime = "after-due"
    attempts: int = 3

    @property
    def points(self) -> Fraction:
        return sum((question.points for question in self.questions), Fraction(0))

    @property
    def templates(self) -> list[str]:
        return sorted({id for question in self.questions for id in question.templates})

    def in_order_of(self, issued: "Plan") -> "Plan":
        """With issued questions under the numbers that they have, and any others after them."""
        numbers = {question.id: k for k, question in enumerate(issued.questions)}
        questions = sorted(self.questions, key=lambda q: numbers.get(q.id, len(numbers)))
        return replace(self, questions=tuple(questions))

    def question(self, id: str) -> Question:
        """By its id, or else its number on the paper."""
        by_id = {question.id: question for question in self.questions}
        if id not in by_id and id.isdecimal() and 1 <= int(id[:9]) <= len(self.questions):
            return self.questions[int(id) - 1]
        if id not in by_id:
            raise QuizgenError(f'There is no question "{id}". {suggestion(id, by_id)}')
        return by_id[id]


def _under(key: str) -> BeforeValidator:
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str) else value)


class QuestionRecord(Record):
    """An entry under `questions`, as it is written."""

    id: str = ""
    title: str | None = None
    template: str = ""
    one_of: OneOrMore[str] = Field(default=[])
    points: Points | None = None
    repeat: int = Field(default=1, ge=1, le=MAX_QUESTIONS)
    tolerance: Annotated[dict[str, str], _under(_ALL_PARTS)] = Field(default={})

    @field_validator("tolerance")
    @classmethod
    def _tolerances(cls, given: dict[str, str]) -> dict[str, str]:
        return {part: tolerance_of(text).text for part, text in given.items()}


class AssignmentRecord(Record):
    """An assignment file, as it is written."""

    title: str = ""
    questions: OneOrMore[Annotated[QuestionRecord, _under("template")]]
    due: str = ""
    timezone: str = ""
    late: str = ""
    decimal: Literal["point", "comma"] = "point"
    instructions: str = ""
    titles: Literal["templates", "none"] = "templates"
    versions: int | None = Field(default=None, ge=1, le=MAX_VERSIONS)
    opens: str = ""
    time_limit: str = ""
    feedback: FeedbackTime = "after-due"
    attempts: int = Field(default=Plan.attempts, ge=1, le=100)


def read_plan(path: Path, bank: Mapping[str, Template], issued: Mapping[str, Template]) -> Plan:
    """Templates that were `issued` stand in for the bank's. Raises FileError with every fault."""
    file = YamlFile(str(path), read_bytes(path))
    record = file.record(AssignmentRecord)
    deadline = Deadline(record.due, record.timezone, record.late, record.opens, record.time_limit)
    faults = list(_deadline_faults(file, deadline))
    questions: dict[str, Question] = {}
    times_set: Counter[str] = Counter()
    for position, entry in enumerate(record.questions):
        try:
            question = _question(entry, bank, issued)
            if entry.title is not None or record.titles == "none":
                own = one_line(entry.title or "")
                question = replace(question, title="" if own.lower() in _NO_TITLE else own)
            for _ in range(entry.repeat):
                times_set[question.id] += 1
                count = times_set[question.id]
                id = f"{question.id}-{count}" if count > 1 else question.id
                if id.casefold() in questions or (entry.id and count > entry.repeat):
                    raise QuizgenError(f'Two questions have the id "{question.id}". Change one.')
                questions[id.casefold()] = replace(question, id=id)
        except FileError as error:
            faults += error.faults
        except QuizgenError as error:
            faults.append(Fault(file.place("questions", position), str(error)))
    plan = Plan(
        title=one_line(record.title) or path.stem,
        questions=tuple(questions.values()),
        deadline=deadline,
        decimal_comma=record.decimal == "comma",
        instructions=record.instructions.strip(),
        versions=record.versions,
        feedback=record.feedback,
        attempts=record.attempts,
    )
    if not faults and not (plan.points and len(questions) <= MAX_QUESTIONS):
        message = f"Set from 1 to {MAX_QUESTIONS} questions, worth more than 0 points in all."
        faults.append(Fault(file.place("questions"), message))
    if faults:
        raise FileError(faults)
    return plan


def _deadline_faults(file: YamlFile, deadline: Deadline) -> Iterator[Fault]:
    """Reads each setting in turn, since a later one may depend on an earlier."""
    try:
        key = "timezone"
        if deadline.timezone:
            zone_named(deadline.timezone)
        key = "due"
        due = deadline.time
        key = "opens"
        if deadline.opening and due and deadline.opening > due:
            raise ValueError("This is after the due time")
        key = "time_limit"
        if deadline.time_limit:
            read_duration(deadline.time_limit)
        key = "late"
        if deadline.late and deadline.policy and not due:
            raise ValueError('A late policy needs a time, as in "due: 2026-09-21 23:59"')
    except ValueError as error:
        yield Fault(file.place(key), f"{error}.")


def _question(
    entry: QuestionRecord, bank: Mapping[str, Template], issued: Mapping[str, Template]
) -> Question:
    if bool(entry.template) == bool(entry.one_of):
        raise QuizgenError('A question needs either "template" or "one_of".')
    ids = tuple(dict.fromkeys(entry.one_of or [entry.template]))
    chosen = [issued.get(id) or bank[id] for id in ids]
    id = entry.id.strip() or ids[0]
    if not re.fullmatch(r"\w[\w./ -]{0,99}", id):
        raise QuizgenError(f'"{id}" cannot be a question id. Give an id of letters and digits.')
    parts = [part for template in chosen for part in template.parts]
    for part in entry.tolerance.keys() - {_ALL_PARTS, *parts}:
        raise QuizgenError(f'{id} has no part "{part}". {suggestion(part, parts)}')
    totals = {sum(Fraction(p.record.points) for p in t.parts.values()) for t in chosen}
    if entry.points is None and len(totals) > 1:
        raise QuizgenError('These templates differ in points, so give the question its "points".')
    points = Fraction(totals.pop() if entry.points is None else entry.points)
    return Question(id, ids, points, entry.tolerance)
