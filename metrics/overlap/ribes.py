import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..evidence import Link, LinkView, Working
from ..metric import Card, Rows
from ..text.batch import Batch
from .pairs import TOO_SLOW_IN_POOL, longer_than
from .tokenised import Tokenised

_PRECISION_EXPONENT = 0.25
_PENALTY_EXPONENT = 0.10
_MOST_TOKENS = 20_000


@dataclass(frozen=True)
class Ribes(Tokenised):
    card = Card(
        id="ribes",
        name="RIBES",
        family="Alignment",
        idea="The share of pairs of aligned words that keep the reference's order, times mild "
        "penalties for unaligned words and for shortness.",
        blind_spots="A few words in the right order score high, however much else is wrong.",
        formula="share of pairs in order × precision^0.25 × BP^0.1",
        citation="Isozaki et al. 2010",
        held_to="NLTK",
        is_slow=True,
        not_in_pool=TOO_SLOW_IN_POOL,
    )

    def rows(self, batch: Batch) -> Rows:
        tokens = batch.tokens(self.splitter)
        strings, too_long = tokens.strings, longer_than(tokens, _MOST_TOKENS)
        best = np.array(
            [
                (0, 0) if skip else max(_score(strings[text], strings[r]) for r in references)
                for (text, references), skip in zip(batch.candidates(), too_long, strict=True)
            ],
            dtype=float,
        )
        note = "Only one word aligns, which has no order to judge, so RIBES is 0."
        reason = f"Aligning words for RIBES is too costly beyond {_MOST_TOKENS:,} words."
        return Rows(best[:, :1], {note: best[:, 1] == 1}, {reason: too_long})

    def working(self, output: Batch) -> Working:
        *references, ours = output.tokens(self.splitter).strings
        best = max(range(len(references)), key=lambda at: _score(ours, references[at]))
        found = {at: _place_of(at, ours, references[best]) for at in range(len(ours))}
        aligned = {here: there for here, there in found.items() if there is not None}
        places = np.array(list(aligned.values()))
        out_of_order = np.triu(places[:, None] >= places, 1)
        crosses = np.ravel((out_of_order | out_of_order.T).any(axis=0))
        links = [
            Link(*pair, "crossing" if it else "match")
            for pair, it in zip(aligned.items(), crosses, strict=True)
        ]
        spans = [self.splitter.spans(output.texts[at]) for at in (-1, best)]
        working, pairs = (
            Working([LinkView(best, spans[0], spans[1], links)]),
            math.comb(len(links), 2),
        )
        order = working.share("Pairs in order", pairs - out_of_order.sum(), pairs)
        precision = working.share("Aligned", len(links), len(ours))
        lengths = len(references[best]), max(1, len(ours))
        penalty = working.step(
            "Penalty",
            min(1, math.exp(1 - lengths[0] / lengths[1])),
            "min(1, exp(1 − {} / {}))",
            *lengths,
        )
        value = order * precision**_PRECISION_EXPONENT * penalty**_PENALTY_EXPONENT
        working.step(self.label, value, "{} × {}^0.25 × {}^0.1", order, precision, penalty)
        if not pairs:
            working.reason = "Fewer than two words align, so there is no order to judge."
        elif order < 0.8:
            working.reason = f"{out_of_order.sum()} of {pairs} pairs of links cross."
        return working


def _score(candidate: str, reference: str) -> tuple[float, int]:
    """The score, and how many words aligned."""
    places = [_place_of(at, candidate, reference) for at in range(len(candidate))]
    seen: list[int] = []
    in_order = 0
    for place in places:
        if place is not None:
            before = bisect_left(seen, place)
            in_order += before
            seen.insert(before, place)
    if len(seen) < 2:
        return 0.0, len(seen)
    precision = len(seen) / len(candidate)
    penalty = min(1.0, math.exp(1 - len(reference) / len(candidate)))
    order = in_order / math.comb(len(seen), 2)
    return order * precision**_PRECISION_EXPONENT * penalty**_PENALTY_EXPONENT, len(seen)


def _place_of(at: int, candidate: str, reference: str) -> int | None:
    """Where the reference has this word, going by the least context that is unique in both."""
    word = candidate[at]
    place = reference.find(word)
    if place < 0:
        return None
    if place == reference.rfind(word) and candidate.count(word) == 1:
        return place

    def narrowest(phrase_of: Callable[[int], str], widest: int) -> tuple[float, int]:
        """The width of the first such context on one side, and where the reference has it."""

        def settles(width: int) -> bool:
            phrase = phrase_of(width)
            first = reference.find(phrase)
            return first < 0 or (
                first == reference.rfind(phrase)
                and candidate.find(phrase) == candidate.rfind(phrase)
            )

        # Once a width settles the matter, every greater one does. Most often 1 is enough.
        width = 1 if widest and settles(1) else bisect_left(range(widest + 1), True, 2, key=settles)
        found = reference.find(phrase_of(width)) if width <= widest else -1
        return (width if found >= 0 else math.inf), found

    limit = min(max(at, len(candidate) - at + 1), len(reference)) - 1
    room_after = min(limit, len(candidate) - at - 1)
    after, start = narrowest(lambda width: candidate[at : at + width + 1], room_after)
    if after == 1:
        return start
    before, first = narrowest(lambda width: candidate[at - width : at + 1], min(limit, at))
    if before < after:
        return first + int(before)
    return start if start >= 0 else None
