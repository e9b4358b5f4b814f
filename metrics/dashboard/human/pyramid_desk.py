"""The changes that the Pyramid tab makes to the user's pyramids."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from ... import Corpus, InputError
from ...core.corpus import Unit
from ...human import pyramid_edits as edits
from ...human.pyramid_store import Edit, edit_pyramids
from ...scorers.pyramid.method import Pyramid, Pyramids, Ticks
from ..identity import keeper
from ..loaded_corpus import loaded
from ..state import of_this_tab


@dataclass
class DeskState:
    fault: str = ""  # shown once
    suggesting: tuple[str, str] | None = None  # the key of a desk, and its system


@dataclass(frozen=True)
class Desk:
    """The summary being ticked, as it was drawn. Every change is saved at once."""

    corpus: Corpus
    pyramids: Pyramids
    segment: int
    system: str

    @property
    def pyramid(self) -> Pyramid:
        return self.pyramids.get(self.segment, Pyramid())

    @property
    def ticks(self) -> Ticks:
        return self.pyramid.ticks.get(self.system, Ticks())

    @property
    def key(self) -> str:
        return f"pyramid {self.corpus.text_fingerprint[:12]} {self.segment}"

    def store(self, uploaded: Pyramids) -> bool:
        return self._save(
            {at: partial(edits.with_upload, uploaded=each) for at, each in uploaded.items()}
        )

    def edit_units(self, before: Sequence[Unit], after: Sequence[Unit]) -> bool:
        return self._edit(lambda pyramid: edits.with_edited_units(pyramid, before, after))

    def toggle(self, number: str | int) -> None:
        text = self.pyramid.units[int(number)].text
        is_expressed = text not in self.ticks.expressed
        self._edit(lambda pyramid: edits.ticked(pyramid, self.system, text, is_expressed))

    def set_others(self, others: int) -> None:
        self._edit(lambda pyramid: edits.with_others(pyramid, self.system, others))

    def confirm(self) -> None:
        self._edit(lambda pyramid: edits.confirmed(pyramid, self.system))

    def take_suggestion(self, ticks: Ticks) -> None:
        self._edit(lambda pyramid: edits.with_given_ticks(pyramid, self.system, ticks))

    def _edit(self, edit: Edit) -> bool:
        return self._save({self.segment: edit})

    def _save(self, changes: Mapping[int, Edit]) -> bool:
        try:
            edit_pyramids(keeper(), self.corpus, changes, loaded().names)
        except InputError as error:
            of_this_tab(DeskState).fault = f"Not saved. {error}"
            return False
        return True
