"""Runs metrics over a corpus, in blocks, scoring each distinct output of a segment once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import count
from typing import cast

import numpy as np

from . import estimates, progress
from .arrays import Flags, Floats, Ints, growing_slices, seeded, slices_within
from .batch import Batch, Group
from .cached_rows import CachedRows
from .core.corpus import Corpus
from .errors import NoScore
from .measurement import NO_REFERENCE, Measurement
from .metric import OWN_FAMILY, Metric, Reweigh, Rows
from .workers import Workers

# A block's arrays stay in the processor's cache, and its embeddings in the encoder's.
_BLOCK_CHARACTERS = 150_000
_LARGE_BATCH_CHARACTERS = 500_000
_LONG_TEXT_CHARACTERS = 20_000
# A model's blocks start small, for an early estimate, and stay small, so that a stop loses little.
_MODEL_BLOCK_CHARACTERS = 8_000, 50_000
MOST_POOL_PAIRS = 10_000_000


def measure(corpus: Corpus, metrics: Sequence[Metric]) -> dict[str, Measurement]:
    """By metric id. A metric that cannot score the corpus gives a reason; the others go on."""
    fitted = [metric.fitted_to(corpus) for metric in metrics]
    has_gaps = any(corpus.references) and not all(corpus.references)
    alike: dict[tuple[bool, bool, bool, bool], list[Metric]] = {}
    for metric in fitted:
        with_silence = metric.scores_silence and has_gaps
        is_shuffled = metric.card.needs_model and not _takes_all_at_once(metric)
        needs = metric.uses_references, metric.keeps_systems_apart, with_silence, is_shuffled
        alike.setdefault(needs, []).append(metric)
    measured: dict[str, Measurement] = {}
    for needs, some in alike.items():
        with progress.stage(
            "Scoring", len(measured) / len(fitted), (len(measured) + len(some)) / len(fitted)
        ):
            measured |= _measure(_Plan(corpus, *needs), some)
    return {metric.card.id: measured[metric.card.id] for metric in fitted}


def _takes_all_at_once(metric: Metric) -> bool:
    return metric.has_corpus_weights or metric.sends_text


def _rows_from_texts(metrics: Sequence[Metric], groups: Sequence[Group]) -> dict[Metric, Rows]:
    """What a worker does with a block. It has no corpus."""
    batch = Batch(groups, cast(Corpus, None), [])
    return {metric: metric.rows(batch) for metric in metrics}


def _measure(plan: "_Plan", metrics: list[Metric]) -> dict[str, Measurement]:
    tallies = [_Tally(metric, plan) for metric in metrics]
    at_once = [tally for tally in tallies if _takes_all_at_once(tally.metric)]
    in_blocks = [tally for tally in tallies if not _takes_all_at_once(tally.metric)]
    blocks = plan.blocks() if in_blocks else []
    if len(blocks) == 1:  # then all metrics can share one batch
        in_blocks, at_once = tallies, []
    share = len(at_once) / len(tallies)
    scorable = [tally.metric for tally in in_blocks if not tally.reason]
    shared = [metric for metric in scorable if metric.card.needs_only_texts]
    to_share = [plan.groups[block] for block in blocks] if shared else []
    with Workers(partial(_rows_from_texts, shared), to_share) as workers:
        if at_once:  # first, since the workers can score blocks meanwhile
            with progress.stage("Scoring", 0, share):
                _run(plan, slice(0, len(plan.groups)), at_once, {})
        start = share
        for number, block in enumerate(blocks):
            ready = workers.result_of(number) or {}
            ahead = workers.blocks_ahead if len(shared) == len(scorable) else 0
            end = share + (1 - share) * (number + 1 + ahead) / len(blocks)
            with progress.stage("Scoring", start, end):
                _run(plan, block, in_blocks, ready)
            start = end
            if plan.is_shuffled and block.stop < len(plan.groups):
                for tally in in_blocks:
                    estimates.tell(partial(tally.finish, block.stop), len(plan.groups))
    return {tally.metric.card.id: tally.finish() for tally in progress.with_checkpoints(tallies)}


class _Plan:
    """The groups to score, and which of their candidates each system's output is."""

    def __init__(
        self,
        corpus: Corpus,
        with_references: bool,
        systems_apart: bool,
        with_silence: bool,
        is_shuffled: bool,
    ) -> None:
        """If it is shuffled, the groups that are done are at any time a random sample."""
        self.corpus, self.is_shuffled = corpus, is_shuffled
        self.is_pool = corpus.pool and with_references
        self.groups: list[Group] = []
        self.is_scored = np.array([bool(each) for each in corpus.references])
        self.is_scored |= with_silence or not with_references
        segments = np.flatnonzero(self.is_scored).tolist()
        if is_shuffled:
            seeded(0).shuffle(segments)
        members = [segments] if self.is_pool and segments else [[each] for each in segments]
        outputs = list(zip(*corpus.systems.values(), strict=True))
        self.candidates, numbers, sizes = 0, list[int](), []
        for group in progress.with_checkpoints(members, every=100):
            texts = [text for segment in group for text in outputs[segment]]
            if systems_apart:
                numbers += range(self.candidates, self.candidates + len(texts))
            else:
                number_of = dict(zip(dict.fromkeys(texts), count(self.candidates)))
                numbers += map(number_of.__getitem__, texts)
                texts = list(number_of)
            references = (corpus.references[group[0]] or ("",)) if with_references else ()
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
        if self.is_shuffled:
            return growing_slices(self.characters, *_MODEL_BLOCK_CHARACTERS)
        return slices_within(self.characters, _BLOCK_CHARACTERS)


@dataclass
class _Tally:
    """One metric's rows, as the blocks deliver them."""

    metric: Metric
    plan: _Plan
    blocks: list[Rows] = field(default_factory=list)
    reason: str | None = None

    def __post_init__(self) -> None:
        card, corpus = self.metric.card, self.plan.corpus
        pairs = self.plan.candidates * len(corpus.references[0])
        if not self.plan.groups:
            self.reason = f"{card.name} needs references."
        elif card.needs_sources and not any(corpus.sources or ()):
            self.reason = f"{card.name} needs sources."
        elif self.plan.is_pool and card.not_in_pool:
            self.reason = f"{card.name} does not suit a reference pool: {card.not_in_pool}."
        elif self.plan.is_pool and card.pairwise and pairs > MOST_POOL_PAIRS:
            self.reason = (
                f"{card.name} compares each output with each reference of the pool. That makes "
                f"{pairs:,} pairs, and the limit is {MOST_POOL_PAIRS:,}."
            )

    @cached_property
    def rows(self) -> CachedRows:
        return CachedRows(self.metric, self.plan.corpus)

    def finish(self, groups: int | None = None) -> Measurement:
        """Given `groups`, only the segments of so many groups are scored yet."""
        corpus = self.plan.corpus
        if self.reason:
            return Measurement(self.metric, corpus, reason=self.reason)
        reasons = self._by_output([block.left_out for block in self.blocks])
        left_out = {reason: np.any(flags, axis=0) for reason, flags in reasons.items()}
        if not self.plan.is_scored.all():
            left_out[NO_REFERENCE] = ~self.plan.is_scored
        kept = ~np.any([np.zeros(len(corpus), dtype=bool), *left_out.values()], axis=0)
        if groups is not None:
            kept &= self.plan.group_of < groups
        if not kept.any():
            reason = next(iter(left_out))
            return Measurement(self.metric, corpus, reason=reason, reasons=self._reasons())
        values = _with_count(np.concatenate([block.values for block in self.blocks]))
        rows = values.take(self.plan.candidate_of, axis=0, mode="clip")
        rows[:, ~kept] = 0
        notes = self._by_output([block.notes for block in self.blocks])
        reweigh = self.blocks[0].reweigh
        by_segment = reweigh and _BySegment(reweigh, self.plan.group_of, self.plan.candidate_of)
        return Measurement(
            self.metric, corpus, rows, None, notes, left_out, by_segment, self._reasons()
        )

    def _reasons(self) -> list[list[str]]:
        """The metric's words on each output, by system and segment. Most metrics have none."""
        said = [reason for block in self.blocks for reason in block.reasons]
        if not said:
            return []
        by_output = np.array(said, dtype=object)[self.plan.candidate_of]
        return list(np.where(self.plan.is_scored, by_output, NO_REFERENCE).tolist())

    def _by_output(self, by_block: list[dict[str, Flags]]) -> dict[str, Flags]:
        """Flags on each block's candidates, as flags on systems x segments."""
        merged: dict[str, Flags] = {}
        start = 0
        for block, messages in zip(self.blocks, by_block, strict=True):
            for message, flags in messages.items():
                if flags.any():
                    merged.setdefault(message, np.zeros(self.plan.candidates, dtype=bool))
                    merged[message][start : start + len(flags)] = flags
            start += len(block.values)
        plan = self.plan
        return {text: flags[plan.candidate_of] & plan.is_scored for text, flags in merged.items()}


@dataclass(frozen=True)
class _BySegment:
    reweigh: Reweigh
    group_of: Ints
    candidate_of: Ints

    def __call__(self, segments: Ints) -> Floats:
        candidates = self.candidate_of[:, segments]
        values = self.reweigh(self.group_of[segments], candidates.ravel())
        return _with_count(values).reshape(*candidates.shape, -1)


def _with_count(values: Floats) -> Floats:
    return np.column_stack([values, np.ones(len(values))])


def _run(plan: _Plan, block: slice, tallies: list[_Tally], ready: dict[Metric, Rows]) -> None:
    """Adds a block's rows to each tally. `ready` holds those that a worker has scored."""
    tallies = [tally for tally in tallies if not tally.reason]
    if not tallies:
        return
    batch = Batch(plan.groups[block], plan.corpus, plan.segment_of_group[block])
    is_large = plan.characters[block].sum() > _LARGE_BATCH_CHARACTERS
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
        return progress.in_own_thread(lambda: tally.rows(batch))
    return tally.rows(batch)
