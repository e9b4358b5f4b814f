"""Whether a metric is fooled by one case.

The case is a corpus of one segment. Its last system is the bad candidate, and the others are good.
"""

from collections.abc import Iterable
from typing import NamedTuple

from ..core.corpus import Corpus
from ..core.measurement import Measurement
from ..core.wording import listed
from ..evaluation.ranking import merit
from .cases import are_the_same
from .suite import TIE


class Fooling(NamedTuple):
    is_fooled: bool
    sentence: str


def why_no_case(corpus: Corpus) -> str:
    """Say why no metric could pass on these texts, or return "" if one could."""
    *_, bad = corpus.systems
    good = _good_candidates(corpus)
    if not good:
        return f"Type a good candidate to set against the bad {bad}."
    twins = [name for name in good if are_the_same(corpus.systems[name][0], corpus.systems[bad][0])]
    if twins:
        return f"{twins[0]} and the bad {bad} are the same text, so no metric can tell them apart."
    return ""


def judgment_of(measurement: Measurement) -> Fooling | None:
    """A metric is fooled unless every good candidate beats the bad one. None if it does not judge."""
    metric, corpus = measurement.metric, measurement.corpus
    if measurement.reason or not metric.card.judges_quality or why_no_case(corpus):
        return None
    *_, bad = corpus.systems
    merits = dict(zip(corpus.systems, merit(measurement, measurement.scores), strict=True))
    leads = {name: merits[name] - merits[bad] for name in _good_candidates(corpus)}
    beaten = [name for name, lead in leads.items() if lead < -TIE]
    tied = [name for name, lead in leads.items() if abs(lead) <= TIE]
    if beaten:
        result = f"the bad {bad} beats {listed(beaten, 3)}"
    elif tied and metric.card.higher_is_better and not measurement.scores.any():
        result = "it gives every candidate 0"
    elif tied:
        result = f"the bad {bad} ties with {listed(tied, 3)}"
    else:
        verb = "beats" if len(leads) == 1 else "beat"
        result = f"{listed(leads, 3)} {verb} the bad {bad}"
    is_fooled = bool(beaten or tied)
    sentence = f"{metric.label} is {'fooled' if is_fooled else 'not fooled'}: {result}."
    if not metric.card.higher_is_better:  # or the sentence would seem to contradict the bars
        sentence += " Lower is better."
    return Fooling(is_fooled, sentence)


def answer_for(measurement: Measurement) -> str:
    """Say whether a metric is fooled, or why that cannot be said."""
    if judgment := judgment_of(measurement):
        return judgment.sentence
    if reason := why_no_case(measurement.corpus):
        return reason
    if measurement.reason:
        return f"No score. {measurement.reason}"
    return f"{measurement.metric.label} describes a text, and does not say which is better."


def count_fooled(measurements: Iterable[Measurement]) -> str:
    """Say how many of the metrics that judge are fooled, or return "" if none judges."""
    judgments = [each for each in map(judgment_of, measurements) if each]
    if not judgments:
        return ""
    fooled, total = sum(each.is_fooled for each in judgments), len(judgments)
    noun = "metric" if total == 1 else "metrics"
    return f"{fooled} of {total} {noun} {'is' if 1 in (fooled, total) else 'are'} fooled"


def _good_candidates(corpus: Corpus) -> list[str]:
    """The names of the good candidates. A box that is still empty holds none."""
    return [name for name in list(corpus.systems)[:-1] if corpus.systems[name][0].strip()]
