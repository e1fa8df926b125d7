"""Writes one value of a variant as TeX: exactly, as decimals, or as a working."""

import re
from collections.abc import Mapping

from graders.evaluate import MOST_LISTED, Data, Held, Nested, Quantity, Working, flatten, to_decimal
from graders.exact import Approximate, Exact, Form, tree_of
from graders.syntax import ONE, Call, Name, Node, Num, as_tree, is_call, substitute, to_tex
from quizgen.problems.drawing.forms import decimals_of
from quizgen.problems.step_values import ExactWorksheet
from quizgen.templates.model import Step
from quizgen.templates.text import Insert

_FIGURES = 4
_MOST_TERMS = 10
_LONGEST_EXACT_TEX = 300
_LONGEST_EXACT_RESULT = 80
_LONG_NUMBER = re.compile(r"\d{8}")
_LONG_DECIMAL = re.compile(r"[1-9]\d{9}")
_DOTS = Name("...")
_BINDS_LEFT = re.compile(r"(?:[-+)]|\\(?:cdot|times|log|exp)|(?<![A-Za-z\\])[A-Za-z0-9])\s*$")
_BINDS_RIGHT = re.compile(
    r"\s*(?:[(A-Za-z]|\\(?:cdot|times|log|exp|left|beta|theta|mu|eta|lambda))"
)


class Typesetter:
    """Turns the values of one variant's steps into TeX."""

    def __init__(self, sheet: ExactWorksheet, symbols: Mapping[str, str]) -> None:
        self.sheet = sheet
        self.symbols = {**symbols, _DOTS.name: r"\cdots"}

    def tex(self, tree: Node) -> str:
        return to_tex(tree, self.symbols)

    def trees(self, insert: Insert, step: Step) -> Nested[Node]:
        """A tree for a single value, and nested lists of trees for a vector or a matrix."""
        if insert.style == "working":
            return self.working(step, insert.figures)
        if insert.style == "formula":
            return step.expression.tree if step.expression else Name(step.name)
        figures = (insert.figures or _FIGURES) if insert.style == "decimal" else None
        return _written(self.sheet.value(step), figures)

    def inserted(self, insert: Insert, step: Step) -> str:
        if insert.style == "result":
            value = self.sheet.value(step)
            figures = insert.figures
            return self.result(value, as_tree(_written(value, figures)) if figures else None)
        tree = as_tree(self.trees(insert, step))
        return self._fitted(tree, insert) if insert.in_maths else self.tex(tree)

    def result(self, value: Nested[Form], rounded: Node | None = None) -> str:
        """The exact value if it is short, then its decimal value if that says more."""
        entries = [entry for entry in flatten(value) if isinstance(entry, Exact)]
        if len(entries) < len(flatten(value)):
            return self.tex(_with_short_constants(tree_of(value), _FIGURES))
        exact, rounded = tree_of(value), rounded or decimals_of(value, _FIGURES)
        decimal = to_tex(rounded)
        if Approximate in map(type, entries):
            return rf"\approx {decimal}"
        if rounded == exact:
            return decimal
        rationals = [entry.rational for entry in entries]
        if all(x is not None for x in rationals) and rationals == Quantity(rounded).entries():
            return decimal if (shown := to_tex(exact)) == decimal else f"{shown} = {decimal}"
        short = sum(entry.size for entry in entries) <= _LONGEST_EXACT_RESULT
        short = short and all(len(entry.terms) <= _MOST_TERMS // 2 for entry in entries)
        if short and not _LONG_NUMBER.search(shown := to_tex(exact)):
            return rf"{shown} \approx {decimal}"
        return rf"\approx {decimal}"

    def working(self, step: Step, figures: int | None = None) -> Nested[Node]:
        """The step's own formula, with the values of its inputs put in."""
        if step.expression is None:
            return _written(self.sheet.value(step), figures)
        tree = step.expression.tree
        held = {name: self.sheet.held(source) for name, source in step.inputs.items()}
        # Fits and long columns of data keep their names.
        short = {n: self.sheet.maths.listed(x) for n, x in held.items() if not self._is_long(x)}
        is_long = len(short) < len(held) or self._is_long(self.sheet.held(step))
        working = Working(self.sheet.maths.budget)
        match tree:
            case Call("index", (Name(vector), *_)) if not is_long:
                # One entry of a vector step shows that entry's working.
                whole = self.working(step.inputs[vector], figures)
                if not isinstance(whole, list) and not self.has_unknown_length(step):
                    return _written(self.sheet.value(step), figures)
                inputs = {name: _written(value) for name, value in short.items()}
                return working.evaluate(tree, inputs | {vector: whole})
        inputs = {name: _written(value, figures) for name, value in short.items()}
        if is_long or self.has_unknown_length(step):
            return substitute(tree, {name: as_tree(value) for name, value in inputs.items()})
        return _shortened(working.evaluate(tree, inputs))

    def _is_long(self, value: Held[Form]) -> bool:
        """Beside columns of data, an exact vector such as zeros(n) is one of them."""
        if isinstance(value, list) and len(value) > MOST_LISTED:
            return any(isinstance(drawn, Data) for drawn in self.sheet.values.values())
        return isinstance(value, Data)

    def has_unknown_length(self, step: Step) -> bool:
        """Whether it works on a vector of variables, which has no entries to put in."""
        held = map(self.sheet.held, step.inputs.values())
        return any(not isinstance(x, Data) and self.sheet.maths.is_array(x) for x in held)

    def _fitted(self, tree: Node, insert: Insert) -> str:
        """Brackets where the text around would change the meaning: never `+ -3` or `-2^2`."""
        tex = self.tex(tree)
        if tree == ONE and insert.after[:1].isalpha():
            return ""
        is_base = insert.after.lstrip()[:1] in ("^", "!")
        bound_left = _BINDS_LEFT.search(insert.before)
        is_scaled = bound_left and not insert.before.rstrip().endswith("+")
        if (
            (is_base and isinstance(tree, Call) and tree.op != "vector")
            or (bound_left and tex.startswith("-"))
            or (is_call(tree, "+") and (is_scaled or _BINDS_RIGHT.match(insert.after)))
        ):
            return rf"\left({tex}\right)"
        # A space keeps `<<mu>>x` from running into a command's name.
        return f"{tex} " if insert.after[:1].isalpha() else tex


def _written(value: Nested[Form], figures: int | None = None) -> Nested[Node]:
    """To so many figures. Without them, exactly, if it has an exact form that is short."""
    if isinstance(value, list):
        return [_written(entry, figures) for entry in value]
    if not isinstance(value, Exact):
        return _with_short_constants(value, figures or _FIGURES)
    if figures is None and isinstance(value, Approximate):
        figures = _FIGURES
    if figures is None and (len(value.terms) > _MOST_TERMS or value.size > _LONGEST_EXACT_TEX):
        figures = _FIGURES + 2
    return value.tree if figures is None else decimals_of(value, figures)


def _with_short_constants(formula: Node, figures: int) -> Node:
    """A fitted line's coefficients are stored to more figures than anyone wants to read."""
    if isinstance(formula, Call):
        return Call(formula.op, tuple(_with_short_constants(arg, figures) for arg in formula.args))
    if isinstance(formula, Num) and _LONG_DECIMAL.search(formula.decimal.replace(".", "")):
        return to_decimal(formula.value, figures=figures)
    return formula


def _shortened(value: Nested[Node]) -> Nested[Node]:
    """With dots for the middle of a long sum or product."""
    if isinstance(value, list):
        return [_shortened(entry) for entry in value]
    if not isinstance(value, Call):
        return value
    args = value.args
    if value.op in ("+", "*") and len(args) > _MOST_TERMS:
        args = (*args[:3], _DOTS, args[-1])
    return Call(value.op, tuple(as_tree(_shortened(arg)) for arg in args))
