"""report: what a class misunderstood."""

from pathlib import Path
from typing import Annotated

import typer

from quizgen.cli.common import example
from quizgen.cli.console import progress, say
from quizgen.cli.course.common import FolderArgument, opened

app = typer.Typer()


@app.command(epilog=example("report quiz2", "report quiz2 --out quiz2-report.html"))
def report(
    folder: FolderArgument,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The page to write. FOLDER/report.html, by default."),
    ] = None,
) -> None:
    """Show what the class misunderstood, here and as an HTML page."""
    from quizgen.course.report import class_report, write_report
    from quizgen.terminal.report_summary import show_report
    from quizgen.terminal.text import make_console

    with opened(folder) as assignment:
        found = class_report(assignment, progress)
        page = write_report(assignment, found, out)
    show_report(make_console(), found)
    say("", f"The whole report, with plots, is in {page}")
