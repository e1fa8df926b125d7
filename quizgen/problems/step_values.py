"""The values of a model's steps for one draw, each worked out once and only when needed."""

from collections.abc import Callable
from functools import wraps
from typing import Generic, ParamSpec, TypeVar, cast

from graders import WrongShape
from graders.compare import is_positive
from graders.evaluate import (
    LOWEST,
    Bindings,
    Budget,
    DataArray,
    Evaluator,
    Held,
    Nested,
    with_enough_precision,
)
from graders.exact import Algebra, Form, tree_of
from graders.syntax import CALCULUS, SEARCHES, Call, Name, Node, free_names
from quizgen.templates.compiled import CompiledTemplate
from quizgen.templates.model import Step

P = ParamSpec("P")
T = TypeVar("T")
S = TypeVar("S")


class Worksheet(Generic[S]):
    """The values of steps in one kind of arithmetic, given the values of the model's inputs."""

    def __init__(self, maths: Evaluator[S], values: Bindings[S]) -> None:
        self.maths, self.values = maths, values
        self._known: dict[Step, Held[S]] = {}

    def value(self, step: Step) -> Nested[S]:
        return self.maths.listed(self.held(step))

    def held(self, step: Step) -> Held[S]:
        """The value with a long column of data, or a fit, left whole."""
        if step not in self._known:
            if step.expression is not None:
                inputs = _Inputs(self, step)
                try:
                    self._known[step] = self.maths.held(step.expression.tree, inputs)
                except WrongShape as error:
                    error.origin = error.origin or step.expression.place
                    raise
            else:
                return self.input(step)
        return self._known[step]

    def input(self, step: Step) -> Held[S]:
        return self.values[step.name]

    def holds(self, condition: Step) -> bool:
        """A condition on a vector holds when it does for every entry."""
        return self.maths.is_true(self.held(condition))


class ExactWorksheet(Worksheet[Form]):
    """A worksheet of exact forms, in which a variable stands for itself."""

    maths: Algebra

    def __init__(self, template: CompiledTemplate, values: Bindings[Form], budget: Budget) -> None:
        positive = [name for name, d in template.record.variables.items() if is_positive(d)]
        super().__init__(_StepAlgebra(budget, template.variable_scope, positive), values)

    def input(self, step: Step) -> Held[Form]:
        is_variable = step.symbolic and not step.answers
        return Name(step.name) if is_variable else self.values[step.name]


class _StepAlgebra(Algebra):
    def with_variable(
        self, formula: Node, variable: Node, value: Nested[Form], names: Bindings[Form]
    ) -> Nested[Form]:
        """With long data, the steps are worked out at the value: a formula has a term a row."""
        if isinstance(names, _Inputs) and isinstance(variable, Name):
            sheet, step = names.sheet, names.step
            if variable.name in step.variables and _is_of_data(sheet, step):
                return self.evaluate(formula, _Inputs(_AtValue(sheet, variable.name, value), step))
        return super().with_variable(formula, variable, value, names)


def _is_of_data(sheet: Worksheet[Form], step: Step) -> bool:
    """Whether long data go into the step, and no calculus, which would need the formula."""
    has_data = (isinstance(sheet.held(drawn), DataArray) for drawn in step.drawn)
    return CALCULUS.isdisjoint(step.calls) and any(has_data)


class _AtValue(Worksheet[Form]):
    """Another worksheet, with a value for one variable."""

    def __init__(self, outer: Worksheet[Form], variable: str, value: Nested[Form]) -> None:
        super().__init__(outer.maths, {variable: value})
        self.outer, self.variable = outer, variable

    def held(self, step: Step) -> Held[Form]:
        tree = step.expression.tree if step.expression else None
        # A step that only searches over the variable has the same value whatever that is.
        is_bound = (
            isinstance(tree, Call)
            and tree.op in SEARCHES
            and tree.args[1] == Name(self.variable)
            and not any(
                step.inputs[name].symbolic for end in tree.args[2:] for name in free_names(end)
            )
        )
        if is_bound or self.variable not in step.variables:
            return self.outer.held(step)
        return super().held(step)

    def input(self, step: Step) -> Held[Form]:
        if step.answers:
            return cast(Algebra, self.maths).again(tree_of(self.outer.value(step)), self.values)
        return self.values[step.name]


class _Inputs(dict[str, Held[S]]):
    """Lazy, because the branch of an `if` that is not taken may be undefined."""

    def __init__(self, sheet: Worksheet[S], step: Step) -> None:
        self.sheet, self.step = sheet, step

    def __missing__(self, name: str) -> Held[S]:
        value = self[name] = self.sheet.held(self.step.inputs[name])
        return value


def at_working_precision(function: Callable[P, T]) -> Callable[P, T]:
    """Sets flint's precision once for a function that does arithmetic on balls throughout."""

    @wraps(function)
    def wrapped(*args: P.args, **options: P.kwargs) -> T:
        return with_enough_precision(lambda _: function(*args, **options), LOWEST)

    return wrapped
