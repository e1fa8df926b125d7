"""Problem text as plain text, for places that take no markup."""

from quizgen.render import markup
from quizgen.render.characters import to_ascii
from quizgen.render.maths.unicode import to_unicode
from quizgen.words import one_line


def inline(markdown: str, *, ascii_only: bool = False) -> str:
    """A phrase as one line, with its formulas in Unicode."""
    pieces = []
    for span in markup.tokens_of(markdown, inline=True)[0].children or ():
        if span.type in (markup.INLINE_MATHS, markup.DISPLAY_MATHS):
            pieces.append(to_unicode(span.content, ascii_only=ascii_only))
        elif span.type in ("text", "code_inline"):
            pieces.append(to_ascii(span.content) if ascii_only else span.content)
        elif span.type == "image":
            pieces.append(f"[{inline(span.content, ascii_only=ascii_only)}]")
        elif span.type in ("softbreak", "hardbreak"):
            pieces.append(" ")
    return one_line("".join(pieces))
