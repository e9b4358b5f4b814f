"""How well the metrics agree with people, as sheets and sentences."""

from collections.abc import Sequence
from math import isclose

from ...core.measurement import Measurement
from ...core.wording import counted, listed, quoted
from ...evaluation.bootstrap import Estimate
from ...reports.sheet import Heading, Interval, Sheet, Value
from ..agreement import ACCURACY, Agreement, Level
from ..correlation import COEFFICIENTS
from ..judgments import Verdicts
from ..outliers import Outlier
from ..resampling import FEWEST_SEGMENTS

TITLES = {name: name.title() for name in COEFFICIENTS} | {ACCURACY: "Pairwise accuracy"}
_HELP = {
    "pearson": "How close the points are to a straight line, from -1 to 1",
    "spearman": "Pearson's correlation of the ranks",
    "kendall": "Tau-b: pairs put in the same order less pairs reversed, allowing for ties",
    ACCURACY: "How often the metric prefers the one of two that people prefer. Guessing gives 50%",
}
INTERVAL = Heading("95% interval", "interval", "From resampling whole segments")
_FEW_POINTS = 30
WEAK_BELOW = {"kendall": 0.2, ACCURACY: 0.6}  # either way, three pairs in five are in order


def interval_of(found: Estimate | None, style: str = "z.2f") -> Interval | None:
    return Interval(*found.interval, style) if found and found.interval else None


def _value_with_interval(found: Estimate, style: str) -> str:
    value = format(found.value, style)
    return f"{value} (95% interval {interval_of(found, style)})" if found.interval else value


def leading_statistic(found: Sequence[Agreement], level: str) -> str | None:
    having = {name for each in found for name in each.levels[level].estimates}
    return next((name for name in ("kendall", ACCURACY) if name in having), None)


def closest_first(found: Sequence[Agreement], level: str) -> list[Agreement]:
    """Sorts the metrics by their agreement with people, the best first.

    Over a few systems many metrics tie on Kendall, and Pearson orders those.
    """

    def distance(each: Agreement) -> list[float]:
        estimates = each.levels[level].estimates
        return [-round(estimates.get(name, Estimate(-2)).value, 10) for name in names]

    names = leading_statistic(found, level) or "", "pearson"
    return sorted(found, key=distance)


def basis_of(found: Level, statistic: str, verdicts: Verdicts, level: str) -> str:
    """What a figure rests on, such as "12 outputs" or, for an accuracy, "2 pairs"."""
    if verdicts.rivals is not None:
        return counted(found.points, "choice")
    if statistic == ACCURACY:
        return counted(found.pairs, "pair")
    return counted(found.points, "system" if level == "system" else "output")


def agreement_verdict(found: Sequence[Agreement], verdicts: Verdicts, level: str) -> list[str]:
    if (name := leading_statistic(found, level)) is None:
        return [found[0].levels[level].reason or ""]
    ranked = [each for each in closest_first(found, level) if name in each.levels[level].estimates]
    its_level, style = ranked[0].levels[level], ".0%" if name == ACCURACY else "z.2f"
    best = its_level.estimates[name]
    chance = 0.5 if name == ACCURACY else 0.0
    dimension = quoted(verdicts.dimension)
    statistic = "pairwise accuracy" if name == ACCURACY else TITLES[name]
    basis = basis_of(its_level, name, verdicts, level)
    figure = f"{statistic} {_value_with_interval(best, style)} over {basis}"
    values = {e.measurement.metric.label: e.levels[level].estimates[name].value for e in ranked}
    tied = [each for each, value in values.items() if isclose(value, best.value)]
    leaders = listed(tied, most=3)
    if best.value <= chance:
        return [
            f"No metric agrees with the people on {dimension} better than guessing does.",
            f"The highest figure is {figure}.",
        ]
    if best.interval is None:
        advice = f"There are too few points for an interval, which needs {FEWEST_SEGMENTS} segments that vary."
        verb = "come equally close" if tied[1:] else "comes closest"
        return [f"{leaders} {verb} to the people on {dimension}: {figure}.", advice]
    low = best.interval[0]
    if low <= chance:
        return [
            f"No metric clearly agrees with the people on {dimension}.",
            f"The closest {'are' if tied[1:] else 'is'} {leaders}: {figure}.",
        ]
    near = [each for each, value in values.items() if value >= low and each not in tied]
    cautions = []
    if best.value < WEAK_BELOW[name]:
        cautions.append("That is weak agreement.")
    if near:
        cautions.append(f"Within that interval too: {listed(near, most=4)}.")
    if its_level.points < _FEW_POINTS:
        cautions.append("So few points give only a rough figure.")
    verb = "tie for the best agreement" if tied[1:] else "agrees best"
    answer = f"{leaders} {verb} with the people on {dimension}: {figure}."
    return [answer, " ".join(cautions)] if cautions else [answer]


def agreement_sheet(found: Sequence[Agreement], levels: Sequence[str]) -> Sheet:
    """Each metric's agreement with people, with intervals.

    With several levels, a column says which each row is about.
    """
    has_level_column = len(levels) > 1
    ranked_by_first = sorted(TITLES, key=lambda name: name != "kendall")
    names = [
        n
        for n in ranked_by_first
        if any(n in e.levels[at].estimates for e in found for at in levels)
    ]
    headings = [Heading("Metric")]
    if has_level_column:
        headings.append(Heading("Level"))
    for name in names:
        kind = Heading(TITLES[name], "share" if name == ACCURACY else "number", _HELP[name])
        headings += [kind, INTERVAL]
    if ACCURACY in names:
        headings.append(
            Heading(
                "Pairs",
                "count",
                "The pairs that people do not tie, on which pairwise accuracy rests",
            )
        )
    rows: list[list[Value]] = []
    reasons: dict[tuple[str, str], list[str]] = {}
    for level in levels:
        for each in closest_first(found, level):
            its_level, label = each.levels[level], each.measurement.metric.title
            row: list[Value] = [label, level] if has_level_column else [label]
            for name in names:
                value = its_level.estimates.get(name)
                row += [
                    value.value if value else None,
                    interval_of(value, ".0%" if name == ACCURACY else "z.2f"),
                ]
            if its_level.estimates:
                rows.append([*row, its_level.pairs] if ACCURACY in names else row)
            if its_level.reason:
                reasons.setdefault((level, its_level.reason), []).append(label)
    notes = []
    for (level, reason), labels in reasons.items():
        which = f", {listed(labels)}" if len(labels) < len(found) else ""
        notes.append(f"{level.title()} level{which}: {reason}")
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
    headings = [Heading("Metric's rank", "share", rank), Heading("People's rank", "share", rank)]
    headings = [Heading("Segment"), *headings, Heading("System"), Heading("Output")]
    rows: list[list[Value]] = [
        [
            corpus.ids[each.segment],
            each.metric_place,
            each.human_place,
            names[each.system],
            corpus.systems[names[each.system]][each.segment],
        ]
        for each in found
    ]
    if verdicts.marks:
        headings.append(Heading("Marked errors"))
        for row, each in zip(rows, found, strict=True):
            marks = verdicts.marks.get((each.system, each.segment), ())
            row.append("; ".join(f'{mark.title}, "{mark.text}"' for mark in marks))
    return Sheet(f"Where {measurement.metric.label} and the people differ", headings, rows)
