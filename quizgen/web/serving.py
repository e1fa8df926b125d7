"""Runs the application under a production server: gunicorn, or waitress on Windows."""

import atexit
import errno
import logging
import os
import socket
import sys
import threading
import time
import webbrowser

from flask import Flask

from quizgen.errors import QuizgenError
from quizgen.web.background import Background
from quizgen.web.course import Course
from quizgen.web.limits import MAX_REQUEST_BYTES

_SECONDS_FOR_A_PORT = 3
_THREADS = 8
_CONNECTIONS = 4000


def listen(host: str, port: int) -> socket.socket:
    """Port 0 takes any that is free. A server that was just killed gets a moment to let go."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    until = time.monotonic() + _SECONDS_FOR_A_PORT
    while True:
        try:
            return socket.create_server((host, port), family=family, backlog=_CONNECTIONS)
        except OSError as error:
            if error.errno != errno.EADDRINUSE or time.monotonic() > until:
                code = error.errno or 0
                cause = os.strerror(code) if code > 0 else "No such host"
                raise QuizgenError(
                    f"Cannot listen on {host}, port {port}: {cause}. Give another --port or --host."
                ) from None
        time.sleep(0.2)


def open_browser(address: str) -> None:
    """Only on a desktop, since a browser that runs in the terminal would wait for the server."""
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def run(app: Flask, course: Course | None, listener: socket.socket, workers: int) -> None:
    """Until it is interrupted. There is no access log, since it would hold personal links."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    if sys.platform == "win32":
        _run_in_threads(app, course, listener)
    else:
        _run_in_processes(app, course, listener, workers)


def _run_in_threads(app: Flask, course: Course | None, listener: socket.socket) -> None:
    import waitress

    # It warns whenever a request waits for a thread, which is usual here.
    logging.getLogger("waitress.queue").disabled = True
    if course:
        background = Background(course)
        background.start()
        atexit.register(background.stop)
    waitress.serve(
        app,
        sockets=[listener],
        threads=_THREADS,
        # Windows lets one process wait on 512 sockets.
        connection_limit=500,
        channel_timeout=5,
        cleanup_interval=2,
        max_request_body_size=2 * MAX_REQUEST_BYTES,
        clear_untrusted_proxy_headers=False,
    )


def _run_in_processes(
    app: Flask, course: Course | None, listener: socket.socket, workers: int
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
    }
    if course:
        # A SQLite connection must not cross a fork. Each process opens its own.
        course.close()
        background = Background(course)
        settings["post_worker_init"] = lambda worker: background.start()
        settings["worker_exit"] = lambda server, worker: background.stop()
        settings["on_exit"] = lambda server: _fold_logs(course)

    class _Application(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name in settings.keys() & self.cfg.settings.keys():
                self.cfg.set(name, settings[name])

        def load(self) -> Flask:
            return app

    _Application().run()


def _fold_logs(course: Course) -> None:
    """The last to close a SQLite file folds its write-ahead log back into it."""
    with course:
        course.roster()
