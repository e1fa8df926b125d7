"""A batch gives the same results on any number of processes, and a small one starts none."""

import os
import signal
import subprocess
import sys
import time

import pytest

from quizgen import QuizgenError, batch
from quizgen.batch import spread


@pytest.fixture
def eager(monkeypatch):
    """Makes even a short batch seem worth a worker."""
    monkeypatch.setattr(batch, "_SECONDS_FOR_A_CHUNK", 0.001)
    monkeypatch.setattr(batch, "_SECONDS_WORTH_A_WORKER", 1e-6)
    monkeypatch.setenv("QUIZGEN_WORKERS", "2")


def slow_square():
    """A closure, which workers get by value."""

    def square(k):
        time.sleep(0.002)
        if k < 0:
            raise QuizgenError(f"{k} is negative.")
        return k * k, os.getpid()

    return square


def test_a_small_batch_starts_no_worker():
    assert {pid for _, pid in spread(slow_square(), range(20), 20)} == {os.getpid()}


def test_results_keep_their_order_and_an_error_comes_at_its_own_item(eager):
    results = []
    with pytest.raises(QuizgenError, match="-1 is negative"):
        results.extend(spread(slow_square(), [*range(60), -1, 5, -2], 63))
    assert [square for square, _ in results] == [k * k for k in range(60)]
    assert len({pid for _, pid in results}) == 2


def test_a_worker_that_dies_loses_nothing(eager):
    parent = os.getpid()

    def work(k):
        time.sleep(0.002)
        return k if os.getpid() == parent else os._exit(1)

    assert list(spread(work, range(40), 40)) == list(range(40))


def test_a_bad_number_of_workers_is_named(eager, monkeypatch):
    monkeypatch.setenv("QUIZGEN_WORKERS", "many")
    with pytest.raises(QuizgenError, match="QUIZGEN_WORKERS must be a whole number"):
        list(spread(slow_square(), range(40), 40))


SCRIPT = """
import os, signal, time
from quizgen.batch import spread

# A shell starts background jobs with Ctrl-C ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
print("script", flush=True)
try:
    for pid in spread(lambda _: time.sleep(0.01) or os.getpid(), range(3000), 3000):
        if pid != os.getpid():
            print(pid, flush=True)
except KeyboardInterrupt:
    print("stopped")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no process groups to signal")
def test_a_script_needs_no_main_guard_and_ctrl_c_stops_its_workers(tmp_path):
    (script := tmp_path / "script.py").write_text(SCRIPT, "utf-8")
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    environment = os.environ | {"QUIZGEN_WORKERS": "2"}
    with subprocess.Popen(
        [sys.executable, script], env=environment, start_new_session=True, **options
    ) as process:
        assert process.stdout.readline() == "script\n"
        worker = int(process.stdout.readline())
        os.killpg(process.pid, signal.SIGINT)
        try:
            out, err = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (out.split()[-1], "script" in out, err) == ("stopped", False, "")
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


# Ctrl-C comes just as the command has taken a lock that the pool's own thread needs too.
INTERRUPTED_WITH_A_LOCK = """
import os, signal, sys, threading, time
from quizgen import batch

signal.signal(signal.SIGINT, signal.default_int_handler)
batch._SECONDS_FOR_A_CHUNK, batch._SECONDS_WORTH_A_WORKER = 0.01, 1e-6
take, locks_to_go = threading.Condition.__enter__, None

def take_and_interrupt(condition):
    global locks_to_go
    take(condition)
    if locks_to_go and threading.current_thread() is threading.main_thread():
        locks_to_go -= 1
        if not locks_to_go:
            signal.raise_signal(signal.SIGINT)

threading.Condition.__enter__ = take_and_interrupt
try:
    for pid in batch.spread(lambda _: time.sleep(0.002) or os.getpid(), range(9000), 9000):
        if pid != os.getpid() and locks_to_go is None:
            locks_to_go = int(sys.argv[1])
except KeyboardInterrupt:
    print("stopped")
"""


@pytest.mark.parametrize("lock", [1, 2, 5])
def test_ctrl_c_stops_a_batch_whichever_lock_is_held(lock):
    ran = subprocess.run(
        [sys.executable, "-c", INTERRUPTED_WITH_A_LOCK, str(lock)],
        env=os.environ | {"QUIZGEN_WORKERS": "2"},
        capture_output=True,
        text=True,
        timeout=15,
    )
    assert (ran.stdout, ran.stderr) == ("stopped\n", "")
