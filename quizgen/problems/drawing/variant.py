"""One set of values for a template, with the exact value of any step on demand."""

import zlib
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, cast

import numpy as np
from numpy.random import Generator, default_rng

from graders import MathsError, Undefined, WrongShape
from graders.evaluate import Budget, Data, DataArray, Nested, NoSolution, flatten
from graders.exact import Approximate, Form, tree_of
from graders.syntax import to_text
from quizgen.errors import FileError, Place
from quizgen.problems.drawing.forms import text_of
from quizgen.problems.drawing.random_values import Drawn
from quizgen.problems.marking.values import StepValues
from quizgen.problems.step_values import ExactWorksheet
from quizgen.templates.compiled import CompiledTemplate, Condition
from quizgen.templates.model import Expression
from quizgen.templates.random_functions import is_approximate

if TYPE_CHECKING:
    from graders.evaluate import Fit


class Unsuitable(FileError):
    """These values make a poor problem, but another draw may do."""


class NoValue(FileError):
    """An expression is undefined for these values."""


class blamed_on:
    """Reports a failure of the maths as a fault at this place in the template."""

    def __init__(self, place: Place) -> None:
        self.place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, MathsError):
            fault = NoValue if isinstance(error, Undefined) else FileError
            fault = Unsuitable if isinstance(error, NoSolution) else fault
            # A step of a shared model is not the author's to mend.
            origin, place = error.origin, self.place
            place = origin if isinstance(origin, Place) and origin.file == place.file else place
            raise fault.at(place, f"This {error}.") from None
        if isinstance(error, RecursionError):
            raise FileError.at(self.place, "This is nested too deeply to work out.") from None


class Variant:
    """One draw of a template's values. Students of one class share a `class_seed`."""

    def __init__(
        self,
        template: CompiledTemplate,
        seed: int,
        values: Mapping[str, Drawn],
        budget: Budget,
        class_seed: int | None = None,
    ) -> None:
        self.template, self.seed, self.values = template, seed, values
        self.class_seed = class_seed
        self.sheet = ExactWorksheet(template, values, budget)

    @cached_property
    def step_values(self) -> StepValues:
        """The steps as the marker will see them."""
        stored = {n: x if isinstance(x, DataArray) else tree_of(x) for n, x in self.values.items()}
        return StepValues(self.template, stored)

    @property
    def texts(self) -> dict[str, str]:
        """The drawn values as a problem stores them."""
        return {name: text_of(value) for name, value in self.values.items()}

    def value(self, expression: Expression) -> Nested[Form]:
        with blamed_on(expression.place):
            return self.sheet.value(self.template.model.right.of(expression))

    def data(self, expression: Expression) -> DataArray:
        """Any number, vector or matrix as floats, which also gives them as decimals."""
        with blamed_on(expression.place):
            held = self.sheet.held(self.template.model.right.of(expression))
            if isinstance(held, DataArray):
                return held
            maths = self.sheet.maths
            return DataArray(np.asarray(maths.floats_of(maths.listed(held)), float))

    def fit(self, expression: Expression) -> "Fit":
        with blamed_on(expression.place):
            held = self.sheet.held(self.template.model.right.of(expression))
            if not isinstance(held, Data) or isinstance(held, DataArray):
                raise WrongShape("needs a model from glm or lm")
            return cast("Fit", held)

    def is_approximate(self, expression: Expression) -> bool:
        """Whether the value has no exact form, or is a formula whose constants may have none."""
        step = self.template.model.right.of(expression)
        if Approximate in map(type, flatten(self.value(expression))):
            return True
        has_data = any(isinstance(self.values[drawn.name], DataArray) for drawn in step.drawn)
        return step.symbolic and (has_data or any(map(is_approximate, step.calls)))

    def holds(self, condition: Condition) -> bool:
        if isinstance(condition, bool):
            return condition
        with blamed_on(condition.place):
            return self.sheet.holds(self.template.model.right.of(condition))

    def meets(self, requirement: Expression) -> bool:
        """In `x > 0 and log(x) < 2`, a negative x fails the requirement and is no fault."""
        try:
            return self.holds(requirement)
        except NoValue:
            return False

    def check_constraint(self, condition: Expression) -> None:
        if not self.template.model.right.of(condition).symbolic and not self.holds(condition):
            raise NoValue.at(condition.place, f"The model needs {to_text(condition.tree)}.")

    def rng(self, purpose: str, *, for_class: bool = False) -> Generator:
        """A stream of its own for each shuffle and wording, so that none gives another away."""
        seed = self.class_seed if for_class and self.class_seed is not None else self.seed
        return default_rng([seed, zlib.crc32(purpose.encode())])
