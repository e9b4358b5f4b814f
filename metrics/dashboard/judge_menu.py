"""The one way that a page sends text to a judge: a button under its destination and its count."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, TypeVar

import streamlit as st

from .. import Corpus, InputError
from ..core.errors import NoScore
from ..core.measurement import Measurement
from ..core.wording import counted, listed
from ..lab.cases import FailureCase
from ..lab.suite import SuiteResult, corpus_of, run_suite
from ..scorers.engine import measure
from ..scorers.judge import outbox
from ..scorers.judge.asking import Backlog, backlog_of
from ..scorers.judge.metric import Judge
from ..scorers.judge.questions import JudgeRequest, digest_of
from ..scorers.judge.rubrics import OWN
from ..scorers.judge.server import named_server
from . import jobs
from .frame import literal, notes, row, say
from .keeping import own_replies
from .settings import Settings, option_widget
from .templating import render

T = TypeVar("T")

_POLL_SECONDS = 0.4
_NOT_ASKED = "The judge has not read this text yet. “Ask the judge” says what it would be sent."
_TEXT_NAMES = {"A": "outputs", "B": "outputs", "output": "outputs", "source": "sources"}

_rated: ContextVar[frozenset[tuple[int, str]] | None] = ContextVar("rated", default=None)


@dataclass(frozen=True)
class JudgeProgress(Generic[T]):
    """How far the judge is with some work. There is a `result` once every request has a reply."""

    backlog: Backlog | None = None
    result: T | None = None
    reason: str = ""  # why it cannot be asked at all


@contextmanager
def judging_only(rated: frozenset[tuple[int, str]]) -> Iterator[None]:
    """Limit `judge_scores` to these outputs, each a (segment, text), inside the `with` block."""
    token = _rated.set(rated)
    try:
        yield
    finally:
        _rated.reset(token)


def judge_scores(
    key: str, settings: Settings, corpus: Corpus, even_unasked: bool = False
) -> dict[str, Measurement]:
    """Draws the menu if a server is named, and gives the judge's measurement once there is one."""
    if not named_server():
        return {}
    judge = replace(own_judge(settings), rated=_rated.get()).fitted_to(corpus)
    standing = judge_menu(
        key,
        settings,
        judge,
        corpus.fingerprint,
        partial(judge.questions, corpus),
        lambda: measure(corpus, [judge])["judge"],
    )
    if standing.result is None and not even_unasked:
        return {}
    unasked = Measurement(judge, corpus, reason=standing.reason or _NOT_ASKED)
    return {"judge": standing.result or unasked}


def judge_outcomes(settings: Settings, cases: tuple[FailureCase, ...]) -> dict[str, SuiteResult]:
    """Draw the menu if a server is named, and return the judge's outcome on the cases once known."""
    if not named_server():
        return {}
    judge = own_judge(settings).fitted_to(corpus_of(cases))
    questions = partial(judge.questions, corpus_of(cases))
    compute = partial(run_suite, cases, [judge])
    return judge_menu("grid", settings, judge, cases, questions, compute).result or {}


def own_judge(settings: Settings) -> Judge:
    """Return a judge that reads this user's saved replies and cannot send."""
    return replace(settings.judge(), only=own_replies())


def judge_menu(
    key: str,
    settings: Settings,
    judge: Judge,
    inputs: Hashable,
    questions: Callable[[], Iterable[JudgeRequest]],
    compute: Callable[[], T],
    label: str = "Ask the judge",
) -> JudgeProgress[T]:
    """Draws the menu and the progress. `compute` runs once all `questions` have a reply."""
    cache = own_replies()
    delivery = outbox.latest_delivery(cache)
    is_sending = delivery is not None and not delivery.job.ended.is_set()
    number = delivery.number if delivery else 0

    def work() -> JudgeProgress[T]:
        try:
            backlog = backlog_of(questions(), cache)
            return JudgeProgress(backlog, None if backlog.unasked else compute())
        except NoScore as refusal:
            return JudgeProgress(reason=str(refusal))

    with st.container(key=f"judge-{key}"), row(gap="small"):
        # A new key closes the menu once its requests are on their way.
        menu = st.popover(
            label, icon=":material/gavel:", key=f"judge {key} {number}", on_change="rerun"
        )
        # A menu is placed before it is filled, so it needs its size from the start.
        has_box = judge.rubric == OWN
        place = menu.container(width=380, height=380 if has_box else 240, border=False)
        # First, because a fragment that moves is a new one, and a click on the old Cancel is dropped.
        if delivery and is_sending:
            _follow(key, delivery)
        found = jobs.result_of(f"judge {key}", (judge, inputs, number, is_sending), work)
        standing = found or JudgeProgress[T]()
        if found and not is_sending:
            st.caption(literal(_status(standing, delivery)))
    if menu.open:
        with place:
            option_widget(settings, "judge.rubric", f"{key} rubric")
            if has_box:
                option_widget(settings, "judge.criteria", f"{key} criteria")
            if standing.backlog:
                _offer(key, standing.backlog, judge)
            elif has_box and not judge.criteria:
                st.button("Use this rubric")  # a box hands over its text when it is left
            elif standing.reason:
                say("info", standing.reason)
    return standing


def _status(standing: JudgeProgress[T], delivery: outbox.Delivery | None) -> str:
    if (backlog := standing.backlog) is None:
        return standing.reason
    total, left, model = len(backlog.questions), len(backlog.to_send), backlog.server.model
    if not backlog.unasked:
        if failed := len(backlog.unanswered):
            return f"{model} gave no usable answer to {failed:,} of {counted(total, 'request')}."
        return f"Judged by {model}."
    stopped = delivery.sending.model_change if delivery else ""
    if delivery and not delivery.sending.digests.isdisjoint(q.digest for q in backlog.to_send):
        stopped = (
            "Cancelled." if delivery.job.cancelled.is_set() else delivery.sending.fault or stopped
        )
    if backlog.replies:
        return f"{left:,} of {counted(total, 'request')} to go. {stopped}".strip()
    return stopped or "Not asked yet."


def _offer(key: str, backlog: Backlog, judge: Judge) -> None:
    server, questions = backlog.server, backlog.to_send or backlog.unanswered
    if not questions:
        notes(
            f"All of this has been answered by {server.destination}, so there is nothing to send."
        )
        return
    count = counted(len(questions), "request")
    texts = {_TEXT_NAMES.get(name, name) for each in questions for name, _ in each.texts}
    again = "" if backlog.unasked else " again"
    purpose = "by your rubric" if judge.rubric == OWN else judge.rubric
    if judge.rated is not None:
        texts = {"rated outputs" if name == "outputs" else name for name in texts}
    what = f"To judge {purpose}, this sends the {listed(sorted(texts))}{again}, in {count}, to"
    st.html(render("page.html", "judge_destination", what, server.destination))
    if refusal := outbox.why_not(server, backlog.cache, len(questions)):
        say("info", refusal)
        return
    # A click on a button that was drawn for other text or another rubric finds no such key.
    offered = digest_of(*(each.digest for each in questions))
    if st.button(f"Send {count}", type="primary", key=f"send {key} {offered}"):
        try:
            outbox.send(backlog, questions)
            st.rerun()
        except InputError as error:
            say("error", str(error))
    notes("Replies are kept. A request that fails is tried again.")


@st.fragment(run_every=_POLL_SECONDS)
def _follow(key: str, delivery: outbox.Delivery) -> None:
    if delivery.job.ended.is_set():
        st.rerun()
    with row():
        message, done = delivery.sending.status
        st.progress(done, f"{message}…")
        st.button("Cancel", key=f"cancel judge {key}", on_click=delivery.job.cancel)
