"""The few metrics that a corpus's verdict rests on, chosen by the kind of data."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..corpus.model import Corpus
from ..measurement import Measurement
from ..metric import COLUMN_PREFIX
from ..scorers.answers import shapes

_DOCUMENT_WORDS = 35
# Model metrics of meaning, in the order in which they take the headline's places for them.
_OF_MEANING = (
    "judge comet faithfulness meaning entailment pyramid bleurt bertscore yisi moverscore "
    "sentence-mover meant spice wmd greedy-matching embedding-average vector-extrema"
).split()
_PLACES_FOR_MEANING = 2


class Headline(NamedTuple):
    kind: str  # "JSON", "numbers", "short answers", "sentences", "documents" or "no reference"
    ids: tuple[str, ...]


def headline_for(corpus: Corpus, scored: Iterable[str] = ()) -> Headline:
    """The metrics that suit the data, joined by those of meaning and the user's own columns.

    `scored` holds the ids that have a score. The first ids need no model, and are given whether
    or not they are in it.
    """
    scored = list(scored)
    kind, ids = _by_kind_of_data(corpus)
    of_meaning = [name for name in _OF_MEANING if name in scored][:_PLACES_FOR_MEANING]
    columns = [name for name in scored if name.startswith(COLUMN_PREFIX)]
    return Headline(kind, (*ids, *of_meaning, *columns))


def headline_among(measured: Mapping[str, Measurement]) -> list[Measurement]:
    """The headline's measurements. If none of its first metrics was scored, all that were."""
    scored = {name: each for name, each in measured.items() if each.rows is not None}
    if not scored:
        return []
    corpus = next(iter(scored.values())).corpus
    if scored.keys().isdisjoint(headline_for(corpus).ids):
        return list(scored.values())
    return [scored[name] for name in headline_for(corpus, scored).ids if name in scored]


def _by_kind_of_data(corpus: Corpus) -> Headline:
    if not any(corpus.reference_sets):
        ids = ("json-valid",) if shapes.attempts_json(corpus) else ("distinct", "self-bleu")
        return Headline("no reference", ids)
    if corpus.pool:
        return Headline("sentences", ("bleu", "self-bleu"))
    if shapes.expects_json(corpus):
        return Headline("JSON", ("json-fields", "json-valid"))
    if shapes.expects_numbers(corpus):
        return Headline("numbers", ("number-match",))
    is_spaced = corpus.profile.script == "spaced"
    if shapes.expects_short_answers(corpus):
        return Headline("short answers", ("exact-match", "token-f1" if is_spaced else "chrf"))
    if is_spaced and shapes.typical_reference_words(corpus) >= _DOCUMENT_WORDS:
        return Headline("documents", ("rouge1", "rouge2", "rougeLsum"))
    return Headline("sentences", ("chrf", "bleu"))
