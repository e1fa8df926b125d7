"""The frozen templates, the problems that were drawn from them, and who has which."""

import hashlib
import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Self

from quizgen.course.roster.students import Student
from quizgen.course.store.file import AssignmentFile, compressed
from quizgen.problems.problem import Problem
from quizgen.templates.compiled import CompiledTemplate, Condition

_KEYS = "key_tags JOIN papers USING (variant)"


class DealtVariant(NamedTuple):
    """A stored problem, without its texts and keys."""

    id: int
    question: str
    template: str
    # The same for problems that differ at most in their wording.
    fingerprint: str


class PackedProblem(NamedTuple):
    """A problem that is ready to be written."""

    template: str
    content: bytes
    tags: set[bytes]

    @classmethod
    def of(cls, problem: Problem) -> Self:
        return cls(problem.template.id, compressed(problem.to_json()), key_tags(problem))


def key_tags(problem: Problem) -> set[bytes]:
    """Two problems have one of these in common if a key of one answers that part of the other."""
    keys = (json.dumps([problem.template.id, *key]).encode() for key in _keys_of(problem))
    return {hashlib.sha256(key).digest()[:8] for key in keys}


def _keys_of(problem: Problem) -> Iterator[tuple[str, object]]:
    """Each part's id, with what its answer rests on."""
    template = problem.template

    def deciding_values(right: Condition) -> dict[str, str]:
        names = () if isinstance(right, bool) else sorted(template.draws_behind(right))
        return {name: problem.values[name] for name in names}

    for part in problem.parts:
        if part.options:
            # Its letter tells nothing. An option is right wherever the same values decide it.
            pool = template.parts[part.id].options
            for option in (option for option in part.options if option.right):
                yield part.id, deciding_values(pool[option.source].right)
        else:
            # A model answer serves any variant, whatever numbers it quotes.
            yield part.id, "" if part.kind == "text" else part.reference


class ProblemQueries(AssignmentFile):
    """The part of the store that holds what was issued."""

    def sources(self, template: str) -> dict[str, bytes]:
        rows = self._rows("SELECT name, content FROM sources WHERE template = ?", template)
        return {row["name"]: row["content"] for row in rows}

    def set_sources(self, template: CompiledTemplate) -> None:
        self._run("DELETE FROM sources WHERE template = ?", template.id)
        for name, content in template.sources.items():
            self._run("INSERT INTO sources VALUES (?, ?, ?)", template.id, name, content)
        self._revise("revision")

    def problem(self, variant: int, template: Callable[[str], CompiledTemplate]) -> Problem:
        rows = self._rows("SELECT template, problem FROM variants WHERE id = ?", variant)
        with self._decoding(f"problem {variant}"):
            return Problem.from_json(template(rows[0][0]), zlib.decompress(rows[0][1]))

    def add_variant(self, question: str, fingerprint: str, problem: PackedProblem) -> DealtVariant:
        row = question, problem.template, fingerprint
        id = self._run("INSERT INTO variants VALUES (NULL, ?, ?, ?, 0, NULL)", *row).lastrowid or 0
        self.set_problem(id, problem)
        return DealtVariant(id, *row)

    def set_problem(self, variant: int, problem: PackedProblem) -> None:
        self._run("UPDATE variants SET problem = ? WHERE id = ?", problem.content, variant)
        self._run("DELETE FROM key_tags WHERE variant = ?", variant)
        for tag in problem.tags:
            self._run("INSERT INTO key_tags VALUES (?, ?)", variant, tag)

    def variants(self) -> list[DealtVariant]:
        """Not in the order drawn, which would give away each student's place on the roster."""
        return self._variants("ORDER BY fingerprint, question")

    def has_variant(self, question: str, template: str, fingerprint: str) -> bool:
        where = "WHERE question = ? AND template = ? AND fingerprint = ?"
        return bool(self._variants(where, question, template, fingerprint))

    def least_shared(self, question: str, template: str, count: int) -> list[DealtVariant]:
        where = "WHERE question = ? AND template = ? ORDER BY holders, fingerprint LIMIT ?"
        return self._variants(where, question, template, count)

    def is_shared(self, question: str, template: str) -> bool:
        """Whether any of a question's problems from this template has gone to two students."""
        where = "WHERE question = ? AND template = ? AND holders > 1 LIMIT 1"
        return bool(self._variants(where, question, template))

    def count_problems(self) -> dict[str, int]:
        """How many different problems the class has for each question."""
        query = "SELECT question, count(*) FROM variants WHERE holders GROUP BY question"
        return {row[0]: row[1] for row in self._rows(query)}

    def _variants(self, clauses: str, *values: object) -> list[DealtVariant]:
        query = f"SELECT id, question, template, fingerprint FROM variants {clauses}"
        return [DealtVariant(*row) for row in self._rows(query, *values)]

    def paper(self, student: Student) -> dict[str, DealtVariant]:
        """By question id."""
        where = "WHERE id IN (SELECT variant FROM papers WHERE student = ?)"
        return {variant.question: variant for variant in self._variants(where, student.id)}

    def variant_in_version(self, version: str, question: str) -> DealtVariant | None:
        where = (
            "WHERE id = (SELECT variant FROM students JOIN papers ON student = students.id"
            " WHERE version = ? AND papers.question = ? LIMIT 1)"
        )
        return next(iter(self._variants(where, version, question)), None)

    def deal(self, student: Student, variant: DealtVariant) -> None:
        self._run("INSERT INTO papers VALUES (?, ?, ?)", student.id, variant.question, variant.id)
        self._run("UPDATE variants SET holders = holders + 1 WHERE id = ?", variant.id)

    def take_back(self, student: Student) -> None:
        """Leaves a student with no paper, so that another can be dealt."""
        own = "SELECT variant FROM papers WHERE student = ?"
        self._run(f"UPDATE variants SET holders = holders - 1 WHERE id IN ({own})", student.id)
        self._run("DELETE FROM papers WHERE student = ?", student.id)

    def sharers(
        self, student: Student | None, among: Iterable[str] | None = None
    ) -> dict[bytes, list[tuple[str, str]]]:
        """By the tag of each key, or each of one student's, who has it and in which question.

        `among` limits one student's classmates to those with these ids.
        """
        query = f"SELECT tag, student, question FROM {_KEYS} JOIN students ON id = student"
        query += " WHERE NOT withdrawn"
        own = f"tag IN (SELECT tag FROM {_KEYS} WHERE student = ?)"
        if student is None:
            rows = self._rows(query)
        elif among is None:
            rows = self._rows(f"{query} AND {own}", student.id)
        else:
            # The plus stops SQLite from starting at a key that the whole class may share.
            query += f" AND +{own} AND student IN (SELECT value FROM json_each(?))"
            rows = self._rows(query, student.id, json.dumps([student.id, *among]))
        groups = defaultdict(list)
        for tag, id, question in rows:
            groups[tag].append((id, question))
        return groups

    def give_out_keys(self, student: Student, question: str, now: float) -> None:
        """Notes that a question's keys are known, and so to classmates who share one too."""
        own = f"SELECT tag, ? FROM {_KEYS} WHERE student = ? AND question = ?"
        self._run(f"INSERT OR IGNORE INTO keys_out {own}", now, student.id, question)

    def is_out(self, tag: bytes) -> bool:
        return bool(self._rows("SELECT 1 FROM keys_out WHERE tag = ?", tag))

    def questions_out(self, student: Student, by: float) -> set[str]:
        """Those of a student's questions that have a key which anyone had been shown by then."""
        query = f"SELECT question FROM {_KEYS} JOIN keys_out USING (tag)"
        rows = self._rows(f"{query} WHERE student = ? AND since <= ?", student.id, by)
        return {question for (question,) in rows}
