"""Turns judgments, from a file or from a study, into the marks that a verdict takes."""

from collections import defaultdict
from statistics import fmean

import numpy as np

from ..core.arrays import Floats
from ..core.corpus import Corpus
from ..core.errors import InputError
from ..evaluation.marks import Marks, Scale
from ..reading.names import names_a_metric, words_of
from .judgments import Judgments, Verdicts
from .reading import judgments_in

CORRECTION = "correction"  # the dimension of grades that were set right while reading


def marks_from(judgments: Judgments, dimension: str | None = None) -> Marks:
    ratings, corpus = judgments.on(dimension), judgments.corpus
    if ratings.rivals is None:
        is_binary = set(ratings.values.tolist()) <= {0, 1}
        scale = Scale.RIGHT_OR_WRONG if is_binary else Scale.RATING
        values, choices = _shared_by_equal_outputs(ratings.means, corpus), {}
    else:
        scale = Scale.CHOICE
        values, choices = np.full((len(corpus.systems), len(corpus)), np.nan), _by_pair(ratings)
    return Marks(
        scale,
        values,
        choices,
        count=len(ratings.values),
        raters=len(ratings.rater_names) if ratings.raters_are_known else 0,
        source=judgments.title,
        dimension=ratings.dimension,
        were_dealt=judgments.were_dealt,
        doubt="they were made while reading" if ratings.dimension == CORRECTION else "",
    )


def studies_in_columns(corpus: Corpus) -> list[Judgments]:
    """What the corpus's columns hold, for a user who has said that people filled one in."""
    if not (studies := judgments_in(corpus)):
        raise InputError(
            "The corpus has no column of ratings, or of true and false.", flag="--column"
        )
    return studies


def grade_columns(corpus: Corpus) -> list[str]:
    """The corpus's columns of right or wrong. Only the user knows if people or a tool made them."""
    try:
        studies = judgments_in(corpus)
    except InputError:
        return []
    return [
        name
        for study in studies[:1]
        for name in study.dimensions
        if set(study.on(name).values.tolist()) <= {0, 1} and _may_be_peoples(name)
    ]


def _may_be_peoples(name: str) -> bool:
    """False for "exact_match" or "gpt_score". A "judge" may be a person."""
    return not names_a_metric(name) or words_of(name) == ("judge",)


def systems_saying(corpus: Corpus, segment: int, output: str) -> list[int]:
    return [at for at, outputs in enumerate(corpus.systems.values()) if outputs[segment] == output]


def _shared_by_equal_outputs(means: Floats, corpus: Corpus) -> Floats:
    """An output with no mark takes that of an equal one, if people marked its system at all."""
    values, outputs = means.copy(), list(corpus.systems.values())
    is_marked = ~np.isnan(means)
    lacking = ~is_marked & is_marked.any(axis=0) & is_marked.any(axis=1, keepdims=True)
    for system, segment in np.argwhere(lacking).tolist():
        alike = systems_saying(corpus, segment, outputs[system][segment])
        if known := [means[at, segment] for at in alike if is_marked[at, segment]]:
            values[system, segment] = fmean(known)
    return values


def _by_pair(ratings: Verdicts) -> dict[tuple[int, int], Floats]:
    choices, leads = ratings.choices, defaultdict(list)
    rows = zip(choices.first, choices.second, choices.segments, choices.wins, strict=True)
    for one, other, segment, win in rows:
        leads[int(one), int(other), segment].append(2 * win - 1)
        leads[int(other), int(one), segment].append(1 - 2 * win)
    by_pair: dict[tuple[int, int], Floats] = {}
    for (one, other, segment), its_leads in leads.items():
        if (one, other) not in by_pair:
            by_pair[one, other] = np.full(len(ratings.corpus), np.nan)
        by_pair[one, other][segment] = fmean(its_leads)
    return by_pair
