"""An answer that has been read, ready to be compared with a key or with many wrong ones."""

from graders.maths.evaluator import Budget
from graders.maths.tree import Node
from graders.numeric import NumberAnswer
from graders.quantity import ANSWER_BUDGET, Quantity
from graders.rules import Rules
from graders.symbolic import Comparison
from graders.tolerance import EXACT, Tolerance

# Numbers and vectors are compared with a Quantity, and formulas with a tree.
Target = Quantity | Node


class Answer:
    def __init__(
        self,
        sides: tuple[Node, ...],
        rules: Rules,
        tolerance: Tolerance,
        budget: Budget | None = None,
    ) -> None:
        self.sides, self.rules = sides, rules
        self.budget = budget or Budget(ANSWER_BUDGET + 40 * sum(rules.shape))
        is_formula = rules.kind == "formula"
        exact = tolerance.kind == "default" and (is_formula or rules.form == "exact")
        self.tolerance = EXACT if exact else tolerance
        self.numbers = [] if is_formula else [NumberAnswer(side, self.budget) for side in sides]

    def matches(self, target: Target) -> bool:
        """Whether every side is right. Any correct rounding may stand beside a right side.

        Raises MathsError for an answer that is undefined, of the wrong shape or too hard.
        """
        if not isinstance(target, Quantity):
            return all(
                self.comparison(target, side).counterexample() is None for side in self.sides
            )
        if len(self.numbers) == 1:
            return all(self.numbers[0].marks(target, self.tolerance))
        return any(all(side.marks(target, self.tolerance)) for side in self.numbers) and all(
            all(side.marks(target, self.tolerance, or_rounded=True)) for side in self.numbers
        )

    def comparison(self, key: Node, side: Node) -> Comparison:
        rules = self.rules
        return Comparison(
            key, side, rules.declared, self.budget, self.tolerance, rules.up_to, rules.parameters
        )
