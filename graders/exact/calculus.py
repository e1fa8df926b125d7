"""Differentiates, integrates and tidies authors' formulas with SymPy.

Students' text never comes here. SymPy has no limits of its own, so a formula is measured first,
and only integrals with a known closed form are attempted.
"""

import math
from functools import lru_cache

import sympy
from flint import fmpq
from sympy import Expr

from graders.errors import TooHard, Undefined
from graders.evaluate.evaluator import is_defined, written_out
from graders.syntax.tree import (
    INFINITY,
    Call,
    Name,
    Node,
    Num,
    add,
    free_names,
    multiply,
    negate,
    rational,
    split_sign,
    walk,
)

_MOST_NODES, _MOST_TERMS, _HIGHEST_DEGREE = 400, 300, 60
_NAMES = "exp log sin cos sinh cosh asin acos atan asinh acosh atanh erf factorial"
_FUNCTIONS = {name: getattr(sympy, name) for name in _NAMES.split()}


# Every draw of a template asks for much the same calculus, and SymPy is slow.
@lru_cache(maxsize=2048)
def calculate(op: str, args: tuple[Node, ...], positive: frozenset[str]) -> tuple[Node, int]:
    """The result, and what it cost in the units of a Budget."""
    nodes = sum(1 for arg in args for _ in walk(arg))
    if nodes > _MOST_NODES:
        raise TooHard(f"gives {op} a formula that is too long")
    terms = 1 if op == "diff" else _expanded_size(args[0])[0]
    bridge = _Bridge(positive)
    formula, *rest = map(bridge.to_sympy, args)
    if op == "diff":
        result = formula.diff(*rest)
    elif op == "integrate":
        for limit in args[2:]:
            if _expanded_size(limit)[0] > 2:
                raise TooHard("has a limit of integration with more than two terms")
        result = _integral(formula, *rest)
    elif op == "expand":
        result = sympy.expand(formula)
    else:
        result = sympy.factor_terms(sympy.together(formula))
    return bridge.to_tree(result), 200 * (nodes + terms)


def _expanded_size(node: Node) -> tuple[int, int]:
    """Upper bounds on the number of terms and on the degree once brackets are multiplied out."""
    if not isinstance(node, Call) or not free_names(node):
        return 1, int(isinstance(node, Name))
    if is_defined(node.op):
        return _expanded_size(written_out(node))
    sizes = [_expanded_size(arg) for arg in node.args]
    terms, degree = sum(t for t, _ in sizes), max(d for _, d in sizes)
    if node.op in ("*", "/"):
        terms, degree = math.prod(t for t, _ in sizes), sum(d for _, d in sizes)
    elif node.op == "^":
        literals = [int(n.value.ceil()) for n in walk(node.args[1]) if isinstance(n, Num)]
        power = min(_HIGHEST_DEGREE + 1, math.prod(max(1, x) for x in literals))
        terms, degree = math.comb(sizes[0][0] + power - 1, power), max(degree, 1) * power
    if terms > _MOST_TERMS or degree > _HIGHEST_DEGREE:
        raise TooHard(f"multiplies out to over {_MOST_TERMS} terms or degree {_HIGHEST_DEGREE}")
    return terms, degree


def _integral(formula: Expr, x: Expr, low: Expr, high: Expr) -> Expr:
    total = sympy.Integer(0)
    for term in sympy.Add.make_args(sympy.expand(formula)):
        constant, varying = term.as_independent(x, as_Add=False)
        power, rate = sympy.Integer(0), sympy.Integer(0)
        for factor in sympy.Mul.make_args(varying):
            base, exponent = factor.as_base_exp()
            if base == x and not exponent.has(x):
                power += exponent
            elif base == sympy.E and not (exponent / x).has(x):
                rate += exponent / x
            elif factor != 1:
                raise TooHard("integrates something other than powers times exponentials")
        total += constant * (_primitive(power, rate, high) - _primitive(power, rate, low))
    return sympy.expand(total)


def _primitive(power: Expr, rate: Expr, end: Expr) -> Expr:
    """An antiderivative of x^power exp(rate x), at one end of the range."""
    whole = power.is_Integer and power >= 0
    if rate != 0 and not whole:
        raise TooHard("integrates an exponential times a power that is not a whole number")
    if end.is_infinite:
        if (rate * end).is_extended_negative or (rate == 0 and (power + 1).is_negative):
            return 0
        raise Undefined("has an integral that may not converge")
    if rate != 0:
        series = (
            (-1) ** k * sympy.ff(power, k) * end ** (power - k) / rate ** (k + 1)
            for k in range(power + 1)
        )
        return sympy.exp(rate * end) * sympy.Add(*series)
    if not (whole or end.is_positive or (end == 0 and (power + 1).is_positive)):
        raise Undefined("has an integral that may not converge")
    if power == -1:
        return sympy.log(end)
    return 0 if end == 0 else end ** (power + 1) / (power + 1)


class _Bridge:
    """Turns trees into SymPy's expressions, and back."""

    def __init__(self, positive: frozenset[str]) -> None:
        self.positive = positive
        self.constants: dict[Node, Expr] = {}

    def to_sympy(self, node: Node) -> Expr:
        if isinstance(node, Num):
            if node.value.height_bits() > 128:
                raise TooHard("gives calculus a number that is too long")
            return sympy.Rational(int(node.value.p), int(node.value.q))
        if isinstance(node, Name):
            assumed = {"positive" if node.name in self.positive else "real": True}
            return sympy.Symbol(node.name, **assumed)
        if node == INFINITY:
            return sympy.oo
        op = node.op
        if op not in ("+", "*", "/", "neg") and not free_names(node):
            # As a symbol, a constant such as 9^(9^9) is never worked out.
            return self.constants.setdefault(node, sympy.Dummy(real=True))
        if is_defined(op):
            return self.to_sympy(written_out(node))
        args = [self.to_sympy(arg) for arg in node.args]
        if op in ("+", "*"):
            return (sympy.Add if op == "+" else sympy.Mul)(*args)
        if op in ("/", "neg"):
            return args[0] / args[1] if op == "/" else -args[0]
        if op in ("^", "exp"):
            if any(abs(n) > 1000 for n in args[-1].atoms(sympy.Rational)):
                raise TooHard("gives calculus an exponent that is too large")
            if op == "^":
                _expanded_size(node)
                return args[0] ** args[1]
        if op not in _FUNCTIONS:
            raise Undefined(f"does calculus on {op}, which is not supported")
        return _FUNCTIONS[op](*args, evaluate=op != "factorial")

    def to_tree(self, value: Expr) -> Node:
        if value.is_Rational:
            return rational(fmpq(value.p, value.q))
        if value.is_Symbol:
            constant = (node for node, symbol in self.constants.items() if symbol == value)
            return next(constant, Name(value.name))
        if value in (sympy.E, sympy.pi):
            return Call("e" if value == sympy.E else "pi")
        if value.is_Add:
            terms = [self.to_tree(term) for term in value.as_ordered_terms()]
            return add(sorted(terms, key=lambda term: split_sign(term)[0]))
        if value.is_Mul or value.is_Pow:
            return self._product(value)
        name = type(value).__name__
        if name not in _FUNCTIONS:
            raise Undefined("has a result in calculus that cannot be written in this language")
        return Call(name, tuple(map(self.to_tree, value.args)))

    def _product(self, value: Expr) -> Node:
        coefficient, rest = value.as_coeff_Mul(rational=True)
        above: list[Node] = [Num(fmpq(abs(coefficient.p)))] if abs(coefficient.p) != 1 else []
        below: list[Node] = [Num(fmpq(coefficient.q))] if coefficient.q != 1 else []
        for factor in rest.as_ordered_factors():
            base, power = factor.args if factor.is_Pow else (factor, sympy.Integer(1))
            side, power = (below, -power) if power.is_negative else (above, power)
            tree = self.to_tree(base)
            side.append(tree if power == 1 else Call("^", (tree, self.to_tree(power))))
        node = Call("/", (multiply(above), multiply(below))) if below else multiply(above)
        return negate(node) if coefficient < 0 else node
