"""What the server does between requests: it marks saved answers, and sends marks to an LMS."""

import threading
import time
from collections.abc import Callable
from functools import partial

from quizgen.course import online
from quizgen.errors import QuizgenError
from quizgen.web.course import LOG, Course
from quizgen.web.lock import alone_among_processes, holding, in_turns
from quizgen.web.lti import Passback

_SECONDS_BETWEEN_ROUNDS = 2


class Background:
    """Each process starts one, but only one runs at a time. If that dies, another takes over."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._is_stopped = False
        # Each task, with its fault in the last round, which is not logged again.
        self._tasks: dict[Callable[[], None], str] = {
            partial(mark_paused_sittings, course): "",
            Passback(course): "",
        }

    def start(self) -> None:
        with holding():
            self._course.assignments()
        threading.Thread(target=self._run, daemon=True).start()

    def stop(self) -> None:
        with holding():
            self._is_stopped = True
            self._course.close()

    def _run(self) -> None:
        with alone_among_processes(self._course.folder / "server.lock"):
            while not self._is_stopped:
                for task, last_fault in self._tasks.items():
                    try:
                        with holding():
                            task()
                        self._tasks[task] = ""
                    except Exception as error:
                        self._tasks[task] = repr(error)
                        if repr(error) != last_fault:
                            is_bug = not isinstance(error, QuizgenError | OSError)
                            LOG.error("Work in the background failed: %s", error, exc_info=is_bug)
                time.sleep(_SECONDS_BETWEEN_ROUNDS)


def mark_paused_sittings(course: Course) -> None:
    for assignment in course.assignments().values():
        for student in in_turns(online.students_to_mark(assignment, time.time())):
            with assignment.store.flushing_later():  # What a crash undid would be marked again.
                online.mark_when_due(assignment, student)
