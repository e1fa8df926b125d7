"""Turns the records of a template and its model into a compiled template, with all its faults."""

from collections.abc import Iterable, Iterator, Mapping

from graders.compare import declared_shape
from graders.syntax import Scope, Shape
from quizgen.errors import Fault, suggestion
from quizgen.templates.compiled import Column, CompiledTemplate, Wording
from quizgen.templates.compiling.assemble import Assembly
from quizgen.templates.compiling.compiler import Compiler, scope_of
from quizgen.templates.compiling.materials import compile_materials
from quizgen.templates.compiling.parts import compile_parts
from quizgen.templates.materials.bank_files import BankFiles
from quizgen.templates.model import Expression, Mistake, Model, NoSuchPlan
from quizgen.templates.records import MistakeRecord, ModelRecord, TemplateRecord
from quizgen.templates.text import Reference, compile_insert
from quizgen.yaml_file import YamlFile


def compile_template(
    template_id: str,
    file: YamlFile,
    record: TemplateRecord,
    model: tuple[YamlFile, ModelRecord] | None,
    catalogue: Mapping[str, MistakeRecord],
    sources: Mapping[str, bytes],
    bank_files: BankFiles,
) -> tuple[CompiledTemplate, list[Fault], bool]:
    """The template, its faults, and whether it is whole enough to draw from."""
    faults: list[Fault] = []
    variables = _variable_shapes(record)
    drawn = [*(record.sample.columns if record.sample else ()), *record.draw]
    assembly, inherited = Assembly(catalogue), set[str]()
    model_file, model_record = model or (None, None)
    if model_file and model_record:
        changed = [name for names in record.instances.values() for name in names]
        supplied = model_record.inputs or [*drawn, *variables, *record.steps, *changed]
        scope = scope_of({name: variables.get(name) for name in (*supplied, *model_record.steps)})
        assembly.add(model_record, Compiler(model_file, scope, faults), record.instances)
        inherited = {*assembly.steps, *(() if record.instances else model_record.inputs)}
    scope = scope_of({**dict.fromkeys([*sorted(inherited), *drawn, *record.steps]), **variables})
    compiler = Compiler(file, scope, faults, {*record.texts, *record.tables, *record.figures})
    _check_declarations(record, compiler, assembly, model_record)
    assembly.add(record, compiler, {})
    graph = Model(assembly.steps, drawn, variables)

    def applies(*said: Expression) -> bool:
        """What a model says of steps that this template leaves out does not apply."""
        return said[0].place.file == file.name or all(map(graph.step_for, said))

    known = {id: Mistake(id, m.title, m.says) for id, m in catalogue.items()} | assembly.mistakes
    parts = compile_parts(record, compiler, known, variables, graph)
    cited = {id for part in parts.values() for id in part.mistakes_in_options}
    template = CompiledTemplate(
        id=template_id,
        record=record,
        files=(file, model_file) if model_file else (file,),
        variable_scope=Scope(variables),
        model=graph,
        domains={name: compiler.text(d, "variables", name) for name, d in record.variables.items()},
        require=compiler.expressions(record.require, "require"),
        identities=tuple(pair for pair in assembly.identities if applies(*pair)),
        constraints=tuple(filter(applies, assembly.constraints)),
        mistakes={id: m for id, m in known.items() if id in assembly.mistakes or id in cited},
        slips=tuple(
            s for id, slips in assembly.slips.items() if id not in record.omit for s in slips
        ),
        symbols=assembly.symbols,
        captions=assembly.captions,
        texts={
            name: tuple(_wording(e, compiler.at("texts", name, k)) for k, e in enumerate(entries))
            for name, entries in record.texts.items()
        },
        tables={name: _table(t, compiler.at("tables", name)) for name, t in record.tables.items()},
        question=compiler.text(record.question, "question"),
        parts=parts,
        hints=compiler.texts(record.hints, "hints"),
        solution=compiler.text(record.solution, "solution"),
        # These come after the texts, whose links they follow.
        materials=(materials := compile_materials(record, compiler, bank_files)),
        sources={**sources, **bank_files.used},
        draws=materials.sampled_draws() | compiler.at("draw").named(record.draw),
    )
    drawable = set(faults) <= set(compiler.faults_in_texts)
    missing = list(_missing_values(template, compiler.needed))
    # A step that could not be read would seem to change no answer.
    missing += _never_exposed(template) if drawable else ()
    return template, [*faults, *missing], drawable and not missing


def _variable_shapes(record: TemplateRecord) -> dict[str, Shape]:
    shapes: dict[str, Shape] = {}
    for name, domain in record.variables.items():
        shapes[name] = declared_shape(domain)
        shapes.update({size: () for size in shapes[name] if isinstance(size, str)})
    return shapes


def _check_declarations(
    record: TemplateRecord, compiler: Compiler, assembly: Assembly, model: ModelRecord | None
) -> None:
    seen: dict[str, str] = {}
    for section in ("draw", "variables", "steps", "texts", "tables", "figures"):
        compiler.check_new_names(getattr(record, section), section)
        for name in getattr(record, section):
            if seen.setdefault(name, section) != section:
                compiler.fault(f'"{name}" is already a name under {seen[name]}.', section, name)
    for mistake in record.omit:
        if mistake not in assembly.mistakes:
            close = suggestion(mistake, assembly.mistakes)
            compiler.fault(f'The model has no mistake "{mistake}". {close}', "omit")
    compiler.check_new_names(record.instances, "instances")
    for prefix, changed in record.instances.items():
        for old, new in changed.items():
            if model is None or (model.inputs and old not in (*model.inputs, *model.steps)):
                compiler.fault(f'"{old}" is not a name in the model.', "instances", prefix, old)
            compiler.check_declared([new], "instances", prefix, old)


def _wording(entry: Mapping[str, str], at: Compiler) -> Wording:
    fields = {key: at.text(text, key) for key, text in entry.items() if key != "when"}
    return Wording(at.condition(entry.get("when", "true"), "when"), fields)


def _table(columns: Mapping[str, list[str]], at: Compiler) -> tuple[Column, ...]:
    # In the header of a matrix's columns, j is the number of the column.
    headers = at.with_name("j")

    def column(header: str, cells: list[str]) -> Column:
        heading = headers.text(header, header)
        if len(cells) == 1:
            return Column(heading, compile_insert(cells[0], at.place(header), at.parse))
        return Column(heading, at.texts(cells, header))

    return tuple(column(header, cells) for header, cells in columns.items())


def _missing_values(
    template: CompiledTemplate, needed: Iterable[Expression | Reference]
) -> Iterator[Fault]:
    """Cycles, names that have no value, and wordings that lack a field."""
    for piece in needed:
        if isinstance(piece, Reference):
            if any(piece.field not in entry.fields for entry in template.texts.get(piece.name, ())):
                yield Fault(piece.place, f'Not every entry of {piece.name} has "{piece.field}".')
            continue
        try:
            template.model.right.of(piece)
        except NoSuchPlan as error:
            yield Fault(piece.place, f"This cannot be worked out: {error}.")


def _never_exposed(template: CompiledTemplate) -> Iterator[Fault]:
    for part in template.parts.values():
        listed = {mistake for together in part.exposes for mistake in together}
        for mistake in listed.difference(template.mistakes_possible_in(part)):
            place = template.file.place("parts", part.id, "exposes")
            yield Fault(place, f"{mistake} cannot be exposed: it does not change this answer.")
