"""Cuts a long pair of linked texts into rows that can be read: a sentence, or part of one, each."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core.evidence import LinkView
from ..text.sentences import sentence_spans
from ..text.tokenizers import Span

_WIDEST_ROW = 72  # in Latin letters
_FIRST_WIDE_CHARACTER = "\u2e80"  # Chinese, Japanese and Korean take two places


class Row(NamedTuple):
    """The numbers of the units that are drawn together. Each unit is in exactly one row."""

    here: list[int]
    there: list[int]


class _Side:
    def __init__(self, text: str, spans: Sequence[Span]) -> None:
        starts = [start for start, _ in sentence_spans(text)]
        self.sentence_of = [bisect_right(starts, start) for start, _ in spans]
        ends = [*(start for start, _ in spans[1:]), len(text)]
        self._widths = [_width(text[span[0] : end]) for span, end in zip(spans, ends, strict=False)]

    def width(self, units: Sequence[int]) -> int:
        return sum(self._widths[unit] for unit in units)

    def middle(self, units: Sequence[int]) -> int:
        """Where to halve the units: between two sentences, if they hold several."""
        places = range(1, len(units))
        breaks = [
            at for at in places if self.sentence_of[units[at - 1]] != self.sentence_of[units[at]]
        ]
        return min(breaks or places, key=lambda at: abs(2 * at - len(units)))


def rows_of(view: LinkView, candidate: str, reference: str) -> list[Row]:
    """In the candidate's order, with each sentence above the one that it has most links to."""
    ours, theirs = _Side(candidate, view.candidate_spans), _Side(reference, view.reference_spans)
    whole = Row(list(range(len(ours.sentence_of))), list(range(len(theirs.sentence_of))))
    if max(ours.width(whole.here), theirs.width(whole.there)) <= _WIDEST_ROW:
        return [whole]
    links = [(link.here, link.there) for link in view.links]
    return [
        row
        for pair in _paired_sentences(ours, theirs, links)
        for row in _narrowed(pair, ours, theirs, links)
    ]


def _paired_sentences(ours: _Side, theirs: _Side, links: list[tuple[int, int]]) -> list[Row]:
    """A sentence joins the row of its strongest partner. One with no link has a row to itself."""
    strengths = Counter((ours.sentence_of[a], theirs.sentence_of[b]) for a, b in links)
    rows: list[Row] = []
    our_rows: dict[int, Row] = {}
    their_rows: dict[int, Row] = {}
    for (own, other), _ in strengths.most_common():
        row = our_rows.get(own) or their_rows.get(other)
        if row is None:
            rows.append(row := Row([], []))
        our_rows.setdefault(own, row)
        their_rows.setdefault(other, row)
    for side, (text, by_sentence) in enumerate(((ours, our_rows), (theirs, their_rows))):
        for unit, sentence in enumerate(text.sentence_of):
            if sentence not in by_sentence:
                rows.append(by_sentence.setdefault(sentence, Row([], [])))
            by_sentence[sentence][side].append(unit)
    return sorted(rows, key=lambda row: (not row.here, row.here or row.there))


def _narrowed(row: Row, ours: _Side, theirs: _Side, links: list[tuple[int, int]]) -> Iterator[Row]:
    """Halves the wider side until it fits, and cuts the other where that parts the fewest links."""
    our_width, their_width = ours.width(row.here), theirs.width(row.there)
    if our_width < their_width:
        turned = _narrowed(Row(row.there, row.here), theirs, ours, [(b, a) for a, b in links])
        yield from (Row(each.there, each.here) for each in turned)
        return
    if our_width <= _WIDEST_ROW or len(row.here) < 2:
        yield row
        return
    here, there = set(row.here), set(row.there)
    links = [(a, b) for a, b in links if a in here and b in there]
    cut = ours.middle(row.here)
    pull: Counter[int] = Counter()  # how much each unit of the other side belongs in the first half
    for a, b in links:
        pull[b] += 1 if a < row.here[cut] else -1
    kept = [0]
    for unit in row.there:
        kept.append(kept[-1] + pull[unit])
    even = cut / len(row.here) * len(row.there)
    other = max(range(len(kept)), key=lambda at: (kept[at], -abs(at - even)))
    yield from _narrowed(Row(row.here[:cut], row.there[:other]), ours, theirs, links)
    yield from _narrowed(Row(row.here[cut:], row.there[other:]), ours, theirs, links)


def _width(text: str) -> int:
    return len(text) + sum(character >= _FIRST_WIDE_CHARACTER for character in text)
