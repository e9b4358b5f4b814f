from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from rapidfuzz.distance import Levenshtein

from ..arrays import Floats, ratio
from ..evidence import Link, LinkKind, LinkView, Working
from ..metric import Card, Rows
from ..text.batch import Batch
from .error_rates import edits_working
from .pairs import TOO_SLOW_IN_POOL, longer_than
from .ter_search import count_edits, search, shifted
from .tokenised import Tokenised, lowercase_option, tokenizer_option

_MOST_TOKENS = 1000
_TOKENIZERS = {
    "auto": "By script",
    "none": "Spaces only (tercom's default)",
    "tercom": "tercom, punctuation split off",
    "tercom-zh": "tercom with Asian support",
    "char": "Characters",
}


@dataclass(frozen=True)
class Ter(Tokenised):
    """A row is the fewest edits to any reference, and the references' mean length."""

    card = Card(
        id="ter",
        name="TER",
        family="Edits",
        idea="The edits that turn the candidate into a reference, per reference word. Moving a "
        "whole phrase counts as one edit.",
        blind_spots="Every edit costs the same, whether it fixes a comma or a negation.",
        formula="(shifts + substitutions + extra + missing) / mean length of the references",
        citation="Snover et al. 2006",
        held_to="sacrebleu",
        high=None,
        higher_is_better=False,
        is_slow=True,
        not_in_pool=TOO_SLOW_IN_POOL,
    )
    by_script: ClassVar = {"spaced": "none", "han": "tercom-zh", "unspaced": "char"}

    tokenizer: str = tokenizer_option(_TOKENIZERS)
    lowercase: bool = lowercase_option(True)

    def rows(self, batch: Batch) -> Rows:
        layout, tokens = batch.layout, batch.tokens(self.splitter)
        strings, lengths = tokens.strings, tokens.lengths
        too_long = longer_than(tokens, _MOST_TOKENS)
        # No reordering can mend a word that the other side lacks.
        longer = np.maximum(lengths[layout.pair_candidate], lengths[layout.pair_reference])
        floors = (longer - tokens.ngrams(1).overlap).tolist()
        edits = np.zeros(len(too_long))
        for at, (text, references) in enumerate(batch.candidates()):
            if not too_long[at]:
                first = layout.first_pair[at]
                options = zip(floors[first : first + len(references)], references, strict=True)
                edits[at] = _fewest_edits(strings[text], [(low, strings[r]) for low, r in options])
        mean_length = layout.sum_over_references(lengths) / layout.references_per_candidate
        reason = f"TER's search for moved phrases is too costly beyond {_MOST_TOKENS:,} words."
        return Rows(np.column_stack([edits, mean_length]), left_out={reason: too_long})

    def score(self, sums: Floats, count: Floats) -> Floats:
        return ratio(sums[..., 0], sums[..., 1])

    def working(self, output: Batch) -> Working:
        *references, ours = output.tokens(self.splitter).strings
        edits = [count_edits(ours, theirs) for theirs in references]
        best = edits.index(min(edits))
        shifts, links = (
            _shifts_and_links(ours, references[best]) if ours and references[best] else (0, [])
        )
        spans = [self.splitter.spans(output.texts[at]) for at in (-1, best)]
        mean_length = sum(map(len, references)) / len(references)
        return edits_working(
            self.label, LinkView(best, spans[0], spans[1], links, True), mean_length, shifts
        )


def _shifts_and_links(candidate: str, reference: str) -> tuple[int, list[Link]]:
    shifts, alignment = search(candidate, reference)
    origins, moved = "".join(map(chr, range(len(candidate)))), set[str]()  # each word's first place
    for start, length, goal in shifts:
        moved.update(origins[start : start + length])
        origins = shifted(origins, start, length, goal)
    links = []
    for there, (here, before) in enumerate(
        zip(alignment.facing, [-1, *alignment.facing], strict=False)
    ):
        if here != before:
            kind: LinkKind = "shift" if origins[here] in moved else "match"
            links.append(
                Link(
                    ord(origins[here]),
                    there,
                    "substitute" if alignment.wrong_there[there] else kind,
                )
            )
    return len(shifts), links


def _fewest_edits(candidate: str, references: list[tuple[int, str]]) -> float:
    """Each reference comes with the fewest edits it could need, so that most are never searched."""
    fewest = float("inf")
    references.sort(key=lambda each: each[0] + Levenshtein.distance(candidate, each[1]))
    for floor, reference in references:
        if floor < fewest:
            fewest = min(fewest, count_edits(candidate, reference, floor))
    return fewest
