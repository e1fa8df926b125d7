"""print: problem sets on paper."""

import typer

app = typer.Typer()
