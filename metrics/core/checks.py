"""Finds what ruins scores unnoticed. Nothing here changes the corpus."""

import re
from collections.abc import Iterator, Sequence
from statistics import fmean

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from ..arrays import Floats
from ..wording import counted, listed, named_segments, quoted
from .corpus import Corpus

_FEWEST_TO_JUDGE = 3
_SAMPLE = 1000
_SHIFTS = (1, -1, 2, -2, 3, -3)
_COMPARED_CHARACTERS = 200
_CLEARLY_CLOSER = 0.1  # in similarity, from 0 to 1
_PRINTED_OBJECT = re.compile(r"\[*(\{'\w+': |\['.*'\]$)")
_SPACED_PUNCTUATION = re.compile(r"\w [.,](?: |$)")
_ATTACHED_PUNCTUATION = re.compile(r"\w[.,](?: |$)")


def check_corpus(corpus: Corpus) -> list[str]:
    """Warnings in plain words. Systems with the same fault share one."""
    faults: dict[str, list[str]] = {}
    references = [each[0] if each else "" for each in corpus.references]
    for name, outputs in corpus.systems.items():
        for fault in _faults(corpus, outputs, references, corpus.failed.get(name, frozenset())):
            faults.setdefault(fault, []).append(quoted(name))
    warnings = list(corpus.reading.warnings) if corpus.reading else []
    warnings += [f"{listed(names)}: {fault}" for fault, names in faults.items()]
    if corpus.profile.is_mixed and any(corpus.references):
        most = "with" if corpus.profile.script == "spaced" else "without"
        warnings.append(
            f"The references mix scripts. Most are written {most} spaces between words, so the "
            "automatic tokeniser is the one for those."
        )

    missing = [name for name, each in zip(corpus.ids, corpus.references, strict=True) if not each]
    if 0 < len(missing) < len(corpus):
        warnings.append(
            f"No reference for {named_segments(missing, 4)}. WER and CER count what is said there "
            "as inserted; other metrics that need a reference leave these out."
        )
    twins: dict[tuple[str, ...], list[str]] = {}
    for name, outputs in corpus.systems.items():
        twins.setdefault(outputs, []).append(quoted(name))
    return warnings + [
        f"{listed(names)} have identical outputs." for names in twins.values() if names[1:]
    ]


def _faults(
    corpus: Corpus, outputs: Sequence[str], references: list[str], failed: frozenset[int]
) -> Iterator[str]:
    blank = (at for at, text in enumerate(outputs) if not text.strip())
    # The reading has its own warning about failed requests.
    if empty := [corpus.ids[at] for at in blank if at not in failed or not corpus.reading]:
        yield f"empty output for {named_segments(empty, 4)}, scored as saying nothing."
    if all(map(_PRINTED_OBJECT.match, filter(None, outputs))) and any(outputs):
        yield "the outputs are Python lists or dicts, printed, and their brackets are scored as text."
    if len(corpus) < _FEWEST_TO_JUDGE or not any(references):
        return
    if corpus.pool:
        references = list(corpus.references[0])
    else:
        pairs = zip(outputs, corpus.references, strict=True)
        copies = [text.strip() in map(str.strip, theirs) for text, theirs in pairs if theirs]
        if fmean(copies) >= 0.95:
            extent = (
                "every segment" if all(copies) else f"{sum(copies):,} of {len(copies):,} segments"
            )
            yield f"identical to a reference in {extent}. Is it a reference under another name?"
        elif shift := _shift(outputs, references, corpus.ids):
            yield shift
    ours, theirs = (texts[:: max(1, len(texts) // _SAMPLE)] for texts in (outputs, references))
    for look, share_of in (
        ("pre-tokenised (a space before punctuation)", _spaced),
        ("lower-cased", _lower),
    ):
        shares = share_of(ours), share_of(theirs)
        if min(shares) >= 0 and max(shares) > 0.9 and min(shares) < 0.3:
            sides = ["outputs", "references"][:: 1 if shares[0] > shares[1] else -1]
            yield f"the {sides[0]} look {look} and the {sides[1]} do not, which lowers some scores."


def _spaced(texts: Sequence[str]) -> float:
    """The share of full stops and commas with a space before them, or -1 if there are too few."""
    joined = " ".join(texts)
    spaced = len(_SPACED_PUNCTUATION.findall(joined))
    total = spaced + len(_ATTACHED_PUNCTUATION.findall(joined))
    return spaced / total if total >= _FEWEST_TO_JUDGE else -1


def _lower(texts: Sequence[str]) -> float:
    """The share of texts without capitals among those mostly in a script that has them, or -1."""
    cased = [
        text for text in texts if sum(map(str.islower, text[:40].lower())) > len(text[:40]) / 2
    ]
    return fmean(map(str.islower, cased)) if len(cased) >= _FEWEST_TO_JUDGE else -1


def _shift(outputs: Sequence[str], references: Sequence[str], ids: Sequence[str]) -> str | None:
    """Looks for a stretch where outputs resemble a neighbour's reference more than their own."""
    ours, theirs = (
        [text[:_COMPARED_CHARACTERS].lower() for text in side] for side in (outputs, references)
    )
    own = _similarities(ours, theirs)
    stretches = []
    for shift in _SHIFTS:
        first, end = max(0, shift), len(ours) + min(0, shift)
        if end - first >= _FEWEST_TO_JUDGE:
            other = _similarities(ours[first:end], theirs[first - shift : end - shift])
            start, stop, gain = _best_stretch(other - own[first:end] - _CLEARLY_CLOSER / 2)
            lead = (other - own[first:end])[start:stop]
            # A long corpus has more room for a stretch to arise by chance.
            if stop - start >= _FEWEST_TO_JUDGE and gain > 0.2 * np.log(len(ours)) + 0.3:
                if lead.mean() > _CLEARLY_CLOSER and (lead > 0).mean() >= 0.8:
                    stretches.append((gain, first + start, first + stop, shift))
    if not stretches:
        return None
    _, start, stop, shift = min(stretches, key=lambda stretch: (stretch[1], -stretch[0]))
    extent = "" if stop >= len(ours) - len(_SHIFTS) else f" to about segment {ids[stop - 1]}"
    cause = "An extra line" if shift > 0 else "A missing line"
    return (
        f"from segment {ids[start]}{extent}, the outputs seem shifted: each matches the reference "
        f"{counted(abs(shift), 'line')} {'above' if shift > 0 else 'below'} its own. "
        f"{cause} there would do that."
    )


def _similarities(ours: list[str], theirs: list[str]) -> Floats:
    return np.asarray(cpdist(ours, theirs, scorer=Indel.normalized_similarity), dtype=float)


def _best_stretch(gains: Floats) -> tuple[int, int, float]:
    """The start, end and sum of the run with the greatest sum."""
    running = np.r_[0, np.cumsum(gains)]
    stop = int(np.argmax(running - np.minimum.accumulate(running)))
    start = int(np.argmin(running[: stop + 1]))
    return start, stop, float(running[stop] - running[start])
