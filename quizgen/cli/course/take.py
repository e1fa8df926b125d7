"""take: the student's way through a handout."""

from pathlib import Path
from typing import Annotated

import typer

from quizgen.cli.common import example
from quizgen.cli.console import is_interactive
from quizgen.errors import QuizgenError

app = typer.Typer()


@app.command(epilog=example("take handout --student s001"))
def take(
    pack: Annotated[
        Path, typer.Argument(metavar="PACK", help="The handout: its folder, zip or pack.json.")
    ],
    student: Annotated[
        str | None, typer.Option(metavar="ID", help="Your login, email or student number.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The answer file to write or go on with.")
    ] = None,
    blank: Annotated[
        bool, typer.Option("--blank", help="Ask nothing: show the problems and write the file.")
    ] = False,
) -> None:
    """Answer an assignment, and get one file to hand in.

    Each answer is saved at once, so you can stop and run this again to go on.
    """
    from quizgen.course.handout.pack import read_pack
    from quizgen.course.handout.taking import Sitting
    from quizgen.terminal.taking import Walk

    handout = read_pack(pack)
    if student is None and not is_interactive():
        raise QuizgenError("Say who you are, with --student and your login, email or number.")
    sitting = Sitting(handout, student or typer.prompt("Your login, email or number"), out)
    sitting.save()
    Walk(sitting, asks=not blank, interactive=is_interactive()).run()
