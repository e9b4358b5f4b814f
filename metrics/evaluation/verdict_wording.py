"""The verdict's sentences. Each claims only what its metrics can show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..findings.findings import Findings
from ..measurement import Measurement
from ..metric import Metric
from ..wording import counted, distinct_labels, listed, quoted
from .significance import SIGNIFICANT
from .standing import MetricTest, Outcome, Standing
from .witnesses import Witness

_LONGEST_NAME = 40
_FEWEST_SEGMENTS = 7  # with fewer, no single witness can reach significance
_METRICS_NAMED = 2
_SYSTEMS_NAMED = 3


@dataclass(frozen=True)
class Setting:
    """What all the sentences about one corpus share."""

    findings: Findings
    baseline: int
    meaning_is_unchecked: bool
    resample_by: str = ""
    groups: int = 0  # of that tag

    @property
    def size(self) -> int:
        return len(self.findings.corpus)

    @property
    def too_few_groups(self) -> str:
        """A clause if the groups are so few that no single witness can reach significance."""
        tests = 2 * (len(self.findings.corpus.systems) - 1)  # a metric and the findings for each
        if not self.groups or tests * 2.0 ** (1 - self.groups) < SIGNIFICANT:
            return ""
        return f"; a test needs more than these {self.groups} groups by {quoted(self.resample_by)}"

    def name(self, system: int) -> str:
        return quoted(
            distinct_labels(list(self.findings.corpus.systems), _LONGEST_NAME)[system], 200
        )


def on_its_own(setting: Setting, system: int, voting: Sequence[Measurement]) -> str:
    """A system's scores and findings, where there is nothing to set it against."""
    scores = [_score(each, system) for each in voting[:_METRICS_NAMED]]
    sentence = setting.name(system)
    sentence += f" scores {listed(scores)}" if scores else f" {_unscored(setting)}"
    if setting.findings.kinds:
        flagged = int(setting.findings.flags()[system].sum())
        sentence += f", and {_with_findings(flagged, setting.size)}"
    return sentence + "."


def against_baseline(setting: Setting, system: int, standing: Standing) -> str:
    """Words one system's verdict: what the metrics show, the findings, then the claim's limits."""
    wins = [test for test in standing.clear_metrics if test.favours_system]
    losses = [test for test in standing.clear_metrics if not test.favours_system]
    if wins or losses:
        claim = " but ".join(_claims(tests) for tests in (wins, losses) if tests)
    elif standing.metrics:
        claim = _no_clear_gap(standing)
    else:
        claim = _unscored(setting)
    sentence = f"{setting.name(system)} {claim}{_findings_clause(setting, standing)}"
    if standing.outcome == Outcome.UNCLEAR and setting.too_few_groups:
        sentence += setting.too_few_groups
    elif standing.outcome == Outcome.UNCLEAR and setting.size < _FEWEST_SEGMENTS:
        sentence += f"; a test needs more than {counted(setting.size, 'segment')}"
    elif setting.meaning_is_unchecked and rests_on_wording(standing):
        sentence += "; meaning is unchecked"
    return sentence + "."


def of_many(setting: Setting, standings: Mapping[int, Standing]) -> str:
    """Lists the systems by verdict, and names any that look better yet have more findings."""
    clauses = []
    for outcome in Outcome:
        having = {at: each for at, each in standings.items() if each.outcome == outcome}
        if having:
            names = listed(map(setting.name, having), _SYSTEMS_NAMED)
            who = names if len(having) <= _SYSTEMS_NAMED else counted(len(having), "system")
            clauses.append(f"{who} {_predicate(outcome, list(having.values()))}")
    sentence = f"Against the baseline {setting.name(setting.baseline)}: {'; '.join(clauses)}"
    doubtful = [at for at, each in standings.items() if _gains_with_more_findings(each)]
    if doubtful:
        names = listed(map(setting.name, doubtful), _SYSTEMS_NAMED)
        verbs = "scores higher but has" if len(doubtful) == 1 else "score higher but have"
        sentence += f"; {names} {verbs} more outputs with findings"
    if not any(each.metrics for each in standings.values()):
        sentence += f"; quality was not scored{_why_unscored(setting)}"
    elif setting.too_few_groups and all(s.outcome == Outcome.UNCLEAR for s in standings.values()):
        sentence += setting.too_few_groups
    elif setting.meaning_is_unchecked:
        sentence += "; meaning is unchecked"
    return sentence + "."


def _predicate(outcome: Outcome, standings: Sequence[Standing]) -> str:
    is_one = len(standings) == 1
    if outcome == Outcome.UNCLEAR:
        return "shows no clear difference" if is_one else "show no clear difference"
    verb = "is" if is_one else "are"
    if any(map(rests_on_wording, standings)):
        return f"{verb} {_closeness(outcome == Outcome.BETTER)}"
    return f"{verb} {outcome}"


def rests_on_wording(standing: Standing) -> bool:
    """Whether it is better or worse by overlap metrics alone."""
    is_one_sided = standing.outcome in (Outcome.BETTER, Outcome.WORSE)
    return is_one_sided and standing.is_clear_on_wording_alone and not standing.has_clear_findings


def _gains_with_more_findings(standing: Standing) -> bool:
    has_more = standing.findings.is_notable and not standing.findings.favours_system
    return has_more and any(test.favours_system for test in standing.clear_metrics)


def _claims(tests: Sequence[MetricTest]) -> str:
    """Words what clear tests on one side show, with one claim for each witness."""
    is_ahead = tests[0].favours_system
    does = "does better" if is_ahead else "does worse"
    claims = []
    for witness in Witness:
        its_tests = [test for test in tests if test.witness == witness]
        if not its_tests:
            continue
        first = f"{its_tests[0].metric.label} {_gap(its_tests[0])}"
        if witness == Witness.WORDING:
            claims.append(f"is {_closeness(is_ahead)} ({first})")
        elif witness == Witness.MEANING:
            claims.append(f"{does} on meaning ({first})")
        else:
            gaps = (
                f"{test.metric.label} by {_amount(test.metric, test.gap)}" for test in its_tests
            )
            claims.append(f"{does} on {listed(gaps)}")
    return listed(claims)


def _closeness(is_ahead: bool) -> str:
    return f"{'closer to' if is_ahead else 'further from'} the references' wording"


def _no_clear_gap(standing: Standing) -> str:
    strongest = min(standing.metrics, key=lambda test: test.p)
    evidence = _gap(strongest)
    if strongest.p < 1:  # a single segment has no test
        evidence += f", p = {strongest.p:.3f}"
    if strongest.p < SIGNIFICANT:
        evidence += ", too weak for one of several tests"
    return f"shows no clear difference on {strongest.metric.label} ({evidence})"


def _findings_clause(setting: Setting, standing: Standing) -> str:
    test, baseline = standing.findings, setting.name(setting.baseline)
    if not setting.findings.kinds:
        return f" when set against {baseline}"
    if not test.flagged and not test.flagged_in_baseline:
        return f", and neither it nor {baseline} has findings"
    theirs = f"{test.flagged_in_baseline:,}" if test.flagged_in_baseline else "none"
    counts = f"{_with_findings(test.flagged, setting.size)}, against {theirs} for {baseline}"
    if test.flagged == test.flagged_in_baseline:
        return f", and {counts}"
    sides = {each.favours_system for each in standing.clear_metrics}
    is_contrast = sides == {not test.favours_system} or (standing.has_clear_findings and not sides)
    caveat = "" if standing.has_clear_findings else " (a gap that could be chance)"
    return f", {'but' if is_contrast and standing.metrics else 'and'} {counts}{caveat}"


def _with_findings(flagged: int, outputs: int) -> str:
    if outputs == 1:
        return "its output has findings" if flagged else "its output has no findings"
    count = f"{flagged:,}" if flagged else "none"
    return f"{count} of its {outputs:,} outputs {'have' if flagged > 1 else 'has'} findings"


def _unscored(setting: Setting) -> str:
    return f"was not scored for quality{_why_unscored(setting)}"


def _why_unscored(setting: Setting) -> str:
    return "" if any(setting.findings.corpus.reference_sets) else " (there are no references)"


def _score(measurement: Measurement, system: int) -> str:
    metric, score = measurement.metric, float(measurement.scores[system])
    return f"{'−' if score < 0 else ''}{_amount(metric, score)} on {metric.label}"


def _gap(test: MetricTest) -> str:
    return f"{'−' if test.gap < 0 else '+'}{_amount(test.metric, test.gap)}"


def _amount(metric: Metric, value: float) -> str:
    """Formats a gap without its sign. A fraction is given in points out of 100."""
    size = abs(value)
    if metric.card.is_fraction:
        return f"{100 * size:.{2 if 0 < size < 0.001 else 1}f} points"
    return f"{size:,.0f}" if size >= 100 else f"{size:.3g}"
