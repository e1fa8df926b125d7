"""Turns the answers that were saved online into hand-ins, and so into marks.

A save only rewrites one row, since marking costs several times as much. Marking follows when the
form is posted, when the student pauses or their time ends, and before any command reads marks.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice
from math import inf
from typing import Any

from quizgen.batch import Track, untracked
from quizgen.course.assignment import Assignment
from quizgen.course.marks.counting import counting_answers, in_order
from quizgen.course.marks.recording import record_hand_ins
from quizgen.course.marks.scoring import score
from quizgen.course.online.sitting import OnlineSitting, field_name, sitting_of
from quizgen.course.roster.students import Student
from quizgen.course.store import ONLINE, HandIn, Marks, PartAnswer

_PAUSE_SECONDS = 300
# Few enough that a server's saves hardly wait for the write.
_STUDENTS_TO_A_WRITE = 50


def mark_saved_answers(assignment: Assignment, track: Track = untracked) -> None:
    """Marks whatever anyone has saved and not had marked. It costs nothing if there is none."""
    students = iter(track(students_to_mark(assignment), "Marking"))
    while batch := [sitting_of(assignment, s) for s in islice(students, _STUDENTS_TO_A_WRITE)]:
        _mark(assignment, [(sitting, sitting.unmarked) for sitting in batch])


def students_to_mark(assignment: Assignment, by: float = inf) -> list[Student]:
    """Those with unmarked answers who, at the time `by`, will have paused or run out of time."""
    store = assignment.store
    return list(filter(None, map(store.student_by_id, store.ids_to_mark(by))))


def mark_when_due(assignment: Assignment, student: Student) -> OnlineSitting:
    """As `mark_sitting`, but it leaves any answer that the student could still check at a cost."""
    sitting = sitting_of(assignment, student)
    if not sitting.unmarked:
        return sitting
    if sitting.may_check:
        # Storing it again puts off the next look.
        with assignment.changing():
            return keep(assignment, sitting_of(assignment, student))
    mark_sitting(assignment, sitting)
    return sitting_of(assignment, student)


def mark_sitting(
    assignment: Assignment, sitting: OnlineSitting, fields: Collection[str] | None = None
) -> None:
    """Marks one student's unmarked answers, or those of them that are in `fields`."""
    if wanted := [field for field in sitting.unmarked if fields is None or field in fields]:
        _mark(assignment, [(sitting, wanted)])


def _mark(assignment: Assignment, work: Sequence[tuple[OnlineSitting, Collection[str]]]) -> None:
    hand_ins = [(s.student, new) for s, fields in work for new in _hand_ins(assignment, s, fields)]
    record_hand_ins(assignment, hand_ins)
    with assignment.changing():
        for sitting, fields in work:
            latest = sitting_of(assignment, sitting.student)
            answers = dict(latest.record.answers)
            for field in fields:
                if answers[field].time == sitting.answer(field).time:
                    answers[field] = replace(answers[field], unmarked=False)
            keep(assignment, latest, answers=answers)
            _drop_replaced(assignment, sitting.student)


def _hand_ins(
    assignment: Assignment, sitting: OnlineSitting, fields: Collection[str]
) -> Iterator[HandIn]:
    """Each answer is handed in at the time when it was saved."""
    by_time = defaultdict(list)
    for question, parts in assignment.part_ids(sitting.student).items():
        for part in parts:
            if (field := field_name(question, part)) in fields:
                saved = sitting.answer(field)
                by_time[saved.time].append(PartAnswer(question, part, saved.text))
    for moment, answers in sorted(by_time.items()):
        yield HandIn(ONLINE, tuple(answers), datetime.fromtimestamp(moment, UTC))


def marks_as_checked(assignment: Assignment, student: Student) -> Marks | None:
    """The marks that a student may be told while they can still check answers at a cost.

    A command marks all that is saved, and that total would tell of the unchecked answers for free.
    """
    sitting = sitting_of(assignment, student)
    if not sitting.may_check:
        return assignment.marks_of(student)

    def as_checked(hand_in: HandIn) -> Iterator[PartAnswer]:
        is_handed_in = hand_in.time and hand_in.time <= handed_in
        for answer in hand_in.answers:
            tries = sitting.answer(field_name(answer.question, answer.part)).tries
            if hand_in.source != ONLINE or is_handed_in or answer.text in tries:
                yield answer
            elif tries:
                yield answer._replace(text=tries[-1])

    file = assignment.store.file(student)
    handed_in = datetime.fromtimestamp(sitting.record.handed_in or 0, UTC)
    checked = (replace(one, answers=tuple(as_checked(one))) for one in file.hand_ins)
    told = replace(file, hand_ins=tuple(one for one in checked if one.answers))
    if told == file:
        return assignment.marks_of(student)
    return score(assignment, student, told, file)[0]


def keep(assignment: Assignment, sitting: OnlineSitting, **changes: Any) -> OnlineSitting:
    """Stores changes to a sitting's record. Call it inside the transaction that read the record."""
    record = replace(sitting.record, **changes)
    sitting = replace(sitting, record=record, elsewhere=sitting.elsewhere and not record.answers)
    mark_at = min(sitting.now + _PAUSE_SECONDS, sitting.ends) if sitting.unmarked else None
    assignment.store.set_sitting(sitting.student, record, mark_at)
    return sitting


def _drop_replaced(assignment: Assignment, student: Student) -> None:
    """Keeps one answer to a part for each day or hour of lateness, however often it is changed."""
    file, deadline = assignment.store.file(student), assignment.plan.deadline
    later: set[tuple[str, str, int]] = set()
    replaced = set()
    for hand_in in reversed(in_order(file, deadline)):
        if hand_in.source == ONLINE and hand_in.answers:
            late = deadline.periods_late(hand_in.time, None, file.extension)
            places = {(answer.question, answer.part, late) for answer in hand_in.answers}
            if places <= later:
                replaced.add(hand_in.digest)
            later |= places
    rest = replace(file, hand_ins=tuple(h for h in file.hand_ins if h.digest not in replaced))
    if replaced and counting_answers(rest, deadline) == counting_answers(file, deadline):
        assignment.store.drop_hand_ins(student, replaced)
