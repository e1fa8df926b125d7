"""Options and error handling that the commands share."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from quizgen.errors import QuizgenError

BankOption = Annotated[
    Path | None,
    typer.Option("--bank", metavar="FOLDER", envvar="QUIZGEN_BANK", help="Add your own templates."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]

_AUDIENCES = {
    "For students": "practice progress take serve",
    "For authors": "list show check new lint schema",
    "For instructors": "issue key print pool links grade marks review override regrade feedback"
    " report export",
}


class Commands(TyperGroup):
    """The group of commands, which prints a user's error without a traceback."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """Lists the commands by who uses them, each with the whole of its summary."""
        for audience, names in _AUDIENCES.items():
            helps = ((name, self.commands[name].help or "") for name in names.split())
            with formatter.section(audience):
                formatter.write_dl([(name, text.partition("\n\n")[0]) for name, text in helps])

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (QuizgenError, OSError) as error:
            from quizgen.render.characters import printable
            from quizgen.terminal.text import make_console

            named = isinstance(error, OSError) and error.filename
            message = f"{error.filename}: {error.strerror}." if named else str(error)  # type: ignore[union-attr]
            make_console(stderr=True).print(printable(message), soft_wrap=True)
            raise typer.Exit(1) from None


def example(*commands: str) -> str:
    """The end of a command's help. A backspace on its own line stops Typer from refilling it."""
    return "\n".join(["\b", "Example:", *(f"  quizgen {command}" for command in commands)])


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def assignments(pairs: Iterable[str], form: str) -> dict[str, str]:
    """NAME=VALUE arguments as a mapping."""
    found: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise QuizgenError(f'"{pair}" is not of the form {form}. Put quotes round any spaces.')
        if name.strip() in found:
            raise QuizgenError(f"{name} is given twice.")
        found[name.strip()] = value
    return found


def template_ids(ctx: typer.Context, incomplete: str) -> list[str]:
    """For shell completion."""
    from quizgen import load_bank

    return [id for id in load_bank(ctx.params.get("bank")) if id.startswith(incomplete)]
