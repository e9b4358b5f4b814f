import random
from dataclasses import dataclass, replace

import numpy as np
import pytest

from metrics import Corpus
from metrics.api.runs import scores
from metrics.api.runs.scores import SavedScores
from metrics.core.metric import Rows
from metrics.scorers.engine import measure
from metrics.scorers.overlap.exact import Exact
from metrics.scorers.registry import configure
from metrics.store.score_cache import saved_cache

WORDS = 'the a ferry kite leaves flew at noon over wall 12 {"a":1}'.split()


@dataclass(frozen=True)
class Fussy(Exact):
    """Leaves a segment out for all systems if one has an empty output."""

    card = replace(Exact.card, id="fussy")

    def rows(self, batch):
        is_empty = np.array([not batch.texts[ours] for ours, _ in batch.candidates()])
        return Rows(super().rows(batch).values, left_out={"An output is empty.": is_empty})


def saved(corpus, metrics):
    return SavedScores(corpus).measure(metrics)


@pytest.fixture
def scored(monkeypatch):
    """The systems of each call to the engine."""
    calls = []

    def watched(corpus, metrics):
        calls.append(list(corpus.systems))
        return measure(corpus, metrics)

    monkeypatch.setattr(scores, "measure", watched)
    return calls


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_after_any_changes_saved_scores_equal_fresh_ones(seed):
    rng = random.Random(seed)

    def texts():
        return [" ".join(rng.choices(WORDS, k=rng.randrange(8))) for _ in range(6)]

    pool, references, settings = [texts() for _ in range(4)], texts(), {}
    for _ in range(8):
        change = rng.random()
        references = texts() if change < 0.2 else references
        settings = {"bleu.order": rng.randint(1, 4)} if change > 0.7 else settings
        corpus = Corpus(
            dict(zip("abc", rng.sample(pool, rng.randint(1, 3)), strict=False)), references
        )
        metrics = [*configure(None, settings), Fussy()]
        ours, fresh = saved(corpus, metrics), measure(corpus, metrics)
        for name, each in fresh.items():
            assert (ours[name].reason, ours[name].corpus) == (each.reason, corpus), name
            if each.rows is None:
                continue
            assert ours[name].rows == pytest.approx(each.rows), name
            subset = each.scored_segments[:3]
            assert ours[name].rows_of(subset) == pytest.approx(each.rows_of(subset)), name
            for system in range(len(corpus.systems)):
                assert sorted(ours[name].notes_for(system)) == sorted(each.notes_for(system)), name


def test_only_an_added_system_is_scored(scored, monkeypatch):
    metrics, references = configure("bleu,nist,ter,self-bleu"), ["the ferry leaves", "a kite flew"]
    systems = {"monday": ["the ferry left", "a kite"]}
    saved(Corpus(systems, references), metrics)
    both = Corpus(systems | {"tuesday": ["a ferry leaves", "kite flew"]}, references)
    saved(both, metrics)
    saved(both, metrics)
    assert scored == [["monday"], ["tuesday"]]
    monkeypatch.setattr("metrics.scorers.cached_rows.code_digest", lambda: "corrected")
    saved(both, metrics)
    assert scored[2:] == [["monday", "tuesday"]]


def test_a_models_rows_are_kept_once_and_equal_fresh_ones(need_metric, monkeypatch):
    need_metric("bertscore")
    metrics = configure("bertscore,yisi", {"bertscore.idf": True})
    references, systems = ["the ferry leaves", "a kite flew"], {"a": ["the boat left", "a kite"]}
    saved(Corpus(systems, references), metrics)
    both = Corpus(systems | {"b": ["a ferry goes", "birds flew"]}, references)
    ours = saved(both, metrics)
    assert saved_cache().database.rows("SELECT count(*) FROM entries") == [(2 * 4,)]  # by output
    monkeypatch.setenv("SCORELENS_NO_SAVE", "1")
    for name, fresh in measure(both, metrics).items():
        assert ours[name].rows == pytest.approx(fresh.rows, abs=1e-5)
