"""Finds a corpus's findings and its verdict in the background, as the user has chosen them."""

import json
from dataclasses import dataclass
from functools import cached_property, partial

from metrics.evaluation.headline import headline_for
from metrics.evaluation.selections import Selection, selections
from metrics.evaluation.verdict import Verdict, verdict_on
from metrics.findings.findings import Findings
from metrics.findings.model import Finding
from metrics.findings.registry import model_kinds
from metrics.findings.search import find
from metrics.measurement import Measurement

from .. import jobs
from ..finding_choices import kinds_off
from ..loaded_corpus import SCORING, Loaded
from ..state import latest
from .focus import Bench
from .resampling import resampled_by
from .view import view


@dataclass(frozen=True, eq=False)
class Judged:
    verdict: Verdict
    findings: Findings  # those that count
    fine: Findings  # those that were marked as fine

    @cached_property
    def selections(self) -> dict[str, Selection]:
        return selections(self.verdict, self.findings)


def name_of(finding: Finding, findings: Findings) -> str:
    """What a finding is remembered by. It stays the same when systems or segments are added."""
    corpus = findings.corpus
    system, segment = list(corpus.systems)[finding.system], corpus.ids[finding.segment]
    return json.dumps([system, segment, finding.kind, finding.span, finding.message])


def headline_ids(bench: Bench) -> list[str]:
    """The user's choice, or else those that suit the data. Some may still be being scored."""
    wanted = {metric.card.id for metric in bench.source.metrics} | set(bench.measured)
    chosen = [name for name in view().headline if name in wanted]
    return chosen or [n for n in headline_for(bench.corpus, bench.scored).ids if n in wanted]


def has_verdict(source: Loaded) -> bool:
    return bool(_last_verdict(source))


def _last_verdict(source: Loaded) -> list[Judged]:
    return latest("last verdict", source, list)


def judged(bench: Bench) -> Judged | None:
    """None, with the progress shown, until there is a verdict. Then the last one, until the next."""
    last = _last_verdict(bench.source)
    found, ids = _all_findings(bench), headline_ids(bench)
    if found and all(name in bench.measured for name in ids):
        headline = tuple(bench.measured[name] for name in ids)
        asked = (
            found,
            headline,
            bench.source.baseline,
            frozenset(kinds_off()),
            view().fine,
            resampled_by(bench),
        )
        run = jobs.start("verdict", asked, partial(_judge, *asked), 1, ahead_of=SCORING)
        if run.result:
            last[:] = [run.result]
        else:
            jobs.show_progress("verdict", run, can_cancel=False)
    return last[0] if last else None


def _all_findings(bench: Bench) -> Findings | None:
    corpus = bench.corpus
    run = jobs.start("findings", corpus.fingerprint, partial(find, corpus), ahead_of=SCORING)
    if (by_rule := run.result) is None:
        jobs.show_progress("findings", run, can_cancel=False)
        return None
    if not view().checks_meaning:
        return by_rule
    work = partial(find, corpus, model_kinds())
    by_model = jobs.result_of("model findings", corpus.fingerprint, work)
    if by_model is None:
        return by_rule
    return latest("all findings", (by_rule, by_model), partial(by_rule.merged, by_model))


def _judge(
    found: Findings,
    headline: tuple[Measurement, ...],
    baseline: str,
    off: frozenset[str],
    fine_names: tuple[str, ...],
    resample_by: str,
) -> Judged:
    found, names = found.without(off), set(fine_names)
    fine = [each for each in found.items if name_of(each, found) in names] if names else []
    counted = found.without(fine=fine)
    return Judged(
        verdict_on(headline, counted, baseline, resample_by=resample_by),
        counted,
        found.without(fine=counted.items),
    )
