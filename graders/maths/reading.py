"""Reads a whole piece of text: an author's expression, or an answer with its label and chain."""

import re
from collections.abc import Collection
from typing import NamedTuple

from graders.maths.clean import clean
from graders.maths.errors import ReadError
from graders.maths.functions import FUNCTIONS
from graders.maths.lists import with_separators
from graders.maths.parser import Parser
from graders.maths.scope import Scope, canonical
from graders.maths.tokens import literal
from graders.maths.tree import Call, Node, negate

MAX_LENGTH = 2000

_PLAIN = re.compile(r"(-?)([0-9]{1,40}(?:\.[0-9]{1,40})?(?:e[-+]?[0-9]{1,3})?)")
_LABEL = re.compile(r"([^=≈]{1,60}?)(?:=|≈|\\approx|<-|:)")
_WITH_ARGUMENTS = re.compile(r"([^(]+)\(.*\)")


class Reading(NamedTuple):
    """The sides of `a = b ≈ c`, and the places where another reading was possible."""

    sides: tuple[Node, ...]
    doubts: tuple[int, ...] = ()


def parse(text: str, scope: Scope, limit: int = MAX_LENGTH) -> Node:
    """An author's expression or a reference solution."""
    parser = Parser(cleaned(text, limit), scope, True)
    node = parser.whole()
    if parser.kind != "end":
        parser.unexpected()
    return node


def read_answer(
    text: str,
    scope: Scope,
    *,
    lists: bool = False,
    labels: Collection[str] = (),
    decimal_comma: bool = False,
    leanings: Collection[int] = (),
    limit: int = MAX_LENGTH,
) -> Reading:
    if plain := _PLAIN.fullmatch(text):
        number = literal(plain[2])
        return Reading((negate(number) if plain[1] else number,))
    text = cleaned(text, limit)
    if labels:
        text = _without_labels(text, labels)
    if lists:
        text = with_separators(text)
    # Where semicolons separate the entries, commas are decimal.
    parser = Parser(text, scope, lists, decimal_comma or (lists and ";" in text), leanings)
    parser.accept("=")
    sides = [parser.whole()]
    while parser.accept("="):
        sides.append(parser.whole())
    return Reading(tuple(sides), parser.doubts)


def entries(node: Node) -> tuple[Node, ...] | None:
    return node.args if type(node) is Call and node.op == "vector" else None


def cleaned(text: str, limit: int) -> str:
    if len(text) <= limit:
        plain = clean(text)
        if not plain:
            raise ReadError("Nothing was entered.", advice="Type a number or an expression.")
        # One character may stand for many.
        if len(plain) <= limit or len(plain) <= 2 * len(text):
            return plain
    raise ReadError(f"This is longer than {limit:,} characters.", advice="Write it shorter.")


def _without_labels(text: str, labels: Collection[str]) -> str:
    known = {_label_stem(label) for label in labels}
    while (found := _LABEL.match(text)) and _label_stem(found[1]) in known:
        text = text[found.end() :].strip()
    return text


def _label_stem(label: str) -> str:
    """`ℓ(β)`, `\\ell(\\beta)`, `l(b)` and `l` are one label. `log(L)` keeps its argument."""
    stem = canonical(label.replace("\\ell", "l"))
    head = _WITH_ARGUMENTS.fullmatch(stem)
    if head and head[1].lower() not in ("ln", *FUNCTIONS) and not re.search(r"[-+*/^]", stem):
        stem = head[1]
    stem = re.sub(r"[()]|^(ln)", lambda m: "log" if m[1] else "", "l" if stem == "ell" else stem)
    # Capitals tell L from l, and log L from log l, but not one word from another.
    return stem.lower() if len(stem) > 4 and stem.isalpha() else stem
