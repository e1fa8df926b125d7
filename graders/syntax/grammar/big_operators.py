"""The rules for Σ and Π, with their limits."""

from graders.syntax.grammar.cursor import BRACKETS, Cursor
from graders.syntax.grammar.indices import last_index
from graders.syntax.grammar.operators import parse_product, parse_script, parse_sum
from graders.syntax.grammar.signatures import build_total
from graders.syntax.tree import ONE, Call, Name, Node


def parse_big_operator(cursor: Cursor, op: str) -> Node:
    """big operator = ("Σ" | "Π") ["_" lower limit] ["^" script] product, limits in either order"""
    symbol = cursor.at - 1
    # A constant factor means the same inside a sum as after it, unless the sum is a divisor.
    reach_matters = op == "prod" or cursor.peek(-2) in ("/", "^", "function")
    last = parse_script(cursor) if cursor.accept("^") else None
    index, first = _lower_limit(cursor) if cursor.accept("_") else ("", ONE)
    if last is None and cursor.accept("^"):
        last = parse_script(cursor)
    letter = index or "i"
    cursor.open_totals.append(index)
    body = parse_product(cursor, letter, reach_matters)
    cursor.open_totals.pop()
    if not index and last is None:
        total = build_total(cursor, op, body)
        if cursor.scope.rank(body) or total != Call(op, (body,)):
            return total
    last = last or last_index(body, letter, cursor.scope)
    if last is None:
        advice = "Write it as in Σ_{i=1}^n." if cursor.scope.has_arrays else "Give its limits."
        cursor.fail("I cannot tell what this sum or product runs over.", advice, symbol)
    return Call(op, (body, Name(letter), first, last))


def _lower_limit(cursor: Cursor) -> tuple[str, Node]:
    """lower limit = index ["=" first] | first, with or without brackets"""
    opener, bracketed = cursor.at, cursor.accept(*BRACKETS)
    index = ""
    first: Node = ONE
    if not cursor.check("number"):
        index = cursor.token.word if cursor.check("name", "word") else ""
        if len(index) != 1 or cursor.scope.shapes.get(index, ()) != ():
            cursor.fail("The index must be a letter of its own.", "Write it as in Σ_{i=1}^n.")
        cursor.read()
    if not index or cursor.accept("="):
        first = parse_sum(cursor) if bracketed else parse_script(cursor)
    if bracketed:
        cursor.expect_closer(opener)
    return index, first
