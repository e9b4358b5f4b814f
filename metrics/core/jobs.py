"""Work in the background, with progress and cancel.

A page's scoring, a model's loading, the judge's requests and an install are each a `Job`.
"""

from collections.abc import Callable
from contextvars import copy_context
from threading import Event, Thread
from typing import Any, Generic, TypeVar, cast

from . import progress

T = TypeVar("T")

POLL_SECONDS = 0.1  # how often a thread that waits checks whether it has been cancelled


class Job(Generic[T]):
    """Runs a function in a thread of its own, with a copy of the caller's context variables.

    Once `ended` is set, the job has a `result` or an `error`, or neither if it was cancelled.
    With `delays_exit`, Python waits for the job before it exits.
    """

    def __init__(
        self, work: Callable[[], T], message: str = "Starting", *, delays_exit: bool = False
    ) -> None:
        self.status: tuple[str, float | None] = (message, None)  # then the work's last report
        self.result: T | None = None
        self.error: BaseException | None = None
        self.cancelled = Event()
        self.ended = Event()
        self._pauses: list[Event] = []
        Thread(target=copy_context().run, args=(self._run, work), daemon=not delays_exit).start()

    def cancel(self) -> None:
        """Stop the work at its next checkpoint."""
        self.cancelled.set()

    def pause_for(self, other: "Job[Any]") -> None:
        """Hold the work at its next checkpoint until a more urgent job has ended."""
        self._pauses.append(other.ended)

    def wait(self) -> T:
        """Return the result or raise the error, and meanwhile report the job's progress.

        If the caller is cancelled while it waits, the job goes on.
        """
        while not self.ended.wait(POLL_SECONDS):
            progress.report(*self.status)
        if self.error:
            raise self.error
        if self.cancelled.is_set():
            raise progress.Cancelled
        return cast(T, self.result)

    def _run(self, work: Callable[[], T]) -> None:
        try:
            with progress.watched_by(self._watch, self.status[0]):
                self.result = work()
        except progress.Cancelled:
            pass
        except BaseException as error:
            self.error = error
        finally:
            self.ended.set()

    def _watch(self, message: str, done: float | None) -> None:
        while self._pauses and not self.cancelled.is_set():
            if self._pauses[0].wait(POLL_SECONDS):
                del self._pauses[0]
        if self.cancelled.is_set():
            raise progress.Cancelled
        self.status = message, done


def run_cancellably(work: Callable[[], T], message: str) -> T:
    """Return work(), and let a cancel free the caller even during one long call to a library.

    `message` is reported until the work reports something itself.
    """
    if progress.current_watcher() is None:
        return work()
    # PyTorch aborts the process if Python exits during one of its calls.
    job = Job(work, message, delays_exit=True)
    try:
        return job.wait()
    finally:
        job.cancel()
