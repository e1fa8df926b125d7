"""Applies corrected templates, settings and marking rules to the values that were issued."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from pathlib import Path

from graders import Status
from quizgen.bank import Bank, load_bank
from quizgen.batch import Track, spread, untracked
from quizgen.course import people
from quizgen.course.assignment import Assignment
from quizgen.course.handout.folder import write_handout
from quizgen.course.marks import change_at_length, count_stale_late_marks, remark
from quizgen.course.plan import Plan, Question, read_plan
from quizgen.course.roster.students import Student
from quizgen.course.store import Marks, PackedProblem
from quizgen.database import StoreError
from quizgen.errors import QuizgenError
from quizgen.problems.drawing.draw import rekey
from quizgen.problems.problem import Problem
from quizgen.template import Template
from quizgen.words import counted, points_text

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class PartChange:
    """The points of one part, before and after a regrade."""

    question: str
    part: str
    before: Fraction
    after: Fraction
    # What the paper calls it, as in 3(a).
    label: str


@dataclass(frozen=True)
class Change:
    """A student's total before and after a regrade, and the parts that changed."""

    student: Student
    before: Fraction
    after: Fraction
    parts: tuple[PartChange, ...]


@dataclass(frozen=True)
class Regraded:
    """What a regrade changed, or would change."""

    # What is different from what was issued, in words.
    corrections: tuple[str, ...]
    changes: tuple[Change, ...]
    awaiting_review: int


def regrade(
    assignment: Assignment,
    file: PathLike | None = None,
    *,
    bank: PathLike | None = None,
    apply: bool = False,
    reopen: bool = False,
    track: Track = untracked,
) -> Regraded:
    """Lists the marks that today's assignment file, templates and rules change, and may apply them.

    `file` and `bank` default to those that were last issued or applied. `reopen` takes answers
    again from the students who have seen their keys, which a later deadline alone does not.
    """
    work = partial(_regraded, file=file, folder=bank, reopen=reopen, track=track)
    if not apply:
        with assignment.scratch_copy() as scratch, scratch.changing():
            return work(scratch)
    result = change_at_length(assignment, work)
    # Even with no corrections, since an earlier run may have been stopped just here.
    write_handout(assignment, track)
    return result


def remember_sources(assignment: Assignment, file: PathLike | None, bank: PathLike | None) -> None:
    given = {"file": file, "bank": bank}
    assignment.store.set_settings(**{k: str(Path(v).resolve()) for k, v in given.items() if v})


def remembered_bank(assignment: Assignment) -> str | None:
    """The folder of templates that was last given, unless it has gone."""
    folder = assignment.store.setting("bank")
    return folder if folder and Path(folder).is_dir() else None


def _regraded(
    assignment: Assignment,
    file: PathLike | None,
    folder: PathLike | None,
    reopen: bool,
    track: Track,
) -> Regraded:
    store, old, revision = assignment.store, assignment.plan, assignment.refresh()
    remember_sources(assignment, file, folder)
    path, folder = Path(file or store.setting("file")), folder or remembered_bank(assignment)
    bank = load_bank(folder)
    corrections = [note for id in old.templates for note in _update(assignment, bank, id, track)]
    if file or path.exists():
        new = read_plan(path, bank, assignment.templates).in_order_of(old)
    else:
        new = old
        corrections.append(f"{path} has moved. To apply changes to it, give it after the folder.")
    _check_same_questions(path, old, new)
    for question in new.questions:
        if question.tolerances != old.question(question.id).tolerances:
            for template in map(assignment.template, question.templates):
                _rekey(assignment, question, template, track)
    edited = new != old or assignment.refresh() != revision
    store.set_plan(new)
    assignment.protect([path])
    corrections += _edits(old, new)
    if new.deadline != old.deadline and (stale := count_stale_late_marks(assignment, old.deadline)):
        corrections.append(
            f"That lifts Canvas's LATE mark from {counted(stale, 'submission')}. To see who is "
            "still late, grade a new download under another name."
        )
    if reopen or new.deadline != old.deadline:
        corrections += _given_keys(assignment, reopen)
    changes, notes, reviews = [], [], 0
    for before, after in remark(assignment, assignment.directory.students, track):
        changes += _changes(assignment, before, after)
        reviews += _awaited(before) != _awaited(after)
        if after.total is not None and old.points != new.points:
            notes.append(f"{after.student} keeps their total of {points_text(after.total)}.")
    if (changes or reviews) and not edited:
        corrections.append("The rules of marking have changed since this work was graded.")
    return Regraded((*corrections, *notes), tuple(changes), assignment.awaiting_review())


def _given_keys(assignment: Assignment, reopen: bool) -> Iterator[str]:
    shut_out = [one for one in assignment.students if assignment.store.sitting(one).keys_shown]
    for student in shut_out if reopen else ():
        people.reopen(assignment, student)
    if shut_out:
        fate = "are taken again" if reopen else "are not taken, unless you add --reopen"
        yield f"{counted(len(shut_out), 'student')} may have seen their keys. Their answers {fate}."


def _update(assignment: Assignment, bank: Bank, id: str, track: Track) -> Iterator[str]:
    """Takes the bank's version of a template. A built-in one must ask and answer as it did."""
    if id not in bank:
        yield f"There is no template {id} now, so the issued one is kept. Is --bank missing?"
        return
    template, built_in = bank[id], bank.is_built_in(id)
    if template.sources == assignment.template(id).sources:
        return
    try:
        with assignment.changing():
            for question in (q for q in assignment.plan.questions if id in q.templates):
                _rekey(assignment, question, template, track, must_ask_the_same=built_in)
            assignment.store.set_sources(template)
    except QuizgenError as error:
        if not built_in or isinstance(error, StoreError):
            raise
        yield f"The built-in {id} no longer fits what was issued, so the issued one is kept."
    else:
        yield f"The template {id} has changed."


def _rekey(
    assignment: Assignment,
    question: Question,
    template: Template,
    track: Track,
    *,
    must_ask_the_same: bool = False,
) -> None:
    adapted, key = question.adapted(template), (question.id, template.id)
    variants = [v.id for v in assignment.store.variants() if (v.question, v.template) == key]

    def rekeyed(variant: int) -> PackedProblem:
        old = assignment.problem(variant)
        new = rekey(old, adapted)
        if must_ask_the_same and not _asks_the_same(old, new):
            raise QuizgenError(f"{template.id} asks for something else.")
        return PackedProblem.of(new)

    problems = spread(rekeyed, track(variants, f"Keys of {question.id}"), len(variants))
    for variant, problem in zip(variants, problems, strict=True):
        assignment.store.set_problem(variant, problem)


def _asks_the_same(old: Problem, new: Problem) -> bool:
    return all(
        (a.points, a.instruction, a.rules.form) == (b.points, b.instruction, b.rules.form)
        and (a.reference == b.reference or b.check(a.key).status == Status.CORRECT)
        for a, b in zip(old.parts, new.parts, strict=True)
    )


def _awaited(marks: Marks) -> list[tuple[str, str]]:
    return [(mark.question, mark.part) for mark in marks.awaiting_review]


def _check_same_questions(path: Path, old: Plan, new: Plan) -> None:
    if new.versions != old.versions:
        raise QuizgenError(
            f'{path}: "versions" cannot change once papers are dealt. Issue to another folder.'
        )
    before, after = ({q.id: set(q.templates) for q in plan.questions} for plan in (old, new))
    for id in [*before, *after]:
        if id not in after:
            raise QuizgenError(f'{path} lacks the question "{id}". To drop it, give it points: 0.')
        if id not in before:
            raise QuizgenError(f'{path} adds the question "{id}". Add it with quizgen issue.')
        if before[id] != after[id]:
            issued = ", ".join(sorted(before[id]))
            raise QuizgenError(
                f'{path}: "{id}" must keep the templates it was issued with: {issued}.'
            )


def _edits(old: Plan, new: Plan) -> Iterator[str]:
    issued = {question.id: question for question in old.questions}
    for question in new.questions:
        before = issued[question.id]
        if question.points != before.points:
            points = f"{points_text(question.points)} points, not {points_text(before.points)}"
            yield f"{question.id} is worth {points}."
        if question.title != before.title:
            yield f"{question.id} has another title."
        if question.tolerances != before.tolerances:
            yield f"{question.id} has another tolerance."
    if new.deadline != old.deadline:
        yield f"The deadline has changed. {new.deadline}".strip()
    if new.decimal_comma != old.decimal_comma:
        yield f"The decimal mark is a {'comma' if new.decimal_comma else 'point'}."
    if new.instructions != old.instructions:
        yield "The instructions have changed."
    if (new.feedback, new.attempts) != (old.feedback, old.attempts):
        tries = f", with {counted(new.attempts, 'attempt')}" if new.feedback == "immediate" else ""
        yield f"Feedback is {new.feedback}{tries}."
    if new.title != old.title:
        yield f'The title is "{new.title}".'


def _changes(assignment: Assignment, before: Marks, after: Marks) -> list[Change]:
    was = {(part.question, part.part): part.points for part in before.parts}
    parts = tuple(
        PartChange(*place, was[place], part.points, assignment.label(*place, part.template))
        for part in after.parts
        if part.points != was[place := (part.question, part.part)]
    )
    is_changed = parts or before.points != after.points
    return [Change(after.student, before.points, after.points, parts)] if is_changed else []
