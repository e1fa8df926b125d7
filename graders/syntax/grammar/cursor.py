"""A position in a list of tokens, with all that the parser must remember there."""

import re
from collections.abc import Callable, Collection
from typing import NoReturn, TypeVar

from graders.errors import ReadError
from graders.syntax.scope import Scope
from graders.syntax.tokens import Token, tokenise
from graders.syntax.tree import Node

T = TypeVar("T")

MAX_DEPTH = 40
LEAVES = ("number", "name")
BIG_OPERATORS = {"Σ": "sum", "Π": "prod"}
BRACKETS = ("(", "[", "{")
CLOSERS = {"(": ")", "[": "]", "{": "}", "|": "|", "⟦": "⟧", "⌊": "⌋", "⌈": "⌉"}


class Cursor:
    """Steps through the tokens of one text.

    `lists` lets commas separate a vector's entries, and `decimal_comma` makes 3,307 a decimal.
    """

    def __init__(
        self,
        text: str,
        scope: Scope,
        parse_atom: Callable[["Cursor"], Node],
        lists: bool,
        decimal_comma: bool = False,
        alternatives: Collection[int] = (),
    ) -> None:
        self.text, self.scope, self.decimal_comma = text, scope, decimal_comma
        # Atoms and operators hold each other, so one of their modules cannot import the other.
        self.parse_atom = parse_atom
        self.tokens, self.starts = tokenise(text, scope)
        self.depth = 0
        self.jump(0)
        # The tokens at which the text has two natural readings, and those of them at which the
        # caller wants the second.
        self.ambiguities: list[int] = []
        self.alternatives = alternatives
        self.lists = self.commas_separate = lists or scope.author
        self.inside_bars = False
        # For each sum or product being read, its index, or "" where that is not known yet.
        # For any other total, its name.
        self.open_totals: list[str] = []
        # Undeclared letters, with their first places. Each must turn out to be an index.
        self.letters: dict[str, int] = {}
        # The single values that were written with an index, each with its letter.
        self.observations: list[tuple[Node, str]] = []
        # The places of the ellipses that no sum or product has yet accounted for.
        self.ellipses: list[int] = []

    @property
    def indices(self) -> list[str]:
        """The `open_totals` that are sums or products."""
        return [total for total in self.open_totals if len(total) < 2]

    def jump(self, at: int) -> None:
        self.at, self.token = at, self.tokens[at]

    def check(self, *kinds: str) -> bool:
        """Whether the next token is of one of these kinds."""
        return self.token.kind in kinds

    def read(self) -> Token:
        token = self.token
        self.jump(self.at + 1)
        return token

    def read_text(self) -> str:
        self.read()
        return self.source(self.at - 1)

    def accept(self, *kinds: str) -> bool:
        """Reads the next token if it is of one of these kinds."""
        return self.token.kind in kinds and bool(self.read())

    def accept_in_turn(self, first: str, second: str) -> bool:
        """Reads the next two tokens if they are of these two kinds."""
        return self.peek() == second and self.accept(first) and self.accept(second)

    def separated(self, rule: Callable[["Cursor"], T], *separators: str) -> list[T]:
        """rule {separator rule}"""
        found = [rule(self)]
        while self.accept(*separators):
            found.append(rule(self))
        return found

    def bracketed(self, rule: Callable[["Cursor"], T], commas_separate: bool) -> list[T]:
        """opener rule {("," | ";") rule} closer"""
        opener, outside = self.at, (self.commas_separate, self.inside_bars)
        self.commas_separate = commas_separate or self.scope.author
        self.inside_bars = self.read().kind == "|"
        items = self.separated(rule, ",", ";")
        self.expect_closer(opener)
        self.commas_separate, self.inside_bars = outside
        return items

    def expect_closer(self, opener: int) -> None:
        opening = self.tokens[opener].kind
        closer = CLOSERS[opening]
        if self.accept(closer):
            return
        rest = self.kinds(self.at)
        if self.check("=") and rest.count(closer) > rest.count(opening):
            self.fail('An "=" cannot stand inside brackets.', "Give one value here.")
        if self.check("end", "="):
            self.fail("This bracket is never closed.", f'Add "{closer}" where it ends.', opener)
        self.fail("I did not expect this here.", f'The open bracket needs "{closer}" first.')

    def peek(self, ahead: int = 1) -> str:
        """The kind of a token further on, or further back."""
        return self.tokens[min(self.at + ahead, len(self.tokens) - 1)].kind

    def kinds(self, first: int) -> list[str]:
        """The kind of each token from `first` to the end."""
        return [token.kind for token in self.tokens[first:]]

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Matches the text from the next token on, for a spelling that spans several tokens."""
        return pattern.match(self.text, self.starts[self.at])

    def skip(self, found: re.Match[str]) -> None:
        while self.starts[self.at] < found.end():
            self.read()

    def replace(self, token: Token) -> None:
        self.token = self.tokens[self.at] = token

    def is_tight(self) -> bool:
        """Whether no space stands before the next token, other than one that ends a TeX name."""
        start = self.starts[self.at]
        if not self.text[start - 1].isspace():
            return True
        before = self.starts[self.at - 1]
        return (
            self.peek(-1) in ("name", "word")
            and "\\" in self.text[max(0, before - 1) : before + 1]
            and not self.text[start - 2].isspace()
        )

    def source(self, first: int, stop: int | None = None) -> str:
        """The text of the tokens from `first` up to `stop`, or up to the next one."""
        starts = self.starts
        return self.text[starts[first] : starts[self.at if stop is None else stop]].strip()

    def takes_alternative(self) -> bool:
        """Records an ambiguity here, and tells whether to take the second reading."""
        self.ambiguities.append(self.at)
        return self.at in self.alternatives

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            self.fail(f"This is nested more than {MAX_DEPTH} deep.", "Write it more simply.")

    def fail(self, problem: str, advice: str, at: int | None = None) -> NoReturn:
        if at is None and self.check("unreadable"):
            problem, advice = self.token.word, self.token.advice
        raise ReadError(problem, self.text, self.starts[self.at if at is None else at], advice)

    def fail_ambiguous(self, one: str, other: str, at: int | None = None) -> NoReturn:
        self.fail(f"This could mean {one} or {other}.", "Type the one that you mean.", at)
