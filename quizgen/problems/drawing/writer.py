"""Fills a template's texts, tables and figures in with one variant's values."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import cast

from flint import fmpq

from graders import Rules
from graders.evaluate import Nested, flatten, shape_of, with_enough_precision
from graders.exact import Form, tree_of
from graders.syntax import Node, Num, as_tree, substitute, to_text
from quizgen.errors import FileError
from quizgen.problems.drawing.typeset import Typesetter
from quizgen.problems.drawing.variant import Variant, blamed_on
from quizgen.problems.part import Part
from quizgen.templates.compiled import Column, PartTemplate
from quizgen.templates.materials.compiled import labels_of
from quizgen.templates.model import Expression
from quizgen.templates.text import Insert, Reference, Text, links_in, literal

_DEEPEST = 6
_BARE_BAR = re.compile(r"(?<!\\)\|")
_OPENS_BLOCK = re.compile(r"([\s>]|[-+*]\s|\d+[.)]\s)*")
_ENDS_LIST_MARKER = re.compile(r"[.)](\s|$)")
_NUMERAL = re.compile(r"-?\d+(\.\d+)?")


class Writer:
    """Writes the texts of one variant, and remembers which wordings it chose."""

    def __init__(self, variant: Variant, wording: Mapping[str, int] | None = None) -> None:
        self.variant, self.template = variant, variant.template
        self.typesetter = Typesetter(variant.sheet, self.template.symbols)
        self.wording = dict(wording or {})
        self._depth = 0

    def write(self, text: Text) -> str:
        written = self._filled(text)
        targets = self.template.materials.targets
        for link in reversed(list(links_in(written))) if targets else ():
            if target := targets.get(link["target"].strip("<> ")):
                written = f"{written[: link.start('target')]}{target}){written[link.end() :]}"
        return written

    def _filled(self, text: Text, *, in_code: bool = False) -> str:
        written = ""
        for piece in text:
            if isinstance(piece, str):
                written += piece
            else:
                value = self._piece(replace(piece, in_code=True) if in_code else piece)
                written = _appended(written, value, piece)
        self.variant.sheet.maths.budget.spend(len(written) // 8)
        # A result that is too long to give exactly brings its own sign.
        return written.replace(r"= \approx", r"\approx")

    def part(self, part: PartTemplate, rules: Rules, key: str) -> Part:
        """What parts of every kind have."""
        return Part(
            id=part.id,
            prompt=self.write(part.ask),
            points=Fraction(part.record.points),
            rules=rules,
            tolerance="exact",
            reference=key,
            key=key,
            shown_key=key,
            hints=tuple(map(self.write, part.hints)),
        )

    def domains(self, names: Iterable[str]) -> tuple[tuple[str, str], ...]:
        """Each variable with its domain, whose values are in the maths language and not in TeX."""
        domains = self.template.domains
        return tuple((name, self._domain(domains[name])) for name in names if name in domains)

    def _domain(self, text: Text) -> str:
        return "".join(
            to_text(tree_of(self.variant.value(piece.expression)))
            if isinstance(piece, Insert)
            else self.write((piece,))
            for piece in text
        )

    def _piece(self, piece: Insert | Reference) -> str:
        if isinstance(piece, Reference):
            with blamed_on(piece.place):
                return self._referred_to(piece)
        with blamed_on(piece.expression.place):
            if piece.style == "summary":
                return self._summary(piece)
            if piece.in_code:
                return self._plain(piece)
            tex = self.typesetter.inserted(piece, self.template.model.right.of(piece.expression))
        return tex if piece.in_maths else _as_markdown(tex)

    def _summary(self, insert: Insert) -> str:
        # Imported here so that a question with no fit does not wait for them.
        from quizgen.problems.materials.r_formula import RFormula
        from quizgen.problems.materials.summary import summary_text

        fit = self.variant.fit(insert.expression)
        step = self.template.model.right.of(insert.expression)
        names = RFormula(fit, step, self.template.materials, self.variant.sheet)
        text = with_enough_precision(
            lambda _: summary_text(fit, names.call, names.coefficients, insert.hidden)
        )
        return text if insert.in_code else f"\n```\n{text}\n```\n"

    def _trees(self, insert: Insert) -> Nested[Node]:
        plain = replace(insert, style="decimal") if insert.style == "result" else insert
        return self.typesetter.trees(plain, self.template.model.right.of(insert.expression))

    def _plain(self, insert: Insert) -> str:
        """A value in code. A vector fits `c<<x>>`, `c(<<x>>)` and `[<<x>>]` alike."""
        trees = self._trees(insert)
        if not isinstance(trees, list):
            return to_text(trees)
        entries = to_text(as_tree(trees))[1:-1]
        return entries if insert.before.endswith(("(", "[")) else f"({entries})"

    def _referred_to(self, reference: Reference) -> str:
        name = reference.name
        if self._depth > _DEEPEST:
            raise FileError.at(reference.place, f"{name} refers to itself, or nests too deeply.")
        self._depth += 1
        self.variant.sheet.maths.budget.spend(20)
        if name in self.template.tables:
            written = self._table(self.template.tables[name], reference)
        elif name in self.template.texts:
            wording = self.template.texts[name][self._pick(reference)].fields[reference.field]
            written = self._filled(wording, in_code=reference.in_code)
        elif reference.in_code:
            raise FileError.at(reference.place, f"The figure {name} cannot stand in code.")
        else:
            # Imported here so that a question with no figure does not wait for it.
            from quizgen.problems.materials.figures import figure_markdown

            figure = self.template.materials.figures[name]
            written = figure_markdown(figure, self.variant.step_values, self._filled)
        self._depth -= 1
        return written

    def _pick(self, reference: Reference) -> int:
        name, entries = reference.name, self.template.texts[reference.name]
        # A corrected template may have lost the entry that was chosen.
        if self.wording.get(name, len(entries)) >= len(entries):
            allowed = [k for k, entry in enumerate(entries) if self.variant.holds(entry.when)]
            if not allowed:
                raise FileError.at(reference.place, f"No entry of {name} applies to this draw.")
            self.wording[name] = allowed[0]
            if len(allowed) > 1:
                for_class = name in self.template.texts_in_options
                rng = self.variant.rng(f"text {name}", for_class=for_class)
                self.wording[name] = allowed[rng.integers(len(allowed))]
        return self.wording[name]

    def _table(self, columns: tuple[Column, ...], reference: Reference) -> str:
        written, rules = [], []
        for column in columns:
            for j, cells in enumerate(self._cells(column.cells, reference.in_code), start=1):
                written.append([self._filled(_numbered(column.header, j)), *cells])
                rules.append("--:" if isinstance(column.cells, Insert) else ":--")
        if len(set(map(len, written))) != 1:
            raise FileError.at(
                reference.place, f"The columns of {reference.name} differ in length."
            )
        if reference.in_code:
            return _aligned(written, rules)
        escaped = ([_BARE_BAR.sub(r"\\|", cell) for cell in column] for column in written)
        header, *rows = zip(*escaped, strict=True)
        return "\n".join(f"| {' | '.join(row)} |" for row in (header, rules, *rows))

    def _cells(self, cells: Insert | tuple[Text, ...], in_code: bool) -> list[list[str]]:
        """The cells under one header, by column. A matrix makes several columns."""
        if not isinstance(cells, Insert):
            return [[self._filled(cell, in_code=in_code) for cell in cells]]
        step = self.template.model.right.of(cells.expression)
        with blamed_on(cells.expression.place):
            if levels := self.template.materials.levels_of(cells.expression):
                labels = labels_of(self.variant.step_values.floats(step), levels)
                return [labels if in_code else list(map(literal, labels))]
            if cells.style == "result" and not in_code:
                columns = _by_column(self.variant.sheet.value(step), self.typesetter.result)
            else:
                write = to_text if in_code else self.typesetter.tex
                columns = _by_column(self._trees(cells), lambda cell: write(tree_of(cell)))
        if cells.style == "exact":
            columns = list(map(_to_equal_places, columns))
        return columns if in_code else [list(map(_as_markdown, column)) for column in columns]


@lru_cache(maxsize=1024)
def _numbered(header: Text, j: int) -> Text:
    """The header of a matrix's column j. It is kept, since a model remembers each expression."""

    def with_j(insert: Insert) -> Insert:
        tree = substitute(insert.expression.tree, {"j": Num(fmpq(j))})
        return replace(insert, expression=Expression(tree, insert.expression.place))

    return tuple(with_j(piece) if isinstance(piece, Insert) else piece for piece in header)


def _appended(written: str, value: str, piece: Insert | Reference) -> str:
    """Keeps columns of code in line, and a number from becoming the marker of a list."""
    if isinstance(piece, Insert) and piece.column:
        written = written.rstrip(" ") + " "
        return written + value.rjust(piece.column - len(written.rpartition("\n")[2]))
    if piece.in_maths or piece.in_code or not value.isdigit():
        return written + value
    if _OPENS_BLOCK.fullmatch(written.rpartition("\n")[2]) and _ENDS_LIST_MARKER.match(piece.after):
        return f"{written}{value}\\"
    return written + value


def _by_column(value: Nested[Form] | Nested[Node], write: Callable[[Form], str]) -> list[list[str]]:
    """A single value or a vector makes one column."""
    shape, cells = shape_of(value), cast("list[Form]", flatten(value))
    width = shape[1] if len(shape) == 2 else 1
    return [list(map(write, cells[j::width])) for j in range(width)]


def _aligned(columns: list[list[str]], rules: list[str]) -> str:
    """A table as a program prints one, with numbers to the right and words to the left."""
    padded = []
    for column, rule in zip(columns, rules, strict=True):
        pad, width = str.rjust if rule.endswith(":") else str.ljust, max(map(len, column))
        padded.append([pad(cell, width) for cell in column])
    return "\n".join("  ".join(row).rstrip() for row in zip(*padded, strict=True))


def _to_equal_places(cells: list[str]) -> list[str]:
    """0.4 above 0.16 becomes 0.40, so that the points line up."""
    places = max(len(cell.partition(".")[2]) for cell in cells)
    if not places or not all(map(_NUMERAL.fullmatch, cells)):
        return cells
    split = (cell.partition(".") for cell in cells)
    return [f"{whole}.{digits.ljust(places, '0')}" for whole, _, digits in split]


def _as_markdown(tex: str) -> str:
    return tex if tex.replace(".", "", 1).isdigit() else f"${tex.strip()}$"
