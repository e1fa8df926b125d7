"""Spreads a batch of independent work over the computer's cores. Every batch command uses it."""

import gc
import os
import pickle
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from itertools import islice
from queue import SimpleQueue
from types import FrameType
from typing import Any, Protocol, TypeVar

from quizgen.errors import QuizgenError

T = TypeVar("T")
R = TypeVar("R")
# Where a chunk's results arrive, or None if it failed. Unlike a future, it is safe to interrupt.
_Results = SimpleQueue[list[R] | None]

# This long shows the pace, and makes a chunk large enough to be worth sending.
_SECONDS_FOR_A_CHUNK = 0.1
# A worker takes about half a second to start, so it gains nothing on less work than this.
_SECONDS_WORTH_A_WORKER = 1.0
_MOST_PROCESSES = 16
_CHUNKS_AHEAD = 3
_MOST_CHUNKS_HELD = 16
# A worker whose command was killed ends by itself after this long.
_IDLE_SECONDS = 20

# In a worker, the function that it was started with.
_work: Callable[[Any], Any]


class Track(Protocol):
    """Wraps long work, given its items and a label, as a progress bar does."""

    def __call__(self, items: Sequence[T], label: str, /) -> Iterable[T]: ...


def untracked(items: Sequence[T], label: str) -> Iterable[T]:
    return items


def spread(work: Callable[[T], R], items: Iterable[T], count: int) -> Iterator[R]:
    """`map(work, items)`, in order, on as many processes as about `count` items repay.

    `work` must write nothing and give the same result wherever it runs. It is copied to each
    worker once, with all that it refers to. Items are taken a little ahead of their results.
    """
    pending = iter(items)
    # The first item pays for imports and compiling, and would overstate the pace.
    yield from map(work, islice(pending, 1))
    started = time.monotonic()
    for done, item in enumerate(pending, 1):
        yield work(item)
        seconds = time.monotonic() - started
        if seconds > _SECONDS_FOR_A_CHUNK:
            worthwhile = int(seconds * (count - 1 - done) / done / _SECONDS_WORTH_A_WORKER)
            if worthwhile > 0 and (workers := min(worthwhile, _processes() - 1)):
                size = max(1, int(done * _SECONDS_FOR_A_CHUNK / seconds))
                with _pool(work, workers) as pool:
                    yield from _shared_out(work, pending, size, pool, workers)
            break
    yield from map(work, pending)


def _processes() -> int:
    """How many processes may work at once, this one included."""
    import loky

    asked = os.environ.get("QUIZGEN_WORKERS", "").strip()
    if asked and not (asked.isdecimal() and int(asked) > 0):
        raise QuizgenError(f'QUIZGEN_WORKERS must be a whole number, 1 or more, not "{asked}".')
    return int(asked or min(loky.cpu_count(), _MOST_PROCESSES))


def _shared_out(
    work: Callable[[T], R], items: Iterator[T], size: int, pool: Executor, workers: int
) -> Iterator[R]:
    """This process takes a chunk too whenever the workers have enough to go on with."""
    queue: deque[tuple[list[T], _Results[R]]] = deque()

    def oldest() -> Iterable[R]:
        chunk, results = queue.popleft()
        # Work that failed is done again here, so that its error is raised at its own item, and
        # a worker that died costs only time.
        return results.get() or map(work, chunk)

    while chunk := list(islice(items, size)):
        if sum(results.empty() for _, results in queue) < _CHUNKS_AHEAD * workers:
            queue.append((chunk, _submitted(pool, chunk)))
        else:
            queue.append((chunk, _done_here(work, chunk)))
        while queue and (not queue[0][1].empty() or len(queue) > _MOST_CHUNKS_HELD * workers):
            yield from oldest()
    while queue:
        yield from oldest()


def _submitted(pool: Executor, chunk: Sequence[T]) -> _Results[Any]:
    results: _Results[Any] = SimpleQueue()
    interrupts: list[int] = []
    # Ctrl-C inside the pool's code can leave a lock taken, and then the pool never shuts down.
    with _on_interrupt(lambda number, _: interrupts.append(number)):
        try:
            future = pool.submit(_do_chunk, chunk)
        except (OSError, RuntimeError):
            results.put(None)
        else:
            future.add_done_callback(lambda f: results.put(None if f.exception() else f.result()))
    if interrupts:
        signal.raise_signal(signal.SIGINT)
    return results


def _done_here(work: Callable[[T], R], chunk: Sequence[T]) -> _Results[R]:
    results: _Results[R] = SimpleQueue()
    try:
        results.put(list(map(work, chunk)))
    except Exception:
        results.put(None)
    return results


@contextmanager
def _pool(work: Callable[[T], R], workers: int) -> Iterator[Executor]:
    # Unlike the standard pool, loky never runs a user's script again in its workers, so a script
    # needs no `if __name__ == "__main__"` on Windows and macOS.
    import cloudpickle
    import loky

    pool = loky.ProcessPoolExecutor(
        workers,
        timeout=_IDLE_SECONDS,
        initializer=_start,
        initargs=(cloudpickle.dumps(work),),
        env={"OPENBLAS_NUM_THREADS": "1"},
    )
    try:
        # The workers start here and inherit this, so that Ctrl-C stops the command and not them.
        with _on_interrupt(signal.SIG_IGN), suppress(OSError, RuntimeError):
            pool.submit(_do_chunk, ())
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


@contextmanager
def _on_interrupt(handler: Callable[[int, FrameType | None], None] | int) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _start(pickled: bytes) -> None:
    global _work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Imports and draws make many objects and few cycles, so collect less often.
    gc.set_threshold(50_000)
    _work = pickle.loads(pickled)


def _do_chunk(chunk: Sequence[Any]) -> list[Any]:
    return list(map(_work, chunk))
