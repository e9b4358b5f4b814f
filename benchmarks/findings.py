"""Measures each kind of finding on public data, and prints the tables of docs/benchmarks.md.

python -m benchmarks.findings [--no-model] [--save]      --save renews the figures in the Guide
"""

import argparse
import json
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from metrics import Corpus
from metrics.core.arrays import Flags
from metrics.findings.figures import FIGURES_FILE
from metrics.findings.findings import Findings
from metrics.findings.registry import default_kinds
from metrics.findings.search import find

from . import finding_data as data
from .measuring import public_corpus

ANY = "any"  # of the kinds that need no model
_TED_REFERENCES = "human translations of TED, each checked against a second"


class Figure(NamedTuple):
    kind: str
    verb: str  # "Finds" for faults, and "Flags" for all else
    outputs: str
    flags: Flags
    held_out: Flags | None = None

    def sentence(self) -> str:
        return f"{self.verb} {share(self.flags)} of {len(self.flags):,} {self.outputs}."

    def row(self) -> str:
        held_out = "" if self.held_out is None else share(self.flags[self.held_out])
        cells = self.kind, f"{len(self.flags):,} {self.outputs}", share(self.flags), held_out
        return f"| {' | '.join(cells)} |"


def share(flags: Flags) -> str:
    return f"{flags.mean():.1%}" if flags.any() else "none"


def flags_of(findings: Findings, kind: str) -> Flags:
    return findings.flags(None if kind == ANY else kind).ravel()


def rule_figures() -> Iterator[Figure]:
    for kind, outputs in data.RULE_CHANGES.items():
        corpus = data.demetr(kind)
        flags = flags_of(find(corpus, kind), kind)
        yield Figure(kind, "Finds", f"{outputs} in DEMETR", flags, data.held_out(corpus))
    for kind, (outputs, corpus) in data.scripted_faults().items():
        yield Figure(kind, "Finds", outputs, flags_of(find(corpus, kind), kind))
    correct, ted = find(data.demetr()), find(data.ted_references())
    odd = data.held_out(correct.corpus)
    for kind in (ANY, *default_kinds()):
        yield Figure(kind, "Flags", "correct translations in DEMETR", flags_of(correct, kind), odd)
        yield Figure(kind, "Flags", _TED_REFERENCES, flags_of(ted, kind))
    for change in data.HARMLESS_CHANGES:
        added = flags_of(find(data.demetr(change)), ANY) & ~flags_of(correct, ANY)
        yield Figure(ANY, "Flags", f"correct translations just for being {change}", added, odd)


def model_figures() -> Iterator[Figure]:
    kind = "contradiction"
    for verb, outputs, corpus in [
        ("Finds", "antonyms in DEMETR", data.demetr("antonym")),
        ("Flags", "correct translations in DEMETR", data.demetr()),
    ]:
        yield Figure(kind, verb, outputs, flags_of(find(corpus, kind), kind), data.held_out(corpus))
    flags = flags_of(find(data.ted_references(), kind), kind)
    yield Figure(kind, "Flags", _TED_REFERENCES, flags)

    kind, qags = "unsupported", public_corpus("qags-cnndm")
    flags, supported = flags_of(find(qags, kind), kind), data.qags_support(qags)
    odd = np.arange(len(qags)) % 2 == 1
    unsupported = "sentences of summaries that QAGS's crowd workers found unsupported"
    yield Figure(kind, "Finds", unsupported, flags[~supported], odd[~supported])
    yield Figure(kind, "Flags", "that they found supported", flags[supported], odd[supported])


def major_errors(corpus: Corpus, kinds: str | None = None) -> dict[str, str]:
    """By kind: how many TED outputs it flags, and how many of those hold a major error."""
    major, findings = data.ted_major_errors(corpus).ravel(), find(corpus, kinds)
    flags = {kind: flags_of(findings, kind) for kind in findings.kinds}
    if kinds is None:
        flags[ANY] = flags_of(findings, ANY)
    return {
        kind: f"Flags {flagged.sum():,} of {len(flagged):,} outputs of TED's systems. Professional "
        f"translators marked a major error in {major[flagged].mean():.0%} of those, and in "
        f"{major[~flagged].mean():.0%} of the rest."
        for kind, flagged in flags.items()
        if flagged.any()
    }


def wrong_answers() -> dict[str, str]:
    """By kind: how many answers of EVOUNA it flags, and how many of those people marked wrong."""
    corpus = public_corpus("evouna-nq")
    wrong, findings = data.evouna_wrong(corpus).ravel(), find(corpus)
    sentences = {}
    for kind in (ANY, *findings.kinds):
        flagged = flags_of(findings, kind)
        answers = f"of {len(wrong):,} answers to Natural Questions in EVOUNA."
        if flagged.any():
            sentences[kind] = (
                f"Flags {flagged.sum():,} {answers} People marked {wrong[flagged].sum():,} of those "
                f"wrong ({wrong[flagged].mean():.0%}), and {wrong.mean():.0%} of all."
            )
        else:
            sentences[kind] = f"Flags none {answers}"
    return sentences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-model", action="store_true", help="takes seconds, not minutes")
    parser.add_argument("--save", action="store_true")
    arguments = parser.parse_args()

    figures = list(rule_figures())
    if not arguments.no_model:
        figures += model_figures()
    sentences: dict[str, list[str]] = {}
    print("| Kind | Outputs | Flagged | In the held-out half |\n|---|---|--:|--:|")
    for figure in figures:
        print(figure.row(), flush=True)
        sentences.setdefault(figure.kind, []).append(figure.sentence())
    errors = major_errors(data.ted())
    if not arguments.no_model:
        errors |= major_errors(data.ted(every=5), "contradiction")
    for kind, sentence in [*errors.items(), *wrong_answers().items()]:
        print(f"{kind}: {sentence}")
        sentences[kind].append(sentence)
    if arguments.save:
        saved = json.loads(FIGURES_FILE.read_text("utf-8"))  # has any kind that was not measured
        FIGURES_FILE.write_text(json.dumps(saved | sentences, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
