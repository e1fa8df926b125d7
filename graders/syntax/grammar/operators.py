"""The rules for operators, from the loosest binding to the tightest."""

import re

from graders.functions import FUNCTIONS
from graders.syntax.grammar.cursor import BRACKETS, CLOSERS, LEAVES, Cursor
from graders.syntax.grammar.ellipsis import without_dots
from graders.syntax.grammar.indices import starts_sibling_sum
from graders.syntax.grammar.juxtaposition import check_juxtaposed, factor_follows, is_matrix_product
from graders.syntax.grammar.names import (
    check_single_observation,
    checked_position,
    parse_late_subscript,
)
from graders.syntax.grammar.numbers import parse_percent
from graders.syntax.grammar.signatures import build_call
from graders.syntax.tokens import Token, literal
from graders.syntax.tree import (
    PI,
    Call,
    E,
    Node,
    add,
    free_names,
    is_call,
    joined,
    multiply,
    negate,
)

_ENTRY_I = re.compile(r"\[i\]")


def parse_contents(cursor: Cursor) -> Node:
    """contents = item [("\\over" | "\\choose") sum]"""
    node = parse_item(cursor)
    if not cursor.check("over", "choose"):
        return node
    op = "/" if cursor.read().kind == "over" else "binomial"
    return Call(op, (node, parse_sum(cursor)))


def parse_item(cursor: Cursor) -> Node:
    """item = sum, or for an author: conjunction {"or" conjunction}"""
    if not cursor.scope.author:
        return parse_sum(cursor)
    return joined("or", cursor.separated(_conjunction, "or"))


def _conjunction(cursor: Cursor) -> Node:
    """conjunction = comparison {"and" comparison}"""
    return joined("and", cursor.separated(_comparison, "and"))


def _comparison(cursor: Cursor) -> Node:
    """comparison = ["not"] sum {("<" | "<=" | "=" | ...) sum}"""
    negated = cursor.accept("not")
    left = parse_sum(cursor)
    links: list[Node] = []
    while cursor.check("compare", "="):
        op, right = cursor.read().word or "=", parse_sum(cursor)
        links.append(Call(op, (left, right)))
        left = right
    node = joined("and", links or [left])
    return Call("not", (node,)) if negated else node


def parse_sum(cursor: Cursor) -> Node:
    """sum = ["+" | "-"] product {("+" | "-") product}"""
    terms: list[Node] = []
    while not terms or cursor.check("+", "-"):
        negative = cursor.check("+", "-") and cursor.read().kind == "-"
        term = parse_product(cursor)
        terms.append(negate(term) if negative else term)
    return add(without_dots(cursor, "sum", terms))


def parse_product(cursor: Cursor, index: str = "", reach_matters: bool = False) -> Node:
    """product = signed {("*" | "·" | "/" | "@" | nothing) signed}

    In the body of a big operator, `index` is that operator's, and `reach_matters` says that the
    value depends on whether a constant factor stands inside it.
    """
    depth, factors = cursor.depth, [parse_signed(cursor)]
    while cursor.check("*", "·", "/", "@") or factor_follows(cursor):
        at = cursor.at
        if index and (at in cursor.alternatives or starts_sibling_sum(cursor, index)):
            break
        sign = "" if factor_follows(cursor) else cursor.read().kind
        if not sign:
            check_juxtaposed(cursor, factors[-1])
        if sign == "/":
            cursor.descend()
            right = _denominator(cursor)
            factors = [Call("/", (multiply(factors), right))]
        else:
            right = parse_signed(cursor)
            if sign == "@" or is_matrix_product(cursor, factors[-1], sign, right):
                cursor.descend()
                right = Call("@", (factors.pop(), right))
            factors.append(right)
        # In `1/Π y_i! * e^-μ` a factor without the index may be meant to stand outside.
        if reach_matters and index not in free_names(right) and not cursor.scope.rank(right):
            cursor.ambiguities.append(at)
    cursor.depth = depth
    return multiply(without_dots(cursor, "prod", factors))


def _denominator(cursor: Cursor) -> Node:
    """denominator = signed, or in the second reading of 1/2x: run"""
    below = parse_signed(cursor)
    if not factor_follows(cursor):
        return below
    if is_call(below, "transpose"):
        return Call("@", (below, parse_signed(cursor)))
    return _run(cursor, below) if cursor.takes_alternative() else below


def _run(cursor: Cursor, first: Node) -> Node:
    """run = signed signed {signed with no space before it}"""
    run = [first, parse_signed(cursor)]
    while factor_follows(cursor) and cursor.is_tight():
        run.append(parse_signed(cursor))
    return multiply(run)


def parse_signed(cursor: Cursor) -> Node:
    """signed = ("+" | "-") signed | atom {postfix} [power]"""
    depth = cursor.depth
    if not cursor.check(*LEAVES) or cursor.peek() == "(":
        cursor.descend()
    if cursor.check("+", "-"):
        node = negate(parse_signed(cursor)) if cursor.read().kind == "-" else parse_signed(cursor)
    else:
        node = cursor.parse_atom(cursor)
        while extended := _postfix(cursor, node):
            cursor.descend()
            node = extended
        node = _power(cursor, node) if cursor.check("^") else node
    cursor.depth = depth
    return node


def _postfix(cursor: Cursor, node: Node) -> Node | None:
    """postfix = "!" | "%" | "°" | transpose | method | index"""
    match cursor.token.kind:
        case "!":
            cursor.read()
            if cursor.check("!"):
                cursor.fail_ambiguous("(n!)!", "the double factorial n(n-2)...")
            return Call("factorial", (node,))
        case "%":
            return parse_percent(cursor, node)
        case "°":
            cursor.read()
            return Call("/", (Call("*", (node, PI)), literal("180")))
        case "'" | "^":
            return _transpose(cursor, node)
        case "method":
            return _method(cursor, node)
        case "[" if cursor.is_tight():
            return _index(cursor, node)
    return None


def _transpose(cursor: Cursor, node: Node) -> Node | None:
    """transpose = ("'" | "^T" | "^{T}") [subscript]"""
    mark, bracketed = cursor.at, cursor.peek() in BRACKETS
    if not cursor.accept("'"):
        if cursor.tokens[mark + 1 + bracketed] != Token("word", "T"):
            return None
        if bracketed and cursor.peek(3) != CLOSERS[cursor.peek()]:
            return None
        cursor.jump(mark + (4 if bracketed else 2))
    node = parse_late_subscript(cursor, node)
    if not cursor.scope.rank(node):
        cursor.fail("Only a vector or a matrix has a transpose.", "Remove this mark.", mark)
    is_column = is_call(node, "vector") and cursor.scope.rank(node) == 1
    return node if is_column and not factor_follows(cursor) else Call("transpose", (node,))


def _method(cursor: Cursor, array: Node) -> Node:
    """method = "." function "(" [contents {"," contents}] ")", as in NumPy's y.dot(x)"""
    first, function, args = cursor.at, FUNCTIONS[cursor.read().word], [array]
    if not cursor.accept_in_turn("(", ")"):
        cursor.descend()
        args += cursor.bracketed(parse_contents, commas_separate=True)
    return build_call(cursor, function, [("", arg) for arg in args], first)


def _index(cursor: Cursor, array: Node) -> Node | None:
    """index = "[" item ["," [sum | ":"]] "]", where X[i, ] and X[i, :] are row i"""
    opener = cursor.at
    if not cursor.scope.rank(array):
        if not (cursor.match(_ENTRY_I) and cursor.peek() == "word"):
            return None
        check_single_observation(cursor, array, "i", opener - 1)
        cursor.jump(opener + 3)
        return array
    cursor.read()
    cursor.descend()
    separate, cursor.commas_separate = cursor.commas_separate, True
    positions = [checked_position(cursor, parse_item(cursor))]
    if cursor.accept(",") and not cursor.accept(":") and not cursor.check("]"):
        positions.append(checked_position(cursor, parse_sum(cursor)))
    cursor.commas_separate = separate
    cursor.expect_closer(opener)
    return Call("index", (array, *positions))


def _power(cursor: Cursor, base: Node) -> Node:
    """power = "^" signed [subscript], or in a second reading: "^" (run | signed "/" signed)"""
    cursor.descend()
    cursor.read()
    bare = not cursor.check(*BRACKETS)
    exponent = parse_signed(cursor)
    if bare and factor_follows(cursor) and cursor.takes_alternative():
        exponent = _run(cursor, exponent)
    elif bare and cursor.check("/") and cursor.takes_alternative():
        cursor.read()
        exponent = Call("/", (exponent, parse_signed(cursor)))
    if base == E:
        return Call("exp", (exponent,))
    return Call("^", (parse_late_subscript(cursor, base), exponent))


def parse_script(cursor: Cursor) -> Node:
    """script = one token | atom, as a limit or a function's power"""
    if cursor.check(*LEAVES):
        return cursor.read().node
    cursor.descend()
    return cursor.parse_atom(cursor)
