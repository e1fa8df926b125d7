"""Reads the images that a template's texts show, and the files that they link to."""

import posixpath
import re
from collections.abc import Collection
from urllib.parse import quote, unquote

from quizgen.embedded import encode
from quizgen.embedded.images import image_type
from quizgen.embedded.uris import TEXT_SUFFIXES, WEB_ADDRESS, is_file_name
from quizgen.errors import QuizgenError
from quizgen.templates.compiling.compiler import Compiler
from quizgen.templates.materials.bank_files import BankFiles, NotFrozen, said_of, text_in
from quizgen.templates.text import links_in
from quizgen.yaml_file import Route

_LARGEST, _MOST_FILES = 10**6, 30
_HAS_SUFFIX = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,4}$")


def is_shown_later(route: Route) -> bool:
    """Whether the text at this route is a hint or an explanation, and not part of the question."""
    match route:
        case ["hints" | "solution", *_] | ["parts", _, "hints", _] | ["parts", _, _, _, "why"]:
            return True
    return False


def linked_files(
    compiler: Compiler, data_files: Collection[str], files: BankFiles
) -> tuple[dict[str, str], dict[str, str]]:
    """What each link's target becomes, and the text of each file that is linked to."""
    targets = {name: quote(name) for name in data_files}
    linked: dict[str, str] = {}
    # Those in the question come first, since they decide what a student is given.
    for route in sorted(compiler.prose, key=is_shown_later):
        for link in links_in(text := compiler.prose[route]):
            path, is_image = link["target"].strip("<> "), link["image"]
            # E[X](t) is no link.
            is_file = _HAS_SUFFIX.search(path) and not WEB_ADDRESS.match(path)
            if not is_image and (path in targets or not is_file):
                continue
            try:
                if len(files.used) >= _MOST_FILES:
                    raise QuizgenError(f"is one too many: a template may use {_MOST_FILES} files")
                if is_image:
                    targets[path] = _image(path, link["words"], files)
                elif is_shown_later(route):
                    files.read(unquote(path), _LARGEST)
                    raise QuizgenError("is not given to students. Link to it in the question too")
                else:
                    targets[path] = quote(_hand_out(unquote(path), linked, data_files, files))
            except NotFrozen:
                pass  # It was stored when a link was only text, and so it stays.
            except QuizgenError as error:
                line = text.count("\n", 0, link.start())
                compiler.fault(said_of(path[:100], error), *route, line_within=line)
    return targets, linked


def _image(path: str, alt: str, files: BankFiles) -> str:
    if files.root and (WEB_ADDRESS.match(path) or "<<" in path):
        raise QuizgenError("cannot be shown: an image is a file beside the template, named in full")
    content = files.read(unquote(path), _LARGEST)
    if not alt.strip():
        raise QuizgenError(f"needs a description for those who cannot see it: ![...]({path})")
    return encode(image_type(content), content)


def _hand_out(
    path: str, linked: dict[str, str], data_files: Collection[str], files: BankFiles
) -> str:
    content = files.read(path, _LARGEST)
    name = posixpath.basename(path.replace("\\", "/"))
    if not is_file_name(name):
        kinds = ", ".join(TEXT_SUFFIXES)
        raise QuizgenError(f"cannot be handed out. Use a plain name that ends in one of: {kinds}")
    text = text_in(content)
    if name.lower() in map(str.lower, data_files) or linked.setdefault(name, text) != text:
        raise QuizgenError("has the name of another of this template's files")
    return name
