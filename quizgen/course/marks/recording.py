"""The one way in for students' answers and instructors' rulings. Both update the marks."""

import hashlib
import json
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from quizgen.batch import Track, spread, untracked
from quizgen.course.assignment import Assignment
from quizgen.course.deadline import Deadline
from quizgen.course.marks.counting import due_for, in_order, is_stale, lateness
from quizgen.course.marks.scoring import score
from quizgen.course.roster.students import Student
from quizgen.course.store import HandIn, Marks, PackedMarks, RecordedHandIn, Ruling, StudentFile
from quizgen.render.characters import printable


@dataclass(frozen=True)
class Receipt:
    """What became of one hand-in."""

    # The source of an identical one that was already recorded, in which case this was not.
    repeats: str | None
    # The source of the latest one with other answers, or "", and whether that counts over this.
    rival: str
    rival_counts: bool
    # Days or hours.
    late: int


@dataclass(frozen=True)
class _Draft:
    """What is to be written for a student, if their file is still `before`."""

    before: StudentFile
    new: Sequence[RecordedHandIn]
    marks: PackedMarks | None
    receipts: Iterator[Receipt]


def record_hand_ins(
    assignment: Assignment, hand_ins: Sequence[tuple[Student, HandIn]], track: Track = untracked
) -> list[Receipt]:
    """Records and marks one run, of one hand-in or a class's: all of it, or none.

    The marking comes first, and other writers are held off only while the results are written.
    """
    by_student = defaultdict(list)
    for student, hand_in in hand_ins:
        by_student[student].append(hand_in)
    revision, store = assignment.refresh(), assignment.store
    runs = track(list(by_student.items()), "Marking")
    drafted = spread(lambda run: _draft(assignment, *run), runs, len(by_student))
    drafts = dict(zip(by_student, drafted, strict=True))
    with assignment.changing():
        regraded = assignment.refresh() != revision
        for student, draft in drafts.items():
            if regraded or store.file(student) != draft.before:
                drafts[student] = draft = _draft(assignment, student, by_student[student])
            for new in draft.new:
                store.add_hand_in(student, new)
            if draft.new:
                store.set_marks(student, draft.marks)
    return [next(drafts[student].receipts) for student, _ in hand_ins]


def record_rulings(
    assignment: Assignment, student: Student, rulings: Sequence[Ruling]
) -> Marks | None:
    """Returns the student's marks after them."""
    with assignment.changing():
        before = assignment.store.file(student)
        after = replace(before, rulings=(*before.rulings, *rulings))
        marks, packed = score(assignment, student, after, before)
        assignment.store.add_rulings(student, rulings)
        assignment.store.set_marks(student, packed)
    return marks


def set_extension(assignment: Assignment, student: Student, due: datetime | None) -> None:
    """Follows an LMS's extension, or its lack of one, unless the instructor gave a later one."""
    with assignment.changing():
        file, instant = assignment.store.file(student), assignment.plan.deadline.instant
        # Only the instructor's own has a reason.
        own = file.extension if (given := file.ruling("due")) and given.reason else None
        if file.extension != due and not (own and (not due or instant(due) <= instant(own))):
            ruling = Ruling("due", due.isoformat() if due else None, "")
            record_rulings(assignment, student, [ruling])


def remark(
    assignment: Assignment, students: Sequence[Student], track: Track = untracked
) -> Iterator[tuple[Marks, Marks]]:
    """Marks all of their work by today's keys and rules, which only a regrade should.

    It yields the marks before and after, for each student who has both.
    """

    def afresh(student: Student) -> tuple[Marks | None, Marks | None, PackedMarks | None]:
        file = assignment.store.file(student)
        return assignment.marks_of(student), *score(assignment, student, file, None)

    marked = spread(afresh, track(students, "Marking"), len(students))
    for student, (before, after, packed) in zip(students, marked, strict=True):
        assignment.store.set_marks(student, packed)
        if before and after:
            yield before, after


def count_stale_late_marks(assignment: Assignment, old: Deadline) -> int:
    """How many LATE marks counted under the `old` deadline, and do not under today's."""
    new = assignment.plan.deadline
    return sum(
        is_stale(hand_in, due_for(file, new), new) > is_stale(hand_in, due_for(file, old), old)
        for file in map(assignment.store.file, assignment.students)
        for hand_in in in_order(file, new)
    )


def _draft(assignment: Assignment, student: Student, hand_ins: Sequence[HandIn]) -> _Draft:
    deadline = assignment.plan.deadline
    before = file = assignment.store.file(student)
    run, due = max((old.run for old in file.hand_ins), default=0) + 1, due_for(file, deadline)
    outcomes: list[tuple[RecordedHandIn, str | None]] = []
    for hand_in, digest in zip(hand_ins, _digests(hand_ins), strict=True):
        fields = vars(replace(hand_in, source=printable(hand_in.source)))
        new = RecordedHandIn(**fields, digest=digest, received=time.time(), run=run, due=due)
        recorded = {old.digest: old for old in file.hand_ins}
        same = recorded.get(digest)
        if same and same.source != new.source and is_stale(same, due, deadline):
            # Another download still says LATE, so that holds for the moved deadline too.
            new = replace(new, digest=f"{digest} {due}", amends=same.amends or digest)
            same = recorded.get(new.digest)
        elif not same:
            new = replace(new, amends=_amended(new, file, deadline))
        if not same:
            file = replace(file, hand_ins=(*file.hand_ins, new))
        outcomes.append((same or new, same.source if same else None))
    order = in_order(file, deadline)
    receipts = [_receipt(*outcome, order, file, deadline) for outcome in outcomes]
    added = file.hand_ins[len(before.hand_ins) :]
    marks = score(assignment, student, file, before)[1] if added else None
    return _Draft(before, added, marks, iter(receipts))


def _digest(hand_in: HandIn) -> str:
    stated = hand_in.time.isoformat() if hand_in.time else None
    identity = [_texts(hand_in), stated, hand_in.marked_late, hand_in.receipt]
    return hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:32]


def _digests(run: Sequence[HandIn]) -> Iterator[str]:
    """Going back to earlier answers, further down one table or folder, is a new hand-in."""
    history: list[str] = []
    for hand_in in run:
        digest = _digest(hand_in)
        if history[-1:] != [digest]:
            history.append(digest)
        yield digest if hand_in.time else digest + "+" * (history.count(digest) - 1)


def _texts(hand_in: HandIn) -> list[tuple[str, str, str, bool]]:
    return [(a.question, a.part, a.text, a.is_placed) for a in hand_in.answers]


def _amended(new: HandIn, file: StudentFile, deadline: Deadline) -> str:
    """The digest of a copy that lacked a time, or had a LATE mark that is now gone, or ""."""
    if new.marked_late is False:
        as_late = _digest(replace(new, marked_late=True))
        if late := next((old for old in file.hand_ins if old.digest == as_late), None):
            return late.amends or as_late
    if not new.is_timed:
        return ""
    for old in reversed(in_order(file, deadline)):
        if old.is_timed:
            break
        if _texts(old) == _texts(new):
            return old.digest
    return ""


def _receipt(
    own: RecordedHandIn,
    repeats: str | None,
    order: Sequence[RecordedHandIn],
    file: StudentFile,
    deadline: Deadline,
) -> Receipt:
    position = next(k for k, one in enumerate(order) if one.digest == (own.amends or own.digest))
    # Of two that disagree, only the one recorded second is told of the other.
    known = {one.digest for one in file.hand_ins[: file.hand_ins.index(own)]}
    texts = {answer[:2]: answer.text for answer in own.answers if answer.is_placed}
    rivals = [
        k
        for k, other in enumerate(order)
        if (repeats is not None or other.digest in known)
        and any(texts.get(a[:2], a.text) != a.text for a in other.answers if a.is_placed)
    ]
    rival = order[rivals[-1]].source if rivals else ""
    late = lateness(order[position], file, deadline)
    return Receipt(repeats, rival, bool(rivals) and rivals[-1] > position, late)
