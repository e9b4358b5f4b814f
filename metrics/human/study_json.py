"""A study's design and its whole corpus, as they are stored."""

import json
import zlib
from functools import lru_cache

from ..core.corpus import Corpus
from ..core.errors import InputError
from ..store.corpus_json import corpus_as_json, corpus_from_json
from .study import ONE_TO_FIVE, Design, Item, Purpose

DAMAGED = "This study is damaged, and cannot be opened."
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, zlib.error)


def written_design(design: Design) -> str:
    return json.dumps(vars(design) | {"corpus": corpus_as_json(design.corpus)})


@lru_cache(maxsize=256)
def read_design(written: str) -> Design:
    try:
        fields = json.loads(written)
        items = [Item(*each) for each in fields["items"]]
        corpus = corpus_from_json(fields["corpus"])
        purpose = Purpose(fields.get("purpose", Purpose.RATE))
        scale = tuple(fields.get("scale", ONE_TO_FIVE))
        design = Design(
            **fields | {"corpus": corpus, "items": items, "purpose": purpose, "scale": scale}
        )
        if _is_whole(design):
            return design
    except _DAMAGE:
        pass
    raise InputError(DAMAGED)


def packed_corpus(corpus: Corpus) -> bytes:
    return zlib.compress(json.dumps(corpus_as_json(corpus)).encode(), 1)


def unpacked_corpus(packed: bytes) -> Corpus | None:
    """None if it is damaged."""
    try:
        return corpus_from_json(json.loads(zlib.decompress(packed)))
    except _DAMAGE:
        return None


def _is_whole(design: Design) -> bool:
    segments, systems = range(len(design.corpus)), range(len(design.corpus.systems))
    rivals = systems if design.is_pairwise else [None]
    has_names = all(isinstance(name, str) and name for name in (design.title, *design.dimensions))
    has_texts = all(
        item.segment in segments and item.system in systems and item.rival in rivals
        for item in design.items
    )
    return bool(design.dimensions) and has_names and has_texts
