import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from metrics import InputError
from metrics.evaluation.bootstrap import Bootstrap
from metrics.labels.evaluation import evaluate
from metrics.labels.input_warnings import input_warnings
from metrics.labels.model import Task
from metrics.labels.spans import spans_of
from metrics.labels.values import tagger_words
from metrics.labels.views.as_json import evaluation_json
from metrics.labels.views.verdict import verdict
from metrics.reading.numbers import numbers_of
from metrics.reports.formats import dump_json

GOLD, FOUND = ["cat", "dog", "cat", "dog"], ["cat", "cat", "cat", "dog"]
WORDS = ["New", "York", "sleeps", "Rome", "#"]
TAGS, TAGGED = ["B-LOC", "I-LOC", "O", "B-LOC", "O"], ["B-LOC", "O", "O", "B-ORG", "O"]
CONLL = "New B-LOC B-LOC\nYork I-LOC O\nsleeps O O\n\nRome B-LOC B-ORG\n# O O\n"


def conllu(*sentences):
    def line(number, word, tag):
        return f"{number}\t{word}\t_\t{tag}\t_\t_\t0\t{tag.lower()}-rel\t_\t_\n"

    return "\n".join(
        "# a comment\n" + "".join(line(*token.split("/")) for token in each.split())
        for each in sentences
    )


def workbook(*rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "files",
    [
        {"a.csv": "gold,predicted\ncat,cat\ndog,cat\ncat,cat\ndog,dog\n"},
        {"a.csv": "y_pred;y_true\r\ncat;cat\r\ncat;dog\r\ncat;cat\r\ndog;dog"},
        {"a.csv": ",label,svm\n0,cat,cat\n1,dog,cat\n2,cat,cat\n3,dog,dog\n"},
        {"a.csv": "animal,svm\ncat,cat\ndog,cat\ncat,cat\ndog,dog\n"},
        {"a.csv": "Results\n\nid,actual,svm,age\n7,cat,cat,3\n8,dog,cat,4\n9,cat,cat,1\n10,dog,dog,9\n"},
        {"a.csv": "cat,cat\ndog,cat\ncat,cat\ndog,dog\n"},
        {"a.txt": "cat cat\ndog cat\ncat cat\ndog dog\n"},
        {"a.txt": "gold pred\ncat cat\ndog cat\ncat cat\ndog dog\n"},
        {"a.txt": "gold\tsvm\ncat \tcat\ndog\tcat\n\ncat\tcat\ndog\tdog\n".encode("utf-16")},
        {"a.json": json.dumps({"gold": GOLD, "predicted": FOUND})},
        {"a.json": json.dumps({"y_true": GOLD, "y_pred": FOUND})},
        {"a.jsonl": "\n".join(json.dumps({"label": g, "prediction": f}) for g, f in zip(GOLD, FOUND, strict=True))},
        {"a.xlsx": workbook(["true", "svm"], *zip(GOLD, FOUND, strict=True))},
        {"svm.txt": "\n".join(FOUND), "gold.txt": "\n".join(GOLD) + "\n\n"},
        {"a.txt": "\n".join(GOLD), "b.txt": "\n".join(FOUND)},
    ],
    ids=lambda files: next(iter(files)),
)  # fmt: skip
def test_every_layout_of_classes_reads_alike(read, files):
    labelling = read(files)
    assert (labelling.task, labelling.gold, [*labelling.systems.values()]) == (
        "classes",
        GOLD,
        [FOUND],
    )


@pytest.mark.parametrize(
    "files",
    [
        {"a.txt": CONLL},
        {"a.tsv": CONLL.replace(" ", "\t")},
        {"a.conll": "-DOCSTART- -X- O O\n\n# id = 1\n" + CONLL.replace(" ", "  NN ", 1).replace("\n\n", "\n \n\n").replace("York", "York NN").replace("sleeps", "sleeps VB").replace("Rome", "Rome NN").replace("# O", "# # O")},
        {"a.tsv": "word\tgold\tpred\n" + CONLL.replace(" ", "\t")},
        {"a.txt": "word gold pred\n" + CONLL},
        {"a.csv": "sentence_id,token,tag,crf\n1,New,B-LOC,B-LOC\n1,York,I-LOC,O\n1,sleeps,O,O\n2,Rome,B-LOC,B-ORG\n2,#,O,O\n"},
        {"a.csv": "text,gold,crf\nNew York sleeps,B-LOC I-LOC O,B-LOC O O\nRome#,B-LOC O,B-ORG O\n"},
        {"a.csv": "tokens,gold,crf\n" + "".join(f'"{WORDS[at]}","{TAGS[at]}","{TAGGED[at]}"\n' for at in (slice(3), slice(3, 5)))},
        {"a.jsonl": "\n".join(json.dumps({"tokens": WORDS[at], "ner_tags": TAGS[at], "predictions": TAGGED[at]}) for at in (slice(3), slice(3, 5)))},
        {"crf.txt": "New B-LOC\nYork O\nsleeps O\n\nRome B-ORG\n# O", "gold.txt": "New B-LOC\nYork I-LOC\nsleeps O\n\nRome B-LOC\n# O"},
    ],
    ids=lambda files: next(iter(files)),
)  # fmt: skip
def test_every_layout_of_spans_reads_alike(read, files):
    labelling = read(files)
    assert (labelling.task, labelling.lengths, labelling.texts) == ("spans", [3, 2], WORDS)
    assert (labelling.gold, [*labelling.systems.values()]) == (TAGS, [TAGGED])


@pytest.mark.parametrize(
    ("gold", "found", "task", "lengths"),
    [
        ("B-X I-X O\nO B-X", "B-X O O\nO O", "spans", [3, 2]),
        ("B-X\nI-X\n\nO", "B-X\nO\n\nO", "spans", [2, 1]),
        ("DET NOUN VERB\nNOUN VERB", "DET NOUN NOUN\nNOUN VERB", "tags", [3, 2]),
        ("very good\nbad\nvery good", "very good\nvery good\nbad", "classes", [1] * 3),
        ("1\n2\n3\n1", "1.0\n2.0\n1.0\n1.0", "classes", [1] * 4),
        ("1\n2\n3\n1", "1.2\n2\n1\n1", "numbers", [1] * 4),
        ("120\n340\n95", "118\n300\n99", "numbers", [1] * 3),
        ("0\n1\n1", "0.2\n0.9\n0.4", "classes", [1] * 3),
        ("A\nB\nE", "A\nB\nB", "classes", [1] * 3),
    ],
)
def test_the_kind_of_task_is_recognised(read, gold, found, task, lengths):
    labelling = read({"gold.txt": gold, "a.txt": found})
    assert (labelling.task, labelling.lengths) == (task, lengths)


def test_labels_that_are_usual_column_names_are_not_taken_for_a_header(read):
    rows = "question,question\ndate,source\nlabel,label\nquestion,date\n"
    for header in ("label,prediction\n", ""):
        assert read({"a.csv": header + rows}).gold == ["question", "date", "label", "question"]


def test_conllu_counts_syntactic_words_in_the_chosen_field(read):
    gold = conllu("1-2/du/_ 1/de/ADP 2/le/DET 2.1/x/X 3/pain/NOUN", "1/oui/INTJ")
    files = {
        "udpipe.conllu": conllu("1/de/ADP 2/le/PRON 3/pain/NOUN", "1/si/INTJ"),
        "gold.conllu": gold,
    }
    labelling = read(files)
    assert (labelling.task, labelling.gold) == ("tags", ["ADP", "DET", "NOUN", "INTJ"])
    assert labelling.systems == {"udpipe": ["ADP", "PRON", "NOUN", "INTJ"]}
    assert "differ from gold.conllu's in sentence 2" in labelling.notices[0]
    assert read(files, field="deprel").gold[0] == "adp-rel"


def test_each_conll_file_is_a_system(read):
    systems = read({"a.conll": CONLL, "b.conll": CONLL.replace("B-ORG", "B-LOC")}).systems
    assert {name: tags[3] for name, tags in systems.items()} == {"a": "B-ORG", "b": "B-LOC"}


@pytest.mark.parametrize(
    ("table", "label", "scores", "found"),
    [
        ("gold,pred,score\nham,ham,.1\nspam,spam,.8\nspam,ham,.4", "spam", [0.1, 0.8, 0.4], "ham spam ham"),
        ("gold,pred,score\nham,ham,.9\nspam,spam,.2\nspam,ham,.6", "ham", [0.9, 0.2, 0.6], "ham spam ham"),
        ("gold,pred,confidence\nham,ham,.9\nspam,spam,.8\nspam,ham,.6", "spam", [0.1, 0.8, 0.4], "ham spam ham"),
        ("gold,pred,p_ham\nham,ham,.9\nspam,spam,.8\nspam,ham,.6", "ham", [0.9, 0.8, 0.6], "ham spam ham"),
        ("y_true,y_score\n0,.1\n1,.8\n1,.4", "1", [0.1, 0.8, 0.4], "0 1 0"),
        ("y_true,y_pred,y_pred_proba\n0,0,.1\n1,1,.8\n1,0,.4", "1", [0.1, 0.8, 0.4], "0 1 0"),
        ("gold,a,b,c\na,.7,.2,.1\nb,.1,.3,.6\nc,.2,.2,.6", "a", [0.7, 0.1, 0.2], "a c c"),
    ],
)  # fmt: skip
def test_scores_find_their_label(read, table, label, scores, found):
    labelling = read({"a.csv": table})
    ((system, labels),) = labelling.systems.items()
    assert labels == found.split()
    assert labelling.scores[system][label] == pytest.approx(scores)


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["1,5", "2,250", "−3"], [1.5, 2.25, -3]),
        (["1,200", "3.5", "1e-2", "50%"], [1200, 3.5, 0.01, 0.5]),
        (["1.234,5", "1 000", "2.000"], [1234.5, 1000, 2000]),
        (["1.234", "0.5"], [1.234, 0.5]),
    ],
)
def test_numbers_as_people_write_them(texts, numbers):
    assert numbers_of(texts, str) == numbers


def test_running_text_is_split_like_conll():
    expected = "The U.S. team 's well-known coach did n't pay 3.50 ( really ) ."
    assert (
        tagger_words("The U.S. team's well-known coach didn't pay 3.50 (really).")
        == expected.split()
    )


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"gold.txt": "O O\nB-X O O", "a.txt": "O O\nB-X O"}, r'Sentence 2 \(line 2\) has 3 gold tags, but "a" has 2 tags'),
        ({"a.csv": "text,gold,a\nOne two three,B-X O,O O"}, r'Sentence 1 \(line 2, "One two three"\) has 2 gold tags, but the text has 3 words'),
        ({"gold.conllu": conllu("1/a/X", "1/do/AUX 2/n't/PART"), "a.conllu": conllu("1/a/X", "1/don't/AUX")}, "Sentence 2 .\"do n't\". has 2 tokens in gold.conllu, line 5, but 1 in a.conllu"),
        ({"gold.conllu": conllu("1/a/X", "1/b/X"), "a.conllu": conllu("1/a/X")}, "sentence 2 is in only one"),
        ({"a.txt": CONLL.replace(" B-ORG", "")}, r"line 5 \(sentence 2\): 2 columns, but line 1 has 3"),
        ({"a.conll": CONLL, "b.conll": CONLL.replace("I-LOC", "O")}, "gold tags of sentence 1 differ"),
        ({"a.conll": CONLL.replace("B-ORG", "ORG")}, 'Sentence 2, line 5: tag 1, "ORG" in "a", is not a BIO'),
        ({"a.conll": "New B-LOC\nYork I-LOC"}, "has gold values but no predictions"),
        ({"conll2003.txt": "EU NNP B-NP B-ORG\nrejects VBZ B-VP O\nGerman JJ B-NP B-MISC"}, "no predictions"),
        ({"gold.txt": "a\nb\nc", "a.txt": "a\nb"}, "gold.txt has 3 lines, but a.txt has 2"),
        ({"a.csv": "gold,pred\na,a\nb,\na,a"}, 'line 3, column "pred": the label is missing'),
        ({"a.csv": "gold,pred\n1.5,1\n2.5,nan"}, 'line 3, column "pred": "nan" is not a number'),
        ({"a.csv": "gold,pred\n1.5,1e999\n2.5,2"}, "beyond the limit"),
        ({"a.csv": "gold;pred\n1.5;1,200\n2.5;2"}, "decimal comma or a thousands separator"),
        ({"a.csv": "text,gold,pred\nWell, no,a,a\nYes,b,a"}, "line 2: 4 cells, but the header has 3"),
        ({"a.csv": "gold,pred\n"}, "has a header but no rows"),
        ({"a.txt": ""}, "a.txt is empty"),
    ],
)  # fmt: skip
def test_a_refusal_names_the_cause(read, files, message):
    with pytest.raises(InputError, match=message):
        read(files)


@pytest.mark.parametrize(
    ("rows", "doubt"),
    [
        ("Yes,yes\nno,no", '"Yes" and "yes" differ only in case'),
        ("1.5,1\n2,2\n3,1\n1,1\n7.5,5", "(line 6) may be a total"),
        ("pos,1\nneg,0\npos,1", '"pred" gives "0" and "1", and none of these is a gold label'),
    ],
)
def test_a_likely_slip_is_pointed_out(read, rows, doubt):
    (found,) = input_warnings(read({"a.csv": f"gold,pred\n{rows}"}))
    assert doubt in found


def test_sound_values_raise_no_doubt(read):
    assert input_warnings(read({"a.csv": "gold,pred\n1.5,1\n2,2\n3,1\n1,1"})) == []


@pytest.mark.parametrize(
    ("gold", "found", "items"),
    [
        ("1,0,1", "1,0,0\n", ["1", "0", "1"]),
        ("2.5, 3.1, 4.0", "2.4, 3.3, 4.0", ["2.5", "3.1", "4.0"]),
        ("2,5; 3,1; 4", "2,4; 3; 4", ["2.5", "3.1", "4.0"]),
        ("gold\ncat\ndog", "predicted\ncat\ncat", ["cat", "dog"]),
        ("y_true\n1.5\n2.5", "System A\n1\n2", ["1.5", "2.5"]),
        ("NN , NN , VB", "NN , JJ , VB", ["NN", ",", "NN", ",", "VB"]),
        ("question\nanswer", "answer\nanswer", ["question", "answer"]),
    ],
)
def test_lists_on_one_line_and_headings_are_read_as_meant(read, gold, found, items):
    assert read({"gold.txt": gold, "a.txt": found}).gold == items


PIECES = [*"\n\n\n\t\t,,;  \"#:_[]", "gold", "pred", "score", "text", "sentence", "B-X", "I-X", "O", "a", "0", "1", "0.5", "1e-320", "-2", "['O']", "\u00a0"]  # fmt: skip
CONTENTS = st.binary(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
CELLS = st.sampled_from([*PIECES[-12:], "", "O O"])
GRIDS = st.builds(
    lambda names, rows: "\n".join("\t".join(row[: len(names)]) for row in [names, *rows]),
    st.lists(st.sampled_from(["gold", "pred", "score", "text", "sentence", "x:a", "1"]), min_size=1, max_size=4),
    st.lists(st.lists(CELLS, min_size=4, max_size=4), max_size=4),
)  # fmt: skip
NAMES = st.sampled_from(["a.txt", "gold.txt", "a.csv", "a.tsv", "a.conll", "a.conllu", "a.json", "a.xlsx"])  # fmt: skip


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.dictionaries(NAMES, CONTENTS | GRIDS, min_size=1, max_size=2), st.sampled_from([None, *Task])
)
def test_any_bytes_give_scores_or_a_refusal(read, files, task):
    try:
        labelling = read(files, task)
    except InputError as error:
        assert str(error).endswith(".")
    else:
        evaluation = evaluate(labelling, Bootstrap(20))
        dump_json(evaluation_json(evaluation))  # which refuses NaN
        assert "nan" not in " ".join(verdict(evaluation))


@pytest.mark.parametrize(
    "table",
    [
        "animal,prediction,source_site\ncat,cat,x\ndog,cat,y\ncat,cat,x\ndog,dog,x\n",
        "label,prediction,category\ncat,cat,cat\ndog,cat,cat\ncat,cat,dog\ndog,dog,dog\n",
        "animal,prediction,bert\ncat,cat,cat\ndog,cat,cat\ncat,cat,dog\ndog,dog,dog\n",
    ],
)
def test_gold_is_not_simply_the_last_column(read, table):
    assert read({"a.csv": table}).gold == GOLD


@pytest.mark.parametrize("header", ["animal,prediction,second\n", ""])
def test_an_open_choice_of_gold_is_asked(read, header):
    with pytest.raises(InputError, match="Which column holds the gold") as refusal:
        read({"a.csv": header + "cat,cat,cat\ndog,cat,cat\ncat,cat,dog\ndog,dog,dog\n"})
    assert refusal.value.answers[0].settings[0][:2] == ("column", "gold")


@pytest.mark.parametrize(
    ("gold", "found", "task", "values"),
    [
        ("[1, 0, 1]", "[1, 1, 1]", "classes", ["1", "1", "1"]),
        ("1 0 1", "1 1 1", "classes", ["1", "1", "1"]),
        ("[2.5, 3.0, 1.5]", "array([2.4, 3. ,\n       1.5])", "numbers", ["2.4", "3.0", "1.5"]),
        ("1\n0\n1", "True\nFalse\nFALSE", "classes", ["1", "0", "0"]),
        ("credit card\nbank loan\ncar hire", "credit card\ncar hire\ncar hire", "classes", ["credit card", "car hire", "car hire"]),
        ("very good\nvery bad\n\nvery good", "very bad\nvery bad\n\nvery good", "classes", ["very bad", "very bad", "very good"]),
    ],
)  # fmt: skip
def test_values_as_people_paste_them(read, gold, found, task, values):
    labelling = read({"gold.txt": gold, "a.txt": found})
    assert (labelling.task, labelling.systems["a"]) == (task, values)


@pytest.mark.parametrize(
    ("gold", "found"),
    [("B-X M-X E-X O S-Y", "B-X E-X O O S-Y"), ("X-B X-I X-I O Y-B", "X-B X-I O O Y-B")],
)
def test_bmes_and_suffixed_tags_are_spans(read, gold, found):
    labelling = read({"gold.txt": gold, "a.txt": found})
    assert labelling.task == "spans"
    assert spans_of(labelling.gold) == [(0, 3, "X"), (4, 5, "Y")]
    assert spans_of(labelling.systems["a"]) == [(0, 2, "X"), (4, 5, "Y")]


def test_conllu_relations_lose_their_subtype_as_in_the_official_scorer(read):
    gold = conllu("1/his/PRON").replace("pron-rel", "nmod:poss")
    labelling = read({"gold.conllu": gold, "a.conllu": gold.replace(":poss", "")}, field="deprel")
    assert labelling.gold == labelling.systems["a"] == ["nmod"]


def keyed(header, labels, order=(0, 1, 2, 3)):
    return header + "\n" + "".join(f"i{at},{labels[at]}\n" for at in order)


@pytest.mark.parametrize(
    "files",
    [
        {"truth.csv": keyed("id,label", GOLD), "svm.csv": keyed("id,label", FOUND, (3, 1, 0, 2))},
        {"submission.csv": keyed("item,class", FOUND, (3, 1, 0, 2)), "test.csv": keyed("item,class", GOLD)},
        {"a.csv": keyed("id,prediction", FOUND, (2, 3, 1, 0)), "b.csv": keyed("uid,actual", GOLD)},
        {"gold.csv": keyed("id,label", GOLD), "a.json": json.dumps({f"i{at}": {"pred": FOUND[at]} for at in (1, 0, 3, 2)})},
        {"out.txt": "\n".join(FOUND), "gold.csv": keyed("id,label", GOLD)},
        {"y_hat.txt": "\n".join(["class", *FOUND]), "y_test.txt": "\n".join(["class", *GOLD])},
        {"bert.txt": "\n".join(FOUND), "dev.txt": "\n".join(GOLD)},
        {"a.txt": "\n".join(["predicted", *FOUND]), "b.txt": "\n".join(["actual", *GOLD])},
        {"gold.csv": "id,text,label\n" + "".join(f"{at},It is pet {at} of mine,{GOLD[at]}\n" for at in range(4)),
         "a.csv": "id,text,label\n" + "".join(f"{3 - at},It is pet {at} of mine,{FOUND[at]}\n" for at in (3, 2, 1, 0))},
    ],
    ids=" ".join,
)  # fmt: skip
def test_gold_and_predictions_in_two_files_in_either_order(read, files):
    labelling = read(files)
    assert (labelling.gold, [*labelling.systems.values()]) == (GOLD, [FOUND])


def test_tables_of_other_test_sets_are_refused(read):
    files = {"a.csv": "gold,pred\nx,x\ny,x\nx,x\n", "b.csv": "gold,pred\ny,x\nx,x\ny,x\n"}
    with pytest.raises(InputError, match="same test set"):
        read(files)
