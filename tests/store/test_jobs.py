import threading

from metrics.core import progress
from metrics.dashboard import jobs


def test_a_run_pauses_while_one_that_was_put_ahead_of_it_works(monkeypatch, reopen):
    slots, steps = {}, []
    monkeypatch.setattr(jobs, "_slots", lambda: slots)
    monkeypatch.setattr(jobs, "is_host", lambda: True)
    monkeypatch.setattr(jobs, "workspace", reopen)
    slow_may_go, urgent_may_go = threading.Event(), threading.Event()

    def work(name, may_go):
        may_go.wait(10)
        progress.checkpoint()
        steps.append(name)

    slow = jobs.start("slow", 1, lambda: work("slow", slow_may_go), 0)
    jobs.start("urgent", 1, lambda: work("urgent", urgent_may_go), 0, ahead_of="slow")
    slow_may_go.set()
    assert not slow.ended.wait(0.2)
    urgent_may_go.set()
    assert slow.ended.wait(10)
    assert steps == ["urgent", "slow"]
