"""The signature that sacrebleu would print, for those who cite it."""

from functools import lru_cache
from typing import Any


@lru_cache(maxsize=64)
def sacrebleu_signature(metric: str, references: tuple[int, int], **settings: Any) -> str:
    """Ask sacrebleu for its signature.

    `metric` names one of its classes. `references` is the fewest and the most that a segment has.
    """
    import sacrebleu.metrics

    theirs = getattr(sacrebleu.metrics, metric)(**settings)
    fewest, most = references
    theirs.num_refs = most if fewest == most else -1
    return str(theirs.get_signature())
