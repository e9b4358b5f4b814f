"""Faithfulness: how well the source supports each sentence of an output."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ...core.arrays import Floats
from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.errors import NoScore
from ...core.evidence import CheckedSentence, SupportView, Working
from ...core.metric import Card, Rows
from ...core.wording import counted
from ...text.identification import ENGLISH, UNKNOWN, language_of
from ...text.passage import Passage
from ...text.source_index import indexed, states_facts
from ...text.tokenizers import Span
from .catalogue import short_name
from .entailment import NO_SOURCE_NOTE, english_only_note, inference_model_option
from .inference import DEFAULT_MODEL
from .model_metric import ModelMetric
from .support import PER_FURTHER_SENTENCE, SUPPORTED, Claim, Support, supports

_SAYS_NOTHING = "The output says nothing, which counts as 0."
_CUT = "A sentence and its passage are longer than the model's window, so their ends were cut."
_SAMPLED_SOURCES = 20
_SAMPLED_CHARACTERS = 2000
_READABLE = (ENGLISH, UNKNOWN)


@dataclass(frozen=True)
class Faithfulness(ModelMetric):
    """Checks each sentence of an output against the source.

    A row is the sentences' mean support, and the share of them that count as supported.
    """

    card = Card(
        id="faithfulness",
        name="Faithfulness",
        family="Entailment",
        idea="Does the source support each sentence of the output? For each, the source's "
        "sentences that cover it are found, and an entailment model reads the two. It needs no "
        "reference.",
        formula="mean over sentences of P(passage entails sentence) × "
        f"{PER_FURTHER_SENTENCE}^(sentences in the passage − 1)",
        blind_spots="It does not see what is left out: one copied sentence scores 1. A true claim "
        "that needs a sum, common knowledge or the whole document finds no support. The model is "
        "small and English, and accepts some sentences that join true pieces falsely.",
        citation="After SummaC, Laban et al. 2022",
        held_to="transformers",
        departures="This is ScoreLens's own method, and not the Ragas metric of the same name. "
        "SummaC reads every source sentence alone; this reads a retrieved passage.",
        needs_model=True,
        needs_references=False,
    )

    model: str = inference_model_option()

    @property
    def uses_source(self) -> bool:
        return True

    def suits(self, corpus: Corpus) -> bool:
        sources = _sampled_sources(corpus)
        if len(corpus) == 1:  # whoever gave one pair a source wants it used
            return bool(sources) and not _is_translation(corpus)
        return _are_documents(sources) and not _is_translation(corpus)

    def fitted_to(self, corpus: Corpus) -> Self:
        return replace(self, model=short_name(self.model))

    def models(self) -> dict[str, str]:
        return {self.model: "passages"}

    def corpus_notes(self, corpus: Corpus) -> list[str]:
        notes = english_only_note(corpus, self.model)
        sources = _sampled_sources(corpus)
        if _is_translation(corpus):
            notes.append(
                "The source is in another language than the outputs. Passages are found by their "
                "words, so this score says little about a translation."
            )
        elif not notes and self.model == DEFAULT_MODEL and _language(sources) not in _READABLE:
            notes.append(
                "The entailment model was trained on English, and the source seems not to be."
            )
        if sources and all(each.endswith("?") for each in sources) and not _are_documents(sources):
            notes.append("The source is only a question, which can support no answer.")
        return notes

    def parts(self, sums: Floats, count: float) -> dict[str, float]:
        return {"supported": sums[1] / count}

    def rows(self, batch: Batch) -> Rows:
        values, was_cut, has_no_claims = [], [], []
        for by_span in self._checked(batch):
            claims = by_span.values()
            scores = [(each.value, each.is_enough) for each in claims]
            values.append(np.mean(scores, axis=0) if scores else np.zeros(2))
            was_cut.append(any(each.was_cut for each in claims))
            has_no_claims.append(not claims)
        lacks_source = np.array([not source.strip() for source in _sources_of(batch)])
        notes = {_SAYS_NOTHING: np.array(has_no_claims) & ~lacks_source, _CUT: np.array(was_cut)}
        return Rows(np.array(values), notes, {NO_SOURCE_NOTE: lacks_source})

    def working(self, output: Batch) -> Working:
        (checked,) = self._checked(output)
        sentences = [
            CheckedSentence(span, each.value, each.is_enough, each.passage)
            for span, each in checked.items()
        ]
        working = Working([SupportView(sentences, SUPPORTED)])
        if not checked:
            working.reason = _SAYS_NOTHING
        elif lacking := sum(not each.is_enough for each in checked.values()):
            which = f"{lacking} of {counted(len(checked), 'sentence')}"
            working.reason = f"The model finds too little support for {which}."
        working.mean(self.label, [each.value for each in checked.values()])
        return working

    def _checked(self, batch: Batch) -> list[dict[Span, Support]]:
        """For each candidate, map the span of each of its claims to that claim's support."""
        spans: list[list[Span]] = []
        asked: list[Claim] = []
        for at, source in zip(batch.layout.candidates, _sources_of(batch), strict=True):
            claims = _claims(batch.texts[at]) if source.strip() else []
            spans.append([span for span, _ in claims])
            asked += [(claim, indexed(source)) for _, claim in claims]
        found = iter(supports(self.model, asked))
        return [{span: next(found) for span in own} for own in spans]


def _claims(text: str) -> list[tuple[Span, Passage]]:
    """The sentences, less questions, lead-ins and single words, unless there is nothing else."""
    sentences = [(span, each) for span, each in Passage(text).sentences if each.words]
    statements = [
        (span, each)
        for span, each in sentences
        if len(each.words) > 1 and not each.text.endswith(("?", ":"))
    ]
    return statements or sentences


def _sources_of(batch: Batch) -> list[str]:
    """Return each candidate's source."""
    if not (sources := batch.corpus.sources):
        raise NoScore("Faithfulness needs a source to check each output against.")
    return [sources[batch.segments[group]] for group in batch.layout.candidate_group]


def _sampled_sources(corpus: Corpus) -> list[str]:
    sources = [each for each in corpus.sources or () if each and not each.isspace()]
    sample = sources[:: max(1, len(sources) // _SAMPLED_SOURCES)]
    return [each[:_SAMPLED_CHARACTERS].strip() for each in sample]


def _are_documents(sources: list[str]) -> bool:
    return 2 * sum(states_facts(Passage(each)) for each in sources) > len(sources)


def _language(texts: list[str]) -> str:
    return language_of(" ".join(each[:200] for each in texts)) if texts else UNKNOWN


def _is_translation(corpus: Corpus) -> bool:
    outputs = next(iter(corpus.systems.values()))
    sample = list(outputs[:: max(1, len(outputs) // _SAMPLED_SOURCES)])
    theirs = _language(_sampled_sources(corpus))
    return theirs != UNKNOWN and _language(sample) not in (theirs, UNKNOWN)
