"""Tree to value: the one walk of a tree, and its values as reals with rigorous error bounds."""

from graders.errors import NoSolution
from graders.evaluate.balls import Balls, with_enough_precision
from graders.evaluate.decimals import leading_place, power_of_ten, to_decimal
from graders.evaluate.evaluator import Bindings, Evaluator
from graders.evaluate.quantity import ANSWER_BUDGET, KEY_BUDGET, Quantity, are_equal, paired
from graders.evaluate.working import Working
from graders.functions.arithmetic import HIGHEST, LOWEST
from graders.functions.arrays import size_of
from graders.functions.fit import Fit
from graders.functions.values import (
    MOST_LISTED,
    MOST_ROWS,
    Budget,
    Data,
    DataArray,
    Floats,
    Held,
    Nested,
    Real,
    Reals,
    flatten,
    magnitude,
    shape_of,
    single,
)

__all__ = [
    "ANSWER_BUDGET",
    "HIGHEST",
    "KEY_BUDGET",
    "LOWEST",
    "MOST_LISTED",
    "MOST_ROWS",
    "Balls",
    "Bindings",
    "Budget",
    "Data",
    "DataArray",
    "Evaluator",
    "Fit",
    "Floats",
    "Held",
    "Nested",
    "NoSolution",
    "Quantity",
    "Real",
    "Reals",
    "Working",
    "are_equal",
    "flatten",
    "leading_place",
    "magnitude",
    "paired",
    "power_of_ten",
    "shape_of",
    "single",
    "size_of",
    "to_decimal",
    "with_enough_precision",
]
