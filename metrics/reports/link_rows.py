"""Cuts a long candidate and its reference into rows, each with a sentence or part of one.

A unit is what a link joins: a word, or a character.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ..core.evidence import LinkView
from ..text.sentences import sentence_spans
from ..text.tokenizers import Span

_WIDEST_ROW = 72  # in Latin letters
_FIRST_WIDE_CHARACTER = "\u2e80"  # Chinese, Japanese and Korean take two places


class LinkRow(NamedTuple):
    """The numbers of the units that are drawn together. Each unit is in exactly one row."""

    candidate: list[int]
    reference: list[int]


class _Text:
    """The sentence and the width of each unit of a text."""

    def __init__(self, text: str, spans: Sequence[Span]) -> None:
        sentence_starts = [start for start, _ in sentence_spans(text)]
        starts = [start for start, _ in spans]
        self.sentence_of = [bisect_right(sentence_starts, start) for start in starts]
        self._widths = [_width(text[start:end]) for start, end in pairwise([*starts, len(text)])]

    def width(self, units: Sequence[int]) -> int:
        return sum(self._widths[unit] for unit in units)

    def middle(self, units: Sequence[int]) -> int:
        """Return where to halve the units: between two sentences, if they hold several."""
        cuts = range(1, len(units))
        sentences = [self.sentence_of[unit] for unit in units]
        between_sentences = [cut for cut in cuts if sentences[cut - 1] != sentences[cut]]
        return min(between_sentences or cuts, key=lambda cut: abs(2 * cut - len(units)))


def rows_of(view: LinkView, candidate: str, reference: str) -> list[LinkRow]:
    """Return rows in the candidate's order. A sentence is above the one it has most links to."""
    top, bottom = _Text(candidate, view.candidate_spans), _Text(reference, view.reference_spans)
    whole = LinkRow(list(range(len(view.candidate_spans))), list(range(len(view.reference_spans))))
    if max(top.width(whole.candidate), bottom.width(whole.reference)) <= _WIDEST_ROW:
        return [whole]
    links = [(link.here, link.there) for link in view.links]
    rows: list[LinkRow] = []
    for pair in _paired_sentences(top, bottom, links):
        rows += _narrowed(pair, top, bottom, links)
    return rows


def _paired_sentences(top: _Text, bottom: _Text, links: list[tuple[int, int]]) -> list[LinkRow]:
    """Put each sentence in the row of the one it has most links to, or with none, in its own row."""
    link_counts = Counter((top.sentence_of[a], bottom.sentence_of[b]) for a, b in links)
    rows: list[LinkRow] = []
    top_rows: dict[int, LinkRow] = {}  # by sentence
    bottom_rows: dict[int, LinkRow] = {}

    def new_row() -> LinkRow:
        rows.append(LinkRow([], []))
        return rows[-1]

    for (above, below), _ in link_counts.most_common():
        row = top_rows.get(above) or bottom_rows.get(below) or new_row()
        top_rows.setdefault(above, row)
        bottom_rows.setdefault(below, row)
    for side, (text, row_of) in enumerate([(top, top_rows), (bottom, bottom_rows)]):
        for unit, sentence in enumerate(text.sentence_of):
            if sentence not in row_of:
                row_of[sentence] = new_row()
            row_of[sentence][side].append(unit)
    # Rows with nothing of the candidate come last.
    return sorted(rows, key=lambda row: (not row.candidate, row.candidate or row.reference))


def _narrowed(
    row: LinkRow, top: _Text, bottom: _Text, links: list[tuple[int, int]]
) -> Iterator[LinkRow]:
    """Halve a row's wider side until it fits. Cut the other where that splits the fewest links."""
    upper, lower = row
    if top.width(upper) < bottom.width(lower):  # the same, upside down
        for flipped in _narrowed(LinkRow(lower, upper), bottom, top, [(b, a) for a, b in links]):
            yield LinkRow(flipped.reference, flipped.candidate)
        return
    if top.width(upper) <= _WIDEST_ROW or len(upper) < 2:
        yield row
        return
    in_upper, in_lower = set(upper), set(lower)
    links = [(a, b) for a, b in links if a in in_upper and b in in_lower]
    upper_cut = top.middle(upper)
    # A lower unit gains 1 for each link to the first half, and loses 1 for each to the second.
    gains: Counter[int] = Counter()
    for a, b in links:
        gains[b] += 1 if a < upper[upper_cut] else -1
    gain_of_cut = list(accumulate((gains[unit] for unit in lower), initial=0))
    even_cut = upper_cut / len(upper) * len(lower)  # ties go to the cut nearest to this
    lower_cut = max(range(len(lower) + 1), key=lambda cut: (gain_of_cut[cut], -abs(cut - even_cut)))
    yield from _narrowed(LinkRow(upper[:upper_cut], lower[:lower_cut]), top, bottom, links)
    yield from _narrowed(LinkRow(upper[upper_cut:], lower[lower_cut:]), top, bottom, links)


def _width(text: str) -> int:
    return len(text) + sum(character >= _FIRST_WIDE_CHARACTER for character in text)
