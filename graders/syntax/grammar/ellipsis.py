"""Reads y_1 + ... + y_n as a sum over an index, and the like for a product.

The index must plainly count up in ones. Anything else, such as 2 + 4 + ... + 2n, is refused.
"""

from typing import NoReturn

from graders.syntax.grammar.cursor import Cursor
from graders.syntax.tokens import INDEX_LETTERS
from graders.syntax.tree import (
    Call,
    Name,
    Node,
    Num,
    free_names,
    is_call,
    negate,
    split_sign,
    substitute,
)

_DOTS = Call("…")


def parse_dots(cursor: Cursor) -> Node:
    """dots = "...", which the sum or product around it must then account for"""
    cursor.ellipses.append(cursor.at)
    cursor.read()
    return _DOTS


def without_dots(cursor: Cursor, op: str, terms: list[Node]) -> list[Node]:
    """The terms, with each run around an ellipsis as one "sum" or "prod"."""
    while cursor.ellipses:
        at = next((k for k, term in enumerate(terms[:-1]) if term in (_DOTS, negate(_DOTS))), 0)
        if not at:
            break
        start, fold = _fold(cursor, op, terms[:at], terms[at + 1])
        terms = [*terms[:start], fold, *terms[at + 2 :]]
        cursor.ellipses.pop()
    return terms


def fail_dots(cursor: Cursor) -> NoReturn:
    advice = "Write it with an index, as in sum(y_i) or prod(2*i, i, 1, n)."
    cursor.fail("I cannot tell what the dots stand for.", advice, cursor.ellipses[-1])


def _fold(cursor: Cursor, op: str, before: list[Node], last: Node) -> tuple[int, Node]:
    """Where the run starts among the terms before the dots, and its sum or product."""
    taken = free_names(last) | cursor.scope.shapes.keys()
    index = Name(next((letter for letter in INDEX_LETTERS if letter not in taken), "index"))
    body, changes = _pattern(before[-1], last, index)
    if len(changes) != 1:
        fail_dots(cursor)
    [(first, limit)] = changes
    if not isinstance(first, Num) or first.decimal or not _is_limit(limit):
        fail_dots(cursor)
    start, count = len(before) - 1, first.value
    while start and before[start - 1] == substitute(body, {index.name: Num(count - 1)}):
        start, count = start - 1, count - 1
    # An earlier term of the same pattern, or a late start, suggests a step other than one.
    earlier = _pattern(before[start - 1], last, index) if start else None
    if earlier and (count > 1 or (earlier[0] == body and len(earlier[1]) == 1)):
        fail_dots(cursor)
    return start, Call(op, (body, index, Num(count), limit))


def _pattern(early: Node, late: Node, index: Name) -> tuple[Node, set[tuple[Node, Node]]]:
    """What two terms share, with the index where they differ, and the pairs that differ."""
    if early == late:
        return early, set()
    if is_call(early, "index") and is_call(late, "*"):
        # In y1 + ... + yn, the last term has been read as y times n.
        late = Call("index", late.args)
    if type(early) is not Call or not is_call(late, early.op) or len(early.args) != len(late.args):
        return index, {(early, late)}
    parts = [_pattern(a, b, index) for a, b in zip(early.args, late.args, strict=True)]
    changes = {change for _, found in parts for change in found}
    return Call(early.op, tuple(part for part, _ in parts)), changes


def _is_limit(node: Node) -> bool:
    """Whether it is as plain as 10, n or n - 1."""
    first, *offsets = node.args if is_call(node, "+") else (node,)
    return not isinstance(first, Call) and all(isinstance(split_sign(x)[1], Num) for x in offsets)
