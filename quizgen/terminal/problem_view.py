"""A problem, its solution and its marks in the terminal."""

from collections.abc import Iterable

from rich.console import Console

from quizgen.practice.messages import Message, asking, feedback, worked_solution
from quizgen.problems.problem import Problem
from quizgen.problems.result import Result
from quizgen.render.markup import escape
from quizgen.terminal.saving import hand_over
from quizgen.terminal.text import show
from quizgen.words import points_text, worth

_STYLES = {"quiet": "dim", "good": "bold green", "bad": "bold red", "caution": "bold yellow"}
_LONGEST_RULE = 80


def show_messages(console: Console, messages: Iterable[Message]) -> None:
    for message in messages:
        if message.level in ("section", "paragraph"):
            console.print()
        if message.level == "section":
            console.print("─" * min(console.width, _LONGEST_RULE), style="dim")
        indent = 2 if message.level == "detail" else 0
        show(console, message.text, style=_STYLES.get(message.tone, ""), indent=indent)
        hand_over(console, message.files, message.text)


def show_problem(console: Console, problem: Problem, *, solution: bool = False) -> None:
    source = escape(f"({problem.template.id}, seed {problem.seed})")
    show(console, f"**{escape(problem.title)}** {source}")
    console.print()
    show_messages(console, [Message(problem.question, level="line", files=problem.files)])
    for part in problem.parts:
        console.print()
        heading = f"**{escape(part.id)}** ({worth(part.points)})"
        asked = asking(heading, part.prompt, part.rules.options, part.instruction, "line")
        show_messages(console, asked)
    if solution:
        show_messages(console, worked_solution(problem))


def show_result(console: Console, result: Result) -> None:
    for part_id, part in result.parts.items():
        marks = f"{points_text(part.points)}/{points_text(part.possible)}"
        show(console, f"**{escape(part_id)}** {marks}{' (no answer)' if part.blank else ''}")
        if not part.blank:
            show_messages(console, feedback(part))
    show(console, f"**Total** {points_text(result.points)}/{points_text(result.possible)}")
