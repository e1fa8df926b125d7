"""Marks one sheet: the parts in order, so that each can build on the ones before."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction

from graders import ReadError, Status, Verdict
from quizgen.problems.marking.diagnosis import (
    blamed,
    carried_on,
    diagnose,
    far_mistakes,
    single_mistakes,
)
from quizgen.problems.marking.entry_credit import with_credit_for_entries
from quizgen.problems.marking.evidence import uses_drawn_values
from quizgen.problems.marking.follow_through import EarlierAnswers, followed_through
from quizgen.problems.marking.sheet import MarkedPart, Sheet
from quizgen.problems.marking.typed_answer import TypedAnswer
from quizgen.problems.marking.values import StepValues
from quizgen.problems.marking.wrong_options import WrongOptions
from quizgen.problems.part import Part
from quizgen.problems.result import PartResult, Remark, Result
from quizgen.problems.step_values import at_working_precision
from quizgen.templates.compiled import PartTemplate

_NOTHING = Fraction(0)
_BLANK = Verdict(Status.INVALID, error=ReadError("Nothing was entered."))


class Marker:
    """Marks one sheet, and is then thrown away, so that no sheet bears on another's marks."""

    def __init__(self, values: StepValues, shown: Iterable[Part] = ()) -> None:
        """`shown` holds the parts whose keys the student has seen."""
        self.sheet = Sheet(values, {part.id: part for part in shown})

    @at_working_precision
    def mark(self, parts: Iterable[Part], answers: Mapping[str, str]) -> Result:
        sheet = self.sheet
        for part in parts:
            text = "" if answers.get(part.id) is None else str(answers[part.id])
            sheet.marked[part.id] = self.mark_part(part, sheet.template.parts[part.id], text)
        return Result({id: sheet.final_result(id) for id in sheet.marked})

    def mark_part(self, part: Part, asked: PartTemplate, text: str) -> MarkedPart:
        if not text.strip():
            return MarkedPart(PartResult(Status.INVALID, _NOTHING, part.points, _BLANK, blank=True))
        verdict = part.check(text)
        points = part.points if verdict else _NOTHING
        result = PartResult(verdict.status, points, part.points, verdict)
        is_wrong = verdict.status == Status.INCORRECT
        if is_wrong and part.options:
            return WrongOptions(part, EarlierAnswers(self.sheet, asked), result).marked()
        if asked.answer is None or not (verdict or is_wrong):
            return MarkedPart(result)
        answer = TypedAnswer(self.sheet.values, part, asked.answer, verdict.sides)
        if verdict:
            return MarkedPart(_unless_a_mistake_fits(answer, result), answer)
        if part.grader.has_wrong_ends(verdict.read):
            # Such an interval earns nothing and is not followed, but a mistake may explain it.
            ways = single_mistakes(answer) if verdict.read.unbounded == part.unbounded else []
            return MarkedPart(blamed(answer, result, ways))
        earlier = EarlierAnswers(self.sheet, asked)
        marked = _wrong_answer(answer, earlier, result)
        if asked.record.credit == "entries":
            return with_credit_for_entries(answer, earlier, marked)
        return marked


def _wrong_answer(answer: TypedAnswer, earlier: EarlierAnswers, result: PartResult) -> MarkedPart:
    """The best mark that the rules give to an answer that differs from the key."""
    if earlier.routes_to(answer):
        carried = replace(result, status=Status.CORRECT, points=result.possible, carried=True)
        return MarkedPart(carried, answer)
    near = None
    if answer.is_near_miss or earlier.routes_to(answer, earlier.near_misses):
        near = _unless_a_mistake_fits(answer, _as_near_miss(result, earlier.asked))
    followed = _as_follow_through(answer, earlier, result)
    if followed and (near is None or followed.result.points > near.points):
        return replace(followed, unfollowed=near)
    return MarkedPart(near or _diagnosed(answer, earlier, result), answer)


def _as_near_miss(result: PartResult, asked: PartTemplate) -> PartResult:
    points = result.possible * Fraction(asked.record.near_credit)
    return replace(result, points=points, near_miss=True)


def _as_follow_through(
    answer: TypedAnswer, earlier: EarlierAnswers, result: PartResult
) -> MarkedPart | None:
    """None unless the answer carries on a named mistake, or is right for earlier wrong answers."""
    followed = followed_through(result, earlier.asked)
    if ways := carried_on(answer, earlier.mistakes):
        return MarkedPart(blamed(answer, followed, ways), answer)
    routes = earlier.routes_to(answer, earlier.credible) if earlier.credible else []
    if routes and (answer.is_trivial or earlier.has_copy_of(answer)):
        # Some guesses are chosen to leave nothing to do, as two equal ones for a difference.
        routes = [step for step in routes if not any(map(earlier.may_be_guess, step.answers))]
    if not routes:
        return None
    uses_data = all(uses_drawn_values(answer.template, step) for step in routes)
    return MarkedPart(followed, answer, uses_data)


def _diagnosed(answer: TypedAnswer, earlier: EarlierAnswers, result: PartResult) -> PartResult:
    """Says what went wrong, and sends the answer to review if it may deserve credit after all."""
    seen = earlier.sheet.mistakes
    if not (ways := diagnose(answer, seen)):
        ways = far_mistakes(answer, seen.union(*earlier.asked.exposes))
        # A draw keeps mistakes clear of near misses, but not this far out, so this comes last.
        if answer.is_far_rounding_of_key:
            near = _as_near_miss(result, earlier.asked)
            return replace(near, remark=Remark.FITS_A_MISTAKE) if ways else near
    result = blamed(answer, result, ways)
    # Running out of budget matters only if it may have hidden follow-through or a near miss.
    if earlier.values.ran_out or (answer.values.ran_out and (earlier.wrong or answer.entries)):
        return replace(result, remark=Remark.TOO_HARD)
    if not result.mistakes and earlier.may_lead_by_calculus_to(answer):
        return replace(result, remark=Remark.THROUGH_CALCULUS)
    return result


def _unless_a_mistake_fits(answer: TypedAnswer, result: PartResult) -> PartResult:
    """Sends an answer to review if it passes, but a wrong method gives it too."""
    if answer.part.mistakes_stand_apart or not answer.key:
        return result
    ways = [
        way
        for way in single_mistakes(answer)
        if not answer.is_key(value := answer.values.floats(way.step))
        and not answer.is_nearer_key_than(value)
    ]
    if not ways:
        return result
    doubted = replace(result, remark=Remark.FITS_A_MISTAKE)
    if answer.extra_digits and not answer.is_rounding_of(answer.key):
        # The further digits are the mistake's, and not the key's.
        wrong = replace(doubted, status=Status.INCORRECT, points=_NOTHING, near_miss=False)
        return blamed(answer, wrong, ways)
    return (
        doubted if result.near_miss else replace(doubted, status=Status.UNDECIDED, points=_NOTHING)
    )
