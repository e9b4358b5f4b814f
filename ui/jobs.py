"""Work in the background: it reports progress, can be cancelled, and outlives a change of page."""

import logging
import sys
import threading
import weakref
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from metrics import InputError, downloads, estimates, progress
from metrics.reports.estimate_sheet import estimate_sheet
from metrics.reports.markup import notes_html, table_html
from metrics.store import score_cache

from .components import panel
from .frame import literal, row, say, x100
from .host import is_host
from .saved import workspace
from .state import derived

T = TypeVar("T")

_POLL_SECONDS = 0.3
_PATIENCE_SECONDS = 0.4  # work that ends this soon never shows a progress bar

# NumPy lets go of the interpreter at each call, and by default waits 5 ms to get it back.
sys.setswitchinterval(0.001)
# A poll that is under way when its run ends is harmless, but Streamlit logs each one.
logging.getLogger("streamlit.runtime.app_session").addFilter(
    lambda record: "does not exist anymore" not in str(record.msg)
)


class Run(Generic[T]):
    """What a worker thread and the page share."""

    def __init__(self, work: Callable[[], T], after_drawing: bool) -> None:
        self.status: tuple[str, float | None] = ("Starting", None)
        self.estimates: dict[str, estimates.SampleEstimate] = {}  # the latest, by metric id
        self.result: T | None = None
        self.failure: str | None = None
        self.is_drawn = threading.Event()  # the browser has shown the page that started it
        self.cancelled = threading.Event()
        self.ended = threading.Event()
        self.waits_for: list[threading.Event] = []  # the ends of more urgent runs
        self._may_download, self._workspace = is_host(), workspace()
        if not after_drawing:
            self.is_drawn.set()
        threading.Thread(target=self._work, args=(work,), daemon=True).start()

    def _work(self, work: Callable[[], T]) -> None:
        score_cache.is_still_wanted.set(self._workspace.is_in_use)
        try:
            with (
                progress.watched_by(self._watch),
                estimates.told_to(lambda new: self.estimates.update({new.metric.card.id: new})),
                downloads.permission(self._may_download),
            ):
                while not self.is_drawn.wait(_POLL_SECONDS):
                    progress.checkpoint()
                self.result = work()
        except progress.Cancelled:
            pass
        except InputError as error:
            self.failure = str(error)
        except Exception as error:
            logging.getLogger(__name__).exception("Background work failed")
            self.failure = f"This could not be computed: {type(error).__name__}: {error}"
        finally:
            self.ended.set()

    def _watch(self, message: str, done: float | None) -> None:
        while self.waits_for and not self.cancelled.is_set():
            if self.waits_for[0].wait(_POLL_SECONDS):
                del self.waits_for[0]
        if self.cancelled.is_set():
            raise progress.Cancelled
        self.status = message, done


class _Job(Generic[T]):
    """The session's hold on a run. The run stops when it is replaced or the session goes."""

    def __init__(self, inputs: Hashable, run: Run[T]) -> None:
        self.inputs, self.run = inputs, run
        weakref.finalize(self, self.run.cancelled.set)


@dataclass
class _Jobs:
    by_slot: dict[str, _Job[Any]] = field(default_factory=dict)


def _jobs() -> dict[str, _Job[Any]]:
    return derived(_Jobs).by_slot


def start(
    slot: str,
    inputs: Hashable,
    work: Callable[[], T],
    patience: float = _PATIENCE_SECONDS,
    after_drawing: bool = False,
    ahead_of: str = "",
) -> Run[T]:
    """The slot's run for these inputs, begun if need be. `work` must not call Streamlit.

    With `after_drawing`, it waits until the browser first asks for its progress. The run in
    the slot `ahead_of` pauses for it, since two threads that take turns would both end late.
    """
    jobs = _jobs()
    job: _Job[T] | None = jobs.get(slot)
    if job is None or job.inputs != inputs:
        job = jobs[slot] = _Job(inputs, Run(work, after_drawing))
        if slower := jobs.get(ahead_of):
            slower.run.waits_for.append(job.run.ended)
        job.run.ended.wait(patience)
    return job.run


def forget(slot: str) -> None:
    _jobs().pop(slot, None)


def show_progress(
    slot: str, run: Run[T], has_news: Callable[[], bool] = bool, can_cancel: bool = True
) -> None:
    """Follows a run that has no result yet, and redraws the page when it ends or has news."""
    if run.cancelled.is_set():
        with row():
            st.caption("Cancelled.", width="content")
            st.button("Start again", key=f"restart {slot}", on_click=forget, args=(slot,))
    elif run.failure:
        say("error", run.failure)
    else:
        _poll(slot, run, has_news, can_cancel)


@st.fragment(run_every=_POLL_SECONDS)
def _poll(slot: str, run: Run[T], has_news: Callable[[], bool], can_cancel: bool) -> None:
    if (context := get_script_run_ctx()) and context.fragment_ids_this_run:
        run.is_drawn.set()
    if run.ended.is_set() or run.cancelled.is_set() or has_news():
        st.rerun()
    message, done = run.status
    with row():
        st.progress(min(1.0, done or 0.0), literal(f"{message}…"))
        if can_cancel:
            st.button("Cancel", key=f"cancel {slot}", on_click=run.cancelled.set)
    if so_far := list(run.estimates.values()):
        sheet = estimate_sheet(so_far, x100())
        html = table_html(sheet) + notes_html(sheet.notes)
        panel(html, f"estimates {slot}", table_height="9rem")


def result_of(slot: str, inputs: Hashable, work: Callable[[], T]) -> T | None:
    """The result if it is ready. Otherwise None, with the progress shown in its place."""
    run = start(slot, inputs, work)
    if (result := run.result) is None:
        show_progress(slot, run)
    return result
