"""pool: questions for an LMS to draw and mark by itself."""

import typer

app = typer.Typer()
