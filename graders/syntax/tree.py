"""The expression tree.

Operators are calls too: "+" and "*" take any number of arguments, "neg" one, and "/", "^" and
"@" two. "vector" lists its entries, and "index" takes an array and one or two positions.
"sum", "prod" and "each" with four arguments bind an index: (body, index, first, last). So do
"uniroot" and "argmax".
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias, TypeGuard

from flint import fmpq

from graders.functions import FUNCTIONS
from graders.functions.values import Nested


class Num(NamedTuple):
    """A literal, never negative. `decimal` is its spelling unless it is a plain integer."""

    value: fmpq
    decimal: str = ""


class Name(NamedTuple):
    """A variable, an index or a step of a template."""

    name: str


class Call(NamedTuple):
    """An operator or a function with its arguments. The constants e and pi have none."""

    op: str
    args: tuple["Node", ...] = ()


Node: TypeAlias = Num | Name | Call

ZERO, ONE, TEN = Num(fmpq(0)), Num(fmpq(1)), Num(fmpq(10))
E, PI = Call("e"), Call("pi")
INFINITY = Call("inf")  # Only as a limit of an author's integral.
FOLDS = frozenset({"sum", "prod", "each"})
SEARCHES = frozenset({"uniroot", "argmax"})
NULL = Call("NULL")  # An argument that was left out.
_BINDERS = FOLDS | SEARCHES


def negate(node: Node) -> Node:
    return Call("neg", (node,))


def joined(op: str, nodes: Sequence[Node]) -> Node:
    """A call of several nodes, or a lone node as it is."""
    return Call(op, tuple(nodes)) if len(nodes) > 1 else nodes[0]


def add(terms: Sequence[Node]) -> Node:
    return joined("+", terms or [ZERO])


def multiply(factors: Sequence[Node]) -> Node:
    return joined("*", factors or [ONE])


def rational(value: fmpq) -> Node:
    if value < 0:
        return negate(rational(-value))
    return Num(value) if value.q == 1 else Call("/", (Num(fmpq(value.p)), Num(fmpq(value.q))))


def is_call(node: Node, *ops: str) -> TypeGuard[Call]:
    """Whether it is a call of one of these."""
    return type(node) is Call and node.op in ops


def entries(node: Node) -> tuple[Node, ...] | None:
    return node.args if is_call(node, "vector") else None


def is_fold(node: Call) -> bool:
    """Whether it binds an index or an unknown."""
    return len(node.args) == 4 and node.op in _BINDERS


def split_sign(node: Node) -> tuple[bool, Node]:
    """Whether the node is written with a leading minus, and the node without it."""
    if is_call(node, "neg"):
        return True, node.args[0]
    if is_call(node, "*", "/"):
        negative, first = split_sign(node.args[0])
        if negative:
            return True, Call(node.op, (first, *node.args[1:]))
    return False, node


def walk(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, Call):
            pending.extend(node.args)


def free_names(node: Node) -> set[str]:
    names, pending = set(), [node]
    for inner in pending:
        if type(inner) is Name:
            names.add(inner.name)
        elif type(inner) is Call:
            if is_fold(inner):
                body, index, *limits = inner.args
                names |= free_names(body) - free_names(index)
                pending += limits
            else:
                pending += inner.args
    return names


def substitute(node: Node, replacements: Mapping[str, Node]) -> Node:
    if isinstance(node, Name):
        return replacements.get(node.name, node)
    if isinstance(node, Num):
        return node
    if is_fold(node):
        body, index, *limits = node.args
        outer = {k: v for k, v in replacements.items() if Name(k) != index}
        rest = (substitute(limit, replacements) for limit in limits)
        return Call(node.op, (substitute(body, outer), index, *rest))
    return Call(node.op, tuple(substitute(arg, replacements) for arg in node.args))


def as_tree(value: Nested[Node]) -> Node:
    """Nested lists of nodes as a vector or a matrix."""
    return Call("vector", tuple(map(as_tree, value))) if isinstance(value, list) else value


def has_decimal(node: Node) -> bool:
    """Whether it holds a decimal, or a call whose value is as approximate as one."""
    return any(x.decimal if isinstance(x, Num) else is_approximate_call(x) for x in walk(node))


def is_approximate_call(node: Node) -> bool:
    return type(node) is Call and node.op in FUNCTIONS and FUNCTIONS[node.op].approximate
