"""Exact match and token F1, by the rules of SQuAD's evaluation script."""

import re
import string
from collections import Counter
from dataclasses import dataclass

import numpy as np

from ...batch import Batch
from ...corpus.model import Corpus
from ...evidence import Link, LinkView, TableView, Working
from ...metric import Card, Metric, PrecisionRecall, Rows
from ...text.tokenizers import Span
from . import FAMILY
from .shapes import expects_short_answers

_WITHOUT_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLE = re.compile(r"\b(?:a|an|the)\b")
_RULES = "after lower-casing and dropping ASCII punctuation and the words a, an and the"
_NOT_IN_POOL = "an answer is right only for its own question"

Words = list[str]


def answer_words(text: str) -> Words:
    return _ARTICLE.sub(" ", text.lower().translate(_WITHOUT_PUNCTUATION)).split()


def _words_of_each(batch: Batch) -> list[Words]:
    return batch.remembered(_split_all, tuple(batch.texts))


def _split_all(texts: tuple[str, ...]) -> list[Words]:
    return list(map(answer_words, texts))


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
        not_in_pool=_NOT_IN_POOL,
        needs_only_texts=True,
    )

    def suits(self, corpus: Corpus) -> bool:
        return expects_short_answers(corpus)

    def rows(self, batch: Batch) -> Rows:
        words = _words_of_each(batch)
        matches = [
            any(words[ours] == words[at] for at in theirs) for ours, theirs in batch.candidates()
        ]
        return Rows(np.array(matches, dtype=float)[:, None])

    def working(self, output: Batch) -> Working:
        *references, ours = _words_of_each(output)
        rows = [["Candidate", " ".join(ours), ""]]
        for at, theirs in enumerate(references):
            rows.append(
                [f"Reference {at + 1}", " ".join(theirs), "yes" if theirs == ours else "no"]
            )
        working = Working([TableView(["Text", "As compared", "Equal"], rows)])
        working.step(self.label, ours in references)
        if ours not in references and any(theirs and _holds(ours, theirs) for theirs in references):
            working.reason = "The candidate holds a reference, but has other words too."
        return working


def _holds(words: Words, phrase: Words) -> bool:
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
        words = _words_of_each(batch)
        best = [
            max(_f_precision_recall(words[ours], words[at]) for at in theirs)
            for ours, theirs in batch.candidates()
        ]
        return Rows(np.array(best))

    def working(self, output: Batch) -> Working:
        *references, ours = _words_of_each(output)
        best = max(range(len(references)), key=lambda at: _f_precision_recall(ours, references[at]))
        theirs = references[best]
        links = _shared_words(ours, theirs)
        spans = _word_spans(output.texts[-1]), _word_spans(output.texts[best])
        working = Working([LinkView(best, *spans, links)])
        if ours or theirs:
            working.precision_recall_f(self.label, len(links), len(ours), len(theirs))
        else:
            working.step(self.label, 1)
            working.reason = "Neither text has a word left, which counts as a match."
        return working


def _f_precision_recall(ours: Words, theirs: Words) -> tuple[float, float, float]:
    if not ours and not theirs:
        return 1.0, 1.0, 1.0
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
