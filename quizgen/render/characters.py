"""Which characters reach the screen, and what stands in for those that cannot."""

import re
import unicodedata

SUPERSCRIPTS = dict(zip("0123456789+−=()ijkmntxyT⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱʲᵏᵐⁿᵗˣʸᵀᵀ", strict=True))
SUBSCRIPTS = dict(zip("0123456789+−=()ijkn", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₙ", strict=True))

_SPELLINGS = {
    "−": "-", "–": "-", "—": "--", "‘": "'", "’": "'", "“": '"', "”": '"', "…": "...", "⋯": "...",
    "⋮": ":", "⋱": "...", "•": "*", "·": "*", "⋅": "*", "×": "*", "∗": "*", "÷": "/", "⁄": "/",
    "±": "+/-", "∓": "-/+", "≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "≠": "!=", "≈": "~=",
    "≃": "~=", "≡": "==", "≔": ":=", "∼": "~", "∝": "propto", "≪": "<<", "≫": ">>", "→": "->",
    "⟶": "->", "←": "<-", "↦": "|->", "⇒": "=>", "⟹": "=>", "⇔": "<=>", "⟺": "<=>", "∈": "in",
    "∉": "not in", "⊂": "subset", "⊆": "subseteq", "∩": "intersect", "∪": "union", "∖": "\\",
    "∧": "and", "∨": "or", "¬": "not", "∀": "for all", "∃": "exists", "∅": "{}", "∣": "|",
    "‖": "||", "∥": "||", "⊥": "_|_", "⟂": "_|_", "⊤": "T", "∞": "inf", "∂": "d", "∇": "grad",
    "∑": "sum", "∏": "prod", "∫": "int", "∬": "int int", "∭": "int int int", "⋃": "union",
    "⋂": "intersect", "√": "sqrt", "′": "'", "″": "''", "‴": "'''", "⟨": "<", "⟩": ">",
    "⌊": "floor(", "⌋": ")", "⌈": "ceil(", "⌉": ")", "∘": "o", "°": "deg", "✓": "ok", "✗": "x",
    "─": "-", "│": "|", "ß": "ss", "λ": "lambda", "Λ": "Lambda",
}  # fmt: skip
_RAISED_OR_LOWERED = re.compile(
    f"(?P<raised>[{''.join(SUPERSCRIPTS.values())}]+)|[{''.join(SUBSCRIPTS.values())}]+"
)
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


def printable(text: str) -> str:
    """Text that cannot move the cursor, recolour the screen or reverse its neighbours.

    Newlines and tabs stay. The rest leave a visible trace, so that nothing is hidden.
    """
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n"))


def to_ascii(text: str) -> str:
    """Spell out what ASCII lacks: `β₀ ≤ x²` becomes `beta_0 <= x^2`."""
    return text if text.isascii() else "".join(map(_spell, _RAISED_OR_LOWERED.sub(_script, text)))


def _script(match: re.Match[str]) -> str:
    body = unicodedata.normalize("NFKC", match[0])
    return ("^" if match["raised"] else "_") + (body if len(body) == 1 else f"({body})")


def _spell(character: str) -> str:
    if character.isascii():
        return character
    if character in _SPELLINGS:
        return _SPELLINGS[character]
    parts = unicodedata.normalize("NFKD", character)
    if parts[1:] == "\u0338":  # The stroke that negates a relation.
        return "!" + _spell(parts[0])
    if parts != character:
        return "".join(map(_spell, parts))
    if unicodedata.category(character) == "Mn":
        return "!" if character == "\u0338" else ""  # An accent can go, but not a negation.
    name = unicodedata.name(character, "")
    if name.startswith("GREEK"):
        letter = name.split()[-1]
        return letter.capitalize() if "CAPITAL" in name else letter.lower()
    return "?"
