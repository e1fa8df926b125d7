"""How an answer of any kind was read."""

from typing import Any, NamedTuple

from graders.syntax.printing import to_reading
from graders.syntax.reading import read_answer
from graders.syntax.rewording import as_suggestion
from graders.syntax.scope import Scope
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
    def choice(self) -> int | None:
        """The position of the option chosen, if there is just one."""
        return self.chosen[0] if len(self.chosen) == 1 else None

    @property
    def text(self) -> str:
        """Maths is in ASCII, with every operator written out. Options are their letters."""
        return self.written or to_reading(self.sides)

    @property
    def suggestion(self) -> str:
        """Text to type that is read in this way."""
        return self.written or as_suggestion(self.sides)


def read_maths(text: str, *args: Any, **options: Any) -> Reading:
    """Takes what `read_answer` does."""
    chain = read_answer(text, *args, **options)
    return Reading(chain.sides, chain.ambiguities)


class MathsReader(NamedTuple):
    """Reads a student's maths. `lists` lets commas separate a vector's entries."""

    scope: Scope
    lists: bool = False

    def read(self, answer: str) -> Reading:
        return read_maths(answer, self.scope, self.lists)
