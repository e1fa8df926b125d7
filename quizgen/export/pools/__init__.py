"""Pools of variants, for an LMS to draw from and mark by itself. Use `write_pool`."""

import hashlib
import os
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from quizgen.batch import Track, untracked
from quizgen.errors import QuizgenError, suggestion
from quizgen.export.pools import canvas, moodle
from quizgen.export.pools.variants import Pool, draw_pool
from quizgen.files import replacing
from quizgen.template import Template
from quizgen.words import counted

MOST_VARIANTS = 10_000
_FORMATS = {"moodle": moodle.LMS, "canvas": canvas.LMS}


@dataclass(frozen=True)
class Exported:
    """What became of one template."""

    template: str
    # Of the variants, in the file's order, for Template.draw. Empty if it was left out.
    seeds: tuple[int, ...]
    # What was changed or left out, as plain text.
    notes: tuple[str, ...]

    def __str__(self) -> str:
        amount = counted(len(self.seeds), "variant") if self.seeds else "left out"
        return "\n  - ".join([f"{self.template}: {amount}", *self.notes])


def write_pool(
    templates: Iterable[Template],
    out: str | os.PathLike[str],
    *,
    format: Literal["moodle", "canvas"],
    count: int,
    seed: int | None = None,
    track: Track = untracked,
) -> list[Exported]:
    """Writes `count` different variants of each template, or as many as it has.

    The same seed gives the same file.
    """
    if format not in _FORMATS:
        raise QuizgenError(f'There is no format "{format}". {suggestion(format, _FORMATS)}')
    if not 1 <= count <= MOST_VARIANTS:
        raise QuizgenError(f"A pool has from 1 to {MOST_VARIANTS:,} variants, not {count}.")
    lms, chosen = _FORMATS[format], list(dict.fromkeys(templates))
    pool_seed = secrets.randbits(48) if seed is None else seed
    exported: list[Exported] = []

    def pools() -> Iterator[Pool]:
        """One at a time, so that memory does not grow with the number of templates."""
        for template in chosen:
            pool, notes = draw_pool(template, count, pool_seed, lms, track)
            seeds = tuple(variant.seed for variant in pool.variants)
            exported.append(Exported(template.id, seeds, tuple(notes)))
            if seeds:
                yield pool
        if not any(each.seeds for each in exported):
            raise QuizgenError("\n".join(["There is nothing to export.", *map(str, exported)]))

    # Canvas replaces a quiz whose identifier it knows, so other contents need another name.
    contents = repr((count, pool_seed, [template.sources for template in chosen]))
    with replacing(Path(out)) as file:
        lms.write(pools(), file, f"quizgen_{hashlib.sha256(contents.encode()).hexdigest()[:16]}")
    return exported
