"""feedback and export."""

from __future__ import annotations

import codecs
import io
import re
import sys
from contextlib import ExitStack
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from quizgen.cli.common import example
from quizgen.cli.console import progress, say
from quizgen.cli.course.common import FolderArgument, SectionOption, opened
from quizgen.errors import QuizgenError
from quizgen.words import counted, fraction_in

if TYPE_CHECKING:
    from quizgen.course.assignment import Assignment
    from quizgen.course.feedback.content import Feedback
    from quizgen.export.term import TotalRule

app = typer.Typer()

_TEXT_WIDTH = 80
MarksFormat = Literal["csv", "xlsx", "json"]
_FORMATS: dict[str, MarksFormat] = {".xlsx": "xlsx", ".json": "json"}


@app.command(
    epilog=example(
        "feedback quiz2", "feedback quiz2 --zip feedback.zip", "feedback quiz2 --student s001"
    )
)
def feedback(
    folder: FolderArgument,
    out: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Default: feedback, inside the folder.")
    ] = None,
    zip_file: Annotated[
        Path | None,
        typer.Option("--zip", metavar="FILE", help="Write one zip, which the LMS returns in bulk."),
    ] = None,
    worksheet: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Moodle's, to reach those who uploaded nothing to it."),
    ] = None,
    student: Annotated[
        str | None, typer.Option(metavar="ID", help="Show this student's here, and write nothing.")
    ] = None,
    solutions: Annotated[
        bool | None,
        typer.Option(
            "--solutions/--no-solutions",
            help="Keys and working. Default: only where nobody can still copy them.",
        ),
    ] = None,
) -> None:
    """Write each student a page with their marks, mistakes and worked solutions."""
    from quizgen.course.feedback import FOLDER_NAME, feedback_text, write_feedback
    from quizgen.course.feedback.withholding import withheld_note
    from quizgen.terminal.text import make_console, show

    if student and (out or zip_file):
        raise QuizgenError("--student shows feedback here, so it takes no --out or --zip.")
    if worksheet and not zip_file:
        raise QuizgenError("--worksheet names the files of a --zip.")
    with opened(folder) as assignment:
        if student:
            show(make_console(), feedback_text(assignment, student, solutions=solutions))
            return
        if zip_file:
            say(*_write_zip(assignment, zip_file, worksheet, solutions))
        if out or not zip_file:
            out = out or folder / FOLDER_NAME
            paths = write_feedback(assignment, out, solutions=solutions, track=progress)
            say(f"Wrote {counted(len(paths), 'page')} to {out}. Give each student only their own.")
        if solutions is None and (note := withheld_note(assignment)):
            say(note)
        if solutions is not False:
            say("Once a page has keys, grade holds its student's later work for you to accept.")
        if waiting := assignment.awaiting_review():
            say(f"Still awaiting review, and shown so: {counted(waiting, 'answer')}.")


def _write_zip(
    assignment: Assignment, path: Path, worksheet: Path | None, solutions: bool | None
) -> list[str]:
    from rich.console import Console

    from quizgen.course.feedback import feedback_markdown, feedback_page, feedback_pages
    from quizgen.export.feedback_zip import FeedbackZip
    from quizgen.terminal.text import show

    def as_text(feedback: Feedback) -> str:
        text = io.StringIO()
        show(Console(file=text, width=_TEXT_WIDTH, color_system=None), feedback_markdown(feedback))
        return re.sub(r"(?m) +$", "", text.getvalue())

    archive = FeedbackZip(assignment, worksheet)
    form = as_text if archive.takes_text else feedback_page
    pages = feedback_pages(assignment, solutions=solutions, form=form, track=progress)
    return archive.write(path, pages)


@app.command(
    epilog=example(
        'export quiz2 --gradebook gradebook.csv --column "Quiz 2" --out upload.csv',
        "export quiz2 --out marks.xlsx",
        "export week1 week2 week3 --drop-lowest 1 --out term.xlsx",
    )
)
def export(
    folders: Annotated[
        list[Path], typer.Argument(metavar="FOLDER...", help="One assignment, or a term's.")
    ],
    gradebook: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The LMS's gradebook, or Moodle's grading worksheet."),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="One for each assignment. Default: their titles."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: print CSV or JSON.")
    ] = None,
    format: Annotated[
        MarksFormat | None, typer.Option(help="Without a gradebook. Default: by --out, or csv.")
    ] = None,
    section: SectionOption = "",
    missing: Annotated[
        Literal["skip", "zero"], typer.Option(help="For students with no mark.")
    ] = "skip",
    scale: Annotated[
        bool, typer.Option("--scale", help="Scale the marks to the column's maximum.")
    ] = False,
    out_of: Annotated[
        list[str] | None,
        typer.Option(metavar="N", help="The column's maximum, which Moodle leaves out."),
    ] = None,
    existing: Annotated[
        Literal["stop", "keep", "replace"],
        typer.Option(help="Where the column holds a different grade."),
    ] = "stop",
    drop_lowest: Annotated[
        int,
        typer.Option(metavar="N", min=0, help="Leave each student's N lowest out of the total."),
    ] = 0,
    keep: Annotated[
        list[Path] | None, typer.Option(metavar="FOLDER", help="Never drop this one.")
    ] = None,
    weights: Annotated[
        str, typer.Option(metavar="N,N,...", help="What each is worth. Default: its points.")
    ] = "",
    total_column: Annotated[
        str, typer.Option(metavar="NAME", help="The gradebook's column for the total.")
    ] = "",
) -> None:
    """Make the file to upload to an LMS, or a table of marks.

    Several assignments give each one's points and the total.
    """
    from quizgen.course.roster.sections import in_section
    from quizgen.export.gradebook import fill_gradebook
    from quizgen.export.marks import export_marks
    from quizgen.export.term import Term, export_term
    from quizgen.files import write_file

    if gradebook and (format or not out):
        raise QuizgenError("With --gradebook, give --out and no --format: it keeps its own.")
    if gradebook and out and out.suffix.lower() in (".xlsx", ".ods"):
        raise QuizgenError(f"An upload is a CSV file. Give --out {out.with_suffix('.csv')}.")
    if not gradebook and (column or total_column or scale or out_of or existing != "stop"):
        raise QuizgenError(
            "--column, --total-column, --scale, --out-of and --existing need a --gradebook."
        )
    format = format or _FORMATS.get(out.suffix.lower() if out else "", "csv")
    if format == "xlsx" and not out:
        raise QuizgenError("A workbook cannot be printed. Give --out and a file name.")
    zero, rule = missing == "zero", _total_rule(folders, drop_lowest, weights, keep or [])
    with ExitStack() as stack:
        assignments = [stack.enter_context(opened(folder)) for folder in folders]
        for assignment in assignments:
            stack.enter_context(assignment.reading())
        term = Term(assignments, rule, progress)
        notes = [f"Wrote {out}."] if out else []
        if section and not gradebook:
            term.limit_to(in_section(list(term.standings), section))
        if gradebook and out:
            upload = fill_gradebook(
                term,
                gradebook,
                column,
                total_column=total_column,
                section=section,
                missing_zero=zero,
                scale=scale,
                out_of=list(map(_number_in, out_of or ())),
                existing=existing,
            )
            is_total_alone = len(column or ()) == 1 < len(folders)
            unmarked = () if is_total_alone else term.notes_on_unmarked(zero)
            content, notes = upload.content, [*unmarked, *upload.notes, upload.how_to_import(out)]
            if (drop_lowest or weights) and not (total_column or is_total_alone):
                notes.append("No total is in it. To upload one, name its --total-column.")
        elif len(folders) > 1 or weights:
            content = export_term(term, format, missing_zero=zero)
            notes = [*term.notes_on_totals(zero), *notes]
        else:
            content = export_marks(assignments[0], format, missing_zero=zero, section=section)
            notes = [*term.notes_on_unmarked(zero), *notes]
        notes += term.notes_on_review()
        inputs = [path for each in assignments for path in each.inputs]
    if out:
        write_file(out, content, inputs=[*inputs, *filter(None, [gradebook])])
    else:
        sys.stdout.buffer.write(content.removeprefix(codecs.BOM_UTF8))
        sys.stdout.flush()
    say(*notes, err=not out)


def _total_rule(folders: list[Path], drop_lowest: int, weights: str, keep: list[Path]) -> TotalRule:
    from quizgen.export.term import TotalRule

    places = [folder.resolve() for folder in folders]
    for folder in keep:
        if folder.resolve() not in places:
            raise QuizgenError(f"--keep {folder} is not one of the assignments given.")
    worths = [_number_in(text) for text in re.split(r"[,;:%\s]+", weights) if text]
    return TotalRule(drop_lowest, worths, {places.index(folder.resolve()) for folder in keep})


def _number_in(text: str) -> Fraction:
    """A weight or a maximum as a person types it: 2, 1.5, 1,5 or 4/3."""
    if (number := fraction_in(text.replace(",", "."), longest=29)) is None:
        raise QuizgenError(f'"{text}" is not a number, such as 2 or 1.5.')
    return number
