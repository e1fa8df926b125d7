"""Compiles template text: Markdown with TeX, in which <<...>> inserts a value or a wording."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from typing import Literal, cast

from quizgen.errors import Place
from quizgen.templates.model import Expression

Style = Literal["exact", "working", "decimal", "result", "formula", "summary"]

_INSERT = re.compile(r"<<(.+?)>>", re.DOTALL)
_STYLED = re.compile(r"(working|decimal|result|formula)\((.+?)(?:,\s*(\d{1,2}))?\)", re.DOTALL)
_SUMMARY = re.compile(r"summary\(\s*([\w.]+)\s*(?:,\s*hide\s*=(.+))?\)", re.DOTALL)
_CELL = re.compile(r"[^\s,[\]()]+(?:\[\d+\])?")
_CODE = r"""
      ^[ \t]*(?P<fence>```|~~~)[^`\n]*\n(?s:.*?)(?:^[ \t]*(?P=fence)|\Z)
    | (?P<ticks>`++).*?(?P=ticks)
"""
_CODE_OR_ESCAPE = re.compile(rf"\\. | (?P<code>{_CODE})", re.MULTILINE | re.VERBOSE)
_LINK_OR_LITERAL = re.compile(
    rf"""\\. | {_CODE} | \$\$[^$]+\$\$ | \$[^$\n]+\$
    | (?P<image>!)?\[(?P<words>(?:\\.|[^][\\]|\[[^][]*+\])*+)\]
      \((?P<target>[^()"\n]+?)(?:[ ]+"[^"\n]*")?\)""",
    re.MULTILINE | re.VERBOSE,
)
_DOLLARS = re.compile(r"\\.|\$\$?", re.DOTALL)


@dataclass(frozen=True)
class Insert:
    """A value that a text shows, as in <<decimal(mu, 3)>>."""

    expression: Expression
    style: Style = "exact"
    # Significant figures. In a working, they replace the exact values that are put in.
    figures: int | None = None
    in_maths: bool = False
    # The text on either side, which decides whether the value needs brackets.
    before: str = ""
    after: str = ""
    in_code: bool = False
    # In code that is laid out in columns, where on its line the value ends.
    column: int = 0
    # The cells that a summary leaves blank.
    hidden: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reference:
    """A wording, a table or a figure."""

    name: str
    field: str
    place: Place
    in_code: bool = False
    in_maths: bool = False
    after: str = ""


Text = tuple[str | Insert | Reference, ...]
Compile = Callable[[str, Place], Expression]


def compile_insert(source: str, place: Place, compile: Compile) -> Insert:
    if summary := _SUMMARY.fullmatch(source.strip()):
        hidden = tuple(_CELL.findall(summary[2] or ""))
        return Insert(compile(summary[1], place), "summary", hidden=hidden)
    styled = _STYLED.fullmatch(source.strip())
    inner, style, figures = (styled[2], styled[1], styled[3]) if styled else (source, "exact", "")
    digits = max(1, min(int(figures), 15)) if figures else None
    return Insert(compile(inner, place), cast(Style, style), digits)


def compile_text(
    source: str, locate: Callable[[int], Place], compile: Compile, references: Collection[str]
) -> Text:
    """`locate` gives the place of a line of the text, counted from zero."""
    source = source.strip()
    chunks = _INSERT.split(source)
    code = [match.span() for match in _CODE_OR_ESCAPE.finditer(source) if match["code"]]
    # A dollar in code, as in R's d$age, starts no formula.
    prose = _CODE_OR_ESCAPE.sub(lambda m: " " * len(m[0]) if m["code"] else m[0], source)
    pieces: list[str | Insert | Reference] = []
    in_maths, line, start = False, 0, 0
    for k, chunk in enumerate(chunks):
        name, _, field = chunk.strip().partition(".")
        end = start + len(chunk) + (len("<<>>") if k % 2 else 0)
        in_code = not in_maths and any(first < start < last for first, last in code)
        if k % 2 == 0:
            pieces.append(chunk)
            in_maths ^= sum(mark[0] == "$" for mark in _DOLLARS.findall(prose[start:end])) % 2 == 1
        elif name in references:
            after = chunks[k + 1][:12]
            pieces.append(Reference(name, field or "text", locate(line), in_code, in_maths, after))
        else:
            lead = source[source.rfind("\n", 0, start) + 1 : start]
            is_aligned = in_code and lead.endswith("  ") and "`" not in lead and lead.strip()
            insert = replace(
                compile_insert(chunk, locate(line), compile),
                before=chunks[k - 1][-12:],
                after=chunks[k + 1][:12],
                in_maths=in_maths,
                in_code=in_code,
                column=len(lead) + end - start if is_aligned else 0,
            )
            pieces.append(insert)
        line, start = line + chunk.count("\n"), end
    return tuple(piece for piece in pieces if piece != "")


def links_in(markdown: str) -> Iterator[re.Match[str]]:
    """Each link and image outside code and maths, with the groups image, words and target."""
    found = _LINK_OR_LITERAL.finditer(markdown) if "](" in markdown else ()
    return (match for match in found if match["target"])


def literal(text: str) -> str:
    """Markdown that shows a name or a label as it is."""
    return re.sub(r"[\\`*_[\]<>$&]", r"\\\g<0>", text)
