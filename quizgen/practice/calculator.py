"""The calculator. It knows the values that a question shows, and none of its steps or keys."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from graders import LONGEST_REFERENCE, MathsError, MathsReader, ReadError, Rules, TooHard, syntax
from graders.evaluate import (
    ANSWER_BUDGET,
    Balls,
    Budget,
    Data,
    DataArray,
    Held,
    Quantity,
    Real,
    Reals,
    shape_of,
    to_decimal,
    with_enough_precision,
)
from graders.syntax import (
    ALLOWABLE,
    Call,
    Name,
    Node,
    Scope,
    Shape,
    canonical,
    entries,
    free_names,
    to_text,
)
from quizgen.practice.work import KeptResult
from quizgen.problems.problem import Problem
from quizgen.problems.stored_values import Stored, parse_value, stored_values
from quizgen.templates.compiled import CompiledTemplate
from quizgen.templates.text import Insert, Reference, Text

# Results are kept to more digits than an answer gets, and an answer gets more than are shown.
_FIGURES, _ANSWER_FIGURES, _KEPT_FIGURES = 6, 15, 30
_LONGEST_WORKING = 1000
# A distribution's function would do a question's whole job, so `ans` may not bring one in.
_WITHHELD = {prefix + family for prefix in "dpq" for family in syntax.DISTRIBUTION_PARAMETERS}
_FUNCTIONS = ALLOWABLE | {"ones", "zeros", "columns", "diag", "solve", "inverse"}
# In `ans = 14` it is only a label.
_ANS = re.compile(r"(?<![^\W\d])(?!^ans\s*[=:≈])ans\b", re.IGNORECASE)
_NAMING = re.compile(r"\s*([^\W\d_]\w{0,20})\s*(?:=|<-)(.*)")


class Calculation(NamedTuple):
    """How a line was read, its rounded value, and what to keep of it under each name."""

    reading: Node
    shown: Node
    results: Mapping[str, KeptResult]


class Calculator:
    """Works out expressions in a problem's given values and the student's earlier results."""

    def __init__(self, problem: Problem, results: Mapping[str, KeptResult]) -> None:
        shown = _shown_names(problem.template)
        texts = {name: text for name, text in problem.values.items() if name in shown}
        values = stored_values(problem.template, texts)
        self.given = {
            n: x for n, x in values.items() if isinstance(x, DataArray) or not free_names(x)
        }
        self.results = results
        # A fit or a long column is kept as its formula in the given values.
        known = Scope(dict.fromkeys(self.given), author=True)
        self.kept = {n: syntax.parse(x.value, known, LONGEST_REFERENCE) for n, x in results.items()}
        self.values = self.given | self.kept

    @property
    def scope(self) -> Scope:
        return Scope({name: _shape(tree) for name, tree in self.values.items()}, allow=_FUNCTIONS)

    def given_texts(self) -> dict[str, str]:
        """A long column is described, not listed."""
        return {
            name: _described(x) if isinstance(x, DataArray) else to_text(x)
            for name, x in self.given.items()
        }

    def evaluate(self, text: str) -> Calculation:
        """The result is named `ans`, and also x after `x = `. Raises ReadError."""
        name = "ans"
        if naming := _NAMING.fullmatch(text.strip()):
            name, text = canonical(naming[1]), naming[2]
            if name in map(canonical, self.given) or name in Scope({}).words:
                raise ReadError(f"{naming[1]} has a meaning already.", advice="Pick another name.")
        sides = MathsReader(self.scope, lists=True).read(text).sides
        if len(sides) > 1:
            raise ReadError("Only a name can stand before =.", advice="Give one expression.")
        try:
            value, shown = self._kept_and_shown(sides[0])
        except MathsError as error:
            raise ReadError(f"This {error}.") from None
        earlier = {n: kept for n, kept in self.results.items() if n in free_names(sides[0])}
        functions = {node.op for node in syntax.walk(sides[0]) if isinstance(node, Call)}
        functions.update(*(kept.functions for kept in earlier.values()))
        kept = KeptResult(to_text(value), self._working(sides[0], earlier), (*sorted(functions),))
        return Calculation(sides[0], shown, {name: kept, "ans": kept})

    def _kept_and_shown(self, tree: Node) -> tuple[Node, Node]:
        held = with_enough_precision(
            lambda bits: self._held(tree, Balls(Budget(ANSWER_BUDGET), bits))
        )
        if not isinstance(held, Data):
            value = to_decimal(self._value(tree), figures=_KEPT_FIGURES)
            # Rounding the kept value, which is exact, gives exp(log 2) as 2 and not 2.00000.
            return value, to_decimal(self._value(value), figures=_FIGURES)
        formula = syntax.substitute(tree, self.kept)
        if len(to_text(formula)) > _LONGEST_WORKING:
            raise TooHard("is built on too many earlier results to keep")
        return formula, Name(_described(held))

    def with_ans(self, answer: str, rules: Rules, exact: bool) -> str:
        """`answer` with the last result in place of `ans`. Raises ReadError.

        An `exact` answer gets the working, so that the part's rules judge it as if it were typed.
        """
        if not rules.is_maths or "ans" in rules.declared.scope.shapes or not _ANS.search(answer):
            return answer
        if not (kept := self.results.get("ans")):
            raise ReadError("There is no ans yet.", advice="It is the last result of :calc.")
        withheld = (op for op in kept.functions if op in _WITHHELD and op not in rules.allow)
        if banned := next(filter(rules.forbids, kept.functions), None) or next(withheld, None):
            raise ReadError(f"ans comes from {banned}, which is not allowed in this answer.")
        if exact and not kept.working:
            raise ReadError("ans is rounded, and this answer must be exact.")
        if _shape(self.kept["ans"]) is None:
            raise ReadError("ans is a fit or a column of data.", advice="Take a value from it.")
        decimal = to_decimal(self._value(Name("ans")), figures=_ANSWER_FIGURES)
        text = kept.working if exact else to_text(decimal)
        return text if _ANS.fullmatch(answer) else _ANS.sub(lambda _: f"({text})", answer)

    def _working(self, tree: Node, earlier: Mapping[str, KeptResult]) -> str:
        if not all(kept.working for kept in earlier.values()):
            return ""
        workings = {name: parse_value(kept.working) for name, kept in earlier.items()}
        given = {n: x for n, x in self.given.items() if not isinstance(x, DataArray)}
        whole = syntax.substitute(tree, given | workings)
        if free_names(whole) or any(
            isinstance(x, Call) and x.op in ALLOWABLE for x in syntax.walk(whole)
        ):
            return ""
        text = to_text(whole)
        return text if len(text) <= _LONGEST_WORKING else ""

    def _held(self, tree: Node, balls: Balls) -> Held[Real]:
        used = {name: self.values[name] for name in free_names(tree) & self.values.keys()}
        held = {n: x if isinstance(x, DataArray) else self._held(x, balls) for n, x in used.items()}
        return balls.held(tree, held)

    def _value(self, tree: Node) -> Reals:
        def compute(balls: Balls) -> Reals:
            return balls.listed(self._held(tree, balls))

        return Quantity(compute, Budget(ANSWER_BUDGET)).approximately()


def _described(data: Data) -> str:
    return f"[{len(data.floats):,} rows]" if isinstance(data, DataArray) else "a fitted model"


def _shape(tree: Stored) -> Shape | None:
    """None for what is kept as a formula."""
    if isinstance(tree, DataArray):
        return shape_of(tree)
    listed = entries(tree)
    if listed:
        return (len(listed), *(_shape(listed[0]) or ()))
    return (
        None if free_names(tree) or any(map(syntax.is_approximate_call, syntax.walk(tree))) else ()
    )


def _shown_names(template: CompiledTemplate) -> set[str]:
    """A template may draw values that it hides, such as the true parameter or a planted error."""

    def names(text: Text | Insert) -> Iterator[str]:
        for piece in (text,) if isinstance(text, Insert) else text:
            if isinstance(piece, Insert):
                yield from piece.expression.names
            elif isinstance(piece, Reference):
                for wording in template.texts.get(piece.name, ()):
                    yield from names(wording.fields.get(piece.field, ()))
                for column in template.tables.get(piece.name, ()):
                    yield from names(column.cells) if isinstance(column.cells, Insert) else ()

    parts = template.parts.values()
    keys = {p.answer.tree.name for p in parts if p.answer and isinstance(p.answer.tree, Name)}
    in_texts = {n for text in (template.question, *(p.ask for p in parts)) for n in names(text)}
    columns = (x.tree for file in template.materials.data.values() for x in file.values())
    return (in_texts | {tree.name for tree in columns if isinstance(tree, Name)}) - keys
