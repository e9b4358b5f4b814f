"""A browser's pyramids for the loaded corpus, and the changes that the Pyramid tab makes to them."""

from dataclasses import dataclass, replace

from metrics import Corpus, InputError
from metrics.human.pyramid import (
    Pyramid,
    Pyramids,
    Ticks,
    pyramids_in,
    with_pyramids,
)
from metrics.human.pyramid_store import save_pyramids, saved_pyramids

from ..inputs.corpus import add_units
from ..loaded_corpus import loaded
from ..state import keep, kept
from .identity import browser_secret

FAULT = "pyramid fault"


def own_pyramids() -> Pyramids:
    """Restores those that were saved, and gives the loaded corpus their units."""
    corpus, browser = loaded().corpus, browser_secret()
    name = f"pyramids of {browser} {corpus.text_fingerprint}"
    pyramids = kept(name, lambda: pyramids_in(corpus) | saved_pyramids(browser, corpus))
    add_units(with_pyramids(corpus, pyramids))
    return pyramids


@dataclass(frozen=True)
class Desk:
    """The summary being ticked. Every change is saved at once."""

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

    def store(self, changed: Pyramids) -> None:
        self.pyramids.update(changed)
        try:
            save_pyramids(browser_secret(), self.corpus, changed)
        except InputError as error:
            keep(FAULT, f"This will be lost with a reload, so export it. {error}")

    def set_ticks(self, ticks: Ticks) -> None:
        changed = replace(self.pyramid, ticks=self.pyramid.ticks | {self.system: ticks})
        self.store({self.segment: changed})

    def toggle(self, number: str | int) -> None:
        text, ticks = self.pyramid.units[int(number)].text, self.ticks
        self.set_ticks(Ticks(ticks.expressed ^ {text}, ticks.others, ticks.automatic - {text}))
