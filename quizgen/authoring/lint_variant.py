"""Lint rules that look at one problem: its identities, keys, mistakes and text."""

from collections.abc import Iterator
from dataclasses import replace

from graders import Answer, MathsError, Rules, Status, target_of
from graders.compare import EXACT, Tolerance, tolerance_of
from graders.evaluate import KEY_BUDGET, Budget, Quantity, flatten, paired, with_enough_precision
from graders.exact import tree_of
from graders.syntax import free_names
from quizgen.errors import Fault, FileError, QuizgenError
from quizgen.problems.drawing.draw import variant_of
from quizgen.problems.drawing.variant import Variant
from quizgen.problems.drawing.writer import Writer
from quizgen.problems.marking.values import StepValues
from quizgen.problems.part import Part
from quizgen.problems.problem import Problem
from quizgen.template import Template
from quizgen.template_tex import tex_faults
from quizgen.templates.model import Expression

# How closely two routes to a value with no exact form must agree.
_NEARLY = tolerance_of("0.0001%")


def example_faults(template: Template) -> Iterator[Fault]:
    """The author's worked examples whose keys differ from the template's."""
    for k, example in enumerate(template.record.examples):
        try:
            problem = template.draw(seed=0, given=example.given)
            for part_id, key in example.keys.items():
                part = problem.part(part_id)
                # An example names the key itself, whatever form the part asks of students.
                any_form = replace(part, rules=replace(part.rules, form=None, forbid=()))
                if (verdict := any_form.check(key)).status != Status.CORRECT:
                    differs = f"the key is {part.key}, not {key}."
                    found = verdict.feedback if verdict.error else differs
                    place = template.file.place("examples", k, "keys", part_id)
                    yield Fault(place, f"This example fails in {part_id}: {found}")
        except QuizgenError as error:
            yield Fault(template.file.place("examples", k), f"This example fails: {error}")


def variant_faults(problem: Problem, *, with_plots: bool) -> Iterator[Fault]:
    """All that is wrong with one problem. Plots are slow to work out, so they are optional."""
    template, variant, values = problem.template, variant_of(problem), problem.step_values()
    for left, right in template.identities:
        try:
            if not _are_identical(values, variant, left, right):
                yield Fault(left.place, "This identity does not hold.")
        except MathsError as error:
            yield Fault(left.place, f"This identity {error}.")
        except FileError as error:
            yield from error.faults
    for constraint in template.constraints:
        try:
            variant.check_constraint(constraint)
        except FileError as error:
            yield from error.faults
    texts = {"question": [problem.question], "solution": [problem.solution], "hints": problem.hints}
    for section, written in texts.items():
        for text in written:
            yield from tex_faults(text, template.file.place(section))
    for part in problem.parts:
        place = template.parts[part.id].place
        for text in (part.prompt, part.shown_key, *part.hints, *part.rules.options, *part.rubric):
            yield from tex_faults(text, place)
        try:
            yield from (Fault(place, message) for message in _marking_faults(values, part))
        except MathsError as error:
            yield Fault(place, f"This part's key {error}.")
    try:
        if with_plots:
            problem.plots()
    except FileError as error:
        yield from error.faults


def _are_identical(
    values: StepValues, variant: Variant, left: Expression, right: Expression
) -> bool:
    template = variant.template
    steps = [template.model.right.of(side) for side in (left, right)]
    tolerance = _NEARLY if any(map(variant.is_approximate, (left, right))) else EXACT
    if not any(step.symbolic for step in steps):
        return _agree(values.quantity(steps[0]), values.quantity(steps[1]), tolerance)
    trees = [tree_of(variant.value(side)) for side in (left, right)]
    domains = Writer(variant).domains(template.domains)
    variables = domains if any(map(free_names, trees)) else ()
    rules = Rules("formula" if variables else "number", variables)
    key, _ = target_of(trees[0], variables)
    return Answer((trees[1],), rules, tolerance, Budget(KEY_BUDGET)).matches(key)


def _agree(a: Quantity, b: Quantity, tolerance: Tolerance) -> bool:
    def compare(precision: int) -> bool:
        pairs = paired(a.at(precision), b.at(precision))
        return all(tolerance.admits(x, y, precision) for x, y in pairs)

    return with_enough_precision(compare)


def _marking_faults(values: StepValues, part: Part) -> Iterator[str]:
    if part.kind == "text":
        return
    for key in dict.fromkeys(filter(None, (part.key, part.rounded, *part.accepted))):
        if (verdict := part.check(key)).status != Status.CORRECT:
            yield f"This part rejects its own key: {key}. {verdict.feedback}".strip()
    asked = values.template.parts[part.id].answer
    if asked and isinstance(key_value := part.grader.target, Quantity):
        if any(flatten(key_value.approximately())) and part.check(_zeros(part)):
            yield f"This part's tolerance accepts 0 for a key that is not 0: {part.key}."
        # The key was simplified exactly. Evaluating its steps numerically checks that algebra.
        step = values.template.model.right.of(asked)
        tolerance = _NEARLY if part.rules.approximate else EXACT
        if not _agree(key_value, values.quantity(step), tolerance):
            yield f"The exact key differs from the model's value: {part.key}."


def _zeros(part: Part) -> str:
    zeros = "0"
    for size in reversed(part.rules.shape):
        zeros = f"[{', '.join([zeros] * size)}]"
    return zeros
