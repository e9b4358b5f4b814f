"""Hugging Face `evaluate`, both ways. It is an optional extra, and is imported only when used."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from pathlib import PurePath
from typing import Any, ClassVar

import numpy as np

from . import progress
from .arrays import Floats, Ints, ratio
from .errors import InputError, NoScore
from .learned.loading import loaded, one_at_a_time
from .metric import Card, Metric, Rows
from .options import Value, option
from .text.batch import Batch

_INSTALL = "This needs Hugging Face's evaluate: pip install evaluate."


class _Module:
    def __init__(self, name: str) -> None:
        try:
            with one_at_a_time:
                import evaluate
        except ImportError:
            raise NoScore(_INSTALL) from None
        self._module = evaluate.load(name, keep_in_memory=True)
        self._lock = threading.Lock()
        features = self._module.features
        layouts = features if isinstance(features, list) else [features]
        self.takes_references = "references" in layouts[0]
        self.takes_several = any(hasattr(each.get("references"), "feature") for each in layouts)
        self._outputs = "predictions" if "predictions" in layouts[0] else next(iter(layouts[0]))

    def compute(
        self, outputs: Sequence[str], references: Sequence[Sequence[str]]
    ) -> dict[str, float]:
        """The module's numbers by name. A list of numbers becomes its mean."""
        inputs: dict[str, Any] = {self._outputs: list(outputs)}
        if self.takes_references:
            inputs["references"] = [
                list(each) if self.takes_several else each[0] for each in references
            ]
        with self._lock:  # a module keeps its inputs while it computes
            result = self._module.compute(**inputs)
        named = result if isinstance(result, dict) else {"score": result}
        lists = {
            name: value if isinstance(value, list) else [value] for name, value in named.items()
        }
        return {
            name: float(np.mean(each))
            for name, each in lists.items()
            if each and isinstance(each[0], Real)
        }


@dataclass(frozen=True)
class _EvaluateMetric(Metric):
    """A row is the segment's own score, and how far the module's corpus score is from their mean."""

    module: ClassVar[str]

    key: str = option("auto", "Result key", choices={"auto": "The first number"}, open_ended=True)

    @property
    def has_corpus_weights(self) -> bool:
        return True

    @property
    def keeps_systems_apart(self) -> bool:
        return True

    def signature_fields(self, segments: int) -> dict[str, Value]:
        return {"module": self.module, **self.settings}

    def score(self, sums: Floats, count: Floats) -> Floats:
        return ratio(sums[..., 0] + sums[..., 1] * (np.asarray(count) > 1.5), count)

    def notes(self, sums: Floats, count: float) -> list[str]:
        note = (
            "The module does not average its segments. Its own corpus score is shown; intervals, "
            "tests and groups are approximated from the segment scores."
        )
        return [note] * bool(abs(sums[1]) > 1e-9 * count)

    def rows(self, batch: Batch) -> Rows:
        module = loaded(_Module, self.module)
        pairs = [
            (batch.texts[ours], [batch.texts[at] for at in theirs])
            for ours, theirs in batch.candidates()
        ]
        own = np.zeros(len(pairs))
        for at, pair in enumerate(pairs):
            progress.report(f"Scoring {self.card.name}", at / len(pairs))
            own[at] = self._score(module, [pair])

        def reweigh(groups: Ints, candidates: Ints) -> Floats:
            by_system = candidates.reshape(-1, len(groups))
            gaps = [
                self._score(module, [pairs[at] for at in each]) - own[each].mean()
                for each in by_system
            ]
            return np.column_stack([own[candidates], np.repeat(gaps, len(groups))])

        groups = np.arange(batch.layout.groups)
        by_system = np.arange(len(pairs)).reshape(len(groups), -1).T.ravel()
        values = np.empty((len(pairs), 2))
        values[by_system] = reweigh(groups, by_system)
        has_more = (
            (batch.layout.references_per_candidate > 1)
            & module.takes_references
            & (not module.takes_several)
        )
        return Rows(
            values,
            {"The module takes one reference, so it got the first.": has_more},
            reweigh=reweigh,
        )

    def _score(self, module: _Module, pairs: list[tuple[str, list[str]]]) -> float:
        numbers = module.compute(
            [output for output, _ in pairs], [references for _, references in pairs]
        )
        key = self.key
        if key == "auto":
            key = next(
                (
                    name
                    for name in ("score", PurePath(self.module).stem, *numbers)
                    if name in numbers
                ),
                key,
            )
        if key not in numbers or not np.isfinite(numbers[key]):
            raise NoScore(
                f"The module gave no finite number called {key!r}. It gave: {', '.join(numbers)}."
            )
        return numbers[key]


def metric_from_evaluate(module: str) -> type[Metric]:
    """A registry entry for an `evaluate` module. Nothing is loaded until it scores."""
    name = PurePath(module).stem
    card = Card(
        id=f"evaluate:{name}",
        name=f"{name} (evaluate)",
        family="From evaluate",
        idea=f"Whatever the evaluate module {name} computes.",
        formula="As the module defines it",
        blind_spots="ScoreLens knows neither its range nor its direction, and ranks higher first.",
        citation="See the module's own card",
        held_to="the module itself",
        low=None,
        high=None,
        is_fraction=False,
        judges_quality=False,
        needs_model=True,
        not_in_pool="the module expects aligned references",
    )
    return type("EvaluateMetric", (_EvaluateMetric,), {"card": card, "module": module})


def as_evaluate_metric(metric: str, settings: Mapping[str, object] | None = None) -> Any:
    """One of our metrics as an `evaluate.Metric`, for `evaluate.combine` or a Trainer.

    Its `compute(predictions=, references=)` gives {id: score}, with each part as id_part.
    """
    from .api import score  # late: the registry imports this module
    from .registry import configure

    (configured, *others) = configure([metric], settings)
    card = configured.card
    if others:
        raise InputError("Name one metric; evaluate.combine joins several.")
    try:
        import datasets
        import evaluate
    except ImportError:
        raise InputError(_INSTALL) from None

    def info(self: Any) -> Any:
        text = datasets.Value("string")
        layouts = [
            {"predictions": text, "references": each} for each in (datasets.Sequence(text), text)
        ]
        features = list(map(datasets.Features, layouts))
        return evaluate.MetricInfo(description=card.idea, citation=card.citation, features=features)

    def compute(self: Any, predictions: list[str], references: list[Any]) -> dict[str, float]:
        result = score(predictions, references, [card.id], settings)[card.id]
        if result.score is None:
            raise InputError(str(result.reason))
        return {card.id: result.score} | {
            f"{card.id}_{name}": value for name, value in result.parts.items()
        }

    name = "".join(filter(str.isalnum, card.id.replace("+", "p").title()))
    return type(name, (evaluate.Metric,), {"_info": info, "_compute": compute})(keep_in_memory=True)
