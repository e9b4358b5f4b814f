"""How varied one system's outputs are. These need no references."""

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


class _Uses:
    """The n-grams of one order, sorted by system and n-gram, and then by falling count."""

    def __init__(self, tokens: Tokens, order: int, systems: int) -> None:
        ngrams = tokens.ngrams(order)
        keys = ngrams.unit.astype(np.int64) * systems + ngrams.text % systems
        by_key = np.lexsort((-ngrams.count, keys))
        self._keys, self._texts, self._counts = (
            keys[by_key],
            ngrams.text[by_key],
            ngrams.count[by_key],
        )

    def among(self, is_chosen: Flags) -> tuple[Ints, Ints, Ints]:
        """For the chosen texts' entries: the text, the count, and a number for the system's n-gram."""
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
    def _rows(self, tokens: Tokens, uses: list[_Uses], texts: Ints, systems: int) -> Floats: ...

    def rows(self, batch: Batch) -> Rows:
        tokens, systems = batch.tokens(self.splitter), len(batch.corpus.systems)
        if batch.layout.groups < self.card.fewest_segments:
            raise NoScore(
                f"{self.card.name} compares a system's outputs with each other, so it needs a corpus."
            )
        uses = [_Uses(tokens, order, systems) for order in self._orders()]

        def reweigh(groups: Ints, candidates: Ints) -> Floats:
            return self._rows(tokens, uses, candidates, systems)

        return Rows(self._rows(tokens, uses, batch.layout.candidates, systems), reweigh=reweigh)

    def _others(self, output: Batch) -> list[str]:
        """The same system's outputs for the other segments."""
        outputs = output.corpus.systems[output.system]
        return [text for at, text in enumerate(outputs) if at != output.segments[0]]


def _chosen(tokens: Tokens, texts: Ints) -> Flags:
    return np.bincount(texts, minlength=len(tokens.lengths)) > 0


@dataclass(frozen=True)
class Distinct(_Diversity):
    """Distinct-n: the share of a system's n-grams that are distinct.

    A row is an output's share of the distinct n-grams, and its n-grams.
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
        working.share(
            self.label, sum(count / everywhere[gram] for gram, count in ours.items()), ours.total()
        )
        return working

    def _orders(self) -> range:
        return range(self.order, self.order + 1)

    def _rows(self, tokens: Tokens, uses: list[_Uses], texts: Ints, systems: int) -> Floats:
        owners, counts, ngrams = uses[0].among(_chosen(tokens, texts))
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
        self._bleu.write_formula(working, self._with_totals(row[None])[0], self.label)
        return working

    @property
    def _bleu(self) -> Bleu:
        return Bleu(self.tokenizer, self.lowercase, self.order, smoothing="floor")

    def _with_totals(self, rows: Floats) -> Floats:
        """Raises each n-gram total in BLEU's rows to at least 1.

        NLTK counts one n-gram for an order that the output is too short for.
        """
        rows[:, 2 + self.order :] = np.maximum(rows[:, 2 + self.order :], 1)
        return rows

    def _orders(self) -> range:
        return range(1, self.order + 1)

    def _rows(self, tokens: Tokens, uses: list[_Uses], texts: Ints, systems: int) -> Floats:
        is_chosen, lengths, matches = _chosen(tokens, texts), tokens.lengths[texts], []
        for each in uses:
            owners, counts, ngrams = each.among(is_chosen)
            # Counts fall within an n-gram's run, so only its first is clipped: to the second.
            is_first = run_starts(ngrams)
            second = np.r_[counts[1:] * ~is_first[1:], 0][: len(counts)]
            matches.append(
                sums_by(owners, np.where(is_first, second, counts), len(is_chosen))[texts]
            )
        totals = [lengths - shorter for shorter in range(self.order)]
        rows = np.column_stack(
            [lengths, _nearest_other_length(lengths, texts % systems), *matches, *totals]
        )
        return self._bleu.score(self._with_totals(rows), np.ones(len(rows)))[:, None]


def _nearest_other_length(lengths: Ints, systems: Ints) -> Ints:
    """The nearest length among the same system's other outputs; the shorter one in a tie."""
    stride = 3 * (int(lengths.max()) + 1)  # which keeps the systems apart on one line
    order = np.argsort(places := systems * stride + lengths)
    line = np.r_[-stride, places[order], places.max() + stride]
    below, own, above = line[:-2], line[1:-1], line[2:]
    nearest = np.empty_like(lengths)
    nearest[order] = np.where(above - own < own - below, above, below) % stride
    return nearest
