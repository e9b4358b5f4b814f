"""Scores of parts of a corpus: by the length of the reference, and by tag."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..corpus.model import Corpus
from ..measurement import Measurement
from ..overlap.bleu import Bleu

_BUCKETS = 5
MOST_GROUPS = 30


@dataclass(frozen=True)
class Grouping:
    title: str
    labels: list[str]
    group_of: Ints  # by segment


def by_length(corpus: Corpus) -> Grouping:
    """Buckets of about equal size. Systems share them, because the references set the length."""
    split = Bleu().fitted_to(corpus).splitter
    has_own = not corpus.pool and any(corpus.references)
    texts = corpus.references if has_own else zip(*corpus.systems.values(), strict=True)
    lengths = np.array(
        [round(sum(len(split(t)) for t in each) / max(1, len(each))) for each in texts]
    )
    tops = np.unique(np.quantile(lengths, np.arange(1, _BUCKETS + 1) / _BUCKETS, method="lower"))
    bottoms = [lengths.min(), *(tops[:-1] + 1)]
    labels = [
        f"{low}–{top}" if low < top else str(top) for low, top in zip(bottoms, tops, strict=True)
    ]
    title = f"{'Reference' if has_own else 'Output'} length in tokens"
    return Grouping(title, labels, np.searchsorted(tops, lengths))


def by_tag(corpus: Corpus, tag: str) -> Grouping:
    """The commonest values of a tag, with the rest as one group."""
    values, group_of, sizes = np.unique(corpus.tags[tag], return_inverse=True, return_counts=True)
    labels = [value or "(none)" for value in values.tolist()]
    if len(labels) > MOST_GROUPS:
        kept = np.sort(np.argsort(-sizes, kind="stable")[: MOST_GROUPS - 1])
        number_of = np.full(len(labels), len(kept))
        number_of[kept] = np.arange(len(kept))
        labels = [*(labels[at] for at in kept), f"({len(labels) - len(kept):,} others)"]
        group_of = number_of[group_of]
    return Grouping(tag, labels, group_of)


def group_scores(measurement: Measurement, grouping: Grouping) -> tuple[Floats, list[int]]:
    """Systems x groups, under the whole corpus's weights; and the segments scored in each group."""
    members = grouping.group_of == np.arange(len(grouping.labels))[:, None]
    sums = members.astype(float) @ measurement.scored_rows
    return measurement.combine(sums), sums[0, :, -1].astype(int).tolist()
