"""A bank maps ids to templates. Each file is read when it is first needed."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from quizgen.errors import Fault, FileError, QuizgenError, suggestion
from quizgen.templates.folder import BUILT_IN, CATALOGUE, FILE, MODELS, files_in
from quizgen.templates.records import (
    LEVELS,
    CatalogueRecord,
    HeadingRecord,
    ModelRecord,
    TemplateRecord,
    TopicRecord,
    topic_of,
)
from quizgen.yaml_file import YamlFile, read_bytes

if TYPE_CHECKING:
    from quizgen.template import Template

_HEADING = re.compile(rb"^(?:title|topic|level|prerequisites):.*\n(?:[ -].*\n)*", re.MULTILINE)


class UnknownTemplate(QuizgenError, KeyError):
    """An id or a topic that the bank does not have."""

    __str__ = Exception.__str__  # KeyError would put the message in quotes.


class Compiled(NamedTuple):
    """A template with faults is good only for finding more of them."""

    template: Template
    faults: list[Fault]
    drawable: bool


class Bank(Mapping[str, "Template"]):
    """Templates by id, with the catalogue and the models that they share."""

    def __init__(self, files: Mapping[str, Path | bytes]) -> None:
        """`files` maps a name without .yaml to a path, or to content as in Template.sources."""
        self.files = files
        self._ids = sorted(n for n in files if not n.startswith((MODELS, CATALOGUE, FILE)))
        self._yaml: dict[str, YamlFile] = {}
        self._headings: dict[str, HeadingRecord] = {}
        self._templates: dict[str, Template] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)

    def __contains__(self, template_id: object) -> bool:
        return template_id in self._ids

    def __getitem__(self, template_id: str) -> Template:
        if template_id not in self._templates:
            template, faults, _ = self.compiled(template_id)
            # Built-in templates are tested, and one that was issued must keep opening.
            if isinstance(self.files[template_id], Path) and not self.is_built_in(template_id):
                from quizgen.template_tex import unprintable_tex

                faults += unprintable_tex(template)
            if faults:
                raise FileError(faults)
            self._templates[template_id] = template
        return self._templates[template_id]

    def heading(self, template_id: str) -> HeadingRecord:
        """A template's title and its place in practice."""
        if template_id not in self._headings:
            if template_id in self and self.is_built_in(template_id):
                # It is known to be sound, and reading them all whole slows `list` by a tenth.
                lines = b"".join(_HEADING.findall(self._content(template_id)))
                self._headings[template_id] = YamlFile(template_id, lines).record(HeadingRecord)
            else:
                self._headings[template_id] = self.record(template_id)
        return self._headings[template_id]

    def record(self, template_id: str) -> TemplateRecord:
        """What a template's file holds, at less cost than the compiled template."""
        return self._template_file(template_id).record(TemplateRecord)

    @cached_property
    def unreadable(self) -> dict[str, FileError]:
        """The templates and catalogues that give no record, and why. Listings leave them out."""
        errors = {}
        for name in (*self, *self._catalogue_names):
            try:
                self.heading(name) if name in self else self._file(name).record(CatalogueRecord)
            except FileError as error:
                errors[name] = error
        return errors

    @cached_property
    def _topics(self) -> dict[str, TopicRecord]:
        try:
            return self.catalogue.topics
        except FileError:
            return {}

    @cached_property
    def catalogue(self) -> CatalogueRecord:
        records = [self._file(name).record(CatalogueRecord) for name in self._catalogue_names]
        return CatalogueRecord(
            topics={id: topic for record in records for id, topic in record.topics.items()},
            mistakes={id: mistake for record in records for id, mistake in record.mistakes.items()},
        )

    def topic(self, topic_id: str) -> TopicRecord:
        return self._topics.get(topic_id) or TopicRecord(title=topic_id)

    def by_topic(self) -> dict[str, list[str]]:
        """Template ids under their topics, in teaching order: prerequisites come first."""
        ordered: dict[str, None] = {}

        def visit(template_id: str, trail: frozenset[str]) -> None:
            if template_id in readable and template_id not in trail and template_id not in ordered:
                for earlier in self.heading(template_id).prerequisites:
                    visit(earlier, trail | {template_id})
                ordered[template_id] = None

        readable = [id for id in self if id not in self.unreadable]
        for template_id in sorted(readable, key=lambda id: LEVELS.index(self.heading(id).level)):
            visit(template_id, frozenset())
        topics: dict[str, list[str]] = {topic: [] for topic in self._topics}
        for template_id in ordered:
            topic = topic_of(template_id, self.heading(template_id))
            topics.setdefault(topic, []).append(template_id)
        return {topic: ids for topic, ids in topics.items() if ids}

    def select(self, name: str) -> list[str]:
        """The templates that an id, a topic or a folder stands for."""
        if name in self:
            return [name]
        topics = self.by_topic()
        folder = name.rstrip("/") + "/"
        # A quiz on a folder must not quietly lack one of its templates.
        for template_id, error in self.unreadable.items():
            if template_id.startswith(folder):
                raise error
        found = [
            id
            for topic, ids in topics.items()
            for id in ids
            if topic == name or id.startswith(folder)
        ]
        if not found:
            close = suggestion(name, [*topics, *self]) or "See them all with: quizgen list"
            raise UnknownTemplate(f'There is no topic or template "{name}". {close}')
        return found

    @cached_property
    def _catalogue_names(self) -> list[str]:
        return sorted(name for name in self.files if name.startswith(CATALOGUE))

    def _content(self, name: str) -> bytes:
        source = self.files[name]
        return read_bytes(source) if isinstance(source, Path) else source

    def _file(self, name: str) -> YamlFile:
        if name not in self._yaml:
            shown = source if isinstance(source := self.files[name], Path) else f"{name}.yaml"
            self._yaml[name] = YamlFile(str(shown), self._content(name))
        return self._yaml[name]

    def is_built_in(self, name: str) -> bool:
        """Whether the file comes with quizgen, so that any student can read it."""
        source = self.files[name]
        return isinstance(source, Path) and source.is_relative_to(BUILT_IN)

    def _template_file(self, template_id: str) -> YamlFile:
        if template_id not in self:
            close = suggestion(str(template_id), self) or "See them all with: quizgen list"
            raise UnknownTemplate(f'There is no template "{template_id}". {close}')
        return self._file(template_id)

    def compiled(self, template_id: str) -> Compiled:
        """A template with its faults. Raises only when there is too little left to go on."""
        # Imported here so that listing a bank does not wait for the maths.
        from quizgen.template import Template
        from quizgen.templates.compiling.template import compile_template
        from quizgen.templates.materials.bank_files import BankFiles

        file, model, faults = self._template_file(template_id), None, list[Fault]()
        record = file.record(TemplateRecord, faults)
        mistakes, used = self.catalogue.mistakes, [template_id, *self._catalogue_names]
        if record.model:
            name = MODELS + record.model
            if name not in self.files:
                models = [n.removeprefix(MODELS) for n in self.files if n.startswith(MODELS)]
                message = f'There is no model "{record.model}". {suggestion(record.model, models)}'
                raise FileError([*faults, Fault(file.place("model"), message)])
            if self.is_built_in(template_id) and not self.is_built_in(name):
                # A model of the same name must not change the keys of a built-in template.
                return Bank({**self.files, name: BUILT_IN / f"{name}.yaml"}).compiled(template_id)
            model = self._file(name), self._file(name).record(ModelRecord, faults)
            used.append(name)
        sources = {name: self._file(name).content for name in used}
        compiled, more, drawable = compile_template(
            template_id, file, record, model, mistakes, sources, BankFiles(self.files, template_id)
        )
        return Compiled(Template(**vars(compiled)), [*faults, *more], drawable)


def load_bank(folder: str | os.PathLike[str] | None = None) -> Bank:
    """The built-in templates, and those of `folder`, which replace any with the same id."""
    return Bank({**files_in(BUILT_IN), **(files_in(Path(folder)) if folder else {})})
