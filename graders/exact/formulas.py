"""Tidies a formula as it is built: constants are gathered, and the rest keeps its order."""

from collections.abc import Sequence
from typing import TypeAlias

from flint import fmpq

from graders.errors import Undefined
from graders.exact import forms as exact
from graders.exact.forms import Exact
from graders.functions import FUNCTIONS
from graders.functions.values import Nested
from graders.syntax.scope import Scope
from graders.syntax.tree import Call, Node, Num, add, is_call, multiply, negate, split_sign

# A number, or a formula in some variables.
Form: TypeAlias = Exact | Node

_ARITHMETIC = frozenset({"+", "*", "/", "^", "neg"})
_ONE = exact.number(fmpq(1))


def tree_of(value: Nested[Form]) -> Node:
    if isinstance(value, list):
        return Call("vector", tuple(map(tree_of, value)))
    return value.tree if isinstance(value, Exact) else value


def tidy(op: str, args: Sequence[Form], variables: Scope) -> Form:
    """The call, where some argument is a formula."""
    first, last = args[0], args[-1]
    if op == "+":
        return _sum(args)
    if op == "*":
        return _product(args, variables)
    if op == "neg":
        negative, size = split_sign(tree_of(first))
        return size if negative else negate(size)
    if isinstance(last, Exact) and last.rational is not None:
        if op == "/":
            if not last.rational:
                raise Undefined("divides by zero")
            return _product([first, exact.whole_power(last, -1)], variables)
        if op == "^" and last.rational == 1:
            return first
        if op == "^" and last.rational == 0 and not variables.rank(tree_of(first)):
            return _ONE
    if isinstance(first, Call) and {op, first.op} == {"log", "exp"}:
        return first.args[0]
    return Call(op, tuple(map(tree_of, args)))


def _operands(op: str, node: Node) -> tuple[Node, ...]:
    return node.args if is_call(node, op) else (node,)


def _sum(args: Sequence[Form]) -> Node:
    """The total of the constants stands where the first of them did."""
    terms = [arg for arg in args if not isinstance(arg, Exact)]
    constant = exact.total(arg for arg in args if isinstance(arg, Exact))
    if constant.terms:
        terms.insert([isinstance(arg, Exact) for arg in args].index(True), constant.tree)
    return add([inner for term in terms for inner in _operands("+", term)])


def _product(args: Sequence[Form], variables: Scope) -> Form:
    scale, factors = _ONE, list[Node]()
    for arg in args:
        if isinstance(arg, Exact):
            scale = exact.product(scale, arg)
            continue
        negative, size = split_sign(arg)
        scale = exact.negative(scale) if negative else scale
        for factor in _operands("*", size):
            if isinstance(factor, Num):
                scale = exact.product(scale, exact.number(factor.value, bool(factor.decimal)))
            else:
                factors.append(factor)
    if not scale.terms and not any(map(variables.rank, factors)):
        return scale
    negative, size = split_sign(scale.tree)
    top, *bottom = _operands("/", size)
    node = multiply(factors if isinstance(top, Num) and top.value == 1 else [top, *factors])
    node = Call("/", (node, *bottom)) if bottom else node
    return negate(node) if negative else node


def entry_of(array: Node, position: Node, variables: Scope) -> Node:
    """One entry of a formula for a vector, as a textbook has it: (y*exp(x))[i] is y[i]*..."""

    def entry(node: Node) -> Node:
        return entry_of(node, position, variables) if variables.rank(node) else node

    if isinstance(array, Call) and variables.rank(array) == 1:
        op, args = array
        if op == "@" and variables.rank(args[0]) == 2:
            return Call(op, (entry(args[0]), args[1]))
        if op in _ARITHMETIC or (op in FUNCTIONS and FUNCTIONS[op].acts_on == "entry"):
            return Call(op, tuple(map(entry, args)))
    return Call("index", (array, position))
