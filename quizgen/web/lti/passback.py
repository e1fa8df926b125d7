"""Keeps the LMS's gradebook equal to the marks that students may see.

The queue is the difference between those marks and a ledger of what was sent. So it follows a
change that any command made at any time, and a crash loses nothing. A mark is read again just
before it is sent, and its time stamp is taken under the same lock: a later stamp is never on an
older mark, and an LMS refuses a score whose stamp is older than its own.
"""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from quizgen.course.assignment import Assignment
from quizgen.course.online import mark_is_released, marks_as_checked
from quizgen.errors import QuizgenError
from quizgen.web.course import LOG, Course
from quizgen.web.lock import in_turns
from quizgen.web.lti.messages import LmsPerson
from quizgen.web.lti.people import match_class_list, sign_out_staff
from quizgen.web.lti.records import (
    UNKNOWN,
    Delivery,
    GradeColumn,
    LmsAccount,
    LmsCourse,
    Platform,
    Retried,
)
from quizgen.web.lti.services import (
    SECONDS_TO_WAIT,
    LmsClient,
    LmsError,
    LmsScore,
    explained,
    fetch_keys,
)
from quizgen.web.store import CourseStore

NOT_RELEASED = "not yet shown to the student"
IN_REVIEW = "awaiting review"
EXCUSED = "excused, which you must also do in the LMS"
_FIRST_RETRY, _LONGEST_RETRY = 5, 900
_NO_FAILURE = vars(Retried())
_KEYS_EVERY = _CLASS_LIST_EVERY = 3600
# Long enough to get an access token and send a score.
_TURN_SECONDS = 3 * SECONDS_TO_WAIT
# A round ends after this long, so that the server's other tasks get their turn.
_ROUND_SECONDS = 5
# Looking for changed marks takes at most about a tenth of one process's time.
_REST_FACTOR = 10
_MARKS_AT_A_TIME = 20


class Passback:
    """The background task. Any number of processes may run one."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._clients: dict[Platform, LmsClient] = {}
        # For each column, how the stores stood when it was last compared.
        self._compared: dict[GradeColumn, object] = {}
        self._rest_until = 0.0

    def __call__(self) -> None:
        store, until = self._course.store, time.monotonic() + _ROUND_SECONDS
        platforms = {platform.id: platform for platform in store.find(Platform)}
        for platform in self._clients.keys() - set(platforms.values()):
            self._clients.pop(platform).close()
        for platform in platforms.values():
            # A key that the LMS withdraws stops working. Until a fetch succeeds, the old ones stay.
            if time.time() - platform.keys_asked > _KEYS_EVERY:
                with suppress(LmsError):
                    fetch_keys(store, platform, _KEYS_EVERY)
        if not (lms_courses := store.find(LmsCourse, approved=True)):
            return
        assignments = {one.id: one for one in self._course.assignments().values()}
        columns = [column for column in store.find(GradeColumn) if column.assignment in assignments]
        self._compare_all([(column, assignments[column.assignment]) for column in columns])
        for lms in lms_courses:
            if lms.retry_at > time.time() or lms.platform not in platforms:
                continue
            platform = platforms[lms.platform]
            own = [column for column in columns if column.course == lms.id]
            if all(self._send_due(platform, c, assignments[c.assignment], until) for c in own):
                self._read_class_list(platform, lms)

    def _client(self, platform: Platform) -> LmsClient:
        if platform not in self._clients:
            self._clients[platform] = LmsClient(self._course.store, platform)
        return self._clients[platform]

    def _read_class_list(self, platform: Platform, lms: LmsCourse) -> None:
        if not lms.class_list_url or time.time() - lms.class_list_asked < _CLASS_LIST_EVERY:
            return
        self._course.store.update(lms, class_list_asked=time.time())
        try:
            with explained("the class list"):
                listed = self._client(platform).class_list(lms.class_list_url)
                people = list(map(LmsPerson.model_validate, listed))
        except LmsError as error:
            LOG.warning("The class list of %s was not read. %s", lms.title, error)
            return
        staying = {one.user_id for one in people if one.is_staff and one.status == "Active"}
        sign_out_staff(self._course.store, lms, but=staying)
        students = [one.account(lms.id, platform.issuer) for one in people if one.is_student]
        match_class_list(self._course, platform, students)

    def _compare_all(self, columns: list[tuple[GradeColumn, Assignment]]) -> None:
        if time.monotonic() < self._rest_until:
            return
        start = time.thread_time()
        self._compared = {c: self._compared[c] for c, _ in columns if c in self._compared}
        for column, assignment in columns:
            state = assignment.store.change_mark(), self._course.store.setting("people_revision")
            try:
                self._compare(column, assignment, self._compared.get(column) != state)
                self._compared[column] = state
            except QuizgenError as error:
                LOG.error("%s", error)
        self._rest_until = time.monotonic() + _REST_FACTOR * (time.thread_time() - start)

    def _compare(self, column: GradeColumn, assignment: Assignment, everyone: bool) -> None:
        """Notes the cells that need sending. The clock alone can release a mark."""
        store = self._course.store
        rows = (
            store.find(LmsAccount, course=column.course)
            if everyone
            else store.find(Delivery, url=column.url, withheld=NOT_RELEASED)
        )
        users = [row.user for row in rows]
        for start in in_turns(range(0, len(users), _MARKS_AT_A_TIME)):
            with store.transaction(write=True), assignment.reading():
                for user in users[start : start + _MARKS_AT_A_TIME]:
                    self._brought_up_to_date(column, assignment, user)

    def _brought_up_to_date(
        self, column: GradeColumn, assignment: Assignment, user: str
    ) -> Delivery | None:
        """Call it with the store's write lock. None if the column has gone meanwhile."""
        store = self._course.store
        lms = store.get(LmsAccount, course=column.course, user=user)
        if not lms or store.get(GradeColumn, url=column.url) != column:
            return None
        old = store.get(Delivery, url=column.url, user=user) or Delivery(column.url, user)
        wanted, withheld = self._wanted(assignment, lms, old)
        new = replace(old, wanted=wanted, withheld=withheld)
        if new != old:
            store.put(new := replace(new, **_NO_FAILURE))
        return new

    def _wanted(self, assignment: Assignment, lms: LmsAccount, old: Delivery) -> tuple[str, str]:
        """What a cell should hold, and why that is not the student's mark."""
        course = self._course
        if not (account := course.store.account(lms.student)):
            return "", ""
        if not (student := course.student_of(account, assignment)):
            # A student who is withdrawn keeps what they had in the LMS.
            return old.wanted if course.seat_of(account, assignment) else "", ""
        if not assignment.store.is_marked(student.id):
            return "", ""
        # Even that an answer awaits review would tell the student that it is not plainly right.
        if not mark_is_released(assignment, student):
            return "", NOT_RELEASED
        if assignment.store.file(student).ruling("excused"):
            return "", EXCUSED
        if not (marks := marks_as_checked(assignment, student)):
            return "", NOT_RELEASED
        # The rest of the mark is released by the clock, so the cell must be looked at again.
        rest = "" if marks == assignment.marks_of(student) else NOT_RELEASED
        deadline, possible = assignment.plan.deadline, float(assignment.plan.points)
        times = [deadline.instant(one.time) for one in assignment.hand_ins(student) if one.time]
        submitted = datetime.fromtimestamp(max(times), UTC).isoformat() if times else ""
        if marks.awaiting_review or student in assignment.held():
            score = LmsScore(None, possible, "Submitted", "PendingManual", submitted)
            return json.dumps(score), rest or IN_REVIEW
        score = LmsScore(float(marks.points), possible, "Completed", "FullyGraded", submitted)
        return json.dumps(score), rest

    def _send_due(
        self, platform: Platform, column: GradeColumn, assignment: Assignment, until: float
    ) -> bool:
        """False if the LMS seems to be down."""
        for row in self._claimed(column, assignment):
            score = LmsScore.from_text(row.wanted)
            is_new = bool(score.submitted) and score.submitted != row.submitted
            try:
                self._client(platform).put_score(row.url, row.user, score, row.stamp, is_new)
            except LmsError as error:
                # After an outage, the LMS may or may not have the score.
                sent = UNKNOWN if error.is_outage else row.sent
                self._finish(row, sent=sent, **_failure(row, error))
                if error.is_outage:
                    # Its access token may be the trouble.
                    self._clients.pop(platform).close()
                # A mark that keeps failing may itself be the cause, so it holds up no other.
                if error.is_outage and not row.failures:
                    LOG.warning("Marks are waiting. %s", error)
                    self._note_outage(column, error)
                    return False
            else:
                self._finish(row, sent=row.wanted, submitted=score.submitted, **_NO_FAILURE)
                self._note_outage(column, None)
            if time.monotonic() > until:
                break
        return True

    def _note_outage(self, column: GradeColumn, error: LmsError | None) -> None:
        """None says that it is over."""
        if (lms := self._course.store.get(LmsCourse, id=column.course)) and (error or lms.failures):
            self._course.store.update(lms, **_failure(lms, error) if error else _NO_FAILURE)

    def _claimed(self, column: GradeColumn, assignment: Assignment) -> Iterator[Delivery]:
        """Each cell that is due, with its new stamp, once it is on record as being sent."""
        store = self._course.store
        due = filter(_is_due, store.find(Delivery, url=column.url, is_unsent=True))
        # Those that have failed least come first, so that a bad one holds up no other.
        for listed in sorted(due, key=lambda row: row.failures):
            with store.transaction(write=True), assignment.reading():
                row = self._brought_up_to_date(column, assignment, listed.user)
                if not row or not _is_due(row):
                    continue
                now = time.time()
                # Moodle compares whole seconds, and refuses a tie.
                stamp = max(int(now), row.stamp + 1)
                store.update(row, sent=UNKNOWN, stamp=stamp, busy_until=now + _TURN_SECONDS)
            yield replace(row, stamp=stamp)

    def _finish(self, row: Delivery, **outcome: object) -> None:
        """A process that overran its turn leaves the cell in doubt, so that it is sent again."""
        store = self._course.store
        with store.transaction(write=True):
            if store.get(Delivery, url=row.url, user=row.user, stamp=row.stamp):
                store.update(row, busy_until=0, **outcome)
            else:
                store.update(row, sent=UNKNOWN)


def retry_now(store: CourseStore) -> None:
    """Ends every wait after a failure, and has the class lists read again."""
    with store.transaction(write=True):
        for row in store.find(Delivery, is_unsent=True):
            store.update(row, retry_at=0)
        for lms in store.find(LmsCourse):
            store.update(lms, retry_at=0, class_list_asked=0)


def _is_due(row: Delivery) -> bool:
    return row.wanted != row.sent and max(row.retry_at, row.busy_until) <= time.time()


def _failure(of: Retried, error: LmsError) -> dict[str, object]:
    """The fields that record one more failure. Each doubles the wait."""
    wait = min(_LONGEST_RETRY, _FIRST_RETRY * 2 ** min(of.failures, 10))
    return {"error": str(error), "failures": of.failures + 1, "retry_at": time.time() + wait}
