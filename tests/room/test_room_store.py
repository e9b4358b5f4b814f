"""Votes and entries in the file of studies: counting, moderation, quota and forgetting."""

import asyncio
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
import sacrebleu

from metrics import InputError
from metrics.dashboard.room.batches import Batches
from metrics.human import quota
from metrics.human.database import STUDIES
from metrics.human.keepers import HOST, forget
from metrics.room.entries import all_entries, open_game, send_entry, set_standing
from metrics.room.game import RIGHT, SHOWN, WAITING, WRONG, Game, GameEntry, best_opposite, board
from metrics.room.phone import seen_from_phone, trial_score
from metrics.room.poll import Poll, outcome, poll_of
from metrics.room.rounds import close_round, current_round, open_round, reveal, start_again
from metrics.room.votes import cast_vote, tally
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure

POLL = Poll("Coming?", ("Heck yes!",), ("Yup.", "Heck no!"))
REFERENCE = "The last train leaves before midnight."
GAME = Game(REFERENCE, "bleu")
OPPOSITE = "The last train leaves after midnight."


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SCORELENS_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


def opened(question):
    open_round(question, HOST)
    return current_round()


def test_each_browser_counts_once_and_its_last_vote_stands():
    current = opened(POLL)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: cast_vote(current.id, f"phone {n % 10}", 0), range(30)))
    cast_vote(current.id, "phone 3", 1)
    assert tally(current.id, POLL) == [9, 1]
    assert (seen_from_phone("phone 3")["vote"], seen_from_phone("new")["vote"]) == (1, None)


def in_one_batch(works):
    async def together():
        batches = Batches()
        jobs = [bool, *works]  # the others gather while the first runs
        return (await asyncio.gather(*map(batches.run, jobs), return_exceptions=True))[1:]

    return asyncio.run(together())


def test_in_a_batch_a_refusal_undoes_one_vote_and_a_fault_of_the_file_all(monkeypatch):
    monkeypatch.setattr(quota, "VOTES", 2)
    current = opened(POLL)
    votes = [partial(cast_vote, current.id, name, 0) for name in ("ann", "bob", "cy")]

    def fail():
        raise sqlite3.OperationalError("database or disk is full")

    assert ["disk is full" in str(each) for each in in_one_batch([votes[0], fail])] == [True] * 2
    assert tally(current.id, POLL) == [0, 0]
    assert [type(each) for each in in_one_batch(votes)] == [type(None), type(None), InputError]
    assert tally(current.id, POLL) == [2, 0]


def test_the_reveal_closes_the_vote_and_only_then_do_phones_get_the_counts():
    current = opened(POLL)
    cast_vote(current.id, "ann", 0)
    assert seen_from_phone("ann")["counts"] is None
    reveal(current, HOST)
    with pytest.raises(InputError, match="has closed"):
        cast_vote(current.id, "bob", 1)
    assert seen_from_phone("bob")["counts"] == [1, 0]


def test_a_question_goes_on_where_it_was_left_unless_it_was_revealed():
    first = opened(POLL)
    cast_vote(first.id, "ann", 0)
    opened(GAME)
    with pytest.raises(InputError, match="moved on"):
        cast_vote(first.id, "bob", 0)
    assert tally(opened(POLL).id, POLL) == [1, 0]
    reveal(first, HOST)
    second = opened(POLL)
    assert (second.is_revealed, tally(second.id, POLL)) == (False, [0, 0])
    cast_vote(second.id, "ann", 0)
    start_again(second, HOST)
    assert tally(current_round().id, POLL) == [0, 0]
    close_round(current_round(), HOST)
    assert seen_from_phone("ann")["kind"] == "none"


def test_only_the_host_opens_reveals_closes_reads_and_lets_through():
    current = opened(GAME)
    send_entry(current.id, "ann", GAME.entry(WRONG, OPPOSITE))
    (entry,) = all_entries(current.id, HOST)
    for deed, *arguments in [
        (open_round, POLL),
        (reveal, current),
        (close_round, current),
        (start_again, current),
        (all_entries, current.id),
        (set_standing, [entry.id], SHOWN),
    ]:
        with pytest.raises(InputError, match="Only the host"):
            deed(*arguments, "ann")
    assert (current_round(), all_entries(current.id, HOST)) == (current, [entry])


def test_an_entry_reaches_other_phones_only_once_it_is_let_through():
    current = opened(GAME)
    for _ in range(2):  # a phone that got no receipt sends again
        send_entry(current.id, "ann", GAME.entry(WRONG, OPPOSITE))
    (entry,) = all_entries(current.id, HOST)
    assert entry.score == pytest.approx(sacrebleu.sentence_bleu(OPPOSITE, [REFERENCE]).score / 100)
    assert seen_from_phone("ann")["own"][0]["standing"] == WAITING
    assert OPPOSITE not in json.dumps(seen_from_phone("bob"))
    set_standing([entry.id], SHOWN, HOST)
    assert seen_from_phone("bob")["aims"][0]["board"][0]["text"] == OPPOSITE


def test_a_game_keeps_the_settings_that_it_opened_with():
    current = opened(Game.of(REFERENCE, "bleu", {"bleu.order": 1, "chrf.beta": 1}))
    assert seen_from_phone("ann")["metric"] == "BLEU-1"
    assert trial_score(open_game(current.id), OPPOSITE) == "0.857"  # 6 of 7 tokens


@pytest.mark.parametrize(
    ("aim", "text", "message"),
    [
        (WRONG, " \0\ud800 ", "is empty"),
        (WRONG, "a" * 301, "the limit is 300"),
        (RIGHT, "the last train  leaves before midnight", "the reference itself"),
        ("odd", "A sentence.", "wrong or right"),
        (WRONG, OPPOSITE, "Someone was quicker"),
    ],
)
def test_a_bad_entry_is_refused_with_its_cause(aim, text, message):
    current = opened(GAME)
    send_entry(current.id, "ann", GAME.entry(WRONG, OPPOSITE))
    with pytest.raises(InputError, match=message):
        send_entry(current.id, "bob", GAME.entry(aim, text))


def test_each_board_ranks_its_own_way_and_ties_share_a_place():
    scores = {"a": 0.2, "b": 0.9, "c": 0.2, "d": 0.1}
    entries = [GameEntry(n, aim, n, score) for aim in (WRONG, RIGHT) for n, score in scores.items()]
    entries.append(GameEntry("e", RIGHT, "e", 0, WAITING))
    places = {aim: [f"{n}{each.text}" for n, each in board(entries, aim)] for aim in (WRONG, RIGHT)}
    assert places == {WRONG: ["1b", "2a", "2c", "4d"], RIGHT: ["1d", "2a", "2c", "4b"]}
    assert best_opposite(entries[0], entries).text == "d"


@pytest.mark.parametrize(
    ("counts", "sentence"),
    [
        ([3, 1], "The room chose reply 1, with 3 of 4 votes. 0 of 3 metrics agree."),
        ([0, 1], "The room chose reply 2, with 1 of 1 vote. 1 of 3 metrics agrees."),
        ([2, 2], "The room is split between replies 1 and 2, with 2 of 4 votes each."),
        ([0, 0], "Nobody voted."),
    ],
)
def test_a_metric_agrees_only_if_it_puts_the_rooms_choice_alone_first(counts, sentence):
    # ROUGE-1 finds "heck" in reply 2. Neither reply has a bigram of the reference, or equals it.
    measured = measure(POLL.corpus(), configure("rouge1,rouge2,exact-match"))
    assert outcome(counts, list(measured.values())) == sentence


def test_the_order_of_the_replies_does_not_give_away_the_first_candidate():
    assert poll_of(["r"], ["a", "b", " ", "a"]) == poll_of(["r"], ["b", "a"])
    firsts = {poll_of(["r"], [f"good {n}", f"bad {n}"]).replies[0][0] for n in range(20)}
    assert firsts == {"g", "b"}
    with pytest.raises(InputError, match="two different candidates"):
        poll_of(["r"], ["a", "a "])


def test_the_quota_refuses_more_and_keeps_what_is_there(monkeypatch):
    for name, limit in {"VOTES": 1, "ENTRIES": 2, "OWN_ENTRIES": 1}.items():
        monkeypatch.setattr(quota, name, limit)
    poll = opened(POLL)
    cast_vote(poll.id, "ann", 0)
    with pytest.raises(InputError, match="is full"):
        cast_vote(poll.id, "bob", 0)
    cast_vote(poll.id, "ann", 1)
    game = opened(GAME)
    send_entry(game.id, "ann", GAME.entry(RIGHT, "one"))
    with pytest.raises(InputError, match="all of your"):
        send_entry(game.id, "ann", GAME.entry(RIGHT, "two"))
    send_entry(game.id, "bob", GAME.entry(RIGHT, "three"))
    with pytest.raises(InputError, match="is full"):
        send_entry(game.id, "cy", GAME.entry(RIGHT, "four"))
    assert tally(poll.id, POLL) == [0, 1]
    assert [each.text for each in all_entries(game.id, HOST)] == ["one", "three"]


@pytest.mark.parametrize("ending", ["forgotten", "expired"])
def test_a_visitor_forgets_their_own_part_and_in_the_end_all_leaves_the_disk(monkeypatch, ending):
    poll = opened(POLL)
    for name in ("ann", "bob"):
        cast_vote(poll.id, name, 0)
    game = opened(GAME)
    for name in ("ann", "bob"):
        send_entry(game.id, name, GAME.entry(RIGHT, f"{name} wrote this"))
    forget("ann")
    assert tally(poll.id, POLL) == [1, 0]
    stored = STUDIES.on_disk().path.read_bytes()
    assert (b"ann wrote" in stored, b"bob wrote" in stored) == (False, True)
    if ending == "forgotten":
        forget(HOST)
    else:
        monkeypatch.setattr(quota, "now", lambda: "9999")
    assert current_round() is None
    assert not any(text in STUDIES.on_disk().path.read_bytes() for text in (b"bob wrote", b"Heck"))


def test_no_save_keeps_the_room_in_memory_only(monkeypatch, data_folder):
    monkeypatch.setenv("SCORELENS_NO_SAVE", "1")
    current = opened(POLL)
    cast_vote(current.id, "ann", 1)
    assert tally(current.id, POLL) == [0, 1]
    forget(HOST)
    assert not data_folder.exists()


def test_a_file_in_format_3_opens(data_folder):
    data_folder.mkdir()
    with closing(sqlite3.connect(STUDIES.on_disk().path)) as db:
        db.executescript((Path(__file__).parents[1] / "human/studies_v3.sql").read_text())
    own = {"text": OPPOSITE, "score": "0.857", "standing": SHOWN}
    assert (seen_from_phone("pupil")["own"], seen_from_phone("pupil")["metric"]) == (
        [own],
        "BLEU-1",
    )
    assert tally(opened(POLL).id, POLL) == [0, 1]
