"""Puts values into a formula and writes its sums out, but simplifies nothing."""

from collections.abc import Sequence

from graders.errors import Undefined
from graders.evaluate.balls import Balls, with_enough_precision
from graders.evaluate.evaluator import Bindings, Evaluator, NotANumber
from graders.functions import FUNCTIONS
from graders.functions.values import Held, Nested, single
from graders.syntax.tokens import literal
from graders.syntax.tree import (
    NULL,
    ONE,
    SEARCHES,
    Call,
    Name,
    Node,
    Num,
    as_tree,
    free_names,
    is_call,
    multiply,
    negate,
    substitute,
    walk,
)


class Working(Evaluator[Node]):
    """The evaluator whose numbers are trees, for the lines of a worked solution."""

    def number(self, node: Num) -> Node:
        return node

    def to_float(self, value: Node) -> float:
        raise NotANumber("is a working, not a number")

    def from_float(self, value: float) -> Node:
        return negate(literal(repr(-value))) if value < 0 else literal(repr(abs(value)))

    def call(self, op: str, values: Sequence[Held[Node]]) -> Held[Node]:
        if _stays_a_call(op):
            return Call(op, tuple(as_tree(self.listed(value)) for value in values))
        return super().call(op, values)

    def array_function(self, op: str, values: list[Nested[Node]]) -> Nested[Node]:
        """A call that was left as it is, such as coef(fit), has no entries to work on."""
        if op != "vector" and any(map(_is_left_whole, values)):
            return Call(op, tuple(map(as_tree, values)))
        return super().array_function(op, values)

    def as_written(self, node: Call, names: Bindings[Node]) -> Node:
        return substitute(node, {n: as_tree(self.listed(names[n])) for n in free_names(node)})

    def scalar(self, op: str, args: Sequence[Node]) -> Node:
        self.budget.spend(len(args))
        if op in ("expand", "simplify") or (op in ("+", "*") and len(args) == 1):
            return args[0]
        if op == "^" and args[1] == ONE and free_names(args[0]):
            return args[0]
        if op == "xlogy":
            x, y = args
            return x if self.integer(x) == 0 else self.scalar("*", [x, Call("log", (y,))])
        if op == "*":
            flat = [f for x in args for f in (x.args if is_call(x, "*") else [x])]
            # 1·3 shows the working, but 1x is only untidy.
            return multiply([f for f in flat if f != ONE] if any(map(free_names, flat)) else flat)
        return Call(op, tuple(args))

    def integer(self, value: Node) -> int | None:
        def work(precision: int) -> int | None:
            balls = Balls(self.budget, precision)
            return balls.integer(single(balls.evaluate(value, {})))

        return None if free_names(value) else with_enough_precision(work)

    def at(self, node: Call, names: Bindings[Node]) -> Node:
        formula, variable, value = (as_tree(self.evaluate(arg, names)) for arg in node.args)
        if not isinstance(variable, Name):
            raise Undefined("needs one of the template's variables as its second argument")
        return substitute(formula, {variable.name: value})

    forms = {**Evaluator.forms, **dict.fromkeys((*SEARCHES, NULL.op), as_written), "at": at}  # noqa: RUF012


def _stays_a_call(op: str) -> bool:
    """A working shows sd(x) or coef(fit), and not the sums behind them."""
    return op in FUNCTIONS and FUNCTIONS[op].statistical and FUNCTIONS[op].acts_on == "array"


def _is_left_whole(value: Nested[Node]) -> bool:
    nodes = () if isinstance(value, list) else walk(value)
    return any(isinstance(node, Call) and _stays_a_call(node.op) for node in nodes)
