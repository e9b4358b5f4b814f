"""How a score changes with the number of references."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..core import progress
from ..core.arrays import Floats, seeded
from ..core.corpus import Corpus
from ..core.errors import InputError
from ..core.metric import Metric
from ..scorers.engine import measure

_DRAWS = 3
_MOST_SEGMENTS = 1000
_STEPS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128)


@dataclass(frozen=True)
class ReferenceCurve:
    counts: list[int]
    segments: int  # the same segments at every count: those that have the highest
    scores: dict[str, Floats]  # by metric id: counts x systems, the mean over the draws


def reference_curve(corpus: Corpus, metrics: Sequence[Metric], seed: int = 0) -> ReferenceCurve:
    """Scores the text again for each count, with references drawn in a few seeded orders."""
    available = np.array([len(each) for each in corpus.references])
    # Going beyond what half of the segments have would leave too few of them.
    most = int(np.quantile(available, 0.5, method="higher"))
    if most < 2:
        raise InputError("This needs a corpus in which most segments have two references or more.")
    random = seeded(seed)
    segments = np.sort(random.permutation(np.flatnonzero(available >= most))[:_MOST_SEGMENTS])
    steps = [10**power for power in range(6)] if corpus.pool else _STEPS
    counts = [*(count for count in steps if count < most), most]
    outputs = {name: [texts[at] for at in segments] for name, texts in corpus.systems.items()}
    sources = corpus.sources and [corpus.sources[at] for at in segments]
    units = corpus.units and [corpus.units[at] for at in segments]
    sets = corpus.reference_sets if corpus.pool else [corpus.references[at] for at in segments]
    shuffled = [[each[at] for at in random.permutation(len(each))] for each in sets]
    fitted = [metric.fitted_to(corpus) for metric in metrics]

    # Each draw starts further round one shuffled order, so that draws overlap as little as can be.
    has_more = any(len(each) > most for each in sets)
    runs = [
        (count, draw / min(_DRAWS, most))
        for count in counts
        for draw in range(min(_DRAWS, most) if count < most or has_more else 1)
    ]
    found: dict[str, dict[int, list[Floats]]] = {}
    for done, (count, turn) in enumerate(runs):
        references = [(each[round(turn * len(each)) :] + each)[:count] for each in shuffled]
        part = Corpus(
            outputs, references, sources=sources or None, units=units, pool=corpus.pool, clean=False
        )
        with progress.stage(
            f"Scoring with {count} of the references", done / len(runs), (done + 1) / len(runs)
        ):
            for name, measurement in measure(part, fitted).items():
                if measurement.rows is not None:
                    found.setdefault(name, {}).setdefault(count, []).append(measurement.scores)
    scores = {
        name: np.array([np.mean(draws, axis=0) for draws in by_count.values()])
        for name, by_count in found.items()
        if len(by_count) == len(counts)
    }
    return ReferenceCurve(counts, len(segments), scores)
