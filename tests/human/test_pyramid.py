import csv
import json

import pytest
from pytest import approx

from metrics import Corpus, InputError, read_corpus, score_corpus
from metrics.core.batch import Batch
from metrics.core.corpus import Unit
from metrics.core.file import File
from metrics.human.pyramid_files import pyramids_sheet, read_pyramids
from metrics.reports.formats import FORMATS
from metrics.scorers.learned.inference import DEFAULT_MODEL
from metrics.scorers.pyramid.method import Pyramid, Ticks, pyramid_score
from metrics.scorers.pyramid.metric import AutomaticPyramid

# From four references: 18 mentions in all, so an average reference has 4.5 units.
UNITS = [Unit(*each) for each in zip("abcdefg", [4, 4, 3, 3, 2, 1, 1], strict=True)]
BEST_OF_AVERAGE_SIZE = 4 + 4 + 3 + 3 + 2 / 2


@pytest.mark.parametrize(
    ("expressed", "others", "weight", "original"),
    [
        ("ab", 0, 8, 8 / 8),
        ("acf", 0, 8, 8 / 11),
        ("acf", 2, 8, 8 / 16),
        ("a", 20, 4, 4 / 18),
        ("", 0, 0, 0),
    ],
)
def test_both_scores_by_hand(expressed, others, weight, original):
    found = pyramid_score(UNITS, Ticks(frozenset(expressed), others), 4)
    assert (found.original, found.modified) == approx((original, weight / BEST_OF_AVERAGE_SIZE))


def test_realsumms_votes_give_all_its_scores(shared, cli):
    folder = shared / "realsumm"
    found = cli.json(
        "pyramid", folder / "segments.jsonl", "--units", folder / "content_units.jsonl"
    )
    with (folder / "human.csv").open() as file:
        theirs = list(csv.DictReader(file))
    ours = [found["systems"][row["system"]]["segments"][row["id"]]["modified"] for row in theirs]
    assert len(ours) == 2500
    assert ours == approx([float(row["score"]) for row in theirs], abs=1e-12)


def test_votes_in_realsumms_layout_give_the_share_of_units_present(cli, write):
    """REALSumm's score is the share of a reference's units that most voters found."""
    segments = [
        {"id": name, "references": ["The ferry sank."], "outputs": {"a": "It sank.", "b": "No."}}
        for name in ("first", "second")
    ]
    units = [
        {
            "id": "second",
            "units": ["A ferry sank.", "It was night."],
            "present": {"a": [0, 0], "b": [1, 1]},
            "votes": {"a": [[1, 0], [0, 0], [0, 0]], "b": [[1, 0], [1, 1], [1, 1]]},
        },
        {
            "id": "first",
            "units": ["A ferry sank.", "All were saved.", "The port is shut."],
            "present": {"a": [1, 0, 1], "b": [0, 1, 0]},
            "votes": {
                "a": [[1, 1, 1], [1, 0, 1], [1, 0, 0]],
                "b": [[0, 1, 1], [0, 1, 0], [0, 0, 0]],
            },
        },
    ]
    found = cli.json(
        "pyramid",
        write("segments.jsonl", "\n".join(map(json.dumps, segments))),
        "--units",
        write("units.jsonl", "\n".join(map(json.dumps, units))),
    )
    for system, shares in {"a": [2 / 3, 0 / 2], "b": [1 / 3, 2 / 2]}.items():
        scores = found["systems"][system]["segments"]
        assert [scores["first"]["modified"], scores["second"]["modified"]] == approx(shares)


@pytest.mark.parametrize("name", ["csv", "xlsx", "json"])
def test_exported_units_read_back_with_their_ticks(name):
    corpus = Corpus({"a": ["x", "y"], "b": ["x", "y"]}, [["r", "s"]] * 2)
    units = Unit("=It sank, fast.", 2), Unit("Nobody was hurt.")
    ticks = Ticks(frozenset([units[0].text]), 3, frozenset([units[1].text]))
    pyramids = {0: Pyramid(units, {"a": ticks}), 1: Pyramid(units[1:], {"b": Ticks()})}
    data = FORMATS[name].write(pyramids_sheet(corpus, pyramids), False)
    assert read_pyramids(File(f"units.{name}", data), corpus) == pyramids


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,unit,weight\n1,It sank.,2\n", "line 2.*the segment has 1 reference"),
        ("id,unit,weight\n1,It sank.,0.5\n", "not a whole number"),
        ("id,unit\n1,It sank.\n1,It sank.\n", "line 3.*twice"),
        ("id,unit\n9,It sank.\n", 'no id "9"'),
        ("id,unit,good\n1,It sank.,perhaps\n", "neither 1 nor 0"),
        ("id,weight\n1,1\n", 'no column "unit"'),
        (
            '{"id": 1, "units": ["a", "b"], "present": {"good": [1]}}\n' * 2,
            '2 units, but "good" has 1',
        ),
    ],
)
def test_bad_units_name_the_cause(corpus, text, cause):
    with pytest.raises(InputError, match=cause):
        read_pyramids(File("units.txt", text.encode()), corpus)


def test_without_units_the_metric_says_where_to_add_them(corpus):
    assert "no content units" in score_corpus(corpus, "pyramid")["good"]["pyramid"].reason


def test_units_in_a_column_make_pyramid_a_metric(write, need_model):
    need_model(DEFAULT_MODEL)
    table = (
        "ref1,ref2,output,units\n"
        'r,s,The ferry sank near the coast on Monday.,"2 | The ferry sank.\n1 | A dog won a prize.\nIt snowed in Rome."\n'
        "r,s,Anything.,\n"
    )
    corpus = read_corpus(write("data.csv", table))
    result = score_corpus(corpus, "pyramid")["output"]["pyramid"]
    # An average reference has (2 + 1 + 1) / 2 units, and the best two weigh 3.
    assert result.segments == (approx(2 / 3), None)
    assert "automatic" in result.label
    assert AutomaticPyramid().working(Batch.of_output(corpus, "output", 0)).score == approx(2 / 3)


def test_any_command_takes_units_and_says_how_few_segments_have_them(cli, write, need_metric):
    need_metric("pyramid")
    rows = "The ferry sank.,The ferry sank.,It rained.\n" * 5
    units = write("units.csv", "id,unit\n1,The ferry sank.\n2,The ferry sank.\n")
    words = "score", write("data.csv", f"reference,hyp_a,hyp_b\n{rows}"), "--units", units
    found = cli.json(*words, "-m", "pyramid", "--segments")["systems"]
    assert found["hyp_a"]["pyramid"]["segments"] == [1, 1, None, None, None]
    table = cli.text(*words, "-m", "pyramid", "--baseline", "hyp_b")
    assert "is over 2 of the 5 segments" in table
