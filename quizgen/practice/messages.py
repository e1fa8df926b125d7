"""What is said to a student, as Markdown with TeX, and the wording of parts and their feedback."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Literal

from graders import Reading, Status, Verdict
from graders.syntax import to_unicode
from quizgen.problems.part import Part
from quizgen.problems.problem import Problem
from quizgen.problems.result import PartResult
from quizgen.render.markup import escape
from quizgen.words import cut_short

Tone = Literal["plain", "quiet", "good", "bad", "caution"]
# A section holds a problem, a line continues a paragraph, and a detail is set in beneath them.
Level = Literal["section", "paragraph", "line", "detail"]

_LONGEST_READING = 400


@dataclass(frozen=True)
class Message:
    """A piece of Markdown, with what a screen needs to know to colour it and lay it out."""

    text: str
    tone: Tone = "plain"
    level: Level = "detail"
    # Marks out what a form shows in its own way.
    role: Literal["option", "instruction", "reading", ""] = ""
    # The files that go with a question, as in Problem.files.
    files: Mapping[str, str] = field(default_factory=dict, compare=False)


def plain(text: str) -> Iterator[Message]:
    """Plain text. An indented line, such as a caret's, keeps its spacing."""
    for line in text.splitlines():
        yield Message(f"    {line.removeprefix('    ')}" if line.startswith(" ") else escape(line))


def table(rows: Iterable[tuple[str, str]], level: Level = "detail") -> Message:
    """Two columns with no headings."""
    lines = ("| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows)
    return Message("\n".join(["| | |", "|:--|:--|", *lines]), level=level)


def part_label(problem: Problem, part: Part) -> str:
    count = len(problem.parts)
    return f"**Part {problem.parts.index(part) + 1} of {count}.**" if count > 1 else "**Question.**"


def asking(
    heading: str, prompt: str, options: Sequence[str], instruction: str, level: Level = "paragraph"
) -> Iterator[Message]:
    """Takes texts and no Part, because a handout has no keys to make one from."""
    yield Message(f"{heading} {prompt}", level=level)
    for letter, option in zip(ascii_uppercase, options, strict=False):
        yield Message(f"**{letter}.** {option}", role="option")
    if instruction:
        yield Message(escape(instruction), "quiet", role="instruction")


def worked_solution(problem: Problem, *, plots: bool = True) -> Iterator[Message]:
    yield Message("**Solution**", level="paragraph")
    yield Message(problem.solution_with_plots if plots else problem.solution, level="line")
    keys = (f"- **{escape(part.id)}**: {part.shown_key}" for part in problem.parts)
    yield Message("\n".join(keys), level="paragraph")


def model_answer(part: Part) -> Iterator[Message]:
    """For a student to judge their own written answer by."""
    yield Message(f"**A model answer:** {part.shown_key}")
    yield Message("\n".join(["A full answer:", "", *(f"- {point}" for point in part.rubric)]))


def read_as(reading: Reading | Verdict) -> str:
    """How an answer was read, as plain text with every operator written out."""
    reading = reading.read if isinstance(reading, Verdict) else reading
    return cut_short(
        reading.written or " = ".join(map(to_unicode, reading.sides)), _LONGEST_READING
    )


def feedback(result: PartResult) -> Iterator[Message]:
    """The reading, the verdict, and any named mistake or advice."""
    if result.reading:
        yield Message(f"Read as: {escape(read_as(result.verdict))}", role="reading")
    wrong = result.status == Status.INCORRECT and not (
        result.near_miss or result.followed or result.partly
    )
    tone: Tone = "good" if result.status == Status.CORRECT else "bad" if wrong else "caution"
    yield Message(result.headline, tone)
    if result.diagnosis:
        yield Message(result.diagnosis)
    yield from plain(result.advice)


def coaching(part: Part, result: PartResult) -> Iterator[Message]:
    """The feedback for a student who may try again."""
    verdict = result.verdict
    if result.other_reading:
        yield from plain(result.advice)
        return
    yield from feedback(result)
    unexplained = result.status == Status.INCORRECT and not (result.diagnosis or part.rules.up_to)
    if result.status == Status.CORRECT:
        yield from (Message(part.options[k].why) for k in verdict.read.chosen)
    elif unexplained and verdict.counterexample:
        yield Message(f"It differs from the right formula at {escape(verdict.counterexample)}.")
