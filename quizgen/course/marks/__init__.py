"""Each student's marks, derived from what they handed in, their keys and the instructor's rulings.

Others use the names below. None of them reads a file, prints or asks.
"""

from quizgen.course.marks.points import ROUNDING, points_in, share_in
from quizgen.course.marks.recording import (
    Receipt,
    count_stale_late_marks,
    record_hand_ins,
    record_rulings,
    remark,
    set_extension,
)
from quizgen.course.marks.rehearsing import change_at_length

__all__ = [
    "ROUNDING",
    "Receipt",
    "change_at_length",
    "count_stale_late_marks",
    "points_in",
    "record_hand_ins",
    "record_rulings",
    "remark",
    "set_extension",
    "share_in",
]
