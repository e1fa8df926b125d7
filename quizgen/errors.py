"""Errors that are the user's to mend. The CLI prints them without a traceback."""

import difflib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple


class QuizgenError(ValueError):
    """An error that is the user's to mend. Its message says where it is and why."""


class Place(NamedTuple):
    """A line of a file."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Fault(NamedTuple):
    """One thing that is wrong in a file."""

    place: Place
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class FileError(QuizgenError):
    """All that is wrong with a template or another YAML file, each fault led by file:line."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__(faults)
        self.faults = tuple(sorted(set(faults)))

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))

    @classmethod
    def at(cls, place: Place, message: str) -> "FileError":
        return cls([Fault(place, message)])


@contextmanager
def located(where: object) -> Iterator[None]:
    """Leads the message of any error inside with where it arose, such as a file."""
    try:
        yield
    except QuizgenError as error:
        raise QuizgenError(f"{where}: {error}" if where else str(error)) from None


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else a few of them."""
    options = list(known)
    tails = [name for name in options if word.lower() in (name.lower(), name.rpartition("/")[2])]
    if close := tails or difflib.get_close_matches(word[:100], options, n=1):
        return f"Did you mean {close[0]}?"
    return f"Choose from: {', '.join(options)}." if 0 < len(options) <= 24 else ""
