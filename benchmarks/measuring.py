"""What the benchmarks share."""

import functools
import gc
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from metrics import Corpus, read_corpus
from metrics.scorers.learned.encoder import ENCODINGS
from metrics.scorers.learned.inference import READINGS
from metrics.store.folder import DATA_VARIABLE
from metrics.store.score_cache import saved_cache

ROOT = Path(__file__).parents[1]
DATA = ROOT.parent / "shared" / "data"
RUNS = 5

# A benchmark neither reads the user's score cache nor adds to their saved work.
_SCRATCH = tempfile.TemporaryDirectory()
os.environ[DATA_VARIABLE] = _SCRATCH.name


class Finding(NamedTuple):
    work: str
    ours: str
    theirs: str
    result: str


class Timing(NamedTuple):
    wall: float
    cpu: float
    value: Any


def public_corpus(name: str) -> Corpus:
    return read_corpus(DATA / name / "segments.jsonl")


def forget_results() -> None:
    """Empties every cache of tokens, stems, synonyms and models' outputs, ours and sacrebleu's."""
    ENCODINGS.clear()
    READINGS.clear()
    saved_cache().clear()
    for each in gc.get_objects():
        if type(each) is functools._lru_cache_wrapper and each.cache_info().maxsize:
            if getattr(each, "__module__", "").startswith(("metrics.", "sacrebleu.")):
                each.cache_clear()


def timed(work: Callable[[], Any], repeats: int = 1) -> Timing:
    """The quickest of the repeats, each from empty caches."""
    timings = []
    for _ in range(repeats):
        forget_results()
        wall, cpu = time.perf_counter(), time.process_time()
        value = work()
        timings.append(Timing(time.perf_counter() - wall, time.process_time() - cpu, value))
    return min(timings, key=lambda timing: timing.wall)


def alternately(
    ours: Callable[[], Any], theirs: Callable[[], Any]
) -> tuple[list[Timing], list[Timing]]:
    """Five runs of each, in turn, so that a slow spell of the machine falls on both."""
    runs = [(timed(ours), timed(theirs)) for _ in range(RUNS)]
    return [each[0] for each in runs], [each[1] for each in runs]


def require_equal(ours: Any, theirs: Any, what: str, tolerance: float = 1e-6) -> None:
    np.testing.assert_allclose(ours, theirs, atol=tolerance, err_msg=f"{what}: the scores differ")


def faster(work: str, ours: float, peer: str, theirs: float) -> Finding:
    factor = theirs / ours
    result = f"{factor:,.1f}x faster" if factor >= 1 else f"{1 / factor:.1f}x slower"
    return Finding(
        work,
        f"{ours:.3g} s",
        f"{peer}: {theirs:,.{0 if theirs > 99 else 3 if theirs < 1 else 1}f} s",
        result,
    )


def median_faster(work: str, ours: list[float], peer: str, theirs: list[float]) -> Finding:
    """A row from alternating runs: the median of their ratios, and the range."""
    factors, word = np.divide(theirs, ours), "faster"
    if np.median(factors) < 1:
        factors, word = 1 / factors, "slower"
    result = f"{np.median(factors):.1f}x {word} ({factors.min():.1f} to {factors.max():.1f})"
    return faster(work, median(ours), peer, median(theirs))._replace(result=result)
