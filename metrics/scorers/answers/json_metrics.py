"""Whether an output is JSON, and how many of the reference's fields it has right."""

import json
from dataclasses import dataclass
from itertools import chain

import numpy as np

from ...core.arrays import Flags
from ...core.batch import Batch
from ...core.corpus import Corpus
from ...core.errors import NoScore
from ...core.evidence import TableView, Working
from ...core.metric import Card, Metric, Rows
from ...core.options import option
from . import FAMILY
from .json_parsing import (
    Json,
    Leaves,
    encodable,
    equal_paths,
    leaves_of,
    parse_json,
    parse_json_leniently,
    path_text,
)
from .shapes import attempts_json, expects_json, looks_like_json

_FENCED = "The JSON is in a code fence, which counts as invalid unless the option `fenced` is on."
_NO_FIELDS_TO_MATCH = "The references are not JSON objects or arrays."


@dataclass(frozen=True)
class _JsonMetric(Metric):
    fenced: bool = option(False, "Read JSON in a Markdown code fence")

    @property
    def variants(self) -> list[str]:
        return ["fences allowed"] if self.fenced else []

    def _parsed(self, output: str) -> Json:
        return parse_json_leniently(output) if self.fenced else parse_json(output)

    def _fails_for_its_fence(self, output: str) -> bool:
        if self.fenced or "```" not in output:
            return False
        return bool(parse_json(output).error) and not parse_json_leniently(output).error

    def _fence_note(self, batch: Batch) -> dict[str, Flags]:
        flags = [self._fails_for_its_fence(batch.texts[ours]) for ours, _ in batch.candidates()]
        return {_FENCED: np.array(flags)}

    def _why_invalid(self, output: str) -> str:
        if self._fails_for_its_fence(output):
            return _FENCED
        error = self._parsed(output).error
        return f"The candidate is not JSON: {error}." if error else ""


@dataclass(frozen=True)
class JsonValid(_JsonMetric):
    card = Card(
        id="json-valid",
        name="Valid JSON",
        family=FAMILY,
        idea="The share of candidates that parse as JSON from their first character to their last.",
        formula="candidates that parse / candidates",
        blind_spots="The contents are not read: {} and 42 are valid.",
        citation="RFC 8259",
        held_to="worked examples",
        departures="NaN and Infinity, which Python's parser accepts, are invalid.",
        needs_references=False,
    )

    def suits(self, corpus: Corpus) -> bool:
        return expects_json(corpus) or attempts_json(corpus)

    @property
    def has_reusable_rows(self) -> bool:
        return False  # whether there is a score depends on every system

    def rows(self, batch: Batch) -> Rows:
        texts = chain(*batch.corpus.reference_sets, *batch.corpus.systems.values())
        if not any(map(looks_like_json, texts)):
            raise NoScore("No reference or output looks like a JSON object or array.")
        valid = [not self._parsed(batch.texts[ours]).error for ours, _ in batch.candidates()]
        return Rows(np.array(valid, dtype=float)[:, None], self._fence_note(batch))

    def working(self, output: Batch) -> Working:
        working = Working(reason=self._why_invalid(output.texts[-1]))
        working.step(self.label, not working.reason)
        return working


@dataclass(frozen=True)
class JsonFields(_JsonMetric):
    card = Card(
        id="json-fields",
        name="JSON fields",
        family=FAMILY,
        idea="The share of the reference's leaves, such as order.items[0].count, that have an "
        "equal value in the candidate. Invalid JSON gets 0. The order of keys is free.",
        formula="equal leaves / leaves of the reference",
        blind_spots="Extra fields cost nothing, arrays are compared place by place, and a string "
        "must be equal to the letter.",
        citation="RFC 8259",
        held_to="worked examples",
        not_in_pool="an answer is right only for its own question",
        needs_only_texts=True,
    )

    def suits(self, corpus: Corpus) -> bool:
        return expects_json(corpus)

    def rows(self, batch: Batch) -> Rows:
        expected = {at: _expected_leaves(batch.texts[at]) for at in batch.layout.references}
        shares, expects_none = [], []
        for ours, theirs in batch.candidates():
            usable = [expected[at] for at in theirs if expected[at]]
            given = self._given_leaves(batch.texts[ours]) if usable else {}
            shares.append(max((_share_equal(given, each) for each in usable), default=0.0))
            expects_none.append(not usable)
        left_out = {_NO_FIELDS_TO_MATCH: np.array(expects_none)}
        return Rows(np.array(shares)[:, None], self._fence_note(batch), left_out)

    def working(self, output: Batch) -> Working:
        *references, candidate = output.texts
        given = self._given_leaves(candidate)
        usable = filter(None, map(_expected_leaves, references))
        expected = max(usable, key=lambda each: _share_equal(given, each))
        equal = equal_paths(given, expected)
        rows = [
            [
                path_text(path),
                _value_text(value),
                _value_text(given[path]) if path in given else "missing",
                "yes" if path in equal else "no",
            ]
            for path, value in expected.items()
        ]
        table = TableView(["Field", "Reference", "Candidate", "Equal"], rows)
        working = Working([table], reason=self._why_invalid(candidate))
        working.share(self.label, len(equal), len(expected))
        return working

    def _given_leaves(self, output: str) -> Leaves:
        parsed = self._parsed(output)
        return {} if parsed.error else leaves_of(parsed.value)


def _expected_leaves(reference: str) -> Leaves:
    if "{" not in reference and "[" not in reference:  # spares prose the parser
        return {}
    parsed = parse_json_leniently(reference)
    return leaves_of(parsed.value) if parsed.has_fields else {}


def _share_equal(given: Leaves, expected: Leaves) -> float:
    return len(equal_paths(given, expected)) / len(expected)


def _value_text(value: object) -> str:
    if isinstance(value, str | bool) or value is None:
        return encodable(json.dumps(value, ensure_ascii=False))
    return str(value)
