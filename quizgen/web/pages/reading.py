"""How an answer is read, typeset. It uses only a part's rules, so it can give no key away."""

from contextlib import suppress

from markupsafe import Markup

from graders import ReadError, Reading, Rules
from graders.syntax import entries, to_tex
from quizgen.practice.messages import read_as
from quizgen.practice.prompt import about_value
from quizgen.render.html.fragments import inline_html
from quizgen.render.maths.mathml import TexError
from quizgen.web.pages.layout import fragment
from quizgen.words import counted

_LONGEST_TEX = 1500


def reading_html(rules: Rules, text: str) -> Markup:
    """What stands beside a field: its reading with any doubt about it, or why it has none."""
    if not text.strip():
        return Markup()
    try:
        reading = rules.read(text)
        doubt = rules.doubt_about(text)
    except ReadError as error:
        return fragment("unreadable", error)
    if rules.kind == "text":
        return Markup("<p class='quiet'>{}</p>").format(counted(len(text.split()), "word"))
    if not rules.is_maths:
        return Markup()
    value, others = about_value(reading, rules), rules.other_readings(text)
    return fragment("reading", _typeset(reading, rules), value, others, doubt)


def _typeset(reading: Reading, rules: Rules) -> Markup | str:
    """Plain text for what is too long or too deep to typeset."""
    if reading.unbounded or not reading.sides:
        return read_as(reading)
    if rules.kind == "set":
        tex = rf"\left\{{{', '.join(map(to_tex, entries(reading.sides[0]) or ()))}\right\}}"
    else:
        tex = " = ".join(map(to_tex, reading.sides))
    if len(tex) <= _LONGEST_TEX:
        with suppress(TexError):
            return Markup(inline_html(f"${tex}$"))
    return read_as(reading)
