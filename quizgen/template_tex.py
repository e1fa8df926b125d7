"""Finds bad TeX in a template's files, or in a text that is written from them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from quizgen.errors import Fault, Place
from quizgen.render.markup import formulas
from quizgen.render.maths.mathml import TexError
from quizgen.render.maths.unicode import to_unicode
from quizgen.templates.compiled import CompiledTemplate
from quizgen.yaml_file import Route, YamlFile

BAD_TEX = "This is bad TeX"
_UNPRINTABLE = f"{BAD_TEX}: Cannot typeset"
_PROSE = frozenset(
    {"question", "solution", "hints", "ask", "text", "why", "says", "captions", "texts", "plots"}
    | {"rubric", "model_answer", "tables"}
)
_INSERT = re.compile(r"<<.+?>>", re.DOTALL)
_CODE = re.compile(r"`[^`]*`")
_MATHS_OR_ESCAPE = re.compile(r"\\[$\\]|\$\$.+?\$\$|\$[^$]+\$", re.DOTALL)


def bad_tex(template: CompiledTemplate) -> Iterator[Fault]:
    """Faults in the TeX of the source files, each at its own line."""
    for file in template.files:
        for route, text in _strings(file.data, ()):
            if route[0] == "symbols":
                yield from tex_faults(f"${text}$", file.place(*route))
            elif _PROSE.intersection(route):
                yield from _located(file, route, _INSERT.sub(_stand_in, text))


def unprintable_tex(template: CompiledTemplate) -> list[Fault]:
    """The faults that would stop a problem from being shown. A stray $ only looks wrong."""
    return [fault for fault in bad_tex(template) if fault.message.startswith(_UNPRINTABLE)]


def _stand_in(insert: re.Match[str]) -> str:
    """Any symbol will do for a value. Its line breaks are kept, so that line numbers hold."""
    return " x " + "\n" * insert[0].count("\n")


def _strings(data: object, route: Route) -> Iterator[tuple[Route, str]]:
    if isinstance(data, str):
        yield route, data
    elif isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            if route[:1] == ("tables",) and len(route) == 2:
                yield (*route, key), str(key)
            yield from _strings(value, (*route, key))


def _located(file: YamlFile, route: Route, text: str) -> Iterator[Fault]:
    for culprit, message in _tex_problems(text):
        line = text[: max(0, text.find(culprit))].count("\n")
        yield Fault(file.place(*route, line_within=line), message)


def tex_faults(markdown: str, place: Place) -> Iterator[Fault]:
    """Faults in the TeX of a text that has its values filled in."""
    return (Fault(place, message) for _, message in _tex_problems(markdown))


def _tex_problems(markdown: str) -> Iterator[tuple[str, str]]:
    """Each piece of text at fault, and what is wrong with it."""
    for tex in formulas(markdown):
        if error := _typesetting_error(tex):
            yield tex, f"{BAD_TEX}: {error}"
    prose = _MATHS_OR_ESCAPE.sub("", _CODE.sub("", markdown))
    if "$" in prose:
        yield "$", f"{BAD_TEX}: a $ is never closed. For a dollar sign, write \\$."
    elif stray := re.search(r"\\[A-Za-z]{2,}", prose):
        yield stray[0], f"{BAD_TEX}: {stray[0]} stands outside $...$."


# Lint checks many variants, which share most of their formulas.
@lru_cache(maxsize=1024)
def _typesetting_error(tex: str) -> str:
    try:
        to_unicode(tex)
    except TexError as error:
        return str(error)
    return ""
