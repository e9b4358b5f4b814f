"""Translation edit rate (TER), as sacrebleu computes it."""

from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar

import numpy as np
from rapidfuzz.distance import Levenshtein

from ...core.arrays import Flags, Floats, ratio
from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.evidence import Link, LinkKind, LinkView, Working
from ...core.metric import Card, Rows
from ...core.progress import with_checkpoints
from ...text.ngrams import Tokens
from .error_rates import edits_working
from .pairs import TOO_SLOW_IN_POOL, compare_pairs, longer_than
from .sacrebleu_signature import sacrebleu_signature
from .ter_search import count_edits, search, shifted
from .tokenised import Tokenised, lowercase_option, tokenizer_option

MOST_TOKENS = 1000
_TOKENIZERS = {
    "auto": "By script",
    "none": "Spaces only (tercom's default)",
    "tercom": "tercom, punctuation split off",
    "tercom-zh": "tercom with Asian support",
    "char": "Characters",
}


@dataclass(frozen=True)
class Ter(Tokenised):
    """Translation edit rate: word edits and phrase shifts, over the reference's length.

    A row is the fewest edits to any reference, and the references' mean length.
    """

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
        needs_only_texts=True,
    )
    by_script: ClassVar = {"spaced": "none", "han": "tercom-zh", "unspaced": "char"}

    tokenizer: str = tokenizer_option(_TOKENIZERS)
    lowercase: bool = lowercase_option(True)

    def sacrebleu_signature(self, corpus: Corpus) -> str | None:
        if self.tokenizer == "char":
            return None
        return sacrebleu_signature(
            "TER", corpus.reference_counts, case_sensitive=not self.lowercase,
            normalized=self.tokenizer != "none", asian_support=self.tokenizer == "tercom-zh",
        )  # fmt: skip

    def rows(self, batch: Batch) -> Rows:
        layout, tokens = batch.layout, batch.tokens(self.splitter)
        lengths, too_long = tokens.lengths, longer_than(tokens, MOST_TOKENS)
        edits = _fewest_edits(tokens, too_long)
        mean_length = layout.sum_over_references(lengths) / layout.references_per_candidate
        reason = f"TER's search for moved phrases is too costly beyond {MOST_TOKENS:,} words."
        return Rows(np.column_stack([edits, mean_length]), left_out={reason: too_long})

    def score(self, sums: Floats, count: Floats) -> Floats:
        return ratio(sums[..., 0], sums[..., 1])

    def working(self, output: Batch) -> Working:
        *references, ours = output.tokens(self.splitter).strings
        edits = [count_edits(ours, theirs) for theirs in references]
        best = edits.index(min(edits))
        shifts, links = _shifts_and_links(ours, references[best])
        spans = [self.splitter.spans(output.texts[at]) for at in (-1, best)]
        mean_length = sum(map(len, references)) / len(references)
        view = LinkView(best, spans[0], spans[1], links, unlinked_are_edits=True)
        return edits_working(self.label, view, mean_length, shifts)


def _shifts_and_links(candidate: str, reference: str) -> tuple[int, list[Link]]:
    """Return the number of shifts, and links from the unshifted candidate to the reference."""
    if not candidate or not reference:
        return 0, []
    shifts, alignment = search(candidate, reference)
    # Shift a string of the words' positions along with the words, to learn where each came from.
    origins = "".join(map(chr, range(len(candidate))))
    moved: set[str] = set()
    for start, length, goal in shifts:
        moved.update(origins[start : start + length])
        origins = shifted(origins, start, length, goal)
    links = []
    for there, (previous, here) in enumerate(pairwise([-1, *alignment.aligned_to])):
        if here == previous:  # the candidate lacks this reference word
            continue
        kind: LinkKind = "shift" if origins[here] in moved else "match"
        if alignment.reference_errors[there]:
            kind = "substitute"
        links.append(Link(ord(origins[here]), there, kind))
    return len(shifts), links


def _fewest_edits(tokens: Tokens, skipped: Flags) -> Floats:
    """For each candidate, find the fewest edits that turn it into any of its references.

    The likeliest reference is searched first. A lower bound then rules out most of the others.
    """
    layout, strings = tokens.layout, tokens.strings
    ours, theirs = layout.pair_candidate, layout.pair_reference
    # A word that the other side lacks costs an edit, however the words are shifted.
    floors = np.maximum(tokens.lengths[ours], tokens.lengths[theirs]) - tokens.ngrams(1).overlap
    unshifted = compare_pairs(layout, strings, Levenshtein.distance)
    at_least = np.minimum(unshifted, floors + 1)  # a shift is itself an edit
    fewest = np.where(skipped, 0, np.inf).tolist()
    likeliest_first = np.argsort(floors + unshifted)
    columns = layout.candidate_of[ours], ours, theirs, floors, at_least
    pairs = zip(*(column[likeliest_first].tolist() for column in columns), strict=True)
    for at, text, reference, floor, least in with_checkpoints(pairs):
        if least < fewest[at]:
            fewest[at] = min(fewest[at], count_edits(strings[text], strings[reference], floor))
    return np.array(fewest, dtype=float)
