"""A run of problems in the terminal."""

from itertools import cycle, islice

from quizgen.bank.bank import Bank
from quizgen.render.problem_view import show_feedback, show_part, show_solution
from quizgen.render.terminal import make_console, show


def practise(bank: Bank, name: str | None, count: int | None, seed: int | None) -> None:
    console, right = make_console(), 0
    ids = bank.select(name) if name else [id for ids in bank.by_topic().values() for id in ids]
    try:
        for number, template_id in enumerate(islice(cycle(ids), count)):
            problem = bank[template_id].draw(None if seed is None else seed + number)
            show(console, problem.question)
            answers: dict[str, str] = {}
            for part in problem.parts:
                show_part(console, "", part.prompt, part.rules.options, part.instruction)
                while True:
                    answers[part.id] = input("> ")
                    result = problem.grade(answers).parts[part.id]
                    show_feedback(console, result)
                    if result.status == "correct":
                        right += 1
                        break
            show_solution(console, problem)
    except (EOFError, KeyboardInterrupt):
        console.print()
    console.print(f"Parts right: {right}")
