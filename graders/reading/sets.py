"""Reads a set of numbers, and pairs its members with those of a key."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from graders.errors import ReadError
from graders.reading.maths import MathsReader
from graders.reading.record import Reading
from graders.syntax.printing import to_reading
from graders.syntax.tree import Call, Node, entries

MOST_MEMBERS = 200

_TOO_MANY = f"A set may have at most {MOST_MEMBERS} members."
_EMPTY = re.compile(r"\\?\{\s*\\?\}|∅|Ø|\\emptyset|\\varnothing|(?:the )?empty(?: set)?|none", re.I)
_LABEL = re.compile(r"(?:[^\W\d]|\\)[\w\\ ]{0,30}?(?:=|∈|\\in(?![a-z])| in |:)\s*")
_UNION = re.compile(r"∪|\\cup|(?<=\}) ?[Uu] ?(?=\\?\{)| or ")
_BRACED = re.compile(r"(?:set\()?\\?\{(.*?)\\?\}\)?", re.DOTALL)
_DOTS = r"(?:\.\.\.|\\[lc]?dots)"
_RUN = re.compile(
    rf"(?<![^\s,(\[])(?:(-?\d{{1,9}}), ?)?(-?\d{{1,9}})(?:, ?{_DOTS},? ?|\.\.\.?|:| to )"
    r"(-?\d{1,9})(?![^\s,)\]])"
)


def read_set(text: str, reader: MathsReader) -> Reading:
    """Reads clean text as a vector of the members. Its commas are never decimal."""
    reader = reader._replace(lists=True, decimal_comma=False)
    members: list[Node] = []
    for piece in _UNION.split(text):
        piece = piece.strip()
        piece = piece[found.end() :] if (found := _LABEL.match(piece)) else piece
        if _EMPTY.fullmatch(piece):
            continue
        piece = found[1] if (found := _BRACED.fullmatch(piece)) else piece
        sides = reader.read(_RUN.sub(_spelled_out, piece)).sides
        if len(sides) > 1:
            raise ReadError("A set has no = inside it.", advice="List its members, as in {2, 5}.")
        members += entries(sides[0]) or sides
    if len(members) > MOST_MEMBERS:
        raise ReadError(_TOO_MANY)
    written = ", ".join(dict.fromkeys(to_reading([member]) for member in members))
    return Reading((Call("vector", tuple(dict.fromkeys(members))),), written=f"{{{written}}}")


def _spelled_out(run: re.Match[str]) -> str:
    """`3:6` or `3, 4, ..., 6` in full. In `0, 2, ..., 8` the step could be 1 or 2."""
    before, first, last = run[1], int(run[2]), int(run[3])
    if last < first or (before and run[0].count(",") > 1 and int(before) != first - 1):
        raise ReadError(f"I cannot tell what {run[0]} leaves out.", advice="List every member.")
    if last - first > MOST_MEMBERS:
        raise ReadError(_TOO_MANY)
    return ", ".join(map(str, [*([before] if before else []), *range(first, last + 1)]))


def pairs_of(given: Sequence[float], wanted: Sequence[float]) -> list[tuple[int, int]]:
    """Positions that put each member of either set beside the nearest one of the other.

    Where one member of `given` would have to stand for two that differ, there are none.

    >>> pairs_of([5, 0.99, 5], [1, 5]), pairs_of([1000], [1000, 1001])
    ([(0, 1), (1, 0), (2, 1)], [])
    """
    ordered = sorted(set(wanted))
    places = {value: k for k, value in enumerate(wanted)}
    pairs = []
    for position, value in enumerate(given if ordered else ()):
        above = bisect_left(ordered, value)
        nearest = min(ordered[max(0, above - 1) : above + 1], key=lambda x: abs(x - value))
        pairs.append((position, places[nearest]))
    return pairs if len({k for _, k in pairs}) == len(ordered) else []
