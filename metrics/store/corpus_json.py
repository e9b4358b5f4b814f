"""A corpus as JSON values, for one that is saved without its files: a study's, or a public set's."""

from typing import Any

from ..core.corpus import Corpus, RatingCell


def corpus_as_json(corpus: Corpus) -> dict[str, Any]:
    """The arguments that make a corpus with the same text fingerprint."""
    return {
        "systems": corpus.outputs_with_reasoning(),
        "references": corpus.reference_sets,
        "ids": corpus.ids,
        "sources": corpus.sources,
        "tags": dict(corpus.tags),
        "pool": corpus.pool,
        "ratings": corpus.ratings,
        "units": corpus.units,
        "finish_reasons": dict(corpus.finish_reasons),
        "clean": bool(corpus.as_written),
    }


def corpus_from_json(fields: dict[str, Any]) -> Corpus:
    """Without "clean", the text stays as it is stored, which is how raters saw it."""
    ratings = [RatingCell(*cell) for cell in fields.get("ratings", ())]
    arguments: dict[str, Any] = {"clean": False, **fields, "ratings": ratings}
    return Corpus(**arguments)
