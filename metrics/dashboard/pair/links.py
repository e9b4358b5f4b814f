"""Addresses. The user's own text is in one only on request.

?example=ID&metric=ID       a bundled example, with a metric's working open
?draft=ID                   a saved text, which only its owner can open
?pair=TEXT&x100=1&all=1     URL-safe base64 of zlib of JSON with a "version"; the two switches
"""

import base64
import hashlib
import json
import zlib
from urllib.parse import urlencode

import streamlit as st

from ... import InputError
from ...core.corpus import Unit
from ...core.options import Value
from ...scorers.registry import METRICS
from ..address import asked_address, publish
from ..display import display
from ..frame import notes, say
from ..network import shareable_url
from ..settings import checked_setting
from ..state import latest
from .draft import Draft
from .drafts import Drafts
from .examples import CANDIDATE_NAMES, FROM_LINK, Example, addressable

_VERSION = 1
_LONGEST_LINK = 16_000  # servers and chat programs refuse longer addresses
_MOST_BYTES = 500_000
_SWITCH = {"1": True, "0": False}


def packed(draft: Draft, settings: dict[str, Value]) -> str:
    document = {"version": _VERSION, "references": draft.references, "candidates": draft.candidates}
    about = {"source": draft.source, "units": draft.example.units, "settings": settings}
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
        settings = {key: checked_setting(key, value) for key, value in document["settings"].items()}
        source = document.get("source", "") + ""
        units = tuple(Unit(text + "", weight + 0) for text, weight in document.get("units", ()))
    except InputError:
        raise
    except (ValueError, zlib.error, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError("This link is damaged or cut short, so its text cannot be read.") from None
    candidates = candidates[: len(CANDIDATE_NAMES)]
    return Example(
        FROM_LINK,
        "From a link",
        references or [""],
        candidates or [""],
        settings=settings,
        source=source,
        units=units,
    )


def follow_address(drafts: Drafts) -> None:
    """Opens what the address names, on arriving at the page."""
    # What was wrong with it is said until the text changes.
    try:
        _open(drafts, asked_address())
    except InputError as error:
        _faults(drafts).append(str(error))
    with st.container():
        say("error", *_faults(drafts)[-1:])


def _faults(drafts: Drafts) -> list[str]:
    return latest(f"{drafts.page} address faults", drafts.current, list)


def _open(drafts: Drafts, asked: dict[str, str]) -> None:
    if asked.get("metric") in METRICS:
        drafts.pick_metric(asked["metric"])
        drafts.choices.shows_working = True
    elif asked:
        drafts.pick_metric("bleu")
    if draft := drafts.find(asked.get("draft", "")):
        drafts.choices.draft = draft.id
    elif "pair" in asked:
        drafts.load(unpacked(asked["pair"]), hashlib.sha256(asked["pair"].encode()).hexdigest()[:8])
        shown = display()
        shown.x100 = _SWITCH.get(asked.get("x100", ""), shown.x100)
        shown.shows_all_metrics = _SWITCH.get(asked.get("all", ""), shown.shows_all_metrics)
    elif (name := asked.get("example")) in (known := addressable(drafts.page)):
        drafts.show(known[name])
    elif name:
        raise InputError("There is no example at this address, so the last text is shown.")
    elif "draft" in asked:
        raise InputError("The text at this address was deleted, or is someone else's.")


def publish_address(drafts: Drafts) -> None:
    draft = drafts.current
    example, is_bundled = draft.example, draft.example.id in addressable(drafts.page)
    is_as_linked = example.id == FROM_LINK and not draft.is_edited and "pair" in st.query_params
    needs_id = draft.is_edited or draft.before or not (is_bundled or is_as_linked)
    link = {} if is_as_linked else {"pair": None, "x100": None, "all": None}
    publish(
        example=example.id if is_bundled and example.id != drafts.opening.id else None,
        draft=draft.id if needs_id else None,
        metric=drafts.metric if drafts.metric != "bleu" else None,
        **link,
    )


def copy_link_menu(drafts: Drafts) -> None:
    menu = st.popover("Copy link", key="link menu", on_change="rerun", type="tertiary")
    place = menu.container(height=120, width=420, border=False)  # it is placed before it is filled
    if not menu.open:
        return
    draft = drafts.current
    query = {
        "pair": packed(draft, drafts.settings.chosen),
        "metric": drafts.metric,
        "x100": int(display().x100),
        "all": int(display().shows_all_metrics),
    }
    link = f"{shareable_url()}?{urlencode(query)}"
    with place:
        if len(link) > _LONGEST_LINK:
            say("error", "This text is too long to fit in a link.")
        else:
            st.code(link, language=None)
            notes("The link holds the text and the settings, so whoever has it can read them.")
