"""The files in which LMSs keep grades: how each is read, and written again for upload.

Others may use `read_gradebook`, and the `Lms` and rows that it gives.
"""

from pathlib import Path

from quizgen.course.roster.tables import read_table
from quizgen.errors import QuizgenError
from quizgen.export.lms.base import GradebookRow, Lms, number_in
from quizgen.export.lms.gradebooks import Blackboard, Brightspace, Canvas, Moodle
from quizgen.export.lms.moodle_worksheet import MoodleWorksheet

__all__ = ["GradebookRow", "Lms", "MoodleWorksheet", "number_in", "read_gradebook"]


def read_gradebook(path: Path) -> Lms:
    """A gradebook from any of the four LMSs, or Moodle's grading worksheet."""
    table = read_table(path)
    for kind in (MoodleWorksheet, Canvas, Brightspace, Blackboard, Moodle):
        if (lms := kind(table)).recognised():
            return lms
    raise QuizgenError(
        "This is not a gradebook from Canvas, Moodle, Brightspace or Blackboard with a column of "
        "points. Download one and use it as it is, or export with --format csv."
    )
