"""What the kinds of finding that need no model add to the time of the default metrics."""

import subprocess
import sys
import time
from collections.abc import Iterator

from metrics import Corpus
from metrics.engine import measure
from metrics.findings.search import find
from metrics.registry import configure, default_ids

from .finding_data import demetr
from .measuring import DATA, ROOT, Finding, public_corpus, timed
from .scale import grown

_REPEATS = 5
_OTHER_CORPORA = (
    "wmt22-en-zh e2e summeval realsumm news-pairwise grade-dailydialog usr-topicalchat qags-cnndm "
    "evouna-nq"
).split()
# Run in a new process. It prints the CPU time of the metrics, then of findings, imports included.
_FROM_COLD = """
import sys, time
from metrics import Corpus, read_corpus, score_corpus
corpus = read_corpus(sys.argv[1])
systems = dict(list(corpus.systems.items())[: int(sys.argv[2])])
corpus = Corpus(systems, corpus.references, sources=corpus.sources)
score_corpus(corpus)
scored = time.process_time()
from metrics.findings.search import find
find(corpus)
print(scored, time.process_time() - scored)
"""


def findings() -> Iterator[Finding]:
    for count, label in ((1, "one system"), (13, "13 systems")):
        corpus = _first(count, "ted-zh-en-mqm")
        yield _added(f"Findings on TED, {label} (CPU time)", *_in_this_process(corpus))
        yield _added("The same in a new process, with imports", *_from_cold(count))
    for name in _OTHER_CORPORA:
        yield _added(f"Findings on {name}, up to 3 systems", *_in_this_process(_first(3, name)))
    yield _added("Findings on DEMETR's correct translations", *_in_this_process(demetr()))
    yield _added("Findings on DEMETR's changed numbers", *_in_this_process(demetr("number")))
    yield _added("Findings on 100,000 segments (wall time)", *_on_all_cores(grown(100_000)))


def _first(count: int, name: str) -> Corpus:
    corpus = public_corpus(name)
    systems = dict(list(corpus.systems.items())[:count])
    return Corpus(systems, corpus.references, sources=corpus.sources)


def _in_this_process(corpus: Corpus) -> tuple[float, float]:
    """The least CPU time of the metrics from empty caches, and of findings straight after them."""
    metrics = configure(",".join(default_ids()))
    scoring, finding = [], []
    for _ in range(_REPEATS):
        scoring.append(timed(lambda: measure(corpus, metrics)).cpu)
        start = time.process_time()
        find(corpus)
        finding.append(time.process_time() - start)
    return min(scoring), min(finding)


def _on_all_cores(corpus: Corpus) -> tuple[float, float]:
    scoring = timed(lambda: measure(corpus, configure(",".join(default_ids())))).wall
    start = time.perf_counter()
    find(corpus)
    return scoring, time.perf_counter() - start


def _from_cold(systems: int) -> tuple[float, float]:
    command = [
        sys.executable,
        "-c",
        _FROM_COLD,
        str(DATA / "ted-zh-en-mqm" / "segments.jsonl"),
        str(systems),
    ]
    runs = [subprocess.check_output(command, cwd=ROOT).split() for _ in range(_REPEATS)]
    return min(float(run[0]) for run in runs), min(float(run[1]) for run in runs)


def _added(work: str, scoring: float, finding: float) -> Finding:
    beside = f"the default metrics: {scoring:.3g} s"
    return Finding(work, f"{finding:.3g} s", beside, f"adds {finding / scoring:.0%}")
