"""Runs work in other processes, on loky's pool: to use more cores, or to have a time limit.

The standard library's pool would not do. It either forks, which is unsafe among the dashboard's
threads, or runs the caller's script again.
"""

import atexit
import os
import signal
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from threading import Lock, Semaphore
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from . import downloads, progress
from .jobs import POLL_SECONDS, Job

if TYPE_CHECKING:
    from loky import ProcessPoolExecutor

Input = TypeVar("Input")
Output = TypeVar("Output")

_FEWEST_BLOCKS = 20  # fewer are done in about the time that a worker takes to start
_MOST_WORKERS = 3
_IDLE_SECONDS = 60  # after which a worker exits, so that none outlives a killed program for long


def _spare_cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # the cores that this process may use, on Linux
        return len(os.sched_getaffinity(0)) - 1
    return (os.cpu_count() or 1) - 1


# Shared by all the work in this process, such as that of a server's visitors.
_free_cores = Semaphore(min(_spare_cores(), _MOST_WORKERS))
_starting = Lock()


class Workers(Generic[Input, Output]):
    """Helps with a list of blocks on the spare cores.

    The workers take blocks from the end of the list, until they meet the caller going forwards.
    They only save time: the caller does any block that they fail to deliver.
    """

    def __init__(self, work: Callable[[Input], Output], blocks: Sequence[Input]) -> None:
        self._work = work
        self._blocks = blocks
        self._lock = Lock()
        self._unclaimed = range(len(blocks))
        self._claimed: dict[int, Future[Output]] = {}
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        # In a frozen or embedded program, the executable is that program and not Python.
        has_python = Path(sys.executable or "").name.lower().startswith("python")
        if has_python and len(self._blocks) >= _FEWEST_BLOCKS:
            with suppress(OSError, RuntimeError):  # no more processes or threads are allowed
                while _free_cores.acquire(blocking=False):
                    self._cleanup.callback(_free_cores.release)
                    pool, started = _start_worker()
                    self._cleanup.callback(pool.shutdown, kill_workers=True)
                    Job(partial(self._feed, pool, started))
        return self

    def __exit__(self, *error: object) -> None:
        self._cleanup.close()

    @property
    def blocks_ahead(self) -> int:
        """How many of the blocks ahead of the caller the workers have taken."""
        return len(self._claimed)

    def result_of(self, block: int) -> Output | None:
        """A block's result, or None if the caller must do it. Ask for the blocks in order."""
        with self._lock:
            self._unclaimed = self._unclaimed[1:]
            future = self._claimed.pop(block, None)
        if future is None:
            return None
        while wait([future], POLL_SECONDS).not_done:
            progress.checkpoint()
        return None if future.exception() else future.result()

    def _feed(self, pool: "ProcessPoolExecutor", future: Future[Output]) -> None:
        """Hand the worker its next block whenever it is free, until one fails or none is left."""
        while not future.exception():
            with self._lock:
                if not self._unclaimed:
                    return
                block, self._unclaimed = self._unclaimed[-1], self._unclaimed[:-1]
                future = self._claimed[block] = pool.submit(self._work, self._blocks[block])


class StoppableWorker(Generic[Input, Output]):
    """Runs a function that may never return in a process of its own, which can be killed.

    `warm_up` runs first in that process, so that slow imports do not count against the time limit.
    """

    def __init__(self, work: Callable[[Input], Output], warm_up: Callable[[], object]) -> None:
        self._work, self._warm_up = work, warm_up
        self._lock = Lock()
        self._pool: ProcessPoolExecutor | None = None
        atexit.register(self._stop)

    def ask(self, question: Input, seconds: float) -> Output | None:
        """The function's result, or None if it takes longer than `seconds` or crashes."""
        with self._lock:
            self._pool = pool = self._pool or _start_worker(self._warm_up)[0]
            has_answered = False
            try:
                pool.submit(bool).result()  # waits until a new process has warmed up
                future: Future[Output] = pool.submit(self._work, question)
                wait([future], seconds)
                has_answered = future.done() and not future.exception()
                return future.result() if has_answered else None
            finally:
                if not has_answered:
                    self._stop()

    def _stop(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.shutdown(kill_workers=True)


def _start_worker(
    warm_up: Callable[[], object] = bool,
) -> tuple["ProcessPoolExecutor", Future[Any]]:
    """A pool of one process, and a future that is done once that process is ready."""
    from loky import ProcessPoolExecutor  # late: most runs need no worker

    # loky starts helper processes too, in which the working folder's files could stand in for
    # Python's own modules. Only the environment reaches those.
    with _starting:
        was_safe = "PYTHONSAFEPATH" in os.environ
        os.environ.setdefault("PYTHONSAFEPATH", "1")
        try:
            pool = ProcessPoolExecutor(
                max_workers=1,
                timeout=_IDLE_SECONDS,
                initializer=_prepare_worker,
                initargs=(warm_up,),
                env={"PYTHONSAFEPATH": "1", "OMP_NUM_THREADS": "1"},
            )
            return pool, pool.submit(bool)
        finally:
            if not was_safe:
                del os.environ["PYTHONSAFEPATH"]


def _prepare_worker(warm_up: Callable[[], object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # at Ctrl-C, the caller stops its workers
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # a library's print must not get among the results
    downloads.forbid_by_default()  # only the caller knows whose work this is
    warm_up()
