"""Reads an answer that should be a vector or a matrix, whose known size settles its commas."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from graders.compare.numbers import is_decimal
from graders.errors import ReadError
from graders.reading.labels import declared_places, labelled_entries, serial_places, without_labels
from graders.reading.lists import with_rows
from graders.reading.maths import MathsReader
from graders.reading.record import Reading
from graders.syntax.clean import clean
from graders.syntax.grammar import parse
from graders.syntax.tokens import SIGNED_NUMBER
from graders.syntax.tree import Call, Node, entries

_LONGEST_ENTRY_CHAIN = 5
_BETWEEN_ENTRIES = re.compile(r", |;|\n")
_TERM = re.compile(r"\(Intercept\)|[A-Za-z]\S*")
_INTERCEPT = re.compile(r"\(?intercept\)?|const(?:ant)?", re.IGNORECASE)


def fitted_terms(text: str) -> list[tuple[str, str]]:
    """A model's coefficients by name, as R or pandas prints them, on one line or several.

    >>> fitted_terms("(Intercept) age\\n -0.52 0.004"), fitted_terms("const -0.52\\ndtype: float64")
    ([('Intercept', '-0.52'), ('age', '0.004')], [('const', '-0.52')])
    """
    words = text.removeprefix("Coefficients:").removesuffix("dtype: float64").split()
    if not words or not _INTERCEPT.fullmatch(words[0]):
        return []
    names = ["Intercept" if w == "(Intercept)" else w for w in words if _TERM.fullmatch(w)]
    values = [word for word in words if re.fullmatch(SIGNED_NUMBER, word)]
    is_table = len(names) == len(values) == len(words) / 2
    return list(zip(names, values, strict=True)) if is_table else []


def read_matrix(
    answer: str, reader: MathsReader, rows: int, alternatives: tuple[int, ...]
) -> Reading:
    text = with_rows(_without_names(clean(answer), rows))
    return _with_fitting_commas(text, reader, rows, alternatives)


def read_vector(
    answer: str,
    reader: MathsReader,
    length: int,
    entry_labels: Sequence[Sequence[str]],
    alternatives: tuple[int, ...],
) -> Reading:
    """Labelled entries are put in the order that the part asks for."""

    def in_order(text: str) -> str:
        """The values alone, or "" if the text has no labels that settle their order."""
        pairs = labelled_entries(text, length)
        typed = [label for label, _ in pairs]
        places = declared_places(typed, entry_labels, reader.labels) if pairs else None
        if not places and _are_labels(pairs, reader):
            places = serial_places(typed, reader.labels)
        return _listed(pairs, places or ())

    text = clean(answer)
    if terms := fitted_terms(text):
        places = declared_places([name for name, _ in terms], entry_labels, ())
        text = answer = _listed(terms, places or range(len(terms)))
    ordered = in_order(text) or in_order(without_labels(text, reader.labels))
    # In "rate = 9, 31" the label is not that of the whole vector.
    later = {name for names in entry_labels[1:] for name in names}
    whole = reader._replace(labels=[label for label in reader.labels if label not in later])
    try:
        reading = _with_fitting_commas(ordered or answer, whole, length, alternatives)
    except ReadError:
        if ordered or not _are_labels(labelled_entries(text, length), reader):
            raise
        advice = "Give the values alone, in the order asked."
        raise ReadError("I cannot tell which entry each label names.", advice=advice) from None
    if len(reading.sides) > 1:
        with suppress(ReadError):
            return _entry_by_entry(ordered or text, reader, length, reading.sides) or reading
    return reading


def _without_names(text: str, size: int) -> str:
    """A square matrix whose rows and columns have the same names, as R prints vcov(fit)."""
    words = text.split()
    names, body = words[:size], words[size:]
    if not size or len(body) != size * (size + 1) or body[:: size + 1] != names:
        return text
    starts = range(1, len(body), size + 1)
    rows = "; ".join(" ".join(body[start : start + size]) for start in starts)
    return rows if all(map(_TERM.fullmatch, names)) else text


def _with_fitting_commas(
    text: str, reader: MathsReader, length: int, alternatives: tuple[int, ...]
) -> Reading:
    """`0,5, 1,5` has four entries or two, and only one of those can be the right number."""

    def fits(reading: Reading) -> bool:
        return len(entries(reading.sides[-1]) or reading.sides[-1:]) == length

    reading = reader.read(text, alternatives)
    if not fits(reading) and (reader.decimal_comma or ", " in text):
        with suppress(ReadError):
            other = reader._replace(decimal_comma=not reader.decimal_comma).read(text, alternatives)
            return other if fits(other) else reading
    return reading


def _listed(pairs: list[tuple[str, str]], places: Iterable[int]) -> str:
    """The values of labelled entries, each at its place."""
    values = [value for _, (_, value) in sorted(zip(places, pairs, strict=False))]
    return ("; " if any(re.fullmatch(r"-?\d+,\d+", v) for v in values) else ", ").join(values)


def _are_labels(pairs: list[tuple[str, str]], reader: MathsReader) -> bool:
    """In `ln 2 = 0.69, ln 3 = 1.10` what stands first is working, and not a label."""
    for label, _ in pairs:
        with suppress(ReadError):
            if parse(label, reader.scope) and not label.isdigit():
                return False
    return bool(pairs)


def _entry_by_entry(
    text: str, reader: MathsReader, length: int, sides: tuple[Node, ...]
) -> Reading | None:
    """`1/2 = 0.5, 1/4 = 0.25` has a chain in each entry, and is no chain of vectors."""
    pieces = _BETWEEN_ENTRIES.split(text)
    whole = (reader.scope.rank(side) and len(entries(side) or pieces) == length for side in sides)
    if len(pieces) != length or all(whole):
        return None
    entry = reader._replace(lists=False, labels=())
    # Exact forms go first, so that one side is right when the others are only roundings.
    chains = [sorted(entry.read(piece).sides, key=is_decimal) for piece in pieces]
    longest = max(map(len, chains))
    if longest > _LONGEST_ENTRY_CHAIN:
        return None
    padded = (chain + chain[-1:] * (longest - len(chain)) for chain in chains)
    return Reading(tuple(Call("vector", side) for side in zip(*padded, strict=True)))
