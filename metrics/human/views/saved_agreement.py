"""The metrics' agreement with the TED experts, from saved figures, which need no download."""

from ...core.wording import listed
from ...evaluation.agreement_figures import Figure, RatedSet, rated_sets
from ...reports.sheet import Heading, Interval, Sheet, Value
from ..public_sets import TED
from .agreement_sheets import INTERVAL, WEAK_BELOW

_BEST_KNOWN = "bleu"


def saved_figures() -> list[Figure]:
    """The closest to the experts first."""
    return sorted(_rated_set().figures, key=lambda figure: -figure.tau)


def saved_verdict() -> list[str]:
    best, *others = saved_figures()
    if best.tau < WEAK_BELOW["kendall"]:
        opening = f"On TED talks, no metric agrees well with expert translators. The closest is {best.label}"
    else:
        opening = f"On TED talks, {best.label} agrees best with expert translators"
    beside = "".join(
        f", and {each.label} has {each.tau:.2f}"
        for each in others
        if each.metric == _BEST_KNOWN and not each.setting
    )
    details = ["A τ of 1 would rank every translation as the experts do, and 0 is guessing."]
    if level := [each.label for each in others if each.high is not None and each.high >= best.tau]:
        details.append(f"The 95% intervals of {listed(level, most=4)} reach the leader's figure.")
    return [f"{opening}, with Kendall τ {best.tau:.2f}{beside}.", " ".join(details)]


def saved_notes() -> list[str]:
    """What the figures are, who measured them, and whose ratings they rest on."""
    origin = (
        f"Saved figures, on {_rated_set().description}; github.com/{TED.repository}, {TED.licence}. "
        "Measured with ScoreLens's benchmarks/correlations.py, output by output."
    )
    if any(each.low is None for each in saved_figures()):
        origin += " Figures with no interval are from a full run of it that kept none."
    return [origin]


def saved_sheet() -> Sheet:
    rows: list[list[Value]] = [
        [each.label, "yes" if each.needs_model else "no", each.tau, _interval(each)]
        for each in saved_figures()
    ]
    headings = [Heading("Metric"), Heading("Uses a model"), Heading("Kendall", "number"), INTERVAL]
    return Sheet("Agreement with the TED experts", headings, rows, saved_notes())


def _interval(figure: Figure) -> Interval | None:
    if figure.low is None or figure.high is None:
        return None
    return Interval(figure.low, figure.high, "z.2f")


def _rated_set() -> RatedSet:
    return next(each for each in rated_sets() if each.name == TED.id)
