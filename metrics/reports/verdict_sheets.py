"""A verdict as tables, and as JSON."""

from dataclasses import asdict

from ..evaluation.groups import document_hint
from ..evaluation.significance import signature_of
from ..evaluation.verdict import Verdict
from ..findings.findings import Findings
from ..render.formats import Json
from ..render.sheet import Heading, Kind, Sheet, Value, kind_of
from .method_notes import AGAINST_BASELINE, grouping_note, method_notes
from .score_sheets import TEST_HEADINGS, reasons_and_notes, signatures


def verdict_sheet(verdict: Verdict) -> Sheet:
    """The verdicts, with a row for each system.

    The notes are the systems' sentences, where the opening sentence is not theirs.
    """
    headings = [
        Heading("System"),
        Heading("Verdict"),
        Heading("Improved", "count", "Segments that are better than the baseline's"),
        Heading("Regressed", "count", "Segments that are worse than the baseline's"),
        Heading("With findings", "count", "Outputs that have a finding of any kind"),
    ]
    rows: list[list[Value]] = []
    for each in verdict.systems:
        if each.outcome:
            changed = len(each.improved), len(each.regressed)
            rows.append([each.name, each.outcome.value, *changed, each.flagged])
        else:
            rows.append([each.name, "baseline", None, None, each.flagged])
    sentences = [each.sentence for each in verdict.systems if each.outcome]
    return Sheet("Verdicts", headings, rows, sentences if len(sentences) > 1 else [])


def headline_sheet(verdict: Verdict) -> Sheet:
    """Each headline metric's score, interval, gap and p, for each system."""
    rows: list[list[Value]] = []
    kinds: list[Kind] = []
    for measurement in verdict.measurements:
        metric = measurement.metric
        for system in verdict.systems:
            figures = system.metrics[metric.card.id]
            if figures.score is not None:
                low, high = figures.interval or (None, None)
                gap = figures.gap if system.outcome else None
                rows.append([metric.title, system.name, figures.score, low, high, gap, figures.p])
                kinds.append(kind_of(metric.card))
    headings = [Heading("Metric"), Heading("System"), *TEST_HEADINGS]
    notes = reasons_and_notes(verdict.measurements)
    comparisons = list(verdict.comparisons.values())
    notes += method_notes(comparisons, AGAINST_BASELINE, len(verdict.systems) - 1)
    notes += signatures(verdict.measurements, verdict.resample_by)
    return Sheet("Headline metrics", headings, rows, notes, row_kinds=kinds)


def grouping_notes(verdict: Verdict) -> list[str]:
    """Says what the verdict resampled by, unless that was single segments."""
    methods = [each.method for each in verdict.comparisons.values()]
    return grouping_note(max(methods, key=lambda method: method.groups)) if methods else []


def finding_counts_sheet(verdict: Verdict, findings: Findings) -> Sheet:
    """Counts of findings, with a row for each system and a column for each kind that occurs."""
    kinds = [k for k in findings.kinds if any(each.findings[k] for each in verdict.systems)]
    headings = [Heading("Outputs with findings"), *(Heading(kind, "count") for kind in kinds)]
    rows: list[list[Value]] = [
        [each.name, *(each.findings[kind] for kind in kinds)] for each in verdict.systems
    ]
    return Sheet("Findings", headings, rows)


def verdict_json(verdict: Verdict, findings: Findings) -> Json:
    ids = findings.corpus.ids
    systems = {
        each.name: {
            "verdict": each.outcome,
            "sentence": each.sentence,
            "improved": len(each.improved),
            "regressed": len(each.regressed),
            "improved_ids": [ids[segment] for segment in each.improved],
            "regressed_ids": [ids[segment] for segment in each.regressed],
            "metrics": {name: asdict(figures) for name, figures in each.metrics.items()},
            "findings": dict(each.findings),
            "outputs_with_findings": each.flagged,
            "findings_p": each.findings_p,
        }
        for each in verdict.systems
    }
    grouping = grouping_notes(verdict)
    if not verdict.resample_by:
        grouping = document_hint(findings.corpus, "To allow for it, resample by that tag.")
    return {
        "version": 1,
        "baseline": verdict.systems[verdict.baseline].name,
        "sentence": verdict.sentence,
        "segments": len(ids),
        "meaning_unchecked": verdict.meaning_is_unchecked,
        "systems": systems,
        "resample_by": verdict.resample_by or None,
        "signatures": [
            signature_of(each, verdict.resample_by)
            for each in verdict.measurements
            if each.rows is not None
        ],
        "notes": reasons_and_notes(verdict.measurements) + findings.notes + grouping,
    }
