"""Papers as Markdown with TeX between dollars, to paste into another document."""

from collections.abc import Iterable, Sequence
from typing import BinaryIO

from quizgen.render.characters import printable
from quizgen.render.figures import portable
from quizgen.render.markup import escape
from quizgen.render.paper.content import PrintedPaper
from quizgen.render.paper.writer import PaperWriter
from quizgen.words import one_line


class MarkdownWriter(PaperWriter):
    """Its output holds no HTML."""

    suffix = ".md"

    def sheet(self, paper: PrintedPaper) -> str:
        blocks = [f"# {escape(paper.heading)}", f"{_whose(paper)}, {paper.worth}"]
        blocks += [f"**{paper.warning}**"] if paper.warning else []
        blocks += [escape(paper.note), portable(paper.instructions)]
        for question in paper.questions:
            blocks += [f"## {escape(question.heading)} ({question.worth})", portable(question.text)]
            for part in question.parts:
                blocks.append(f"**{part.letter}** ({part.worth}) {portable(part.prompt)}")
                if paper.kind == "solutions":
                    blocks.append(f"**Answer:** {_line(part.key)}")
                    blocks += [f"- {_line(text)}" for text in part.marking]
                else:
                    blocks.append(f"*{part.instruction}*")
                    blocks += [f"- **{letter}.** {_line(text)}" for letter, text in part.options]
            if question.solution:
                blocks += ["*Working*", portable(question.solution)]
        return "\n\n".join(filter(None, blocks))

    def keys(self, papers: Sequence[PrintedPaper], which: str) -> str:
        blocks = [f"# {escape(papers[0].heading)}", f"**{papers[0].warning}** {which}".strip()]
        for paper in papers:
            rows = []
            for ids, part in paper.keyed_parts():
                rows.append(f"- **{part.label}** ({escape(ids)}; {part.worth}) {_line(part.key)}")
                rows += [f"  - {_line(text)}" for text in part.marking]
            blocks += [f"## {_whose(paper)}", "\n".join(rows)]
        return "\n\n".join(blocks)

    def document(self, title: str, source: str) -> bytes:
        return printable(f"{source}\n").encode()

    def merge(self, title: str, documents: Iterable[bytes], file: BinaryIO) -> None:
        for index, document in enumerate(documents):
            file.write(b"\n---\n\n" + document if index else document)


def _whose(paper: PrintedPaper) -> str:
    return escape(", ".join(filter(None, (paper.who, paper.corner))))


def _line(markdown: str) -> str:
    return one_line(portable(markdown))
