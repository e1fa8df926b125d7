"""Which questions show only their marks, since more would hand somebody an answer."""

import time
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from math import inf

from quizgen.course.assignment import Assignment
from quizgen.course.online import OnlineSitting, sitting_of
from quizgen.course.roster.students import Student


def solutions_to_withhold(
    assignment: Assignment, student: Student | None = None, now: datetime | None = None
) -> set[tuple[str, str]]:
    """Each student id and question id, or those of one `student`, whose solution must wait.

    It waits while the student is answering online or has an extension, and while a classmate with
    the same key to any part can hand in. The question's other keys and mistakes lead to that one.
    """
    now = now or datetime.fromtimestamp(time.time(), UTC)
    store, deadline = assignment.store, assignment.plan.deadline
    extensions, marked = store.extensions(), store.ids_marked()
    done = marked | {one.id for one in assignment.excused()}
    lateness = cache(lambda extension: deadline.periods_late(now, None, extension))
    is_worthless = cache(lambda late: deadline.penalty(late) == 1)
    limit = deadline.limit.total_seconds() if deadline.limit else inf
    # One query spares a page from reading the sittings of a whole class that has finished.
    finished = cache(lambda: store.ids_finished(now.timestamp(), limit))

    @cache
    def is_answering(id: str) -> bool:
        who = store.student_by_id(id)
        return bool(who and _is_under_way(sitting_of(assignment, who, now.timestamp())))

    def can_hand_in(id: str) -> bool:
        """Anyone can until their deadline, and then whoever is not done, while it earns points."""
        late = lateness(extensions.get(id))
        if not late and (deadline.due or id in extensions):
            return True
        if is_worthless(late):
            return False
        if id not in done:
            return True
        # A server takes late answers only under a late policy.
        return bool(deadline.late or not late) and id not in finished() and is_answering(id)

    withheld = set()
    for sharers in store.sharers(student):
        ids = {id for id, _ in sharers}
        # Of any two who are still working, each has a classmate who is.
        working = set(islice(filter(can_hand_in, ids), 2)) if len(ids) > 1 else set()
        withheld |= {(id, question) for id, question in sharers if working - {id}}
    for id in filter(is_answering, [student.id] if student else marked):
        withheld |= {(id, question.id) for question in assignment.plan.questions}
    return {place for place in withheld if not student or place[0] == student.id}


def _is_under_way(sitting: OnlineSitting) -> bool:
    """One who was given an extension or a new clock is expected to go on, started or not."""
    is_extended = sitting.terms.due != sitting.plan.deadline.time and not sitting.is_past_due
    is_expected = is_extended or bool(sitting.record.answers)
    return sitting.phase == "open" or (sitting.phase == "ready" and is_expected)
