"""What each format of paper must do."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import BinaryIO, Literal

from quizgen.render.paper.content import PrintedPaper

PaperSize = Literal["a4", "letter"]


class PaperWriter(ABC):
    """Writes each kind of sheet as source text, and turns source text into files."""

    suffix: str

    def __init__(self, size: PaperSize) -> None:
        self.size = size

    @abstractmethod
    def sheet(self, paper: PrintedPaper) -> str:
        """The paper to answer on, or the same with its keys and working."""

    @abstractmethod
    def keys(self, papers: Sequence[PrintedPaper], which: str) -> str:
        """A section of the key sheet. `which` names its papers, if there are other sections."""

    @abstractmethod
    def document(self, title: str, source: str) -> bytes: ...

    @abstractmethod
    def merge(self, title: str, documents: Iterable[bytes], file: BinaryIO) -> None:
        """Its memory must not grow with the number of documents."""

    def missing_characters(self, characters: str) -> str:
        """Those that no font has. They print as empty boxes."""
        return ""
