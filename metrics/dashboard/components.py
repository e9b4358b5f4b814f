"""Custom components: a panel of server-made HTML, the live editor, and the means to make more."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from markupsafe import Markup

from ..reports.markup import all_assets, base_styles, report_asset
from .templating import render

_ASSETS = Path(__file__).parent / "assets"


@cache
def ui_asset(name: str) -> str:
    return (_ASSETS / name).read_text("utf-8")


def add_styles(css: str) -> None:
    """Add styles to the page. They are not escaped, so they must hold no user's text."""
    st.html(render("page.html", "style", css))


@st.cache_resource(show_spinner=False)
def component(name: str) -> Any:
    """Register the script and styles of this name in assets/, with those that it builds on."""
    styles, script = base_styles(), ""
    if name == "panel":
        styles, script = all_assets(".css"), all_assets(".js")
    elif name == "editor":
        styles += report_asset("highlight.css") + report_asset("findings.css")
        styles += ui_asset("marked_rows.css") + ui_asset("case_cards.css")
        script = (
            report_asset("highlight.js") + ui_asset("marked_rows.js") + ui_asset("case_cards.js")
        )
    return st.components.v2.component(
        f"scorelens_{name}",
        html=render("page.html", "component_root", name),
        css=styles + ui_asset(f"{name}.css") if (_ASSETS / f"{name}.css").exists() else None,
        js=script + "\n" + ui_asset(f"{name}.js"),
    )


def pick_callback(key: str, on_pick: Callable[[str], object] | None) -> Callable[[], None]:
    """Return a component's callback, which hands `on_pick` the data-pick of what was clicked."""

    def picked() -> None:
        if on_pick and (value := st.session_state[key].get("pick")) is not None:
            on_pick(str(value))

    return picked


def panel(
    html: Markup, key: str, on_pick: Callable[[str], None] | None = None, **style: str
) -> None:
    """Show HTML. `on_pick` gets the data-pick of what was clicked. `style` sets CSS variables."""
    variables = ";".join(f"--{name.replace('_', '-')}:{value}" for name, value in style.items())
    component("panel")(
        key=key, data={"html": html, "style": variables}, on_pick_change=pick_callback(key, on_pick)
    )


def editor(
    data: dict[str, Any],
    key: str,
    on_change: Callable[[Any], object],
    on_pick: Callable[[str], object] | None,
) -> tuple[Any, Any]:
    """Returns the last draft that the browser sent, and the files that it has just sent, if any."""

    def changed() -> None:
        on_change(st.session_state[key].get("draft"))

    # As text: Streamlit imports pandas to look at a list or a dict, which delays the first screen.
    sent = component("editor")(
        key=key,
        data={"json": json.dumps(data)},
        on_draft_change=changed,
        on_upload_change=bool,
        on_pick_change=pick_callback(key, on_pick),
    )
    return sent.get("draft"), sent.get("upload")
