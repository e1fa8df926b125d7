"""Who a student is, and which student an identifier names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from quizgen.errors import QuizgenError

# The kinds of identifier. OTHER is a column headed just "id" or "student".
LOGIN, EMAIL, NUMBER, OTHER, CANVAS = "login", "email", "number", "id", "canvas"


@dataclass(frozen=True)
class Person:
    """A row of a roster or a gradebook."""

    name: str
    # By kind, in the order of the columns.
    identifiers: Mapping[str, str]
    # None where the table has no column for them.
    sections: tuple[str, ...] | None = None

    def __str__(self) -> str:
        ids = ", ".join(self.identifiers.values())
        return f"{self.name} ({ids})" if self.name else ids


@dataclass(frozen=True)
class Student:
    """Someone to whom the assignment was issued."""

    # The login, or else the first identifier on the roster row. Every output uses this one.
    id: str
    # "" where the roster has none.
    name: str
    # For printing on a paper. It names the student, and tells nothing of their seeds.
    code: str
    identifiers: Mapping[str, str] = field(compare=False)
    sections: tuple[str, ...] = field(default=(), compare=False)
    # The letter of their paper, in an assignment with `versions`, or "".
    version_name: str = field(default="", compare=False)
    # Their work is kept, but they are left out of every list and output.
    withdrawn: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        return f"{self.id} ({self.name})" if self.name not in ("", self.id) else self.id


def normalise(identifier: str) -> str:
    """The form in which identifiers are compared. The handout's JavaScript must match it."""
    return unicodedata.normalize("NFKC", identifier).strip().removeprefix("#").lower()


def spellings(identifier: str) -> tuple[str, ...]:
    """What to look up, in order: as typed, then without the zeros that spreadsheets drop."""
    plain = normalise(identifier)
    if plain.isascii() and plain.isdigit() and plain.startswith("0"):
        return plain, plain.lstrip("0") or "0"
    return (plain,)


def squeezed(text: str) -> str:
    """Only the letters and digits, in lower case and without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text[:300]).casefold()))


def name_key(name: str) -> str:
    """The same for "Müller, Jürgen", "Jürgen Müller" and Canvas's "müllerjürgen"."""
    return "".join(sorted(squeezed(name)))


def name_words(name: str) -> set[str]:
    """Each word of a name, squeezed. A hyphen separates two words."""
    return set(map(squeezed, re.split(r"[\s,-]+", name))) - {""}


def words_by_count(name: str, other: str) -> tuple[set[str], set[str]]:
    """The words of two names, the shorter first, since one list may leave out a middle name."""
    shorter, longer = sorted((name_words(name), name_words(other)), key=len)
    return shorter, longer


class Directory:
    """Finds a class's students by any of their identifiers, or by name."""

    def __init__(self, students: Iterable[Student]) -> None:
        self.students = tuple(students)

    @cached_property
    def aliases(self) -> dict[str, Student]:
        """Each normalised text that names one student. A shared one names nobody."""
        return {text: owners[0] for text, owners in self._owners.items() if len(owners) == 1}

    def find(self, identifier: str) -> Student | None:
        owners = self._owners_of(identifier)
        return owners[0] if len(owners) == 1 else None

    def find_all(self, identifiers: Iterable[str]) -> tuple[Student, ...]:
        """Everyone whom the identifiers of one row or file name. They should name just one."""
        return tuple(dict.fromkeys(filter(None, map(self.find, identifiers))))

    def get(self, identifier: str) -> Student:
        if student := self.find(identifier):
            return student
        raise QuizgenError(self.why_unknown(identifier))

    def why_unknown(self, identifier: str) -> str:
        if owners := self._owners_of(identifier):
            return f'"{identifier}" could be {" or ".join(map(str, owners[:4]))}.'
        return f'"{identifier}" is not on the roster.' if identifier else "It names no student."

    def named(self, name: str) -> tuple[Student, ...]:
        return tuple(self._by_name.get(name_key(name), ()))

    def having(self, kind: str, identifier: str) -> list[Student]:
        return self._by_kind.get((kind, spellings(identifier)[-1]), [])

    @cached_property
    def kinds(self) -> frozenset[str]:
        return frozenset(kind for kind, _ in self._by_kind)

    def match(self, people: Sequence[Person]) -> list[Student | None]:
        """Who each row of another roster or gradebook is. No student gets two rows."""
        matches: dict[Student, list[tuple[int, int]]] = defaultdict(list)
        for row, person in enumerate(people):
            fits = {student: _fit(person, student) for student in self._candidates(person)}
            top = max(fits.values(), default=0)
            best = [student for student, fit in fits.items() if fit == top > 0]
            if len(best) > 1:
                raise QuizgenError(f"{person} could be {best[0]} or {best[1]}.")
            if best:
                matches[best[0]].append((top, row))
        found: list[Student | None] = [None] * len(people)
        for student, rows in matches.items():
            (top, row), *rest = sorted(rows, reverse=True)
            if rest and rest[0][0] == top:
                both = f"{people[rest[0][1]]} and {people[row]}"
                raise QuizgenError(f"Two rows could be {student}: {both}.")
            found[row] = student
        return found

    def _candidates(self, person: Person) -> set[Student]:
        found: set[Student] = set()
        for kind, text in person.identifiers.items():
            same_kind = self.having(kind, text)
            # A placeholder that a whole class shares would make matching quadratic.
            found.update(same_kind if len(same_kind) < 10 else ())
            if kind != CANVAS and (student := self.find(text)):
                found.add(student)
        return found

    def _owners_of(self, identifier: str) -> list[Student]:
        for text in spellings(identifier):
            if text in self._owners:
                return self._owners[text]
        login, at, _ = normalise(identifier).partition("@")
        owners = self._owners.get(login, []) if at else []
        return [student for student in owners if EMAIL not in student.identifiers]

    @cached_property
    def _owners(self) -> dict[str, list[Student]]:
        claims: dict[str, dict[int, list[Student]]] = defaultdict(dict)
        for student in self.students:
            for text, rank in _ranked_names(student).items():
                claims[text].setdefault(rank, []).append(student)
        return {text: by_rank[min(by_rank)] for text, by_rank in claims.items()}

    @cached_property
    def _by_name(self) -> dict[str, list[Student]]:
        found = defaultdict(list)
        for student in self.students:
            if key := name_key(student.name):
                found[key].append(student)
        return found

    @cached_property
    def _by_kind(self) -> dict[tuple[str, str], list[Student]]:
        found = defaultdict(list)
        for student in self.students:
            for kind, text in student.identifiers.items():
                found[_present_kind(kind), spellings(text)[-1]].append(student)
        return found


def _present_kind(kind: str) -> str:
    """A replaced login is kept as "former login", then as "former login 2"."""
    return kind.split()[1] if kind.startswith("former ") else kind


def _ranked_names(student: Student) -> dict[str, int]:
    """What names a student. Where two students claim one text, the lower rank has it."""
    own = [text for kind, text in student.identifiers.items() if kind != CANVAS]
    email = "" if LOGIN in student.identifiers else student.identifiers.get(EMAIL, "")
    ranks = [
        [student.id],
        [*own, student.code],
        [spellings(text)[-1] for text in [student.id, *own]],
        [student.identifiers.get(CANVAS, ""), email.partition("@")[0]],
    ]
    ranked = reversed(list(enumerate(ranks)))
    return {normalise(text): rank for rank, texts in ranked for text in texts if text}


def _fit(person: Person, student: Student) -> int:
    """Above zero if a row is this student, and higher the surer that is."""
    theirs, ours = person.identifiers, dict(student.identifiers)
    # An older gradebook still has the login or the email that a student has since changed.
    for former, text in student.identifiers.items():
        kind = _present_kind(former)
        if spellings(theirs.get(kind, ""))[-1] == spellings(text)[-1]:
            ours[kind] = text
    pairs = [(spellings(theirs[k]), spellings(ours[k])) for k in theirs if k in ours and k != OTHER]
    agree = sum(a[-1] == b[-1] for a, b in pairs)
    same_name = bool(person.name) and name_key(person.name) == name_key(student.name)
    if pairs:
        # One identifier may have changed, as an email does, but not most of them.
        if not agree or agree + same_name <= len(pairs) - agree:
            return 0
        # Identifiers count most, then leading zeros that agree too, and then the name.
        return 10 * agree + 3 * sum(a == b for a, b in pairs) + same_name
    # With no kind of identifier in common, any one may be any other.
    exact = {normalise(text) for kind, text in ours.items() if kind != CANVAS}
    known = {spellings(text)[-1] for text in exact}
    given = {spellings(text) for kind, text in theirs.items() if kind != CANVAS}
    if any(text[-1] in known for text in given):
        return 2 + 2 * any(text[0] in exact for text in given) + same_name
    # A login against an email's first half. Two emails must agree whole.
    logins = any(
        a[-1].partition("@")[0] == b.partition("@")[0] and ("@" in a[-1]) != ("@" in b)
        for a in given
        for b in known
    )
    # That is only a custom: jsmith and jsmith@example.edu may be John and Jane.
    shorter, longer = words_by_count(person.name, student.name)
    return int(logins and shorter <= longer)
