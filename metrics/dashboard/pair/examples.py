"""What a page's editor can start from: bundled examples, failure cases and segments of a corpus."""

import json
from dataclasses import dataclass, field
from functools import cache
from string import ascii_uppercase

from ... import Corpus
from ...core.corpus import Unit
from ...core.options import Value
from ...lab.cases import FailureCase, bundled_cases
from ...reading.samples import SAMPLES_FOLDER

CANDIDATE_NAMES = ascii_uppercase[:12]
FROM_CORPUS, FROM_LINK = "corpus", "link"  # ids


@dataclass(frozen=True)
class Example:
    id: str
    title: str
    references: list[str]
    candidates: list[str]
    note: str = ""
    settings: dict[str, Value] = field(default_factory=dict)
    source: str = ""
    units: tuple[Unit, ...] = ()
    phenomenon: str = ""  # of a failure case
    credit: str = ""  # whose text it is, if it is not model-written

    def is_same_as(self, other: "Example") -> bool:
        """Compare the texts as well as the id, which a user's own case keeps when it is edited."""
        fields = ("id", "references", "candidates", "source", "phenomenon")
        return all(getattr(self, name) == getattr(other, name) for name in fields)


@cache
def examples(page: str) -> dict[str, Example]:
    """A page's bundled examples. The lecture can show those of both Compare and Failure cases."""
    if page == "lecture":
        return examples("failures") | examples("compare")
    entries = json.loads((SAMPLES_FOLDER / "examples.json").read_text("utf-8"))[page]
    return {entry["id"]: Example(**entry) for entry in entries}


def case_as_example(case: FailureCase) -> Example:
    note = "A model-written case of the suite." if case in bundled_cases() else "Your own case."
    title = f"Case: {case.phenomenon}"
    return Example(
        case.id,
        title,
        [case.reference],
        [case.good, case.bad],
        note,
        source=case.source,
        phenomenon=case.phenomenon,
    )


@cache
def addressable(page: str) -> dict[str, Example]:
    """The examples that an address can name."""
    suite = bundled_cases() if page == "failures" else ()
    return examples(page) | {case.id: case_as_example(case) for case in suite}


def segment_as_example(
    corpus: Corpus, segment: int, systems: list[str], settings: dict[str, Value]
) -> Example:
    chosen = systems[: len(CANDIDATE_NAMES)]
    key = "; ".join(
        f"{letter} is {name}" for letter, name in zip(CANDIDATE_NAMES, chosen, strict=False)
    )
    return Example(
        FROM_CORPUS,
        "A segment of the corpus",
        list(corpus.references[segment][:50]) or [""],
        [corpus.systems[name][segment] for name in chosen],
        f"Segment {corpus.ids[segment]} of the corpus: {key}.",
        settings=dict(settings),
        source=corpus.sources[segment] if corpus.sources else "",
        units=corpus.units[segment] if corpus.units else (),
    )
