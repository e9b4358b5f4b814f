import json
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.chunk import ChunkScore, conlltags2tree
from scipy import stats
from sklearn import metrics

from metrics.evaluation.bootstrap import Bootstrap
from metrics.labels.classes import MEANS, score_classes
from metrics.labels.curves import curves_of
from metrics.labels.evaluation import evaluate
from metrics.labels.numbers import score_numbers
from metrics.labels.spans import spans_of
from metrics.labels.views.verdict import verdict


def draws(units, resamples, seed=0):
    """The resamples that Bootstrap takes, as plain lists of units."""
    random = np.random.default_rng([seed])
    return [random.integers(units, size=units) for _ in range(resamples)]


def scored(read, gold, found):
    return evaluate(read({"gold.txt": gold, "a.txt": found}), Bootstrap(0))


def test_conllevals_published_result(cli, shared):
    folder = shared / "conll2000-chunking"
    published = json.loads((folder / "published.json").read_text())
    result, theirs = cli.json("labels", folder / "output.txt"), published["scores"]["example"]
    (ours,) = result["systems"].values()
    chunks = ours["chunks"]
    counts = result["items"], chunks["support"], chunks["predicted"], chunks["correct"]
    assert counts == tuple(theirs[name] for name in ("tokens", "phrases", "found", "correct"))
    assert round(100 * ours["accuracy"], 2) == theirs["accuracy"]
    assert chunks["types"].keys() == published["per_type"].keys()
    pairs = [(chunks["types"][kind], row) for kind, row in published["per_type"].items()]
    for row, expected in [(chunks, theirs), *pairs]:
        assert row["predicted"] == expected["found"]
        for part in ("precision", "recall", "f1"):
            assert round(100 * row[part], 2) == expected[part]


def test_conllevals_counts_by_hand(cli, write):
    """Columns are word, part of speech, gold and predicted, as conlleval takes them."""
    sentences = [
        # Right: an NP that opens with I-, and the VP. The last NP is split in two.
        "Our PRP$ B-NP I-NP|ferry NN I-NP I-NP|left VBD B-VP B-VP|the DT B-NP B-NP|port NN I-NP B-NP",
        # Right: both NPs, though the first follows an NP across the break. The VP takes in the PP.
        "Gulls NNS B-NP I-NP|flew VBD B-VP B-VP|over IN B-PP I-VP|it PRP B-NP I-NP|. . O O",
    ]
    text = "\n\n".join(each.replace("|", "\n") for each in sentences)
    result = cli.json("labels", write("output.txt", text + "\n"))
    (ours,) = result["systems"].values()
    assert (result["items"], ours["accuracy"]) == (10, 5 / 10)
    rows = {"all": ours["chunks"], **ours["chunks"]["types"]}
    counts = {"all": (7, 7, 4), "NP": (4, 5, 3), "VP": (2, 2, 1), "PP": (1, 0, 0)}
    assert rows.keys() == counts.keys()
    for kind, (gold, found, correct) in counts.items():
        row = rows[kind]
        assert (row["support"], row["predicted"]) == (gold, found)
        assert [row["precision"], row["recall"], row["f1"]] == pytest.approx(
            [correct / found if found else 0, correct / gold, 2 * correct / (gold + found)]
        )


BIO = st.sampled_from(["O", "B-X", "I-X", "B-Y", "I-Y"])


@pytest.mark.slow
@given(st.lists(st.lists(st.tuples(BIO, BIO), max_size=6), min_size=1, max_size=4))
def test_span_scores_equal_nltks(read, sentences):
    sentences = [[("B-X", "B-X"), *each] for each in sentences]
    theirs = ChunkScore()
    for sentence in sentences:
        theirs.score(
            *(conlltags2tree([("w", "w", pair[side]) for pair in sentence]) for side in (0, 1))
        )
    text = "\n".join("".join(f"w {gold} {found}\n" for gold, found in each) for each in sentences)
    ours = evaluate(read({"a.conll": text}), Bootstrap(0)).systems["a"].spans.scores.means["micro"]
    expected = [theirs.precision(), theirs.recall(), theirs.f_measure()]
    assert [each.value for each in ours.parts.values()] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("tags", "spans"),
    [
        ("B-X I-X E-X S-X O S-Y", [(0, 3, "X"), (3, 4, "X"), (5, 6, "Y")]),
        ("B-X L-X U-X", [(0, 2, "X"), (2, 3, "X")]),
        ("S-X I-X E-X E-X", [(0, 1, "X"), (1, 3, "X"), (3, 4, "X")]),
        ("B-WORK-OF-ART I-WORK-OF-ART I-X", [(0, 2, "WORK-OF-ART"), (2, 3, "X")]),
        ("B I O B", [(0, 2, "span"), (3, 4, "span")]),
    ],
)
def test_other_schemes(tags, spans):
    assert spans_of(tags.split()) == spans


def test_each_span_has_one_outcome(read):
    system = scored(read, "S-X S-X B-X E-X S-X O", "B-X B-Y B-X O O B-X").systems["a"]
    assert system.spans.gold_outcomes == ["right", "wrong type", "wrong edges", "missed"]
    assert system.spans.predicted_outcomes == ["right", "wrong type", "wrong edges", "spurious"]
    assert any("BIO and the other BIOES" in note for note in system.notes)


def test_97_percent_accuracy_hides_an_f1_of_08(read):
    gold, found = "B-X " * 15 + "O " * 85, "B-Y " * 3 + "B-X " * 12 + "O " * 85
    assert (
        "97.0% token accuracy hides a span F1 of 0.80: the 85% of"
        in verdict(scored(read, gold, found))[1]
    )


LABEL = st.sampled_from("abcd")


@pytest.mark.slow
@settings(max_examples=12)
@given(st.lists(st.lists(st.tuples(LABEL, LABEL), min_size=1, max_size=4), min_size=2, max_size=8))
def test_classes_and_each_resample_of_sentences_equal_scikit_learns(sentences):
    gold, found = zip(*(pair for each in sentences for pair in each), strict=True)
    unit_of = np.repeat(range(len(sentences)), list(map(len, sentences)))
    ours = score_classes(gold, found, unit_of, len(sentences), Bootstrap(3))
    for at, units in [(None, range(len(sentences))), *enumerate(draws(len(sentences), 3))]:
        sides = list(zip(*(pair for unit in units for pair in sentences[unit]), strict=True))
        with warnings.catch_warnings(action="ignore"):
            report = metrics.classification_report(*sides, output_dict=True, zero_division=0)
        report["micro avg"] = dict.fromkeys(["precision", "recall", "f1-score"], report["accuracy"])
        rows = ours.labels | {f"{mean} avg": ours.means[mean] for mean in MEANS}
        for name in report.keys() - {"accuracy"}:
            values = [e.value if at is None else e.resampled[at] for e in rows[name].parts.values()]
            assert values == pytest.approx(list(report[name].values())[:3])
        accuracy = ours.accuracy.value if at is None else ours.accuracy.resampled[at]
        assert accuracy == pytest.approx(report["accuracy"])
    assert {label: row.support for label, row in ours.labels.items() if row.support} == {
        label: gold.count(label) for label in gold
    }


def test_the_interval_of_an_accuracy_is_the_binomials(read):
    labelling = read({"gold.txt": "a\n" * 400, "a.txt": "a\n" * 320 + "b\n" * 80})
    interval = evaluate(labelling, Bootstrap(4000)).systems["a"].classes.accuracy.interval
    assert interval == pytest.approx(
        np.divide(stats.binom.interval(0.95, 400, 0.8), 400), abs=0.004
    )


def test_numbers_and_each_resample_equal_scikit_learns_and_scipys():
    random = np.random.default_rng(1)
    gold = random.integers(5, size=30).astype(float)
    found = (gold + random.normal(size=30)).round(1)
    ours = score_numbers(gold, found, Bootstrap(5))
    tools = {
        "mse": metrics.mean_squared_error,
        "rmse": metrics.root_mean_squared_error,
        "mae": metrics.mean_absolute_error,
        "r2": metrics.r2_score,
        "pearson": lambda *sides: stats.pearsonr(*sides).statistic,
        "spearman": lambda *sides: stats.spearmanr(*sides).statistic,
    }
    for name, tool in tools.items():
        assert ours[name].value == pytest.approx(tool(gold, found))
        assert ours[name].resampled == pytest.approx(
            [tool(gold[d], found[d]) for d in draws(30, 5)]
        )


@pytest.mark.parametrize(
    ("gold", "found", "undefined", "note"),
    [
        (
            "0.1\n0.1\n0.1",
            "0.1\n0.2\n0.4",
            ["r2", "pearson", "spearman"],
            "gold values do not vary",
        ),
        ("0.1\n0.2\n0.3", "0.2\n0.2\n0.2", ["pearson", "spearman"], "predictions do not vary"),
        ("0.1", "0.3", ["r2", "pearson", "spearman"], "gold values do not vary"),
    ],
)
def test_what_is_undefined_has_a_reason(read, gold, found, undefined, note):
    system = scored(read, gold, found).systems["a"]
    assert [name for name, each in system.numbers.items() if each is None] == undefined
    assert note in system.notes[-1]


def test_areas_and_each_resample_equal_scikit_learns():
    random = np.random.default_rng(2)
    has_label = random.random(40) < 0.4
    scores = (has_label + random.normal(size=40)).round()  # with many ties
    ours = curves_of(has_label, scores, Bootstrap(5))
    for estimate, tool in (ours.auc, metrics.roc_auc_score), (ours.average_precision, metrics.average_precision_score):  # fmt: skip
        assert estimate.resampled == pytest.approx(
            [tool(has_label[d], scores[d]) for d in draws(40, 5)]
        )
    # The lines that are drawn enclose the areas that are reported.
    assert np.trapezoid(ours.roc.y, ours.roc.x) == pytest.approx(ours.auc.value)
    steps = np.diff(ours.precision_recall.x) @ ours.precision_recall.y[1:]
    assert steps == pytest.approx(ours.average_precision.value)


def test_a_lead_is_called_chance_only_if_its_interval_reaches_zero(read):
    def headline(wrong):
        files = {"gold.txt": "a\n" * 60, "worse.txt": "b\n" * wrong + "a\n" * (60 - wrong)}
        return verdict(evaluate(read(files | {"best.txt": "a\n" * 60}), Bootstrap()))[0]

    # A resample misses one error in 60 with probability (59/60)^60 = 0.36, and twelve with 1.5e-6.
    assert "best: accuracy 1.0000, better than worse by 0.0167" in headline(1)
    assert "may be chance" in headline(1)
    assert "may be chance" not in headline(12)
