"""What the scores and findings of one segment come to, in two sentences.

Overlap supports a claim about wording and no more. Any claim about meaning rests on a finding or
a model, and is worded as a doubt or an estimate.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from ..core.corpus import Corpus
from ..core.measurement import Measurement
from ..core.metric import OWN_FAMILIES
from ..core.wording import listed
from ..findings.findings import Findings
from ..findings.registry import KINDS
from ..scorers import answers
from .ranking import ranks

# By kind of finding, the gravest first.
_DOUBTS = {
    "empty": "is empty",
    "refusal": "looks like a refusal",
    "language": "seems to be in another language",
    "negation": "may say the opposite",
    "contradiction": "may say something that conflicts",
    "number": "gives a different number",
    "name": "gives a different name",
    "unsupported": "says something that the source may not support",
    "copied-source": "copies the source",
    "truncated": "seems cut off",
    "repetition": "repeats itself",
    "format": "is not in the expected format",
    "leftover": "has text left over from the model's output",
}
_FEW_WORDS = 0.25  # ROUGE-1
_NOT_WORDING = (answers.FAMILY, *OWN_FAMILIES)


def favourite(measurement: Measurement) -> int | None:
    """The system that a metric puts first, alone. None for a tie, or a metric that does not judge."""
    if measurement.reason or not measurement.metric.card.judges_quality:
        return None
    places = ranks(measurement)
    return places.index(1) if len(places) > 1 and places.count(1) == 1 else None


def summarise(
    corpus: Corpus, measured: Mapping[str, Measurement], findings: Findings | None
) -> tuple[str, str]:
    """The answer, and a line on what it rests on. `findings` is None while they are looked for."""
    scored = [
        each for each in measured.values() if not each.reason and each.metric.card.judges_quality
    ]
    names = list(corpus.systems)
    unsupported: list[int] = []
    correct = measured.get("correct")
    if correct and not correct.reason and correct.metric.suits(corpus):
        return _on_right_answers(names, correct, scored)
    if not corpus.references[0]:
        subject, claim, basis, unsupported = _against_source(names, measured.get("faithfulness"))
    elif len(names) == 1:
        subject, claim = 0, _overlap_of_one(corpus, measured.get("rouge1"))
        basis = "Shared words do not show whether it means the same."
    else:
        subject, claim = _closest(corpus, scored, measured.get("rouge1"))
        basis = _votes(names, scored)
    return _with_doubts(claim, subject, names, findings, unsupported), basis


def _on_right_answers(
    names: Sequence[str], correct: Measurement, scored: Sequence[Measurement]
) -> tuple[str, str]:
    """Who answers right, and the metrics that prefer a wrong answer to a right one."""
    is_right = correct.scores > 0
    if is_right.all() or not is_right.any():
        who = names[0] if len(names) == 1 else "Every candidate"
        claim = (
            f"{who} gives the right answer."
            if is_right.all()
            else "No candidate gives the right answer."
        )
        return claim if is_right.all() or names[
            1:
        ] else f"{who} does not give the right answer.", ""
    right, wrong = (
        [n for n, its in zip(names, is_right, strict=True) if its == side] for side in (1, 0)
    )
    claim = (
        f"{listed(right)} {'gives' if len(right) == 1 else 'give'} the right answer, and "
        f"{listed(wrong)} {'does' if len(wrong) == 1 else 'do'} not."
    )
    fooled = [
        each.metric.label
        for each in scored
        if (at := favourite(each)) is not None and not is_right[at]
    ]
    return claim, f"{listed(fooled, 3)} {_prefer(fooled)} a wrong answer." if fooled else ""


def _closest(
    corpus: Corpus, scored: Sequence[Measurement], rouge1: Measurement | None
) -> tuple[int | None, str]:
    names, outputs = list(corpus.systems), [texts[0] for texts in corpus.systems.values()]
    wording = list(filter(_compares_wording, scored))
    if len(set(outputs)) == 1:
        return None, "The candidates are the same text"
    if copies := [at for at, text in enumerate(outputs) if _is_a_reference(text, corpus)]:
        if len(copies) == 1:
            return copies[0], f"{names[copies[0]]} is {_the_reference(corpus)}, word for word"
        return None, f"{listed(names[at] for at in copies)} each repeat a reference word for word"
    if not wording:
        return None, "The wording has not been compared yet"
    if rouge1 and not rouge1.reason and rouge1.scores.max() < _FEW_WORDS:
        return None, f"No candidate has many words in common with {_the_reference(corpus)}"
    leader, votes = Counter(map(favourite, wording)).most_common(1)[0]
    if leader is None or 2 * votes <= len(wording):
        return None, f"No candidate is clearly closest to {_the_reference(corpus)} in wording"
    return leader, f"{names[leader]} is closest to {_the_reference(corpus)} in wording"


def _overlap_of_one(corpus: Corpus, rouge1: Measurement | None) -> str:
    ((name, (output,)),) = corpus.systems.items()
    if _is_a_reference(output, corpus):
        return f"{name} is {_the_reference(corpus)}, word for word"
    if rouge1 is None or rouge1.reason:
        return f"{name} is worded differently from {_the_reference(corpus)}"
    parts = rouge1.result(0).parts
    if min(parts["precision"], parts["recall"]) > 0.5:
        amount = "most of its words"
    elif rouge1.scores[0] >= _FEW_WORDS:
        amount = "some words"
    else:
        amount = "few words" if rouge1.scores[0] else "no words"
    return f"{name} has {amount} in common with {_the_reference(corpus)}"


def _against_source(
    names: Sequence[str], faithfulness: Measurement | None
) -> tuple[int | None, str, str, list[int]]:
    """The best candidate, the claim, its basis, and any others with no supported sentence."""
    unchecked = "There is no reference, and the source's support has not been checked"
    if faithfulness is None:
        return None, unchecked, "That takes a model: see Faithfulness.", []
    if faithfulness.reason:
        return None, unchecked, faithfulness.reason, []
    if doubts := faithfulness.metric.corpus_notes(faithfulness.corpus):
        claim = "There is no reference, and this source is hard to check against"
        return None, claim, doubts[0], []
    shares = [faithfulness.result(at).parts["supported"] for at in range(len(names))]
    each = listed((f"{name} {share:.0%}" for name, share in zip(names, shares, strict=True)), 6)
    basis = f"Sentences that a model finds supported: {each}. What was left out is not counted."
    best = [at for at, share in enumerate(shares) if share == max(shares)]
    who = listed(names[at] for at in best)
    if not max(shares):
        return None, "No sentence seems to be supported by the source", basis, []
    verb = "seems" if len(best) == 1 else "seem"
    if max(shares) == 1:
        claim = f"{who} {verb} fully supported by the source"
    elif len(best) == len(names):
        claim = f"{who} {verb} only partly supported by the source"
    else:
        claim = f"{who} {verb} best supported by the source, though not fully"
    unsupported = [at for at, share in enumerate(shares) if not share]
    return best[0] if len(best) == 1 else None, claim, basis, unsupported


def _votes(names: Sequence[str], scored: Sequence[Measurement]) -> str:
    """Who puts whom first. A minority of up to three metrics is named."""
    backers: dict[int | None, list[str]] = {}
    for each in scored:
        backers.setdefault(favourite(each), []).append(each.metric.label)
    tied = backers.pop(None, [])
    if not backers:
        return "No metric puts one of them first." if scored else ""
    (leader, most), *others = sorted(backers.items(), key=lambda each: -len(each[1]))
    assert leader is not None
    if len(most) == len(scored):
        return f"Every metric here prefers {names[leader]}, which does not show that it is right."
    parts = [f"{len(most)} of {len(scored)} metrics {_prefer(most)} {names[leader]}"]
    for system, labels in others:
        assert system is not None
        who = listed(labels) if len(labels) <= 3 else str(len(labels))
        parts.append(f"{who} {_prefer(labels)} {names[system]}")
    if tied:
        parts.append(f"{len(tied)} {'has' if len(tied) == 1 else 'have'} a tie")
    return f"{'; '.join(parts)}."


def _with_doubts(
    claim: str,
    subject: int | None,
    names: Sequence[str],
    findings: Findings | None,
    unsupported: Sequence[int],
) -> str:
    """The claim, with the gravest finding of its subject, and then the doubts about the others."""
    doubts = {at: _doubt(findings, at) if findings else "" for at in range(len(names))}
    own = doubts.pop(subject) if subject is not None else ""
    sentence = f"{claim}, but {own}." if own else f"{claim}."
    if (flagged := sum(map(bool, doubts.values()))) > 2:
        return (
            f"{sentence} {flagged} {'others' if subject is not None else 'of them'} have findings."
        )
    others = [
        f"{names[at]} {doubt or 'seems not to be supported at all'}"
        for at, doubt in doubts.items()
        if doubt or at in unsupported
    ]
    return f"{sentence} {', and '.join(others)}." if others else sentence


def _doubt(findings: Findings, system: int) -> str:
    kinds = [each.kind for each in findings.of(system, 0)]
    if not kinds:
        return ""
    known = (doubt for kind, doubt in _DOUBTS.items() if kind in kinds)
    return next(known, f"has a finding of the kind “{KINDS[kinds[0]].name}”")


def _compares_wording(measurement: Measurement) -> bool:
    card = measurement.metric.card
    is_plain = not card.needs_model and card.family not in _NOT_WORDING
    return is_plain and card.needs_references


def _is_a_reference(output: str, corpus: Corpus) -> bool:
    return output.split() in [reference.split() for reference in corpus.references[0]]


def _the_reference(corpus: Corpus) -> str:
    return "the reference" if len(corpus.references[0]) == 1 else "a reference"


def _prefer(labels: Sequence[str]) -> str:
    return "prefers" if len(labels) == 1 else "prefer"
