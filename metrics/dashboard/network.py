"""The addresses at which the dashboard's server can be reached."""

import os
from urllib.parse import urlsplit

import streamlit as st

from .streamlit_internals import network_address

EVERY_ADDRESS = ("0.0.0.0", "::")
ADDRESS_VARIABLE = "SCORELENS_ADDRESS"  # for a server behind a proxy, or with several networks
THIS_MACHINE_ONLY = ("localhost", "127.0.0.1", "::1")


def url_at(address: str) -> str:
    """The dashboard's first page under one of this machine's addresses. It ends with a slash."""
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    name = f"[{address}]" if ":" in address else address
    return f"{scheme}://{name}:{st.get_option('server.port')}{base_path()}/"


def base_path() -> str:
    """Empty, or the path under which Streamlit was told to serve, such as /lens."""
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"/{base}" if base else ""


def visitors_url() -> str | None:
    """Where other machines find the dashboard, or None if it is served to this one only."""
    if given := os.environ.get(ADDRESS_VARIABLE, "").strip().rstrip("/"):
        return f"{given}/" if "://" in given else f"http://{given}/"
    address = st.get_option("server.address") or EVERY_ADDRESS[0]
    if address in EVERY_ADDRESS:
        return url_at(network_address() or address)
    return None if address in THIS_MACHINE_ONLY else url_at(address)


def shareable_url() -> str:
    """This page's address, without parameters. While a room is served, it is never localhost."""
    own = urlsplit(st.context.url or "")._replace(query="", fragment="")
    if own.hostname in THIS_MACHINE_ONLY and (served := visitors_url()):
        return served + own.path.removeprefix(base_path()).lstrip("/")
    return own.geturl()
