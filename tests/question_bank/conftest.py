import math
from functools import cache

import numpy as np
import pytest

from quizgen import load_bank

FUNCTIONS = {
    "log": np.log,
    "exp": np.exp,
    "sqrt": np.sqrt,
    "mean": np.mean,
    "factorial": lambda x: math.gamma(x + 1),
}


@cache
def _compiled(expression):
    return compile(expression.replace("^", "**"), "expression", "eval")


def _evaluate(expression, **variables):
    functions = {name: lambda x, f=f: f(np.asarray(x, float)) for name, f in FUNCTIONS.items()}
    return np.asarray(eval(_compiled(expression), {**functions, **variables}), float)


@pytest.fixture(scope="session")
def evaluate():
    """Works an expression out with Python and NumPy, so that no code under test takes part."""
    return _evaluate


@pytest.fixture(scope="session")
def problems(bank):
    """The problems of a template for seeds 0, 1, 2 and so on, each drawn only once."""
    draw = cache(lambda id, seed: bank[id].draw(seed=seed))
    return lambda id, count: [draw(id, seed) for seed in range(count)]


@pytest.fixture(params=list(load_bank()))
def any_id(request):
    return request.param
