from dataclasses import dataclass

import numpy as np

from .. import evidence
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

    def working(self, output: Batch) -> evidence.Working:
        *references, ours = map(self.splitter, output.texts)
        align = align_as_paper if self.variant == "paper" else align_as_nltk
        alignments = [align(ours, theirs) for theirs in references]
        best = max(
            range(len(references)),
            key=lambda at: _score(alignments[at], len(ours), len(references[at])),
        )
        links = [
            evidence.Link(here, there, _KINDS[kind], chunk=count_chunks(alignments[best][: at + 1]))
            for at, (here, there, kind) in enumerate(alignments[best])
        ]
        spans = [self.splitter.spans(output.texts[at]) for at in (-1, best)]
        working = evidence.Working([evidence.LinkView(best, spans[0], spans[1], links)])
        precision, recall = (
            working.share(n, len(links), len(s)) for n, s in (("P", ours), ("R", references[best]))
        )
        mean = working.f_score("F", precision, recall, 1 - _PRECISION_WEIGHT)
        chunks, size = len({link.chunk for link in links}), max(1, len(links))
        penalty = _GREATEST_PENALTY * (chunks / size) ** _PENALTY_EXPONENT
        working.step("Chunk penalty", penalty, "0.5 × ({} / {})^3", chunks, size)
        working.step(self.label, mean * (1 - penalty), "{} × (1 − {})", mean, penalty)
        if penalty > 0.1:
            working.reason = f"The chunk penalty took {penalty:.0%}: the links are scattered."
        elif inexact := sum(link.kind != "match" for link in links):
            working.reason = f"Stems and synonyms gave {inexact} of the {len(links)} links."
        return working


def _score(links: list[Link], candidate_length: int, reference_length: int) -> float:
    if not links:
        return 0.0
    weighted = _PRECISION_WEIGHT * candidate_length + (1 - _PRECISION_WEIGHT) * reference_length
    penalty = _GREATEST_PENALTY * (count_chunks(links) / len(links)) ** _PENALTY_EXPONENT
    return len(links) / weighted * (1 - penalty)
