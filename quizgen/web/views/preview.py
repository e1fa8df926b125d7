"""For staff: a student's own page, on which answers are read and marked, but never stored."""

from dataclasses import replace

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from quizgen.course import online
from quizgen.course.assignment import Paper
from quizgen.course.store import SavedAnswer, SittingRecord
from quizgen.web.access import staff_only
from quizgen.web.pages import sheet
from quizgen.web.views.staff import student_in_request

blueprint = staff_only(
    Blueprint("preview", __name__, url_prefix="/staff/assignments/<name>/preview")
)


@blueprint.route("", methods=["GET", "POST"])
def show(name: str) -> str:
    assignment, student = student_in_request(name)
    sitting, paper = online.sitting_of(assignment, student), assignment.paper(student)
    states = _states(sitting, paper, marked=request.method == "POST")
    return sheet.sheet_page(sitting, paper, states, preview=True)


@blueprint.post("/save")
def save(name: str) -> ResponseReturnValue:
    assignment, student = student_in_request(name)
    sitting, paper = online.sitting_of(assignment, student), assignment.paper(student)
    states = _states(sitting, paper, marked=False)
    return {"fields": {field: state for field, state in states.items() if field in request.form}}


def _states(
    sitting: online.OnlineSitting, paper: Paper, *, marked: bool
) -> dict[str, sheet.FieldState]:
    """As if what is typed, and nothing else, had been saved, and with `marked` checked too."""
    answers = {
        name: SavedAnswer(text, tries=(text,) if marked and text.strip() else ())
        for name, text in sheet.typed_in_request().texts.items()
    }
    plan = replace(sitting.plan, feedback="immediate" if marked else "after-due")
    sitting = replace(sitting, plan=plan, record=SittingRecord(answers=answers))
    return sheet.field_states(sitting, online.fields_of(paper, plan.decimal_comma))


@blueprint.get("/files/<int:number>/<path:file>")
def data_file(name: str, number: int, file: str) -> ResponseReturnValue:
    assignment, student = student_in_request(name)
    return sheet.file_download(sheet.files_of(assignment.paper(student), number), file)
