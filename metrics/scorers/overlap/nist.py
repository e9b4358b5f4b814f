"""NIST, as mteval-v13a computes it."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from ...core.arrays import Floats, Ints, ratio
from ...core.batch import Batch
from ...core.evidence import TableView, Working
from ...core.metric import Card, Rows
from ...core.options import option
from ...text.ngrams import Tokens
from .ngram_evidence import ngram_view, reference_counts
from .sparse import MatrixBuilder, SparseRows
from .tokenised import Tokenised, lowercase_option

# Chosen so that an output of two thirds of the references' length loses half.
_PENALTY_RATE = math.log(0.5) / math.log(1.5) ** 2


@dataclass(frozen=True)
class Nist(Tokenised):
    """NIST: n-gram precision, weighted by each n-gram's information.

    A row holds the matched information of each order, the candidate's n-grams of each order, the
    words of all its references, and the number of its references.
    """

    card = Card(
        id="nist",
        name="NIST",
        family="Weighted overlap",
        idea="Like BLEU, but each match earns its information in bits: n-grams that are rare in "
        "the references count for more. The orders are added, not multiplied.",
        blind_spots="The weights come from the references, so scores grow with the size of the "
        "corpus and cannot be compared between test sets.",
        formula="BP × sum over orders of (information of the matches / n-grams)",
        citation="Doddington 2002",
        held_to="mteval-v13a's published result, and NLTK with one reference",
        departures="With several references it follows mteval, which matches against all at once; "
        "NLTK keeps the best one.",
        drift="an n-gram's weight is how unexpected it is in the references, and is recomputed "
        "for each subset. With more references, each word is rarer and has more continuations, "
        "so the same matches earn more bits.",
        high=None,
        is_fraction=False,
        not_in_pool="its length penalty needs the references of each segment",
    )

    lowercase: bool = lowercase_option(True)
    order: int = option(5, "Longest n-gram", bounds=(1, 9))

    @property
    def has_corpus_weights(self) -> bool:
        return True

    @property
    def variants(self) -> list[str]:
        return [f"n={self.order}"] if self.order != 5 else []

    def rows(self, batch: Batch) -> Rows:
        layout, tokens = batch.layout, batch.tokens(self.splitter)
        information = _Information(tokens, self.order)
        lengths = tokens.lengths[layout.candidates]
        unweighted = np.column_stack(
            [
                *(np.maximum(lengths - shorter, 0) for shorter in range(self.order)),
                layout.sum_over_references(tokens.lengths),
                layout.references_per_candidate,
            ]
        )

        def reweigh(groups: Ints, candidates: Ints) -> Floats:
            return np.hstack([information.matched(groups, candidates), unweighted[candidates]])

        return Rows(reweigh(np.arange(layout.groups), np.arange(len(lengths))), reweigh=reweigh)

    def score(self, sums: Floats, count: Floats) -> Floats:
        information, totals = sums[..., : self.order], sums[..., self.order : -2]
        reference_length = ratio(sums[..., -2] * count, sums[..., -1])
        share = np.clip(ratio(totals[..., 0], reference_length), 1e-9, 1)
        penalty = np.exp(_PENALTY_RATE * np.log(share) ** 2)
        score: Floats = ratio(information, totals).sum(-1) * penalty
        return score

    def notes(self, sums: Floats, count: float) -> list[str]:
        if count > 1:
            return []
        return ["The weights come from this one segment's references, so the score says little."]

    def working(self, output: Batch) -> Working:
        counts = reference_counts(output.corpus, self.splitter, self.order, once_a_segment=False)
        view = ngram_view(output, self.splitter, range(1, self.order + 1))
        *references, words = map(self.splitter, output.texts)
        rows: list[list[str | int | float]] = []
        working, terms = Working([view]), []
        for order, (_, total) in view.matches.counts.items():
            marks = view.matches.unclipped(order)
            matched = Counter(tuple(words[mark.start : mark.start + order]) for mark in marks)
            information = 0.0
            for gram, times in matched.items():
                prefix_count, count = counts[gram[:-1]], counts[gram]
                bits = math.log2(prefix_count / count)
                information += bits * times
                rows.append([" ".join(gram), times, f"log2({prefix_count} / {count})", bits])
            if total:
                terms.append(working.share(f"{order}-grams", information, total))
        rows.sort(key=lambda row: -float(row[3]))
        working.views.append(TableView(["N-gram", "Matches", "Weight", "Bits"], rows))

        share = len(words) / max(1e-9, sum(map(len, references)) / len(references))
        if not 0 < share < 1:
            penalty = working.step("Penalty", float(share > 0))
        else:
            value = math.exp(_PENALTY_RATE * math.log(share) ** 2)
            penalty = working.step("Penalty", value, "exp({} × ln({})^2)", _PENALTY_RATE, share)
        added = " + ".join(["{}"] * len(terms)) or "0"
        working.step(self.label, penalty * sum(terms), f"{{}} × ({added})", penalty, *terms)
        if 0 < penalty < 0.9:
            working.reason = f"The length penalty took {1 - penalty:.0%}."
        return working


class _Information:
    """N-gram counts from which the matched information of any subset of the segments can be computed.

    An n-gram's information is log2(count of its first n-1 words / its own count) in the references.
    Only n-grams that some candidate matches get a column, and their prefixes are among them.
    Column 0 counts all words, which makes it the prefix of every unigram.
    """

    def __init__(self, tokens: Tokens, orders: int) -> None:
        layout = tokens.layout
        self._orders = orders
        references = layout.references
        counts, matches = MatrixBuilder(), MatrixBuilder()
        counts.add(
            layout.group_of[references], np.zeros_like(references), tokens.lengths[references]
        )
        self._prefix: Ints = np.zeros(1, dtype=int)  # for each column, the column of its prefix
        column_of = self._prefix
        for order in range(1, orders + 1):
            column_of = self._add_order(tokens, order, column_of, counts, matches)
        self._counts = SparseRows(counts, layout.groups, len(self._prefix))
        self._matches = SparseRows(matches, len(layout.candidates), len(self._prefix), depth=orders)

    def _add_order(
        self,
        tokens: Tokens,
        order: int,
        column_of_shorter: Ints,
        counts: MatrixBuilder,
        matches: MatrixBuilder,
    ) -> Ints:
        """Adds one order's cells, and returns the column of each of its n-grams."""
        layout, ngrams = tokens.layout, tokens.ngrams(order)
        clipped = ngrams.clipped
        ours = np.flatnonzero(~ngrams.in_reference & (clipped > 0))
        units = np.flatnonzero(np.bincount(ngrams.unit[ours]))
        column_of = np.zeros(len(ngrams.key_of_unit), dtype=np.int32)
        column_of[units] = len(self._prefix) + np.arange(len(units))
        shorter = tokens.prefix_units(order)[units] if order > 1 else np.zeros_like(units)
        self._prefix = np.r_[self._prefix, column_of_shorter[shorter]]

        columns = column_of[ngrams.unit]
        theirs = np.flatnonzero(ngrams.in_reference & (columns > 0))
        counts.add(layout.group_of[ngrams.text[theirs]], columns[theirs], ngrams.count[theirs])
        rows = layout.candidate_of[ngrams.text[ours]] * self._orders + order - 1
        matches.add(rows, columns[ours], clipped[ours])
        return column_of

    def matched(self, groups: Ints, candidates: Ints) -> Floats:
        """Return these candidates' information by order, with weights from these segments alone."""
        counts = self._counts.column_sums(groups)
        bits = np.log2(np.maximum(ratio(counts[self._prefix], counts), 1))
        return self._matches.weighted_sums(candidates, bits)
