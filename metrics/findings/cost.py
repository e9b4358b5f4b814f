"""Estimates the download and the time that the kinds with a model need."""

from collections.abc import Iterable

from ..core.corpus import Corpus
from ..scorers.learned.costs import Cost, cost_of_reading
from ..scorers.learned.inference import DEFAULT_MODEL
from .excerpt import outputs_of
from .registry import KINDS, model_kinds, parse_kinds

_SAMPLED_SEGMENTS = 20


def cost_of_kinds(corpus: Corpus, kinds: str | Iterable[str] | None = None) -> Cost:
    """Estimate the cost from a few segments. By default, of all the kinds that need the model."""
    ids = model_kinds() if kinds is None else parse_kinds(kinds)
    sample = range(0, len(corpus), max(1, len(corpus) // _SAMPLED_SEGMENTS))
    outputs = outputs_of(corpus, sample)
    pairs = {pair for kind in ids for pair in KINDS[kind].pairs_for(outputs)}
    characters = sum(len(premise) + len(hypothesis) for premise, hypothesis in pairs)
    if not characters and len(sample) == len(corpus):
        return Cost({}, 0)
    return cost_of_reading(DEFAULT_MODEL, characters * len(corpus) / len(sample))
