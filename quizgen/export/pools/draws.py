"""A drawn problem, with what all of its parts need in order to be asked in an LMS."""

from collections.abc import Sequence
from random import Random

from quizgen.export.pools.misreading import numbers_in
from quizgen.export.pools.numbers import BoxLimits
from quizgen.problems.marking.diagnosis import in_words
from quizgen.problems.part import Part
from quizgen.problems.problem import Problem
from quizgen.templates.compiled import WrongWay

# One mistake, or two made together.
Explanation = tuple[str, ...]


class PoolDraw:
    """One problem and the limits of one LMS. Its parts share the steps that they have in common."""

    def __init__(self, problem: Problem, limits: BoxLimits) -> None:
        self.problem, self.template, self.limits = problem, problem.template, limits
        self.values, self.numbers = problem.step_values(), numbers_in(problem)

    def chance(self, part: Part) -> Random:
        return Random(f"{self.problem.seed} {part.id}")

    def feedback_on(self, explanations: Sequence[Explanation]) -> str:
        """As in marking, a pair of mistakes is named only where no single one fits."""
        singles = [together for together in explanations if len(together) == 1]
        return in_words(list(dict.fromkeys(singles or explanations)), self.template.mistakes)

    def wrong_ways(self, part: Part, size: int) -> list[WrongWay]:
        answer = self.template.parts[part.id].answer
        assert answer is not None
        return self.template.wrong_ways(answer, size)

    def likely_ways(self, part: Part) -> list[WrongWay]:
        """Each single mistake, and the pairs that the template names."""
        named = [set(ids) for ids in self.template.parts[part.id].exposes if len(ids) > 1]
        pairs = self.wrong_ways(part, 2) if named else []
        return [*self.wrong_ways(part, 1), *(way for way in pairs if set(way.mistakes) in named)]
