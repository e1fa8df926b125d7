"""The parts of a sheet that are marked so far, and the rule that credit needs work."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from graders import Status
from quizgen.problems.marking.evidence import (
    ENOUGH_DIGITS,
    Evidence,
    evidence_in_explained,
    evidence_in_unexplained,
)
from quizgen.problems.marking.typed_answer import TypedAnswer
from quizgen.problems.marking.values import StepValues
from quizgen.problems.part import Part
from quizgen.problems.result import PartResult, Remark


@dataclass(frozen=True)
class MarkedPart:
    """A part's result, and what later parts need to know of the answer."""

    result: PartResult
    # None for letters and words, and for an answer that could not be judged.
    answer: TypedAnswer | None = None
    # Whether it was made from the student's earlier answers by a step that uses the drawn values.
    uses_data: bool = False
    # The mark that stands if follow-through is taken back, where that is more than nothing.
    unfollowed: PartResult | None = None

    @cached_property
    def evidence(self) -> Evidence:
        result, answer = self.result, self.answer
        if answer is None or answer.is_trivial:
            return Evidence()
        is_right = result.verdict or result.carried
        if is_right or result.near_miss or result.mistakes or self.uses_data:
            return evidence_in_explained(answer)
        # A sum of invented numbers may land beside the key, but that is no slip from it.
        return Evidence() if result.followed else evidence_in_unexplained(answer)

    @property
    def may_be_guess(self) -> bool:
        """Whether it is a wrong answer that neither follows through nor shows work itself."""
        if self.answer is None or self.result.status != Status.INCORRECT or self.result.followed:
            return False
        return not self.evidence.is_explained and self.evidence.digits < ENOUGH_DIGITS

    @property
    def may_be_luck(self) -> bool:
        """Whether it is one short number that fits a near miss or a mistake, as a guess may."""
        is_short = self.answer and len(self.answer.entries) == 1 and self.answer.is_short
        return bool(is_short and (self.result.near_miss or self.result.mistakes))


class Sheet:
    """One student's marked answers to one problem, by part id and in order."""

    def __init__(self, values: StepValues, shown: Mapping[str, Part]) -> None:
        self.values, self.template, self.shown = values, values.template, shown
        self.marked: dict[str, MarkedPart] = {}

    @property
    def mistakes(self) -> set[str]:
        return {id for marked in self.marked.values() for id in marked.result.mistakes}

    def final_result(self, part_id: str) -> PartResult:
        """Takes back follow-through where the whole sheet shows no work on its own numbers."""
        result = self.marked[part_id].result
        if not result.followed and result.remark is not Remark.THROUGH_CALCULUS:
            return result
        if self._shows_work_for(part_id):
            return result
        if not result.followed:
            return replace(result, remark=None)
        return self.marked[part_id].unfollowed or replace(
            result, points=Fraction(0), followed=False, partly=False, remark=Remark.NO_WORK
        )

    def _shows_work_for(self, part_id: str) -> bool:
        follows = self.template.parts[part_id].follows
        if not (drawn := {name for id in (part_id, *follows) for name in self._draws_behind(id)}):
            return True
        # What a size alone gives, such as degrees of freedom, shows no work on other drawn values.
        sizes = self.template.drawn_sizes
        ignored = set() if drawn <= sizes else sizes
        follows_a_guess = any(self.marked[id].may_be_guess for id in follows)
        digits = 0
        for id, marked in self.marked.items():
            if id not in self.shown and self._draws_behind(id) - ignored:
                doubted = 1 if follows_a_guess and marked.may_be_luck else 0
                digits += max(0, marked.evidence.digits - doubted)
                if digits >= ENOUGH_DIGITS:
                    return True
        return False

    def _draws_behind(self, part_id: str) -> set[str]:
        answer = self.template.parts[part_id].answer
        return self.template.draws_behind(answer) if answer else set()
