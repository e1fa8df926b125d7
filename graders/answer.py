"""An answer that has been read, ready to be compared with a key or with many wrong ones."""

from flint import arb

from graders.compare.formulas import Comparison
from graders.compare.numbers import NumberAnswer, is_decimal
from graders.compare.tolerance import EXACT, Tolerance, tolerance_of
from graders.evaluate.quantity import Quantity
from graders.functions.values import Budget, flatten
from graders.measures import pairs_of
from graders.rules import Rules
from graders.syntax.tree import Call, Node, entries

# Numbers and vectors are compared with a Quantity, and formulas with a tree.
Target = Quantity | Node
# How far from the key rounded steps may take the working.
_ROUNDED_STEPS = tolerance_of("5%")


class Answer:
    """The sides of an answer, with the rules and the tolerance that they are held to."""

    def __init__(
        self,
        sides: tuple[Node, ...],
        rules: Rules,
        tolerance: Tolerance,
        budget: Budget | None = None,
    ) -> None:
        self.sides, self.rules = sides, rules
        self.budget = budget = budget or Budget(rules.budget)
        is_formula = rules.kind == "formula"
        exact = tolerance.kind == "default" and (is_formula or rules.form == "exact")
        self.tolerance = EXACT if exact else tolerance
        if rules.approximate and tolerance.kind == "default":
            self.tolerance = tolerance._replace(kind="relative")
        # A set has one for each member, and any other answer one for each side.
        values = sides
        if rules.kind == "set" and sides:
            is_empty = sides[-1] == Call("vector")
            values = () if is_empty else entries(sides[-1]) or sides[-1:]
        self.numbers = [] if is_formula else [NumberAnswer(value, budget) for value in values]

    def matches(self, target: Target) -> bool:
        """Whether every side is right. Roundings and rounded steps may stand beside a right one.

        Raises MathsError for an answer that is undefined, of the wrong shape or too hard.
        """
        if not isinstance(target, Quantity):
            return all(
                self.comparison(target, side).counterexample() is None for side in self.sides
            )
        numbers, tolerance = self.numbers, self.tolerance
        if self.rules.kind == "set":
            return self._has_members_of(target)
        if len(numbers) == 1:
            return all(numbers[0].marks(target, tolerance))
        asked_for = [n for n in numbers if self.rules.form != "decimal" or is_decimal(n.tree)]
        right = [side for side in asked_for if all(side.marks(target, tolerance))]
        return bool(right) and all(self._is_working(side, target, right) for side in numbers)

    def _has_members_of(self, key: Quantity) -> bool:
        def member(position: int) -> Quantity:
            return Quantity(lambda balls: flatten(key.at(balls.precision))[position], key.budget)

        given = [float(arb(number.value.number())) for number in self.numbers]
        pairs = pairs_of(given, [float(arb(x)) for x in key.entries()])
        marks = (self.numbers[j].marks(member(k), self.tolerance) for j, k in pairs)
        return bool(pairs) and all(map(all, marks))

    def is_in_order(self) -> bool:
        """Whether an interval's lower end is below its upper. Raises MathsError."""
        low, high = self.numbers[-1].value.entries()
        return bool(high - low > 0)

    def _is_working(self, side: NumberAnswer, key: Quantity, right: list[NumberAnswer]) -> bool:
        """Whether a side belongs in a chain of which some sides are right.

        A step with rounded values belongs only in a chain that ends right or starts exactly right.
        Otherwise a chain could offer several different answers.
        """
        if all(side.marks(key, self.tolerance, or_rounded=True)):
            return True
        first, last = self.numbers[0], self.numbers[-1]
        if last not in right and not (first in right and all(first.marks(key, EXACT))):
            return False
        ends_right = first in right and last in right
        if not ends_right and not all(side.marks(key, _ROUNDED_STEPS)):
            return False
        if side is last and is_decimal(side.tree):
            step = self.numbers[-2]
            return step.could_round_from(key) and side.is_rounding_of(step.value)
        return side.could_round_from(key)

    def comparison(self, key: Node, side: Node) -> Comparison:
        rules = self.rules
        return Comparison(
            key, side, rules.declared, self.budget, self.tolerance, rules.up_to, rules.parameters
        )
