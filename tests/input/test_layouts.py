"""What tools' own files hold besides their texts. test_round_trip.py has the texts of each."""

import gzip
import json
from pathlib import Path

import pytest
import sacrebleu

from metrics import InputError, read_corpus, score_corpus
from metrics.human.reading import judgments_in

LOGS = Path(__file__).parent / "logs"


def ratings(corpus, dimension):
    return judgments_in(corpus)[0].on(dimension).means.tolist()


def test_a_log_that_lm_eval_wrote():
    corpus = read_corpus(LOGS / "lm_eval_generate.jsonl")
    assert corpus.systems == {"lm_eval_generate": ("lol",) * 3}
    assert corpus.references[1] == ("It is beside the gate.",)
    assert corpus.sources[0] == "Q: When does the ferry leave?\nA:"
    assert ratings(corpus, "exact_match") == [[0, 0, 1]]


def test_a_multiple_choice_log_that_lm_eval_wrote_has_its_accuracy():
    corpus = read_corpus(LOGS / "lm_eval_choices.jsonl")
    lines = (LOGS / "lm_eval_choices.jsonl").read_text().splitlines()
    result = score_corpus(corpus, "correct")["lm_eval_choices"]["correct"]
    assert list(result.segments) == [json.loads(line)["acc"] for line in lines]
    assert corpus.sources[0].endswith("\nA. yes\nB. no")


def test_lm_evals_filters_are_systems(read):
    rows = [
        {"doc_id": n, "target": "['a', 'b']", "filtered_resps": [f"{name} {n}"], "filter": name}
        for name in ("strict", "flexible")
        for n in (0, 1)
    ]
    corpus = read({"s.jsonl": rows})
    assert corpus.systems["flexible"] == ("flexible 0", "flexible 1")
    assert corpus.references == (("a", "b"),) * 2


@pytest.mark.parametrize("name", ["inspect.eval", "inspect.json.gz"])
def test_a_log_that_inspect_wrote(name):
    corpus = read_corpus(LOGS / name)
    assert corpus.systems == {
        "mockllm/model": ("The ferry leaves at noon.", "It is next to the", "Yes, for free.")
    }
    assert corpus.references[1] == ("It is beside the gate.", "By the gate.")
    assert corpus.sources[1] == "Where is the ticket office?"
    assert corpus.finish_reasons == {"mockllm/model": ("stop", "max_tokens", "stop")}
    assert ratings(corpus, "includes") == [[1, 0, 0]]
    tagged = read_corpus(LOGS / name, columns={"metadata.topic": "tag"})
    assert tagged.tags == {"topic": ("times", "places", "fares")}


def test_a_sample_that_failed_in_inspect_is_missing(read):
    log = json.loads(gzip.decompress((LOGS / "inspect.json.gz").read_bytes()))
    log["samples"][1] |= {"output": {"choices": [], "completion": ""}, "error": {"message": "x"}}
    assert read({"log.json": log}).failed == {"mockllm/model": {1}}


def test_promptfoo_has_a_system_for_each_provider_and_prompt(read):
    results = [
        {
            "testIdx": test, "promptIdx": column, "provider": {"id": "echo", "label": ""},
            "prompt": {"raw": f"Ask {test}", "label": label}, "vars": {"expected": f"gold {test}"},
            "success": True, "score": column / 2, "namedScores": {"tone": test},
            "response": {"error": "429"} if (test, column) == (2, 1) else {"output": {"n": test}, "finishReason": "length"},
        }
        for test in range(3)
        for column, label in enumerate(["terse", "Tell me {{question}}"])
    ]  # fmt: skip
    corpus = read({"r.json": {"evalId": "e", "results": {"version": 3, "results": results}}})
    assert corpus.systems["terse"] == ('{"n": 0}', '{"n": 1}', '{"n": 2}')
    assert corpus.failed == {"prompt 2": {2}}
    assert corpus.references == (("gold 0",), ("gold 1",), ("gold 2",))
    assert (ratings(corpus, "score"), ratings(corpus, "tone")) == (
        [[0] * 3, [0.5] * 3],
        [[0, 1, 2]] * 2,
    )
    assert corpus.finish_reasons["terse"] == ("length",) * 3


def test_a_batch_keeps_finish_reasons_and_knows_its_failures(read):
    def result(number, body):
        return {
            "custom_id": f"request-{number}",
            "response": body and {"body": body},
            "error": None,
        }

    answer = {"choices": [{"message": {"content": "ten"}, "finish_reason": "length"}]}
    batch = [result(10, answer), result(2, {"error": {"code": 500}}), result(1, None)]
    corpus = read({"b.jsonl": batch}, {"ref.txt": "one\ntwo\nten\n"})
    assert (corpus.failed, corpus.finish_reasons) == ({"b": {0, 1}}, {"b": ("", "", "length")})


@pytest.mark.parametrize(
    "body",
    [
        {"choices": [{"message": {"content": None, "refusal": "I can't."}}]},
        {"output": [{"type": "message", "content": [{"type": "refusal", "refusal": "I can't."}]}]},
    ],
)
def test_a_models_refusal_in_a_batch_is_its_output(read, body):
    batch = [{"custom_id": "a", "response": {"body": body}}]
    assert read({"b.jsonl": batch}, {"ref.txt": "Yes."}).systems == {"b": ("I can't.",)}


@pytest.mark.parametrize("mark", ["$ERROR$", "ERROR"])
def test_a_turn_that_failed_in_mt_bench_is_missing(read, mark):
    questions = [{"question_id": 81, "turns": ["q1", "q2"], "reference": ["r1", "r2"]}]
    answers = [{"question_id": 81, "model_id": "m", "choices": [{"turns": ["a1", mark]}]}]
    assert read({"a.jsonl": answers}, {"question.jsonl": questions}).failed == {"m": {1}}


def test_each_turn_of_mt_bench_is_a_segment(read):
    questions = [{"question_id": 81, "turns": ["q1", "q2"], "reference": ["r1", "r2"]}]
    answers = [{"question_id": 81, "model_id": "m", "choices": [{"turns": ["a1", "a2"]}]}]
    corpus = read({"a.jsonl": answers}, {"question.jsonl": questions})
    assert (corpus.references, corpus.systems) == ((("r1",), ("r2",)), {"m": ("a1", "a2")})


def test_ragas_scores_are_ratings_and_its_passages_the_source(read):
    row = {"user_input": "Who?", "retrieved_contexts": ["One.", "Two."], "response": "Ann"}
    corpus = read({"r.jsonl": [row | {"reference": "Bob", "context_recall": 0.5}]})
    assert (list(corpus.systems), corpus.sources) == (["response"], ("Who?\nOne., Two.",))
    assert ratings(corpus, None) == [[0.5]]


def test_ragas_ids_of_passages_are_neither_ids_nor_ratings(read):
    rows = [
        {"user_input": "Who?", "response": name, "reference": "Bob"}
        | {"retrieved_context_ids": [at], "reference_context_ids": [f"passage-{at}"]}
        for at, name in enumerate(["Ann", "Bob"])
    ]
    corpus = read({"r.jsonl": rows})
    assert (corpus.ids, list(corpus.ratings)) == (("1", "2"), [])


def test_squads_unanswerable_questions_are_named(read):
    def warnings_for(answers):
        questions = [
            {"id": "a", "question": "Where?", "answers": [{"text": "Paris"}]},
            {"id": "b", "question": "Who?", "answers": answers},
        ]
        gold = {"data": [{"paragraphs": [{"context": "In Paris.", "qas": questions}]}]}
        corpus = read({"p.json": {"a": "Rome", "b": "Ann"}}, {"dev.json": gold})
        return " ".join(corpus.reading.warnings)

    assert "HasAns" in warnings_for([])
    assert "HasAns" not in warnings_for([{"text": "Bob"}])


def test_sclites_alternatives_get_a_warning(read):
    def warnings_for(words):
        files = {"hyp.trn": "go on (a_1)\nwe saw it (a_2)"}
        corpus = read(files, {"ref.trn": f"go home (a_1)\n{words} (a_2)"})
        return " ".join(corpus.reading.warnings)

    assert "ref.trn, line 2" in warnings_for("we { saw / seen / @ } it")
    assert "sclite" not in warnings_for("we {laugh} saw and/or heard it")


def test_the_published_mqm_file_reads_as_its_converted_form(shared, public_corpus):
    corpus = read_corpus(next(shared.glob("upstream/google/**/mqm_ted_zhen.tsv")))
    expected = public_corpus("ted-zh-en-mqm")
    assert dict(corpus.systems) == dict(expected.systems)
    assert list(map(set, corpus.references)) == list(map(set, expected.references))


def test_mqm_penalties_add_up_for_each_output(read):
    rows = [
        "a\t1\tr\t<v>x</v> y\tAccuracy\tMajor",
        "a\t1\tr\tx <v>y</v>\tFluency/Punctuation\tMinor",
    ]
    text = "\n".join(
        ["system\tseg_id\trater\ttarget\tcategory\tseverity", *rows, "ref\t1\tr\tz\t\t"]
    )
    assert ratings(read({"m.tsv": text}), "mqm") == [[-(5 + 0.1)]]


def test_xml_entities_are_refused(read):
    text = '<?xml version="1.0"?><!DOCTYPE d [<!ENTITY a "aa">]><dataset><doc><hyp><seg>&a;</seg></hyp></doc></dataset>'
    with pytest.raises(InputError, match="declares XML entities"):
        read({"a.xml": text})


@pytest.mark.parametrize(
    "text",
    [
        "1990 was a good year\n2001 was not\n",
        "3rd place went to Ann\n10:30 is when we start\n",
        "Alien (1979)\nHeat (1995)\n",
        '{"reference": "a"}\n{"reference": "b"}\n',
        "H2O\nCO2\n",
    ],
)
def test_plain_lines_are_not_taken_for_a_layout(read, text):
    assert read({"a.txt": text}, {"r.txt": text}).systems["a"] == tuple(text.splitlines())


def test_a_dotted_path_names_any_field(read):
    record = {"ref": "r", "x": [{"y": [f"text {n}" for n in range(9)]}] * 7}
    for path, text in {"x.6.y.8": "text 8", "x.-1.y.0": "text 0"}.items():
        assert read({"t.jsonl": [record]}, columns={path: "output"}).systems == {path: (text,)}


@pytest.mark.parametrize(
    "fields",
    [
        {"output": {"text": "Yes.", "finish_reason": "stop", "tokens": 2}},
        {"output": [["Yes."]]},
        {"prediction": [{"generated_text": "Yes."}]},
        {"response": {"choices": [{"message": {"role": "assistant", "content": "Yes."}}]}},
        {"output": "Yes.", "trace": [{"step": "First I thought about it for a while."}]},
    ],
)
def test_a_list_or_object_is_never_scored_as_its_json(read, fields):
    corpus = read({"t.jsonl": [{"answers": {"text": ["No."], "answer_start": [3]}} | fields]})
    assert (list(corpus.systems.values()), corpus.references) == ([("Yes.",)], (("No.",),))


def test_json_that_the_model_wrote_stays_text(read):
    corpus = read({"t.jsonl": [{"reference": '["a", "b"]', "output": '["a", "c"]'}]})
    assert (corpus.references, corpus.systems["output"]) == ((('["a", "b"]',),), ('["a", "c"]',))


@pytest.mark.parametrize("cell", ["a b | c d", "a b ||| c d", "['a b', 'c d']", "['a b' 'c d']"])
def test_several_references_in_a_cell(read, cell):
    assert read({"t.csv": f'ref,hyp\n"{cell}",x\n'}).references == (("a b", "c d"),)


def test_a_bar_that_the_outputs_have_too_is_text(read):
    assert read({"t.csv": "ref,hyp\nls | wc,ls | sort\n"}).references == (("ls | wc",),)


@pytest.mark.parametrize(
    ("marked", "kind", "plain"),
    [
        ("the fer@@ ry lea@@ ves at noon", "bpe", "the ferry leaves at noon"),
        ("the fer ##ry leaves at noon", "wordpiece", "the ferry leaves at noon"),
        ("▁the ▁fer ry ▁leaves ▁at ▁noon", "sentencepiece", "the ferry leaves at noon"),
        ("<s> the ferry leaves at noon</s> <PAD><pad>", "padding", "the ferry leaves at noon"),
        ("<t> the ferry leaves </t> <t> at noon </t>", "sentences", "the ferry leaves\nat noon"),
        ("the ferry leaves<q>at noon", "sentences", "the ferry leaves\nat noon"),
    ],
)
def test_leftovers_are_removed_or_else_pointed_out(read, marked, kind, plain):
    files, gold = {"a.txt": marked}, {"r.txt": "the ferry leaves at one"}
    assert "scored as words" in read(files, gold, clean=False).reading.warnings[0]
    cleaned = read(files, gold)
    result = score_corpus(cleaned, "bleu")["a"]["bleu"]
    assert (cleaned.systems["a"], cleaned.reading.warnings) == ((plain,), ())
    assert result.score == pytest.approx(
        sacrebleu.corpus_bleu([plain], [[gold["r.txt"]]]).score / 100
    )
    assert f"|clean:{kind}|" in result.signature


def test_text_that_only_resembles_leftovers_gets_no_warning(read):
    text = "## Heading and @@ -1 +1 @@ diff\nUse <q>quotes</q> and <b>bold</b>\n"
    assert read({"a.txt": text}, {"r.txt": "a\nb\n"}).reading.warnings == ()
