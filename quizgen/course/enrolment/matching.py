"""Recognises, in a new roster, the students whose login, email or name has changed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from quizgen.course.roster.students import (
    CANVAS,
    NUMBER,
    OTHER,
    Directory,
    Person,
    Student,
    normalise,
    spellings,
    words_by_count,
)
from quizgen.errors import QuizgenError

_PLACEHOLDERS = {"0", "-", "?", "n/a", "na", "none"}


def matched(people: Sequence[Person], known: Directory) -> list[Student | None]:
    """`Directory.match` finds those who are much as they were. This adds those who changed more."""
    matches = known.match(people)
    listed = set(matches)
    rows = Counter(text for person in people for text in _clues(person))
    holders = defaultdict(list)
    for student in known.students:
        for text in _clues(student):
            holders[text].append(student)
    for row, person in enumerate(people):
        # What several rows or students share identifies nobody.
        sharing = {
            holders[text][0] for text in _clues(person) if rows[text] == len(holders[text]) == 1
        }
        if match := matches[row]:
            if others := sharing - {match}:
                raise QuizgenError(
                    f"The row {person} has identifiers of both {match} and {others.pop()}, who "
                    "were issued as two students. Correct the row."
                )
        else:
            matches[row] = _changed(person, sharing, known, listed)
            listed.add(matches[row])
    return matches


def _changed(
    person: Person, sharing: set[Student], known: Directory, listed: set[Student | None]
) -> Student | None:
    """The student whose login or email has changed to this person's. Refuses to guess."""
    sharing = sharing.union(known.having(CANVAS, person.identifiers.get(CANVAS, "")))
    for student in sorted(sharing, key=str):
        named_outright = normalise(person.identifiers.get(OTHER, "")) == normalise(student.id)
        if (
            (named_outright or _agrees(person, student))
            and len(sharing) == 1
            and student not in listed
        ):
            return student
        raise _ambiguous(person, student, "shares an identifier with")
    for student in known.named(person.name):
        if student not in listed and _numbers_agree(person, student) == []:
            raise _ambiguous(person, student, "has the name, but no identifier, of")
    return None


def _agrees(person: Person, student: Student) -> bool:
    """Whether their numbers and names allow two who share an identifier to be one."""
    numbers = _numbers_agree(person, student)
    shorter, longer = words_by_count(person.name, student.name)
    # With the same number, a surname may have changed. Without one, it may be a relative.
    return all(numbers) and (shorter <= longer or bool(numbers and shorter & longer))


def _numbers_agree(person: Person, student: Student) -> list[bool]:
    """For each kind of number that both have. Unlike logins and emails, numbers do not change."""
    return [
        spellings(person.identifiers[kind])[-1] == spellings(student.identifiers[kind])[-1]
        for kind in (NUMBER, CANVAS)
        if kind in person.identifiers and kind in student.identifiers
    ]


def _ambiguous(person: Person, student: Student, relation: str) -> QuizgenError:
    issued = Person(student.name, student.identifiers)
    return QuizgenError(
        f"The row {person} {relation} {issued}, who was issued before. "
        f'If they are one person, add a column "id" that has {student.id} on this row. '
        "If they are two, list both, with identifiers that differ."
    )


def updated(student: Student, person: Person) -> Student:
    """An identifier that has been replaced is kept, as a "former login" and so on."""
    identifiers = dict(student.identifiers)
    for kind, new in person.identifiers.items():
        old = identifiers.setdefault(kind, new)
        if spellings(old)[-1] != spellings(new)[-1]:
            identifiers[kind] = new
            if old not in identifiers.values():
                kinds = (f"former {kind} {k}" if k > 1 else f"former {kind}" for k in count(1))
                identifiers[next(k for k in kinds if k not in identifiers)] = old
    sections = student.sections if person.sections is None else person.sections
    name = person.name or student.name
    return replace(student, name=name, identifiers=identifiers, sections=sections)


def _clues(one: Person | Student) -> set[str]:
    return {spellings(text)[-1] for text in identifiers_of(one)} - _PLACEHOLDERS


def identifiers_of(one: Person | Student) -> set[str]:
    """Canvas's own number is left out, since it may equal another student's number by chance."""
    return {normalise(text) for kind, text in one.identifiers.items() if not kind.endswith(CANVAS)}
