"""The secret by which a browser is known again, as an owner and as a rater, with no sign-in."""

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass

import streamlit as st

from .. import InputError
from ..human import keepers
from .components import add_styles, component
from .host import is_host
from .state import of_this_tab

COOKIE = "scorelens_browser"
COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow
_SECRET = re.compile(r"[0-9a-f]{32}")


@dataclass
class _Browser:
    secret: str = ""


def browser_secret() -> str:
    browser = of_this_tab(_Browser)
    if not browser.secret:
        browser.secret = valid_secret(st.context.cookies.get(COOKIE)) or secrets.token_hex(16)
    return browser.secret


@dataclass
class _Handover:
    browser: str = ""  # whose older studies and units have been made the host's


def keeper() -> str:
    """Return the owner of this tab's studies and units. The host is one owner in every browser."""
    browser = browser_secret()
    if not is_host():
        return browser
    handover = of_this_tab(_Handover)
    if handover.browser != browser:
        with suppress(InputError):  # the caller meets the same fault, and shows it
            keepers.give_to_host(browser)
            handover.browser = browser
    return keepers.HOST


def forget_studies_and_units() -> None:
    """Delete the studies and units of this tab's user. Raise InputError if that fails."""
    for each in dict.fromkeys([keeper(), browser_secret()]):
        keepers.forget(each)


def remember_browser() -> None:
    """Writes the cookie. If another tab has written one since this one connected, that one wins."""

    def adopt() -> None:
        if known := valid_secret(st.session_state["identity"].get("known")):
            of_this_tab(_Browser).secret = known

    add_styles(".st-key-identity { position: absolute; }")
    data = {"name": COOKIE, "secret": browser_secret()}
    component("identity")(key="identity", data=data, on_known_change=adopt)


def valid_secret(secret: object) -> str | None:
    return secret if isinstance(secret, str) and _SECRET.fullmatch(secret) else None
