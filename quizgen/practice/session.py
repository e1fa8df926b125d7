"""The flow of practice and of a mock exam: a typed line goes in, and messages come out."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from graders import ReadError, Status
from graders.compare import EXACT, tolerance_of
from graders.syntax import to_text
from quizgen.bank import Bank
from quizgen.practice.attempt import Attempt
from quizgen.practice.commands import COMMANDS, Mode, is_stuck, meanings, read_command, refusal
from quizgen.practice.history import History
from quizgen.practice.messages import (
    Message,
    asking,
    coaching,
    model_answer,
    part_label,
    plain,
    table,
    worked_solution,
)
from quizgen.practice.prompt import Prompt
from quizgen.practice.summaries import answers_so_far, marked_exam, mastered, session_summary
from quizgen.practice.tutor import Tutor
from quizgen.problems.explain import Contrast, Stage
from quizgen.problems.part import Part
from quizgen.render.markup import escape
from quizgen.words import counted

EXAM_LENGTH = 5
_NOTATION = "Type maths as on a calculator: `2 log 3 - exp(-1)`, `5!/2^3` or `-7.496`."
# A symbol with one value for each observation. Others, such as β, need not count from 1.
_PER_ROW = re.compile(r"(\\mu|\\eta|\\?[A-Za-z]+(?=_))(?:_i|_\{i\})?")


class Session:
    """A run of problems. Call `start`, and then `send` each line until it is `over`.

    A session that is started with an id is kept in the tutor's history after every line, so
    another process can `restore` it and go on.
    """

    attempt: Attempt

    def __init__(self, tutor: Tutor) -> None:
        self.tutor = tutor
        self._trouble_told = False

    @classmethod
    def restore(cls, bank: Bank, history: History, id: str) -> Self | None:
        """None if there is no such session, or its problem's template has changed."""
        if not (state := history.session(id)):
            return None
        session = cls(Tutor(bank, state.selection, history=history))
        session.tutor.state = state
        if not (attempt := session.tutor.reopen(len(state.problems) - 1)):
            return None
        session.attempt = attempt
        return session

    @property
    def over(self) -> bool:
        return self.tutor.state.over

    @property
    def mode(self) -> Mode:
        if self.tutor.state.exam:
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

    def start(self, count: int | None = None, *, exam: bool = False, id: str = "") -> list[Message]:
        """Sets the first of `count` problems. Practice with no count goes on until it is ended."""
        count = count or (EXAM_LENGTH if exam else None)
        self.tutor.state = replace(self.tutor.state, id=id, count=count, exam=exam)
        opening = "" if self.tutor.learner.problems else f"{_NOTATION} `:help` lists the commands."
        if exam and count:
            opening = f"Exam: {counted(count, 'problem')}, one answer a part, and marks at the end."
            opening += " `:skip` leaves a part blank."
        unreadable = () if self.tutor.state.selection else self.tutor.bank.unreadable.values()
        left_out = (f"A file is left out. {error.faults[0]}" for error in unreadable)
        cautions = [Message(escape(text), "caution", "line") for text in left_out]
        return [*cautions, Message(opening, level="line"), *self._next_problem(), *self._trouble()]

    def send(self, line: str) -> list[Message]:
        """Acts on an answer or a command."""
        if self.over:
            return []
        if self.mode != "pause" and is_stuck(line, self.attempt.asked.rules):
            if self.mode == "exam":
                return list(plain(refusal("hint", "exam")))
            return list(plain(f"Stuck? Then {self._best_help()} For more commands, type :help."))
        command = read_command(line)
        replies = self._command(*command) if command else self._answer(line.strip())
        return [*replies, *self._trouble()]

    def view(self) -> list[Message]:
        """Where the session stands, for a screen that starts empty."""
        tutor = self.tutor
        if not self.over:
            return list(self._question(self.attempt.work.why))
        taken = [k for k, work in enumerate(tutor.works) if tutor.state.exam and work.finished]
        attempts = list(filter(None, map(tutor.reopen, taken)))
        return [*marked_exam(attempts, tutor.state.count or 0), *session_summary(tutor)]

    def end(self) -> list[Message]:
        """Stops now, with an exam's marks and a summary."""
        tutor = self.tutor
        if tutor.works and (queried := self.attempt.work.queried):
            self.attempt.hand_in(queried)
        # A problem that the student stopped at, and had not begun, is no part of the exam.
        while tutor.state.exam and tutor.works and self.attempt.work.in_progress:
            self.attempt.leave_blank()
        tutor.state = replace(tutor.state, over=True)
        if tutor.state.id:
            self.attempt.save()
        return [*self._trouble(), *self.view()]

    def _trouble(self) -> Iterator[Message]:
        if self.tutor.trouble and not self._trouble_told:
            self._trouble_told = True
            text = f"{escape(self.tutor.trouble)} Practice goes on, but is not saved."
            yield Message(text, "caution", "line")

    def _next_problem(self) -> Iterator[Message]:
        tutor = self.tutor
        self.attempt = tutor.next()
        why, topic = self.attempt.work.why, self.attempt.problem.template.topic
        if self.attempt.work.begun:
            why = f"Back where you stopped. {why}"
        elif why and topic not in tutor.chooser.topics_met() and tutor.bank.topic(topic).refresher:
            why += " Type :refresher for the topic on one screen."
        self.attempt.save()
        yield from self._question(why)

    def _question(self, why: str = "") -> Iterator[Message]:
        problem, state = self.attempt.problem, self.tutor.state
        number = f"{len(state.problems)}" + (f" of {state.count}" if (state.count or 0) > 1 else "")
        source = escape(f"({problem.template.id}, seed {problem.seed})")
        yield Message(f"**Problem {number}. {escape(problem.title)}** {source}", level="section")
        yield Message(escape(why), "quiet", "line")
        yield Message(problem.question, level="paragraph", files=problem.files)
        yield from answers_so_far(self.attempt)
        if not self.attempt.work.finished:
            yield from self._ask()

    def _ask(self, before: Part | None = None, label: str = "") -> Iterator[Message]:
        attempt, part = self.attempt, self.attempt.asked
        if attempt.work.step:
            label = f"**Step {attempt.work.step} of {len(attempt.stages())}.**"
        # The same instruction twice running is only noise.
        instruction = "" if before and before.instruction == part.instruction else part.instruction
        label = label or part_label(attempt.problem, part)
        yield from asking(label, part.prompt, part.rules.options, instruction)
        yield from self._query()

    def _query(self) -> Iterator[Message]:
        if queried := self.attempt.work.queried:
            rules = self.attempt.part.rules
            if doubt := rules.doubt_about(queried):
                yield from plain(f"{doubt} Type it anew, or the same again to hand it in.")
                return
            first, others = rules.read(queried).text, " or ".join(rules.other_readings(queried))
            yield from plain(f"This could mean {first} or {others}.")
            yield from plain(f"Type the one that you mean, or the same again for {first}.")

    def _command(self, word: str, rest: str) -> Iterator[Message]:
        attempt, offered = self.attempt, COMMANDS[self.mode]
        match meanings(word, offered):
            case ["quit"]:
                yield from self.end()
            case ["help"]:
                yield table(((f"`:{name}`", what) for name, what in offered.items()), "line")
                yield Message(_NOTATION)
            case ["question"]:
                yield from self._question()
            case ["calc"]:
                yield from self._calculate(rest)
            case ["refresher"]:
                topic = self.tutor.bank.topic(attempt.problem.template.topic)
                yield Message(f"**{escape(topic.title)}**", level="paragraph")
                yield Message(topic.refresher or "This topic has no refresher.", level="line")
                yield Message("Type :question to see the question again.", "quiet", "paragraph")
            case ["hint"] if hint := attempt.hint():
                yield Message(f"**{'Hint' if attempt.hints_left() else 'Last hint'}:** {hint}")
            case ["hint"]:
                yield Message(f"There are no more hints here. Answer, or {self._best_help()}")
            case ["steps"]:
                yield from self._begin_steps()
            case ["back"]:
                yield from self._go_to_step(0)
            case ["skip"]:
                yield from self._skip()
            case ["solution"] if attempt.work.finished:
                # The plots were shown when the problem ended.
                yield from worked_solution(attempt.problem, plots=False)
            case ["solution"]:
                while not attempt.work.finished:
                    attempt.skip()
                if not any(part.outcome == "shown" for part in attempt.work.parts.values()):
                    yield from worked_solution(attempt.problem)
                yield from self._move_on()
            case _:
                yield from plain(refusal(word, self.mode))

    def _answer(self, text: str) -> Iterator[Message]:
        if self.mode == "pause":
            yield from self._next_problem()
            return
        part = self.attempt.asked
        try:
            if part.rules.is_maths:
                text = self.attempt.calculator.with_ans(text, part.rules, _must_be_exact(part))
        except ReadError as error:
            yield from plain(str(error))
            return
        if self.mode == "exam":
            text = text or self.attempt.work.queried
            yield from self._hand_in(text) if text else self._skip()
        elif not text:
            yield Message("Type an answer, or :help.", "quiet")
        elif stage := self.attempt.stage:
            yield from self._answer_step(stage, text)
        else:
            yield from self._answer_part(text)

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
            yield from self._move_on(part)
        elif reply.counted or reply.repeated:
            yield Message(f"Try again, or {self._best_help()}", "quiet")
        else:
            yield Message("That cost nothing. Try again.", "quiet")

    def _hand_in(self, text: str) -> Iterator[Message]:
        part, reply = self.attempt.part, self.attempt.hand_in(text)
        if reply.counted:
            yield Message(f"Recorded: {escape(reply.result.reading)}", "quiet")
            yield from self._move_on(part)
        elif text == self.attempt.work.queried:
            yield from self._query()
        else:
            yield from coaching(part, reply.result)

    def _skip(self) -> Iterator[Message]:
        attempt, part = self.attempt, self.attempt.part
        if stage := attempt.stage:
            attempt.take_stage(stage, failed=True)
            yield Message(f"This step gives {stage.part.shown_key}")
            yield from self._go_to_step(attempt.work.step + 1)
            return
        if self.mode == "exam":
            attempt.leave_blank()
            yield Message("Left blank.", "quiet")
        else:
            attempt.skip()
            if part.kind == "text":
                yield from model_answer(part)
            elif not attempt.work.finished:
                yield Message(f"The answer is {part.shown_key}")
                yield Message("The worked solution follows the last part.", "quiet")
        yield from self._move_on(part)

    def _move_on(self, done: Part | None = None) -> Iterator[Message]:
        """What follows a part: the next one, or else the end of the problem."""
        state = self.tutor.state
        if not self.attempt.work.finished:
            yield from self._ask(done)
            return
        if not state.exam:
            yield from self._close_problem()
        if len(state.problems) == state.count:
            yield from self.end()
        elif state.exam:
            yield from self._next_problem()

    def _close_problem(self) -> Iterator[Message]:
        problem = self.attempt.problem
        if any(part.outcome == "shown" for part in self.attempt.work.parts.values()):
            yield from worked_solution(problem)
        else:
            # Plots wait for the end, as the key of a later part can often be read from one.
            plots = problem.solution_with_plots.removeprefix(problem.solution).strip()
            yield from [Message(plots, level="paragraph")] if plots else []
        if self.tutor.just_mastered:
            yield mastered(self.tutor, problem.template.topic)

    def _best_help(self) -> str:
        """The one piece of help that suits best now. It completes "Try again, or ..."."""
        work = self.attempt.work.parts[self.attempt.part.id]
        if self.attempt.hints_left() and work.misses < 3:
            return "type :hint."
        if self.mode == "part" and not work.led and self.attempt.stages():
            return "type :steps to go one step at a time."
        return "type :skip to see the answer."

    def _begin_steps(self) -> Iterator[Message]:
        for settled in self.attempt.settled_stages():
            yield Message(f"{settled.part.prompt}, from before: {settled.part.shown_key}")
        if self.attempt.stages():
            yield from self._go_to_step(1)
        else:
            yield Message(f"There is only one step to go here. Answer, or {self._best_help()}")

    def _go_to_step(self, number: int) -> Iterator[Message]:
        before = self.attempt.asked
        self.attempt.go_to_step(number)
        return self._ask(before, "**Now the answer.**")

    def _answer_step(self, stage: Stage, text: str) -> Iterator[Message]:
        failed_before = self.attempt.work.step_failed
        result = self.attempt.answer_stage(stage, text)
        yield from coaching(stage.part, result)
        if result.status == Status.CORRECT:
            yield from self._go_to_step(self.attempt.work.step + 1)
            return
        if self.attempt.work.step_failed and not failed_before:
            yield Message("This is the first step that fails.")
        yield Message("Try again, or type :skip to see it.", "quiet")

    def _calculate(self, text: str) -> Iterator[Message]:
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
