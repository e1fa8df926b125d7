"""For staff: the answers that need a person. Several markers can work on them at once."""

from collections import Counter
from fractions import Fraction

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.course import review
from quizgen.course.assignment import Assignment
from quizgen.course.marks import share_in
from quizgen.course.online import stamp
from quizgen.course.review import Case
from quizgen.course.store import PartMark
from quizgen.errors import QuizgenError
from quizgen.web.access import current_course, staff_only
from quizgen.web.lock import in_turns
from quizgen.web.views.staff import staff_page, student_in_request

blueprint = staff_only(Blueprint("review", __name__, url_prefix="/staff/assignments/<name>/review"))
_CASES_TO_A_PAGE = 10


def _name_of(mark: PartMark) -> str:
    """Names the very answer that a marker saw, so that a newer one is not judged in its place."""
    return stamp(f"{mark.question}.{mark.part}", mark.answer)


@blueprint.get("")
def queue(name: str) -> str:
    return _queue_page(current_course().assignment(name))


def _queue_page(assignment: Assignment, trouble: str = "") -> str:
    groups = review.grouped(assignment, in_turns(assignment.store.students_awaiting_review()))
    waiting = [(group.label, case) for group in groups for case in group.cases]
    counts, label = Counter(each for each, _ in waiting), request.args.get("part", "")
    label = label if label in counts else ""
    cases = [(each, case) for each, case in waiting if label in ("", each)]
    shown = [
        (each, case, _name_of(case.mark), assignment.paper(case.student).item(case.mark.question))
        for each, case in in_turns(cases[:_CASES_TO_A_PAGE])
    ]
    return staff_page(
        "review.html", assignment, counts=counts, label=label, cases=shown, trouble=trouble
    )


@blueprint.post("")
def decide(name: str) -> ResponseReturnValue:
    assignment, student = student_in_request(name)
    marks = assignment.marks_of(student) or abort(409, "The mark has been withdrawn.")
    mark = next((m for m in marks.parts if _name_of(m) == request.args.get("answer")), None)
    try:
        if not mark:
            raise QuizgenError(f"{student}: a newer answer has come in.")
        if (button := request.form.get("do")) == "read":
            review.read_as(assignment, Case(student, mark), request.form.get("meant", ""))
        elif settled := review.decide(assignment, [Case(student, mark)], _share(button, mark)):
            raise QuizgenError(settled[0])
    except QuizgenError as error:
        return _queue_page(assignment, str(error)), 409
    return redirect(url_for(".queue", part=request.args.get("part") or None), 303)


def _share(button: str | None, mark: PartMark) -> Fraction:
    if button in ("all", "none"):
        return Fraction(button == "all")
    return share_in(request.form.get("points", ""), mark.possible)
