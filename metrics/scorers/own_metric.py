"""A user's function as a metric."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ..core import progress
from ..core.batch import Batch
from ..core.errors import NoScore
from ..core.evidence import Working
from ..core.metric import OWN_FAMILY, Card, Metric, Rows
from ..core.options import Value
from ..core.own_function import OwnFunction


@dataclass(frozen=True)
class OwnMetric(Metric):
    """A row is the function's number for an output, and a corpus's score is their mean."""

    function: ClassVar[OwnFunction]

    def signature_fields(self, segments: int) -> dict[str, Value]:
        return {"from": "your-function", "code": self.function.digest}

    @property
    def has_reusable_rows(self) -> bool:
        return False  # what the function calls can change under the same name

    def rows(self, batch: Batch) -> Rows:
        values = np.array(list(self._values(batch)), dtype=float)
        left_out = {f"{self.function.id} gave no number.": np.isnan(values)}
        return Rows(np.nan_to_num(values)[:, None], left_out=left_out)

    def working(self, output: Batch) -> Working:
        working = Working(reason=f"The number is what {self.function.id} returns.")
        try:
            working.step(self.label, next(self._values(output)))
        except NoScore as error:  # on a text that stands in for the output, such as a shuffled one
            working.step(self.label, math.nan)
            working.reason = str(error)
        return working

    def _values(self, batch: Batch) -> Iterator[float]:
        corpus, best = batch.corpus, max if self.card.higher_is_better else min
        if self.function.takes("source") and not corpus.sources:
            raise NoScore(f"{self.card.name} needs a source.")
        groups = batch.layout.candidate_group.tolist()
        for at, (ours, theirs) in enumerate(batch.candidates()):
            progress.report(f"Scoring {self.card.name}", at / len(groups))
            segment = batch.segments[groups[at]]
            source = corpus.sources[segment] if corpus.sources else ""
            references = [batch.texts[each] for each in theirs]
            try:
                numbers = self.function.results(batch.texts[ours], references, source, _number)
            except NoScore as error:
                raise NoScore(f"In segment {corpus.ids[segment]}, {error}") from error
            yield best((each for each in numbers if math.isfinite(each)), default=math.nan)


def _number(result: Any) -> float:
    if isinstance(result, str):
        raise TypeError("it returned a text, not a number")
    return math.nan if result is None else float(result)


def own_metric(function: OwnFunction, higher_is_better: bool) -> type[Metric]:
    """Make a metric class from a user's function."""
    has_references = function.takes("reference", "references")
    takes_source = function.takes("source")
    card = Card(
        id=function.id,
        name=function.name,
        family=OWN_FAMILY,
        idea=function.about,
        formula="As your function defines it",
        blind_spots="ScoreLens runs the function, and knows only its direction.",
        citation="Your function",
        held_to="nothing",
        low=None,
        high=None,
        higher_is_better=higher_is_better,
        is_fraction=False,
        is_slow=True,
        needs_references=has_references,
        not_in_pool="a pool has no one source" if has_references and takes_source else "",
    )
    return type("OwnMetric", (OwnMetric,), {"card": card, "function": function})
