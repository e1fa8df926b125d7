"""Rewrites Unicode, TeX decoration and pasted console text into the spellings we tokenise."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from graders.errors import ReadError
from graders.syntax.greek import spell_out

MAX_LENGTH = 2000
# Patterns, each with what replaces it.
Rewrites = Sequence[tuple[str, str | Callable[[re.Match[str]], str]]]

_SAME_AS = {
    "-": "−–—‐‑‒―➖˗─",
    "*": "×✕✖⨯∗⁎",
    "·": "⋅∙•・",
    "/": "÷⁄∕",
    "^": "ˆ˄",
    "'": "′’‘ʹ´",
    '"': "“”",
    "≈": "≃≅≐≒∼",
    "|": "∣│",
    "Σ": "∑",
    "Π": "∏",
    "T": "⊤⊺Τ",
    "β": "ßꞵ",
    "η": "ƞɳ",
    "α": "ɑ⍺",
    "γ": "ɣ",
    "φ": "ɸ",
    "ε": "ɛ",
    "(": "〖",
    ")": "〗",
    ",": "、",
    ".": "٫",
    "E": "ᴇ⏨",
    "°": "˚º",
    " ": "▒",
}
_PLAIN = {
    **{odd: plain for plain, odds in _SAME_AS.items() for odd in odds},
    # Cyrillic and Greek letters that cannot be told from Latin ones.
    **dict(zip("асеорхуАВСЕХΑΒΕΧ", "aceopxyABCEXABEX", strict=True)),
}
# Private characters that mark each raised or lowered one, until its run is bracketed.
_UP, _DOWN = "\ue000", "\ue001"
_ACCENTS = {"\u0304": "bar", "\u0305": "bar", "\u0302": "hat", "\u0303": "tilde"}
_THIN_SPACE = r"(?:[\u00a0\u2009\u202f]|\\,)"
_GROUPED_DIGITS = re.compile(rf"(?<![\d.^_])\d{{1,3}}(?:{_THIN_SPACE}\d{{3}})+(?![\d^!])")
_MIXED_NUMBER = re.compile(r"(?<![\w.^])([0-9]+) ?([¼-¾⅐-⅞])")
# These are raised but are not powers: a calculator's ⁻3, ¹⁄₃ and ⁴C₂.
_SMALL_PRINT = re.compile(r"(?:^|(?<=[-+*=(]))(?:⁻(?=[0-9.])|[⁰¹²³⁴-⁹]+[⁄/C][₀-₉]+$)")
# No factor is written 0366, so 0·0366 is one number.
_RAISED_POINT = re.compile(r"(?<=[0-9])·(?=0[0-9])")
_SCRIPTS = re.compile(f"(?:{_UP}.)+|(?:{_DOWN}.)+")
_ACCENTED = re.compile(f"([A-Za-zΑ-ω])([{''.join(_ACCENTS)}])")

_FONT = r"\\(?:math[a-z]+|text(?:rm|bf|it)?|operatorname|boldsymbol|bm|vec|rm|bf)(?![A-Za-z])"
_BRACED_WORD = r"\s*\{\s*\\?([A-Za-z]+)\s*\}"
_TEX_REWRITES: Rewrites = (
    (r"\\(?:begin|end)\{(?:equation|align|aligned)\*?\}|\\\\(?![A-Za-z]{2})", " "),
    (r"\^\\circ|\^\{\\circ\}", "°"),
    (r"(?<=\d)\\(?:mathrm|text)\{[eE](?:\}\{)?([-+]?\d+)\}", r"e\1"),
    (r"\{,\}", ","),
    (r"(?<![_^])(?:\\text)?\{-\}", "-"),
    (r"\\left\s*\|", r"\\lvert "),
    (r"\\right\s*\|", r"\\rvert "),
    (r"\\(?:left|right)\.|\\(?:left|right|[bB]igg?[lr]?|limits|nolimits)(?![A-Za-z])", ""),
    (r"\\(?:displaystyle|textstyle|boxed|q?quad)(?![A-Za-z])|\\[,;: ]|[&~]", " "),
    (r"(?<![\d.,])([1-9]\d{0,2})((?:,\\! ?\d{3})+)(?!\d)", lambda m: re.sub(r"\D", "", m[0])),
    (r"\\!", ""),
    (r"\\(?:text|textrm|mbox)\{([^{}]* [^{}]*|and)\}", r" \1 "),
    (r"\\(cdot(?!s)|times)(?=[A-Za-z])", r"\\\1 "),
    (_FONT + _BRACED_WORD, r"\\\1 "),
    (_FONT, ""),
    (r"\\overline(?![A-Za-z])", r"\\bar"),
    (r"\\wide(?=hat|tilde)", r"\\"),
    (rf"\\(bar|hat|tilde)(?:{_BRACED_WORD}|\s*\\([A-Za-z]+)|\s+([A-Za-z]))", r"\\\2\3\4\1 "),
    (r"\\var(?=theta|phi|epsilon|rho)", r"\\"),
)
_TEX_MATRIX = re.compile(
    r"\\begin\{(?:[pb]?matrix|array\}\{[lcr]*)\}((?:(?!\\begin).)*?)\\end\{\w+\}", re.DOTALL
)
# sqrt[3]{27} without its backslash, and ³√27. Mathematica's Sqrt[3] has a capital.
_NTH_ROOT = re.compile(r"\\?(?<![A-Za-z])sqrt ?\[(\w+)\] ?([\d.]+|(?=[({]))")
_RAISED_ROOT = re.compile(r"(?<![\w)])\^\((\d)\)√ ?([\d.]+|(?=\())")
_ROUGHLY = re.compile(r"=~|~=?")
_WRAPPERS = [(r"\(", r"\)"), (r"\[", r"\]"), ("<", ">"), *((q, q) for q in ("**", "`", '"', "'"))]
# Before a lone number, as in "> 0.05", R's prompt is a bound.
_PROMPT = re.compile(r">>> |> (?!\s*[-+]?[\d.,]+(?:[eE][-+]?\d+)? ?%?$)|In ?\[\d+\]: ?")
_PRINTED = re.compile(r"^(?:(?:##|#>) ?|Out ?\[\d+\]: ?)", re.MULTILINE)
_R_LOGLIK = re.compile(r"'log Lik\.' (\S+) \(df=\d+\)")
_R_MARKER = re.compile(r"(?<!\S)\[,?\d+,?\](?!\S)")
_R_OUTPUT = re.compile(r"^ *\[,?1,?\]\s+(?:[-+]?[\d.]|\[)", re.MULTILINE)
_TRAILER = re.compile(r"(?:\.\.\.|(?<![\d.])\.|(?<=\d)\\l?dots|[;,])$")
_PRECISION = r"(?:to )?\d\d? ?(?:d\.? ?p|s\.? ?f|sig\.? figs?)\.?"
_PRECISION_NOTE = re.compile(rf" ?\({_PRECISION}\)$|(?<=[\d%]) {_PRECISION}$")
_DECIMAL_THEN_STOP = re.compile(r"\.\d+\.$")


def clean_within(text: str, limit: int) -> str:
    """`clean`, for text that must be neither empty nor too long."""
    check_length(text, limit)
    plain = clean(text)
    if not plain:
        raise ReadError("Nothing was entered.", advice="Type a number or an expression.")
    # Cleaning lengthens text, as ½ becomes (1/2), but should not multiply it.
    if len(plain) > 2 * len(text):
        check_length(plain, limit)
    return plain


def check_length(text: str, limit: int, advice: str = "Write it shorter.") -> None:
    if len(text) > limit:
        raise ReadError(f"This is longer than {limit:,} characters.", advice=advice)


def rewritten(text: str, rewrites: Rewrites, flags: int = 0) -> str:
    """The text after each rewrite in turn."""
    for pattern, replacement in rewrites:
        text = re.sub(pattern, replacement, text, flags=flags)
    return text


def clean(text: str) -> str:
    text = text.strip().replace("\r\n", "\n")
    text = _GROUPED_DIGITS.sub(lambda m: re.sub(_THIN_SPACE, "", m[0]), text)
    if not text.isascii():
        text = _clean_unicode(text)
    text = _NTH_ROOT.sub(_tex_root, _RAISED_ROOT.sub(_tex_root, text))
    text = _without_console(_unwrap(text.replace("$", " ").strip()))
    if "\\" in text or "{" in text:
        text = rewritten(_TEX_MATRIX.sub(_matrix, text), _TEX_REWRITES)
    return _ROUGHLY.sub("≈", text).strip()


def _tex_root(found: re.Match[str]) -> str:
    return rf"\sqrt[{found[1]}]({found[2]})" if found[2] else rf"\sqrt[{found[1]}]"


def _matrix(found: re.Match[str]) -> str:
    rows = [row.split("&") for row in found[1].split("\\\\") if row.strip()]
    if len(rows) == 1 or all(len(row) == 1 for row in rows):
        return f"[{', '.join(entry for row in rows for entry in row)}]"
    return "[" + ", ".join(f"[{', '.join(row)}]" for row in rows) + "]"


def _unwrap(text: str) -> str:
    """Without a note such as (3 sf), a closing full stop, and quotes or TeX's delimiters."""
    text = _PRECISION_NOTE.sub("", text)
    if text.endswith((".", ";", ",", "dots")):
        text = text[:-1] if _DECIMAL_THEN_STOP.search(text) else _TRAILER.sub("", text).rstrip()
    for opener, closer in _WRAPPERS:
        if text.startswith(opener) and text.endswith(closer) and len(text) > 2 * len(opener):
            text = text[len(opener) : -len(closer)].strip()
    return text


def _without_console(text: str) -> str:
    """A pasted command equals the value that it printed."""
    # A spreadsheet puts an apostrophe before text.
    text = _PRINTED.sub("", _R_LOGLIK.sub(r"[1] \1", text)).removeprefix("'")
    command, printed = text, ""
    if prompt := _PROMPT.match(text):
        command, _, printed = text[prompt.end() :].partition("\n")
    elif output := _R_OUTPUT.search(text):
        command, printed = text[: output.start()], text[output.start() :]
    sides = command.strip(), _R_MARKER.sub("", printed).strip()
    return " = ".join(filter(None, sides))


def _clean_unicode(text: str) -> str:
    text = _MIXED_NUMBER.sub(r"(\1+\2)", text)
    text = _SMALL_PRINT.sub(lambda m: unicodedata.normalize("NFKD", m[0]), text)
    text = "".join(map(_clean_character, text))
    text = _RAISED_POINT.sub(".", _SCRIPTS.sub(_script, text))
    return _ACCENTED.sub(lambda m: f"\\{spell_out(m[1])}{_ACCENTS[m[2]]} ", text)


def _script(run: re.Match[str]) -> str:
    return f"^({run[0][1::2]})" if run[0][0] == _UP else f"_{{{run[0][1::2]}}}"


def _clean_character(character: str) -> str:
    if character.isascii():
        return character
    if character in _PLAIN:
        return _PLAIN[character]
    category = unicodedata.category(character)
    if category == "Cf" or character == "\ufe0f":
        return "*" if character == "\u2062" else ""
    if category == "Nd":
        return str(unicodedata.digit(character))
    if category == "Co":
        return "\ufffd"
    form = unicodedata.decomposition(character)
    # Circled digits and the like look like numbers only after they lose their meaning.
    if form.startswith(("<circle>", "<square>")) or (category == "No" and "<compat>" in form):
        return character
    # ≠ and ∉ would fall apart into = or ∈ and a stroke.
    if form.endswith("0338"):
        return character
    plain = "".join(_PLAIN.get(c, c) for c in unicodedata.normalize("NFKD", character))
    if form.startswith("<fraction>"):
        return f"({plain})"
    if form.startswith(("<super>", "<sub>")):
        return "".join((_UP if form.startswith("<super>") else _DOWN) + c for c in plain)
    return plain
