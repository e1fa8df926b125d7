"""Prints a tree as TeX that reads back with the same meaning."""

import re
from collections.abc import Mapping

from graders.syntax.greek import LETTER_OF
from graders.syntax.printing import ATOM, POWER, PRODUCT, RELATIONS, SUBSCRIPT, Printed, Printer
from graders.syntax.tree import ONE, Call, Name, Node, Num, is_call, is_fold, walk

_ACCENTED = re.compile(r"([A-Za-z]+?)_?(bar|hat|tilde)")
_BUILT_IN = re.compile("log|exp|sec|csc|min|max|(sin|cos|tan|cot)h?")
_SPELLED = {"gamma": r"\Gamma", "log10": r"\log_{10}", "log2": r"\log_{2}"}
_PATTERNS = {
    "sqrt": r"\sqrt{{{0}}}",
    "cbrt": r"\sqrt[3]{{{0}}}",
    "root": r"\sqrt[{1}]{{{0}}}",
    "binomial": r"\binom{{{0}}}{{{1}}}",
    "abs": r"\left\lvert {0}\right\rvert ",
    "floor": r"\left\lfloor {0}\right\rfloor ",
    "ceil": r"\left\lceil {0}\right\rceil ",
}
# An exponent with one of these is printed as exp(...).
_TALL = ("exp", "log", "^", "sum", "prod", "@", "/")


class _Tex(Printer):
    def __init__(self, symbols: Mapping[str, str]) -> None:
        self.symbols = symbols

    def bracket(self, text: str) -> str:
        tall = any(word in text for word in (r"\frac", r"\sum", r"\prod", r"\binom"))
        return rf"\left({text}\right)" if tall else f"({text})"

    def number(self, node: Num) -> Printed:
        text = super().number(node)[0].lower().replace("%", r"\%")
        if "e" not in text:
            return text, ATOM
        return re.sub(r"e([-+]?\d+)", lambda m: rf"\times 10^{{{int(m[1])}}}", text), PRODUCT

    def name(self, name: str) -> str:
        if name in self.symbols:
            return self.symbols[name]
        if name in LETTER_OF:
            return f"\\{name}"
        if (parts := _ACCENTED.fullmatch(name)) and (len(parts[1]) == 1 or parts[1] in LETTER_OF):
            return f"\\{parts[2]}{{{self.name(parts[1])}}}"
        if parts := SUBSCRIPT.fullmatch(name):
            return f"{self.name(parts[1])}_{{{self.name(parts[2] or parts[3])}}}"
        plain = len(name) == 1 or name.isdigit()
        return name if plain else rf"\mathrm{{{name.replace('_', chr(92) + '_')}}}"

    def relation(self, op: str) -> str:
        return f" {RELATIONS[op]} " if op in RELATIONS else rf"\text{{ {op} }}"

    def product(self, factors: tuple[Node, ...]) -> str:
        text = ""
        for k, factor in enumerate(factors):
            # A sum or product would take in the factors after it.
            trailing = k == len(factors) - 1 and isinstance(factor, Call) and is_fold(factor)
            piece = self.text(factor, PRODUCT if trailing else POWER)
            text += piece if k == 0 else self._between(factors[k - 1], piece) + piece
        return text

    def _between(self, before: Node, piece: str) -> str:
        starts_numeric = piece[0] in "0123456789." or piece.startswith(r"\frac")
        trivial = isinstance(before, Num) and before.value in (0, 1)
        bare_log = is_call(before, "log") and _is_simple(before.args[0])
        return r" \cdot " if starts_numeric or trivial or bare_log else " "

    def quotient(self, top: Node, bottom: Node) -> Printed:
        return rf"\frac{{{self.text(top)}}}{{{self.text(bottom)}}}", POWER

    def power(self, base: Node, exponent: Node) -> str:
        return f"{self.text(base, ATOM)}^{{{self._in_script(exponent)}}}"

    def _in_script(self, node: Node) -> str:
        return re.sub(r"^(-?)\\frac\{(\d+)\}\{(\d+)\}$", r"\1\2/\3", self.text(node))

    def call(self, node: Call) -> Printed:
        op, args = node
        text = self.text
        match op, args:
            case _, ():
                return r"\infty" if op == "inf" else self.name(op), ATOM
            case _ if op in _PATTERNS:
                return _PATTERNS[op].format(*map(text, args)), ATOM
            case "integrate", (body, variable, low, high):
                limits = f"_{{{text(low)}}}^{{{text(high)}}}"
                return rf"\int{limits} {text(body, PRODUCT)} \, d{text(variable)}", PRODUCT
            case "diff", (body, variable, *_):
                return rf"\frac{{d}}{{d{text(variable)}}}{self.bracket(text(body))}", PRODUCT
            case "sum" | "prod", (body, index, first, last):
                limits = f"_{{{text(index)}={text(first)}}}^{{{text(last)}}}"
                binding = POWER if is_call(body, "sum") else PRODUCT
                return f"\\{op}{limits} {text(body, binding)}", PRODUCT
            case "factorial", (x,):
                return text(x, ATOM) + "!", POWER
            case "exp", (x,) if not any(is_call(inner, *_TALL) for inner in walk(x)):
                return "e" if x == ONE else f"e^{{{self._in_script(x)}}}", POWER
            case "log", (x,) if _is_simple(x):
                return rf"\log {text(x)}", POWER
            case "mean", (Name(name),) if len(name) == 1:
                return rf"\bar{{{name}}}", ATOM
            case "vector", _:
                return self._array(args), ATOM
            case "index", (Name(name), *positions) if all(map(_is_simple, positions)):
                stem, at = self.name(name), ",".join(map(text, positions))
                return f"{{{stem}}}_{{{at}}}" if "_" in stem else f"{stem}_{{{at}}}", ATOM
            case "index", _:
                return super().call(node)
            case "transpose", (x,):
                return f"{text(x, ATOM)}^{{T}}", POWER
            case "@", (left, right):
                left = Call("transpose", (left,)) if is_call(left, "index") else left
                return f"{text(left, POWER)} {text(right, POWER)}", POWER
        command = f"\\{op}" if _BUILT_IN.fullmatch(op) else rf"\operatorname{{{op}}}"
        return _SPELLED.get(op, command) + self.bracket(self.arguments(node)), ATOM

    def word(self, word: str) -> str:
        return rf"\mathrm{{{word}}}"

    def _array(self, entries: tuple[Node, ...]) -> str:
        rows = [row.args for row in entries if is_call(row, "vector")]
        if len(rows) < len(entries):
            return self.bracket(self.listed(entries))
        body = r" \\ ".join(" & ".join(map(self.text, row)) for row in rows)
        return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


def _is_simple(node: Node) -> bool:
    return isinstance(node, Name) or (isinstance(node, Num) and not node.decimal)


def to_tex(node: Node, symbols: Mapping[str, str] | None = None) -> str:
    """`symbols` gives the TeX for names that do not print as they are spelled."""
    return _Tex(symbols or {}).text(node)
