"""Whether an answer ends on the right number, as GSM8K is scored."""

from dataclasses import dataclass

import numpy as np

from ...batch import Batch
from ...corpus.model import Corpus
from ...evidence import Link, LinkView, Working
from ...metric import Card, Metric, Rows
from . import FAMILY
from .parsing import last_number
from .shapes import expects_numbers

_NO_NUMBER_TO_MATCH = "The references have no number in digits."
_NO_NUMBER_GIVEN = "The candidate has no number in digits, which counts as wrong."


@dataclass(frozen=True)
class NumberMatch(Metric):
    card = Card(
        id="number-match",
        name="Number match",
        family=FAMILY,
        idea="The share of candidates whose last number equals a reference's last number.",
        formula="candidates that end on the right number / candidates",
        blind_spots="The reasoning and the unit are not read. A number after the answer hides "
        "it, 1/2 is read as 2, and numbers in words and decimal commas are not understood.",
        citation="Cobbe et al. 2021",
        held_to="the flexible-extract pattern of lm-evaluation-harness",
        departures="Numbers are compared by value, so 18.00 equals 18, and the hyphen in 3-5 is "
        "no minus sign.",
        not_in_pool="an answer is right only for its own question",
        needs_only_texts=True,
    )

    def suits(self, corpus: Corpus) -> bool:
        return expects_numbers(corpus)

    def rows(self, batch: Batch) -> Rows:
        numbers = [last_number(text) for text in batch.texts]
        matches, gives_none, expects_none = [], [], []
        for ours, theirs in batch.candidates():
            given = numbers[ours]
            expected = {number.value for at in theirs if (number := numbers[at])}
            matches.append(given is not None and given.value in expected)
            gives_none.append(given is None and bool(expected))
            expects_none.append(not expected)
        return Rows(
            np.array(matches, dtype=float)[:, None],
            notes={_NO_NUMBER_GIVEN: np.array(gives_none)},
            left_out={_NO_NUMBER_TO_MATCH: np.array(expects_none)},
        )

    def working(self, output: Batch) -> Working:
        *references, given = map(last_number, output.texts)
        expected = {at: number for at, number in enumerate(references) if number}
        equal = [at for at, number in expected.items() if given and number.value == given.value]
        shown = equal[0] if equal else min(expected)
        links = [Link(0, 0, "match" if equal else "substitute")] if given else []
        spans = [given.span] if given else []
        working = Working([LinkView(shown, spans, [expected[shown].span], links)])
        working.step(self.label, bool(equal))
        if not given:
            working.reason = _NO_NUMBER_GIVEN
        elif not equal:
            working.reason = f"The last number is {given.value}, not {expected[shown].value}."
        return working
