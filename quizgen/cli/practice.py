"""practice and progress: the student's commands."""

import typer

app = typer.Typer()
