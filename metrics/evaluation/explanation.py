"""One segment's scores explained: each output's working, a reason, and anchors for the scale."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from ..core.batch import Batch
from ..core.corpus import Corpus
from ..core.evidence import Working
from ..core.measurement import Measurement
from ..core.metric import Metric
from ..scorers.answers.correct import Correct
from ..scorers.answers.number_match import NumberMatch
from ..text.perturbations import shuffled, unrelated_to
from ..text.tokenizers import Tokenizer

IDENTICAL, SHUFFLED, UNRELATED = "identical", "shuffled", "unrelated"
_NEAR = 0.15  # of the way from the identical text's score to the unrelated one's
_MOST_CHARACTERS = 6000  # beyond which drawing the working helps nobody
_WORDS = Tokenizer("unicode-words", lowercase=True)


@dataclass(frozen=True)
class Anchor:
    text: str
    score: float


@dataclass(frozen=True)
class Explanation:
    measurement: Measurement
    segment: int
    workings: dict[str, Working]  # by system; empty if there is a `reason` instead
    anchors: dict[str, Anchor]
    reason: str = ""

    def reads_as(self, score: float) -> str | None:
        """The anchor at either end that the score is near or beyond, if any."""
        if not self.anchors or not self.measurement.metric.card.judges_quality:
            return None
        best, worst = self.anchors[IDENTICAL].score, self.anchors[UNRELATED].score
        way = (best - score) / (best - worst) if abs(best - worst) > 1e-9 else 0.5
        nearest = min(
            self.anchors, key=lambda name: (abs(self.anchors[name].score - score), name == SHUFFLED)
        )
        if way > 1 - _NEAR and (way >= 1 or nearest == UNRELATED):
            return UNRELATED
        return IDENTICAL if abs(way) < 1e-3 else None


def explain(measurement: Measurement, segment: int, systems: Sequence[str]) -> Explanation:
    metric, corpus = measurement.metric, measurement.corpus
    left_out = [reason for reason, flags in measurement.left_out.items() if flags[segment]]
    if measurement.reason or left_out:
        reason = _said_of(measurement, segment, systems) or measurement.reason or left_out[0]
        return Explanation(measurement, segment, {}, {}, reason)
    references = corpus.references[segment]
    if metric.uses_references and not references:  # only error rates score such a segment
        reason = "The reference is blank, so all that the output says counts as inserted."
        return Explanation(measurement, segment, {}, {}, reason)

    outputs = {system: corpus.systems[system][segment] for system in systems}
    longest = max(map(len, [*outputs.values(), *references[:200]]))
    if longest > _MOST_CHARACTERS and not measurement.reasons:
        reason = f"The working is drawn only for texts of up to {_MOST_CHARACTERS:,} characters."
        return Explanation(measurement, segment, {}, {}, reason)
    if len(corpus) == 1 and not corpus.pool and not corpus.units:
        anchors = _anchors_of_pair(metric, references, corpus.sources)
    else:
        anchors = _anchors(metric, corpus, segment)
    workings = {
        name: metric.working(Batch.of_output(corpus, name, segment, metric.uses_references))
        for name in systems
    }
    if anchors and metric.uses_references:
        for system, each in workings.items():
            is_perfect = abs(each.score - anchors[IDENTICAL].score) < 1e-6
            if plain := _plain_difference(outputs[system], references, is_perfect):
                workings[system] = replace(each, reason=plain)
    return Explanation(measurement, segment, workings, anchors)


def _said_of(measurement: Measurement, segment: int, systems: Sequence[str]) -> str:
    """A judge's words on a segment that it left out, which show whose output had no grade."""
    if not measurement.reasons:
        return ""
    said = dict(zip(measurement.corpus.systems, measurement.reasons, strict=True))
    if len({each[segment] for each in said.values()}) == 1:
        return said[systems[0]][segment]
    words = " ".join(f"{name}: {each[segment]}" for name, each in said.items())
    return f"A segment counts only if every system's output has a grade. {words}"


@lru_cache(maxsize=64)
def _anchors_of_pair(
    metric: Metric, references: tuple[str, ...], sources: tuple[str, ...] | None
) -> dict[str, Anchor]:
    """The anchors, cached because they stay the same while a candidate is being typed."""
    return _anchors(metric, Corpus({"any": [""]}, [references], sources=sources), 0)


def _anchors(metric: Metric, corpus: Corpus, segment: int) -> dict[str, Anchor]:
    is_about_a_whole_system = metric.has_corpus_weights and not metric.uses_references
    if corpus.pool or not corpus.references[segment] or is_about_a_whole_system:
        return {}
    if not metric.reads_text or metric.sends_text or isinstance(metric, Correct | NumberMatch):
        return {}
    if metric.uses_source and not metric.uses_references:
        return {}
    first, system = corpus.references[segment][0], next(iter(corpus.systems))
    texts = {IDENTICAL: first, SHUFFLED: shuffled(first), UNRELATED: unrelated_to(first)}
    return {
        name: Anchor(
            text,
            metric.working(
                Batch.of_output(corpus, system, segment, metric.uses_references, text)
            ).score,
        )
        for name, text in texts.items()
    }


def _plain_difference(output: str, references: Sequence[str], is_perfect: bool) -> str:
    """A reason that holds for any metric, where the texts differ in just one simple way."""
    words = _WORDS(output)
    if not output.strip():
        return "The candidate is empty."
    if output.split() in [reference.split() for reference in references]:
        return ""
    for reference in references:
        if not is_perfect and output.lower().split() == reference.lower().split():
            return "Only letter case differs, and this metric counts it."
        if not is_perfect and words and words == _WORDS(reference):
            return "Only punctuation, spacing or letter case differs, and this metric counts it."
        if is_perfect and words != _WORDS(reference) and sorted(words) == sorted(_WORDS(reference)):
            return "The same words are in another order, which this metric cannot see."
    return ""
