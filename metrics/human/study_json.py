"""A study's design and its whole corpus, as they are stored."""

import json
import zlib
from functools import lru_cache
from typing import Any

from ..core.corpus import Corpus
from ..errors import InputError
from .study import Design, Item

DAMAGED = "This study is damaged, and cannot be opened."
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, zlib.error)


def written_design(design: Design) -> str:
    return json.dumps(vars(design) | {"corpus": _fields_of(design.corpus)})


@lru_cache(maxsize=256)
def read_design(written: str) -> Design:
    try:
        fields = json.loads(written)
        items = [Item(*each) for each in fields["items"]]
        corpus = Corpus(**fields["corpus"], clean=False)  # raters saw the text as it is stored
        design = Design(**fields | {"corpus": corpus, "items": items})
        if _is_whole(design):
            return design
    except _DAMAGE:
        pass
    raise InputError(DAMAGED)


def packed_corpus(corpus: Corpus) -> bytes:
    fields = _fields_of(corpus) | {"tags": dict(corpus.tags)}
    if corpus.as_written:
        fields |= {"systems": corpus.outputs_with_reasoning(), "clean": True}
    return zlib.compress(json.dumps(fields).encode(), 1)


def unpacked_corpus(packed: bytes) -> Corpus | None:
    """None if it is damaged."""
    try:
        return Corpus(**{"clean": False} | json.loads(zlib.decompress(packed)))
    except _DAMAGE:
        return None


def _fields_of(corpus: Corpus) -> dict[str, Any]:
    texts = {"systems": dict(corpus.systems), "references": corpus.reference_sets}
    return texts | {"ids": corpus.ids, "sources": corpus.sources, "pool": corpus.pool}


def _is_whole(design: Design) -> bool:
    segments, systems = range(len(design.corpus)), range(len(design.corpus.systems))
    rivals = systems if design.is_pairwise else [None]
    has_names = all(isinstance(name, str) and name for name in (design.title, *design.dimensions))
    has_texts = all(
        item.segment in segments and item.system in systems and item.rival in rivals
        for item in design.items
    )
    return bool(design.dimensions) and has_names and has_texts
