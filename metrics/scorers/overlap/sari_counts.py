"""Counts the n-grams that a candidate and its references add to, keep of and delete from a source."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ...core.arrays import Flags, Floats, Ints, f_score, sums_by
from ...text.batch_layout import BatchLayout
from ...text.ngrams import Tokens

ORDERS = 4
OPERATIONS = ("add", "keep", "delete")

Ngrams = Counter[tuple[str, ...]]


def operation_counts(tokens: Tokens) -> Floats:
    """Count SARI's operations as EASSE does. Each group's first text is its source.

    The result is candidates x operations x orders x (by both, by the candidate, by the references).
    Additions count once for each distinct n-gram. Keeping and deleting count once for each
    reference, so that they earn in proportion to how many references agree.
    """
    layout = tokens.layout
    counts = np.zeros((len(layout.candidates), len(OPERATIONS), ORDERS, 3))
    # At each position, the number of the n-gram that starts there. It is made from the number of
    # the first n - 1 words, and differs between groups, since it starts as the group's number.
    numbers = layout.group_of[tokens.text_of].astype(np.int64)
    for order in range(ORDERS):
        starts = tokens.ngram_starts(order + 1)
        keys = numbers[starts] * len(tokens.vocabulary) + tokens.ids[starts + order]
        _, ngrams = np.unique(keys, return_inverse=True)
        numbers[starts] = ngrams
        counts[:, :, order] = _counts_of_order(layout, ngrams, tokens.text_of[starts])
    return counts


def _counts_of_order(layout: BatchLayout, ngrams: Ints, texts: Ints) -> Floats:
    """Count one order. Occurrence i is the n-gram `ngrams[i]` in the text `texts[i]`."""
    size = int(ngrams.max(initial=0)) + 1
    candidates = layout.candidate_of[texts].astype(np.int64)
    in_a_source = texts == layout.first_of_group[layout.group_of[texts]]
    in_a_candidate = candidates >= 0

    # By n-gram: what the source has, and what the references do with it.
    group = np.zeros(size, dtype=int)
    group[ngrams] = layout.group_of[texts]
    references = layout.references_in_group[group] - 1
    source = np.bincount(ngrams[in_a_source], minlength=size) * references
    theirs = np.bincount(ngrams[~in_a_source & ~in_a_candidate], minlength=size)
    they_add = (source == 0) & (theirs > 0)
    they_keep = np.minimum(source, theirs)

    # By distinct n-gram of each candidate: what the candidate does with it.
    entries, times = np.unique((candidates * size + ngrams)[in_a_candidate], return_counts=True)
    candidate, ngram = np.divmod(entries, size)
    we_keep = np.minimum(source[ngram], times * references[ngram])

    def sum_in_group(by_ngram: Ints | Flags) -> Floats:
        return sums_by(group, by_ngram, layout.groups)[layout.candidate_group]

    def sum_in_candidate(by_entry: Ints | Flags) -> Floats:
        return sums_by(candidate, by_entry, len(layout.candidates))

    both_added = sum_in_candidate(they_add[ngram])
    added = sum_in_candidate(source[ngram] == 0)
    both_kept = sum_in_candidate(np.minimum(we_keep, theirs[ngram]))
    kept, wanted_kept = sum_in_candidate(we_keep), sum_in_group(they_keep)
    in_source = sum_in_group(source)
    both_deleted = in_source - kept - wanted_kept + both_kept
    by_operation: list[list[Floats]] = [
        [both_added, added, sum_in_group(they_add)],
        [both_kept, kept, wanted_kept],
        [both_deleted, in_source - kept, in_source - wanted_kept],
    ]
    return np.transpose(by_operation, (2, 0, 1))


def sentence_scores(source: Ngrams, ours: Ngrams, references: Sequence[Ngrams]) -> list[float]:
    """Score adding, keeping and deleting for one order, as Hugging Face's evaluate does.

    Precision is a mean over distinct n-grams, deletion has no recall, and 0 / 0 is 1.
    """
    theirs, weight = sum(references, Ngrams()), len(references)
    added, wanted = ours.keys() - source.keys(), theirs.keys() - source.keys()
    both_added = len(added & wanted)
    kept = {ngram: weight * times for ngram, times in (source & ours).items()}
    deleted = {ngram: weight * times for ngram, times in (source - ours).items()}
    both_kept = {ngram: min(times, theirs[ngram]) for ngram, times in kept.items()}
    wanted_kept = sum(min(weight * times, theirs[ngram]) for ngram, times in source.items())
    rightly_kept = sum(both_kept[ngram] / times for ngram, times in kept.items())
    rightly_deleted = sum(max(0, 1 - theirs[ngram] / times) for ngram, times in deleted.items())
    precisions = np.array([_share(both_added, len(added)), _share(rightly_kept, len(kept))])
    recalls = np.array(
        [_share(both_added, len(wanted)), _share(sum(both_kept.values()), wanted_kept)]
    )
    add, keep = f_score(precisions, recalls).tolist()
    return [add, keep, _share(rightly_deleted, len(deleted))]


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 1
