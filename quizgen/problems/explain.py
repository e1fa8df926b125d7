"""Help that uses a problem's own numbers: a wrong step beside the right one, and a breakdown."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from graders import MathsError
from graders.evaluate import Nested
from graders.exact import tree_of
from graders.syntax import Name, Node, Num, as_tree, entries, walk
from quizgen.problems.drawing.draw import variant_of
from quizgen.problems.drawing.keys import PartKey
from quizgen.problems.drawing.typeset import Typesetter
from quizgen.problems.drawing.writer import Writer
from quizgen.problems.marking.marker import Marker
from quizgen.problems.part import Part
from quizgen.problems.problem import Problem
from quizgen.problems.result import PartResult
from quizgen.problems.step_values import at_working_precision
from quizgen.templates.compiled import CompiledTemplate, PartTemplate
from quizgen.templates.model import Expression, Step
from quizgen.templates.records import PartRecord


@dataclass(frozen=True)
class Contrast:
    """One step as TeX, with values put in but not worked out. A vector shows one entry."""

    mistake: str
    step: str
    # The entry that is shown, counted from 1, or 0 for the whole step.
    entry: int
    # What marks out the copy of the model that the step is in, such as \beta_a.
    under: str
    wrong: str
    right: str
    # The parts whose keys can be read from the right working.
    reveals: tuple[str, ...]


@dataclass(frozen=True)
class Stage:
    """A step on the way to a part's answer, set as a part of its own."""

    problem: Problem
    asked: PartTemplate
    # The problem's own parts that ask for this same step.
    reveals: tuple[str, ...]

    @cached_property
    @at_working_precision
    def part(self) -> Part:
        return PartKey(self.asked, Writer(variant_of(self.problem))).finished()

    @at_working_precision
    def mark(self, text: str) -> PartResult:
        """With the same near misses and diagnosis as a part."""
        return Marker(self.problem.step_values()).mark_part(self.part, self.asked, text).result


def contrasts(problem: Problem, part_id: str, result: PartResult) -> list[Contrast]:
    """One for each mistake in the first explanation of a wrong answer. None for a choice."""
    template = problem.template
    asked = template.parts[part_id].answer
    if asked is None or not result.ways:
        return []
    typesetter = Writer(variant_of(problem)).typesetter
    found = []
    for slip in result.ways[0].slips:
        plan = template.model.plan(slip.replace)
        used = {step.name for step in plan.of(asked).upstream()}
        for name in (name for name, _ in slip.replace if name in used):
            right, wrong = template.model.right.step(name), plan.step(name)
            try:
                workings = _working(typesetter, right), _working(typesetter, wrong)
            except MathsError:
                continue
            entry, good, bad = _clearest_difference(*workings)
            shown = typesetter.tex(as_tree(bad)), typesetter.tex(as_tree(good))
            if shown[0] != shown[1]:
                symbol = template.symbols.get(name) or typesetter.tex(Name(name.rpartition(".")[2]))
                reveals = _parts_asking(template, right, *right.inputs.values())
                changed = template.record.instances.get(name.rpartition(".")[0], {}).values()
                under = ", ".join(typesetter.tex(Name(new)) for new in changed)
                found.append(Contrast(slip.mistake, symbol, entry, under, *shown, reveals))
                break
    return found


def _working(typesetter: Typesetter, step: Step) -> Nested[Node]:
    """A step on vectors of unknown length has no numbers to put in, so its formula is shown."""
    if typesetter.has_unknown_length(step):
        return tree_of(typesetter.sheet.value(step))
    return typesetter.working(step)


def _clearest_difference(
    right: Nested[Node], wrong: Nested[Node]
) -> tuple[int, Nested[Node], Nested[Node]]:
    """The entry that best shows the mistake, counted from 1, and its two workings."""
    if not isinstance(right, list):
        return 0, right, wrong
    wrongs = wrong if isinstance(wrong, list) else [wrong] * len(right)
    # log(3!) shows more than log(0!) does.
    differing = [
        (k, a, b) for k, (a, b) in enumerate(zip(right, wrongs, strict=False), 1) if a != b
    ]
    return max(differing, key=lambda pair: _numbers_above_one(pair[1]), default=(0, right, wrong))


def _numbers_above_one(working: Nested[Node]) -> int:
    return sum(isinstance(node, Num) and node.value > 1 for node in walk(as_tree(working)))


def breakdown(problem: Problem, part_id: str) -> list[Stage]:
    """The captioned steps that lead to a part's answer, in order."""
    return [Stage(problem, *each) for each in _steps_as_parts(problem.template, part_id)]


# A template remembers each expression that it is asked about, so they must not be made anew.
@lru_cache(maxsize=1024)
def _steps_as_parts(
    template: CompiledTemplate, part_id: str
) -> list[tuple[PartTemplate, tuple[str, ...]]]:
    goal, found = template.parts[part_id].answer, []
    for step in template.model.right.of(goal).upstream()[:-1] if goal else ():
        if (caption := template.captions.get(step.name)) and step.expression and not step.symbolic:
            record = PartRecord(ask=caption, answer=step.name)
            answer = Expression(Name(step.name), step.expression.place)
            asked = PartTemplate(step.name, record, answer.place, (caption,), answer)
            found.append((asked, _parts_asking(template, step)))
    return found


def _parts_asking(template: CompiledTemplate, *steps: Step) -> tuple[str, ...]:
    def asks(answer: Expression) -> bool:
        whole = template.model.right.of(answer)
        listed = whole.inputs.values() if entries(answer.tree) else ()
        return any(step in steps for step in (whole, *listed))

    return tuple(id for id, part in template.parts.items() if part.answer and asks(part.answer))
