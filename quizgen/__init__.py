"""Auto-graded exercises in likelihood and Bayes.

>>> problem = load_bank()["poisson/contribution"].draw(given={"y": "2", "eta": "log(3)"})
>>> problem.grade({"contribution": "2 ln 3 - 3 - ln 2"}).score
1.0
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from quizgen.bank import Bank, load_bank
    from quizgen.errors import QuizgenError
    from quizgen.problems.part import Part
    from quizgen.problems.problem import Problem
    from quizgen.problems.result import PartResult, Result
    from quizgen.template import Template

__all__ = [
    "Bank",
    "Part",
    "PartResult",
    "Problem",
    "QuizgenError",
    "Result",
    "Template",
    "load_bank",
]

# Loaded on first use, so that `quizgen --help` does not wait for the maths libraries.
_HOMES = {
    "Bank": "bank",
    "load_bank": "bank",
    "Template": "template",
    "QuizgenError": "errors",
    "Part": "problems.part",
    "Problem": "problems.problem",
    "PartResult": "problems.result",
    "Result": "problems.result",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'quizgen' has no attribute {name!r}")
    return getattr(import_module(f"quizgen.{_HOMES[name]}"), name)
