"""pool: questions for an LMS to draw and mark by itself."""

import secrets
from pathlib import Path
from typing import Annotated, Literal

import typer

from quizgen.cli.common import BankOption, example, template_ids
from quizgen.cli.console import progress, say

app = typer.Typer()

_NEXT_STEP = {
    "moodle": "In Moodle: Question bank > Import > Moodle XML format. It marks only the number "
    "that an answer starts with, so each box asks for a plain decimal.",
    "canvas": "In Canvas: Settings > Import Course Content > QTI .zip file.",
}


@app.command(
    epilog=example(
        "pool poisson/total poisson/ratio --count 50 --format moodle --out pool.xml",
        "pool poisson/total --count 50 --format canvas --out pool.zip",
    )
)
def pool(
    templates: Annotated[
        list[str],
        typer.Argument(metavar="ID...", help="Templates or topics.", autocompletion=template_ids),
    ],
    format: Annotated[
        Literal["moodle", "canvas"], typer.Option(case_sensitive=False, help="The LMS.")
    ],
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="An .xml for Moodle, or a .zip for Canvas.")
    ],
    count: Annotated[int, typer.Option(metavar="N", help="Variants of each template.")] = 50,
    seed: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Same seed, same file.")
    ] = None,
    bank: BankOption = None,
) -> None:
    """Export variants for Moodle or Canvas to draw from and mark."""
    from quizgen import load_bank
    from quizgen.export.pools import write_pool

    loaded = load_bank(bank)
    ids = dict.fromkeys(id for name in templates for id in loaded.select(name))
    seed = secrets.randbelow(10**9) if seed is None else seed
    exported = write_pool(
        [loaded[id] for id in ids], out, format=format, count=count, seed=seed, track=progress
    )
    say(*exported, "", f"Wrote {out} (seed {seed}).", _NEXT_STEP[format])
