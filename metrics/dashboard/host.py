"""Tells the host, who started ScoreLens, from its visitors.

While a room is served, only a key makes a browser the host's. On loopback alone, a browser on this
machine needs none.
"""

import os
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from urllib.parse import urlsplit

import streamlit as st

from ..store.atomic import write_atomically
from ..store.folder import data_folder, is_saving
from .network import visitors_url
from .state import of_this_tab

KEY_VARIABLE = "SCORELENS_HOST_KEY"
KEY_COOKIE = "scorelens_host"
_SECRET_FILE = "host-secret"
_LOOPBACK = {"localhost", "127.0.0.1", "::1", "::ffff:127.0.0.1"}
_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via")
_DEFAULT_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Connection:
    peer: str | None  # the other end's IP address; Streamlit gives None for loopback
    headers: Mapping[str, str]
    page_address: str  # as the browser's own script reports it


@dataclass(frozen=True)
class HostKeys:
    link: str  # in the host's link, until the server stops
    cookie: str  # in the host's browsers, which stay the host's through a restart

    def admits(self, key: str) -> bool:
        return _is_same(key, self.link) or _is_same(key, self.cookie)


@dataclass
class _Standing:
    is_host: bool = False


@cache
def host_keys() -> HostKeys | None:
    """None if this server needs no key: it serves no room, and was given none."""
    given = os.environ.get(KEY_VARIABLE)
    if not given and visitors_url() is None:
        return None
    return HostKeys(secrets.token_hex(16), given or _kept_secret())


def _kept_secret() -> str:
    """The data folder's secret, made at its first use. It lasts one launch if it cannot be saved."""
    path, secret = data_folder() / _SECRET_FILE, secrets.token_hex(16)
    if is_saving():
        with suppress(OSError, ValueError):
            if len(kept := path.read_text("ascii")) == len(secret):
                return kept
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, secret.encode(), 0o600)
    return secret


def is_host() -> bool:
    """Whether this tab is the host's. Call it from a page's thread, not from background work."""
    standing = of_this_tab(_Standing)
    headers = st.context.headers.to_dict()
    if not headers:  # a run that outlasts its connection keeps the last answer
        return standing.is_host
    if keys := host_keys():
        standing.is_host = _is_same(st.context.cookies.get(KEY_COOKIE, ""), keys.cookie)
    else:
        connection = Connection(st.context.ip_address, headers, st.context.url or "")
        standing.is_host = is_direct_and_local(connection, st.get_option("server.port"))
    return standing.is_host


def may_have_missed_the_link() -> bool:
    """Whether this tab lacks the key, but is at an address that only the host is likely to open."""
    return (
        host_keys() is not None and not is_host() and _place(st.context.url or "")[0] in _LOOPBACK
    )


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())


def is_direct_and_local(connection: Connection, port: int) -> bool:
    """Whether a browser on this machine opened the very address that the server listens on.

    A proxy on this machine also connects from loopback, and may rewrite Host and Origin. It
    cannot listen on the server's port, though, and the page's address shows where the browser went.
    """
    if connection.peer is not None and connection.peer not in _LOOPBACK:
        return False
    headers = {name.lower(): value for name, value in connection.headers.items()}
    if any(name.startswith(_PROXY_HEADERS) for name in headers):
        return False
    origin = headers.get("origin", "")
    requested = f"{origin.partition(':')[0]}://{headers.get('host', '')}"
    own_places = {(name, port) for name in _LOOPBACK}
    return all(_place(url) in own_places for url in (connection.page_address, origin, requested))


def _place(url: str) -> tuple[str | None, int | None]:
    try:
        parts = urlsplit(url)
        return parts.hostname, parts.port or _DEFAULT_PORTS.get(parts.scheme)
    except ValueError:
        return None, None
