"""CIDEr-D, as pycocoevalcap computes it."""

import math
from dataclasses import dataclass

import numpy as np

from ...core.arrays import Floats, Ints, ranges, ratio, starts_of
from ...core.batch import Batch
from ...core.errors import NoScore
from ...core.evidence import TableView, Working
from ...core.metric import Card, Rows
from ...text.ngrams import Counts, Tokens
from ...text.tokenizers import Tokenizer
from .ngram_evidence import Gram, ngram_view, reference_counts
from .sparse import MatrixBuilder, SparseRows
from .tokenised import Tokenised, lowercase_option

_ORDERS = 4
_LENGTH_SIGMA = 6


@dataclass(frozen=True)
class Cider(Tokenised):
    card = Card(
        id="cider",
        name="CIDEr-D",
        family="Weighted overlap",
        idea="The cosine between tf-idf vectors of n-grams, averaged over references and orders, "
        "with a penalty for a different length. N-grams common to many segments count little.",
        blind_spots="It needs a corpus for its weights, so it has no score for one pair and "
        "drifts with the size of the corpus.",
        formula="10 × mean over references and orders of (clipped cosine × exp(−length gap² / 72))",
        citation="Vedantam et al. 2015",
        held_to="pycocoevalcap",
        departures="Text is split by 13a and punctuation is dropped; the COCO scripts use "
        "Stanford's PTB tokeniser, which moves the score by about 0.01.",
        drift="an n-gram's idf weight is recomputed for each subset. In a larger one, rare "
        "n-grams weigh more beside the common ones, and rare ones are matched less often.",
        high=10,
        fewest_segments=2,
        is_fraction=False,
        not_in_pool="every n-gram would be in every segment's references, and so weigh 0",
    )

    lowercase: bool = lowercase_option(True)

    @property
    def has_corpus_weights(self) -> bool:
        return True

    @property
    def splitter(self) -> Tokenizer:
        return Tokenizer(self.tokenizer, self.lowercase, punctuation=False)

    def rows(self, batch: Batch) -> Rows:
        layout = batch.layout
        if layout.groups < 2:
            raise NoScore("CIDEr-D needs a corpus: on one segment every idf weight is 0.")
        counts = _TermCounts(batch.tokens(self.splitter))
        values = counts.scores(np.arange(layout.groups), np.arange(len(layout.candidates)))
        notes = {}
        if not counts.has_weight:
            note = "All segments have the same references, so every idf weight is 0."
            notes[note] = np.ones(len(values), dtype=bool)
        return Rows(values, notes, reweigh=counts.scores)

    def working(self, output: Batch) -> Working:
        frequencies = reference_counts(output.corpus, self.splitter, _ORDERS, once_a_segment=True)
        *references, candidate = output.texts

        def idf(gram: Gram) -> float:
            return math.log(frequencies[()] / max(1, frequencies[gram]))

        def vector(text: str, order: int) -> dict[Gram, float]:
            return {
                gram: count * idf(gram) for gram, count in self.splitter.ngrams(text, order).items()
            }

        working = Working([ngram_view(output, self.splitter, range(1, _ORDERS + 1))])
        lengths = [max(0, len(self.splitter(text)) - 1) for text in output.texts]
        rows: list[list[str | int | float]] = []
        cosines = []
        for order in range(1, _ORDERS + 1):
            ours = vector(candidate, order)
            credit: dict[Gram, float] = {}
            for reference, length in zip(references, lengths, strict=False):
                theirs = vector(reference, order)
                norms = math.hypot(*ours.values()) * math.hypot(*theirs.values())
                penalty = math.exp(-((length - lengths[-1]) ** 2) / (2 * _LENGTH_SIGMA**2))
                for gram in ours:
                    if norms and gram in theirs:
                        gain = min(ours[gram], theirs[gram]) * theirs[gram] / norms * penalty
                        credit[gram] = credit.get(gram, 0) + gain / len(references)
            for gram, gain in credit.items():
                weight = f"ln({frequencies[()]} / {frequencies[gram]})"
                rows.append([" ".join(gram), weight, idf(gram), gain])
            cosines.append(working.step(f"{order}-grams", sum(credit.values())))
        rows.sort(key=lambda row: -float(row[3]))
        working.views.append(TableView(["N-gram", "Weight", "idf", "Adds to its order"], rows))
        working.step(
            self.label, 10 * sum(cosines) / _ORDERS, "10 × ({} + {} + {} + {}) / 4", *cosines
        )
        return working


class _TermCounts:
    """N-gram counts from which the score of any subset of the segments can be computed.

    The idf weights depend on the subset, so they are applied last. A tf-idf vector's squared norm is
    a sum of squared counts times squared weights, and a dot product is a sum of products likewise.
    N-grams in at most one segment's references all have the same idf, and so share column 0.
    """

    def __init__(self, tokens: Tokens) -> None:
        self._layout = layout = tokens.layout
        self._width, self.has_weight = 1, False
        segments = MatrixBuilder()  # by segment: 1 for each n-gram that its references have
        squares = MatrixBuilder()  # by text and order: each n-gram's count, squared
        products = (
            MatrixBuilder()
        )  # by pair and order: the clipped count times the reference's count
        for order in range(_ORDERS):
            self._add_order(tokens.ngrams(order + 1), order, segments, squares, products)
        self._segments = SparseRows(segments, layout.groups, self._width)
        self._squares = SparseRows(squares, len(tokens.lengths), self._width, _ORDERS)
        self._products = SparseRows(products, layout.pair_count, self._width, _ORDERS)
        # pycocoevalcap measures length in bigrams.
        lengths = np.maximum(tokens.lengths - 1, 0)
        gaps = lengths[layout.pair_candidate] - lengths[layout.pair_reference]
        self._penalties = np.exp(-(gaps**2) / (2 * _LENGTH_SIGMA**2))

    def _add_order(
        self,
        ngrams: Counts,
        order: int,
        segments: MatrixBuilder,
        squares: MatrixBuilder,
        products: MatrixBuilder,
    ) -> None:
        layout = self._layout
        # One entry for each n-gram and each segment whose references have it.
        firsts = np.flatnonzero(ngrams.starts_run & ngrams.in_reference)
        frequency = np.bincount(ngrams.unit[firsts], minlength=len(ngrams.key_of_unit))
        self.has_weight |= bool(((frequency > 0) & (frequency < layout.groups)).any())
        is_common = frequency > 1
        column_of_unit = np.where(is_common, self._width - 1 + np.cumsum(is_common), 0)
        columns = column_of_unit.astype(np.int32)[ngrams.unit]
        self._width += int(is_common.sum())

        firsts = firsts[columns[firsts] > 0]
        segments.add(layout.group_of[ngrams.text[firsts]], columns[firsts], np.ones_like(firsts))
        squares.add(ngrams.text * _ORDERS + order, columns, np.square(ngrams.count, dtype=int))
        for ours, theirs, pairs in ngrams.links():
            shared = np.minimum(ngrams.count[ours], ngrams.count[theirs]).astype(int)
            products.add(pairs * _ORDERS + order, columns[ours], shared * ngrams.count[theirs])

    def scores(self, groups: Ints, candidates: Ints) -> Floats:
        """Score these candidates, with idf weights from these segments alone."""
        layout = self._layout
        weights = np.log(len(groups) / np.maximum(self._segments.column_sums(groups), 1)) ** 2
        sizes = layout.references_per_candidate[candidates]
        pairs = ranges(layout.first_pair[candidates], sizes)
        sides = np.concatenate([layout.pair_candidate[pairs], layout.pair_reference[pairs]])
        texts, text_of_side = np.unique(sides, return_inverse=True)
        ours, theirs = np.split(self._squares.weighted_sums(texts, weights)[text_of_side], 2)
        cosines = ratio(self._products.weighted_sums(pairs, weights), np.sqrt(ours * theirs))
        per_pair = 10 * cosines.mean(axis=1) * self._penalties[pairs]
        scores: Floats = np.add.reduceat(per_pair, starts_of(sizes)) / sizes
        return scores[:, None]
