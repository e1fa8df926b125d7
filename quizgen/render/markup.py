"""The Markdown that problems are written in: CommonMark, pipe tables and TeX between dollars."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache, wraps
from typing import ParamSpec, cast
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from quizgen.embedded import replace_uris
from quizgen.embedded.uris import URI, WEB_ADDRESS, is_file_name
from quizgen.render.characters import printable
from quizgen.words import one_line

P = ParamSpec("P")

INLINE_MATHS = "math_inline"
DISPLAY_MATHS = "math_inline_double"

_SET_ASIDE = re.compile(r"data:\d")


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Any other link stays on the page as it was typed."""
        return any(link_target(url)) or bool(_SET_ASIDE.match(url))


# The plugin's block rule is off because it misreads `$$a$$ and $$b$$`; its inline rule finds
# display maths wherever it stands.
PARSER = (
    _Parser("commonmark", {"html": False})
    .enable("table")
    .use(dollarmath_plugin, double_inline=True)
    .disable(["reference", "math_block"])
)

_DEEPEST_EMPHASIS = 10
_WITHIN_PARAGRAPH = r"(?:\\.|[^\\\n]|\\?\n(?![ \t]*\n))"
_LITERAL = rf"""
      ^[ \t]*(?P<fence>```|~~~)[^`\n]*\n(?s:.*?)(?:^[ \t]*(?P=fence)|\Z)
    | \\.
    | (?P<ticks>`++).*?(?P=ticks)
    | (?P<display>\$\${_WITHIN_PARAGRAPH}+?\$\$)
    | \$(?:\\.|[^\\$\n])+\$
"""
_DISPLAY_OR_LITERAL = re.compile(rf"^[ \t]*>.* | {_LITERAL}", re.MULTILINE | re.VERBOSE)
_TAG_OR_LITERAL = re.compile(
    rf"""(?P<opening><(?=[A-Za-z/!?])(?!https?://[^\s<>]+>) | !(?=\[(?:\\.|[^]\\])*+\]\((?!data:))
    | (?<=\])\((?P<target>[^\s()]*)) | {_LITERAL}""",
    re.MULTILINE | re.VERBOSE,
)
_SPECIAL = re.compile(r"[\\`*_\[\]<>$|&#~]|^[-+=:]|(?<=\d)[.)](?= |$)")


def remembered(convert: Callable[P, str]) -> Callable[P, str]:
    """Remembers recent conversions, but for those of text with a figure, which are large."""
    cached = cast(Callable[P, str], lru_cache(maxsize=1024)(convert))

    @wraps(convert)
    def converted(*args: P.args, **options: P.kwargs) -> str:
        has_figure = any(";base64," in str(text) for text in args)
        return (convert if has_figure else cached)(*args, **options)

    return converted


def parse(markdown: str, *, inline: bool = False) -> SyntaxTreeNode:
    return SyntaxTreeNode(tokens_of(markdown, inline=inline))


def tokens_of(markdown: str, *, inline: bool = False) -> list[Token]:
    """Their text is printable. In an `inline` phrase, `- 3` or `1.` starts no list."""
    return _tokens(printable(markdown), inline)


def formulas(markdown: str) -> list[str]:
    """Each TeX fragment as it was written, in order, without its dollars."""
    spans = (span for block in _tokens(markdown, inline=False) for span in block.children or ())
    return [span.content.strip() for span in spans if span.type in (INLINE_MATHS, DISPLAY_MATHS)]


def _tokens(markdown: str, inline: bool) -> list[Token]:
    uris: dict[str, str] = {}

    def set_aside(uri: str) -> str:
        # The parser would take a long time over it, one character at a time.
        uris[stand_in := f"data:{len(uris)}"] = uri
        return stand_in

    text = replace_uris(markdown, set_aside)
    blocks = PARSER.parseInline(text.strip()) if inline else PARSER.parse(_join_display_lines(text))
    for block in blocks:
        # The parser caps the nesting of blocks, but a long run of stars would exhaust the stack.
        block.children = [
            _checked(span, uris)
            for span in block.children or ()
            if not span.nesting or span.level < _DEEPEST_EMPHASIS
        ]
    return blocks


def _checked(span: Token, uris: Mapping[str, str]) -> Token:
    """An image's source is always a data: URI, so that nothing is ever fetched."""
    if span.type == "image":
        if (source := str(span.attrs["src"])) in uris:
            return Token("image", "img", 0, {"src": uris[source]}, content=span.content)
        return Token("text", "", 0, content=f"![{span.content}]({source})")
    if span.type == "text":
        span.content = printable(span.content)  # An entity such as &#x202E; has now been decoded.
    return span


def link_target(href: object) -> tuple[str, str]:
    """A link's web address, or else the name of the problem's file that it is to."""
    target = str(href)
    if WEB_ADDRESS.match(target):
        return target, ""
    return "", unquote(target) if is_file_name(unquote(target)) else ""


def target_in_brackets(link: SyntaxTreeNode) -> str:
    """To follow a link that cannot be clicked, unless its words say where it leads."""
    target = "".join(link_target(link.attrs["href"])).removeprefix("mailto:")
    return f" ({target})" if target not in ("", "".join(n.content for n in link.walk())) else ""


def escape(text: str) -> str:
    """Markdown that shows `text` as typed, on one line so that it also fits a table cell."""
    return _SPECIAL.sub(r"\\\g<0>", one_line(text))


def without_html(markdown: str) -> str:
    """Markdown in which another program, like ours, finds no HTML and no link that we refuse."""

    def escaped(match: re.Match[str]) -> str:
        target = match["target"] or ""
        is_plain = not {"<", "`", "$"}.intersection(target)
        if not match["opening"] or URI.fullmatch(target) or (is_plain and any(link_target(target))):
            return match[0]
        return "\\" + match[0][0] + match[0][1:].replace("<", "\\<")

    return _TAG_OR_LITERAL.sub(escaped, _join_display_lines(markdown))


def table_rows(table: SyntaxTreeNode) -> list[list[SyntaxTreeNode]]:
    """The cells of a table, header first."""
    return [row.children for section in table.children for row in section.children]


def alignment(cell: SyntaxTreeNode) -> str:
    """`left`, `center` or `right`; empty where the author did not choose."""
    return str(cell.attrs.get("style", "")).removeprefix("text-align:")


def _join_display_lines(markdown: str) -> str:
    """Put each `$$...$$` on one line, or a continuation that begins `- ` would start a list."""
    return _DISPLAY_OR_LITERAL.sub(
        lambda match: match[0].replace("\n", " ") if match["display"] else match[0], markdown
    )
