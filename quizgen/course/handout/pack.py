"""The handout pack: what students get. It holds no key, seed, drawn value, secret or name.

To find a student: for each of `students.spellings(typed)` in turn, look up `Pack.tag(text)` in
`Pack.students`. That gives an index into `problems` for each of `questions`.
"""

import hashlib
import json
import zipfile
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import TypeAdapter

from graders import Rules
from quizgen.course.roster.inputs import if_damaged, open_zip
from quizgen.course.roster.students import spellings
from quizgen.embedded import replace_uris
from quizgen.errors import QuizgenError
from quizgen.files import HANDOUT_FOLDER, PACK_FILE

VERSION = 2
TAG_LENGTH = 16
# Followed by an index into `Pack.images`. It is a URI itself, so Markdown takes it for an image.
IMAGE_STAND_IN = "data:image/png;base64,"
_INITIALS_BYTES = 12
_MAX_BYTES = 500_000_000


@dataclass(frozen=True)
class PackPart:
    """What a student may see of one part."""

    id: str
    # Markdown with TeX, as are a choice's `rules.options`.
    prompt: str
    # Plain text.
    instruction: str
    # In the assignment's scale.
    points: Fraction
    rules: Rules
    # The digits that the instruction asks for, or 0. A tolerance itself may come from the key.
    figures: int = 0
    places: int = 0

    def with_texts(self, change: Callable[[str], str]) -> "PackPart":
        rules = replace(self.rules, options=tuple(map(change, self.rules.options)))
        return replace(self, prompt=change(self.prompt), rules=rules)


@dataclass(frozen=True)
class PackProblem:
    """What a student may see of one problem."""

    # "" if the assignment gives the question none.
    title: str
    # Markdown with TeX.
    question: str
    # Indexes into `Pack.parts`, since most problems share theirs.
    parts: tuple[int, ...]
    # Each file's name, and its index into `Pack.files`.
    files: tuple[tuple[str, int], ...] = ()


class PackStudent(NamedTuple):
    """What a student sees of themselves, and how their answers are told from a classmate's."""

    # A key that all of their identifiers share.
    owner: str
    # They let a student notice a mistyped identifier. In a pack, they are `sealed_initials`.
    initials: str = ""
    # Of their paper, in an assignment that has versions.
    letter: str = ""


@dataclass(frozen=True)
class Pack:
    """Every student's problems, each found by a salted hash of an identifier: its tag."""

    format: Literal["quizgen-pack"]
    version: int
    # The assignment's id, which also salts the tags.
    assignment: str
    title: str
    # A sentence on the deadline, or "".
    due: str
    questions: tuple[str, ...]
    parts: tuple[PackPart, ...]
    problems: tuple[PackProblem, ...]
    students: Mapping[str, tuple[int, ...]]
    # By tag. Version 1 has none.
    people: Mapping[str, PackStudent] = field(default_factory=dict)
    # Markdown with TeX.
    instructions: str = ""
    # Each is here once, however many problems have it: the `packed` text of a file...
    files: tuple[str, ...] = ()
    # ...and the URI of a plot or an image.
    images: tuple[str, ...] = ()

    def tag(self, normalised: str) -> str:
        return tag_of(self.assignment, normalised)

    def problems_of(self, student: str) -> dict[str, PackProblem]:
        """By question id."""
        indexes = self.students[self.tag(self._spelling(student))]
        return {id: self.problems[k] for id, k in zip(self.questions, indexes, strict=True)}

    def person(self, student: str) -> PackStudent:
        """With their initials opened. Version 1 has only the problems to tell students apart by."""
        tag = self.tag(text := self._spelling(student))
        found = self.people.get(tag, PackStudent(str(self.students[tag])))
        initials = _masked(self.assignment, text, bytes.fromhex(found.initials))
        return found._replace(initials=initials.decode(errors="ignore").strip())

    def parts_of(self, problem: PackProblem) -> list[PackPart]:
        return [self.parts[k].with_texts(self.with_images) for k in problem.parts]

    def files_of(self, problem: PackProblem) -> dict[str, str]:
        with if_damaged("A file in this handout is damaged. Download it again."):
            return {n: zlib.decompress(b64decode(self.files[k])).decode() for n, k in problem.files}

    def with_images(self, markdown: str) -> str:
        images = {f"{IMAGE_STAND_IN}{k}": uri for k, uri in enumerate(self.images)}
        return replace_uris(markdown, lambda uri: images.get(uri, uri))

    def to_json(self) -> bytes:
        return TypeAdapter(Pack).dump_json(self, exclude_defaults=True, ensure_ascii=True)

    def _spelling(self, student: str) -> str:
        for text in spellings(student):
            if self.tag(text) in self.students:
                return text
        raise QuizgenError(
            f'{self.title} has no problems for "{student}". Try your login, email or student '
            "number. If you enrolled late, ask your instructor for the newest handout."
        )


def packed(content: bytes) -> str:
    """Compressed, in the form that a browser can unpack."""
    return b64encode(zlib.compress(content)).decode()


def tag_of(assignment: str, normalised: str) -> str:
    return hashlib.sha256(f"{assignment}:{normalised}".encode()).hexdigest()[:TAG_LENGTH]


def sealed_initials(assignment: str, normalised: str, name: str) -> str:
    """The first letters of a name's first and last words, masked by a hash of the identifier."""
    surname, _, given = name.partition(",")
    words = [*given.split(), *surname.split()]
    initials = " ".join(f"{word[0]}." for word in words[:1] + words[1:][-1:])
    return _masked(assignment, normalised, initials.encode().ljust(_INITIALS_BYTES)).hex()


def _masked(assignment: str, normalised: str, data: bytes) -> bytes:
    mask = hashlib.sha256(f"{assignment}:initials:{normalised}".encode()).digest()
    return bytes(a ^ b for a, b in zip(data, mask, strict=False))


def read_pack(path: Path) -> Pack:
    """From the pack file, the handout folder, or a zip of either."""
    if path.is_dir():
        inner = path / HANDOUT_FOLDER / PACK_FILE
        path = inner if inner.exists() else path / PACK_FILE
    elif path.suffix.lower() == ".html":
        path = path.with_name(PACK_FILE)
    if path.stat().st_size > _MAX_BYTES:
        raise QuizgenError(f"{path} is over {_MAX_BYTES // 10**6} MB, so it is not a handout.")
    data = path.read_bytes()
    with if_damaged(
        f"{path} is not a quizgen handout, or is damaged. Give {PACK_FILE}, or the folder or zip "
        "that holds it, as you downloaded it."
    ):
        if zipfile.is_zipfile(path):
            archive = open_zip(data)
            [data] = [archive.read(n) for n in archive.namelist() if Path(n).name == PACK_FILE]
        if json.loads(data)["version"] > VERSION:
            raise QuizgenError(f"{path} is from a newer quizgen. Upgrade to open it.")
        return TypeAdapter(Pack).validate_json(data)
