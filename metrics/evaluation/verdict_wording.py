"""The verdict's sentences. Each claims only what its metrics can show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..core.corpus import Corpus
from ..core.measurement import Measurement
from ..core.metric import Metric
from ..core.wording import counted, distinct_labels, listed, quoted
from ..findings.findings import Findings
from .headline import question_of
from .plan import Question
from .significance import SIGNIFICANT
from .standing import SMALLEST_GAP, MetricTest, Outcome, Say, Standing, is_big_enough

_LONGEST_NAME = 40
_FEWEST_SEGMENTS = 7  # with fewer, no test can reach significance
_METRICS_NAMED = 2
_SYSTEMS_NAMED = 3
_SYSTEMS_RANKED = 5


@dataclass(frozen=True)
class VerdictContext:
    """What all the sentences of one verdict share."""

    findings: Findings
    voting: Sequence[Measurement]
    baseline: int
    size: int  # the segments that are judged
    meaning_is_unchecked: bool
    why_unscored: str  # where no metric has a vote
    resample_by: str
    groups: int  # of that tag, or the questions if they have samples

    @property
    def counts_right_answers(self) -> bool:
        return [each.metric.card.id for each in self.voting] == ["correct"]

    @property
    def too_few(self) -> str:
        """A clause if there is so little data that no test can reach significance."""
        corpus = self.findings.corpus
        tests = 2 * (1 if corpus.runs else len(corpus.systems) - 1)  # a metric and the findings
        if self.groups and tests * 2.0 ** (1 - self.groups) >= SIGNIFICANT:
            groups = f"groups by {quoted(self.resample_by)}" if self.resample_by else "questions"
            return f"; a test needs more than these {self.groups} {groups}"
        if self.size < _FEWEST_SEGMENTS:
            return f"; a test needs more than {counted(self.size, 'segment')}"
        return ""

    def name(self, system: int) -> str:
        return system_name(self.findings.corpus, system)


def system_name(corpus: Corpus, system: int) -> str:
    return quoted(distinct_labels(list(corpus.systems), _LONGEST_NAME)[system], 200)


def on_its_own(setting: VerdictContext, system: int) -> str:
    """A system's scores and findings, where there is nothing to set it against."""
    if setting.counts_right_answers:
        share = percent(setting.voting[0].scores[system])
        return f"{setting.name(system)} answers {share} right."
    scores = [
        f"{_score(each, system)} on {each.metric.label}" for each in setting.voting[:_METRICS_NAMED]
    ]
    sentence = setting.name(system)
    sentence += f" scores {listed(scores)}" if scores else f" {_unscored(setting)}"
    if setting.findings.kinds:
        flagged = int(setting.findings.flags()[system].sum())
        sentence += f", and {_with_findings(flagged, setting.size)}"
    return sentence + "."


def against_baseline(setting: VerdictContext, system: int, standing: Standing) -> str:
    """Words one system's verdict: what the metrics show, the findings, then the claim's limits."""
    wins = [test for test in standing.clear_metrics if test.favours_system]
    losses = [test for test in standing.clear_metrics if not test.favours_system]
    if setting.counts_right_answers:
        claim = _on_right_answers(setting, standing)
    elif wins or losses:
        claim = " but ".join(_claims(tests) for tests in (wins, losses) if tests)
    elif standing.metrics:
        claim = _no_clear_gap(standing)
    else:
        claim = _unscored(setting)
    sentence = f"{setting.name(system)} {claim}"
    if not setting.counts_right_answers:
        sentence += _findings_clause(setting, standing)
    if standing.outcome == Outcome.UNCLEAR:
        sentence += setting.too_few
    elif setting.meaning_is_unchecked and _rests_on_wording(standing):
        sentence += "; meaning is unchecked"
    return sentence + "."


def of_many(
    setting: VerdictContext,
    standings: Mapping[int, Standing],
    ranking: Sequence[int],
    clear_steps: Sequence[bool],
) -> str:
    """Ranks the systems, and names any that score higher yet have more findings."""
    if not setting.voting:
        return _by_findings(setting, standings)
    lead = setting.voting[0]
    scores = [
        percent(lead.scores[at])
        if setting.counts_right_answers
        else _score(lead, at).removesuffix(" points")
        for at in ranking
    ]
    names = list(map(setting.name, ranking))
    sentence = ranking_sentence(_ranked_by(setting), names, scores, clear_steps, setting.too_few)
    if doubtful := [at for at, each in standings.items() if _gains_with_more_findings(each)]:
        who = listed(map(setting.name, doubtful), _SYSTEMS_NAMED)
        verbs = ("scores", "has") if len(doubtful) == 1 else ("score", "have")
        sentence += (
            f" {who} {verbs[0]} higher than {setting.name(setting.baseline)} but {verbs[1]} more "
            "outputs with findings."
        )
    return sentence


def ranking_sentence(
    opening: str,
    names: Sequence[str],
    scores: Sequence[str],
    clear_steps: Sequence[bool],
    too_few: str = "",
) -> str:
    """Lists the best systems, and says of each if it cannot be told from the next."""
    has_a_clear_step = any(clear_steps[:_SYSTEMS_RANKED])
    places = []
    for at, name in enumerate(names[:_SYSTEMS_RANKED]):
        is_tied = has_a_clear_step and at < len(clear_steps) and not clear_steps[at]
        places.append(
            f"{name} {scores[at]}" + (f", not separable from {names[at + 1]}" if is_tied else "")
        )
    if len(names) > _SYSTEMS_RANKED:
        places.append(f"then {len(names) - _SYSTEMS_RANKED} more")
    sentence = f"{opening}: {'; '.join(places)}."
    return (
        sentence
        if has_a_clear_step
        else f"{sentence} None of these is separable from the next{too_few}."
    )


def _ranked_by(setting: VerdictContext) -> str:
    metric = setting.voting[0].metric
    if setting.counts_right_answers:
        return "Right answers"
    if question_of(metric) != Question.WORDING:
        return f"By {metric.label}, best first"
    unchecked = "; meaning is unchecked" if setting.meaning_is_unchecked else ""
    unit = " points" if _score(setting.voting[0], 0).endswith(" points") else ""
    return f"Closest to the references' wording ({metric.label}{unit}{unchecked})"


def _by_findings(setting: VerdictContext, standings: Mapping[int, Standing]) -> str:
    """Lists the systems by their findings, where no metric has a vote."""
    if any(each.say == Say.NONE for each in standings.values()):
        return f"No system could be ranked: each {_unscored(setting)}."
    predicates = {
        Outcome.BETTER: "fewer outputs with findings",
        Outcome.WORSE: "more outputs with findings",
        Outcome.UNCLEAR: "no clear difference in findings",
    }
    clauses = []
    for outcome, predicate in predicates.items():
        if having := [at for at, each in standings.items() if each.outcome == outcome]:
            names = listed(map(setting.name, having), _SYSTEMS_NAMED)
            who = names if len(having) <= _SYSTEMS_NAMED else counted(len(having), "system")
            clauses.append(f"{who} {'shows' if len(having) == 1 else 'show'} {predicate}")
    return (
        f"Against the baseline {setting.name(setting.baseline)}: {'; '.join(clauses)}; "
        f"quality was not scored{_in_brackets(setting.why_unscored)}."
    )


def _on_right_answers(setting: VerdictContext, standing: Standing) -> str:
    (test,) = standing.metrics
    baseline = setting.name(setting.baseline)
    claim = f"shows no clear difference from {baseline} in right answers"
    if standing.clear_metrics:
        claim = f"is right {'more' if test.favours_system else 'less'} often than {baseline}"
    shares = f"{percent(test.score)} against {percent(test.score - test.gap)}"
    return f"{claim}: {shares} ({_gap_and_p(test)})"


def limit_of(standing: Standing) -> str:
    """What must follow "better" or "worse" where no measure of quality is behind it."""
    if standing.say == Say.DECIDE and standing.outcome != Outcome.UNCLEAR:
        return "on findings"
    return "in wording" if _rests_on_wording(standing) else ""


def _rests_on_wording(standing: Standing) -> bool:
    """Whether it is better or worse by overlap metrics alone."""
    is_one_sided = standing.outcome in (Outcome.BETTER, Outcome.WORSE)
    return is_one_sided and standing.is_clear_on_wording_alone


def _gains_with_more_findings(standing: Standing) -> bool:
    has_more = standing.findings.is_notable and not standing.findings.favours_system
    return (
        has_more
        and standing.say == Say.CONTRADICT
        and any(test.favours_system for test in standing.clear_metrics)
    )


def _claims(tests: Sequence[MetricTest]) -> str:
    """Words what clear tests on one side show, with one claim for each question."""
    is_ahead = tests[0].favours_system
    does = "does better" if is_ahead else "does worse"
    claims = []
    for question in Question:
        its_tests = [test for test in tests if test.question == question]
        if not its_tests:
            continue
        first = f"{its_tests[0].metric.label} {_gap(its_tests[0])}"
        if question == Question.WORDING:
            claims.append(f"is {_closeness(is_ahead)} ({first})")
        elif question == Question.MEANING:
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
    evidence = _gap_and_p(strongest)
    if strongest.p < SIGNIFICANT and not is_big_enough(strongest.metric, strongest.gap):
        evidence += f"; people seldom see a gap under {100 * SMALLEST_GAP:g} points"
    elif strongest.p < SIGNIFICANT:
        evidence += ", too weak for one of several tests"
    return f"shows no clear difference on {strongest.metric.label} ({evidence})"


def _findings_clause(setting: VerdictContext, standing: Standing) -> str:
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


def _unscored(setting: VerdictContext) -> str:
    return f"was not scored for quality{_in_brackets(setting.why_unscored)}"


def _in_brackets(text: str) -> str:
    return f" ({text})" if text else ""


def _score(measurement: Measurement, system: int) -> str:
    score = float(measurement.scores[system])
    return f"{'−' if score < 0 else ''}{_amount(measurement.metric, score)}"


def percent(share: float) -> str:
    return f"{share:z.1%}".replace(".0%", "%")


def _gap_and_p(test: MetricTest) -> str:
    if test.p >= 1:  # equal systems, or a single segment, which has no test
        return _gap(test)
    return f"{_gap(test)}, p {'< 0.001' if test.p < 0.0005 else f'= {test.p:.3f}'}"


def _gap(test: MetricTest) -> str:
    return f"{'−' if test.gap < 0 else '+'}{_amount(test.metric, test.gap)}"


def _amount(metric: Metric, value: float) -> str:
    """Formats a gap without its sign. A fraction is given in points out of 100."""
    size = abs(value)
    if metric.card.is_fraction:
        return f"{100 * size:.{2 if 0 < size < 0.001 else 1}f} points"
    return f"{size:,.0f}" if size >= 100 else f"{size:.3g}"
