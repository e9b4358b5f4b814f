"""A keeper's content units and ticks, saved beside the studies.

Units are filed under a segment's id and references, and ticks under a system's name and output.
So both return in any corpus that has those texts, and never beside other texts. Where a function
takes `names`, it maps the names that systems have had to their present ones.
"""

import json
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import suppress

from ..core.corpus import Corpus, Unit
from ..scorers.pyramid.method import Pyramid, Pyramids, Ticks
from . import quota
from .database import reading, transaction
from .keepers import HOST, hashed

Edit = Callable[[Pyramid], Pyramid]
Names = Mapping[str, str]

_ROW_BYTES = 300  # its keys and indexes
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError)


def saved_pyramids(keeper: str, corpus: Corpus, names: Names | None = None) -> Pyramids:
    with transaction() as db:
        older = _from_format_1(db, keeper, corpus)
        saved = _read(db, keeper, corpus, names) | older
    return {segment: _shown(pyramid, corpus) for segment, pyramid in saved.items()}


def edit_pyramids(
    keeper: str, corpus: Corpus, edits: Mapping[int, Edit], names: Names | None = None
) -> None:
    """Applies each segment's edit to what is saved now, so that two tabs undo nothing."""
    expires = None if keeper == HOST else quota.expiry()
    with transaction() as db:
        older = _from_format_1(db, keeper, corpus)
        saved = _read(db, keeper, corpus, names)
        for segment, edit in edits.items():
            pyramid = saved.get(segment, Pyramid(corpus.units[segment] if corpus.units else ()))
            if segment in older:
                pyramid = Pyramid(older[segment].units, pyramid.ticks | older[segment].ticks)
            _write(
                db, keeper, corpus, segment, edit(pyramid), None if segment in older else expires
            )
        if expires:
            renewal = "UPDATE units SET expires = ? WHERE keeper = ? AND expires > ''"
            db.execute(renewal, (expires, hashed(keeper)))
            quota.check_units(db, hashed(keeper))


def has_pyramids(keeper: str) -> bool:
    query = (
        "SELECT 1 FROM units WHERE keeper = :who UNION SELECT 1 FROM pyramids WHERE browser = :who"
    )
    with reading() as db:
        return db.execute(query, {"who": hashed(keeper)}).fetchone() is not None


def _from_format_1(db: sqlite3.Connection, keeper: str, corpus: Corpus) -> Pyramids:
    """Moves what was filed under the whole corpus's fingerprint to its segments.

    Returns those that have to stay, because another corpus gave the segment a pyramid first.
    """
    query = "SELECT segment, pyramid FROM pyramids WHERE browser = ? AND corpus = ?"
    rows = db.execute(query, (hashed(keeper), corpus.text_fingerprint)).fetchall()
    taken = _read(db, keeper, corpus) if rows else {}
    staying = {}
    for segment, written in rows:
        with suppress(*_DAMAGE):
            if segment in taken:
                staying[segment] = _pyramid(written)
            else:
                _write(db, keeper, corpus, segment, _pyramid(written), None)
    return staying


def _read(
    db: sqlite3.Connection, keeper: str, corpus: Corpus, names: Names | None = None
) -> Pyramids:
    """The ticks of outputs that this corpus lacks stay under their digests."""
    query = "SELECT segment, digest, pyramid FROM units WHERE keeper = ?"
    rows = {
        (name, digest): written for name, digest, written in db.execute(query, (hashed(keeper),))
    }
    ids, found = {name for name, _ in rows}, {}
    names = names or {system: system for system in corpus.systems}
    for segment, name in enumerate(corpus.ids):
        if name in ids and (written := rows.get((name, _digest(*corpus.references[segment])))):
            systems = {
                _digest(old, corpus.systems[now][segment]): now for old, now in names.items()
            }
            with suppress(*_DAMAGE):  # one damaged row spoils no other
                found[segment] = _renamed(_pyramid(written), systems)
    return found


def _write(
    db: sqlite3.Connection,
    keeper: str,
    corpus: Corpus,
    segment: int,
    pyramid: Pyramid,
    expires: str | None,
) -> None:
    filed = _renamed(pyramid, _outputs(corpus, segment))
    ticks = {digest: vars(each) for digest, each in filed.ticks.items()}
    written = json.dumps({"units": filed.units, "ticks": ticks}, default=sorted)
    name, digest = corpus.ids[segment], _digest(*corpus.references[segment])
    size = len(written) + len(name.encode()) + _ROW_BYTES
    db.execute(
        "INSERT INTO units VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (keeper, segment, digest) "
        "DO UPDATE SET bytes = excluded.bytes, pyramid = excluded.pyramid",
        (hashed(keeper), name, digest, expires, size, written),
    )
    db.execute(
        "DELETE FROM pyramids WHERE browser = ? AND corpus = ? AND segment = ?",
        (hashed(keeper), corpus.text_fingerprint, segment),
    )


def _shown(pyramid: Pyramid, corpus: Corpus) -> Pyramid:
    """Without the ticks that are kept for absent systems and units, in case they come back."""
    texts = {unit.text for unit in pyramid.units}
    ticks = {
        system: Ticks(each.expressed & texts, each.others, each.automatic & texts)
        for system, each in pyramid.ticks.items()
        if system in corpus.systems
    }
    return Pyramid(pyramid.units, ticks)


def _outputs(corpus: Corpus, segment: int) -> dict[str, str]:
    return {system: _digest(system, texts[segment]) for system, texts in corpus.systems.items()}


def _digest(*texts: str) -> str:
    return hashed(json.dumps(texts))[:32]


def _renamed(pyramid: Pyramid, names: Mapping[str, str]) -> Pyramid:
    return Pyramid(
        pyramid.units, {names.get(key, key): each for key, each in pyramid.ticks.items()}
    )


def _pyramid(written: str) -> Pyramid:
    fields = json.loads(written)
    ticks = {
        system: Ticks(frozenset(each["expressed"]), each["others"], frozenset(each["automatic"]))
        for system, each in fields["ticks"].items()
    }
    return Pyramid(tuple(Unit(*each) for each in fields["units"]), ticks)
