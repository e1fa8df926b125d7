"""Papers as self-contained HTML, to read on a screen or print from a browser."""

from collections.abc import Iterable, Sequence
from typing import BinaryIO

from quizgen.render.html.environment import macro, render
from quizgen.render.paper.content import PrintedPaper
from quizgen.render.paper.writer import PaperWriter


class HtmlWriter(PaperWriter):
    """Fills sheets.html."""

    suffix = ".html"

    def sheet(self, paper: PrintedPaper) -> str:
        return _macro("sheet", paper)

    def keys(self, papers: Sequence[PrintedPaper], which: str) -> str:
        return _macro("keys", papers, which)

    def document(self, title: str, source: str) -> bytes:
        page = render("render/paper/paper.html", title=title, size=self.size, sheets=source)
        return page.encode()

    def merge(self, title: str, documents: Iterable[bytes], file: BinaryIO) -> None:
        start, *end = self.document(title, "").rpartition(b"</body>")
        file.write(start)
        for document in documents:
            file.write(document.partition(b"<body>")[2].rpartition(b"</body>")[0])
        file.writelines(end)


def _macro(name: str, *arguments: object) -> str:
    return str(macro("render/paper/sheets.html", name, *arguments))
