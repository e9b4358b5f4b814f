"""How time and memory grow with the corpus. Each size runs in a process of its own."""

import subprocess
import sys
import time
from collections.abc import Iterator

from metrics import Corpus, score_corpus
from metrics.arrays import seeded

from .measuring import ROOT, Finding, public_corpus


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


def scale() -> Iterator[Finding]:
    (small, _), (large, gigabytes) = (_in_own_process(size) for size in (10_000, 100_000))
    result = f"{large / small:.1f}x the time"
    yield Finding(
        "100,000 segments, all overlap metrics",
        f"{large:.0f} s, {gigabytes:.2f} GB",
        f"10,000: {small:.1f} s",
        result,
    )


def _in_own_process(segments: int) -> list[float]:
    command = [sys.executable, "-m", "benchmarks.scale", str(segments)]
    return list(
        map(
            float, subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout.split()
        )
    )


if __name__ == "__main__":
    from pathlib import Path

    corpus, start = grown(int(sys.argv[1])), time.perf_counter()
    score_corpus(corpus)
    peak = next(
        line
        for line in Path("/proc/self/status").read_text().splitlines()
        if line.startswith("VmHWM")
    )
    print(time.perf_counter() - start, int(peak.split()[1]) / 1e6)
