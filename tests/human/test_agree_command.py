import csv
import random
import re

import pytest
import sacrebleu
from pytest import approx
from scipy import stats

HEADER = "id,system,rater,dimension,score\n"
DATA = "reference,output\na b c d,a b c d\na b c d,a b c x\na b c d,a b x x\na b c d,a x x x\n"


def ratings(*scores, dimension="overall"):
    return "".join(f"{at},output,ann,{dimension},{s}\n" for at, s in enumerate(scores, 1))


@pytest.fixture
def agree(write):
    return lambda text: ["agree", write("data.csv", DATA), "--human", write("human.csv", text)]


@pytest.fixture
def public(shared, cli):
    def run(name, *more, file="human.csv"):
        return cli.json(
            "agree", shared / name / "segments.jsonl", "--human", shared / name / file, *more
        )

    return run


def test_ted_mqm_gives_the_known_kendall(public):
    found = public("ted-zh-en-mqm", "-m", "bleu,chrf")["metrics"]
    assert found["bleu"]["segment"]["kendall"] == approx(0.1257, abs=5e-5)
    assert found["chrf"]["segment"]["kendall"] == approx(0.1446, abs=5e-5)
    assert (found["chrf"]["segment"]["points"], found["chrf"]["system"]["points"]) == (6877, 13)


def test_grade_gives_the_known_spearman(public):
    found = public("grade-dailydialog", "-m", "bleu,chrf", "--set", "bleu.order=2")
    assert found["metrics"]["bleu"]["segment"]["spearman"] == approx(0.1212, abs=5e-5)
    assert found["metrics"]["chrf"]["segment"]["spearman"] == approx(-0.0214, abs=5e-5)
    assert found["raters"]["halves"]["spearman"] == approx(0.32, abs=0.01)
    assert found["raters"]["kappa"] is None  # its raters are not named


def test_usr_gives_the_known_spearman(public):
    found = public("usr-topicalchat", "-m", "chrf", "--dimension", "overall")
    assert found["metrics"]["chrf"]["segment"]["spearman"] == approx(0.4312, abs=5e-5)


def test_choices_give_strengths_and_a_reward_model(public):
    found = public("news-pairwise", "-m", "bleu,chrf,ter", file="pairwise.csv")
    writer = found["bradley_terry"]["writer"]
    assert (writer["wins"], writer["ties"], writer["losses"]) == (243, 117, 239)
    assert writer["interval"][0] < 0 < writer["interval"][1]
    assert set(found["reward_model"]["weights"]) == {"bleu", "chrf", "ter"}
    assert found["reward_model"]["choices"] == 243 + 239


def test_segment_correlations_equal_scipy_over_sacrebleu(cli, write):
    reference = "The night ferry left the harbour an hour late."
    rated = {
        reference: 0,
        "The night ferry left the port an hour late.": 0,
        "An hour late the night ferry left the harbour.": -1,
        "The night ferry left the harbour an hour early.": -5,
        "The overnight boat sailed one hour behind schedule.": -1,
        "The ferry left.": -5,
        "Harbour late": -10,
        "Nobody came": -10,
    }
    data = "reference,output\n" + "".join(f"{reference},{output}\n" for output in rated)
    found = cli.json(
        "agree", write("data.csv", data),
        "--human", write("human.csv", HEADER + ratings(*rated.values())), "-m", "bleu,chrf",
    )  # fmt: skip
    tools = {"bleu": sacrebleu.sentence_bleu, "chrf": sacrebleu.sentence_chrf}
    for metric, tool in tools.items():
        both = [tool(output, [reference]).score for output in rated], list(rated.values())
        ours = found["metrics"][metric]["segment"]
        assert ours["kendall"] == approx(stats.kendalltau(*both).statistic)
        assert ours["spearman"] == approx(stats.spearmanr(*both).statistic)
        assert ours["pearson"] == approx(stats.pearsonr(*both).statistic)


def test_metrics_that_tie_are_named_together_and_none_leads_below_chance(cli, agree):
    in_order = cli.text(*agree(HEADER + ratings(4, 3, 2, 1)), "-m", "wer,rouge1")
    assert "WER and ROUGE-1 come equally close" in in_order
    reversed_order = cli.text(*agree(HEADER + ratings(1, 2, 3, 4)), "-m", "wer,rouge1")
    assert "better than guessing" in reversed_order


def test_a_csv_has_the_ends_of_each_interval_as_numbers(cli, write):
    rows = "".join(
        f"a b c d e f,{'a b c d e f'[: 2 * n]},{n * 7 % 5}\n" for n in [1, 2, 3, 4, 5, 6] * 2
    )
    words = "agree", write("data.csv", f"reference,output,score\n{rows}"), "-m", "wer"
    (row,) = csv.DictReader(cli.text(*words, "--format", "csv").splitlines())
    interval = cli.json(*words)["metrics"]["wer"]["segment"]["intervals"]["kendall"]
    assert [float(row["Kendall low"]), float(row["Kendall high"])] == interval


def test_a_lower_is_better_metric_is_turned_and_marked(cli, agree):
    words = [*agree(HEADER + ratings(4, 3, 2, 1)), "-m", "wer"]
    found = cli.json(*words)["metrics"]["wer"]
    assert (found["segment"]["pearson"], found["turned"]) == (approx(1), True)
    assert found["system"]["pearson"] is None
    assert "1 rated system" in found["system"]["reason"]
    assert "WER ↓" in cli.text(*words, "--preferences", "--differences", 2)


def test_a_constant_metric_gets_a_reason_and_the_others_go_on(cli, agree):
    found = cli.json(
        *agree(HEADER + ratings(4, 3, 1, 2)), "-m", "exact,wer", "--set", "exact.order=9"
    )
    assert "constant" in found["metrics"]["exact"]["segment"]["reason"]
    assert found["metrics"]["wer"]["segment"]["spearman"] == approx(1 - 6 * 2 / (4 * 15))


def test_a_column_of_the_corpus_is_enough(cli, write):
    table = "reference,output,score\na b c,a b c,5\na b c,a b x,3\na b c,a x x,1\n"
    found = cli.json("agree", write("data.csv", table), "-m", "wer")
    assert found["metrics"]["wer"]["segment"]["pearson"] == approx(1)


@pytest.mark.parametrize(
    ("rows", "more", "cause"),
    [
        (ratings(3, 3, 3, 3), [], "constant: every output has 3"),
        (ratings(3, 4), [], "Too few points"),
        (ratings(1, 2, 3, 4, 5), [], 'no id "5".*--skip-unknown'),
        (ratings(1, 2, 3), ["--dimension", "style"], 'no dimension "style". It has "overall"'),
        (ratings(1, 2, 3), ["--study", "x"], 'no study called "x"'),
    ],
)
def test_unusable_ratings_are_refused_with_the_cause(cli, agree, rows, more, cause):
    assert re.search(cause, cli.refusal(*agree(HEADER + rows), *more))


def test_no_ratings_at_all_is_refused(cli, write):
    assert "--human" in cli.refusal("agree", write("data.csv", DATA))


def test_two_studies_are_pooled_only_on_request_and_then_it_says_so(cli, agree, write):
    words = [*agree(HEADER + ratings(4, 3, 2, 1)), "-m", "wer"]
    words += ["--human", write("other.csv", HEADER + ratings(10, 20, 30, 40))]
    assert "2 studies" in cli.refusal(*words)
    assert cli.json(*words, "--study", "other.csv")["metrics"]["wer"]["segment"]["kendall"] == -1
    notes = cli.json(*words, "--pool-studies")["notes"]
    assert "8 ratings by 2 raters" in notes[0]
    assert "2 studies are pooled" in notes[1]


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(12))
def test_sparse_judgments_give_figures_or_reasons_and_never_nan(cli, write, seed):
    chance = random.Random(seed)
    texts = ["", "a", "a b", "a b c", "c b a"]
    table = [
        ",".join([chance.choice(texts[at > 0 :]), *chance.choices(texts, k=3), str(at)])
        for at in range(12)
    ]
    rows = {}
    for at in range(chance.choice([4, 12, 80])):
        systems = ",".join(chance.sample(["hyp1", "hyp2", "hyp3"], 1 + seed % 2))
        answer = (["a", "b", "tie"] if seed % 2 else ["1", "2", "2"])[at % 3]
        rows[f"{chance.randrange(12)},{systems},{chance.choice('pqr')}"] = answer
    header = "id,system_a,system_b,rater,winner" if seed % 2 else "id,system,rater,score"
    data = write("data.csv", "\n".join(["reference,hyp1,hyp2,hyp3,id", *table]))
    human = write("human.csv", "\n".join([header, *map(",".join, rows.items())]))
    found = cli.json("agree", data, "--human", human, "--preferences", "--differences", 3)
    for metric in found["metrics"].values():
        for level in (metric["segment"], metric["system"]):
            figures = [level[name] for name in level["intervals"] if level[name] is not None]
            assert figures or level["reason"]
            assert all(abs(figure) <= 1 + 1e-9 for figure in figures)


def test_an_accuracy_says_how_many_pairs_it_rests_on(cli, write):
    write(
        "two.csv",
        "id,reference,a,b\n1,the cat sat,the cat sat,a dog\n2,it rains,it rains,dry\n3,go on,go,go up\n",
    )
    write("marks.csv", "id,system,score\n1,a,5\n1,b,1\n2,a,4\n2,b,2\n3,a,3\n3,b,3\n")
    command = (
        "agree",
        "two.csv",
        "--column",
        "a=output",
        "--column",
        "b=output",
        "--human",
        "marks.csv",
        "-m",
        "chrf",
    )
    found = cli.json(*command)["metrics"]["chrf"]
    assert (
        found["segment"]["pairwise_accuracy"],
        found["segment"]["pairs"],
        found["system"]["pairs"],
    ) == (1, 2, 1)
    assert "Pairs" in cli.text(*command)
