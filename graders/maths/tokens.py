"""Splits clean text into tokens: (kind, value) pairs, with their places."""

import re
from functools import lru_cache

from flint import fmpq, fmpz

from graders.maths.errors import ReadError
from graders.maths.greek import spell_out
from graders.maths.scope import Scope, Token
from graders.maths.tree import PI, TEN, Call, Node, Num, rational

INDEX_LETTERS = ("i", "j", "k")
NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_LEXEME = re.compile(
    rf"(\s*)({NUMBER}|[A-Za-z][A-Za-z0-9_.]*(?<!\.)|\\[A-Za-z]+|\\.|\*\*|%\*%|%e|%pi|[<>=!]=|\.T\b|\S)"
)
_NUMBER = re.compile(NUMBER)
_MODULE = re.compile(r"(?:(?:np|numpy|math|scipy|special|sp|sympy|mpmath|mp|torch|Math)\.)+")
_NOT_NUMBERS = frozenset({"nan", "inf", "infinity", "infty", "oo", "na", "null", "none"})
_LARGEST_EXACT_EXPONENT = 2000

_SYMBOLS = {
    **{symbol: symbol for symbol in "+-*/^@!%()[]{}|,;:_=·⌊⌋⌈⌉√∛"},
    **{"**": "^", "%*%": "@", "≈": "=", "==": "=", "'": "'", ".T": "'", "Σ": "Σ", "Π": "Π"},
    **{r"\cdot": "·", r"\times": "*", r"\ast": "*", r"\div": "/", r"\%": "%"},
    **{r"\approx": "=", r"\simeq": "=", r"\doteq": "=", r"\{": "{", r"\}": "}"},
    **{r"\lbrack": "[", r"\rbrack": "]", r"\lbrace": "{", r"\rbrace": "}", r"\vert": "|"},
    **{r"\lvert": "⟦", r"\rvert": "⟧", r"\lfloor": "⌊", r"\rfloor": "⌋"},
    **{r"\lceil": "⌈", r"\rceil": "⌉", r"\sum": "Σ", r"\Sigma": "Σ", r"\prod": "Π", r"\Pi": "Π"},
    **{rf"\{size}frac": "frac" for size in ("", "d", "t", "c")},
    **{rf"\{size}binom": "binom" for size in ("", "d", "t")},
    **{r"\sqrt": "texroot", r"\over": "over", r"\choose": "choose"},
}
_COMPARISONS = {"<": "<", ">": ">", "<=": "<=", ">=": ">=", "!=": "!=", "≤": "<=", "≥": ">="}


def literal(text: str) -> Node:
    """The exact value of a number as written, such as 12, 0.5 or 3.66e-2."""
    if text.isdigit():
        return Num(fmpq(fmpz(text)))
    mantissa, _, power = text.lower().partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits, exponent = fmpz(whole + fraction), int(power or 0) if len(power) < 12 else None
    if exponent is None or abs(exponent) > _LARGEST_EXACT_EXPONENT:
        scale = Call("^", (TEN, rational(fmpq(fmpz(power.lstrip("+"))))))
        return Call("*", (Num(fmpq(digits, 10 ** len(fraction)), mantissa), scale))
    shift = exponent - len(fraction)
    return Num(fmpq(digits * 10**shift) if shift >= 0 else fmpq(digits, 10**-shift), text)


_COMMON: dict[str, tuple[Token, ...]] = {
    **{text: ((kind, None),) for text, kind in _SYMBOLS.items()},
    **{str(n): (("number", literal(str(n))),) for n in range(100)},
    **dict.fromkeys((r"\top", r"\intercal", r"\prime"), (("word", "T"),)),
}


@lru_cache(maxsize=256)
def _lexicon(scope: Scope) -> dict[str, tuple[Token, ...]]:
    lexicon = {**_COMMON, **{word: (token,) for word, token in scope.words.items()}}
    # Whether these are functions or the log of a number depends on what follows.
    del lexicon["log2"], lexicon["log10"]
    if scope.author:
        lexicon.update({text: (("compare", op),) for text, op in _COMPARISONS.items()})
    else:
        lexicon["!="] = (("!", None), ("=", None))
    return lexicon


def tokenise(text: str, scope: Scope) -> tuple[list[Token], list[int]]:
    """The tokens, closed by an "end" token, and where each one starts."""
    lexicon = _lexicon(scope)
    tokens: list[Token] = []
    starts: list[int] = []
    position = 0
    for gap, lexeme in _LEXEME.findall(text):
        position += len(gap)
        known = lexicon.get(lexeme)
        if known is not None:
            for token in known:
                tokens.append(token)
                starts.append(position)
        elif lexeme != ".":
            for offset, token in _unlisted(lexeme, scope, text, position):
                tokens.append(token)
                starts.append(position + offset)
        else:
            raise ReadError("This point is out of place.", text, position, "Write 2.5, or 2*5.")
        position += len(lexeme)
    tokens.append(("end", None))
    starts.append(len(text))
    return tokens, starts


def _unlisted(lexeme: str, scope: Scope, text: str, position: int) -> list[tuple[int, Token]]:
    if lexeme[0] in "0123456789" or (lexeme[0] == "." and lexeme != ".T"):
        return [(0, ("number", literal(lexeme)))]
    word = spell_out(lexeme.lstrip("\\%"))
    if module := _MODULE.match(word):
        word = word[module.end() :]
        if word in ("float64", "float32", "int64"):
            return []
    if not (word.isascii() and word[:1].isalpha()):
        shown = f'"{lexeme}"' if lexeme.isprintable() else "this character"
        advice = "Use numbers, names, brackets and + - * / ^ !"
        raise ReadError(f"I cannot read {shown} as maths.", text, position, advice)
    if word in scope.words and word not in ("log2", "log10"):
        return [(0, scope.words[word])]
    if word.lower() in _NOT_NUMBERS:
        raise ReadError(f'"{word}" is not a number.', text, position, "Give a finite value.")
    if token := _piece(word, 0, len(word), scope):
        return [(0, token)]
    if len(word) < 80 and lexeme[0].isalpha() and lexeme.isascii():
        pieces = _split(word, scope) or []
        skipped = len(lexeme) - len(word)
        return [(skipped + start, token) for start, token in pieces] or [(0, ("word", word))]
    return [(0, ("word", word))]


def _split(word: str, scope: Scope) -> list[tuple[int, Token]] | None:
    """A run such as `ylogmu` or `beta_0x` as known words, taking the longest first."""
    rests: dict[int, list[tuple[int, Token]]] = {len(word): []}
    for start in reversed(range(len(word))):
        if number := _NUMBER.match(word, start):
            if number.end() in rests:
                rests[start] = [(start, ("number", literal(number[0]))), *rests[number.end()]]
            continue
        for end in range(min(len(word), start + scope.longest_word), start, -1):
            if end in rests and (token := _piece(word, start, end, scope)):
                rests[start] = [(start, token), *rests[end]]
                break
    return rests.get(0)


def _piece(word: str, start: int, end: int, scope: Scope) -> Token | None:
    piece = word[start:end]
    lower = piece.lower()
    if lower in ("log2", "log10"):
        return None
    token = scope.words.get(piece)
    if token and token[0] in ("name", "word"):
        # `beta0` is no part of `beta01`.
        return None if piece[-1].isdigit() and word[end : end + 1].isdigit() else token
    if piece == "_":
        return ("_", None)
    if len(piece) == 1 and (piece in INDEX_LETTERS or word[start - 1 : start] == "_"):
        return ("word", piece)
    if piece in ("x", "X") and word[end:] == "10":
        return ("word", piece)
    if lower == "pi":
        return ("name", PI)
    function = scope.functions.get(lower)
    if function and len(piece) > 1 and (len(piece) == len(word) or not function.authors_only):
        return ("function", function)
    return None
