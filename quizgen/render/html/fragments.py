"""Problem text as an HTML fragment, in which only our own tags are markup."""

import re
from collections.abc import Mapping, Sequence
from html import escape, unescape
from itertools import pairwise
from typing import Literal

from markdown_it.common.utils import escapeHtml
from markdown_it.token import Token

from quizgen.render import markup, plain
from quizgen.render.characters import printable
from quizgen.render.figures import image_uri
from quizgen.render.maths.breaks import with_breaks
from quizgen.render.maths.mathml import to_mathml

Maths = Literal["mathml", "tex"]

_STOP = re.compile(r"[.,;:?!)]{1,3}")
_FILE_LINK = re.compile(r'<a data-file="([^"]*)">')


@markup.remembered
def to_html(markdown: str, *, maths: Maths = "mathml") -> str:
    r"""Paragraphs, lists and tables. `maths="tex"` leaves `\(...\)` for an LMS's MathJax."""
    return _render(markup.tokens_of(markdown), maths).rstrip("\n")


def inline_html(markdown: str, *, maths: Maths = "mathml") -> str:
    """A phrase, with no paragraph round it."""
    return _render(markup.tokens_of(markdown, inline=True), maths)


def link_files(html: str, hrefs: Mapping[str, str]) -> str:
    """Makes the links to a problem's files work, given where each file is by its name."""

    def linked(match: re.Match[str]) -> str:
        href = hrefs.get(unescape(match[1]))
        return f'<a href="{escape(href)}" download="{match[1]}">' if href else match[0]

    return _FILE_LINK.sub(linked, html)


def _render(tokens: Sequence[Token], maths: Maths) -> str:
    for block in tokens:
        for span, following in pairwise([*(block.children or ()), None]):
            if span and (html := _own_html(span, following, maths)):
                span.type, span.content = "html_inline", html
    html = markup.PARSER.renderer.render(tokens, markup.PARSER.options, {})
    if maths == "mathml":
        # A table that is too wide for a phone scrolls by itself.
        html = html.replace("<table>", '<div class="scroll"><table>')
        html = html.replace("</table>", "</table></div>")
    # Rendering decodes the entities in the name of a code block's language.
    return printable(html)


def _own_html(span: Token, following: Token | None, maths: Maths) -> str:
    """It is "" for a span that is left to markdown-it."""
    match span.type:
        case markup.INLINE_MATHS | markup.DISPLAY_MATHS:
            tex, display = span.content.strip(), span.type == markup.DISPLAY_MATHS
            # Converted in either case, so that TeX which we refuse never reaches MathJax.
            mathml = to_mathml(tex, display)
            if maths == "tex":
                return rf"\[{escape(tex)}\]" if display else rf"\({escape(tex)}\)"
            return _with_stop(with_breaks(mathml), None if display else following)
        case "image":
            source, alt = image_uri(str(span.attrs["src"])), escape(plain.inline(span.content))
            # The style is here because an LMS has none of our style sheet.
            style = "max-width: 100%; height: auto; background: white"
            return f'<img src="{source}" alt="{alt}" style="{style}">'
        case "link_open":
            address, file = markup.link_target(span.attrs["href"])
            if address:
                # In a tab of its own, so that a student's answers stay where they are.
                return f'<a href="{escape(address)}" target="_blank" rel="noopener noreferrer">'
            return f'<a data-file="{escape(file)}">'
        case "text" if maths == "tex":
            # MathJax finds no delimiter that an element splits, so prose stays prose.
            text = escapeHtml(span.content)
            return text.replace("\\", "<span>\\</span>").replace("$$", "<span>$</span>" * 2)
    return ""


def _with_stop(mathml: str, following: Token | None) -> str:
    """Takes in the punctuation after a formula, which a browser might put on the next line."""
    if not (following and following.type == "text" and (stop := _STOP.match(following.content))):
        return mathml
    following.content = following.content[stop.end() :]
    if mathml.startswith('<math class="long">'):
        # Outside a formula that wraps, it would stand beside the first line.
        return mathml.replace("</mrow></math>", f"<mtext>{stop[0]}</mtext></mrow></math>")
    return f'<span class="unbroken">{mathml}{stop[0]}</span>'
