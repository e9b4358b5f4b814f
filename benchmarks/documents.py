"""Long documents: what they cost beside sentences, and how soon their scoring can be cancelled."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from metrics import Corpus
from metrics.core import progress
from metrics.core.arrays import seeded
from metrics.core.limits import CHARACTERS
from metrics.core.metric import Metric
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure

from .measuring import ROOT, RUNS, Finding, public_corpus

_WORDS = 40_000
_WATCHED_SECONDS = 2  # of each metric on each input, before it is cancelled


def _cut_into(words_each: int) -> list[tuple[str, str]]:
    """TED's first reference with one system after another, joined into texts of so many words."""
    ted = public_corpus("ted-zh-en-mqm")
    texts, reference, output, words = [], list[str](), list[str](), 0
    for outputs in ted.systems.values():
        for references, sentence in zip(ted.references, outputs, strict=True):
            reference += references[0].split()
            output += sentence.split()
            if len(reference) >= words_each:
                texts.append((" ".join(reference), " ".join(output)))
                words, reference, output = words + len(reference), [], []
            if words >= _WORDS:
                return texts
    return texts


def documents() -> Iterator[Finding]:
    with TemporaryDirectory() as folder:
        files = [Path(folder, f"{name}.jsonl") for name in ("documents", "sentences")]
        for path, words_each in zip(files, (2000, 1), strict=True):
            lines = [json.dumps({"ref": ref, "hyp": hyp}) for ref, hyp in _cut_into(words_each)]
            path.write_text("\n".join(lines))
        assert _unscored(files[0]) - _unscored(files[1]) == {"ter"}
        runs = [list(map(_cpu_seconds, files)) for _ in range(RUNS)]
    long, short = map(median, zip(*runs, strict=True))
    ratios = [first / second for first, second in runs]
    yield Finding(
        f"`scorelens score` on {_WORDS:,} words, as 2,000-word documents (CPU time)",
        f"{long:.2f} s",
        f"as sentences: {short:.2f} s",
        f"{median(ratios):.2f}x the time ({min(ratios):.2f} to {max(ratios):.2f})",
    )


def _score(path: Path, *more: str) -> bytes:
    command = [sys.executable, "-m", "metrics", "score", str(path), *more]
    return subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout


def _unscored(path: Path) -> set[str]:
    """The metrics that leave out any segment."""
    (results,) = json.loads(_score(path, "--format", "json", "--segments"))["systems"].values()
    return {name for name, result in results.items() if None in result["segments"]}


def _cpu_seconds(path: Path) -> float:
    before = os.times()
    _score(path)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def cancelling() -> Iterator[Finding]:
    metrics = [*configure(), *configure("meteor", {"meteor.variant": "paper"})]
    corpora = _hard_corpora()
    waits = {
        f"{metric.label} on {name}": _longest_wait(corpus, metric)
        for name, corpus in corpora.items()
        for metric in metrics
    }
    worst = max(waits, key=lambda name: waits[name])
    yield Finding(
        f"The longest wait for a cancel: every default metric, on {len(corpora)} hard inputs",
        f"{waits[worst]:.2f} s ({worst})",
        "a target of 1 s",
        "met" if waits[worst] < 1 else "missed",
    )


def _hard_corpora() -> dict[str, Corpus]:
    random, sentences = seeded(0), _cut_into(1)
    references, outputs = (" ".join(side) for side in zip(*sentences, strict=True))
    han = ["".join(map(chr, 0x4E00 + random.integers(3000, size=CHARACTERS))) for _ in range(2)]

    def drawn(words: int, kinds: int) -> str:
        return " ".join(f"w{each}" for each in random.integers(kinds, size=words))

    return {
        "the longest texts": Corpus({"a": [outputs[:CHARACTERS]]}, [references[:CHARACTERS]]),
        "the longest Chinese texts": Corpus({"a": han[:1]}, han[1:]),
        "one word 6,000 times": Corpus({"a": ["the " * 6000]}, ["the " * 5999 + "end"]),
        "shuffled words": Corpus({"a": [drawn(1000, 400)]}, [[drawn(950, 400) for _ in range(20)]]),
        "100 systems and 200 references": Corpus(
            {f"s{at}": [drawn(200, 100)] for at in range(100)},
            [[drawn(200, 100) for _ in range(200)]],
        ),
        "a pool": Corpus(
            {"a": outputs[:20_000].split(".")}, [ref for ref, _ in sentences] * 10, pool=True
        ),
    }


def _longest_wait(corpus: Corpus, metric: Metric) -> float:
    """The longest that the work goes without asking its watcher whether to stop."""
    times = [time.perf_counter()]

    def watch(message: str, done: float | None) -> None:
        times.append(time.perf_counter())
        if times[-1] > times[0] + _WATCHED_SECONDS:
            raise progress.Cancelled

    with suppress(progress.Cancelled), progress.watched_by(watch):
        measure(corpus, [metric])
    return max(later - earlier for earlier, later in pairwise([*times, time.perf_counter()]))
