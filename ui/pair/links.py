"""Addresses. A bundled example always has one; the user's own text gets one only on request.

?example=ID&metric=ID       a bundled example, with a metric's working open
?pair=TEXT                  URL-safe base64 of zlib of JSON with a "version"
"""

import base64
import json
import zlib
from urllib.parse import urlencode

import streamlit as st

from metrics import InputError
from metrics.corpus.model import Unit
from metrics.options import Value
from metrics.registry import METRICS

from ..frame import has_just_arrived, notes, say
from ..settings import offered_choices, user_settings
from ..state import keep
from .drafts import CANDIDATE_NAMES, Draft, Drafts, Example, addressable

_VERSION = 1
_LONGEST_LINK = 16_000  # servers and chat programs refuse longer addresses
_MOST_BYTES = 500_000


def packed(draft: Draft, settings: dict[str, Value]) -> str:
    document = {"version": _VERSION, "references": draft.references, "candidates": draft.candidates}
    about = {"source": draft.example.source, "units": draft.example.units, "settings": settings}
    data = json.dumps(document | about).encode()
    return base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")


def unpacked(text: str) -> Example:
    try:
        data = zlib.decompressobj().decompress(base64.urlsafe_b64decode(text + "=="), _MOST_BYTES)
        document = json.loads(data)
        if document["version"] != _VERSION:
            raise InputError("This link was made by a newer ScoreLens.")
        references, candidates = (
            [each + "" for each in document[side]] for side in ("references", "candidates")
        )
        settings = {key: _checked(key, value) for key, value in document["settings"].items()}
        source = document.get("source", "") + ""
        units = tuple(Unit(text + "", weight + 0) for text, weight in document.get("units", ()))
    except InputError:
        raise
    except (ValueError, zlib.error, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError("This link is damaged or cut short, so its text cannot be read.") from None
    candidates = candidates[: len(CANDIDATE_NAMES)]
    return Example(
        "link",
        "From a link",
        references or [""],
        candidates or [""],
        settings=settings,
        source=source,
        units=units,
    )


def _checked(key: str, given: object) -> Value:
    """A link is input from a page, so it can choose only what the settings menu offers."""
    owner, _, name = key.rpartition(".")
    option = METRICS[owner].options()[name]
    value = option.parse(key, given)
    if option.open_ended and value not in offered_choices(owner, name):
        raise InputError(f"This link asks for a model that this server does not offer ({key}).")
    return value


def follow_address(drafts: Drafts) -> None:
    """Opens what the address names, on arriving at the page.

    Later runs ignore it: the browser's copy lags behind, and would undo the user's last click.
    """
    if has_just_arrived():
        _open(drafts, st.query_params.to_dict())
    draft, fault = st.session_state.get(f"{drafts.page} address fault", (None, ""))
    if draft == drafts.current:
        say("error", fault)


def _open(drafts: Drafts, asked: dict[str, str]) -> None:
    try:
        if "pair" in asked:
            drafts.load(unpacked(asked["pair"]))
        elif (name := asked.get("example")) in (known := addressable(drafts.page)):
            drafts.show(known[name])
        elif name:
            raise InputError("There is no example at this address, so the usual one is shown.")
    except InputError as error:
        keep(f"{drafts.page} address fault", (drafts.current, str(error)))
    if asked.get("metric") in METRICS:
        drafts.pick_metric(asked["metric"])


def publish_address(drafts: Drafts) -> None:
    example, address = drafts.current.example, {}
    if example.id == "link" and "pair" in st.query_params:
        address["pair"] = st.query_params["pair"]
    elif example.id in addressable(drafts.page) and example != drafts.opening:
        address["example"] = example.id
    if drafts.metric != "bleu":
        address["metric"] = drafts.metric
    if address != st.query_params.to_dict():
        st.query_params.from_dict(address)


def copy_link_menu(drafts: Drafts) -> None:
    menu = st.popover("Copy link", key="link menu", on_change="rerun", size="small")
    place = menu.container(height=120, width=420, border=False)  # it is placed before it is filled
    if not menu.open:
        return
    draft = drafts.current
    query = {
        "pair": packed(draft, draft.example.settings | user_settings()),
        "metric": drafts.metric,
    }
    link = f"{st.context.url}?{urlencode(query)}"
    with place:
        if len(link) > _LONGEST_LINK:
            say("error", "This text is too long to fit in a link.")
        else:
            st.code(link, language=None)
            notes("The link holds the text and the settings, so whoever has it can read them.")
