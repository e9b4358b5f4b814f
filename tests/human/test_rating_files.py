"""Ratings are read correctly, or refused with the cause."""

import pytest

from metrics import Corpus, InputError, read_corpus
from metrics.human.off_scale import on_scale
from metrics.human.reading import judgments_in

HEADER = "id,system,rater,dimension,score\n"
PAIRS = "id,system_a,system_b,rater,dimension,winner\n"


def plain(study):
    return [(each.segment, each.system, each.value) for each in study.entries]


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "1,good,ann,overall,3.5\n2,poor,ann,overall,-1\n",
        HEADER + '1,good,ann,overall,"3,5"\n2,poor,ann,overall,−1\n',
        "id;system;rater;dimension;score\r\n1;good;ann;overall;3,500\r\n2;poor;ann;overall;-1,0\r\n",
        "Segment ID\tModel\tRating\n1.0\t GOOD \t3.5\n002\tpoor\t-1\n",
        HEADER + "1,good,ann,Overall.,３．５\n2,poor,ann,overall,-1\n",
        "sentence,model,annotator,aspect,grade\n1,good,ann,style,3.5\n2,poor,ann,style,-1\n",
        "id,system,fluency,comment\n1,good,3.5,fine\n2,poor,-1,\n",
        HEADER + "1,good,ann,overall,3.5\n2,poor,ann,overall,-1\n3,poor,ann,overall,N/A\n",
        HEADER + "1,good,ann,overall,3.5\n1,good,ann,overall,3.5\n2,poor,ann,overall,-1\n",
    ],
)
def test_every_spelling_gives_the_same_ratings(read, text):
    (study,) = read(text)
    assert plain(study) == [(0, 0, 3.5), (1, 1, -1)]
    assert len(study.dimensions) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER + "1,good,a,x,4\n9,good,a,x,4\n", 'line 3: the corpus has no id "9"'),
        (HEADER + "1,good,a,x,4\n1,best,a,x,4\n", 'line 3: the corpus has no system "best"'),
        (HEADER + "1,good,a,x,4\n,good,a,x,4\n", "line 3: the id is empty"),
        (HEADER + "7,good,a,x,4\n", "are these the ratings of this corpus"),
        (HEADER + "1,good,a,x,four\n", 'line 2: "four" is not a number'),
        (HEADER + "1,good,a,x,inf\n", "not a number"),
        (HEADER + "1,good,a,x,1e999\n", "beyond the limit"),
        (HEADER + "1,good,a,x,3,5\n", "line 2.*decimal comma"),
        (HEADER + '1,good,a,x,"1,250"\n', "Write 1.250 or 1250"),
        (HEADER + "1,good,a,x,4\n1,good,a,x,2\n", "line 3.*otherwise at human.csv, line 2"),
        (HEADER + "1,good,a,x,\n", "every cell for one is empty"),
        ("system,score\ngood,4\n", 'no column "id"'),
        ("id,score\n1,4\n", 'no column "system"'),
        ("id,system,rater\n1,good,7\n", 'no column "score"'),
        (PAIRS + "1,good,poor,a,x,maybe\n", 'the winner "maybe" is none of'),
        (PAIRS + "1,good,good,a,x,a\n", "compared with itself"),
    ],
)
def test_bad_ratings_name_the_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_unknown_rows_can_be_skipped_and_are_then_counted(read):
    (study,) = read(HEADER + "1,good,a,x,4\n9,good,a,x,4\n1,ref,a,x,5\n", skip_unknown=True)
    assert plain(study) == [(0, 0, 4)]
    assert "Skipped 2 rows" in study.notes[0]


@pytest.mark.parametrize(("last", "is_stray"), [(55, True), (-40, True), (9, False), (1, False)])
def test_a_score_far_off_the_scale_is_pointed_out(read, last, is_stray):
    scores = [1, 2, 3, 4, 5] * 2 + [last]
    (study,) = read(HEADER + "".join(f"1,good,r{at},x,{s}\n" for at, s in enumerate(scores)))
    doubt = f"line 12: the score {last} is far from the others, which run from 1 to 5"
    assert [doubt in each for each in study.off_scale.values()] == ([True] if is_stray else [])
    assert len(on_scale(study, "x", "keep").entries) == 11
    assert len(on_scale(study, "x", "skip").entries) == 11 - is_stray


def test_an_id_that_two_segments_share_is_refused(read):
    twins = Corpus({"good": ["a", "b"]}, ["a", "b"], ids=["x", "x"])
    with pytest.raises(InputError, match='the id "x" 2 times'):
        read("id,score\nx,3\n", about=twins)


def test_a_winner_is_a_side_a_name_or_a_tie(read):
    (study,) = read(PAIRS + "1,good,poor,r,x,A\n2,poor,good,r,x,good\n3,good,poor,r,x,Tie\n")
    assert [(e.system, e.rival, e.value) for e in study.entries] == [
        (0, 1, 1),
        (1, 0, 0),
        (0, 1, 0.5),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "id,system,rater,score,study\n1,good,a,4,spring\n1,good,a,80,autumn\n",
        HEADER + "1,good,study-0a/rater1,x,4\n" + HEADER + "1,good,study-0b/rater1,x,80\n",
    ],
)
def test_studies_in_one_file_stay_apart(read, text):
    assert [plain(study) for study in read(text)] == [[(0, 0, 4)], [(0, 0, 80)]]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("wide.csv", "reference,hyp_a,hyp_b,hyp_a score,hyp_b score\nx y,x,y,4,2\nu v,u,v,,1\n"),
        (
            "long.csv",
            "id,system,reference,output,rater,score\n"
            "1,a,x y,x,7,4\n1,b,x y,y,7,2\n2,b,u v,v,8,1\n2,a,u v,u,8,\n",
        ),
        (
            "nested.jsonl",
            '{"reference": "x y", "outputs": {"a": "x", "b": "y"}, "scores": {"a": 4, "b": 2}}\n'
            '{"reference": "u v", "outputs": {"a": "u", "b": "v"}, "scores": {"b": 1}}\n',
        ),
    ],
)
def test_rating_columns_travel_with_the_corpus(write, name, text):
    corpus = read_corpus(write(name, text))
    (study,) = judgments_in(corpus)
    assert (plain(study), study.dimensions) == ([(0, 0, 4), (0, 1, 2), (1, 1, 1)], ["score"])
    other = read_corpus(write(name, text.replace("4", "5")))
    assert other.fingerprint != corpus.fingerprint
    assert other.text_fingerprint == corpus.text_fingerprint


def test_a_bad_rating_column_is_named_and_spoils_nothing_else(write):
    text = "reference,output,score,grade\nx y,x,4,B\nu v,u,2,A\n"
    (study,) = judgments_in(read_corpus(write("data.csv", text)))
    assert study.dimensions == ["score"]
    assert 'Column "grade", segment 1: "B" is not a number' in study.notes[0]


def test_a_rating_column_must_say_whose_output_it_rates(write):
    corpus = read_corpus(write("data.csv", "reference,hyp_a,hyp_b,score\nx y,x,y,4\n"))
    with pytest.raises(InputError, match="does not say which system"):
        judgments_in(corpus)


def test_a_platforms_own_numbers_are_not_the_rating(read, write):
    (study,) = read("id,system,_trust,seconds,quality\n1,good,0.8,31,4\n2,good,0.9,12,2\n")
    assert study.on().values.tolist() == [4, 2]
    table = "reference,output,_trust,goodness\nx y,x,0.8,4\nu v,u,0.9,2\n"
    assert judgments_in(read_corpus(write("t.csv", table)))[0].on().dimension == "goodness"


@pytest.mark.parametrize("columns", ["latency,cost", "foo,bar"])
def test_an_open_choice_of_rating_is_asked(read, columns):
    (study,) = read(f"id,system,{columns}\n1,good,3,1\n2,good,5,2\n")
    with pytest.raises(InputError, match="Say which of"):
        study.on()
    assert study.on(columns.split(",")[1]).values.tolist() == [1, 2]


def test_columns_of_raters_are_raters(read, write):
    names, values = "rater1,rater2,Rater 3", "4,5,3"
    (in_file,) = read(f"id,system,{names}\n1,good,{values}\n")
    (in_corpus,) = judgments_in(read_corpus(write("t.csv", f"ref,hyp,{names}\nx,y,{values}\n")))
    for study in (in_file, in_corpus):
        assert (study.dimensions, study.on().means[0, 0]) == (["overall"], 4)
        assert study.on().rater_names == ["Rater 3", "rater1", "rater2"]


def test_the_first_rank_is_the_best(read):
    (study,) = read("id,system,rank\n1,good,1\n1,poor,2\n")
    assert study.on().choices.wins.tolist() == [1]
    assert "lower is taken as better" in study.notes[0]


def test_ratings_of_other_texts_are_refused_though_their_ids_fit(read):
    rows = "id,system,output,score\n1,good,{},4\n2,good,A dog ran home.,5\n"
    assert len(read(rows.format("the cat sat on a mat"))[0].entries) == 2
    with pytest.raises(InputError, match="ratings of another corpus"):
        read(rows.format("the ferry left"))


@pytest.mark.parametrize(
    ("words", "values"),
    [
        (["good", "Bad", "good"], [1, 0, 1]),
        (["TRUE", "false", "true"], [1, 0, 1]),
        (["no", "yes", "no"], [0, 1, 0]),
        (["Strongly agree", "neutral", "disagree"], [5, 3, 2]),
        (["poor", "excellent", "fair"], [2, 5, 3]),
        (["4 - Good", "1 - Awful", "5 (great)"], [4, 1, 5]),
    ],
)
@pytest.mark.parametrize("column", ["rating", "human"])
def test_ratings_may_be_words(read, write, words, values, column):
    (in_file,) = read(
        f"id,system,{column}\n" + "".join(f"{n},good,{w}\n" for n, w in enumerate(words, 1))
    )
    table = f"reference,output,{column}\n" + "".join(
        f"x y {n},x {n},{w}\n" for n, w in enumerate(words)
    )
    (in_corpus,) = judgments_in(read_corpus(write("t.csv", table)))
    assert in_file.on().values.tolist() == in_corpus.on().values.tolist() == values
    assert f'"{words[0]}" as {values[0]}' in in_file.notes[0]


@pytest.mark.parametrize("metric", ["bleu_score", "score", "bert_score", "judge_rating"])
def test_a_metrics_scores_are_not_taken_for_the_peoples(read, write, metric):
    (in_file,) = read(f"id,system,{metric},human_score\n1,good,0.31,4\n2,good,0.62,2\n")
    table = f"reference,output,{metric},human_score\nx y,x,0.31,4\nu v,u,0.62,2\n"
    (in_corpus,) = judgments_in(read_corpus(write("t.csv", table)))
    assert in_file.on().values.tolist() == in_corpus.on().values.tolist() == [4, 2]


def test_agree_asks_about_a_score_off_the_scale(cli, write):
    rows = (
        f"a ferry sails at {n},{'a ' * n}ferry,{s}\n" for n, s in enumerate([1, 2, 55, 4, 5, 3])
    )
    command = "agree", write("t.csv", "reference,output,rating\n" + "".join(rows)), "-m", "chrf"
    assert cli.refusal(*command).endswith("-m chrf --off-scale skip\n")
    for answer, points in ("skip", 5), ("keep", 6):
        assert (
            cli.json(*command, "--off-scale", answer)["metrics"]["chrf"]["segment"]["points"]
            == points
        )
