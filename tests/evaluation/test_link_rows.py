"""Long linked texts are drawn a sentence at a time, and lose nothing by it."""

import html
import json
import random
import re

import pytest

from metrics import Corpus
from metrics.core.batch import Batch
from metrics.reports.link_rows import rows_of
from metrics.reports.links import links_html
from metrics.scorers.registry import configure

STORM = "The storm closed the old harbour on Friday."
FERRIES = "Ferries will run again from Monday morning."


def view_of(metric, candidate, reference):
    corpus = Corpus({"a": [candidate]}, [reference])
    fitted = configure(metric)[0].fitted_to(corpus)
    return fitted.working(Batch.of_output(corpus, "a", 0)).views[0]


def stretch(text, spans, units):
    return text[spans[units[0]][0] : spans[units[-1]][1]] if units else ""


@pytest.mark.parametrize("metric", ["meteor", "ter"])
def test_each_sentence_stands_above_its_counterpart(metric):
    candidate, reference = f"{FERRIES} {STORM}", f"{STORM} {FERRIES}"
    view = view_of(metric, candidate, reference)
    assert [
        (
            stretch(candidate, view.candidate_spans, here),
            stretch(reference, view.reference_spans, there),
        )
        for here, there in rows_of(view, candidate, reference)
    ] == [(FERRIES, FERRIES), (STORM, STORM)]


@pytest.mark.parametrize("metric", ["meteor", "ter", "wer", "rougeL"])
def test_rows_are_narrow_and_keep_every_word_and_link(metric):
    rng, words = random.Random(3), "the ferry kite <b> leaves flew at noon. over wall, 船".split()
    for _ in range(15):
        candidate, reference = (" ".join(rng.choices(words, k=rng.randint(1, 70))) for _ in "ab")
        view = view_of(metric, candidate, reference)
        rows = rows_of(view, candidate, reference)
        assert sorted(unit for row in rows for unit in row.candidate) == list(
            range(len(view.candidate_spans))
        )
        drawn = links_html(view, [reference, candidate], "")
        for side, text in (("candidate", candidate), ("reference", reference)):
            lines = re.findall(f'data-side="{side}">(.*?)</p>', drawn)
            shown = [html.unescape(re.sub("<em.*</em>|<[^>]*>", "", line)) for line in lines]
            assert sorted("".join(shown)) == sorted(text)
            assert max(map(len, shown)) <= 80
        with_lines = sum(
            len(json.loads(html.unescape(each))) for each in re.findall('data-links="(.*?)"', drawn)
        )
        assert with_lines + drawn.count("data-row=") / 2 == len(view.links)
