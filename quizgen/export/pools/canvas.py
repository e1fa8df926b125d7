"""Canvas QTI 1.2: one quiz, with a question group for each part of each template."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import IO
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from flint import fmpq
from markupsafe import Markup

from quizgen.export.pools.items import PoolItem
from quizgen.export.pools.markup import VariantText, xml_template
from quizgen.export.pools.numbers import COMFORTABLE_MARGIN, BoxLimits
from quizgen.export.pools.variants import Pool, PoolTarget, WrittenQuestion, digest
from quizgen.problems.problem import Problem

# The browser rounds what is typed to 4 decimals.
_LIMITS = BoxLimits(COMFORTABLE_MARGIN, fmpq(1, 20_000), one_box_only=True, weighs_ticks=False)

_TITLE = "Exercises from quizgen"
_TYPES = {"numbers": "numerical", "choice": "multiple_choice", "word": "short_answer"}
_CODE_OR_DISPLAY_MATHS = re.compile(r"<code\b.*?</code>|(?<!\\)\\\[(.*?)(?<!\\)\\\]", re.DOTALL)


def _write(pools: Iterable[Pool], file: IO[bytes], name: str) -> None:
    points, files = Fraction(0), dict[str, bytes]()

    def groups() -> Iterator[tuple[str, list[tuple[int, WrittenQuestion]]]]:
        nonlocal points
        for pool in pools:
            points += pool.points
            for position, id in enumerate(pool.asked):
                questions = _different(pool, position)
                for _, question in questions:
                    files.update(question.files)
                yield f"{pool.template.id} {id}", questions

    with ZipFile(file, "w") as package:
        for template, path in (
            ("canvas_quiz", f"{name}/{name}.xml"),
            ("canvas_settings", f"{name}/assessment_meta.xml"),
            ("canvas_manifest", "imsmanifest.xml"),
        ):
            # The quiz comes first, since the points and files are gathered while it is written.
            with package.open(_entry(path), "w") as out:
                values = {"name": name, "title": _TITLE, "points": points, "files": files}
                xml_template(template).stream(values, groups=groups()).dump(out, "utf-8")
        for address, content in files.items():
            package.writestr(_entry(unquote(address)), content)


def _notes_on(pool: Pool) -> Iterator[str]:
    if len(pool.asked) > 1:
        fresh = "a fresh data file" if pool.template.materials.data else "fresh values"
        yield f"each part is drawn separately, so a student works it with {fresh}"


def _questions_of(problem: Problem, items: Sequence[PoolItem]) -> Iterator[WrittenQuestion]:
    variant = VariantText(problem, _folder_for)

    @cache
    def html(markdown: str) -> Markup:
        return Markup(_CODE_OR_DISPLAY_MATHS.sub(_centred, variant.html(markdown)))

    for position, item in enumerate(items):
        kind, earlier = _TYPES.get(item.kind, item.kind), items[:position]
        values = {"variant": variant, "earlier": earlier, "item": item, "kind": kind}
        xml = xml_template("canvas_item").render(values, html=html)
        files = {address: content for address, (_, content) in variant.files_in(xml).items()}
        prompts = [each.part.prompt for each in (*earlier, item)]
        options = sorted(choice.text for choice in item.choices)
        wording = digest(variant.question, problem.files, prompts, item.instruction, options)
        yield WrittenQuestion(kind, xml, (item.part.points,), wording, files)


LMS = PoolTarget(_LIMITS, _questions_of, _notes_on, _write)


def _folder_for(content: bytes) -> str:
    """Each variant's file keeps its name. Canvas's importer finds it by its path in the zip."""
    return f"quizgen-files/{hashlib.sha256(content).hexdigest()[:16]}"


def _entry(path: str) -> ZipInfo:
    """With no date, so that the same seed gives the same file."""
    entry = ZipInfo(path)
    entry.compress_type, entry.external_attr = ZIP_DEFLATED, 0o644 << 16
    return entry


def _different(pool: Pool, position: int) -> list[tuple[int, WrittenQuestion]]:
    """The numbered variants of one part. Those that differ only in another part count once."""
    different: dict[bytes, tuple[int, WrittenQuestion]] = {}
    for number, variant in enumerate(pool.variants, start=1):
        question = variant.questions[position]
        different.setdefault(question.wording, (number, question))
    return list(different.values())


def _centred(found: re.Match[str]) -> str:
    # Canvas starts MathJax on \( but not on \[.
    centred = r'<span style="display: block; text-align: center">\\(\\displaystyle \1\\)</span>'
    return found[0] if found[1] is None else found.expand(centred)
