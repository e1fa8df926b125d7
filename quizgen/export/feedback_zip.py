"""Feedback in one zip, named so that the LMS which the work came from returns it in bulk."""

import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from quizgen.course.assignment import Assignment
from quizgen.course.intake.origins import Origin, latest_origins
from quizgen.course.roster.students import Student
from quizgen.errors import QuizgenError, located
from quizgen.export.lms import MoodleWorksheet, read_gradebook
from quizgen.files import replacing
from quizgen.words import counted, listed

_HOW_TO_UPLOAD = {
    "moodle": 'In Moodle, upload the worksheet first, and then this with "Upload multiple feedback '
    'files in a zip".',
    "canvas": 'In Canvas, upload it with "Re-Upload Submissions". It holds plain text, since '
    "Canvas shows each file under the name of the student's upload.",
    "brightspace": 'In Brightspace, upload it with "Add Feedback Files".',
    "blackboard": "Blackboard takes no zip of feedback, so the pages are named by student.",
    "": "No work came from an LMS's download, so the pages are named by student. For Moodle, "
    "give --worksheet.",
}
_WHY_LEFT_OUT = {
    "moodle": "their work did not come from Moodle (give --worksheet)",
    "canvas": "Canvas returns a file only for an uploaded file",
    "brightspace": "their work did not come from Brightspace",
}


class FeedbackZip:
    """Where each student's page goes. Moodle's `worksheet` adds those who uploaded nothing."""

    def __init__(self, assignment: Assignment, worksheet: Path | None = None) -> None:
        self._inputs = [*assignment.inputs, *filter(None, [worksheet])]
        origins = dict(_listed_in(assignment, worksheet)) if worksheet else {}
        self._origins = origins or latest_origins(assignment)
        sources = Counter(origin.system for origin in self._origins.values())
        self.lms = max(sources, key=sources.__getitem__, default="")

    @property
    def takes_text(self) -> bool:
        """Canvas would show a page as answers.txt, which opens as its source code."""
        return self.lms == "canvas"

    def write(self, path: Path, pages: Iterable[tuple[Student, str]]) -> list[str]:
        """Returns what the instructor should know."""
        left_out = []
        with (
            replacing(path, inputs=self._inputs) as file,
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
        ):
            for student, page in pages:
                if name := self._name(student):
                    archive.writestr(name, page)
                else:
                    left_out.append(student.id)
            why = f"{_WHY_LEFT_OUT[self.lms]}: {listed(left_out)}" if left_out else ""
            if not (count := len(archive.namelist())):
                cause = why or "no student has a mark yet"
                raise QuizgenError(f"There is no feedback to return, since {cause}.")
        notes = [f"Wrote {counted(count, 'file')} to {path}. {_HOW_TO_UPLOAD[self.lms]}"]
        return [*notes, f"Left out, since {why}. Without --zip, they get pages."] if why else notes

    def _name(self, student: Student) -> str:
        # Moodle and Canvas read the numbers between underscores, so the label has none.
        label = re.sub(r"[^A-Za-z0-9]+", "-", student.id).strip("-")[:50]
        if self.lms not in _WHY_LEFT_OUT:
            return f"feedback-{label}-{student.code}.html"
        origin = self._origins.get(student)
        if not origin or origin.system != self.lms:
            return ""
        if self.lms == "moodle":
            return f"{label or 'x'}_{origin.user}_assignsubmission_file_feedback.html"
        if self.lms == "canvas":
            return origin.upload and f"for-{label}_{origin.user}_{origin.upload}_feedback.txt"
        return f"{origin.upload}feedback.html"


def _listed_in(assignment: Assignment, path: Path) -> Iterator[tuple[Student, Origin]]:
    with located(path):
        if not isinstance(sheet := read_gradebook(path), MoodleWorksheet):
            raise QuizgenError("This is not Moodle's grading worksheet.")
        for cells, _, student in sheet.students(assignment.directory, assignment):
            if student:
                yield student, Origin("moodle", sheet.layout.participant(cells))
