"""The values that a problem's steps take, for comparing an answer with ways to work it out."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from typing import TypeVar

from graders import Answer, MathsError, TooLong
from graders.compare import ordinary_points
from graders.evaluate import (
    ANSWER_BUDGET,
    KEY_BUDGET,
    LOWEST,
    Balls,
    Bindings,
    Budget,
    DataArray,
    Evaluator,
    Held,
    Quantity,
    Real,
    Reals,
    flatten,
    magnitude,
    with_enough_precision,
)
from graders.exact import Algebra, tree_of
from graders.syntax import Name, Node, free_names
from quizgen.problems.marking.digits import Rounding, floats_of
from quizgen.problems.marking.drift import Band, SameRoute
from quizgen.problems.step_values import ExactWorksheet, Worksheet
from quizgen.problems.stored_values import Stored
from quizgen.templates.compiled import CompiledTemplate
from quizgen.templates.model import Step

S = TypeVar("S")


class StepValues:
    """The steps of a model for some inputs, within one budget. Each sheet gets its own."""

    def __init__(
        self, template: CompiledTemplate, inputs: Mapping[str, Stored], units: int = KEY_BUDGET
    ) -> None:
        self.template, self.inputs = template, inputs
        self.budget = Budget(units)
        # Whether some comparison was given up for want of budget, so that a match may be missing.
        self.ran_out = False
        self._sheets: dict[object, Worksheet[Real]] = {}
        self._quantities: dict[Step, Quantity] = {}
        self._floats: dict[Step, list[float]] = {}
        self._drifts: dict[tuple[Step, type[SameRoute], Rounding], list[Band]] = {}

    @cached_property
    def exact(self) -> ExactWorksheet:
        """For steps with variables. The others go through balls, which is quicker."""
        inputs = _Evaluated(self.inputs, Algebra(self.budget, self.template.variable_scope), Name)
        return ExactWorksheet(self.template, inputs, self.budget)

    def _sheet(self, balls: Balls, point: Bindings[Real]) -> Worksheet[Real]:
        def variable(name: str) -> Held[Real]:
            if name not in point:
                raise MathsError("depends on a variable")
            return point[name]

        return Worksheet(balls, _Evaluated[Real](self.inputs, balls, variable))

    def in_balls(self, precision: int) -> Worksheet[Real]:
        if precision not in self._sheets:
            self._sheets[precision] = self._sheet(Balls(self.budget, precision), {})
        return self._sheets[precision]

    @contextmanager
    def trying(self) -> Iterator[None]:
        """A step that is undefined, or too hard to work out, is no student's answer."""
        try:
            yield
        except TooLong:
            self.ran_out = True
        except (MathsError, RecursionError):
            pass

    def quantity(self, step: Step) -> Quantity:
        """The value of a step that comes to a number or a vector."""

        def compute(balls: Balls) -> Reals:
            return self.in_balls(balls.precision).value(step)

        if step not in self._quantities:
            source = self._without_variables(step) if step.symbolic else compute
            self._quantities[step] = Quantity(source, self.budget)
        return self._quantities[step]

    def _without_variables(self, step: Step) -> Node:
        tree = tree_of(self.exact.value(step))
        if free_names(tree):
            raise MathsError("depends on a variable")
        return tree

    def floats(self, step: Step) -> list[float]:
        if step not in self._floats:
            self._floats[step] = self._column(step) or floats_of(self.quantity(step))
        return self._floats[step]

    def _column(self, step: Step) -> list[float]:
        """The value if it is a long column of data, which is in floats already."""
        if step.symbolic:
            return []
        held = with_enough_precision(lambda precision: self.in_balls(precision).held(step))
        return held.floats.ravel().tolist() if isinstance(held, DataArray) else []

    def defined(self, steps: Iterable[Step]) -> list[Step]:
        """The steps that have `floats`."""
        found = []
        for step in steps:
            with self.trying():
                self.floats(step)
                found.append(step)
        return found

    def drift(self, step: Step, route: type[SameRoute], rounding: Rounding) -> list[Band]:
        """For each entry, the values that rounding on the way can lead to."""
        if (step, route, rounding) not in self._drifts:
            self._drifts[step, route, rounding] = self._bands(step, route, rounding)
        return self._drifts[step, route, rounding]

    def _bands(self, step: Step, route: type[SameRoute], rounding: Rounding) -> list[Band]:
        if (route, rounding) not in self._sheets:
            self._sheets[route, rounding] = self._sheet(route(self.budget, rounding), {})
        sheet = self._sheets[route, rounding]

        def widened(_precision: int) -> Reals:
            if step.symbolic:
                return sheet.maths.evaluate(self._without_variables(step), {})
            return sheet.value(step)

        with self.trying():
            return [Band.of_ball(x) for x in flatten(with_enough_precision(widened, LOWEST))]
        # A rounded value may fail a whole-number or domain check. Only the end is rounded then.
        return [Band.around(x, rounding.unit(x) / 2) for x in self.floats(step)]

    def matching(self, steps: Iterable[Step], answer: Answer) -> list[Step]:
        """The steps for which this answer would be marked correct."""
        candidates = list(steps)
        if candidates and answer.rules.kind == "formula" and answer.rules.up_to is None:
            candidates = with_enough_precision(partial(self._near_at_a_point, candidates, answer))
        return [step for step in candidates if self._matches(step, answer)]

    def _near_at_a_point(self, steps: list[Step], answer: Answer, precision: int) -> list[Step]:
        """One point rules out nearly every formula, at far less cost than simplifying it."""
        point = ordinary_points(answer.rules.declared)[0].values
        sheet = self._sheet(Balls(self.budget, precision), point)
        try:
            given = flatten(Balls(answer.budget, precision).evaluate(answer.sides[0], point))[0]
        except MathsError:
            return steps

        def is_far(step: Step) -> bool:
            # A step with no numerical value here, such as an integral, gets the full comparison.
            with suppress(MathsError, RecursionError):
                if not step.symbolic or (step.variables <= point.keys() and not step.answers):
                    value = flatten(sheet.value(step))[0]
                    return bool(
                        magnitude(value - given) > answer.tolerance.margin(value, precision)
                    )
            return False

        return [step for step in steps if not is_far(step)]

    def _matches(self, step: Step, answer: Answer) -> bool:
        # Each comparison gets the whole allowance, so that their order does not matter.
        answer.budget.left = max(ANSWER_BUDGET, answer.rules.budget)
        with self.trying():
            if answer.rules.kind != "formula":
                return answer.matches(self.quantity(step))
            tree = tree_of(self.exact.value(step))
            could_be_typed = free_names(tree) <= answer.rules.declared.scope.shapes.keys()
            return could_be_typed and answer.matches(tree)
        return False


class _Evaluated(dict[str, Held[S]]):
    """Inputs that are worked out when first used. `variable` gives the value of a free name."""

    def __init__(
        self,
        trees: Mapping[str, Stored],
        maths: Evaluator[S],
        variable: Callable[[str], Held[S]],
    ) -> None:
        self.trees, self.maths, self.variable = trees, maths, variable

    def __missing__(self, name: str) -> Held[S]:
        if name not in self.trees:
            return self.variable(name)
        tree = self.trees[name]
        if isinstance(tree, DataArray):
            return tree
        self[name] = self.maths.evaluate(tree, {n: self.variable(n) for n in free_names(tree)})
        return self[name]
