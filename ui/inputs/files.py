"""Widgets that turn uploads and pasted text into files, and keep them across pages."""

import zlib
from collections.abc import Callable, Sequence
from pathlib import PurePath

import streamlit as st

from metrics.corpus.reading import TABLE_SUFFIXES
from metrics.corpus.table import File, Role

from ..frame import literal, notes, row
from ..state import keep, kept

Given = list[tuple[File, Role | None]]

_MOST_BOXES = 8


def key_of(given: Sequence[tuple[File, Role | None]]) -> str:
    """For widgets, because choices about one set of files must not carry over to the next."""
    return f"files {zlib.crc32(repr([(file.name, file.data[:200]) for file, _ in given]).encode())}"


def drop_zone(label: str, name: str, take: Callable[[list[File]], None]) -> None:
    """Hands its files to `take` and empties itself: Streamlit would forget them with the page."""
    turn = kept(f"{name} uploads", int)
    key = f"{name} upload {turn}"

    def dropped() -> None:
        keep(f"{name} uploads", turn + 1)
        take([File(each.name, each.getvalue()) for each in st.session_state[key]])

    st.file_uploader(
        label, accept_multiple_files=True, key=key, on_change=dropped,
        label_visibility="collapsed", width=240,
    )  # fmt: skip


def remove_file(files: dict[str, File], label: str) -> None:
    files.pop(label, None)


def file_chips(name: str, files: dict[str, File]) -> None:
    """A button for each file, which removes it."""
    for at, label in enumerate(files):
        st.button(
            literal(label), key=f"{name} remove {at}", icon=":material/close:", icon_position="right",
            on_click=remove_file, args=(files, label), help="Remove this file", size="small",
        )  # fmt: skip


def uploaded_files(name: str, hint: str) -> Given:
    files: dict[str, File] = kept(f"{name} files", dict)

    def take(fresh: list[File]) -> None:
        # Line files add up, so that they can come one at a time. A table stands alone.
        if any(
            PurePath(each.name).suffix.lower() in TABLE_SUFFIXES
            for each in [*fresh, *files.values()]
        ):
            files.clear()
        for file in fresh:
            is_twin = sum(each.name == file.name for each in fresh) > 1
            label = f"{len(files) + 1}/{file.name}" if is_twin else file.name
            files[label] = File(label, file.data)

    with row():
        drop_zone("Files", name, take)
        notes(*[hint] * (not files))
        file_chips(name, files)
    return [(file, None) for file in files.values()]


def pasted_text(label: str, key: str, file_name: str, placeholder: str) -> File:
    text = st.text_area(
        label, key=key, height=110, placeholder=placeholder, persist_state="session"
    )
    return File(file_name, text.encode(errors="replace"))


def pasted_lines() -> Given:
    """Every box that has text. The first of each kind is always there, so an empty one is named."""
    given: Given = []
    kinds = (("References", "references", Role.REFERENCE), ("System", "system", Role.OUTPUT))
    for column, (title, stem, role) in zip(st.columns(2), kinds, strict=True):
        boxes = kept(f"{stem} boxes", lambda: 1)
        with column:
            for number in range(1, boxes + 1):
                hint = "One segment a line. Click outside the box to score."
                file = pasted_text(
                    f"{title} {number}", f"paste {stem} {number}", f"{stem}-{number}.txt", hint
                )
                given += [(file, role)] * (number == 1 or bool(file.data.strip()))
            st.button(
                f"Add {'more references' if role == Role.REFERENCE else 'a system'}", icon=":material/add:",
                on_click=keep, args=(f"{stem} boxes", boxes + 1), disabled=boxes >= _MOST_BOXES, type="tertiary",
            )  # fmt: skip
    return given if any(file.data.strip() for file, _ in given) else []
