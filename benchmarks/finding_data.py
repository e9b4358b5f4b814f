"""The public data that findings are measured on."""

import csv
import json
from collections import Counter
from functools import cache
from typing import Any

import numpy as np

from metrics import Corpus
from metrics.core.arrays import Flags, seeded

from .measuring import DATA, public_corpus

# DEMETR's changes that have a kind of the same name.
RULE_CHANGES = {
    "number": "changed numbers",
    "negation": "changed negations",
    "name": "changed names",
    "repetition": "loops",
}
HARMLESS_CHANGES = ("tokenised", "lower-cased")


@cache
def demetr_items() -> list[dict[str, Any]]:
    with (DATA / "demetr" / "items.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def demetr(change: str | None = None) -> Corpus:
    """The translations with this change, or the correct ones. An id is the item's line, from 0."""
    items = {n: each for n, each in enumerate(demetr_items()) if change in (None, *each["changed"])}
    return Corpus(
        {"output": [each["changed"].get(change, each["correct"]) for each in items.values()]},
        [each["reference"] for each in items.values()],
        sources=[each["source"] for each in items.values()],
        ids=items,
    )


def held_out(corpus: Corpus) -> Flags:
    """DEMETR's odd lines. The rules, but for names, were developed on the even ones."""
    return np.array([int(each) % 2 == 1 for each in corpus.ids])


def scripted_faults() -> dict[str, tuple[str, Corpus]]:
    """By kind: faults that a script makes of DEMETR, for kinds that it has no change for."""
    correct, random = demetr(), seeded(0)
    cut = []
    for output in correct.systems["output"]:
        words = output.split()
        cut.append(" ".join(words[: random.integers(len(words) // 2, len(words))]))
    sources = list(correct.sources or ())
    # A neighbour's source is in another language, and yet no copy.
    outputs = {
        "truncated": ("DEMETR translations cut by a script, with no finish reason", cut),
        "language": ("DEMETR sentences in five other languages", sources[1:] + sources[:1]),
        "copied-source": ("DEMETR sources given as their own translation", sources),
    }
    return {
        kind: (name, Corpus({"output": texts}, correct.references, sources=sources))
        for kind, (name, texts) in outputs.items()
    }


def ted(every: int = 1) -> Corpus:
    """TED's systems, on every segment or on fewer."""
    whole = public_corpus("ted-zh-en-mqm")
    return Corpus(
        {name: outputs[::every] for name, outputs in whole.systems.items()},
        whole.references[::every],
        sources=(whole.sources or ())[::every],
        ids=whole.ids[::every],
    )


def ted_references() -> Corpus:
    """Each of TED's two references as an output, with the other as its reference."""
    talks = ted()
    first, second = zip(*talks.references, strict=True)
    return Corpus({"output": first + second}, second + first, sources=2 * (talks.sources or ()))


def ted_major_errors(corpus: Corpus) -> Flags:
    """Systems by segments: whether the translator who rated the output marked a major error."""
    path = next((DATA / "upstream" / "google").rglob("*ted_zhen.tsv"))
    with path.open(encoding="utf-8", newline="") as lines:
        marks = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    major = {(each["system"], each["seg_id"]) for each in marks if each["severity"] == "Major"}
    return np.array([[(name, each) in major for each in corpus.ids] for name in corpus.systems])


def evouna_wrong(corpus: Corpus) -> Flags:
    """Systems by segments: whether EVOUNA's annotators marked the answer wrong."""
    with (DATA / "evouna-nq" / "human.csv").open(encoding="utf-8", newline="") as lines:
        marks = {(each["system"], each["id"]): each["score"] for each in csv.DictReader(lines)}
    return np.array([[marks[name, each] == "0" for each in corpus.ids] for name in corpus.systems])


def qags_support(corpus: Corpus) -> Flags:
    """Whether at least two of the three crowd workers found each sentence supported."""
    votes: Counter[str] = Counter()
    with (DATA / "qags-cnndm" / "human.csv").open(encoding="utf-8", newline="") as lines:
        for vote in csv.DictReader(lines):
            votes[vote["id"]] += int(vote["score"])
    return np.array([votes[each] >= 2 for each in corpus.ids])
