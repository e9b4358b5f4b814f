from dataclasses import dataclass

import numpy as np

from ..corpus.model import Corpus
from ..metric import Card, Rows
from ..options import option
from ..text.batch import Batch
from .meteor_alignment import Link, TooManyAlignments, align_as_nltk, align_as_paper, count_chunks
from .pairs import TOO_SLOW_IN_POOL
from .tokenised import Tokenised, lowercase_option

_PRECISION_WEIGHT = 0.1
_PENALTY_EXPONENT = 3
_GREATEST_PENALTY = 0.5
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
        citation="Banerjee and Lavie 2005",
        held_to="NLTK on WordNet 3.0",
        departures="The default is NLTK's, which looks up synonyms of stems and pairs repeated "
        "words from the right. variant=paper looks up the words themselves and finds the fewest "
        "chunks. Neither is the Java METEOR 1.5. A corpus gets the mean of its segments.",
        is_slow=True,
        not_in_pool=TOO_SLOW_IN_POOL,
    )

    lowercase: bool = lowercase_option(True)
    variant: str = option("nltk", "Variant", choices=_VARIANTS)

    @property
    def variants(self) -> list[str]:
        return ["paper"] if self.variant == "paper" else []

    def corpus_notes(self, corpus: Corpus) -> list[str]:
        notes = super().corpus_notes(corpus)
        if corpus.profile.language != "en":
            notes.append("METEOR's stems and synonyms are English, and this text seems not to be.")
        return notes

    def rows(self, batch: Batch) -> Rows:
        tokens = batch.tokens(self.splitter)
        words = [tokens.words(text) for text in range(len(batch.texts))]
        align = align_as_paper if self.variant == "paper" else align_as_nltk
        scores = np.zeros(len(batch.layout.candidates))
        too_costly = np.zeros(len(scores), dtype=bool)
        for at, (text, references) in enumerate(batch.candidates()):
            ours = words[text]
            try:
                scores[at] = max(
                    _score(align(ours, words[each]), len(ours), len(words[each]))
                    for each in references
                )
            except TooManyAlignments:
                too_costly[at] = True
        reason = "So many words repeat that finding the fewest chunks is too costly."
        return Rows(scores[:, None], left_out={reason: too_costly})


def _score(links: list[Link], candidate_length: int, reference_length: int) -> float:
    if not links:
        return 0.0
    weighted = _PRECISION_WEIGHT * candidate_length + (1 - _PRECISION_WEIGHT) * reference_length
    penalty = _GREATEST_PENALTY * (count_chunks(links) / len(links)) ** _PENALTY_EXPONENT
    return len(links) / weighted * (1 - penalty)
