"""Asks for more digits where the default margin would be wide beside the spread of an answer.

0.5% of 4,946 takes in a whole confidence interval, the mean that it is built on, and most
classmates' answers. The spread is judged on a few draws, so that all variants ask alike.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache

from numpy.random import default_rng

from graders import MathsError
from graders.compare import DEFAULT
from graders.evaluate import Budget, DataArray, Nested
from graders.exact import Form
from quizgen.errors import FileError
from quizgen.problems.drawing.drawn_values import BUDGET, draw_values
from quizgen.problems.drawing.forms import floats_of
from quizgen.problems.drawing.random_values import RandomValues
from quizgen.problems.drawing.variant import Variant
from quizgen.templates.compiled import CompiledTemplate

# The margin may be this share of the distance to the nearest other plausible answer.
_SHARE = 0.1
_DRAWS = 6
MOST_EXTRA_DIGITS = 6


@lru_cache(maxsize=256)
def digits_for_spread(template: CompiledTemplate) -> dict[str, int]:
    """The extra digits that each part with the default tolerance needs, by part id."""
    # For each part and each thing that its key could be taken for, the gaps between the two.
    gaps: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    first: Mapping[str, list[float]] = {}
    digits: dict[str, int] = {}
    for variant in _samples(template):
        keys = dict(_keys(variant))
        drawn = {
            name: _numbers(x) for name, x in variant.values.items() if not isinstance(x, DataArray)
        }
        for part_id, key in keys.items():
            others = {
                **{f"drawn {name}": value for name, value in drawn.items()},
                **{f"part {id}": other for id, other in keys.items()},
                "another variant": first.get(part_id, []),
                "one value throughout": key[:1] * len(key),
            }
            for name, other in others.items():
                if gap := _gap(key, other):
                    seen = gaps[part_id][name]
                    # Two variants can be as close as you like by chance, so the widest gap counts.
                    seen[:] = [max([gap, *seen])] if name == "another variant" else [*seen, gap]
        digits = {id: max(map(_digits_for, seen.values())) for id, seen in gaps.items()}
        if not keys or (first and not any(digits.values())):
            break
        first = first or keys
    return digits


def _samples(template: CompiledTemplate) -> Iterator[Variant]:
    maths = RandomValues(Budget(BUDGET), default_rng(0))
    for _ in range(_DRAWS if template.draws else 1):
        with suppress(FileError):
            yield Variant(template, 0, draw_values(template, maths, {}), maths.budget)


def _keys(variant: Variant) -> Iterator[tuple[str, list[float]]]:
    for part in variant.template.parts.values():
        if part.answer and part.record.tolerance == "default" and not part.record.variables:
            # This draw may be unsuitable, or else a real one will report the fault.
            with suppress(FileError):
                yield part.id, _numbers(variant.value(part.answer))


def _numbers(value: Nested[Form]) -> list[float]:
    try:
        return floats_of(value)
    except MathsError:
        return []


def _gap(key: list[float], other: list[float]) -> float:
    """The largest difference between entries, as a share of their size."""
    pairs = zip(key, other, strict=True) if len(key) == len(other) else ()
    return max((abs(a - b) / max(abs(a), abs(b)) for a, b in pairs if a != b), default=0)


def _digits_for(gaps: list[float]) -> int:
    """None if some gap is wide, since any may be narrow by chance. Otherwise enough for most."""
    margin = float(DEFAULT.amount)
    if margin <= _SHARE * max(gaps):
        return 0
    narrow = sorted(gaps)[len(gaps) // 4]
    enough = (n for n in range(MOST_EXTRA_DIGITS) if margin / 10**n <= _SHARE * narrow)
    return next(enough, MOST_EXTRA_DIGITS)
