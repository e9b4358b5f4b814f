"""The functions that programs call."""

from collections.abc import Iterable, Mapping

from .analysis.curve import DEFAULT_SIZES, DEFAULT_TRIALS, CurvePoint, size_curves
from .corpus.model import Corpus
from .engine import measure
from .errors import InputError
from .measurement import Result
from .registry import configure
from .wording import counted

MetricIds = str | Iterable[str] | None
Settings = Mapping[str, object] | None


def score(
    candidates: str | Iterable[str],
    references: str | Iterable[str | Iterable[str]],
    metrics: MetricIds = None,
    settings: Settings = None,
) -> dict[str, Result]:
    """Score one system, giving a result by metric id.

    One candidate (a string) takes one reference or a list of them. A list of candidates takes
    one entry per candidate: its reference, or a list of its references. `metrics` defaults to all
    that need no model, and `settings` is like {"bleu.order": 1}.
    """
    outputs = [candidates] if isinstance(candidates, str) else candidates
    is_one_segment = isinstance(candidates, str) or isinstance(references, str)
    sets = [references] if is_one_segment else references
    if isinstance(outputs, list | tuple) and isinstance(sets, list | tuple):
        if len(outputs) != len(sets):
            raise InputError(
                f"The counts differ: {counted(len(outputs), 'candidate')}, but references for "
                f"{len(sets):,}. Give one entry per candidate: its reference, or a list of them."
            )
    corpus = Corpus({"candidates": outputs}, sets)  # type: ignore[arg-type]
    return score_corpus(corpus, metrics, settings)["candidates"]


def score_corpus(
    corpus: Corpus, metrics: MetricIds = None, settings: Settings = None
) -> dict[str, dict[str, Result]]:
    """Results by system, then by metric id."""
    measured = measure(corpus, configure(metrics, settings))
    return {
        system: {name: measurement.result(at) for name, measurement in measured.items()}
        for at, system in enumerate(corpus.systems)
    }


def curve(
    corpus: Corpus,
    metrics: MetricIds = None,
    settings: Settings = None,
    *,
    sizes: Iterable[int | str] = DEFAULT_SIZES,
    trials: int = DEFAULT_TRIALS,
    seed: int = 0,
) -> dict[str, dict[str, list[CurvePoint]]]:
    """Scores on random subsets of each size (a number, or "all"), by system, then by metric id.

    A size at which a metric has no score, or which exceeds the corpus, has no point.
    """
    measured = measure(corpus, configure(metrics, settings))
    curves = size_curves(measured.values(), sizes, trials, seed)
    return {
        system: {name: curves[name].points(at) if name in curves else [] for name in measured}
        for at, system in enumerate(corpus.systems)
    }
