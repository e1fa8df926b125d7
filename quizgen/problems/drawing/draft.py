"""Turns a variant into a problem: first its keys, then, if it is kept, its texts."""

from graders.compare import tolerance_of
from graders.syntax import to_text
from quizgen.problems.drawing.choices import choice_part, written_part
from quizgen.problems.drawing.data_files import data_files
from quizgen.problems.drawing.keys import PartKey
from quizgen.problems.drawing.spread import digits_for_spread
from quizgen.problems.drawing.variant import Unsuitable, Variant, blamed_on
from quizgen.problems.drawing.writer import Writer
from quizgen.problems.marking.near_miss import Standing
from quizgen.problems.part import Part
from quizgen.problems.problem import Problem
from quizgen.templates.compiled import PartTemplate


class Draft:
    """A variant with its keys worked out, which is enough to judge it before any text is written.

    With `strict`, a variant that fails a requirement or hides a mistake raises Unsuitable.
    `seen` is the problem that a student already has, whose wording and precision must stay.
    """

    def __init__(self, variant: Variant, *, strict: bool, seen: Problem | None = None) -> None:
        self.variant, self.template, self._seen = variant, variant.template, seen
        self._check_conditions(strict)
        self._writer = Writer(variant, seen.wording if seen else None)
        self._keys: dict[str, PartKey] = {}
        for part in self.template.parts.values():
            if part.answer is not None:
                key = self._keys[part.id] = PartKey(part, self._writer, self._extra_digits(part))
                if strict:
                    with blamed_on(part.place):
                        key.wrong_answers.require_exposure()

    def _check_conditions(self, strict: bool) -> None:
        for condition in self.template.require if strict else ():
            if not self.variant.meets(condition):
                raise Unsuitable.at(condition.place, f"{to_text(condition.tree)} is not met.")
        for condition in self.template.constraints:
            # Those on later steps follow from the model, and lint sees to that for random draws.
            if not strict or not self.template.draws.keys().isdisjoint(condition.names):
                self.variant.check_constraint(condition)

    def _extra_digits(self, part: PartTemplate) -> int:
        if not self._seen:
            return 0 if part.has_width else digits_for_spread(self.template).get(part.id, 0)
        shown = self._seen.part(part.id)
        if part.margin or (part.kind == "interval" and part.record.tolerance == "default"):
            return shown.extra_digits
        # A tolerance that has been corrected since is applied as it stands.
        as_before = tolerance_of(part.record.tolerance).finer(shown.extra_digits)
        return shown.extra_digits if as_before == tolerance_of(shown.tolerance) else 0

    def is_clear(self) -> bool:
        with blamed_on(self.template.file.place()):
            return all(key.wrong_answers.are_clear() for key in self._keys.values())

    def problem(self, *, more_digits_from: Standing = Standing.IS_KEY) -> Problem:
        """A part asks for more digits if a mistake comes as near as `more_digits_from`."""
        template, writer = self.template, self._writer
        with blamed_on(template.file.place()):
            return Problem(
                template=template,
                seed=self.variant.seed,
                values=self.variant.texts,
                parts=tuple(self._part(p, more_digits_from) for p in template.parts.values()),
                question=writer.write(template.question),
                hints=tuple(map(writer.write, template.hints)),
                solution=writer.write(template.solution),
                wording=writer.wording,
                data_files=data_files(self.variant),
            )

    def _part(self, part: PartTemplate, more_digits_from: Standing) -> Part:
        if key := self._keys.get(part.id):
            is_too_near = key.wrong_answers.closest >= more_digits_from
            return (key.with_enough_digits() if is_too_near else key).finished()
        if part.options:
            return choice_part(part, self._writer, self._seen.part(part.id) if self._seen else None)
        return written_part(part, self._writer)
