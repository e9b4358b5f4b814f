"""Several files become one corpus, and what does not match is counted and shown."""

import json
import re
import shlex

import pytest

from metrics import InputError, ReadWarning, check_corpus, read_corpus

GOLD = [{"id": f"q{n}", "question": f"Question {n}?", "answer": f"gold {n}"} for n in range(5)]


def run(name, numbers=range(5)):
    return [{"id": f"q{n}", "response": f"{name} {n}"} for n in numbers]


def test_systems_are_compared_on_the_segments_that_all_have(read):
    files = {"a.jsonl": run("a", [4, 3, 2, 1, 0]), "b.jsonl": run("b", [3, 0, 7])}
    corpus = read(files, {"gold.jsonl": GOLD})
    assert corpus.ids == ("q0", "q3")
    assert corpus.systems == {"a": ("a 0", "a 3"), "b": ("b 0", "b 3")}
    assert corpus.reading.summary == (
        "2 segments, 2 systems, 1 reference, joined by id; 3 rows of b are missing; "
        "1 row of b.jsonl is extra"
    )
    assert "q1, q2 and q4" in check_corpus(corpus)[0]

    counted = read(files, {"gold.jsonl": GOLD}, missing="empty")
    assert counted.systems["b"] == ("b 0", "", "", "b 3", "")


@pytest.mark.parametrize(("column", "name"), [("monday", "monday"), ("prediction", "first")])
def test_a_column_with_a_name_of_its_own_keeps_it_when_a_file_is_added(read, column, name):
    first = f"id,reference,{column}\n1,the ferry left,the ferry went\n2,it sang,it sings\n"
    corpus = read({"first.csv": first, "next.csv": "id,output\n2,it sang\n1,a ferry left\n"})
    assert list(corpus.systems) == [name, "next"]


def test_python_callers_are_warned(write):
    gold = write("gold.json", json.dumps(GOLD))
    with pytest.warns(ReadWarning, match='"a" is missing 1 of 5'):
        corpus = read_corpus(write("a.json", json.dumps(run("a", range(4)))), references=gold)
    assert 'reference: "answer"' in corpus.reading.notes[1]


@pytest.mark.parametrize(
    "failed",
    [
        {"id": "q1", "response": None},
        {"id": "q1"},
        {"id": "q1", "response": "", "error": "Rate limit"},
        {"id": "q1", "response": "", "error": {"code": 429}},
        {"id": "q1", "response": "", "status": "failed"},
        {"id": "q1", "response": "Error: 429 Too Many Requests", "status": "error"},
    ],
)
def test_a_failed_request_is_an_empty_answer_that_is_known_to_have_failed(read, failed):
    answers = [*run("a", [0, 3, 4]), failed, {"id": "q2", "response": ""}]
    corpus = read({"a.jsonl": answers}, {"gold.jsonl": GOLD})
    assert corpus.systems == {"a": ("a 0", "", "", "a 3", "a 4")}
    assert corpus.failed == {"a": {1}}


def test_a_retry_replaces_a_failure_and_another_answer_is_a_sample(read):
    answers = [{"id": "q0", "response": None}, *run("a"), {"id": "q1", "response": "again"}]
    corpus = read({"a.jsonl": answers}, {"gold.jsonl": GOLD})
    assert corpus.systems["a"] == ("a 0", "a 1", "again", "a 2", "a 3", "a 4")
    assert corpus.sampling.counts == {"a": (1, 2, 1, 1, 1)}


ANSWERS_WITH_A_REPEAT = '{"q0": _, "q1": "a 1", "q2": _, "q3": _, "q4": _, "q1": "again"}'


@pytest.mark.parametrize(
    "text",
    [
        ANSWERS_WITH_A_REPEAT,
        re.sub('_|"a 1"|"again"', r'{"response": \g<0>}', ANSWERS_WITH_A_REPEAT),
        f'{{"a": {ANSWERS_WITH_A_REPEAT}}}',
    ],
    ids=["id to answer", "id to record", "system to id to answer"],
)
def test_a_key_that_json_repeats_is_a_repeated_id(read, text):
    corpus = read({"a.json": text.replace("_", '"some text"')}, {"gold.jsonl": GOLD})
    assert corpus.systems["a"][:3] == ("some text", "a 1", "again")
    assert corpus.sampling.counts == {"a": (1, 2, 1, 1, 1)}


def test_each_run_may_carry_the_references_but_they_must_agree(read):
    def table(name, numbers, gold="gold"):
        return [{"id": n, "target": f"{gold} {n}", "output": f"{name} {n}"} for n in numbers]

    files = {"a.jsonl": table("a", [1, 2]), "b.jsonl": table("b", [3, 2])}
    corpus = read(files, missing="empty")
    assert corpus.references == (("gold 1",), ("gold 2",), ("gold 3",))
    assert corpus.systems == {"a": ("a 1", "a 2", ""), "b": ("", "b 2", "b 3")}
    with pytest.raises(InputError, match='different references for id "2"'):
        read(files | {"b.jsonl": table("b", [2], "other")})


def test_a_row_number_gives_way_to_the_source(read):
    a = ",prompt,target,output\n0,Ask one,gold 1,a 1\n1,Ask two,gold 2,a 2\n"
    b = ",prompt,target,output\n0,Ask two,gold 2,b 2\n1,Ask one,gold 1,b 1\n"
    assert read({"a.csv": a, "b.csv": b}).systems["b"] == ("b 1", "b 2")


def test_ids_may_have_two_parts_and_be_changed_by_a_spreadsheet(read):
    gold = "doc_id,seg_id,ref\n1,1,gold a\n1,2,gold b\n2,1,gold c\n"
    corpus = read({"a.csv": "seg_id,doc_id,hyp\n1,2,c\n2,1,b\n1,1,a\n"}, {"gold.csv": gold})
    assert corpus.systems == {"a": ("a", "b", "c")}
    corpus = read({"a.csv": "id,hyp\n8.0,b\n7,a\n"}, {"gold.csv": "id,ref\n007,x\n008,y\n"})
    assert corpus.systems == {"a": ("a", "b")}


@pytest.mark.parametrize("key", ["id", "mr", "image"])
def test_references_are_grouped_by_a_key(read, key):
    gold = f"{key},ref\nx1,one a\nx2,two a\nx1,one b\n"
    corpus = read({"a.txt": "one\ntwo\n"}, {"gold.csv": gold})
    assert corpus.references == (("one a", "one b"), ("two a",))


def test_a_lone_table_with_a_row_for_each_reference(read):
    corpus = read({"t.csv": "id,ref,hyp\n1,a,x\n1,b,x\n2,c,y\n"})
    assert (corpus.references, corpus.systems["hyp"]) == ((("a", "b"), ("c",)), ("x", "y"))


def test_two_runs_of_one_model_are_named_by_their_files(read):
    files = {f"{n}.jsonl": [row | {"model": "m"} for row in run(n)] for n in ("old", "new")}
    assert list(read(files, {"gold.jsonl": GOLD}).systems) == ["old", "new"]


@pytest.mark.parametrize(
    "name", ["ted_ref.txt", "test.ref", "newstest2021.de-en.ref.A.en", "test.target", "GOLD.txt"]
)
def test_a_reference_file_is_known_by_its_name(read, name):
    corpus = read({"no_ref.txt": "a", name: "b", "test.src": "c", "target_model.txt": "d"})
    assert (corpus.references, corpus.sources) == ((("b",),), ("c",))
    assert list(corpus.systems) == ["no_ref", "target_model"]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"t.csv": "Frage,Soll,Antwort\nWer fährt heute?,Die Fähre fährt.,Das Boot fährt.\n"}, '"Soll" or "Antwort"'),
        ({"t.json": '[{"ref": "a", "hyp": ["b", "c"]}]'}, "list of 2"),
        ({"t.json": '[{"ref": "a b", "x": {"y": {"z": "c d"}}}]'}, '"ref" and "x.y.z"'),
        ({"t.json": '[{"expected": {"n": 1}, "output": {"n": 2}}]'}, "must be text"),
        ({"ref.csv": "id,ref\n1,a\n2,b\n", "a.csv": "id,hyp\nx,a\ny,b\n"}, "no id in common"),
        ({"ref.csv": "id,ref\n1,a\n2,b\n", "a.csv": "id,hyp\n1,a\n", "b.csv": "id,hyp\n2,a\n"}, "No segment has"),
    ],
)  # fmt: skip
def test_a_refusal_gives_a_command_that_works(cli, write, files, said):
    refusal = cli.refusal("score", *(write(*each) for each in files.items()), "-m", "chrf")
    assert said in refusal
    assert cli.run(*shlex.split(refusal.partition("Try: scorelens ")[2])) == 0, cli.err


def test_unequal_counts_do_not_advise_a_pool(cli, write):
    refusal = cli.refusal("score", "-r", write("r.txt", "a\nb\nc"), write("a.txt", "a\nb"))
    assert "pool" not in refusal


def test_one_object_for_each_system(read):
    answers = {
        name: {f"q{n}": f"{name} says {n} of them" for n in (1, 0)} for name in ("old", "new")
    }
    corpus = read({"runs.json": answers}, {"gold.jsonl": GOLD[:2]})
    assert corpus.systems["new"] == ("new says 0 of them", "new says 1 of them")
