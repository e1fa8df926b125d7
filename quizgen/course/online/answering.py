"""What a student can do in an online sitting: start, save, check, hand in and finish.

Each is one transaction, so two tabs, or two processes of a server, cannot race each other.
"""

import hashlib
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from graders import ReadError, Rules, Status
from quizgen.course.assignment import Assignment, Item, Paper
from quizgen.course.marks import record_hand_ins
from quizgen.course.online.saved import keep, mark_sitting
from quizgen.course.online.sitting import OnlineSitting, field_name, sitting_of
from quizgen.course.roster.students import Student
from quizgen.course.store import ONLINE, HandIn, SavedAnswer
from quizgen.errors import QuizgenError
from quizgen.problems.part import Part
from quizgen.problems.result import PartResult

# Why a text was not saved: another tab has saved something newer, the part takes no more
# answers, or the text is longer than any answer may be.
Refusal = Literal["conflict", "locked", "too long"]
_INSTANT = 1e-5


class SittingClosed(QuizgenError):
    """An answer came before the assignment opened, or after the student's time."""


class AnswerField(NamedTuple):
    """A part of a student's paper, with the rules by which it is read."""

    item: Item
    part: Part
    rules: Rules


@dataclass(frozen=True)
class Typed:
    """What a page sends: texts by the names of their fields, and what the page knows."""

    texts: Mapping[str, str]
    # Random, for each loading of the page.
    tab: str = ""
    # The `stamp` of each answer as the page last had it from the server.
    seen: Collection[str] = ()
    # Rises with each request, so that one that was delayed cannot undo a later one.
    sequence: int = 0


def stamp(field: str, text: str) -> str:
    return hashlib.sha256(f"{field}\n{text}".encode()).hexdigest()[:10]


def fields_of(paper: Paper, decimal_comma: bool) -> dict[str, AnswerField]:
    return {
        field_name(item.question.id, part.id): AnswerField(
            item, part, (part.with_decimal_comma if decimal_comma else part).rules
        )
        for item in paper.items
        for part in item.problem.parts
    }


def start(assignment: Assignment, student: Student, now: float | None = None) -> OnlineSitting:
    """Starts the clock, if the assignment is open and it has not been started."""
    sitting = sitting_of(assignment, student, now)
    if sitting.phase != "ready":
        return sitting
    with _answering(assignment, student, sitting.now) as sitting:
        return sitting


def save(
    assignment: Assignment,
    student: Student,
    fields: Mapping[str, AnswerField],
    typed: Typed,
    now: float | None = None,
) -> tuple[OnlineSitting, dict[str, Refusal]]:
    """Whatever is not refused is on disk when this returns. It tells nothing of the keys."""
    with _answering(assignment, student, now) as sitting:
        changed: dict[str, SavedAnswer] = {}
        refusals: dict[str, Refusal] = {}
        for name in typed.texts.keys() & fields.keys():
            text, old = _tidied(typed.texts[name], fields[name].rules), sitting.answer(name)
            is_own = bool(typed.tab) and old.tab == typed.tab
            is_behind = typed.sequence < old.sequence if is_own else stamp(name, text) in typed.seen
            if text == old.text or is_behind:
                continue
            if len(text) > fields[name].rules.max_length:
                refusals[name] = "too long"
            elif is_locked(sitting, fields[name]):
                refusals[name] = "locked"
            elif old.text and not is_own and stamp(name, old.text) not in typed.seen:
                refusals[name] = "conflict"
            else:
                # Later than the answer before, even if the clock has been set back.
                moment = max(sitting.now, old.time + _INSTANT)
                new = replace(old, text=text, time=moment, tab=typed.tab, sequence=typed.sequence)
                changed[name] = replace(new, unmarked=True)
        if not changed:
            return sitting, refusals
        # Recorded first, so that a stray key that is then deleted does not make an answer late.
        late, olds = sitting.lateness(sitting.now), sitting.record.answers
        earlier = [n for n in sitting.unmarked if late and sitting.lateness(olds[n].time) < late]
        mark_sitting(assignment, sitting, changed.keys() & earlier)
        return keep(assignment, sitting, answers={**olds, **changed}), refusals


def hand_in(assignment: Assignment, student: Student, now: float | None = None) -> None:
    """Marks all that is saved. The student may still change it."""
    with _answering(assignment, student, now) as sitting:
        answers, is_late = dict(sitting.record.answers), sitting.lateness(sitting.now)
        # What the page shows replaces any file sent since it was saved, unless that makes it late.
        for name, answer in sitting.record.answers.items():
            if answer.text and answer.time < sitting.now and not is_late:
                answers[name] = replace(answer, time=sitting.now, unmarked=True)
        sitting = keep(assignment, sitting, handed_in=sitting.now, answers=answers)
    _mark_sheet(assignment, sitting)


def finish(assignment: Assignment, student: Student, now: float | None = None) -> None:
    """Ends the sitting for good, so that its marks may be shown."""
    with _answering(assignment, student, now) as sitting:
        if not sitting.may_finish:
            raise QuizgenError("Marks are shown after the due time.")
        sitting = keep(assignment, sitting, keys_shown=sitting.now)
    _mark_sheet(assignment, sitting)


def _mark_sheet(assignment: Assignment, sitting: OnlineSitting) -> None:
    """An empty sheet that is handed in scores 0, where one that is only opened has no mark."""
    mark_sitting(assignment, sitting)
    if not assignment.store.is_marked(sitting.student.id):
        empty = HandIn(ONLINE, (), datetime.fromtimestamp(sitting.now, UTC))
        record_hand_ins(assignment, [(sitting.student, empty)])


def restart(assignment: Assignment, student: Student) -> None:
    """For staff: a new clock, from when the student next opens it. Answers and attempts stay."""
    with assignment.changing():
        keep(assignment, sitting_of(assignment, student), started=None)


def note_keys_shown(assignment: Assignment, student: Student, questions: Iterable[str]) -> None:
    """Ends a student's sitting for good. If they are answering, they keep the time they had."""
    with assignment.changing():
        sitting = sitting_of(assignment, student)
        moment = sitting.now
        if sitting.phase == "open" and sitting.terms.time_limit:
            moment = sitting.ends
        elif sitting.phase == "open" and not sitting.is_past_due:
            moment = sitting.late_from
        if not sitting.record.keys_shown:
            keep(assignment, sitting, keys_shown=moment)
        for question in questions:
            assignment.store.give_out_keys(student, question, sitting.now)


def check(
    assignment: Assignment,
    student: Student,
    fields: Mapping[str, AnswerField],
    now: float | None = None,
) -> None:
    """With immediate feedback, spends an attempt on each of these that has a new, saved answer."""
    with _answering(assignment, student, now) as sitting:
        if not sitting.is_immediate:
            raise QuizgenError("This assignment shows no marks until it is over.")
        for name, field in fields.items():
            if new := _tried(sitting, field):
                answers = {**sitting.record.answers, name: new}
                sitting = replace(sitting, record=replace(sitting.record, answers=answers))
        sitting = keep(assignment, sitting)
        checked = [name for name in fields if is_checked(sitting.answer(name))]
        mark_sitting(assignment, sitting, checked)


def results_of(sitting: OnlineSitting, item: Item, **latest: str) -> Mapping[str, PartResult]:
    """The marks of the answers that were last checked. Those merely saved have no part in them."""
    texts = {
        part.id: tries[-1]
        for part in item.problem.parts
        if (tries := sitting.answer(field_name(item.question.id, part.id)).tries)
    } | latest
    if not (texts and sitting.is_immediate):
        return {}
    results = item.problem.grade(texts, decimal_comma=sitting.plan.decimal_comma).parts
    return {id: results[id] for id in texts}


def is_checked(answer: SavedAnswer) -> bool:
    return answer.tries[-1:] == (answer.text,)


def attempts_left(sitting: OnlineSitting, field: AnswerField) -> int:
    """A choice has fewer attempts than options, or trying them all would earn its points."""
    allowed = sitting.plan.attempts
    if field.rules.kind == "choice":
        allowed = min(allowed, max(1, len(field.rules.options) - 1))
    return max(0, allowed - _answer_in(sitting, field).spent)


def is_locked(
    sitting: OnlineSitting, field: AnswerField, results: Mapping[str, PartResult] | None = None
) -> bool:
    """Whether a part has been found right, or has used its attempts."""
    if not sitting.is_immediate:
        return False
    if not attempts_left(sitting, field):
        return True
    if not is_checked(_answer_in(sitting, field)):
        return False
    return (results or results_of(sitting, field.item))[field.part.id].status == Status.CORRECT


def _tidied(text: str, rules: Rules) -> str:
    lines = text.strip().splitlines()
    return ("\n" if rules.control == "paragraph" else " ").join(lines)


def _answer_in(sitting: OnlineSitting, field: AnswerField) -> SavedAnswer:
    return sitting.answer(field_name(field.item.question.id, field.part.id))


def _tried(sitting: OnlineSitting, field: AnswerField) -> SavedAnswer | None:
    """The answer once it has been checked, or None if there is nothing to check."""
    answer, rules = _answer_in(sitting, field), field.rules
    if not answer.text or is_checked(answer) or not attempts_left(sitting, field):
        return None
    try:
        doubt = rules.doubt_about(answer.text)
    except ReadError:
        return None
    if rules.kind == "text":
        return replace(answer, tries=(answer.text,))
    tries = (*(text for text in answer.tries if text != answer.text), answer.text)
    if answer.text in answer.tries:
        return replace(answer, tries=tries)
    result = results_of(sitting, field.item, **{field.part.id: answer.text})[field.part.id]
    if result.near_miss and not answer.had_near_miss:
        return replace(answer, tries=tries, had_near_miss=True)
    # An unreadable answer is free, unless the page warned of its form: "not marked" may then
    # tell the student that its value is right.
    if (result.status == Status.INVALID and not doubt) or result.other_reading:
        return replace(answer, tries=tries[-sitting.plan.attempts - 2 :])
    return replace(answer, tries=tries, spent=answer.spent + 1)


@contextmanager
def _answering(
    assignment: Assignment, student: Student, now: float | None
) -> Iterator[OnlineSitting]:
    """The time is taken before the wait for other writers, which is not the student's to bear."""
    now = time.time() if now is None else now
    with assignment.changing():
        sitting = sitting_of(assignment, student, now)
        if sitting.phase == "ready":
            sitting = keep(assignment, sitting, started=now)
        if sitting.phase == "waiting":
            raise SittingClosed("This assignment is not open yet.")
        if sitting.phase == "closed":
            raise SittingClosed("This assignment has closed. What was saved before then counts.")
        yield sitting
