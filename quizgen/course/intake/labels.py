"""Which question and part a label in an answer file, or the heading of a column, stands for."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain

from quizgen.course.assignment import Assignment
from quizgen.course.roster.headings import is_form_record
from quizgen.course.roster.students import squeezed
from quizgen.course.store import PartPlace
from quizgen.render.paper.content import part_label

# What may stand before a question's number.
QUESTION_WORDS = ("q", "question", "response", "problem", "exercise", "ex", "aufgabe")
_BEFORE_A_REMARK = re.compile(r"[:()\[]|\s[-–—]\s|\.\s|$")

# The ids of each question's parts, in order.
PartIds = Mapping[str, Sequence[str]]


class Labels:
    """A question is named by its id, number or template, and a part by its id or letter."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self._questions = {question.id: question for question in assignment.plan.questions}

    def question(self, label: str) -> str:
        """Its id, or "" unless the label names just one."""
        found = [label] if label in self._questions else self._question_names.get(_key(label), [])
        return found[0] if len(found) == 1 else ""

    def heading(self, text: str) -> tuple[str, str] | None:
        """The question's id and the part's label that head a column. A remark may follow them."""
        cuts = () if is_form_record(text) else list(_BEFORE_A_REMARK.finditer(text[:300]))
        for cut in reversed(cuts):
            if found := self._headings.get(_key(text[: cut.start()])):
                return next(iter(found)) if len(found) == 1 else None
        return None

    def place(self, question: str, part: str, parts: PartIds | None = None) -> PartPlace | None:
        """What two labels name among one student's `parts`, or else on anyone's paper."""
        parts = parts or self._all_parts
        if part in parts.get(question, ()):
            return question, part
        id = self.question(question)
        if not id or not part:
            id, part = self.heading(f"{question} {part}") or (id, part)
        own, key = parts.get(id, ()), _key(part)
        named = [p for p in own if p == part] or [p for p in own if _key(p) == key]
        lettered = [p for k, p in enumerate(own) if part_label(k) == f"({key})"]
        found = (named or lettered) if part else own
        return (id, found[0]) if len(found) == 1 else None

    def is_prose(self, question: str, part: str, by_id_only: bool = False) -> bool | None:
        """The `IsProse` of `answer_file`, for a part on anyone's paper."""
        place = self.place(question, part)
        if not place or (by_id_only and _key(place[1]) != _key(part)):
            return False if not part and self.question(question) else None
        templates = map(self.assignment.template, self._questions[place[0]].templates)
        return any(t.parts[place[1]].record.rubric for t in templates if place[1] in t.parts)

    def _part_lists(self, question: str) -> list[list[str]]:
        """One for each template that the question may be drawn from."""
        return [
            list(self.assignment.template(t).parts) for t in self._questions[question].templates
        ]

    @cached_property
    def _all_parts(self) -> PartIds:
        return {id: list(dict.fromkeys(chain(*self._part_lists(id)))) for id in self._questions}

    @cached_property
    def _question_names(self) -> dict[str, list[str]]:
        """An id wins over another question's number or template."""
        by_id, others = defaultdict(list), defaultdict(list)
        for number, (id, question) in enumerate(self._questions.items(), 1):
            by_id[_key(id)].append(id)
            numbered = (f"{word}{number}" for word in ("", *QUESTION_WORDS))
            for name in {*numbered, *question.templates}:
                others[_key(name)].append(id)
        return others | by_id

    @cached_property
    def _headings(self) -> dict[str, set[tuple[str, str]]]:
        """A question with a part's id wins over one with a letter, and over a part's id alone."""
        full, loose = defaultdict(set), defaultdict(set)
        names = [(name, id) for name, ids in self._question_names.items() for id in ids]
        for name, id in names:
            for own in self._part_lists(id):
                for k, part in enumerate(own):
                    letter = _key(part_label(k))
                    full[name + _key(part)].add((id, part))
                    loose[name + letter].add((id, letter))
                    loose[_key(part)].add((id, part))
                if len(own) == 1:
                    full[name].add((id, ""))
        return loose | full


def _key(label: str) -> str:
    """Case and punctuation are ignored, but neither "1.1" nor "1 (1)" is question 11."""
    return ".".join(map(squeezed, re.split(r"(?<=\d)[\W_]+(?=\d)", label[:300])))
