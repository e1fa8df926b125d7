"""A folder of issued assignments, with one account for each person across all of them."""

import logging
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from werkzeug.exceptions import NotFound

from quizgen.bank import Bank, load_bank
from quizgen.course.assignment import Assignment, open_assignment
from quizgen.course.roster.students import Directory, Student
from quizgen.errors import QuizgenError
from quizgen.files import ASSIGNMENT_FILE
from quizgen.practice.history import History
from quizgen.web.seating import AccountDirectory, seat_everyone
from quizgen.web.store import FILE_NAME, Account, CourseStore, Seat
from quizgen.words import listed

LOG = logging.getLogger("quizgen.web")
PRACTICE_FOLDER = "practice-histories"


@dataclass
class _Opened:
    assignment: Assignment
    # Another inode means that the folder was deleted and issued afresh.
    inode: int
    # The roster that was last given its seats. The assignment makes a new one when it changes.
    seated: Directory | None = None
    has_doubts: bool = False


class Course:
    """What one process has open of a course. Nothing is opened until it is needed."""

    def __init__(
        self, folder: str | os.PathLike[str], url: str = "", bank: Bank | None = None
    ) -> None:
        """`url` is the public address, if it is known. `bank` is for practice."""
        self.folder = Path(folder).resolve()
        if not self.folder.is_dir():
            raise QuizgenError(f"There is no folder {folder}. Give one of issued assignments.")
        self.url = url.rstrip("/")
        self.bank = bank or load_bank()
        # Why each assignment that cannot be opened is not being served.
        self.faults: dict[str, str] = {}
        self._opened: dict[str, _Opened] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Whatever is needed afterwards is opened again."""
        while self._opened:
            self._opened.popitem()[1].assignment.store.close()
        if store := vars(self).pop("store", None):
            store.close()

    @cached_property
    def store(self) -> CourseStore:
        store = CourseStore(self.folder / FILE_NAME)
        store.serve()
        return store

    @cached_property
    def secret(self) -> bytes:
        return self.store.setting("secret").encode()

    def assignments(self) -> dict[str, Assignment]:
        """By the names of their folders. One that is damaged does not stop the others."""
        found, faults = {}, {}
        for name, file in self._files().items():
            try:
                found[name] = self._open(name, file)
            except (QuizgenError, OSError) as error:
                faults[name] = str(error)
        for name in faults.keys() - self.faults.keys():
            LOG.warning("%s", faults[name])
        self.faults = faults
        return found

    def assignment(self, name: str) -> Assignment:
        opened = self._opened.get(name)
        file = opened.assignment.store.path if opened else self._files().get(name)
        if file and file.exists():
            return self._open(name, file)
        raise NotFound("There is no such assignment.")

    def _files(self) -> dict[str, Path]:
        """A course's folder may also be that of its one assignment."""
        folder = self.folder
        files = list(folder.glob(ASSIGNMENT_FILE)) or sorted(folder.glob(f"*/{ASSIGNMENT_FILE}"))
        return {file.parent.name: file for file in files}

    def _open(self, name: str, file: Path) -> Assignment:
        inode, opened = file.stat().st_ino, self._opened.get(name)
        if not opened or opened.inode != inode:
            opened = self._opened[name] = _Opened(open_assignment(file.parent, served=True), inode)
        assignment = opened.assignment
        assignment.refresh()
        if opened.seated is not assignment.directory:
            opened.has_doubts = bool(seat_everyone(self.store, assignment))
            opened.seated = assignment.directory
        return assignment

    def roster(self, *, staff: bool = False) -> AccountDirectory:
        """Opening the assignments gives an account to anyone who was issued one meanwhile."""
        self.assignments()
        return AccountDirectory(self.store.accounts(staff=staff))

    def doubts(self) -> list[str]:
        """Tells staff of the students who have no seat, and what to do about it."""
        messages = []
        for name, assignment in self.assignments().items():
            # A doubt may have been settled since, by staff or by another roster's correction.
            if doubtful := self._opened[name].has_doubts and seat_everyone(self.store, assignment):
                pairs = [f"{student} may not be {account}" for student, account in doubtful.items()]
                messages.append(
                    f"The roster of {name} has other names for identifiers that the course "
                    f"already has, so nobody can open these papers: {listed(pairs, 5)}. Where they "
                    "are one person, say so, as in: quizgen links COURSE --same-person "
                    f"{name}/{next(iter(doubtful)).id}. Where they are two, issue {name} afresh "
                    "with other ids, or serve it from a course folder of its own."
                )
        return messages

    def history(self, account: Account) -> History:
        return History(self.folder / PRACTICE_FOLDER / str(account.number))

    def seat_of(self, account: Account, assignment: Assignment) -> Seat | None:
        return self.store.get(Seat, assignment=assignment.id, account=account.number)

    def student_of(self, account: Account, assignment: Assignment) -> Student | None:
        seat = self.seat_of(account, assignment)
        student = assignment.store.student_by_id(seat.student) if seat else None
        return student if student and not student.withdrawn else None

    def account_of(self, student: Student, assignment: Assignment) -> Account | None:
        seat = self.store.get(Seat, assignment=assignment.id, student=student.id)
        return self.store.account(seat.account) if seat else None
