"""Gives each person one account, whatever the rosters of a course's assignments call them."""

from collections.abc import Iterable
from difflib import get_close_matches

from quizgen.course.assignment import Assignment
from quizgen.course.roster.students import (
    Directory,
    Person,
    Student,
    name_key,
    spellings,
    words_by_count,
)
from quizgen.web.store import Account, CourseStore, Seat

# Jon and John are this close. Joan and John are not.
_MISSPELT = 0.8


class AccountDirectory(Directory):
    """Accounts as the students of a roster, so that they are found and matched by its rules."""

    def __init__(self, accounts: Iterable[Account]) -> None:
        self.accounts = {
            Student(one.id, one.name, f"account {one.number}", one.identifiers): one
            for one in accounts
        }
        super().__init__(self.accounts)


def seat_everyone(store: CourseStore, assignment: Assignment) -> dict[Student, Account]:
    """Finds or makes an account for each student. No account gets two of them.

    One who has an account's identifier but another name may be someone else, and gets no seat.
    Returns those, each with that account.
    """
    people = {one: Person(one.name, one.identifiers) for one in assignment.directory.students}
    listed = {seat.listed_as for seat in store.find(Seat, assignment=assignment.id)}
    changed = [student for student in people if _listing(student) not in listed]
    if not changed:
        return {}
    with store.transaction(write=True):
        seats = store.seats(assignment.id)
        accounts, taken = {one.number: one for one in store.accounts()}, set(seats.values())
        free = AccountDirectory(one for one in accounts.values() if one.number not in taken)
        new = [student for student in changed if student.id not in seats]
        matches = dict(zip(new, free.match([people[student] for student in new]), strict=True))
        doubtful = {}
        for student in changed:
            if student.id in seats:
                seat(store, assignment, student, accounts[seats[student.id]])
            elif not (match := matches[student]):
                seat(store, assignment, student, store.add_account(student.id, people[student]))
            elif _is_one_person(student, match):
                seat(store, assignment, student, free.accounts[match])
            elif not student.withdrawn:
                doubtful[student] = free.accounts[match]
    return doubtful


def seat(store: CourseStore, assignment: Assignment, student: Student, account: Account) -> None:
    """The account takes the roster's name and identifiers. Call it inside a transaction."""
    identifiers = {**account.identifiers, **student.identifiers}
    store.update(account, name=student.name or account.name, identifiers=identifiers)
    store.put(Seat(assignment.id, student.id, account.number, _listing(student)))


def _listing(student: Student) -> str:
    return repr((student.id, student.name, student.identifiers))


def _is_one_person(one: Student, other: Student) -> bool:
    """Whether two who share an identifier have names that allow them to be the same."""
    if name_key(one.name) == name_key(other.name):
        return True
    shorter, longer = words_by_count(one.name, other.name)
    ours, theirs = ({spellings(text)[-1] for text in s.identifiers.values()} for s in (one, other))
    # A surname may have changed, but it takes a second identifier to show that.
    if shorter & longer and len(ours & theirs) > 1:
        return True
    return all(_is_spelling_of(word, longer - shorter) for word in shorter - longer)


def _is_spelling_of(word: str, others: set[str]) -> bool:
    """Whether it is one of them misspelt, cut short or written out."""
    is_short = any(other.startswith(word) or word.startswith(other) for other in others)
    return word.isalpha() and (is_short or bool(get_close_matches(word, others, 1, _MISSPELT)))
