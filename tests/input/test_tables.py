"""Tables as people have them give the same corpus as a clean one, or a message with the cause."""

import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from metrics import InputError, ReadSpec, read_corpus, score_corpus
from metrics.core.file import File
from metrics.core.read_spec import FileSpec
from metrics.reading.read import read_files

HEADER = ["id", "Reference", "alpha", "beta"]
ROWS = [
    ["007", "The café is closed, sadly.", "The café is shut, sadly.", "NA"],
    ["008", 'He said "no" twice; we left.', '"No", he said twice.', "He said no; we left."],
    ["009", "The ferry leaves at noon.", "The ferry goes at noon.", ""],
]


def delimited(rows, separator=",", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    book, file = Workbook(), io.BytesIO()
    for at, rows in enumerate(sheets):
        sheet = book.create_sheet(f"S{at}") if at else book.active
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


TABLE = [HEADER, *ROWS]
CLEAN = delimited(TABLE)
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
NESTED = [
    {"id": r[0], "references": [r[1]], "outputs": {"alpha": r[2], "beta": r[3]}} for r in ROWS
]
LONG = [["id", "system", "ref", "output", "score"]] + [
    [row[0], HEADER[at], row[1], row[at], "3,5"] for at in (2, 3) for row in ROWS
]
SAME_CORPUS = {
    "clean.csv": CLEAN,
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "utf16.csv": CLEAN.encode("utf-16"),
    "utf16-unmarked.csv": CLEAN.encode("utf-16-be"),
    "windows.csv": CLEAN.encode("cp1252"),
    "crlf.csv": CLEAN.replace("\n", "\r\n"),
    "cr.csv": CLEAN.replace("\n", "\r"),
    "semicolons.csv": delimited(TABLE, ";"),
    "sep-line.csv": "sep=;\n" + delimited(TABLE, ";"),
    "title.csv": "Model outputs, final run\n\n" + CLEAN,
    "empty-rows.csv": delimited([HEADER, [""] * 4, ROWS[0], [], *ROWS[1:]]) + "\n\n",
    "all-quoted.csv": delimited(TABLE, quoting=csv.QUOTE_ALL),
    "trailing-comma.csv": delimited([[*row, ""] for row in TABLE]),
    "stray-quotes.tsv": "\n".join(map("\t".join, TABLE)),
    "excel.tsv": delimited(TABLE, "\t"),
    "unicode-text.txt": delimited(TABLE, "\t").encode("utf-16"),
    "records.json": json.dumps(RECORDS, indent=1),
    "wrapped.json": json.dumps({"name": "run", "data": RECORDS}),
    "columns.json": json.dumps({name: column for name, *column in zip(*TABLE, strict=True)}),
    "flat.jsonl": "\n".join(map(json.dumps, RECORDS)) + "\n\n",
    "nested.jsonl": "\n".join(map(json.dumps, NESTED)),
    "book.xlsx": workbook(TABLE),
    "titled.xlsx": workbook([["Notes"], ["nothing here"]], [["Results"], [], *TABLE]),
    "long.csv": delimited(LONG),
    "long-with-a-row-per-rater.csv": delimited(LONG + LONG[1:]),
}


@pytest.mark.parametrize("name", SAME_CORPUS)
def test_same_corpus(write, name):
    corpus = read_corpus(write(name, SAME_CORPUS[name]))
    assert corpus.ids == ("007", "008", "009")
    assert corpus.references == tuple((row[1],) for row in ROWS)
    assert corpus.systems == {"alpha": tuple(r[2] for r in ROWS), "beta": tuple(r[3] for r in ROWS)}


@pytest.mark.parametrize("separator", [",", "\t"])
def test_quoted_line_breaks(write, separator):
    corpus = read_corpus(
        write("t.csv", delimited([["ref", "hyp"], ["a\nb", 'c "d"'], ["e", "f"]], separator))
    )
    assert (corpus.references, corpus.systems["hyp"]) == ((("a\nb",), ("e",)), ('c "d"', "f"))


def test_quotes_on_different_lines_of_a_tsv_do_not_join_them(write):
    corpus = read_corpus(write("t.tsv", 'ref\thyp\na b\t"One starts\nc d\tand ends"\n"Whole"\te\n'))
    assert corpus.systems["hyp"] == ('"One starts', 'and ends"', "e")
    assert corpus.references[2] == ('"Whole"',)


def test_cells_that_look_empty_are_text(write):
    corpus = read_corpus(
        write("t.csv", "reference,candidate\nNone,None\nNA,NA\nnull,null\n007,007\n")
    )
    assert corpus.systems["candidate"] == ("None", "NA", "null", "007")
    assert score_corpus(corpus, "chrf")["candidate"]["chrf"].score == 1


def test_ids_ratings_and_tags_are_never_systems(write):
    header = "seg,GOLD,ref_2,Source,gpt,fluency,room,verdict,uuid,notes,ref_len,Unnamed: 0"
    rows = [
        f"s-{n},A bed stands in bedroom {n} today.,,Ein Bett,A bed is in bedroom {n}.,4.5,bedroom,good,x{n},looks fine to me,7,{n}"
        for n in range(12)
    ]
    corpus = read_corpus(write("t.csv", "\n".join([header, *rows])))
    assert list(corpus.systems) == ["gpt"]
    assert list(corpus.tags) == ["room", "verdict"]
    assert corpus.reference_counts == (1, 1)
    assert corpus.sources[0] == "Ein Bett"


def test_grades_in_words_are_a_tag_unless_each_system_has_its_own(read):
    rows = [
        {"id": n, "model": model, "gold": f"{n}", "output": f"{n * step}", "is_correct": step == 1}
        for model, step in (("a", 1), ("b", 2))
        for n in range(1, 5)
    ]
    one, both = read({"one.jsonl": rows[:4]}), read({"both.jsonl": rows})
    assert (list(one.tags), list(both.tags)) == (["is_correct"], [])
    assert {cell.column for cell in one.ratings} == {"is_correct"}


def test_columns_can_be_reassigned_by_name_or_number(write):
    corpus = read_corpus(
        write("t.csv", CLEAN), columns={"reference": "output", "3": "reference", "beta": "ignore"}
    )
    assert list(corpus.systems) == ["Reference"]
    assert corpus.references[0] == (ROWS[0][2],)


def test_a_table_without_a_header_keeps_its_first_row(write):
    corpus = read_corpus(
        write("t.tsv", "\n".join("\t".join(r[1:3]) for r in ROWS)), columns={"1": "reference"}
    )
    assert len(corpus) == 3


REFUSED = {
    "extra-cell.csv": (
        "ref,hyp\na,b\nc, d,e\n",
        "extra-cell.csv, line 3: 3 cells, but the header has 2",
    ),
    "broken-row.csv": ("id,ref,hyp\n1,a,b\nc\n", "broken-row.csv, line 3: 1 cell"),
    "open-quote.csv": ('ref,hyp\na,b\n"c,d\ne,f\n', "open-quote.csv, line 3: a double quote"),
    "header-only.csv": ("ref,hyp\n", "header but no rows"),
    "empty.csv": ("", "empty.csv is empty"),
    "no-output.csv": ("id,ref\n1,a\n", "no column holds a system's output"),
    "binary.csv": (bytes(range(256)) * 4, "binary.csv is not a text file"),
    "broken.jsonl": ('{"ref": "a", "hyp": "b"}\n{"ref": "a",\n', "broken.jsonl, line 2"),
    "n-best.json": ('[{"ref": "a", "hyp": ["b", "c"]}]', "record 1.*list of 2"),
    "uneven.json": ('{"references": ["a", "b"], "predictions": ["a"]}', "has 2.*has 1"),
    "deep.json": ("[" * 100_000, "nested 20 deep"),
    "not.xlsx": ("ref,hyp", "not an XLSX workbook"),
    "formula.xlsx": (workbook([["ref", "hyp"], ["a", "=1+1"]]), "cell B2.*formula"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refusals_name_the_file_the_place_and_the_cause(write, name):
    content, message = REFUSED[name]
    with pytest.raises(InputError, match=message):
        read_corpus(write(name, content))


def damaged(original, edits):
    data = bytearray(original if isinstance(original, bytes) else original.encode())
    for at, length, inserted in edits:
        data[at % len(data) : at % len(data) + length] = inserted
    return bytes(data)


PIECES = st.one_of(
    st.binary(max_size=3), st.sampled_from([bytes([c]) for c in b'",;\t\n\r{}[]:\\'])
)
EDITS = st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 9), PIECES), max_size=5)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "clean.csv",
        "excel.tsv",
        "long.csv",
        "nested.jsonl",
        "columns.json",
        "book.xlsx",
        "unicode-text.txt",
    ],
)
@given(data=st.data())
def test_any_bytes_give_a_corpus_or_a_refusal(name, data):
    content = data.draw(
        st.one_of(st.binary(), EDITS.map(lambda edits: damaged(SAME_CORPUS[name], edits)))
    )
    try:
        corpus = read_files([File(name, content)], ReadSpec((FileSpec(),)))
    except InputError as refusal:
        assert str(refusal).endswith((".", "?"))
    else:
        assert {len(outputs) for outputs in corpus.systems.values()} == {len(corpus.references)}
