"""The Guide's cards, made from the registry."""

import streamlit as st

from ..core.metric import Card
from ..scorers.registry import METRICS
from .display import display
from .frame import literal, row
from .guide_examples import PageLink, live_example
from .templating import render
from .widgets import Field, choose_view


def families() -> dict[str, list[Card]]:
    grouped: dict[str, list[Card]] = {}
    for kind in METRICS.values():
        grouped.setdefault(kind.card.family, []).append(kind.card)
    return grouped


def range_of(card: Card) -> str:
    bounds = {
        (True, True): f"{card.low} to {card.high}",
        (True, False): f"{card.low} and up",
        (False, True): f"Up to {card.high}",
        (False, False): "Unbounded",
    }[card.low is not None, card.high is not None]
    return f"{bounds}; {'higher' if card.higher_is_better else 'lower'} is better."


def show_families() -> None:
    """Show one family's cards, starting with the one that the page's address names."""
    grouped = families()
    family = choose_view(list(grouped), Field(display(), "guide_family"), "Family", as_pills=True)
    cards = sorted(grouped[family], key=lambda card: card.id != display().guide_metric)
    for start in range(0, len(cards), 2):
        for column, card in zip(st.columns(2), cards[start : start + 2], strict=False):
            with column.container(border=True, height="stretch"):
                show_card_title(card.name, live_example(card))
                st.html(render("guide.html", "card", card.idea, facts_of(card)))


def show_card_title(name: str, link: PageLink) -> None:
    with row():
        st.subheader(literal(name), anchor=False)
        st.page_link(
            link.page, label="Try it", icon=":material/play_arrow:", query_params=link.query
        )


def facts_of(card: Card) -> dict[str, str]:
    return {
        "Formula": card.formula,
        "Range": range_of(card),
        "Blind spots": card.blind_spots,
        "Here": card.departures,
        "Source": f"{card.citation}. Checked against {card.held_to}.",
    }
