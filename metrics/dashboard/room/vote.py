"""The vote on the projector: asking the room, the bars as they grow, and the reveal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st
from markupsafe import Markup

from ... import InputError
from ...core.measurement import Measurement
from ...core.wording import counted
from ...reports.brief import brief_scores
from ...reports.markup import message_html
from ...room.poll import Poll, agrees, favourites, leaders, outcome, poll_of
from ...room.rounds import Round, close_round, current_round, open_round, reveal
from ...room.votes import tally
from ..frame import notes, x100
from ..metric_choice import in_view
from ..pair.drafts import Drafts
from ..scoring import Store, follow, ready_in, score_in_background, without_unapproved
from ..state import latest
from ..templating import render
from .dock import dock
from .screen import (
    REFRESH_SECONDS,
    faults_shown,
    host_button,
    leads_a_room,
    screen,
    show_way_in,
    start_again_menu,
    texts_html,
)

# The metrics that are revealed, with the page's own. More would not fit beside the bars.
_REVEALED = ("bleu", "chrf", "ter", "meteor", "rougeL", "bertscore", "meaning")


@dataclass(frozen=True)
class _Reply:
    text: str
    votes: int
    share: float
    is_chosen: bool
    scores: list[tuple[str, bool]]  # each metric's score, and whether it puts this reply first


def show_with_room(drafts: Drafts, show_page: Callable[[], None]) -> None:
    """Show the page, or the vote in its place if one is open on the page's texts."""
    if not leads_a_room():
        show_page()
        return
    current = None
    with faults_shown():
        current = current_round()
    if current and isinstance(current.question, Poll) and _is_on_show(current.question, drafts):
        dock().is_needed = dock().is_open = False  # by its end, the room has had the code
        view = _show_reveal if current.is_revealed else _show_ballot
        view(current, current.question, drafts)
    else:
        dock().ask = lambda who: open_round(_poll(drafts), who)
        show_page()


def _poll(drafts: Drafts) -> Poll:
    draft = drafts.current
    return poll_of(draft.references, draft.candidates, draft.source)


def _is_on_show(poll: Poll, drafts: Drafts) -> bool:
    try:
        return poll == _poll(drafts)
    except InputError:
        return False


def _show_ballot(current: Round, poll: Poll, drafts: Drafts) -> None:
    vote_side, room_side = st.columns([3, 1], gap="medium")
    with vote_side:
        _follow_votes(current, poll)
    with room_side:
        show_way_in()
        host_button("Reveal the metrics", partial(reveal, current), is_main=True)
        host_button("Close the vote", partial(close_round, current))
        start_again_menu(current, "votes")


@st.fragment(run_every=REFRESH_SECONDS)
def _follow_votes(current: Round, poll: Poll) -> None:
    with faults_shown():
        if current_round() != current:  # the host has moved on in another window
            st.rerun()
        counts = tally(current.id, poll)
        best = "better" if len(poll.replies) == 2 else "best"
        votes = counted(sum(counts), "vote")
        heading = render("room.html", "heading", f"Which reply is {best}?", votes)
        screen(heading + _vote_html(poll, counts, []), "votes")


def _show_reveal(current: Round, poll: Poll, drafts: Drafts) -> None:
    corpus = poll.corpus()
    offered = in_view(drafts.settings.metrics(), corpus, drafts.metric)
    wanted = [each for each in offered if each.card.id in (*_REVEALED, drafts.metric)]
    metrics = without_unapproved(corpus, [each for each in wanted if each.card.judges_quality])
    store: Store = latest("revealed scores", corpus.fingerprint, dict)
    run = score_in_background("reveal", store, corpus, metrics, patience=0.1)
    measured = ready_in(store, metrics)
    scored = [each for each in measured.values() if not each.reason]
    with faults_shown():
        counts = tally(current.id, poll)
        answer = message_html("answer", outcome(counts, scored))
        screen(answer + _vote_html(poll, counts, scored), "votes")
    note_side, again_side, close_side = st.columns([4, 1, 1])
    with note_side:
        notes(
            "★ marks a metric's first choice. A metric agrees if it stars only the room's choice.",
            *(f"{each.metric.label}: {each.reason}" for each in measured.values() if each.reason),
        )
        if len(measured) < len(metrics):
            follow("reveal", run, store, metrics, len(measured), can_cancel=False)
    with again_side:
        start_again_menu(current, "votes")
    with close_side:
        host_button("Close the vote", partial(close_round, current), is_main=True)


def _vote_html(poll: Poll, counts: list[int], revealed: Sequence[Measurement]) -> Markup:
    """Draw the question and the votes so far, with the scores of any metrics that are revealed."""
    context = [("Source", poll.source), *(("Reference", text) for text in poll.references)]
    chosen = leaders(counts) if revealed else []
    replies = [
        _Reply(
            poll.replies[reply],
            votes,
            share=votes / max(1, sum(counts)),
            is_chosen=reply in chosen,
            scores=[_score(measurement, reply) for measurement in revealed],
        )
        for reply, votes in enumerate(counts)
    ]
    has_preference = 0 < len(chosen) < len(counts)
    agreements = [agrees(each, counts) for each in revealed] if has_preference else []
    titles = [each.metric.title for each in revealed]
    return render("room.html", "vote", texts_html(context), replies, titles, agreements)


def _score(measurement: Measurement, reply: int) -> tuple[str, bool]:
    score = brief_scores(measurement.scores.tolist(), measurement.metric.card, x100())[reply]
    first = favourites(measurement)
    return score, reply in first and len(first) < len(measurement.scores)
