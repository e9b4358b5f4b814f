"""A Hugging Face `evaluate` module as a metric. The library is imported only when it scores."""

import json
import re
from dataclasses import dataclass
from pathlib import PurePath
from typing import ClassVar

import numpy as np

from ...core import progress
from ...core.arrays import Floats, Ints, ratio
from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.errors import InputError, NoScore
from ...core.metric import EVALUATE_FAMILY, Card, Metric, Rows
from ...core.options import Value, option
from .evaluate_runner import Module, SegmentTexts
from .loading import loaded

# A module does not say which way is better. These are the directions of Hugging Face's own.
_LOWER_IS_BETTER = (
    "brier_score cer character charcut_mt honest mae mape mase mse perplexity smape ter toxicity wer"
).split()
_HIGHER_IS_BETTER = (
    "accuracy bertscore bleu bleurt chrf comet exact_match f1 frugalscore google_bleu mauve meteor "
    "nist_mt precision recall rouge sacrebleu sari wiki_split"
).split()
_BEFORE_AN_OPTION = re.compile(r",(?=\w+=)")


@dataclass(frozen=True)
class _EvaluateMetric(Metric):
    """The base of the classes that `metric_from_evaluate` makes.

    A row holds the segment's own score, and the module's corpus score less the mean of the segments'.
    """

    module: ClassVar[str]
    module_options: ClassVar[str]  # as JSON
    is_direction_known: ClassVar[bool]
    by_segment: ClassVar[bool]

    key: str = option("auto", "Result key", choices={"auto": "The first number"}, open_ended=True)

    @property
    def has_corpus_weights(self) -> bool:
        return True

    @property
    def has_reusable_rows(self) -> bool:
        return False  # the module's code can change under the same name

    @property
    def keeps_systems_apart(self) -> bool:
        return True

    def signature_fields(self, segments: int) -> dict[str, Value]:
        options = {
            name: value if isinstance(value, str) else json.dumps(value)
            for name, value in json.loads(self.module_options).items()
        }
        return {"module": self.module, **options, **self.settings}

    def score(self, sums: Floats, count: Floats) -> Floats:
        is_a_corpus = np.asarray(count) > 1.5  # one segment has just its own score
        return ratio(sums[..., 0] + sums[..., 1] * is_a_corpus, count)

    def corpus_notes(self, corpus: Corpus) -> list[str]:
        if self.is_direction_known:
            return []
        name = PurePath(self.module).stem
        return [
            f"Higher is taken for better. If it is not, name the module as {name},better=lower."
        ]

    def notes(self, sums: Floats, count: float) -> list[str]:
        note = (
            "The module does not average its segments. Its own corpus score is shown; intervals, "
            "tests and groups are approximated from the segment scores."
        )
        return [note] if abs(sums[1]) > 1e-9 * count else []

    def rows(self, batch: Batch) -> Rows:
        module = loaded(Module, self.module, self.module_options)
        if module.source_input and not any(batch.sources):
            raise NoScore(f"{self.card.name} needs sources.")
        items = [
            SegmentTexts(output, tuple(references), source)
            for source, (references, outputs) in zip(batch.sources, batch.groups, strict=True)
            for output in outputs
        ]
        systems = np.arange(len(items)).reshape(batch.layout.groups, -1).T
        values = np.empty((len(items), 2))
        known: dict[
            SegmentTexts, float
        ] = {}  # so that outputs that several systems share are scored once
        for number, own in enumerate(systems):
            with progress.stage("Scoring", number / len(systems), (number + 1) / len(systems)):
                total, segments = self._scores(module, [items[at] for at in own], known)
            values[own] = np.column_stack([segments, np.full(len(own), total - segments.mean())])

        def reweigh(groups: Ints, candidates: Ints) -> Floats:
            subset = values[candidates]
            if not np.allclose(subset[:, 1], 0):  # else the score is the mean, of any subset
                gaps = []
                for own in candidates.reshape(-1, len(groups)):
                    numbers = module.compute([items[at] for at in own])
                    gaps.append(self._chosen(numbers).mean() - values[own, 0].mean())
                subset[:, 1] = np.repeat(gaps, len(groups))
            return subset

        counts = batch.layout.references_per_candidate
        takes_one = module.takes_references and not module.takes_several
        notes = {
            "The module takes one reference, so it got the first.": (counts > 1) & takes_one,
            "The module wants equally many references everywhere, so some were repeated.": (
                (counts < counts.max()) & module.repeated_references
            ),
        }
        return Rows(values, notes, reweigh=reweigh)

    def _scores(
        self, module: Module, items: list[SegmentTexts], known: dict[SegmentTexts, float]
    ) -> tuple[float, Floats]:
        """One system's score and its segments', from a single call if the module allows it."""
        numbers = module.compute(items)
        chosen = self._chosen(numbers)
        total = float(chosen.mean())
        for listed in (chosen, *numbers.values()):  # such as COMET's scores, beside their mean
            if listed.shape == (len(items),) and np.isclose(listed.mean(), total):
                return total, listed
        if len(items) == 1 or not self.by_segment:
            return total, np.full(len(items), total)
        for at, item in enumerate(items):
            progress.report(f"Scoring {self.card.name}", at / len(items))
            if item not in known:
                known[item] = float(self._chosen(module.compute([item])).mean())
        return total, np.array([known[item] for item in items])

    def _chosen(self, numbers: dict[str, Floats]) -> Floats:
        """Pick the score from a module's result, by the option `key`."""
        key = self.key
        if key == "auto":
            usual = ("score", PurePath(self.module).stem, *numbers)
            key = next((name for name in usual if name in numbers), key)
        if key not in numbers or not np.isfinite(numbers[key]).all():
            raise NoScore(
                f"The module gave no finite number called {key!r}. It gave: {', '.join(numbers)}."
            )
        return numbers[key]


def module_id(named: str) -> str:
    return f"evaluate:{PurePath(_BEFORE_AN_OPTION.split(named)[0]).stem}"


def metric_from_evaluate(named: str, by_segment: bool = True) -> type[Metric]:
    """Make a metric class for a module named as MODULE[,OPTION=VALUE...]. It loads when it scores.

    A module that returns no score for each segment has to be called once more for each. Without
    `by_segment` those calls are skipped, and only the whole corpus's score may be used.
    """
    module, *given = _BEFORE_AN_OPTION.split(named)
    name = PurePath(module).stem
    options = {}
    for each in given:
        key, _, text = each.partition("=")
        options[key] = _value(text)
    better = options.pop("better", _usual_direction(name))
    if better not in ("higher", "lower", None):
        raise InputError(f"For the module {name}, better takes higher or lower, not {better!r}.")
    card = Card(
        id=module_id(named),
        name=f"{name} (evaluate)",
        family=EVALUATE_FAMILY,
        idea=f"Whatever the evaluate module {name} computes.",
        formula="As the module defines it",
        blind_spots="ScoreLens does not know its range, and gives it no vote in a verdict.",
        citation="See the module's own card",
        held_to="the module itself",
        low=None,
        high=None,
        higher_is_better=better != "lower",
        is_fraction=False,
        judges_quality=False,
        needs_model=True,
        not_in_pool="the module expects aligned references",
    )
    about = {"card": card, "module": module, "module_options": json.dumps(options)}
    about |= {"is_direction_known": better is not None, "by_segment": by_segment}
    return type("EvaluateMetric", (_EvaluateMetric,), about)


def _usual_direction(name: str) -> str | None:
    if name in _LOWER_IS_BETTER:
        return "lower"
    return "higher" if name in _HIGHER_IS_BETTER else None


def _value(text: str) -> object:
    """Read an option's value as JSON, as Python's True or False, or else as the text itself."""
    try:
        return json.loads(text.lower() if text in ("True", "False") else text)
    except ValueError:
        return text
