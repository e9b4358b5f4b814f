"""The saved workspace, as one browser tab sees it.

`saved` gives what the user has made, with the changes of their other tabs. `chosen` gives what
this tab is looking at: it ignores other tabs, and a new tab starts from the latest choices.
"""

import hashlib
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import streamlit as st

from ..store.allowance import HOST
from ..store.workspace import WORKSPACE, D, Workspace
from .host import is_host
from .identity import browser_secret
from .state import of_this_tab

# A browser of the host's that has this cookie gets a workspace apart, as each browser test does.
PROFILE_COOKIE = "scorelens_profile"
RETRY_SECONDS = 2


@dataclass
class _Tab:
    workspace: Workspace | None = None
    retrying: threading.Thread | None = None


def workspace() -> Workspace:
    tab = of_this_tab(_Tab)
    return tab.workspace or _attach(tab)


def saved(kind: type[D], name: str = "") -> D:
    return workspace().document(kind, name)


def chosen(kind: type[D], name: str = "") -> D:
    return workspace().document(kind, name, follows_others=False)


@contextmanager
def saving() -> Iterator[None]:
    """Around a page: saves what the widgets' callbacks changed, and then what the page did."""
    tab = of_this_tab(_Tab)
    own = _attach(tab)
    own.save()
    own.refresh()
    try:
        yield
    finally:
        own.save()
        # A visitor's changes wait only in their open tab, or they could fill the server's memory.
        if own.fault and not own.is_visitor and not (tab.retrying and tab.retrying.is_alive()):
            tab.retrying = threading.Thread(target=_retry, args=(own,), daemon=True)
            tab.retrying.start()


def _retry(own: Workspace) -> None:
    """Saves once the disk has room, even if the tab has been closed by then."""
    while not own.is_saved:
        time.sleep(RETRY_SECONDS)
        own.save()


def _attach(tab: _Tab) -> Workspace:
    """Asked at each run, since a new visitor's tab may take over the secret of their first."""
    is_visitor = not is_host()
    if is_visitor:
        owner = _hashed(browser_secret())
    else:
        profile = st.context.cookies.get(PROFILE_COOKIE)
        owner = f"{HOST} {_hashed(profile)}" if profile else HOST
    if tab.workspace is None or tab.workspace.owner != owner:
        tab.workspace = Workspace(WORKSPACE.usual(), owner, is_visitor)
    return tab.workspace


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:32]
