"""new, lint and schema: the template author's commands."""

import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from quizgen.cli.common import BankOption, example, print_json, template_ids
from quizgen.cli.console import progress
from quizgen.words import counted

app = typer.Typer()


class FileKind(StrEnum):
    """The kinds of YAML file that a bank holds."""

    template = "template"
    model = "model"
    catalogue = "catalogue"


@app.command(
    epilog=example("new week3/decay --bank my-bank", "new my-total --from poisson/total"),
)
def new(
    template: Annotated[str, typer.Argument(metavar="ID", help="Its path, without .yaml.")],
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="ID", help="Start from this.", autocompletion=template_ids),
    ] = None,
    bank: BankOption = None,
) -> None:
    """Write a template to start from, in the --bank folder or this one."""
    from quizgen import load_bank
    from quizgen.authoring.new import write_template

    folder = bank or Path()
    known = load_bank(folder if source and folder.is_dir() else None)
    path = write_template(template, folder, known, source)
    # Double quotes are the one kind that every shell reads, those of Windows too.
    shown = str(folder) if re.fullmatch(r"[\w./\\:-]+", str(folder)) else f'"{folder}"'
    print(f"Wrote {path}. Next:")
    print(f"  quizgen show {template.removesuffix('.yaml')} --bank {shown} --solution")
    print(f"  quizgen lint {shown}")


@app.command(epilog=example("lint my-bank", "lint my-bank --only week3/decay --draws 500"))
def lint(
    folder: Annotated[
        Path | None,
        typer.Argument(metavar="[FOLDER]", help="Your templates. The built-in ones, by default."),
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Check just this template or folder.")
    ] = None,
    draws: Annotated[
        int, typer.Option(min=1, max=10_000, metavar="N", help="Variants of each.")
    ] = 25,
    bank: BankOption = None,
) -> None:
    """Check templates over many draws. Exits with 1 if any has a fault."""
    from quizgen.authoring.lint import lint_folder
    from quizgen.render.characters import printable
    from quizgen.terminal.text import make_console

    console = make_console()
    faults = lint_folder(folder or bank, only or (), draws, progress)
    found = list(dict.fromkeys(fault for listed in faults.values() for fault in listed))
    for fault in found:
        console.print(printable(str(fault)), soft_wrap=True)
    count = counted(len(found), "fault") if found else "No faults"
    console.print(f"{count} in {counted(len(faults), 'template')}.")
    raise typer.Exit(1 if found else 0)


@app.command(epilog=example("schema > template.schema.json"))
def schema(
    kind: Annotated[FileKind, typer.Argument(help="The kind of file.")] = FileKind.template,
) -> None:
    """Print a JSON Schema, for an editor to complete and check templates."""
    from quizgen.authoring.schema import json_schema

    print_json(json_schema(kind))
