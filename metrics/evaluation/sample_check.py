"""Tells marks that could be a random sample from those that were plainly picked."""

from collections.abc import Iterator

import numpy as np

from ..core.arrays import Flags, Floats
from ..core.corpus import Corpus
from ..core.wording import quoted
from .marks import Marks

_PLAIN_GAP = 0.1  # between the share of the marked outputs that have a trait, and that of all
_FALSE_ALARMS = 0.001  # the most random samples that may be refused
_MOST_TAG_VALUES = 20

Traits = Iterator[tuple[str, Flags]]


def doubt_about(marks: Marks, corpus: Corpus, predicted: Floats, metric: str, base: int) -> str:
    """Why the marked outputs are no sample of the rest, or "" if nothing shows that.

    `predicted` holds the scores of the metric with this name, as systems x segments.
    """
    if marks.were_dealt or marks.doubt:
        return marks.doubt
    names, suspects, tests = list(corpus.systems), [], 0
    for system, name in enumerate(names):
        # Where two systems agree, there is no gap to mark.
        pool = ~outputs_equal(corpus, system, base) if system != base else _any_differs(corpus)
        marked = marks.of_system(system)[pool]
        if marked.all() or not marked.any():
            continue
        lead = predicted[system] - predicted[base]
        traits = [*_of_scores(predicted[system], lead, metric), *_of_texts(corpus, name)]
        tests += len(traits)
        for trait, flags in traits:
            if abs(flags[pool][marked].mean() - flags[pool].mean()) >= _PLAIN_GAP:
                suspects.append(
                    (_p_by_chance(flags[pool], marked), name, trait, flags[pool], marked)
                )
    if not suspects:
        return ""
    p, name, trait, flags, marked = min(suspects, key=lambda each: each[0])
    if p * tests >= _FALSE_ALARMS:
        return ""
    return (
        f"{flags[marked].mean():.0%} of the marked outputs of {quoted(name)} {trait}, against "
        f"{flags[~marked].mean():.0%} of the rest"
    )


def outputs_equal(corpus: Corpus, one: int, other: int) -> Flags:
    """By segment, whether two systems gave the same text."""
    outputs = list(corpus.systems.values())
    return np.array(
        [ours == theirs for ours, theirs in zip(outputs[one], outputs[other], strict=True)]
    )


def _any_differs(corpus: Corpus) -> Flags:
    rows = zip(*corpus.systems.values(), strict=True)
    return np.array([len(set(outputs)) > 1 or len(outputs) == 1 for outputs in rows])


def _of_scores(scores: Floats, lead: Floats, metric: str) -> Traits:
    yield f"score low on {metric}", scores < scores.mean()
    for share, trait in ((0.2, "lowest"), (0.8, "highest")):
        edge = np.quantile(scores, share)
        yield f"are among its {trait} on {metric}", scores < edge if share < 0.5 else scores > edge
    yield f"beat the baseline's on {metric}", lead > 0
    yield f"lose to the baseline's on {metric}", lead < 0
    yield f"lie far from the baseline's on {metric}", abs(lead) > abs(lead).mean()


def _of_texts(corpus: Corpus, system: str) -> Traits:
    for trait, texts in {
        "are long": corpus.systems[system],
        "have a long source": corpus.sources,
    }.items():
        if texts:
            lengths = np.array([len(text) for text in texts])
            yield trait, lengths > np.median(lengths)
    for tag, values in corpus.tags.items():
        if len(set(values)) <= _MOST_TAG_VALUES:
            for value in sorted(set(values)):
                yield f"have the {tag} {quoted(value)}", np.array(values) == value


def _p_by_chance(has_trait: Flags, marked: Flags) -> float:
    """How often a random sample is this far off: the hypergeometric tail, doubled."""
    from scipy.stats import hypergeom  # late: slow to import

    found, draws = has_trait[marked].sum(), hypergeom(len(marked), has_trait.sum(), marked.sum())
    return 2 * float(min(draws.cdf(found), draws.sf(found - 1)))
