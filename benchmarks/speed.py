"""The library's speed beside its peers, with equal scores."""

from collections.abc import Callable, Iterator
from statistics import fmean
from typing import cast

import numpy as np

from metrics import Corpus, curve, score, score_corpus
from metrics.core.arrays import seeded
from metrics.evaluation.curve import DEFAULT_TRIALS
from metrics.scorers.learned.catalogue import fetch

from .measuring import (
    Finding,
    alternately,
    faster,
    median_faster,
    public_corpus,
    require_equal,
    timed,
)

_LIBRARIES = "sacrebleu, nltk, rouge-score, jiwer, pycocoevalcap"
_SYSTEM = "SMU"
_BERT_SEGMENTS = 60
_SIZES = (1, 10, 100, 200, 300, 529)


def _ascii_ted() -> Corpus:
    """TED in ASCII: rouge-score deletes other letters, so equal scores need text without them."""
    ted = public_corpus("ted-zh-en-mqm")

    def plain(text: str) -> str:
        return "".join(c if c.isascii() or not c.isalnum() else "x" for c in text)

    systems = {name: list(map(plain, texts)) for name, texts in ted.systems.items()}
    return Corpus(systems, [list(map(plain, each)) for each in ted.references])


def overlap() -> Iterator[Finding]:
    from .peers import IDS, library_scores

    ted = _ascii_ted()
    one = ted.systems[_SYSTEM], ted.references
    library_scores(one[0][:5], one[1][:5]), score(one[0][:5], one[1][:5])  # imports and WordNet
    # With several references NLTK's NIST is another formula, so NIST is compared on one.
    first = one[0], [each[:1] for each in one[1]]
    require_equal(score(*first, "nist")["nist"].score, library_scores(*first)["nist"], "nist")
    ours, theirs = alternately(lambda: score(*one, IDS), lambda: library_scores(*one))
    for name in set(IDS) - {"nist"}:
        require_equal(ours[0].value[name].score, theirs[0].value[name], name)
    work = "14 overlap metrics on TED, one system (CPU time)"
    yield median_faster(work, [it.cpu for it in ours], _LIBRARIES, [it.cpu for it in theirs])


def systems() -> Iterator[Finding]:
    from .peers import IDS, library_scores

    ted = _ascii_ted()
    few = ted.systems[_SYSTEM][:5], ted.references[:5]
    library_scores(*few), score(*few)  # imports and WordNet
    ours = timed(lambda: score_corpus(ted, IDS), 2)
    theirs = timed(
        lambda: {name: library_scores(texts, ted.references) for name, texts in ted.systems.items()}
    )
    for name in set(IDS) - {"nist"}:
        require_equal(
            [ours.value[s][name].score for s in ted.systems],
            [theirs.value[s][name] for s in ted.systems],
            name,
        )
    yield faster("The same, all 13 systems (wall time)", ours.wall, "the same", theirs.wall)


def rust() -> Iterator[Finding]:
    import bleuscore
    import fastchrf
    from rouge_score_rs import RougeScorer

    ted = _ascii_ted()
    references = [list(each) for each in ted.references]
    rouges = ["rouge1", "rouge2", "rougeL"]
    scorer = RougeScorer(rouges)

    def chrf(texts: tuple[str, ...]) -> list[float]:
        return [
            max(each[0]) / 100
            for each in fastchrf.pairwise_chrf([[text] for text in texts], references)
        ]

    def rouge(texts: tuple[str, ...]) -> list[float]:
        each = list(map(scorer.score_multi, references, texts))
        return [fmean(one[kind].fmeasure for one in each) for kind in rouges]

    def rouge_in_batches(texts: tuple[str, ...]) -> list[float]:
        by_reference = [scorer.score_batch(each, texts) for each in zip(*references, strict=True)]
        by_output = list(zip(*by_reference, strict=True))
        return [
            fmean(max(one[kind].fmeasure for one in each) for each in by_output) for kind in rouges
        ]

    def bleu(texts: tuple[str, ...]) -> list[float]:
        result = bleuscore.compute(references, list(texts), 4, False, "closest")
        return [cast(float, result["bleu"])]

    yield _contest(ted, "bleu", "bleuscore (Rust)", bleu)
    yield _contest(ted, "chrf", "fastchrf (Rust)", chrf)
    yield _contest(ted, ",".join(rouges), "rouge-score-rs (Rust)", rouge)
    yield _contest(ted, ",".join(rouges), "its `score_batch`, on every core", rouge_in_batches)


def _contest(
    ted: Corpus, ids: str, peer: str, score_system: Callable[[tuple[str, ...]], list[float]]
) -> Finding:
    ours, theirs = alternately(
        lambda: score_corpus(ted, ids), lambda: list(map(score_system, ted.systems.values()))
    )
    results = [list(each.values()) for each in ours[0].value.values()]
    values = [
        each[0].segments if ids == "chrf" else [result.score for result in each] for each in results
    ]
    require_equal(values, theirs[0].value, peer, 1e-5)
    work = f"{ids} on TED, 13 systems"
    return median_faster(work, [it.wall for it in ours], peer, [it.wall for it in theirs])


def size_curve() -> Iterator[Finding]:
    from .peers import IDS, library_scores

    ted = _ascii_ted()
    corpus = Corpus({_SYSTEM: ted.systems[_SYSTEM]}, ted.references)
    library_scores(ted.systems[_SYSTEM][:5], ted.references[:5]), curve(corpus, sizes=[2], trials=1)
    ours, seconds = timed(lambda: curve(corpus, IDS, sizes=_SIZES), 2), 0.0
    for size in _SIZES:
        subset = np.sort(seeded(0, size).choice(len(ted), size, replace=False))
        texts = [ted.systems[_SYSTEM][at] for at in subset], [ted.references[at] for at in subset]
        theirs = timed(lambda: library_scores(*texts))  # noqa: B023 - called at once
        seconds += theirs.wall * DEFAULT_TRIALS
    for name in set(IDS) - {"nist"}:
        require_equal(ours.value[_SYSTEM][name][-1].mean, theirs.value[name], name)
    peer = "those libraries on each subset (one trial a size, extrapolated)"
    yield faster(
        "A size curve: 6 sizes, 200 trials, 14 metrics, scoring included", ours.wall, peer, seconds
    )


def pool() -> Iterator[Finding]:
    from nltk.translate.bleu_score import sentence_bleu

    e2e = public_corpus("e2e")
    texts = [text for each in (*e2e.references, *e2e.systems.values()) for text in each]
    references = [
        f"{texts[at % len(texts)]} {at}" for at in range(76_068)
    ]  # numbered, so all differ
    outputs = [text.replace(" the ", " a ", 1) for text in e2e.systems["tgen"][::11][:54]]
    as_nltk = {"bleu.tokenizer": "none", "bleu.smoothing": "none"}
    ours = timed(
        lambda: score_corpus(Corpus({"a": outputs}, references, pool=True), "bleu", as_nltk)
    )
    theirs = timed(lambda: sentence_bleu([text.split() for text in references], outputs[0].split()))
    require_equal(ours.value["a"]["bleu"].segments[0], theirs.value, "pool")
    yield faster(
        "BLEU of 54 candidates against a pool of 76,068",
        ours.wall,
        "NLTK, for one candidate",
        theirs.wall,
    )


def bertscore() -> Iterator[Finding]:
    from bert_score import BERTScorer

    ted = public_corpus("ted-zh-en-mqm")
    texts = list(ted.systems[_SYSTEM]), [list(each) for each in ted.references]
    tool = BERTScorer(str(fetch("distilbert-base-uncased")), num_layers=5, device="cpu")
    tool.score(["warm"], ["up"]), score("the", "the", "bertscore")
    ours, theirs = (
        timed(lambda: score(*texts, "bertscore")),
        timed(lambda: tool.score(*texts)),
    )
    require_equal(ours.value["bertscore"].segments, theirs.value[2].numpy(), "bertscore", 1e-5)
    yield faster("BERTScore on TED, one system", ours.wall, "bert-score", theirs.wall)

    references = texts[1][:_BERT_SEGMENTS]
    systems = {name: list(outputs[:_BERT_SEGMENTS]) for name, outputs in ted.systems.items()}
    ours = timed(lambda: score_corpus(Corpus(systems, references), "bertscore"))
    theirs = timed(
        lambda: [tool.score(outputs, references)[2].numpy() for outputs in systems.values()]
    )
    require_equal(
        [each["bertscore"].segments for each in ours.value.values()],
        theirs.value,
        "bertscore",
        1e-5,
    )
    work = f"BERTScore on TED's first {_BERT_SEGMENTS} segments, 13 systems"
    yield faster(work, ours.wall, "bert-score, system by system", theirs.wall)
