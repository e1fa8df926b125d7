"""The rules for a call of a function, with its arguments in brackets or bare."""

import re
from functools import partial

from flint import fmpq

from graders.functions import FUNCTIONS, Function
from graders.syntax.grammar.big_operators import parse_big_operator
from graders.syntax.grammar.cursor import BRACKETS, LEAVES, Cursor
from graders.syntax.grammar.juxtaposition import STARTS_FACTOR, factor_follows
from graders.syntax.grammar.names import fail_unknown
from graders.syntax.grammar.operators import parse_contents, parse_script, parse_signed
from graders.syntax.grammar.signatures import Argument, build_call, fail_word
from graders.syntax.greek import LETTER_OF
from graders.syntax.printing import to_text
from graders.syntax.tokens import holds_comma
from graders.syntax.tree import FOLDS, ONE, ZERO, Call, Node, Num, multiply, negate

# After an unbracketed argument, these start a factor of their own.
_APPLIED = ("function", "Σ", "Π", "√", "texroot")
_NAMED = re.compile(r"([A-Za-z][\w.]*)\s*=(?!=)")
_TRUTH = re.compile(r"(?:(TRUE|True|T)|FALSE|False|F)(?=\s*[,)])")
# As in family=poisson, "poisson" or poisson().
_WORD = re.compile(r"""["']?([A-Za-z]+)["']?(?:\(\))?(?=\s*[,)])""")


def function_of_that_name(cursor: Cursor) -> Function | None:
    """The function that the next name or word calls, if any.

    A declared letter multiplies its bracket, as in c(x + 1), unless that holds a comma.
    """
    word = cursor.token.word
    function = cursor.scope.everyday_function(word) if cursor.peek() == "(" else None
    if not function or not (word in LETTER_OF or (len(word) == 1 and cursor.check("name"))):
        return function
    return function if function.arity[0] > 1 and holds_comma(cursor.kinds(cursor.at + 1)) else None


def parse_call(cursor: Cursor, function: Function) -> Node:
    """call = function ["_" base] ["^" ["-"] script] (arguments | bare argument)"""
    first = cursor.at
    cursor.read()
    if function.name in ("sum", "prod") and not cursor.check("("):
        return parse_big_operator(cursor, function.name)
    base = _log_base(cursor) if function.name == "log" else None
    power = None
    if cursor.accept("^"):
        power = negate(parse_script(cursor)) if cursor.accept("-") else parse_script(cursor)
        if power == negate(ONE):
            if "a" + function.name not in FUNCTIONS:
                cursor.fail_ambiguous("the inverse function", "the reciprocal", first)
            function, power = FUNCTIONS["a" + function.name], None
    if cursor.check(*BRACKETS):
        given = _arguments(cursor, function)
    elif function.name in LETTER_OF:
        fail_unknown(cursor, cursor.source(first, first + 1), first)
    elif function.arity[0] > 1 or function.acts_on == "array":
        cursor.fail(f"{function.name} needs brackets.", f"Write {function.name}(...).", first)
    else:
        given = [("", _bare_argument(cursor, function.name, first))]
    node = build_call(cursor, function, [*given, ("", base)] if base else given, first)
    return Call("^", (node, power)) if power else node


def _log_base(cursor: Cursor) -> Node | None:
    """base = "_" script | the 2 of log2(x) | the 10 of log10(x)"""
    if cursor.accept("_"):
        return parse_script(cursor)
    if cursor.check("number") and cursor.peek() in BRACKETS and cursor.is_tight():
        written = cursor.source(cursor.at - 1, cursor.at + 1).lower()
        return cursor.read().node if written.endswith(("log2", "log10")) else None
    return None


def _arguments(cursor: Cursor, function: Function) -> list[Argument]:
    """arguments = opener argument {("," | ";") argument} closer"""
    rule = partial(_argument, function)
    if function.acts_on == "total" or function.name == "each":
        cursor.open_totals.append("" if function.name in FOLDS else function.name)
        given = cursor.bracketed(rule, commas_separate=True)
        cursor.open_totals.pop()
        return given
    if function.name == "log" and cursor.peek(2) == ",":
        # The comma is decimal in ln(2,5), since ln takes no base, and in log(0,5).
        spelled = cursor.source(cursor.at - 1, cursor.at + 2).lower().lstrip("\\")
        return cursor.bracketed(rule, not spelled.startswith("ln") and not spelled.endswith("(0"))
    return cursor.bracketed(rule, function.arity[1] > 1 or function.statistical)


def _argument(function: Function, cursor: Cursor) -> Argument:
    """argument = argument name (word | truth | contents)"""
    name = _argument_name(cursor, function)
    word = _word(cursor, function, name)
    return word or (name, _truth(cursor, function) or parse_contents(cursor))


def _argument_name(cursor: Cursor, function: Function) -> str:
    """argument name = [parameter "="]"""
    found = cursor.match(_NAMED) if function.has_defaults else None
    if not found or not (found[1] in function.parameters or function.statistical):
        return ""
    # As in R, the start of a name will do: lower=FALSE.
    names = [name for name in function.parameters if name.startswith(found[1])]
    if found[1] not in names and len(names) != 1:
        advice = f"It takes {', '.join(function.parameters)}."
        cursor.fail(f'{function.name} has no argument "{found[1][:40]}" here.', advice, cursor.at)
    cursor.skip(found)
    return min(names, key=len)


def _word(cursor: Cursor, function: Function, name: str) -> Argument | None:
    """word = one of the words that a parameter takes, with or without quotes"""
    for parameter, words in function.words.items():
        found = cursor.match(_WORD)
        if found and found[1] in words:
            # Without the parameter's name before it, a declared variable comes first.
            if name == parameter or not (name or found[1] in cursor.scope.shapes):
                cursor.skip(found)
                return parameter, Num(fmpq(words.index(found[1])))
        elif name == parameter:
            fail_word(cursor, function, parameter, cursor.at)
    return None


def _truth(cursor: Cursor, function: Function) -> Node | None:
    """truth = "TRUE" | "FALSE", for a function that has a switch"""
    found = cursor.match(_TRUTH) if re.search("TRUE|FALSE", function.signature) else None
    if not found or found[0] in cursor.scope.names:
        return None
    cursor.skip(found)
    return ONE if found[1] else ZERO


def _bare_argument(cursor: Cursor, name: str, first: int) -> Node:
    """bare argument = signed {name with no space before it}

    So `sin 2x` is sin(2x), and `log 2 log 3` a product. Any other run is refused as unclear.
    """
    if not cursor.check("-", *STARTS_FACTOR):
        at = None if cursor.check("unreadable") else first
        cursor.fail(f"{name} needs an argument.", f"Write {name}(...).", at)
    is_root = name in ("sqrt", "cbrt")
    factors = [parse_signed(cursor)]
    while cursor.check("name", "word") and cursor.is_tight() and not is_root:
        factors.append(parse_signed(cursor))
    while cursor.check("*", "·") and cursor.peek() in LEAVES and cursor.takes_alternative():
        cursor.read()
        factors.append(parse_signed(cursor))
    inside, at = multiply(factors), cursor.at
    divided = cursor.check("/") and not is_root and cursor.peek() not in _APPLIED
    if divided or (factor_follows(cursor) and not cursor.check(*_APPLIED)):
        op, rest = "/" if cursor.accept("/") else "*", parse_signed(cursor)
        short = Call(op, (Call(name, (inside,)), rest))
        cursor.fail_ambiguous(to_text(short), to_text(Call(name, (Call(op, (inside, rest)),))), at)
    return inside
