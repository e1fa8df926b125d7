"""Help that uses a problem's own numbers: a wrong step beside the right one, and a breakdown."""

from collections.abc import Iterator
from dataclasses import dataclass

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
from quizgen.templates.compiled import PartTemplate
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

    asked: PartTemplate
    part: Part
    # The problem's own parts that ask for this same step.
    reveals: tuple[str, ...]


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
            entry, good, bad = _first_difference(*workings)
            shown = typesetter.tex(as_tree(bad)), typesetter.tex(as_tree(good))
            if shown[0] != shown[1]:
                symbol = template.symbols.get(name) or typesetter.tex(Name(name.rpartition(".")[2]))
                reveals = _parts_asking(problem, right, *right.inputs.values())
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


def _first_difference(
    right: Nested[Node], wrong: Nested[Node]
) -> tuple[int, Nested[Node], Nested[Node]]:
    if not isinstance(right, list):
        return 0, right, wrong
    wrongs = wrong if isinstance(wrong, list) else [wrong] * len(right)
    # log(3!) shows more than log(0!) does.
    differing = [
        (k, a, b) for k, (a, b) in enumerate(zip(right, wrongs, strict=False), 1) if a != b
    ]
    return max(differing, key=lambda pair: _telling(pair[1]), default=(0, right, wrong))


def _telling(working: Nested[Node]) -> int:
    return sum(isinstance(node, Num) and node.value > 1 for node in walk(as_tree(working)))


@at_working_precision
def breakdown(problem: Problem, part_id: str) -> list[Stage]:
    """The captioned steps that lead to a part's answer, in order, each as a part to answer."""
    template, part = problem.template, problem.template.parts[part_id]
    if part.answer is None:
        return []
    goal, writer = template.model.right.of(part.answer), Writer(variant_of(problem))
    stages = []
    for step in goal.upstream():
        caption = template.captions.get(step.name)
        if caption and step is not goal and step.expression and not step.symbolic:
            record = PartRecord(ask=caption, answer=step.name)
            answer = Expression(Name(step.name), step.expression.place)
            asked = PartTemplate(step.name, record, answer.place, (caption,), answer)
            stages.append(
                Stage(asked, PartKey(asked, writer).finished(), _parts_asking(problem, step))
            )
    return stages


@at_working_precision
def mark_stage(problem: Problem, stage: Stage, text: str) -> PartResult:
    """Marks one step on the way, with the same near misses and diagnosis as a part."""
    return Marker(problem.step_values()).mark_part(stage.part, stage.asked, text).result


def _parts_asking(problem: Problem, *steps: Step) -> tuple[str, ...]:
    def asked(part: PartTemplate) -> Iterator[Step]:
        if part.answer:
            whole = problem.template.model.right.of(part.answer)
            yield from (whole, *(whole.inputs.values() if entries(part.answer.tree) else ()))

    parts = problem.template.parts.values()
    return tuple(part.id for part in parts if not set(steps).isdisjoint(asked(part)))
