"""Answers "can I trust this judge?" from its agreement with the user's ratings."""

from collections.abc import Sequence

from ..agreement import ACCURACY, Agreement
from ..judgments import Verdicts
from .agreement_sheets import (
    TITLES,
    WEAK_BELOW,
    basis_of,
    closest_first,
    interval_of,
    leading_statistic,
)


def judge_verdict(found: Sequence[Agreement], verdicts: Verdicts, level: str) -> list[str]:
    """A paragraph on the judge against chance and against the best other metric, if it scored."""
    judge = next((each for each in found if each.measurement.metric.sends_text), None)
    name = leading_statistic(found, level)
    if judge is None or judge.measurement.rows is None or name is None:
        return []
    ours = judge.levels[level]
    if name not in ours.estimates:
        return [f"These ratings give no ground to trust the judge. {ours.reason}"]
    estimate = ours.estimates[name]
    chance, style = (0.5, ".0%") if name == ACCURACY else (0.0, "z.2f")
    interval = f", 95% interval {interval_of(estimate, style)}," if estimate.interval else ""
    figure = f"{TITLES[name]} {estimate.value:{style}}{interval} over {basis_of(ours, name, verdicts, level)}"
    if estimate.interval is None:
        return [f"There are too few ratings to say whether the judge can be trusted ({figure})."]
    if estimate.interval[0] <= chance:
        how = "does not clearly agree with the people, so do not rely on it here"
    elif estimate.value < WEAK_BELOW[name]:
        how = "agrees with the people, but weakly"
    else:
        how = "agrees with the people"
    sentences = [f"The judge {how} ({figure})."]

    others = [each for each in found if each is not judge and name in each.levels[level].estimates]
    if others:
        rival = closest_first(others, level)[0]
        theirs = rival.levels[level].estimates[name]
        low, high = (estimate - theirs).interval or (0, 0)  # both met the same resamples
        standing = "neither clearly better nor worse than"
        if low > 0 or high < 0:
            standing = "clearly better than" if low > 0 else "clearly worse than"
        best = f"{rival.measurement.metric.label}, the best other metric ({theirs.value:{style}}"
        if (points := rival.levels[level].points) != ours.points:
            best += f" over {points:,}"
        sentences.append(f"That is {standing} {best}).")
    return [" ".join(sentences)]
