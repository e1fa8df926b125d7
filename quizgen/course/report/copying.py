"""Sheets whose wrong answers are the keys of a classmate's paper.

Problems are dealt at random, so an honest student's wrong answers owe nothing to the papers that
others drew. The evidence that a sheet came from another paper is a likelihood ratio: an answer
that is that paper's key counts for one over the chance that a random paper has such a key, times
the prior chance that a copier would have taken it. For an honest sheet its mean is at most 1. So,
by Markov's inequality, thresholds whose reciprocals add up to the level bound the chance of any
false alarm.

The chances are estimated from the class's own papers, and always by the largest of several
estimates. That matters most for a student who misreads a value, and so works another variant
honestly: it is no surprise if a classmate has that variant, unless there are very many.
"""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from graders.compare import tolerance_of
from quizgen.course.assignment import Paper
from quizgen.course.report.fairness import FALSE_ALARMS
from quizgen.course.report.responses import ReportedPart, ReportPlace, places_of
from quizgen.course.report.values import rounded_key, typed_values
from quizgen.course.roster.students import Student
from quizgen.errors import QuizgenError
from quizgen.problems.drawing.draw import draw_problem
from quizgen.problems.part import Part
from quizgen.problems.problem import Problem

# These bound the work for one answer, whatever the size of the class or of the data.
_MOST_ENTRIES, _MOST_SCANNED, _MOST_SOURCES, _SAMPLE = 12, 200, 5, 100
# Fewer papers than this say too little about the chances, so more are drawn to compare with.
_ENOUGH_PAPERS = 40


@dataclass(frozen=True)
class BorrowedKeys:
    """A sheet to look into. It does not show who copied from whom, or that anyone meant to."""

    student: Student
    # Everyone who has the paper whose keys these are.
    owners: tuple[Student, ...]
    places: tuple[ReportPlace, ...]

    @property
    def version(self) -> str:
        """The name of that paper in an assignment with `versions`, or ""."""
        letter = self.owners[0].version_name
        return f"version {letter}" if letter else ""


class _Answer(NamedTuple):
    """The range in which each entry of a key must lie, for the answer to be that key."""

    place: ReportPlace
    ranges: tuple[tuple[float, float], ...]

    def fits(self, key: Sequence[float]) -> bool:
        return len(key) == len(self.ranges) and all(
            low <= value <= high for value, (low, high) in zip(key, self.ranges, strict=True)
        )


def _answer(place: ReportPlace, values: Sequence[float], tolerance_text: str) -> _Answer:
    """Allows for rounding to the precision that was asked for."""
    tolerance = tolerance_of(tolerance_text)

    def margin(value: float) -> float:
        if tolerance.kind == "exact":
            return abs(value) * 1e-9
        if tolerance.places is not None:
            return 0.505 * 10.0**-tolerance.places
        return abs(value) * 5.05 * 10.0**-tolerance.figures

    return _Answer(place, tuple((v - margin(v), v + margin(v)) for v in values[:_MOST_ENTRIES]))


def _has_another_length(response: ReportedPart) -> bool:
    """As a classmate's vector may have, in which case it could not be marked."""
    mark = response.mark
    return response.part.kind == "vector" and mark.status == "invalid" and not mark.credit


class _Keys:
    """One part's keys, by the number of the paper. Identical papers count once."""

    def __init__(self, place: ReportPlace, problem: Problem, part: Part) -> None:
        self.place, self._tolerance = place, part.tolerance
        self.template = problem.template
        answer = self.template.parts[part.id].answer
        self.draws = self.template.draws_behind(answer) if answer else set()
        self.of: dict[int, list[float]] = {}

    def sort(self) -> None:
        entries = defaultdict(list)
        for paper, key in self.of.items():
            for k, value in enumerate(key):
                entries[k].append((value, paper))
        self._entries = [sorted(entry) for entry in entries.values()]
        # How often two papers' keys agree, as a whole and in each entry.
        keys = [key for key in self.of.values() if key][:_SAMPLE]
        sample = [_answer(self.place, key, self._tolerance) for key in keys]
        pairs = max(1, len(sample) * (len(self.of) - 1))
        self._agree = sum(self.count([(self, answer)]) - 1 for answer in sample) / pairs
        agreeing: Counter[int] = Counter()
        for answer in sample:
            agreeing.update({k: len(near) - 1 for k, near in enumerate(self._near(answer))})
        self._entries_agree = {k: min(1, (count + 2) / pairs) for k, count in agreeing.items()}

    def _near(self, answer: _Answer) -> list[range]:
        """For each entry, the positions of the keys that agree with the answer in that entry."""
        return [
            range(bisect_left(entry, (low,)), bisect_right(entry, (high, math.inf)))
            for entry, (low, high) in zip(self._entries, answer.ranges, strict=False)
        ]

    def candidates(self, answer: _Answer) -> tuple[list[int], float]:
        """Papers that may have this key, and how many each stands for where they are a sample."""
        k, near = min(enumerate(self._near(answer)), key=lambda each: len(each[1]))
        sample = near[:: 1 + len(near) // _MOST_SCANNED]
        return [self._entries[k][position][1] for position in sample], sample.step

    def fits(self, answer: _Answer, paper: int) -> bool:
        return answer.fits(self.of.get(paper, ()))

    def count(self, answers: Sequence[tuple["_Keys", _Answer]]) -> float:
        """About how many papers have all these keys. The first is this part's."""
        papers, weight = self.candidates(answers[0][1])
        fitting = sum(all(keys.fits(answer, p) for keys, answer in answers) for p in papers)
        return max(1, weight * fitting)

    def chance(self, answer: _Answer) -> float:
        """That a paper drawn at random has this key, given that one in the class has."""
        entries = (
            max((len(near) - 1) / max(1, len(self.of) - 1), self._entries_agree.get(k, 1))
            for k, near in enumerate(self._near(answer))
        )
        return max(math.prod(entries), self._agree)


class Copying:
    """Gathers every paper's keys and every unexplained wrong answer, and then compares them."""

    def __init__(self) -> None:
        self._papers: dict[tuple[int, ...], int] = {}
        self._owners: dict[int, list[Student]] = defaultdict(list)
        self._keys: dict[ReportPlace, _Keys] = {}
        # The entries of each drawn value, by paper, and how many papers share each entry.
        self._draws: dict[tuple[ReportPlace, str], dict[int, list[str]]] = defaultdict(dict)
        self._drawn: Counter[tuple[ReportPlace, str, int, str]] = Counter()
        self._sheets: list[tuple[Student, int, list[_Answer]]] = []

    def add(self, paper: Paper, responses: Sequence[ReportedPart]) -> None:
        """Call it for students who handed in nothing too, since their papers can be copied."""
        number = self._papers.setdefault(tuple(i.variant for i in paper.items), len(self._papers))
        if number not in self._owners:
            for place, problem, part in places_of(paper):
                self._add_key(number, place, problem, part)
        self._owners[number].append(paper.student)
        wrong = [
            _answer(response.place, values, response.part.tolerance)
            for response in responses
            if (response.is_unexplained or _has_another_length(response))
            and self._keys[response.place].of[number]
            and (values := typed_values(response))
        ]
        if wrong:
            self._sheets.append((paper.student, number, wrong))

    def _add_key(self, paper: int, place: ReportPlace, problem: Problem, part: Part) -> None:
        if place not in self._keys:
            self._keys[place] = _Keys(place, problem, part)
        self._keys[place].of[paper] = rounded_key(part)[:_MOST_ENTRIES]
        for name, text in problem.values.items() if part is problem.parts[0] else ():
            entries = re.split(", ?", text, maxsplit=_MOST_ENTRIES)[:_MOST_ENTRIES]
            self._draws[place.whole, name][paper] = entries
            self._drawn.update((place.whole, name, *entry) for entry in enumerate(entries))

    def result(self) -> tuple[BorrowedKeys, ...]:
        for keys in self._keys.values():
            keys.sort()
        sources = [self._sources(answers, own) for _, own, answers in self._sheets]
        if len(self._papers) < _ENOUGH_PAPERS and any(n > 1 for each in sources for _, n in each):
            self._draw_more()
        # Most of the level goes to the sheets with many wrong answers, where it can show something.
        weights = [min(len(answers), 8) ** 3 for _, _, answers in self._sheets]
        shares = sum(weights) * (len(self._papers) - 1)
        found = []
        for (student, _, answers), weight, likely in zip(
            self._sheets, weights, sources, strict=True
        ):
            evidence, source = max(
                ((self._evidence(answers, p), p) for p, _ in likely), default=(0, 0)
            )
            if likely and evidence >= math.log(shares / weight / FALSE_ALARMS):
                places = [a.place for a in answers if self._keys[a.place].fits(a, source)]
                found.append(BorrowedKeys(student, tuple(self._owners[source]), tuple(places)))
        return tuple(found)

    def _sources(self, answers: Sequence[_Answer], own: int) -> list[tuple[int, int]]:
        """The other papers that have the most of these answers as keys, and how many."""
        fitting: Counter[int] = Counter()
        for answer in answers:
            keys = self._keys[answer.place]
            fitting.update(
                p for p in keys.candidates(answer)[0] if p != own and keys.fits(answer, p)
            )
        return fitting.most_common(_MOST_SOURCES)

    def _draw_more(self) -> None:
        """Papers that nobody has, with numbers below 0."""
        for _, grouped in groupby(self._keys.values(), lambda keys: keys.place.whole):
            parts = list(grouped)
            if not any(any(keys.of.values()) for keys in parts):
                continue
            for seed in range(len(parts[0].of), _ENOUGH_PAPERS):
                with suppress(QuizgenError):
                    problem = draw_problem(parts[0].template, seed, {})
                    for keys, part in zip(parts, problem.parts, strict=True):
                        self._add_key(-seed, keys.place, problem, part)
            for keys in parts:
                keys.sort()

    def _evidence(self, answers: Sequence[_Answer], source: int) -> float:
        """The log of the evidence that the answers came from that paper."""
        questions = groupby(answers, lambda answer: answer.place.whole)
        return sum(self._in_question(list(parts), source) for _, parts in questions)

    def _in_question(self, answers: Sequence[_Answer], source: int) -> float:
        """A copier takes all of a question or none, or else each part on the toss of a coin."""
        each, whole, used, fitting = 1.0, 1.0, set[str](), []
        for answer in answers:
            keys, ratio = self._keys[answer.place], 0.0
            if keys.fits(answer, source):
                fitting.append((keys, answer))
                # A part adds no more than the drawn values that no earlier part has accounted for.
                same_draws = self._chance_of_draws(answer.place.whole, keys.draws - used, source)
                ratio = 1 / max(keys.chance(answer), same_draws, 1e-12)
                used |= keys.draws
            each, whole = min(each * (1 + ratio) / 2, 1e100), min(whole * ratio, 1e100)
        evidence = (2 * whole + each + 1) / 4
        if fitting and (others := fitting[0][0].count(fitting) - 1):
            evidence = min(evidence, len(fitting[0][0].of) / others)
        return math.log(evidence)

    def _chance_of_draws(self, question: ReportPlace, names: set[str], source: int) -> float:
        """That a paper drawn at random has the same values as that one."""
        return math.prod(
            self._drawn[question, name, k, entry] / len(self._draws[question, name])
            for name in sorted(names)
            for k, entry in enumerate(self._draws[question, name][source])
        )
