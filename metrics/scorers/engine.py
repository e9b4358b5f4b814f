"""Runs metrics over a corpus, block by block. Each distinct output of a segment is scored once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import count
from typing import NamedTuple, cast

import numpy as np

from ..core import progress
from ..core.arrays import Flags, Floats, Ints, slices_within
from ..core.batch import Batch, Group
from ..core.corpus import Corpus
from ..core.errors import NoScore
from ..core.jobs import run_cancellably
from ..core.measurement import NO_REFERENCE, Measurement
from ..core.metric import OWN_FAMILY, Metric, Reweigh, Rows
from ..core.workers import Workers
from .cached_rows import CachedRows

# A block's arrays stay in the processor's cache, and its embeddings in the encoder's.
_BLOCK_CHARACTERS = 150_000
_LARGE_BATCH_CHARACTERS = 500_000
_LONG_TEXT_CHARACTERS = 20_000
_MODEL_BLOCK_CHARACTERS = 50_000  # small, so that a cancelled run loses little
MOST_POOL_PAIRS = 10_000_000


class _Needs(NamedTuple):
    """What a metric asks of its batches. Metrics that ask the same share their batches."""

    references: bool
    systems_apart: bool  # equal outputs of two systems are not merged
    unreferenced_segments: bool  # segments with no reference are scored too
    small_blocks: bool


def measure(corpus: Corpus, metrics: Sequence[Metric]) -> dict[str, Measurement]:
    """Score the corpus with each metric, and return the measurements by metric id.

    A metric that cannot score it gives a reason, and the others go on.
    """
    fitted = [metric.fitted_to(corpus) for metric in metrics]
    has_gaps = any(corpus.references) and not all(corpus.references)
    by_needs: dict[_Needs, list[Metric]] = {}
    for metric in fitted:
        needs = _Needs(
            references=metric.uses_references,
            systems_apart=metric.keeps_systems_apart,
            unreferenced_segments=metric.scores_silence and has_gaps,
            small_blocks=metric.card.needs_model and not _takes_all_at_once(metric),
        )
        by_needs.setdefault(needs, []).append(metric)
    measured: dict[str, Measurement] = {}
    for needs, some in by_needs.items():
        start, end = len(measured) / len(fitted), (len(measured) + len(some)) / len(fitted)
        with progress.stage("Scoring", start, end):
            measured |= _measure(_Inputs(corpus, needs), some)
    return {metric.card.id: measured[metric.card.id] for metric in fitted}


def _takes_all_at_once(metric: Metric) -> bool:
    return metric.has_corpus_weights or metric.sends_text


def _rows_from_texts(metrics: Sequence[Metric], groups: Sequence[Group]) -> dict[Metric, Rows]:
    """Score a block in a worker process, which has the texts but not the corpus."""
    batch = Batch(groups, cast(Corpus, None), [])
    return {metric: metric.rows(batch) for metric in metrics}


def _measure(inputs: "_Inputs", metrics: list[Metric]) -> dict[str, Measurement]:
    tallies = [_Tally(metric, inputs) for metric in metrics]
    at_once = [tally for tally in tallies if _takes_all_at_once(tally.metric)]
    in_blocks = [tally for tally in tallies if not _takes_all_at_once(tally.metric)]
    blocks = inputs.blocks() if in_blocks else []
    if len(blocks) == 1:  # then all metrics can share one batch
        in_blocks, at_once = tallies, []
    share = len(at_once) / len(tallies)
    scorable = [tally.metric for tally in in_blocks if not tally.reason]
    shared = [metric for metric in scorable if metric.card.needs_only_texts]
    to_share = [inputs.groups[block] for block in blocks] if shared else []
    with Workers(partial(_rows_from_texts, shared), to_share) as workers:
        if at_once:  # first, since the workers can score blocks meanwhile
            with progress.stage("Scoring", 0, share):
                _score_block(inputs, slice(0, len(inputs.groups)), at_once, {})
        start = share
        for number, block in enumerate(blocks):
            ready = workers.result_of(number) or {}
            ahead = workers.blocks_ahead if len(shared) == len(scorable) else 0
            end = share + (1 - share) * (number + 1 + ahead) / len(blocks)
            with progress.stage("Scoring", start, end):
                _score_block(inputs, block, in_blocks, ready)
            start = end
    return {tally.metric.card.id: tally.finish() for tally in progress.with_checkpoints(tallies)}


class _Inputs:
    """A corpus arranged for scoring.

    A group is a segment's references with its distinct outputs, which are called candidates. A
    reference pool makes one group of all segments. `candidate_of[system, segment]` is the number
    of that output's candidate.
    """

    def __init__(self, corpus: Corpus, needs: _Needs) -> None:
        self.corpus, self.needs = corpus, needs
        self.is_pool = corpus.pool and needs.references
        self.groups: list[Group] = []
        self.is_scored = np.array([bool(each) for each in corpus.references])
        self.is_scored |= needs.unreferenced_segments or not needs.references
        segments = np.flatnonzero(self.is_scored).tolist()
        members = [segments] if self.is_pool and segments else [[each] for each in segments]
        outputs = list(zip(*corpus.systems.values(), strict=True))
        self.candidates, numbers, sizes = 0, list[int](), []
        for group in progress.with_checkpoints(members, every=100):
            texts = [text for segment in group for text in outputs[segment]]
            if needs.systems_apart:
                numbers += range(self.candidates, self.candidates + len(texts))
            else:
                number_of = dict(zip(dict.fromkeys(texts), count(self.candidates)))
                numbers += map(number_of.__getitem__, texts)
                texts = list(number_of)
            references = (corpus.references[group[0]] or ("",)) if needs.references else ()
            self.groups.append((references, texts))
            self.candidates += len(texts)
            sizes.append(sum(map(len, (*references, *texts))) + len(references) + len(texts))
        self.group_of = np.zeros(len(corpus), dtype=int)
        self.group_of[segments] = 0 if self.is_pool else np.arange(len(segments))
        self.candidate_of = np.zeros((len(corpus.systems), len(corpus)), dtype=int)
        self.candidate_of[:, segments] = np.reshape(numbers, (-1, len(corpus.systems))).T
        self.segment_of_group = [group[0] for group in members]
        self.characters = np.array(sizes, dtype=int)

    def blocks(self) -> list[slice]:
        size = _MODEL_BLOCK_CHARACTERS if self.needs.small_blocks else _BLOCK_CHARACTERS
        return slices_within(self.characters, size)


@dataclass
class _Tally:
    """One metric's rows, as the blocks deliver them."""

    metric: Metric
    inputs: _Inputs
    blocks: list[Rows] = field(default_factory=list)
    reason: str | None = None

    def __post_init__(self) -> None:
        card, corpus = self.metric.card, self.inputs.corpus
        pairs = self.inputs.candidates * len(corpus.references[0])
        if not self.inputs.groups:
            self.reason = f"{card.name} needs references."
        elif card.needs_sources and not any(corpus.sources or ()):
            self.reason = f"{card.name} needs sources."
        elif self.inputs.is_pool and card.not_in_pool:
            self.reason = f"{card.name} does not suit a reference pool: {card.not_in_pool}."
        elif self.inputs.is_pool and card.pairwise and pairs > MOST_POOL_PAIRS:
            self.reason = (
                f"{card.name} compares each output with each reference of the pool. That makes "
                f"{pairs:,} pairs, and the limit is {MOST_POOL_PAIRS:,}."
            )

    @cached_property
    def rows(self) -> CachedRows:
        return CachedRows(self.metric, self.inputs.corpus)

    def finish(self) -> Measurement:
        """Join the blocks, and give each system's output the row of its candidate."""
        corpus = self.inputs.corpus
        if self.reason:
            return Measurement(self.metric, corpus, reason=self.reason)
        reasons = self._by_output([block.left_out for block in self.blocks])
        left_out = {reason: np.any(flags, axis=0) for reason, flags in reasons.items()}
        if not self.inputs.is_scored.all():
            left_out[NO_REFERENCE] = ~self.inputs.is_scored
        kept = ~np.any([np.zeros(len(corpus), dtype=bool), *left_out.values()], axis=0)
        if not kept.any():
            reason = next(iter(left_out))
            return Measurement(self.metric, corpus, reason=reason, reasons=self._reasons())
        values = _with_count(np.concatenate([block.values for block in self.blocks]))
        rows = values.take(self.inputs.candidate_of, axis=0, mode="clip")
        rows[:, ~kept] = 0
        notes = self._by_output([block.notes for block in self.blocks])
        reweigh = self.blocks[0].reweigh
        by_segment = reweigh and _BySegment(reweigh, self.inputs.group_of, self.inputs.candidate_of)
        return Measurement(
            self.metric, corpus, rows, None, notes, left_out, by_segment, self._reasons()
        )

    def _reasons(self) -> list[list[str]]:
        """The metric's explanation of each output, by system and segment. Most metrics have none."""
        said = [reason for block in self.blocks for reason in block.reasons]
        if not said:
            return []
        by_output = np.array(said, dtype=object)[self.inputs.candidate_of]
        return list(np.where(self.inputs.is_scored, by_output, NO_REFERENCE).tolist())

    def _by_output(self, by_block: list[dict[str, Flags]]) -> dict[str, Flags]:
        """Turn flags on each block's candidates into flags on systems x segments."""
        merged: dict[str, Flags] = {}
        start = 0
        for block, messages in zip(self.blocks, by_block, strict=True):
            for message, flags in messages.items():
                if flags.any():
                    merged.setdefault(message, np.zeros(self.inputs.candidates, dtype=bool))
                    merged[message][start : start + len(flags)] = flags
            start += len(block.values)
        inputs = self.inputs
        return {
            text: flags[inputs.candidate_of] & inputs.is_scored for text, flags in merged.items()
        }


@dataclass(frozen=True)
class _BySegment:
    """Adapts a batch's `reweigh`, which takes groups and candidates, to take segments."""

    reweigh: Reweigh
    group_of: Ints
    candidate_of: Ints

    def __call__(self, segments: Ints) -> Floats:
        candidates = self.candidate_of[:, segments]
        values = self.reweigh(self.group_of[segments], candidates.ravel())
        return _with_count(values).reshape(*candidates.shape, -1)


def _with_count(values: Floats) -> Floats:
    return np.column_stack([values, np.ones(len(values))])


def _score_block(
    inputs: _Inputs, block: slice, tallies: list[_Tally], ready: dict[Metric, Rows]
) -> None:
    """Add a block's rows to each tally. `ready` holds those that a worker has scored."""
    tallies = [tally for tally in tallies if not tally.reason]
    if not tallies:
        return
    batch = Batch(inputs.groups[block], inputs.corpus, inputs.segment_of_group[block])
    is_large = inputs.characters[block].sum() > _LARGE_BATCH_CHARACTERS
    has_long_steps = is_large or max(map(len, batch.texts)) > _LONG_TEXT_CHARACTERS
    for at, tally in enumerate(tallies):
        metric, card = tally.metric, tally.metric.card
        with progress.stage(f"Scoring {card.name}", at / len(tallies), (at + 1) / len(tallies)):
            try:
                tally.blocks.append(ready.get(metric) or _rows(tally, batch, has_long_steps))
            except NoScore as refusal:
                tally.reason = str(refusal)
            except Exception as error:
                if not card.needs_model:
                    raise
                # A model, or a module that a user named, can fail in any way. The rest go on.
                cause = str(error).strip().partition("\n")[0]
                tally.reason = f"{card.name} failed: {type(error).__name__}: {cause}"
        if is_large:
            batch.forget()  # to spare memory


def _rows(tally: _Tally, batch: Batch, has_long_steps: bool) -> Rows:
    # One step of a model, one sort of a large batch or one distance between long texts can take
    # seconds, and has no checkpoint. A user's own function stays in the thread that it expects.
    card = tally.metric.card
    if card.family != OWN_FAMILY and (card.needs_model or has_long_steps):
        return run_cancellably(lambda: tally.rows(batch), f"Scoring {card.name}")
    return tally.rows(batch)
