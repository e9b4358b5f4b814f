"""The pyramid score with ticks from an entailment model."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...core.arrays import Floats
from ...core.batch import Batch
from ...core.corpus import Corpus, Unit
from ...core.errors import NoScore
from ...core.evidence import TableView, Working
from ...core.metric import Card, Rows
from ...core.options import option
from ..learned.entailment import english_only_note, inference_model_option
from ..learned.inference import ENTAILS, infer
from ..learned.model_metric import ModelMetric
from .method import Ticks, pyramid_score

_NO_UNITS = "There are no content units. Add them on the Rate page, or in a column called units."
_ONLY_WITH_UNITS = "Only segments that have content units are scored."


@dataclass(frozen=True)
class AutomaticPyramid(ModelMetric):
    """The pyramid score, with units ticked by an entailment model.

    A row is the modified score and the original one.
    """

    card = Card(
        id="pyramid",
        name="Pyramid",
        family="Entailment",
        formula="weight of the ticked units / weight of the best summary of average size",
        idea="People list the facts in the references, each weighted by how many references hold "
        "it. An entailment model ticks those that the output expresses. The score is their weight "
        "over that of the best summary with as many facts as an average reference.",
        blind_spots="It needs content units written by people. It rewards length, and never sees "
        "false additions. The model's ticks are less reliable than a person's.",
        citation="Nenkova and Passonneau 2004; the modified score of Passonneau et al. 2005",
        held_to="REALSumm's scores, given its crowd workers' ticks",
        departures="The ticks are automatic. The model cannot count facts outside the pyramid, so "
        "the original score, given beside the modified one, is an upper bound.",
        high=None,
        needs_model=True,
        not_in_pool="content units belong to one segment's references",
        pairwise=False,
    )

    model: str = inference_model_option()
    threshold: float = option(
        0.5, "Threshold", "A unit is ticked above this probability of entailment.", bounds=(0, 1)
    )

    @property
    def label(self) -> str:
        return "Pyramid (automatic)"

    def suggested_ticks(self, summaries: Sequence[tuple[str, Sequence[Unit]]]) -> list[Ticks]:
        """For each (summary, units), tick the units that the model finds entailed by the summary."""
        pairs = [(text, unit.text) for text, units in summaries if text.strip() for unit in units]
        chances = infer(self.model, pairs)[:, ENTAILS] if pairs else np.zeros(0)
        ticked = {pairs[at] for at in np.flatnonzero(chances > self.threshold)}
        return [
            Ticks(
                frozenset(unit.text for unit in units if (text, unit.text) in ticked),
                automatic=frozenset(unit.text for unit in units),
            )
            for text, units in summaries
        ]

    @property
    def uses_units(self) -> bool:
        return True

    def rows(self, batch: Batch) -> Rows:
        corpus = batch.corpus
        if corpus.units is None:
            raise NoScore(_NO_UNITS)
        segments = [batch.segments[group] for group in batch.layout.candidate_group]
        summaries = [
            (batch.texts[text], corpus.units[segment])
            for text, segment in zip(batch.layout.candidates, segments, strict=True)
        ]
        values = np.zeros((len(segments), 2))
        for at, ticks in enumerate(self.suggested_ticks(summaries)):
            if units := summaries[at][1]:
                score = pyramid_score(units, ticks, len(corpus.references[segments[at]]))
                values[at] = score.modified, score.original
        return Rows(
            values, left_out={_ONLY_WITH_UNITS: np.array([not units for _, units in summaries])}
        )

    def parts(self, sums: Floats, count: float) -> dict[str, float]:
        return {"original": sums[1] / count}

    def working(self, output: Batch) -> Working:
        corpus, segment = output.corpus, output.segments[0]
        if not corpus.units or not (units := corpus.units[segment]):
            raise NoScore(_NO_UNITS)
        (ticks,) = self.suggested_ticks([(output.texts[-1], units)])
        score = pyramid_score(units, ticks, len(corpus.references[segment]))
        rows: list[list[str | int]] = [
            [text, weight, "yes" if text in ticks.expressed else "no"] for text, weight in units
        ]
        working = Working([TableView(["Content unit", "Weight", "Expressed (automatic)"], rows)])
        working.share(self.label, score.weight, score.best_of_reference_size)
        return working

    def models(self) -> dict[str, str]:
        return {self.model: "sentences"}

    def corpus_notes(self, corpus: Corpus) -> list[str]:
        return english_only_note(corpus, self.model)
