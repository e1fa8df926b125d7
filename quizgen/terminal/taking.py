"""Takes a student through their problems in a handout, and asks for each answer."""

import io
import sys
from collections.abc import Collection

from graders import ReadError
from quizgen.course.handout.pack import PackPart
from quizgen.course.handout.taking import Sitting
from quizgen.practice.messages import Message, asking, plain, read_as
from quizgen.render.characters import printable
from quizgen.render.markup import escape
from quizgen.render.paper.content import instruction_for
from quizgen.terminal.problem_view import show_messages
from quizgen.terminal.text import make_console
from quizgen.words import counted, worth


class Walk:
    """Shows parts in turn. Unless it is `interactive`, the answers come from a pipe."""

    def __init__(self, sitting: Sitting, *, asks: bool, interactive: bool) -> None:
        self._console, self._sitting = make_console(), sitting
        self._asks, self._interactive, self._stopped = asks, interactive, False
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    def run(self) -> None:
        sitting, pack = self._sitting, self._sitting.pack
        _, initials, letter = pack.person(sitting.student)
        who = f"{sitting.student} ({initials})" if initials else sitting.student
        title = f"{pack.title}, version {letter}" if letter else pack.title
        self._say(f"{title}, for {who}. {pack.due}".strip())
        if pack.instructions:
            self._show(Message(pack.with_images(pack.instructions)))
        if self._asks:
            self._say("Enter goes on to the next part. :quit stops. Each answer is saved at once.")
        self._through([(id, part.id) for id, parts in sitting.parts.items() for part in parts])
        while unfinished := sitting.unfinished():
            self._say("", f"{counted(len(unfinished), 'part')} still to do:")
            self._say(*(f"  [{id}] {part}: {why}" for (id, part), why in unfinished.items()))
            reply = self._line("Go back to them now? [Y/n] ") if self._interactive else None
            if reply is None or reply.lower().startswith("n"):
                break
            self._through(unfinished)
        else:
            self._say("", "Every part has an answer that can be read.")
        self._say(f"Hand in this file: {sitting.path}")
        self._say("To change an answer, run this again or edit it.")

    def _through(self, places: Collection[tuple[str, str]]) -> None:
        for number, (question, own) in enumerate(self._sitting.parts.items(), 1):
            for k, part in enumerate(part for part in own if (question, part.id) in places):
                if self._stopped:
                    return
                if k == 0:
                    self._show_question(number, question)
                heading = f"**{escape(part.id)}** ({worth(part.points)})"
                instruction = instruction_for(part.instruction, part.rules.decimal_comma)
                self._show(*asking(heading, part.prompt, part.rules.options, instruction))
                self._ask(question, part)

    def _show_question(self, number: int, question: str) -> None:
        pack, problem = self._sitting.pack, self._sitting.problems[question]
        title = f"Question {number} of {len(pack.questions)}"
        title += f": {problem.title}" if problem.title else ""
        self._show(
            Message(f"**{escape(title)}** {escape(f'[{question}]')}", level="paragraph"),
            Message(
                pack.with_images(problem.question), level="paragraph", files=pack.files_of(problem)
            ),
        )

    def _ask(self, question: str, part: PackPart) -> None:
        saved, is_prose = self._sitting.answers[question][part.id], part.rules.kind == "text"
        # In a terminal the saved answer is there to edit, so an empty line has erased it.
        edits = self._asks and self._interactive
        if saved and not edits:
            self._say(f"  Saved: {saved}")
            self._echo(part, saved)
        if is_prose and edits:
            self._say("Alt+Enter, or Esc and then Enter, starts a new line.")
        while (text := self._line("> ", saved, is_prose)) is not None:
            if text or (saved and edits):
                self._sitting.answer(question, part.id, text)
            if not text or self._echo(part, text) or (text == saved and edits):
                return
            saved = text
            self._say("  Try again, or press Enter to leave it for now.")

    def _echo(self, part: PackPart, text: str) -> bool:
        """Says how an answer reads, and returns whether it does."""
        try:
            reading = part.rules.read(text)
        except ReadError as error:
            self._show(*plain(f"Not readable. {error}"))
            return False
        if part.rules.kind != "text":
            self._show(*plain(f"Read as: {read_as(reading)}"))
        return True

    def _line(self, prompt: str, default: str = "", is_prose: bool = False) -> str | None:
        """None once the student has stopped. When a pipe ends, the rest is shown unasked."""
        if not self._asks:
            return None
        try:
            text = _edited(prompt, default, is_prose) if self._interactive else self._piped(prompt)
        except (EOFError, KeyboardInterrupt):
            text = ":quit"
        self._stopped = (text or "").lower() in (":quit", ":q")
        self._asks = text is not None and not self._stopped
        return text if self._asks else None

    def _piped(self, prompt: str) -> str | None:
        if not (line := sys.stdin.readline() if sys.stdin else ""):
            return None
        text = line.removeprefix("\ufeff").strip()
        self._say(prompt + text)
        return text

    def _show(self, *messages: Message) -> None:
        show_messages(self._console, messages)

    def _say(self, *lines: str) -> None:
        self._console.print(printable("\n".join(lines)), soft_wrap=True)


def _edited(prompt: str, default: str, is_prose: bool) -> str:
    # Imported here because a pipe has no use for it, and it is slow to load.
    from prompt_toolkit import prompt as edit
    from prompt_toolkit.key_binding import KeyBindings

    keys = KeyBindings()
    if is_prose:
        keys.add("escape", "enter")(lambda event: event.current_buffer.insert_text("\n"))
    return edit(prompt, default=default, key_bindings=keys).strip()
