"""Decides what it means when two things are written side by side, with no operator between."""

import re

from graders.syntax.grammar.cursor import CLOSERS, Cursor
from graders.syntax.tree import E, Node, Num, is_call

STARTS_FACTOR = frozenset(
    {"number", "name", "word", "function", "frac", "binom", "texroot", "√", "Σ", "Π", "…", *CLOSERS}
)
_FRACTION = re.compile(r"[0-9]{1,9}/[0-9]{1,9}(?![0-9.])")
_EXPONENT = re.compile(r"e[-+][0-9]+")
_WHOLE_FRACTION = re.compile(r"\\[a-z]+\s*(?:\{\s*(\d+)\s*\}\s*\{\s*(\d+)\s*\}|(\d)(\d)(?![\d.]))")


def factor_follows(cursor: Cursor) -> bool:
    return cursor.token.kind in STARTS_FACTOR and not (cursor.inside_bars and cursor.check("|"))


def check_juxtaposed(cursor: Cursor, left: Node) -> None:
    """Refuses a next factor that may not be meant to multiply, as in `2 3` or `2\\frac12`."""
    if cursor.check("number") and cursor.peek(-1) != "…":
        if isinstance(left, Num) and not left.decimal and (fraction := cursor.match(_FRACTION)):
            cursor.fail_ambiguous(f"{left.value} + {fraction[0]}", f"{left.value}*{fraction[0]}")
        after_bracket = cursor.is_tight() and cursor.peek(-1) in (")", "]", "}", "!")
        stands_alone = cursor.peek() in ("^", "!") and cursor.peek(-1) != "%"
        if isinstance(left, Num) or not (after_bracket or stands_alone):
            advice = "Put an operator between the two, such as * or +."
            cursor.fail("This number follows without an operator.", advice)
    elif isinstance(left, Num) and "." in left.decimal and cursor.token.node == E:
        if found := cursor.match(_EXPONENT):
            cursor.fail_ambiguous(f"{left.decimal}{found[0]}", f"{left.decimal}*{found[0]}")
    elif isinstance(left, Num) and not left.decimal and cursor.check("frac"):
        found = cursor.match(_WHOLE_FRACTION)
        top, bottom = (int(part[:40]) for part in found.groups() if part) if found else (0, 0)
        if top < bottom:
            cursor.fail_ambiguous(f"{left.value} + {top}/{bottom}", f"{left.value}*{top}/{bottom}")


def is_matrix_product(cursor: Cursor, left: Node, sign: str, right: Node) -> bool:
    """Whether two factors make one, as `x_i^T beta` and `X beta` do.

    `y·eta` is a dot product too, unless it is being summed or the answer is a vector.
    """
    scope, transposed = cursor.scope, is_call(left, "transpose")
    if not transposed and (sign == "*" or not scope.has_arrays or scope.author):
        return False
    ranks = scope.rank(left), scope.rank(right)
    dotted = sign == "·" and not cursor.lists and not cursor.open_totals
    is_row = is_call(left, "index") or (is_call(left, "@") and scope.rank(left.args[1]) == 2)
    linear = transposed or dotted or is_row or ranks[0] == 2 or is_call(right, "index")
    return all(ranks) and linear


def check_bars(cursor: Cursor) -> None:
    """Refuses `|a|b|c|`, where the bar just read may have opened an inner pair."""
    if cursor.check("|") or cursor.token.kind not in STARTS_FACTOR:
        return
    kinds = cursor.kinds(cursor.at)
    if "|" in kinds and kinds[kinds.index("|") - 1] in ("name", "number", ")", "!"):
        cursor.fail_ambiguous("abs(a)*b*abs(c)", "abs(a*abs(b)*c)", cursor.at - 1)
