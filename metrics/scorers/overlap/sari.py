"""SARI: how well a simplification adds, keeps and deletes, against its source and references."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Indel

from ...core.arrays import Floats, f_score, ratio
from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.evidence import Operation, RewriteView, TableView, WordEdit, Working
from ...core.metric import Card, Rows
from ...core.options import option
from ...core.tasks import NO_SOURCE, is_rewriting, is_translation
from .sari_counts import OPERATIONS, ORDERS, operation_counts, sentence_scores
from .tokenised import Tokenised, lowercase_option

_VARIANTS = {"easse": "EASSE's, as in papers", "evaluate": "Hugging Face evaluate's"}


@dataclass(frozen=True)
class Sari(Tokenised):
    """SARI. A row is `operation_counts`, flattened, or in evaluate's variant the twelve scores."""

    card = Card(
        id="sari",
        name="SARI",
        family="Edits",
        idea="For simplification. It looks at what the candidate adds to its source, keeps and "
        "deletes, and gives credit where the references do the same.",
        formula="(add + keep + delete) / 3; each is a mean F over 1- to 4-grams",
        blind_spots="It sees neither grammar nor meaning. Deleting alone earns up to a third, and "
        "with one reference most good edits earn nothing.",
        citation="Xu et al. 2016",
        held_to="EASSE's and evaluate's published examples, and a plain count",
        departures="It follows EASSE: counts are pooled over the corpus, and deletion is an F where "
        "the paper has precision alone. variant=evaluate gives Hugging Face's numbers.",
        needs_sources=True,
        not_in_pool="each source needs its own references",
        pairwise=False,
    )

    lowercase: bool = lowercase_option(True)
    variant: str = option("easse", "Variant", choices=_VARIANTS)

    @property
    def variants(self) -> list[str]:
        return [] if self.variant == "easse" else [self.variant]

    def suits(self, corpus: Corpus) -> bool:
        return is_rewriting(corpus)

    def corpus_notes(self, corpus: Corpus) -> list[str]:
        notes = super().corpus_notes(corpus)
        if is_translation(corpus):
            notes.append("SARI is for rewriting within one language, and these are translations.")
        return notes

    def rows(self, batch: Batch) -> Rows:
        if self.variant == "easse":
            values = operation_counts(_with_sources(batch).tokens(self.splitter))
        else:
            values = np.array(list(self._sentence_scores(batch)))
        lacks_source = np.array([not source.strip() for source in batch.sources])
        left_out = {NO_SOURCE: lacks_source[batch.layout.candidate_group]}
        return Rows(values.reshape(len(values), -1), left_out=left_out)

    def score(self, sums: Floats, count: Floats) -> Floats:
        return np.asarray(self._by_order(sums, count).mean(axis=(-2, -1)))

    def parts(self, sums: Floats, count: float) -> dict[str, float]:
        means = self._by_order(sums, np.array(count)).mean(axis=-1)
        return dict(zip(OPERATIONS, means.tolist(), strict=True))

    def working(self, output: Batch) -> Working:
        row = self.rows(output).values[0]
        working = Working([self._rewrite_view(output)])
        if self.variant == "easse":
            counts = row.reshape(len(OPERATIONS), ORDERS, 3)
            working.views.append(_counts_table(counts))
            if not counts[:, :, 2].all():
                working.reason = (
                    "Where the references have no n-gram to add, keep or delete, that F is 0, so "
                    "even a perfect candidate scores below 1."
                )
        by_operation = zip(OPERATIONS, self._by_order(row, np.ones(())).tolist(), strict=True)
        means = [working.mean(name.title(), scores) for name, scores in by_operation]
        working.mean(self.label, means)
        return working

    def _by_order(self, sums: Floats, count: Floats) -> Floats:
        """The scores, with an axis for the operation and one for the order."""
        shape = *sums.shape[:-1], len(OPERATIONS), ORDERS
        if self.variant != "easse":
            return ratio(sums.reshape(shape), np.asarray(count)[..., None, None])
        both, ours, theirs = np.moveaxis(sums.reshape(*shape, 3), -1, 0)
        return f_score(ratio(both, ours), ratio(both, theirs))

    def _sentence_scores(self, batch: Batch) -> Iterator[Floats]:
        sources, ngrams = batch.sources, self.splitter.ngrams
        groups = batch.layout.candidate_group
        for (ours, theirs), group in zip(batch.candidates(), groups, strict=True):
            by_order = [
                sentence_scores(
                    ngrams(sources[group], order),
                    ngrams(batch.texts[ours], order),
                    [ngrams(batch.texts[at], order) for at in theirs],
                )
                for order in range(1, ORDERS + 1)
            ]
            yield np.transpose(by_order)

    def _rewrite_view(self, output: Batch) -> RewriteView:
        """Mark the single words that are added, kept and deleted."""
        source_text, candidate_text = output.sources[0], output.texts[-1]
        source, ours = self.splitter(source_text), self.splitter(candidate_text)
        references = [Counter(self.splitter(text)) for text in output.texts[:-1]]

        def references_having(word: str, times: int) -> int:
            return sum(each[word] >= times for each in references)

        in_source, in_ours = Counter(source), Counter(ours)
        edits: list[WordEdit] = []
        spans = self.splitter.spans(candidate_text)
        for word, nth, span in zip(ours, _occurrence_numbers(ours, source), spans, strict=True):
            operation: Operation = "kept" if in_source[word] else "added"
            if nth <= max(1, in_source[word]):  # a further repeat counts as neither
                edits.append(WordEdit(operation, span, references_having(word, nth)))
        spans = self.splitter.spans(source_text)
        for word, nth, span in zip(source, _occurrence_numbers(source, ours), spans, strict=True):
            if nth > in_ours[word]:
                edits.append(
                    WordEdit("deleted", span, len(references) - references_having(word, nth))
                )
        return RewriteView(source_text, edits)


def _with_sources(batch: Batch) -> Batch:
    """The same batch, with each source placed before its references."""
    groups = [
        ([source, *references], candidates)
        for source, (references, candidates) in zip(batch.sources, batch.groups, strict=True)
    ]
    return Batch(groups, batch.corpus, batch.segments)


def _occurrence_numbers(words: list[str], others: list[str]) -> list[int]:
    """Number the occurrences of each word from 1. Those that align with the other text come first."""
    aligned: set[int] = set()
    for edit in Indel.opcodes(words, others):
        if edit.tag == "equal":
            aligned.update(range(edit.src_start, edit.src_end))
    seen: Counter[str] = Counter()
    numbers = [0] * len(words)
    for at in sorted(range(len(words)), key=lambda at: at not in aligned):
        seen[words[at]] += 1
        numbers[at] = seen[words[at]]
    return numbers


def _counts_table(counts: Floats) -> TableView:
    rows = []
    for name, by_order in zip(OPERATIONS, counts.tolist(), strict=True):
        cells = [
            f"{both:.0f}/{ours:.0f}, {both:.0f}/{theirs:.0f}" for both, ours, theirs in by_order
        ]
        rows.append([name.title(), *cells])
    return TableView(["P, R", *(f"{order + 1}-grams" for order in range(ORDERS))], rows)
