"""Prints a tree as ASCII or Unicode. Each form reads back with the same meaning."""

import re
from collections.abc import Iterable
from decimal import Decimal

from graders.functions import FUNCTIONS
from graders.syntax.greek import LETTER_OF
from graders.syntax.tokens import default_of
from graders.syntax.tree import ONE, ZERO, Call, Name, Node, Num, is_call, split_sign

# How tightly a printed piece binds, from the loosest.
LOGIC, SUM, SIGNED, PRODUCT, POWER, ATOM = range(6)
RELATIONS = {"<": "<", ">": ">", "=": "=", "<=": r"\le", ">=": r"\ge", "!=": r"\ne"}
SUBSCRIPT = re.compile(r"([A-Za-z]+?)(?:_([A-Za-z0-9]+)|([0-9]+))")

_MOST_ZEROS = 9
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# The parameters with defaults that are clear without their names.
_PLAIN = frozenset({"mean", "sd", "rate", "min", "max", "probs", "newdata", "times", "by"})

Printed = tuple[str, int]


class Printer:
    """Prints ASCII. Each piece comes with how tightly it binds, which decides its brackets."""

    minus, times = "-", "*"

    def text(self, node: Node, at_least: int = LOGIC) -> str:
        text, binding = self.printed(node)
        return text if binding >= at_least else self.bracket(text)

    def bracket(self, text: str) -> str:
        return f"({text})"

    def printed(self, node: Node) -> Printed:
        if type(node) is Num:
            return self.number(node)
        if type(node) is Name:
            return self.name(node.name), ATOM
        assert type(node) is Call
        op, args = node
        if op == "+":
            return self.sum(args), SUM
        if op in ("neg", "*", "/"):
            negative, size = split_sign(node)
            if negative:
                return self.minus + self.text(size, PRODUCT), SIGNED
            return (self.product(args), PRODUCT) if op == "*" else self.quotient(*args)
        if op == "^":
            return self.power(*args), POWER
        if op in RELATIONS or op in ("and", "or"):
            return self.relation(op).join(self.text(arg, SUM) for arg in args), LOGIC
        return self.call(node)

    def number(self, node: Num) -> Printed:
        return node.decimal or str(node.value), ATOM

    def name(self, name: str) -> str:
        return name

    def relation(self, op: str) -> str:
        return f" {op} "

    def sum(self, terms: tuple[Node, ...]) -> str:
        parts = [self.text(terms[0], SIGNED)]
        for term in terms[1:]:
            negative, size = split_sign(term)
            parts.append(f" {self.minus if negative else '+'} {self.text(size, PRODUCT)}")
        return "".join(parts)

    def product(self, factors: tuple[Node, ...]) -> str:
        # A leading quotient gets brackets too: (1/2)*x leaves no doubt about how 1/2x was read.
        return self.times.join([self.text(factor, POWER) for factor in factors])

    def quotient(self, top: Node, bottom: Node) -> Printed:
        binding = POWER if is_call(top, "/") else PRODUCT
        return f"{self.text(top, binding)}/{self.text(bottom, POWER)}", PRODUCT

    def power(self, base: Node, exponent: Node) -> str:
        return f"{self.text(base, ATOM)}^{self.text(exponent, ATOM)}"

    def call(self, node: Call) -> Printed:
        op, args = node
        if not args:
            return self.name(op), ATOM
        if op == "@":
            return " @ ".join(self.text(arg, POWER) for arg in args), PRODUCT
        if op == "vector":
            return f"[{self.listed(args)}]", ATOM
        if op == "index":
            return f"{self.text(args[0], ATOM)}[{self.listed(args[1:])}]", ATOM
        return f"{op}({self.arguments(node)})", ATOM

    def arguments(self, call: Call) -> str:
        """As one would type them in R: defaults are left out, and the later options are named."""
        function = FUNCTIONS.get(call.op)
        if not function or not function.statistical or not function.has_defaults:
            return self.listed(call.args)
        written: list[str] = []
        for k, (name, default) in enumerate(function.in_tree.items()):
            arg = call.args[k]
            if default and arg == default_of(function, name):
                continue
            text = self.text(arg)
            if name in function.words and isinstance(arg, Num):
                text = self.word(function.words[name][int(arg.value)])
            elif default in ("TRUE", "FALSE") and arg in (ONE, ZERO):
                text = self.word("TRUE" if arg == ONE else "FALSE")
            by_position = k == len(written) and (not default or (k < 3 and name in _PLAIN))
            written.append(text if by_position else f"{self.word(name)}={text}")
        return ", ".join(written)

    def word(self, word: str) -> str:
        return word

    def listed(self, nodes: tuple[Node, ...]) -> str:
        return ", ".join(map(self.text, nodes))


class _Reading(Printer):
    """Leaves no doubt that the e of 2e-4 is not Euler's."""

    def number(self, node: Num) -> Printed:
        mantissa, _, exponent = node.decimal.lower().partition("e")
        if not exponent or exponent.endswith("%"):
            return super().number(node)
        if abs(int(exponent)) > _MOST_ZEROS:
            point = "" if "." in mantissa else ".0"
            return f"{mantissa}{point}{self.times}10^({exponent.replace('-', self.minus)})", PRODUCT
        digits = f"{Decimal(node.decimal):f}"
        return digits if "." in digits else f"{digits}.0", ATOM


class _Unicode(_Reading):
    minus, times = "−", "·"

    def name(self, name: str) -> str:
        if (parts := SUBSCRIPT.fullmatch(name)) and parts[1] in LETTER_OF:
            low = parts[2] or parts[3]
            subscript = low.translate(_LOWERED) if low.isdigit() else f"_{low}"
            return LETTER_OF[parts[1]] + subscript
        return LETTER_OF.get(name, name)

    def call(self, node: Call) -> Printed:
        if node.op == "factorial":
            return self.text(node.args[0], ATOM) + "!", POWER
        return super().call(node)


_ASCII, _READING, _UNICODE = Printer(), _Reading(), _Unicode()


def to_text(node: Node) -> str:
    """ASCII, with explicit `*` and `^` and named functions."""
    return _ASCII.text(node)


def to_reading(sides: Iterable[Node]) -> str:
    """How the sides of an answer were read, in ASCII."""
    return " = ".join(map(_READING.text, sides))


def to_unicode(node: Node) -> str:
    return _UNICODE.text(node)
