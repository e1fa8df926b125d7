"""take: the student's way through a handout."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from quizgen.cli.common import example
from quizgen.cli.console import is_interactive, say
from quizgen.errors import QuizgenError
from quizgen.words import counted

if TYPE_CHECKING:
    from collections.abc import Collection

    from rich.console import Console

    from quizgen.course.handout.pack import PackPart
    from quizgen.course.handout.taking import Sitting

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
    from quizgen.practice.messages import Message
    from quizgen.terminal.problem_view import show_messages
    from quizgen.terminal.text import make_console

    handout = read_pack(pack)
    if student is None and not is_interactive():
        raise QuizgenError("Say who you are, with --student and your login, email or number.")
    sitting = Sitting(handout, student or typer.prompt("Your login, email or number"), out)
    sitting.save()
    initials = handout.initials_of(sitting.student)
    who = f"{sitting.student} ({initials})" if initials else sitting.student
    letter = handout.letter_of(sitting.student)
    title = f"{handout.title}, version {letter}" if letter else handout.title
    say(f"{title}, for {who}. {handout.due}".strip())
    console = make_console()
    if handout.instructions:
        show_messages(console, [Message(handout.with_images(handout.instructions))])
    if not blank:
        say("Enter goes on to the next part. :quit stops. Each answer is saved at once.")
    walk = _Walk(console, sitting, asking=not blank)
    walk.through({(id, part.id) for id, parts in sitting.parts.items() for part in parts})
    while unfinished := sitting.unfinished():
        say("", f"{counted(len(unfinished), 'part')} still to do:")
        say(*(f"  [{question}] {part.id}: {why}" for question, part, why in unfinished))
        if not (walk.asking and is_interactive() and walk.wants_to_go_back()):
            break
        walk.through({(question, part.id) for question, part, _ in unfinished})
    else:
        say("", "Every part has an answer that can be read.")
    say(f"Hand in this file: {sitting.path}", "To change an answer, run this again or edit it.")


class _Walk:
    """Shows parts in turn, and asks for each answer."""

    def __init__(self, console: Console, sitting: Sitting, *, asking: bool) -> None:
        self.console, self.sitting, self.asking = console, sitting, asking
        self._stopped = False

    def through(self, places: Collection[tuple[str, str]]) -> None:
        from quizgen.practice.messages import Message
        from quizgen.render.markup import escape
        from quizgen.render.paper.content import instruction_for
        from quizgen.terminal.problem_view import show_messages, show_part
        from quizgen.terminal.text import show
        from quizgen.words import worth

        console, pack, problems = self.console, self.sitting.pack, self.sitting.problems
        for number, (question, problem) in enumerate(problems.items(), 1):
            parts = [part for part in self.sitting.parts[question] if (question, part.id) in places]
            for part in parts:
                if self._stopped:
                    return
                if part is parts[0]:
                    title = f"Question {number} of {len(problems)}"
                    title += f": {problem.title}" if problem.title else ""
                    console.print()
                    show(console, f"**{escape(title)}** {escape(f'[{question}]')}")
                    console.print()
                    text, files = pack.with_images(problem.question), pack.files_of(problem)
                    show_messages(console, [Message(text, level="line", files=files)])
                console.print()
                heading = f"**{escape(part.id)}** ({worth(part.points)})"
                instruction = instruction_for(part.instruction, part.rules.decimal_comma)
                show_part(console, heading, part.prompt, part.rules.options, instruction)
                self._ask(question, part)

    def wants_to_go_back(self) -> bool:
        reply = self._line("Go back to them now? [Y/n] ", "")
        return reply is not None and not reply.lower().startswith("n")

    def _ask(self, question: str, part: PackPart) -> None:
        saved = self.sitting.answers[question][part.id]
        if saved and not (self.asking and is_interactive()):
            say(f"  Saved: {saved}")
            self._echo(part, saved)
        is_prose = part.rules.kind == "text"
        if is_prose and self.asking and is_interactive():
            say("Alt+Enter, or Esc and then Enter, starts a new line.")
        while self.asking and (text := self._line("> ", saved, is_prose)) is not None:
            # In a terminal the saved answer is there to edit, so an empty line has erased it.
            if text or (saved and is_interactive()):
                self.sitting.answer(question, part.id, text)
            if not text or self._echo(part, text) or (text == saved and is_interactive()):
                return
            saved = text
            say("  Try again, or press Enter to leave it for now.")

    def _echo(self, part: PackPart, text: str) -> bool:
        """Says how an answer reads, and returns whether it does."""
        from graders import ReadError
        from quizgen.practice.messages import read_as
        from quizgen.terminal.problem_view import show_plain

        try:
            reading = part.rules.read(text)
            if part.rules.kind != "text":
                show_plain(self.console, f"Read as: {read_as(reading)}")
        except ReadError as error:
            show_plain(self.console, f"Not readable. {error}")
            return False
        return True

    def _line(self, prompt: str, default: str, is_prose: bool = False) -> str | None:
        """None when the student stops. Without a terminal, the rest is then shown unasked."""
        try:
            if is_interactive():
                text = _edited(prompt, default, is_prose).strip()
            else:
                line = sys.stdin.readline() if sys.stdin else ""
                if not line:
                    self.asking = False
                    return None
                text = line.strip().encode(errors="replace").decode()
                say(prompt + text)
        except (EOFError, KeyboardInterrupt):
            text = ":quit"
        if text.lower() in (":quit", ":q"):
            self.asking, self._stopped = False, True
            return None
        return text


def _edited(prompt: str, default: str, is_prose: bool) -> str:
    from prompt_toolkit import prompt as edit
    from prompt_toolkit.key_binding import KeyBindings

    keys = KeyBindings()
    if is_prose:
        keys.add("escape", "enter")(lambda event: event.current_buffer.insert_text("\n"))
    return edit(prompt, default=default, key_bindings=keys)
