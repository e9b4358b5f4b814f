"""Time and memory on a large corpus. Each run has a process of its own. It needs Linux.

python -m benchmarks.scale SEGMENTS      the same rows for another size
"""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from metrics import Corpus
from metrics.core.arrays import seeded

from .measuring import ROOT, Finding, public_corpus, require_equal

_PROGRAM = """
import json, sys, time
from metrics import Corpus, score_corpus
corpus, start = Corpus(*json.load(open(sys.argv[1]))), time.perf_counter()
(results,) = score_corpus(corpus).values()
scores = {name: each.score for name, each in results.items() if each.score is not None}
print(json.dumps([time.perf_counter() - start, scores]))
"""


class _Run(NamedTuple):
    seconds: float
    gigabytes: float  # the peaks of all its processes, added up
    scores: dict[str, float]

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.gigabytes:.2f} GB"


def grown(segments: int, systems: int = 1) -> Corpus:
    """TED's segments over and over. Each copy swaps one word for a new one, so the vocabulary grows."""
    ted, random = public_corpus("ted-zh-en-mqm"), seeded(0)
    outputs = list(ted.systems.values())
    rows = []
    for at in range(segments):
        texts = [
            *ted.references[at % len(ted)],
            *(outputs[s % len(outputs)][at % len(ted)] for s in range(systems)),
        ]
        word = random.choice(texts[0].split())
        rows.append(
            [f" {text} ".replace(f" {word} ", f" word{at // 3} ").strip() for text in texts]
        )
    return Corpus(
        {f"system-{s}": [row[2 + s] for row in rows] for s in range(systems)},
        [row[:2] for row in rows],
    )


def scale(segments: int = 100_000) -> Iterator[Finding]:
    corpus = grown(segments)
    ours, alone, tenth = _scored(corpus), _scored(corpus, cores=1), _scored(grown(segments // 10))
    for name, score in alone.scores.items():
        require_equal(ours.scores[name], score, name, 1e-9)

    work = f"{segments:,} segments, all default metrics"
    gain = f"{alone.seconds / ours.seconds:.1f}x faster"
    yield Finding(work, str(ours), f"ScoreLens on one core: {alone}", gain)
    growth = f"{ours.seconds / tenth.seconds:.1f}x the time"
    yield Finding("The same", str(ours), f"{segments // 10:,} segments: {tenth}", growth)


def _scored(corpus: Corpus, cores: int | None = None) -> _Run:
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    with NamedTemporaryFile("w") as file:
        json.dump([dict(corpus.systems), corpus.references], file)
        file.flush()
        process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, file.name],
            cwd=ROOT,
            stdout=subprocess.PIPE,
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        )
        peaks: dict[str, int] = {}
        while process.poll() is None:
            peaks |= _peak_kilobytes(str(process.pid))
            time.sleep(0.1)
    seconds, scores = json.loads(process.communicate()[0])
    return _Run(seconds, sum(peaks.values()) / 1e6, scores)


def _peak_kilobytes(pid: str) -> dict[str, int]:
    """The most memory that a process and each of its children have held so far."""
    peaks = {}
    with suppress(OSError):  # one has just ended
        for each in [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]:
            if found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{each}/status").read_text()):
                peaks[each] = int(found[1])
    return peaks


if __name__ == "__main__":
    for finding in scale(int(sys.argv[1])):
        print(" | ".join(finding))
