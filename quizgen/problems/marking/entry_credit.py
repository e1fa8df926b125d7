"""`credit: entries`: a share of the points for each entry of a vector or a matrix."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from statistics import mean

from graders import Status
from graders.evaluate import Quantity
from quizgen.problems.marking.digits import are_same, is_trivial
from quizgen.problems.marking.follow_through import EarlierAnswers
from quizgen.problems.marking.sheet import MarkedPart
from quizgen.problems.marking.typed_answer import TypedAnswer
from quizgen.problems.result import PartResult, Remark

_NOTHING = Fraction(0)


def with_credit_for_entries(
    answer: TypedAnswer, earlier: EarlierAnswers, marked: MarkedPart
) -> MarkedPart:
    """The better of the mark for the answer as a whole and the marks for its entries."""
    whole, record = marked.result, earlier.asked.record
    if whole.status != Status.INCORRECT or whole.remark is Remark.FITS_A_MISTAKE:
        return marked
    if not answer.entries or answer.part.unbounded:
        return marked
    with answer.values.trying():
        shares = _shares(answer, whole, Fraction(record.near_credit))
        points = whole.possible * mean(shares)
        partly = points > 0 and not whole.near_miss
        alone = replace(whole, points=points, followed=False, partly=partly)
        best = whole if whole.points >= points else alone
        for follows in () if whole.followed else _entries_that_follow(answer, earlier):
            credits = (Fraction(record.follow_credit) if f else _NOTHING for f in follows)
            if (points := whole.possible * mean(map(max, shares, credits))) > best.points:
                best = replace(whole, points=points, followed=True, partly=True, near_miss=False)
        return replace(marked, result=best, unfollowed=alone if alone.points else marked.unfollowed)
    return marked


def _shares(answer: TypedAnswer, whole: PartResult, near_credit: Fraction) -> list[Fraction]:
    """What each entry earns against the key."""
    near, key = answer.near_key, answer.part.grader.target
    nothing = [_NOTHING] * len(answer.entries)
    if near is None or not isinstance(key, Quantity):
        return nothing
    right = answer.compared.numbers[-1].marks(key, answer.tolerance)
    # A 0, a 1 or a roughly right entry may be a guess, so each counts only beside some work.
    shows_work = any(right[k] and not is_trivial(x) for k, x in enumerate(near.key))
    if not (shows_work or whole.ways or whole.near_miss):
        return nothing

    def share(k: int) -> Fraction:
        # A wrong method earns only the entries that it leaves as they are, and none by chance.
        if not all(are_same(answer.values.floats(w.step)[k], near.key[k]) for w in whole.ways):
            return _NOTHING
        if right[k]:
            return Fraction(1)
        return near_credit if near.accepts(k, answer.entries[k]) else _NOTHING

    return list(map(share, range(len(right))))


def _entries_that_follow(answer: TypedAnswer, earlier: EarlierAnswers) -> Iterator[list[bool]]:
    """For each route from the student's own wrong answers, the entries that are right by it."""
    for step in earlier.routes(answer.goal, earlier.credible):
        if not step.answers.isdisjoint(earlier.credible):
            with earlier.values.trying():
                value = earlier.values.quantity(step)
                right = answer.compared.numbers[-1].marks(value, answer.tolerance)
                yield [right[k] and not is_trivial(x.value) for k, x in enumerate(answer.entries)]
