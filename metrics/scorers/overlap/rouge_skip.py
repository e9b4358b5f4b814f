"""ROUGE-S and ROUGE-SU: pairs of words in order, with any words between them."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from ...core.arrays import Flags, Floats, Ints, ranges, slices_within, stable_sort, sums_by
from ...core.batch import Batch
from ...core.evidence import TableView, View
from ...core.metric import Rows
from ...core.options import option
from ...core.progress import with_checkpoints
from ...text.batch_layout import BatchLayout
from ...text.ngrams import Counts, Tokens
from .pairs import longer_than
from .rouge import Rouge, Rouge1, references_option

MOST_TOKENS = 6000
_PAIRS_AT_ONCE = 200_000
_TABLE_STEP_COST = 15  # adding a word to a table takes as long as listing so many skip-bigrams


@dataclass(frozen=True)
class RougeS(Rouge):
    card = replace(
        Rouge1.card,
        id="rougeS",
        name="ROUGE-S",
        idea="The F-score of skip-bigrams: any two words in the same order, however far apart.",
        blind_spots="In long text, frequent words such as 'the' and 'of' form most of the pairs.",
        held_to="ROUGE-1.5.5's published output",
        departures="Several references are pooled, as in ROUGE-1.5.5, so a copy of one of them "
        "scores below 1. rouge-score has no ROUGE-S.",
        is_slow=True,
        not_in_pool="it would pair every two words of every reference in the pool",
    )
    units = "pairs of words"

    references: str = references_option("pooled")
    gap: int = option(-1, "Most words skipped", "-1 sets no limit.", bounds=(-1, 100))

    @property
    def label(self) -> str:
        name = self.card.name
        return super().label.replace(name, f"{name}{self.gap}" if self.gap >= 0 else name)

    def rows(self, batch: Batch) -> Rows:
        rows = super().rows(batch)
        if self.gap >= 0:
            return rows
        reason = f"Beyond {MOST_TOKENS:,} words there are too many skip-bigrams; set a gap."
        too_long = longer_than(batch.tokens(self.splitter), MOST_TOKENS)
        return replace(rows, left_out={reason: too_long})

    def overlap(self, batch: Batch) -> tuple[Floats | Ints, Floats | Ints]:
        return batch.remembered(_skip_bigrams, batch.tokens(self.splitter), self.gap)

    def evidence(self, output: Batch, reference: int) -> tuple[View, int]:
        ours, theirs = (self._units(self.splitter(output.texts[at])) for at in (-1, reference))
        shared = ours & theirs
        rows: list[list[str | int]] = [[" … ".join(unit), count] for unit, count in shared.items()]
        return TableView([f"Shared with ref {reference + 1}", "Times"], rows), shared.total()

    def _units(self, words: list[str]) -> Counter[tuple[str, ...]]:
        reach = len(words) if self.gap < 0 else self.gap + 2
        return Counter(
            (word, later)
            for at, word in enumerate(with_checkpoints(words))
            for later in words[at + 1 : at + reach]
        )


@dataclass(frozen=True)
class RougeSU(RougeS):
    card = replace(
        RougeS.card,
        id="rougeSU",
        name="ROUGE-SU",
        idea="ROUGE-S with single words counted too, so that right words in the wrong order "
        "earn something.",
        departures="As in ROUGE-1.5.5, a text's last word is not counted as a single word unless "
        "last_word is set. " + RougeS.card.departures,
    )

    last_word: bool = option(False, "Count the last word", "The paper does; ROUGE-1.5.5 does not.")

    @property
    def variants(self) -> list[str]:
        variants = super().variants
        return [*variants, "last word counted"] if self.last_word else variants

    def overlap(self, batch: Batch) -> tuple[Floats | Ints, Floats | Ints]:
        shared, totals = super().overlap(batch)
        tokens = batch.tokens(self.splitter)
        counted = tokens.ngram_starts(1 if self.last_word else 2)
        words = Counts(batch.layout, tokens.ids[counted], tokens.text_of[counted])
        return shared + words.overlap, totals + words.totals

    def _units(self, words: list[str]) -> Counter[tuple[str, ...]]:
        return super()._units(words) + Counter(zip(words if self.last_word else words[:-1]))


def _skip_bigrams(tokens: Tokens, gap: int) -> tuple[Ints, Floats]:
    """Count the skip-bigrams that each pair shares, and those that each text has.

    Short texts have theirs listed and sorted. Long ones have too many, and get a table of word by
    word instead.
    """
    layout = tokens.layout
    # How many later words each word is paired with.
    reach = tokens.remaining - 1 if gap < 0 else np.minimum(tokens.remaining - 1, gap + 1)
    totals = sums_by(tokens.text_of, reach, len(tokens.lengths))

    # Only words that both sides of a segment have can form a shared pair.
    words = tokens.ngrams(1)
    in_candidates = np.bincount(words.run, ~words.in_reference)[words.run] > 0
    usable = (in_candidates & (words.ceiling > 0))[words.entry_of_occurrence]
    if gap >= 0:
        return _shared_by_sorting(tokens, np.flatnonzero(usable), reach), totals

    is_allowed = tokens.lengths <= MOST_TOKENS
    usable &= is_allowed[tokens.text_of]
    usable_words = np.bincount(tokens.text_of[usable], minlength=len(totals))
    in_table = _is_quicker_in_a_table(layout, usable_words)
    shared = _shared_by_sorting(tokens, np.flatnonzero(usable & ~in_table[tokens.text_of]), reach)
    ours, theirs = layout.pair_candidate, layout.pair_reference
    pairs = np.flatnonzero(in_table[ours] & is_allowed[ours] & is_allowed[theirs])
    for pair in with_checkpoints(pairs.tolist()):
        shared[pair] = _shared_in_table(tokens.strings[ours[pair]], tokens.strings[theirs[pair]])
    return shared, totals


def _is_quicker_in_a_table(layout: BatchLayout, words: Ints) -> Flags:
    """For each text, whether its segment's texts are so long that listing skip-bigrams costs more."""
    listed = sums_by(layout.group_of, words**2 // 2, layout.groups)
    ours, theirs = layout.pair_candidate, layout.pair_reference
    steps = sums_by(layout.group_of[ours], words[ours] + words[theirs], layout.groups)
    return (listed > _TABLE_STEP_COST * steps)[layout.group_of]


def _shared_in_table(candidate: str, reference: str) -> int:
    """The skip-bigrams that two texts share, with no limit to the gap."""
    number_of = {word: number for number, word in enumerate(set(candidate) & set(reference))}
    # For each text: how often each word (a row) comes after each word (a column).
    tables = np.zeros((2, len(number_of), len(number_of)), dtype=np.int32)
    for text, table in zip((candidate, reference), tables, strict=True):
        rows, seen = list(table), np.zeros(len(number_of), dtype=np.int32)
        for number in [number_of[word] for word in text if word in number_of]:
            rows[number] += seen
            seen[number] += 1
    return int(np.minimum(tables[0], tables[1], out=tables[0]).sum(dtype=np.int64))


def _shared_by_sorting(tokens: Tokens, positions: Ints, reach: Ints) -> Ints:
    """For each pair, the skip-bigrams that its texts share among the words at these positions."""
    words = tokens.ngrams(1)
    ids, texts = tokens.ids[positions].astype(np.int64), tokens.text_of[positions]
    later_words = (
        np.searchsorted(positions, positions + reach[positions], "right")
        - np.arange(len(positions))
        - 1
    )

    # Pairs that begin with different words never match, so they can be counted in portions.
    shared = np.zeros(tokens.layout.pair_count, dtype=np.int64)
    runs = words.run[words.entry_of_occurrence[positions]]
    sorted_runs, by_run = stable_sort(runs)
    for part in slices_within(np.bincount(runs, later_words).astype(int), _PAIRS_AT_ONCE):
        start, stop = np.searchsorted(sorted_runs, [part.start, part.stop])
        firsts = np.sort(by_run[start:stop])
        sizes = later_words[firsts]
        seconds = ranges(firsts + 1, sizes)
        keys = np.repeat(ids[firsts] * len(tokens.vocabulary), sizes) + ids[seconds]
        shared += Counts(tokens.layout, keys, np.repeat(texts[firsts], sizes)).overlap
    return shared
