"""Compiles and checks a template's parts."""

import re
from collections.abc import Collection, Mapping
from fractions import Fraction

from graders import Kind, Rules
from graders.compare import tolerance_of
from quizgen.templates.compiled import OptionTemplate, PartTemplate
from quizgen.templates.compiling.compiler import Compiler
from quizgen.templates.compiling.listings import finite_ends, listed_kind
from quizgen.templates.model import Model
from quizgen.templates.records import OptionRecord, PartRecord, TemplateRecord

_ASKS_FOR_MANY = re.compile(
    r"\ball (that|which) (apply|are|hold)|\b(select|tick|check) all\b", re.I
)
_WORKED_OUT = re.compile(r"<<(.+)>>")
# A part has exactly one of these keys.
_FAMILIES = ("answer", "options", "accept", "rubric")
# The keys that are a fault in a part of any other family.
_ONLY_WITH = {
    "allow": ["answer"],
    "credit": ["answer", "options"],
    "select": ["options"],
    "reject": ["accept"],
    "model_answer": ["rubric"],
}


def compile_parts(
    record: TemplateRecord,
    compiler: Compiler,
    mistakes: Collection[str],
    variables: Collection[str],
    model: Model,
) -> dict[str, PartTemplate]:
    parts: dict[str, PartTemplate] = {}
    for id, written in record.parts.items():
        at = compiler.at("parts", id)
        part = _part(id, written, at, parts, model)
        exposed = (mistake for together in part.exposes for mistake in together)
        at.check_among(exposed, mistakes, "a mistake", "exposes")
        at.check_among(part.mistakes_in_options, mistakes, "a mistake", "options")
        at.check_among(written.follows, parts, "an earlier part", "follows")
        at.check_among(written.variables, variables, "under the template's variables", "variables")
        _check_family(written, part.kind, at)
        _check_settings(part, at)
        parts[id] = part
    if not any(Fraction(part.points) for part in record.parts.values()):
        compiler.fault("At least one part must be worth some points.", "parts")
    return parts


def _part(
    id: str, part: PartRecord, at: Compiler, earlier: Mapping[str, PartTemplate], model: Model
) -> PartTemplate:
    indirectly = {p for other in part.follows if other in earlier for p in earlier[other].follows}
    options = tuple(_option(option, at.at("options", k)) for k, option in enumerate(part.options))
    answer = at.expression(part.answer, "answer") if part.answer else None
    kind = listed_kind(answer, model) if answer else _kind_without_answer(part, options)
    answer, unbounded = finite_ends(answer, kind, at.faults) if answer else (None, 0)
    margin = _WORKED_OUT.fullmatch(part.tolerance)
    model_answer = at.text(part.model_answer, "model_answer")
    return PartTemplate(
        id=id,
        record=part,
        place=at.place(),
        ask=at.text(part.ask, "ask"),
        answer=answer,
        options=options,
        hints=at.texts(part.hints, "hints"),
        exposes=tuple(tuple(map(str.strip, entry.split("+"))) for entry in part.exposes),
        follows=tuple(p for p in earlier if p in part.follows or p in indirectly),
        kind=kind,
        unbounded=unbounded,
        margin=at.expression(margin[1], "tolerance") if margin else None,
        accepted=(model_answer,) if model_answer else at.texts(part.accept, "accept"),
        rejected=at.texts(part.reject, "reject"),
        rubric=at.texts(part.rubric, "rubric"),
    )


def _option(option: OptionRecord, at: Compiler) -> OptionTemplate:
    return OptionTemplate(
        text=at.text(option.text, "text"),
        why=at.text(option.why, "why"),
        right=at.condition(option.right, "right"),
        when=at.condition(option.when, "when"),
        mistakes={id: at.condition(when, "mistake") for id, when in option.mistake.items()},
    )


def _kind_without_answer(part: PartRecord, options: tuple[OptionTemplate, ...]) -> Kind:
    if not options:
        return "word" if part.accept else "text"
    if part.select:
        return "choices" if part.select == "many" else "choice"
    # With `show`, several right options are wordings of one, of which a problem shows one.
    always_right = sum(option.right is True and option.when is True for option in options)
    is_many = (always_right > 1 and not part.show) or _ASKS_FOR_MANY.search(part.ask)
    return "choices" if is_many else "choice"


def _check_family(part: PartRecord, kind: Kind | None, at: Compiler) -> None:
    """Whether its keys go together."""
    families = [key for key in _FAMILIES if getattr(part, key)]
    if len(families) != 1:
        at.fault('A part needs one of "answer", "options", "accept" and "rubric".')
    for key, suited in _ONLY_WITH.items():
        if getattr(part, key) and len(families) == 1 and families[0] not in suited:
            needs = " or ".join(f'"{family}"' for family in suited)
            at.fault(f'"{key}" is for a part with {needs}.', key)
    if kind in ("interval", "set") and part.variables:
        at.fault(f"The {kind} must be of numbers, not formulas.", "variables")
    if part.credit == "entries" and (part.variables or kind in ("set", "choice")):
        at.fault("credit: entries is for a vector, a matrix or an interval of numbers.", "credit")
    if part.rubric and not part.model_answer:
        at.fault('A part with a rubric needs a "model_answer".', "rubric")


def _check_settings(part: PartTemplate, at: Compiler) -> None:
    """These are not left to the record, since its faults stop the search for any others."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]*", part.id):
        at.fault("A part's id has only letters, digits, _ and -.")
    for key in ("follow_credit", "near_credit"):
        if Fraction(getattr(part.record, key)) > 1:
            at.fault(f"{key} is a share, from 0 to 1.", key)
    if any(len(together) > 2 for together in part.exposes):
        at.fault("At most two mistakes can be joined by +.", "exposes")
    try:
        if not part.margin:
            tolerance_of(part.record.tolerance)
    except ValueError as error:
        at.fault(str(error), "tolerance")
    try:
        Rules(allow=tuple(part.record.allow))
    except ValueError as error:
        at.fault(str(error), "allow")
