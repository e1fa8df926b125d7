"""The rules of answering online, with no pages: who may answer, what they can do, and its marking.

Others use the names below.
"""

from quizgen.course.online.answering import (
    AnswerField,
    SittingClosed,
    Typed,
    attempts_left,
    check,
    fields_of,
    finish,
    hand_in,
    is_checked,
    is_locked,
    note_keys_shown,
    restart,
    results_of,
    save,
    stamp,
    start,
)
from quizgen.course.online.saved import (
    keep,
    mark_saved_answers,
    mark_sitting,
    mark_when_due,
    marks_as_checked,
    students_to_mark,
)
from quizgen.course.online.sitting import (
    OnlineSitting,
    came_after_shared_key,
    came_after_sitting,
    field_name,
    mark_is_released,
    sitting_of,
)

__all__ = [
    "AnswerField",
    "OnlineSitting",
    "SittingClosed",
    "Typed",
    "attempts_left",
    "came_after_shared_key",
    "came_after_sitting",
    "check",
    "field_name",
    "fields_of",
    "finish",
    "hand_in",
    "is_checked",
    "is_locked",
    "keep",
    "mark_is_released",
    "mark_saved_answers",
    "mark_sitting",
    "mark_when_due",
    "marks_as_checked",
    "note_keys_shown",
    "restart",
    "results_of",
    "save",
    "sitting_of",
    "stamp",
    "start",
    "students_to_mark",
]
