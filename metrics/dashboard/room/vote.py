"""The vote on the projector: asking the room, the bars as they grow, and the reveal."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape

import streamlit as st

from ... import InputError
from ...core.measurement import Measurement
from ...core.wording import counted
from ...reports.markup import message_html
from ...reports.sheet import format_value, kind_of
from ...room.poll import Poll, agrees, favourites, leaders, outcome, poll_of
from ...room.rounds import Round, close_round, current_round, open_round, reveal
from ...room.votes import tally
from ..frame import notes, x100
from ..metric_choice import in_view
from ..pair.drafts import Drafts
from ..scoring import Store, follow, ready_in, score_in_background, without_unapproved
from ..state import latest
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

# Those that fit beside the bars. The page's own metric joins them.
_REVEALED = ("bleu", "chrf", "ter", "meteor", "rougeL", "bertscore", "meaning")


def show_with_room(drafts: Drafts, show_page: Callable[[], None]) -> None:
    """Shows the page, or in its place the vote that is open on its texts."""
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
        heading = (
            f'<div class="heading"><h2>Which reply is {best}?</h2>'
            f'<p class="count" role="status">{counted(sum(counts), "vote")}</p></div>'
        )
        screen(heading + _context_html(poll) + _table_html(poll, counts, []), "votes")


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
        screen(answer + _context_html(poll) + _table_html(poll, counts, scored), "votes")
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


def _context_html(poll: Poll) -> str:
    lines = [("Source", poll.source), *(("Reference", text) for text in poll.references)]
    return f'<div class="frame brief" role="group" aria-label="Question" tabindex="0">{texts_html(lines)}</div>'


def _table_html(poll: Poll, counts: list[int], measurements: Sequence[Measurement]) -> str:
    """A row for each reply: its text over its bar, then its scores once they are revealed."""
    rows = []
    for at, (reply, count) in enumerate(zip(poll.replies, counts, strict=True)):
        share = count / max(1, sum(counts))
        look = "bar chosen" if measurements and at in leaders(counts) else "bar"
        rows.append(
            f'<tr><th scope="row"><div class="reply"><b class="number">{at + 1}</b>'
            f'<p class="typed" dir="auto">{escape(reply)}</p>'
            f'<span class="track"><span class="{look}" style="width:{share:.1%}"></span></span>'
            f'<span class="votes"><b>{count:,}</b> <small>{share:.0%}</small></span></div></th>'
            f"{''.join(_score_html(each, at) for each in measurements)}</tr>"
        )
    head = foot = ""
    if measurements:
        titles = "".join(f'<th scope="col">{escape(m.metric.title)}</th>' for m in measurements)
        head = f'<thead><tr><th scope="col">The room\'s vote</th>{titles}</tr></thead>'
    if measurements and 0 < len(leaders(counts)) < len(counts):
        marks = "".join(
            '<td class="yes">✓ yes</td>' if agrees(each, counts) else '<td class="no">✗ no</td>'
            for each in measurements
        )
        foot = f'<tfoot><tr><th scope="row">Agrees with the room</th>{marks}</tr></tfoot>'
    return (
        '<div class="frame" role="group" aria-label="Replies" tabindex="0">'
        f'<table class="tally" aria-label="Votes">{head}<tbody>{"".join(rows)}</tbody>{foot}</table></div>'
    )


def _score_html(measurement: Measurement, reply: int) -> str:
    score = format_value(float(measurement.scores[reply]), kind_of(measurement.metric.card), x100())
    first = favourites(measurement)
    if reply in first and len(first) < len(measurement.scores):
        return f'<td class="first">★ {score}</td>'
    return f"<td>{score}</td>"
