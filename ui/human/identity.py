"""The secret by which a browser is known again, as an owner and as a rater, with no sign-in."""

import re
import secrets

import streamlit as st

from ..components import component
from ..state import keep, kept

_COOKIE = "scorelens_browser"
_SECRET = re.compile(r"[0-9a-f]{32}")


def browser_secret() -> str:
    return kept("browser", lambda: _valid(st.context.cookies.get(_COOKIE)) or secrets.token_hex(16))


def remember_browser() -> None:
    """Writes the cookie. If another tab has written one since this one connected, that one wins."""

    def adopt() -> None:
        if known := _valid(st.session_state["identity"].get("known")):
            keep("browser", known)

    st.html("<style>.st-key-identity { position: absolute; }</style>")
    data = {"name": _COOKIE, "secret": browser_secret()}
    component("identity")(key="identity", data=data, on_known_change=adopt)


def _valid(secret: object) -> str | None:
    return secret if isinstance(secret, str) and _SECRET.fullmatch(secret) else None
