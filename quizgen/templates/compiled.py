"""A template that has been read and checked, ready to draw problems from."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from graders import Kind
from graders.syntax import Call, Name, Scope, entries
from quizgen.errors import Place
from quizgen.templates.materials.compiled import Materials
from quizgen.templates.model import Expression, Mistake, Model, NoSuchPlan, Slip, Step
from quizgen.templates.random_functions import axes_of, is_approximate
from quizgen.templates.records import PartRecord, TemplateRecord, topic_of
from quizgen.templates.text import Insert, Reference, Text
from quizgen.yaml_file import YamlFile

# true or false, or an expression that each draw decides.
Condition = bool | Expression

_MOST_SLIPS_IN_PAIRS = 16


class WrongWay(NamedTuple):
    """The step that an answer becomes under one slip or two, and the ids of their mistakes."""

    slips: tuple[Slip, ...]
    step: Step
    mistakes: tuple[str, ...]


@dataclass(frozen=True)
class Wording:
    """One entry of a template's `texts`, and the condition under which it may be used."""

    when: Condition
    fields: Mapping[str, Text]


@dataclass(frozen=True)
class Column:
    """A column of a table. A matrix of cells makes several."""

    header: Text
    cells: Insert | tuple[Text, ...]


@dataclass(frozen=True)
class OptionTemplate:
    """An option of a choice, before any values are put in."""

    text: Text
    why: Text
    right: Condition
    when: Condition
    mistakes: Mapping[str, Condition]

    @cached_property
    def wrong(self) -> Condition:
        """The opposite of `right`, for judging by a student's own values what they left out."""
        if isinstance(self.right, bool):
            return not self.right
        return Expression(Call("not", (Call("all", (self.right.tree,)),)), self.right.place)


@dataclass(frozen=True, eq=False)
class PartTemplate:
    """A part, before any values are put in."""

    id: str
    record: PartRecord
    place: Place
    ask: Text
    # None for options and words. An interval or a set is a vector here.
    answer: Expression | None
    options: tuple[OptionTemplate, ...] = ()
    hints: tuple[Text, ...] = ()
    exposes: tuple[tuple[str, ...], ...] = ()
    # The parts that it follows, and those that they follow.
    follows: tuple[str, ...] = ()
    # None where the value of `answer` decides: a number, a vector or a formula.
    kind: Kind | None = None
    # -1 for an interval with no lower end, 1 for no upper. `answer` has the other end twice.
    unbounded: int = 0
    # An absolute tolerance that each draw works out.
    margin: Expression | None = None
    # The accepted words, or a model answer.
    accepted: tuple[Text, ...] = ()
    rejected: tuple[Text, ...] = ()
    rubric: tuple[Text, ...] = ()

    @property
    def has_width(self) -> bool:
        """Whether it asks for an interval with two ends."""
        return self.kind == "interval" and not self.unbounded

    @property
    def mistakes_in_options(self) -> list[str]:
        return [mistake for option in self.options for mistake in option.mistakes]

    @property
    def steps_answered(self) -> list[tuple[str, int]]:
        """The steps that it asks for, each with its position in a vector of steps, or 0."""
        if self.answer is None:
            return []
        if isinstance(self.answer.tree, Name):
            return [(self.answer.tree.name, 0)]
        listed = enumerate(entries(self.answer.tree) or (), start=1)
        return [(entry.name, position) for position, entry in listed if isinstance(entry, Name)]


@dataclass(frozen=True, eq=False, repr=False)
class CompiledTemplate:
    """A checked template: its model, its texts and its parts, with nothing drawn yet."""

    id: str
    record: TemplateRecord
    # Its own file, then its model's.
    files: tuple[YamlFile, ...]
    # The files that it is made from, by their names in the bank. Assignments freeze these.
    sources: Mapping[str, bytes]
    variable_scope: Scope
    model: Model
    draws: Mapping[str, Expression]
    domains: Mapping[str, Text]
    require: tuple[Expression, ...]
    identities: tuple[tuple[Expression, Expression], ...]
    constraints: tuple[Expression, ...]
    mistakes: Mapping[str, Mistake]
    slips: tuple[Slip, ...]
    symbols: Mapping[str, str]
    captions: Mapping[str, str]
    texts: Mapping[str, tuple[Wording, ...]]
    tables: Mapping[str, tuple[Column, ...]]
    question: Text
    parts: Mapping[str, PartTemplate]
    hints: tuple[Text, ...]
    solution: Text
    materials: Materials
    _ways: dict[tuple[Expression, int], list[WrongWay]] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"{type(self).__name__}(id={self.id!r})"

    @property
    def file(self) -> YamlFile:
        return self.files[0]

    @property
    def title(self) -> str:
        return self.record.title

    @property
    def topic(self) -> str:
        return topic_of(self.id, self.record)

    @cached_property
    def possible_mistakes(self) -> tuple[str, ...]:
        """The ids of the mistakes that some draw may expose."""
        found = (id for part in self.parts.values() for id in self.mistakes_possible_in(part))
        return tuple(dict.fromkeys(found))

    def mistakes_possible_in(self, part: PartTemplate) -> list[str]:
        answer = part.answer
        ways = self.wrong_ways(answer) if answer and self.model.step_for(answer) else []
        return [*part.mistakes_in_options, *(way.mistakes[0] for way in ways)]

    @cached_property
    def data_names(self) -> set[str]:
        """The draws that come from R's random functions or a file. Others always stay exact."""
        names = set(self.materials.sampled_draws())
        for name, expression in self.draws.items():
            step = self.model.right.of(expression)
            if any(x.name in names for x in step.drawn) or any(map(is_approximate, step.calls)):
                names.add(name)
        return names

    @cached_property
    def texts_in_options(self) -> set[str]:
        """The names of the wordings that some option's text uses, directly or through another."""
        found: set[str] = set()
        pending = [option.text for part in self.parts.values() for option in part.options]
        for text in pending:
            for name in {piece.name for piece in text if isinstance(piece, Reference)} - found:
                found.add(name)
                pending += [t for entry in self.texts.get(name, ()) for t in entry.fields.values()]
        return found

    @cached_property
    def listed_pairs(self) -> set[frozenset[str]]:
        """The pairs of mistakes that some part exposes."""
        listed = (together for part in self.parts.values() for together in part.exposes)
        return {frozenset(together) for together in listed if len(together) == 2}

    @cached_property
    def drawn_sizes(self) -> set[str]:
        """The drawn names that give the length of another drawn value."""
        sizes = (size for draw in self.draws.values() for _, size in axes_of(draw.tree))
        return {size.name for size in sizes if isinstance(size, Name)}

    def draws_behind(self, expression: Expression) -> set[str]:
        """The drawn names that its value depends on."""
        return {step.name for step in self.model.right.of(expression).drawn}

    def wrong_ways(self, answer: Expression, size: int = 1) -> list[WrongWay]:
        """The single slips that change an answer or, with size 2, the pairs in which both do."""
        if (answer, size) not in self._ways:
            ways = self._singles(answer) if size == 1 else self._pairs(answer)
            self._ways[answer, size] = ways
        return self._ways[answer, size]

    def steps_under(self, answer: Expression, mistakes: tuple[str, ...]) -> list[Step]:
        """What an answer becomes under each form of one mistake, or of a pair."""
        wanted = mistakes, mistakes[::-1]
        return [w.step for w in self.wrong_ways(answer, len(mistakes)) if w.mistakes in wanted]

    def _singles(self, answer: Expression) -> list[WrongWay]:
        right = self.model.right.of(answer)
        ways = self._tried(answer, ((slip,) for slip in self.slips))
        # Of a mistake's several forms, the one made in this very step is the typical one.
        ways.sort(key=lambda way: dict(way.slips[0].replace).keys().isdisjoint(answer.names))
        order = list(self.mistakes)
        ways.sort(key=lambda way: order.index(way.mistakes[0]))
        return [way for way in ways if way.step is not right]

    def _pairs(self, answer: Expression) -> list[WrongWay]:
        singles = self.wrong_ways(answer)[:_MOST_SLIPS_IN_PAIRS]
        steps = {way.step for way in singles}
        pairs = (a.slips + b.slips for a, b in combinations(singles, 2) if a.mistakes != b.mistakes)
        return [way for way in self._tried(answer, pairs) if way.step not in steps]

    def _tried(self, answer: Expression, sets: Iterable[tuple[Slip, ...]]) -> list[WrongWay]:
        ways = []
        for slips in sets:
            with suppress(NoSuchPlan):
                plan = self.model.plan(change for slip in slips for change in slip.replace)
                ways.append(WrongWay(slips, plan.of(answer), tuple(s.mistake for s in slips)))
        return ways
