"""Columns get their roles from what they hold, and the user is asked where that is unsure."""

import json
import shlex

import pytest
from texts import (
    CHATTY,
    FLAGS,
    GERMAN,
    GOLD,
    GOOD,
    GUESSES,
    IDS,
    LETTERS,
    OPTIONS,
    PASSAGES,
    PICKED,
    POOR,
    QUESTIONS,
    SHORT,
    SHUFFLE,
    as_csv,
    as_jsonl,
    as_lines,
    outputs_of,
    references_of,
    rows,
)  # fmt: skip

from metrics import InputError, score_corpus
from metrics.cli import advice, build_parser
from metrics.cli.files import corpus_from
from metrics.core.errors import AmbiguousInput, Answer

ARTICLES = [f"{p} {g} {p} It was agreed at a meeting." for p, g in zip(PASSAGES, GOLD, strict=True)]
PATHS = [f"/srv/library/evening recordings/closing_times_{word}.flac" for word in "uvwxyz"]
BARE = [text.lower().rstrip(".") for text in GOLD]

# The columns, the one that holds the references, and those that are systems.
SURE = [
    ({"query": QUESTIONS, "gt": GOLD, "reply": GOOD, "snippets": [[p, p] for p in PASSAGES]}, "gt", ["reply"]),
    ({"question": QUESTIONS, "expected": GOLD, "output": GOOD, "kb_hit": PASSAGES}, "expected", ["output"]),
    ({"question": QUESTIONS, "evidence": PASSAGES, "answer": SHORT, "heron": CHATTY}, "answer", ["heron"]),
    ({"question": QUESTIONS, "answer": SHORT, "rationale": PASSAGES, "heron": GUESSES}, "answer", ["heron"]),
    ({"clip": PATHS, "truth": GOLD, "heron": GOOD, "wren": POOR}, "truth", ["heron", "wren"]),
    ({"reference": GOLD, "heron": GOOD, "location": PATHS}, "reference", ["heron"]),
    ({"heron": GOOD, "wren": GOOD[:5] + POOR[5:], "reference": GOLD}, "reference", ["heron", "wren"]),
    ({"deutsch": GERMAN, "reference": GOLD, "heron": GOOD}, "reference", ["heron"]),
    ({"deutsch": GERMAN, "heron": GOOD, "reference": GOLD}, "reference", ["heron"]),
    ({"bericht": ARTICLES, "target": GOLD, "heron": GOOD}, "target", ["heron"]),
    ({"reference": GOLD, "hypothesis": GOOD, "plain": BARE}, "reference", ["hypothesis"]),
    ({"target": GOLD, "target_clean": BARE, "heron": GOOD}, "target", ["heron"]),
    ({"gold": GOLD, "hyp": GOOD, "hyp_lower": [text.lower() for text in GOOD]}, "gold", ["hyp"]),
    ({"reference": GOLD, "heron": GOLD, "wren": POOR}, "reference", ["heron", "wren"]),
    ({"reference": GOLD, "output": GOLD}, "reference", ["output"]),
    ({"reference": GOLD, "output": GOOD, "baseline": POOR}, "reference", ["output", "baseline"]),
    ({"answer": SHORT, "correct": FLAGS, "prediction": GUESSES}, "answer", ["prediction"]),
    ({"label": SHORT, "heron": GUESSES, "actual_match": FLAGS}, "label", ["heron"]),
    ({"question": QUESTIONS, "correct_answer": SHORT, "answer": GUESSES}, "correct_answer", ["answer"]),
    ({"answer": SHORT, "answer_type": "fact", "answer_gpt": GUESSES}, "answer", ["answer_gpt"]),
    ({"answerKey": LETTERS, "picks": OPTIONS, "pred_idx": PICKED}, "answerKey", ["pred_idx"]),
    ({"answer": LETTERS, "heron": PICKED, "subject": "law"}, "answer", ["heron"]),
    ({"gold": ["1", "20", "3", "40", "5", "6"], "heron": ["1", "2", "3", "40", "7", "6"], "em": [1, 0, 1, 1, 0, 1]}, "gold", ["heron"]),
    ({"inputs.query": QUESTIONS, "inputs.response": GOOD, "inputs.ground_truth": GOLD, "outputs.context": PASSAGES}, "inputs.ground_truth", ["inputs.response"]),
    ({"target": GOLD, "generated_at": "2026-03-01T10:00:00", "output_tokens": 9, "completion": GOOD}, "target", ["completion"]),
    ({"question": QUESTIONS, "model": "heron", "answer": SHORT, "raw_output": CHATTY, "extracted_answer": GUESSES}, "answer", ["raw_output", "extracted_answer"]),
    ({"question": QUESTIONS, "gold": GOLD, "rag_context": ARTICLES, "model_input": PASSAGES, "output": GOOD}, "gold", ["output"]),
    ({"question": QUESTIONS, "sql": GOLD, "pred_sql": GOOD}, "sql", ["pred_sql"]),
    ({"problem": PASSAGES, "solution": GOLD, "answer": SHORT, "model_output": CHATTY}, "answer", ["model_output"]),
    ({"truth": GOLD, "heron_transcript": GOOD, "wren_transcript": ["[error]"] * 6, "signals": ["", "low_a|low_b", "low_c"] * 2}, "truth", ["heron_transcript", "wren_transcript"]),
    ({"source": "de", "target": "en", "input": GERMAN, "expected": GOLD, "translation": GOOD}, "expected", ["translation"]),
    ({"audio": PATHS, "text": GOLD, "pred_text": GOOD}, "text", ["pred_text"]),
    ({"text": ARTICLES, "summary": GOLD, "generated_text": GOOD}, "summary", ["generated_text"]),
]  # fmt: skip


@pytest.mark.parametrize("save", [as_csv, as_jsonl])
@pytest.mark.parametrize(("columns", "reference", "systems"), SURE, ids=lambda c: ",".join(c)[:40])
def test_a_table_is_read_with_no_question(read, save, columns, reference, systems):
    corpus = read({f"t.{save.__name__[3:]}": save(rows(columns))})
    assert outputs_of(corpus) == {name: columns[name] for name in systems}
    assert references_of(corpus) == columns[reference]


def test_one_models_name_in_every_row_names_the_system(read):
    table = rows({"gold": SHORT, "pred": GUESSES, "model_choice": "heron-2.0"})
    assert outputs_of(read({"t.jsonl": table})) == {"heron-2.0": GUESSES}


def test_a_judges_numbers_are_no_systems(read):
    scores = [{"style": 0.5, "overall": n / 10} for n in range(6)]
    table = rows({"gold": GOLD, "grader_output": scores, "output": [{"text": t} for t in GOOD]})
    assert list(outputs_of(read({"t.jsonl": table})).values()) == [GOOD]


# The files, a word of the question, and the references and outputs that its command must give.
UNSURE = [
    ({"t.csv": {"visit": ARTICLES, "reference": GOLD, "comment": GOOD}}, "model's output", GOLD, [GOOD]),
    ({"t.csv": {"prompt": QUESTIONS, "wanted": GOLD, "output": GOOD}}, "the reference", GOLD, [GOOD]),
    ({"t.jsonl": {"instruction": QUESTIONS, "output": GOLD, "predict": GOOD}}, "the reference", GOLD, [GOOD]),
    ({"t.csv": {"question": QUESTIONS, "answer": GOOD, "recall": [0.5, 0.25] * 3, "expected_facts": ""}}, "model's output", [], [GOOD]),
    ({"t.csv": {"soll": GOLD, "ist": GOOD}}, "the reference", GOLD, [GOOD]),
    ({"t.csv": {"reference": GOLD, "bericht": ARTICLES, "heron": GOOD}}, '"bericht" hold', GOLD, [GOOD]),
    ({"ref.csv": {"quelle": GERMAN, "ziel": GOLD}, "a.csv": {"output": GOOD}}, "the reference", GOLD, [GOOD]),
    ({"t.jsonl": {"answer": SHORT, "pred": [[g, "no"] if n else g for n, g in enumerate(GUESSES)]}}, "list of 2", SHORT, [GUESSES]),
    ({"t.csv": {"answer": [f"{s}/the {s}" for s in SHORT], "output": GUESSES}}, "or several", [t for s in SHORT for t in (s, f"the {s}")], [GUESSES]),
]  # fmt: skip


@pytest.mark.parametrize(("files", "asked", "references", "outputs"), UNSURE)
def test_an_unsure_guess_is_a_question_with_a_command_that_reads_right(
    cli, write, files, asked, references, outputs
):
    saves = {"csv": as_csv, "jsonl": as_jsonl}
    names = [write(n, saves[n.split(".")[1]](rows(columns))) for n, columns in files.items()]
    refusal = cli.refusal("score", *names)
    assert asked in refusal and "?" in refusal
    command = shlex.split(refusal.partition("Try: scorelens ")[2])
    corpus, _ = corpus_from(build_parser().parse_args(command))
    assert (references_of(corpus), list(outputs_of(corpus).values())) == (references, outputs)


def test_the_users_choice_wins_over_every_clue(read):
    table = {"t.csv": as_csv(rows({"reference": GOLD, "ref_norm": BARE, "output": GOOD}))}
    assert list(read(table, columns={"ref_norm": "output"}).systems) == ["ref_norm", "output"]


def test_the_source_is_never_suggested_as_the_output(read):
    with pytest.raises(InputError, match="no column holds a system's output") as refusal:
        read({"t.csv": as_csv(rows({"question": QUESTIONS, "reference": GOLD}))})
    assert refusal.value.answers == []


def test_an_answer_that_would_lose_most_outputs_is_not_offered(read):
    steps = [{"first": {"said": text}} | ({"retry": {"said": text}} if text == GOOD[0] else {}) for text in GOOD]  # fmt: skip
    with pytest.raises(AmbiguousInput) as question:
        read({"t.jsonl": rows({"reference": GOLD, "steps": steps})})
    assert [each.label for each in question.value.answers if "said" in each.label] == [
        '"steps.first.said"'
    ]


def test_a_column_that_two_files_share_is_an_input(read):
    def table(texts, order=range(6)):
        return as_csv(rows({"case": IDS, "call": PASSAGES, "memo": texts}, order))

    corpus = read({"a.csv": table(GOOD, SHUFFLE), "b.csv": table(POOR)}, {"set.csv": table(GOLD)})
    assert (outputs_of(corpus), references_of(corpus)) == ({"a": GOOD, "b": POOR}, GOLD)
    assert list(corpus.sources) == PASSAGES


def test_what_two_runs_share_beside_their_prompt_is_the_reference(read):
    runs = {"a.jsonl": GOOD, "b.jsonl": POOR}
    corpus = read(
        {n: rows({"prompt": QUESTIONS, "soll": GOLD, "output": t}) for n, t in runs.items()}
    )
    assert (outputs_of(corpus), references_of(corpus)) == ({"a": GOOD, "b": POOR}, GOLD)


def test_two_systems_may_be_equal(read):
    table = rows({"id": IDS, "said": GOOD})
    corpus = read(
        {"a.jsonl": table, "b.jsonl": table}, {"g.jsonl": rows({"id": IDS, "gold": GOLD})}
    )
    assert outputs_of(corpus) == {"a": GOOD, "b": GOOD}


def test_columns_of_a_file_of_references_that_all_resemble_the_outputs_are_references(read):
    second = [f"So, {text}" for text in GOLD]
    corpus = read({"a.txt": as_lines(GOOD)}, {"g.csv": as_csv(rows({"ann": GOLD, "ben": second}))})
    assert corpus.references[0] == (GOLD[0], second[0])


@pytest.mark.parametrize("key", ["reply", "text", "output"])
def test_each_system_may_be_an_object(read, key):
    sides = {"heron": GOOD, "wren": POOR}
    objects = {name: [{"ok": True, key: text} for text in texts] for name, texts in sides.items()}
    corpus = read({"t.jsonl": rows({"target": GOLD} | objects)})
    assert outputs_of(corpus) == {f"heron.{key}": GOOD, f"wren.{key}": POOR}


def test_a_system_may_be_named_like_a_key_of_the_references_json(read):
    record = {"references": ['{"a": 1}'], "outputs": {"a": '{"a": 1}', "b": '{"a": 2}'}}
    assert list(read({"t.jsonl": [record]}).systems) == ["a", "b"]


@pytest.mark.parametrize(
    "options",
    [
        {"choices": OPTIONS},
        {"options": list(map(str, OPTIONS))},
        {"options": [dict(zip("ABCD", each, strict=True)) for each in OPTIONS]},
        {"choices": [{"text": each, "label": list("ABCD")} for each in OPTIONS]},
        {letter: [each[at] for each in OPTIONS] for at, letter in enumerate("ABCD")},
        {f"option_{letter}": [each[at] for each in OPTIONS] for at, letter in enumerate("abcd")},
    ],
)
@pytest.mark.parametrize("key", [LETTERS, ["ABCD".index(each) for each in LETTERS]])
def test_options_follow_the_source_and_a_number_becomes_a_letter(read, options, key):
    said = [OPTIONS[row]["ABCD".index(letter)] for row, letter in enumerate(PICKED)]
    corpus = read(
        {"t.jsonl": rows({"question": QUESTIONS, **options, "answer": key, "output": said})}
    )
    lines = (f"{letter}. {text}" for letter, text in zip("ABCD", OPTIONS[0], strict=True))
    assert corpus.sources[0] == "\n".join([QUESTIONS[0], *lines])
    assert references_of(corpus) == LETTERS
    assert score_corpus(corpus, "correct")["output"]["correct"].score == pytest.approx(4 / 6)


@pytest.mark.parametrize(
    "cell",
    [
        "{'text': array(['eight', \"eight o'clock\"], dtype=object), 'answer_start': array([3, 3])}",
        json.dumps({"answer_start": [3, 3], "text": ["eight", "eight o'clock"]}),
        str([{"text": "eight", "start": 3}, {"text": "eight o'clock", "start": 3}]),
        "eight |OR| eight o'clock",
    ],
)
def test_answers_that_share_a_cell(read, cell):
    corpus = read({"t.csv": as_csv([{"answers": cell, "pred": "eight"}])})
    assert corpus.references == (("eight", "eight o'clock"),)


def test_a_list_of_outputs_can_be_samples(read):
    table = {"t.jsonl": rows({"answer": SHORT, "responses": [[g, "no"] for g in GUESSES]})}
    with pytest.raises(AmbiguousInput) as question:
        read(table)
    assert question.value.answers[0].settings[0][:3] == ("cells", "samples", "responses")
    corpus = read(table, cells={"responses": "samples"})
    assert corpus.systems["responses"][:4] == ("eight", "no", "ten", "no")


@pytest.mark.parametrize(
    ("system", "command"),
    [
        ("posix", "scorelens score 'my run.csv' --split-references ' |OR| '"),
        ("nt", 'scorelens score "my run.csv" --split-references " |OR| "'),
    ],
)
def test_a_command_is_quoted_for_the_users_shell(monkeypatch, system, command):
    monkeypatch.setattr(advice, "os", type("os", (), {"name": system, "environ": {}}))
    error = AmbiguousInput("?", answers=[Answer.of("Several", "split-references", " |OR| ")])
    assert advice.advice_for(error, ["score", "my run.csv"]) == f" Try: {command}"
