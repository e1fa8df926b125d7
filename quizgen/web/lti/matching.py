"""Says which student on the roster an LMS's account is, or that a person must say."""

from collections.abc import Container
from typing import NamedTuple

from quizgen.course.roster.students import (
    CANVAS,
    EMAIL,
    LOGIN,
    NUMBER,
    OTHER,
    Directory,
    Person,
    Student,
    name_key,
    name_words,
    spellings,
    words_by_count,
)

_WORDS = {LOGIN: "login", NUMBER: "student number", CANVAS: "Canvas ID"}


class RosterMatch(NamedTuple):
    """With a doubt, `student` is only the likeliest. With neither, the person is new."""

    student: Student | None = None
    doubt: str = ""


def match_identifiers(
    person: Person, roster: Directory, taken: Container[Student], *, trust_number: bool
) -> RosterMatch | None:
    """None if the roster has none of them. `taken` are already someone else in this LMS.

    Without `trust_number`, people can type their own student number, so it proves nothing alone.
    """
    evidence: dict[Student, set[str]] = {}
    for kind, text in person.identifiers.items():
        for student in _holders(roster, kind, text):
            evidence.setdefault(student, set()).add(kind)
    if not evidence:
        return None
    # What several students share counts for nothing beside what only one of them has.
    best = max(evidence, key=lambda student: len(evidence[student]))
    if rivals := [s for s in evidence if s != best and not evidence[s] < evidence[best]]:
        return RosterMatch(None, f"The identifiers fit both {best} and {rivals[0]}.")
    if best in taken:
        return RosterMatch(None, f"Another account in the LMS is already {best}.")
    for kind, word in _WORDS.items():
        ours, theirs = best.identifiers.get(kind), person.identifiers.get(kind)
        if ours and theirs and kind not in evidence[best] and _shape(ours) == _shape(theirs):
            return RosterMatch(best, f"{best} has another {word} on the roster: {ours}.")
    shorter, longer = words_by_count(person.name, best.name)
    # A surname may change, but relatives may share both a surname and an email.
    if shorter and not (shorter <= longer if evidence[best] == {EMAIL} else shorter & longer):
        return RosterMatch(best, f"The roster has another name: {best}.")
    if evidence[best] == {NUMBER} and not trust_number:
        return RosterMatch(best, "Only the ID number matches, and students can edit theirs.")
    return RosterMatch(best)


def match_likeness(person: Person, roster: Directory, taken: Container[Student]) -> RosterMatch:
    """For someone whose identifiers match nobody. They are new unless they resemble a student."""
    if not person.identifiers.keys() - {CANVAS}:
        return RosterMatch(None, "The LMS sends no login, email or student number.")
    alike = [s for s in roster.students if s not in taken and _could_be(person, s)]
    if not alike:
        return RosterMatch()
    alike = [student for student in alike if student in roster.named(person.name)] or alike
    likeliest = alike[0] if len(alike) == 1 else None
    return RosterMatch(likeliest, f"No identifier matches, but this could be {alike[0]}.")


def _holders(roster: Directory, kind: str, text: str) -> list[Student]:
    """A login may be an email, but a number is never taken for a login, or for Canvas's number."""
    kinds = [kind] if kind == CANVAS else [kind, OTHER]
    if "@" in text and kind in (LOGIN, EMAIL):
        kinds = [LOGIN, EMAIL, OTHER]
    return [student for k in kinds for student in roster.having(k, text)]


def _could_be(person: Person, student: Student) -> bool:
    """Whether a newcomer could be a student with whom they share no identifier."""
    if person.name and name_key(person.name) == name_key(student.name):
        return True
    if _stems(person) & _stems(student):
        return True
    # Two logins or numbers that differ tell people apart. One person may have two emails.
    shapes = [
        {_shape(text) for kind, text in one.identifiers.items() if kind != CANVAS}
        for one in (person, student)
    ]
    if (shared := shapes[0] & shapes[1]) - {EMAIL}:
        return False
    if person.name and student.name:
        return bool(name_words(person.name) & name_words(student.name))
    return not shared


def _stems(one: Person | Student) -> set[str]:
    """Each identifier, of whatever kind, and an email by its first half."""
    texts = (text for kind, text in one.identifiers.items() if kind != CANVAS)
    return {spellings(text.partition("@")[0])[-1] for text in texts}


def _shape(text: str) -> str:
    return EMAIL if "@" in text else NUMBER if text.isdigit() else LOGIN
