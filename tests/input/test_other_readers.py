"""Any bytes given as ratings, content units or failure cases are read, or refused with a cause."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from metrics import Corpus, InputError
from metrics.core.file import File
from metrics.human.pyramid_files import read_pyramids
from metrics.human.reading import read_judgments
from metrics.lab.cases import read_cases
from metrics.scorers.pyramid.method import ticked_scores

CORPUS = Corpus({"a": ["x y", "u"], "b": ["y", "u v"]}, [["x y", "x"], ["u v", "v"]])
PIECES = [*',;\t\n"[]{}:-.', "", "0", "3", "1e9", "²", "٣", "a", "tie", "null", "auto 1", "(other units)"]  # fmt: skip
SPLICES = st.lists(
    st.tuples(st.integers(0, 200), st.integers(0, 6), st.sampled_from(PIECES).map(str.encode) | st.binary(max_size=3)),
    max_size=4,
)  # fmt: skip


def ratings(file):
    for study in read_judgments(file, CORPUS, skip_unknown=True):
        assert all(abs(entry.value) < float("inf") for entry in study.entries)
        assert len(study.on().values)


def units(file):
    for *_, score in ticked_scores(CORPUS, read_pyramids(file, CORPUS)):
        assert 0 <= score.original <= 1


def cases(file):
    assert all(case.good.strip() and case.bad.strip() for case in read_cases(file))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("read", "name", "sound"),
    [
        (ratings, "h.csv", "id,system,rater,dimension,score\n1,a,r,x,4\n1,b,r,x,2.5\n2,a,s,x,1\n"),
        (ratings, "h.csv", "id,system_a,system_b,rater,winner\n1,a,b,r,a\n2,b,a,r,tie\n"),
        (ratings, "h.jsonl", '{"id": 1, "system": "a", "score": 4}\n{"id": 2, "system": "b", "score": 1}'),
        (units, "u.csv", "id,unit,weight,a\n1,It is x.,2,1\n1,It is y.,1,auto 0\n1,(other units),0,2\n"),
        (units, "u.jsonl", '{"id": 1, "units": ["x", "y"], "weights": [2, 1], "present": {"a": [1, 0]}}'),
        (cases, "c.json", '{"version": 1, "cases": [{"phenomenon": "p", "reference": "r", "good": "g", "bad": "b"}]}'),
    ],
)  # fmt: skip
@settings(max_examples=150)
@given(splices=SPLICES)
@example(splices=[])
@example(splices=[(12, 0, b"1" * 5000)])  # more digits than Python turns into a number
def test_damaged_files_are_read_or_refused(read, name, sound, splices):
    data = sound.encode()
    for place, length, piece in splices:
        at = place % (len(data) + 1)
        data = data[:at] + piece + data[at + length :]
    try:
        read(File(name, data))
    except InputError as refusal:
        assert splices, "the sound file was refused"
        assert str(refusal).endswith((".", "?"))
