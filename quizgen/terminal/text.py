"""Problem text in a terminal."""

import codecs
import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from markdown_it.tree import SyntaxTreeNode
from rich.console import Console
from rich.text import Text

from quizgen.embedded.uris import PLOT, media_type_of
from quizgen.render import markup, plain
from quizgen.render.characters import to_ascii
from quizgen.render.maths.display import break_formula, display_lines
from quizgen.render.maths.unicode import to_unicode
from quizgen.terminal.layout import NO_BREAK, table_lines, wrap

_SPELL_OUT = "quizgen-spell-out"
_DISPLAY_INDENT = 4
_SHORT_FORMULA = 32
_NARROWEST = 10
_BARS = str.maketrans("█░", "#.")
_EMPHASIS = {"strong": "bold", "em": "italic"}


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return to_ascii(error.object[error.start : error.end].translate(_BARS)), error.end


codecs.register_error(_SPELL_OUT, _spell_out)


def make_console(stderr: bool = False) -> Console:
    """A console that prints text as it is, and spells out what its encoding lacks."""
    stream = sys.stderr if stderr else sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors=_SPELL_OUT)
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show(console: Console, markdown: str, *, style: str = "", indent: int = 0) -> None:
    """Print Markdown, wrapped to the console. Bad TeX raises TexError before anything prints."""
    page = _Page(console.width, console.encoding).narrowed(indent)
    lines = page.blocks(markup.parse(markdown).children)
    for line in lines:
        line.rstrip()
        line.stylize_before(style)
    if lines:
        console.print(Text("\n").join(_prefixed(lines, " " * indent)), soft_wrap=True)


@dataclass(frozen=True)
class _Page:
    width: int
    encoding: str

    @property
    def ascii_only(self) -> bool:
        return not self.encoding.startswith("utf")

    def narrowed(self, margin: int) -> "_Page":
        return replace(self, width=max(self.width - margin, _NARROWEST))

    def blocks(self, nodes: Sequence[SyntaxTreeNode], *, tight: bool = False) -> list[Text]:
        return _stacked([self._block(node) for node in nodes], tight=tight)

    def _block(self, node: SyntaxTreeNode) -> list[Text]:
        match node.type:
            case "paragraph":
                return _stacked(list(self._paragraph(node.children[0].children)), tight=node.hidden)
            case "heading":
                return wrap(self.phrase(node.children, "bold"), self.width)
            case "bullet_list" | "ordered_list":
                return self._list(node)
            case "table":
                return self._table(node)
            case "blockquote":
                bar = self._encodable("│")
                lines = self.narrowed(2).blocks(node.children)
                return [Text.assemble(bar, " ", line) for line in lines]
            case "hr":
                return [Text(self._encodable("─") * self.width, "dim")]
        code = [Text(line) for line in self._encodable(node.content.expandtabs()).splitlines()]
        # Output in columns gives up its indent before it wraps.
        spare = self.width - max((line.cell_len for line in code), default=0)
        return _prefixed(code, " " * (spare if 0 <= spare < _DISPLAY_INDENT else _DISPLAY_INDENT))

    def _paragraph(self, nodes: Sequence[SyntaxTreeNode]) -> Iterator[list[Text]]:
        """The runs of prose in a paragraph, and the displayed formulas and plots between them."""
        for stands_apart, run in groupby(nodes, _stands_apart):
            if stands_apart:
                yield from (self._plot(n) if n.type == "image" else self._display(n) for n in run)
            else:
                yield wrap(self.phrase(run), self.width)

    def _display(self, formula: SyntaxTreeNode) -> list[Text]:
        width, lines = self.narrowed(_DISPLAY_INDENT).width, []
        for line in map(Text, display_lines(formula.content, width, ascii_only=self.ascii_only)):
            lines += [line] if line.cell_len <= width else wrap(line, width)
        return _prefixed(lines, " " * _DISPLAY_INDENT)

    def _plot(self, image: SyntaxTreeNode) -> list[Text]:
        # Imported here so that a question with no figure does not wait for them.
        from quizgen.embedded.figure import Figure
        from quizgen.terminal.pictures import figure_lines

        figure = Figure.from_uri(str(image.attrs["src"])).reworded(self._plain)
        # The description is for a screen reader, to which the dots mean nothing.
        described = wrap(self.phrase([image], "dim"), self.width)
        return described + figure_lines(figure, self.width, unicode=not self.ascii_only)

    def _list(self, node: SyntaxTreeNode) -> list[Text]:
        first = int(node.attrs.get("start", 1))
        bullet = "-" if self.ascii_only else "•"
        labels = [
            f"{first + index}. " if node.type == "ordered_list" else f"{bullet} "
            for index in range(len(node.children))
        ]
        margin = len(labels[-1])
        tight = all(
            block.hidden
            for item in node.children
            for block in item.children
            if block.type == "paragraph"
        )
        items = []
        for label, item in zip(labels, node.children, strict=True):
            head, *rest = self.narrowed(margin).blocks(item.children, tight=tight) or [Text()]
            items.append([Text.assemble(label.rjust(margin), head), *_prefixed(rest, " " * margin)])
        return _stacked(items, tight=tight)

    def _table(self, node: SyntaxTreeNode) -> list[Text]:
        cells = markup.table_rows(node)
        rows = [[self.phrase(cell.children) for cell in row] for row in cells]
        alignments = [
            markup.alignment(heading) or ("right" if _are_numbers(column[1:]) else "left")
            for heading, column in zip(cells[0], zip(*rows, strict=True), strict=True)
        ]
        lines = table_lines(rows, alignments, self.narrowed(2).width, self._encodable("─"))
        return _prefixed(lines, "  ")

    def phrase(self, nodes: Iterable[SyntaxTreeNode], style: str = "") -> Text:
        text = Text(style=style)
        for node in nodes:
            match node.type:
                case "text":
                    text.append(self._encodable(node.content.replace("\t", " ")))
                case "code_inline":
                    code = self._encodable(node.content.replace("\t", " "))
                    text.append(code.replace(" ", NO_BREAK), "cyan")
                case "image":
                    text.append(f"[Figure: {self._plain(node.content)}]")
                case "link":
                    text.append_text(self.phrase(node.children))
                    text.append(self._encodable(markup.target_in_brackets(node)))
                case "softbreak":
                    text.append(" ")
                case "hardbreak":
                    text.append("\n")
                case markup.INLINE_MATHS | markup.DISPLAY_MATHS:
                    text.append(self._formula(node.content))
                case _:
                    text.append_text(self.phrase(node.children, _EMPHASIS.get(node.type, "")))
        return text

    def _formula(self, tex: str) -> str:
        """A formula whose only ordinary spaces are good places to end a line."""
        text = to_unicode(tex, ascii_only=self.ascii_only)
        pieces = break_formula(text, min(_SHORT_FORMULA, self.width))
        return " ".join(piece.replace(" ", NO_BREAK) for piece in pieces)

    def _plain(self, markdown: str) -> str:
        return self._encodable(plain.inline(markdown, ascii_only=self.ascii_only))

    def _encodable(self, text: str) -> str:
        text = text.replace("·", "*") if self.ascii_only else text
        return text.encode(self.encoding, _SPELL_OUT).decode(self.encoding)


def _stands_apart(node: SyntaxTreeNode) -> bool:
    if node.type == "image":
        return media_type_of(str(node.attrs["src"])) == PLOT
    return node.type == markup.DISPLAY_MATHS


def _are_numbers(cells: Sequence[Text]) -> bool:
    return all(re.fullmatch(r"[-−+\d.,/%\s]*", cell.plain) for cell in cells)


def _stacked(blocks: Sequence[list[Text]], *, tight: bool) -> list[Text]:
    lines: list[Text] = []
    for block in filter(None, blocks):
        lines += block if tight or not lines else [Text(), *block]
    return lines


def _prefixed(lines: Sequence[Text], margin: str) -> list[Text]:
    return [Text.assemble(margin, line) if line.plain else line for line in lines]
