"""Evaluates a tree to exact forms, and to tidy formulas where variables remain."""

import math
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, reduce
from itertools import islice
from typing import cast
from weakref import WeakValueDictionary

from flint import arb, fmpq

from graders.errors import TooHard, Undefined
from graders.evaluate.balls import Balls, nearest_float, real_of, with_enough_precision
from graders.evaluate.evaluator import Bindings, Evaluator, NotANumber, is_defined
from graders.exact import forms as exact
from graders.exact.approximate import Approximate
from graders.exact.forms import Exact
from graders.exact.formulas import Form, entry_of, tidy, tree_of
from graders.functions import CALCULUS, FUNCTIONS
from graders.functions.values import Budget, Held, Nested, Real, single
from graders.syntax.scope import Scope
from graders.syntax.tree import FOLDS, INFINITY, Call, Name, Node, Num, free_names, is_call, walk

_LARGEST_FORMULA = 3000
_LARGEST_SPELLED_FACTORIAL = math.factorial(20)
_CONCRETE = frozenset({Exact, Approximate, list})
_COMPARISONS = {"<", "<=", ">", ">=", "=", "!="}
_RATIONAL_VALUED = {*_COMPARISONS, "and", "or", "not", "floor", "round", "sign"}
# A sum of approximate numbers that is this much smaller than its terms is what is left of zero.
_CANCELLED = 1e-13
_NO_VARIABLES = Scope({})

# Variants repeat the same small calculations, so these are remembered, by operation and arguments.
# Each result is kept with its cost, which is charged again so that no budget depends on the past.
_results: dict[tuple[object, ...], tuple[Exact, int]] = {}
_MOST_REMEMBERED, _LONGEST_REMEMBERED = 20_000, 200
# Equal values are one object for as long as they are in use, so they compare and hash by identity.
_in_use: WeakValueDictionary[tuple[object, ...], Exact] = WeakValueDictionary()


def _interned(value: Exact) -> Exact:
    coefficients = [(int(c.p), int(c.q)) for c in value.terms.values()]
    return _in_use.setdefault((value.decimal, *value.terms, *coefficients), value)


def _rational(value: fmpq, decimal: bool = False) -> Exact:
    return _literal(int(value.p), int(value.q), decimal)


@lru_cache(maxsize=1024)
def _literal(top: int, bottom: int, decimal: bool) -> Exact:
    """The literals and indices of a template recur in every step of every draw."""
    return _interned(exact.number(fmpq(top, bottom), decimal))


class Algebra(Evaluator[Form]):
    """The evaluator whose numbers are exact forms, or formulas in the given variables."""

    def __init__(
        self, budget: Budget, variables: Scope = _NO_VARIABLES, positive: Collection[str] = ()
    ) -> None:
        super().__init__(budget)
        self.variables, self.positive = variables, positive

    def number(self, node: Num) -> Form:
        return _rational(node.value, bool(node.decimal))

    def constant(self, n: int) -> Exact:
        return _literal(n, 1, False)

    def integer(self, value: Form) -> int | None:
        if not isinstance(value, Exact):
            return None
        found = value.rational
        if found is None:
            found = cast(fmpq, self._numerically("floor", [value]))
            if self._numerically("!=", [value, exact.number(found)]):
                return None
        return int(found.p) if found.q == 1 else None

    def to_float(self, value: Form) -> float:
        return nearest_float(self._real(value))

    def to_ball(self, value: Form) -> arb:
        return arb(self._real(value))

    def _real(self, value: Form) -> Real:
        if not isinstance(value, Exact):
            raise NotANumber("needs numbers, but depends on a variable")
        if isinstance(value, Approximate):
            return value.value
        return self._numerically("+", [value]) if value.rational is None else value.rational

    def from_float(self, value: float) -> Form:
        real = real_of(value)
        return _rational(real, real.q != 1) if type(real) is fmpq else Approximate(real)

    def curve(
        self, body: Node, name: str, names: Bindings[Form]
    ) -> Callable[[float], Nested[Form]]:
        if name not in self.variables.shapes:
            return lambda x: self.evaluate(body, self.with_name(names, name, Approximate(arb(x))))
        if any(is_call(node, *CALCULUS) for node in walk(body)):
            # Calculus is too costly to repeat at each point.
            formula = tree_of(self.evaluate(body, names))
            return lambda x: self.again(formula, {name: Approximate(arb(x))})
        return lambda x: self.with_variable(body, Name(name), Approximate(arb(x)), names)

    def scalar(self, op: str, args: Sequence[Form]) -> Form:
        for arg in args:
            if type(arg) is not Exact:
                if _CONCRETE.issuperset(map(type, args)):
                    return self._approximate(op, cast("Sequence[Exact]", args))
                return self._measured(tidy(op, args, self.variables))
        key = (op, *args)
        if known := _results.get(key):
            self.budget.spend(known[1])
            return known[0]
        numbers, before = cast("Sequence[Exact]", args), self.budget.left
        self.budget.spend(3 + sum(len(x.terms) for x in numbers))
        result = self._exact(op, numbers)
        if type(result) is Exact:
            result = _interned(result)
            if len(args) < 9 and sum(x.size for x in (result, *numbers)) < _LONGEST_REMEMBERED:
                if len(_results) >= _MOST_REMEMBERED:
                    _results.clear()
                _results[key] = result, before - self.budget.left
        return result

    def _approximate(self, op: str, args: Sequence[Exact]) -> Exact:
        """The result is exact only where it is a count, a rounding or a short fraction."""

        def work(precision: int) -> Real:
            balls = Balls(self.budget, precision)
            reals = [_in_balls(arg, balls) for arg in args]
            if op in _COMPARISONS:
                reals = [_total(balls, [reals[0], -reals[1]]), fmpq(0)]
            return _total(balls, reals) if op == "+" else balls.scalar(op, reals)

        value = with_enough_precision(work)
        if type(value) is fmpq and (op in _RATIONAL_VALUED or value.q == 1):
            return _rational(value, op == "round")
        if type(value) is fmpq and value.height_bits() < 40 and Approximate not in map(type, args):
            return _rational(value, any(arg.decimal for arg in args))
        return Approximate(value) if value != 0 else self.constant(0)

    def _exact(self, op: str, args: Sequence[Exact]) -> Form:
        if op == "+":
            return exact.total(args)
        if op == "*":
            self.budget.spend(len(args) ** 2 // 8)
            return exact.product_of(args)
        if op == "neg":
            return exact.negative(args[0])
        if op in ("exp", "e"):
            return exact.exp(args[0] if args else self.constant(1))
        if op == "inf":
            return INFINITY
        if op == "/" and self._sign(args[1]):
            return exact.quotient(*args)
        if op == "log" and self._sign(args[0]) > 0:
            return exact.log(args[0])
        if op == "^" and (power := self._power(*args)):
            return power
        if op == "abs":
            return exact.negative(args[0]) if self._sign(args[0]) < 0 else args[0]
        if op in ("min", "max"):
            beats = "<" if op == "min" else ">"
            return reduce(lambda best, x: x if self._numerically(beats, [x, best]) else best, args)
        if op == "xlogy":
            x, y = args
            return self.scalar("*", [x, self.scalar("log", [y])]) if self._sign(x) else x
        if op in FUNCTIONS and FUNCTIONS[op].approximate:
            return self._approximate(op, args)
        if is_defined(op):
            return self.by_definition(op, args)
        # This also raises the error for each undefined case that the lines above pass over.
        value = self._numerically(op, args)
        too_long = op == "factorial" and value > _LARGEST_SPELLED_FACTORIAL
        if isinstance(value, fmpq) and not too_long:
            return exact.number(value, op == "round")
        if op not in _RATIONAL_VALUED and value == 0:
            return self.constant(0)
        return exact.sealed(Call(op, tuple(arg.tree for arg in args)))

    def _power(self, base: Exact, exponent: Exact) -> Exact | None:
        n, sign = exponent.rational, self._sign(base)
        if n is not None and n.q == 1 and (sign or n >= 0):
            return exact.whole_power(base, int(n.p))
        if sign > 0 and len(base.terms) == 1:
            logged = exact.log(base)
            if all(atom.argument is None for monomial in logged.terms for atom, _ in monomial):
                return exact.exp(exact.product(exponent, logged))
        return None

    def _sign(self, value: Exact) -> int:
        found: Real | None = value.rational
        if found is None:
            found = self._numerically("sign", [value])
        return (found > 0) - (found < 0)

    def _numerically(self, op: str, args: Sequence[Exact]) -> Real:
        def work(precision: int) -> Real:
            balls = Balls(self.budget, precision)
            return balls.scalar(op, [_in_balls(arg, balls) for arg in args])

        return with_enough_precision(work)

    def _measured(self, value: Form) -> Form:
        if isinstance(value, Exact):
            return _interned(value)
        size = sum(1 for _ in islice(walk(value), _LARGEST_FORMULA))
        self.budget.spend(size)
        if size == _LARGEST_FORMULA:
            raise TooHard("gives a formula that is too long")
        return value

    def is_array(self, value: Nested[Form]) -> bool:
        """Whether the value is a formula for a whole vector, whose length is not known."""
        return not isinstance(value, Exact | list) and self.variables.rank(value) > 0

    def array_function(self, op: str, values: list[Nested[Form]]) -> Nested[Form]:
        if _CONCRETE.issuperset(map(type, values)):
            return super().array_function(op, values)
        if op == "index" and len(values) == 2 and self.is_array(values[0]):
            return self._measured(entry_of(tree_of(values[0]), tree_of(values[1]), self.variables))
        if op in ("index", "ones", "zeros") or any(map(self.is_array, values)):
            return self._measured(Call(op, tuple(map(tree_of, values))))
        return super().array_function(op, values)

    def formula_fold(self, node: Call, names: Bindings[Form]) -> Held[Form]:
        """A sum up to a variable, such as n, stays a sum."""
        body, index, *limits = node.args
        bounds = [self.evaluate(limit, names) for limit in limits]
        if _CONCRETE.issuperset(map(type, bounds)):
            return self.fold(node, names)
        assert isinstance(index, Name)
        inner = self.evaluate(body, self.with_name(names, index.name, index))
        return self._measured(Call(node.op, tuple(map(tree_of, (inner, index, *bounds)))))

    def at(self, node: Call, names: Bindings[Form]) -> Nested[Form]:
        """at(f, x, 2) is f with 2 in place of the variable x."""
        formula, variable, value = node.args
        return self.with_variable(formula, variable, self.evaluate(value, names), names)

    def with_variable(
        self, formula: Node, variable: Node, value: Nested[Form], names: Bindings[Form]
    ) -> Nested[Form]:
        """The variable may be in the formula itself, or in the value of a name that it uses."""
        name = _variable(self.evaluate(variable, names)).name
        return self.again(tree_of(self.evaluate(formula, names)), {name: value})

    def again(self, tree: Node, values: Bindings[Form]) -> Nested[Form]:
        """Works a formula out anew, with values for some of its variables."""
        return self.evaluate(tree, {**{name: Name(name) for name in free_names(tree)}, **values})

    def calculus(self, node: Call, names: Bindings[Form]) -> Nested[Form]:
        # Imported here because SymPy takes longer to load than most commands take to run.
        from graders.exact.calculus import calculate

        formula, *rest = (self.evaluate(arg, names) for arg in node.args)
        arguments = (_variable(rest[0]), *map(tree_of, rest[1:])) if rest else ()
        if any(map(self.is_array, (formula, *arguments))):
            raise Undefined(f"applies {node.op} to a vector of unknown length")

        def of(entry: Nested[Form]) -> Nested[Form]:
            if isinstance(entry, list):
                return [of(inner) for inner in entry]
            tree, cost = calculate(node.op, (tree_of(entry), *arguments), frozenset(self.positive))
            self.budget.spend(cost)
            return self.again(tree, {})

        return of(formula)

    forms = {  # noqa: RUF012
        **Evaluator.forms,
        **dict.fromkeys(FOLDS, formula_fold),
        **dict.fromkeys(CALCULUS, calculus),
        "at": at,
    }


def _total(balls: Balls, terms: Sequence[Real]) -> Real:
    total = balls.scalar("+", terms)
    return fmpq(0) if any(abs(arb(total)) < _CANCELLED * abs(arb(x)) for x in terms) else total


def _in_balls(value: Exact, balls: Balls) -> Real:
    if value.rational is not None:
        return value.rational
    return value.value if isinstance(value, Approximate) else single(balls.evaluate(value.tree, {}))


def _variable(value: Nested[Form]) -> Name:
    if not isinstance(value, Name):
        raise Undefined("needs one of the template's variables as its second argument")
    return value
