"""Parts that an LMS asks by boxes for decimals: numbers, vectors and intervals."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from graders import MathsError
from graders.compare import DEFAULT
from graders.evaluate import Quantity, Real, flatten, shape_of, with_enough_precision
from quizgen.export.pools.draws import Explanation, PoolDraw
from quizgen.export.pools.items import AnswerBox, PoolItem, Unmarkable
from quizgen.export.pools.misreading import may_open_an_expression, openings
from quizgen.export.pools.numbers import NumberRequest, Range, own_tolerance, requests_for
from quizgen.problems.part import Part

# What one way of going wrong comes to, entry by entry.
_Wrong = tuple[Explanation, Sequence[Real]]


class _Entry(NamedTuple):
    """One number of an answer, and the wrong values of it that its box would reject."""

    position: int
    request: NumberRequest
    right: Range
    rejected: list[tuple[Explanation, Real]]

    @property
    def shows(self) -> set[Explanation]:
        return {explanation for explanation, _ in self.rejected}


def boxes_item(draw: PoolDraw, part: Part) -> PoolItem:
    assert isinstance(part.grader.target, Quantity)
    keys, wrong = part.grader.target.entries(), list[_Wrong]()
    for way in draw.likely_ways(part):
        with suppress(MathsError):
            value = draw.values.quantity(way.step).approximately()
            if shape_of(value) == part.rules.shape:
                wrong.append((way.mistakes, flatten(value)))
    return with_enough_precision(lambda _: _boxed(draw, part, keys, wrong))


def _entries(
    draw: PoolDraw, part: Part, keys: Sequence[Real], wrong: Sequence[_Wrong]
) -> Iterator[_Entry]:
    is_fitted = part.grader.has_width or bool(draw.template.parts[part.id].margin)
    requests = requests_for(part, keys, draw.limits, is_fitted=is_fitted)
    # An interval with an infinite end has its other end twice.
    for k, request in enumerate(requests[:1] if part.unbounded else requests):
        rejected = [(ids, values[k]) for ids, values in wrong if request.rejects(values[k])]
        yield _Entry(k, request, request.range_of(request.key), rejected)


def _boxed(draw: PoolDraw, part: Part, keys: Sequence[Real], wrong: Sequence[_Wrong]) -> PoolItem:
    entries, one_box_only = list(_entries(draw, part, keys, wrong)), draw.limits.one_box_only
    exposed = [id for id in part.mistakes if any(ids == (id,) for ids, _ in wrong)]
    for id in exposed:
        if not any((id,) in entry.shows for entry in entries):
            raise Unmarkable(f"{id} would pass in {part.id}")
    asked = entries
    if one_box_only:
        # A mistake may leave some entries right, so ask for one that shows the most.
        draw.chance(part).shuffle(entries)
        asked = [max(entries, key=lambda entry: (len(entry.shows), entry.request.key != 0))]
    boxes, changes = [], list(_changes(draw, part, asked, len(entries)))
    for entry in asked:
        found = {} if one_box_only else _mistake_ranges(entry)
        named = {
            span: draw.feedback_on(explanations)
            for span, explanations in found.items()
            if not may_open_an_expression(span, entry.right, draw.numbers)
        }
        if entry.rejected and one_box_only:
            changes.append("mistakes are not named, as Canvas would mark every listed value right")
        elif len(named) < len(found):
            changes.append("a mistake is not named where a typed expression could be taken for it")
        name = _entry_name(entry.position, part)
        boxes.append(AnswerBox(name, entry.request.instruction, entry.right, named))
    loopholes = [how for id in exposed if (how := _loophole(part, id, asked))]
    scaled = [f"{entry.right.centre:.6g}" for entry in asked if entry.request.exponent]
    shown_key = part.shown_key + (f" (scaled: {', '.join(scaled)})" if scaled else "")
    return PoolItem(part, "numbers", shown_key, changes=changes, loopholes=loopholes, boxes=boxes)


def _loophole(part: Part, mistake: str, asked: Sequence[_Entry]) -> str:
    """How the mistake could still earn the marks, if it could."""
    typed = part.mistakes[mistake]
    starts = openings(typed[1:-1] if part.grader.has_width else typed)
    if not (shown_in := [entry for entry in asked if (mistake,) in entry.shows]):
        return f"{mistake} does not show in the entry asked for"
    if all(e.position in starts and starts[e.position] in e.right for e in shown_in):
        return f"{mistake}, typed as an expression, would be read as the key"
    return ""


def _entry_name(position: int, part: Part) -> str:
    if part.kind == "interval":
        return "the finite end" if part.unbounded else ("the lower end", "the upper end")[position]
    shape = part.rules.shape
    if len(shape) == 2:
        return f"row {position // shape[1] + 1}, column {position % shape[1] + 1}"
    return f"entry {position + 1} of {shape[0]}" if shape and shape[0] > 1 else ""


def _mistake_ranges(entry: _Entry) -> dict[Range, list[Explanation]]:
    """The first range that fits wins, so ranges that overlap become one that names them all."""
    request, merged = entry.request, dict[Range, list[Explanation]]()
    ranges = [(request.range_of(x), ids) for ids, x in entry.rejected if request.can_hold(x)]
    for span, ids in sorted(ranges, key=lambda pair: pair[0].low):
        if merged and span.low <= next(reversed(merged)).high:
            before, explanations = merged.popitem()
            low, high = before.low, max(before.high, span.high)
            merged[Range((low + high) / 2, (high - low) / 2)] = [*explanations, ids]
        else:
            merged[span] = [ids]
    return merged


def _changes(draw: PoolDraw, part: Part, asked: Sequence[_Entry], entries: int) -> Iterator[str]:
    if part.unbounded:
        yield "only the finite end is asked for, as a box cannot take an infinite one"
    if len(asked) < entries:
        yield "only one entry is asked for, the one that shows the most mistakes"
    elif draw.template.parts[part.id].record.credit == "entries":
        yield "a right entry earns its share even where quizgen would take it for a guess"
    elif entries > 1:
        yield "each entry earns its share of the points, where quizgen wants them all right"
    for request in (entry.request for entry in asked):
        if request.exponent:
            yield "the answer is scaled by a power of ten, to suit the answer box"
        if request.tolerance != own_tolerance(part):
            within = f"{float(request.tolerance.amount) * 100:g}%"
            why = "would accept 0" if request.tolerance is DEFAULT else "is too fine"
            yield f"a decimal within {within} is asked for, as the part's tolerance {why}"
