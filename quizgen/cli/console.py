"""What commands print as they work."""

import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
_SECONDS_BEFORE_A_BAR = 0.7


def progress(items: Sequence[T], label: str) -> Iterator[T]:
    """Shows a bar once work has gone on for a while, in a terminal only."""
    started = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - started > _SECONDS_BEFORE_A_BAR and sys.stderr.isatty():
            yield from _with_a_bar(items, done, label)
            return
        yield item


def _with_a_bar(items: Sequence[T], done: int, label: str) -> Iterable[T]:
    from rich.markup import escape
    from rich.progress import track

    from quizgen.terminal.text import make_console

    console, rest = make_console(stderr=True), items[done:]
    return track(rest, escape(label), len(items), done, console=console, transient=True)


def say(*lines: object, err: bool = False) -> None:
    """Prints text that may come from a student, so that it cannot act on the terminal."""
    from quizgen.render.characters import printable

    stream = sys.stderr if err else sys.stdout
    encoding = stream.encoding or "utf-8"
    for line in lines:
        text = printable(str(line))
        print(text.encode(encoding, "replace").decode(encoding), file=stream)


def is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
