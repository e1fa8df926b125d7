"""Marks a wrong choice of one option or of several: its mistakes, its share, and follow-through."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from string import ascii_uppercase

from graders import share_for
from quizgen.problems.marking.diagnosis import in_words
from quizgen.problems.marking.follow_through import EarlierAnswers, followed_through
from quizgen.problems.marking.sheet import MarkedPart
from quizgen.problems.part import Option, Part
from quizgen.problems.result import PartResult, Remark


class WrongOptions:
    """A wrong choice, beside the earlier answers that may make it right."""

    def __init__(self, part: Part, earlier: EarlierAnswers, result: PartResult) -> None:
        self._part, self._earlier, self._result = part, earlier, result
        self._asked, self._chosen = earlier.asked, result.verdict.read.chosen

    def marked(self) -> MarkedPart:
        marked = self._several() if self._part.kind == "choices" else MarkedPart(self._one())
        if self._chosen and self._earlier.values.ran_out and not marked.result.followed:
            return MarkedPart(replace(marked.result, remark=Remark.TOO_HARD))
        return marked

    def _one(self) -> PartResult:
        option = self._part.options[self._chosen[0]]
        explanations = ((option.mistake,),) if option.mistake else ()
        named = replace(self._result, explanations=explanations, diagnosis=self._why(option))
        if not self._is_excused(option):
            return named
        # A choice that is right for the student's own values shows no mistake.
        return followed_through(named if self._is_fixed(option) else self._result, self._asked)

    def _several(self) -> MarkedPart:
        options, chosen, result = self._part.options, self._chosen, self._result
        # One who ticks everything holds no belief that could be named.
        wrong = [k for k in chosen if not options[k].right and len(chosen) < len(options)]
        mistakes = tuple(dict.fromkeys(options[k].mistake for k in wrong if options[k].mistake))
        reasons = ((ascii_uppercase[k], self._why(options[k])) for k in wrong)
        share = self._share(self._part.right_options)
        named = replace(
            result,
            points=result.possible * share,
            partly=share > 0,
            explanations=(mistakes,) if mistakes else (),
            diagnosis="\n\n".join(f"**About {letter}:** {why}" for letter, why in reasons if why),
        )
        own_share = self._share([k for k in range(len(options)) if self._is_right_for_student(k)])
        gain = (own_share - share) * Fraction(self._asked.record.follow_credit)
        if gain <= 0:
            return MarkedPart(named)
        points = result.possible * (share + gain)
        followed = replace(result, points=points, followed=True, partly=own_share < 1)
        return MarkedPart(followed, unfollowed=named if share else None)

    def _share(self, right: Sequence[int]) -> Fraction:
        share = share_for(self._chosen, right, len(self._part.options))
        return Fraction(share == 1) if self._asked.record.credit == "whole" else share

    def _why(self, option: Option) -> str:
        explanations = [[option.mistake]] if option.mistake else []
        return option.why or in_words(explanations, self._earlier.template.mistakes)

    def _is_fixed(self, option: Option) -> bool:
        """Whether it is right, or wrong, in every draw."""
        return isinstance(self._asked.options[option.source].right, bool)

    def _is_right_for_student(self, position: int) -> bool:
        option = self._part.options[position]
        # A mistake that is carried on excuses ticking its option, and does not require it.
        if self._is_fixed(option) and position not in self._chosen:
            return option.right
        return option.right != self._is_excused(option)

    def _is_excused(self, option: Option) -> bool:
        """Whether the student's own earlier answers make a wrong option right, or the reverse."""
        template = self._asked.options[option.source]
        opposite = template.wrong if option.right else template.right
        if isinstance(opposite, bool):
            return option.mistake in self._earlier.mistakes
        return bool(self._earlier.wrong) and self._earlier.satisfy(opposite)
