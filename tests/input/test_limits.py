"""Past a limit comes a refusal that names it. benchmarks/limits.py tries the real sizes."""

import gzip
import io
import json
import zipfile

import pandas
import pytest

from metrics import InputError, read_corpus
from metrics.core import limits

ROW = {"references": ["a b", "c d", "e f"], "outputs": {"x": "a b c", "y": "d", "z": "e"}}


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ("FILE_BYTES", "bytes, and the limit is 2"),
        ("SEGMENTS", "3 segments, and the limit is 2"),
        ("SYSTEMS", "3 systems, and the limit is 2"),
        ("REFERENCES", "3 references, and the limit is 2"),
        ("CHARACTERS", "5 characters, and the limit is 2"),
        ("COLUMNS", "3 fields, and the limit is 2"),
    ],
)
def test_refusal(write, monkeypatch, limit, message):
    path = write("t.jsonl", "\n".join([json.dumps(ROW)] * 3))
    assert len(read_corpus(path)) == 3
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(InputError, match=message):
        read_corpus(path)


def test_json_nesting(write):
    nested = '{"ref": "a", "hyp": "b", "notes": %s}'
    assert len(read_corpus(write("t.json", nested % ("[" * 19 + "]" * 19)))) == 1
    with pytest.raises(InputError, match="nested 20 deep"):
        read_corpus(write("t.json", nested % ("[" * 25 + "]" * 25)))


def in_one_object(frame, shape):
    if shape == "lists":
        return json.dumps(frame.to_dict("list"))
    if shape == "nested lists":
        return json.dumps({"references": list(frame["ref"]), "outputs": {"a": list(frame["hyp"])}})
    if shape == "answers":
        return frame["hyp"].to_json()
    return frame.to_json(orient=shape, indent=1 if shape == "table" else None)


SHAPES = ["columns", "index", "split", "table", "lists"]
AWKWARD = 'a "b}], {[ é \\'  # brackets, commas and escapes inside strings


@pytest.mark.parametrize("shape", [*SHAPES, "nested lists", "answers"])
def test_rows_in_one_object_are_counted(write, monkeypatch, shape):
    frame = pandas.DataFrame({"id": range(2000), "ref": AWKWARD, "hyp": AWKWARD})
    path = write("t.json", in_one_object(frame, shape))
    monkeypatch.setattr(limits, "SEGMENTS", 300)
    with pytest.raises(InputError, match="2,000 segments, and the limit is 300"):
        read_corpus(path)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_long_table_in_one_object_is_read_to_its_end(write, monkeypatch, shape):
    monkeypatch.setattr(limits, "SEGMENTS", 300)
    rows = [
        (n % 300, f"s{n // 300}", f"{AWKWARD} {n % 300}", f"{AWKWARD} {n}") for n in range(3000)
    ]
    frame = pandas.DataFrame(rows, columns=["id", "system", "ref", "hyp"])
    corpus = read_corpus(write("t.json", in_one_object(frame, shape)))
    assert [text for texts in corpus.systems.values() for text in texts] == list(frame["hyp"])


def test_a_tools_document_is_read_to_its_end(write, monkeypatch):
    monkeypatch.setattr(limits, "SEGMENTS", 300)
    captions = [{"image_id": n % 200, "caption": f"a cat {n}"} for n in range(2000)]
    results = [{"image_id": n, "caption": "a dog"} for n in range(200)]
    corpus = read_corpus(
        write("results.json", json.dumps(results)),
        references=write("captions.json", json.dumps({"annotations": captions})),
    )
    assert list(corpus.references[199]) == [f"a cat {n}" for n in range(199, 2000, 200)]


def test_a_long_list_that_holds_no_rows_is_no_reason_to_refuse(write, monkeypatch):
    monkeypatch.setattr(limits, "SEGMENTS", 30)
    monkeypatch.setattr(limits, "ROWS", 200)
    document = {"losses": [0.5] * 1000, "data": [{"ref": "a b", "hyp": "a c"}] * 30}
    assert len(read_corpus(write("t.json", json.dumps(document)))) == 30


def test_faults_after_a_long_list_are_given_their_true_place_and_size(write, monkeypatch):
    monkeypatch.setattr(limits, "SEGMENTS", 300)
    text = json.dumps({"ref": ["a b"] * 1000, "hyp": ["a c"]}, indent=1)
    with pytest.raises(InputError, match='"ref" has 1,000, "hyp" has 1'):
        read_corpus(write("t.json", text))
    # A line each for the brace, the key, 1,000 texts, the bracket and the second key come first.
    with pytest.raises(InputError, match="line 1005, character 3"):
        read_corpus(write("t.json", text.replace('"a c"', "oops")))


def repeated(kind):
    """A small file that holds one text 2,000 times."""
    text, file = "a b " * 250, io.BytesIO()
    if kind == "csv.gz":
        return gzip.compress(("ref,hyp\n" + f"{text},x\n" * 2000).encode())
    if kind == "parquet":
        return pandas.DataFrame({"ref": [[text] * 20] * 100, "hyp": "x"}).to_parquet()
    if kind == "xlsx":
        pandas.DataFrame({"ref": [text] * 2000, "hyp": "x"}).to_excel(file, engine="xlsxwriter")
    else:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("samples/1.json", json.dumps({"input": text * 2000}))
    return file.getvalue()


@pytest.mark.parametrize("kind", ["csv.gz", "parquet", "xlsx", "eval"])
def test_what_a_compressed_file_expands_to_is_limited(write, monkeypatch, kind):
    monkeypatch.setattr(limits, "FILE_BYTES", 1_000_000)
    with pytest.raises(InputError, match="expands to more text than the limit"):
        read_corpus(write(f"t.{kind}", repeated(kind)))


@pytest.mark.parametrize(("name", "text"), [("t.csv", "," * 999), ("t.json", "[" + "{}," * 500)])
def test_cells_are_counted_before_they_are_parsed(write, monkeypatch, name, text):
    monkeypatch.setattr(limits, "CELLS", 900)
    with pytest.raises(InputError, match="and the limit is 900"):
        read_corpus(write(name, text))


@pytest.mark.parametrize(
    "header", ["-,id,system,ref,hyp", ",id,system,ref,hyp", "-,-,setup,ref,hyp", ",-,setup,ref,hyp"]
)
def test_a_long_table_may_have_more_rows_than_segments(write, monkeypatch, header):
    """With or without pandas' row numbers, ids and a usual name. "-" is a column that is left out."""
    monkeypatch.setattr(limits, "SEGMENTS", 300)
    rows = [
        (n, n % 300, f"s{n // 300}", f"a cat {n % 300} sat", "a cat sat down") for n in range(1500)
    ]
    frame = pandas.DataFrame(rows, columns=header.split(",")).drop(columns="-", errors="ignore")
    corpus = read_corpus(write("long.csv", frame.to_csv(index=False)))
    assert (len(corpus), len(corpus.systems)) == (300, 5)
