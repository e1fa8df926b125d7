"""Applies a function to long data or to a fit, and turns what NumPy objects to into our errors."""

from collections.abc import Callable, Sequence

from graders.errors import Undefined, WrongShape
from graders.functions import Function
from graders.functions.fit import Fit
from graders.functions.floats import aligned, check_size
from graders.functions.values import Budget, Floats, np

_ENTRIES_FOR_A_STEP = 200
_PASSES_FOR_A_FIT = 40


def by_float_rule(function: Function, values: Sequence[object], budget: Budget) -> "Floats | Fit":
    """Each value is a Fit, None for an argument that was left out, or what makes an array."""
    assert function.on_floats
    name, takes_fit = function.name, "object" in function.parameters
    if isinstance(values[0], Fit) != takes_fit or Fit in map(type, values[1:]):
        if takes_fit:
            raise WrongShape(f"needs a model from glm or lm as the first argument of {name}")
        raise WrongShape("uses a fitted model as a number. Take its coef, or another of its values")
    args = [x if x is None or isinstance(x, Fit) else np.asarray(x, float) for x in values]
    size = sum(x.size for x in args if x is not None)
    passes = _PASSES_FOR_A_FIT if name in ("glm", "lm") else 1
    budget.spend((5 + size // _ENTRIES_FOR_A_STEP) * passes)
    if function.acts_on == "entry":
        args = [*aligned([x for x in args if isinstance(x, np.ndarray)])]
    try:
        with np.errstate(all="ignore"):
            found = function.on_floats(*args)
    except np.linalg.LinAlgError:
        raise Undefined("needs a square matrix that has an inverse") from None
    except ValueError:
        raise WrongShape("has vectors or matrices whose sizes do not fit together") from None
    if isinstance(found, Fit):
        return found
    array = np.asarray(found, float)
    if array.ndim > 2:
        raise WrongShape("is neither a vector nor a matrix with rows of one length")
    check_size(array.size)
    budget.spend(array.size // _ENTRIES_FOR_A_STEP)
    if not np.isfinite(array).all():
        raise Undefined("is undefined, or too large, for some row of the data")
    return array


def for_each_entry(
    rule: Callable[[list[float]], float], values: Sequence[object], budget: Budget
) -> Floats:
    """A function of single numbers, worked out once for each distinct row of its arguments."""
    given = aligned([np.asarray(x, float) for x in values])
    arrays = np.broadcast_arrays(*given)
    budget.spend(arrays[0].size // 20)
    # Each row gets a number, which it shares with the rows that equal it.
    places = np.zeros(arrays[0].size, np.intp)
    for x in (whole for whole, alone in zip(arrays, given, strict=True) if alone.ndim):
        codes = np.unique(x.ravel(), return_inverse=True)[1]
        _, first, places = np.unique(
            places * x.size + codes, return_index=True, return_inverse=True
        )
    rows = np.column_stack([x.ravel()[first] for x in arrays])
    found = np.array([rule(row) for row in rows.tolist()])
    if not np.isfinite(found).all():
        raise Undefined("is too large for some row of the data")
    return np.asarray(found[places].reshape(arrays[0].shape))
