"""Papers as PDF, through Typst. paper.typ holds the layout. This needs the pdf extra."""

import re
from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import BinaryIO

from typst import Compiler, TypstError

from quizgen.embedded import replace_uris, uris_in
from quizgen.errors import QuizgenError
from quizgen.render.characters import printable
from quizgen.render.maths.typst import typst_string
from quizgen.render.paper import pdf_merging
from quizgen.render.paper.content import PrintedPaper, PrintedPart
from quizgen.render.paper.typst_markup import to_typst
from quizgen.render.paper.writer import PaperSize, PaperWriter
from quizgen.words import one_line

_TYPST_SIZES = {"a4": "a4", "letter": "us-letter"}
_DOCUMENTS_CACHED = 11
_LINE_BREAK = re.compile(r"\n|\\\\")
_LINE_LENGTH, _MOST_LINES_KEPT_TOGETHER, _LINES_IN_A_FIGURE = 100, 22, 16


class PdfWriter(PaperWriter):
    """Its source text is Typst."""

    suffix = ".pdf"

    def __init__(self, size: PaperSize) -> None:
        super().__init__(size)
        self._compiler = Compiler()
        self._layout = (files(__package__) / "paper.typ").read_text("utf-8")

    def _style(self, *texts: str) -> str:
        """Takes the title, and what stands at the top and at the foot of each page."""
        return f"#show: styled.with({_texts(_TYPST_SIZES[self.size], *texts)})"

    def sheet(self, paper: PrintedPaper) -> str:
        solved, ask_name = paper.kind == "solutions", str(paper.anonymous).lower()
        lines = [
            self._style(paper.heading, paper.corner, paper.warning),
            f"#masthead({_texts(paper.heading, paper.worth)}, {_person(paper)}, {ask_name})",
        ]
        if paper.note:
            lines.append(f"#aside({_texts(paper.note)})")
        if paper.instructions:
            lines.append(f"#instructions[{to_typst(paper.instructions)}]")
        for question in paper.questions:
            head = f"{_texts(question.heading, question.worth)}, {_tall(question.text)}"
            lines.append(f"#question({head})[{to_typst(question.text)}]")
            lines += [_part(part, solved) for part in question.parts]
            if question.solution:
                lines.append(f"#working[{to_typst(question.solution)}]")
        spare = "This side is blank." if solved else "Room for working"
        return "\n".join([*lines, f"#fill-sheet[{spare}]"])

    def keys(self, papers: Sequence[PrintedPaper], which: str) -> str:
        # Typst caches its work on the last few documents, which for long ones is hundreds of MB.
        for _ in range(_DOCUMENTS_CACHED):
            self._compiler.compile(b"")
        lines = [self._style(papers[0].heading, papers[0].warning, which)]
        for paper in papers:
            parts = paper.keyed_parts()
            rows = ", ".join(f"({_texts(p.label, ids, p.worth)}, {_key(p)})" for ids, p in parts)
            tall = _tall(*(text for _, part in parts for text in (part.key, *part.marking)))
            # A marker may take one version's pages.
            lines += ["#pagebreak(weak: true)"] if paper.version and tall == "true" else []
            lines.append(f"#keys({_person(paper)}, {_texts(paper.corner)}, {tall}, {rows})")
        return "\n".join(lines)

    def document(self, title: str, source: str) -> bytes:
        try:
            pdf = self._compiler.compile(f"{self._layout}\n{source}".encode())
        except TypstError as error:
            raise QuizgenError(f"{title} cannot be typeset: {error.message}.") from None
        assert isinstance(pdf, bytes)
        return pdf

    def merge(self, title: str, documents: Iterable[bytes], file: BinaryIO) -> None:
        source = f"#set document(title: {_texts(title)}, date: none)".encode()
        # A screen reader would take the blank page's tags for those of the whole file.
        blank = self._compiler.compile(source, pdf_tags=False)
        assert isinstance(blank, bytes)
        pdf_merging.merge(blank, documents, file)

    def missing_characters(self, characters: str) -> str:
        if not characters:
            return ""
        try:
            # Typst reports a missing glyph only when it is held to an archival standard.
            source = f"#{_texts(' '.join(characters))}".encode()
            self._compiler.compile(source, pdf_standards="a-2b", timestamp=0)
        except TypstError:
            if half := len(characters) // 2:
                return "".join(map(self.missing_characters, (characters[:half], characters[half:])))
            return characters
        return ""


def _texts(*texts: str) -> str:
    """Plain texts as the arguments of a call."""
    return ", ".join(typst_string(printable(one_line(text))) for text in texts)


def _tall(*texts: str) -> str:
    """Whether a block may break across pages. One that may not would run off the foot.

    This is an estimate, because asking Typst to measure the block doubles its time.
    """
    text = "\n".join(texts)
    lines = filter(str.strip, _LINE_BREAK.split(replace_uris(text, lambda _: "")))
    height = sum(1 + len(line) // _LINE_LENGTH + line.count("$$") for line in lines)
    height += _LINES_IN_A_FIGURE * len(uris_in(text))
    return str(height > _MOST_LINES_KEPT_TOGETHER).lower()


def _person(paper: PrintedPaper) -> str:
    return f"person({_texts(paper.name, paper.student)})"


def _key(part: PrintedPart, lead: str = "") -> str:
    marking = "".join(f", [{to_typst(text)}]" for text in part.marking)
    return f"answer([{lead}{to_typst(part.key)}]{marking})"


def _part(part: PrintedPart, solved: bool) -> str:
    rest = _key(part, "*Answer:* ") if solved else _answer_space(part)
    tall = _tall(part.prompt, part.key, *part.marking, *(text for _, text in part.options))
    return f"#part({_texts(part.letter, part.worth)}, {tall}, [{to_typst(part.prompt)}], {rest})"


def _answer_space(part: PrintedPart) -> str:
    space, instruction = part.space, f"[{to_typst(part.instruction)}]"
    if space.kind == "ticks":
        rows = ", ".join(f"({_texts(letter)}, [{to_typst(text)}])" for letter, text in part.options)
        return f"options({instruction}, {rows})"
    if space.kind == "lines":
        return f"ruled({instruction}, {space.blanks})"
    sizes = f"{space.working}mm, {space.blanks}, {space.columns}, {space.width}%"
    return f"room({instruction}, {sizes}, {_texts(*space.brackets)})"
