"""Moodle's grading worksheet, which alone links its zip's numbers to students and to times.

Its headings are translated, so columns are found by their order and contents. The wording relied
on here is that of the 22 language packs that were checked.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from quizgen.course.intake.timing import TimeReader, Timing, is_a_timestamp
from quizgen.course.intake.uploads import Upload
from quizgen.course.roster.columns import person_columns, person_in
from quizgen.course.roster.headings import TIME
from quizgen.course.roster.students import OTHER, Person, name_key, squeezed
from quizgen.course.roster.tables import Table, read_table
from quizgen.errors import QuizgenError, located

# The name of a folder in Moodle's zip. Students who are in no group share one with no number.
MOODLE = re.compile(r"(?P<name>[^/]*?)(?:_(?P<participant>\d+))?_assignsubmission_")
_PARTICIPANT = re.compile(r"\D{2,}(\d+)")
_STATUS_HEADINGS = {"status", "statut", "estado", "estatus", "estat", "stato"}
# Only a draft's status has a remark in brackets, as in "Entwurf (nicht abgegeben)".
_DRAFT = re.compile(r"[^-(（]+[(（]")


class WorksheetLayout:
    """Where a worksheet keeps what. A table with no `times` is no worksheet."""

    def __init__(self, table: Table) -> None:
        # Under blind marking, a translated worksheet may have no heading that we know.
        table = table.headed_by(lambda cells: all(cells[:2]))
        self.first = next((k for k, heading in enumerate(table.header) if heading.strip()), 0)
        # Only the rows of participants.
        self.table = replace(table, rows=list(filter(self.participant, table.rows)))
        self.columns = list(map(self.table.column, range(len(table.header))))
        is_listed = len(self.table.rows) * 2 >= len(table.rows) > 0
        # When the submission, if there can be one, and then the grade were last changed.
        self.times = list(filter(self._is_time, range(len(table.header)))) if is_listed else []

    def participant(self, cells: Sequence[str]) -> str:
        """A row's number, as in "Participant 7", or ""."""
        found = _PARTICIPANT.fullmatch(cells[self.first].strip())
        return found[1] if found else ""

    def people(self) -> dict[str, int]:
        """As `person_columns`, but a participant's number identifies nobody."""
        return {role: k for role, k in person_columns(self.table).items() if role != OTHER}

    def _is_time(self, k: int) -> bool:
        """In every language, such a heading has brackets."""
        cells, has_brackets = self.columns[k], re.search("[(（]", self.table.header[k])
        if has_brackets and (set(cells) == {"-"} or any(map(is_a_timestamp, cells))):
            return True
        return self.table.roles[k] == TIME


@dataclass(frozen=True)
class Participant:
    """A row of the worksheet."""

    person: Person
    timing: Timing
    is_draft: bool
    # Moodle's own word, which is only read in English.
    is_called_late: bool


@dataclass(frozen=True)
class GradingWorksheet:
    """The participants by number and, for group work, the members by their group's `name_key`."""

    path: Path
    participants: Mapping[str, Participant]
    groups: Mapping[str, Sequence[Person]]


def worksheet_among(uploads: Sequence[Upload], reader: TimeReader) -> GradingWorksheet | None:
    """The last CSV file on disk that lists any participant whose work is among the uploads."""
    numbers = {name["participant"] for u in uploads if (name := MOODLE.search(u.name))}
    for upload in reversed(uploads) if numbers else ():
        if upload.path and upload.path.suffix.lower() == ".csv":
            with suppress(QuizgenError, OSError):
                if numbers & (found := read_worksheet(upload.path, reader)).participants.keys():
                    return found
    return None


def read_worksheet(path: Path, reader: TimeReader) -> GradingWorksheet:
    with located(path):
        layout = WorksheetLayout(read_table(path))
    if not layout.times:
        raise QuizgenError(
            f'{path} is not a grading worksheet: it needs "Identifier" and '
            '"Last modified (submission)" columns, in any language.'
        )
    columns, people, submitted = layout.columns, layout.people(), layout.times[0]
    reader, status = reader.ordered_as(columns[submitted]), _status_column(layout)
    before_times = range((layout.first if status is None else status) + 1, submitted)
    due = None if status is None else _due_column(layout, before_times)
    dues = {text: reader.read(text) for text in set(columns[due]) if text} if due else {}
    usual_due = min(
        (t.time for t in dues.values() if t.time), key=reader.deadline.instant, default=None
    )
    participants, groups = {}, defaultdict(list)
    for row in layout.table.rows:
        cells, person = [cell.strip() for cell in row], person_in(row, people)
        state = "" if status is None else cells[status]
        timing = Timing((), f"{path} has no time for it. Download the worksheet again.")
        if cells[submitted].strip("-"):
            timing = reader.read(cells[submitted])
        granted = [re.split("[:：]", remark, maxsplit=1)[-1] for remark in state.split(" - ")]
        if extension := next(filter(is_a_timestamp, granted), ""):
            timing = _extended(timing, reader.read(extension.strip(" -")))
        elif due and (own := dues.get(cells[due])) and own.time != usual_due:
            timing = _extended(timing, own)
        is_draft, is_late = bool(_DRAFT.match(state)), bool(re.search(r" late\b", state))
        participants[layout.participant(row)] = Participant(person, timing, is_draft, is_late)
        # The group's column is one of these.
        for k in set(before_times).difference(people.values()):
            groups[name_key(cells[k])].append(person)
    return GradingWorksheet(path, participants, groups)


def _status_column(layout: WorksheetLayout) -> int | None:
    for k, (heading, cells) in enumerate(zip(layout.table.header, layout.columns, strict=True)):
        if squeezed(heading) in _STATUS_HEADINGS or any(cell.endswith(" -") for cell in cells):
            return k
    return None


def _due_column(layout: WorksheetLayout, after_status: range) -> int | None:
    """With overrides, the status is followed by the opening, due and cut-off dates."""
    named = [k for k in after_status if squeezed(layout.table.header[k]) == "duedate"]
    second = [after_status[1]] if len(after_status) > 3 else []
    return next((k for k in named + second if any(map(is_a_timestamp, layout.columns[k]))), None)


def _extended(timing: Timing, extension: Timing) -> Timing:
    if len(extension.times) != 1:
        return Timing((), f"Its extension cannot be read: {extension.doubt}")
    return replace(timing, extension=extension.time)
