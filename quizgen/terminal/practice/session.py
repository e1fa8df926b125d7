"""Passes typed lines to a practice session, and prints what it says."""

import io
import sys
from contextlib import suppress

from rich.console import Console

from quizgen.practice.session import Session
from quizgen.practice.tutor import Tutor
from quizgen.render.characters import printable
from quizgen.terminal.problem_view import show_messages
from quizgen.terminal.text import make_console, show

_LONGEST_ECHO = 200


def practise(tutor: Tutor, count: int | None = None, *, exam: bool = False) -> None:
    """Runs until `count` problems are done, or the student stops."""
    console, session, keyboard = make_console(), Session(tutor), None
    show_messages(console, session.start(count, exam=exam))
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and not console.is_dumb_terminal:
        # Imported here because a pipe has no use for it, and it is slow to load.
        from quizgen.terminal.practice.keyboard import Keyboard

        keyboard = Keyboard(console)
    elif isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    with suppress(EOFError, KeyboardInterrupt):
        while not session.over:
            if keyboard:
                line = keyboard.read(session.prompt)
            else:
                # Nobody is watching a pipe, so it never waits between problems.
                line = "" if session.mode == "pause" else _piped_line(console)
            show_messages(console, session.send(line))
    if not session.over:
        show_messages(console, session.end())
    if tutor.history:
        resumes = not (exam or tutor.works[-1].finished)
        then = "picks up where you stopped" if resumes else "carries on from here"
        show(console, f"`quizgen practice` {then}; `quizgen progress` shows more.")


def _piped_line(console: Console) -> str:
    console.print("> ", end="")
    line = ""
    try:
        line = sys.stdin.readline() if sys.stdin else ""
    finally:
        # A terminal shows what is typed. For a pipe, the transcript needs it.
        if not (line and sys.stdin.isatty() and console.is_terminal):
            console.print(printable(line.strip()[:_LONGEST_ECHO]), soft_wrap=True)
    if not line:
        raise EOFError
    return line.removeprefix("\ufeff")
