"""Decides from a part's key what a student may type, and refuses a key that nobody could."""

import re
from collections.abc import Iterable
from functools import lru_cache

from graders import LONGEST_REFERENCE, MOST_MEMBERS, ReadError, Rules, target_of
from graders.compare import variables_of
from graders.evaluate import shape_of
from graders.exact import tree_of
from graders.syntax import ALLOWABLE, Name, Node, entries, free_names, parse, to_text
from quizgen.errors import FileError
from quizgen.problems.drawing.forms import floats_of
from quizgen.problems.drawing.variant import Unsuitable, blamed_on
from quizgen.problems.drawing.writer import Writer
from quizgen.templates.compiled import CompiledTemplate, PartTemplate
from quizgen.templates.model import Expression, calls_in

_ARITHMETIC = frozenset({"+", "*", "/", "^", "neg", "vector", "index", "e", "pi"})
_ASKS_TO_SIMPLIFY = re.compile(
    r"(?<!not )(?<!need to )\b(simplif|simplest|as an? (single )?sum\b)", re.IGNORECASE
)


def rules_for(part: PartTemplate, answer: Expression, writer: Writer) -> Rules:
    variant, template = writer.variant, writer.template
    key = variant.value(answer)
    if template.model.right.of(answer).symbolic:
        _check_names(tree_of(key), part, answer, template)
    variables = writer.domains(part.record.variables)
    try:
        with blamed_on(answer.place):
            shape = target_of(tree_of(key), variables)[1] if variables else shape_of(key)
            _check_shape(shape, part, answer)
            ends = floats_of(key) if part.kind else []
        if part.has_width and not ends[0] < ends[1]:
            message = "The lower end of this interval is not below the upper end."
            raise Unsuitable.at(answer.place, message)
        rules = _rules(template, part, variables, shape, variant.is_approximate(answer))
        if variables:
            _check_typeable(tree_of(key), rules, answer)
    except FileError:
        raise
    except ValueError as error:
        raise FileError.at(part.place, str(error)) from None
    return rules


def _check_names(
    key: Node, part: PartTemplate, answer: Expression, template: CompiledTemplate
) -> None:
    names, shapes = part.record.variables, template.variable_scope.shapes
    allowed = {*names, *(size for name in names for size in shapes[name] or ())}
    if unlisted := free_names(key) - allowed:
        message = f'The key depends on {min(unlisted)}. List it in this part\'s "variables".'
        raise FileError.at(answer.place, message)
    if unlisted := calls_in(key) & ALLOWABLE - {*part.record.allow}:
        advice = 'Write it out, or list it in this part\'s "allow".'
        raise FileError.at(answer.place, f"The key calls {min(unlisted)}. {advice}")


def _check_shape(shape: tuple[int, ...], part: PartTemplate, answer: Expression) -> None:
    place = answer.place
    if part.kind == "set" and (len(shape) > 1 or sum(shape) > MOST_MEMBERS):
        raise FileError.at(place, f"A set is a list of at most {MOST_MEMBERS} numbers.")
    if part.kind == "interval" and shape != (2,):
        raise FileError.at(place, "Each end of an interval must be a single number.")
    if part.record.credit == "entries" and not shape:
        raise FileError.at(place, "This is a single number, so has no entries to give credit for.")


def _check_typeable(key: Node, rules: Rules, answer: Expression) -> None:
    """A formula may keep a condition, or a function that students do not have."""
    try:
        if calls_in(key).difference(_ARITHMETIC, rules.scope.functions):
            parse(to_text(key), rules.scope, LONGEST_REFERENCE)
    except ReadError as error:
        message = f"A student could not type this key. {error.problem}"
        raise FileError.at(answer.place, message) from None


@lru_cache(maxsize=1024)
def _rules(
    template: CompiledTemplate,
    part: PartTemplate,
    variables: tuple[tuple[str, str], ...],
    shape: tuple[int, ...],
    approximate: bool,
) -> Rules:
    record, answer = part.record, part.answer.tree if part.answer else None
    if approximate and "exact" in (record.form, record.tolerance):
        raise ValueError("This key has no exact form. Give the part a tolerance, or round the key.")
    taken = variables_of(variables).scope.shapes

    def usable(labels: Iterable[str]) -> tuple[str, ...]:
        return tuple(x for x in dict.fromkeys(labels) if x not in taken and not x[:1].isdigit())

    def names_of(node: Node | None) -> list[str]:
        if not isinstance(node, Name):
            return []
        return [node.name, template.symbols.get(node.name, node.name)]

    of_entries = record.entry_labels or [names_of(e) for e in (answer and entries(answer)) or ()]
    asks_to_simplify = variables and _ASKS_TO_SIMPLIFY.search(record.ask)
    return Rules(
        part.kind or ("formula" if variables else "vector" if shape else "number"),
        variables,
        () if part.kind == "set" else shape,
        labels=usable([*record.labels, part.id, *names_of(answer)]),
        forbid=tuple(record.forbid),
        allow=tuple(record.allow),
        approximate=approximate,
        form=record.form or ("simplified" if asks_to_simplify else None),
        up_to=record.up_to,
        parameters=tuple(record.parameters),
        entry_labels=tuple(map(usable, of_entries)) if all(of_entries) and not part.kind else (),
    )
