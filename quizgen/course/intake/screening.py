"""Reads each file, and decides whether what it holds is graded, held or turned away."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from quizgen.course.assignment import Assignment
from quizgen.course.intake.answer_tables import AnswerTable
from quizgen.course.intake.documents import is_document, typed_text
from quizgen.course.intake.labels import Labels
from quizgen.course.intake.origins import Origin, Origins
from quizgen.course.intake.submissions import Submission, submissions_in
from quizgen.course.intake.timing import Timing
from quizgen.course.intake.uploaders import Uploaders, is_a_stranger
from quizgen.course.intake.uploads import Upload
from quizgen.course.online import came_after_shared_key, came_after_sitting
from quizgen.course.roster.students import Student
from quizgen.course.roster.tables import read_tables
from quizgen.course.roster.workbooks import workbook_format
from quizgen.course.store import HandIn
from quizgen.errors import QuizgenError
from quizgen.words import listed

_LONGEST_ANSWER = 50_000
_LONGEST_ANSWER_FILE = 2_000_000
_LONGEST_QUOTE = 60
_MOST_SUBMISSIONS = 200
_NO_ANSWERS = "This is neither an answer file nor a table of student, question, part and answer."


class Fate(StrEnum):
    """What can become of a file or of a row."""

    GRADED = "graded"
    DUPLICATE = "duplicate"
    HELD = "held"
    UNKNOWN = "unknown student"
    OTHER_ASSIGNMENT = "for another assignment"
    MISMATCH = "not the uploader's"
    UNREADABLE = "unreadable"
    NO_ANSWERS = "no answers"


class Waiver(StrEnum):
    """A kind of held work that the instructor may have graded all the same."""

    UNTIMED = "untimed"
    DRAFTS = "drafts"
    UPLOADERS = "uploaders"
    NUMBERS = "numbers"
    AFTER_SITTING = "after-sitting"


@dataclass(frozen=True)
class FileOutcome:
    """What became of one file, or of one student's rows in a table."""

    source: str
    fate: Fate
    student: Student | None = None
    detail: str = ""
    # Who is known to have handed it in, if it was not graded.
    uploaders: tuple[Student, ...] = ()


@dataclass(frozen=True)
class Admitted:
    """Answers that have a student, and are ready to record."""

    student: Student
    hand_in: HandIn
    origin: Origin
    detail: str
    may_be_marks: bool


class Screening:
    """One run over an instructor's files. It reads the store, and writes nothing."""

    def __init__(self, assignment: Assignment, origins: Origins, waived: Collection[str]) -> None:
        self.notes: list[str] = []
        self._assignment, self._origins, self._waived = assignment, origins, waived
        self._labels = Labels(assignment)
        self._counts: Counter[Student] = Counter()

    def screen(self, uploads: Iterable[Upload]) -> list[Admitted | FileOutcome]:
        """One for each submission, or for each file that holds none, in order."""
        found = [one for upload in uploads for one in self._identified_in(upload)]
        # Who else hands in work for a student is known only when all is read.
        work = ((one.student, one.origin) for one in found if isinstance(one, Admitted))
        uploaders = Uploaders(self._assignment, work)
        return [
            self._checked(one, uploaders) if isinstance(one, Admitted) else one for one in found
        ]

    def _identified_in(self, upload: Upload) -> Iterator[Admitted | FileOutcome]:
        origin = self._origins.of(upload.name)
        uploaders = origin.known_uploaders if origin else ()
        try:
            submissions = self._read(upload)
        except (QuizgenError, OSError) as error:
            why = f"{error.strerror}." if isinstance(error, OSError) else str(error)
            yield FileOutcome(upload.source, Fate.UNREADABLE, None, why, uploaders)
            return
        if not submissions:
            why = "" if origin else _NO_ANSWERS
            yield FileOutcome(upload.source, Fate.NO_ANSWERS, None, why, uploaders)
        for submission in submissions:
            # What a student uploaded to an LMS has the LMS's time or none, whatever it says itself.
            own = origin or self._origins.of_form(submission.sender, submission.timing)
            one = self._identified(submission, own)
            yield one if isinstance(one, Admitted) else replace(one, uploaders=own.known_uploaders)

    def _read(self, upload: Upload) -> list[Submission]:
        content, source = upload.read(), upload.source
        if is_document(content):
            return submissions_in(source, typed_text(content), self._labels)
        # A form's table may hold answer files in its cells, which only its rows tell apart.
        if source.lower().endswith((".csv", ".tsv")) and (found := self._tables(source, content)):
            return found
        may_be_text = not workbook_format(content) and len(content) < _LONGEST_ANSWER_FILE
        found = submissions_in(source, typed_text(content), self._labels) if may_be_text else []
        return found or self._tables(source, content)

    def _tables(self, source: str, content: bytes) -> list[Submission]:
        submissions = []
        for table in read_tables(content, formulas=True):
            sheet = source + table.sheet
            answers = AnswerTable(sheet, table, self._labels, self._origins.times)
            submissions += (found := answers.submissions())
            if found and (unread := answers.unread):
                self.notes.append(f"{sheet}: these columns name no part: {_quoted(unread)}.")
            if submissions and not found and table.rows:
                self.notes.append(f"{sheet} holds no answers.")
        return submissions

    def _identified(self, submission: Submission, origin: Origin) -> Admitted | FileOutcome:
        assignment, source = self._assignment, submission.source
        if submission.assignment == "":
            line = f"assignment: {assignment.plan.title} ({assignment.id})"
            why = f'It has no line such as "{line}". Were its line breaks lost?'
            return FileOutcome(source, Fate.UNREADABLE, detail=why)
        if submission.assignment not in (None, assignment.id):
            stated = f'"{submission.title[:_LONGEST_QUOTE]}" ({submission.assignment})'
            why = f'It is for {stated}, not "{assignment.plan.title}" ({assignment.id}).'
            return FileOutcome(source, Fate.OTHER_ASSIGNMENT, detail=why)
        if not (students := assignment.directory.find_all(submission.identifiers)):
            typed = next(iter(submission.identifiers), "")
            why = assignment.directory.why_unknown(typed[:_LONGEST_QUOTE])
            return FileOutcome(source, Fate.UNKNOWN, detail=why)
        student = students[0]
        if len(students) > 1:
            why = f"It names {student} and {students[1]}."
            return FileOutcome(source, Fate.MISMATCH, detail=why)
        if origin.candidates is not None and student not in origin.candidates:
            uploader = " or ".join(map(str, origin.candidates)) or origin.uploader or "a stranger"
            why = f"It names {student}, but {uploader} uploaded it. It was not graded."
            return FileOutcome(source, Fate.MISMATCH, detail=why)
        self._counts[student] += 1
        if self._counts[student] > _MOST_SUBMISSIONS:
            why = f"One run takes {_MOST_SUBMISSIONS} submissions of a student, and no more."
            return FileOutcome(source, Fate.UNREADABLE, student, why)
        placed, lost = submission.placed(self._labels, assignment.part_ids(student))
        answers = tuple(answer._replace(text=answer.text[:_LONGEST_ANSWER]) for answer in placed)
        timing = origin.timing
        if not timing.settles_the_mark(assignment.plan.deadline) and (
            Waiver.UNTIMED in self._waived or assignment.store.file(student).ruling("late")
        ):
            origin = replace(origin, timing=(timing := Timing(extension=timing.extension)))
        receipt = origin.upload if origin.system == "canvas" else ""
        hand_in = HandIn(source, answers, timing.time, timing.marked_late, receipt)
        detail = f"No part matches {_quoted(lost)}." if lost else ""
        if origin.is_draft:
            detail = f"It is a draft, which was never submitted. {detail}".strip()
        return Admitted(student, hand_in, origin, detail, submission.may_be_marks)

    def _checked(self, one: Admitted, uploaders: Uploaders) -> Admitted | FileOutcome:
        if not (why := self._why_held(one, uploaders)):
            return one
        source, texts = one.hand_in.source, [answer[:3] for answer in one.hand_in.answers]
        held = FileOutcome(source, Fate.HELD, one.student, why, one.origin.known_uploaders)
        # No mark depends on answers that are already recorded, so their student is not held up.
        for earlier in self._assignment.hand_ins(one.student):
            if [answer[:3] for answer in earlier.answers] == texts:
                detail = "" if earlier.source == source else f"It repeats {earlier.source}."
                duplicate = FileOutcome(source, Fate.DUPLICATE, one.student, detail)
                return replace(held, student=None) if one.origin.obstacle else duplicate
        return held

    def _why_held(self, one: Admitted, uploaders: Uploaders) -> str:
        """The cause and the way forward, or ""."""
        origin, waived = one.origin, self._waived
        if why := origin.obstacle or uploaders.conflict(one.student, origin):
            return why
        if Waiver.UPLOADERS not in waived and is_a_stranger(one.student, origin):
            return (
                f'Its uploader, "{origin.uploader}", is not on the roster. Issue again with the '
                "LMS's gradebook as the roster or, if this is the student, give --accept uploaders."
            )
        if Waiver.DRAFTS not in waived and origin.is_draft:
            return (
                "It is a draft, which was never submitted. To grade drafts, give --accept drafts."
            )
        if Waiver.NUMBERS not in waived and one.may_be_marks:
            return (
                "This looks like a table of marks, not of answers. Enter it with quizgen marks "
                "or, if these are answers, give --accept numbers."
            )
        if not origin.timing.settles_the_mark(self._assignment.plan.deadline):
            return (
                f"It may be late. {origin.timing.doubt} To count it as on time: --accept untimed."
            )
        for came_after, what in (
            (came_after_sitting, "they could see their marks or keys"),
            (came_after_shared_key, "a classmate was shown a key that they share"),
        ):
            if Waiver.AFTER_SITTING not in waived and came_after(
                self._assignment, one.student, one.hand_in
            ):
                return (
                    f"It came, or may have come, after {what}. To grade it, give --accept "
                    "after-sitting."
                )
        return ""


def _quoted(texts: list[str]) -> str:
    return listed([f'"{text[:_LONGEST_QUOTE]}"' for text in texts])
