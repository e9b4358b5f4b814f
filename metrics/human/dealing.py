"""Deals a corpus's segments in a random order, to check a verdict.

The order depends only on the questions. So it stays when a file is replaced, and the marks that
survive are again the start of it.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from ..core.corpus import Corpus
from .keepers import hashed
from .store import Response
from .study import RIGHT_OR_WRONG, Design, Item, Purpose, check_ids, part_of

# A colleague takes any of the next few segments, so that two people seldom get the same one.
SHARED_AHEAD = 8
_MOST_UNANSWERED = 0.1  # of the segments that were dealt, for the rest to count as a sample
_SEGMENTS_AT_ONCE = 300  # in one study; the next takes up where it ends
_CHARACTERS_AT_ONCE = 250_000  # which fits a visitor's quota in any script


def question_of(corpus: Corpus, segment: int) -> tuple[str, ...]:
    """What a segment is known by in another file, where its id may differ."""
    references = () if corpus.pool else corpus.references[segment]
    source = corpus.source_of(segment)
    return (source, *references) if source or references else (corpus.ids[segment],)


def deal_order(corpus: Corpus) -> list[int]:
    seen: Counter[tuple[str, ...]] = Counter()
    keys = []
    for segment in range(len(corpus)):
        question = question_of(corpus, segment)
        seen[question] += 1
        keys.append(hashlib.sha256(json.dumps([seen[question], question]).encode()).digest())
    return sorted(range(len(corpus)), key=keys.__getitem__)


def items_of(corpus: Corpus, segment: int, systems: Sequence[int], pairwise: bool) -> list[Item]:
    """What there is to ask about a segment. Equal outputs are asked about once.

    Choices set the first of the systems against each of the others.
    """
    outputs = list(corpus.systems.values())
    first_with: dict[str, int] = {}
    for system in systems:
        first_with.setdefault(outputs[system][segment], system)
    if pairwise:
        return [Item(segment, systems[0], rival) for rival in list(first_with.values())[1:]]
    return [Item(segment, system) for system in first_with.values()]


def design_check(
    corpus: Corpus, systems: Sequence[int], pairwise: bool, is_done: Callable[[Item], bool]
) -> Design | None:
    """A study of the next segments that lack a mark, in the order of the deal. None if none does."""
    check_ids(corpus)
    names = list(corpus.systems)
    dealt = corpus.with_systems([names[at] for at in systems])
    segments: list[int] = []
    items, characters = [], 0
    for segment in deal_order(corpus):
        if len(segments) == _SEGMENTS_AT_ONCE or characters > _CHARACTERS_AT_ONCE:
            break
        if wanted := [
            each for each in items_of(corpus, segment, systems, pairwise) if not is_done(each)
        ]:
            for _, system, rival in wanted:
                against = None if rival is None else systems.index(rival)
                items.append(Item(len(segments), systems.index(system), against))
            segments.append(segment)
            texts = (
                *question_of(corpus, segment),
                *(each[segment] for each in dealt.systems.values()),
            )
            characters += sum(map(len, texts))
    if not items:
        return None
    return Design(
        "Which is better?" if pairwise else "Right or wrong?",
        ["overall" if pairwise else "correct"],
        items,
        shows_reference=not corpus.pool,
        corpus=part_of(dealt, segments),
        origin=corpus.text_fingerprint,
        purpose=Purpose.CHECK,
        scale=RIGHT_OR_WRONG,
    )


def unbroken_start(order: Iterable[int], answered: set[int], is_shared: bool) -> set[int]:
    """The answered segments up to where too many in the order are not.

    Only those are a random sample. After a file is replaced, the marks that survive further on are
    those of the outputs that did not change, which tell nothing about the others.
    """
    slack = SHARED_AHEAD if is_shared else 1
    start: list[int] = []
    longest = 0
    for dealt, segment in enumerate(order, 1):
        if segment in answered:
            start.append(segment)
            if dealt - len(start) <= slack + _MOST_UNANSWERED * dealt:
                longest = len(start)
        if len(start) == len(answered):
            break
    return set(start[:longest])


def next_to_check(
    design: Design,
    order: Sequence[int],
    responses: Sequence[Response],
    browser: str,
    is_guest: bool,
) -> int | None:
    """The first item in a rater's order that nobody has marked or skipped. A guest goes a little ahead."""
    done = {each.item for each in responses if each.value is not None or each.remark.is_skipped}
    open_items = [item for item in order if item not in done]
    if not open_items or not is_guest:
        return next(iter(open_items), None)
    own = [each.item for each in responses if each.browser == hashed(browser)]
    begun = {design.items[item].segment for item in own}
    ahead = list(dict.fromkeys(design.items[item].segment for item in open_items))
    segment = next((each for each in ahead if each in begun), None)
    if segment is None:
        segment = min(ahead[:SHARED_AHEAD], key=lambda at: hashed(f"{browser} {len(begun)} {at}"))
    return next(item for item in open_items if design.items[item].segment == segment)
