"""The Guide's cards, made from the registry."""

from html import escape

import streamlit as st

from metrics.metric import Card
from metrics.registry import METRICS

from .frame import literal, row

_EXAMPLE_BY_FAMILY = {
    "ROUGE": "summary",
    "Alignment": "synonyms",
    "Structure": "roles",
    "Entailment": "roles",
}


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


def show_cards(cards: list[Card]) -> None:
    for start in range(0, len(cards), 2):
        for column, card in zip(st.columns(2), cards[start : start + 2], strict=False):
            with column.container(border=True, height="stretch"):
                _show_card(card)


def _show_card(card: Card) -> None:
    with row():
        st.subheader(literal(card.name), anchor=False)
        if card.fewest_segments > 1 or card.id == "pyramid":
            st.page_link(
                "pages/rate.py" if card.id == "pyramid" else "pages/corpus.py",
                label="Try it",
                icon=":material/play_arrow:",
            )
        else:
            example = _EXAMPLE_BY_FAMILY.get(
                card.family, "synonyms" if card.needs_model else "ferry"
            )
            address = {"example": example, "metric": card.id}
            st.page_link(
                "pages/compare.py",
                label="Try it",
                icon=":material/play_arrow:",
                query_params=address,
            )
    facts = {
        "Formula": card.formula,
        "Range": range_of(card),
        "Blind spots": card.blind_spots,
        "Here": card.departures,
        "Source": f"{card.citation}. Checked against {card.held_to}.",
    }
    items = "".join(
        f"<dt>{name}</dt><dd>{escape(text)}</dd>" for name, text in facts.items() if text
    )
    st.html(f'<p class="idea">{escape(card.idea)}</p><dl class="facts">{items}</dl>')
