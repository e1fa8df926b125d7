"""What differs between the gradebooks of the four LMSs."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from quizgen.course.assignment import Assignment
from quizgen.course.roster.columns import is_points_row
from quizgen.course.roster.students import CANVAS, Student, squeezed
from quizgen.errors import QuizgenError
from quizgen.export.lms.base import Lms, number_in, places_in


class Canvas(Lms):
    """Canvas, which states each maximum in a row under the header."""

    name = "Canvas"
    heading = re.compile(r"(?si)(?P<title>.*) \(\d+\)")
    why_locked = (
        "Canvas shows N/A and imports no grade there",
        "Assign it to them, or post an anonymous assignment's grades",
    )

    def recognised(self) -> bool:
        return CANVAS in self.people

    def check_takes_marks(self, wanted: str, column: int | None) -> None:
        alike = [k for k in self.grades if squeezed(wanted) in squeezed(self.table.header[k])]
        for k in alike if column is None else [column]:
            if words := re.search("(Current|Final) (Score|Points|Grade)", self.table.header[k]):
                raise QuizgenError(
                    f'Canvas skips the column "{self.table.header[k]}" on import, because its '
                    f'title has "{words[0]}". Rename the assignment in Canvas, and download again.'
                )

    def is_locked(self, cells: Sequence[str], column: int) -> bool:
        return cells[column].strip() == "N/A"

    def maximum(self, column: int) -> Fraction | None:
        return next((number_in(row[column]) for row in self.preamble() if is_points_row(row)), None)

    def kept(self, columns: Sequence[int]) -> list[int]:
        # The importer counts on these, in the export's order.
        more = {"integrationid", "rootaccount", "section"}
        extra = [k for k, heading in enumerate(self.table.header) if squeezed(heading) in more]
        return sorted({*super().kept(columns), *extra})

    def preamble(self) -> list[Sequence[str]]:
        return [cells for cells in self.rows[:2] if not cells[self.people[CANVAS]].strip()]


class Brightspace(Lms):
    """D2L Brightspace, whose rows end with a marker column."""

    name = "Brightspace"
    heading = re.compile(
        r"(?si)(?P<title>.*) Points Grade(?: <(?:.*?MaxPoints:(?P<maximum>[\d.,]*\d))?.*>)?"
    )

    def kept(self, columns: Sequence[int]) -> list[int]:
        # D2L advises against importing names and emails.
        wanted = {"orgdefinedid", "username", "endoflineindicator"}
        headings = [squeezed(heading) for heading in self.table.header]
        if "endoflineindicator" not in headings or len(wanted.intersection(headings)) < 2:
            raise QuizgenError(
                'Brightspace needs "OrgDefinedId" or "Username", and "End-of-Line Indicator". '
                "Export the grades again."
            )
        return sorted({*columns, *(k for k, heading in enumerate(headings) if heading in wanted)})


class Blackboard(Lms):
    """Blackboard Learn, which finds a column by the number in its heading."""

    name = "Blackboard"
    # A calculated column says "up to", and a text or percentage one takes no points.
    heading = re.compile(
        r"(?si)(?P<title>.*) \[[^\[\]:]*: (?P<maximum>[\d.,]++)"
        r"(?! (?:Percentage|Text|Letter|Complete))[^\[\]]*\] ?\|\d+"
    )

    def must_quote(self, cell: str) -> bool:
        return self.table.header_line.startswith('"') or self.table.delimiter == ","


class Moodle(Lms):
    """Moodle, whose headings are translated and state no maximum."""

    name = "Moodle"
    heading = re.compile(
        r"(?si)(?!Course total|Kurs gesamt|Total (?:du cours|del curs|do curso|da disciplina|curs)"
        r"|Cursustotaal|Totale corso|Totalt för kurs|Kurs toplamı"
        r"|Итоговая оценка за|コース合計|课程总分)"
        r"(?P<title>.*) \((?:Real|Punkte|Brut|Echt|Reëel|Punteggio|Reell"
        r"|Gerçek|Значение|実データ|分数)\)"
    )

    def recognised(self) -> bool:
        return bool(self.grades or self._other_displays(""))

    def check_takes_marks(self, wanted: str, column: int | None) -> None:
        if column is None and self._other_displays(wanted if self.grades else ""):
            raise QuizgenError(
                "This export has no grades in points. In Moodle, export again with "
                '"Real" ticked under "Grade export display types".'
            )

    def places_shown(self, cell: str) -> int:
        # The instructor picks one number of places for the whole export.
        return self._most_places

    @cached_property
    def _most_places(self) -> int:
        places = (places_in(cells[k]) for cells in self.rows for k in self.grades)
        # A workbook's numbers have lost their trailing zeros.
        return max([0 if self.table.header_line else 1, *places])

    def _other_displays(self, title: str) -> list[str]:
        display = r"\((Percent|Prozent|Pourcent|Porcent|Letter|Lettre|Letra|Note)\w*\)$"
        alike = [heading for heading in self.table.header if squeezed(title) in squeezed(heading)]
        return [heading for heading in alike if re.search(display, heading.strip())]

    def titles(self, column: int) -> list[str]:
        # An activity's title follows its type, as in "Assignment: Quiz 2". The space may be
        # a no-break one.
        title = self.grades[column]["title"]
        return [re.split(r":\s", title, maxsplit=1)[-1], title]

    def must_quote(self, cell: str) -> bool:
        return " " in cell

    def decimal_mark(self) -> str:
        return "."

    def finish(self, filled: Mapping[Student, list[str]], assignment: Assignment) -> list[str]:
        note = "In Moodle's import, choose the separator that you exported with."
        return [] if self.table.delimiter == "," else [note]
