"""Keeps out of a student's practice the templates that would give away an assignment's keys."""

import time
from collections.abc import Iterator
from pathlib import Path

from quizgen.course.online import sitting_of
from quizgen.templates.folder import BUILT_IN
from quizgen.web.course import Course
from quizgen.web.store import Account


def withheld_templates(course: Course, account: Account) -> Iterator[str]:
    for assignment in () if account.is_staff else course.assignments().values():
        student = course.student_of(account, assignment)
        if student and sitting_of(assignment, student).may_see_keys:
            continue
        opening = assignment.plan.deadline.opening
        is_coming = opening and time.time() < opening.timestamp()
        for id in assignment.plan.templates:
            source = course.bank.files.get(id)
            # To hide a built-in template any sooner would tell the class what the exam is on.
            if not (is_coming and isinstance(source, Path) and source.is_relative_to(BUILT_IN)):
                yield id
