"""Writes docs/reference.md from the code: python -m scripts.write_reference"""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from metrics.cli import build_parser
from metrics.core import limits
from metrics.core.options import written
from metrics.findings.registry import KINDS
from metrics.lab.cases import MOST_CASES
from metrics.labels.assembly import MOST_LABELS, MOST_VALUES
from metrics.labels.tagging import MOST_WORDS
from metrics.reading.layouts import LAYOUTS
from metrics.scorers import engine
from metrics.scorers.judge.asking import MOST_REQUESTS
from metrics.scorers.judge.metric import MOST_RUBRIC_CHARACTERS
from metrics.scorers.learned import entailment, transport
from metrics.scorers.overlap import meteor_alignment, ribes, rouge_skip, ter
from metrics.scorers.registry import METRICS
from metrics.store import allowance, score_cache

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"

_SHARED_BY = 4  # a flag that so many commands have is listed once
_INPUT_LIMITS = {
    "Bytes of a file, and of the text that gzip, XLSX, Parquet or `.eval` expands to": limits.FILE_BYTES,
    "Segments, or references in a pool": limits.SEGMENTS,
    "Systems": limits.SYSTEMS,
    "Runs of a history": limits.RUNS,
    "Files": limits.FILES,
    "Segments x systems, and a table's rows": limits.OUTPUTS,
    "References for one segment": limits.REFERENCES,
    "Characters in one text": limits.CHARACTERS,
    "A text file's lines": limits.LINES,
    "Columns": limits.COLUMNS,
    "Cells of a table, or values in JSON or Parquet": limits.CELLS,
    "JSON nesting": limits.JSON_DEPTH,
    "Different labels": MOST_LABELS,
    "Labelled items x (systems + 1)": MOST_VALUES,
    "Words for a tagger": MOST_WORDS,
    "Failure cases": MOST_CASES,
    "Requests to a judge in one run": MOST_REQUESTS,
    "Characters in your own rubric": MOST_RUBRIC_CHARACTERS,
}
_METRIC_LIMITS = {
    "TER: words": ter.MOST_TOKENS,
    "METEOR, `variant=paper`: possible links": meteor_alignment.MOST_POSSIBLE_LINKS,
    "METEOR, `variant=paper`: seconds of search": meteor_alignment.SOLVER_SECONDS,
    "WMD, MoverScore, Sentence Mover's: words or sentences": transport.MOST_UNITS,
    "ROUGE-S and -SU without a `gap`: words": rouge_skip.MOST_TOKENS,
    "RIBES: words": ribes.MOST_TOKENS,
    "Entailment against the source: pairs of sentences": entailment.MOST_SENTENCE_PAIRS,
    "In a pool, all but BLEU: pairs of output and reference": engine.MOST_POOL_PAIRS,
}

_DISK_LIMITS = {
    "The score cache: megabytes": score_cache.MOST_MEGABYTES,
    "A visitor's workspace: megabytes": allowance.VISITOR_MEGABYTES,
    "All visitors' workspaces: megabytes": allowance.ALL_VISITORS_MEGABYTES,
    "Days that a visitor's workspace outlasts their last visit": allowance.VISITOR_DAYS,
}

Flag = tuple[str, str]  # how it is written, and what it does


def reference() -> str:
    opening = "# Reference\n\n`python -m scripts.write_reference` writes this page from the code."
    return "\n\n".join([opening, *_commands(), *_metrics(), *_limits()]) + "\n"


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(
        f"| {' | '.join(c.replace('|', chr(92) + '|') for c in row)} |" for row in lines
    )


def _flags(parser: argparse.ArgumentParser) -> Iterator[Flag]:
    for action in parser._actions:
        if (
            action.dest == "help"
            or action.nargs == argparse.PARSER
            or action.help == argparse.SUPPRESS
        ):
            continue
        value = action.metavar or action.dest.upper()
        if action.choices and not action.metavar:
            value = "|".join(map(str, action.choices))
        words = [", ".join(action.option_strings)]
        if action.nargs != 0:
            words.append(value if isinstance(value, str) else " ".join(value))
        yield f"`{' '.join(words).strip()}`", (action.help or "") % vars(action)


def _commands() -> Iterator[str]:
    parser = build_parser()
    commands: Any = next(a.choices for a in parser._actions if a.nargs == argparse.PARSER)
    flags = {name: list(_flags(command)) for name, command in commands.items()}
    users: dict[Flag, list[str]] = {}
    for name, its_flags in flags.items():
        for flag in its_flags:
            users.setdefault(flag, []).append(name)
    shared = {flag: names for flag, names in users.items() if len(names) >= _SHARED_BY}

    yield "## Commands"
    yield _table(["Command", "Does"], ([f"`{n}`", c.description] for n, c in commands.items()))
    yield "### With no command: the dashboard"
    yield _table(["Flag", "Does"], _flags(parser))
    for names in dict.fromkeys(map(tuple, shared.values())):
        yield f"### {'Every command' if len(names) == len(commands) else ', '.join(names)}"
        yield _table(["Flag", "Does"], (f for f, own in shared.items() if tuple(own) == names))
    for name, its_flags in flags.items():
        if own := [flag for flag in its_flags if flag not in shared]:
            yield f"### {name}"
            yield _table(["Flag", "Does"], own)


def _metrics() -> Iterator[str]:
    rows = []
    for name, kind in METRICS.items():
        card = kind.card
        options = (f"`{key}={written(each.default)}`" for key, each in kind.options().items())
        needs = {
            "references": card.needs_references,
            "sources": card.needs_sources,
            "a model": card.needs_model,
        }
        needed = ", ".join(what for what, is_needed in needs.items() if is_needed)
        rows.append([f"`{name}`", card.name, card.family, needed, ", ".join(options)])
    yield "## Metrics"
    yield "`scorelens metrics` describes each, with the values that its options take."
    yield _table(["Id", "Name", "Family", "Needs", "Options and their defaults"], rows)
    yield "## Kinds of finding"
    yield ", ".join(f"`{name}`" for name in KINDS) + ". [Findings](findings.md) describes them."
    yield "## Layouts"
    yield _table(["`--layout`", "Is"], ([f"`{n}`", each.title] for n, each in LAYOUTS.items()))


def _limits() -> Iterator[str]:
    yield "## Limits"
    yield "Input past a limit is refused."
    yield _table(["What", "Limit"], ([what, f"{n:,}"] for what, n in _INPUT_LIMITS.items()))
    yield "A segment that is too costly for one metric is left out of it for every system, with a note."
    yield _table(["What", "Limit"], ([what, f"{n:,}"] for what, n in _METRIC_LIMITS.items()))
    yield "[Saved work](saved-work.md) has limits on disk."
    yield _table(["What", "Limit"], ([what, f"{n:,}"] for what, n in _DISK_LIMITS.items()))


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
