"""A corpus that is written in any layout, in any order, reads back equal."""

import csv
import gzip
import io
import json
from xml.sax.saxutils import escape

import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xlsxwriter import Workbook

from metrics import ReadSpec
from metrics.core.file import File
from metrics.core.read_spec import FileSpec
from metrics.reading.assembly import assemble
from metrics.reading.input_file import input_files
from metrics.reading.read import read_files

WORDS = ["ferry", "pier,", "noon;", '"hi"', "it's", "café", "Łódź", "船", "<b>", "a&b", "50%", "=", "NA", "the", "model", "answer", "(x)", "007"]  # fmt: skip
TEXTS = st.lists(st.sampled_from(WORDS), min_size=3, max_size=7).map(lambda w: f"So {' '.join(w)}.")


@st.composite
def segments(draw):
    """(id, source, reference, output) for each, and the same in another order."""
    rows = draw(st.lists(st.tuples(TEXTS, TEXTS, TEXTS), min_size=2, max_size=6))
    # An output repeats its source's number, or by chance it could fit another row better.
    rows = [(at, f"{s} ({at})", r, f"{o[:-1]} at {at}.") for at, (s, r, o) in enumerate(rows)]
    return rows, draw(st.permutations(rows))


def jsonl(records):
    return "\n".join(map(json.dumps, records))


def lines(texts):
    return "".join(f"{text}\n" for text in texts)


def delimited(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def xlsx(rows):
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)
    return file.getvalue()


def wide(rows):
    return [("id", "source", "reference", "run"), *rows]


def gold(rows):
    return {"gold.jsonl": jsonl({"id": f"q{i}", "question": s, "answer": r} for i, s, r, _ in rows)}


def turns(source, output=None):
    said = [("system", "Be brief."), ("user", source), ("assistant", output)]
    return [{"role": role, "content": text} for role, text in said if text]


def wmt(rows, side, place):
    def segs(at):
        return "".join(f'<seg id="{row[0]}">{escape(row[at])}</seg>' for row in rows)

    return f'<?xml version="1.0"?>\n<dataset id="x"><doc id="d"><src><p>{segs(1)}</p></src><{side}><p>{segs(place)}</p></{side.split()[0]}></doc></dataset>'


def sgml(rows, kind, place):
    segs = "".join(f'<seg id="{row[0]}">{row[place]}</seg>\n' for row in rows)
    return f'<{kind} setid="x">\n<DOC docid="d" sysid="s">\n<p>\n{segs}</p>\n</DOC>\n</{kind}>'


LAYOUTS = {
    "csv": lambda a, b: {"t.csv": delimited(wide(a))},
    "semicolons": lambda a, b: {"t.csv": "Run 2, final\n\n" + delimited(wide(a), ";")},
    "tsv": lambda a, b: {"t.tsv": delimited(wide(a), "\t")},
    "utf-16": lambda a, b: {"t.txt": delimited(wide(a), "\t").encode("utf-16")},
    "gzip": lambda a, b: {"t.csv.gz": gzip.compress(delimited(wide(a)).encode())},
    "xlsx": lambda a, b: {"t.xlsx": xlsx(wide(a))},
    "parquet": lambda a, b: {"t.parquet": pandas.DataFrame([(s, [r], o) for _, s, r, o in a], columns=["src", "refs", "hyp"]).to_parquet()},
    "long": lambda a, b: {"t.csv": delimited([("id", "model", "ref", "output"), *((i, "m", r, o) for i, _, r, o in b)])},
    "nested": lambda a, b: {"t.jsonl": jsonl({"references": [{"text": r, "by": 1}, {"text": " "}], "choices": [{"message": {"content": o}}]} for _, _, r, o in a)},
    "lines": lambda a, b: {"test.ref": lines(r for *_, r, _ in a), "run.txt": lines(o for *_, o in a)},
    "groups": lambda a, b: {"refs.txt": "\n\n".join(r for *_, r, _ in a), "run.txt": lines(o for *_, o in a)},
    "table and lines": lambda a, b: gold(a) | {"run.txt": lines(o for *_, o in a)},
    "by id": lambda a, b: gold(a) | {"run.csv": delimited([("qid", "answer"), *((f"q{i}", o) for i, _, _, o in b)])},
    "by source": lambda a, b: gold(a) | {"run.jsonl": jsonl({"prompt": s, "response": o} for _, s, _, o in b)},
    "id: answer": lambda a, b: gold(a) | {"run.json": json.dumps({f"q{i}": o for i, _, _, o in b})},
    "lm-eval": lambda a, b: {"s.jsonl": jsonl({"doc_id": i, "target": r, "arguments": [[s, {}]], "resps": [[o + "x"]], "filtered_resps": [o]} for i, s, r, o in b)},
    "inspect": lambda a, b: {"l.json": json.dumps({"eval": {"task": "t", "model": "m"}, "samples": [{"id": i, "epoch": 1, "input": turns(s), "target": r, "output": {"choices": [{"message": {"content": [{"type": "reasoning", "reasoning": "hm"}, {"type": "text", "text": o}]}}]}} for i, s, r, o in b]})},
    "promptfoo": lambda a, b: {"r.json": json.dumps({"results": {"results": [{"testIdx": i, "provider": {"id": "p"}, "prompt": {"raw": s}, "success": False, "error": "Expected…", "response": {"output": o}, "vars": {"want": r}, "testCase": {"assert": [{"type": "similar", "value": "{{want}}"}]}} for i, s, r, o in b]}})},
    "openai-batch": lambda a, b: gold(a) | {"b.jsonl": jsonl({"id": f"req_{9 - i}", "custom_id": f"q{i}", "response": {"body": {"choices": [{"message": {"content": o}}]}}} for i, _, _, o in b)},
    "responses": lambda a, b: gold(a) | {"b.jsonl": jsonl({"custom_id": f"q{i}", "response": {"body": {"output": [{"type": "reasoning"}, {"type": "message", "content": [{"type": "output_text", "text": o}]}]}}} for i, _, _, o in b)},
    "chat": lambda a, b: {"c.jsonl": jsonl({"messages": turns(s, o), "ideal": r} for _, s, r, o in a)},
    "mt-bench": lambda a, b: {"question.jsonl": jsonl({"question_id": i, "turns": [s], "reference": [r]} for i, s, r, _ in a), "m.jsonl": jsonl({"question_id": i, "answer_id": f"x{i}", "model_id": "m", "choices": [{"turns": [o]}]} for i, _, _, o in b)},
    "ragas": lambda a, b: {"r.csv": delimited([("user_input", "retrieved_contexts", "response", "reference"), *((s, [s, r], o, r) for _, s, r, o in a)])},
    "coco": lambda a, b: {"val.json": json.dumps({"annotations": [{"id": 9 - i, "image_id": i, "caption": r} for i, _, r, _ in a]}), "run.json": json.dumps([{"image_id": i, "caption": o} for i, _, _, o in b])},
    "squad": lambda a, b: {"dev.json": json.dumps({"data": [{"paragraphs": [{"context": s, "qas": [{"id": f"a{i}", "question": s, "answers": [{"text": r}]}]} for i, s, r, _ in a]}]}), "run.json": json.dumps({f"a{i}": o for i, _, _, o in b})},
    "fairseq": lambda a, b: {"g.txt": "INFO | loading\n" + lines(f"S-{i}\t{s}\nT-{i}\t{r}\nH-{i}\t-0.5\tx\nD-{i}\t-0.5\t{o}\nD-{i}\t-0.9\tworse\nP-{i}\t-1" for i, s, r, o in b)},
    "n-best": lambda a, b: {"ref.txt": lines(r for *_, r, _ in a), "n.txt": lines(f"{i} ||| {o} ||| F= 1 ||| -1\n{i} ||| worse ||| F= 2 ||| -2" for i, _, _, o in b)},
    "wmt-xml": lambda a, b: {"a.xml": wmt(a, 'ref translator="A"', 2), "b.xml": wmt(b, 'hyp system="s"', 3)},
    "wmt-sgml": lambda a, b: {"a.sgm": sgml(a, "refset", 2), "b.sgm": sgml(b, "tstset", 3), "c.sgm": sgml(a, "srcset", 1)},
    "mqm": lambda a, b: {"m.tsv": "system\tseg_id\trater\ttarget\tcategory\tseverity\n" + lines(f"s\t{i}\tx\t<v>{o}</v>\tFluency\tMinor\nrefA\t{i}\tx\t{r}\tNo-error\tNo-error" for i, _, r, o in b)},
    "kaldi": lambda a, b: {"text": lines(f"utt{i} {r}" for i, _, r, _ in a), "decode": lines(f"utt{i} {o}" for i, _, _, o in b)},
    "sclite": lambda a, b: {"ref.trn": lines(f"{r} (s-{i})" for i, _, r, _ in a), "hyp.trn": lines(f"{o} (s-{i})" for i, _, _, o in b)},
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=15)
@given(segments())
def test_any_layout_reads_back_equal(layout, both):
    written = LAYOUTS[layout](*both).items()
    files = [File(n, data if isinstance(data, bytes) else data.encode()) for n, data in written]
    corpus = read_files(files, ReadSpec((FileSpec(),) * len(files)))  # as if dropped on the page
    (outputs,) = corpus.systems.values()
    expected = sorted(((reference,), output) for _, _, reference, output in both[0])
    assert sorted(zip(corpus.references, outputs, strict=True)) == expected

    stored = ReadSpec.from_json(json.loads(json.dumps(corpus.reading.spec.as_json())))
    assert assemble(input_files(files, stored.files), stored).fingerprint == corpus.fingerprint
