"""Looks for findings in a corpus."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from .. import progress
from ..core.corpus import Corpus
from ..core.workers import Workers
from ..errors import NoScore
from ..scorers.learned.inference import DEFAULT_MODEL, infer
from .excerpt import Excerpt, Placed, excerpts_of
from .findings import Findings, in_reading_order
from .model import Finding, Kind
from .registry import BUILT_IN, KINDS, parse_kinds

__all__ = ["Findings", "find"]

MOST_PER_KIND = 20  # in one output
_BLOCK = 32  # segments, so that the model reads full batches
_BETWEEN_CHECKPOINTS = 16  # outputs
_LOOKING = "Looking for findings"


@dataclass
class _Found:
    items: list[Finding] = field(default_factory=list)
    gaps: set[tuple[str, str]] = field(default_factory=set)  # a kind, and why it skipped an output
    failures: dict[str, str] = field(default_factory=dict)  # by kind, its function's first error

    def add(self, later: "_Found") -> None:
        self.items += later.items
        self.gaps |= later.gaps
        self.failures = later.failures | self.failures


def find(
    corpus: Corpus, kinds: str | Iterable[str] | None = None, *, allows_fences: bool = False
) -> Findings:
    """The findings of these kinds in every output. By default, of the kinds that need no model.

    With `allows_fences`, JSON in a Markdown code fence is read as the JSON that it holds.
    If the model cannot be had, its kinds are left out of the result's `kinds`, and a note says why.
    """
    ids = parse_kinds(kinds)
    without_model = [KINDS[kind] for kind in ids if not KINDS[kind].needs_model]
    rules = _search(corpus, without_model, allows_fences)
    with_model = [KINDS[kind] for kind in ids if KINDS[kind].needs_model]
    try:
        return rules.merged(_search(corpus, with_model)) if with_model else rules
    except NoScore as error:
        gaps = {kind.id: (f"could not run. {error}",) for kind in with_model}
        return rules.merged(Findings(corpus, (), (), gaps))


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
    reasons = sorted([*found.gaps, *found.failures.items()])
    gaps = {kind.id: tuple(why for id_, why in reasons if id_ == kind.id) for kind in kinds}
    noted = {kind: each for kind, each in gaps.items() if each}
    return Findings(corpus, tuple(gaps), in_reading_order(found.items), noted)


def _search_excerpt(kinds: Sequence[Kind], allows_fences: bool, excerpt: Excerpt) -> _Found:
    found, size = _Found(), len(excerpt.segments)
    for start in range(0, size, _BLOCK):
        with progress.stage(_LOOKING, start / size, min(1, (start + _BLOCK) / size)):
            block = slice(start, start + _BLOCK)
            _search_block(kinds, list(excerpt.cases(block, allows_fences)), found)
    return found


def _search_block(kinds: Sequence[Kind], placed: Sequence[Placed], found: _Found) -> None:
    cases = [each.case for each in placed]
    if pairs := [pair for kind in kinds if kind.needs_model for pair in kind.pairs_for(cases)]:
        infer(DEFAULT_MODEL, pairs)  # in full batches; it keeps its answers for the kinds
    for start in range(0, len(placed), _BETWEEN_CHECKPOINTS):
        for kind in kinds:
            progress.checkpoint()
            _look_for(kind, placed[start : start + _BETWEEN_CHECKPOINTS], found)


def _look_for(kind: Kind, placed: Iterable[Placed], found: _Found) -> None:
    may_skip = kind.may_skip
    for case, segment, systems in placed:
        if may_skip and (reason := kind.reason_to_skip(case)):
            found.gaps.add((kind.id, reason))
            continue
        try:
            for span, message in islice(kind.check(case), MOST_PER_KIND):
                found.items += [Finding(kind.id, at, segment, span, message) for at in systems]
        except NoScore as error:  # a user's function raised
            if kind.needs_model:
                raise
            found.failures.setdefault(kind.id, f"skipped some outputs: {error}")
