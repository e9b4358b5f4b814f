"""The verdict on a chat model's answers, from files as tools write them."""

import json
from itertools import combinations

import pytest
from pytest import approx

from benchmarks.verdicts import ANSWERS, SUMMARIES, TED, record_of
from metrics import Corpus, compare, score, score_corpus
from metrics.evaluation.answer_counts import pass_at_k
from metrics.human.study_json import packed_corpus, unpacked_corpus
from metrics.reading.samples import load_sample

PROSE = "The ferry leaves the north pier at noon on every day of the week."


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def sums(right, size=40, style="{}"):
    """Outputs for the questions whose answers are 100, 101 and so on. The first `right` are right."""
    return [style.format(100 + at if at < right else 7) for at in range(size)]


def answers(size=40, **outputs):
    return Corpus(outputs, [str(100 + at) for at in range(size)])


def test_a_wordy_system_that_is_right_more_often_is_better_whatever_its_findings():
    wordy = sums(
        36, style="Sure! Here is the answer:\n\nAssistant: 3 + 4 = 7, so the answer is {}."
    )
    result = compare(answers(terse=sums(20), wordy=wordy))
    its = result["systems"]["wordy"]
    assert (result["question"], result["ranking"]) == ("correct", ["wordy", "terse"])
    assert (its["verdict"], its["outputs_with_findings"]) == ("better", 40)
    assert (its["improved"], its["regressed"]) == (16, 0)
    assert its["answers"] == {"right": 36, "wrong": 4, "no_answer": 0, "declined": 0}
    assert 'is right more often than "terse": 90% against 50%' in result.sentence
    assert (
        compare(answers(terse=sums(20), wordy=wordy), question="wording").verdicts["wordy"]
        == "worse"
    )


def test_three_systems_are_ranked():
    result = compare(answers(low=sums(10), top=sums(32), close=sums(30)))
    assert (
        result.sentence
        == 'Right answers: "top" 80%, not separable from "close"; "close" 75%; "low" 25%.'
    )


def test_a_tag_recomputes_the_verdict_and_each_task_has_its_own(cli, write):
    rows = [
        {"task": "sums", "reference": str(at), "a": "none", "b": f"It is {at}."} for at in range(30)
    ]
    rows += [{"task": "news", "reference": PROSE, "a": PROSE, "b": "It sails daily."}] * 12
    name = write("mixed.jsonl", lines(rows))
    whole = cli.json("compare", name)
    by_task = {
        task: (v["question"], v["systems"]["b"]["verdict"]) for task, v in whole["tasks"].items()
    }
    assert by_task == {"news": ("wording", "worse"), "sums": ("correct", "better")}
    news = cli.json("compare", name, "--tag", "task=news")
    assert (news["segments"], news["systems"]["b"]["regressed_ids"][0]) == (12, "31")
    assert 'for the 12 segments with task "news"' in news["sentence"]
    assert 'There are: "news" and "sums"' in cli.refusal("compare", name, "--tag", "task=maths")


def test_python_gets_the_inputs_warnings():
    assert compare(answers(a=sums(9), b=sums(9))).warnings == [
        '"a" and "b" have identical outputs.'
    ]


def test_reasoning_and_decoder_marks_are_not_scored_unless_the_text_is_kept(cli, write):
    rows = [
        {
            "reference": PROSE,
            "output": f"<think>Piers?</think>\n{PROSE.replace('ferry', 'fer@@ ry')}<pad>",
        }
    ]
    name = write("run.jsonl", lines(rows))
    clean = cli.json("score", name, "-m", "chrf")["systems"]["output"]["chrf"]
    kept = cli.json("score", name, "-m", "chrf", "--no-clean")["systems"]["output"]["chrf"]
    assert (clean["score"], kept["score"] < 1) == (1, True)
    assert "clean:bpe+padding+reasoning" in clean["signature"] and "clean:no" in kept["signature"]
    assert score(f"<think>Hmm.</think>{PROSE}", PROSE, "wer")["wer"].score == 0


def test_code_and_a_stray_tag_keep_their_marks():
    outputs = ["Use `<s>` to strike text.", "struct Wrap<S>(S);", "Usage: head <n>", *[PROSE] * 17]
    assert list(Corpus({"a": outputs}, [PROSE] * 20).systems["a"]) == outputs


def test_failed_requests_are_empty_answers_and_fail_a_gate(cli, write):
    rows = [
        {"reference": PROSE, "old": PROSE, "new": PROSE if at < 10 else None} for at in range(40)
    ]
    name = write("run.jsonl", lines(rows))
    assert cli.run("compare", name, "--fail-if", "worse,mixed") == 1
    assert '30 of "new", out of 40; without them, "new" shows no clear difference.' in cli.out
    assert cli.run("compare", name, "--fail-if", "worse,mixed", "--missing", "skip") == 0
    assert "30 of 40 segments are left out" in cli.out


@pytest.mark.parametrize(("present", "status"), [(38, 0), (37, 2)])
def test_a_gate_refuses_more_than_a_few_absent_rows(cli, write, present, status):
    rows = [{"id": f"q{at}", "reference": str(at), "output": str(at)} for at in range(40)]
    files = write("old.jsonl", lines(rows)), write("new.jsonl", lines(rows[:present]))
    assert cli.run("compare", *files, "--fail-if", "worse") == status
    assert ("--missing skip" in cli.err) == bool(status)
    assert f"{40 - present} of 40 segments are left out" in cli.json("compare", *files)["sentence"]
    assert cli.run("compare", *files, "--fail-if", "worse", "--missing", "skip") == 0


def sampled(system, by_question, column="sample"):
    return [
        {"id": f"q{at}", column: number, "model": system, "reference": "1", "output": str(output)}
        for at, outputs in enumerate(by_question)
        for number, output in enumerate(outputs)
    ]


@pytest.mark.parametrize("column", ["sample", "epoch", "sample_id"])
def test_repeating_the_same_answers_adds_no_evidence(cli, write, column):
    # Two more right answers of twelve: of the four ways to swap those two, two leave so wide a gap.
    old, new = ([[int(at < right)] * 10 for at in range(12)] for right in (6, 8))
    name = write("run.jsonl", lines(sampled("old", old, column) + sampled("new", new, column)))
    result = cli.json("compare", name)
    its = result["systems"]["new"]
    assert (result["segments"], its["verdict"]) == (12, "no clear difference")
    assert (its["metrics"]["correct"]["p"], its["improved_ids"]) == (
        approx(0.5, abs=0.05),
        ["q6", "q7"],
    )
    tested = cli.json("score", name, "-m", "correct", "--baseline", "old")["systems"]["new"]
    assert tested["correct"]["p"] == approx(0.5, abs=0.05)


def test_samples_are_averaged_by_question_however_many_each_has(cli, write):
    many, few = [[1, 2, 3], [1, 1, 2], [2, 2, 1, 1]], [[1, 2], [1], [2]]
    name = write("run.jsonl", lines(sampled("many", many) + sampled("few", few)))
    systems = cli.json("compare", name)["systems"]
    assert systems["many"]["metrics"]["correct"]["score"] == approx((1 / 3 + 2 / 3 + 1 / 2) / 3)
    assert systems["few"]["metrics"]["correct"]["score"] == approx((1 / 2 + 1 + 0) / 3)
    assert systems["few"]["answers"] == {"right": 2, "wrong": 2, "no_answer": 0, "declined": 0}
    # Any three samples hold a right one. The votes are a tie of three, a win, and a tie of two.
    majority = approx((1 / 3 + 1 + 1 / 2) / 3)
    assert systems["many"]["samples"] == {"k": 3, "pass_at_k": 1, "majority": majority}


def test_pass_at_k_is_the_share_of_draws_with_a_right_sample():
    draws = list(combinations([1, 1, 0, 0, 0, 0], 3))
    assert pass_at_k(6, 2, 3) == approx(sum(map(any, draws)) / len(draws))


def test_lm_evals_repeats_are_samples(cli, write):
    rows = [{"doc_id": at, "target": "4", "filtered_resps": [["5", "4", "4"]]} for at in range(2)]
    result = cli.json("score", write("samples.jsonl", lines(rows)), "-m", "correct")
    assert result["systems"]["samples"]["correct"]["score"] == approx(2 / 3)


@pytest.mark.parametrize("has_ids", [True, False])
@pytest.mark.parametrize("documents", [9, 10])
def test_documents_are_resampled_from_ten_up(cli, write, documents, has_ids):
    rows = [
        {"doc_id": f"d{at % documents}", "source": f"Line {at}", "reference": PROSE, "a": "No.", "b": PROSE}
        | ({"seg_id": at} if has_ids else {})
        for at in range(40)
    ]  # fmt: skip
    name = write("run.jsonl", lines(rows))
    result = cli.json("compare", name)
    assert result["resample_by"] == ("doc_id" if documents == 10 else None)
    assert ("these 9 documents" in result["sentence"]) == (documents == 9)
    assert cli.json("compare", name, "--resample-by", "none")["resample_by"] is None


def test_without_references_the_findings_stand_in_until_the_model_has_run():
    source = "The ferry left the harbour at noon. It carried 40 people to the island. " * 5
    outputs = {
        "a": ["The ferry carried 40 people."] * 12,
        "b": ["The ferry carried 90 people."] * 12,
    }
    result = compare(Corpus(outputs, [[]] * 12, sources=[source] * 12))
    assert (result["question"], result.verdicts["b"]) == ("faithful", "worse")
    assert list(result["systems"]["b"]["metrics"]) == ["faithfulness"]


def test_the_track_record(shared):
    on_answers = record_of(ANSWERS)
    assert (on_answers.question, on_answers.pairs, on_answers.reversed) == ("correct", 9, 0)
    assert on_answers.right >= 8
    records = [record_of(each) for each in [TED, *SUMMARIES]]
    pairs = sum(each.pairs for each in records)
    assert sum(each.reversed for each in records) <= 0.05 * pairs
    assert sum(each.right for each in records) >= 0.5 * pairs


def test_the_sample_of_a_terse_and_a_chatty_system():
    corpus = load_sample("answers")
    result = compare(corpus)
    # The sample was written with these five answers of chatty's not right.
    wrong = [
        at
        for at, each in enumerate(score_corpus(corpus, "correct")["chatty"]["correct"].segments, 1)
        if not each
    ]
    assert (wrong, result["systems"]["terse"]["answers"]["right"]) == ([6, 10, 21, 31, 38], 20)
    assert result.verdicts["chatty"] == "better"
    assert compare(corpus, metrics="exact-match")["ranking"] == ["terse", "chatty"]


def test_removing_reasoning_does_not_part_a_corpus_from_its_saved_studies():
    kept, cleaned = (
        Corpus({"a": ["<think>So.</think>Oslo"]}, ["Oslo"], clean=c) for c in (False, True)
    )
    assert (
        kept.text_fingerprint == cleaned.text_fingerprint
        and kept.fingerprint != cleaned.fingerprint
    )
    assert unpacked_corpus(packed_corpus(cleaned)).fingerprint == cleaned.fingerprint
