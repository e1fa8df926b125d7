"""Checks that the student whom a submission names is the one who handed it in."""

from collections import defaultdict
from collections.abc import Iterable

from quizgen.course.assignment import Assignment
from quizgen.course.intake.origins import Origin
from quizgen.course.roster.students import Student, name_words, squeezed

# Follows a stored account that the roster showed to be the student's own.
_CONFIRMED = " (confirmed)"
_WAY_FORWARD = "Grade a copy of the right one under a plain name."


class Uploaders:
    """The accounts that hand in work for each student, in this run and in earlier ones."""

    def __init__(self, assignment: Assignment, work: Iterable[tuple[Student, Origin]]) -> None:
        self._store = assignment.store
        self._accounts: dict[Student, dict[str, Origin]] = defaultdict(dict)
        self._students: dict[str, set[Student]] = defaultdict(set)
        for student, origin in work:
            if origin.account:
                self._accounts[student][origin.account] = origin
                self._students[origin.account].add(student)

    def conflict(self, student: Student, origin: Origin) -> str:
        """Why this may be someone else's upload, or ""."""
        if not origin.account:
            return ""
        confirmed = origin.confirms(student)
        stored = self._store.uploader(student, origin.system) or origin.account
        first = stored.removesuffix(_CONFIRMED)
        if first != origin.account and not (confirmed and stored.endswith(_CONFIRMED)):
            return f"Two uploaders name {student}: {first}, graded before, and this. {_WAY_FORWARD}"
        if confirmed:
            return ""
        if len(accounts := self._accounts[student]) > 1:
            both = " and ".join(other.uploader or key for key, other in accounts.items())
            return f"Different uploaders name {student}: {both}. {_WAY_FORWARD}"
        # Whoever types in a class's papers signs in to a form once.
        if len(self._students[origin.account]) > 1 and not origin.is_form:
            return f"Its uploader also handed in work that names another student. {_WAY_FORWARD}"
        return ""


def remember_uploader(assignment: Assignment, student: Student, origin: Origin) -> None:
    if origin.account:
        mark = _CONFIRMED if origin.confirms(student) else ""
        assignment.store.claim_uploader(student, origin.account + mark)


def is_a_stranger(student: Student, origin: Origin) -> bool:
    """Whether the uploader's name is on no row of the roster, and is unlike the student's."""
    if origin.candidates is not None or not origin.uploader or student.name in ("", student.id):
        return False
    # A middle name may be on one side only, and Canvas runs the words together.
    words = name_words(student.name)
    return sum(word in squeezed(origin.uploader) for word in words) < min(2, len(words))
