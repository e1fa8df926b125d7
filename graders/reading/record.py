"""How an answer of any kind was read."""

import re
from typing import NamedTuple

from graders.errors import ReadError
from graders.syntax.printing import to_reading
from graders.syntax.tree import Node


class Reading(NamedTuple):
    """The sides of `a = b ≈ c`, the options chosen, or words."""

    sides: tuple[Node, ...]
    # The positions of the tokens at which another reading was possible.
    ambiguities: tuple[int, ...] = ()
    # The positions of the options chosen, in order.
    chosen: tuple[int, ...] = ()
    # How to show an answer that is no chain of values: letters, an interval, a set or words.
    written: str = ""
    # -1 for an interval with no lower end, and 1 for one with no upper end.
    unbounded: int = 0

    @property
    def text(self) -> str:
        """Maths is in ASCII, with every operator written out. Options are their letters."""
        return self.written or to_reading(self.sides)

    @property
    def suggestion(self) -> str:
        """Text to type that is read in this way. 2*exp(-4) is 2e^-4, as nearer what was typed."""
        return re.sub(r"^([\d.]+)\*exp\((-?\d+)\)$", r"\1e^\2", self.text)


class ShapeError(ReadError):
    """An answer of the wrong length or shape. Its `reading` is shown to the student."""

    reading = Reading(())
