"""A run's saved scores: each metric's rows for each system, so that no text is scored twice.

Rows are found by a hash of all the text that they depend on, and by the metric's settings, its
models and the scoring code. They can thus never stand beside other text.
"""

import io
import json
import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..cached_rows import metric_key
from ..core.corpus import Corpus
from ..engine import measure
from ..measurement import Measurement
from ..metric import Metric
from ..store.allowance import check_room
from ..store.database import StoreError
from ..store.provenance import hashed
from ..store.workspace import Workspace

_UNUSED_SECONDS = 24 * 3600  # rows of replaced text wait this long for an undo


@dataclass(frozen=True)
class _SystemRows:
    rows: Floats
    notes: dict[str, Flags]
    left_out: dict[str, Flags]
    # A segment that one system cannot be scored on is left out for all that were scored with it.
    needs_systems: list[str]


class SavedScores:
    """Measures a corpus as `engine.measure` does, and scores only what is not saved."""

    def __init__(self, workspace: Workspace, document: str, corpus: Corpus) -> None:
        self._workspace, self._corpus = workspace, corpus
        self._place = workspace.owner, document

    def measure(self, metrics: Sequence[Metric]) -> dict[str, Measurement]:
        corpus = self._corpus
        fitted = [metric.fitted_to(corpus) for metric in metrics]
        saved = {metric: self._load(metric) for metric in fitted}
        by_missing: dict[tuple[str, ...], list[Metric]] = {}
        for metric in fitted:
            missing = tuple(name for name in corpus.systems if name not in saved[metric])
            by_missing.setdefault(missing, []).append(metric)
        measured: dict[str, Measurement] = {}
        for missing, some in by_missing.items():
            fresh = measure(corpus.with_systems(missing), some) if missing else {}
            for metric in some:
                part = fresh.get(metric.card.id)
                measured[metric.card.id] = self._completed(metric, saved[metric], part)
        return {metric.card.id: measured[metric.card.id] for metric in fitted}

    def _completed(
        self, metric: Metric, saved: dict[str, _SystemRows], part: Measurement | None
    ) -> Measurement:
        fresh = self._save(part) if part else {}
        if part and not saved:
            return part
        if (known := saved | fresh).keys() == self._corpus.systems.keys():
            joined = _joined(metric, self._corpus, [known[name] for name in self._corpus.systems])
            if len(joined.scored_segments):
                return joined
        return measure(self._corpus, [metric])[metric.card.id]  # the engine gives the reason

    @cached_property
    def _texts(self) -> dict[str, str]:
        """By system, a hash of its outputs and of all that they are scored against."""
        corpus = self._corpus
        shared = hashed(corpus.reference_sets, corpus.sources, corpus.pool, repr(corpus.profile))
        return {name: hashed(shared, outputs) for name, outputs in corpus.systems.items()}

    def _load(self, metric: Metric) -> dict[str, _SystemRows]:
        if not metric.has_reusable_rows:
            return {}
        query = "SELECT data FROM scores WHERE (owner, document, texts, metric) = (?, ?, ?, ?)"
        found, key = {}, _metric_key(metric, self._corpus)
        for name, texts in self._texts.items():
            with suppress(StoreError, zlib.error, ValueError):  # then it is scored again
                for (data,) in self._workspace.database.rows(query, *self._place, texts, key):
                    rows = _unpacked(data)
                    if set(rows.needs_systems) <= set(self._texts.values()):
                        found[name] = rows
        return found

    def _save(self, part: Measurement) -> dict[str, _SystemRows]:
        if part.rows is None or not part.metric.has_reusable_rows:
            return {}
        names = list(part.corpus.systems)
        has_reference = np.array([bool(each) for each in part.corpus.references])
        is_entangled = any((flags & has_reference).any() for flags in part.left_out.values())
        if not part.metric.uses_references:
            is_entangled = bool(part.left_out)
        needed = [self._texts[name] for name in names] if is_entangled else []
        by_system = {
            name: _SystemRows(
                part.rows[at],
                {note: flags[at] for note, flags in part.notes.items() if flags[at].any()},
                dict(part.left_out),
                needed,
            )
            for at, name in enumerate(names)
        }
        with suppress(StoreError):  # scores can be computed again, so this loses nothing
            self._write(_metric_key(part.metric, self._corpus), by_system)
        return by_system

    def _write(self, metric: str, by_system: dict[str, _SystemRows]) -> None:
        database, now = self._workspace.database, time.time()
        if not database.rows("SELECT 1 FROM documents WHERE (owner, name) = (?, ?)", *self._place):
            return  # the run was deleted meanwhile, or could not be saved
        packed = {self._texts[name]: _packed(rows) for name, rows in by_system.items()}
        with database.transaction() as connection:
            connection.execute(
                "DELETE FROM scores WHERE (owner, document) = (?, ?) AND saved < ? "
                "AND texts NOT IN (SELECT value FROM json_each(?))",
                (*self._place, now - _UNUSED_SECONDS, json.dumps(list(self._texts.values()))),
            )
            if self._workspace.is_visitor:
                check_room(connection, self._workspace.owner, sum(map(len, packed.values())))
            connection.executemany(
                "INSERT OR REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?)",
                [(*self._place, texts, metric, now, data) for texts, data in packed.items()],
            )


def _joined(metric: Metric, corpus: Corpus, systems: list[_SystemRows]) -> Measurement:
    rows = np.stack([system.rows for system in systems])
    notes: dict[str, Flags] = {}
    left_out: dict[str, Flags] = {}
    for at, system in enumerate(systems):
        for note, flags in system.notes.items():
            notes.setdefault(note, np.zeros(rows.shape[:2], dtype=bool))[at] = flags
        for reason, flags in system.left_out.items():
            left_out[reason] = flags | left_out.get(reason, False)
            rows[:, flags] = 0
    reweigh = _late_reweigh(metric, corpus) if metric.has_corpus_weights else None
    return Measurement(metric, corpus, rows, None, notes, left_out, reweigh)


def _late_reweigh(metric: Metric, corpus: Corpus) -> Callable[[Ints], Floats]:
    """A subset's weights need the n-gram counts, which are not saved. They are made on demand."""

    @cache
    def measured() -> Measurement:
        return measure(corpus, [metric])[metric.card.id]

    return lambda segments: measured().rows_of(segments)


def _metric_key(metric: Metric, corpus: Corpus) -> str:
    units = corpus.units if metric.uses_units else None
    return hashed(metric_key(metric), units)


def _packed(system: _SystemRows) -> bytes:
    """A line of JSON, and then the arrays in NumPy's own format."""
    stream = io.BytesIO()
    heading = [list(system.notes), list(system.left_out), system.needs_systems]
    stream.write(json.dumps(heading).encode() + b"\n")
    for array in (system.rows, *system.notes.values(), *system.left_out.values()):
        np.save(stream, array, allow_pickle=False)
    return zlib.compress(stream.getvalue(), 1)


def _unpacked(data: bytes) -> _SystemRows:
    stream = io.BytesIO(zlib.decompress(data))
    notes, reasons, needs_systems = json.loads(stream.readline())
    rows = np.load(stream, allow_pickle=False)
    flags = [
        {text: np.load(stream, allow_pickle=False) for text in each} for each in (notes, reasons)
    ]
    return _SystemRows(rows, flags[0], flags[1], needs_systems)
