"""The maths language: text to tree and back.

`parse` takes text through `clean`, `tokens` and `grammar` to a `tree`, with the names that a
`Scope` declares. `printing` and `tex` write a tree out. What a student may type around the maths,
such as a label, is left to `graders.reading`.
"""

from graders.functions import ALLOWABLE, CALCULUS, DISTRIBUTION_PARAMETERS, Function
from graders.syntax.grammar import parse
from graders.syntax.printing import to_text, to_unicode
from graders.syntax.scope import Scope, Shape, canonical
from graders.syntax.tex import to_tex
from graders.syntax.tree import (
    ONE,
    SEARCHES,
    ZERO,
    Call,
    Name,
    Node,
    Num,
    as_tree,
    entries,
    free_names,
    has_decimal,
    is_approximate_call,
    is_call,
    negate,
    rational,
    split_sign,
    substitute,
    walk,
)

__all__ = [
    "ALLOWABLE",
    "CALCULUS",
    "DISTRIBUTION_PARAMETERS",
    "ONE",
    "SEARCHES",
    "ZERO",
    "Call",
    "Function",
    "Name",
    "Node",
    "Num",
    "Scope",
    "Shape",
    "as_tree",
    "canonical",
    "entries",
    "free_names",
    "has_decimal",
    "is_approximate_call",
    "is_call",
    "negate",
    "parse",
    "rational",
    "split_sign",
    "substitute",
    "to_tex",
    "to_text",
    "to_unicode",
    "walk",
]
