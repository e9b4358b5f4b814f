"""Works through a large corpus's blocks on the other cores.

A worker is a fresh Python process that is fed through a pipe. `multiprocessing` would not do: it
either forks, which is unsafe among the dashboard's threads, or runs the caller's script again.
Workers only save time. Whatever one fails to deliver, the caller does itself.
"""

import atexit
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Lock, Semaphore, Thread, Timer
from typing import Any, Generic, Self, TypeVar, cast

from . import downloads, progress

Block = TypeVar("Block")
Result = TypeVar("Result")

_FEWEST_BLOCKS = 20  # fewer are done in about the time that a worker takes to start
_MOST_WORKERS = 3


def _spare_cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # the cores that this process may use, on Linux
        return len(os.sched_getaffinity(0)) - 1
    return (os.cpu_count() or 1) - 1


# Shared by all runs in this process, such as those of a server's visitors.
_free_cores = Semaphore(min(_spare_cores(), _MOST_WORKERS))


class Workers(Generic[Block, Result]):
    """Take blocks from the last one backwards, until they meet the caller going forwards.

    `work`, the blocks and the results must all survive pickling.
    """

    def __init__(self, work: Callable[[Block], Result], blocks: Sequence[Block]) -> None:
        self._work = work
        self._blocks = blocks
        self._lock = Lock()
        self._unclaimed = range(len(blocks))
        self._claimed: dict[int, Future[Result | None]] = {}
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        # In a frozen or embedded program, the executable is that program and not Python.
        has_python = Path(sys.executable or "").name.lower().startswith("python")
        if has_python and len(self._blocks) >= _FEWEST_BLOCKS:
            with suppress(OSError, RuntimeError):  # no more processes or threads are allowed
                while _free_cores.acquire(blocking=False):
                    self._cleanup.callback(_free_cores.release)
                    self._start_one()
        return self

    def __exit__(self, *error: object) -> None:
        self._cleanup.close()

    @property
    def blocks_ahead(self) -> int:
        """How many of the blocks ahead of the caller the workers have taken."""
        return len(self._claimed)

    def result_of(self, block: int) -> Result | None:
        """A block's result, if a worker delivers it. Ask for the blocks in order."""
        with self._lock:
            self._unclaimed = self._unclaimed[1:]
            result = self._claimed.pop(block, None)
        if result is None:
            return None
        while not wait([result], progress.POLL_SECONDS).done:
            progress.checkpoint()
        return result.result()

    def _start_one(self) -> None:
        process = _start_process()
        feeder = Thread(target=self._feed, args=(process,), daemon=True)
        self._cleanup.callback(process.wait)
        self._cleanup.callback(process.kill)
        feeder.start()

    def _feed(self, process: "subprocess.Popen[bytes]") -> None:
        result: Future[Result | None] = Future()
        # On any failure the caller does the block, and meets the error itself if it is real.
        with suppress(Exception), process:
            _ask(process, self._work)  # claim no block until the worker is ready
            while True:
                with self._lock:
                    if not self._unclaimed:
                        break
                    block, self._unclaimed = self._unclaimed[-1], self._unclaimed[:-1]
                    self._claimed[block] = result
                result.set_result(_ask(process, self._blocks[block]))
                result = Future()
        result.set_result(None)


class StoppableWorker(Generic[Block, Result]):
    """Runs a function that may never return in a process of its own, which can be killed.

    The process starts at the first question, and ends with this one. It answers `warm_up` first,
    so that slow imports do not count against a time limit.
    """

    def __init__(self, work: Callable[[Block], Result], warm_up: Block) -> None:
        self._work, self._warm_up = work, warm_up
        self._lock = Lock()
        self._process: subprocess.Popen[bytes] | None = None
        atexit.register(self._stop)

    def ask(self, question: Block, seconds: float) -> Result | None:
        """The function's result, or None if it takes longer than `seconds` or crashes."""
        with self._lock:
            if self._process is None:
                process = _start_process()
                _ask(process, self._work)
                _ask(process, self._warm_up)
                self._process = process
            timer = Timer(seconds, self._process.kill)
            timer.start()
            try:
                return cast(Result, _ask(self._process, question))
            except (EOFError, OSError):
                self._stop()
                return None
            finally:
                timer.cancel()

    def _stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:  # which closes its pipes
                process.kill()


def _start_process() -> "subprocess.Popen[bytes]":
    package_home = Path(__file__).parents[__name__.count(".")]
    search_path = os.pathsep.join(map(str, [*filter(None, sys.path), package_home]))
    return subprocess.Popen(
        # -P keeps the working folder's files from standing in for modules.
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": search_path, "OMP_NUM_THREADS": "1"},
    )


def _ask(process: "subprocess.Popen[bytes]", question: object) -> Any:
    assert process.stdin and process.stdout
    pickle.dump(question, process.stdin)
    process.stdin.flush()
    return pickle.load(process.stdout)


def serve() -> None:
    """A worker's whole life: it reads the work, and then answers each block with its result."""
    questions, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # a library's print must not get among the answers
    downloads.forbid_by_default()  # only the caller knows whose work this is
    work, result = pickle.load(questions), None
    with suppress(EOFError):  # the caller has finished, or died
        while True:
            pickle.dump(result, answers)
            answers.flush()
            result = work(pickle.load(questions))
