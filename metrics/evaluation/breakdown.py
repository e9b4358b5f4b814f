"""Scores of parts of a corpus: by the length of the reference, and by tag."""

from dataclasses import dataclass

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.corpus import Corpus
from ..core.measurement import Measurement
from ..reading.ordering import sorted_values
from ..scorers.overlap.bleu import Bleu

_BUCKETS = 5
MOST_GROUPS = 30


@dataclass(frozen=True)
class Grouping:
    title: str
    labels: list[str]
    group_of: Ints  # by segment


def by_length(corpus: Corpus) -> Grouping:
    """Groups the segments by the length of their references.

    Buckets of about equal size. Systems share them, because the references set the length.
    """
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
    place_of = {value: at for at, value in enumerate(sorted_values(corpus.tags[tag]))}
    group_of = np.array([place_of[value] for value in corpus.tags[tag]])
    labels, sizes = [value or "(none)" for value in place_of], np.bincount(group_of)
    if len(labels) > MOST_GROUPS:
        kept = np.sort(np.argsort(-sizes, kind="stable")[: MOST_GROUPS - 1])
        number_of = np.full(len(labels), len(kept))
        number_of[kept] = np.arange(len(kept))
        labels = [*(labels[at] for at in kept), f"({len(labels) - len(kept):,} others)"]
        group_of = number_of[group_of]
    return Grouping(tag, labels, group_of)


def group_scores(measurement: Measurement, grouping: Grouping) -> tuple[Floats, list[int]]:
    """Each system's score in each group, and how many segments were scored there.

    The scores are systems x groups, under the whole corpus's weights.
    """
    members = grouping.group_of == np.arange(len(grouping.labels))[:, None]
    sums = members.astype(float) @ measurement.scored_rows
    return measurement.combine(sums), sums[0, :, -1].astype(int).tolist()
