"""Gets the replies to the judge's questions: from the cache, or by sending the missing ones.

A command or a program sends requests while it scores. On the dashboard, scoring only reads the
cache. Requests are sent there by a button that has stated their number and their destination.
"""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ...core.errors import NoScore
from ...core.wording import counted
from .cache import MOST_REPLIES, ReplyCache
from .questions import JudgeRequest
from .replies import JudgeReply
from .sending import Sending
from .server import NOT_NAMED, Server, named_server

MOST_REQUESTS = MOST_REPLIES // 2  # so that a run's replies all stay in the cache
NOT_ASKED = "The judge has not been asked about this text, so nothing was sent."

_MOST_ROUNDS = 3  # one more is needed each time that the server's model changes

_scoring_may_send = True


def forbid_sending_while_scoring() -> None:
    global _scoring_may_send
    _scoring_may_send = False


@dataclass(frozen=True)
class Backlog:
    """Some questions, and the cached replies to them."""

    server: Server
    cache: ReplyCache
    questions: list[JudgeRequest]
    replies: Mapping[JudgeRequest, JudgeReply]

    @property
    def unasked(self) -> list[JudgeRequest]:
        return [each for each in self.questions if each not in self.replies]

    @property
    def unanswered(self) -> list[JudgeRequest]:
        """The questions whose reply is a problem, and not an answer."""
        return [each for each, reply in self.replies.items() if reply.problem]

    @property
    def to_send(self) -> list[JudgeRequest]:
        """The unasked questions, then those worth a retry, so that a failing one holds up no other."""
        retries = [each for each, reply in self.replies.items() if not reply.is_final]
        return self.unasked + retries

    def sending(self, questions: list[JudgeRequest], models_seen: Iterable[str] = ()) -> Sending:
        """Make room in the cache, and prepare to send these questions. `Sending.run` sends them."""
        self.cache.make_room(self.server, self.questions, len(self.unasked))
        return Sending(self.server, self.cache, questions, set(models_seen))


def backlog_of(questions: Iterable[JudgeRequest], cache: ReplyCache) -> Backlog:
    """Look questions up in the cache. Raises NoScore if no server is named, or there are too many."""
    server = required_server()
    distinct: dict[JudgeRequest, None] = {}  # an ordered set
    for question in questions:
        distinct[question] = None
        if len(distinct) > MOST_REQUESTS:
            raise NoScore(
                f"The judge would need more than its limit of {MOST_REQUESTS:,} requests."
            )
    return Backlog(server, cache, list(distinct), cache.find(server, distinct))


def required_server() -> Server:
    if server := named_server():
        return server
    raise NoScore(NOT_NAMED)


def replies_to(
    questions: Iterable[JudgeRequest], only: ReplyCache | None
) -> Mapping[JudgeRequest, JudgeReply]:
    """Return a reply to each question, or raise NoScore.

    With `only`, the replies come from that cache and nothing is sent.
    """
    required_server()
    if only is None and not _scoring_may_send:
        raise NoScore(NOT_ASKED)
    backlog = backlog_of(questions, only or ReplyCache())
    if only is None and backlog.to_send:
        return _after_sending(backlog).replies
    if backlog.unasked:
        raise NoScore(NOT_ASKED)
    return backlog.replies


def _after_sending(backlog: Backlog) -> Backlog:
    """Sends what is left. Raises NoScore unless every question then has a reply."""
    to_send, models_seen = backlog.to_send, set[str]()
    for _ in range(_MOST_ROUNDS):
        _tell(f"sending {counted(len(to_send), 'request')} to {backlog.server.destination}.")
        sending = backlog.sending(to_send, models_seen)
        sending.run()
        backlog = backlog_of(backlog.questions, backlog.cache)
        if not backlog.unasked:
            return backlog
        if sending.fault or not sending.new_model:
            break
        _tell(sending.model_change)
        to_send, models_seen = backlog.unasked, sending.models_seen
    fault = sending.fault or "The model that answers at the judge's server keeps changing."
    if backlog.replies:
        left, total = len(backlog.to_send), counted(len(backlog.questions), "request")
        fault = f"{left:,} of {total} have no answer, and the next run sends those. {fault}"
    raise NoScore(fault)


def _tell(message: str) -> None:
    print(f"Judge: {message}", file=sys.stderr, flush=True)
