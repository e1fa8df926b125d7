"""practice and progress: the student's commands."""

from typing import Annotated

import typer

from quizgen.cli.common import BankOption, example

app = typer.Typer()


@app.command(epilog=example("practice", "practice poisson/total --count 3"))
def practice(
    name: Annotated[str | None, typer.Argument(metavar="[TOPIC or ID]")] = None,
    count: Annotated[int | None, typer.Option(min=1, metavar="N")] = None,
    seed: Annotated[int | None, typer.Option(min=0, metavar="N")] = None,
    bank: BankOption = None,
) -> None:
    """Work through fresh problems, and be told what went wrong."""
    from quizgen import load_bank
    from quizgen.practice.session import practise

    practise(load_bank(bank), name, count, seed)
