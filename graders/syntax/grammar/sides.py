"""The top of the grammar: a whole text, as one side or as a chain of them."""

from collections.abc import Collection

from graders.syntax.clean import MAX_LENGTH, clean_within
from graders.syntax.grammar.atoms import parse_atom
from graders.syntax.grammar.cursor import CLOSERS, Cursor
from graders.syntax.grammar.ellipsis import fail_dots
from graders.syntax.grammar.indices import bind_loose_index, indexed_by
from graders.syntax.grammar.names import fail_unknown
from graders.syntax.grammar.operators import parse_item
from graders.syntax.scope import Scope
from graders.syntax.tree import Node, free_names, joined


def parse(text: str, scope: Scope, limit: int = MAX_LENGTH) -> Node:
    """expression = side end

    This reads an author's expression or a reference solution. Raises ReadError.
    """
    return _side(Cursor(clean_within(text, limit), scope, parse_atom, lists=True), "end")


def parse_chain(
    text: str, scope: Scope, lists: bool, decimal_comma: bool, alternatives: Collection[int]
) -> tuple[tuple[Node, ...], tuple[int, ...]]:
    """chain = ["="] side {"=" side} end

    Gives the sides of clean text, and its ambiguities. `Cursor` explains the options.
    """
    cursor = Cursor(text, scope, parse_atom, lists, decimal_comma, alternatives)
    cursor.accept("=")
    sides = cursor.separated(lambda cursor: _side(cursor, "=", "end"), "=")
    return tuple(sides), tuple(cursor.ambiguities)


def _side(cursor: Cursor, *followers: str) -> Node:
    """side = item {("," | ";") item}, which is a vector if there are several"""
    node = joined("vector", cursor.separated(parse_item, ",", ";"))
    if cursor.ellipses:
        fail_dots(cursor)
    if cursor.letters:
        # Where a vector is wanted, y_i - mu stands for all its entries.
        node = (cursor.lists and bind_loose_index("each", node, cursor.scope)) or node
        _check_letters(cursor, node)
    if cursor.check(*CLOSERS.values()):
        cursor.fail("This bracket was never opened.", "Remove it, or add its partner.")
    if not cursor.check(*followers):
        cursor.fail("I did not expect this here.", "Remove it, or put an operator before it.")
    return node


def _check_letters(cursor: Cursor, side: Node) -> None:
    """Refuses an undeclared letter that no sum or product has taken as its index."""
    unbound = free_names(side)
    for letter, at in cursor.letters.items():
        if letter in unbound and indexed_by(side, letter):
            advice = f"Bracket all that is summed, as in sum(a_{letter} - b_{letter})."
            cursor.fail(f"The index {letter} is outside any sum or product.", advice, at)
        if letter in unbound:
            fail_unknown(cursor, letter, at)
