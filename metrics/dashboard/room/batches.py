"""Runs the phones' waiting requests in one transaction, since each commit waits for the disk."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from starlette.concurrency import run_in_threadpool

from ... import InputError
from ...human.database import transaction


@dataclass
class _Job:
    work: Callable[[], Any]
    result: Any = None
    fault: Exception | None = None


class Batches:
    """One batch runs at a time, so the projector never waits behind more than one."""

    def __init__(self) -> None:
        self._waiting: list[_Job] = []
        self._turns = asyncio.Lock()

    async def run(self, work: Callable[[], Any]) -> Any:
        """Returns the work's result once its changes are on disk."""
        job, batch = _Job(work), self._waiting
        batch.append(job)
        async with self._turns:
            if batch is self._waiting:  # else an earlier request has run it
                self._waiting = []
                await run_in_threadpool(_run_together, batch)
        if job.fault:
            raise job.fault
        return job.result


def _run_together(batch: list[_Job]) -> None:
    try:
        with transaction():
            for job in batch:
                try:
                    job.result = job.work()
                except InputError as refusal:
                    job.fault = refusal
    except Exception as error:  # nothing was committed, so nobody may get a receipt
        for job in batch:
            job.fault = error
