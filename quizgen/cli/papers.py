"""print: problem sets on paper."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from quizgen.cli.common import BankOption, example, template_ids
from quizgen.cli.console import progress, say
from quizgen.errors import QuizgenError

if TYPE_CHECKING:
    from quizgen.render.printing import PaperSet, Printed

app = typer.Typer()


@app.command(
    "print",
    epilog=example(
        "print quiz2 --solutions --out printed",
        "print poisson/total poisson/ratio --count 3 --seed 1 --out worksheet",
    ),
)
def print_sheets(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="FOLDER | ID...",
            help="The folder that issue wrote, or templates or topics for a worksheet.",
            autocompletion=template_ids,
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where the files go.")],
    solutions: Annotated[bool, typer.Option("--solutions", help="Add worked solutions.")] = False,
    format: Annotated[
        Literal["pdf", "html", "markdown"],
        typer.Option(case_sensitive=False, help="Markdown keeps its TeX."),
    ] = "pdf",
    paper: Annotated[
        Literal["a4", "letter"],
        typer.Option(case_sensitive=False, envvar="QUIZGEN_PAPER", help="The size of a page."),
    ] = "a4",
    count: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Versions of a worksheet.  [default: 1]")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Same seed, same worksheets.")
    ] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="A worksheet's title.")] = None,
    bank: BankOption = None,
) -> None:
    """Print papers, a key sheet, a table for marks and solutions."""
    from quizgen.render.printing import print_papers

    with _papers(sources, count, seed, title, bank) as papers:
        printed = print_papers(
            papers, out, format=format, size=paper, solutions=solutions, track=progress
        )
        _report(printed, sources[0])


@contextmanager
def _papers(
    sources: list[str], count: int | None, seed: int | None, title: str | None, bank: Path | None
) -> Iterator["PaperSet"]:
    from quizgen.bank import UnknownTemplate, load_bank
    from quizgen.files import ASSIGNMENT_FILE

    templates, first = load_bank(bank), Path(sources[0])
    # A folder of templates may share its name with their topic.
    names_templates = any(f"{id}/".startswith(f"{first.as_posix()}/") for id in templates)
    if (first / ASSIGNMENT_FILE).exists() or (first.exists() and not names_templates):
        from quizgen.course.assignment import open_assignment
        from quizgen.course.papers import papers_of

        with open_assignment(first) as assignment, assignment.reading():
            if len(sources) > 1 or (count, seed, title) != (None, None, None):
                raise QuizgenError(
                    f"{first} is an issued assignment, so its papers are fixed. Templates, "
                    "--count, --seed and --title are for worksheets."
                )
            yield papers_of(assignment)
        return
    from quizgen.render.worksheet import worksheet

    ids: list[str] = []
    for source in sources:
        try:
            selected = templates.select(source)
        except UnknownTemplate as error:
            raise QuizgenError(f'No assignment was issued to "{source}". {error}') from None
        # An id may be repeated on purpose, but topics overlap by accident.
        ids += [id for id in selected if id == source or id not in ids]
    chosen = [templates[id] for id in ids]
    drawn = secrets.randbelow(10**9) if seed is None else seed
    yield worksheet(chosen, count or 1, seed=drawn, title=title or "Worksheet")
    if seed is None:
        say(f"For the same problems again, add --seed {drawn}")


def _report(printed: "Printed", source: str) -> None:
    from quizgen.words import counted, listed

    each = f"{counted(len(printed.papers), 'paper')}, one a file in {printed.papers[0].parent}"
    say(f"For students: {printed.merged} ({each})")
    if data := printed.data_files:
        say(f"              {data[0].parent} ({counted(len(data), 'file')}, named on the papers)")
    say(f"For markers:  {printed.keys}")
    if printed.solutions:
        say(f"              {printed.solutions}")
    if table := printed.marks_table:
        state = "left as it was, since it has been changed" if printed.kept_marks else "blank"
        say(f"              {table} ({state})")
        say(f"Once it is filled in, run: quizgen marks {source} {table}")
    if missing := printed.missing_characters:
        import unicodedata

        scripts = sorted({unicodedata.name(c, "unnamed").split()[0].title() for c in missing})
        say(
            f"Warning: no installed font has {' '.join(missing[:20])} ({', '.join(scripts)}), so "
            "boxes were printed instead. Install a font that does, such as Noto, and print again.",
            err=True,
        )
        if printed.misprinted:
            say(f"This affects {listed(printed.misprinted)}.", err=True)
