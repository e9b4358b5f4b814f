"""A model metric's rows, computed only for the outputs that the score cache does not have."""

import json
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..core.arrays import Flags
from ..core.batch import Batch, Group
from ..core.corpus import Corpus
from ..core.metric import Metric, Rows
from ..store.folder import is_saving
from ..store.provenance import code_digest, hashed
from ..store.score_cache import saved_cache


class _Row(NamedTuple):
    values: list[float]
    notes: list[str]
    left_out: list[str]


def metric_key(metric: Metric) -> str:
    """A hash of all that a fitted metric's rows depend on, apart from the corpus."""
    fields = metric.signature_fields(2)
    return hashed(metric.card.id, metric.settings, fields, metric.revisions(), code_digest())


def is_cached_by_output(metric: Metric) -> bool:
    """Whether its rows go in the score cache. Only a model is slow enough to be worth it."""
    can_be_cached = metric.has_reusable_rows and not metric.has_corpus_weights
    return metric.card.needs_model and can_be_cached and is_saving()


class CachedRows:
    """Gives what `metric.rows` gives, for the batches of one corpus."""

    def __init__(self, metric: Metric, corpus: Corpus) -> None:
        self._metric, self._corpus = metric, corpus

    def __call__(self, batch: Batch) -> Rows:
        metric = self._metric
        if not is_cached_by_output(metric):
            return metric.rows(batch)
        cache, texts = saved_cache(), list(self._text_keys(batch))
        keys = self._keys(texts)
        found = cache.get(keys)
        rows = {at: _Row(*json.loads(found[key])) for at, key in enumerate(keys) if key in found}
        if missing := [at for at in range(len(keys)) if at not in rows]:
            fresh = metric.rows(_with_candidates(batch, missing) if rows else batch)
            rows |= zip(missing, _split_rows(fresh), strict=True)
            keys = self._keys(texts)  # a model that has just been downloaded now has a revision
            cache.put({keys[at]: json.dumps(rows[at]).encode() for at in missing})
        return _joined_rows([rows[at] for at in range(len(keys))])

    def _keys(self, texts: list[str]) -> list[bytes]:
        shared = hashed(metric_key(self._metric), self._corpus_key)
        return [bytes.fromhex(hashed(shared, each)[:32]) for each in texts]

    @cached_property
    def _corpus_key(self) -> str:
        corpus = self._corpus
        weighed_by = corpus.reference_sets if self._metric.has_frozen_weights else None  # as idf is
        return hashed(corpus.profile.language, corpus.profile.script, corpus.pool, weighed_by)

    def _text_keys(self, batch: Batch) -> Iterator[str]:
        corpus = self._corpus
        for (references, outputs), segment in zip(batch.groups, batch.segments, strict=True):
            source = corpus.sources[segment] if corpus.sources else None
            units = corpus.units[segment] if corpus.units and self._metric.uses_units else None
            against = hashed(references, source, units)
            yield from (hashed(against, output) for output in outputs)


def _with_candidates(batch: Batch, candidates: list[int]) -> Batch:
    """The batch without its other candidates, and without the groups that are then empty."""
    kept: dict[int, list[str]] = {}
    for at in candidates:
        group, text = batch.layout.candidate_group[at], batch.layout.candidates[at]
        kept.setdefault(int(group), []).append(batch.texts[text])
    whole = batch.groups
    groups: list[Group] = [(whole[group][0], outputs) for group, outputs in kept.items()]
    return Batch(groups, batch.corpus, [batch.segments[group] for group in kept])


def _split_rows(rows: Rows) -> list[_Row]:
    return [
        _Row(
            values,
            [note for note, flags in rows.notes.items() if flags[at]],
            [reason for reason, flags in rows.left_out.items() if flags[at]],
        )
        for at, values in enumerate(rows.values.tolist())
    ]


def _joined_rows(rows: list[_Row]) -> Rows:
    values = np.array([row.values for row in rows], dtype=float)
    return Rows(values, _flags([row.notes for row in rows]), _flags([row.left_out for row in rows]))


def _flags(by_row: list[list[str]]) -> dict[str, Flags]:
    messages = dict.fromkeys(message for some in by_row for message in some)
    return {message: np.array([message in some for some in by_row]) for message in messages}
