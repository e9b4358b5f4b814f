"""What the room's views on the projector share: a live panel, and the way in for phones."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import streamlit as st
from markupsafe import Markup

from ... import InputError
from ...room.game import WAITING, Game, GameEntry
from ...room.rounds import Round, start_again
from ..components import component, pick_callback
from ..frame import say
from ..host import is_host
from ..identity import keeper
from ..network import visitors_url
from ..templating import render
from .routes import PATH

REFRESH_SECONDS = 0.5


def leads_a_room() -> bool:
    return visitors_url() is not None and is_host()


def screen(html: Markup, key: str, on_pick: Callable[[str], None] | None = None) -> None:
    """Show HTML. `on_pick` gets the data-pick of a button that was pressed."""
    component("room")(key=key, data={"html": html}, on_pick_change=pick_callback(key, on_pick))


def texts_html(named_texts: Iterable[tuple[str, str]]) -> Markup:
    """Draw each text beside its name. An empty one is left out."""
    texts = [(name, text) for name, text in named_texts if text]
    return render("room.html", "named_texts", texts)


def show_game_heading(game: Game, entries: Sequence[GameEntry]) -> None:
    waiting = sum(entry.standing == WAITING for entry in entries)
    count = f"{len(entries):,} sent, {waiting:,} waiting"
    heading = render("room.html", "heading", f"Fool {game.metric.label}", count)
    screen(heading + texts_html([("Reference", game.reference)]), "game")


def short_address() -> str:
    return f"{visitors_url()}{PATH}".removeprefix("http://")


def show_way_in() -> None:
    screen(_way_in_html(f"{visitors_url()}{PATH}"), "way in")


@cache
def _way_in_html(url: str) -> Markup:
    import segno  # only a served room needs it

    # Dark on light in both themes, since many scanners cannot read the reverse.
    svg = segno.make_qr(url, error="m").svg_inline(omitsize=True, dark="#000", light="#fff")
    host = url.removeprefix("http://").removesuffix(f"/{PATH}")
    return render("room.html", "way_in", url, Markup(svg), host, PATH)


def host_button(
    label: str, act: Callable[[str], object], is_main: bool = False, **look: Any
) -> None:
    """Show a button that calls `act` with this tab's owner, whom the store checks, and reruns."""
    look.setdefault("width", "stretch")
    if st.button(label, type="primary" if is_main else "secondary", **look):
        with faults_shown():
            act(keeper())
            st.rerun()


def start_again_menu(current: Round, things: str) -> None:
    with st.popover("Start again", width="stretch", key=f"start again {current.id}"):
        host_button(f"Delete the {things}", lambda who: start_again(current, who))


@contextmanager
def faults_shown() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        say("error", str(error))
