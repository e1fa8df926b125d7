"""Finds the values of a variant: those that a caller gives, a sample of rows, and random draws."""

import math
from collections.abc import Mapping

from graders import MathsError, ReadError, Undefined
from graders.evaluate import MOST_ROWS, DataArray, flatten, shape_of
from graders.exact import Algebra, Form
from graders.syntax import Name
from quizgen.errors import QuizgenError, suggestion
from quizgen.problems.drawing.forms import text_of
from quizgen.problems.drawing.random_values import MAX_ENTRIES, Drawn, RandomValues
from quizgen.problems.drawing.variant import blamed_on
from quizgen.problems.step_values import Worksheet
from quizgen.problems.stored_values import read_value
from quizgen.templates.compiled import CompiledTemplate
from quizgen.templates.materials.compiled import Population
from quizgen.templates.random_functions import axes_of

# The steps of work that all the draws for one problem may take.
BUDGET = 1_500_000
_BUDGET_FOR_A_GIVEN_ENTRY = 1000


def draw_values(
    template: CompiledTemplate, maths: RandomValues, fixed: Mapping[str, Drawn]
) -> dict[str, Drawn]:
    values = _DrawnSoFar({**_sampled(template.materials.population, maths), **fixed})
    sheet = Worksheet[Form](maths, values)
    for name, expression in template.draws.items():
        if name not in values:
            with blamed_on(expression.place):
                step = template.model.right.of(expression)
                if step.symbolic:
                    raise Undefined("draws from a variable, which has no value")
                values[name] = maths.kept(sheet.held(step), is_data=name in template.data_names)
    return {name: values[name] for name in template.draws}


class _DrawnSoFar(dict[str, Drawn]):
    def __missing__(self, name: str) -> Drawn:
        raise Undefined(f"uses {name} before it is drawn")


def _sampled(population: Population | None, maths: RandomValues) -> dict[str, Drawn]:
    """Whole rows, without replacement, in the order that the file has them."""
    if population is None:
        return {}
    available = len(next(iter(population.columns.values())))
    rows = sorted(maths.rng.choice(available, population.size, replace=False).tolist())
    with blamed_on(population.place):
        return {
            name: _value_of(f"[{', '.join(column[k] for k in rows)}]", maths, is_data=True)
            for name, column in population.columns.items()
        }


def _value_of(text: str, maths: Algebra, *, is_data: bool) -> Drawn:
    read = read_value(text, is_data=is_data)
    return read if isinstance(read, DataArray) else maths.evaluate(read, {})


def read_given(
    template: CompiledTemplate, given: Mapping[str, object], maths: Algebra
) -> dict[str, Drawn]:
    """The given values, and the sizes that follow from them. The budget grows to suit them."""
    values = {name: _read(template, name, text, maths) for name, text in given.items()}
    origins = dict.fromkeys(values, "its given value")
    for name in given:
        shape = shape_of(values[name])
        for axis, size in axes_of(template.draws[name].tree):
            if axis >= len(shape):
                wanted = "a matrix, such as [[1, 0], [1, 1]]" if axis else "a list, such as [2, 0]"
                raise QuizgenError(f"{name} must be {wanted}.")
            if isinstance(size, Name) and size.name in template.draws:
                known = values.setdefault(size.name, maths.constant(shape[axis]))
                origin = origins.setdefault(size.name, name)
                if text_of(known) != str(shape[axis]):
                    raise QuizgenError(
                        f"The given values disagree: {size.name} is {shape[axis]} by {name}, "
                        f"but {text_of(known)} by {origin}."
                    )
    exact = (value for value in values.values() if not isinstance(value, DataArray))
    maths.budget.left += _BUDGET_FOR_A_GIVEN_ENTRY * sum(len(flatten(value)) for value in exact)
    return values


def _read(template: CompiledTemplate, name: str, source: object, maths: Algebra) -> Drawn:
    if name not in template.draws:
        close = suggestion(name, template.draws)
        raise QuizgenError(f'{template.id} draws no value "{name}". {close}'.strip())
    # NumPy arrays and pandas columns print without commas.
    text = str(source.tolist() if hasattr(source, "tolist") else source)
    is_data = name in template.data_names
    try:
        value = _value_of(text, maths, is_data=is_data)
    except ReadError as error:
        raise QuizgenError(f"The value of {name} cannot be read. {error}") from None
    except MathsError as error:
        raise QuizgenError(f"The value of {name} {error}.") from None
    if is_data and shape_of(value)[:1] > (MOST_ROWS,):
        raise QuizgenError(f"The value of {name} has more than {MOST_ROWS:,} rows.")
    if not is_data and math.prod(shape_of(value)) > MAX_ENTRIES:
        raise QuizgenError(f"The value of {name} has more than {MAX_ENTRIES:,} entries.")
    return value
