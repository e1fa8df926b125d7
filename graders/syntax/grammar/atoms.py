"""The rules for what operators join: which kind of atom comes next, brackets and TeX's forms."""

from graders.syntax.grammar.big_operators import parse_big_operator
from graders.syntax.grammar.calls import function_of_that_name, parse_call
from graders.syntax.grammar.cursor import BIG_OPERATORS, CLOSERS, Cursor
from graders.syntax.grammar.ellipsis import parse_dots
from graders.syntax.grammar.juxtaposition import check_bars
from graders.syntax.grammar.names import parse_name
from graders.syntax.grammar.numbers import parse_number
from graders.syntax.grammar.operators import parse_contents, parse_script
from graders.syntax.tokens import Token, literal
from graders.syntax.tree import Call, Node, joined

_FENCED = {"|": "abs", "⟦": "abs", "⌊": "floor", "⌈": "ceil"}


def parse_atom(cursor: Cursor) -> Node:
    """atom = number | name | call | group | big operator | "..." | TeX fraction or root"""
    match kind := cursor.token.kind:
        case "number":
            return parse_number(cursor)
        case "name" | "word":
            function = function_of_that_name(cursor)
            return parse_call(cursor, function) if function else parse_name(cursor)
        case "function" | "√":
            return parse_call(cursor, cursor.scope.functions[cursor.token.word])
        case "Σ" | "Π":
            return parse_big_operator(cursor, BIG_OPERATORS[cursor.read().kind])
        case "frac" | "binom":
            op = "/" if cursor.read().kind == "frac" else "binomial"
            return Call(op, (_tex_argument(cursor), _tex_argument(cursor)))
        case "texroot":
            cursor.read()
            degree = _group(cursor) if cursor.check("[") else None
            radicand = _tex_argument(cursor)
            return Call("root", (radicand, degree)) if degree else Call("sqrt", (radicand,))
        case "…":
            return parse_dots(cursor)
        case "end":
            cursor.fail("This stops too early.", "Finish the expression, or remove its last sign.")
    if kind not in CLOSERS:
        cursor.fail("A number, a name or a bracket belongs here.", "Check for a stray sign.")
    return _group(cursor)


def _group(cursor: Cursor) -> Node:
    """group = opener contents {("," | ";") contents} closer"""
    kind, before, at_start = cursor.token.kind, cursor.peek(-1), cursor.at == 0
    is_list = kind == "[" or (cursor.lists and (kind == "(" or at_start))
    # As in SymPy's sum(body, (i, 1, n)).
    holds_limits = before == "," and bool(cursor.open_totals)
    items = cursor.bracketed(parse_contents, commas_separate=is_list or holds_limits)
    if kind == "|":
        check_bars(cursor)
    if kind in _FENCED:
        return Call(_FENCED[kind], (joined("vector", items),))
    # Standing alone, an author's [2] is a vector of one entry and not a bracket.
    alone = kind == "[" and (at_start or before in ("[", ",")) and cursor.check("end", "]", ",")
    if alone and cursor.scope.author:
        return Call("vector", tuple(items))
    return joined("vector", items)


def _tex_argument(cursor: Cursor) -> Node:
    """TeX argument = digit | script, so that \\frac12 is a half"""
    digits = cursor.source(cursor.at, cursor.at + 1) if cursor.check("number") else ""
    if len(digits) > 1 and digits.isdigit():
        cursor.replace(Token("number", node=literal(digits[1:])))
        cursor.starts[cursor.at] += 1
        return literal(digits[0])
    depth, node = cursor.depth, parse_script(cursor)
    cursor.depth = depth
    return node
