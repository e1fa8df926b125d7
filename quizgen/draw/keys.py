"""Works out a part's key, and the wrong answer that each mistake leads to."""

from contextlib import suppress
from fractions import Fraction

from graders.answer import Answer
from graders.decimals import to_decimal
from graders.key import target_of
from graders.maths.algebra import tree_of
from graders.maths.balls import magnitude, with_enough_precision
from graders.maths.errors import MathsError
from graders.maths.printing import to_text
from graders.maths.tree import Call, Name, Node, free_names, walk
from graders.quantity import Quantity, paired
from graders.rules import Kind, Rules
from graders.tolerance import EXACT, tolerance_of
from quizgen.bank.model import Step
from quizgen.bank.template import PartTemplate
from quizgen.draw.variant import Unsuitable, blamed_on
from quizgen.draw.writer import Writer
from quizgen.errors import FileError
from quizgen.problem import Part

_LONGEST_KEY = 600


class PartKey:
    def __init__(self, part: PartTemplate, writer: Writer) -> None:
        assert part.answer is not None
        self.part, self.answer, self.writer = part, part.answer, writer
        self.variant, self.template = writer.variant, writer.template
        self.value = self.variant.value(part.answer)
        self.tree = tree_of(self.value)
        self.tolerance = tolerance_of(part.record.tolerance)
        self._wrong: dict[Step, Node | None] = {}
        # Steps that are wrong in method, but whose values this part would accept.
        self._passing: set[Step] = set()
        variables = self._variables()
        try:
            with blamed_on(part.answer.place):
                self.target, shape = target_of(self.tree, variables)
            self.rules = self._rules(variables, shape)
        except FileError:
            raise
        except ValueError as error:
            raise FileError.at(part.place, str(error)) from None

    def _variables(self) -> tuple[tuple[str, str], ...]:
        names, domains = self.part.record.variables, self.template.domains
        shapes = self.template.variable_scope.shapes
        self.allowed = {*names, *(size for name in names for size in shapes[name] or ())}
        if self.template.model.right.of(self.answer).symbolic:
            for name in sorted(free_names(self.tree) - self.allowed):
                message = f'The key depends on {name}. List it in this part\'s "variables".'
                raise FileError.at(self.answer.place, message)
        return tuple((name, self.writer.domain(domains[name])) for name in names if name in domains)

    def _rules(self, variables: tuple[tuple[str, str], ...], shape: tuple[int, ...]) -> Rules:
        record, answer = self.part.record, self.answer.tree
        kind: Kind = "formula" if variables else "vector" if shape else "number"
        names = [answer.name] if isinstance(answer, Name) else []
        symbols = [self.template.symbols[name] for name in names if name in self.template.symbols]
        labels = dict.fromkeys([*record.labels, self.part.id, *names, *symbols])
        return Rules(
            kind,
            variables,
            shape,
            tuple(
                label for label in labels if label not in self.allowed and not label[:1].isdigit()
            ),
            tuple(record.forbid),
            record.form,
            record.up_to,
            tuple(record.parameters),
        )

    def require_exposure(self) -> None:
        for together in self.part.exposes:
            ways = self.template.wrong_ways(self.answer, len(together))
            steps = [way.step for way in ways if set(way.mistakes) == set(together)]
            wrong = [self._wrong_answer(step) for step in steps]
            if not any(wrong) or not self._passing.isdisjoint(steps):
                place = self.template.file.place("parts", self.part.id, "exposes")
                raise Unsuitable.at(
                    place, f"{' + '.join(together)} is not exposed in {self.part.id}."
                )

    def _wrong_answer(self, step: Step) -> Node | None:
        """The step's value, if it has one that this part marks wrong even after rounding."""
        if step not in self._wrong:
            self._wrong[step] = None
            try:
                tree = tree_of(self.variant.sheet.value(step))
                if not step.symbolic or free_names(tree) <= self.allowed:
                    if self._is_marked_wrong(tree):
                        self._wrong[step] = tree
                    else:
                        self._passing.add(step)
            except MathsError:
                self.variant.sheet.maths.budget.spend(0)
        return self._wrong[step]

    def _is_marked_wrong(self, tree: Node) -> bool:
        key = self.target
        if not isinstance(key, Quantity):
            target_of(tree, self.rules.variables)
            return not Answer((tree,), self.rules, self.tolerance).matches(key)
        wrong, margin = Quantity.of(tree), self.tolerance.margin

        def is_far(precision: int) -> bool:
            # Rounding as far as the part allows moves a value by at most its own margin.
            return any(
                magnitude(a - b) > margin(a, precision) + margin(b, precision)
                for a, b in paired(key.at(precision), wrong.at(precision))
            )

        return with_enough_precision(is_far)

    def _decimals(self, value: Quantity) -> Node | None:
        """The value to the precision that the part asks for, unless it takes no decimals."""
        tolerance, approximate = self.tolerance, value.approximately()
        if tolerance is EXACT or self.rules.form == "exact":
            return to_decimal(approximate, figures=18) if self.rules.form == "decimal" else None
        if tolerance.places is not None:
            return to_decimal(approximate, places=tolerance.places)
        return to_decimal(approximate, figures=tolerance.figures + (tolerance.kind != "sf"))

    def _typed(self, tree: Node) -> str:
        """The tree as an answer that this part can read."""
        text = to_text(tree)
        if self.rules.kind == "formula":
            return text
        banned = self.rules.forbid and any(
            isinstance(n, Call) and n.op in self.rules.forbid for n in walk(tree)
        )
        if banned or self.rules.form == "decimal" or len(text) > _LONGEST_KEY:
            return to_text(self._decimals(Quantity.of(tree)) or tree)
        return text

    def finished(self) -> Part:
        mistakes: dict[str, str] = {}
        with blamed_on(self.answer.place):
            for way in self.template.wrong_ways(self.answer):
                if way.mistakes[0] not in mistakes and (tree := self._wrong_answer(way.step)):
                    with suppress(MathsError):
                        mistakes[way.mistakes[0]] = self._typed(tree)
            rounded = self._decimals(self.target) if isinstance(self.target, Quantity) else None
            return Part(
                id=self.part.id,
                prompt=self.writer.write(self.part.ask),
                points=Fraction(self.part.record.points),
                rules=self.rules,
                tolerance=self.part.record.tolerance,
                reference=to_text(self.tree),
                key=self._typed(self.tree),
                rounded=to_text(rounded) if rounded else "",
                shown_key=f"${self.writer.typesetter.result(self.value, rounded or self.tree)}$",
                mistakes=mistakes,
                hints=tuple(map(self.writer.write, self.part.hints)),
            )
