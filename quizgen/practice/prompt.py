"""Help with a line while it is being typed: how it reads, and how it could be completed."""

import re
from contextlib import suppress
from dataclasses import dataclass
from string import ascii_uppercase

from graders import MathsError, ReadError, Reading, Rules
from graders.evaluate import ANSWER_BUDGET, Budget, Quantity, to_decimal
from graders.syntax import to_unicode
from quizgen.practice.calculator import Calculator
from quizgen.practice.commands import COMMANDS, Mode, is_stuck, meanings, read_command, refusal
from quizgen.practice.messages import Message, read_as
from quizgen.render.markup import escape
from quizgen.words import counted

_TIPPED = ("hint", "steps", "skip", "calc", "help")
_TIPS = {
    "step": ":back :skip :calc :help",
    "pause": "Enter for the next problem, or :solution or :quit",
}
_LAST_WORD = re.compile(r"(?:[^\W\d_]\w{0,40})?$")
_MORE_THAN_NUMBERS = re.compile(r"[^-−\d.,\[\]() ]")


@dataclass(frozen=True)
class Prompt:
    """What the next line is wanted for. It holds no key, so it cannot tell right from wrong."""

    mode: Mode
    # None in the pause between problems, where any line but a command goes on to the next.
    rules: Rules | None
    calculator: Calculator
    # The mode's commands, but for :hint and :steps where a part has none.
    commands: tuple[str, ...] = ()
    # Whether a rounded value would not do as the answer.
    exact: bool = False

    @property
    def tip(self) -> str:
        """What to suggest while nothing is typed, as plain text."""
        return _TIPS.get(self.mode) or " ".join(f":{c}" for c in _TIPPED if c in self.commands)

    def preview(self, line: str) -> Message:
        """One line on how `line` would be read."""
        try:
            if line.strip() == ":":
                return Message(self._listed(""))
            if self.rules and is_stuck(line, self.rules):
                return Message(escape(self.tip), "quiet")
            if command := read_command(line):
                return Message(self._about_command(*command))
            if self.rules and line.strip():
                return Message(self._about_answer(line, self.rules))
        except ReadError as error:
            return Message(escape(error.problem), "caution")
        return Message(escape(self.tip), "quiet")

    def completions(self, line: str) -> tuple[str, list[str]]:
        """The unfinished word at the end of `line`, and the words that it could become."""
        offered, command = COMMANDS[self.mode], read_command(line)
        if typed := re.fullmatch(r"\s*:(\w*)", line):
            return typed[1], meanings(typed[1].lower(), offered)
        if command and meanings(command[0], offered) == ["calc"]:
            scope = self.calculator.scope
        elif self.rules and self.rules.is_maths:
            scope = self.rules.scope
        else:
            return "", []
        word = found[0] if (found := _LAST_WORD.search(line)) else ""
        functions = dict.fromkeys(f.name for f in scope.functions.values() if len(f.name) > 1)
        allowed = (f for f in functions if command or not (self.rules and self.rules.forbids(f)))
        words = [*scope.shapes, *(f"{name}(" for name in allowed if word)]
        return word, [candidate for candidate in words if candidate.startswith(word)]

    def answer_in(self, line: str) -> str:
        """The line with the calculator's last result in place of `ans`. Raises ReadError."""
        text = line.strip()
        return self.calculator.with_ans(text, self.rules, self.exact) if self.rules else text

    def _listed(self, start: str) -> str:
        return " ".join(f":{name}" for name in meanings(start, COMMANDS[self.mode]))

    def _about_command(self, word: str, rest: str) -> str:
        match meanings(word, COMMANDS[self.mode]):
            case ["calc"] if rest:
                worked = self.calculator.evaluate(rest)
                return escape(f"{to_unicode(worked.reading)} = {to_unicode(worked.shown)}")
            case [name]:
                return f":{name} - {COMMANDS[self.mode][name]}"
        return self._listed(word) or escape(refusal(word, self.mode))

    def _about_answer(self, line: str, rules: Rules) -> str:
        reading = rules.read(self.answer_in(line))
        if reading.chosen:
            return "; ".join(f"{ascii_uppercase[k]}. {rules.options[k]}" for k in reading.chosen)
        if rules.kind == "text":
            return counted(len(line.split()), "word")
        return f"Reads as: {escape(read_as(reading) + about_value(reading, rules))}"


def about_value(reading: Reading, rules: Rules) -> str:
    """What to add to a reading that has a value to work out, as in " ≈ 1.099", or else ""."""
    is_value = rules.kind not in ("formula", "set") and not reading.unbounded
    if is_value and len(reading.sides) == 1 and _MORE_THAN_NUMBERS.search(read_as(reading)):
        with suppress(MathsError):
            value = Quantity(reading.sides[0], Budget(ANSWER_BUDGET)).approximately()
            shown = to_unicode(to_decimal(value))
            return f" ≈ ({shown[1:-1]})" if rules.kind == "interval" else f" ≈ {shown}"
    return ""
