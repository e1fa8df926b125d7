"""What goes on a paper, in the words that every format shares."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from string import ascii_lowercase, ascii_uppercase
from typing import Literal, NamedTuple

from quizgen.problems.part import Part
from quizgen.problems.problem import Problem
from quizgen.render.markup import escape
from quizgen.render.paper.answer_space import AnswerSpace, paper_instruction, space_for
from quizgen.words import worth

# The paper to answer on, its entry on the key sheet, or the paper with its keys and working.
SheetKind = Literal["paper", "keys", "solutions"]

_WARNINGS = {
    "keys": "For markers only. Do not hand out.",
    "solutions": "For markers, until the papers are handed back.",
}
_EXACT_AND_DECIMAL = re.compile(r"\$(.{30,}) (\\approx|=) ([^$]+)\$")


def part_label(index: int) -> str:
    """(a) to (z), then (aa), (bb) and so on."""
    rounds, letter = divmod(index, len(ascii_lowercase))
    return f"({ascii_lowercase[letter] * (rounds + 1)})"


def instruction_for(instruction: str, decimal_comma: bool) -> str:
    """For typing. Where a comma is the decimal mark, semicolons separate a vector's entries."""
    if not decimal_comma:
        return instruction
    listed = instruction.replace("separated by commas", "separated by semicolons")
    return listed.replace("[[1, 2], [3, 4]]", "[[1; 2]; [3; 4]]")


def shown_key(part: Part) -> str:
    """As Markdown with TeX. A long exact form comes after its decimal."""
    if part.kind == "word":
        return ", or ".join(map(escape, part.accepted))
    found = _EXACT_AND_DECIMAL.fullmatch(part.shown_key)
    if not found or part.kind not in ("number", "vector"):
        return part.shown_key
    exact, relation, decimal = found.groups()
    if part.kind == "vector":
        # A browser cannot break a line between \left and \right.
        exact = re.sub(r"^\\left(\(.*)\\right\)$", r"\1)", exact)
    return f"${decimal if relation == '=' else f'{relation} {decimal}'}$, exactly ${exact}$"


def lettered(part: Part) -> tuple[tuple[str, str], ...]:
    """Each option's letter and text."""
    return tuple(zip(ascii_uppercase, (option.text for option in part.options), strict=False))


class PrintedPart(NamedTuple):
    """A part as it stands on a paper. The texts from `prompt` on are Markdown with TeX."""

    id: str
    # As in 3(a), whose letter is (a).
    label: str
    letter: str
    worth: str
    space: AnswerSpace
    prompt: str
    instruction: str
    options: tuple[tuple[str, str], ...]
    # Both are empty on a paper to answer on. `marking` is a rubric, or says what earns credit.
    key: str
    marking: tuple[str, ...]


class PrintedQuestion(NamedTuple):
    """A problem on a paper. `text` and `solution` are Markdown with TeX."""

    id: str
    heading: str
    points: Fraction
    text: str
    parts: tuple[PrintedPart, ...]
    solution: str
    # The contents of its data files, by the names that they are handed out under.
    files: Mapping[str, str]

    @property
    def worth(self) -> str:
        return worth(self.points)


def heading_of(number: int, title: str) -> str:
    return f"{number}. {title}" if title else f"Question {number}"


def printed_question(
    problem: Problem,
    kind: SheetKind,
    number: int,
    owner: str,
    id: str,
    title: str,
    points: Fraction,
) -> PrintedQuestion:
    """A problem with the id, title and points that an assignment or a worksheet gives it.

    `owner` starts the names of its data files, and tells them from other papers'.
    """
    is_solved = kind != "paper"
    parts = tuple(
        PrintedPart(
            id=part.id,
            label=f"{number}{part_label(index)}",
            letter=part_label(index),
            worth=worth(part.points * points / problem.points),
            space=space_for(part),
            prompt=part.prompt,
            instruction=paper_instruction(part),
            options=lettered(part),
            key=shown_key(part) if is_solved else "",
            marking=tuple(_marking(problem, part)) if is_solved else (),
        )
        for index, part in enumerate(problem.parts)
    )
    names = {name: f"{owner}-q{number}-{name.replace('/', '-')}" for name in problem.files}
    notes = (f"Your copy of {escape(name)} is **{escape(own)}**." for name, own in names.items())
    return PrintedQuestion(
        id=id,
        heading=heading_of(number, title),
        points=points,
        text="\n\n".join([problem.question, *notes]),
        parts=parts,
        solution=problem.solution_with_plots if kind == "solutions" else "",
        files={} if is_solved else {names[name]: text for name, text in problem.files.items()},
    )


def _marking(problem: Problem, part: Part) -> Iterator[str]:
    yield from part.rubric
    credit = problem.template.parts[part.id].record.credit
    if part.kind == "choices" and credit != "whole":
        yield (
            "Take the share of wrong options ticked from the share of right ones. If anything is"
            " left, its square is the credit."
        )
    elif credit == "entries":
        yield "Each right entry earns an equal share."
    if part.may_drop:
        yield f"It may differ by {part.may_drop}."


@dataclass(frozen=True)
class PrintedPaper:
    """One student's paper, or one version. Its texts are plain, but for `instructions`."""

    kind: SheetKind
    title: str
    # It is "" on the markers' copy of a version that many students share.
    code: str
    # A student's identifier, or the name of a version.
    student: str
    questions: tuple[PrintedQuestion, ...] = field(repr=False)
    name: str = ""
    # The letter of the version that this student has, if the assignment has versions.
    version: str = ""
    # Whether it has a line to write a name on.
    anonymous: bool = False
    # The deadline and the like, under the title.
    note: str = ""
    instructions: str = ""

    @property
    def corner(self) -> str:
        """What tells the paper from others, at the top of every page."""
        return ", ".join(filter(None, (self.version and f"Version {self.version}", self.code)))

    @property
    def who(self) -> str:
        return f"{self.name} ({self.student})" if self.name else self.student

    @property
    def worth(self) -> str:
        return worth(sum((question.points for question in self.questions), Fraction(0)))

    @property
    def heading(self) -> str:
        return self.title if self.kind == "paper" else f"{self.title}: {self.kind}"

    @property
    def warning(self) -> str:
        return _WARNINGS.get(self.kind, "")

    def keyed_parts(self) -> list[tuple[str, PrintedPart]]:
        """Each part, with the ids that a table of answers calls it by."""
        return [(f"{q.id}, {part.id}", part) for q in self.questions for part in q.parts]
