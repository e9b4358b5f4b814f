"""What Agreement says of a judge, whose kept replies are made to follow or to ignore the ratings."""

import json

import numpy as np
import pytest
from judge_servers import MODEL, completion
from scipy.stats import kendalltau

from metrics import read_corpus
from metrics.scorers.judge.cache import ReplyCache
from metrics.scorers.judge.metric import Judge
from metrics.scorers.judge.replies import JudgeReply
from metrics.scorers.judge.server import Server

RATINGS = np.arange(60) % 5 + 1
UNRELATED = np.arange(60) // 12 + 1


@pytest.mark.parametrize(
    ("grades", "words_kept", "said"),
    [
        (RATINGS, UNRELATED, ["The judge agrees with the people (", "clearly better than chrF"]),
        (UNRELATED, RATINGS, ["do not rely on it here (", "clearly worse than chrF"]),
        (RATINGS, RATINGS, ["neither clearly better nor worse than chrF"]),
        (RATINGS * 0 + 3, RATINGS, ["no ground to trust the judge"]),
    ],
)
def test_the_judge_is_set_against_chance_and_the_best_other_metric(
    cli, write, faulty, name, grades, words_kept, said
):
    words, server = "one two three four five".split(), name(faulty(lambda body: (500, {})))
    rows = (
        f"{n},Item {n}?,{' '.join(words)},{' '.join(words[:k])}\n" for n, k in enumerate(words_kept)
    )
    write("t.csv", "id,source,reference,output\n" + "".join(rows))
    write(
        "h.csv", "id,system,score\n" + "".join(f"{n},output,{r}\n" for n, r in enumerate(RATINGS))
    )
    questions = Judge("correctness").questions(read_corpus("t.csv"))
    for question, grade in zip(questions, grades, strict=True):
        ReplyCache().keep(Server(server.url, MODEL), question, JudgeReply(float(grade)))
    shown = cli.text("agree", "t.csv", "--human", "h.csv", "-m", "judge,chrf", *server.flags)
    assert all(each in shown for each in said), shown
    if len(set(grades)) > 1:
        assert f"(Kendall {kendalltau(grades, RATINGS).statistic:.2f}, 95% interval" in shown


def test_agreement_sends_only_the_rated_outputs(cli, write, faulty):
    def grade_by_number(body):
        number = int(json.loads(body["messages"][1]["content"])["output"].split()[1])
        return completion(json.dumps({"score": number % 5 + 1}))

    server = faulty(grade_by_number)
    write("t.csv", "reference,a,b,c\n" + "".join(f"R {n},a {n},b {n},c {n}\n" for n in range(40)))
    rated = [("abc"[n % 3], n) for n in range(10)]
    ratings = "".join(f"{n + 1},{system},{n % 5}\n" for system, n in rated)
    write("h.csv", f"id,system,score\n{ratings}")
    found = cli.json("agree", "t.csv", "--human", "h.csv", "-m", "judge", *server.flags)
    assert sorted(texts["output"] for texts in server.texts) == sorted(f"{s} {n}" for s, n in rated)
    judge = found["metrics"]["judge"]
    assert judge["segment"]["kendall"] == pytest.approx(1)
    assert judge["system"]["pearson"] == pytest.approx(1)


def test_agreement_gives_the_servers_reason_when_no_rated_output_has_a_grade(cli, write, faulty):
    server = faulty(lambda body: completion("No idea."))
    write("t.csv", "reference,a\n" + "".join(f"R {n},a {n}\n" for n in range(9)))
    write("h.csv", "id,system,score\n4,a,1\n5,a,2\n6,a,3\n")
    shown = cli.text("agree", "t.csv", "--human", "h.csv", "-m", "judge", *server.flags)
    assert "The judge's reply could not be read." in shown
