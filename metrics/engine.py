"""Runs metrics over a corpus, in blocks, scoring each distinct output of a segment once."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from . import progress
from .arrays import Flags, Floats, Ints, slices_within
from .corpus.model import Corpus
from .errors import NoScore
from .measurement import Measurement
from .metric import Metric, Reweigh, Rows
from .text.batch import Batch, Group

# A block's arrays stay in the processor's cache, and its embeddings in the encoder's.
_BLOCK_CHARACTERS = 150_000
_MOST_POOL_PAIRS = 10_000_000
_NO_REFERENCE = "There is no reference to compare with."


def measure(corpus: Corpus, metrics: Sequence[Metric]) -> dict[str, Measurement]:
    """By metric id. A metric that cannot score the corpus gives a reason; the others go on."""
    fitted = [metric.fitted_to(corpus) for metric in metrics]
    alike: dict[tuple[bool, bool], list[Metric]] = {}
    for metric in fitted:
        alike.setdefault((metric.uses_references, metric.keeps_systems_apart), []).append(metric)
    measured: dict[str, Measurement] = {}
    for needs, some in alike.items():
        with progress.stage(
            "Scoring", len(measured) / len(fitted), (len(measured) + len(some)) / len(fitted)
        ):
            measured |= _measure(_Plan(corpus, *needs), some)
    return {metric.card.id: measured[metric.card.id] for metric in fitted}


def _measure(plan: "_Plan", metrics: list[Metric]) -> dict[str, Measurement]:
    tallies = [_Tally(metric, plan) for metric in metrics]
    at_once = [tally for tally in tallies if tally.metric.has_corpus_weights]
    in_blocks = [tally for tally in tallies if not tally.metric.has_corpus_weights]
    blocks = slices_within(plan.characters, _BLOCK_CHARACTERS) if in_blocks else []
    if len(blocks) == 1:  # then all metrics can share one batch
        in_blocks, at_once = tallies, []
    share = len(in_blocks) / len(tallies)
    for number, block in enumerate(blocks):
        _run(plan, block, in_blocks, *(share * (number + end) / len(blocks) for end in (0, 1)))
    edges = np.linspace(share, 1, len(at_once) + 1).tolist()
    for tally, start, end in zip(at_once, edges, edges[1:], strict=False):
        _run(plan, slice(0, len(plan.groups)), [tally], start, end)  # one by one, to spare memory
    return {tally.metric.card.id: tally.finish() for tally in tallies}


class _Plan:
    """The groups to score, and which of their candidates each system's output is."""

    def __init__(self, corpus: Corpus, with_references: bool, systems_apart: bool) -> None:
        self.corpus = corpus
        self.is_pool = corpus.pool and with_references
        self.groups: list[Group] = []
        self.is_scored = np.array([bool(each) or not with_references for each in corpus.references])
        self.group_of = np.zeros(len(corpus), dtype=int)
        self.candidate_of = np.zeros((len(corpus.systems), len(corpus)), dtype=int)
        self.candidates = 0
        segments = np.flatnonzero(self.is_scored).tolist()
        members = [segments] if self.is_pool and segments else [[each] for each in segments]
        outputs = list(zip(*corpus.systems.values(), strict=True))
        for group in members:
            number_of: dict[tuple[str, int], int] = {}
            for segment in group:
                self.group_of[segment] = len(self.groups)
                self.candidate_of[:, segment] = [
                    number_of.setdefault(
                        (text, system * systems_apart), self.candidates + len(number_of)
                    )
                    for system, text in enumerate(outputs[segment])
                ]
            references = corpus.references[group[0]] if with_references else ()
            self.groups.append((references, [text for text, _ in number_of]))
            self.candidates += len(number_of)
        self.segment_of_group = [group[0] for group in members]
        sizes = [sum(len(text) + 1 for side in group for text in side) for group in self.groups]
        self.characters = np.array(sizes, dtype=int)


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
        elif self.plan.is_pool and card.not_in_pool:
            self.reason = f"{card.name} does not suit a reference pool: {card.not_in_pool}."
        elif self.plan.is_pool and card.pairwise and pairs > _MOST_POOL_PAIRS:
            self.reason = (
                f"{card.name} compares each output with each reference of the pool. That makes "
                f"{pairs:,} pairs, and the limit is {_MOST_POOL_PAIRS:,}."
            )

    def finish(self) -> Measurement:
        corpus = self.plan.corpus
        if self.reason:
            return Measurement(self.metric, corpus, reason=self.reason)
        reasons = self._by_output([block.left_out for block in self.blocks])
        left_out = {reason: np.any(flags, axis=0) for reason, flags in reasons.items()}
        if not self.plan.is_scored.all():
            left_out[_NO_REFERENCE] = ~self.plan.is_scored
        kept = ~np.any([np.zeros(len(corpus), dtype=bool), *left_out.values()], axis=0)
        if not kept.any():
            return Measurement(self.metric, corpus, reason=next(iter(left_out)))
        values = _with_count(np.concatenate([block.values for block in self.blocks]))
        rows = values[self.plan.candidate_of]
        rows[:, ~kept] = 0
        notes = self._by_output([block.notes for block in self.blocks])
        reweigh = self.blocks[0].reweigh
        by_segment = reweigh and _BySegment(reweigh, self.plan.group_of, self.plan.candidate_of)
        return Measurement(self.metric, corpus, rows, None, notes, left_out, by_segment)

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


def _run(plan: _Plan, block: slice, tallies: list[_Tally], start: float, end: float) -> None:
    tallies = [tally for tally in tallies if not tally.reason]
    if not tallies:
        return
    batch = Batch(plan.groups[block], plan.corpus, plan.segment_of_group[block])
    edges = np.linspace(start, end, len(tallies) + 1).tolist()
    for at, tally in enumerate(tallies):
        with progress.stage(f"Scoring {tally.metric.card.name}", edges[at], edges[at + 1]):
            try:
                tally.blocks.append(tally.metric.rows(batch))
            except NoScore as refusal:
                tally.reason = str(refusal)
            except Exception as error:
                if not tally.metric.card.needs_model:
                    raise
                # A model, or a module that a user named, can fail in any way. The rest go on.
                cause = str(error).strip().partition("\n")[0]
                tally.reason = f"{tally.metric.card.name} failed: {type(error).__name__}: {cause}"
