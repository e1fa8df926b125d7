"""What is said within one problem: each part is asked, and each answer or command gets a reply."""

import re
from collections.abc import Iterator

from graders import ReadError, Status
from graders.compare import EXACT, tolerance_of
from graders.syntax import to_text
from quizgen.practice.attempt import Attempt
from quizgen.practice.commands import COMMANDS, Mode, refusal
from quizgen.practice.messages import (
    Message,
    asking,
    coaching,
    model_answer,
    part_label,
    plain,
    table,
)
from quizgen.practice.prompt import Prompt
from quizgen.problems.explain import Contrast, Stage
from quizgen.problems.part import Part
from quizgen.render.markup import escape

# A symbol with one value for each observation. Others, such as β, need not count from 1.
_PER_ROW = re.compile(r"(\\mu|\\eta|\\?[A-Za-z]+(?=_))(?:_i|_\{i\})?")


class Dialogue:
    """Acts on an attempt, and puts what happens into words. All its state is in the attempt."""

    def __init__(self, attempt: Attempt, *, exam: bool) -> None:
        self.attempt, self.exam = attempt, exam

    @property
    def mode(self) -> Mode:
        if self.exam:
            return "exam"
        work = self.attempt.work
        return "pause" if work.finished else "step" if work.step else "part"

    @property
    def prompt(self) -> Prompt:
        attempt, mode = self.attempt, self.mode
        commands = tuple(COMMANDS[mode])
        if attempt.work.finished:
            return Prompt(mode, None, attempt.calculator, commands)
        if mode == "part":
            lacking = {"hint": not attempt.hints_left(), "steps": not attempt.stages()}
            commands = tuple(name for name in commands if not lacking.get(name))
        part = attempt.asked
        return Prompt(mode, part.rules, attempt.calculator, commands, _must_be_exact(part))

    def ask(self, before: Part | None = None, label: str = "") -> Iterator[Message]:
        """The part or step that is open, if any is. `before` is the one that was asked last."""
        attempt = self.attempt
        if attempt.work.finished:
            return
        if attempt.work.step:
            label = f"**Step {attempt.work.step} of {len(attempt.stages())}.**"
        part = attempt.asked
        # The same instruction twice running is only noise.
        instruction = "" if before and before.instruction == part.instruction else part.instruction
        label = label or part_label(attempt.problem, part)
        yield from asking(label, part.prompt, part.rules.options, instruction)
        if attempt.work.queried:
            yield from plain(self._query())

    def answer(self, line: str) -> Iterator[Message]:
        try:
            text = self.prompt.answer_in(line)
        except ReadError as error:
            return plain(str(error))
        if self.exam:
            text = text or self.attempt.work.queried
            return self._hand_in(text) if text else self.skip()
        if not text:
            return iter([Message("Type an answer, or :help.", "quiet")])
        stage = self.attempt.stage
        return self._answer_step(stage, text) if stage else self._answer_part(text)

    def _answer_part(self, text: str) -> Iterator[Message]:
        attempt, part = self.attempt, self.attempt.part
        reply = attempt.answer(text)
        if part.kind == "text" and reply.counted:
            yield Message("Judge this one yourself. It does not count towards mastery.", "quiet")
            yield from model_answer(part)
        else:
            yield from coaching(part, reply.result)
        yield from map(_side_by_side, reply.contrasts)
        if reply.repeated:
            yield Message("That comes to the same as an answer you gave before, so it is free.")
        if not attempt.is_open(part.id):
            yield from self.ask(part)
        elif reply.counted or reply.repeated:
            yield Message(f"Try again, or {self._best_help()}", "quiet")
        else:
            yield Message("That cost nothing. Try again.", "quiet")

    def _answer_step(self, stage: Stage, text: str) -> Iterator[Message]:
        failed_before = self.attempt.work.step_failed
        result = self.attempt.answer_stage(stage, text)
        yield from coaching(stage.part, result)
        if result.status == Status.CORRECT:
            yield from self.go_to_step(self.attempt.work.step + 1)
            return
        if self.attempt.work.step_failed and not failed_before:
            yield Message("This is the first step that fails.")
        yield Message("Try again, or type :skip to see it.", "quiet")

    def _hand_in(self, text: str) -> Iterator[Message]:
        part, reply = self.attempt.part, self.attempt.hand_in(text)
        if reply.counted:
            yield Message(f"Recorded: {escape(reply.result.reading)}", "quiet")
            yield from self.ask(part)
        elif text == self.attempt.work.queried:
            yield from plain(self._query())
        else:
            yield from coaching(part, reply.result)

    def _query(self) -> str:
        """Asks what is meant by an exam answer that is in doubt."""
        rules, queried = self.attempt.part.rules, self.attempt.work.queried
        if doubt := rules.doubt_about(queried):
            return f"{doubt} Type it anew, or the same again to hand it in."
        first, others = rules.read(queried).text, " or ".join(rules.other_readings(queried))
        then = f"Type the one that you mean, or the same again for {first}."
        return f"This could mean {first} or {others}.\n{then}"

    def skip(self) -> Iterator[Message]:
        attempt, part = self.attempt, self.attempt.part
        if stage := attempt.stage:
            attempt.take_stage(stage, failed=True)
            yield Message(f"This step gives {stage.part.shown_key}")
            yield from self.go_to_step(attempt.work.step + 1)
            return
        if self.exam:
            attempt.leave_blank()
            yield Message("Left blank.", "quiet")
        else:
            attempt.skip()
            if part.kind == "text":
                yield from model_answer(part)
            elif not attempt.work.finished:
                yield Message(f"The answer is {part.shown_key}")
                yield Message("The worked solution follows the last part.", "quiet")
        yield from self.ask(part)

    def hint(self) -> Iterator[Message]:
        if hint := self.attempt.hint():
            yield Message(f"**{'Hint' if self.attempt.hints_left() else 'Last hint'}:** {hint}")
        else:
            yield Message(f"There are no more hints here. Answer, or {self._best_help()}")

    def offer_help(self) -> Iterator[Message]:
        """For a student who says that they are stuck."""
        if self.exam:
            return plain(refusal("hint", "exam"))
        return plain(f"Stuck? Then {self._best_help()} For more commands, type :help.")

    def _best_help(self) -> str:
        """The one piece of help that suits best now. It completes "Try again, or ..."."""
        work = self.attempt.part_work
        if self.attempt.hints_left() and work.misses < 3:
            return "type :hint."
        if self.mode == "part" and not work.led and self.attempt.stages():
            return "type :steps to go one step at a time."
        return "type :skip to see the answer."

    def begin_steps(self) -> Iterator[Message]:
        for settled in self.attempt.settled_stages():
            yield Message(f"{settled.part.prompt}, from before: {settled.part.shown_key}")
        if self.attempt.stages():
            yield from self.go_to_step(1)
        else:
            yield Message(f"There is only one step to go here. Answer, or {self._best_help()}")

    def go_to_step(self, number: int) -> Iterator[Message]:
        before = self.attempt.asked
        self.attempt.go_to_step(number)
        return self.ask(before, "**Now the answer.**")

    def calculate(self, text: str) -> Iterator[Message]:
        if not text:
            yield Message("Try `:calc 2 log 3 - 3`, or `:calc m = exp(2)` to name a result.")
            given = self.attempt.calculator.given_texts()
            if known := "; ".join(f"{name} = {value}" for name, value in given.items()):
                yield from plain(f"It knows {known}.")
            return
        try:
            worked = self.attempt.calculate(text)
        except ReadError as error:
            yield from plain(str(error))
        else:
            yield from plain(f"{to_text(worked.reading)} = {to_text(worked.shown)}")


def _must_be_exact(part: Part) -> bool:
    if part.rules.form:
        return part.rules.form != "decimal"
    return part.kind == "formula" or tolerance_of(part.tolerance) is EXACT


def _side_by_side(contrast: Contrast) -> Message:
    """The student's step, with the right one under it."""
    step = f"${contrast.step}$"
    if contrast.entry and (letter := _PER_ROW.fullmatch(contrast.step)):
        step = f"${letter[1]}_{{{contrast.entry}}}$"
    elif contrast.entry:
        step += f" in entry {contrast.entry}"
    under = f" at ${contrast.under}$" if contrast.under else ""
    wrong = f"For {step}{under} you used", f"${contrast.wrong}$"
    return table([wrong, ("It should be", f"${contrast.right}$")])
