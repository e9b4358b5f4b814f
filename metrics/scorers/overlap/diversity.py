"""Distinct-n and Self-BLEU: how varied one system's outputs are. They need no references."""

from abc import abstractmethod
from dataclasses import dataclass, replace

import numpy as np

from ...core.arrays import Flags, Floats, Ints, ratio, run_starts, sums_by
from ...core.batch import Batch
from ...core.errors import NoScore
from ...core.evidence import TableView, Working
from ...core.metric import Card, Rows
from ...core.options import option
from ...text.ngrams import Tokens
from .bleu import Bleu
from .tokenised import Tokenised


class _SystemNgrams:
    """The n-gram counts of one order, sorted by n-gram and system, and then by falling count."""

    def __init__(self, tokens: Tokens, order: int, systems: int) -> None:
        ngrams = tokens.ngrams(order)
        keys = ngrams.unit.astype(np.int64) * systems + ngrams.text % systems
        by_key = np.lexsort((-ngrams.count, keys))
        self._keys = keys[by_key]
        self._texts = ngrams.text[by_key]
        self._counts = ngrams.count[by_key]

    def among(self, is_chosen: Flags) -> tuple[Ints, Ints, Ints]:
        """Return the chosen texts' entries: each one's text, count, and number of its (n-gram, system)."""
        kept = np.flatnonzero(is_chosen[self._texts])
        return self._texts[kept], self._counts[kept], np.cumsum(run_starts(self._keys[kept])) - 1


@dataclass(frozen=True)
class _Diversity(Tokenised):
    """The base of the metrics that compare a system's outputs with each other.

    In its batch, text t is the output of system t % systems.
    """

    @property
    def has_corpus_weights(self) -> bool:
        return True

    @abstractmethod
    def _orders(self) -> range: ...

    @abstractmethod
    def _rows(
        self, tokens: Tokens, by_order: list[_SystemNgrams], texts: Ints, systems: int
    ) -> Floats:
        """Return the rows of these texts, as if the corpus had no others."""

    def rows(self, batch: Batch) -> Rows:
        tokens, systems = batch.tokens(self.splitter), len(batch.corpus.systems)
        if batch.layout.groups < self.card.fewest_segments:
            raise NoScore(
                f"{self.card.name} compares a system's outputs with each other, so it needs a corpus."
            )
        by_order = [_SystemNgrams(tokens, order, systems) for order in self._orders()]

        def reweigh(groups: Ints, candidates: Ints) -> Floats:
            return self._rows(tokens, by_order, candidates, systems)

        return Rows(self._rows(tokens, by_order, batch.layout.candidates, systems), reweigh=reweigh)

    def _others(self, output: Batch) -> list[str]:
        """The same system's outputs for the other segments."""
        outputs = output.corpus.systems[output.system]
        return [text for at, text in enumerate(outputs) if at != output.segments[0]]


def _as_flags(tokens: Tokens, texts: Ints) -> Flags:
    """Turn a list of text numbers into a flag for each text."""
    return np.bincount(texts, minlength=len(tokens.lengths)) > 0


@dataclass(frozen=True)
class Distinct(_Diversity):
    """Distinct-n: the share of a system's n-grams that are distinct.

    Each distinct n-gram is worth 1, shared among its occurrences. A row holds an output's part of
    that, and its number of n-grams.
    """

    card = Card(
        id="distinct",
        name="Distinct",
        family="No reference",
        idea="The share of a system's n-grams, over all its outputs, that are different from one "
        "another. A system that keeps saying the same thing scores low.",
        formula="distinct n-grams / n-grams",
        blind_spots="Random words score best, and the share falls as a corpus grows.",
        citation="Li et al. 2016",
        held_to="a count with NLTK's n-grams",
        departures="It divides by the number of n-grams; the paper divides by the number of words.",
        judges_quality=False,
        needs_references=False,
        drift="the more text there is, the more n-grams have been seen before.",
    )

    order: int = option(2, "N-gram length", bounds=(1, 9))

    @property
    def label(self) -> str:
        return f"Distinct-{self.order}"

    def score(self, sums: Floats, count: Floats) -> Floats:
        return ratio(sums[..., 0], sums[..., 1])

    def notes(self, sums: Floats, count: float) -> list[str]:
        return [] if sums[1] else [f"The outputs are too short to have {self.order}-grams."]

    def working(self, output: Batch) -> Working:
        ours = self.splitter.ngrams(output.texts[-1], self.order)
        everywhere = ours.copy()
        for text in self._others(output):
            everywhere.update(self.splitter.ngrams(text, self.order))
        rows: list[list[str | float]] = [
            [" ".join(gram), count, everywhere[gram], count / everywhere[gram]]
            for gram, count in ours.items()
        ]
        working = Working([TableView(["N-gram", "Here", "In all outputs", "Credit"], rows)])
        credit = sum(count / everywhere[gram] for gram, count in ours.items())
        working.share(self.label, credit, ours.total())
        return working

    def _orders(self) -> range:
        return range(self.order, self.order + 1)

    def _rows(
        self, tokens: Tokens, by_order: list[_SystemNgrams], texts: Ints, systems: int
    ) -> Floats:
        owners, counts, ngrams = by_order[0].among(_as_flags(tokens, texts))
        shares = counts / np.bincount(ngrams, counts)[ngrams]
        return np.column_stack(
            [sums_by(owners, each, len(tokens.lengths))[texts] for each in (shares, counts)]
        )


@dataclass(frozen=True)
class SelfBleu(_Diversity):
    card = replace(
        Distinct.card,
        id="self-bleu",
        name="Self-BLEU",
        idea="The mean BLEU of each output, with the system's other outputs as its references. "
        "High means that the outputs resemble each other.",
        formula="mean over outputs of BLEU(output, all other outputs)",
        blind_spots="Random words score best, and it rises as a corpus grows.",
        citation="Zhu et al. 2018",
        held_to="NLTK's sentence BLEU with smoothing method 1, which the paper's code calls",
        departures="",
        higher_is_better=False,
        fewest_segments=2,
        drift="each output has more other outputs to match.",
    )

    order: int = option(4, "Longest n-gram", bounds=(1, 9))

    @property
    def variants(self) -> list[str]:
        return [f"n={self.order}"] if self.order != 4 else []

    def working(self, output: Batch) -> Working:
        pool = Batch([(self._others(output), output.texts[-1:])], output.corpus, output.segments)
        row = self._bleu.rows(pool).values[0]
        working = Working()
        self._bleu.write_formula(working, self._with_totals_above_zero(row[None])[0], self.label)
        return working

    @property
    def _bleu(self) -> Bleu:
        return Bleu(self.tokenizer, self.lowercase, self.order, smoothing="floor")

    def _with_totals_above_zero(self, rows: Floats) -> Floats:
        """Raises each n-gram total in BLEU's rows to at least 1.

        NLTK counts one n-gram for an order that the output is too short for.
        """
        rows[:, 2 + self.order :] = np.maximum(rows[:, 2 + self.order :], 1)
        return rows

    def _orders(self) -> range:
        return range(1, self.order + 1)

    def _rows(
        self, tokens: Tokens, by_order: list[_SystemNgrams], texts: Ints, systems: int
    ) -> Floats:
        is_chosen, lengths = _as_flags(tokens, texts), tokens.lengths[texts]
        matches = []
        for each in by_order:
            owners, counts, ngrams = each.among(is_chosen)
            # A count is clipped to the highest in any other output. Counts are in falling order, so
            # that only changes an n-gram's first count: to its second, or to 0 if it has no second.
            is_first = run_starts(ngrams)
            second = np.r_[counts[1:] * ~is_first[1:], 0][: len(counts)]
            clipped = np.where(is_first, second, counts)
            matches.append(sums_by(owners, clipped, len(is_chosen))[texts])
        totals = [lengths - shorter for shorter in range(self.order)]
        closest = _nearest_other_length(lengths, texts % systems)
        rows = self._with_totals_above_zero(np.column_stack([lengths, closest, *matches, *totals]))
        return self._bleu.score(rows, np.ones(len(rows)))[:, None]


def _nearest_other_length(lengths: Ints, systems: Ints) -> Ints:
    """For each output, find the nearest length among its system's others. The shorter wins a tie."""
    # One sort serves all systems: each system's lengths get an offset that keeps them apart.
    stride = 3 * (int(lengths.max()) + 1)
    offset_lengths = systems * stride + lengths
    order = np.argsort(offset_lengths)
    padded = np.r_[-stride, offset_lengths[order], offset_lengths.max() + stride]
    below, own, above = padded[:-2], padded[1:-1], padded[2:]
    nearest = np.empty_like(lengths)
    nearest[order] = np.where(above - own < own - below, above, below) % stride
    return nearest
