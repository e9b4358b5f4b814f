"""Which metric the measurements favour for each task, with the figures behind it."""

from dataclasses import dataclass, replace
from functools import cache
from math import hypot
from statistics import mean
from typing import NamedTuple

from ..core.wording import counted
from .agreement_figures import Figure, RatedSet, rated_sets


class Task(NamedTuple):
    title: str
    usual: tuple[str, ...]  # the ids of the metrics that papers report, the main one first
    caution: str


TASKS = {
    "translation": Task(
        "Translation",
        ("chrf", "bleu", "comet"),
        "No metric here judges one sentence well. Compare systems on hundreds.",
    ),
    "summary": Task(
        "Summaries",
        ("rouge1", "rouge2", "rougeLsum"),
        "Matching a reference does not show that a summary is true to its source.",
    ),
    "source": Task(
        "Checking a source",
        (),
        "A support score does not see what an output leaves out: one copied sentence is enough.",
    ),
    "dialogue": Task(
        "Dialogue",
        ("bleu", "distinct"),
        "Many replies are right and a reference is only one of them, so ask people.",
    ),
    "short answer": Task(
        "A chat model's answers",
        ("exact-match", "token-f1"),
        "Read some answers that are marked wrong: a reference may be out of date.",
    ),
    "caption": Task(
        "Captions",
        ("cider", "spice"),
        "No metric here sees the picture, so give several references.",
    ),
    "simplification": Task(
        "Simplification",
        ("sari",),
        "SARI needs the source too. Overlap metrics reward an output that only copies it.",
    ),
    "no reference": Task(
        "No reference",
        (),
        "Perplexity, Distinct and Self-BLEU describe a text, and do not say that it is right.",
    ),
}


@dataclass(frozen=True)
class Recommendation:
    task: str  # a key of TASKS
    sets: tuple[RatedSet, ...]  # empty if nothing was measured for the task
    ranking: tuple[Figure, ...]  # by mean tau over the sets, the best first

    @property
    def title(self) -> str:
        return TASKS[self.task].title

    @property
    def usual(self) -> tuple[str, ...]:
        return TASKS[self.task].usual

    @property
    def caution(self) -> str:
        return TASKS[self.task].caution

    @property
    def best(self) -> Figure | None:
        return next(iter(self.ranking), None)

    @property
    def best_without_model(self) -> Figure | None:
        return next((each for each in self.ranking if not each.needs_model), None)

    def figure_of(self, metric: str) -> Figure | None:
        """The figure of a metric with its default settings, if it was measured."""
        found = (each for each in self.ranking if each.metric == metric and not each.setting)
        return next(found, None)

    @property
    def usual_figure(self) -> Figure | None:
        return self.figure_of(self.usual[0]) if self.usual else None

    @property
    def start(self) -> Figure | None:
        """The metric to start with: the usual one, unless another is clearly better."""
        if not (usual := self.usual_figure):
            return self.best
        return next((each for each in self.ranking if is_clearly_better(each, usual)), usual)

    @property
    def rival(self) -> Figure | None:
        """What the best is set against: the usual metric, or else the second best."""
        others = self.ranking[1:]
        return self.usual_figure if self.usual_figure in others else next(iter(others), None)

    @property
    def sentence(self) -> str:
        """Say which metric agreed best with people, and by how much, or that none was measured."""
        best, rival = self.best, self.rival
        if not best:
            return "ScoreLens has no measure of agreement with people for this task."
        beside = f", against {rival.tau:.2f} for {rival.label}" if rival else ""
        if rival and not is_clearly_better(best, rival):
            beside += ", which is too close to call"
        return (
            f"{best.label} agreed best with people on {counted(len(self.sets), 'public set')}: "
            f"Kendall τ {best.tau:.2f}{beside}."
        )


def is_clearly_better(figure: Figure, other: Figure) -> bool:
    """Whether one 95% interval lies wholly above the other. A figure with none is never clear."""
    return figure.low is not None and other.high is not None and figure.low > other.high


@cache
def recommendation_for(task: str) -> Recommendation:
    """Ranks the metrics that were measured on all of the task's sets."""
    sets = tuple(each for each in rated_sets() if each.task == task)
    by_label: dict[str, list[Figure]] = {}
    for each in sets:
        for figure in each.figures:
            by_label.setdefault(figure.label, []).append(figure)
    means = [_mean(figures) for figures in by_label.values() if len(figures) == len(sets)]
    return Recommendation(task, sets, tuple(sorted(means, key=lambda figure: -figure.tau)))


def _mean(figures: list[Figure]) -> Figure:
    """Average one metric's figures on several sets.

    The sets are independent, so the arms of their intervals add as standard errors do.
    """
    if len(figures) == 1:
        return figures[0]
    tau = mean(each.tau for each in figures)
    below = [each.tau - each.low for each in figures if each.low is not None]
    above = [each.high - each.tau for each in figures if each.high is not None]
    if len(below) < len(figures):
        return replace(figures[0], tau=tau, low=None, high=None)
    low, high = tau - hypot(*below) / len(figures), tau + hypot(*above) / len(figures)
    return replace(figures[0], tau=tau, low=low, high=high)
