"""What the instructor's commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from quizgen.cli.console import progress, say
from quizgen.errors import QuizgenError

if TYPE_CHECKING:
    from quizgen.course.assignment import Assignment

FolderArgument = Annotated[
    Path, typer.Argument(metavar="FOLDER", help="The folder that issue wrote.")
]
SectionOption = Annotated[
    str, typer.Option(metavar="NAME", help="Only this section or group of the roster.")
]


def points_in(text: str) -> Fraction:
    """A number as a person types it: 2, 1.5, 1,5 or 4/3."""
    try:
        if len(text) < 30 and "e" not in text.lower():
            return Fraction(text.replace(",", "."))
    except (ValueError, ZeroDivisionError):
        pass
    raise QuizgenError(f'"{text}" is not a number of points, such as 2 or 1.5.')


@contextmanager
def opened(folder: Path) -> Iterator["Assignment"]:
    """For a command that reads or changes marks: what was saved online is marked first."""
    from quizgen.course.assignment import open_assignment
    from quizgen.course.online import mark_saved_answers

    with open_assignment(folder) as assignment:
        mark_saved_answers(assignment, progress)
        yield assignment


def remind_of_outputs(folder: Path) -> None:
    if (folder / "feedback").is_dir():
        say(f"Feedback was written before this. Bring it up to date: quizgen feedback {folder}")
