"""Keeps out of a student's practice the templates that would give away an assignment's keys."""

import time
from collections.abc import Iterator
from pathlib import Path

from quizgen.course.feedback.withholding import solutions_to_withhold
from quizgen.course.online import sitting_of
from quizgen.templates.folder import BUILT_IN
from quizgen.web.course import Course
from quizgen.web.store import Account


def withheld_templates(course: Course, account: Account) -> Iterator[str]:
    for assignment in () if account.is_staff else course.assignments().values():
        plan, student = assignment.plan, course.student_of(account, assignment)
        offered = {id for id in plan.templates if id in course.bank}
        # Anyone can read the built-in ones.
        private = {id for id in offered if not _is_built_in(course.bank.files[id])}
        if not (student and sitting_of(assignment, student).may_see_keys):
            is_coming = plan.deadline.opening and time.time() < plan.deadline.opening.timestamp()
            # To hide a built-in template any sooner would tell the class what the exam is on.
            yield from private if is_coming else offered
        elif private:
            for _, question in solutions_to_withhold(assignment, student):
                yield from private.intersection(plan.question(question).templates)


def _is_built_in(source: Path | bytes) -> bool:
    return isinstance(source, Path) and source.is_relative_to(BUILT_IN)
