"""Finds the mistakes that explain a wrong answer, and puts them into words.

Saying nothing is better than a wrong diagnosis, which also misleads the tutor and the report.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from graders import Answer
from graders.compare import EXACT
from graders.syntax import has_decimal
from quizgen.problems.marking.typed_answer import TypedAnswer
from quizgen.problems.result import PartResult
from quizgen.templates.compiled import WrongWay
from quizgen.templates.model import Mistake, Step
from quizgen.words import one_line


def diagnose(answer: TypedAnswer, seen: Collection[str]) -> list[WrongWay]:
    """The single mistakes that fit or, if none does, the pairs for which there is evidence.

    `seen` holds the mistakes that earlier parts of the sheet showed.
    """
    if singles := single_mistakes(answer):
        return singles
    # The pairs together cover too much of the number line to be named on a fit alone.
    speaks_for_itself = answer.is_precise and not answer.is_trivial
    pairs = [
        way
        for way in answer.template.wrong_ways(answer.goal, 2)
        if speaks_for_itself
        or frozenset(way.mistakes) in answer.template.listed_pairs
        or any(mistake in seen for mistake in way.mistakes)
    ]
    return _fitting(answer, pairs)


def single_mistakes(answer: TypedAnswer) -> list[WrongWay]:
    return _fitting(answer, answer.template.wrong_ways(answer.goal))


def far_mistakes(answer: TypedAnswer, expected: Collection[str]) -> list[WrongWay]:
    """The single mistakes that fit only if early rounding has taken the answer a long way.

    A lone number may fit by chance, so it is tried against the `expected` mistakes alone.
    """
    if not answer.entries or answer.is_trivial or answer.is_key_to_its_digits:
        return []
    ways = answer.template.wrong_ways(answer.goal)
    likely = [way.step for way in ways if len(answer.entries) > 1 or way.mistakes[0] in expected]
    steps = (s for s in answer.values.defined(likely) if not answer.is_key(answer.values.floats(s)))
    return _one_of_each(ways, [step for step in steps if answer.may_drift_from(step, far=True)])


def carried_on(answer: TypedAnswer, made: set[str]) -> list[WrongWay]:
    """The ways to reach this answer with no mistakes but those that were `made` earlier."""
    for size in (1, 2) if made else ():
        ways = [w for w in answer.template.wrong_ways(answer.goal, size) if made >= {*w.mistakes}]
        # This student's method is known, so the answer is held to the part's own tolerance.
        steps = answer.values.matching((way.step for way in ways), answer.compared)
        if found := _one_of_each(ways, steps) or _fitting(answer, ways):
            return found
    return []


def _fitting(answer: TypedAnswer, ways: Sequence[WrongWay]) -> list[WrongWay]:
    return _one_of_each(ways, _steps_that_give(answer, [way.step for way in ways]))


def _steps_that_give(answer: TypedAnswer, steps: Sequence[Step]) -> list[Step]:
    """In the digits typed or, failing that, with rounding on the way."""
    values, rules = answer.values, answer.part.rules
    if not answer.entries:
        return values.matching(steps, answer.compared)
    # A p-value that software printed as 0.004 may happen to be a wrong method's too.
    if rules.approximate and answer.is_short and answer.is_key_to_its_digits:
        return []
    steps = values.defined(steps)
    in_digits = [step for step in steps if answer.is_rounding_of(values.floats(step))]
    # A bare 0 or 1 is a rounding of all sorts of values, so it is taken as exact.
    is_bare = answer.is_trivial and not has_decimal(answer.tree)
    if not is_bare and any(entry.approximate for side in answer.sides for entry in side):
        return in_digits or list(filter(answer.may_drift_from, steps))
    # Floats cannot tell that two exact values are equal.
    return values.matching(in_digits, Answer(answer.compared.sides, rules, EXACT))


def _one_of_each(ways: Sequence[WrongWay], steps: Collection[Step]) -> list[WrongWay]:
    """The ways that lead to these steps. A mistake that does in several forms is named once."""
    first: dict[tuple[str, ...], WrongWay] = {}
    for way in ways:
        if way.step in steps:
            first.setdefault(way.mistakes, way)
    return list(first.values())


def blamed(answer: TypedAnswer, result: PartResult, ways: Sequence[WrongWay]) -> PartResult:
    explanations = tuple(way.mistakes for way in ways)
    diagnosis = in_words(explanations, answer.template.mistakes)
    return replace(result, explanations=explanations, diagnosis=diagnosis, ways=tuple(ways))


def in_words(explanations: Sequence[Sequence[str]], mistakes: Mapping[str, Mistake]) -> str:
    """Markdown with TeX."""
    said = [" ".join(mistakes[id].says.strip() for id in together) for together in explanations]
    if len(said) < 2:
        return "".join(said)
    listed = "\n- or: ".join(map(one_line, said))
    return f"Your answer fits more than one mistake. It is either:\n\n- {listed}"
