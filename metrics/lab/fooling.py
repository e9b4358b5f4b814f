"""Whether a metric is fooled by one case, and why.

The case is a corpus of one segment. Its last system is the bad candidate, and the others are good.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.corpus import Corpus
from ..core.measurement import Measurement
from ..core.metric import Card
from ..core.wording import listed
from ..evaluation.ranking import merit
from .suite import TIE

_SHORT = 16  # characters of a candidate that a sentence can quote
# How a metric works, in a few words: by its id, or else by its family.
_METHODS = {
    "bleu": "Counts shared n-grams and length",
    "gleu": "Counts shared 1- to 4-grams",
    "exact": "Counts shared words, repeats too",
    "ter": "Counts word edits, each alike",
    "wer": "Counts word edits, each alike",
    "cer": "Counts letter edits, each alike",
    "meteor": "Links words, stems and synonyms",
    "ribes": "Compares the order of shared words",
    "rouge1": "Counts shared words in any order",
    "rouge2": "Counts shared pairs of words",
    "rougeL": "Counts shared words in order",
    "rougeLsum": "Counts shared words in order",
    "rougeS": "Counts shared pairs, with gaps",
    "rougeSU": "Counts shared words and pairs",
    "exact-match": "Accepts only the very same words",
    "token-f1": "Counts shared words in any order",
    "number-match": "Reads only the last number",
    "meaning": "Blends similar words with entailment",
    "faithfulness": "Asks a model if the source supports it",
    "entailment": "Asks a model if one follows from the other",
    "Character overlap": "Counts shared runs of letters",
    "Weighted overlap": "Counts n-grams, the rare ones more",
    "Contextual vectors": "Rewards words used in like contexts",
    "Word vectors": "Rewards related words in any order",
    "Structure": "Matches who does what, as parsed",
    "Learned": "Predicts a human rating",
}


class Judgment(NamedTuple):
    is_fooled: bool
    why: str


def judgment_of(measurement: Measurement) -> Judgment | None:
    """Tell whether a metric is fooled, which it is unless every good candidate beats the bad one.

    Returns None for a metric that has no score, or does not judge quality.
    """
    card = measurement.metric.card
    if measurement.reason or not card.judges_quality:
        return None
    *good, bad = measurement.corpus.systems
    *merits, bad_merit = merit(measurement, measurement.scores)
    leads = dict(zip(good, (each - bad_merit for each in merits), strict=True))
    beaten = [name for name, lead in leads.items() if lead < -TIE]
    tied = [name for name, lead in leads.items() if abs(lead) <= TIE]
    if beaten:
        result = f"the bad {bad} beats {listed(beaten, 3)}"
    elif tied and card.higher_is_better and not measurement.scores.any():
        result = "it gives all of them 0"
    elif tied:
        result = f"the bad {bad} ties with {listed(tied, 3)}"
    else:
        verb = "beat" if len(good) > 1 else "beats"
        result = f"{listed(good, 3)} {verb} the bad {bad}"
    return Judgment(bool(beaten or tied), f"{_method_of(card)}: {result}.")


def headline(corpus: Corpus, measurements: Sequence[Measurement]) -> str:
    """Say in one sentence how many of the metrics are fooled."""
    judgments = [each for each in map(judgment_of, measurements) if each]
    fooled, total = sum(each.is_fooled for each in judgments), len(judgments)
    *good, name = corpus.systems
    if not total:
        return f"{name} is the bad candidate. No metric has scored it yet."
    text = corpus.systems[name][0].strip()
    bad = f"the bad “{text}”" if 0 < len(text) <= _SHORT else f"the bad candidate, {name},"
    if not fooled:
        return f"No metric here is fooled: {bad} always scores worst."
    who = "Every metric here" if fooled == total else f"{fooled} of {total} metrics"
    verb = "is" if fooled in (1, total) else "are"
    article = "a" if len(good) > 1 else "the"
    return f"{who} {verb} fooled: {bad} ties with {article} good one or beats it."


def _method_of(card: Card) -> str:
    return _METHODS.get(card.id) or _METHODS.get(card.family) or "By its own rule"
