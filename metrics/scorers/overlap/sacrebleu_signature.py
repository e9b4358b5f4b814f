"""The signature that sacrebleu would print, for those who cite it."""

from functools import lru_cache
from typing import Any


@lru_cache(maxsize=64)
def sacrebleu_signature(metric: str, references: tuple[int, int], **settings: Any) -> str:
    """`metric` names a class of sacrebleu's. `references` is the fewest and the most."""
    import sacrebleu.metrics

    theirs = getattr(sacrebleu.metrics, metric)(**settings)
    fewest, most = references
    theirs.num_refs = most if fewest == most else -1
    return str(theirs.get_signature())
