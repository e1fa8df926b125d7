"""A model is a graph of named steps. A mistake replaces steps, and all that follows changes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from graders import Kind
from graders.syntax import CALCULUS, SEARCHES, Call, Node, free_names, walk
from quizgen.errors import Place

MAX_CHAIN = 40


def calls_in(tree: Node) -> set[str]:
    """The operators and functions that it uses."""
    return {node.op for node in walk(tree) if isinstance(node, Call)}


@dataclass(frozen=True, eq=False)
class Expression:
    """A formula from a template, with its place there."""

    tree: Node
    place: Place
    # "interval" or "set" if it was written as one. The tree then has a vector.
    kind: Kind | None = None

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(sorted(free_names(self.tree)))


@dataclass(frozen=True, eq=False)
class Step:
    """An expression tied to its inputs. Equal steps are one object, so each is worked out once.

    A step without an expression is a drawn value, a variable or a student's answer.
    """

    name: str
    expression: Expression | None = None
    inputs: Mapping[str, "Step"] = field(default_factory=dict)
    # The variables that it is computed from.
    variables: frozenset[str] = frozenset()
    # The parts whose answers this step is computed from.
    answers: frozenset[str] = frozenset()
    depth: int = 0

    @cached_property
    def symbolic(self) -> bool:
        return bool(self.variables)

    @cached_property
    def calls(self) -> frozenset[str]:
        """The operators and functions that go into it, here or in an earlier step."""
        own = calls_in(self.expression.tree) if self.expression else ()
        return frozenset(own).union(*(source.calls for source in self.inputs.values()))

    @cached_property
    def drawn(self) -> list["Step"]:
        """The drawn values that it is computed from."""
        return [s for s in self.upstream() if not (s.expression or s.symbolic or s.answers)]

    def upstream(self) -> list["Step"]:
        """This step and all that it is computed from, inputs first."""
        ordered: dict[Step, None] = {}

        def visit(step: Step) -> None:
            if step not in ordered:
                for source in step.inputs.values():
                    visit(source)
                ordered[step] = None

        visit(self)
        return list(ordered)


class Slip(NamedTuple):
    """One way of making a mistake."""

    mistake: str
    replace: tuple[tuple[str, Expression], ...]


@dataclass(frozen=True)
class Mistake:
    """A named mistake: its title for the report, and what it says to the student."""

    id: str
    title: str
    says: str


class NoSuchPlan(Exception):
    """The steps form a cycle, need a value that is not there, or cannot be combined."""


class Model:
    """A template's steps, with the drawn values and variables that they start from."""

    def __init__(
        self, steps: Mapping[str, Expression], drawn: Iterable[str], variables: Iterable[str]
    ) -> None:
        self.steps = steps
        self.inputs = {
            **{name: Step(name) for name in drawn},
            **{name: Step(name, variables=frozenset({name})) for name in variables},
        }
        self._interned: dict[tuple[object, ...], Step] = {}
        self.right = ModelPlan(self, {})

    def plan(self, replacements: Iterable[tuple[str, Expression | Step]]) -> "ModelPlan":
        """The model with some steps replaced. In a replacement, its own name is the old step."""
        # The replacements of each step, innermost first. Only that one may ignore the old value.
        layers: dict[str, list[Expression | Step]] = {}
        for name, new in replacements:
            builds_on_old = isinstance(new, Expression) and name in new.names
            stack = layers.setdefault(name, [])
            if stack and not builds_on_old:
                if not (isinstance(stack[0], Expression) and name in stack[0].names):
                    raise NoSuchPlan(f"{name} is replaced twice")
                stack.insert(0, new)
            else:
                stack.append(new)
        return ModelPlan(self, layers)

    def step_for(self, expression: Expression) -> Step | None:
        """None if it cannot be worked out."""
        try:
            return self.right.of(expression)
        except NoSuchPlan:
            return None

    def tie(self, name: str, expression: Expression, inputs: dict[str, Step]) -> Step:
        key = (name, expression, *inputs.values())
        if key not in self._interned:
            calls = [node for node in walk(expression.tree) if isinstance(node, Call)]
            # A search binds its unknown, but one of the template's variables is still an input.
            unknowns = (free_names(call.args[1]) for call in calls if call.op in SEARCHES)
            declared = (self.inputs.get(unknown) for found in unknowns for unknown in found)
            inputs = inputs | {step.name: step for step in declared if step and step.symbolic}
            answers = frozenset[str]().union(*(step.answers for step in inputs.values()))
            if answers and not CALCULUS.isdisjoint(call.op for call in calls):
                raise NoSuchPlan("a student's text never reaches SymPy")
            depth = 1 + max((step.depth for step in inputs.values()), default=0)
            if depth > MAX_CHAIN:
                raise NoSuchPlan(f"{name} ends a chain of more than {MAX_CHAIN} steps")
            variables = frozenset[str]().union(*(step.variables for step in inputs.values()))
            self._interned[key] = Step(name, expression, inputs, variables, answers, depth)
        return self._interned[key]


class ModelPlan:
    """One way to work a model out: rightly, or with some steps replaced."""

    def __init__(self, model: Model, layers: Mapping[str, Sequence[Expression | Step]]) -> None:
        self._model, self._layers = model, layers
        self._known: dict[str | Expression, Step] = {}

    def of(self, expression: Expression) -> Step:
        if expression not in self._known:
            if not isinstance(expression.tree, Call) and expression.names:
                step = self.step(expression.names[0])
            else:
                step = self._model.tie("", expression, {n: self.step(n) for n in expression.names})
            self._known[expression] = step
        return self._known[expression]

    def step(self, name: str, trail: tuple[str, ...] = ()) -> Step:
        if name not in self._known:
            if name in trail:
                cycle = " -> ".join((*trail[trail.index(name) :], name))
                raise NoSuchPlan(f"the steps form a cycle: {cycle}")
            if len(trail) > MAX_CHAIN:
                raise NoSuchPlan(f"{trail[0]} ends a chain of more than {MAX_CHAIN} steps")
            self._known[name] = self._layer(name, len(self._layers.get(name, ())), (*trail, name))
        return self._known[name]

    def _layer(self, name: str, layer: int, trail: tuple[str, ...]) -> Step:
        """The step after so many of its replacements. `trail` has the names that led here."""
        model = self._model
        source = self._layers[name][layer - 1] if layer else model.inputs.get(name)
        source = source or model.steps.get(name)
        if source is None:
            raise NoSuchPlan(f"{name} has no value: add it to draw, variables or steps")
        if isinstance(source, Step):
            return source
        inputs = {
            used: self._layer(name, layer - 1, trail)
            if used == name and layer
            else self.step(used, trail)
            for used in source.names
        }
        return model.tie(name, source, inputs)
