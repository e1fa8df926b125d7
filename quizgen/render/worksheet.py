"""Versions of a worksheet, straight from templates."""

from base64 import b32encode
from collections.abc import Sequence
from hashlib import sha256
from random import Random

from quizgen.errors import QuizgenError
from quizgen.problems.problem import Problem
from quizgen.render.paper.content import PrintedPaper, SheetKind, printed_question
from quizgen.render.printing import PaperSet
from quizgen.template import Template

MOST_VERSIONS = 2_000
_REDRAWS = 5


def worksheet(
    templates: Sequence[Template], count: int = 1, *, seed: int, title: str = "Worksheet"
) -> PaperSet:
    """`count` versions, each with a problem from every template. More only adds versions."""
    if not templates or not 1 <= count <= MOST_VERSIONS:
        raise QuizgenError(f"A worksheet needs a template, and 1 to {MOST_VERSIONS:,} versions.")
    seeds, seen, versions = Random(seed), set[str](), {}
    for version in range(1, count + 1):
        problems = [_fresh(template, seeds, seen) for template in templates]
        versions[_code(version, problems)] = f"Version {version}", problems

    def read(code: str, kind: SheetKind) -> PrintedPaper:
        name, problems = versions[code]
        questions = tuple(
            printed_question(p, kind, number, code, p.template.id, p.title, p.points)
            for number, p in enumerate(problems, 1)
        )
        return PrintedPaper(kind, title, code, name, questions, anonymous=kind == "paper")

    return PaperSet(title, list(versions), list(versions), read)


def _fresh(template: Template, seeds: Random, seen: set[str]) -> Problem:
    """A problem that has not been used yet, where the template has enough variants."""
    for _ in range(_REDRAWS):
        problem = template.draw(seeds.getrandbits(32))
        if _visible(problem) not in seen:
            break
    seen.add(_visible(problem))
    return problem


def _visible(problem: Problem) -> str:
    parts = [(part.prompt, part.rules.options) for part in problem.parts]
    # Two problems may differ in their data alone.
    data = [sha256(text.encode()).digest() for text in problem.data_files.values()]
    return repr((problem.question, parts, *data))


def _code(version: int, problems: Sequence[Problem]) -> str:
    """Made of what the paper shows anyway, so it tells a student nothing."""
    digest = sha256(repr((version, *map(_visible, problems))).encode()).digest()
    letters = b32encode(digest).decode().translate(str.maketrans("IO", "89"))
    return f"{letters[:4]}-{letters[4:8]}"
