"""new, lint and schema: the template author's commands."""

import typer

app = typer.Typer()
