"""Reads numbers, some of which span several tokens."""

import re

from flint import fmpq

from graders.syntax.grammar.cursor import Cursor
from graders.syntax.tokens import Token, literal
from graders.syntax.tree import Call, Node, Num

_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:(?:,\d{3}){2,}(?:\.\d+)?|,\d{3}\.\d+)(?![\d,])")
_DECIMAL_COMMA = re.compile(r"(?:\d+|[1-9]\d{0,2}\.\d{3}),\d+(?:[eE][-+]?\d+)?(?![\d.]|,\d)")
_EITHER_COMMA = re.compile(r"[1-9]\d{0,2},\d{3}")
_CHOSEN = re.compile(r"(?:C|nCr)([0-9]+)")
_RANGE = re.compile(r"([0-9]{1,6}):([0-9]{1,6})[),]")
_LONGEST_RANGE = 30


def parse_number(cursor: Cursor) -> Node:
    """number = digits with commas | range | digits [("C" | "choose") digits]"""
    if cursor.peek() == "," and (joined := _with_commas(cursor)):
        return joined
    if cursor.peek() == ":" and (listed := _range(cursor)):
        return listed
    node, after = cursor.read().node, cursor.token
    word = after.word if after.kind in ("word", "function") else ""
    if word in ("x", "X") and cursor.peek() == "number":
        cursor.replace(Token("*"))
    elif chosen := _CHOSEN.fullmatch(word):
        cursor.read()
        return Call("binomial", (node, literal(chosen[1])))
    elif word in ("binomial", "C") and cursor.peek() == "number":
        cursor.read()
        return Call("binomial", (node, cursor.read().node))
    return node


def parse_percent(cursor: Cursor, node: Node) -> Node:
    """percent = "%", after a number or a bracket"""
    if not isinstance(node, Num) and cursor.peek(-1) != ")":
        cursor.fail("A percent sign belongs after a number.", "Write it as in 3.5%.")
    cursor.read()
    if isinstance(node, Num) and "%" not in node.decimal:
        return Num(node.value / 100, f"{node.decimal or node.value}%")
    return Call("/", (node, literal("100")))


def _range(cursor: Cursor) -> Node | None:
    """R's 1:4, where it is a whole argument."""
    found = cursor.match(_RANGE)
    if not found or not 0 < int(found[2]) - int(found[1]) < _LONGEST_RANGE:
        return None
    if (cursor.peek(-2), cursor.peek(-1)) != ("function", "("):
        return None
    cursor.jump(cursor.at + 3)
    return Call("vector", tuple(Num(fmpq(k)) for k in range(int(found[1]), int(found[2]) + 1)))


def _with_commas(cursor: Cursor) -> Node | None:
    """0,5 or 1,234.5, unless the comma separates two entries."""
    if cursor.scope.author:
        return None
    found, is_decimal = cursor.match(_DECIMAL_COMMA), cursor.decimal_comma
    if cursor.commas_separate and not is_decimal:
        if not (found and cursor.takes_alternative()):
            return None
        is_decimal = True
    if found:
        digits = found[0].replace(".", "").replace(",", ".")
        if _EITHER_COMMA.fullmatch(found[0]) and not is_decimal:
            cursor.fail_ambiguous(digits, digits.replace(".", ""), cursor.at + 1)
    elif not is_decimal and (found := cursor.match(_THOUSANDS)):
        digits = found[0].replace(",", "")
    else:
        return None
    cursor.skip(found)
    return literal(digits)
