"""What the benchmarks share."""

import functools
import gc
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from metrics import Corpus, read_corpus
from metrics.learned.encoder import ENCODINGS

ROOT = Path(__file__).parents[1]
DATA = ROOT.parent / "shared" / "data"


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
    """Empties every cache of tokens, stems, synonyms and encodings, ours and sacrebleu's."""
    ENCODINGS.clear()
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
