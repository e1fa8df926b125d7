"""Prints a tree as ASCII, Unicode or TeX. Each form reads back with the same meaning."""

import re
from collections.abc import Mapping
from typing import ClassVar

from graders.maths.greek import LETTER_OF
from graders.maths.tree import ONE, Call, Name, Node, Num, is_call, is_fold, split_sign, walk

_LOGIC, _SUM, _SIGNED, _PRODUCT, _POWER, _ATOM = range(6)
_RELATIONS = {"<": "<", ">": ">", "=": "=", "<=": r"\le", ">=": r"\ge", "!=": r"\ne"}
_SUBSCRIPT = re.compile(r"([A-Za-z]+?)(?:_([A-Za-z0-9]+)|([0-9]+))")
_ACCENTED = re.compile(r"([A-Za-z]+?)_?(bar|hat|tilde)")

Printed = tuple[str, int]


class _Ascii:
    minus, times = "-", "*"

    def text(self, node: Node, at_least: int = _LOGIC) -> str:
        text, binding = self.printed(node)
        return text if binding >= at_least else self.bracket(text)

    def bracket(self, text: str) -> str:
        return f"({text})"

    def printed(self, node: Node) -> Printed:
        if isinstance(node, Num):
            return self.number(node)
        if isinstance(node, Name):
            return self.name(node.name), _ATOM
        op, args = node
        if op == "+":
            return self.sum(args), _SUM
        negative, size = split_sign(node)
        if negative:
            return self.minus + self.text(size, _PRODUCT), _SIGNED
        if op == "*":
            return self.product(args), _PRODUCT
        if op == "/":
            return self.quotient(*args)
        if op == "^":
            return self.power(*args), _POWER
        if op in _RELATIONS or op in ("and", "or"):
            return self.relation(op).join(self.text(arg, _SUM) for arg in args), _LOGIC
        return self.call(node)

    def number(self, node: Num) -> Printed:
        return node.decimal or str(node.value), _ATOM

    def name(self, name: str) -> str:
        return name

    def relation(self, op: str) -> str:
        return f" {op} "

    def sum(self, terms: tuple[Node, ...]) -> str:
        parts = [self.text(terms[0], _SIGNED)]
        for term in terms[1:]:
            negative, size = split_sign(term)
            parts.append(f" {self.minus if negative else '+'} {self.text(size, _PRODUCT)}")
        return "".join(parts)

    def product(self, factors: tuple[Node, ...]) -> str:
        # A leading quotient gets brackets too: (1/2)*x leaves no doubt about how 1/2x was read.
        return self.times.join(self.text(factor, _POWER) for factor in factors)

    def quotient(self, top: Node, bottom: Node) -> Printed:
        binding = _POWER if is_call(top, "/") else _PRODUCT
        return f"{self.text(top, binding)}/{self.text(bottom, _POWER)}", _PRODUCT

    def power(self, base: Node, exponent: Node) -> str:
        return f"{self.text(base, _ATOM)}^{self.text(exponent, _ATOM)}"

    def call(self, node: Call) -> Printed:
        op, args = node
        if not args:
            return self.name(op), _ATOM
        if op == "@":
            return " @ ".join(self.text(arg, _POWER) for arg in args), _PRODUCT
        if op == "vector":
            return f"[{self.listed(args)}]", _ATOM
        if op == "index":
            return f"{self.text(args[0], _ATOM)}[{self.listed(args[1:])}]", _ATOM
        return f"{op}({self.listed(args)})", _ATOM

    def listed(self, nodes: tuple[Node, ...]) -> str:
        return ", ".join(map(self.text, nodes))


class _Unicode(_Ascii):
    minus, times = "−", "·"
    _LOWERED: ClassVar = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

    def name(self, name: str) -> str:
        if (parts := _SUBSCRIPT.fullmatch(name)) and parts[1] in LETTER_OF:
            low = parts[2] or parts[3]
            return LETTER_OF[parts[1]] + (
                low.translate(self._LOWERED) if low.isdigit() else f"_{low}"
            )
        return LETTER_OF.get(name, name)

    def call(self, node: Call) -> Printed:
        if node.op == "factorial":
            return self.text(node.args[0], _ATOM) + "!", _POWER
        return super().call(node)


class _Tex(_Ascii):
    _BUILT_IN = re.compile("log|exp|sec|csc|min|max|(sin|cos|tan|cot)h?")
    _SPELLED: ClassVar = {"gamma": r"\Gamma", "log10": r"\log_{10}", "log2": r"\log_{2}"}
    _PATTERNS: ClassVar = {
        "sqrt": r"\sqrt{{{0}}}",
        "cbrt": r"\sqrt[3]{{{0}}}",
        "root": r"\sqrt[{1}]{{{0}}}",
        "binomial": r"\binom{{{0}}}{{{1}}}",
        "abs": r"\left\lvert {0}\right\rvert ",
        "floor": r"\left\lfloor {0}\right\rfloor ",
        "ceil": r"\left\lceil {0}\right\rceil ",
    }

    def __init__(self, symbols: Mapping[str, str]) -> None:
        self.symbols = symbols

    def bracket(self, text: str) -> str:
        tall = any(word in text for word in (r"\frac", r"\sum", r"\prod", r"\binom"))
        return rf"\left({text}\right)" if tall else f"({text})"

    def number(self, node: Num) -> Printed:
        text = super().number(node)[0].lower().replace("%", r"\%")
        mantissa, _, exponent = text.partition("e")
        return (
            (rf"{mantissa}\times 10^{{{int(exponent)}}}", _PRODUCT) if exponent else (text, _ATOM)
        )

    def name(self, name: str) -> str:
        if name in self.symbols:
            return self.symbols[name]
        if name in LETTER_OF:
            return f"\\{name}"
        if (parts := _ACCENTED.fullmatch(name)) and (len(parts[1]) == 1 or parts[1] in LETTER_OF):
            return f"\\{parts[2]}{{{self.name(parts[1])}}}"
        if parts := _SUBSCRIPT.fullmatch(name):
            return f"{self.name(parts[1])}_{{{self.name(parts[2] or parts[3])}}}"
        plain = len(name) == 1 or name.isdigit()
        return name if plain else rf"\mathrm{{{name.replace('_', chr(92) + '_')}}}"

    def relation(self, op: str) -> str:
        return f" {_RELATIONS[op]} " if op in _RELATIONS else rf"\text{{ {op} }}"

    def product(self, factors: tuple[Node, ...]) -> str:
        text = ""
        for k, factor in enumerate(factors):
            # A sum or product would take in the factors after it.
            trailing = k == len(factors) - 1 and isinstance(factor, Call) and is_fold(factor)
            piece = self.text(factor, _PRODUCT if trailing else _POWER)
            text += piece if k == 0 else self._between(factors[k - 1], piece) + piece
        return text

    def _between(self, before: Node, piece: str) -> str:
        starts_numeric = piece[0] in "0123456789." or piece.startswith(r"\frac")
        trivial = isinstance(before, Num) and before.value in (0, 1)
        return r" \cdot " if starts_numeric or trivial or self._is_bare_log(before) else " "

    def _is_bare_log(self, node: Node) -> bool:
        return isinstance(node, Call) and node.op == "log" and self._is_simple(node.args[0])

    def _is_simple(self, node: Node) -> bool:
        return isinstance(node, Name) or (isinstance(node, Num) and not node.decimal)

    def quotient(self, top: Node, bottom: Node) -> Printed:
        return rf"\frac{{{self.text(top)}}}{{{self.text(bottom)}}}", _POWER

    def power(self, base: Node, exponent: Node) -> str:
        return f"{self.text(base, _ATOM)}^{{{self._in_script(exponent)}}}"

    def _in_script(self, node: Node) -> str:
        return re.sub(r"^(-?)\\frac\{(\d+)\}\{(\d+)\}$", r"\1\2/\3", self.text(node))

    def call(self, node: Call) -> Printed:
        op, args = node
        if not args:
            return r"\infty" if op == "inf" else self.name(op), _ATOM
        if op == "integrate":
            body, variable, low, high = args
            limits = f"_{{{self.text(low)}}}^{{{self.text(high)}}}"
            return rf"\int{limits} {self.text(body, _PRODUCT)} \, d{self.text(variable)}", _PRODUCT
        if op == "diff":
            return (
                rf"\frac{{d}}{{d{self.text(args[1])}}}{self.bracket(self.text(args[0]))}",
                _PRODUCT,
            )
        if op in self._PATTERNS:
            return self._PATTERNS[op].format(*map(self.text, args)), _ATOM
        if op in ("sum", "prod") and is_fold(node):
            body, index, first, last = args
            limits = f"_{{{self.text(index)}={self.text(first)}}}^{{{self.text(last)}}}"
            return (
                f"\\{op}{limits} {self.text(body, _POWER if is_call(body, 'sum') else _PRODUCT)}",
                _PRODUCT,
            )
        if op == "factorial":
            return self.text(args[0], _ATOM) + "!", _POWER
        if op == "exp" and not any(map(self._is_tall, walk(args[0]))):
            return ("e" if args[0] == ONE else f"e^{{{self._in_script(args[0])}}}"), _POWER
        if self._is_bare_log(node):
            return rf"\log {self.text(args[0])}", _POWER
        if op == "vector":
            return self._array(args), _ATOM
        if op == "index" and isinstance(args[0], Name) and all(map(self._is_simple, args[1:])):
            stem = self.text(args[0])
            at = ",".join(map(self.text, args[1:]))
            return (f"{{{stem}}}_{{{at}}}" if "_" in stem else f"{stem}_{{{at}}}"), _ATOM
        if op == "index":
            return super().call(node)
        if op == "transpose":
            return f"{self.text(args[0], _ATOM)}^{{T}}", _POWER
        if op == "@":
            left = Call("transpose", args[:1]) if is_call(args[0], "index") else args[0]
            return f"{self.text(left, _POWER)} {self.text(args[1], _POWER)}", _POWER
        name = f"\\{op}" if self._BUILT_IN.fullmatch(op) else rf"\operatorname{{{op}}}"
        return self._SPELLED.get(op, name) + self.bracket(self.listed(args)), _ATOM

    def _is_tall(self, node: Node) -> bool:
        return isinstance(node, Call) and node.op in ("exp", "log", "^", "sum", "prod", "@", "/")

    def _array(self, entries: tuple[Node, ...]) -> str:
        rows = [row.args for row in entries if isinstance(row, Call) and row.op == "vector"]
        if len(rows) < len(entries):
            return self.bracket(self.listed(entries))
        body = r" \\ ".join(" & ".join(map(self.text, row)) for row in rows)
        return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


_ASCII, _UNICODE = _Ascii(), _Unicode()


def to_text(node: Node) -> str:
    """ASCII, with explicit `*` and `^` and named functions."""
    return _ASCII.text(node)


def to_unicode(node: Node) -> str:
    return _UNICODE.text(node)


def to_tex(node: Node, symbols: Mapping[str, str] | None = None) -> str:
    """`symbols` gives the TeX for names that do not print as they are spelled."""
    return _Tex(symbols or {}).text(node)
