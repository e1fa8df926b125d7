"""Keeps out of a student's practice the templates that would give away an assignment's keys."""

import time
from collections.abc import Iterator

from quizgen.course.feedback.withholding import solutions_to_withhold
from quizgen.course.online import note_keys_shown, sitting_of
from quizgen.course.store import key_tags
from quizgen.problems.problem import Problem
from quizgen.web.course import Course
from quizgen.web.store import Account


def withheld_templates(course: Course, account: Account) -> Iterator[str]:
    for assignment in () if account.is_staff else course.assignments().values():
        plan, student = assignment.plan, course.student_of(account, assignment)
        offered = {id for id in plan.templates if id in course.bank}
        # Anyone can read the built-in ones.
        private = {id for id in offered if not course.bank.is_built_in(id)}
        if not (student and sitting_of(assignment, student).may_see_keys):
            is_coming = plan.deadline.opening and time.time() < plan.deadline.opening.timestamp()
            # To hide a built-in template any sooner would tell the class what the exam is on.
            yield from private if is_coming else offered
        elif private:
            for _, question in solutions_to_withhold(assignment, student):
                yield from private.intersection(plan.question(question).templates)


def note_practised(course: Course, account: Account, problem: Problem) -> None:
    """A practice problem may have a key of the student's own paper, which they have then seen."""
    id = problem.template.id
    for assignment in course.assignments().values():
        student = id in assignment.plan.templates and course.student_of(account, assignment)
        if student and sitting_of(assignment, student).may_see_keys:
            tags = key_tags(problem)
            items = assignment.paper(student).items
            if seen := [item.question.id for item in items if tags & key_tags(item.problem)]:
                # A built-in template tells classmates nothing that they could not read anyway.
                is_public = course.bank.is_built_in(id)
                note_keys_shown(assignment, student, () if is_public else seen)
