"""The public data that `faithfulness` is measured on."""

import csv
from collections import defaultdict

import numpy as np

from metrics import Corpus
from metrics.core.arrays import Floats, Ints
from metrics.evaluation.segments import random_sample
from metrics.text.passage import Passage

from .measuring import DATA, public_corpus

SAMPLE = 100  # sentences, since `entailment` takes a second for each


def qags_lines(qags: Corpus, lines: Ints) -> Corpus:
    sentences, sources = qags.systems["summary"], qags.sources or ()
    return Corpus(
        {"summary": [sentences[at] for at in lines]},
        [[] for _ in lines],
        sources=[sources[at] for at in lines],
        ids=[qags.ids[at] for at in lines],
    )


def qags_sample() -> Corpus:
    """A seeded sample of the odd lines. The method was developed on the even ones."""
    qags = public_corpus("qags-cnndm")
    return qags_lines(qags, np.sort(random_sample(np.arange(1, len(qags), 2), SAMPLE, 0)))


def summeval_with_articles() -> Corpus:
    """The copy of SummEval has no articles. These are the segments whose article QAGS has too."""
    summeval = public_corpus("summeval")
    articles = {_letters(each): each for each in public_corpus("qags-cnndm").sources or ()}
    found = {
        at: article
        for at, lead in enumerate(map(_letters, summeval.systems["Lead-3"]))
        for letters, article in articles.items()
        if lead[20:80] in letters  # past the byline, which the two sets treat differently
    }
    return _with_sources(summeval, found)


def summeval_with_references(segments: int) -> Corpus:
    """A seeded sample, in which a segment's eleven references stand in for its article."""
    summeval = public_corpus("summeval")
    chosen = sorted(random_sample(np.arange(len(summeval)), segments, 0))
    return _with_sources(summeval, {at: "\n".join(summeval.references[at]) for at in chosen})


def mean_ratings(name: str, dimension: str, corpus: Corpus) -> Floats:
    """Systems by segments."""
    given = defaultdict(list)
    with (DATA / name / "human.csv").open(encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines):
            if row["dimension"] == dimension:
                given[row["system"], row["id"]].append(float(row["score"]))
    return np.array([[np.mean(given[s, each]) for each in corpus.ids] for s in corpus.systems])


def _with_sources(corpus: Corpus, sources: dict[int, str]) -> Corpus:
    return Corpus(
        {name: [texts[at] for at in sources] for name, texts in corpus.systems.items()},
        [[] for _ in sources],
        sources=list(sources.values()),
        ids=[corpus.ids[at] for at in sources],
    )


def _letters(text: str) -> str:
    return "".join(Passage(text).words)
