"""Sends many questions at once, caches each reply as it comes, and can be cancelled."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import islice
from typing import TYPE_CHECKING

from ...core import progress
from .cache import ReplyCache
from .questions import JudgeRequest
from .replies import CUT_OFF, JudgeReply
from .server import Server

if TYPE_CHECKING:
    from .client import Client

MOST_FAILURES_IN_A_ROW = 8

_POLL_SECONDS = 0.05


class Sending:
    """One run of requests. `fault` says why it stopped early, if it did.

    `models_seen` has the models that answered before it, and gains those that answer in it.
    """

    def __init__(
        self,
        server: Server,
        cache: ReplyCache,
        questions: Sequence[JudgeRequest],
        models_seen: set[str],
    ) -> None:
        self.server, self.total = server, len(questions)
        self.digests = {each.digest for each in questions}
        self.begun = self.answered = self.failed = 0
        self.fault = ""
        self._served = cache.served_models(server)
        self.models_seen = models_seen | self._served
        self.new_model = ""  # one that has taken the place of another
        self._cache, self._waiting = cache, iter(questions)
        self._failures_in_a_row = 0
        self._is_stopped = threading.Event()

    @property
    def status(self) -> tuple[str, float]:
        failed = f", and {self.failed:,} failed" if self.failed else ""
        done = self.answered / max(1, self.total)
        return f"The judge has answered {self.answered:,} of {self.total:,}{failed}", done

    def run(self) -> None:
        """Reports progress until it is done. Cancelling it drops the requests under way."""
        import asyncio  # late: slow to import

        # A thread of its own, since a notebook's already has an event loop.
        with ThreadPoolExecutor(1) as thread:
            work = thread.submit(lambda: asyncio.run(self._send_until_stopped()))
            try:
                while wait([work], _POLL_SECONDS).not_done:
                    progress.report(*self.status)
            finally:
                self._is_stopped.set()
                self._waiting = iter(())  # to let go of the texts
        work.result()

    @property
    def model_change(self) -> str:
        """A sentence on why cached replies have to be asked for again, or "" if they do not."""
        if not self.new_model:
            return ""
        return f"The server now answers with {self.new_model}, so its older replies do not count."

    async def _send_until_stopped(self) -> None:
        import asyncio

        from .client import Client  # late: slow to import

        client, waiting = Client(self.server), self._waiting

        async def send_all() -> None:
            # The first goes alone, so that a wrong address, model or key costs one request.
            await self._send(client, islice(waiting, 1))
            await asyncio.gather(
                *(self._send(client, waiting) for _ in range(self.server.concurrency))
            )

        task = asyncio.create_task(send_all())
        try:
            while not (task.done() or self._is_stopped.is_set()):
                await asyncio.wait([task], timeout=_POLL_SECONDS)
            task.cancel()
            await asyncio.wait([task])
            if not task.cancelled():
                task.result()
        finally:
            await client.close()

    async def _send(self, client: "Client", waiting: Iterator[JudgeRequest]) -> None:
        from .client import Unusable

        for question in waiting:
            if self.fault or self._is_stopped.is_set():
                return
            self.begun += 1
            try:
                reply = await client.ask(question)
            except Unusable as error:
                self.fault = str(error).strip()
                return
            self._note_model(reply.model)
            self._cache.keep(self.server, question, reply)
            self._count(reply)

    def _note_model(self, model: str) -> None:
        """Record which model answered. A new one makes the cached replies of the old one invalid."""
        if not model or model in self._served:
            return
        if model in self.models_seen:
            # A model that comes back was not replaced: the server shares its work among several.
            self._served, self.new_model = set(self.models_seen), ""
        else:
            self._served = {model}
            self.new_model = model if self.models_seen else ""  # the first replaces no other
            self.models_seen.add(model)
        self._cache.set_served_models(self.server, self._served)

    def _count(self, reply: JudgeReply) -> None:
        """Count a reply, and stop the run after too many failures in a row."""
        if reply.is_failure:
            self.failed += 1
        else:
            self.answered += 1
        # A model that spends all its tokens on thinking will do so for the rest too.
        has_failed = reply.is_failure or reply.problem == CUT_OFF
        self._failures_in_a_row = self._failures_in_a_row + 1 if has_failed else 0
        if self._failures_in_a_row >= MOST_FAILURES_IN_A_ROW:
            self.fault = f"{MOST_FAILURES_IN_A_ROW} requests in a row failed. {reply.said}"
