"""Past a limit comes a refusal that names it. benchmarks/limits.py tries the real sizes."""

import json

import pytest

from metrics import InputError, read_corpus
from metrics.corpus import limits

ROW = {"references": ["a b", "c d", "e f"], "outputs": {"x": "a b c", "y": "d", "z": "e"}}


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ("FILE_BYTES", "bytes, and the limit is 2"),
        ("SEGMENTS", "3 segments, and the limit is 2"),
        ("SYSTEMS", "3 systems, and the limit is 2"),
        ("REFERENCES", "3 references, and the limit is 2"),
        ("CHARACTERS", "5 characters, and the limit is 2"),
        ("COLUMNS", "4 fields, and the limit is 2"),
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
