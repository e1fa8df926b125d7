"""Answers and keys as plain numbers, which are quick to compare across a class."""

import math
from contextlib import suppress

from graders import LONGEST_REFERENCE, MathsError, MathsReader, ReadError
from graders.evaluate import Quantity, flatten
from graders.syntax import Node, Scope, parse, substitute
from quizgen.course.report.responses import ReportedPart
from quizgen.problems.part import Part


def key_values(part: Part) -> list[float]:
    """Empty for options and words, and where a value is undefined or too large for a float."""
    return _floats(part.tree, part) if part.rules.is_maths else []


def rounded_key(part: Part) -> list[float]:
    """To the precision asked for. Most keys are stored so, and need not be worked out again."""
    if part.kind in ("number", "vector"):
        with suppress(ValueError):
            values = [float(entry.strip("[] ")) for entry in part.rounded.split(",")]
            if all(map(math.isfinite, values)):
                return values
    return key_values(part)


def typed_values(response: ReportedPart) -> list[float]:
    """Likewise for the answer, as it was read."""
    part, reading = response.part, response.mark.reading.rpartition(" = ")[2]
    with suppress(ReadError):
        if response.mark.status == "invalid" and part.kind == "vector":
            read = MathsReader(part.rules.scope, lists=True).read(response.mark.answer)
            return _floats(read.sides[-1], part)
        if part.kind in ("interval", "set"):
            return _floats(part.rules.read(reading).sides[-1], part)
        if part.rules.is_maths:
            return _floats(parse(reading, part.rules.scope, LONGEST_REFERENCE), part)
    return []


def _floats(tree: Node, part: Part) -> list[float]:
    """A formula is taken at one point, which lies in most domains."""
    point = {
        name: parse(f"{37 + 6 * k}/101", Scope({}))
        for k, (name, _) in enumerate(part.rules.variables)
    }
    if any(part.rules.scope.shapes.get(name) for name in point):
        return []
    with suppress(MathsError, OverflowError):
        exact = flatten(Quantity(substitute(tree, point) if point else tree).approximately())
        values = [float(value) for value in exact]
        if all(x == 0 or 1e-300 < abs(v) < 1e300 for x, v in zip(exact, values, strict=True)):
            return sorted(values) if part.kind == "set" else values
    return []
