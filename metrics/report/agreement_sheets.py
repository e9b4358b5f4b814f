"""Agreement with people, as sheets and sentences."""

from collections.abc import Sequence

from ..corpus.model import Corpus
from ..human.agreement import ACCURACY, Agreement
from ..human.correlation import COEFFICIENTS
from ..human.judgments import WINS, Judgments, Verdicts
from ..human.outliers import Outlier
from ..human.pyramid import Pyramids, ticked_scores
from ..human.raters import SPLITS, RaterAgreement
from ..human.reading import CHOICE_COLUMNS, RATING_COLUMNS
from ..human.resampling import FEWEST_SEGMENTS, Estimate
from ..human.reward import FOLDS, RewardModel
from ..human.strengths import Strength
from ..measurement import Measurement
from ..wording import counted, listed, quoted
from .sheet import NO_VALUE, Heading, Sheet, Value

TITLES = {name: name.title() for name in COEFFICIENTS} | {ACCURACY: "Pairwise accuracy"}
_HELP = {
    "pearson": "How close the points are to a straight line, from -1 to 1",
    "spearman": "Pearson's correlation of the ranks",
    "kendall": "Tau-b: pairs put in the same order less pairs reversed, allowing for ties",
    ACCURACY: "How often the metric prefers the one of two that people prefer. Guessing gives 50%",
}
_INTERVAL = Heading("95% interval", help="From resampling whole segments")
_FEW_POINTS = 30
_WEAK_BELOW = {"kendall": 0.2, ACCURACY: 0.6}  # either way, three pairs in five are in order


def turned_label(measurement: Measurement) -> str:
    return measurement.metric.label + ("" if measurement.metric.card.higher_is_better else " ↓")


def interval_text(found: Estimate | None, style: str = "z.2f") -> str:
    if found is None or found.interval is None:
        return NO_VALUE
    return " to ".join(format(end, style).replace("-", "−") for end in found.interval)


def _stated(found: Estimate, style: str = "z.2f") -> str:
    interval = f" (95% interval {interval_text(found, style)})" * bool(found.interval)
    return format(found.value, style).replace("-", "−") + interval


def leading_statistic(found: Sequence[Agreement], level: str) -> str | None:
    having = {name for each in found for name in each.levels[level].estimates}
    return next((name for name in ("kendall", ACCURACY) if name in having), None)


def closest_first(found: Sequence[Agreement], level: str) -> list[Agreement]:
    name = leading_statistic(found, level) or ""
    return sorted(
        found, key=lambda each: -each.levels[level].estimates.get(name, Estimate(-2)).value
    )


def agreement_verdict(found: Sequence[Agreement], verdicts: Verdicts, level: str) -> list[str]:
    if (name := leading_statistic(found, level)) is None:
        return [found[0].levels[level].reason or ""]
    ranked = [each for each in closest_first(found, level) if name in each.levels[level].estimates]
    its_level, style = ranked[0].levels[level], ".0%" if name == ACCURACY else "z.2f"
    best, chance = its_level.estimates[name], 0.5 * (name == ACCURACY)
    label, dimension = ranked[0].measurement.metric.label, quoted(verdicts.dimension)
    noun = "system" if level == "system" else "output" if verdicts.rivals is None else "choice"
    statistic = "pairwise accuracy" if name == ACCURACY else TITLES[name]
    figure = f"{statistic} {_stated(best, style)} over {counted(its_level.points, noun)}"
    if best.interval is None:
        advice = f"There are too few points for an interval, which needs {FEWEST_SEGMENTS} segments that vary."
        return [f"{label} comes closest to the people on {dimension}: {figure}.", advice]
    low = best.interval[0]
    if low <= chance:
        return [
            f"No metric clearly agrees with the people on {dimension}.",
            f"The closest is {label}: {figure}.",
        ]
    near = [
        e.measurement.metric.label
        for e in ranked[1:]
        if e.levels[level].estimates[name].value >= low
    ]
    cautions = ["That is weak agreement."] * (best.value < _WEAK_BELOW[name])
    cautions += [f"Within that interval too: {listed(near, most=4)}."] * bool(near)
    cautions += ["So few points give only a rough figure."] * (its_level.points < _FEW_POINTS)
    answer = f"{label} agrees best with the people on {dimension}: {figure}."
    return [answer, " ".join(cautions)] if cautions else [answer]


def agreement_sheet(found: Sequence[Agreement], levels: Sequence[str]) -> Sheet:
    """With several levels, a column says which each row is about."""
    is_mixed = len(levels) > 1
    names = [n for n in TITLES if any(n in e.levels[at].estimates for e in found for at in levels)]
    headings = [Heading("Metric"), *[Heading("Level")] * is_mixed]
    for name in names:
        kind = Heading(TITLES[name], "share" if name == ACCURACY else "number", _HELP[name])
        headings += [kind, _INTERVAL]
    rows: list[list[Value]] = []
    reasons: dict[tuple[str, str], list[str]] = {}
    for level in levels:
        for each in closest_first(found, level):
            its_level, label = each.levels[level], turned_label(each.measurement)
            row: list[Value] = [label, *[level] * is_mixed]
            for name in names:
                value = its_level.estimates.get(name)
                row += [
                    value.value if value else None,
                    interval_text(value, ".0%" if name == ACCURACY else "z.2f"),
                ]
            rows += [row] * bool(its_level.estimates)
            if its_level.reason:
                reasons.setdefault((level, its_level.reason), []).append(label)
    notes = [
        f"{level.title()} level{f', {listed(labels)}' * (len(labels) < len(found))}: {reason}"
        for (level, reason), labels in reasons.items()
    ]
    if not all(each.measurement.metric.card.higher_is_better for each in found):
        notes.append(
            "↓ Lower is better for this metric. Its sign is turned, so higher is closer to the people in every row."
        )
    weighted = [
        e.measurement.metric.label for e in found if e.measurement.metric.has_corpus_weights
    ]
    if weighted and "system" in levels and leading_statistic(found, "system"):
        notes.append(
            f"Weights stay those of the whole corpus in every resample of {listed(weighted)}."
        )
    return Sheet("Agreement with people", headings, rows, notes)


def outliers_sheet(measurement: Measurement, verdicts: Verdicts, found: Sequence[Outlier]) -> Sheet:
    corpus, names = verdicts.corpus, list(verdicts.corpus.systems)
    rank = "The share of the rated outputs that it puts lower"
    headings = [Heading("Segment"), Heading("System"), Heading("Output")]
    headings += [Heading("Metric's rank", "share", rank), Heading("People's rank", "share", rank)]
    rows: list[list[Value]] = [
        [
            corpus.ids[each.segment],
            names[each.system],
            corpus.systems[names[each.system]][each.segment],
            each.metric_place,
            each.human_place,
        ]
        for each in found
    ]
    return Sheet(f"Where {measurement.metric.label} and the people differ", headings, rows)


def raters_verdict(found: RaterAgreement) -> list[str]:
    if not found.alphas:
        return found.reasons
    level, alpha = next(iter(found.alphas.items()))
    how = "well" if alpha >= 0.8 else "fairly well" if alpha >= 0.667 else "poorly"
    return [
        f"The raters agree {how}: Krippendorff's alpha is {alpha:z.2f} ({level}) over "
        f"{counted(found.items, 'item')} judged more than once.",
        "1 is full agreement and 0 is chance. The usual bars are 0.80, and 0.67 for tentative conclusions.",
    ]


def raters_sheet(found: RaterAgreement) -> Sheet:
    pairs = f"mean over {counted(len(found.pairs), 'pair')} of raters"
    figures = {f"Krippendorff's alpha, {level}": value for level, value in found.alphas.items()}
    kappas = {
        f"Cohen's kappa, {pairs}": found.kappa,
        "The same with quadratic weights": found.weighted_kappa,
    }
    figures |= {name: value for name, value in kappas.items() if value is not None}
    figures |= {
        f"Half against half, {TITLES[name]}, mean of {SPLITS} splits": value
        for name, value in found.halves.items()
    }
    rows: list[list[Value]] = [[name, value] for name, value in figures.items()]
    return Sheet(
        "Agreement between raters",
        [Heading("Between raters"), Heading("Value", "number")],
        rows,
        found.reasons,
    )


def rater_pairs_sheet(found: RaterAgreement) -> Sheet:
    headings = [Heading("Rater"), Heading("With"), Heading("Items", "count")]
    headings += [Heading("Same answer", "share"), Heading("Kappa", "number")]
    rows: list[list[Value]] = [[p.first, p.second, p.shared, p.same, p.kappa] for p in found.pairs]
    return Sheet("Pairs of raters", headings, rows)


def strengths_verdict(corpus: Corpus, found: Sequence[Strength]) -> str:
    (first, second), names = found[:2], list(corpus.systems)
    ahead, behind = first.strength.interval, second.strength.interval
    if ahead and behind and ahead[0] > behind[1]:
        return f"People prefer {names[first.system]}."
    doubt = "their intervals overlap" if ahead and behind else "there are too few segments to tell"
    return f"People have no clear favourite: {names[first.system]} leads {names[second.system]}, but {doubt}."


def strengths_sheet(corpus: Corpus, found: Sequence[Strength]) -> Sheet:
    headings = [Heading("System"), Heading("Strength", "number"), _INTERVAL]
    headings += [Heading(name, "count") for name in ("Wins", "Ties", "Losses")]
    names = list(corpus.systems)
    rows: list[list[Value]] = [
        [names[s.system], s.strength.value, interval_text(s.strength), s.wins, s.ties, s.losses]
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
    """Its accuracy, and its weights."""
    figures = {
        "Reward model": model.accuracy,
        f"Best single metric ({model.best_single.metric.label})": model.single_accuracy,
        "Difference": model.lead,
    }
    accuracy = Sheet(
        "Accuracy on held-out segments",
        [Heading("Judge"), Heading("Held-out accuracy", "share"), _INTERVAL],
        [[name, each.value, interval_text(each, "z.1%")] for name, each in figures.items()],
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
        [[turned_label(measurement), weight] for measurement, weight in heaviest],
        ["Metrics that measure much the same share a weight, or take opposite ones."],
    )
    return accuracy, weights


def judgments_sheet(judgments: Judgments) -> Sheet:
    """What `read_judgments` reads."""
    corpus, names = judgments.corpus, list(judgments.corpus.systems)
    winners = {value: word for word, value in WINS.items()}
    rows: list[list[Value]] = [
        [
            corpus.ids[segment],
            names[system],
            rater,
            dimension,
            int(value) if value % 1 == 0 else value,
        ]
        if rival is None
        else [corpus.ids[segment], names[system], names[rival], rater, dimension, winners[value]]
        for segment, system, rater, dimension, value, rival in judgments.entries
    ]
    columns = CHOICE_COLUMNS if rows and judgments.are_choices else RATING_COLUMNS
    return Sheet(judgments.title, [Heading(name) for name in columns], rows)


def pyramid_scores_sheet(corpus: Corpus, pyramids: Pyramids) -> Sheet:
    headings = [Heading("Id"), Heading("System"), Heading("Ticks")]
    headings += [Heading("Original", "fraction"), Heading("Modified", "fraction")]
    rows: list[list[Value]] = [
        [
            corpus.ids[at],
            system,
            "automatic" if ticks.automatic else "by hand",
            score.original,
            score.modified,
        ]
        for at, system, ticks, score in ticked_scores(corpus, pyramids)
    ]
    return Sheet("Pyramid scores", headings, rows)
