"""The report's outputs, with filters that work in the file itself (see assets/reader.js)."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from ..core.corpus import Corpus
from ..core.measurement import Measurement
from ..core.wording import counted, distinct_labels
from ..evaluation.evaluate import Evaluation
from ..evaluation.segments import random_sample
from ..evaluation.selections import rival_of, selections
from ..reading.ordering import sorted_values
from ..scorers.answers.grade import Status
from .reader import Reader, legend
from .templating import render

_MOST_SEGMENTS = 3000
_MOST_CHARACTERS = 3_000_000
_MOST_TAG_VALUES = 200


def offline_reader_html(
    evaluation: Evaluation,
    lead: Measurement,
    x100: bool,
    measurements: Sequence[Measurement] = (),
) -> Markup:
    """Draw as many segments as fit in a file, under menus that filter them."""
    verdict, corpus = evaluation.verdict, evaluation.corpus
    labels = distinct_labels(list(corpus.systems))
    others = [system for system in range(len(labels)) if system != verdict.baseline]
    segments = _segments_that_fit(evaluation)

    # A menu maps keys to titles. A segment is shown if it has the keys that are chosen.
    keys: dict[int, list[str]] = {segment: [] for segment in segments}
    menus = {"Show": {"": "All outputs"}}
    for key, selection in selections(evaluation).items():
        count = len(selection.segments)
        menus["Show"][key] = f"{selection.title} in {labels[selection.system]} ({count:,})"
        for segment in keys.keys() & set(selection.segments):
            keys[segment].append(key)
    if len(others) > 1:
        rival_first = sorted(others, key=lambda system: system != rival_of(verdict))
        menus["System"] = {str(system): labels[system] for system in rival_first}
    if tag_keys := _tag_keys(corpus, segments):
        titles = {key: f"{tag}: {value}" for (tag, value), key in tag_keys.items()}
        menus["Tag"] = {"": "Any"} | titles
    for tag, values in corpus.tags.items():
        for segment in segments:
            keys[segment].append(tag_keys.get((tag, values[segment]), ""))

    notes = [f"{legend(evaluation)} J and K step through the outputs."]
    if len(segments) < len(corpus):
        notes.append(
            f"This file holds {len(segments):,} of the {counted(len(corpus), 'segment')}: those "
            "with findings or wrong answers first, and then a random sample. The counts are of them all."
        )
    reader = Reader(
        evaluation.findings,
        [verdict.baseline, *others],
        lead,
        x100,
        measurements=measurements,
        graded=verdict.evidence.deciding,
        people=verdict.people,
    )
    outputs = reader.html(segments, keys)
    return render("reader.html", "offline_reader", outputs, menus, notes, verdict.baseline)


def _tag_keys(corpus: Corpus, segments: list[int]) -> dict[tuple[str, str], str]:
    """Give a filter's key to each tag and value that these segments have."""
    keys: dict[tuple[str, str], str] = {}
    for tag, values in corpus.tags.items():
        in_use = {values[segment] for segment in segments} - {""}
        for value in sorted_values(in_use)[:_MOST_TAG_VALUES]:
            keys[tag, value] = f"tag:{len(keys)}"
    return keys


def _segments_that_fit(evaluation: Evaluation) -> list[int]:
    """Choose segments up to the limits: those with findings or wrong answers, then any at random."""
    kept = np.flatnonzero(evaluation.verdict.evidence.kept)
    shuffled = random_sample(kept, len(kept), evaluation.plan.seed)
    is_flagged = evaluation.findings.flags().sum(axis=0) > 0
    for counts in evaluation.answers:
        is_flagged[list(counts.segments[Status.WRONG])] = True
    flagged_first = shuffled[np.argsort(~is_flagged[shuffled], kind="stable")]
    wanted = flagged_first[:_MOST_SEGMENTS].tolist()
    running_size = np.cumsum([_characters(evaluation.corpus, segment) for segment in wanted])
    fitting = int(np.searchsorted(running_size, _MOST_CHARACTERS))
    return sorted(wanted[: max(1, fitting)])


def _characters(corpus: Corpus, segment: int) -> int:
    texts = [outputs[segment] for outputs in corpus.systems.values()]
    if corpus.sources:
        texts.append(corpus.sources[segment])
    if not corpus.pool:
        texts += corpus.references[segment]
    return sum(map(len, texts))
