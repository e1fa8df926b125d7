"""The prompt on a terminal: editing, recall, completion, and a line that shows the reading."""

from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, is_done
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import ConditionalContainer, HSplit, Layout, Window
from prompt_toolkit.layout.controls import BufferControl, FormattedTextControl
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output
from rich.console import Console
from rich.text import Text

from quizgen.practice.prompt import Prompt
from quizgen.render.plain import inline
from quizgen.words import one_line


class Keyboard(Completer):
    """Reads lines from a person at a terminal."""

    prompt: Prompt

    def __init__(self, console: Console) -> None:
        self.console, keys = console, KeyBindings()
        self.editor = PromptSession[str](
            completer=self,
            complete_while_typing=False,
            key_bindings=keys,
            color_depth=ColorDepth.MONOCHROME,
        )
        self.buffer = buffer = self.editor.default_buffer
        line = BufferControl(buffer, input_processors=[BeforeInput("> ", "bold")])
        below = Window(FormattedTextControl(self._below), height=1, style="dim")
        typed = Window(line, wrap_lines=True, dont_extend_height=True)
        self.editor.app.layout = Layout(HSplit([typed, ConditionalContainer(below, ~is_done)]))
        if isinstance(self.editor.output, Vt100_Output):
            # The prompt needs no cursor position, and some terminals never answer when asked.
            self.editor.output.enable_cpr = False
        # A second Enter, pressed by accident, must not leave an exam's part blank.
        blank = Condition(lambda: self.prompt.mode != "pause" and not buffer.text.strip())
        keys.add("enter", filter=blank)(lambda _: None)
        keys.add("<bracketed-paste>")(lambda key: buffer.insert_text(one_line(key.data)))

    def read(self, prompt: Prompt) -> str:
        """Raises EOFError or KeyboardInterrupt when the student has finished."""
        self.prompt, self.editor.app.erase_when_done = prompt, prompt.mode == "pause"
        if prompt.mode == "pause":
            self.console.print()
        return self.editor.prompt()

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        start, words = self.prompt.completions(document.text_before_cursor)
        return (Completion(word, -len(start)) for word in words)

    def _below(self) -> str:
        if (state := self.buffer.complete_state) and len(state.completions) > 1:
            text = " ".join(word.text for word in state.completions)
        else:
            text = self.prompt.preview(self.buffer.text).text
        fitted = Text(inline(text, ascii_only=not self.console.encoding.startswith("utf")))
        if fitted.cell_len > self.console.width - 3:
            fitted.truncate(self.console.width - 6)
            fitted.append("...")
        return f"  {fitted.plain}"
