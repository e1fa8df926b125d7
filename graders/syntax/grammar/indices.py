"""Finds what an index runs over when the text leaves that unsaid, as in `Σ y_i`."""

from collections.abc import Sequence

from flint import fmpq

from graders.syntax.grammar.cursor import BIG_OPERATORS, BRACKETS, Cursor
from graders.syntax.scope import Scope
from graders.syntax.tree import ONE, Call, Name, Node, Num, free_names, is_call, walk


def indexed_by(body: Node, letter: str) -> tuple[Node, int] | None:
    """An array that `letter` indexes, and along which axis."""
    for node in walk(body):
        if is_call(node, "index") and Name(letter) in node.args[1:]:
            return node.args[0], node.args.index(Name(letter), 1) - 1
    return None


def last_index(body: Node, letter: str, scope: Scope) -> Node | None:
    """The length of what `letter` indexes, or n if the body does not use the letter."""
    if found := indexed_by(body, letter):
        array, axis = found
        shape = scope.shapes.get(array.name) if type(array) is Name else None
        if shape and axis < len(shape):
            size = shape[axis]
            return Name(size) if isinstance(size, str) else Num(fmpq(size))
        return Call("length", (Call("index", (array, ONE)) if axis else array,))
    return Name("n") if "n" in scope.shapes and letter not in free_names(body) else None


def bind_loose_index(op: str, body: Node, scope: Scope, outer: Sequence[str] = ()) -> Node | None:
    """The fold of `body` over its loose index, if any. `outer` has each enclosing sum's index."""
    if outer and scope.rank(body):
        # In sum(X[i]) inside another sum it is the row that is summed.
        return None
    loose = free_names(body) - scope.shapes.keys()
    # Inner sums take later letters.
    for letter in sorted(loose - set(outer) or loose, reverse=True):
        if last := last_index(body, letter, scope):
            return Call(op, (body, Name(letter), ONE, last))
    return None


def starts_sibling_sum(cursor: Cursor, index: str) -> bool:
    """In `Σ a_i / Σ b_i` the second sum is beside the first, not inside it."""
    ahead = int(cursor.check("*", "·", "/"))
    if cursor.peek(ahead) not in BIG_OPERATORS:
        return False
    if cursor.peek(ahead + 1) != "_":
        return True
    limit = cursor.tokens[cursor.at + ahead + 2 + (cursor.peek(ahead + 2) in BRACKETS)]
    return limit.kind == "number" or limit.word == index
