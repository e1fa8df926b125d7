"""Compiles the expressions and texts of a YAML file, and collects every fault on the way."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from graders import ReadError
from graders.syntax import ZERO, Scope, Shape, parse
from quizgen.errors import Fault, Place, suggestion
from quizgen.templates.compiled import Condition
from quizgen.templates.compiling.listings import LISTINGS, with_named_set, with_vectors
from quizgen.templates.model import Expression, calls_in
from quizgen.templates.random_functions import RANDOM, RANDOM_FUNCTIONS
from quizgen.templates.text import Reference, Text, compile_text
from quizgen.yaml_file import Route, YamlFile

_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
_RESERVED = ("and", "e", "i", "inf", "not", "or", "pi")


def scope_of(shapes: Mapping[str, Shape | None]) -> Scope:
    """These names, and every function that an author may call."""
    return Scope(shapes, author=True, extra_functions=(*RANDOM_FUNCTIONS, *LISTINGS))


@dataclass(frozen=True)
class Compiler:
    """Compiles the values under one `route` of a file. Its methods take the rest of the route.

    The compilers that are made from one add to the same lists.
    """

    file: YamlFile
    scope: Scope
    faults: list[Fault]
    # The names of the wordings, tables and figures.
    references: Collection[str] = ()
    route: Route = ()
    # Faults in a text alone leave the keys fit to be checked.
    faults_in_texts: list[Fault] = field(default_factory=list)
    # What must have a value in every variant.
    needed: list[Expression | Reference] = field(default_factory=list)
    # Each text as it was written, by its whole route.
    prose: dict[Route, str] = field(default_factory=dict)

    def at(self, *route: str | int) -> Self:
        return replace(self, route=(*self.route, *route))

    def optional(self) -> Self:
        """For expressions that need have no value, such as a mistake's."""
        return replace(self, needed=[])

    def with_name(self, name: str) -> Self:
        """For expressions in one more name, which gets its value only when they are used."""
        return replace(self.optional(), scope=scope_of({name: (), **self.scope.shapes}))

    def place(self, *route: str | int, line_within: int = 0) -> Place:
        return self.file.place(*self.route, *route, line_within=line_within)

    def fault(self, message: str, *route: str | int, line_within: int = 0) -> None:
        self.faults.append(Fault(self.place(*route, line_within=line_within), message.strip()))

    def check_new_names(self, names: Iterable[str], *route: str) -> None:
        for name in names:
            if not _NAME.fullmatch(name) or name in _RESERVED:
                advice = f"Use letters, digits and _, and not {', '.join(_RESERVED)}."
                self.fault(f'"{name}" cannot be a name. {advice}', *route, name)

    def check_among(
        self, names: Iterable[str], known: Collection[str], noun: str, *route: str
    ) -> None:
        for name in names:
            if name not in known:
                self.fault(f'"{name}" is not {noun}. {suggestion(name, known)}', *route, name)

    def check_declared(self, names: Iterable[str], *route: str) -> None:
        self.check_among(names, self.scope.shapes, "a name in this template", *route)

    def parse(self, source: str, place: Place) -> Expression:
        try:
            tree = parse(with_named_set(source), self.scope)
        except ReadError as error:
            self.faults.append(Fault(place, str(error)))
            return Expression(ZERO, place)
        if self.route[:1] != ("draw",) and RANDOM & calls_in(tree):
            self.faults.append(Fault(place, "Random values belong under draw. Name one there."))
        self.needed.append(expression := with_vectors(tree, place))
        return expression

    def expression(self, source: str, *route: str | int) -> Expression:
        return self.parse(source, self.place(*route))

    def expressions(self, sources: Iterable[str], *route: str) -> tuple[Expression, ...]:
        return tuple(self.expression(source, *route, k) for k, source in enumerate(sources))

    def named(self, sources: Mapping[str, str], *route: str) -> dict[str, Expression]:
        return {name: self.expression(source, *route, name) for name, source in sources.items()}

    def condition(self, source: str, *route: str) -> Condition:
        truth = _TRUTHS.get(source.strip().lower())
        return self.expression(source, *route) if truth is None else truth

    def text(self, source: str, *route: str | int) -> Text:
        before = len(self.faults)
        if source.count("<<") != len(re.findall(r"<<.+?>>", source, re.DOTALL)):
            self.fault("A << is never closed. Add >>.", *route)
        text = compile_text(
            source, lambda line: self.place(*route, line_within=line), self.parse, self.references
        )
        self.faults_in_texts.extend(self.faults[before:])
        self.needed.extend(piece for piece in text if isinstance(piece, Reference))
        self.prose[*self.route, *route] = source
        return text

    def texts(self, sources: Iterable[str], *route: str) -> tuple[Text, ...]:
        return tuple(self.text(source, *route, k) for k, source in enumerate(sources))
