"""SPICE: the F-score of tuples of objects, attributes and relations, from spaCy's parse."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...core.arrays import f_score, ratio
from ...core.batch import Batch
from ...core.evidence import TableView, Working
from ...core.metric import Card, PrecisionRecall, Rows
from ...text.synonyms import synsets_of
from .parsing import Fact, parse, parser_option, parser_revisions

_KINDS = {1: "object", 2: "attribute", 3: "relation"}


@dataclass(frozen=True)
class Spice(PrecisionRecall):
    card = Card(
        id="spice",
        name="SPICE",
        family="Structure",
        idea="Turns each text into tuples of objects, their attributes and their relations. The "
        "score is the F of the tuples in common, where synonyms match.",
        formula="2 × P × R / (P + R), over tuples; the references' tuples are pooled",
        blind_spots="It ignores fluency, tense and negation, and inherits the parser's mistakes.",
        citation="Anderson et al. 2016",
        held_to="worked examples",
        departures="Tuples come from our own rules on spaCy's parse, not from the Stanford scene "
        "graph parser, so values differ from published SPICE.",
        needs_model=True,
        not_in_pool="it would parse every reference of the pool",
    )

    parser: str = parser_option()

    def revisions(self) -> list[str]:
        return parser_revisions(self.parser)

    @property
    def variants(self) -> list[str]:
        return ["spaCy"]

    def rows(self, batch: Batch) -> Rows:
        counts = [
            (_count_matched(ours, theirs), len(ours), _count_matched(theirs, ours), len(theirs))
            for ours, theirs in self._facts(batch)
        ]
        right, said, found, wanted = np.transpose(counts)
        precision, recall = ratio(right, said), ratio(found, wanted)
        reason = "The references name no object, so there are no tuples to match."
        return Rows(
            np.column_stack([f_score(precision, recall), precision, recall]),
            left_out={reason: wanted == 0},
        )

    def working(self, output: Batch) -> Working:
        ours, theirs = self._facts(output)[0]
        pairs = [(fact, _match(fact, theirs)) for fact in ours]
        wrong = [fact for fact, match in pairs if not match]
        missed = [fact for fact in theirs if not _match(fact, ours)]
        pairs += [((), fact) for fact in missed]
        rows = sorted((_table_row(*pair) for pair in pairs), key=lambda row: row[0], reverse=True)
        working = Working([TableView(["Tuple", "Candidate", "Reference", ""], rows)])
        precision = working.share("P", len(ours) - len(wrong), len(ours))
        recall = working.share("R", len(theirs) - len(missed), len(theirs))
        working.f_score(self.label, precision, recall)
        if wrong and all(len(fact) == 3 for fact in wrong):
            working.reason = "The objects are right, but a relation between them is not."
        return working

    def _facts(self, batch: Batch) -> list[tuple[list[Fact], list[Fact]]]:
        """For each candidate: its tuples, and its references' tuples with synonyms merged."""
        parses = parse(self.parser, batch.corpus, batch.texts)
        merged: dict[range, list[Fact]] = {}
        for _, references in batch.candidates():
            if references not in merged:
                merged[references] = _distinct(
                    [fact for at in references for fact in parses[at].facts]
                )
        return [
            (_distinct(parses[ours].facts), merged[theirs]) for ours, theirs in batch.candidates()
        ]


def _are_alike(one: Fact, other: Fact) -> bool:
    return len(one) == len(other) and all(
        a == b or not synsets_of(a).isdisjoint(synsets_of(b))
        for a, b in zip(one, other, strict=True)
    )


def _distinct(facts: Sequence[Fact]) -> list[Fact]:
    kept: list[Fact] = []
    for fact in dict.fromkeys(facts):
        if not any(_are_alike(fact, other) for other in kept):
            kept.append(fact)
    return kept


def _match(fact: Fact, others: Sequence[Fact]) -> Fact:
    """Return the first of the others that is like this fact, or ()."""
    return next((other for other in others if _are_alike(fact, other)), ())


def _count_matched(facts: Sequence[Fact], others: Sequence[Fact]) -> int:
    return sum(bool(_match(fact, others)) for fact in facts)


def _table_row(ours: Fact, theirs: Fact) -> list[str]:
    """Make the row for two matched tuples, or for one that is unmatched, beside ()."""
    kind = _KINDS[len(ours or theirs)]
    return [
        kind,
        " · ".join(ours) or "–",
        " · ".join(theirs) or "–",
        "✓" if ours and theirs else "✗",
    ]
