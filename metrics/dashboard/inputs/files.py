"""Widgets that put uploads and pasted text into a saved set of files."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

import streamlit as st
from rapidfuzz.distance import Postfix, Prefix
from streamlit.delta_generator import DeltaGenerator

from ...core.file import File
from ...core.wording import listed
from ...reading.opened import TABLE_SUFFIXES
from ...store.files import FileSet, StoredFile
from ..frame import literal, notes, row, say
from ..saved import workspace
from ..state import of_this_tab
from ..streamlit_internals import discard_uploads
from ..widgets import Field, box, menu

PASTE_HINT = "It is scored when you pause."

_SMALL_LOSS = 20  # characters; an edit that deletes no more is typing, and makes no step to undo
_MOST_CHIPS, _LATEST_CHIPS = 6, 2


@dataclass
class _Widgets:
    # Each drop zone's key. A new one empties it, also of an upload that a restart cut short.
    zones: dict[str, str] = field(default_factory=dict)
    boxes: dict[str, int] = field(default_factory=dict)


def drop_zone(label: str, name: str, take: Callable[[list[File]], object]) -> None:
    """Hands its files to `take` and empties itself: Streamlit would forget them with the page."""
    zones = of_this_tab(_Widgets).zones
    key = zones.setdefault(name, f"{name} upload {secrets.token_hex(4)}")
    dropped = st.file_uploader(
        label, accept_multiple_files=True, key=key, label_visibility="collapsed", width=240
    )
    if dropped:  # not in a callback, which a busy server may skip
        take([File(each.name, each.getvalue()) for each in dropped])
        del zones[name]
        discard_uploads([each.file_id for each in dropped])
        st.rerun()


def add_files(held: FileSet, fresh: Sequence[File], joins_tables: bool = True) -> list[StoredFile]:
    """Files add up, so that they can come one at a time. Returns them as the set has named them."""
    stored = [workspace().put(file) for file in fresh]
    names = [file.name.lower().removesuffix(".gz") for file in (*held.files, *stored)]
    if joins_tables or not {PurePath(name).suffix for name in names} & TABLE_SUFFIXES:
        return held.add(*stored)
    alone = FileSet().add(*stored)
    held.change_to(tuple(alone), f"replacing {listed((file.name for file in held.files), 2)}")
    return alone


def file_chips(name: str, held: FileSet) -> None:
    """A button for each file, which removes it. Of many files, the earlier ones are in a menu."""
    files = held.files
    if len(files) > _MOST_CHIPS:
        earlier, files = files[:-_LATEST_CHIPS], files[-_LATEST_CHIPS:]
        with st.popover(f"{len(earlier):,} earlier files", type="tertiary"):
            titles = {"": "Choose a file"} | {file.name: file.name for file in earlier}
            menu("Remove a file", f"{name} remove earlier", titles, "", held.remove, width=280)
    for file in files:
        st.button(
            literal(file.name), key=f"{name} remove {file.key}", icon=":material/close:",
            icon_position="right", on_click=held.remove, args=(file.name,), help="Remove this file",
            size="small",
        )  # fmt: skip
    undo_button(name, held)


def undo_button(name: str, held: FileSet) -> None:
    if held.history:
        about = literal(f"Undo {held.history[-1].change}.")
        st.button("Undo", key=f"{name} undo", on_click=held.undo, type="tertiary", help=about)


def upload_row(name: str, held: FileSet, hint: str, joins_tables: bool = False) -> DeltaGenerator:
    """Returns the row, for more buttons."""
    with (place := row()):
        drop_zone("Files", name, lambda fresh: add_files(held, fresh, joins_tables))
        if not held.files:
            notes(hint)
        file_chips(name, held)
        if len(held.files) > 2:
            st.button(
                "Remove all", key=f"{name} clear", type="tertiary", on_click=held.change_to,
                args=((), "removing all files"),
            )  # fmt: skip
    offer_to_replace(name, held)
    return place


def offer_to_replace(name: str, held: FileSet) -> None:
    """For files that were kept beside earlier ones of the same name."""
    if held.namesakes:
        earlier, later = listed(held.namesakes.values(), 2), listed(held.namesakes, 2)
        with row(key=f"namesakes-{name}"):
            say("info", f"You already had {earlier}, and now have {later} too.")
            label = "Replace the earlier " + ("one" if len(held.namesakes) == 1 else "ones")
            st.button(label, key=f"{name} replace", on_click=held.replace_namesakes, type="primary")
            st.button("Keep both", key=f"{name} keep both", on_click=held.namesakes.clear)


def text_of(held: FileSet, file_name: str) -> str:
    stored = held.named(file_name)
    return workspace().file(stored).data.decode() if stored else ""


def pasted_text(
    label: str, name: str, held: FileSet, file_name: str, hint: str
) -> StoredFile | None:
    """A box whose text is a file of the set, unless it is blank."""
    before = text_of(held, file_name)

    def store(text: str) -> None:
        held.is_pasted = True
        files = tuple(file for file in held.files if file.name != file_name)
        if text.strip():
            files = held.with_replaced(
                workspace().put(File(file_name, text.encode(errors="replace")))
            )
        kept = Prefix.similarity(before, text) + Postfix.similarity(before, text)
        if len(before) - kept > _SMALL_LOSS:
            held.change_to(files, f"the change to {label}")
        else:
            held.files = files

    box(
        st.text_area,
        label,
        f"pasted {name} {file_name}",
        before,
        store,
        height=110,
        placeholder=hint,
    )
    return held.named(file_name)


def box_count(name: str, held: FileSet, file_names: Sequence[str]) -> Field:
    """How many of these boxes to show: as many as were asked for, and all that have text."""
    boxes = of_this_tab(_Widgets).boxes
    filled = [number for number, each in enumerate(file_names, 1) if held.named(each)]
    boxes[name] = max([boxes.get(name, 1), *filled])
    return Field(boxes, name)
