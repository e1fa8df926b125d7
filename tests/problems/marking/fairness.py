"""Plays the simulated students on some problems, and counts how each rule of marking fares."""

import math
from collections import Counter

from graders.evaluate import flatten
from tests.figures import figures_in
from tests.problems.marking import students
from tests.problems.marking.students import HABITS, numeric_parts, typed


class Tally:
    def __init__(self):
        self.hits, self.chances, self.cases = Counter(), Counter(), []

    def count(self, what, hit, weight=1, case=None):
        self.hits[what] += float(hit * weight)
        self.chances[what] += float(weight)
        if hit:
            self.cases.append((what, case))

    def rate(self, what):
        return self.hits[what] / self.chances[what]


def play(problems, rng, tally):
    for problem, classmate in zip(problems, problems[1:] + problems[:1], strict=True):
        for student in (_lazy, _guessing, _careful, _slipping, _mistaken, _straying):
            student(problem, rng, tally)
        _copying(problem, classmate, rng, tally)


def _case(problem, sheet, part_id):
    return problem.template.id, problem.seed, part_id, sheet


def _lazy(problem, rng, tally):
    sheet = students.lazy(problem, rng)
    if any(part.follows for part in problem.template.parts.values()):
        for id, result in problem.grade(sheet).parts.items():
            if id in sheet:
                tally.count("invented", result.followed, result.possible, _case(problem, sheet, id))


def _guessing(problem, rng, tally):
    if sheet := students.guessing(problem, rng):
        for id, result in problem.grade(sheet).parts.items():
            if id in sheet:
                share = result.points / result.possible
                tally.count("guessed", share, result.possible, _case(problem, sheet, id))


def _copying(problem, classmate, rng, tally):
    sheet = students.copying(classmate, rng)
    for id, result in problem.grade(sheet).parts.items():
        if result.status != "correct":
            share = result.points / result.possible
            tally.count("copied", share, result.possible, _case(problem, sheet, id))


def _careful(problem, rng, tally):
    sheet = students.careful(problem, rng.choice(list(HABITS)))
    for id, result in problem.grade(sheet).parts.items():
        if id in sheet:
            case = _case(problem, sheet, id)
            tally.count("careful, zero", result.points == 0, case=case)
            tally.count("careful, blamed", bool(result.mistakes), case=case)


def _slipping(problem, rng, tally):
    parts = problem.template.parts
    followed = [
        p.id for p, _ in numeric_parts(problem) if any(p.id in q.follows for q in parts.values())
    ]
    if followed:
        slipped = rng.choice(followed)
        sheet = students.slipping(problem, slipped, rng)
        for id, result in problem.grade(sheet).parts.items():
            if id in sheet and slipped in parts[id].follows:
                charged = result.status != "correct" and not result.followed
                tally.count("charged twice", charged, case=_case(problem, sheet, id))


def _mistaken(problem, rng, tally):
    for part, key in numeric_parts(problem):
        habit = rng.choice([None, *HABITS])
        for mistake, exact, value in students.mistaken(problem, part, habit):
            pairs = zip(flatten(exact), flatten(key), strict=False)
            if len(flatten(exact)) != len(flatten(key)) or all(
                math.isclose(a, b, abs_tol=1e-13) for a, b in pairs
            ):
                continue
            if all(x in (0, 1, -1) for x in flatten(value)):
                continue  # Anyone might type these, so they are named only when they are exact.
            sheet = {part.id: typed(value, students.keeps_zeros(part))}
            result, case = problem.grade(sheet).parts[part.id], _case(problem, sheet, mistake)
            kind = "mistake rounded early" if habit else "mistake"
            tally.count(f"{kind}, passed", result.points > 0, case=case)
            tally.count(f"{kind}, unnamed", mistake not in result.mistakes, case=case)


def _straying(problem, rng, tally):
    for part, key in numeric_parts(problem):
        if any(flatten(key)):
            sheet = {part.id: typed(students.stray(key, rng))}
            result, case = problem.grade(sheet).parts[part.id], _case(problem, sheet, part.id)
            tally.count("stray, blamed", bool(result.mistakes), case=case)
            if not figures_in(problem.question):  # What is read by eye has a wide margin.
                tally.count("stray, credited", result.points > 0, case=case)
