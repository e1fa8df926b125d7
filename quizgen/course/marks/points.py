"""Reads the points that a marker types: in a table, at a prompt, as an option or in a form."""

import re
from fractions import Fraction

from quizgen.errors import QuizgenError
from quizgen.words import points_text

# Two thirds may be written as 0.67.
ROUNDING = Fraction(1, 200)
_VULGAR = {"½": Fraction(1, 2), "¼": Fraction(1, 4), "¾": Fraction(3, 4)}
_NUMBER = r"(\d{1,6}(?:[.,]\d{0,20})?|[.,]\d{1,20})"


def points_in(text: str, worth: Fraction) -> Fraction:
    """As in 1.5, 1,5, 1½ or 7/3, or 3/4 for a part of 4 points. Raises QuizgenError."""
    plain = "".join(text.split()).removeprefix("'").removeprefix("+")
    refusal = f'"{text[:60]}" is not a number of points from 0 to {points_text(worth)}.'
    if re.fullmatch(_NUMBER + r"([Ee][+-]\d\d?)?", plain):
        points = _number(plain)
    elif found := re.fullmatch(r"(\d{0,3})([½¼¾])", plain):
        points = int(found[1] or 0) + _VULGAR[found[2]]
    elif found := re.fullmatch(f"{_NUMBER}/{_NUMBER}", plain):
        top, bottom = _number(found[1]), _number(found[2])
        if bottom == worth and plain != "1/2":
            points = top
        # Of one point, a share is that many points. Nobody scores 7 out of 3.
        elif bottom and (worth == 1 or (top > bottom and bottom < 10)):
            points = top / bottom
        else:
            raise QuizgenError(f"{refusal} It can be read in two ways.")
    else:
        raise QuizgenError(refusal)
    if abs(points - worth) <= ROUNDING:
        return worth
    if points > worth:
        raise QuizgenError(f"{text} is above the maximum of {points_text(worth)}.")
    return points


def share_in(text: str, worth: Fraction) -> Fraction:
    """The points that a marker typed, as a share of what the part is worth."""
    return points_in(text, worth) / (worth or 1)


def _number(text: str) -> Fraction:
    return Fraction(text.replace(",", "."))
