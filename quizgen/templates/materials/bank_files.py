"""Reads the images and data that a template names, and nothing outside its bank."""

import posixpath
import re
from collections.abc import Mapping
from pathlib import Path

from quizgen.errors import QuizgenError, suggestion
from quizgen.templates.folder import FILE
from quizgen.text_files import decode


class NotFrozen(QuizgenError):
    """A stored template names a file that was not stored with it."""


class BankFiles:
    """The files that one template can reach. `used` has those that it read, for freezing."""

    def __init__(self, files: Mapping[str, Path | bytes], template_id: str) -> None:
        self._files, self._folder = files, posixpath.dirname(template_id)
        source = files[template_id]
        # None for a template that was stored, with its files, in an assignment or a history.
        self.root = source.parents[template_id.count("/")] if isinstance(source, Path) else None
        self.used: dict[str, bytes] = {}

    def read(self, written: str, most_bytes: int) -> bytes:
        """`written` is relative to the template. An error's message completes "The file ..."."""
        name = posixpath.normpath(posixpath.join(self._folder, written.replace("\\", "/")))
        if self.root:
            content = _from_disk(self.root, name, most_bytes)
        elif isinstance(frozen := self._files.get(FILE + name), bytes):
            content = frozen
        else:
            raise NotFrozen("was not stored with this template")
        self.used[FILE + name] = content
        return content


def _from_disk(root: Path, name: str, most_bytes: int) -> bytes:
    if name.startswith(("/", "~")) or re.search(r"[:\0]|(^|/)\.", name):
        raise QuizgenError(
            "is hidden, or lies outside the bank's folder. Copy it beside the template"
        )
    path = root / name
    try:
        if path.resolve() != root.resolve() / name:
            raise QuizgenError("is a link, which could lead anywhere. Copy the file itself")
        if not path.is_file():
            alike = [p.name for p in path.parent.glob("*") if p.suffix == path.suffix.lower()]
            close = suggestion(path.name, alike) or f"Put it in {path.parent}"
            raise QuizgenError(f"is not in the bank's folder. {close}")
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
    except (OSError, RuntimeError) as error:
        raise QuizgenError(f"cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(content) > most_bytes:
        raise QuizgenError(f"is over {most_bytes // 10**6} MB")
    return content


def said_of(name: str, error: QuizgenError) -> str:
    """The whole sentence, for an error whose message completes "The file ..."."""
    return f"{name} {error}" if str(error).endswith(("?", ".")) else f"{name} {error}."


def text_in(content: bytes) -> str:
    text, _ = decode(content)
    if "\0" in text or content.startswith(b"PK\3\4"):
        raise QuizgenError("is not plain text. Save it as CSV")
    return text
