"""What the instructor's commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from quizgen.cli.console import progress, say

if TYPE_CHECKING:
    from quizgen.course.assignment import Assignment

FolderArgument = Annotated[
    Path, typer.Argument(metavar="FOLDER", help="The folder that issue wrote.")
]
SectionOption = Annotated[
    str, typer.Option(metavar="NAME", help="Only this section or group of the roster.")
]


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
