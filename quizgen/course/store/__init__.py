"""An assignment's private SQLite file: its records, its migrations and all of its SQL.

Others use the names below. `quizgen.course.assignment` is the usual way in.
"""

from pathlib import Path

from quizgen.course.store.migrations import MIGRATIONS
from quizgen.course.store.problems import DealtVariant, PackedProblem, ProblemQueries, key_tags
from quizgen.course.store.records import (
    MISPLACED,
    ONLINE,
    UNLABELLED,
    UNMARKED,
    HandIn,
    Judgement,
    Marks,
    PartAnswer,
    PartMark,
    PartPlace,
    QuestionMark,
    RecordedHandIn,
    Ruling,
    SavedAnswer,
    SittingRecord,
    StudentFile,
)
from quizgen.course.store.work import PackedMarks, WorkQueries
from quizgen.errors import QuizgenError
from quizgen.files import ASSIGNMENT_FILE

__all__ = [
    "MISPLACED",
    "ONLINE",
    "UNLABELLED",
    "UNMARKED",
    "DealtVariant",
    "HandIn",
    "Judgement",
    "Marks",
    "PackedMarks",
    "PackedProblem",
    "PartAnswer",
    "PartMark",
    "PartPlace",
    "QuestionMark",
    "RecordedHandIn",
    "Ruling",
    "SavedAnswer",
    "SittingRecord",
    "Store",
    "StudentFile",
    "key_tags",
]


class Store(ProblemQueries, WorkQueries):
    """Reads and writes an assignment's records. It marks nothing, and draws nothing."""

    migrations = MIGRATIONS

    def __init__(self, folder: Path, *, create: bool = False) -> None:
        super().__init__(folder / ASSIGNMENT_FILE, create=create)
        if not (create or self.is_issued):
            self.close()
            raise QuizgenError(
                f"{folder} is not an issued assignment. Give the folder that quizgen issue wrote."
            )
