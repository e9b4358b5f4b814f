"""METEOR, as NLTK computes it or as its paper describes it."""

from dataclasses import dataclass

import numpy as np

from ...core import evidence
from ...core.arrays import Floats, ratio, sums_by
from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.metric import Card, Rows
from ...core.options import option
from ...core.progress import with_checkpoints
from ...text.ngrams import Tokens
from .meteor_alignment import Link, TooManyAlignments, align_as_paper, count_chunks
from .meteor_nltk import align_as_nltk, starts_chunk
from .pairs import TOO_SLOW_IN_POOL, sides_of_pairs
from .tokenised import Tokenised, lowercase_option

_PRECISION_WEIGHT = 0.1
_PENALTY_EXPONENT = 3
_GREATEST_PENALTY = 0.5
_KINDS: list[evidence.LinkKind] = ["match", "stem", "synonym"]
_VARIANTS = {"nltk": "As NLTK computes it", "paper": "As the paper describes it"}


@dataclass(frozen=True)
class Meteor(Tokenised):
    card = Card(
        id="meteor",
        name="METEOR",
        family="Alignment",
        idea="Links words that are identical, share a stem or are WordNet synonyms. The score is "
        "an F that favours recall, less a penalty for links that fall into many chunks.",
        blind_spots="Stems and synonyms are English, ignore context, and cover single words only.",
        formula="P × R / (0.9 × P + 0.1 × R) × (1 − 0.5 × (chunks / links)³)",
        citation="Banerjee and Lavie 2005",
        held_to="NLTK on WordNet 3.0",
        departures="The default is NLTK's, which looks up synonyms of stems and pairs repeated "
        "words from the right. variant=paper looks up the words themselves and finds the fewest "
        "chunks. Neither is the Java METEOR 1.5. A corpus gets the mean of its segments.",
        is_slow=True,
        not_in_pool=TOO_SLOW_IN_POOL,
        needs_only_texts=True,
    )

    lowercase: bool = lowercase_option(True)
    variant: str = option("nltk", "Variant", choices=_VARIANTS)

    @property
    def variants(self) -> list[str]:
        return ["paper"] if self.variant == "paper" else []

    def corpus_notes(self, corpus: Corpus) -> list[str]:
        notes = super().corpus_notes(corpus)
        if corpus.profile.language != "en":
            notes.append("The stems and synonyms are English, and this text seems not to be.")
        return notes

    def rows(self, batch: Batch) -> Rows:
        scores = self._scores(batch.tokens(self.splitter))
        best = np.maximum.reduceat(scores, batch.layout.first_pair)
        reason = "So many words repeat that finding the fewest chunks is too costly."
        return Rows(np.nan_to_num(best)[:, None], left_out={reason: np.isnan(best)})

    def _scores(self, tokens: Tokens) -> Floats:
        """Return each pair's score, or NaN where the search is too costly."""
        layout = tokens.layout
        count = _count_as_paper if self.variant == "paper" else _count_as_nltk
        links, chunks = count(tokens)
        weighted_length = (
            _PRECISION_WEIGHT * tokens.lengths[layout.pair_candidate]
            + (1 - _PRECISION_WEIGHT) * tokens.lengths[layout.pair_reference]
        )
        penalty = _GREATEST_PENALTY * ratio(chunks, links) ** _PENALTY_EXPONENT
        return ratio(links, weighted_length) * (1 - penalty)

    def _links(self, tokens: Tokens, reference: int) -> list[Link]:
        """The links of a batch's one candidate with one of its references."""
        if self.variant == "paper":
            return align_as_paper(tokens.words(-1), tokens.words(reference))
        ((_, ours, theirs),) = sides_of_pairs(tokens, np.array([reference]))
        partners, kinds = align_as_nltk(ours, theirs, tokens.vocabulary)
        linked = np.flatnonzero(partners >= 0).tolist()
        return [(here, int(partners[here]), int(kinds[here])) for here in linked]

    def working(self, output: Batch) -> evidence.Working:
        tokens = output.tokens(self.splitter)
        *references, ours = tokens.strings
        best = int(self._scores(tokens).argmax()) if len(references) > 1 else 0
        links: list[evidence.Link] = []
        chunks = 0
        for here, there, kind in self._links(tokens, best):
            if not links or (links[-1].here, links[-1].there) != (here - 1, there - 1):
                chunks += 1
            links.append(evidence.Link(here, there, _KINDS[kind], chunk=chunks))
        spans = [self.splitter.spans(output.texts[at]) for at in (-1, best)]
        working = evidence.Working([evidence.LinkView(best, spans[0], spans[1], links)])
        precision = working.share("P", len(links), len(ours))
        recall = working.share("R", len(links), len(references[best]))
        mean = working.f_score("F", precision, recall, 1 - _PRECISION_WEIGHT)
        size = max(1, len(links))
        penalty = _GREATEST_PENALTY * (chunks / size) ** _PENALTY_EXPONENT
        working.step("Chunk penalty", penalty, "0.5 × ({} / {})^3", chunks, size)
        working.step(self.label, mean * (1 - penalty), "{} × (1 − {})", mean, penalty)
        if penalty > 0.1:
            working.reason = f"The chunk penalty took {penalty:.0%}: the links are scattered."
        elif inexact := sum(link.kind != "match" for link in links):
            working.reason = f"Stems and synonyms gave {inexact} of the {len(links)} links."
        return working


def _count_as_nltk(tokens: Tokens) -> tuple[Floats, Floats]:
    """Count each pair's links and chunks."""
    links, chunks = np.zeros((2, tokens.layout.pair_count))
    for pairs, ours, theirs in sides_of_pairs(tokens, np.arange(tokens.layout.pair_count)):
        partners, _ = align_as_nltk(ours, theirs, tokens.vocabulary)
        links[pairs] = sums_by(ours.pair, partners >= 0, len(pairs))
        chunks[pairs] = sums_by(ours.pair, starts_chunk(ours, partners), len(pairs))
    return links, chunks


def _count_as_paper(tokens: Tokens) -> tuple[Floats, Floats]:
    """Count each pair's links and chunks. The links are NaN where the search is too costly."""
    links, chunks = np.zeros((2, tokens.layout.pair_count))
    given_up: set[int] = set()
    for pair, (candidate, reference) in enumerate(with_checkpoints(tokens.layout.pairs())):
        if candidate in given_up:
            continue
        try:
            found = align_as_paper(tokens.words(candidate), tokens.words(reference))
            links[pair], chunks[pair] = len(found), count_chunks(found)
        except TooManyAlignments:
            links[pair] = np.nan
            given_up.add(candidate)
    return links, chunks
