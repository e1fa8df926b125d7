"""What the templates of both formats share."""

from collections.abc import Callable
from urllib.parse import quote

from jinja2 import Template

from quizgen import embedded
from quizgen.export.pools.numbers import plain
from quizgen.problems.problem import Problem
from quizgen.render.html.environment import ENVIRONMENT
from quizgen.render.html.fragments import link_files, to_html
from quizgen.render.markup import escape
from quizgen.render.paper.content import part_label

# An LMS has no style sheet of ours, and its own tables have no lines.
_RULED_TABLE = '<table border="1" cellpadding="6" style="border-collapse: collapse">'


def xml_template(name: str) -> Template:
    helpers = {"plain": plain, "label": part_label}
    return ENVIRONMENT.get_template(f"export/pools/{name}.xml", globals=helpers)


def lms_html(markdown: str) -> str:
    return to_html(markdown, maths="tex").replace("<table>", _RULED_TABLE)


class VariantText:
    """A problem's texts, and its files and images, which an LMS wants apart from the HTML."""

    def __init__(self, problem: Problem, folder_for: Callable[[bytes], str]) -> None:
        self.question, self.solution = problem.question, problem.solution_with_plots
        if unlinked := [name for name in problem.files if f"]({quote(name)})" not in self.question]:
            links = (f"[{escape(name)}]({quote(name)})" for name in unlinked)
            self.question += f"\n\nDownload {', '.join(links)}."
        self._folder_for = folder_for
        # The name and the content, by address.
        self._files: dict[str, tuple[str, bytes]] = {}
        files = problem.files | problem.template.materials.linked_in(self.solution)
        self._addresses = {name: self._add(name, text.encode()) for name, text in files.items()}

    def html(self, markdown: str) -> str:
        return embedded.replace_uris(link_files(lms_html(markdown), self._addresses), self._image)

    def files_in(self, text: str) -> dict[str, tuple[str, bytes]]:
        return {address: file for address, file in self._files.items() if address in text}

    def _image(self, uri: str) -> str:
        return self._add(embedded.file_name(uri), embedded.decode(uri)[1])

    def _add(self, name: str, content: bytes) -> str:
        address = f"{self._folder_for(content)}/{quote(name)}"
        self._files[address] = name, content
        return address
