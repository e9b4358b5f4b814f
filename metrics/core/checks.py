"""Finds what ruins scores unnoticed. Nothing here changes the corpus."""

import re
from collections.abc import Iterator, Sequence
from statistics import fmean

from .corpus import Corpus
from .shifts import shift_in
from .wording import listed, named_segments, quoted

_FEWEST_TO_JUDGE = 3
_SAMPLE = 1000
_PRINTED_OBJECT = re.compile(r"\[*(\{'\w+': |\['.*'\]$)")
_SPACED_PUNCTUATION = re.compile(r"\w [.,](?: |$)")
_ATTACHED_PUNCTUATION = re.compile(r"\w[.,](?: |$)")


def check_corpus(corpus: Corpus) -> list[str]:
    """Warnings in plain words. Systems with the same fault share one."""
    faults: dict[str, list[str]] = {}
    references = [each[0] if each else "" for each in corpus.references]
    for name in corpus.systems:
        for fault in _faults(corpus, name, references):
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
    for name, outputs in corpus.systems.items() if not corpus.runs else ():  # runs often repeat
        twins.setdefault(outputs, []).append(quoted(name))
    return warnings + [
        f"{listed(names)} have identical outputs." for names in twins.values() if names[1:]
    ]


def _faults(corpus: Corpus, system: str, references: list[str]) -> Iterator[str]:
    outputs, failed = corpus.systems[system], corpus.failed.get(system, frozenset())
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
        if fmean(copies) >= 0.95 and not corpus.runs:
            extent = (
                "every segment" if all(copies) else f"{sum(copies):,} of {len(copies):,} segments"
            )
            yield f"identical to a reference in {extent}. Is it a reference under another name?"
        elif shift := shift_in(corpus, system):
            yield shift.description(corpus.ids)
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
