"""Personal links: the table of a class's, those of staff, and changes to what one opens."""

import csv
import io
import os
from collections import Counter
from pathlib import Path
from urllib.parse import urlsplit

from quizgen.course.roster.students import OTHER, Person
from quizgen.errors import QuizgenError
from quizgen.files import write_file
from quizgen.render.spreadsheets import spreadsheet_text
from quizgen.web.access import link_path
from quizgen.web.course import Course
from quizgen.web.seating import AccountDirectory, seat, seat_everyone
from quizgen.web.store import Account
from quizgen.words import one_line

DEFAULT_URL = "http://127.0.0.1:8000"


def checked_url(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        is_plain = parts.port != 0 and not (parts.query or parts.fragment or parts.username)
        if parts.scheme in ("http", "https") and parts.hostname and is_plain:
            # As a browser writes it in an Origin header.
            host = parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")
            return f"{parts.scheme}://{host}{parts.path.rstrip('/')}"
    except ValueError:
        pass
    raise QuizgenError(f'"{url}" is not an address such as https://quiz.example.edu.')


def address_of(course: Course) -> str:
    """Without an address of its own, the course has the one at which it was last served."""
    return course.url or course.store.setting("url") or DEFAULT_URL


def link_of(course: Course, account: Account) -> str:
    return address_of(course) + link_path(course, account)


def write_links(course: Course, path: Path) -> int:
    """A row for each student of any assignment. Returns how many there are."""
    if troubles := [*course.doubts(), *course.faults.values()]:
        raise QuizgenError(troubles[0])
    assignments, seated = course.assignments().values(), set()
    for assignment in assignments:
        seats = course.store.seats(assignment.id)
        seated |= {seats.get(student.id) for student in assignment.students}
    accounts = [account for account in course.store.accounts() if account.number in seated]
    ids, table = Counter(account.id for account in accounts), io.StringIO()
    writer = csv.writer(table)
    writer.writerow(["student", "link"])
    for account in accounts:
        # A mail merge must not send one person's link to another who has the same id.
        who = account.id if ids[account.id] == 1 else str(Person(account.name, account.identifiers))
        writer.writerow([spreadsheet_text(who), link_of(course, account)])
    # Whoever reads the file can sign in as anyone in it.
    usual = os.umask(0o077)
    try:
        write_file(path, table.getvalue(), inputs=[p for a in assignments for p in a.inputs])
    finally:
        os.umask(usual)
    return len(accounts)


def staff_account(course: Course, name: str) -> Account:
    """The one with this name, or else a new one."""
    if not (name := one_line(name)):
        raise QuizgenError("Give a name for the member of staff.")
    store, person = course.store, Person("", {OTHER: name})
    with store.transaction(write=True):
        staff = AccountDirectory(store.accounts(staff=True))
        [match] = staff.match([person])
        return staff.accounts[match] if match else store.add_account(name, person, staff=True)


def revoke(course: Course, who: str, *, staff: bool = False) -> Account:
    """Ends a link and every sign-in by it. Returns the account, whose link is then a new one."""
    roster = course.roster(staff=staff)
    account = roster.accounts[roster.get(who)]
    course.store.revoke(account.number)
    return course.store.account(account.number) or account


def confirm_same_person(course: Course, place: str) -> str:
    """Seats a student who was in doubt, given as ASSIGNMENT/ID. Returns a sentence on that."""
    name, _, who = place.partition("/")
    if not (assignment := course.assignments().get(name)):
        raise QuizgenError(f'There is no assignment "{name}". Give one and an id, as in quiz2/s01.')
    student = assignment.student(who)
    with course.store.transaction(write=True):
        if not (account := seat_everyone(course.store, assignment).get(student)):
            raise QuizgenError(f"There is no doubt about who {student} is in {name}.")
        seat(course.store, assignment, student, account)
    return f"The link of {account} now also opens the paper of {student} in {name}."
