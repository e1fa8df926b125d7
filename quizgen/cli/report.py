"""report: what a class misunderstood."""

import typer

app = typer.Typer()
