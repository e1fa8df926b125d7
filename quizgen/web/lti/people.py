"""Ties the accounts of an approved LMS course to accounts here, and enrols newcomers."""

import secrets
from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import replace

from quizgen.course.assignment import Assignment
from quizgen.course.enrolment import enrol
from quizgen.course.roster.students import CANVAS, NUMBER, OTHER, Person, Student
from quizgen.errors import QuizgenError
from quizgen.web.course import Course
from quizgen.web.lti.matching import RosterMatch, match_identifiers, match_likeness
from quizgen.web.lti.records import LmsAccount, LmsCourse, Platform
from quizgen.web.seating import AccountDirectory, seat
from quizgen.web.store import Account, CourseStore

_WAS_STAFF = "They have come as staff before, so may only be trying the student's view."


def staff_account(store: CourseStore, seen: LmsAccount) -> Account:
    """It is found by the LMS's own id alone, never by a name or an email."""
    with store.transaction(write=True):
        known = _remembered(store, seen)
        account = store.account(known.staff) or _add_account(store, seen, staff=True)
        store.put(replace(known, staff=account.number, doubt="", suggestion=0))
    return account


def sign_out_staff(store: CourseStore, lms: LmsCourse, but: Container[str] = ()) -> None:
    """`but` has the LMS's ids of those who stay. The rest get in again only by a launch."""
    for member in store.find(LmsAccount, course=lms.id):
        if member.staff and member.user not in but:
            store.revoke(member.staff)


def student_account(course: Course, platform: Platform, seen: LmsAccount) -> Account | None:
    """None while staff must say who this is. A former teacher is signed out as staff."""
    store = course.store
    known = _remembered(store, seen)
    if known.staff:
        store.revoke(known.staff)
    if _is_open(known) or known != store.get(LmsAccount, course=seen.course, user=seen.user):
        roster = course.roster() if _is_open(known) else None
        with store.transaction(write=True):
            known = _remembered(store, seen)
            if roster and _is_open(known):
                taken, trust = _taken(store, platform, roster), not platform.is_moodle
                found = match_identifiers(seen.person, roster, taken, trust_number=trust)
                found = found or match_likeness(seen.person, roster, taken)
                found = found._replace(doubt=_WAS_STAFF) if known.staff else found
                known = _settled(store, known, roster, found)
            _save(store, known)
    return store.account(known.student)


def match_class_list(course: Course, platform: Platform, members: Iterable[LmsAccount]) -> None:
    """Finds the students on the roster, so that marks reach those who never launch.

    Nobody is enrolled by this. It also shows where two accounts claim to be one student.
    """
    store, roster, trust = course.store, course.roster(), not platform.is_moodle
    with store.transaction(write=True):
        taken, matches = _taken(store, platform, roster), []
        for member in members:
            known = _remembered(store, member)
            if known.student:
                if not store.get(LmsAccount, course=known.course, user=known.user):
                    _save(store, known)
            elif not (known.doubt or known.staff) and (
                found := match_identifiers(member.person, roster, taken, trust_number=trust)
            ):
                matches.append((known, found))
        claims = Counter(found.student for _, found in matches if not found.doubt)
        for known, found in matches:
            if not found.doubt and claims[found.student] > 1:
                found = RosterMatch(None, f"Several accounts in the LMS fit {found.student}.")
            _save(store, _settled(store, known, roster, found))


def decide(store: CourseStore, lms: LmsAccount, student: Account | None) -> None:
    """Records staff's word on who an account is. None makes them a new student."""
    with store.transaction(write=True):
        student = student or _add_account(store, lms)
        if other := store.get(LmsAccount, issuer=lms.issuer, student=student.number):
            raise QuizgenError(f"{student} is already {other.person}. Undo that match first.")
        for same in store.find(LmsAccount, issuer=lms.issuer, user=lms.user):
            _save(store, replace(same, student=student.number, doubt="", suggestion=0))


def undo_match(store: CourseStore, student: Account) -> None:
    """Whoever came in as this student is signed out, and waits for staff."""
    with store.transaction(write=True):
        if not (matched := store.find(LmsAccount, student=student.number)):
            raise QuizgenError(f"No account in the LMS is matched to {student}.")
        for lms in matched:
            _save(store, replace(lms, student=0, doubt=f"Staff undid the match to {student}."))
        store.revoke(student.number)


def ensure_enrolled(course: Course, account: Account, assignment: Assignment) -> None:
    """Draws a student's problems if they have none."""
    if course.seat_of(account, assignment):
        return
    # The course's lock keeps another process from giving the new student a second account.
    with course.store.transaction(write=True), assignment.changing():
        if course.seat_of(account, assignment):
            return
        # Listing their namesakes too tells `enrol` that these are other people.
        people = [Person(account.name, account.identifiers)]
        people += [Person(s.name, s.identifiers) for s in assignment.directory.named(account.name)]
        try:
            student, is_new = enrol(assignment, people)[0]
        except QuizgenError:
            is_new = False
        if not is_new:
            raise QuizgenError(
                "Another student on this assignment has one of your identifiers. "
                "Ask your instructor to put you on its roster."
            )
        seat(course.store, assignment, student, account)


def _remembered(store: CourseStore, seen: LmsAccount) -> LmsAccount:
    """With what is known of them from any of the LMS's courses, such as another section."""
    rows = store.find(LmsAccount, user=seen.user, issuer=seen.issuer)
    own = next((row for row in rows if row.course == seen.course), seen)
    known = max(rows, key=lambda row: (row.student, row.doubt), default=seen)
    return replace(
        seen, student=known.student, staff=own.staff, doubt=known.doubt, suggestion=known.suggestion
    )


def _is_open(lms: LmsAccount) -> bool:
    """A launch may say more than the class list did. Only staff settle rival claims."""
    return not lms.student and (not lms.doubt or bool(lms.suggestion))


def _taken(store: CourseStore, platform: Platform, roster: AccountDirectory) -> set[Student]:
    """The students who are already someone in this LMS."""
    numbers = {lms.student for lms in store.find(LmsAccount, issuer=platform.issuer)}
    return {student for student, account in roster.accounts.items() if account.number in numbers}


def _settled(
    store: CourseStore, lms: LmsAccount, roster: AccountDirectory, found: RosterMatch
) -> LmsAccount:
    number = roster.accounts[found.student].number if found.student else 0
    if found.doubt:
        return replace(lms, doubt=found.doubt, suggestion=number)
    return replace(lms, student=number or _add_account(store, lms).number, doubt="", suggestion=0)


def _save(store: CourseStore, lms: LmsAccount) -> None:
    store.put(lms)
    # Passback looks at the class again when this changes.
    store.set_setting("people_revision", secrets.token_hex(8))


def _add_account(store: CourseStore, lms: LmsAccount, *, staff: bool = False) -> Account:
    identifiers = dict(lms.identifiers)
    # In Moodle, people type their own ID number. A later roster must not be matched to it.
    if any(platform.is_moodle for platform in store.find(Platform, issuer=lms.issuer)):
        identifiers.pop(NUMBER, None)
    if not identifiers.keys() - {CANVAS}:
        identifiers = {OTHER: f"lms-{lms.user}", **identifiers}
    id = next(iter(identifiers.values()))
    if staff:
        # With no identifiers, it is never taken for the account of a staff link.
        id, identifiers = f"{id} (LMS)", {}
    return store.add_account(id, Person(lms.name, identifiers), staff=staff)
