"""Walks a tree with vectors, matrices and sums. Subclasses say what a single number is."""

import math
from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import ClassVar, Generic, TypeAlias, cast

from flint import arb, fmpq

from graders.errors import TooLong, Undefined, WrongShape
from graders.evaluate.on_data import by_float_rule, for_each_entry
from graders.functions import OPERATIONS, Function
from graders.functions.fit import Fit
from graders.functions.searches import highest_point, only_root
from graders.functions.statistics import STATISTICAL_OPERATORS
from graders.functions.values import (
    ABSENT,
    MOST_LISTED,
    Budget,
    Data,
    DataArray,
    Floats,
    Held,
    Nested,
    S,
    shape_of,
)
from graders.syntax import parse
from graders.syntax.scope import Scope
from graders.syntax.tree import (
    FOLDS,
    NULL,
    SEARCHES,
    Call,
    Name,
    Node,
    Num,
    is_call,
    is_fold,
    substitute,
    walk,
)

Bindings: TypeAlias = Mapping[str, Held[S]]


class NotANumber(Undefined):
    """A formula, where an operation on floats needs a number."""


def is_defined(op: str) -> bool:
    """Whether the function has a definition in terms of others."""
    return op in OPERATIONS and bool(OPERATIONS[op].definition)


@lru_cache(maxsize=len(OPERATIONS))
def definition(op: str) -> Node:
    function = OPERATIONS[op]
    shapes = dict.fromkeys(function.parameters, ())
    return parse(
        function.definition, Scope(shapes, author=True, extra_functions=STATISTICAL_OPERATORS)
    )


def by_parameter(op: str, args: Sequence[S]) -> dict[str, S]:
    return dict(zip(OPERATIONS[op].parameters, args, strict=True))


def written_out(call: Call) -> Node:
    """The definition of the function, with the call's arguments put in."""
    return substitute(definition(call.op), by_parameter(call.op, call.args))


class Evaluator(ABC, Generic[S]):
    """The walk of a tree, for numbers of type S.

    Long columns of data and fitted models pass between operations whole, and an operation that
    meets one is done in floats. `held` gives them as they are, and `evaluate` as plain lists.
    """

    # The calls that decide for themselves which of their arguments to evaluate.
    forms: ClassVar[Mapping[str, Callable[..., object]]]
    # While a search studies its formula, each argument of each call is noted here.
    _operands: list[Held[S]] | None = None

    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    @abstractmethod
    def number(self, node: Num) -> S: ...

    @abstractmethod
    def scalar(self, op: str, args: Sequence[S]) -> S:
        """Applies an operator or a function to single numbers. Every calculation comes here."""

    @abstractmethod
    def integer(self, value: S) -> int | None:
        """The value as a whole number, or None if it is not one."""

    @abstractmethod
    def to_float(self, value: S) -> float:
        """Raises NotANumber for a formula."""

    @abstractmethod
    def from_float(self, value: float) -> S: ...

    def to_ball(self, value: S) -> arb:
        """As `to_float`, but with no limit on its size."""
        return arb(self.to_float(value))

    def with_name(self, names: Bindings[S], name: str, value: S) -> Bindings[S]:
        """This makes no copy, because a template's names are worked out on demand."""
        return ChainMap({name: value}, cast("dict[str, Held[S]]", names))

    def evaluate(self, node: Node, names: Bindings[S]) -> Nested[S]:
        return self.listed(self.held(node, names))

    def held(self, node: Node, names: Bindings[S]) -> Held[S]:
        if isinstance(node, Name):
            return names[node.name]
        if isinstance(node, Num):
            return self.number(node)
        op, args = node
        # With one argument, sum and prod are plain functions of a vector.
        if op in self.forms and (op not in FOLDS or is_fold(node)):
            return cast("Held[S]", self.forms[op](self, node, names))
        values = [self.held(arg, names) for arg in args]
        if op == "^" and is_call(args[1], "neg"):
            shape = shape_of(values[0])
            if len(shape) == 2 and shape[0] == shape[1]:
                raise WrongShape(
                    "could mean the inverse of a matrix, inverse(A), or one over each entry, 1/A"
                )
        return self.call(op, values)

    def call(self, op: str, values: Sequence[Held[S]]) -> Held[S]:
        """Applies any operator or function to values of any shape."""
        if self._operands is not None:
            self._operands += values
        function = OPERATIONS.get(op)
        if function is None:
            return self.apply(op, list(map(self.listed, values)))
        if function.definition and function.acts_on == "array":
            return self.held(definition(op), by_parameter(op, values))
        lists: list[Nested[S]] = []
        for value in values:
            if isinstance(value, Data) or function.needs_floats:
                return self._on_data(function, values)
            lists.append(value)
        return self.array_function(op, lists) if function.on_arrays else self.apply(op, lists)

    def _on_data(self, function: Function, values: Sequence[Held[S]]) -> Held[S]:
        op = function.name

        def of_row(row: list[float]) -> float:
            return self.to_float(self.scalar(op, list(map(self.from_float, row))))

        if function.definition and not function.on_floats:
            return self.held(definition(op), by_parameter(op, values))
        try:
            if function.on_floats:
                found = by_float_rule(function, list(map(self.floats_of, values)), self.budget)
                return found if isinstance(found, Fit) else self.from_floats(found)
            if not function.on_arrays and Fit not in map(type, values):
                columns = list(map(self.floats_of, values))
                return self.from_floats(for_each_entry(of_row, columns, self.budget))
        except NotANumber:
            if function.needs_floats:
                raise
        # A formula is among the values, or the function has a rule only for lists.
        return self.call(op, list(map(self.listed, values)))

    def floats_of(self, value: Held[S]) -> object:
        """What NumPy can make an array of. A fit stays as it is, and an absent value is None."""
        if isinstance(value, DataArray):
            return value.floats
        if isinstance(value, Data):
            return None if value is ABSENT else value
        if not isinstance(value, list):
            return self.to_float(value)
        # A long list, such as ones(n) or rep(...), holds the same few objects many times.
        distinct = dict(zip(map(id, value), value, strict=True))
        known = {key: self.floats_of(entry) for key, entry in distinct.items()}
        return list(map(known.__getitem__, map(id, value)))

    def from_floats(self, floats: Floats) -> Held[S]:
        data = DataArray(floats)
        return data if floats.size > MOST_LISTED else self.listed(data)

    def listed(self, value: Held[S]) -> Nested[S]:
        if not isinstance(value, Data):
            return value
        if not isinstance(value, DataArray):
            raise WrongShape(
                "is a fitted model, not a number. Take its coef, or another of its values"
            )
        self.budget.spend(value.floats.size)

        def entries(x: Nested[float]) -> Nested[S]:
            return list(map(entries, x)) if isinstance(x, list) else self.from_float(x)

        return entries(value.floats.tolist())

    def apply(self, op: str, values: Sequence[Nested[S]]) -> Nested[S]:
        """Applies a function of single numbers to each entry, as R does."""
        size, has_rows = -1, False
        for value in values:
            if isinstance(value, list):
                if size not in (-1, len(value)):
                    lengths = f"{size} and {len(value)}"
                    raise WrongShape(f"combines vectors of different lengths ({lengths})")
                size, has_rows = len(value), has_rows or list in map(type, value)
        if size < 0:
            return self.scalar(op, cast("Sequence[S]", values))
        columns = [value if isinstance(value, list) else [value] * size for value in values]
        each = cast("Callable[..., Nested[S]]", self.apply if has_rows else self.scalar)
        return [each(op, row) for row in zip(*columns, strict=True)]

    def array_function(self, op: str, values: list[Nested[S]]) -> Nested[S]:
        self.budget.spend(3)
        rule = OPERATIONS[op].on_arrays
        assert rule is not None
        return cast("Nested[S]", rule(self, *values))

    def fold(self, node: Call, names: Bindings[S]) -> Held[S]:
        """A sum, product or vector over an index."""
        body, index, *limits = node.args
        assert isinstance(index, Name)
        first, last = (self.whole(self.evaluate(limit, names)) for limit in limits)
        if last < min(first, 0) - 1:
            raise Undefined("runs an index down to a negative limit")
        steps = max(1, last - first + 1) * sum(1 for _ in walk(body))
        if steps > self.budget.left:
            raise TooLong
        self.budget.spend(steps)
        terms = [
            self.held(body, self.with_name(names, index.name, self.constant(k)))
            for k in range(first, last + 1)
        ]
        if node.op == "each":
            return self.call("vector", terms)
        if not terms:
            return self.constant(int(node.op == "prod"))
        return self.call("+" if node.op == "sum" else "*", terms)

    def search(self, node: Call, names: Bindings[S]) -> S:
        """uniroot(f, x, a, b) or argmax(f, x, a, b)."""
        body, unknown, *ends = node.args
        assert isinstance(unknown, Name)
        at, steps = self.curve(body, unknown.name, names), sum(1 for _ in walk(body))

        def one_ball(value: Nested[S]) -> arb:
            if isinstance(value, list):
                raise WrongShape(f"needs single numbers in {node.op}, not a vector")
            return self.to_ball(value).mid()

        heights: dict[float, arb] = {}

        def work_out(x: float) -> arb:
            self.budget.spend(steps)
            heights[x] = one_ball(at(x))
            return heights[x]

        def height(x: float) -> arb:
            self.budget.spend(1)
            return heights[x] if x in heights else work_out(x)

        def operands_at(x: float) -> list[float]:
            outer, operands = self._operands, list[Held[S]]()
            self._operands = operands
            try:
                with suppress(Undefined):
                    work_out(x)
            finally:
                self._operands = outer
            return [number for value in operands for number in self._some_entries(value)]

        low, high = sorted(float(one_ball(self.evaluate(end, names))) for end in ends)
        if not math.isfinite(high - low):
            raise Undefined(f"meets a number that is too large in {node.op}")
        # The first height also works out the steps that the formula uses, so it is not typical.
        with suppress(Undefined):
            work_out((low + high) / 2)
        find = only_root if node.op == "uniroot" else highest_point
        return self.from_float(find(height, operands_at, low, high, self.budget))

    def curve(self, body: Node, name: str, names: Bindings[S]) -> Callable[[float], Nested[S]]:
        """The body of a search, as a function of its unknown."""
        return lambda x: self.evaluate(body, self.with_name(names, name, self.from_float(x)))

    def _some_entries(self, value: Held[S]) -> Iterator[float]:
        """A number, all of a short vector, or a sample of a long one."""
        if isinstance(value, DataArray):
            yield from value.floats.flat[:: max(1, value.floats.size // MOST_LISTED)].tolist()
        elif isinstance(value, list):
            for entry in value[:: max(1, len(value) // MOST_LISTED)]:
                yield from self._some_entries(entry)
        elif not isinstance(value, Data):
            with suppress(NotANumber):
                yield self.to_float(value)

    def choose(self, node: Call, names: Bindings[S]) -> Held[S]:
        """Only the branch that is taken is evaluated, so the other may be undefined."""
        condition, then, otherwise = node.args
        chosen = then if self.is_true(self.held(condition, names)) else otherwise
        return self.held(chosen, names)

    def is_true(self, value: Held[S]) -> bool:
        return self.whole(self.listed(self.call("all", [value]))) != 0

    def whole(self, value: Nested[S]) -> int:
        found = None if isinstance(value, list) else self.integer(value)
        if found is None:
            raise Undefined("needs a whole number as an index, a limit or a size")
        return found

    def constant(self, n: int) -> S:
        return self.scalar("neg", [self.constant(-n)]) if n < 0 else self.number(Num(fmpq(n)))

    def by_definition(self, op: str, args: Sequence[S]) -> S:
        return cast(S, self.evaluate(definition(op), by_parameter(op, args)))

    forms = {  # noqa: RUF012
        **dict.fromkeys(FOLDS, fold),
        **dict.fromkeys(SEARCHES, search),
        "if": choose,
        NULL.op: lambda *_: ABSENT,
    }
