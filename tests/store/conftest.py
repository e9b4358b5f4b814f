from types import SimpleNamespace

import pytest

from metrics.store.database import Database
from metrics.store.workspace import WORKSPACE, Workspace


@pytest.fixture
def reopen(data_folder):
    """A workspace on a connection of its own, as another process would have."""

    def opened(*owner, **more):
        return Workspace(Database(WORKSPACE, data_folder / "workspace.sqlite"), *owner, **more)

    return opened


@pytest.fixture
def disk(monkeypatch):
    """While `disk.is_full`, SQLite finds no room to let a file grow."""
    disk, connect = SimpleNamespace(is_full=False), Database._connect

    def connect_with_limit(self, path):
        connection = connect(self, path)
        if disk.is_full:
            connection.execute("PRAGMA max_page_count = 1")  # taken as the present size
        return connection

    monkeypatch.setattr(Database, "_connect", connect_with_limit)
    return disk


@pytest.fixture
def open_command(cli, monkeypatch):
    """Runs `scorelens open`, but starts no dashboard."""
    monkeypatch.setattr("metrics.cli.dashboard.start", lambda arguments: 0)
    monkeypatch.setattr("metrics.cli.opening.hand_over", lambda run, paths: None)
    return lambda *words: cli.text("open", "--no-browser", *words)
