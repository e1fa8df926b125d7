"""An author's intervals and sets. Both are worked out as vectors, and only their kind is kept."""

import re
from collections.abc import Mapping

from graders import Kind
from graders.syntax import Call, Function, Name, Node, Scope, entries, negate
from quizgen.errors import Fault, Place
from quizgen.templates.model import Expression, Model, calls_in

LISTINGS = (
    Function("interval", signature="lower, upper", acts_on="array"),
    Function("set", signature="...", acts_on="array"),
)
_KINDS: dict[str, Kind] = {"interval": "interval", "set": "set"}
_INFINITY = Call("inf")
_ON_ENTRIES = {"+", "*", "/", "^", "neg"} | {
    function.name
    for function in Scope({}, author=True).functions.values()
    if function.acts_on == "entry" and not function.on_arrays
}


def with_named_set(source: str) -> str:
    """Braces around the whole make a set. Elsewhere they are TeX's brackets."""
    found = re.fullmatch(r"\s*\{([^{}]+)\}\s*", source)
    return f"set({found[1]})" if found else source


def with_vectors(tree: Node, place: Place) -> Expression:
    if calls_in(tree).isdisjoint(_KINDS):
        return Expression(tree, place)
    return Expression(_as_vectors(tree), place, _kind_of(tree, {}))


def _as_vectors(node: Node) -> Node:
    if not isinstance(node, Call):
        return node
    args = tuple(map(_as_vectors, node.args))
    if node.op == "set" and len(args) == 1:
        return args[0]
    return Call("vector" if node.op in _KINDS else node.op, args)


def listed_kind(answer: Expression, model: Model) -> Kind | None:
    """An interval stays one in a step of its own, and under a function of each end, as exp(ci)."""
    kinds: dict[str, Kind | None] = {}
    for step in goal.upstream() if (goal := model.step_for(answer)) else ():
        if step.expression:
            kinds[step.name] = step.expression.kind or _kind_of(step.expression.tree, kinds)
    return answer.kind or _kind_of(answer.tree, kinds)


def _kind_of(node: Node, of_name: Mapping[str, Kind | None]) -> Kind | None:
    if isinstance(node, Name):
        return of_name.get(node.name)
    if not isinstance(node, Call):
        return None
    passed_on = node.args[1:] if node.op == "if" else node.args if node.op in _ON_ENTRIES else ()
    inner = (_kind_of(arg, of_name) for arg in passed_on)
    return _KINDS.get(node.op) or next(filter(None, inner), None)


def finite_ends(
    answer: Expression, kind: Kind | None, faults: list[Fault]
) -> tuple[Expression, int]:
    """A one-sided interval as its finite end twice, with -1 or 1 for the end that is infinite."""
    ends = entries(answer.tree) or ()
    infinite = [end in (_INFINITY, negate(_INFINITY)) for end in ends]
    if kind == "interval" and infinite == [False, True] and ends[1] == _INFINITY:
        return Expression(Call("vector", ends[:1] * 2), answer.place), 1
    if kind == "interval" and infinite == [True, False] and ends[0] != _INFINITY:
        return Expression(Call("vector", ends[1:] * 2), answer.place), -1
    if any(infinite):
        advice = "For a one-sided interval, write interval(a, inf) or interval(-inf, b)."
        faults.append(Fault(answer.place, f"A key must be finite. {advice}"))
    return answer, 0
