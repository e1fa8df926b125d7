"""What feedback says to one student, as plain records that any page or process can show."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from graders import Status
from quizgen.course.assignment import Assignment, Item
from quizgen.course.roster.students import Student
from quizgen.course.store import Marks, PartMark
from quizgen.problems.marking.diagnosis import in_words
from quizgen.problems.part import Part
from quizgen.problems.result import headline_of
from quizgen.render.characters import printable
from quizgen.render.markup import escape
from quizgen.render.paper.content import heading_of, lettered, part_label, shown_key
from quizgen.words import counted, listed, one_line, points_text

Tone = Literal["right", "partly", "wrong", "pending", ""]

_LONGEST_ANSWER = 4000
_WITHHELD = (
    "*The solution and the comments on your answers are left out for now, because they would give "
    "an answer away to somebody who can still hand in. They follow once nobody can, or when your "
    "instructor releases them.*"
)


class PartFeedback(NamedTuple):
    """`prompt`, the options and the remarks are Markdown with TeX."""

    # As on the paper: 3(a).
    label: str
    prompt: str
    options: tuple[tuple[str, str], ...]
    # These three are "" where only the whole question was marked.
    tone: Tone
    verdict: str
    points: str
    remarks: tuple[str, ...]


class QuestionFeedback(NamedTuple):
    """`text`, `note` and `closing` are Markdown with TeX."""

    heading: str
    points: str
    text: str
    # The contents of its data files, by name.
    files: Mapping[str, str]
    # Why the points are not the sum of the parts.
    note: str
    parts: tuple[PartFeedback, ...]
    closing: str


class Feedback(NamedTuple):
    """One student's marks, named mistakes and worked solutions. `notes` are Markdown."""

    title: str
    student: str
    points: str
    is_final: bool
    notes: tuple[str, ...]
    questions: tuple[QuestionFeedback, ...]
    # The ids of the questions that show their keys.
    solved: list[str]


def solved_questions(
    assignment: Assignment, student: Student, withheld: Collection[tuple[str, str]]
) -> list[str]:
    return [q.id for q in assignment.plan.questions if (student.id, q.id) not in withheld]


def feedback_for(
    assignment: Assignment, marks: Marks, *, solutions: bool, withheld: Collection[tuple[str, str]]
) -> Feedback:
    """A question that is `withheld`, by its student's id and its own, shows only its marks."""
    id, period = marks.student.id, assignment.plan.deadline.period
    writers = [
        _QuestionWriter(marks, item, number, period, solutions, (id, item.question.id) in withheld)
        for number, item in enumerate(assignment.paper(marks.student).items, 1)
    ]
    questions = tuple(writer.question() for writer in writers)
    notes = []
    if marks.total is not None:
        notes.append(
            _with_reason("Your instructor set this total in place of the sum", marks.reason)
        )
    if waiting := [part.label for q in questions for part in q.parts if part.tone == "pending"]:
        most = sum(
            (p.possible * (1 - p.penalty) - p.points for p in marks.awaiting_review), Fraction(0)
        )
        notes.append(
            f"**This total is not final.** It may rise by as much as {points_text(most)}, once a "
            f"person has looked at {listed(waiting)}."
        )
    if any(part.on_paper for part in marks.parts):
        notes.append("Marks given on paper come with no answers, so read them beside your paper.")
    title, points = assignment.plan.title, _out_of(marks.points, marks.possible, is_final=True)
    solved = solved_questions(assignment, marks.student, withheld) if solutions else []
    name = str(marks.student)
    return Feedback(title, name, points, not waiting, tuple(notes), questions, solved)


@dataclass
class _QuestionWriter:
    """Writes the feedback on one question, and says each thing once."""

    marks: Marks
    item: Item
    number: int
    period: str
    solutions: bool
    is_withheld: bool
    # The label of the part under which each mistake, by its id, or each remark first stood.
    mistakes_told: dict[str, str] = field(default_factory=dict)
    remarks_told: set[str] = field(default_factory=set)

    def question(self) -> QuestionFeedback:
        question, problem = self.item.question, self.item.problem
        marked = zip(problem.parts, self.marks.by_question()[question.id], strict=True)
        parts = tuple(
            self._part(f"{self.number}{part_label(k)}", *each) for k, each in enumerate(marked)
        )
        closing, note = _WITHHELD if self.is_withheld else "", ""
        if self.solutions and not self.is_withheld and problem.solution_with_plots:
            closing = f"**Worked solution**\n\n{problem.solution_with_plots}"
        whole = self.marks.questions.get(question.id)
        if whole and (whole.reason or not whole.on_paper):
            reason = "" if self.is_withheld else whole.reason
            note = _with_reason("Your instructor set the mark for this whole question", reason)
        is_final = all(part.tone != "pending" for part in parts)
        return QuestionFeedback(
            heading=heading_of(self.number, self.item.title),
            points=_out_of(self.marks.points_of(question.id), question.points, is_final=is_final),
            text=problem.question,
            files=problem.files,
            note=note,
            parts=parts,
            closing=closing,
        )

    def _part(self, label: str, part: Part, mark: PartMark) -> PartFeedback:
        whole = self.marks.questions.get(mark.question)
        remarks = [] if whole else [self._once(self._lateness(mark))]
        # A right answer is the key, and a comment such as "check the sign" leads to it.
        if not self.is_withheld:
            remarks += self._comments(label, part, mark)
            remarks += _key(part) if self.solutions else []
        # A total or a question's mark that a person set leaves nothing for a review to change.
        is_pending = bool(mark.review) and self.marks.total is None
        tone, verdict = _verdict(mark, is_pending=is_pending)
        points = _out_of(mark.points, mark.possible, is_final=not is_pending)
        is_unjudged = mark.status == "undecided" or (mark.on_paper and mark.status == "blank")
        if (whole and whole.on_paper) or (is_unjudged and not (is_pending or mark.decided)):
            tone, verdict, points = "", "", ""
        return PartFeedback(
            label, part.prompt, lettered(part), tone, verdict, points, tuple(filter(None, remarks))
        )

    def _lateness(self, mark: PartMark) -> str:
        if not (mark.penalty and mark.credit):
            return ""
        late = f"{counted(mark.late, self.period)} late"
        return f"{late}, which loses {points_text(mark.penalty * 100, 2)}% of the points earned."

    def _once(self, remark: str) -> str:
        """Or "" if it has been made under an earlier part."""
        is_new = remark not in self.remarks_told
        self.remarks_told.add(remark)
        return remark if is_new else ""

    def _comments(self, label: str, part: Part, mark: PartMark) -> Iterator[str]:
        if mark.answer and part.kind == "text":
            yield f"Your answer: “{escape(printable(mark.answer[:_LONGEST_ANSWER]))}”"
        elif mark.answer:
            differs = mark.reading and _squeezed(mark.reading) != _squeezed(mark.answer)
            read_as = f", read as {_code(mark.reading)}" if differs else ""
            yield f"Your answer: {_code(mark.answer)}{read_as}"
        yield self._once(escape(mark.decided))
        if mark.on_paper or part.kind == "text":
            return
        if mark.review:
            yield escape(f"This answer {mark.review}.")
        yield self._diagnosis(label, part, mark)
        # Indented lines repeat the answer, with a caret that only a terminal can line up.
        lines = (line for line in mark.advice.splitlines() if not line.startswith(" "))
        advice = escape(" ".join(lines))
        yield self._once(advice) if mark.followed else advice

    def _diagnosis(self, label: str, part: Part, mark: PartMark) -> str:
        """A mistake is explained where it first shows. Later parts point back to there."""
        told = self.mistakes_told
        earlier = list(dict.fromkeys(told[id] for id in mark.mistakes if id in told))
        new = [id for id in mark.mistakes if id not in told]
        told.update(dict.fromkeys(new, label))
        # An option has a reason of its own, and a new tie needs all its sides.
        if not earlier or part.options or (new and len(mark.explanations) > 1):
            return mark.diagnosis
        back = f"This carries on the mistake in {listed(earlier)}."
        return f"{back} {in_words([new], self.item.problem.template.mistakes)}".strip()


def _verdict(mark: PartMark, *, is_pending: bool) -> tuple[Tone, str]:
    """The marker's own words, unless a person or partial credit makes them untrue."""
    if is_pending:
        return "pending", "Not marked yet." if mark.on_paper else "Awaiting review."
    tone: Tone = "right" if mark.credit == 1 else "partly" if mark.credit else "wrong"
    is_blank = mark.status == "blank"
    status = Status.INVALID if is_blank else Status(mark.status)
    if mark.credit == 1 and status is not Status.CORRECT and not mark.followed:
        return tone, "Accepted."
    if tone == "partly" and not (mark.followed or mark.near_miss):
        return tone, "Partly right."
    if (mark.decided or mark.on_paper) and not mark.credit:
        return tone, "No credit."
    words = headline_of(status, blank=is_blank, near_miss=mark.near_miss, followed=mark.followed)
    return "partly" if mark.followed else tone, words


def _key(part: Part) -> list[str]:
    if part.kind != "text":
        return [f"The key: {shown_key(part)}"]
    rubric = "".join(f"\n- {one_line(line)}" for line in part.rubric)
    return [
        f"A model answer: {part.shown_key}",
        *([f"The marks are for:{rubric}"] if rubric else []),
    ]


def _with_reason(what: str, reason: str) -> str:
    return f"{what}: {escape(reason)}" if reason else f"{what}."


def _out_of(points: Fraction, possible: Fraction, *, is_final: bool) -> str:
    return f"{points_text(points)} of {points_text(possible)}{'' if is_final else ' so far'}"


def _squeezed(text: str) -> str:
    """Without what a reading changes in any answer."""
    text = text.replace(" ", "").casefold()
    return text[1:-1] if re.fullmatch(r"[(\[][^()\[\]]*[)\]]", text) else text


def _code(text: str) -> str:
    text = one_line(printable(text[:_LONGEST_ANSWER]))
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}"
