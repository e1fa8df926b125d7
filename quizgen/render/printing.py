"""Writes a set of papers to a folder, with what students get apart from what markers get."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from math import ceil
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from quizgen.batch import Track, spread, untracked
from quizgen.errors import QuizgenError
from quizgen.files import check_private, replacing, write_file
from quizgen.render.paper.content import PrintedPaper, SheetKind
from quizgen.render.paper.extras import install_command
from quizgen.render.paper.markdown import MarkdownWriter
from quizgen.render.paper.writer import PaperSize, PaperWriter

FormatName = Literal["pdf", "html", "markdown"]

STUDENTS, MARKERS = "for-students", "for-markers"
# Typst holds a whole document in memory, so a long key sheet is set in sections.
_KEYS_IN_A_SECTION = 600
_LABELS = {"paper": "Papers", "keys": "Key sheet", "solutions": "Solutions"}


@dataclass(frozen=True)
class PaperSet:
    """Papers to print. Each is read when its turn comes, so a class is never in memory at once."""

    title: str
    codes: Sequence[str]
    # Of the papers that markers need keys for: all of them, or one of each version.
    key_codes: Sequence[str]
    read: Callable[[str, SheetKind], PrintedPaper]
    # Of students who have left, whose papers an earlier run may have written.
    withdrawn_codes: Sequence[str] = ()
    # A CSV file for markers to fill in. A worksheet has none.
    marks_table: bytes = b""


@dataclass(frozen=True)
class Printed:
    """The files that `print_papers` wrote."""

    papers: tuple[Path, ...]
    merged: Path
    data_files: tuple[Path, ...]
    keys: Path
    solutions: Path | None
    marks_table: Path | None
    # Whether that table differs from a blank one, and so was left as it is.
    kept_marks: bool
    # Characters that no font has, and the students whose name or id holds one.
    missing_characters: str
    misprinted: tuple[str, ...]


class _Job(NamedTuple):
    """The papers of one document, and which they are if it is one section of a key sheet."""

    kind: SheetKind
    codes: Sequence[str]
    which: str = ""


class _Typeset(NamedTuple):
    """One paper, its solutions, or a section of the key sheet."""

    name: str
    who: str
    document: bytes
    data_files: Mapping[str, str]
    # Those beyond ASCII, which a font may lack.
    characters: set[str]


def print_papers(
    papers: PaperSet,
    folder: Path | str,
    *,
    format: FormatName = "pdf",
    size: PaperSize = "a4",
    solutions: bool = False,
    track: Track = untracked,
) -> Printed:
    """Writes the papers, the key sheet and, if asked, the solutions into `folder`."""
    writer, students, markers = _writer(format, size), Path(folder, STUDENTS), Path(folder, MARKERS)
    _refuse_shared_folder(Path(folder))
    _refuse_other_papers(students / "papers", {*papers.codes, *papers.withdrawn_codes})
    _remove_papers(Path(folder), papers.withdrawn_codes)
    owners: dict[Path, str] = {}
    data_files: dict[Path, None] = {}
    characters: set[str] = set()

    def documents(kind: SheetKind) -> Iterator[bytes]:
        """Writes the files of each paper as it comes."""
        jobs, typeset = _jobs(papers, kind), partial(_typeset, papers, format, size)
        for done in spread(typeset, track(jobs, _LABELS[kind]), len(jobs)):
            characters.update(done.characters)
            if kind == "solutions":
                write_file(markers / "solutions" / f"solutions-{done.name}", done.document)
            elif kind == "paper":
                write_file(path := students / "papers" / done.name, done.document)
                owners[path] = done.who
            for name, text in done.data_files.items():
                if (path := students / "data" / name) not in data_files:
                    write_file(path, text)
                    data_files[path] = None
            yield done.document

    def merged(kind: SheetKind, path: Path) -> Path:
        with replacing(path) as file:
            writer.merge(papers.title, documents(kind), file)
        return path

    all_papers = merged("paper", students / f"all-papers{writer.suffix}")
    keys = merged("keys", markers / f"key-sheet{writer.suffix}")
    # Solutions left from an earlier run would contradict a corrected key sheet.
    worked = markers / f"all-solutions{writer.suffix}"
    all_solutions = merged("solutions", worked) if solutions or worked.exists() else None
    table = markers / "marks.csv" if papers.marks_table else None
    missing = writer.missing_characters("".join(sorted(characters)))
    return Printed(
        papers=tuple(owners),
        merged=all_papers,
        data_files=tuple(data_files),
        keys=keys,
        solutions=all_solutions,
        marks_table=table,
        kept_marks=table is not None and not _write_blank_table(table, papers.marks_table),
        missing_characters=missing,
        misprinted=tuple(who for who in owners.values() if any(c in missing for c in who)),
    )


def _jobs(papers: PaperSet, kind: SheetKind) -> list[_Job]:
    codes = papers.codes if kind == "paper" else papers.key_codes
    if kind != "keys":
        return [_Job(kind, [code]) for code in codes]
    most = ceil(_KEYS_IN_A_SECTION / len(papers.read(codes[0], kind).keyed_parts()))
    if len(codes) <= most:
        return [_Job(kind, codes)]
    return [
        _Job(kind, codes[k : k + most], f"Papers {k + 1:,} to {min(k + most, len(codes)):,}")
        for k in range(0, len(codes), most)
    ]


def _typeset(papers: PaperSet, format: FormatName, size: PaperSize, job: _Job) -> _Typeset:
    """This may run in a worker process, so it writes nothing."""
    writer = _writer(format, size)
    paper, *others = (papers.read(code, job.kind) for code in job.codes)
    source = writer.keys([paper, *others], job.which) if job.kind == "keys" else writer.sheet(paper)
    return _Typeset(
        name=_stem(paper) + writer.suffix,
        who=paper.who,
        document=writer.document(f"{paper.heading}, {paper.corner}", source),
        data_files={name: text for q in paper.questions for name, text in q.files.items()},
        characters={c for c in set(source) if not c.isascii()},
    )


@lru_cache(maxsize=4)
def _writer(format: FormatName, size: PaperSize) -> PaperWriter:
    """Kept, because Typst takes a while to find the computer's fonts."""
    if size not in get_args(PaperSize):
        raise QuizgenError(f'"{size}" is not a size of paper. Use a4 or letter.')
    if format == "markdown":
        return MarkdownWriter(size)
    if format == "html":
        from quizgen.render.paper.html import HtmlWriter

        return HtmlWriter(size)
    if format != "pdf":
        raise QuizgenError(f'"{format}" is not a format. Use pdf, html or markdown.')
    try:
        from quizgen.render.paper.pdf import PdfWriter
    except ImportError:
        raise QuizgenError(
            f"PDF needs quizgen's pdf extra. Install it with:\n    {install_command('pdf')}\n"
            "Or use --format html, and print from a browser."
        ) from None
    return PdfWriter(size)


def _stem(paper: PrintedPaper) -> str:
    """The code keeps apart students whose ids a file system cannot tell apart."""
    if not paper.code:
        return f"version-{paper.version}"
    student = re.sub(r"[^\w@.-]+", "-", paper.student)[:48].strip(".-")
    # Windows reads con.smith as the device con.
    return re.sub(r"^(\w{3,4})\.", r"\1-", student) + f"_{paper.code}"


def _write_blank_table(path: Path, table: bytes) -> bool:
    """Markers fill it in where it is, so only a table that is still blank is replaced."""
    header, *rows = table.splitlines()
    empty_cells = b"," * min(len(row) - len(row.rstrip(b",")) for row in rows)
    if path.exists():
        old_header, *old_rows = path.read_bytes().splitlines() or [header]
        if old_header != header or not all(row.endswith(empty_cells) for row in old_rows):
            return False
    write_file(path, table)
    return True


def _refuse_shared_folder(folder: Path) -> None:
    check_private(folder)
    for place in (folder.resolve(), *folder.resolve().parents):
        if place.name == STUDENTS:
            raise QuizgenError(
                f"{place} goes to students, so the key sheet cannot go in it. Choose another --out."
            )


def _refuse_other_papers(folder: Path, codes: set[str]) -> None:
    """Their key sheet may be the only one for papers that are already on desks."""
    for path in folder.glob("[!.]*_*.*"):
        if path.stem.rpartition("_")[2] not in codes:
            raise QuizgenError(
                f"{folder.parents[1]} holds other papers, such as {path.name}, and their key sheet"
                " would be lost. Choose another --out, or delete that folder."
            )


def _remove_papers(folder: Path, codes: Sequence[str]) -> None:
    for place in (folder / STUDENTS / "papers", folder / MARKERS / "solutions"):
        for path in place.glob("*_*.*") if codes else ():
            if path.stem.rpartition("_")[2] in codes and path.suffix in (".pdf", ".html", ".md"):
                path.unlink()
