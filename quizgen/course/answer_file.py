"""The text file that a student hands in.

quizgen answers 1
assignment: Quiz 2 (3f9a1c2e77b0)
student: s001
# Type each answer after its colon. Keep the other lines as they are.

[poisson/total]
means: 3, 6
loglik:
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from quizgen.errors import QuizgenError
from quizgen.words import one_line

VERSION = 1
ADVICE = "# Type each answer after its colon. Keep the other lines as they are."
_MOST_LINES = 5000
_START = re.compile(r"(?im)^[^\w\n]{0,20}quizgen answers (\d{1,9})\b.*$")
_WITHOUT_FIRST_LINE = re.compile(r"(?im)^assignment:.*\([0-9a-f]{12}\)$")
_QUESTION = re.compile(r"\[ ?(\w[\w./ -]*?) ?\]:?")
_FIELD = re.compile(r"([\w.-]+) ?[:：] ?(.*)")
_ASSIGNMENT = re.compile(r"(.*?) ?\(?\b([0-9a-fA-F]{12})\)?")
_BAR = re.compile(r"^\|(?: |$)")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))
# Given the labels of a question and a part: whether the part takes a written answer, or None if
# there is no such part. A part of "" asks only whether there is such a question. The third argument
# says that a part's letter does not count as its label.
IsProse = Callable[[str, str, bool], bool | None]


@dataclass(frozen=True)
class AnswerFile:
    """A student's answers, with the id and title of the assignment that they are for."""

    assignment: str
    title: str
    # As the student typed it.
    student: str
    # By question id and part id. A blank answer is "".
    answers: Mapping[str, Mapping[str, str]]
    # Lines that were read as no part's answer, each after the question that it is under, or "".
    strays: tuple[tuple[str, str], ...] = ()
    # Lines that were read as the rest of the answer above, but may only have lost their label.
    continuations: tuple[str, ...] = ()

    def to_text(self) -> str:
        lines = [
            f"quizgen answers {VERSION}",
            f"assignment: {self.title} ({self.assignment})",
            f"student: {one_line(self.student)}",
            ADVICE,
        ]
        for question, parts in self.answers.items():
            lines += ["", f"[{question}]"]
            for part, answer in parts.items():
                first, *more = tidy_lines(answer).split("\n")
                lines += map(str.rstrip, [f"{part}: {first}", *(f"| {line}" for line in more)])
        return "\n".join(lines) + "\n"


def tidy_lines(text: str) -> str:
    """A written answer as the file keeps it: its line breaks, but no runs of spaces."""
    return "\n".join(map(one_line, text.strip().splitlines()))


def joined(first: str, second: str) -> str:
    """Neither of two answers to a part can be chosen. Joined, they go to review as unreadable."""
    return (
        f"{first} (and also) {second}" if first and second not in ("", first) else first or second
    )


def answer_file_name(title: str, student: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", f"{title} {student} answers".lower()).strip("-") + ".txt"


def read_answer_files(text: str, is_prose: IsProse = lambda *_: None) -> list[AnswerFile]:
    """Every answer file in a text, wherever it starts. Usually there is one, or none.

    A written answer runs on, over blank lines and colons, up to a label that `is_prose` knows.
    """
    # A mail program quotes with ">", which starts no answer.
    lines = (one_line(line).lstrip("> ") for line in text.translate(_INVISIBLE).splitlines())
    whole, *found = _START.split("\n".join(lines))
    if not found and (start := _WITHOUT_FIRST_LINE.search(whole)):
        return [_read(whole[start.start() :], is_prose)]
    if any(int(version) > VERSION for version in found[::2]):
        raise QuizgenError("This answer file is from a newer quizgen. Upgrade to read it.")
    return [_read(body, is_prose) for body in found[1::2]]


def _ends_prose(line: str, question: str, part: str, is_prose: IsProse) -> bool:
    """A footnote's [1] or a list's a: is a label only if the text's own label is of that kind."""
    if found := _QUESTION.fullmatch(line):
        is_footnote = found[1].isdecimal() and not question.isdecimal()
        return not is_footnote and is_prose(found[1], "", False) is not None
    field = _FIELD.fullmatch(line)
    return bool(field and is_prose(question, field[1], len(part) > 1) is not None)


def _read(body: str, is_prose: IsProse) -> AnswerFile:
    heading: dict[str, str] = {}
    answers: dict[str, dict[str, str]] = {}
    strays: list[tuple[str, str]] = []
    continuations: list[str] = []
    fields, question, last, after_gap = heading, "", "", False
    if body.count("\n") > _MOST_LINES:
        raise QuizgenError(f"An answer file may have {_MOST_LINES:,} lines.")
    for line in body.split("\n"):
        in_prose = question and last and is_prose(question, last, False)
        if in_prose and not _ends_prose(line, question, last, is_prose):
            # The bar that `to_text` puts before a line keeps it from being taken for a label.
            fields[last] = f"{fields[last]}\n{_BAR.sub('', line)}"
            continuations += [line] if _FIELD.fullmatch(line) else []
            continue
        if in_prose:
            fields[last] = fields[last].strip()
        if not line or line.startswith("#"):
            after_gap = True
            continue
        if line.startswith("```"):  # The end of the Markdown fence that it was pasted in.
            last = ""
        elif found := _QUESTION.fullmatch(line):
            question, last = found[1], ""
            fields = answers.setdefault(question, {})
        elif field := _FIELD.fullmatch(line):
            last = field[1] if question else field[1].lower()
            fields[last] = joined(fields.get(last, ""), field[2])
        elif question and last and not (fields[last] and after_gap):
            # An editor or a mail program has wrapped the line.
            fields[last] = f"{fields[last]} {line}".strip()
            continuations.append(line)
        elif last == "assignment" and not question:
            heading[last] += f" {line}"
        else:
            strays.append((question, line))
        after_gap = False
    if last in fields:
        fields[last] = fields[last].removesuffix("\n").removesuffix("```").strip()
    stated, student = heading.pop("assignment", ""), heading.pop("student", "")
    named = _ASSIGNMENT.fullmatch(stated[-300:])
    title, assignment = (named[1], named[2].lower()) if named else (stated, "")
    strays += [("", f"{label}: {text}") for label, text in heading.items()]
    return AnswerFile(assignment, title, student, answers, tuple(strays), tuple(continuations))
