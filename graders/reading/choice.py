"""Reads a choice of one lettered option or several."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from string import ascii_uppercase

from graders.errors import ReadError
from graders.syntax.clean import MAX_LENGTH, check_length, clean

_OPENING = (
    r"(?:(?:the|my|final|correct|option|answer|choice|is|it's|it|i (?:choose|pick|think))\b:?\s*)*"
)
_MARK = rf"{_OPENING}[(\[]?([a-z]|[0-9]{{1,2}})"
_ALONE = re.compile(rf"{_MARK}[)\].:]*(?: is (?:correct|right))?")
_WITH_TEXT = re.compile(rf"{_MARK}(?:[)\].:]+| -)\s*(.+)")
# What is left of \boxed{\text{B}} or **B** in clean text.
_DECORATION = re.compile(r"[\\{}*]")
_BETWEEN = re.compile(r"(?:[,;+&/\n]|\band\b)+")
_LEAD_IN = re.compile(r"(?:(?:the|my|only|both|correct|options?|answers?|choices?|are|is)\b:?\s*)*")


def letters_of(positions: Iterable[int]) -> str:
    return ", ".join(ascii_uppercase[k] for k in positions)


def read_choices(answer: str, options: Sequence[str]) -> tuple[int, ...]:
    """The positions of the options named, as in `A, C`, `a and c` or `AC`."""
    with suppress(ReadError):
        return (read_choice(answer, options),)
    letters = ascii_uppercase[: len(options)]
    advice = f"Type each letter that applies, from A to {letters[-1]}, with commas between."
    typed = _DECORATION.sub("", _plain(answer[:MAX_LENGTH].replace("\n", ",").replace("&", ",")))
    if typed in ("all", "all of them", "all of the above"):
        return tuple(range(len(options)))
    typed = _LEAD_IN.sub("", typed, count=1)
    marks = re.findall(r"[^\s()\[\].'\"]+", _BETWEEN.sub(" ", typed))
    # Letters may run together, but a word such as "bad" has them out of order.
    if len(marks) == 1 and marks[0].isalpha() and list(marks[0]) == sorted(set(marks[0])):
        marks = list(marks[0])
    for pieces in (_BETWEEN.split(typed), marks) if len(answer) <= MAX_LENGTH else ():
        with suppress(ReadError):
            if chosen := {read_choice(piece, options) for piece in pieces if piece.strip()}:
                return tuple(sorted(chosen))
    problem = "This is not a list of the options." if answer.strip() else "Nothing was entered."
    raise ReadError(problem, answer.strip(), 0, advice)


def read_choice(answer: str, options: Sequence[str]) -> int:
    """The position of the option named by its letter, its number or its whole text."""
    advice = f"Type one letter, from A to {ascii_uppercase[len(options) - 1]}."
    check_length(answer, MAX_LENGTH, advice)
    typed, texts = _plain(answer), [_plain(option) for option in options]
    if not typed:
        raise ReadError("Nothing was entered.", advice=advice)
    named = {k for k, text in enumerate(texts) if text == typed}
    if alone := _ALONE.fullmatch(_DECORATION.sub("", typed).strip()):
        by_mark = _position(alone[1])
        # Where the options hold numbers, "2" need not mean the second of them.
        numbered = alone[1].isdigit() and any(re.search(r"\d", text) for text in texts)
        if not alone[1].isdigit() and by_mark < len(options):
            return by_mark
        if numbered and not named:
            named = {k for k, text in enumerate(texts) if re.fullmatch(rf"[a-z]+ {alone[1]}", text)}
        elif not numbered and 0 <= by_mark < len(options):
            named.add(by_mark)
    elif (both := _WITH_TEXT.fullmatch(typed)) and not named:
        named = {k for k, text in enumerate(texts) if text == both[2]} & {_position(both[1])}
    if len(named) != 1:
        problem = "This could be either of two options." if named else "This is not one option."
        raise ReadError(problem, answer.strip(), 0, advice)
    return named.pop()


def _position(mark: str) -> int:
    return int(mark) - 1 if mark.isdigit() else ord(mark) - ord("a")


def _plain(text: str) -> str:
    return " ".join(clean(text).casefold().split()).rstrip(".")
