"""Splits clean text into tokens."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from flint import fmpq, fmpz

from graders.functions import FUNCTIONS, Function
from graders.functions.statistics import NOT_AVAILABLE
from graders.syntax.greek import spell_out
from graders.syntax.scope import Scope
from graders.syntax.tree import NULL, ONE, PI, TEN, ZERO, Call, E, Name, Node, Num, rational

INDEX_LETTERS = ("i", "j", "k")
NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
SIGNED_NUMBER = rf"(?>[-+]?(?:{NUMBER}))"
WORK_IT_OUT = "Work it out, and give the result without it."
_MODULES = r"(?:(?:np|numpy|math|scipy|special|sp|sympy|mpmath|mp|torch|Math)\.)*"
_METHODS = ("sum", "prod", "mean", "min", "max", "dot")
# Points join the parts of a word, as in a.loglik and ln4.5, but y.T and y.sum() are two lexemes.
_WORD = rf"[A-Za-z][A-Za-z0-9_]*+(?:\.(?!T\b|(?:{'|'.join(_METHODS)})\()[A-Za-z0-9_]++)*+"
_OPERATOR = r"\.{2,}|···|\*\*|%\*%|[<>=!]=|\.(?:[*/^]|T\b|[a-z]+(?=\())"
_COMMAND = r"\\[A-Za-z]+|\\.|%e|%pi"
_LEXEME = re.compile(rf"{NUMBER}|{_MODULES}{_WORD}|{_COMMAND}|{_OPERATOR}|\S")
_NUMBER = re.compile(NUMBER)
_MODULE = re.compile(_MODULES)
_NOT_NUMBERS = frozenset({"nan", "inf", "infinity", "infty", "oo", "na", "null", "none"})
_LARGEST_EXACT_EXPONENT = 2000
_LONGEST_RUN = 80
_DEFAULTS: dict[str, Node] = {"e": E, "TRUE": ONE, "FALSE": ZERO, "NULL": NULL}
_DEPTH_CHANGE = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
_OPENS = re.compile(r" *\(")
_LONE_NAME = re.compile(r" *\( *([A-Za-z][\w.]*) *(?:\[[^][]*\] *)?\)")
_STATES_A_RANGE = frozenset({"for", "where", "<", ">", "<=", ">=", "≤", "≥", r"\le", r"\leq"})

_SYMBOLS = {
    **{symbol: symbol for symbol in "+-*/^@!%()[]{}|,;:_=·°⌊⌋⌈⌉"},
    **{".*": "*", "./": "/", ".^": "^", "⟨": "(", "⟩": ")", r"\langle": "(", r"\rangle": ")"},
    **{"**": "^", "%*%": "@", "≈": "=", "==": "=", "'": "'", ".T": "'", "Σ": "Σ", "Π": "Π"},
    **{r"\cdot": "·", r"\times": "*", r"\ast": "*", r"\div": "/", r"\%": "%"},
    **{r"\approx": "=", r"\simeq": "=", r"\doteq": "=", r"\{": "{", r"\}": "}"},
    **{r"\lbrack": "[", r"\rbrack": "]", r"\lbrace": "{", r"\rbrace": "}", r"\vert": "|"},
    **{r"\mid": "|", r"\degree": "°"},
    **{r"\lvert": "⟦", r"\rvert": "⟧", r"\lfloor": "⌊", r"\rfloor": "⌋"},
    **{r"\lceil": "⌈", r"\rceil": "⌉", r"\sum": "Σ", r"\Sigma": "Σ", r"\prod": "Π", r"\Pi": "Π"},
    **{rf"\{size}frac": "frac" for size in ("", "d", "t", "c")},
    **{rf"\{size}binom": "binom" for size in ("", "d", "t")},
    **dict.fromkeys(
        ("..", "...", "....", r"\dotsb", "···", "⋯", r"\dots", r"\ldots", r"\cdots"), "…"
    ),
    **{r"\sqrt": "texroot", r"\over": "over", r"\choose": "choose"},
}
_COMPARISONS = {"<": "<", ">": ">", "<=": "<=", ">=": ">=", "!=": "!=", "≤": "<=", "≥": ">="}


def literal(text: str) -> Node:
    """The exact value of a number as written, such as 12, 0.5 or 3.66e-2."""
    if text.isdecimal():
        return Num(fmpq(fmpz(text)))
    mantissa, _, power = text.lower().partition("e")
    whole, _, fraction = mantissa.partition(".")
    # Python's int refuses to read very long integers.
    size = fmpq(fmpz(whole + fraction), 10 ** len(fraction))
    if not power:
        return Num(size, text)
    exponent = fmpz(power.lstrip("+"))
    if abs(exponent) > _LARGEST_EXACT_EXPONENT:
        return Call("*", (Num(size, mantissa), Call("^", (TEN, rational(fmpq(exponent))))))
    return Num(size * TEN.value ** int(exponent), text)


def default_of(function: Function, parameter: str) -> Node:
    default, words = function.parameters[parameter] or "NULL", function.words.get(parameter, ())
    if default in words:
        return Num(fmpq(words.index(default)))
    return _DEFAULTS.get(default) or literal(default)


class Token(NamedTuple):
    """A symbol has only a `kind`, such as "+". The kinds with more to them are below."""

    kind: str
    # The text of a "word" or a "compare", the main name of a "function", "method", "√" or "name",
    # or what is wrong with an "unreadable".
    word: str = ""
    # The meaning of a "number" or a "name".
    node: Node = ZERO
    advice: str = ""


# Tokens, each with its offset in the lexeme that they were cut from.
_Pieces = list[tuple[int, Token]]

_FIXED = {
    **{text: Token(kind) for text, kind in _SYMBOLS.items()},
    **dict.fromkeys((r"\top", r"\intercal", r"\prime"), Token("word", "T")),
    **{f".{name}": Token("method", name) for name in _METHODS},
    "√": Token("√", "sqrt"),
    "∛": Token("√", "cbrt"),
}
_AUTHORS = {
    **{text: Token("compare", op) for text, op in _COMPARISONS.items()},
    **{word: Token(word) for word in ("and", "or", "not")},
}


def tokenise(text: str, scope: Scope) -> tuple[list[Token], list[int]]:
    """The tokens of any text, closed by an "end" token, and where each one starts."""
    tokens: list[Token] = []
    starts: list[int] = []
    for found in _LEXEME.finditer(text):
        lexeme, (start, end) = found[0], found.span()
        token = _whole(lexeme, scope)
        pieces = [(0, token)] if token else _unlisted(lexeme, scope)
        if lexeme[0].isalpha() and _OPENS.match(text, end):
            pieces = _as_call(lexeme, pieces, text, end, scope) or pieces
        for offset, piece in pieces:
            tokens.append(piece)
            starts.append(start + offset)
    return [*tokens, Token("end")], [*starts, len(text)]


def _as_call(word: str, pieces: _Pieces, text: str, at: int, scope: Scope) -> _Pieces | None:
    """A word before a bracket, if it is a statistical function or is meant as an unknown one.

    Declared names come first, so dt(1 - x) may be a product. But nobody brackets a list, or the
    name of a vector, in order to multiply by it.
    """
    function = scope.functions.get(word) or FUNCTIONS.get(word)
    is_statistical = function is not None and function.statistical
    kinds = [token.kind for _, token in pieces]
    is_run = len(kinds) > 1 and "function" not in kinds
    if not (is_statistical or word in NOT_AVAILABLE or (scope.author and is_run)):
        return None
    if "name" in kinds and not holds_comma(text[at:].lstrip()):
        lone = _LONE_NAME.match(text, at)
        of_vector = lone is not None and scope.shapes.get(lone[1], ()) != ()
        # p·exp(x) is a product too, and so is anything that could not be called with one value.
        takes_one = function.arity[0] == 1 and word in scope.functions if function else is_run
        if not (of_vector and takes_one and "function" not in kinds):
            return None
    if function and word in scope.functions:
        return [(0, Token("function", function.name))]
    if function:
        return _unreadable(f"{word} is not allowed in this answer.", WORK_IT_OUT)
    if word in NOT_AVAILABLE:
        advice = "See the list in docs/statistics.md." if scope.author else "Work it out."
        return _unreadable(f"R's {word} is not available here.", advice)
    return _unreadable(f'"{word[:40]}" is not a function.', "For a product, write each * out.")


def depths(symbols: Iterable[str]) -> Iterator[int]:
    """How many brackets are open after each character, or after each kind of token."""
    return accumulate(_DEPTH_CHANGE.get(symbol, 0) for symbol in symbols)


def holds_comma(symbols: Sequence[str]) -> bool:
    """Whether the bracket that these start with holds a comma of its own."""
    return (1, ",") in zip(takewhile(bool, depths(symbols)), symbols, strict=False)


def _whole(lexeme: str, scope: Scope) -> Token | None:
    if scope.author and lexeme in _AUTHORS:
        return _AUTHORS[lexeme]
    if lexeme in _FIXED:
        return _FIXED[lexeme]
    return Token("number", "", literal(lexeme)) if _NUMBER.match(lexeme) else _known(lexeme, scope)


def _known(word: str, scope: Scope) -> Token | None:
    # Whether log2 is a function or the log of 2 depends on what follows, so the parser decides.
    if word not in scope.words or (word in ("log2", "log10") and word not in scope.names):
        return None
    meaning = scope.words[word]
    if isinstance(meaning, Function):
        return Token("function", meaning.name)
    return _name(meaning) if meaning else Token("word", word)


def _name(node: Node) -> Token:
    return Token("name", node.name if isinstance(node, Name) else "", node)


def _unreadable(problem: str, advice: str) -> _Pieces:
    """The parser reports it on arriving there, so that an earlier problem comes first."""
    return [(0, Token("unreadable", problem, advice=advice))]


def _unlisted(lexeme: str, scope: Scope) -> _Pieces:
    """A lexeme that no table holds: a word in another spelling, a run of words, or an error."""
    if lexeme == "!=":
        return [(0, Token("!")), (1, Token("="))]
    if lexeme in _STATES_A_RANGE:
        return _unreadable(
            f'"{lexeme}" starts a condition.', "Give the value alone, with no range."
        )
    if lexeme[0] == ".":
        return _unreadable("This point is out of place.", "Write 2.5, or 2*5.")
    word = _MODULE.sub("", spell_out(lexeme.lstrip("\\%")), count=1)
    if word in ("float64", "float32", "int64") and word != lexeme:
        return []
    if not (word.isascii() and word[:1].isalpha()):
        shown = f'"{lexeme}"' if lexeme.isprintable() else "this character"
        advice = "Use numbers, names, brackets and + - * / ^ !"
        return _unreadable(f"I cannot read {shown} as maths.", advice)
    # A name may be typed with an underscore that it was declared without: beta_0 for beta0.
    name = scope.names.get(word.replace("_", "")) if "_" in word.strip("_") else None
    if token := _known(word, scope) or (_name(name) if name else _piece(word, 0, len(word), scope)):
        return [(0, token)]
    typed_out = len(word) < _LONGEST_RUN and lexeme[0] != "%" and lexeme.isascii()
    pieces = _split(word, scope) if typed_out else None
    # \lnx and \betax start with a command, but \int is no product of i, n and t.
    if pieces and lexeme[0] == "\\" and (len(pieces) < 2 or pieces[1][0] < 2):
        pieces = None
    if word.lower() in _NOT_NUMBERS and not (pieces and all(t.kind == "name" for _, t in pieces)):
        return _unreadable(f'"{word}" is not a number.', "Give a finite value.")
    if not pieces:
        return [(0, Token("word", word))]
    # The first piece starts with the lexeme, before any backslash or module's name.
    skipped = len(lexeme) - len(word)
    return [pieces[0], *((skipped + start, token) for start, token in pieces[1:])]


def _split(word: str, scope: Scope) -> _Pieces | None:
    """A run such as `ylogmu` or `beta_0x` as known words, taking the longest first."""
    # For each position from which the rest of the word can be split, its pieces.
    rests: dict[int, _Pieces] = {len(word): []}
    for start in reversed(range(len(word))):
        if number := _NUMBER.match(word, start):
            if number.end() in rests:
                digits = Token("number", node=literal(number[0]))
                rests[start] = [(start, digits), *rests[number.end()]]
            continue
        for end in range(min(len(word), start + scope.longest_word), start, -1):
            if end in rests and (token := _piece(word, start, end, scope)):
                rests[start] = [(start, token), *rests[end]]
                break
    return rests.get(0)


def _piece(word: str, start: int, end: int, scope: Scope) -> Token | None:
    """The token that a stretch of a run could be."""
    piece = word[start:end]
    lower = piece.lower()
    if lower in ("log2", "log10"):
        return None
    token = _known(piece, scope)
    if token and token.kind in ("name", "word"):
        # `beta0` is no part of `beta01`.
        return None if piece[-1].isdigit() and word[end : end + 1].isdigit() else token
    if piece == "_":
        return Token("_")
    if len(piece) == 1 and (piece in INDEX_LETTERS or word[start - 1 : start] == "_"):
        return Token("word", piece)
    # The x of 2x10 is a times sign, and the T of x^Tbeta a transpose.
    if start == 0 and (piece == "T" or (piece in ("x", "X") and word[end:].isdigit())):
        return Token("word", piece)
    if lower == "pi":
        return _name(PI)
    function = scope.everyday_function(lower)
    if function and len(piece) > 1 and (len(piece) == len(word) or not function.authors_only):
        return Token("function", function.name)
    return None
