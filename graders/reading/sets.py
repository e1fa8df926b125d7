"""Reads a set of numbers, as a vector of its members."""

import re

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
    """`text` is clean. Its commas separate the members, unless semicolons do."""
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
