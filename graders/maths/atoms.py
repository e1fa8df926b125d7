"""Reads numbers and names, whose many spellings span several tokens."""

import re
from collections.abc import Collection
from typing import NoReturn

from flint import fmpq

from graders.maths.cursor import Cursor
from graders.maths.scope import Scope
from graders.maths.tokens import INDEX_LETTERS, literal
from graders.maths.tree import PI, TEN, Call, E, Name, Node, Num, rational

_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:(?:,\d{3}){2,}(?:\.\d+)?|,\d{3}\.\d+)(?![\d,])")
_DECIMAL_COMMA = re.compile(r"(?:\d+|[1-9]\d{0,2}\.\d{3}),\d+(?:[eE][-+]?\d+)?(?![\d.]|,\d)")
_EITHER_COMMA = re.compile(r"[1-9]\d{0,2},\d{3}")
_SCIENTIFIC = re.compile(r"([\d.]+)e([-+]?\d{1,3})")
_MEANT_SCIENTIFIC = re.compile(r"\s*e\s*\^?\s*[({]?([-+]?)\s*(\d{1,3})[)}]?\s*$")


class AtomReader(Cursor):
    def __init__(
        self, text: str, scope: Scope, leanings: Collection[int], decimal_comma: bool
    ) -> None:
        super().__init__(text, scope, leanings)
        self.decimal_comma = decimal_comma
        self.commas_separate = scope.author
        # Undeclared letters, with their first places. Each must turn out to be an index.
        self.letters: dict[str, int] = {}

    def number(self) -> Node:
        if self.tokens[self.at + 1][0] == "," and (joined := self._number_with_comma()):
            return joined
        node: Node = self.tokens[self.at][1]
        if type(node) is Num and node.decimal and (other := self._other_exponent(node)):
            return other
        self.take()
        if (
            self.kind == "word"
            and self.tokens[self.at][1] in ("x", "X")
            and self.peek() == "number"
        ):
            self.tokens[self.at] = ("*", None)
            self.kind = "*"
        return node

    def _other_exponent(self, node: Num) -> Node | None:
        """2e-4 meant as 2e^-4, or 3.5e^-2 meant as 3.5e-2."""
        if found := _SCIENTIFIC.fullmatch(node.decimal):
            if self.leans():
                self.take()
                return Call("*", (literal(found[1]), Call("exp", (rational(fmpq(int(found[2]))),))))
        elif self.tokens[self.at + 1][1] is E:
            found = _MEANT_SCIENTIFIC.match(self.text, self.starts[self.at + 1])
            if found and self.leans():
                self.jump(len(self.tokens) - 1)
                power = rational(fmpq(int(found[1] + found[2])))
                return Call("*", (node, Call("^", (TEN, power))))
        return None

    def _number_with_comma(self) -> Node | None:
        start = self.starts[self.at]
        found = _DECIMAL_COMMA.match(self.text, start)
        if self.commas_separate and not self.decimal_comma and not (found and self.leans()):
            return None
        if found:
            digits = found[0].replace(".", "").replace(",", ".")
            if _EITHER_COMMA.fullmatch(found[0]) and not (
                self.decimal_comma or self.at in self.leanings
            ):
                self.ambiguous(digits, digits.replace(".", ""), self.at + 1)
        elif not self.decimal_comma and (found := _THOUSANDS.match(self.text, start)):
            digits = found[0].replace(",", "")
        else:
            return None
        while self.starts[self.at] < found.end():
            self.take()
        return literal(digits)

    def name(self) -> Node:
        first, kind = self.at, self.kind
        value = self.take()
        if kind == "name" and self.kind not in ("_", "number", "word"):
            if value is PI and self.kind == "(" and self.peek() == ")":
                self.jump(self.at + 2)
            return value  # type: ignore[no-any-return]
        if kind == "word":
            return self.subscripted(value, None, first)
        return self.subscripted(value.name if type(value) is Name else "", value, first)

    def subscripted(self, stem: str, node: Node | None, first: int) -> Node:
        """The name `stem`, with any subscript that follows. `node` is its meaning alone."""
        before = self.at
        marked = self.accept("_")
        if marked or (stem and self._index_adjoins()):
            parts = self._subscript_parts()
            if found := self._with_subscript(stem, node, parts, marked):
                return found
            if marked:
                self.unknown(self.source(first), first)
            if node is not None and parts[0].isdigit() and self.kind != "^":
                self.ambiguous(f"{stem}*{parts[0]}", f"{stem}^{parts[0]}", before)
            self.jump(before)
        if node is not None:
            return node
        if stem == "E" and self.kind == "^":
            return E
        if len(stem) > 1:
            self.unknown(stem, first)
        self.letters.setdefault(stem, first)
        return Name(stem)

    def _index_adjoins(self) -> bool:
        kind, value = self.tokens[self.at]
        return (kind == "number" or (kind == "word" and value in INDEX_LETTERS)) and self.is_tight()

    def _subscript_parts(self) -> list[str]:
        closer = {"{": "}", "(": ")"}.get(self.kind)
        if closer is None:
            if self.kind not in ("name", "word", "number"):
                self.fail("A subscript is missing here.", "Write it as in y_i or beta_0.")
            self.take()
            return [self.source(self.at - 1)]
        self.take()
        parts = []
        while not self.accept(closer):
            if self.kind not in ("name", "word", "number", ","):
                self.fail("I cannot read this subscript.", "Write y_i, or y[i + 1] to calculate.")
            self.take()
            parts.append(self.source(self.at - 1))
        return [part.lstrip("\\") for part in parts if part != ","] or [""]

    def _with_subscript(
        self, stem: str, node: Node | None, parts: list[str], marked: bool
    ) -> Node | None:
        names, shapes = self.scope.names, self.scope.shapes
        joined = "".join(parts)
        if declared := names.get(f"{stem}_{joined}") or names.get(stem + joined):
            return declared if joined else None
        if node is None and len(shapes.get(stem.upper()) or ()) == 2:
            node = Name(stem.upper())
        if not isinstance(node, Name):
            return None
        rank = self.scope.rank(node)
        if rank == 0:
            # Textbooks write y_i for one observation, where the question says y.
            in_a_sum = bool(re.search("sum|prod|Σ|Π", self.text))
            is_index = joined in INDEX_LETTERS and joined not in shapes
            return node if is_index and (marked or (joined == "i" and not in_a_sum)) else None
        if rank == 2 and len(parts) == 1 and self._index_adjoins():
            parts = [*parts, *self._subscript_parts()]
        if rank == 2 and len(parts) == 1 and len(joined) == 2:
            parts = list(joined)
        if len(parts) > max(rank, 2 * (shapes[node.name] is None)):
            return None
        positions = [self._position(part) for part in parts]
        return Call("index", (node, *positions))

    def _position(self, text: str) -> Node:
        if text.isascii() and text.isdigit():
            return self.position_from(literal(text))
        if text in self.scope.shapes:
            return Name(text)
        if len(text) != 1:
            self.unknown(text, self.at - 1)
        self.letters.setdefault(text, self.at - 1)
        return Name(text)

    def position_from(self, node: Node) -> Node:
        if type(node) is Num and node.value == 0:
            self.fail("There is no entry 0.", "Entries are counted from 1.", self.at - 1)
        return node

    def unknown(self, word: str, at: int) -> NoReturn:
        ahead = next((k for k, _ in self.tokens[at:] if k in ("=", "+", "-", "end")), "end")
        if at == 0 and ahead == "=" and not self.scope.author:
            self.fail(f'"{word}" is not a label for this part.', 'Type only what follows "=".', at)
        self.fail(f'"{word[:40]}" has no meaning here.', self.scope.advice_for(word), at)
