"""MEANT: compares who did what to whom, with roles from spaCy's parse."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ...core.arrays import Floats, f_score
from ...core.batch import Batch
from ...core.evidence import TableView, Working
from ...core.metric import Card, PrecisionRecall, Rows
from .encoded_metric import NEEDS_A_MODEL_PER_PAIR
from .parsing import Frame, parse, parser_option, parser_revisions
from .transport import unit
from .word_metric import WORDS, WordVectorMetric

_PREDICATE = "predicate"
_LOW_COVERAGE = 0.4
_LOW_COVERAGE_NOTE = "The parser found roles for few of the words, so the score rests on those few."


@dataclass(frozen=True)
class _Comparison:
    """A candidate's frames compared with one reference's."""

    rows: list[list[str | float]]  # role, candidate's filler, reference's filler, similarity
    # Each of these is for the candidate, and then for the reference.
    matched: tuple[float, float]  # the sum over its frames of coverage x similarity
    coverage: tuple[float, float]  # the sum over its frames of coverage

    @property
    def scores(self) -> Floats:
        precision, recall = np.divide(self.matched, self.coverage)
        return np.array([f_score(precision, recall), precision, recall])

    @property
    def has_swapped_roles(self) -> bool:
        """Whether the candidate's first agent is the reference's first patient."""
        fillers: dict[str, tuple[str, str]] = {}
        for role, ours, theirs, _ in self.rows:
            fillers.setdefault(str(role), (str(ours), str(theirs)))
        if "agent" not in fillers or "patient" not in fillers:
            return False
        our_agent, their_agent = fillers["agent"]
        _, their_patient = fillers["patient"]
        return our_agent != their_agent and our_agent.lower() == their_patient.lower()


@dataclass(frozen=True)
class Meant(WordVectorMetric, PrecisionRecall):
    card = Card(
        id="meant",
        name="MEANT",
        family="Structure",
        idea="Who did what to whom. Each verb is paired with a verb of the reference, and the "
        "words in each of its roles are compared with the words in the same role there.",
        formula="F of the mean similarity of a frame's predicate and roles, frames weighted by size",
        blind_spots="It inherits the parser's mistakes, and a negation is only one role of several.",
        citation="Lo, Tumuluru and Wu 2012",
        held_to="worked examples",
        departures="Roles come from spaCy's dependencies, not from a semantic role labeller, and "
        "all weigh the same. Words are compared by their vectors. Without a verb on both sides, "
        "the whole texts are compared.",
        needs_model=True,
        not_in_pool=NEEDS_A_MODEL_PER_PAIR,
    )

    parser: str = parser_option()

    def revisions(self) -> list[str]:
        return super().revisions() + parser_revisions(self.parser)

    @property
    def variants(self) -> list[str]:
        return ["spaCy"]

    def rows(self, batch: Batch) -> Rows:
        comparisons = self._comparisons(batch)
        values = np.array([each.scores for each in comparisons])
        best = batch.layout.best_pairs(values[:, 0])
        has_low_coverage = np.array(
            [min(comparisons[pair].coverage) < _LOW_COVERAGE for pair in best]
        )
        return Rows(values[best], {_LOW_COVERAGE_NOTE: has_low_coverage})

    def working(self, output: Batch) -> Working:
        best = max(self._comparisons(output), key=lambda each: each.scores[0])
        working = Working([TableView(["Role", "Candidate", "Reference", "Similarity"], best.rows)])
        precision = working.share("P", best.matched[0], best.coverage[0])
        recall = working.share("R", best.matched[1], best.coverage[1])
        working.f_score(self.label, precision, recall)
        if best.has_swapped_roles:
            working.reason = "The agent and the patient have changed places."
        elif min(best.coverage) < _LOW_COVERAGE:
            working.reason = _LOW_COVERAGE_NOTE
        return working

    def _comparisons(self, batch: Batch) -> list[_Comparison]:
        frames = [each.frames for each in parse(self.parser, batch.corpus, batch.texts)]
        phrases = [phrase for each in frames for frame in each for phrase in _slots(frame).values()]
        words = list(dict.fromkeys(word for text in batch.texts + phrases for word in WORDS(text)))
        similarity = _PhraseSimilarity(self.word_vectors().look_up(words))
        comparisons = []
        for ours, theirs in batch.layout.pairs():
            if frames[ours] and frames[theirs]:
                comparisons.append(_compare(frames[ours], frames[theirs], similarity))
            else:
                texts = batch.texts[ours], batch.texts[theirs]
                alike = similarity(*texts)
                comparisons.append(
                    _Comparison([["whole text", *texts, alike]], (alike, alike), (1, 1))
                )
        return comparisons


class _PhraseSimilarity:
    """Compares two phrases by the F-score of each word's best cosine on the other side.

    A word without a vector matches only itself.
    """

    def __init__(self, vectors: dict[str, Floats]) -> None:
        blank = np.zeros(len(next(iter(vectors.values()), [0])))

        @cache
        def words_and_vectors(phrase: str) -> tuple[list[str], Floats]:
            words = WORDS(phrase)
            return words, unit(np.array([vectors.get(word, blank) for word in words] or [blank]))

        self._look_up = words_and_vectors

    def __call__(self, one: str, other: str) -> float:
        (ours, our_vectors), (theirs, their_vectors) = self._look_up(one), self._look_up(other)
        if not ours or not theirs:
            return 0.0
        cosines = np.clip(our_vectors @ their_vectors.T, 0, 1)
        cosines[np.array(ours)[:, None] == np.array(theirs)] = 1
        return float(f_score(cosines.max(axis=1).mean(), cosines.max(axis=0).mean()))


def _slots(frame: Frame) -> dict[str, str]:
    return {_PREDICATE: frame.predicate, **frame.roles}


def _compare(ours: list[Frame], theirs: list[Frame], similarity: _PhraseSimilarity) -> _Comparison:
    """Pair frames one to one by the similarity of their predicates, and compare their roles."""
    from scipy.optimize import linear_sum_assignment  # late: slow to import

    # Among equal predicates, those in like places belong together.
    alike = [
        [similarity(a.predicate, b.predicate) - 1e-6 * abs(i - j) for j, b in enumerate(theirs)]
        for i, a in enumerate(ours)
    ]
    here, there = linear_sum_assignment(alike, maximize=True)
    rows: list[list[str | float]] = []
    precision = recall = 0.0
    for i, j in zip(here, there, strict=True):
        one, other = ours[i], theirs[j]
        mine, wanted = _slots(one), _slots(other)
        values = {
            role: similarity(mine.get(role, ""), wanted.get(role, "")) for role in mine | wanted
        }
        rows += [
            [role, mine.get(role, "–"), wanted.get(role, "–"), value]
            for role, value in values.items()
        ]
        precision += one.coverage * sum(values.values()) / len(mine)
        recall += other.coverage * sum(values.values()) / len(wanted)
    for at, frame in enumerate(ours):
        if at not in here:
            rows.append([_PREDICATE, frame.predicate, "–", 0.0])
    for at, frame in enumerate(theirs):
        if at not in there:
            rows.append([_PREDICATE, "–", frame.predicate, 0.0])
    coverage = sum(frame.coverage for frame in ours), sum(frame.coverage for frame in theirs)
    return _Comparison(rows, (precision, recall), coverage)
