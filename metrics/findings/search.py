"""Looks for findings in a corpus."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from ..core import progress
from ..core.corpus import Corpus
from ..core.errors import NoScore
from ..core.workers import Workers
from ..scorers.learned.inference import DEFAULT_MODEL, infer
from .excerpt import Excerpt, PlacedOutput, excerpts_of
from .findings import Findings, in_reading_order
from .model import Finding, Kind
from .registry import BUILT_IN, KINDS, parse_kinds

__all__ = ["Findings", "find"]

MOST_PER_KIND = 20  # in one output
_BLOCK = 32  # segments, so that the model reads full batches
_LOOKING = "Looking for findings"


@dataclass
class _Found:
    """What a search has found so far."""

    items: list[Finding] = field(default_factory=list)
    skipped: set[tuple[str, str]] = field(default_factory=set)  # (kind, reason)
    failures: dict[str, str] = field(default_factory=dict)  # by kind, its function's first error

    def add(self, later: "_Found") -> None:
        self.items += later.items
        self.skipped |= later.skipped
        self.failures = later.failures | self.failures

    def reasons_of(self, kind: str) -> tuple[str, ...]:
        """Return the reasons for which a kind skipped outputs."""
        reasons = sorted([*self.skipped, *self.failures.items()])
        return tuple(reason for each, reason in reasons if each == kind)


def find(
    corpus: Corpus, kinds: str | Iterable[str] | None = None, *, allows_fences: bool = False
) -> Findings:
    """Look for these kinds of finding in every output. By default, for those that need no model.

    With `allows_fences`, JSON in a Markdown code fence is read as the JSON that it holds.
    If the model is not available, its kinds are left out of the result's `kinds`, and a note says why.
    """
    ids = parse_kinds(kinds)
    without_model = [KINDS[kind] for kind in ids if not KINDS[kind].needs_model]
    rules = _search(corpus, without_model, allows_fences)
    with_model = [KINDS[kind] for kind in ids if KINDS[kind].needs_model]
    try:
        return rules.merged(_search(corpus, with_model)) if with_model else rules
    except NoScore as error:
        skipped = {kind.id: (f"could not run. {error}",) for kind in with_model}
        return rules.merged(Findings(corpus, (), (), skipped))


def _search(corpus: Corpus, kinds: Sequence[Kind], allows_fences: bool = False) -> Findings:
    found, excerpts = _Found(), excerpts_of(corpus) if kinds else []
    search = partial(_search_excerpt, kinds, allows_fences)
    # A worker has neither the model nor a user's functions.
    can_share = all(kind in BUILT_IN and not kind.needs_model for kind in kinds)
    with Workers(search, excerpts if can_share else []) as workers:
        done = 0.0
        for number, excerpt in enumerate(excerpts):
            delivered = workers.result_of(number)
            start, done = done, (number + 1 + workers.blocks_ahead) / len(excerpts)
            with progress.stage(_LOOKING, start, done):
                found.add(delivered or search(excerpt))
    ids = tuple(kind.id for kind in kinds)
    skipped = {kind: found.reasons_of(kind) for kind in ids if found.reasons_of(kind)}
    return Findings(corpus, ids, in_reading_order(found.items), skipped)


def _search_excerpt(kinds: Sequence[Kind], allows_fences: bool, excerpt: Excerpt) -> _Found:
    found, size = _Found(), len(excerpt.segments)
    for start in range(0, size, _BLOCK):
        with progress.stage(_LOOKING, start / size, min(1, (start + _BLOCK) / size)):
            block = slice(start, start + _BLOCK)
            _run_the_model(kinds, excerpt, block)
            for placed in progress.with_checkpoints(excerpt.outputs(block, allows_fences)):
                for kind in kinds:
                    _look_for(kind, placed, found)
    return found


def _run_the_model(kinds: Sequence[Kind], excerpt: Excerpt, block: slice) -> None:
    """Have the model read a block's pairs in full batches. The kinds then find them in its cache."""
    pairs: list[tuple[str, str]] = []
    for kind in kinds:
        if kind.needs_model:
            pairs += kind.pairs_for(each.output for each in excerpt.outputs(block))
    if pairs:
        infer(DEFAULT_MODEL, pairs)


def _look_for(kind: Kind, placed: PlacedOutput, found: _Found) -> None:
    if reason := kind.reason_to_skip(placed.output):
        found.skipped.add((kind.id, reason))
        return
    try:
        for span, message in islice(kind.check(placed.output), MOST_PER_KIND):
            for system in placed.systems:
                found.items.append(Finding(kind.id, system, placed.segment, span, message))
    except NoScore as error:  # a user's function raised
        if kind.needs_model:
            raise
        found.failures.setdefault(kind.id, f"skipped some outputs: {error}")
