"""Counts the n-grams that a candidate and its references add to, keep of and delete from a source."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ...core.arrays import Floats, f_score, ranges, starts_of, sums_by
from ...text.ngrams import Tokens

ORDERS = 4
OPERATIONS = ("add", "keep", "delete")

Ngrams = Counter[tuple[str, ...]]


def operation_counts(tokens: Tokens) -> Floats:
    """Candidates x operations x orders x (done by both, by the candidate, by the references).

    Each group's first text is its source. Additions count once for each distinct n-gram. Keeping
    and deleting count once for each reference, so that they earn in proportion to agreement.
    """
    layout = tokens.layout
    groups, candidates = layout.candidate_group, len(layout.candidates)
    is_source = np.zeros(len(tokens.lengths), dtype=bool)
    is_source[layout.first_of_group] = True
    counts = np.zeros((candidates, len(OPERATIONS), ORDERS, 3))
    # An n-gram's number is particular to its group, and made from that of its first n - 1 words.
    numbers = layout.group_of[tokens.text_of].astype(np.int64)
    for order in range(ORDERS):
        at = ranges(starts_of(tokens.lengths), np.maximum(tokens.lengths - order, 0))
        keys = numbers[at] * len(tokens.vocabulary) + tokens.ids[at + order]
        distinct, ngram = np.unique(keys, return_inverse=True)
        numbers[at], size, text = ngram, len(distinct), tokens.text_of[at]
        group = np.zeros(size, dtype=int)
        group[ngram] = layout.group_of[text]
        references = layout.references_in_group[group] - 1
        candidate = layout.candidate_of[text].astype(np.int64)

        source = np.bincount(ngram[is_source[text]], minlength=size) * references
        theirs = np.bincount(ngram[(candidate < 0) & ~is_source[text]], minlength=size)
        they_add, they_keep = (source == 0) & (theirs > 0), np.minimum(source, theirs)
        in_source, wanted_added, wanted_kept = (
            sums_by(group, each, layout.groups)[groups] for each in (source, they_add, they_keep)
        )

        entries, times = np.unique((candidate * size + ngram)[candidate >= 0], return_counts=True)
        owner, own = np.divmod(entries, max(size, 1))
        we_keep = np.minimum(source[own], times * references[own])
        added, both_added, kept, both_kept = (
            sums_by(owner, each, candidates)
            for each in (source[own] == 0, they_add[own], we_keep, np.minimum(we_keep, theirs[own]))
        )
        both_deleted = in_source - kept - wanted_kept + both_kept
        counts[:, :, order] = np.transpose(
            [
                [both_added, added, wanted_added],
                [both_kept, kept, wanted_kept],
                [both_deleted, in_source - kept, in_source - wanted_kept],
            ],
            (2, 0, 1),
        )
    return counts


def sentence_scores(source: Ngrams, ours: Ngrams, references: Sequence[Ngrams]) -> list[float]:
    """Add, keep and delete for one order, as Hugging Face's evaluate has them.

    Precision is a mean over distinct n-grams, deletion has no recall, and 0 / 0 is 1.
    """
    theirs, weight = sum(references, Ngrams()), len(references)
    added, wanted = ours.keys() - source.keys(), theirs.keys() - source.keys()
    both_added = len(added & wanted)
    kept = {ngram: weight * times for ngram, times in (source & ours).items()}
    deleted = {ngram: weight * times for ngram, times in (source - ours).items()}
    both_kept = {ngram: min(times, theirs[ngram]) for ngram, times in kept.items()}
    wanted_kept = sum(min(weight * times, theirs[ngram]) for ngram, times in source.items())
    add = _share(both_added, len(added)), _share(both_added, len(wanted))
    keep = (
        _share(sum(both_kept[ngram] / times for ngram, times in kept.items()), len(kept)),
        _share(sum(both_kept.values()), wanted_kept),
    )
    rightly_deleted = sum(max(0, 1 - theirs[ngram] / times) for ngram, times in deleted.items())
    return [*f_score(*np.transpose([add, keep])).tolist(), _share(rightly_deleted, len(deleted))]


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 1
