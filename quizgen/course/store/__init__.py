"""An assignment's private SQLite file: its records, its migrations and all of its SQL.

Others use the names below. `quizgen.course.assignment` is the usual way in.
"""

from quizgen.course.store.database import FILE_NAME
from quizgen.course.store.queries import DealtVariant, PackedMarks, PackedProblem, Store
from quizgen.course.store.records import (
    MISPLACED,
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
    StudentFile,
)
from quizgen.course.store.sittings import SavedAnswer, SittingRecord
from quizgen.database import StoreError

__all__ = [
    "FILE_NAME",
    "MISPLACED",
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
    "StoreError",
    "StudentFile",
]
