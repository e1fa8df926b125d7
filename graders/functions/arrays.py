"""Functions of whole vectors and matrices, written once for every kind of number."""

from collections.abc import Callable
from functools import partial
from typing import cast

from graders.errors import NoSolution, TooHard, Undefined, WrongShape
from graders.functions import floats
from graders.functions.arithmetic import BallArithmetic
from graders.functions.record import Function
from graders.functions.values import Maths, Nested, Real, S, flatten, np, shape_of

_Rule = Callable[..., object]
_LARGEST_INVERSE = 6


def _vector(maths: Maths[S], *entries: Nested[S]) -> Nested[S]:
    shapes = set(map(shape_of, entries))
    if len(shapes) != 1 or len(shapes.pop()) > 1:
        raise WrongShape("is neither a vector nor a matrix with rows of one length")
    maths.budget.spend(sum(len(flatten(entry)) for entry in entries))
    return list(entries)


def _index(maths: Maths[S], array: Nested[S], *positions: Nested[S]) -> Nested[S]:
    for position in positions:
        if not isinstance(array, list):
            raise WrongShape("takes an entry of something that is not a vector")
        if isinstance(position, list) and len(positions) == 1:
            return _selected(maths, array, position)
        at = maths.whole(position)
        if not 1 <= at <= len(array):
            raise Undefined(f"asks for entry {at} of {len(array)}")
        array = array[at - 1]
    return array


def _selected(maths: Maths[S], array: list[Nested[S]], positions: list[Nested[S]]) -> Nested[S]:
    """The entries at which a condition holds, or at a list of positions."""
    wanted = list(map(maths.whole, positions))
    if len(wanted) != len(array) or not {0, 1}.issuperset(wanted):
        return cast("Nested[S]", [_index(maths, cast("Nested[S]", array), at) for at in positions])
    if not any(wanted):
        raise NoSolution("selects no entries")
    return [entry for entry, holds in zip(array, wanted, strict=True) if holds]


def _total(op: str, maths: Maths[S], *values: Nested[S]) -> Nested[S]:
    return maths.scalar(op, [x for value in values for x in flatten(value)])


def _length(maths: Maths[S], value: Nested[S]) -> Nested[S]:
    return maths.constant(len(value) if isinstance(value, list) else 1)


def _mean(maths: Maths[S], value: Nested[S]) -> Nested[S]:
    entries = flatten(value)
    return maths.scalar("/", [maths.scalar("+", entries), maths.constant(len(entries))])


def _matrix(value: Nested[S]) -> list[list[S]]:
    if len(shape_of(value)) != 2:
        raise WrongShape("needs a matrix")
    return cast(list[list[S]], value)


def _transpose(maths: Maths[S], value: Nested[S]) -> Nested[S]:
    if len(shape_of(value)) < 2:
        return value
    maths.budget.spend(len(flatten(value)) // 8)
    return [list(column) for column in zip(*_matrix(value), strict=True)]


def _matmul(maths: Maths[S], left: Nested[S], right: Nested[S]) -> Nested[S]:
    a, b = shape_of(left), shape_of(right)
    if not a or not b or a[-1] != b[0]:
        sizes = " and ".join("×".join(map(str, shape)) or "a number" for shape in (a, b))
        raise WrongShape(f"has a matrix product whose sizes do not fit ({sizes})")
    columns = _transpose(maths, right)

    def dot(u: list[S], v: list[S]) -> S:
        return maths.scalar("+", [maths.scalar("*", pair) for pair in zip(u, v, strict=True)])

    def row_times(row: list[S]) -> Nested[S]:
        return dot(row, flatten(right)) if len(b) == 1 else [dot(row, c) for c in _matrix(columns)]

    return row_times(flatten(left)) if len(a) == 1 else [row_times(row) for row in _matrix(left)]


def size_of(maths: Maths[S], size: Nested[S]) -> int:
    count = maths.whole(size)
    if count < 1:
        raise WrongShape(f"asks for a vector of {count} entries")
    maths.budget.spend(count)
    return count


def _filled(entry: int, maths: Maths[S], size: Nested[S]) -> Nested[S]:
    return [maths.constant(entry)] * size_of(maths, size)


def _columns(maths: Maths[S], *blocks: Nested[S]) -> Nested[S]:
    """Vectors and matrices side by side."""
    columns: list[Nested[S]] = []
    for block in blocks:
        turned = _transpose(maths, block)
        columns += turned if isinstance(turned, list) and len(shape_of(block)) == 2 else [block]
    return _transpose(maths, cast("Nested[S]", _matrix(_vector(maths, *columns))))


def _rowsums(maths: Maths[S], matrix: Nested[S]) -> Nested[S]:
    return [maths.scalar("+", row) for row in _matrix(matrix)]


def _colsums(maths: Maths[S], matrix: Nested[S]) -> Nested[S]:
    turned = _transpose(maths, matrix)
    return _rowsums(maths, turned)


def _column(maths: Maths[S], matrix: Nested[S], position: Nested[S]) -> Nested[S]:
    turned = _transpose(maths, cast("Nested[S]", _matrix(matrix)))
    return _index(maths, turned, position)


def _diag(maths: Maths[S], value: Nested[S]) -> Nested[S]:
    """A matrix's diagonal, or the matrix with this diagonal."""
    if len(shape_of(value)) == 2:
        return [row[k] for k, row in enumerate(_square(value))]
    entries, zero = flatten(value), maths.constant(0)
    maths.budget.spend(len(entries) ** 2 // 8)
    return [[*[zero] * k, x, *[zero] * (len(entries) - k - 1)] for k, x in enumerate(entries)]


def _square(value: Nested[S]) -> list[list[S]]:
    rows: list[list[S]] = _matrix(value)
    if len(rows) != len(rows[0]):
        raise WrongShape("needs a square matrix")
    return rows


def _cofactor(maths: Maths[S], rows: list[list[S]], row: int, column: int) -> S:
    minor = [r[:column] + r[column + 1 :] for k, r in enumerate(rows) if k != row]
    value = _det(maths, cast("Nested[S]", minor)) if minor else maths.constant(1)
    return maths.scalar("neg", [value]) if (row + column) % 2 else value


def _det(maths: Maths[S], matrix: Nested[S]) -> S:
    """By cofactors, which need no division and so keep exact forms short."""
    rows: list[list[S]] = _square(matrix)
    if len(rows) > _LARGEST_INVERSE:
        raise TooHard(f"inverts a matrix of more than {_LARGEST_INVERSE} rows")
    if len(rows) == 1:
        return rows[0][0]
    terms = ([x, _cofactor(maths, rows, 0, k)] for k, x in enumerate(rows[0]))
    return maths.scalar("+", [maths.scalar("*", term) for term in terms])


def _adjugate(maths: Maths[S], matrix: Nested[S]) -> Nested[S]:
    rows: list[list[S]] = _square(matrix)
    return [[_cofactor(maths, rows, c, r) for c in range(len(rows))] for r in range(len(rows))]


def _solve(maths: Maths[S], matrix: Nested[S], right: Nested[S]) -> Nested[S]:
    determinant, adjugate = _det(maths, matrix), _adjugate(maths, matrix)
    product = _matmul(maths, adjugate, right)
    return maths.apply("/", [product, determinant])


def _inverse(maths: Maths[S], matrix: Nested[S]) -> Nested[S]:
    determinant, adjugate = _det(maths, matrix), _adjugate(maths, matrix)
    return maths.apply("/", [adjugate, determinant])


def _totalling(
    name: str,
    spellings: str,
    rule: _Rule,
    on_floats: _Rule | None,
    on_numbers: Callable[..., Real] | None = None,
) -> Function:
    return Function(
        name,
        spellings,
        signature="...",
        on_numbers=on_numbers,
        on_arrays=rule,
        on_floats=on_floats,
        acts_on="total",
    )


_of_arrays = partial(Function, acts_on="array")


def _for_authors(
    name: str, signature: str, rule: _Rule | None = None, on_floats: _Rule | None = None
) -> Function:
    return _of_arrays(
        name, signature=signature, on_arrays=rule, on_floats=on_floats, authors_only=True
    )


ARRAY_OPERATORS = (
    _of_arrays("vector", on_arrays=_vector, on_floats=lambda *rows: np.stack(rows)),
    _of_arrays("index", on_arrays=_index, on_floats=floats.index),
    _of_arrays("@", on_arrays=_matmul, on_floats=floats.matmul),
)

ARRAY_FUNCTIONS = (
    _totalling(
        "min",
        "minimum",
        partial(_total, "min"),
        lambda *xs: floats.joined(*xs).min(),
        BallArithmetic.minimum,
    ),
    _totalling(
        "max",
        "maximum",
        partial(_total, "max"),
        lambda *xs: floats.joined(*xs).max(),
        BallArithmetic.maximum,
    ),
    _totalling("sum", "summation", partial(_total, "+"), floats.total),
    # In floats, a product of many rows would underflow.
    _totalling("prod", "product", partial(_total, "*"), None),
    _totalling("mean", "average", _mean, lambda x: floats.total(x) / x.size),
    Function("length", "len", on_arrays=_length, on_floats=len, acts_on="total"),
    _of_arrays("dot", "matmul sumproduct", signature="x, y"),
    _of_arrays("transpose", "t", on_arrays=_transpose, on_floats=lambda x: x.T),
    _of_arrays("c", "array", signature="..."),
    _of_arrays("matrix", signature="data, nrow=0, ncol=0, byrow=FALSE"),
    _of_arrays("rbind", signature="..."),
    _of_arrays("cbind", signature="..."),
    _for_authors("all", "x", partial(_total, "and"), lambda x: x.all()),
    _for_authors("any", "x", partial(_total, "or"), lambda x: x.any()),
    _for_authors("ones", "n", partial(_filled, 1)),
    _for_authors("zeros", "n", partial(_filled, 0)),
    _for_authors("columns", "...", _columns, lambda *blocks: np.column_stack(blocks)),
    _for_authors("column", "x, j", _column, lambda x, j: floats.index(x.T, j)),
    _for_authors("rowsums", "x", _rowsums, lambda x: floats.total(x, 1)),
    _for_authors("colsums", "x", _colsums, lambda x: floats.total(x.T, 1)),
    _for_authors("diag", "x", _diag, floats.diag),
    _for_authors("det", "x", _det, lambda x: np.linalg.det(x)),
    _for_authors("inverse", "x", _inverse, lambda x: np.linalg.inv(x)),
    _for_authors("solve", "a, b", _solve, lambda a, b: np.linalg.solve(a, b)),
    _for_authors("if", "condition, then, otherwise"),
    _for_authors("each", "body, index, first, last"),
    _for_authors("at", "formula, variable, value"),
    _for_authors("diff", "formula, variable"),
    _for_authors("integrate", "formula, variable, lower, upper"),
    _for_authors("expand", "formula"),
    _for_authors("simplify", "formula"),
)
