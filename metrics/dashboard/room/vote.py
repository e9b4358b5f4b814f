"""The vote on the projector: asking the room, the bars as they grow, and the reveal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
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
from ..display import display
from ..frame import notes, x100
from ..identity import keeper
from ..pair.drafts import Drafts
from ..pair.live import metrics_in_view
from ..scoring import (
    Store,
    ask_to_download,
    follow,
    ready_in,
    score_in_background,
    without_unapproved,
)
from ..state import latest, of_this_tab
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
_REVEALED = (
    "bleu",
    "chrf",
    "ter",
    "meteor",
    "rougeL",
    "correct",
    "bertscore",
    "meaning",
    "faithfulness",
)


@dataclass(frozen=True)
class _Reply:
    text: str
    votes: int
    share: float
    is_chosen: bool
    scores: list[tuple[str, bool]]  # each metric's score, and whether it puts this reply first


@dataclass
class _Shown:
    """The id of the vote that each page of this tab showed last."""

    by_page: dict[str, str] = field(default_factory=dict)


def show_with_room(drafts: Drafts, show_page: Callable[[], None]) -> None:
    """Show the page, or the vote in its place if one is open on the page's texts."""
    current = follow_vote(drafts)
    if current and isinstance(current.question, Poll):
        dock().place = None
        view = _show_reveal if current.is_revealed else _show_ballot
        view(current, current.question, drafts)
    else:
        dock().ask = lambda who: open_round(_poll(drafts), who)
        show_page()


def follow_vote(drafts: Drafts) -> Round | None:
    """Return the vote that is open on the page's texts. One that they have just left is closed."""
    if not leads_a_room():
        return None
    shown = of_this_tab(_Shown).by_page
    last = shown.pop(drafts.page, None)
    with faults_shown():
        current = current_round()
        if current is None or not isinstance(current.question, Poll):
            return None
        if _is_on_show(current.question, drafts):
            shown[drafts.page], dock().shows_the_vote = current.id, True
            return current
        if current.id == last:
            close_round(current, keeper())
            if not current.is_revealed:
                st.toast("The vote on the last text was closed. Asking it again keeps its votes.")
    return None


def ended_votes(drafts: Drafts) -> dict[str, int]:
    """End the voting on the page's texts, and return each reply's votes. With no vote, there are none."""
    current = follow_vote(drafts)
    if current and isinstance(poll := current.question, Poll):
        with faults_shown():
            if not current.is_revealed:
                reveal(current, keeper())
            return dict(zip(poll.replies, tally(current.id, poll), strict=True))
    return {}


def _poll(drafts: Drafts) -> Poll:
    draft = drafts.current
    draft.corpus()  # refuses a text that no metric could score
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
    display().guesses_first = False  # or closing the vote would hide the scores again
    corpus = poll.corpus()
    offered = metrics_in_view(drafts.settings.metrics(), corpus, drafts.metric, checks_source=False)
    revealed = (*_REVEALED, drafts.metric)
    wanted = [each for each in offered if each.card.id in revealed and each.card.judges_quality]
    metrics = without_unapproved(corpus, wanted)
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
        if not metrics:
            ask_to_download(corpus, wanted, "reveal")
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
