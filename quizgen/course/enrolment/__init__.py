"""Adds students to an assignment, one or a class, and deals them their problems.

`enrol` is the one way in. Others also use `Dealer`, and `matched` and `updated` to follow students
from one roster to another.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from quizgen.batch import Track, untracked
from quizgen.course.assignment import Assignment
from quizgen.course.enrolment.dealing import Dealer
from quizgen.course.enrolment.matching import identifiers_of, matched, updated
from quizgen.course.roster.students import CANVAS, LOGIN, Directory, Person, Student, normalise
from quizgen.errors import QuizgenError

__all__ = ["Dealer", "enrol", "matched", "updated"]


def enrol(
    assignment: Assignment, people: Sequence[Person], track: Track = untracked
) -> list[tuple[Student, bool]]:
    """The student that each person is, and whether they are new. New ones get their problems.

    The others keep their id, problems and marks, and answer to new identifiers as well as old.
    """
    store = assignment.store
    with assignment.changing():
        identifiers = [text for person in people for text in person.identifiers.values()]
        known = Directory(store.students_like(identifiers, [person.name for person in people]))
        matches = matched(people, known)
        newcomers = [person for person, match in zip(people, matches, strict=True) if not match]
        claims = Counter(text for person in newcomers for text in identifiers_of(person))
        claims.update(text for student in known.students for text in identifiers_of(student))
        ids, dealer = {normalise(student.id) for student in known.students}, Dealer(assignment)

        def is_taken(code: str) -> bool:
            return normalise(code) in claims or bool(store.students_like([code]))

        enrolled = []
        for person, match in zip(people, matches, strict=True):
            if match:
                student = updated(match, person)
                if vars(student) != vars(match):
                    store.set_student(student)
            else:
                id = _free_id(person, ids, claims)
                ids.add(normalise(id))
                code, sections = dealer.code(id, is_taken), person.sections or ()
                version = dealer.next_version(sections)
                student = Student(id, person.name, code, person.identifiers, sections, version)
                store.set_student(student)
            enrolled.append((student, not match))
        dealer.deal([student for student, is_new in enrolled if is_new], track)
    return enrolled


def _free_id(person: Person, ids: set[str], claims: Mapping[str, int]) -> str:
    """The login, or else the first identifier, unless somebody else has that too."""
    kinds = sorted(person.identifiers, key=lambda kind: (kind == CANVAS, kind != LOGIN))
    texts = [person.identifiers[kind] for kind in kinds]
    if not (free := [text for text in texts if normalise(text) not in ids]):
        raise QuizgenError(f'Two students on the roster are both "{texts[0]}". Tell them apart.')
    return min(free, key=lambda text: claims[normalise(text)] > 1)
