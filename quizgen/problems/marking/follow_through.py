"""Follow-through: the ways to work out an answer from the student's own earlier answers."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import chain, combinations
from typing import TypeVar

from flint import fmpq

from graders import Answer, MathsError, Status
from graders.compare import EXACT
from graders.evaluate import ANSWER_BUDGET, DataArray, Quantity
from graders.syntax import Call, Name, Node, Num, entries, free_names
from quizgen.problems.marking.sheet import Sheet
from quizgen.problems.marking.typed_answer import TypedAnswer
from quizgen.problems.marking.values import StepValues
from quizgen.problems.result import PartResult
from quizgen.problems.stored_values import Stored
from quizgen.templates.compiled import CompiledTemplate, PartTemplate
from quizgen.templates.model import Expression, NoSuchPlan, Step

T = TypeVar("T")

# Every mix of these is tried, so only the latest few of each are.
_MOST_EARLIER_ANSWERS, _MOST_IDENTITIES = 4, 8


def followed_through(result: PartResult, asked: PartTemplate) -> PartResult:
    credit = Fraction(asked.record.follow_credit)
    return replace(result, points=result.possible * credit, followed=credit > 0)


class EarlierAnswers:
    """The answers above the part `asked`, put into the model in place of the steps they give.

    A route is a step that works out the part's answer from some of them.
    """

    def __init__(self, sheet: Sheet, asked: PartTemplate) -> None:
        self.sheet, self.asked, self.template = sheet, asked, sheet.template
        results = {id: marked.result for id, marked in sheet.marked.items()}
        # Nothing follows through once a key on the way has been shown.
        follows = asked.follows if sheet.shown.keys().isdisjoint(asked.follows) else ()
        self.wrong = [id for id in follows if results[id].status == Status.INCORRECT]
        self.near_misses = [id for id in results if results[id].near_miss]
        self._rounded = {id: tree for id in results if (tree := self._rounded_value(id))}
        self.values = self._with_own_answers()

    def _rounded_value(self, part_id: str) -> Node | None:
        """The value of an answer that was accepted or shown, unless it is exact."""
        shown, marked = self.sheet.shown.get(part_id), self.sheet.marked[part_id]
        if not self._gives_steps(part_id):
            return None
        if shown and shown.rounded:
            return shown.rules.read(shown.rounded).sides[0]
        if marked.answer is None or marked.result.status == Status.INCORRECT:
            return None
        key, sides = marked.answer.part.grader, marked.result.verdict.sides
        if not isinstance(key.target, Quantity):
            return None
        if marked.result.carried:
            return sides[0]
        with suppress(MathsError):
            # In a chain such as `log 3 = 1.099 = 1.1`, it is the last side that would pass alone.
            for side in reversed(sides):
                if key.answer((side,)).matches(key.target):
                    return None if Answer((side,), key.rules, EXACT).matches(key.target) else side
        return None

    def _gives_steps(self, part_id: str) -> bool:
        """False for a set of several steps, where nothing says which member is which step."""
        asked = self.template.parts[part_id]
        return not (asked.kind == "set" and asked.answer and entries(asked.answer.tree))

    def _with_own_answers(self) -> StepValues:
        trees, inputs = dict(self._rounded), dict(self.sheet.values.inputs)
        for id in (*self.wrong, *self.near_misses):
            answer = self.sheet.marked[id].answer
            if answer and id not in self.sheet.shown and self._gives_steps(id):
                trees[id] = answer.tree
        for id, tree in trees.items():
            for name, position in self.template.parts[id].steps_answered:
                entry = Call("index", (tree, Num(fmpq(position)))) if position else tree
                inputs[_input_name(id, name)] = entry
        budget = 4 * ANSWER_BUDGET + sum(map(_budget_for, inputs.values()))
        return StepValues(self.template, inputs, budget)

    def may_be_guess(self, part_id: str) -> bool:
        return part_id in self.wrong and self.sheet.marked[part_id].may_be_guess

    @cached_property
    def mistakes(self) -> set[str]:
        """The named mistakes that this part may carry on."""
        named = {id: self.sheet.marked[id].result.mistakes for id in self.wrong}
        return {mistake for id in named for mistake in named[id] if not self.may_be_guess(id)}

    @cached_property
    def credible(self) -> list[str]:
        """The wrong answers to follow. A guess must be possible, and not spare the work."""
        return [
            id
            for id in self.wrong
            if (answer := self.sheet.marked[id].answer)
            and (
                (not answer.is_trivial and self._meets_constraints(id)) or not self.may_be_guess(id)
            )
        ]

    def _meets_constraints(self, part_id: str) -> bool:
        replacements = _replacements(self.template, part_id)
        plan = self.template.model.plan(replacements.items())
        for constraint in self.template.constraints:
            if not replacements.keys().isdisjoint(constraint.names):
                with suppress(NoSuchPlan):
                    if not (step := plan.of(constraint)).symbolic and not self._holds(step):
                        return False
        return True

    def _holds(self, condition: Step) -> bool:
        with self.values.trying():
            return all(self.values.floats(condition))
        return False

    def routes(self, goal: Expression, part_ids: Collection[str]) -> list[Step]:
        """The routes to `goal` from the answers to these parts and from the rounded ones."""
        used = tuple(id for id in self.sheet.marked if id in part_ids or id in self._rounded)
        return _routes(self.template, goal, used)

    def routes_to(self, answer: TypedAnswer, part_ids: Collection[str] = ()) -> list[Step]:
        """The routes by which this answer is right."""
        return self.values.matching(self.routes(answer.goal, part_ids), answer.compared)

    def satisfy(self, condition: Expression) -> bool:
        """Whether a condition on an option holds for the student's own answers."""
        steps = self.routes(condition, self.credible)
        # A choice rests on all of the student's answers, and not on a mix with the true values.
        most = max((len(step.answers) for step in steps), default=0)
        return any(len(s.answers) == most and not s.symbolic and self._holds(s) for s in steps)

    def has_copy_of(self, answer: TypedAnswer) -> bool:
        """Whether a vector repeats a drawn or earlier one. A single number may do so by chance."""
        shape = answer.part.rules.shape
        vectors = (
            Step(name)
            for name, x in self.values.inputs.items()
            if (x.floats.shape == shape if isinstance(x, DataArray) else not free_names(x))
        )
        return bool(shape and self.values.matching(vectors, answer.compared))

    def may_lead_by_calculus_to(self, answer: TypedAnswer) -> bool:
        """Whether an unnamed slip gets here only by calculus, which takes no student's text."""
        if answer.is_trivial or not Fraction(self.asked.record.follow_credit):
            return False
        for id in self.credible:
            if self.may_be_guess(id) or not self.sheet.marked[id].result.mistakes:
                try:
                    self.template.model.plan(_replacements(self.template, id).items()).of(
                        answer.goal
                    )
                except NoSuchPlan:
                    if not _routes(self.template, answer.goal, (id,)):
                        return True
        return False


def _budget_for(value: Stored) -> int:
    """The work that follow-through may do for an input of this length."""
    if isinstance(value, DataArray):
        return 100 * value.floats.size
    return 2000 * len(entries(value) or ())


def _input_name(part_id: str, step_name: str) -> str:
    return f"{part_id}: {step_name}"


# The model remembers each step that is built on these, so every sheet must use the same objects.
@lru_cache(maxsize=1024)
def _replacements(template: CompiledTemplate, part_id: str) -> dict[str, Step]:
    """For each step that a part asks for, an input that stands for the student's answer."""
    part = template.parts[part_id]
    variables, origin = frozenset(part.record.variables), frozenset({part_id})
    return {
        name: Step(_input_name(part_id, name), variables=variables, answers=origin)
        for name, _ in part.steps_answered
    }


@lru_cache(maxsize=1024)
def _routes(template: CompiledTemplate, goal: Expression, part_ids: tuple[str, ...]) -> list[Step]:
    """Each way to compute `goal` from some of these parts' answers, by up to two identities."""
    identities = [(a.tree.name, b) for a, b in template.identities if isinstance(a.tree, Name)]
    steps: dict[Step, None] = {}
    for used in _subsets(part_ids[-_MOST_EARLIER_ANSWERS:], _MOST_EARLIER_ANSWERS):
        own = [change for id in used for change in _replacements(template, id).items()]
        for rewritten in _subsets(identities[-_MOST_IDENTITIES:], 2):
            with suppress(NoSuchPlan):
                steps[template.model.plan([*own, *rewritten]).of(goal)] = None
    return [step for step in steps if step.answers]


def _subsets(items: Sequence[T], most: int) -> Iterator[tuple[T, ...]]:
    return chain.from_iterable(combinations(items, size) for size in range(most + 1))
