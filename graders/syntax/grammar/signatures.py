"""Matches a call's arguments to the function's parameters, and builds its tree."""

from collections.abc import Sequence
from typing import NoReturn

from graders.functions import FUNCTIONS, Function
from graders.syntax.grammar.cursor import Cursor
from graders.syntax.grammar.indices import bind_loose_index
from graders.syntax.tokens import default_of, literal
from graders.syntax.tree import (
    FOLDS,
    NULL,
    ONE,
    SEARCHES,
    ZERO,
    Call,
    E,
    Name,
    Node,
    Num,
    entries,
    free_names,
    is_call,
)

# An argument's name, or "" where it is given by position, and its value.
Argument = tuple[str, Node]

_OPERATORS = {"dot": "@", "pow": "^", "c": "vector", "rbind": "vector"}
_QUARTILES = Call("vector", tuple(map(literal, ("0", "0.25", "0.5", "0.75", "1"))))


def build_call(cursor: Cursor, function: Function, given: Sequence[Argument], first: int) -> Node:
    """`first` is the token that an error points at."""
    name, (least, most) = function.name, function.arity
    if not least <= len(given) <= most:
        wanted = "one argument" if most == 1 else f"{least} arguments"
        wanted = f"{least} to {most} arguments" if most > least else wanted
        cursor.fail(f"{name} takes {wanted}.", "Check the commas and brackets.", first)
    matched = _matched(cursor, function, given, first) if function.has_defaults else {}
    args = tuple(matched.values() or (value for _, value in given))
    if name in SEARCHES and not isinstance(args[1], Name):
        advice = f"Write {name}(f, x, a, b)."
        cursor.fail(f"The second argument of {name} is its unknown.", advice, first)
    if function.statistical and matched:
        return Call(name, _statistical(cursor, function, matched, given, first))
    if name == "sample":
        return Call(name, args[:2]) if args[2:] == (ZERO, NULL) else Call("resample", args)
    if name in ("log", "lg"):
        return _logarithm(*args)
    if function is FUNCTIONS["matrix"]:
        return _matrix(cursor, args, first)
    if name == "cbind":
        return _transposed(args)
    if name == "c" and len(args) == 1 and is_call(args[0], "vector"):
        return args[0]
    if name in FOLDS and (fold := _fold(cursor, name, args)):
        return fold
    if name == "each":
        cursor.fail("The second argument of each is its index.", "Write each(..., i, 1, n).")
    if function.acts_on == "total" and len(args) == 1:
        return build_total(cursor, name, args[0])
    if function.acts_on == "total" and name not in ("min", "max"):
        return Call(name, (Call("vector", args),))
    return Call(_OPERATORS.get(name, name), args)


def _matched(
    cursor: Cursor, function: Function, given: Sequence[Argument], first: int
) -> dict[str, Node]:
    """Matches arguments as R does: by name, then by position, and then the defaults."""
    unnamed = [value for name, value in given if not name]
    args = {}
    for parameter, default in function.parameters.items():
        named = [value for name, value in given if name == parameter]
        if named[1:] or (default is None and not named and not unnamed):
            problem = f"{function.name} needs one value for {parameter}."
            cursor.fail(problem, "Check the names of its arguments.", first)
        if parameter in function.words and unnamed and not named:
            fail_word(cursor, function, parameter, first)
        if named or unnamed:
            args[parameter] = (named or unnamed).pop(0)
        elif default:
            args[parameter] = default_of(function, parameter)
    return args


def fail_word(cursor: Cursor, function: Function, parameter: str, at: int) -> NoReturn:
    advice = f"Write {parameter}= with one of {', '.join(function.words[parameter])}."
    cursor.fail(f"This {parameter} is not available for {function.name}.", advice, at)


def _statistical(
    cursor: Cursor, function: Function, args: dict[str, Node], given: Sequence[Argument], first: int
) -> tuple[Node, ...]:
    """Rewrites R's other ways to give a distribution's parameters."""
    name = function.name
    if args.get("ncp", ZERO) != ZERO:
        advice = "Leave it out, and name the arguments after it, as in lower.tail=FALSE."
        cursor.fail(f"The ncp of R's {name} is not available here.", advice, first)
    if "scale" in args:
        if args["rate"] != ONE or "rate" in dict(given):
            cursor.fail(f"{name} takes a rate or a scale.", "Give only one of them.", first)
        args["rate"] = Call("/", (ONE, args["scale"]))
    if "mu" in function.parameters:
        if ("mu" in args) == ("prob" in args):
            cursor.fail(f"{name} takes a prob or a mu.", "Give one of them.", first)
        if "mu" in args:
            args["prob"] = Call("/", (args["size"], Call("+", (args["size"], args["mu"]))))
    if args.get("probs") == NULL:
        args["probs"] = _QUARTILES
    return tuple(args[parameter] for parameter in function.in_tree)


def _logarithm(x: Node, base: Node) -> Node:
    if base == E:
        return Call("log", (x,))
    if isinstance(base, Num) and base.value in (2, 10):
        return Call(f"log{base.value}", (x,))
    return Call("logbase", (x, base))


def _matrix(cursor: Cursor, args: tuple[Node, ...], first: int) -> Node:
    """R's matrix(c(...), nrow, ncol, byrow), NumPy's matrix([...]) or Maxima's matrix(row, row)."""
    data, *sizes, byrow = args
    listed = entries(data) or ()
    if listed and is_call(sizes[0], "vector"):
        return Call("vector", tuple(arg for arg in args if arg != ZERO))
    if sizes == [ZERO, ZERO]:
        return data
    rows, columns = (int(n.value) if isinstance(n, Num) and not n.decimal else -1 for n in sizes)
    rows, columns = rows or len(listed) // columns, columns or len(listed) // rows
    if rows < 1 or rows * columns != len(listed) or not listed or byrow not in (ZERO, ONE):
        advice = "Write the rows out, as in [[1, 2], [3, 4]]."
        cursor.fail("These entries do not fill a matrix of that size.", advice, first)
    if 1 in (rows, columns):
        return data
    run = columns if byrow == ONE else rows
    runs = tuple(Call("vector", listed[k : k + run]) for k in range(0, len(listed), run))
    return Call("vector", runs) if byrow == ONE else _transposed(runs)


def _transposed(columns: Sequence[Node]) -> Node:
    """Entry by entry where they are written out, so that each keeps its own digits."""
    listed = [entries(column) or () for column in columns]
    if not listed[0] or len(set(map(len, listed))) > 1:
        return Call("transpose", (Call("vector", tuple(columns)),))
    return Call("vector", tuple(Call("vector", row) for row in zip(*listed, strict=True)))


def _fold(cursor: Cursor, op: str, args: tuple[Node, ...]) -> Node | None:
    """sum(body, i, 1, n), or SymPy's sum(body, (i, 1, n)). The index may hide a variable."""
    if len(args) == 2 and is_call(args[1], "vector"):
        args = (args[0], *args[1].args)
    if len(args) != 4 or not isinstance(args[1], Name):
        return None
    index, shapes = args[1].name, cursor.scope.shapes
    is_index = index not in shapes or (shapes[index] == () and index in free_names(args[0]))
    return Call(op, args) if is_index else None


def build_total(cursor: Cursor, op: str, body: Node) -> Node:
    """sum(y) runs over a vector, and sum(y_i) over its index."""
    fold = op if op in FOLDS else "each"
    if cursor.letters and (bound := bind_loose_index(fold, body, cursor.scope, cursor.indices)):
        return bound if op in FOLDS else Call(op, (bound,))
    return Call(op, (body,))
