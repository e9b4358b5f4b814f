"""What people prefer: the systems' strengths, and a reward model."""

from collections.abc import Sequence

from ...core.corpus import Corpus
from ...core.wording import counted
from ...reports.sheet import Heading, Sheet, Value
from ..reward import FOLDS, RewardModel
from ..strengths import Strength
from .agreement_sheets import INTERVAL, interval_of


def strengths_verdict(corpus: Corpus, found: Sequence[Strength]) -> str:
    (first, second), names = found[:2], list(corpus.systems)
    ahead, behind = first.strength.interval, second.strength.interval
    if ahead and behind and ahead[0] > behind[1]:
        return f"People prefer {names[first.system]}."
    caveat = "their intervals overlap" if ahead and behind else "there are too few segments to tell"
    return f"People have no clear favourite: {names[first.system]} leads {names[second.system]}, but {caveat}."


def strengths_sheet(corpus: Corpus, found: Sequence[Strength]) -> Sheet:
    headings = [Heading("System"), Heading("Strength", "number"), INTERVAL]
    headings += [Heading(name, "count") for name in ("Wins", "Ties", "Losses")]
    names = list(corpus.systems)
    rows: list[list[Value]] = [
        [names[s.system], s.strength.value, interval_of(s.strength), s.wins, s.ties, s.losses]
        for s in found
    ]
    note = "A lead of 1 in strength means winning 73% of comparisons. A tie is half a win."
    return Sheet("Bradley-Terry strengths", headings, rows, [note])


def reward_verdict(model: RewardModel) -> str:
    low, high = model.lead.interval or (0, 0)
    outcome = (
        "better than" if low > 0 else "worse than" if high < 0 else "not clearly different from"
    )
    return (
        f"On held-out segments, the reward model picks the people's choice {model.accuracy.value:.1%} "
        f"of the time. That is {outcome} the best single metric's {model.single_accuracy.value:.1%}."
    )


def reward_sheets(model: RewardModel) -> tuple[Sheet, Sheet]:
    """The reward model's accuracy and its weights, as sheets."""
    figures = {
        "Reward model": model.accuracy,
        f"Each fold's best metric (overall, {model.best_single.metric.label})": model.single_accuracy,
        "Difference": model.lead,
    }
    accuracy = Sheet(
        "Accuracy on held-out segments",
        [Heading("Judge"), Heading("Held-out accuracy", "share"), INTERVAL],
        [[name, each.value, interval_of(each, "z.1%")] for name, each in figures.items()],
        [
            f"{counted(model.choices, 'choice')} without the ties, in {FOLDS} folds of whole "
            f"segments. Each fold picks its single metric on the others. The held-out loss, −log "
            f"sigmoid(r chosen − r rejected), is {model.loss:.3f}; guessing gives 0.693."
        ],
    )
    heaviest = sorted(model.weights.items(), key=lambda each: -abs(each[1]))
    weights = Sheet(
        "The reward model's weights",
        [Heading("Metric"), Heading("Weight", "number", "For a gap of one standard deviation")],
        [[measurement.metric.title, weight] for measurement, weight in heaviest],
        ["Metrics that measure much the same share a weight, or take opposite ones."],
    )
    return accuracy, weights
