"""Puts a template's own steps and mistakes together with those of its model."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from graders.syntax import Call, Name, substitute
from quizgen.templates.compiling.compiler import Compiler
from quizgen.templates.model import Expression, Mistake, Slip
from quizgen.templates.records import MistakeRecord, StepsRecord

# The name that each of a model's own has in one instance of it.
Renaming = dict[str, str]


@dataclass
class Assembly:
    """The steps and mistakes of some files. Later ones win, so a template overrides its model."""

    catalogue: Mapping[str, MistakeRecord]
    steps: dict[str, Expression] = field(default_factory=dict)
    identities: list[tuple[Expression, Expression]] = field(default_factory=list)
    constraints: list[Expression] = field(default_factory=list)
    mistakes: dict[str, Mistake] = field(default_factory=dict)
    slips: dict[str, list[Slip]] = field(default_factory=dict)
    symbols: dict[str, str] = field(default_factory=dict)
    captions: dict[str, str] = field(default_factory=dict)

    def add(
        self, record: StepsRecord, compiler: Compiler, instances: Mapping[str, Renaming]
    ) -> None:
        """Adds the record once, or once for each of `instances`: a prefix and its changed names."""
        renamings = [
            {**{step: f"{prefix}.{step}" for step in record.steps}, **changed}
            for prefix, changed in instances.items()
        ] or [{}]
        compiler.check_new_names(record.steps, "steps")
        steps = compiler.named(record.steps, "steps")
        identities = list(_identities(record, compiler))
        constraints = compiler.expressions(record.constraints, "constraints")
        for names in renamings:
            # A step that an instance changes to one of the template's names is the template's.
            own = {name: step for name, step in steps.items() if "." in names.get(name, ".")}
            self.steps |= _renamed_steps(own, names)
            self.identities += [(_renamed(a, names), _renamed(b, names)) for a, b in identities]
            self.constraints += [_renamed(constraint, names) for constraint in constraints]
            self.symbols |= {names.get(name, name): tex for name, tex in record.symbols.items()}
        self.captions |= {
            f"{prefix}.{name}": f"{caption} ({prefix})"
            for prefix in instances
            for name, caption in record.captions.items()
        } or record.captions
        for id, mistake in record.mistakes.items():
            at = compiler.at("mistakes", id).optional()
            self.mistakes[id] = self._mistake(id, mistake, at)
            if mistake.replace:
                self.slips[id] = [
                    _slip(id, way, renamings, at.at("replace", k))
                    for k, way in enumerate(mistake.replace)
                ]

    def _mistake(self, id: str, record: MistakeRecord, at: Compiler) -> Mistake:
        earlier = self.mistakes.get(id) or self.catalogue.get(id) or record
        if not re.fullmatch(r"[\w-]+", id):
            at.fault("A mistake's id has only letters, digits and hyphens.")
        if not (says := record.says or earlier.says):
            at.fault(f'The mistake {id} needs "says": what to tell a student.')
        return Mistake(id, record.title or earlier.title or id.replace("-", " "), says)


def _slip(id: str, way: Mapping[str, str], renamings: list[Renaming], at: Compiler) -> Slip:
    """A slip is made in every instance at once."""
    at.check_among(way, at.scope.shapes, "a step, so cannot be replaced")
    wrong, changes = at.named(way), dict[str, Expression]()
    for names in renamings:
        changes |= _renamed_steps(wrong, names)
    return Slip(id, tuple(changes.items()))


def _identities(record: StepsRecord, compiler: Compiler) -> Iterator[tuple[Expression, Expression]]:
    for identity in compiler.expressions(record.identities, "identities"):
        match identity.tree:
            case Call("=", (left, right)):
                yield Expression(left, identity.place), Expression(right, identity.place)
            case Call() | Name():
                compiler.fault("An identity has the form a = b.", "identities")


def _renamed(expression: Expression, names: Renaming) -> Expression:
    if not names:
        return expression
    renaming = {old: Name(new) for old, new in names.items()}
    return replace(expression, tree=substitute(expression.tree, renaming))


def _renamed_steps(steps: Mapping[str, Expression], names: Renaming) -> dict[str, Expression]:
    return {names.get(name, name): _renamed(step, names) for name, step in steps.items()}
