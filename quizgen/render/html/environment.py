"""The one Jinja environment. A template lies beside its code, and is named by its path in quizgen.

Every value is escaped, unless it has passed through the `markdown` or `phrase` filter.
"""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from quizgen.render.characters import printable
from quizgen.render.html.fragments import inline_html, link_files, to_html

ENVIRONMENT = Environment(
    loader=PackageLoader("quizgen", ""),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    finalize=lambda value: value if isinstance(value, Markup) else printable(str(value)),
)
ENVIRONMENT.filters |= {
    "markdown": lambda text: Markup(to_html(text)),
    "phrase": lambda text: Markup(inline_html(text)),
    "link_files": lambda html, hrefs: Markup(link_files(html, hrefs)),
    "thousands": "{:,}".format,
    "data_uris": lambda files: {
        name: f"data:text/csv;charset=utf-8;base64,{b64encode(text.encode()).decode()}"
        for name, text in files.items()
    },
    "sha256": lambda text: b64encode(sha256(text.encode()).digest()).decode(),
}
ENVIRONMENT.globals["maths_font"] = Markup(
    b64encode((files("quizgen.render.html") / "maths.woff2").read_bytes()).decode()
)


def render(template: str, /, **values: object) -> str:
    return ENVIRONMENT.get_template(template).render(values)


def macro(template: str, name: str, *arguments: object) -> Markup:
    """What one of a template's macros writes."""
    return Markup(getattr(ENVIRONMENT.get_template(template).module, name)(*arguments))
