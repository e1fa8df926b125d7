"""Draws values until they meet a template's conditions and expose its mistakes."""

import operator
import secrets
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from numpy.random import default_rng

from graders.evaluate import Budget
from graders.exact import Algebra
from quizgen.errors import Fault, FileError, QuizgenError
from quizgen.problems.drawing.draft import Draft
from quizgen.problems.drawing.drawn_values import BUDGET, draw_values, read_given
from quizgen.problems.drawing.random_values import RandomValues
from quizgen.problems.drawing.variant import NoValue, Unsuitable, Variant
from quizgen.problems.marking.near_miss import Standing
from quizgen.problems.problem import Problem
from quizgen.problems.step_values import at_working_precision
from quizgen.templates.compiled import CompiledTemplate

MAX_DRAWS = 500
_DRAWS_AROUND_GIVEN = 40
# When a mistake lands near the key in this many draws, it will in most, and redrawing is no help.
_DRAWS_BEFORE_MORE_DIGITS = 8


class Repeat(Exception):
    """The values that were drawn are ones that the caller already has."""


@at_working_precision
def draw_problem(
    template: CompiledTemplate,
    seed: int | None,
    given: Mapping[str, object],
    on_rejection: Callable[[Fault], None] | None = None,
    is_repeat: Callable[[dict[str, str]], bool] | None = None,
    class_seed: int | None = None,
) -> Problem:
    """`on_rejection` hears why each draw that is thrown away was unsuitable.

    Raises Repeat, before the costly work, when `is_repeat` knows the values that were drawn.
    Problems with one `class_seed` offer the same options, each in its own order, so that counting
    the options across a class does not show which is right.
    """
    seed = secrets.randbelow(1_000_000) if seed is None else _checked(seed)
    maths = RandomValues(Budget(BUDGET), default_rng(seed))
    if given:
        return _around_given(template, seed, given, maths)
    reasons: Counter[Fault] = Counter()
    # The drafts in which some mistake lands near the key.
    crowded: list[Draft] = []
    for _ in range(MAX_DRAWS):
        try:
            values = draw_values(template, maths, {})
            variant = Variant(template, seed, values, maths.budget, class_seed)
            if is_repeat and is_repeat(variant.texts):
                raise Repeat
            draft = Draft(variant, strict=True)
            if draft.is_clear():
                return draft.problem()
            crowded.append(draft)
            if len(crowded) >= _DRAWS_BEFORE_MORE_DIGITS:
                return crowded.pop(0).problem(more_digits_from=Standing.NEAR_MISS)
        except Unsuitable as unsuitable:
            reasons.update(unsuitable.faults)
            if on_rejection:
                on_rejection(unsuitable.faults[0])
        except FileError as error:
            if reasons and maths.budget.left < 0:
                break
            faults = [Fault(place, f"{text} (seed {seed})") for place, text in error.faults]
            raise FileError(faults) from None
    if crowded and maths.budget.left > 0:
        return crowded[0].problem(more_digits_from=Standing.NEAR_MISS)
    place, reason = reasons.most_common(1)[0][0]
    tried = f"None of {reasons.total()} draws was suitable (seed {seed})."
    raise FileError.at(place, f"{tried} Most often: {reason}")


@at_working_precision
def rekey(problem: Problem, template: CompiledTemplate) -> Problem:
    """The same values, wording and options as `problem`, with the keys of a corrected template."""
    if missing := [name for name in template.draws if name not in problem.values]:
        raise QuizgenError(
            f"{template.id} now draws {missing[0]}, which was not in what was issued."
        )
    if list(template.parts) != [part.id for part in problem.parts]:
        issued = ", ".join(part.id for part in problem.parts)
        raise QuizgenError(f"{template.id} must keep the parts that were issued: {issued}.")
    new = Draft(variant_of(problem, template), strict=False, seen=problem).problem()
    parts = tuple(
        replace(a, prompt=b.prompt) for a, b in zip(new.parts, problem.parts, strict=True)
    )
    if new.data_files != problem.data_files:
        raise QuizgenError(f"{template.id} must keep the data files that students were given.")
    return replace(new, values=problem.values, question=problem.question, parts=parts)


def variant_of(problem: Problem, template: CompiledTemplate | None = None) -> Variant:
    """A drawn problem's values again, for its own template or a corrected one."""
    template, maths = template or problem.template, Algebra(Budget(BUDGET))
    values = read_given(template, {name: problem.values[name] for name in template.draws}, maths)
    return Variant(template, problem.seed, values, maths.budget)


def depends_on_seed(template: CompiledTemplate, given: Mapping[str, object]) -> bool:
    """Whether anything that bears on the keys is still left to chance."""
    fixed = read_given(template, given, Algebra(Budget(BUDGET)))
    is_choice = any(part.options for part in template.parts.values())
    return is_choice or len(fixed) < len(template.draws)


def _checked(seed: int) -> int:
    if not hasattr(seed, "__index__") or seed < 0:
        raise QuizgenError(f"A seed is a whole number, zero or more, not {seed!r}.")
    return operator.index(seed)


def _around_given(
    template: CompiledTemplate, seed: int, given: Mapping[str, object], maths: RandomValues
) -> Problem:
    """Given values need not make a good problem, but what is drawn beside them tries to."""
    fixed = read_given(template, given, maths)
    allowance = maths.budget.left

    def variant() -> Variant:
        return Variant(template, seed, draw_values(template, maths, fixed), maths.budget)

    try:
        for _ in range(_DRAWS_AROUND_GIVEN if len(fixed) < len(template.draws) else 0):
            with suppress(Unsuitable, NoValue):
                if (draft := Draft(variant(), strict=True)).is_clear():
                    return draft.problem()
            if maths.budget.left < allowance * 0.8:
                break
        return Draft(variant(), strict=False).problem(more_digits_from=Standing.PASSES)
    except FileError as error:
        raise QuizgenError(f"The given values do not suit {template.id}.\n{error}") from None
