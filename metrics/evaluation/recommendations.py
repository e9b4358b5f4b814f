"""Which metric the measurements favour for each task, with the figures behind it."""

from dataclasses import dataclass, replace
from functools import cache
from statistics import mean
from typing import NamedTuple

from ..core.wording import counted
from .agreement_figures import Figure, RatedSet, rated_sets

_CLOSE = 0.03  # in tau; on sets of these sizes, a smaller gap is often chance


class Task(NamedTuple):
    title: str
    usual: tuple[str, ...]  # the ids of the metrics that papers report, whatever their merit
    caution: str
    start: str = ""  # the id of the metric to start with, where no ranking was measured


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
        "Those punish every word of explanation, and so favour a terse model. Read some of the "
        "answers that Correct marks wrong: a reference may be out of date, or lack a spelling.",
        start="correct",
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
    def sentence(self) -> str:
        """The metric that is favoured, beside the usual one, or that nothing was measured."""
        if not (best := self.best):
            return (
                ""
                if TASKS[self.task].start
                else "There is no ranking by agreement with people for this task."
            )
        usual = self.figure_of(self.usual[0]) if self.usual else None
        others = [each for each in self.ranking if each != best]
        peer = usual if usual in others else next(iter(others), None)
        beside = f", against {peer.tau:.2f} for {peer.label}" if peer else ""
        if peer and best.tau - peer.tau < _CLOSE:
            beside += ", which is too close to call"
        return (
            f"{best.label} agreed best with people on {counted(len(self.sets), 'public set')}: "
            f"Kendall τ {best.tau:.2f}{beside}."
        )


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
    """One set's interval does not hold for a mean over several."""
    if len(figures) == 1:
        return figures[0]
    return replace(figures[0], tau=mean(each.tau for each in figures), low=None, high=None)


def recommendations() -> list[Recommendation]:
    return [recommendation_for(task) for task in TASKS]
