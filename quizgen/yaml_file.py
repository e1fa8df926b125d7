"""Reads YAML into checked records. Every scalar stays text, and keeps its line."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from quizgen.errors import Fault, FileError, Place, QuizgenError, suggestion

R = TypeVar("R", bound=BaseModel)
# The keys and list positions that lead to a value.
Route = tuple[str | int, ...]
Value: TypeAlias = "str | list[Value] | dict[str, Value]"

MAX_BYTES = 300_000
_MAX_DEPTH, _MAX_VALUES = 12, 20_000
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_QUOTE_IT = "Put the whole value in single quotes."
_SYNTAX_FIXES = {
    "escape": "In double quotes a backslash is an escape. Use single quotes for TeX.",
    "hexdecimal": "In double quotes a backslash is an escape. Use single quotes for TeX.",
    "mapping values": f"A colon and a space start a new key. {_QUOTE_IT}",
    "tab": "Indent with spaces, not tabs.",
    "start any token": f"Remove tabs and ``` fences. If it starts with a sign: {_QUOTE_IT}",
}


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise QuizgenError(f"{path}: {error.strerror}.") from None


class YamlFile:
    """A YAML document as plain text, lists and mappings, with the line of each."""

    def __init__(self, name: str, content: bytes) -> None:
        self.name, self.content = name, content
        self._lines: dict[Route, int] = {(): 1}
        # The texts that start with | or >, on the line after their key.
        self._blocks: set[Route] = set()
        # Each anchor's value, and how many values that counts as.
        self._anchors: dict[str, tuple[Value, int]] = {}
        self._values = 0
        self._faults: list[Fault] = []
        if len(content) > MAX_BYTES:
            raise FileError.at(self.place(), f"This file is over {MAX_BYTES // 1000} kB.")
        # Text copied from a web page is indented with no-break spaces.
        content = content.replace("\N{NO-BREAK SPACE}".encode(), b" ")
        try:
            self.data = self._document(yaml.parse(content, Loader=_LOADER))
        except yaml.MarkedYAMLError as error:
            mark, problem = error.problem_mark, error.problem or ""
            fix = next((fix for word, fix in _SYNTAX_FIXES.items() if word in problem), None)
            fix = fix or f"Check the indentation. If a value holds [, {{ or quotes: {_QUOTE_IT}"
            place = Place(name, mark.line + 1 if mark else 1)
            raise FileError.at(place, f"This is not valid YAML: {problem}. {fix}") from None
        except yaml.reader.ReaderError as error:
            place = Place(name, content[: error.position].count(b"\n") + 1)
            raise FileError.at(place, "This is not UTF-8 text. Save the file as UTF-8.") from None

    def place(self, *route: str | int, line_within: int = 0) -> Place:
        """Where a value is, or else the nearest thing that holds it."""
        found: Route = ()
        for step in route:
            if (*found, step) in self._lines:
                found += (step,)
            elif step != 0:  # A lone value may stand for a list of one.
                break
        return Place(self.name, self._lines[found] + (line_within + 1) * (found in self._blocks))

    def record(self, kind: type[R], faults: list[Fault] | None = None) -> R:
        """Given a list of `faults`, adds to it the ones that leave a usable record."""
        found = list(self._faults)
        try:
            record = kind.model_validate(self.data)
        except ValidationError as error:
            found += (Fault(self.place(*e["loc"]), _explained(e, kind)) for e in error.errors())
            try:
                record = kind.model_validate(self.data, extra="ignore")
            except ValidationError:
                raise FileError(found) from None
        if faults is not None:
            faults += found
        elif found:
            raise FileError(found)
        return record

    def _document(self, events: Iterator[yaml.Event]) -> Value:
        """PyYAML's own loader drops lines, and has no limit on depth or on aliases."""
        data: Value = ""
        for event in events:
            if isinstance(event, yaml.DocumentStartEvent):
                found = self._node(next(events), events, ())
                if data and found:
                    raise self._error(event, "A file holds one document. Remove this ---.")
                data = data or found
        if not data:
            raise FileError.at(self.place(), "This file is empty.")
        return data

    def _at(self, event: yaml.Event) -> Place:
        return Place(self.name, event.start_mark.line + 1 if event.start_mark else 1)

    def _error(self, event: yaml.Event, message: str) -> FileError:
        return FileError.at(self._at(event), message)

    def _note(self, event: yaml.Event, message: str) -> None:
        """A fault that does not stop the reading."""
        self._faults.append(Fault(self._at(event), message))

    def _node(self, event: yaml.Event, events: Iterator[yaml.Event], route: Route) -> Value:
        assert isinstance(event, yaml.NodeEvent)
        before = self._values
        self._values += 1
        self._lines.setdefault(route, self._at(event).line)
        if len(route) > _MAX_DEPTH or self._values > _MAX_VALUES:
            limits = f"{_MAX_DEPTH} levels or {_MAX_VALUES:,} values, counting aliases"
            raise self._error(event, f"This file has more than {limits}.")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._error(event, f"A leading * names an alias. {_QUOTE_IT}")
            value, size = self._anchors[event.anchor]
            self._values += size
            return value
        if getattr(event, "tag", None):
            self._note(event, f"A leading ! is a YAML tag. {_QUOTE_IT}")
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event, route)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = []
            while not isinstance(item := next(events), yaml.SequenceEndEvent):
                value.append(self._node(item, events, (*route, len(value))))
        elif isinstance(event, yaml.MappingStartEvent):
            value = self._mapping(events, route, in_braces=bool(event.flow_style))
        if event.anchor:
            self._anchors[event.anchor] = value, self._values - before
        return value

    def _scalar(self, event: yaml.ScalarEvent, route: Route) -> str:
        self._values += len(event.value) // 100
        if event.style in ("|", ">"):
            self._blocks.add(route)
        # "\beta" and "\theta" hold a backspace and a tab, and "\nu" a new line.
        if event.style == '"' and re.search(r"[\x00-\x09\x0b-\x1f\x85\xa0]|\n[a-z]", event.value):
            self._note(event, _SYNTAX_FIXES["escape"])
        return str(event.value)

    def _mapping(self, events: Iterator[yaml.Event], route: Route, *, in_braces: bool) -> Value:
        mapping: dict[str, Value] = {}
        while not isinstance(event := next(events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self._error(event, f"A key must be plain text. {_QUOTE_IT}")
            key = self._scalar(event, ())
            if key in mapping:
                first = self._lines[(*route, key)]
                self._note(event, f'"{key}" is given twice, first on line {first}. Keep one.')
            self._lines[(*route, key)] = self._at(event).line
            following = next(events)
            value = self._node(following, events, (*route, key))
            left_empty = value == "" and not getattr(following, "style", None)
            if left_empty and in_braces:
                cause = f'A comma inside {{...}} ended the value before "{key}".'
                self._note(event, f"{cause} {_QUOTE_IT}")
            elif not left_empty:
                mapping[key] = value
        return mapping


def _explained(error: ErrorDetails, kind: type[BaseModel]) -> str:
    """One of pydantic's errors, in an author's terms."""
    route = error["loc"]
    key = next((step for step in reversed(route) if isinstance(step, str)), "the file")
    match error["type"]:
        case "extra_forbidden":
            return f'"{key}" is not a known key. {_instead_of(key, kind, route[:-1])}'.strip()
        case "missing":
            return f'"{key}" is missing.'
        case "string_type" if isinstance(error["input"], list):
            return f'"{key}" must be text, but [ starts a YAML list. {_QUOTE_IT}'
        case "string_type":
            return f'"{key}" must be text, but {{ or ": " starts a mapping. {_QUOTE_IT}'
        case "model_type" | "dict_type":
            return f'"{key}" must hold lines of the form "name: value".'
    return f'"{key}": {error["msg"].removeprefix("Value error, ").rstrip(".")}.'


def _instead_of(key: str, kind: type[BaseModel], route: Route) -> str:
    """What to do without this key in the record at `route`. A record may list `guesses`."""
    for step in route:
        if step in kind.model_fields:
            kind = _record_in(kind.model_fields[str(step)].annotation) or kind
    for guessed, advice in getattr(kind, "guesses", {}).items():
        if key.lower().replace("-", "_") in guessed.split():
            return str(advice)
    return suggestion(key, [field.alias or name for name, field in kind.model_fields.items()])


def _record_in(annotation: object) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_record_in, get_args(annotation))), None)
