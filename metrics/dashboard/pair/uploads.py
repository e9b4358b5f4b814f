"""Files that are dropped on the editor. One text goes in a box, and many are offered to Corpus."""

import base64
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from ... import Corpus, InputError
from ...api.runs.model import Way
from ...core.file import File
from ...core.limits import CHARACTERS, refuse_beyond
from ...core.read_spec import FileSpec, ReadSpec
from ...core.wording import counted, listed
from ...reading.opened import TABLE_SUFFIXES, Format, Opened
from ...reading.read import read_files
from ...reading.table import Role
from ..frame import row, say
from ..runs import start_run
from ..state import of_this_tab
from .draft import Draft
from .drafts import Drafts
from .examples import CANDIDATE_NAMES

_MOST_LINES_OF_ONE_TEXT = 3
_MOST_BYTES_READ = 400_000  # a larger table is surely a corpus, and reading it would take a while
_ROLES = {"references": Role.REFERENCE, "candidates": Role.OUTPUT, "source": Role.SOURCE}


@dataclass(frozen=True)
class _Target:
    side: str  # "references", "candidates" or "source"
    at: int | None  # the box that it was dropped on, if any
    writer: str


@dataclass(frozen=True)
class _Held:
    """A file that may be a corpus."""

    file: File
    target: _Target
    contents: str  # such as "120 lines"
    text: str | None = None  # of a line file, which may also be one text


@dataclass
class _Inbox:
    held: dict[str, _Held] = field(default_factory=dict)  # by file name
    faults: list[str] = field(default_factory=list)

    def clear(self) -> None:
        self.held, self.faults = {}, []


def take_upload(drafts: Drafts, upload: dict[str, Any], has_roles: bool) -> None:
    """`upload` is the editor's message. A file that is too large to send comes without its data."""
    inbox = of_this_tab(_Inbox)
    inbox.faults = []
    target = _Target(upload["side"], upload["at"], str(upload["writer"]))
    for sent in upload["files"]:
        try:
            if sent["data"] is None:
                raise InputError(f"{sent['name']} is too large for Compare. Upload it on Corpus.")
            file = File(sent["name"], base64.b64decode(sent["data"]))
            if held := _take_file(drafts, file, target, has_roles):
                inbox.held[file.name] = held
        except InputError as error:
            inbox.faults.append(str(error))
        target = replace(target, at=None)  # further files get boxes of their own
    st.rerun()


def show_offer(drafts: Drafts, has_roles: bool) -> None:
    inbox = of_this_tab(_Inbox)
    say("error", *inbox.faults)
    held = list(inbox.held.values())
    if held:
        contents = listed(f"{each.file.name} has {each.contents}" for each in held)
        say("info", f"{contents}. Compare scores one segment, and Corpus scores many.")
    elif not inbox.faults:
        return
    with row():
        if held and st.button("Open in Corpus", type="primary", size="small"):
            _open_in_corpus(held)
            inbox.clear()
            st.switch_page("pages/corpus.py")
        if held and all(each.text and len(each.text) <= CHARACTERS for each in held):
            st.button(
                "Use as one text", on_click=_use_as_texts, args=(drafts, has_roles), size="small"
            )
        st.button("Dismiss", on_click=inbox.clear, type="tertiary", size="small")


def _take_file(drafts: Drafts, file: File, target: _Target, has_roles: bool) -> _Held | None:
    """Puts the file in the editor, unless it may be a corpus."""
    opened = Opened(file)
    if opened.format != Format.TEXT or opened.suffix in TABLE_SUFFIXES:
        if len(opened.data) > _MOST_BYTES_READ:
            return _Held(file, target, "many rows")
        corpus = None
        with suppress(InputError):
            corpus = read_files([file], ReadSpec((FileSpec(),), history=False))
        if corpus and len(corpus) == 1:
            drafts.take_over(_with_segment(drafts.current, corpus), target.writer)
            return None
        if corpus:
            return _Held(file, target, counted(len(corpus), "segment"))
        if opened.format != Format.JSON or opened.suffix in (".jsonl", ".ndjson"):
            return _Held(file, target, "rows of data")  # Corpus asks for the columns' roles
    text = opened.text.strip()
    if not text:
        raise InputError(f"{file.name} is empty.")
    lines = text.count("\n") + 1
    is_one_text = opened.format == Format.JSON or text.count("\n\n") * 10 > lines  # paragraphs
    is_one_text = is_one_text or lines <= _MOST_LINES_OF_ONE_TEXT
    is_source_of_a_corpus = target.side == "source" and of_this_tab(_Inbox).held
    if not is_one_text and (target.side != "source" or is_source_of_a_corpus or text[CHARACTERS:]):
        return _Held(file, target, counted(lines, "line"), text)
    refuse_beyond(CHARACTERS, len(text), file.name, "characters")
    drafts.take_over(_with_text(drafts.current, text, target, has_roles), target.writer)
    return None


def _use_as_texts(drafts: Drafts, has_roles: bool) -> None:
    inbox = of_this_tab(_Inbox)
    held = list(inbox.held.values())
    inbox.clear()
    try:
        for each in held:
            changed = _with_text(drafts.current, each.text or "", each.target, has_roles)
            drafts.take_over(changed, each.target.writer)
    except InputError as error:
        inbox.faults.append(str(error))


def _with_text(draft: Draft, text: str, target: _Target, has_roles: bool) -> Draft:
    """Dropped on a box, it replaces that text. Otherwise it joins the user's own, and the example's go."""
    side, at = target.side, target.at
    if side == "source":
        return replace(draft, own_source=text)
    texts: list[str] = list(getattr(draft, side))
    if at is not None and at < len(texts):
        texts[at] = text
    else:
        bad = [texts.pop()] if has_roles and side == "candidates" else []
        own = [each for each in texts if each.strip() and each not in getattr(draft.example, side)]
        texts = [*own, text, *bad]
    if side == "references":
        return replace(draft, references=texts)
    refuse_beyond(len(CANDIDATE_NAMES), len(texts), "With this file, the editor", "candidates")
    return replace(draft, candidates=texts)


def _with_segment(draft: Draft, corpus: Corpus) -> Draft:
    refuse_beyond(len(CANDIDATE_NAMES), len(corpus.systems), "For the editor, the file", "systems")
    return replace(
        draft,
        references=list(corpus.references[0]) or [""],
        candidates=[outputs[0] for outputs in corpus.systems.values()],
        own_source=corpus.sources[0] if corpus.sources else "",
    )


def _open_in_corpus(held: list[_Held]) -> None:
    inputs = start_run(Way.FILES, *(each.file for each in held)).inputs
    for stored, each in zip(inputs.files, held, strict=True):
        if each.text:  # a line file holds what its box does
            inputs.ask(stored.name, role=_ROLES[each.target.side])
