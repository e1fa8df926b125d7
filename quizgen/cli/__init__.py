"""Thin commands: parse options, call the library, print.

Commands import the library inside their bodies, so that --help does not wait for it.
"""

import gc
import os

import typer

from quizgen.cli import authoring, course, papers, pools, practice, problems, serve
from quizgen.cli.common import Commands

app = typer.Typer(
    cls=Commands,
    help="Auto-graded exercises in likelihood and Bayes.",
    epilog="Start with: quizgen practice",
    no_args_is_help=True,
    # Rich's help takes longer to import than everything else that --help needs.
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for commands in (practice, problems, authoring, course, papers, pools, serve):
    app.add_typer(commands.app)


def main() -> None:
    # NumPy's arrays are small here, and starting its thread pool is slow.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # quizgen uses no plug-in of pydantic's, and looking for them reads every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # Imports and draws make many objects and few cycles, so collect less often.
    gc.set_threshold(50_000)
    try:
        app(prog_name="quizgen")
    finally:
        # The process is ending, so Python need not search all its objects for cycles.
        gc.freeze()
