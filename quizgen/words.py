"""Counts, lists, points and quoted text, as messages show them and people type them."""

from collections.abc import Sequence
from fractions import Fraction


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[object], most: int = 10) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + more


def one_line(text: str) -> str:
    """With each run of spaces and line breaks made one space."""
    return " ".join(text.split())


def cut_short(text: str, most: int = 80) -> str:
    return text if len(text) <= most else text[:most] + "…"


def points_text(points: Fraction, places: int = 3) -> str:
    """Points as every screen and paper shows them: rounded half up, with no trailing zeros."""
    whole, rest = divmod(int(points * 10**places + Fraction(1, 2)), 10**places)
    return f"{whole}.{rest:0{places}}".rstrip("0").rstrip(".")


def worth(points: Fraction) -> str:
    return f"{points_text(points)} point{'' if points == 1 else 's'}"


def plain_number(points: Fraction) -> int | float:
    """Points for JSON and spreadsheets, which have no fractions."""
    return int(points) if points.denominator == 1 else float(points)


def fraction_in(text: str, longest: int) -> Fraction | None:
    """As in 2, 1.5 or 4/3. An exponent is refused, since 1e999999999 would fill the memory."""
    try:
        return Fraction(text) if len(text) <= longest and "e" not in text.lower() else None
    except (ValueError, ZeroDivisionError):
        return None
