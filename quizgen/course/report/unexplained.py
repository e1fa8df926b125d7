"""Wrong answers that several students share and that no named mistake explains.

Students have different numbers, so a shared slip seldom gives a shared value. Answers are also
grouped by how they stand to each student's own key.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from quizgen.course.report.responses import ReportedPart, ReportPlace
from quizgen.course.report.values import key_values, typed_values
from quizgen.problems.part import Part
from quizgen.render.markup import escape
from quizgen.render.paper.content import part_label
from quizgen.words import cut_short

_SMALL_CLASS, _MOST_FOR_A_PART = 30, 3
# Just over the error of three significant figures.
_CLOSE = 0.006
_FACTORS = {
    -1: "The key with its sign reversed",
    2: "Twice the key",
    1 / 2: "Half the key",
    -2: "−2 times the key",
    -1 / 2: "−1/2 times the key",
    **{n: f"{n} times the key" for n in (3, 4, 10, 100)},
    **{1 / n: f"The key divided by {n}" for n in (3, 4, 10, 100)},
}


@dataclass(frozen=True)
class Unexplained:
    """A pattern among a part's wrong answers."""

    place: ReportPlace
    # What the answers have in common, as Markdown with TeX.
    pattern: str
    students: int
    # How many students answered the part.
    answered: int
    # One of the answers as it was typed, which is not safe to print as it is.
    example: str
    # That answer's key, as Markdown with TeX, or "" for a choice.
    key: str


class _Wrong(NamedTuple):
    # The most telling first.
    patterns: tuple[str, ...]
    typed: str
    key: str


class UnexplainedCount:
    """Gathers the wrong answers that no mistake explains, and finds the common patterns."""

    def __init__(self) -> None:
        self._wrong: dict[ReportPlace, list[_Wrong]] = defaultdict(list)
        self._answered: Counter[ReportPlace] = Counter()

    def add(self, responses: Sequence[ReportedPart]) -> None:
        for response in responses:
            self._answered[response.place] += bool(response.mark.answer)
            if response.is_unexplained:
                part = response.part
                shown = "" if part.options else part.shown_key
                key = f"`{part.rounded}`" if part.rounded else shown
                wrong = _Wrong(tuple(_patterns(response)), cut_short(response.mark.answer), key)
                self._wrong[response.place].append(wrong)

    def result(self) -> tuple[Unexplained, ...]:
        found = (each for place in self._wrong for each in self._common(place))
        return tuple(sorted(found, key=lambda each: -each.students))

    def _common(self, place: ReportPlace) -> Iterator[Unexplained]:
        """Each answer counts towards one pattern only."""
        left, answered = self._wrong[place], self._answered[place]
        fewest = 2 if answered < _SMALL_CLASS else max(3, answered / 100)
        for _ in range(_MOST_FOR_A_PART):
            commonest = Counter(p for wrong in left for p in wrong.patterns).most_common(1)
            if not commonest or commonest[0][1] < fewest:
                return
            pattern, count = commonest[0]
            example = next(wrong for wrong in left if pattern in wrong.patterns)
            yield Unexplained(place, pattern, count, answered, example.typed, example.key)
            left = [wrong for wrong in left if pattern not in wrong.patterns]


def _patterns(response: ReportedPart) -> Iterator[str]:
    part, reading = response.part, response.mark.reading.rpartition(" = ")[2]
    if part.options:
        chosen = part.rules.read(reading).chosen
        for k, option in enumerate(part.options):
            if k in chosen and not option.right:
                yield f"The option “{option.text}”"
            elif k not in chosen and option.right and part.kind == "choices":
                yield f"Leaving out the option “{option.text}”"
        return
    if part.kind == "formula" or not (given := typed_values(response)):
        yield f"The answer {escape(cut_short(reading.lower() if part.kind == 'word' else reading))}"
        return
    keys = key_values(part)
    if part.kind == "set":
        yield from _differences(given, keys)
    elif len(keys) == len(given):
        yield from _widths(given, keys) if part.kind == "interval" else ()
        yield from _relations(given, keys)
    for index, other in enumerate(response.problem.parts):
        if _is_key_of(given, other, part):
            yield f"The key of {response.place.number}{part_label(index)}"
    yield f"The answer {escape(cut_short(', '.join(f'{value:.3g}' for value in given)))}"


def _differences(given: list[float], keys: list[float]) -> Iterator[str]:
    """Between two sets."""
    shared = sum(any(_near([key], [value]) for value in given) for key in keys)
    if shared == len(given) < len(keys):
        yield "Only some of the members"
    elif shared == len(keys) < len(given):
        yield "All the members, and more"


def _widths(given: list[float], keys: list[float]) -> Iterator[str]:
    """Of an interval about the right centre."""
    width, right = given[1] - given[0], keys[1] - keys[0]
    if right and abs(sum(given) - sum(keys)) < 0.04 * right:
        yield f"The right centre, with {width / right:.2g} times the width"


def _is_key_of(given: list[float], other: Part, part: Part) -> bool:
    alike = other is not part and (other.kind, other.rules.shape) == (part.kind, part.rules.shape)
    return alike and _near(given, key_values(other))


def _near(given: Sequence[float], values: Sequence[float]) -> bool:
    return len(given) == len(values) and all(
        math.isclose(a, b, rel_tol=_CLOSE) for a, b in zip(given, values, strict=True)
    )


def _relations(given: list[float], keys: list[float]) -> Iterator[str]:
    pairs = list(zip(given, keys, strict=True))
    if any(given) and all(_is_rounding(answer, key) for answer, key in pairs):
        yield "The key, rounded too far"
    yield from (name for by, name in _FACTORS.items() if _near(given, [by * k for k in keys]))
    if all(keys) and _near(given, [1 / key for key in keys]):
        yield "One over the key"
    if _near(given, [1 - key for key in keys]):
        yield "One minus the key"
    if min(keys) > 0 and _near(given, [math.log(key) for key in keys]):
        yield "The log of the key"
    if max(keys) < 700 and _near(given, [math.exp(key) for key in keys]):
        yield "The exponential of the key"
    if len(keys) > 1 and _near(given, keys[::-1]):
        yield "The key in reverse order"
    # Beside a large key every difference is nearly whole, and beside a tiny one every whole answer.
    shift = round(given[0] - keys[0])
    moderate = 0 < abs(shift) <= 10 and all(0.05 < abs(key) < 50 for key in keys)
    if moderate and _near(given, [key + shift for key in keys]):
        yield f"The key {'plus' if shift > 0 else 'minus'} {abs(shift)}"
    wrong = [k for k, (answer, key) in enumerate(pairs, start=1) if not _near([answer], [key])]
    if len(keys) > 1 and len(wrong) == 1:
        yield f"Right but for entry {wrong[0]}"


def _is_rounding(answer: float, key: float) -> bool:
    figures = (float(f"{key:.{digits}g}") for digits in range(1, 9))
    return answer == round(key) or answer in figures
