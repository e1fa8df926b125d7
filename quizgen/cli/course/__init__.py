"""The instructor's loop, from a roster to a gradebook."""

import typer

from quizgen.cli.course import export, grade, issue, override, report, review, take

app = typer.Typer()
for commands in (issue, take, grade, review, override, export, report):
    app.add_typer(commands.app)
