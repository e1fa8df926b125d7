"""A bank maps ids to templates. Each file is read when it is first needed."""

import os
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

import question_bank
from quizgen.bank.compile import compile_template
from quizgen.bank.records import CatalogueRecord, ModelRecord, TemplateRecord, TopicRecord
from quizgen.bank.template import Template, topic_of
from quizgen.errors import FileError, QuizgenError, suggestion
from quizgen.yaml_file import YamlFile, read_bytes

BUILT_IN = Path(question_bank.__file__).parent
_MODELS, _CATALOGUE = "models/", "catalogue"
_LEVELS = ("core", "intermediate", "advanced")


class UnknownTemplate(QuizgenError, KeyError):
    __str__ = Exception.__str__  # KeyError would put the message in quotes.


class Bank(Mapping[str, Template]):
    def __init__(self, files: Mapping[str, Path | bytes]) -> None:
        """`files` maps a name without .yaml to a path, or to content as in Template.sources."""
        self.files = files
        self._ids = sorted(n for n in files if not n.startswith((_MODELS, f"{_CATALOGUE}:")))
        self._contents: dict[str, bytes] = {}
        self._yaml: dict[str, YamlFile] = {}
        self._records: dict[str, TemplateRecord] = {}
        self._templates: dict[str, Template] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)

    def __contains__(self, template_id: object) -> bool:
        return template_id in self._ids

    def __getitem__(self, template_id: str) -> Template:
        if template_id not in self._templates:
            self._templates[template_id] = self._compile(template_id)
        return self._templates[template_id]

    def record(self, template_id: str) -> TemplateRecord:
        """A template's title, level and so on, at less cost than the whole template."""
        if template_id not in self._records:
            if template_id not in self:
                close = suggestion(str(template_id), self) or "See them all with: quizgen list"
                raise UnknownTemplate(f'There is no template "{template_id}". {close}')
            self._records[template_id] = self._file(template_id).record(TemplateRecord)
        return self._records[template_id]

    @cached_property
    def catalogue(self) -> CatalogueRecord:
        records = [self._file(name).record(CatalogueRecord) for name in self._catalogue_names]
        return CatalogueRecord(
            topics={id: topic for record in records for id, topic in record.topics.items()},
            mistakes={id: mistake for record in records for id, mistake in record.mistakes.items()},
        )

    def topic(self, topic_id: str) -> TopicRecord:
        return self.catalogue.topics.get(topic_id) or TopicRecord(title=topic_id)

    def by_topic(self) -> dict[str, list[str]]:
        """Template ids under their topics, in teaching order: prerequisites come first."""
        ordered: dict[str, None] = {}

        def visit(template_id: str, trail: frozenset[str]) -> None:
            if template_id in self and template_id not in trail and template_id not in ordered:
                for earlier in self.record(template_id).prerequisites:
                    visit(earlier, trail | {template_id})
                ordered[template_id] = None

        for template_id in sorted(self, key=lambda id: _LEVELS.index(self.record(id).level)):
            visit(template_id, frozenset())
        topics: dict[str, list[str]] = {topic: [] for topic in self.catalogue.topics}
        for template_id in ordered:
            topics.setdefault(topic_of(template_id, self.record(template_id)), []).append(
                template_id
            )
        return {topic: ids for topic, ids in topics.items() if ids}

    def select(self, name: str) -> list[str]:
        """The templates that an id, a topic or a folder stands for."""
        if name in self:
            return [name]
        topics = self.by_topic()
        folder = name.rstrip("/") + "/"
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
        return sorted(name for name in self.files if name.startswith(f"{_CATALOGUE}:"))

    def _file(self, name: str) -> YamlFile:
        if name not in self._yaml:
            source = self.files[name]
            on_disk = isinstance(source, Path)
            self._contents[name] = read_bytes(source) if isinstance(source, Path) else source
            self._yaml[name] = YamlFile(
                str(source) if on_disk else f"{name}.yaml", self._contents[name]
            )
        return self._yaml[name]

    def _compile(self, template_id: str) -> Template:
        record, file, model = self.record(template_id), self._file(template_id), None
        mistakes, used = self.catalogue.mistakes, [template_id, *self._catalogue_names]
        if record.model:
            name = _MODELS + record.model
            if name not in self.files:
                models = [n.removeprefix(_MODELS) for n in self.files if n.startswith(_MODELS)]
                message = f'There is no model "{record.model}". {suggestion(record.model, models)}'
                raise FileError.at(file.place("model"), message)
            model = self._file(name), self._file(name).record(ModelRecord)
            used.append(name)
        sources = {name: self._contents[name] for name in used}
        return compile_template(template_id, file, record, model, mistakes, sources)


def files_in(folder: Path, rank: int = 1) -> dict[str, Path]:
    """A folder's YAML files by their names in a bank. Catalogues add up, in order of `rank`."""
    if not folder.is_dir():
        raise QuizgenError(f"{folder}: there is no such folder of templates.")
    files: dict[str, Path] = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__"))]
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith(".")):
            # A link in a stranger's bank could point at any file, which errors would then quote.
            if (
                path.suffix.lower() in (".yaml", ".yml")
                and path.is_file()
                and not path.is_symlink()
            ):
                name = path.relative_to(folder).with_suffix("").as_posix()
                name = f"{name}:{rank}" if name == _CATALOGUE else name
                if files.setdefault(name, path) != path:
                    raise QuizgenError(f"{path} and {files[name]} have the same id. Keep one.")
    return files


def load_bank(folder: str | os.PathLike[str] | None = None) -> Bank:
    """The built-in templates, and those of `folder`, which replace any with the same id."""
    return Bank({**files_in(BUILT_IN, rank=0), **(files_in(Path(folder)) if folder else {})})
