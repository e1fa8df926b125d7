"""Puts separators into vectors and matrices that were pasted without them."""

import re

from graders.syntax.tokens import NUMBER

_ENTRY = rf"(?>[-+]?(?:{NUMBER})(?:[,/][0-9]+)?%?)"
_TRANSPOSED = r"(?:'|\^[({]?T[)}]?)?"
_SPACED = re.compile(
    rf"(?:array\(|c)?[\[(]?\s*+({_ENTRY}(?:\s++{_ENTRY})++)\s*+[\])]*+{_TRANSPOSED}"
)
_AND = re.compile(r"[,;]? ++(?:and|&) ++")
_BREAK = re.compile(r"(?<=[\w)}!%]) *+[\n\t]\s*+(?![,;)\]=≈])")
_ROW_END = re.compile(r"\]\s*+,?\s*+\[|[;\n]")
_NUMBERS_ONLY = re.compile(rf"(?:{NUMBER}|[-+/,;\s\[\]])*+")


def with_separators(text: str) -> str:
    """Spaces separate plain numbers, and new lines and tabs separate anything.

    >>> with_separators("c(1, 2) = 1.0 2.0")
    'c(1, 2) = 1.0; 2.0'
    """
    return " = ".join(map(_listed, text.split(" = ")))


def _listed(text: str) -> str:
    if spaced := _SPACED.fullmatch(text):
        return "; ".join(spaced[1].split())
    text = _AND.sub("; " if ";" in text else ", ", text)
    return text if ", " in text or ";" in text else _BREAK.sub("; ", text)


def with_rows(text: str) -> str:
    """A grid of numbers as R, NumPy, MATLAB or a spreadsheet prints it.

    >>> with_rows("[1 2; 3 4]")
    '[[1, 2], [3, 4]]'
    """
    if not _NUMBERS_ONLY.fullmatch(text):
        return text
    rows = [re.findall(r"[^\s\[\],]+", row) for row in _ROW_END.split(text)]
    listed = [f"[{', '.join(row)}]" for row in rows if row]
    # Brackets around each row and commas between its entries leave nothing to work out.
    is_plain = len(listed) < 2 or ("," in text and text.count("[") > 1)
    return text if is_plain else f"[{', '.join(listed)}]"
