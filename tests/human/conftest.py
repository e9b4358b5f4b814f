import pytest

from metrics import Corpus
from metrics.core.file import File
from metrics.human.reading import read_judgments


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the user's own studies, or can reach the public sets' authors."""
    monkeypatch.setenv("SCORELENS_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("SCORELENS_MIRROR", (tmp_path / "no mirror").as_uri())
    return tmp_path / "data"


@pytest.fixture
def corpus():
    references = ["the cat sat on the mat", "a dog ran home", "it rained all day", "we ate late"]
    systems = {
        "good": ["the cat sat on a mat", "a dog ran home", "it rained all week", "we ate"],
        "poor": ["a cat", "the dog walked", "sunny", "we dined very late"],
    }
    return Corpus(systems, references)


@pytest.fixture
def read(corpus):
    def read_text(text, name="human.csv", about=corpus, **more):
        return read_judgments(File(name, text.encode()), about, **more)

    return read_text
