"""The report's outputs, with filters that work in the file itself (see assets/reader.js)."""

from collections.abc import Sequence
from html import escape

import numpy as np

from ..core.measurement import Measurement
from ..core.wording import counted, distinct_labels
from ..evaluation.evaluate import Evaluation
from ..evaluation.segments import random_sample
from ..evaluation.selections import rival_of, selections
from ..reading.ordering import sorted_values
from ..scorers.answers.grade import Status
from .markup import notes_html
from .reader import Reader, legend

_MOST_SEGMENTS = 3000
_MOST_CHARACTERS = 3_000_000
_MOST_TAG_VALUES = 200


def offline_reader_html(
    evaluation: Evaluation,
    lead: Measurement,
    x100: bool,
    measurements: Sequence[Measurement] = (),
) -> str:
    verdict, findings, corpus = evaluation.verdict, evaluation.findings, evaluation.corpus
    chosen = selections(evaluation)
    labels = distinct_labels(list(corpus.systems))
    segments = _segments_that_fit(evaluation)
    keys: dict[int, list[str]] = {segment: [] for segment in segments}
    for key, selection in chosen.items():
        for segment in keys.keys() & set(selection.segments):
            keys[segment].append(key)
    tags: dict[tuple[str, str], str] = {}
    for name, values in corpus.tags.items():
        for value in sorted_values({values[at] for at in segments} - {""})[:_MOST_TAG_VALUES]:
            tags[name, value] = f"tag:{len(tags)}"
        for segment in segments:
            keys[segment].append(tags.get((name, values[segment]), ""))

    others = [at for at in range(len(labels)) if at != verdict.baseline]
    shows = {
        key: f"{each.title} in {labels[each.system]} ({len(each.segments):,})"
        for key, each in chosen.items()
    }
    controls = [_menu("Show", "show", {"": "All outputs"} | shows)]
    if len(others) > 1:
        in_turn = sorted(others, key=lambda at: at != rival_of(verdict))
        controls.append(_menu("System", "system", {str(at): labels[at] for at in in_turn}))
    if tags:
        titles = {key: f"{name}: {value}" for (name, value), key in tags.items()}
        controls.append(_menu("Tag", "tag", {"": "Any"} | titles))
    controls.append('<label>Search<input name="search" type="search"></label>')
    controls.append('<button name="random" type="button">Random sample</button>')
    systems, graded = [verdict.baseline, *others], verdict.evidence.deciding
    reader = Reader(findings, systems, lead, x100, measurements=measurements, graded=graded)
    rows = reader.html(segments, {at: f' data-is="{" ".join(its)}"' for at, its in keys.items()})
    notes = [f"{legend(evaluation)} J and K step through the outputs."]
    if len(segments) < len(corpus):
        notes.append(
            f"This file holds {len(segments):,} of the {counted(len(corpus), 'segment')}: those "
            "with findings or wrong answers first, and then a random sample. The counts are of them all."
        )
    return (
        f'<div id="outputs" data-baseline="{verdict.baseline}"><form class="filters">'
        f'{"".join(controls)}<output name="count"></output></form>{notes_html(notes)}{rows}'
        '<button class="more" type="button">Show more</button></div>'
    )


def _segments_that_fit(evaluation: Evaluation) -> list[int]:
    corpus, kept = evaluation.corpus, np.flatnonzero(evaluation.verdict.evidence.kept)
    shuffled = random_sample(kept, len(kept), evaluation.plan.seed)
    is_flagged = evaluation.findings.flags().sum(axis=0) > 0
    for counts in evaluation.answers:
        is_flagged[list(counts.segments[Status.WRONG])] = True
    wanted = shuffled[np.argsort(~is_flagged[shuffled], kind="stable")][:_MOST_SEGMENTS].tolist()
    columns = [*corpus.systems.values(), *filter(None, [corpus.sources])]
    sizes = [
        sum(len(column[at]) for column in columns)
        + (0 if corpus.pool else sum(map(len, corpus.references[at])))
        for at in wanted
    ]
    return sorted(wanted[: max(1, int(np.searchsorted(np.cumsum(sizes), _MOST_CHARACTERS)))])


def _menu(label: str, name: str, titles: dict[str, str]) -> str:
    options = (f'<option value="{key}">{escape(title)}</option>' for key, title in titles.items())
    return f'<label>{label}<select name="{name}">{"".join(options)}</select></label>'
