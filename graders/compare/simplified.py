"""Tells a simplified formula from one that only restates the question.

Grouping is a matter of taste, so log(2πσ²), log(p/(1 - p)) and log(Π y!) may stand among other
terms. What counts is a step of the derivation that the key has taken and the answer has not.
"""

from collections.abc import Iterator

from graders.syntax.tree import ONE, ZERO, Call, Name, Node, Num, free_names, is_call, walk

_LOGARITHMS = ("log", "log10", "log2", "logbase")
_CANCEL = "Cancel each log against the exponential that it undoes."
_BRING_DOWN = "Write the log of a power as a multiple of a log."
_EXPAND = "Write the log of a product or a quotient as a sum of logs."
_DROP = "Leave out the terms that are zero."


def step_left(key: Node, answer: Node) -> str:
    """Advice on a step that the answer still needs, or "" if it is as simple as the key."""
    allowed = set(_steps_left(key))
    return next((step for step in _steps_left(answer) if step not in allowed), "")


def _steps_left(formula: Node) -> Iterator[str]:
    if not free_names(formula):
        return
    for node in walk(formula):
        if not isinstance(node, Call):
            continue
        if node.op in _LOGARITHMS:
            factors = [factor for factor in _factors(node.args[0]) if free_names(factor)]
            if any(is_call(factor, "exp") for factor in factors):
                yield _CANCEL
            if any(map(_is_power, factors)):
                yield _BRING_DOWN
        if node.op == "exp" and is_call(node.args[0], "log"):
            yield _CANCEL
        if (node.op == "*" and ZERO in node.args) or (node.op == "log" and node.args[0] == ONE):
            yield _DROP
    whole = _only_varying_part(formula)
    if is_call(whole, *_LOGARITHMS):
        _, *factors = _factors(whole.args[0])
        if factors:
            yield _EXPAND


def _factors(node: Node) -> Iterator[Node]:
    """The node, then all that is multiplied, divided or raised to a power to make it."""
    yield node
    if is_call(node, "*", "/", "^", "sqrt", "prod"):
        for factor in node.args if node.op in ("*", "/") else node.args[:1]:
            yield from _factors(factor)


def _is_power(node: Node) -> bool:
    """A squared name does not count, since σ² is the usual name of a variance."""
    if not is_call(node, "^"):
        return False
    base, exponent = node.args
    return not (isinstance(base, Name) and isinstance(exponent, Num) and exponent.value == 2)


def _only_varying_part(node: Node) -> Node:
    """The node without the signs, constants and sums that are wrapped around it."""
    if is_call(node, "+", "*", "/", "neg", "sum"):
        parts = node.args[:1] if node.op == "sum" else node.args
        varying = [part for part in parts if free_names(part)]
        if len(varying) == 1:
            return _only_varying_part(varying[0])
    return node
