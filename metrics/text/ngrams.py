"""The n-gram matcher that all overlap metrics share: one sort per order over a whole batch."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np

from ..core.arrays import Floats, Ints, ranges, run_starts, slices_within, stable_sort, sums_by
from ..core.progress import checkpoint, with_checkpoints
from .batch_layout import BatchLayout

_LINKS_AT_ONCE = 200_000
_MOST_TOKENS_REMEMBERED = 500_000  # a larger batch keeps only its latest order, to spare memory


class Counts:
    """How often each unit occurs in each text. A unit is a distinct n-gram or skip-bigram.

    This is a sparse table, held as parallel arrays. An entry is one unit in one text, and has a
    `unit`, a `text` and a `count`. Entries are sorted by unit and then by text. The entries of one
    unit in one group are called a run, and its references come first.
    """

    def __init__(self, layout: BatchLayout, keys: Ints, texts: Ints) -> None:
        """Occurrence i is unit `keys[i]` in text `texts[i]`. Texts must be in ascending order."""
        self.layout = layout
        checkpoint()
        keys, order = stable_sort(keys)
        checkpoint()
        new_unit = run_starts(keys)
        self.key_of_unit = keys[new_unit]
        texts = texts[order]
        new_entry = new_unit | run_starts(texts)
        self.entry_of_occurrence = np.empty(len(order), dtype=np.int32)
        self.entry_of_occurrence[order] = np.cumsum(new_entry, dtype=np.int32) - 1
        del keys, order  # these decide a large corpus's peak of memory
        checkpoint()

        firsts = np.flatnonzero(new_entry)
        starts_unit = new_unit[firsts]
        self.unit = np.cumsum(starts_unit, dtype=np.int32) - 1
        self.text = texts[firsts].astype(np.int32, copy=False)
        self.count = np.diff(firsts, append=len(texts)).astype(np.int32)
        self.in_reference = (layout.candidate_of < 0).take(self.text)
        self.starts_run = starts_unit | run_starts(layout.group_of.take(self.text))
        self.run = np.cumsum(self.starts_run, dtype=np.int32) - 1

    @cached_property
    def totals(self) -> Floats:
        """The number of occurrences in each text."""
        return sums_by(self.text, self.count, len(self.layout.group_of))

    @cached_property
    def ceiling(self) -> Ints:
        """For each entry, the most often that any one reference of its group has the unit."""
        in_references = self.count * self.in_reference
        most: Ints = np.maximum.reduceat(in_references, np.flatnonzero(self.starts_run))
        return most[self.run]

    @property
    def clipped(self) -> Ints:
        """For each entry, how many of its occurrences count as matches in BLEU and NIST."""
        return np.minimum(self.count, self.ceiling)

    def per_candidate(self, per_entry: Floats | Ints) -> Floats:
        """Sum a figure over the entries of each candidate."""
        per_text = sums_by(self.text, per_entry, len(self.layout.group_of))
        return per_text[self.layout.candidates]

    def links(self) -> Iterator[tuple[Ints, Ints, Ints]]:
        """Yield, in chunks, each unit that a candidate shares with one of its references.

        A chunk is three arrays: the candidate's entries, the reference's entries and the pairs' numbers.
        """
        run_start = np.flatnonzero(self.starts_run)
        references_in_run = np.bincount(self.run[self.in_reference], minlength=len(run_start))
        entries = np.flatnonzero(~self.in_reference & (references_in_run[self.run] > 0))
        fan_out = references_in_run[self.run[entries]]
        for part in with_checkpoints(slices_within(fan_out, _LINKS_AT_ONCE)):
            ours = np.repeat(entries[part], fan_out[part])
            theirs = ranges(run_start[self.run[entries[part]]], fan_out[part])
            yield ours, theirs, self.layout.pair_of(self.text[ours], self.text[theirs])

    @cached_property
    def overlap(self) -> Ints:
        """For each pair, the occurrences that its two texts have in common."""
        shared = np.zeros(self.layout.pair_count, dtype=np.int32)
        for ours, theirs, pairs in self.links():
            np.add.at(shared, pairs, np.minimum(self.count[ours], self.count[theirs]))
        return shared


class Tokens:
    """A batch's texts as token ids, laid end to end."""

    def __init__(
        self, layout: BatchLayout, ids: Ints, lengths: Ints, vocabulary: list[str]
    ) -> None:
        self.layout = layout
        self.ids = ids
        self.lengths = lengths
        self.vocabulary = vocabulary
        self._orders: dict[int, Counts] = {}

    @cached_property
    def text_of(self) -> Ints:
        return np.repeat(np.arange(len(self.lengths), dtype=np.int32), self.lengths)

    @cached_property
    def remaining(self) -> Ints:
        """How many tokens its text has from each position on."""
        remaining: Ints = np.repeat(np.cumsum(self.lengths, dtype=np.int32), self.lengths)
        remaining -= np.arange(len(remaining), dtype=np.int32)
        return remaining

    def ngram_starts(self, order: int) -> Ints:
        """The position of each occurrence in `ngrams(order)`."""
        return np.flatnonzero(self.remaining >= order)

    def ngrams(self, order: int) -> Counts:
        """Counts the n-grams of one order in each text.

        A unit's key is the unit of its first n-1 tokens x the vocabulary size + its last token.
        """
        if order not in self._orders:
            keys = self._keys(order)
            if len(self.ids) > _MOST_TOKENS_REMEMBERED:
                self._orders.clear()
            self._orders[order] = Counts(self.layout, keys, self.text_of[self.remaining >= order])
        return self._orders[order]

    def _keys(self, order: int) -> Ints:
        """Give each n-gram occurrence an integer that is equal for equal n-grams."""
        if order == 1:
            return self.ids
        shorter = self.ngrams(order - 1)
        has_next_token = self.remaining[self.remaining >= order - 1] >= order
        keys = shorter.unit.take(shorter.entry_of_occurrence[has_next_token]).astype(np.int64)
        keys *= len(self.vocabulary)
        last_tokens = self.ids[order - 1 :]
        keys += last_tokens[self.remaining[: len(last_tokens)] >= order]
        return keys

    def prefix_units(self, order: int) -> Ints:
        """For each unit of an order above 1, the unit of its first n-1 tokens."""
        return self.ngrams(order).key_of_unit // max(1, len(self.vocabulary))

    @cached_property
    def strings(self) -> list[str]:
        """Each text with one character per token, which suits string search and rapidfuzz."""
        flat = self.ids.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
        return [flat[start:end] for start, end in pairwise([0, *np.cumsum(self.lengths).tolist()])]

    def words(self, text: int) -> list[str]:
        """Return the tokens of the text with this number."""
        return [self.vocabulary[ord(token)] for token in self.strings[text]]
