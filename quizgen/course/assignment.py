"""An issued assignment: its students, their problems and their marks.

with open_assignment("quiz2") as quiz:
    for paper in quiz.papers():
        print(paper.student.code, [item.problem.question for item in paper.items])
    for marks in quiz.marks():
        print(marks.student.id, marks.points, [part.mistakes for part in marks.parts])
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Self

from quizgen.bank import Bank
from quizgen.course.deadline import Terms, with_extra_time
from quizgen.course.plan import Plan, Question
from quizgen.course.roster.sections import in_section, section_names
from quizgen.course.roster.students import Directory, Student
from quizgen.course.store import HandIn, Marks, Store
from quizgen.errors import QuizgenError
from quizgen.problems.part import Part
from quizgen.problems.problem import Problem
from quizgen.render.paper.content import part_label
from quizgen.template import Template
from quizgen.words import listed

_PROBLEMS_KEPT = 256


@dataclass(frozen=True)
class Item:
    """One question as one student got it."""

    # `question.id` names it in answers, and `question.points` is what it is worth.
    question: Question
    problem: Problem
    # The same for students who have the same problem.
    variant: int

    @property
    def title(self) -> str:
        """The one to show, which is "" if the assignment gives the question none."""
        return self.question.title_for(self.problem)

    def find_part(self, name: str) -> Part | None:
        """By its id, or else its letter on the paper."""
        parts = self.problem.parts
        letters = {part_label(k).strip("()"): part for k, part in enumerate(parts)}
        return next((p for p in parts if p.id == name), letters.get(name.strip("()").lower()))

    def part(self, name: str) -> Part:
        if part := self.find_part(name):
            return part
        parts = [f"{part_label(k)} {part.id}" for k, part in enumerate(self.problem.parts)]
        raise QuizgenError(f'{self.question.id} has no part "{name}". It has {listed(parts, 26)}.')

    def worth(self, part: Part) -> Fraction:
        """A part's points in this assignment. `part.points` is only its weight in the problem."""
        return self.question.points * part.points / self.problem.points


@dataclass(frozen=True)
class Paper:
    """One student's questions, in the order of their numbers."""

    student: Student
    items: tuple[Item, ...]

    @property
    def version(self) -> str:
        """Its letter, in an assignment with `versions`, or ""."""
        return self.student.version_name

    def item(self, question_id: str) -> Item:
        return next(item for item in self.items if item.question.id == question_id)


class Assignment:
    """An open assignment. It keeps what it has read until the store says that this has changed."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.folder = store.path.parent
        self._revisions = store.revisions()
        self._templates: dict[str, Template] = {}
        # The problem of a variant. A server reads the same ones for every save.
        self.problem = lru_cache(_PROBLEMS_KEPT)(lambda id: store.problem(id, self.template))

    def __reduce__(self) -> tuple[type["Assignment"], tuple[Store]]:
        """For a worker process, which reads what it needs from its own copy of the store."""
        return Assignment, (self.store,)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.store.close()

    @cached_property
    def id(self) -> str:
        """Random and public. Answer files carry it."""
        return self.store.setting("id")

    @cached_property
    def plan(self) -> Plan:
        """The title, questions, points, deadline and decimal mark."""
        return self.store.plan()

    @cached_property
    def directory(self) -> Directory:
        """The whole class, the withdrawn included. To find one student, `student` is quicker."""
        return Directory(self.store.students())

    @cached_property
    def students(self) -> tuple[Student, ...]:
        """In roster order, without those who have been withdrawn."""
        return tuple(student for student in self.directory.students if not student.withdrawn)

    @property
    def sections(self) -> list[str]:
        return section_names(self.students)

    def in_section(self, name: str) -> list[Student]:
        """Raises QuizgenError, with the sections that there are, if it has nobody."""
        return in_section(self.students, name)

    def terms(self, student: Student | str) -> Terms:
        """When a student may work, with their own deadline and extra time."""
        deadline, file = self.plan.deadline, self.store.file(self.student(student))
        due, limit = deadline.time, deadline.limit
        if due and (own := file.extension):
            due = max(due, own.replace(tzinfo=own.tzinfo or deadline.zone))
        if limit and (extra := file.ruling("extra")):
            limit = with_extra_time(limit, extra.value or "")
        return Terms(deadline.opening, due, limit)

    def label(self, question_id: str, part_id: str = "", template_id: str = "") -> str:
        """What the paper calls a part, as in 3(a), or a whole question."""
        number = self.plan.questions.index(self.plan.question(question_id)) + 1
        if not part_id:
            return str(number)
        return f"{number}{part_label(list(self.template(template_id).parts).index(part_id))}"

    def student(self, who: Student | str) -> Student:
        """The student whom any of their identifiers, or their code, names."""
        return Directory(self.store.students_like([who])).get(who) if isinstance(who, str) else who

    @property
    def inputs(self) -> list[Path]:
        """The files that it was made and marked from, for `write_file` to protect."""
        return [self.store.path, *map(Path, self.store.inputs())]

    def protect(self, paths: Iterable[Path]) -> None:
        """Remembers inputs, so that no later command writes over them."""
        new = {str(path.resolve()) for path in paths}
        with self.changing():
            self.store.set_settings(inputs=sorted(new.union(self.store.inputs())))

    def template(self, template_id: str) -> Template:
        """As it was issued, or last regraded. `.mistakes` has each mistake's title."""
        if template_id not in self._templates:
            self._templates[template_id] = Bank(self.store.sources(template_id))[template_id]
        return self._templates[template_id]

    @property
    def templates(self) -> dict[str, Template]:
        return {id: self.template(id) for id in self.plan.templates}

    def paper(self, student: Student | str) -> Paper:
        student = self.student(student)
        ids = {question: variant.id for question, variant in self.store.paper(student).items()}
        items = (Item(q, self.problem(ids[q.id]), ids[q.id]) for q in self.plan.questions)
        return Paper(student, tuple(items))

    def papers(self) -> Iterator[Paper]:
        """One at a time, in roster order."""
        return map(self.paper, self.students)

    def part_ids(self, student: Student) -> dict[str, list[str]]:
        """The parts of each question on a student's paper, at less cost than the paper."""
        variants = self.store.paper(student)
        return {id: list(self.template(variant.template).parts) for id, variant in variants.items()}

    def marks_of(self, student: Student | str) -> Marks | None:
        """None for a student with no submission and no override."""
        return self.store.marks(self.student(student))

    def marks(self) -> Iterator[Marks]:
        """Of the students who have any, one at a time, in roster order."""
        return filter(None, map(self.marks_of, self.students))

    def hand_ins(self, student: Student) -> Sequence[HandIn]:
        """In the order in which they were recorded."""
        return self.store.file(student).hand_ins

    def has_override(self, student: Student) -> bool:
        return self.store.file(student).has_override

    def held(self) -> dict[Student, list[tuple[str, str]]]:
        """The source of each piece of work that cannot be marked yet, and the reason."""
        return self.store.holds()

    def missing(self) -> list[Student]:
        """The students who have no mark, no work that is held, and no excuse."""
        return self.store.students_missing()

    def excused(self) -> list[Student]:
        return self.store.students_excused()

    def awaiting_review(self) -> int:
        """How many answers a person must still look at."""
        return self.store.count_awaiting_review()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Holds off other commands' changes, so that all that is read agrees."""
        with self.store.transaction():
            self.refresh()
            yield

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Waits for any other writer, then makes all the changes inside or none."""
        try:
            with self.store.transaction(write=True):
                self.refresh()
                yield
        finally:
            self.refresh()

    def refresh(self) -> str:
        """Forgets whatever has changed in the store, and returns the revision of the questions."""
        old, self._revisions = self._revisions, self.store.revisions()
        if self._revisions[0] != old[0]:
            vars(self).pop("plan", None)
            self._templates.clear()
            self.problem.cache_clear()
        if self._revisions[1] != old[1]:
            vars(self).pop("directory", None)
            vars(self).pop("students", None)
        return self._revisions[0]

    def scratch_copy(self) -> "Assignment":
        """A copy that holds nobody up, and whose changes are gone once it is closed."""
        scratch = Assignment(self.store.scratch_copy())
        if scratch.refresh() == self.refresh():
            scratch._templates.update(self._templates)
        return scratch


def open_assignment(folder: str | os.PathLike[str], *, served: bool = False) -> Assignment:
    """While it is open as `served`, no command that reads it holds up the saving of an answer."""
    store = Store(Path(folder))
    if served:
        store.serve()
    return Assignment(store)
