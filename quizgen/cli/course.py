"""The instructor's loop, from a roster to a gradebook."""

import typer

app = typer.Typer()
