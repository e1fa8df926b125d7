"""Reads a student's maths: a chain of values such as `a = b ≈ c`, with any label before it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from graders.errors import ReadError
from graders.reading.informal import with_plain_numerals, without_filler
from graders.reading.labels import without_labels
from graders.reading.lists import with_separators
from graders.reading.record import Reading
from graders.syntax.clean import MAX_LENGTH, clean_within
from graders.syntax.grammar import parse_chain
from graders.syntax.scope import Scope


class MathsReader(NamedTuple):
    """Reads a student's maths, of any shape. `lists` lets commas separate a vector's entries."""

    scope: Scope
    lists: bool = False
    labels: Sequence[str] = ()
    decimal_comma: bool = False
    limit: int = MAX_LENGTH

    def read(self, answer: str, alternatives: Collection[int] = ()) -> Reading:
        """`alternatives` are those of a reading's `ambiguities` to read the second way."""
        return self.read_clean(clean_within(answer, self.limit), alternatives)

    def read_clean(self, text: str, alternatives: Collection[int] = ()) -> Reading:
        unlabelled = without_labels(text, self.labels)
        try:
            return self._chain(unlabelled, alternatives)
        except ReadError:
            # Filler may stand on both sides of a label, as in "The SE is about 0.05".
            formal = without_filler(without_labels(without_filler(text), self.labels))
            formal = formal if self.scope.shapes else with_plain_numerals(formal, self.lists)
            if formal in ("", unlabelled):
                raise
        return self._chain(formal, alternatives)

    def _chain(self, text: str, alternatives: Collection[int]) -> Reading:
        text = with_separators(text) if self.lists else text
        # Where semicolons separate the entries, commas are decimal.
        decimal_comma = self.decimal_comma or (self.lists and ";" in text)
        return Reading(*parse_chain(text, self.scope, self.lists, decimal_comma, alternatives))
