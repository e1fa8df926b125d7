"""A drawn problem: plain text and keys, from which every format is rendered."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property

from pydantic import TypeAdapter

from quizgen.errors import FileError, QuizgenError, suggestion
from quizgen.problems.marking.marker import Marker
from quizgen.problems.marking.values import StepValues
from quizgen.problems.part import Part
from quizgen.problems.result import Result
from quizgen.problems.stored_values import Stored, stored_values
from quizgen.templates.compiled import CompiledTemplate


@dataclass(frozen=True)
class ProblemRecord:
    """All of a problem but its template. Assignments and histories store this."""

    seed: int
    values: Mapping[str, str]
    question: str = field(repr=False)
    parts: tuple[Part, ...] = field(repr=False)
    hints: tuple[str, ...] = field(repr=False)
    solution: str = field(repr=False)
    # Which entry of each of the template's texts was drawn.
    wording: Mapping[str, int] = field(repr=False)
    # The text of each of the student's own CSV files, by name.
    data_files: Mapping[str, str] = field(default_factory=dict, repr=False, kw_only=True)


@cache
def _storage() -> TypeAdapter[ProblemRecord]:
    """Built on first use, since most commands store no problem."""
    return TypeAdapter(ProblemRecord)


@dataclass(frozen=True)
class Problem(ProblemRecord):
    """One variant of a template, with its texts written and its keys worked out."""

    template: CompiledTemplate = field(compare=False)

    @property
    def title(self) -> str:
        return self.template.title

    @property
    def points(self) -> Fraction:
        return sum((part.points for part in self.parts), Fraction(0))

    @property
    def files(self) -> dict[str, str]:
        """The text of each file that goes with the question, by name."""
        parts = (text for part in self.parts for text in (part.prompt, *part.rules.options))
        return {**self.data_files, **self.template.materials.linked_in(self.question, *parts)}

    def plots(self) -> list[str]:
        """The template's `plots` as Markdown. They are slow to work out, so none is stored."""
        if not self.template.materials.plots:
            return []
        # Imported here so that marking stored problems does not wait for NumPy.
        from quizgen.problems.materials.figures import plots_markdown

        return plots_markdown(self.step_values())

    @cached_property
    def solution_with_plots(self) -> str:
        """The solution as it is shown. Lint reports a plot that fails; here it is left out."""
        with suppress(FileError):
            return "\n\n".join(filter(None, (self.solution, *self.plots())))
        return self.solution

    def part(self, part_id: str) -> Part:
        for part in self.parts:
            if part.id == part_id:
                return part
        close = suggestion(part_id, (part.id for part in self.parts))
        raise QuizgenError(f'{self.template.id} has no part "{part_id}". {close}')

    @cached_property
    def _drawn(self) -> dict[str, Stored]:
        return stored_values(self.template, self.values)

    def step_values(self) -> StepValues:
        """The model's steps for this draw, with a budget of their own for working them out."""
        return StepValues(self.template, self._drawn)

    def grade(
        self,
        answers: Mapping[str, str],
        *,
        shown: Collection[str] = (),
        decimal_comma: bool = False,
    ) -> Result:
        """Marks answers by part id. Nothing follows through from a part whose key was `shown`."""
        for part_id in answers:
            self.part(part_id)
        marker = Marker(self.step_values(), (part for part in self.parts if part.id in shown))
        parts = (part.with_decimal_comma if decimal_comma else part for part in self.parts)
        return marker.mark(parts, answers)

    def to_dict(self, solution: bool = False) -> dict[str, object]:
        data: dict[str, object] = {
            "template": self.template.id,
            "title": self.title,
            "seed": self.seed,
            "values": dict(self.values),
            "question": self.question,
            "files": self.files,
            "parts": [part.to_dict(solution) for part in self.parts],
        }
        return data | {"hints": list(self.hints), "solution": self.solution} if solution else data

    def to_json(self) -> bytes:
        stored = _storage().dump_json(self, exclude_defaults=True)
        return self.template.materials.without_images(stored.decode()).encode()

    @classmethod
    def from_json(cls, template: CompiledTemplate, stored: str | bytes) -> Problem:
        """Raises pydantic's ValidationError for a damaged record."""
        stored = template.materials.with_images(stored)
        return cls(**vars(_storage().validate_json(stored)), template=template)
