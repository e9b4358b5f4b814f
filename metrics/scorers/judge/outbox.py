"""The dashboard's requests to the judge: one job for each person, and the visitors' allowance."""

import logging
import threading
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from ...core.errors import InputError
from ...core.jobs import Job
from .asking import Backlog
from .cache import ReplyCache
from .questions import JudgeRequest
from .sending import Sending
from .server import Server

_STOP_SECONDS = 10

_numbers = count(1)
_turns = threading.RLock()


@dataclass(eq=False)
class Delivery:
    """A run of requests, and the job that sends them. It outlives a reload of the page."""

    sending: Sending
    job: Job[None]
    number: int = field(default_factory=_numbers.__next__)


@dataclass
class _Outbox:
    latest: dict[ReplyCache, Delivery] = field(default_factory=dict)
    visitors_requests: int = 0  # sent, or about to be


_outbox = _Outbox()


def latest_delivery(cache: ReplyCache) -> Delivery | None:
    return _outbox.latest.get(cache)


def why_not(server: Server, cache: ReplyCache, requests: int) -> str:
    """Why this person may not send so many requests now. Empty if they may."""
    left = server.visitor_requests - _outbox.visitors_requests
    if cache.is_visitor and not server.visitor_requests:
        return "Only the host can ask the judge, unless ScoreLens is started with --judge-visitors."
    if (delivery := latest_delivery(cache)) and not delivery.job.ended.is_set():
        return "Your earlier requests are still under way."
    if cache.is_visitor and requests > left:
        return f"Of the {server.visitor_requests:,} requests that the host allows visitors, {left:,} are left."
    return ""


def send(backlog: Backlog, questions: list[JudgeRequest]) -> None:
    """Starts to send these of its questions, and no others. Raises InputError if it may not."""
    server, cache = backlog.server, backlog.cache
    # Another tab, or a command, may have had some of them answered since they were counted.
    known = cache.find(server, questions)
    questions = [each for each in questions if each not in known or known[each].problem]
    with _turns:
        if refusal := why_not(server, cache, len(questions)):
            raise InputError(refusal)
        sending = backlog.sending(questions)
        if cache.is_visitor:
            _outbox.visitors_requests += len(questions)
        _outbox.latest[cache] = Delivery(sending, Job(partial(_deliver, sending, cache)))


def _deliver(sending: Sending, cache: ReplyCache) -> None:
    try:
        sending.run()
    except Exception as error:
        logging.getLogger(__name__).error("Asking the judge failed: %s", type(error).__name__)
        sending.fault = f"The judge could not be asked: {type(error).__name__}."
    finally:
        with _turns:
            if cache.is_visitor:
                _outbox.visitors_requests -= sending.total - sending.begun


def forget_replies(cache: ReplyCache) -> None:
    """Stops this person's requests first, so that no reply comes in afterwards."""
    if delivery := _outbox.latest.pop(cache, None):
        delivery.job.cancel()
        delivery.job.ended.wait(_STOP_SECONDS)
    cache.forget()
