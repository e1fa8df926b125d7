"""Submissions as they were read, and the parts of a student's paper that they answer."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from quizgen.course.answer_file import joined, read_answer_files
from quizgen.course.intake.documents import restored
from quizgen.course.intake.labels import Labels, PartIds
from quizgen.course.intake.timing import Timing
from quizgen.course.store import MISPLACED, UNLABELLED, PartAnswer, PartPlace

_EDITED = "had formatting from a text editor, which may have changed it"
_LONGEST_QUOTE = 500


@dataclass(frozen=True)
class Submission:
    """One answer file, or one student's rows in a table, with its labels as they were typed."""

    # The file, and the row of a table.
    source: str
    # All that it names its student by.
    identifiers: tuple[str, ...]
    answers: list[PartAnswer]
    # From a table: when the row came in, the email address on it, and whether it may hold marks.
    timing: Timing = field(default_factory=Timing)
    sender: str = ""
    may_be_marks: bool = False
    # The id and title that an answer file states. A table states none.
    assignment: str | None = None
    title: str = ""
    # Text with no part's label, each after the question that it is under, or "".
    strays: list[tuple[str, str]] = field(default_factory=list)
    # Text that is suspect only if some part's label is absent, as in a table's unknown columns.
    extras: list[str] = field(default_factory=list)

    def placed(self, labels: Labels, parts: PartIds) -> tuple[list[PartAnswer], list[str]]:
        """The answers under the ids of a student's `parts`, and the text that matches no part."""
        found: dict[PartPlace, PartAnswer] = {}
        labelled = set()
        lost = [(labels.question(question), text) for question, text in self.strays]
        for question, part, text, suspicion in self.answers:
            labelled.add(place := labels.place(question, part, parts))
            if text and place:
                # Two labels, such as "b" and "Loglik", may stand for one part.
                earlier = found[place].text if place in found else ""
                found[place] = PartAnswer(*place, joined(earlier, text), suspicion)
            elif text:
                lost.append((labels.question(question), f"{question} {part}: {text}".strip()))
        places = [(question, part) for question, own in parts.items() for part in own]
        unfinished = {question for question, part in places if (question, part) not in found}
        for place in places if lost or self.extras else ():
            own = _quote(text for q, text in lost if q == place[0])
            # Under a question that has no blank, it may have lost its own question's heading.
            near = _quote(text for q, text in lost if q == place[0] or q not in unfinished)
            if place[0] not in unfinished and own:
                found[place] = found[place].beside(own)
            elif place not in found and near:
                found[place] = PartAnswer(*place, near, MISPLACED)
            elif place not in labelled and self.extras:
                found[place] = PartAnswer(*place, _quote(self.extras), UNLABELLED)
        return sorted(found.values()), [text for _, text in lost]


def submissions_in(source: str, text: str, labels: Labels) -> list[Submission]:
    """One for each answer file in a text."""
    return [
        Submission(
            source=source,
            identifiers=(file.student,),
            answers=[
                _typed(q, *pair) for q, parts in file.answers.items() for pair in parts.items()
            ],
            assignment=file.assignment,
            title=file.title,
            strays=[(question, restored(text)[0]) for question, text in file.strays],
            extras=[restored(text)[0] for text in file.continuations],
        )
        for file in read_answer_files(text, labels.is_prose)
    ]


def _typed(question: str, part: str, formatted: str) -> PartAnswer:
    text, was_changed = restored(formatted)
    return PartAnswer(question, part, text, _EDITED if was_changed else "")


def _quote(texts: Iterable[str]) -> str:
    return "; ".join(texts)[:_LONGEST_QUOTE]
