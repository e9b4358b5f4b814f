"""The pyramids that a browser has built for a corpus, saved beside the studies."""

import json

from ..corpus.model import Corpus, Unit
from .database import transaction
from .pyramid import Pyramid, Pyramids, Ticks
from .store import hashed


def save_pyramids(browser: str, corpus: Corpus, pyramids: Pyramids) -> None:
    whose = hashed(browser), corpus.text_fingerprint
    rows = [(*whose, segment, _written(pyramid)) for segment, pyramid in pyramids.items()]
    with transaction() as db:
        db.executemany("INSERT OR REPLACE INTO pyramids VALUES (?, ?, ?, ?)", rows)


def saved_pyramids(browser: str, corpus: Corpus) -> Pyramids:
    with transaction() as db:
        query = "SELECT segment, pyramid FROM pyramids WHERE browser = ? AND corpus = ?"
        rows = db.execute(query, (hashed(browser), corpus.text_fingerprint))
        return {segment: _pyramid(written) for segment, written in rows}


def other_corpora_with_pyramids(browser: str, corpus: Corpus) -> int:
    with transaction() as db:
        query = "SELECT count(DISTINCT corpus) FROM pyramids WHERE browser = ? AND corpus != ?"
        return int(db.execute(query, (hashed(browser), corpus.text_fingerprint)).fetchone()[0])


def _written(pyramid: Pyramid) -> str:
    ticks = {system: vars(each) for system, each in pyramid.ticks.items()}
    return json.dumps({"units": pyramid.units, "ticks": ticks}, default=sorted)


def _pyramid(written: str) -> Pyramid:
    fields = json.loads(written)
    ticks = {
        system: Ticks(frozenset(each["expressed"]), each["others"], frozenset(each["automatic"]))
        for system, each in fields["ticks"].items()
    }
    return Pyramid(tuple(Unit(*each) for each in fields["units"]), ticks)
