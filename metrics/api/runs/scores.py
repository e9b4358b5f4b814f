"""Measures a run's corpus, and scores only the systems that the score cache does not have.

A system's rows are found by a hash of all the text that they depend on, and of the metric's
settings, its models and the scoring code. They can thus never stand beside other text.
"""

import io
import json
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from ...core.arrays import Flags, Floats, Ints
from ...core.corpus import Corpus
from ...core.measurement import Measurement
from ...core.metric import Metric
from ...scorers.cached_rows import is_cached_by_output, metric_key
from ...scorers.engine import measure
from ...store.provenance import hashed
from ...store.score_cache import cache_in_memory, usual_cache


@dataclass(frozen=True)
class _SystemRows:
    rows: Floats
    notes: dict[str, Flags]
    left_out: dict[str, Flags]
    # A segment that one system cannot be scored on is left out for all that were scored with it.
    needs_systems: list[str]


class SavedScores:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._cache = corpus, usual_cache() or cache_in_memory()

    def measure(self, metrics: Sequence[Metric]) -> dict[str, Measurement]:
        """Gives what `engine.measure` gives."""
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
        return {name: hashed(shared, outputs)[:32] for name, outputs in corpus.systems.items()}

    def _keys(self, metric: Metric) -> dict[str, bytes]:
        shared = hashed(metric_key(metric), self._corpus.units if metric.uses_units else None)
        return {name: bytes.fromhex(hashed(shared, texts)) for name, texts in self._texts.items()}

    def _load(self, metric: Metric) -> dict[str, _SystemRows]:
        if not _is_cached_by_system(metric):
            return {}
        keys, present = self._keys(metric), set(self._texts.values())
        entries = self._cache.get(keys.values())
        found = {name: _unpacked(entries[key]) for name, key in keys.items() if key in entries}
        return {name: rows for name, rows in found.items() if set(rows.needs_systems) <= present}

    def _save(self, part: Measurement) -> dict[str, _SystemRows]:
        if part.rows is None or not _is_cached_by_system(part.metric):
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
        keys = self._keys(part.metric)
        self._cache.put({keys[name]: _packed(rows) for name, rows in by_system.items()})
        return by_system


def measure_with_cache(corpus: Corpus, metrics: Sequence[Metric]) -> dict[str, Measurement]:
    return SavedScores(corpus).measure(metrics)


def _is_cached_by_system(metric: Metric) -> bool:
    return metric.has_reusable_rows and not is_cached_by_output(metric)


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
