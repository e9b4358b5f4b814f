"""The host's and visitors' studies and units: sight, quota, expiry, damage and forgetting."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from metrics import Corpus, InputError, score_corpus
from metrics.core.corpus import Unit
from metrics.human import pyramid_edits as edits
from metrics.human import quota, store
from metrics.human.database import STUDIES
from metrics.human.keepers import HOST, forget, give_to_host
from metrics.human.pyramid_store import edit_pyramids, saved_pyramids
from metrics.human.study import design_study
from metrics.scorers.pyramid.method import Pyramid, Ticks

UNITS = Unit("A cat sat."), Unit("It was on a mat.")
OLD_CORPUS = Corpus({"a": ["one"], "b": ["two"]}, [["one"]], ids=["s7"])


def start(corpus, keeper, title="Trial"):
    return store.create_study(design_study(corpus, title, ["overall"], 4), keeper, corpus)


def edit(corpus, change, *arguments, keeper=HOST):
    edit_pyramids(keeper, corpus, {0: lambda pyramid: change(pyramid, *arguments)})


def tick_the_first_unit(corpus, keeper=HOST):
    edit(corpus, edits.with_edited_units, (), UNITS, keeper=keeper)
    edit(corpus, edits.ticked, "good", "A cat sat.", True, keeper=keeper)


def ticks_in(corpus, keeper=HOST):
    ticks = saved_pyramids(keeper, corpus)[0].ticks
    return {system: set(each.expressed) for system, each in ticks.items()}


def titles(keeper):
    return [study.design.title for study in store.seen_by(keeper)]


def run_sql(script):
    STUDIES.on_disk().path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(STUDIES.on_disk().path)) as db:
        db.executescript(script)


def test_only_visitors_work_expires(corpus, monkeypatch):
    run_sql((Path(__file__).parent / "studies_v1.sql").read_text())
    for keeper in (HOST, "ann"):
        start(corpus, keeper, keeper)
        tick_the_first_unit(corpus, keeper)
    store.claim_study(start(corpus, "bob", "adopted").owner_key, HOST)
    store.save_answers("come-in", "ann", {(1, 0): 2})
    edit(OLD_CORPUS, edits.with_others, "a", 1, keeper="teacher")
    assert (titles(HOST), titles("ann")) == (["adopted", "ann", "host", "Old"], ["ann"])

    monkeypatch.setattr(quota, "now", lambda: "9999")
    assert titles(HOST) == ["adopted", "host", "Old"]
    assert saved_pyramids("ann", corpus) == {}
    assert ticks_in(corpus) == {"good": {"A cat sat."}}
    assert ticks_in(OLD_CORPUS, "teacher") == {"a": {"It is one."}}


def test_format_1_becomes_the_hosts_in_every_browser():
    run_sql((Path(__file__).parent / "studies_v1.sql").read_text())
    give_to_host("teacher")
    assert [study.id for study in store.studies_of(HOST)] == ["0a1b2c"]
    assert ticks_in(OLD_CORPUS) == {"a": {"It is one."}}


def test_a_file_in_format_2_opens():
    run_sql((Path(__file__).parent / "studies_v2.sql").read_text())
    (study,) = store.studies_of(HOST)
    whole = store.corpus_of(study)
    assert (len(study.design.corpus), len(whole)) == (1, 2)
    assert store.answers_of(study.invitation, "pupil") == {(0, 0): 4}
    assert ticks_in(whole) == {"a": {"It is one."}}


@pytest.mark.parametrize("limit", ["STUDIES", "ALL_STUDIES", "STUDY_BYTES"])
def test_a_quota_stops_visitors_studies_and_not_the_hosts(corpus, monkeypatch, limit):
    start(corpus, "ann")
    monkeypatch.setattr(quota, limit, 1)
    with pytest.raises(InputError, match="visitor"):
        start(corpus, "ann", "Second")
    start(corpus, HOST, "Host's")
    assert titles(HOST) == ["Host's", "Trial"]


def test_a_quota_stops_visitors_answers_and_units(corpus, monkeypatch):
    monkeypatch.setattr(quota, "ANSWERS", 1)
    monkeypatch.setattr(quota, "UNIT_BYTES", 10)
    invitation = start(corpus, "ann").invitation
    store.save_answers(invitation, "bob", {(0, 0): 1})
    with pytest.raises(InputError, match="is full"):
        store.save_answers(invitation, "bob", {(1, 0): 1})
    with pytest.raises(InputError, match="content units"):
        tick_the_first_unit(corpus, "ann")
    assert (store.answers_of(invitation, "bob"), saved_pyramids("ann", corpus)) == ({(0, 0): 1}, {})
    tick_the_first_unit(corpus, HOST)


def test_forgetting_deletes_ones_own_and_nobody_elses(corpus):
    store.claim_study(start(corpus, HOST, "Shared").owner_key, "ann")
    start(corpus, "ann", "Ann's")
    start(corpus, "bob", "Bob's")
    tick_the_first_unit(corpus, "ann")
    forget("ann")
    assert (titles("ann"), titles(HOST)) == ([], ["Bob's", "Shared"])
    assert not any(
        text in STUDIES.on_disk().path.read_bytes() for text in (b"Ann's", b"A cat sat.")
    )
    forget(HOST)
    assert titles(HOST) == ["Bob's"]


@pytest.mark.parametrize(
    "damage", ["'{'", "'[]'", "CAST(x'ff' AS TEXT)", "json_set(design, '$.items[0][0]', 99)"]
)
def test_a_damaged_study_spoils_no_other(cli, corpus, damage):
    start(corpus, HOST, "Sound")
    broken = start(corpus, HOST, "Broken")
    run_sql(f"UPDATE studies SET design = {damage} WHERE title = 'Broken'")
    assert "Sound" in cli.text("studies")
    assert "damaged" in cli.refusal("studies", broken.id)
    store.delete_study(store.all_seen_by(HOST)[0])
    assert len(store.all_seen_by(HOST)) == 1


def test_a_study_keeps_the_corpus_that_diversity_depends_on(corpus):
    start(corpus, HOST)
    (study,) = store.studies_of(HOST)
    part, kept, whole = (
        score_corpus(each, "distinct,self-bleu,nist")
        for each in (study.design.corpus, store.corpus_of(study), corpus)
    )
    assert part != kept == whole


def test_ticks_follow_their_texts_into_another_corpus(corpus):
    tick_the_first_unit(corpus)
    grown = Corpus({**corpus.systems, "new": list("wxyz")}, corpus.references)
    assert ticks_in(grown) == {"good": {"A cat sat."}}
    replaced = Corpus({"good": list("wxyz")}, corpus.references)
    assert ticks_in(replaced) == {}
    edit(replaced, edits.with_others, "good", 1)
    assert ticks_in(corpus) == {"good": {"A cat sat."}}


def test_ticks_follow_a_renamed_system(corpus):
    tick_the_first_unit(corpus)
    renamed = Corpus({"t/good": corpus.systems["good"]}, corpus.references)
    names = {"good": "t/good", "t/good": "t/good"}
    assert saved_pyramids(HOST, renamed, names)[0].ticks["t/good"].expressed == {"A cat sat."}


@pytest.mark.parametrize(
    ("after", "ticked"),
    [
        (["Some feline rested.", "It was on a mat."], {"Some feline rested."}),
        (["New.", "It was on a mat.", "The cat sat."], {"The cat sat."}),
        (["It was on a mat.", "Nobody minded."], set()),
    ],
)
def test_a_reworded_unit_keeps_its_tick(corpus, after, ticked):
    tick_the_first_unit(corpus)
    edit(corpus, edits.with_edited_units, UNITS, list(map(Unit, after)))
    assert ticks_in(corpus) == {"good": ticked}


def test_an_upload_keeps_the_ticks_that_it_does_not_give(corpus):
    tick_the_first_unit(corpus)
    uploaded = Pyramid((*UNITS, Unit("More.")), {"poor": Ticks(frozenset(["More."]))})
    edit(corpus, edits.with_upload, uploaded)
    guessed = {"good": Ticks(automatic=frozenset(["A cat sat."]))}
    edit(corpus, edits.with_upload, replace(uploaded, ticks=guessed))
    assert ticks_in(corpus) == {"good": {"A cat sat."}, "poor": {"More."}}


def test_two_tabs_edits_of_the_same_units_both_stay(corpus):
    tick_the_first_unit(corpus)
    edit(corpus, edits.with_edited_units, UNITS, [Unit("The cat sat."), UNITS[1]])
    edit(corpus, edits.with_edited_units, UNITS, [*UNITS, Unit("More.")])
    texts = {unit.text for unit in saved_pyramids(HOST, corpus)[0].units}
    assert texts == {"The cat sat.", "It was on a mat.", "More."}
    assert ticks_in(corpus) == {"good": {"The cat sat."}}
