"""Breaks a sentence in several ways, to see which metrics notice."""

from ..core.corpus import Corpus
from ..core.errors import InputError
from ..core.measurement import Measurement
from ..evaluation.ranking import merit
from ..text import perturbations

UNCHANGED, SYNONYM = "Unchanged", "Synonym"
_NUMBER_CHANGED, _NUMBER_ADDED = "Number changed", "Number added"
_CHANGES = {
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
    """Make a corpus of one segment: the sentence as reference, and each changed version as a system."""
    sentence = " ".join(sentence.split())
    if len(sentence.split()) < 2:
        raise InputError("Type an English sentence of two words or more.")
    versions = {UNCHANGED: [sentence]}
    for name, change in _CHANGES.items():
        changed = change(sentence)
        if changed != sentence:
            versions[name] = [changed]
    if _NUMBER_CHANGED in versions:
        del versions[_NUMBER_ADDED]
    return Corpus(versions, [sentence])


def notices(measurement: Measurement) -> dict[str, bool]:
    """Tell, for each damaged version, whether the metric scores it below the harmless one.

    The harmless one has synonyms swapped in, or is the sentence itself if no synonym was found.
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
