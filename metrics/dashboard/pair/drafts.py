"""A page's saved drafts, and which of them this tab shows."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import streamlit as st

from ...reports.markup import system_html
from ...store.database import StoreError
from ...store.documents import Document
from ..components import editor
from ..saved import chosen, saved, workspace
from ..settings import Settings, general_settings
from ..state import of_this_tab
from .draft import Before, Draft, RemovedBox
from .examples import CANDIDATE_NAMES, Example, addressable, examples
from .layouts import Cards, RowMarks

_MOST_UNEDITED = 20  # such as opened links; an edited draft is never dropped
_EDITORS_FIELDS = "id parent writer references candidates source edit turn".split()


@dataclass
class SavedDraft(Document):
    """Its name is the page and the draft's id. A bundled example has none until it is edited."""

    stored_as = "draft"
    draft: Draft | None = None
    changed: float = 0


@dataclass
class PairChoices(Document):
    stored_as = "pair"
    draft: str = ""
    metric: str = "bleu"  # the one whose working is shown
    fine: set[str] = field(default_factory=set)  # findings that are marked as fine
    fine_in: str = ""  # the revision that they were marked in
    finds_with_model: bool = False
    shows_working: bool = False
    shows_libraries: bool = False
    libraries_candidate: str = ""
    libraries_code: str = ""


@dataclass
class _Heard:
    """The last message from this tab's editor. Streamlit repeats it at every run."""

    message: Any = None


class Drafts:
    """Looking at another example, Reset and a second tab all leave an edited draft as it is."""

    def __init__(self, page: str) -> None:
        self.page = page
        self.choices = chosen(PairChoices, page)
        self._heard = of_this_tab(_Heard)

    @property
    def opening(self) -> Example:
        return next(iter(examples(self.page).values()))

    @property
    def current(self) -> Draft:
        return self.find(self.choices.draft) or Draft.of(self.opening, self.opening.id)

    @property
    def edited(self) -> list[Draft]:
        """The last changed first."""
        return [draft for draft in reversed(self._all()) if draft.is_edited]

    @property
    def settings(self) -> Settings:
        draft = self.current
        if draft.has_own_settings:
            return Settings(draft.own_settings)
        return replace(general_settings(), presets=draft.example.settings)

    @property
    def metric(self) -> str:
        return self.choices.metric

    def pick_metric(self, name: str) -> None:
        self.choices.metric = name

    def find(self, draft_id: str) -> Draft | None:
        if example := addressable(self.page).get(draft_id):
            return Draft.of(example, draft_id)
        name = f"{self.page}/{draft_id}"
        return saved(SavedDraft, name).draft if workspace().has(SavedDraft, name) else None

    def last_of(self, example: Example) -> Draft | None:
        """The example's latest draft, which is this tab's own if it has written one since a Reset."""
        writer = (self._heard.message or {}).get("writer")
        drafts = [each for each in self._all() if each.example.is_same_as(example)]
        own = [each for each in drafts if each.writer in ("", writer)]
        return (own or drafts)[-1] if drafts else None

    def show(self, example: Example) -> None:
        """As the user left it."""
        if last := self.last_of(example):
            self.choices.draft = last.id
        elif example.id in addressable(self.page):
            self.choices.draft = example.id
        else:
            self.load(example)

    def load(self, example: Example, draft_id: str = "") -> None:
        """Afresh."""
        earlier = self.find(draft_id)
        is_free = draft_id and not (earlier and earlier.is_edited)
        self._turn_to(Draft.of(example, draft_id if is_free else _new_id()))

    def reset(self) -> None:
        draft, general = self.current, general_settings().changed
        before = Before(draft.id, dict(general), self.metric)
        if not draft.is_edited and not general:  # a second click must not cost the way back
            before = draft.before or before
        self._turn_to(replace(Draft.of(draft.example, _new_id()), before=before))
        general.clear()
        self.pick_metric("bleu")

    def undo(self) -> None:
        if before := self.current.before:
            general_settings().changed.update(before.settings)
            self.pick_metric(before.metric)
            self._turn_to(replace(self.current, before=None))
            if draft := self.find(before.draft):
                self._turn_to(draft)

    def take_over(self, changed: Draft, writer: str) -> None:
        """For a change that the server makes on a tab's behalf. Undo brings back the text before."""
        before = Before(self.current.id, {}, self.metric)
        self._turn_to(
            replace(
                changed, id=_new_id(), parent="", writer=writer,
                edit=changed.edit + 1, turn=changed.turn + 1,
                own_settings=dict(changed.own_settings), before=before,
            )
        )  # fmt: skip

    def show_editor(
        self, layout: RowMarks | Cards, on_pick: Callable[[str], object] | None = None
    ) -> Any:
        """Show the editor, and return the files that were just dropped on it, if any."""
        draft = self.current
        fields = {name: getattr(draft, name) for name in _EDITORS_FIELDS}
        fields["removed"] = list(map(asdict, draft.removed))
        looks = [
            {"name": name, "html": system_html(name, at)} for at, name in enumerate(CANDIDATE_NAMES)
        ]
        key = f"{self.page} editor {workspace().era}"
        # The callback spares a run, but a restarted server has none and a busy one may skip it.
        data = {
            "draft": fields,
            "looks": looks,
            "cards" if isinstance(layout, Cards) else "rows": asdict(layout),
        }
        sent, upload = editor(data, key, self._receive, on_pick)
        if self._receive(sent) and not upload:
            st.rerun()
        return upload

    def _turn_to(self, draft: Draft) -> None:
        kept = saved(SavedDraft, f"{self.page}/{draft.id}")
        kept.draft, kept.changed, self.choices.draft = draft, time.time(), draft.id
        unedited = [each for each in self._all() if not each.is_edited]
        for each in unedited[:-_MOST_UNEDITED]:
            with suppress(StoreError):
                workspace().delete(f"{self.page}/{each.id}")

    def _all(self) -> list[Draft]:
        """The page's saved drafts, the last changed last."""
        names = [each for each in workspace().names(SavedDraft) if each.startswith(f"{self.page}/")]
        kept = sorted((saved(SavedDraft, name) for name in names), key=lambda each: each.changed)
        return [each.draft for each in kept if each.draft]

    def _receive(self, sent: Any) -> bool:
        """Takes the editor's text, if it is news about the draft on show."""
        if not sent or sent == self._heard.message:
            return False
        self._heard.message, draft = sent, self.current
        is_own = draft.writer == sent["writer"]
        if sent["id"] != draft.id and not (is_own and sent["id"] == draft.parent):
            return False
        if is_own and sent["turn"] <= draft.turn:
            return False
        if not is_own:
            draft = replace(
                draft, id=_new_id(), parent=draft.id, writer=str(sent["writer"]),
                own_settings=dict(draft.own_settings), before=None,
            )  # fmt: skip
        self._turn_to(
            replace(
                draft,
                references=list(map(str, sent["references"])),
                candidates=list(map(str, sent["candidates"])),
                own_source=str(sent.get("source", draft.source)),
                removed=tuple(
                    RemovedBox(str(each["side"]), int(each["at"]), str(each["text"]))
                    for each in sent["removed"]
                ),
                edit=int(sent["edit"]),
                turn=int(sent["turn"]),
            )
        )
        return True


def _new_id() -> str:
    return secrets.token_hex(4)
