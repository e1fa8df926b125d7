"""Writes the body of a class report. It takes seconds, so it gets a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

from markupsafe import Markup

from quizgen.course.assignment import open_assignment
from quizgen.course.online import mark_when_due, students_to_mark
from quizgen.errors import QuizgenError
from quizgen.web.lock import holding

_MOST_SECONDS = 300


def live_report(folder: Path) -> Markup:
    """Raises QuizgenError if there is nothing to report."""
    command = [sys.executable, "-X", "utf8", "-m", __name__, str(folder)]
    with holding(False):
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=_MOST_SECONDS)
    if done.returncode:
        raise QuizgenError(done.stderr.strip().rpartition("\n")[2])
    return Markup(done.stdout)


def _print_report(folder: str) -> None:
    # Imported here because the server's own processes have no use for it.
    from quizgen.course.report import class_report, report_body

    if sys.platform != "win32":
        os.nice(10)
    try:
        with open_assignment(folder) as assignment:
            for student in students_to_mark(assignment):
                mark_when_due(assignment, student)
            print(report_body(class_report(assignment)))
    except QuizgenError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    _print_report(sys.argv[1])
