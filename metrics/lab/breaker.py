"""Breaks a sentence in several ways, to see which metrics notice."""

from ..core.corpus import Corpus
from ..core.errors import InputError
from ..core.measurement import Measurement
from ..evaluation.ranking import merit
from ..text import perturbations

UNCHANGED, SYNONYM = "Unchanged", "Synonym"
_NUMBER_CHANGED, _NUMBER_ADDED = "Number changed", "Number added"
_WAYS = {
    SYNONYM: perturbations.with_synonyms,
    "Negated": perturbations.negated,
    _NUMBER_CHANGED: perturbations.with_other_number,
    _NUMBER_ADDED: perturbations.with_added_number,
    "Shuffled": perturbations.shuffled,
    "Truncated": perturbations.truncated,
    "Repeated": perturbations.repeated,
}
# What the suite calls each kind of damage.
PHENOMENA = {
    "Negated": "negation",
    _NUMBER_CHANGED: "wrong number",
    _NUMBER_ADDED: "wrong number",
    "Shuffled": "word order",
    "Truncated": "omission",
    "Repeated": "repetition",
}


def broken_versions(sentence: str) -> Corpus:
    """A corpus of one segment that holds a sentence and its changed versions.

    The sentence is the reference, and each way that changes it is a system.
    """
    sentence = " ".join(sentence.split())
    if len(sentence.split()) < 2:
        raise InputError("Type an English sentence of two words or more.")
    versions = {
        name: [changed] for name, way in _WAYS.items() if (changed := way(sentence)) != sentence
    }
    if _NUMBER_CHANGED in versions:
        del versions[_NUMBER_ADDED]
    return Corpus({UNCHANGED: [sentence], **versions}, [sentence])


def notices(measurement: Measurement) -> dict[str, bool]:
    """For each damaged version: whether it scores below the harmless one.

    That is the synonym version, or the sentence itself where no synonym was found.
    """
    merits = dict(
        zip(measurement.corpus.systems, merit(measurement, measurement.scores), strict=True)
    )
    harmless = merits.get(SYNONYM, merits[UNCHANGED])
    return {
        name: each < harmless - 1e-6
        for name, each in merits.items()
        if name not in (UNCHANGED, SYNONYM)
    }
