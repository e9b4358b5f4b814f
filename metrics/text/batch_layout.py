"""The numbering of a batch's texts, and of the candidate-reference pairs among them."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ..core.arrays import Floats, Ints, ranges, starts_of, sums_by


class BatchLayout:
    """Index arrays that say which texts are references, and which candidates they belong to.

    A group is a segment, or the whole of a reference pool. Texts are numbered group by group, each
    group's references before its candidates. A pair is a candidate with one reference of its group.
    Pairs are numbered candidate by candidate.
    """

    def __init__(self, references_in_group: Ints, candidates_in_group: Ints) -> None:
        sizes = references_in_group + candidates_in_group
        self.groups = len(sizes)
        self.references_in_group = references_in_group
        self.first_of_group = starts_of(sizes)
        self.group_of = np.repeat(np.arange(self.groups), sizes)
        self.references = ranges(self.first_of_group, references_in_group)
        self.candidates = ranges(self.first_of_group + references_in_group, candidates_in_group)
        # For each text, its number among the candidates, or -1 if it is a reference.
        self.candidate_of = np.full(sizes.sum(), -1)
        self.candidate_of[self.candidates] = np.arange(len(self.candidates))
        self.candidate_group = self.group_of[self.candidates]
        self.references_per_candidate = references_in_group[self.candidate_group]
        self.first_pair = starts_of(self.references_per_candidate)
        self.pair_count = int(self.references_per_candidate.sum())

    @cached_property
    def pair_candidate(self) -> Ints:
        """The text number of each pair's candidate."""
        return np.repeat(self.candidates, self.references_per_candidate)

    @cached_property
    def pair_reference(self) -> Ints:
        """The text number of each pair's reference."""
        return ranges(self.first_of_group[self.candidate_group], self.references_per_candidate)

    def pairs(self) -> Iterator[tuple[int, int]]:
        """The text numbers of each pair's candidate and reference."""
        return zip(self.pair_candidate.tolist(), self.pair_reference.tolist(), strict=True)

    def pair_of(self, candidate_texts: Ints, reference_texts: Ints) -> Ints:
        """Return the number of the pair that each candidate forms with its reference."""
        place = reference_texts - self.first_of_group[self.group_of[reference_texts]]
        pairs: Ints = self.first_pair[self.candidate_of[candidate_texts]] + place
        return pairs

    def best_pairs(self, values: Floats | Ints) -> Ints:
        """For each candidate, the first of its pairs that has the highest value."""
        highest = np.maximum.reduceat(values, self.first_pair)
        winners = np.flatnonzero(values == np.repeat(highest, self.references_per_candidate))
        return winners[np.searchsorted(winners, self.first_pair)]

    def sum_over_pairs(self, values: Floats | Ints) -> Floats:
        """For each candidate, the sum of a figure over its pairs."""
        return np.add.reduceat(values, self.first_pair, dtype=np.float64)

    def sum_over_references(self, per_text: Floats | Ints) -> Floats:
        """For each candidate, the sum of a figure over its references."""
        groups = self.group_of[self.references]
        return sums_by(groups, per_text[self.references], self.groups)[self.candidate_group]
