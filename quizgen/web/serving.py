"""Runs the application under a production server: gunicorn, or waitress on Windows."""

import errno
import logging
import os
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Flask

from quizgen.course.online import mark_when_due, students_to_mark
from quizgen.errors import QuizgenError
from quizgen.web.course import LOG, Course
from quizgen.web.lock import alone_among_processes, holding, in_turns

_SECONDS_BETWEEN_TASKS = 2
_SECONDS_FOR_A_PORT = 3
_THREADS = 8
_CONNECTIONS = 4000


def listen(host: str, port: int) -> socket.socket:
    """Port 0 takes any that is free. A server that was just killed gets a moment to let go."""
    family, waited = socket.AF_INET6 if ":" in host else socket.AF_INET, time.monotonic()
    while True:
        try:
            return socket.create_server((host, port), family=family, backlog=_CONNECTIONS)
        except OSError as error:
            if error.errno != errno.EADDRINUSE or time.monotonic() > waited + _SECONDS_FOR_A_PORT:
                cause = (
                    os.strerror(error.errno) if error.errno and error.errno > 0 else "No such host"
                )
                raise QuizgenError(
                    f"Cannot listen on {host}, port {port}: {cause}. Give another --port or --host."
                ) from None
        time.sleep(0.2)


def open_browser(address: str) -> None:
    """Only on a desktop, since a browser that runs in the terminal would wait for the server."""
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def run(app: Flask, listener: socket.socket, workers: int) -> None:
    """Until it is interrupted. There is no access log, since it would hold personal links."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    course: Course | None = app.config["COURSE"]
    if course:
        course.tasks.insert(0, partial(mark_paused_sittings, course))
        # A SQLite connection must not cross a fork. Each process opens its own.
        course.close()
    if sys.platform == "win32":
        run_in_threads(app, listener, course)
    else:
        _run_in_processes(app, listener, course, workers)


def mark_paused_sittings(course: Course) -> None:
    for assignment in course.assignments().values():
        for student in in_turns(students_to_mark(assignment, time.time())):
            with assignment.store.flushing_later():  # What a crash undid would be marked again.
                mark_when_due(assignment, student)


def run_in_threads(app: Flask, listener: socket.socket, course: Course | None) -> None:
    import waitress

    # It warns whenever a request waits for a thread, which is usual here.
    logging.getLogger("waitress.queue").disabled = True
    _begin(course)
    try:
        waitress.serve(
            app,
            sockets=[listener],
            threads=_THREADS,
            # Windows lets one process wait on 512 sockets.
            connection_limit=500,
            channel_timeout=5,
            cleanup_interval=2,
            max_request_body_size=2 * app.config["MAX_CONTENT_LENGTH"],
            clear_untrusted_proxy_headers=False,
        )
    finally:
        _end(course)


def _run_in_processes(
    app: Flask, listener: socket.socket, course: Course | None, workers: int
) -> None:
    from gunicorn.app.base import BaseApplication

    settings = {
        "bind": f"fd://{listener.detach()}",
        "backlog": _CONNECTIONS,
        "workers": workers,
        "worker_class": "gthread",
        "threads": _THREADS,
        "worker_connections": _CONNECTIONS,
        "graceful_timeout": 5,
        "loglevel": "warning",
        "control_socket_disable": True,
        "post_worker_init": lambda worker: _begin(course),
        "worker_exit": lambda server, worker: _end(course),
        # Closing last of all lets SQLite fold its log back into each file.
        "on_exit": lambda server: _tidy(course),
    }

    class _Application(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name in settings.keys() & self.cfg.settings.keys():
                self.cfg.set(name, settings[name])

        def load(self) -> Any:
            return app

    _Application().run()


def _begin(course: Course | None) -> None:
    if course:
        with holding():
            course.assignments()
        threading.Thread(target=_run_tasks, args=[course], daemon=True).start()


def _end(course: Course | None) -> None:
    if course:
        with holding():
            course.tasks.clear()
            course.close()


def _tidy(course: Course | None) -> None:
    if course:
        with course:
            course.assignments()


def _run_tasks(course: Course) -> None:
    """In one process at a time. If that one dies, another takes over."""
    reported: dict[Callable[[], object], str] = {}
    with alone_among_processes(course.folder / "server.lock"):
        while course.tasks:
            for task in list(course.tasks):
                try:
                    with holding():
                        task()
                    reported.pop(task, None)
                except Exception as error:
                    if reported.get(task) != repr(error):
                        is_ours = not isinstance(error, QuizgenError | OSError)
                        LOG.error("Work in the background failed: %s", error, exc_info=is_ours)
                    reported[task] = repr(error)
            time.sleep(_SECONDS_BETWEEN_TASKS)
