"""Simulated students who never read their own problem."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from string import ascii_uppercase

from graders import MathsError
from graders.syntax import entries, to_text
from quizgen.problems.drawing.draw import draw_problem, variant_of
from quizgen.problems.drawing.forms import decimals_of
from quizgen.problems.part import Part
from quizgen.problems.problem import Problem
from quizgen.problems.result import Result
from quizgen.templates.model import Expression, NoSuchPlan

_FIGURES_IN_WORKING = 5
_BETWEEN_OPTIONS = "\n\nand\n\n"

# Gives the student's result on the problem of a seed.
IdleStudent = Callable[[int], Result]


class IdleClass:
    """The problems for seeds 0, 1, 2 and so on. Any beyond those given are drawn when needed."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        self.template, self._problems = problems[0].template, list(problems)
        self.copier = self.student(lambda own, other: as_typed(_copied(other), own))
        self.guesser = self.student(lambda own, other: as_typed(_guessed(other), own))

    def problem(self, seed: int) -> Problem:
        while len(self._problems) <= seed:
            self._problems.append(draw_problem(self.template, len(self._problems), {}))
        return self._problems[seed]

    def student(self, answers: Callable[[Problem, Problem], Mapping[str, str]]) -> IdleStudent:
        """`answers` is given the student's own problem and a classmate's: that of the next seed."""
        problem = self.problem
        return cache(lambda seed: problem(seed).grade(answers(problem(seed), problem(seed + 1))))


def key_of(part: Part) -> str:
    """What a classmate would pass on: the right options' words, or the key in decimals."""
    rights = sorted(option.text for option in part.options if option.right)
    return _BETWEEN_OPTIONS.join(rights) or part.rounded or part.key


def as_typed(answers: Mapping[str, str], problem: Problem) -> dict[str, str]:
    """Replaces each option's words by its letter here, or by a blank if it is not shown."""
    typed = dict(answers)
    for part in problem.parts:
        if part.options and part.id in answers:
            letters = dict(zip(part.rules.options, ascii_uppercase, strict=False))
            texts = answers[part.id].split(_BETWEEN_OPTIONS)
            typed[part.id] = ", ".join(letters[text] for text in texts if text in letters)
    return typed


def _copied(other: Problem) -> dict[str, str]:
    """The keys of a classmate's problem."""
    return {part.id: key_of(part) for part in other.parts}


def _guessed(other: Problem) -> dict[str, str]:
    """Round numbers of a likely size, carried through the later parts by the right steps.

    The sizes, any data that those steps need, and all formulas and choices come
    from a classmate's problem.
    """
    template, variant, answers = other.template, variant_of(other), _copied(other)
    guesses: list[tuple[str, Expression]] = []
    for part in other.parts:
        asked = template.parts[part.id]
        if asked.answer is None or part.kind == "formula" or part.unbounded:
            continue
        # A guess may be impossible, such as a negative mean. The classmate's key then stays.
        with suppress(MathsError, NoSuchPlan):
            value = variant.sheet.value(template.model.plan(guesses).of(asked.answer))
            answer = decimals_of(value, _FIGURES_IN_WORKING if asked.follows else 1)
            answers[part.id] = to_text(answer)
            for name, position in () if asked.follows else asked.steps_answered:
                entry = (entries(answer) or ())[position - 1] if position else answer
                guesses.append((name, Expression(entry, asked.place)))
    return answers
