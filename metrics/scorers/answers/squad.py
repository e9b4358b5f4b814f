"""Exact match and token F1, by the rules of SQuAD's evaluation script."""

import re
import string
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...core.batch import Batch, Group
from ...core.corpus import Corpus
from ...core.evidence import Link, LinkView, TableView, Working
from ...core.metric import Card, Metric, PrecisionRecall, Rows
from ...text.tokenizers import Span
from . import FAMILY
from .shapes import expects_short_answers

_WITHOUT_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLE = re.compile(r"\b(?:a|an|the)\b")
_RULES = "after lower-casing and dropping ASCII punctuation and the words a, an and the"
_DEPARTURE = 'A reference of which those rules leave nothing, such as "A", keeps its words.'
_NOT_IN_POOL = "an answer is right only for its own question"

Words = list[str]


def answer_words(text: str) -> Words:
    """Normalise and split a text as SQuAD's script does."""
    return _ARTICLE.sub(" ", text.lower().translate(_WITHOUT_PUNCTUATION)).split()


def _with_milder_rules(reference: str, output: str) -> tuple[Words, Words]:
    """Split an output, and a reference such as "A" or "." of which SQuAD's rules would leave nothing.

    Any blank output would match that, so the pair keeps its articles, and if need be its punctuation.
    """
    if theirs := _with_articles(reference):
        return _with_articles(output), theirs
    return output.split(), reference.split()


def _with_articles(text: str) -> Words:
    return text.lower().translate(_WITHOUT_PUNCTUATION).split()


def _pairs(batch: Batch) -> list[list[tuple[Words, Words]]]:
    """For each candidate, pair its words with each reference's. Both metrics share the result."""
    groups = tuple((tuple(references), tuple(outputs)) for references, outputs in batch.groups)
    return batch.remembered(_pairs_of, groups)


def _pairs_of(groups: Sequence[Group]) -> list[list[tuple[Words, Words]]]:
    pairs = []
    for references, outputs in groups:
        split = list(map(answer_words, references))
        for output in outputs:
            ours = answer_words(output)
            pairs.append(
                [
                    (ours, theirs) if theirs else _with_milder_rules(reference, output)
                    for reference, theirs in zip(references, split, strict=True)
                ]
            )
    return pairs


@dataclass(frozen=True)
class ExactMatch(Metric):
    card = Card(
        id="exact-match",
        name="Exact match",
        family=FAMILY,
        idea=f"The share of candidates that equal a reference, {_RULES}.",
        formula="candidates equal to a reference / candidates",
        blind_spots="A right answer inside a sentence gets 0. Without their punctuation, 3.5 "
        "equals 35 and -2 equals 2.",
        citation="Rajpurkar et al. 2016",
        held_to="torchmetrics' SQuAD",
        departures=_DEPARTURE,
        not_in_pool=_NOT_IN_POOL,
        needs_only_texts=True,
    )

    def suits(self, corpus: Corpus) -> bool:
        return expects_short_answers(corpus)

    def rows(self, batch: Batch) -> Rows:
        matches = [any(ours == theirs for ours, theirs in pairs) for pairs in _pairs(batch)]
        return Rows(np.array(matches, dtype=float)[:, None])

    def working(self, output: Batch) -> Working:
        (pairs,) = _pairs(output)
        rows = [["Candidate", " ".join(pairs[0][0]), ""]]
        for at, (ours, theirs) in enumerate(pairs):
            rows.append(
                [f"Reference {at + 1}", " ".join(theirs), "yes" if theirs == ours else "no"]
            )
        working = Working([TableView(["Text", "As compared", "Equal"], rows)])
        is_equal = working.step(self.label, any(ours == theirs for ours, theirs in pairs))
        if not is_equal and any(_contains(*pair) for pair in pairs):
            working.reason = "The candidate holds a reference, but has other words too."
        return working


def _contains(words: Words, phrase: Words) -> bool:
    return f" {' '.join(phrase)} " in f" {' '.join(words)} "


@dataclass(frozen=True)
class TokenF1(PrecisionRecall):
    card = Card(
        id="token-f1",
        name="Token F1",
        family=FAMILY,
        idea=f"The F1 of the words that the candidate shares with its best reference, {_RULES}.",
        formula="2 × P × R / (P + R)",
        blind_spots="Order is lost, a wordy right answer loses precision, and 'not Paris' gets "
        "most of the credit of 'Paris'. Words are split at spaces only.",
        citation="Rajpurkar et al. 2016",
        held_to="torchmetrics' SQuAD",
        departures=_DEPARTURE,
        not_in_pool=_NOT_IN_POOL,
        needs_only_texts=True,
    )

    def suits(self, corpus: Corpus) -> bool:
        return expects_short_answers(corpus) and corpus.profile.script == "spaced"

    def corpus_notes(self, corpus: Corpus) -> list[str]:
        if not corpus.profile.has_unspaced_runs:
            return []
        return ["SQuAD's rules take each stretch of text without spaces for one word. Use chrF."]

    def rows(self, batch: Batch) -> Rows:
        best = [max(_f_precision_recall(*pair) for pair in pairs) for pairs in _pairs(batch)]
        return Rows(np.array(best))

    def working(self, output: Batch) -> Working:
        (pairs,) = _pairs(output)
        best = max(range(len(pairs)), key=lambda at: _f_precision_recall(*pairs[at]))
        ours, theirs = pairs[best]
        links, working = _shared_words(ours, theirs), Working()
        if theirs == answer_words(output.texts[best]):
            spans = _word_spans(output.texts[-1]), _word_spans(output.texts[best])
            working.views.append(LinkView(best, *spans, links))
        working.precision_recall_f(self.label, len(links), len(ours), len(theirs))
        return working


def _f_precision_recall(ours: Words, theirs: Words) -> tuple[float, float, float]:
    shared = (Counter(ours) & Counter(theirs)).total()
    if not shared:
        return 0.0, 0.0, 0.0
    return 2 * shared / (len(ours) + len(theirs)), shared / len(ours), shared / len(theirs)


def _shared_words(ours: Words, theirs: Words) -> list[Link]:
    """Links each of our words to the first equal word of theirs that is still free."""
    free: dict[str, list[int]] = {}
    for there, word in enumerate(theirs):
        free.setdefault(word, []).append(there)
    return [Link(here, free[word].pop(0)) for here, word in enumerate(ours) if free.get(word)]


def _word_spans(text: str) -> list[Span]:
    return [typed.span() for typed in re.finditer(r"\S+", text) for _ in answer_words(typed[0])]
