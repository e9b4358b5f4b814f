"""Entailment: a natural-language inference model's view of an output."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Self

import numpy as np

from ...core.arrays import Flags, Floats
from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.errors import NoScore
from ...core.evidence import TableView, Working
from ...core.metric import Card, Rows
from ...core.options import option
from ...text.sentences import sentence_spans_by_line, split_sentences
from .catalogue import short_name
from .encoded_metric import NEEDS_A_MODEL_PER_PAIR
from .inference import CONTRADICTS, DEFAULT_MODEL, ENTAILS, classify, infer
from .model_metric import ModelMetric

CUT_NOTE = "The text is longer than the model's window, so its end was cut."
_AGAINST = {
    "auto": "References, if there are any",
    "references": "The references",
    "source": "The source",
}
MOST_SENTENCE_PAIRS = 3000
NO_SOURCE_NOTE = "There is no source to check against."
_TOO_MANY_PAIRS = f"Comparing more than {MOST_SENTENCE_PAIRS:,} pairs of sentences is too costly."


def inference_model_option() -> str:
    choices = {DEFAULT_MODEL: "DeBERTa-v3 xsmall"}
    return option(DEFAULT_MODEL, "Entailment model", choices=choices, open_ended=True)


def english_only_note(corpus: Corpus, model: str) -> list[str]:
    if corpus.profile.language == "en" or short_name(model) != DEFAULT_MODEL:
        return []
    return ["The entailment model was trained on English, and this text seems not to be."]


def both_ways(model: str, batch: Batch) -> tuple[Floats, Floats, Flags]:
    """Run the entailment model on each pair in both directions.

    Returns each pair's probabilities from reference to candidate, the same in reverse, and for
    each candidate whether any of its pairs was cut.
    """
    layout, texts = batch.layout, batch.texts
    pairs = [(texts[theirs], texts[ours]) for ours, theirs in layout.pairs()]
    reversed_pairs = [(candidate, reference) for reference, candidate in pairs]
    probabilities, was_cut = classify(model, pairs + reversed_pairs)
    forward, backward = np.split(probabilities, 2)
    # Saying nothing neither entails nor contradicts, whatever the model makes of it.
    is_empty = [not candidate.strip() for _, candidate in pairs]
    forward[is_empty] = backward[is_empty] = [0, 1, 0]
    return forward, backward, layout.sum_over_pairs(was_cut[: len(pairs)].astype(int)) > 0


def directions_view(forward: Floats, backward: Floats, reference: int) -> TableView:
    name = f"Ref {reference + 1}"
    rows = [
        [f"{name} → candidate", *forward.tolist()],
        [f"Candidate → {name.lower()}", *backward.tolist()],
    ]
    return TableView(["Premise → hypothesis", "Entails", "Neutral", "Contradicts"], rows)


def inference_reason(forward: Floats, backward: Floats) -> str:
    """Say in one sentence what the two directions show, or return "" if they show nothing clear."""
    if (contradiction := max(forward[CONTRADICTS], backward[CONTRADICTS])) > 0.5:
        return f"The model finds a contradiction, with probability {contradiction:.2f}."
    if forward[ENTAILS] > 0.5 > backward[ENTAILS]:
        return "The candidate follows from the reference, but leaves something out."
    if backward[ENTAILS] > 0.5 > forward[ENTAILS]:
        return "The candidate covers the reference, but adds something."
    return ""


@dataclass(frozen=True)
class Entailment(ModelMetric):
    """Scores outputs with a natural-language inference model.

    A row is the score, then its parts.
    """

    card = Card(
        id="entailment",
        name="Entailment",
        family="Entailment",
        idea="The probability that the reference entails the candidate, averaged with the reverse. "
        "Against the source, each sentence of the candidate takes the "
        "source sentence that best supports it.",
        formula="(P(reference entails candidate) + P(candidate entails reference)) / 2",
        blind_spots="It is nearly all or nothing, ignores fluency, and is confidently wrong on "
        "some sentences. A claim that draws on several source sentences finds no support.",
        citation="Chen and Eger 2023; against the source, Laban et al. 2022",
        held_to="transformers",
        departures="The model is far smaller than those in the papers. Against the source it "
        "follows the zero-shot SummaC, on the probability of entailment alone.",
        needs_model=True,
        needs_references=False,
        not_in_pool=NEEDS_A_MODEL_PER_PAIR,
    )

    model: str = inference_model_option()
    against: str = option("auto", "Check against", choices=_AGAINST)

    @property
    def uses_references(self) -> bool:
        return self.against != "source"

    @property
    def uses_source(self) -> bool:
        return self.against == "source"

    @property
    def variants(self) -> list[str]:
        return ["source"] if self.against == "source" else []

    def fitted_to(self, corpus: Corpus) -> Self:
        against = self.against
        if against == "auto":
            against = "references" if any(corpus.references) else "source"
        return replace(self, model=short_name(self.model), against=against)

    def models(self) -> dict[str, str]:
        return {self.model: "two ways" if self.uses_references else "sentences"}

    def corpus_notes(self, corpus: Corpus) -> list[str]:
        return english_only_note(corpus, self.model)

    def parts(self, sums: Floats, count: float) -> dict[str, float]:
        if not self.uses_references:
            return {"contradiction": sums[1] / count}
        names = [
            "entailment_forward",
            "entailment_backward",
            "contradiction_forward",
            "contradiction_backward",
        ]
        return dict(zip(names, sums[1:] / count, strict=True))

    def rows(self, batch: Batch) -> Rows:
        if not self.uses_references:
            return self._rows_against_source(batch)
        forward, backward, was_cut = both_ways(self.model, batch)
        entails = forward[:, ENTAILS], backward[:, ENTAILS]
        contradicts = forward[:, CONTRADICTS], backward[:, CONTRADICTS]
        values = np.column_stack([np.mean(entails, axis=0), *entails, *contradicts])
        return Rows(values[batch.layout.best_pairs(values[:, 0])], {CUT_NOTE: was_cut})

    def working(self, output: Batch) -> Working:
        if self.uses_references:
            forward, backward, _ = both_ways(self.model, output)
            best = int(np.argmax(forward[:, ENTAILS] + backward[:, ENTAILS]))
            ways = forward[best], backward[best]
            working = Working([directions_view(*ways, best)], reason=inference_reason(*ways))
            working.mean(self.label, [way[ENTAILS] for way in ways])
            return working
        claims, premises = self._sentences(output)[0]
        support, found = self._support(claims, premises)
        rows = [
            [claim, premises[at], *each.tolist()]
            for claim, at, each in zip(claims, found, support, strict=True)
        ]
        headings = ["Sentence", "Best support in the source", "Entails", "Contradicts"]
        working = Working([TableView(headings, rows)])
        if unsupported := int((support[:, 0] < 0.5).sum()):
            working.reason = (
                f"No source sentence supports {unsupported} of its {len(claims)} sentences."
            )
        working.mean(self.label, support[:, 0].tolist())
        return working

    def _sentences(self, batch: Batch) -> list[tuple[list[str], list[str]]]:
        """For each candidate, return its sentences and its source's."""
        if not batch.corpus.sources:
            raise NoScore("Entailment needs references, or a source to check each output against.")
        sentences = []
        for source, (_, outputs) in zip(batch.sources, batch.groups, strict=True):
            premises = [source[start:end] for start, end in sentence_spans_by_line(source)]
            for output in outputs:
                claims = [sentence.strip() for sentence in split_sentences(output)]
                sentences.append((claims, premises))
        return sentences

    def _support(self, claims: list[str], premises: list[str]) -> tuple[Floats, list[int]]:
        """Find the premise that best entails each claim.

        Returns a row of P(entailment) and P(contradiction) for each claim, and the premises' numbers.
        """
        if not claims or not premises:
            return np.zeros((0, 2)), []
        judged = infer(self.model, list(product(premises, claims))).reshape(len(premises), -1, 3)
        found = judged[..., ENTAILS].argmax(axis=0)
        return judged[found, np.arange(len(claims))][:, [ENTAILS, CONTRADICTS]], found.tolist()

    def _rows_against_source(self, batch: Batch) -> Rows:
        sentences, has_too_many = [], []
        for claims, premises in self._sentences(batch):
            has_too_many.append(len(claims) * len(premises) > MOST_SENTENCE_PAIRS)
            sentences.append(([] if has_too_many[-1] else claims, premises))
        # The model reads all pairs in full batches. `_support` then finds them in its cache.
        pairs = [list(product(premises, claims)) for claims, premises in sentences]
        _, pair_was_cut = classify(self.model, [pair for each in pairs for pair in each])
        ends = np.cumsum([len(each) for each in pairs])[:-1]
        was_cut = [each.any() for each in np.split(pair_was_cut, ends)]

        means = []
        for claims, premises in sentences:
            support, _ = self._support(claims, premises)
            means.append(support.sum(axis=0) / max(1, len(support)))
        lacks_source = [not premises for _, premises in sentences]
        left_out = {NO_SOURCE_NOTE: np.array(lacks_source), _TOO_MANY_PAIRS: np.array(has_too_many)}
        return Rows(np.array(means), {CUT_NOTE: np.array(was_cut)}, left_out)
