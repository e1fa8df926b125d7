"""An LMS evaluates nothing, and marks the number that an answer starts with.

To Moodle, `1/39` is 1, `2e^-4` is 2 and `3*log(2)` is 3. Each box asks for a plain decimal, but a
student who types an expression anyway should get no false diagnosis, and no undue marks.
"""

import re
from decimal import Decimal

from quizgen.export.pools.numbers import Range
from quizgen.problems.problem import Problem

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]?\d{1,3})?")
_BRACKETED = re.compile(r"\([^()]*\)")
_LARGEST_COMMON_WHOLE = 100


def numbers_in(problem: Problem) -> set[Decimal]:
    """The sizes of the numbers in a problem and its solution, which working may start with."""
    texts = [problem.question, problem.solution]
    for part in problem.parts:
        texts += [part.prompt, part.shown_key, part.reference]
        texts += [exact for exact in part.mistakes.values() if "." not in exact]
    return {abs(Decimal(number)) for number in set(_NUMBER.findall(" ".join(texts)))}


def may_open_an_expression(span: Range, right: Range, written: set[Decimal]) -> bool:
    """Whether `span` is about a short number, or holds a small whole one or one of `written`."""
    whole = round(span.centre)
    if span.centre * 100 == round(span.centre * 100):
        return True
    if abs(whole) <= _LARGEST_COMMON_WHOLE and whole in span:
        return True
    least, most = abs(span.centre) - span.margin, abs(span.centre) + span.margin
    inside = (n for n in written if least <= n <= most)
    # The solution holds the key itself, which is no reason to leave a wrong sign unnamed.
    return any(n not in right and -n not in right for n in inside)


def openings(answer: str) -> dict[int, Decimal]:
    """The number that each entry of a printed answer starts with, where it does, by position."""
    while _BRACKETED.search(answer):
        answer = _BRACKETED.sub("x", answer)  # A comma inside separates no entries.
    starts = (_NUMBER.match(entry.lstrip(" [")) for entry in answer.split(","))
    return {k: Decimal(start[0]) for k, start in enumerate(starts) if start}
