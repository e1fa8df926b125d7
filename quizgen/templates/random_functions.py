"""The functions that only a template's `draw` may use."""

from collections.abc import Iterator

from graders.syntax import DISTRIBUTION_PARAMETERS, ONE, Call, Function, Node, is_approximate_call

_EXACT = tuple(
    Function(name, spelling, signature=signature, acts_on="array", authors_only=True)
    for name, spelling, signature in (
        ("integer", "", "low, high"),
        ("uniform", "", "low, high, step"),
        ("pick", "", "..."),
        # The tree already uses "vector" for a list of entries.
        ("repeat", "vector", "size, entry"),
        ("matrix", "", "rows, columns, entry"),
        ("shuffle", "", "x"),
        ("sample", "", "x, size, replace=FALSE, prob=NULL"),
        ("subset", "", "x, size"),
        ("partition", "", "total, rows, columns="),
        ("poisson", "", "mean"),
        ("bernoulli", "", "p"),
    )
)
_OF_DATA = tuple(
    Function(f"r{name}", signature=f"n, {parameters}", acts_on="array", statistical=True)
    for name, parameters in DISTRIBUTION_PARAMETERS.items()
)
RANDOM_FUNCTIONS = (*_EXACT, *_OF_DATA)
# The parser writes sample with replace or prob as resample.
RANDOM_DATA = frozenset({"resample", *(function.name for function in _OF_DATA)})
RANDOM = RANDOM_DATA | {function.name for function in _EXACT}
# These give a value of the same shape as their arguments.
_KEEP_SHAPE = {"+", "*", "/", "^", "neg", "log", "exp", "round", "shuffle", "poisson", "bernoulli"}


def is_approximate(op: str) -> bool:
    """Whether the function is worked out in floats, and so gives no exact form."""
    return op in RANDOM_DATA or is_approximate_call(Call(op))


def axes_of(draw: Node) -> Iterator[tuple[int, Node | None]]:
    """The axes that a drawn value must have, each with the expression that gives its length."""
    if not isinstance(draw, Call):
        return
    if draw.op in ("repeat", "ones", "zeros"):
        yield 0, draw.args[0]
    elif draw.op == "matrix":
        yield from enumerate(draw.args[:2])
    elif draw.op in ("sample", "resample", "each"):
        yield 0, draw.args[-1 if draw.op == "each" else 1]
    elif draw.op in RANDOM_DATA and draw.args[0] != ONE:
        yield 0, draw.args[0]
    elif draw.op == "vector":
        yield 0, None
    elif draw.op == "columns":
        yield 1, None
        yield from (size for arg in draw.args for size in axes_of(arg) if size[0] == 0)
    elif draw.op in _KEEP_SHAPE:
        yield from (size for arg in draw.args for size in axes_of(arg))
