"""A tab's background jobs: each has a slot, shows its progress, and outlives a change of page."""

import logging
import threading
import weakref
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from .. import InputError
from ..core import downloads, progress
from ..core.jobs import Job
from ..store import score_cache
from .frame import literal, row, say
from .host import is_host
from .saved import workspace
from .state import derived
from .streamlit_internals import is_fragment_run

T = TypeVar("T")

_POLL_SECONDS = 0.3
_PATIENCE_SECONDS = 0.4  # work that ends this soon never shows a progress bar


class _Slot:
    """The tab's hold on a job, which is cancelled when its slot is refilled or the tab closes."""

    def __init__(self, inputs: Hashable, work: Callable[[], Any], after_drawing: bool) -> None:
        self.inputs = inputs
        self.is_drawn = is_drawn = threading.Event()  # the browser has shown the job's progress
        may_download, is_wanted = is_host(), workspace().is_in_use

        def work_for_this_user() -> Any:  # it must not refer to `self`, or that would never go
            while after_drawing and not is_drawn.wait(_POLL_SECONDS):
                progress.checkpoint()
            score_cache.is_still_wanted.set(is_wanted)
            with downloads.permission(may_download):
                return _logging_faults(work)

        self.job = Job(work_for_this_user)
        weakref.finalize(self, self.job.cancelled.set)


def _logging_faults(work: Callable[[], T]) -> T:
    """Return work(). Any error but one in the user's input is logged, and given a message."""
    try:
        return work()
    except InputError:
        raise
    except Exception as error:
        logging.getLogger(__name__).exception("Background work failed")
        raise InputError(f"This could not be computed: {type(error).__name__}: {error}") from None


@dataclass
class _Slots:
    by_name: dict[str, _Slot] = field(default_factory=dict)


def _slots() -> dict[str, _Slot]:
    return derived(_Slots).by_name


def start(
    slot: str,
    inputs: Hashable,
    work: Callable[[], T],
    patience: float = _PATIENCE_SECONDS,
    after_drawing: bool = False,
    ahead_of: str = "",
) -> Job[T]:
    """Return the slot's job, which starts anew whenever `inputs` change.

    `work` must not call Streamlit. The page waits for a new job for up to `patience` seconds.
    With `after_drawing`, the work waits until the browser has drawn the page. The job in the slot
    `ahead_of` pauses for this one, since two threads that take turns would both end late.
    """
    slots = _slots()
    held = slots.get(slot)
    if held is None or held.inputs != inputs:
        held = slots[slot] = _Slot(inputs, work, after_drawing)
        if slower := slots.get(ahead_of):
            slower.job.pause_for(held.job)
        held.job.ended.wait(patience)
    return held.job


def forget(slot: str) -> None:
    _slots().pop(slot, None)


def show_progress(
    slot: str, job: Job[T], has_news: Callable[[], bool] = bool, can_cancel: bool = True
) -> None:
    """Follow a job that has no result yet, and redraw the page when it ends or has news."""
    if job.cancelled.is_set():
        with row():
            st.caption("Cancelled.", width="content")
            st.button("Start again", key=f"restart {slot}", on_click=forget, args=(slot,))
    elif job.error:
        say("error", str(job.error))
    else:
        _poll(slot, job, has_news, can_cancel)


@st.fragment(run_every=_POLL_SECONDS)
def _poll(slot: str, job: Job[T], has_news: Callable[[], bool], can_cancel: bool) -> None:
    if is_fragment_run() and (held := _slots().get(slot)):
        held.is_drawn.set()
    if job.ended.is_set() or job.cancelled.is_set() or has_news():
        st.rerun()
    message, done = job.status
    with row():
        st.progress(min(1.0, done or 0.0), literal(f"{message}…"))
        if can_cancel:
            st.button("Cancel", key=f"cancel {slot}", on_click=job.cancel)


def result_of(slot: str, inputs: Hashable, work: Callable[[], T]) -> T | None:
    """The result if it is ready. Otherwise None, with the progress shown in its place."""
    job = start(slot, inputs, work)
    if (result := job.result) is None:
        show_progress(slot, job)
    return result
