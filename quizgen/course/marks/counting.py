"""Which of a student's answers count, and how late each one is."""

from dataclasses import replace
from datetime import datetime
from itertools import groupby
from math import inf
from typing import NamedTuple

from quizgen.course.deadline import Deadline
from quizgen.course.store import (
    MISPLACED,
    ONLINE,
    PartAnswer,
    PartPlace,
    RecordedHandIn,
    StudentFile,
)


class CountingAnswer(NamedTuple):
    """The answer that counts for one part."""

    answer: PartAnswer = PartAnswer("", "", "")
    # Days or hours.
    late: int = 0


def in_order(file: StudentFile, deadline: Deadline) -> list[RecordedHandIn]:
    """The earliest first, each with the latest correction of its time or LATE mark.

    Work with no time comes after all that was graded in earlier runs, so that a mended file
    counts, and before the timed work of its own run.
    """
    by_digest: dict[str, RecordedHandIn] = {}
    for new in file.hand_ins:
        if old := by_digest.get(new.amends):
            by_digest[old.digest] = replace(
                old, time=new.time, marked_late=new.marked_late, receipt=new.receipt, due=new.due
            )
        else:
            by_digest[new.digest] = new
    ranks: dict[str, tuple[float, int, bool, int, bool]] = {}
    latest = -inf
    for run, hand_ins in groupby(by_digest.values(), lambda hand_in: hand_in.run):
        before = latest
        for one in hand_ins:
            moment = deadline.instant(one.time) if one.time else before if run else one.received
            latest = max(latest, moment)
            upload = int(one.receipt) if one.receipt.isdecimal() else 0
            timed, late = bool(run and one.is_timed), bool(run and one.marked_late)
            ranks[one.digest] = moment, run, timed, upload, late
    return sorted(by_digest.values(), key=lambda hand_in: ranks[hand_in.digest])


def due_for(file: StudentFile, deadline: Deadline) -> datetime | None:
    """The student's own deadline, or else that of the class."""
    due = max(filter(None, (deadline.time, file.extension)), key=deadline.instant, default=None)
    return due and deadline.as_stated(due)


def is_stale(hand_in: RecordedHandIn, due: datetime | None, deadline: Deadline) -> bool:
    """Whether it has a LATE mark for a deadline that has since been put back to `due`."""
    if not (hand_in.marked_late and hand_in.due and due):
        return False
    return deadline.instant(due) > deadline.instant(hand_in.due)


def lateness(hand_in: RecordedHandIn, file: StudentFile, deadline: Deadline) -> int:
    if ruling := file.ruling("late"):
        return int(ruling.value or 0)
    if is_stale(hand_in, due_for(file, deadline), deadline):
        return 0
    return deadline.periods_late(hand_in.time, hand_in.marked_late, file.extension)


def counting_answers(file: StudentFile, deadline: Deadline) -> dict[PartPlace, CountingAnswer]:
    """For each part the latest answer counts. One that is merely repeated keeps its first time."""
    counting: dict[PartPlace, CountingAnswer] = {}
    # The run of each answer that is on time only for want of a time.
    untimed: dict[PartPlace, int] = {}
    # A server's page does not show what came by file, so emptying a field cannot take that back.
    by_file: dict[PartPlace, CountingAnswer] = {}
    for hand_in in in_order(file, deadline):
        late = lateness(hand_in, file, deadline)
        for answer in hand_in.answers:
            place, new = (answer.question, answer.part), CountingAnswer(answer, late)
            old = counting.get(place)
            outranks = hand_in.is_timed and answer.is_placed and untimed.get(place) == hand_in.run
            if old and not outranks:
                # Work too late to earn anything does not take the place of work that did.
                new = _updated(old, new) if deadline.penalty(late) < 1 else old
            if hand_in.source == ONLINE:
                new = new if new.answer.text else by_file.get(place, new)
            elif new.answer.text == answer.text:
                by_file[place] = new
            counting[place] = new
            if outranks or not old or old.answer.text != new.answer.text:
                untimed[place] = hand_in.run if hand_in.run and not hand_in.is_timed else -1
    return counting


def _updated(before: CountingAnswer, after: CountingAnswer) -> CountingAnswer:
    old, new = before.answer, after.answer
    if old.is_placed and not new.is_placed:
        # A table of other questions has no column for this one, which casts no doubt on it.
        return (
            before._replace(answer=old.beside(new.text)) if new.suspicion == MISPLACED else before
        )
    return before._replace(answer=new) if new.text == old.text else after
