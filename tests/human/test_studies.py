"""Studies: their design, who may do what, and that no acknowledged answer is lost."""

import os
import sqlite3
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from metrics import Corpus, InputError
from metrics.human import store
from metrics.human.database import STUDIES
from metrics.human.pyramid_store import saved_pyramids
from metrics.human.study import design_study
from metrics.scorers.pyramid.method import Pyramid, Ticks

LARGE = Corpus({name: [f"{name} {at}" for at in range(200)] for name in "abc"}, ["x"] * 200)
# Answers in ten threads without end, and prints each answer once it has been acknowledged.
BUSY_SERVER = """
import os, sys, threading
from metrics.human.store import save_answers
def rate(rater):
    for item in range(600):
        save_answers(sys.argv[1], f"rater {rater}", {(item, 0): 1 + (rater + item) % 5})
        os.write(1, f"{rater} {item}\\n".encode())
for rater in range(10):
    threading.Thread(target=rate, args=(rater,)).start()
"""


def start(corpus, size=8, **more):
    return store.create_study(design_study(corpus, "Trial", ["overall"], size, **more), "teacher")


@pytest.mark.parametrize("spread", [False, True])
@pytest.mark.parametrize("pairwise", [False, True])
def test_items_are_distinct_and_every_system_gets_its_share(pairwise, spread):
    items = design_study(LARGE, "t", ["overall"], 30, pairwise=pairwise, spread=spread).items
    assert len(set(items)) == 30
    assert list(Counter(item[1:] for item in items).values()) == [10] * 3
    assert len({item.segment for item in items}) == (30 if spread else 10)


def test_each_rater_has_an_order_and_sides_of_their_own():
    design = design_study(LARGE, "t", ["overall"], 60, pairwise=True)
    ann, bob = design.order_for("ann"), design.order_for("bob")
    assert ann == design.order_for("ann")
    assert [item for item, _ in ann] != [item for item, _ in bob]
    assert sorted(item for item, _ in ann) == list(range(60))
    assert 15 < sum(swapped for _, swapped in ann) < 45


@pytest.mark.parametrize(
    ("corpus", "dimensions", "cause"),
    [
        (LARGE, [" "], "from 1 to 12 dimensions"),
        (Corpus({"a": ["x"]}, ["x"]), ["overall"], "needs two systems"),
        (
            Corpus({"a": "x y".split(), "b": "x y".split()}, ["x", "y"], ids="77"),
            ["overall"],
            'the id "7"',
        ),
    ],
)
def test_a_study_that_cannot_work_is_refused(corpus, dimensions, cause):
    with pytest.raises(InputError, match=cause):
        design_study(corpus, "t", dimensions, 5, pairwise=True)


def test_only_the_owner_finds_a_study_and_an_invitation_is_no_key(corpus):
    study = start(corpus)
    store.save_answers(study.invitation, "pupil", {(0, 0): 3})
    assert store.studies_of("pupil") == []
    assert store.answers_of(study.invitation, "other pupil") == {}
    with pytest.raises(InputError, match="no study"):
        store.claim_study(study.invitation, "pupil")
    store.claim_study(study.owner_key, "laptop")
    assert [each.id for who in ("teacher", "laptop") for each in store.studies_of(who)] == [
        study.id
    ] * 2


def test_the_same_study_twice_is_one_until_it_has_answers(corpus):
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(start, [corpus, corpus])
    assert first.id == second.id
    store.save_answers(first.invitation, "pupil", {(0, 0): 3})
    assert start(corpus).id != first.id


def test_a_repeated_answer_counts_once_and_a_wrong_one_not_at_all(corpus):
    study = start(corpus)
    for value in (2, 2, 5):
        store.save_answers(study.invitation, "pupil", {(0, 0): value})
    for wrong in ({(1, 0): 3, (0, 0): 6}, {(8, 0): 3}, {(0, 1): 3}):
        with pytest.raises(InputError, match="not an answer"):
            store.save_answers(study.invitation, "pupil", wrong)
    assert [each.value for each in store.judgments_of(study).entries] == [5]


@pytest.mark.slow
def test_thirty_raters_at_once_lose_nothing():
    study, together = start(LARGE, 10), threading.Barrier(30)

    def rate(rater):
        together.wait()
        given = {(item, 0): 1 + (rater * item) % 5 for item in range(10)}
        for question, value in given.items():
            store.save_answers(study.invitation, f"rater {rater}", {question: value})
        return given

    with ThreadPoolExecutor(30) as pool:
        given = list(pool.map(rate, range(30)))
    assert [store.answers_of(study.invitation, f"rater {n}") for n in range(30)] == given
    assert store.judgments_of(study).on().summary.startswith("300 ratings by 30 raters")


@pytest.mark.slow
def test_a_process_killed_while_saving_loses_no_acknowledged_answer():
    study = start(LARGE, 600)
    command = [sys.executable, "-c", BUSY_SERVER, study.invitation]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE) as server:
        lines = [server.stdout.readline() for _ in range(150)]
        server.kill()
        lines += server.stdout.readlines()
    saved = [store.answers_of(study.invitation, f"rater {rater}") for rater in range(10)]
    for rater, item in (map(int, line.split()) for line in lines):
        assert saved[rater][item, 0] == 1 + (rater + item) % 5


def test_deleting_removes_the_texts_and_leaves_other_studies(corpus):
    doomed, other = start(corpus), start(LARGE)
    for study in (doomed, other):
        store.save_answers(study.invitation, "pupil", {(0, 0): 3})
    store.delete_study(doomed)
    assert b"the cat sat" not in STUDIES.on_disk().path.read_bytes()
    assert store.answers_of(other.invitation, "pupil") == {(0, 0): 3}
    with pytest.raises(InputError, match="may have been deleted"):
        store.save_answers(doomed.invitation, "pupil", {(1, 0): 3})


@pytest.mark.parametrize(("pairwise", "value"), [(False, 4), (True, 0.5), (True, 0)])
def test_an_export_reads_back_as_it_was(cli, read, pairwise, value):
    corpus = Corpus({"=a": list("xyz"), "b, c": list("uvw")}, list("xyz"), ids=["-1", "@2", "+3"])
    study = start(corpus, 2, pairwise=pairwise)
    store.save_answers(study.invitation, "pupil", {(0, 0): value, (1, 0): 1})
    assert study.owner_key in cli.text("studies")
    (again,) = read(cli.text("studies", f"study-{study.id}", "--format", "csv"), about=corpus)
    assert again.entries == store.judgments_of(study, corpus).entries


def test_a_file_in_format_1_opens(cli, data_folder):
    data_folder.mkdir()
    with closing(sqlite3.connect(STUDIES.on_disk().path)) as db:
        db.executescript((Path(__file__).parent / "studies_v1.sql").read_text())
    (study,) = store.studies_of("teacher")
    store.save_answers("come-in", "pupil", {(1, 0): 2})
    assert cli.text("studies", study.id, "--format", "csv").split() == [
        "id,system,rater,dimension,score",
        "s7,b,study-0a1b2c/rater1,fluency,4",
        "s7,a,study-0a1b2c/rater1,overall,2",
    ]
    pyramid = Pyramid((("It is one.", 1),), {"a": Ticks(frozenset(["It is one."]), 2)})
    assert saved_pyramids("teacher", study.design.corpus) == {0: pyramid}


@pytest.mark.skipif(sys.platform == "win32", reason="it takes away POSIX permissions")
@pytest.mark.parametrize("version", [1, 3])
def test_studies_are_exported_from_a_read_only_folder(cli, monkeypatch, version):
    with tempfile.TemporaryDirectory() as folder:  # not pytest's, which only its owner can enter
        monkeypatch.setenv("SCORELENS_DATA", folder)
        path = STUDIES.on_disk().path
        with closing(sqlite3.connect(path)) as db:
            db.executescript((Path(__file__).parent / "studies_v1.sql").read_text())
        frozen, command = path.read_bytes(), ("studies", "0a1b2c", "--format", "csv")
        cli.text(*command)  # migrates it
        if version == 1:
            path.write_bytes(frozen)
        path.chmod(0o444)
        path.parent.chmod(0o555)
        user = os.geteuid()
        os.seteuid(user or 65534)  # root may write anywhere
        try:
            assert "s7,b,study-0a1b2c/rater1,fluency,4" in cli.text(*command)
            with pytest.raises(InputError, match="readonly"):
                store.save_answers("come-in", "pupil", {(1, 0): 2})
        finally:
            os.seteuid(user)


def test_a_newer_or_damaged_file_is_refused_and_left_alone(cli, corpus):
    start(corpus)
    with closing(sqlite3.connect(STUDIES.on_disk().path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = STUDIES.on_disk().path.read_bytes()
    assert "newer ScoreLens: it has format 99" in cli.refusal("studies")
    assert STUDIES.on_disk().path.read_bytes() == before
    STUDIES.on_disk().path.write_text("This is no database. " * 20)
    assert "not a database" in cli.refusal("studies")
