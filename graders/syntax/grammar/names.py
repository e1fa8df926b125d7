"""Reads names, whose subscripts have many spellings: beta0, beta_0, y_i, X_{ij}."""

import re
from typing import NoReturn

from graders.syntax.grammar.cursor import BRACKETS, CLOSERS, Cursor
from graders.syntax.tokens import INDEX_LETTERS, literal
from graders.syntax.tree import PI, Call, E, Name, Node, Num

_SQUARED = re.compile(r"\^(?:2(?![\d.^!])|\(2\)|\{2\})")


def parse_name(cursor: Cursor) -> Node:
    """name = (declared name | word) [subscript] | "pi" "(" ")" """
    first, token = cursor.at, cursor.read()
    if token.node == PI:
        cursor.accept_in_turn("(", ")")
    return _subscript(cursor, token.word, token.node if token.kind == "name" else None, first)


def _subscript(cursor: Cursor, stem: str, node: Node | None, first: int) -> Node:
    """subscript = ["_"] (index | "{" index {[","] index} "}")

    It follows the name `stem`, whose meaning without a subscript is `node`.
    """
    before = cursor.at
    marked = cursor.accept("_") or (
        node is None and cursor.check("[") and _has_family(cursor, stem)
    )
    if marked or (stem and _index_adjoins(cursor)):
        parts = _subscript_parts(cursor)
        if found := _with_subscript(cursor, stem, node, parts, marked, first):
            return found
        if marked:
            fail_unknown(cursor, cursor.source(first), first)
        if node is not None and parts[0].isdigit() and not cursor.check("^"):
            cursor.fail_ambiguous(f"{stem}*{parts[0]}", f"{stem}^{parts[0]}", before)
        cursor.jump(before)
    return _undeclared(cursor, stem, first) if node is None else node


def parse_late_subscript(cursor: Cursor, node: Node) -> Node:
    """TeX lets the subscript follow the power, as in y^2_i."""
    if not cursor.check("_") or not isinstance(node, Name):
        return node
    declared = node if node.name in cursor.scope.shapes else None
    return _subscript(cursor, node.name, declared, cursor.at)


def _has_family(cursor: Cursor, stem: str) -> bool:
    """Whether this is beta[0], for a declared beta0."""
    return stem in cursor.scope.words and cursor.peek() == "number" and cursor.peek(2) == "]"


def _undeclared(cursor: Cursor, word: str, first: int) -> Node:
    names = cursor.scope.names
    if word == "E" and cursor.check("^"):
        return E
    if word in ("sigma", "tau") and f"{word}2" in names and f"{word}1" not in names:
        # A variance that is declared as sigma2 is written σ².
        squared = cursor.match(_SQUARED)
        if not squared:
            return Call("sqrt", (names[f"{word}2"],))
        cursor.skip(squared)
        return names[f"{word}2"]
    may_be_index = cursor.scope.author or cursor.scope.has_arrays or cursor.open_totals
    if len(word) > 1 or not (may_be_index or cursor.check("^")):
        fail_unknown(cursor, word, first)
    cursor.letters.setdefault(word, first)
    return Name(word)


def _index_adjoins(cursor: Cursor) -> bool:
    is_letter = cursor.check("word") and cursor.token.word in INDEX_LETTERS
    return (cursor.check("number") or is_letter) and cursor.is_tight()


def _subscript_parts(cursor: Cursor) -> list[str]:
    if not cursor.check(*BRACKETS):
        if not cursor.check("name", "word", "number"):
            cursor.fail("A subscript is missing here.", "Write it as in y_i or beta_0.")
        return [cursor.read_text()]
    closer, parts = CLOSERS[cursor.read().kind], []
    while not cursor.accept(closer):
        if not cursor.check("name", "word", "number", ","):
            cursor.fail("I cannot read this subscript.", "Write y_i, or y[i + 1] to calculate.")
        parts.append(cursor.read_text())
    return [part.lstrip("\\") for part in parts if part != ","] or [""]


def _with_subscript(
    cursor: Cursor, stem: str, node: Node | None, parts: list[str], marked: bool, first: int
) -> Node | None:
    """A declared name such as beta_0, or else an entry such as y_i. `marked` means by "_"."""
    names, shapes = cursor.scope.names, cursor.scope.shapes
    joined = "".join(parts)
    if declared := names.get(f"{stem}_{joined}") or names.get(stem + joined):
        return declared if joined else None
    # Textbooks write x_i for row i of X.
    if node is None and len(shapes.get(stem.upper()) or ()) == 2:
        node = Name(stem.upper())
    if not isinstance(node, Name):
        return None
    rank = cursor.scope.rank(node)
    if rank == 0:
        if joined not in INDEX_LETTERS or joined in shapes:
            return None
        if not marked and (joined != "i" or cursor.open_totals):
            return None
        check_single_observation(cursor, node, joined, first)
        return node
    if rank == 2 and len(parts) == 1 and _index_adjoins(cursor):
        parts = [*parts, *_subscript_parts(cursor)]
    if rank == 2 and len(parts) == 1 and len(joined) == 2:
        parts = list(joined)
    # A value of unknown shape may be a matrix.
    if len(parts) > (2 if shapes[node.name] is None else rank):
        return None
    return Call("index", (node, *(_position(cursor, part) for part in parts)))


def check_single_observation(cursor: Cursor, node: Node, letter: str, at: int) -> None:
    """Textbooks write y_i for y. In a sum, or beside y_j, it would claim that y varies."""
    cursor.observations.append((node, letter))
    varies = any(seen == node and index != letter for seen, index in cursor.observations)
    if varies or cursor.indices:
        problem = f"{cursor.source(at, at + 1)} is a single value here, so it takes no index."
        cursor.fail(problem, "Remove the index.", at)


def _position(cursor: Cursor, text: str) -> Node:
    if text.isascii() and text.isdigit():
        return checked_position(cursor, literal(text))
    if text not in cursor.scope.shapes:
        if len(text) != 1:
            fail_unknown(cursor, text, cursor.at - 1)
        cursor.letters.setdefault(text, cursor.at - 1)
    return Name(text)


def checked_position(cursor: Cursor, node: Node) -> Node:
    if type(node) is Num and node.value == 0:
        cursor.fail("There is no entry 0.", "Entries are counted from 1.", cursor.at - 1)
    return node


def fail_unknown(cursor: Cursor, word: str, at: int) -> NoReturn:
    ahead = next(kind for kind in cursor.kinds(at) if kind in ("=", "+", "-", "end"))
    if at == 0 and ahead == "=" and not cursor.scope.author:
        cursor.fail(f'"{word[:40]}" is not a label here.', 'Type only what follows "=".', at)
    advice = cursor.scope.advice_for(word, called=cursor.tokens[at + 1].kind == "(")
    cursor.fail(f'"{word[:40]}" has no meaning here.', advice, at)
