"""Tools' files are read as the tool itself scores them."""

import json

import pytest
from texts import GOLD, GOOD, outputs_of, references_of

from metrics import InputError, ReadSpec, read_corpus, score_corpus
from metrics.human.column_metric import measure_column


def inspect_log(*samples):
    samples = [{"id": at, "epoch": 1, "input": f"Ask {at}", **s} for at, s in enumerate(samples)]
    return {"log.json": {"eval": {"task": "t", "model": "m"}, "samples": samples}}


def said(text, completion=None):
    return {"choices": [{"message": {"content": text}}], "completion": completion or text}


def test_inspect_scores_the_completion_and_the_chosen_letter(read):
    agent = {"target": "eight", "output": said("I will look it up.", "eight")}
    chooser = {"target": "B", "choices": ["six", "eight"], "output": said("Late.\nANSWER: B")}
    corpus = read(
        inspect_log(agent, chooser | {"scores": {"choice": {"value": "C", "answer": "B"}}})
    )
    assert (outputs_of(corpus), corpus.sources[1]) == ({"log": ["eight", "B"]}, "Ask 1\nA. six\nB. eight")  # fmt: skip


def test_inspects_scores_are_those_of_value_to_float(read):
    values = {"P": 0.5, "TRUE": 1, "No": 0, "0.75": 0.75, "unsure": 0}
    samples = ({"target": "x", "output": said("x"), "scores": {"s": {"value": v}}} for v in values)
    measured = measure_column(read(inspect_log(*samples)), "s")
    assert measured.scores[0] == pytest.approx(sum(values.values()) / len(values))


def ranked(doc_id, target, likelihoods, options, context="Which?", **scores):
    arguments = [[context, f" {each}"] for each in options]
    responses = [[str(each), "False"] for each in likelihoods]
    return {"doc_id": doc_id, "target": target, "arguments": arguments, "filtered_resps": responses} | scores  # fmt: skip


def test_lm_evals_choice_is_the_likeliest_option(read):
    log = [
        ranked(0, "1", [-3, -1, -2], ["red", "blue", "grey"], acc=1),
        ranked(1, "grey", [-1, -4, -2], ["red", "blue", "grey"], acc=0),
        ranked(2, "2", [-1, -4, -2], ["2", "7", "9"], acc=1),  # the text "2", and not option 2
        ranked(3, "3", [-5, -4, -2, -3], ["A", "B", "C", "D"], acc=0),
    ]
    corpus = read({"s.jsonl": log})
    assert (outputs_of(corpus), references_of(corpus)) == ({"s": list("BAAC")}, list("BCAD"))
    assert (corpus.sources[0], corpus.sources[3]) == ("Which?\nA. red\nB. blue\nC. grey", "Which?")


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (ranked(0, "0", [-1, -2], ["yes", "no"], acc=0.73), "does not score the likeliest"),
        (ranked(0, " pier", [-1], ["pier"], acc=1), "wrote no text"),
        ({"doc_id": 0, "target": "A", "filtered_resps": ["-3.5"], "bits_per_byte": [1, 2]}, "wrote no text"),
    ],
)  # fmt: skip
def test_lm_evals_other_likelihoods_are_refused(read, record, cause):
    with pytest.raises(InputError, match=cause):
        read({"s.jsonl": [record]})


@pytest.mark.parametrize(
    ("target", "doc", "references"),
    [
        (" at eight", {"answers": {"text": ["at eight", "eight"]}}, ("at eight", "eight")),
        ("number,date,spans", {"answers": [["8"], ["Ann", "Ben"]]}, ("8", "Ann, Ben")),
        ("0", {"prompt": "Write a poem."}, ()),
    ],
)
def test_lm_evals_targets(read, target, doc, references):
    log = [{"doc_id": n, "doc": doc, "target": target, "filtered_resps": ["eight"]} for n in (0, 1)]
    assert read({"s.jsonl": log}).references[0] == references


def promptfoo(assertion, output="eight", column=0, **more):
    return {
        "testIdx": 0, "promptIdx": column, "provider": {"id": "p"}, "prompt": {"raw": "When?"},
        "success": True, "vars": {"row": {"gold": " Eight "}}, "testCase": {"assert": [assertion]},
        "response": {"output": output}, **more,
    }  # fmt: skip


EQUALS = {"type": "equals", "value": "eight"}
COMPUTED = {"type": "equals", "value": "{{ row.gold | replace('E', 'e') }}"}
RENDERED = {"componentResults": [{"assertion": COMPUTED, "metadata": {"renderedAssertionValue": "eight"}}]}  # fmt: skip


@pytest.mark.parametrize(
    "result",
    [
        promptfoo({"type": "assert-set", "assert": [{"type": "similar:dot", "value": "eight"}]}),
        promptfoo({"type": "model-graded-factuality", "value": "{{row.gold|trim|lower}}"}),
        promptfoo(COMPUTED, gradingResult=RENDERED),
    ],
)
def test_promptfoos_references(read, result):
    assert read({"r.jsonl": [result]}).references == (("eight",),)


@pytest.mark.parametrize("assertion", [COMPUTED, {"type": "equals", "value": "file://eight.txt"}])
def test_a_reference_that_only_promptfoo_knows_is_left_out(read, assertion):
    corpus = read({"r.jsonl": [promptfoo(assertion)]})
    assert corpus.references == ((),) and "loads or computes" in corpus.reading.warnings[0]


def test_one_provider_may_be_listed_twice(read):
    results = [promptfoo(EQUALS, "six", column=1), promptfoo(EQUALS)]
    assert outputs_of(read({"r.jsonl": results})) == {"p": ["eight"], "p (2)": ["six"]}


@pytest.mark.parametrize(
    ("output", "answer", "is_warned"),
    [
        ("Thinking: Hm.\n\neight", "eight", False),
        (
            "Thinking: Hm.\n\nSo.\nSignature: x1\n\nAt eight.\n\nOr so.",
            "At eight.\n\nOr so.",
            False,
        ),
        ("Thinking: Hm.\n\nAt eight.\n\nOr so.", "At eight.\n\nOr so.", True),
    ],
)
def test_promptfoos_thinking_never_takes_part_of_the_answer(read, output, answer, is_warned):
    corpus = read({"r.jsonl": [promptfoo(EQUALS, output)]})
    assert outputs_of(corpus) == {"p": [answer]}
    assert any("showThinking" in each for each in corpus.reading.warnings) == is_warned


def test_a_batchs_commentary_is_not_its_answer(read):
    messages = [
        {"type": "message", "phase": phase, "content": [{"type": "output_text", "text": text}]}
        for phase, text in [("commentary", "Let me see."), ("final_answer", "eight")]
    ]
    batch = [{"custom_id": "a", "response": {"body": {"output": messages}}}]
    assert outputs_of(read({"b.jsonl": batch}, {"r.txt": "eight"})) == {"b": ["eight"]}


def test_trn_has_comments_and_scores(read):
    run = ";; by heron\nwe sail (b_2 -310)\ngo home (b_1 -45)\n"
    corpus = read({"a.trn": run}, {"r.trn": ";; dev\ngo home (b_1)\nwe sailed (b_2)\n"})
    assert outputs_of(corpus) == {"a": ["go home", "we sail"]}


def subtitles(texts, kind="srt", seconds=2):
    mark, start = (",", "") if kind == "srt" else (".", "WEBVTT\n\nNOTE by hand\n\n")
    times = [f"00:00:{at * seconds:02}{mark}000" for at in range(len(texts) + 1)]
    cues = (f"{at + 1}\n{times[at]} --> {times[at + 1]}\n<i>{t.replace(' ', chr(10), 1)}</i>\n\n" for at, t in enumerate(texts))  # fmt: skip
    return start + "".join(cues)


@pytest.mark.parametrize("kind", ["srt", "vtt"])
def test_a_cue_is_a_segment(read, kind):
    corpus = read({f"a.{kind}": subtitles(GOOD, kind)}, {"r.srt": subtitles(GOLD)})
    assert (outputs_of(corpus), references_of(corpus)) == ({"a": GOOD}, GOLD)


def test_subtitles_with_other_cues_are_one_text(read):
    corpus = read({"a.srt": subtitles(GOOD[:3], seconds=4)}, {"r.srt": subtitles(GOLD)})
    assert (outputs_of(corpus), references_of(corpus)) == ({"a": [" ".join(GOOD[:3])]}, [" ".join(GOLD)])  # fmt: skip
    assert score_corpus(corpus, "wer")["a"]["wer"].score < 1


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("call7 1 0.10 0.30 go 0.9\ncall7 1 0.40 0.25 home 0.8\n", "CTM"),
        (";; x\ncall7 A ann 0 1.5 go home\ncall7 A ben 1.5 3.0 <o,f0> we sail\n", "STM"),
        ("token|speaker|ts|endTs\ngo|1||\nhome|1||\n", "one word a line"),
        ("go\nhome\nwe\nsail\n", "one word a line"),
        (b"%PDF-1.7\n", "PDF"),
    ],
)
def test_a_format_that_is_not_read_is_named(read, text, named):
    with pytest.raises(InputError, match=named):
        read({"a.txt": text}, {"r.txt": "go home\nwe sail\n"})


def test_a_spec_from_before_samples_and_paths_reads_as_it_did(write):
    """It keeps an id's first output, the runs' order in the file, and a numbered name."""

    def read_as(name, text, columns):
        file = {
            "name": name,
            "layout": "table",
            "encoding": "utf-8",
            "columns": columns,
            "group": "id",
        }
        spec = ReadSpec.from_json({"version": 1, "files": [file]})
        return outputs_of(read_corpus(write(name, text), spec=spec))

    records = [{"id": 1, "day": "2026-02-01", "o": "a"}, {"id": 1, "day": "2026-01-01", "o": "b"}]
    by_day = read_as("t.json", json.dumps(records), {"id": "id", "day": "system", "o": "output"})
    assert list(by_day) == ["2026-02-01", "2026-01-01"]
    with pytest.warns(match="first output was kept"):
        assert read_as("t.json", json.dumps(records), {"id": "id", "o": "output"}) == {"o": ["a"]}
    nested = json.dumps([{"x": {"text": "a"}, "y": {"text": "b"}}])
    assert list(read_as("t.json", nested, {"text": "output", "text (2)": "output"})) == ["text", "text (2)"]  # fmt: skip
