"""Findings as tables, and as JSON."""

from ..core.wording import shortened
from ..findings.findings import Findings
from ..findings.model import Finding
from .formats import Json
from .sheet import Heading, Sheet, Value

CAUTION = "A finding is a difference worth a look. An output with none can still be wrong."


def _text_of(findings: Findings, finding: Finding) -> str | None:
    """Return the part of the output that a finding is about, or None if it is about an omission."""
    if finding.span is None:
        return None
    output = list(findings.corpus.systems.values())[finding.system][finding.segment]
    return output[finding.span[0] : finding.span[1]]


def findings_sheet(findings: Findings, most_characters: int | None = None) -> Sheet:
    """List the findings, system by system. `most_characters` shortens the marked text."""
    corpus, names = findings.corpus, list(findings.corpus.systems)
    rows: list[list[Value]] = []
    for each in sorted(findings.items, key=lambda finding: finding.system):
        text = _text_of(findings, each)
        if text and most_characters:
            text = shortened(text, most_characters)
        rows.append([names[each.system], corpus.ids[each.segment], each.kind, text, each.message])
    headings = [Heading(name) for name in ("System", "Segment", "Kind", "Text", "Message")]
    return Sheet("Findings", headings, rows)


def counts_sheet(findings: Findings) -> Sheet:
    """Count each system's outputs with a finding: of any kind, and of each kind that occurs."""
    occurring = [kind for kind in findings.kinds if findings.flags(kind).any()]
    flagged = findings.flags().sum(axis=1).tolist()
    rows: list[list[Value]] = []
    for system, name in enumerate(findings.corpus.systems):
        counts = findings.counts(system)
        rows.append([name, len(findings.corpus), flagged[system], *map(counts.get, occurring)])
    figures = [Heading(name, "count") for name in ("Outputs", "With findings", *occurring)]
    notes = [*findings.notes, CAUTION]
    return Sheet("Outputs with findings", [Heading("System"), *figures], rows, notes)


def findings_json(findings: Findings) -> Json:
    """Return the JSON of `scorelens findings`."""
    names = list(findings.corpus.systems)
    systems: dict[str, list[Json]] = {name: [] for name in names}
    for each in findings.items:
        systems[names[each.system]].append(
            {
                "id": findings.corpus.ids[each.segment],
                "kind": each.kind,
                "span": list(each.span) if each.span else None,
                "text": _text_of(findings, each),
                "message": each.message,
            }
        )
    return {
        "version": 1,
        "segments": len(findings.corpus),
        "kinds": list(findings.kinds),
        "notes": findings.notes,
        "systems": systems,
    }
