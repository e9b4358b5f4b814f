"""Divides a history's joined rows among its runs, whose questions may differ."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from ..core import limits
from ..core.corpus import Runs
from ..core.errors import InputError
from ..core.read_spec import Missing, ReadSpec
from ..core.wording import quoted
from .joining import Joined
from .parts import Asked, Part, refuse_too_many
from .rows import Output, References
from .runs import order_by_name, order_in_time
from .segmenting import MissingOutputs, corpus_of
from .table import Role, unique_names

T = TypeVar("T")

# Beside the history itself, tables and tests show only so many of its latest runs.
LATEST_RUNS = 12


def runs_of(
    parts: list[Part], joined: Joined, spec: ReadSpec, stems: Mapping[str, str]
) -> tuple[Runs, Part]:
    """Every run, and the part of them that can be compared as systems are.

    `stems` has each file's stem by its name, since the order may name files.
    """
    whole = joined.part
    refuse_too_many(len(whole.outputs), "The input", is_history=True)
    file_of = {name: stems.get(part.name, "") for part in parts for name in part.outputs}
    names = _in_order(list(whole.outputs), spec, file_of)
    # Editions know a question by its id, so each needs one of its own.
    ids = unique_names(whole.ids) or [str(number) for number in range(1, whole.size + 1)]
    whole = replace(whole, ids=ids)
    if spec.missing == Missing.EMPTY:
        whole = replace(whole, outputs=dict(_with_absent_rows_failed(whole, names)))
    asked = dict(_as_asked(parts, joined, names))
    questions = {name: _questions_of(whole, name) for name in names}

    alike: dict[object, list[str]] = {}
    for name in names:
        texts = (tuple(_picked(side, questions[name])) for side in asked[name] if not spec.pool)
        alike.setdefault((tuple(questions[name]), *texts), []).append(name)
    editions = []
    for runs in alike.values():
        for start in range(0, len(runs), limits.SYSTEMS):
            some = runs[start : start + limits.SYSTEMS]
            part = _cut(whole, some, questions[some[0]], asked[some[0]], spec.pool)
            editions.append(corpus_of(part, MissingOutputs.of(part, Missing.AUTO), spec))
    return Runs(tuple(names), tuple(editions)), _latest(whole, names, asked, spec.pool)


def _in_order(names: list[str], spec: ReadSpec, file_of: Mapping[str, str]) -> list[str]:
    """As the spec has the runs or their files. Any others follow, in the order of their names."""
    # A column has put its runs in order, which mere figures in their names must not undo.
    has_column = any(Role.RUN in each.columns.values() for each in spec.files)
    by_name = order_in_time(names) if has_column else order_by_name(names)
    places = {name: at for at, name in enumerate(spec.order)}
    return sorted(
        by_name or names, key=lambda name: places.get(name, places.get(file_of[name], len(places)))
    )


def _with_absent_rows_failed(
    whole: Part, names: list[str]
) -> Iterator[tuple[str, list[tuple[Output, ...]]]]:
    """Counts a question as failed in each run that lacks it, after the first that has it."""
    was_asked = [False] * whole.size
    for name in names:
        outputs = whole.outputs[name]
        was_asked = [was or bool(samples) for was, samples in zip(was_asked, outputs, strict=True)]
        pairs = zip(was_asked, outputs, strict=True)
        yield name, [samples or ((Output(None),) if was else ()) for was, samples in pairs]


def _questions_of(whole: Part, run: str) -> list[int]:
    questions = [at for at, samples in enumerate(whole.outputs[run]) if samples]
    if not questions:
        raise InputError(f"The run {quoted(run)} has no outputs.")
    return questions


def _as_asked(parts: list[Part], joined: Joined, names: list[str]) -> Iterator[tuple[str, Asked]]:
    """Each run's sources and references. Where it has none of its own, the run before's hold."""
    whole, placed = joined.part, list(zip(parts, joined.places, strict=True))
    shared = [(part, places) for part, places in placed if not part.outputs]
    has_shared_sources = any(part.sources for part, _ in shared)
    added: list[References] = [()] * whole.size  # by files of references, for every run
    for part, places in shared:
        for texts, place in zip(part.references, places, strict=False):
            assert place is not None
            added[place] += texts
    origin = {name: (part, places) for part, places in placed for name in part.outputs}
    sources, references = whole.sources, whole.references
    for name in names:
        part, places = origin[name]
        own = part.asked.get(name) or Asked(part.sources, part.references)
        sources, references = list(sources), list(references)
        for source, place in zip(() if has_shared_sources else own.sources, places, strict=False):
            if source and place is not None:
                sources[place] = source
        for texts, place in zip(own.references, places, strict=False):
            if any(texts) and place is not None:
                references[place] = texts + added[place]
        yield name, Asked(sources, references)


def _latest(whole: Part, names: list[str], asked: Mapping[str, Asked], is_pool: bool) -> Part:
    """The questions that the last two runs share, and the latest runs that have them all.

    A question is shared if its references are the same or, where it has none, its source.
    """
    has_references = not is_pool and any(map(any, whole.references))

    def texts_of(run: str) -> Sequence[object]:
        return asked[run].references if has_references else asked[run].sources

    last = names[-1]
    ours = texts_of(last)

    def shared_with(run: str, questions: list[int]) -> list[int]:
        outputs, theirs = whole.outputs[run], texts_of(run)
        return [at for at in questions if outputs[at] and (not ours or theirs[at] == ours[at])]

    questions = _questions_of(whole, last)
    if has_references:  # a row that no reference matches is left out, as it is for any system
        questions = [at for at in questions if asked[last].references[at]] or questions
    questions = shared_with(names[-2:][0], questions) or questions
    runs = [name for name in names[-LATEST_RUNS:] if shared_with(name, questions) == questions]
    return _cut(whole, runs, questions, asked[last], is_pool)


def _cut(whole: Part, runs: list[str], questions: list[int], asked: Asked, is_pool: bool) -> Part:
    """The part with only these runs and questions."""
    number_of = {question: number for number, question in enumerate(questions)}
    kept = {"", *runs}
    return Part(
        whole.name,
        len(questions),
        _picked(whole.ids, questions),
        _picked(asked.sources, questions),
        whole.references if is_pool else _picked(asked.references, questions),
        {name: _picked(whole.outputs[name], questions) for name in runs},
        {name: _picked(values, questions) for name, values in whole.tags.items()},
        _picked(whole.units, questions),
        [
            cell._replace(segment=number_of[cell.segment])
            for cell in whole.ratings
            if cell.system in kept and cell.segment in number_of
        ],
    )


def _picked(values: Sequence[T], questions: list[int]) -> list[T]:
    return [values[at] for at in questions] if values else []
