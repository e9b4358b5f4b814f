"""The time of `faithfulness`: beside `entailment`, and as its source grows."""

from collections.abc import Iterator
from functools import partial

from metrics import Corpus
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure

from .faithfulness_data import qags_sample
from .measuring import Finding, faster, public_corpus, timed

_SOURCE_WORDS = 4000, 16_000, 64_000
_CLAIMS = 10


def faithfulness() -> Iterator[Finding]:
    ours, theirs = configure("faithfulness,entailment", {"entailment.against": "source"})
    warm_up = Corpus({"output": ["The cat slept."]}, [[]], sources=["The old cat slept all day."])
    measure(warm_up, [ours])  # loads the model
    sample = qags_sample()
    our_time, their_time = (timed(partial(measure, sample, [each])).cpu for each in (ours, theirs))
    work = f"Faithfulness on {len(sample)} sentences of QAGS (CPU time)"
    yield faster(work, our_time, "`entailment` against the source", their_time)

    qags = public_corpus("qags-cnndm")
    words = " ".join(dict.fromkeys(qags.sources or ())).split()
    output = " ".join(qags.systems["summary"][:_CLAIMS])
    times = []
    for length in _SOURCE_WORDS:
        corpus = Corpus({"output": [output]}, [[]], sources=[" ".join(words[:length])])
        times.append(timed(partial(measure, corpus, [ours])).cpu)
    yield Finding(
        f"Faithfulness of {_CLAIMS} sentences to {_SOURCE_WORDS[-1]:,} words of source (CPU time)",
        f"{times[-1]:.2g} s",
        "; ".join(
            f"{n:,} words: {t:.2g} s" for n, t in zip(_SOURCE_WORDS, times[:-1], strict=False)
        ),
        f"{times[-1] / times[0]:.1f}x the time for {_SOURCE_WORDS[-1] // _SOURCE_WORDS[0]}x the words",
    )
