"""What a paper tells a student about an answer, and the room that it leaves for one."""

from collections.abc import Iterable
from math import ceil, prod
from typing import Literal, NamedTuple

from graders.syntax import Name, to_tex
from quizgen.problems.part import Part

_MOST_ACROSS, _MOST_BLANKS = 4, 36
_WHAT_TO_GIVE = {"number": "it", "interval": "each end", "set": "each member"}
_IN_WORDS = {
    "choice": "Tick one.",
    "choices": "Tick all that apply.",
    "word": "Give one word or term.",
    "text": "Answer in a few sentences.",
}


class AnswerSpace(NamedTuple):
    """Blanks in rows under some room for working, or boxes to tick, or ruled lines."""

    kind: Literal["blanks", "ticks", "lines"]
    # In millimetres.
    working: int = 0
    blanks: int = 1
    columns: int = 1
    # The share of the page's width that a row of blanks takes, as a percentage.
    width: int = 85
    brackets: tuple[str, str] = ("", "")


def space_for(part: Part) -> AnswerSpace:
    """It follows only from what the question says, so it tells nothing of the key."""
    shape = part.rules.shape
    if part.options:
        return AnswerSpace("ticks")
    if part.kind == "text":
        return AnswerSpace("lines", blanks=6)
    if part.kind == "word":
        return AnswerSpace("blanks", width=50)
    if part.kind == "set":
        return AnswerSpace("blanks", 20, width=65, brackets=("{", "}"))
    if part.kind == "interval":
        return AnswerSpace("blanks", 24, 2, 2, width=55, brackets=("(", ")"))
    entries = prod(size or 0 for size in shape)
    if not 0 < entries <= _MOST_BLANKS:
        return AnswerSpace("blanks", 40)
    if part.kind == "formula":
        return AnswerSpace("blanks", 32, entries)
    # A long vector runs on in rows of equal length.
    columns = shape[-1] if len(shape) == 2 else ceil(entries / ceil(entries / _MOST_ACROSS))
    width = min(85, 18 + 18 * columns)
    return AnswerSpace("blanks", min(48, 14 + 6 * entries), entries, columns, width)


def paper_instruction(part: Part) -> str:
    """As Markdown with TeX. It asks for the same precision as on a screen, but not how to type."""
    rules = part.rules
    if not rules.is_maths:
        return _IN_WORDS[part.kind]
    if part.kind == "formula":
        names = _symbols([*rules.declared.domains, *rules.declared.sizes])
        free = f" free of {_symbols(rules.parameters)}" if rules.parameters else ""
        spare = f" You may leave out {part.may_drop}{free}." if part.may_drop else ""
        how = f", {part.precision}" if part.precision else ""
        return f"Answer in terms of {names}{how}.{spare}"
    return f"Give {_WHAT_TO_GIVE.get(part.kind, 'each value')} {part.precision}."


def _symbols(names: Iterable[str]) -> str:
    return ", ".join(f"${to_tex(Name(name))}$" for name in names)
