import json
import os
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from metrics import Corpus, read_corpus
from metrics.cli import main
from metrics.findings.registry import KINDS
from metrics.scorers.registry import METRICS, configure

ROOT = Path(__file__).parent.parent
SHARED_DATA = ROOT.parent / "shared" / "data"
NO_SHARED_DATA = "the public data sets are not in ../shared/data"
SLOW_FIXTURES = {"shared", "need_model", "wordnet"}

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60,
    suppress_health_check=list(HealthCheck),
)  # fmt: skip
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--require-tools",
        action="store_true",
        help="fail a test that would skip for want of a browser, a model or WordNet",
    )


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "browser" or SLOW_FIXTURES & set(item.fixturenames):
            item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--require-tools"):
        if NO_SHARED_DATA not in str(report.longrepr):
            report.outcome, report.longrepr = "failed", f"Must not be skipped: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test sees the user's saved work, or scores that another test has cached."""
    monkeypatch.setenv("SCORELENS_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("SCORELENS_NO_SAVE", "0")  # so that a test's --no-save ends with it
    return tmp_path / "data"


@pytest.fixture(scope="session", autouse=True)
def data_folder_of_longer_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SCORELENS_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session", autouse=True)
def no_judge_of_the_users():
    """No test may spend the key of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [
            name for name in os.environ if name.startswith(("SCORELENS_JUDGE", "OPENAI_"))
        ]:
            patch.delenv(name)
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder of public data sets."""
    if not SHARED_DATA.is_dir():
        pytest.skip(NO_SHARED_DATA)
    return SHARED_DATA


@pytest.fixture(scope="session")
def public_corpus(shared):
    return cache(lambda name: read_corpus(shared / name / "segments.jsonl"))


@pytest.fixture(scope="session")
def need_model():
    """Fetches models, or skips the test where they cannot be had."""
    from metrics.core.errors import NoScore
    from metrics.scorers.learned.catalogue import fetch

    def need(*names):
        try:
            return [fetch(name) for name in names][-1]
        except NoScore as error:
            pytest.skip(str(error))

    return need


@pytest.fixture(scope="session")
def wordnet():
    from nltk.corpus import wordnet

    try:
        assert wordnet.get_version() == "3.0"
    except LookupError:
        pytest.skip("NLTK's WordNet is not installed: python -m nltk.downloader wordnet omw-1.4")
    return wordnet


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file into a fresh working folder, and returns its name."""
    monkeypatch.chdir(tmp_path)

    def write_file(name, content):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return write_file


class Command:
    """Runs `scorelens` in this process."""

    def __init__(self, capture):
        self.capture = capture

    def run(self, *words):
        status = main(list(map(str, words)))
        self.out, self.err = self.capture.readouterr()
        return status

    def text(self, *words):
        assert self.run(*words) == 0, self.err
        return self.out

    def json(self, *words):
        return json.loads(self.text(*words, "--format", "json"))

    def refusal(self, *words):
        assert (self.run(*words), self.out, self.err.count("\n")) == (2, "", 1), self.err
        return self.err


@pytest.fixture
def cli(capsys):
    return Command(capsys)


@pytest.fixture(scope="session")
def need_metric(need_model):
    """Fetches what a metric needs for English, or skips the test."""

    def need(name):
        if name in ("spice", "meant"):
            pytest.importorskip(
                "en_core_web_sm", reason="run: python -m spacy download en_core_web_sm"
            )
        if models := configure(name)[0].fitted_to(Corpus({"a": ["the"]}, ["the"])).models():
            need_model(*models)

    return need


@pytest.fixture
def forget_plugins():
    before = dict(METRICS), dict(KINDS)
    yield
    for registry, entries in zip((METRICS, KINDS), before, strict=True):
        registry.clear()
        registry.update(entries)
