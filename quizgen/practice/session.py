"""A run of practice or a mock exam: a typed line goes in, and messages come out."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from quizgen.bank import Bank
from quizgen.practice.attempt import Attempt
from quizgen.practice.commands import COMMANDS, Mode, is_stuck, meanings, read_command, refusal
from quizgen.practice.dialogue import Dialogue
from quizgen.practice.history import History
from quizgen.practice.messages import Message, plain, table, worked_solution
from quizgen.practice.prompt import Prompt
from quizgen.practice.summaries import answers_so_far, marked_exam, mastered, session_summary
from quizgen.practice.tutor import Tutor
from quizgen.render.markup import escape
from quizgen.words import counted

EXAM_LENGTH = 5
_NOTATION = "Type maths as on a calculator: `2 log 3 - exp(-1)`, `5!/2^3` or `-7.496`."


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
        return self._dialogue.mode

    @property
    def prompt(self) -> Prompt:
        return self._dialogue.prompt

    @property
    def _dialogue(self) -> Dialogue:
        return Dialogue(self.attempt, exam=self.tutor.state.exam)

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
        attempt, was_open = self.attempt, not self.attempt.work.finished
        replies = list(self._reply(line))
        if was_open and attempt.work.finished and not self.over:
            replies += self._after_problem()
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
        if queried := self.attempt.work.queried:
            self.attempt.hand_in(queried)
        # A problem that the student stopped at, and had not begun, is no part of the exam.
        while tutor.state.exam and self.attempt.work.begun and not self.attempt.work.finished:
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
        yield from self._dialogue.ask()

    def _reply(self, line: str) -> Iterator[Message]:
        is_pause = self.mode == "pause"
        if not is_pause and is_stuck(line, self.attempt.asked.rules):
            return self._dialogue.offer_help()
        if command := read_command(line):
            return self._command(*command)
        return self._next_problem() if is_pause else self._dialogue.answer(line)

    def _command(self, word: str, rest: str) -> Iterator[Message]:
        attempt, dialogue, offered = self.attempt, self._dialogue, COMMANDS[self.mode]
        match meanings(word, offered):
            case ["quit"]:
                yield from self.end()
            case ["help"]:
                yield table(((f"`:{name}`", what) for name, what in offered.items()), "line")
                yield Message(_NOTATION)
            case ["question"]:
                yield from self._question()
            case ["refresher"]:
                topic = self.tutor.bank.topic(attempt.problem.template.topic)
                yield Message(f"**{escape(topic.title)}**", level="paragraph")
                yield Message(topic.refresher or "This topic has no refresher.", level="line")
                yield Message("Type :question to see the question again.", "quiet", "paragraph")
            case ["calc"]:
                yield from dialogue.calculate(rest)
            case ["hint"]:
                yield from dialogue.hint()
            case ["steps"]:
                yield from dialogue.begin_steps()
            case ["back"]:
                yield from dialogue.go_to_step(0)
            case ["skip"]:
                yield from dialogue.skip()
            case ["solution"] if attempt.work.finished:
                # The plots were shown when the problem ended.
                yield from worked_solution(attempt.problem, plots=False)
            case ["solution"]:
                while not attempt.work.finished:
                    attempt.skip()
                # Otherwise the end of the problem brings the solution.
                if not attempt.work.parts_that_are("shown"):
                    yield from worked_solution(attempt.problem)
            case _:
                yield from plain(refusal(word, self.mode))

    def _after_problem(self) -> Iterator[Message]:
        """Practice then pauses, and an exam goes straight on."""
        state = self.tutor.state
        if not state.exam:
            yield from self._close_problem()
        if len(state.problems) == state.count:
            yield from self.end()
        elif state.exam:
            yield from self._next_problem()

    def _close_problem(self) -> Iterator[Message]:
        problem = self.attempt.problem
        if self.attempt.work.parts_that_are("shown"):
            yield from worked_solution(problem)
        # Plots wait for the end, as the key of a later part can often be read from one.
        elif plots := problem.solution_with_plots.removeprefix(problem.solution).strip():
            yield Message(plots, level="paragraph")
        if self.tutor.just_mastered:
            yield mastered(self.tutor, problem.template.topic)
