"""Reads the values that a caller fixes, and the sizes that follow from them."""

import math
from collections.abc import Mapping

from graders import MathsError, ReadError
from graders.evaluate import MOST_ROWS, DataArray, shape_of
from graders.exact import Algebra
from graders.syntax import Name
from quizgen.errors import QuizgenError, suggestion
from quizgen.problems.drawing.forms import text_of
from quizgen.problems.drawing.random_values import MAX_ENTRIES, Drawn
from quizgen.problems.stored_values import read_value
from quizgen.templates.compiled import CompiledTemplate
from quizgen.templates.random_functions import axes_of


def read_given(
    template: CompiledTemplate, given: Mapping[str, object], maths: Algebra
) -> dict[str, Drawn]:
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
    return values


def _read(template: CompiledTemplate, name: str, source: object, maths: Algebra) -> Drawn:
    if name not in template.draws:
        close = suggestion(name, template.draws)
        raise QuizgenError(f'{template.id} draws no value "{name}". {close}'.strip())
    # NumPy arrays and pandas columns print without commas.
    text = str(source.tolist() if hasattr(source, "tolist") else source)
    is_data = name in template.data_names
    try:
        read = read_value(text, is_data=is_data)
        value = read if isinstance(read, DataArray) else maths.evaluate(read, {})
    except ReadError as error:
        raise QuizgenError(f"The value of {name} cannot be read. {error}") from None
    except MathsError as error:
        raise QuizgenError(f"The value of {name} {error}.") from None
    if is_data and shape_of(value)[:1] > (MOST_ROWS,):
        raise QuizgenError(f"The value of {name} has more than {MOST_ROWS:,} rows.")
    if not is_data and math.prod(shape_of(value)) > MAX_ENTRIES:
        raise QuizgenError(f"The value of {name} has more than {MAX_ENTRIES:,} entries.")
    return value
