"""Variants and parts that look unfair.

Problems are dealt at random, so on a fair quiz the students who got one variant are a random
sample of the class. Fisher's exact test says how unlikely their results then are. The level is
shared among all the tests that are made (Bonferroni), so it bounds the chance of any false alarm.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from statistics import median
from typing import NamedTuple

from quizgen.course.report.difficulty import Difficulty
from quizgen.course.report.responses import (
    PartOutcome,
    ReportedPart,
    ReportPlace,
    percent,
)
from quizgen.course.roster.students import Student
from quizgen.problems.problem import Problem
from quizgen.render.markup import escape
from quizgen.words import cut_short

FALSE_ALARMS = 0.01
SMALLEST_GROUP = 5
# In a large class, a difference too small to matter is still significant.
_SMALLEST_GAP = 0.2
_ENOUGH_TO_JUDGE_A_PART, _ALMOST_NOBODY, _TOO_MANY_UNREADABLE = 20, 0.05, 0.25
_MOST_FOR_A_QUESTION = 5


@dataclass(frozen=True)
class Concern:
    """Something that looks unfair, and what to do about it."""

    where: str
    # Markdown with TeX.
    finding: str
    advice: str
    # Those who got the harder problem.
    students: tuple[Student, ...] = ()


@dataclass
class _QuestionResults:
    """Students are known by their position in the class."""

    # Who has something in common, by a phrase in Markdown that says what.
    groups: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    # For each thing that can go well, whether it did, for those who have a settled mark.
    results: dict[str, dict[int, bool]] = field(default_factory=lambda: defaultdict(dict))

    def testable(self) -> dict[str, list[int]]:
        return {name: group for name, group in self.groups.items() if len(group) >= SMALLEST_GROUP}


class _Comparison(NamedTuple):
    p_value: float
    finding: str
    group: Sequence[int]


class Fairness:
    """Gathers who drew what and how they did, and then tests for unfairness."""

    def __init__(self) -> None:
        self._students: list[Student] = []
        # The variants of each template, and the templates of each question.
        self._variants: dict[ReportPlace, _QuestionResults] = defaultdict(_QuestionResults)
        self._templates: dict[int, _QuestionResults] = defaultdict(_QuestionResults)
        # Each student's points on the other questions.
        self._elsewhere: dict[str, dict[int, float]] = defaultdict(dict)

    def add(self, student: Student, responses: Sequence[ReportedPart]) -> None:
        who, total = len(self._students), _earned(responses)
        self._students.append(student)
        for question, grouped in groupby(responses, lambda response: response.place.question):
            parts = list(grouped)
            problem, earned = parts[0].problem, _earned(parts)
            variants = self._variants[parts[0].place.whole]
            for feature in _features(problem):
                variants.groups[feature].append(who)
            settled = [part for part in parts if part.outcome is not PartOutcome.PENDING]
            for part in settled:
                variants.results[_got_right(part.place)][who] = part.outcome is PartOutcome.RIGHT
            self._elsewhere[question][who] = total - earned
            templates = self._templates[parts[0].place.number]
            templates.groups[escape(problem.template.id)].append(who)
            if len(settled) == len(parts):
                possible = sum(float(part.mark.possible) for part in parts)
                templates.results["earned half marks or more"][who] = earned >= possible / 2 - 1e-9
                templates.results["earned full marks"][who] = all(p.mark.credit >= 1 for p in parts)

    def result(self, parts: Sequence[Difficulty]) -> tuple[Concern, ...]:
        questions = [
            *((f"Question {n}", q) for n, q in self._templates.items() if len(q.groups) > 1),
            *((str(place), asked) for place, asked in self._variants.items()),
        ]
        tests = len(parts) + sum(len(q.testable()) * len(q.results) for _, q in questions)
        level = FALSE_ALARMS / max(tests, 1)
        return (
            *(concern for part in parts for concern in _plain_faults(part)),
            *(concern for where, q in questions for concern in self._harder(where, q, level)),
            *(concern for part in parts for concern in self._backwards(part.place, level)),
        )

    def _harder(self, where: str, question: _QuestionResults, level: float) -> Iterator[Concern]:
        """The clearest case first. Its students are then set aside, so that it is told once."""
        results, groups = question.results, question.testable()
        for _ in range(_MOST_FOR_A_QUESTION):
            comparisons = (c for item in results.items() for c in _worse(*item, groups))
            clearest = min(comparisons, key=lambda c: c.p_value, default=None)
            if not clearest or clearest.p_value > level:
                return
            advice = "Check their key and wording. If their problem is harder, adjust their marks."
            students = tuple(self._students[who] for who in clearest.group)
            yield Concern(where, f"Of those who drew {clearest.finding}", advice, students)
            told = set(clearest.group)
            results = {
                name: {who: went_well for who, went_well in result.items() if who not in told}
                for name, result in results.items()
            }

    def _backwards(self, place: ReportPlace, level: float) -> Iterator[Concern]:
        name = _got_right(place)
        result = self._variants[place.whole].results.get(name, {})
        elsewhere = self._elsewhere[place.question]
        middle = median(elsewhere.values())
        # Many students may share the middle score, and they can go with either half.
        above = [who for who in result if elsewhere[who] > middle]
        from_middle = [who for who in result if elsewhere[who] >= middle]
        stronger = min(above, from_middle, key=lambda half: abs(2 * len(half) - len(result)))
        for found in _worse(
            name, result, {"the half who did best on the other questions": stronger}
        ):
            if found.p_value <= level:
                advice = "The key may be wrong, or the wording may mislead a careful reader."
                yield Concern(str(place), f"Of {found.finding}", advice)


def _features(problem: Problem) -> dict[str, None]:
    """Most students have a variant to themselves, but they share single values and options."""
    # A column of data is too long to show, so it goes by its first entries.
    values = [f"`{name} = {cut_short(value)}`" for name, value in problem.values.items()]
    return dict.fromkeys(
        [
            ", ".join(values),
            *values,
            *(f"wording {entry + 1} of `{name}`" for name, entry in problem.wording.items()),
            *(f"the option “{option.text}”" for part in problem.parts for option in part.options),
        ]
    )


def _got_right(place: ReportPlace) -> str:
    return f"got {place.label} right"


def _earned(responses: Sequence[ReportedPart]) -> float:
    return sum(float(r.mark.possible) * float(r.mark.credit) for r in responses)


def _worse(
    name: str, result: Mapping[int, bool], groups: Mapping[str, Sequence[int]]
) -> Iterator[_Comparison]:
    """The groups that did notably worse than everyone else."""
    everyone, all_well = len(result), sum(result.values())
    for shared, members in groups.items():
        group = [who for who in members if who in result]
        size, well = len(group), sum(result[who] for who in group)
        others, others_well = everyone - size, all_well - well
        if (
            size >= SMALLEST_GROUP
            and others
            and others_well / others - well / size >= _SMALLEST_GAP
        ):
            finding = (
                f"{shared}, {percent(well, size)} {escape(name)} ({well:,} of {size:,}), "
                f"against {percent(others_well, others)} of the other {others:,}."
            )
            yield _Comparison(chance_of_so_few(well, size, all_well, everyone), finding, group)


def chance_of_so_few(well: int, size: int, all_well: int, everyone: int) -> float:
    """The lower tail of the hypergeometric distribution."""

    def log_choose(n: int, k: int) -> float:
        return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)

    badly, samples = everyone - all_well, log_choose(everyone, size)
    return sum(
        math.exp(log_choose(all_well, k) + log_choose(badly, size - k) - samples)
        for k in range(max(0, size - badly), well + 1)
    )


def _plain_faults(part: Difficulty) -> Iterator[Concern]:
    answered = part.students - part.outcomes[PartOutcome.BLANK]
    judged = answered - part.outcomes[PartOutcome.PENDING]
    right = part.outcomes[PartOutcome.RIGHT] + part.outcomes[PartOutcome.FOLLOWED]
    # Few get full marks from a person for a whole question or a written answer, on a fair one too.
    earning = right + part.outcomes[PartOutcome.PARTLY]
    if judged >= _ENOUGH_TO_JUDGE_A_PART and earning < _ALMOST_NOBODY * judged:
        finding = f"Almost nobody got it: {right:,} of the {judged:,} who answered."
        yield Concern(str(part.place), finding, "Check the key, the tolerance and the wording.")
    if answered >= _ENOUGH_TO_JUDGE_A_PART and part.unreadable >= _TOO_MANY_UNREADABLE * answered:
        finding = f"{part.unreadable:,} of the {answered:,} answers could not be read."
        yield Concern(str(part.place), finding, "Check that the part says what to type.")
