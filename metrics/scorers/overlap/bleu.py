"""BLEU, as sacrebleu computes it."""

from dataclasses import dataclass

import numpy as np

from ...core.arrays import Flags, Floats, Ints, ratio
from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.evidence import Working
from ...core.metric import Card, Rows
from ...core.options import Value, option
from ...text.ngrams import Tokens
from .ngram_evidence import ngram_view
from .sacrebleu_signature import sacrebleu_signature
from .tokenised import Tokenised

_FLOOR = 0.1
_SMOOTHING = {
    "exp": "Halving (mteval, sacrebleu)",
    "floor": "A floor of 0.1 matches",
    "add-k": "Add one",
    "none": "None",
}
_PENALTIES = {"standard": "exp(1 − r/c), as published", "simple": "min(1, c/r), as in textbooks"}


@dataclass(frozen=True)
class Bleu(Tokenised):
    """BLEU: clipped n-gram precision with a penalty for short outputs.

    A row holds the candidate's length, the closest reference's length, the matches of each order,
    and the candidate's n-grams of each order.
    """

    card = Card(
        id="bleu",
        name="BLEU",
        family="Word overlap",
        idea="The geometric mean of the shares of the candidate's n-grams that a reference has, "
        "usually for n from 1 to 4, times a penalty for being too short.",
        blind_spots="Synonyms and paraphrases earn nothing, and a word that reverses the meaning "
        "costs no more than any other. It was made for corpora and is noisy on one sentence.",
        formula="BP × (p1 × p2 × p3 × p4)^(1/4); BP = exp(1 − r / c) if c < r, else 1",
        citation="Papineni et al. 2002",
        held_to="sacrebleu",
        departures="A single segment is scored on the orders that it is long enough to have. "
        "penalty=simple is the textbook's variant, not published BLEU.",
        pairwise=False,
        needs_only_texts=True,
    )

    order: int = option(4, "Longest n-gram", bounds=(1, 9))
    smoothing: str = option(
        "exp", "Smoothing", "What an order without a match counts as.", choices=_SMOOTHING
    )
    penalty: str = option("standard", "Length penalty", choices=_PENALTIES)

    @property
    def variants(self) -> list[str]:
        return ["simple penalty"] if self.penalty == "simple" else []

    @property
    def label(self) -> str:
        return super().label.replace("BLEU", "BLEU" if self.order == 4 else f"BLEU-{self.order}")

    def signature_fields(self, segments: int) -> dict[str, Value]:
        return self.settings | {"effective-order": segments == 1}

    def sacrebleu_signature(self, corpus: Corpus) -> str | None:
        if self.order != 4 or self.penalty != "standard":
            return None
        return sacrebleu_signature(
            "BLEU", corpus.reference_counts, tokenize=self.tokenizer, lowercase=self.lowercase,
            smooth_method=self.smoothing, effective_order=len(corpus) == 1,
        )  # fmt: skip

    def rows(self, batch: Batch) -> Rows:
        tokens = batch.tokens(self.splitter)
        orders = [tokens.ngrams(order) for order in range(1, self.order + 1)]
        candidates = batch.layout.candidates
        lengths = [tokens.lengths[candidates], _closest_reference_lengths(tokens)]
        matches = [ngrams.per_candidate(ngrams.clipped) for ngrams in orders]
        totals = [ngrams.totals[candidates] for ngrams in orders]
        return Rows(np.column_stack([*lengths, *matches, *totals]))

    def score(self, sums: Floats, count: Floats) -> Floats:
        precisions, has_ngrams = self._precisions(sums)
        # A corpus uses every order. One segment uses only those that it is long enough to have.
        is_a_corpus = np.asarray(count) > 1.5
        is_used = has_ngrams | is_a_corpus[..., None]
        logs = np.log(precisions, out=np.zeros_like(precisions), where=precisions > 0)
        geometric_mean = np.exp(ratio(logs.sum(-1), is_used.sum(-1)))
        no_word_matches = sums[..., 2] == 0
        is_zero = (is_used & (precisions == 0)).any(-1) | no_word_matches
        return np.where(is_zero, 0.0, self._length_penalty(sums) * geometric_mean)

    def parts(self, sums: Floats, count: float) -> dict[str, float]:
        precisions = ratio(*self._matches_and_totals(sums))
        named = {f"precision_{order}": value for order, value in enumerate(precisions, 1)}
        return named | {"length_penalty": float(self._length_penalty(sums))}

    def notes(self, sums: Floats, count: float) -> list[str]:
        matches, totals = self._matches_and_totals(sums)
        if not totals[0]:
            return []
        if not matches[0]:
            return ["No word matches a reference, so the score is 0."]
        notes = []
        longest = int(np.count_nonzero(totals))
        if unmatched := [order for order in range(2, longest + 1) if not matches[order - 1]]:
            effect = "the score is 0" if self.smoothing == "none" else "smoothing keeps it above 0"
            notes.append(f"No {unmatched[0]}-gram matches; {effect}.")
        if longest < self.order and self.smoothing != "add-k":
            if count == 1:
                notes.append(
                    f"The candidate has no {longest + 1}-grams, so only orders up to {longest} count."
                )
            else:
                notes.append(
                    f"The outputs are too short to have any {self.order}-grams, so the score "
                    "is 0. A lower order suits text this short."
                )
        return notes

    def working(self, output: Batch) -> Working:
        orders = range(1, self.order + 1)
        view = ngram_view(output, self.splitter, orders)
        matches = [len(view.matches.unclipped(order)) for order in orders]
        totals = [view.matches.counts[order][1] for order in orders]
        closest = _closest_reference_lengths(output.tokens(self.splitter))[0]
        row = np.array([totals[0], closest, *matches, *totals], dtype=float)
        working = Working([view])
        self.write_formula(working, row, self.label)
        clipped = sum(mark.clipped for mark in view.matches.marks if mark.order == 1)
        lost = 1 - float(self._length_penalty(row))
        if lost > 0.1 and matches[0] > 0:
            working.reason = f"The length penalty took {lost:.0%}."
        elif clipped > 1:
            working.reason = f"Clipping gave {clipped} repeated words no credit."
        elif notes := self.notes(row, 1):
            working.reason = notes[0]
        return working

    def write_formula(self, working: Working, row: Floats, name: str) -> None:
        """Adds the steps of one segment's score to `working`."""
        matches, totals = self._matches_and_totals(row)
        smoothed, has_ngrams = self._precisions(row)
        if not matches[0]:
            working.share("p1", 0, totals[0])
            working.step(name, 0)
            return
        precisions = []
        for order in np.flatnonzero(has_ngrams):
            whole = totals[order] + (self.smoothing == "add-k" and order > 0)
            is_smoothed = not np.isclose(smoothed[order] * whole, matches[order])
            label = f"p{order + 1} (smoothed)" if is_smoothed else f"p{order + 1}"
            precisions.append(working.share(label, smoothed[order] * whole, whole))
        ours, theirs = row[:2]
        formula = ""
        if ours < theirs:
            formula = "{1} / {0}" if self.penalty == "simple" else "exp(1 − {0} / {1})"
        title = f"Penalty (length {ours:.0f}, closest reference {theirs:.0f})"
        penalty = working.step(title, self._length_penalty(row), formula, theirs, ours)
        product = " × ".join(["{}"] * len(precisions))
        mean = f"({product})^(1/{len(precisions)})" if len(precisions) > 1 else product
        value = penalty * np.prod(precisions) ** (1 / len(precisions))
        working.step(name, value, "{} × " + mean, penalty, *precisions)

    def _matches_and_totals(self, sums: Floats) -> tuple[Floats, Floats]:
        return sums[..., 2 : 2 + self.order], sums[..., 2 + self.order :]

    def _precisions(self, sums: Floats) -> tuple[Floats, Flags]:
        """The smoothed precision of each order, and whether the order has any n-grams."""
        matches, totals = self._matches_and_totals(sums)
        if self.smoothing == "add-k":
            above_unigrams = np.arange(self.order) > 0
            matches, totals = matches + above_unigrams, totals + above_unigrams
        elif self.smoothing == "exp":
            matches = np.where(matches > 0, matches, 0.5 ** np.cumsum(matches == 0, axis=-1))
        elif self.smoothing == "floor":
            matches = np.where(matches > 0, matches, _FLOOR)
        return ratio(matches, totals), totals > 0

    def _length_penalty(self, sums: Floats) -> Floats:
        candidate, reference = sums[..., 0], sums[..., 1]
        if self.penalty == "simple":
            shortfall = ratio(candidate, reference)
        else:
            shortfall = np.exp(1 - ratio(reference, candidate)) * (candidate > 0)
        return np.where(candidate < reference, shortfall, 1.0)


def _closest_reference_lengths(tokens: Tokens) -> Ints:
    """For each candidate, find the reference length nearest to its own. The shorter wins a tie."""
    layout = tokens.layout
    # One search serves all groups: each group's lengths get an offset so large that the nearest
    # reference is always in the same group.
    stride = 3 * (int(tokens.lengths.max()) + 1)
    offset_lengths = layout.group_of * stride + tokens.lengths
    references, candidates = (
        np.sort(offset_lengths[layout.references]),
        offset_lengths[layout.candidates],
    )
    after = np.searchsorted(references, candidates)
    longer = references[np.minimum(after, len(references) - 1)]
    shorter = references[np.maximum(after - 1, 0)]
    return np.where(abs(longer - candidates) < abs(shorter - candidates), longer, shorter) % stride
