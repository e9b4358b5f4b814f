import threading

import pytest

from metrics.core import progress
from metrics.core.jobs import Job, run_cancellably


def cancel_at_once(message, done):
    raise progress.Cancelled


def test_waiting_passes_on_the_progress_and_returns_the_result():
    was_seen = threading.Event()

    def work():
        progress.report("Halfway", 0.5)
        return was_seen.wait(10)

    def watch(*status):
        if status == ("Halfway", 0.5):
            was_seen.set()

    with progress.watched_by(watch):
        assert Job(work).wait() is True


def test_waiting_raises_the_error_of_the_work():
    with pytest.raises(ZeroDivisionError):
        Job(lambda: 1 / 0).wait()


def test_a_cancelled_job_stops_at_its_next_checkpoint():
    may_go, steps = threading.Event(), []

    def work():
        may_go.wait(10)
        steps.append("before")
        progress.checkpoint()
        steps.append("after")

    job = Job(work)
    job.cancel()
    may_go.set()
    with pytest.raises(progress.Cancelled):
        job.wait()
    assert (steps, job.error) == (["before"], None)


def test_a_job_goes_on_when_whoever_waits_gives_up():
    may_go = threading.Event()
    job = Job(lambda: may_go.wait(10) and progress.checkpoint() is None)
    with progress.watched_by(cancel_at_once), pytest.raises(progress.Cancelled):
        job.wait()
    may_go.set()
    assert job.wait() is True


def test_a_cancel_frees_the_caller_during_a_call_with_no_checkpoint():
    may_go, has_returned = threading.Event(), threading.Event()
    with progress.watched_by(cancel_at_once), pytest.raises(progress.Cancelled):
        run_cancellably(lambda: (may_go.wait(10), has_returned.set()), "Waiting")
    assert not has_returned.is_set()
    may_go.set()
