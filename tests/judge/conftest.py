from contextlib import ExitStack

import pytest
from judge_servers import KEY, MODEL, real_server, recording, relay_to

from metrics.scorers.judge.cache import ReplyCache


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("SCORELENS_JUDGE_KEY", KEY)
    yield
    ReplyCache().forget()  # what is held in memory would outlast the test


@pytest.fixture(scope="session")
def llama():
    return real_server()


@pytest.fixture
def real(llama):
    with relay_to(llama) as relay:
        yield relay


@pytest.fixture
def faulty():
    """Starts a server that answers with a function of the request's body."""
    with ExitStack() as servers:
        yield lambda answer: servers.enter_context(recording(lambda body, headers: answer(body)))


@pytest.fixture
def name(monkeypatch):
    """Names a server as a Python program would."""

    def named(server, **more):
        for variable, value in {"": server.url, "_MODEL": MODEL, **more}.items():
            monkeypatch.setenv(f"SCORELENS_JUDGE{variable}", str(value))
        return server

    return named
