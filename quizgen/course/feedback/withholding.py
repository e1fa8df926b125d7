"""Which questions show only their marks, since more would hand somebody an answer."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from math import inf

from quizgen.course.assignment import Assignment
from quizgen.course.online import OnlineSitting, sitting_of
from quizgen.course.roster.students import Student
from quizgen.words import counted, listed


def solutions_to_withhold(
    assignment: Assignment, student: Student | None = None, now: datetime | None = None
) -> set[tuple[str, str]]:
    """Each student id and question id, or those of one `student`, whose solution must wait.

    It waits while the student is answering online or has an extension, and while a classmate with
    the same key to any part can hand in. The question's other keys and mistakes lead to that one.
    """
    waiting = (place for places, _ in _waits(assignment, student, now) for place in places)
    return {place for place in waiting if not student or place[0] == student.id}


def withheld_note(assignment: Assignment) -> str:
    """Tells staff whom solutions wait for and how to release them, or is ""."""
    waiting: set[str] = set()
    awaited: set[str] = set()
    with assignment.reading():
        marked = assignment.store.ids_marked()
        for places, working in _waits(assignment, None, None):
            if ids := marked.intersection(id for id, _ in places):
                waiting |= ids
                awaited |= working
    if not waiting:
        return ""
    return (
        f"Solutions are left out of {counted(len(waiting), 'page')}, since they would give answers "
        f"to those who can still hand in: {listed(sorted(awaited))}. To stop waiting for an absent "
        "student, excuse them or override their total. To wait for nobody: quizgen feedback "
        "FOLDER --solutions"
    )


def _waits(
    assignment: Assignment, student: Student | None, now: datetime | None
) -> Iterator[tuple[list[tuple[str, str]], set[str]]]:
    """The student ids and question ids of solutions that wait, with the ids that they wait for."""
    now = now or datetime.fromtimestamp(time.time(), UTC)
    store, deadline = assignment.store, assignment.plan.deadline
    extensions, marked = store.extensions(), store.ids_marked()
    done = marked | {one.id for one in assignment.excused()}
    lateness = cache(lambda extension: deadline.periods_late(now, None, extension))
    is_worthless = cache(lambda late: deadline.penalty(late) == 1)
    # With no late policy, a server takes nothing late. Only a class that uses files is waited for.
    is_late_unexpected = not deadline.late and store.is_answered_online()
    limit = deadline.limit.total_seconds() if deadline.limit else inf
    # One query spares a page from reading the sittings of a whole class that has finished.
    unfinished = cache(lambda: store.ids_unfinished(now.timestamp(), limit))

    def is_too_late(late: int) -> bool:
        return is_worthless(late) or bool(late and is_late_unexpected)

    @cache
    def is_answering(id: str) -> bool:
        who = store.student_by_id(id)
        return bool(who and _is_under_way(sitting_of(assignment, who, now.timestamp())))

    def can_hand_in(id: str, is_out: bool) -> bool:
        """Anyone can until their deadline, and then whoever is not done, while it earns points."""
        late = lateness(extensions.get(id))
        if not late and (deadline.due or id in extensions):
            return True
        # Once a key is out, to hide it again protects nothing, and `grade` holds late files.
        if is_out or is_too_late(late):
            return False
        return id not in done or (id in unfinished() and is_answering(id))

    # A whole class asks for its pages as an exam ends, when only extensions can hold a key back.
    among = extensions if is_too_late(lateness(None)) else None
    for tag, sharers in store.sharers(student, among).items():
        if len(ids := {id for id, _ in sharers}) > 1:
            is_out = store.is_out(tag)
            found = (id for id in ids if can_hand_in(id, is_out))
            # Of any two who are still working, each has a classmate who is.
            if working := set(islice(found, 2 if student else None)):
                yield [place for place in sharers if working != {place[0]}], working
    for id in filter(is_answering, [student.id] if student else marked):
        yield [(id, question.id) for question in assignment.plan.questions], {id}


def _is_under_way(sitting: OnlineSitting) -> bool:
    """One who was given an extension or a new clock is expected to go on, started or not."""
    is_extended = sitting.terms.due != sitting.plan.deadline.time and not sitting.is_past_due
    is_expected = is_extended or bool(sitting.record.answers)
    return sitting.phase == "open" or (sitting.phase == "ready" and is_expected)
