"""Works out a part's key and its tolerance, and writes the key to be typed and to be shown."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

from graders import MathsError, margin_for, written_interval
from graders.compare import DEFAULT, EXACT, Tolerance, tolerance_of
from graders.evaluate import Nested
from graders.exact import Form, tree_of
from graders.syntax import Node, to_text
from quizgen.problems.drawing.forms import decimals_of, floats_of, text_of
from quizgen.problems.drawing.key_rules import rules_for
from quizgen.problems.drawing.spread import MOST_EXTRA_DIGITS
from quizgen.problems.drawing.variant import Unsuitable, blamed_on
from quizgen.problems.drawing.writer import Writer
from quizgen.problems.drawing.wrong_answers import WrongAnswers
from quizgen.problems.marking.near_miss import Standing
from quizgen.problems.part import Part
from quizgen.templates.compiled import PartTemplate
from quizgen.templates.model import calls_in

_LONGEST_KEY = 600


class PartKey:
    """The key of a part that is answered in maths, for one variant."""

    def __init__(self, part: PartTemplate, writer: Writer, extra_digits: int = 0) -> None:
        assert part.answer is not None
        self.part, self.answer, self.writer = part, part.answer, writer
        self.value = writer.variant.value(part.answer)
        self.rules = rules_for(part, part.answer, writer)
        self.extra_digits = extra_digits
        self.tolerance = self._usual_tolerance().finer(extra_digits)
        self.wrong_answers = WrongAnswers(part, writer.variant, self.rules, self.tolerance)

    def _usual_tolerance(self) -> Tolerance:
        if margin := self.part.margin:
            value = self.writer.variant.value(margin)
            with blamed_on(margin.place):
                amount = 0 if isinstance(value, list) else floats_of(value)[0]
            if not 1e-20 < amount < 1e20:
                raise Unsuitable.at(margin.place, "A tolerance must be one number above 0.")
            return tolerance_of(f"{Decimal(f'{amount:.3g}'):f}")
        tolerance = tolerance_of(self.part.record.tolerance)
        by_width = tolerance is DEFAULT and self.part.has_width and self.rules.form != "exact"
        return margin_for(*floats_of(self.value)) if by_width else tolerance

    def with_enough_digits(self) -> "PartKey":
        """With the fewest further digits that set every mistake apart, if any number does."""
        for more in range(1, MOST_EXTRA_DIGITS + 1):
            finer = PartKey(self.part, self.writer, self.extra_digits + more)
            if finer.wrong_answers.closest == Standing.APART:
                return finer
        return self

    def finished(self) -> Part:
        mistakes: dict[str, str] = {}
        with blamed_on(self.answer.place):
            for mistake, wrong in self.wrong_answers.apart():
                if mistake not in mistakes:
                    with suppress(MathsError):
                        mistakes[mistake] = self._written(wrong, self._typed)
            return replace(
                self.writer.part(self.part, self.rules, self._written(self.value, self._typed)),
                tolerance=self.tolerance.text,
                reference=text_of(self.value),
                rounded=self._written(self.value, self._rounded) if self._takes_decimals else "",
                shown_key=f"${self._shown()}$",
                unbounded=self.part.unbounded,
                mistakes=mistakes,
                extra_digits=self.extra_digits,
                mistakes_stand_apart=self.wrong_answers.closest == Standing.APART,
            )

    def _written(
        self, value: Nested[Form], write: Callable[[Nested[Form]], str], *, tex: bool = False
    ) -> str:
        """Writes the value whole, or else an interval's ends or a set's members in brackets."""
        if not self.part.kind:
            return write(value)
        items = value if isinstance(value, list) else [value]
        if self.part.kind == "interval":
            ends = list(map(write, items))
            return written_interval(ends, self.part.unbounded, r"\infty" if tex else "inf")
        by_value = dict(zip(floats_of(value), items, strict=True))
        members = ", ".join(write(by_value[x]) for x in sorted(by_value))
        return rf"\{{{members}\}}" if tex else f"{{{members}}}"

    @property
    def _takes_decimals(self) -> bool:
        is_exact = self.tolerance is EXACT or self.rules.form == "exact"
        return not self.rules.variables and (self.rules.form == "decimal" or not is_exact)

    def _as_asked(self, value: Nested[Form]) -> Node:
        """In decimals to the precision that the part asks for, unless it takes none."""
        tolerance = self.tolerance
        if not self._takes_decimals:
            return tree_of(value)
        if tolerance is EXACT or tolerance.places is not None:
            return decimals_of(value, 18, tolerance.places)
        return decimals_of(value, tolerance.figures + (tolerance.kind != "sf"))

    def _rounded(self, value: Nested[Form]) -> str:
        return to_text(self._as_asked(value))

    def _typed(self, value: Nested[Form]) -> str:
        """The exact value, or decimals where this part would not read that."""
        text, rules = text_of(value), self.rules
        banned = rules.forbid and any(map(rules.forbids, calls_in(tree_of(value))))
        if banned or rules.form == "decimal" or len(text) > _LONGEST_KEY:
            return self._rounded(value)
        return text

    def _shown(self) -> str:
        typesetter = self.writer.typesetter
        if self.part.kind:
            return self._written(self.value, lambda x: typesetter.tex(self._as_asked(x)), tex=True)
        # The default rounding is the one that the solution has most likely shown already.
        is_usual = self.tolerance == DEFAULT and self.rules.form != "exact"
        return typesetter.result(self.value, None if is_usual else self._as_asked(self.value))
