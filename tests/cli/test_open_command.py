"""When `scorelens open` uses the dashboard that is running, and when it starts another."""

import pytest

from metrics.cli import dashboard, opening
from metrics.store.running import Dashboard


@pytest.mark.parametrize(
    ("listens_on", "flags", "starts_another"),
    [
        ("127.0.0.1", "", False),
        ("127.0.0.1", "--port 8501", False),
        ("127.0.0.1", "--port 8502", True),
        ("127.0.0.1", "--host 0.0.0.0", True),  # or raters could not connect
        ("0.0.0.0", "--host 0.0.0.0", False),
        ("0.0.0.0", "", False),
    ],
)
def test_a_running_dashboard_is_used_if_it_listens_where_asked(
    cli, monkeypatch, listens_on, flags, starts_another
):
    running, started = Dashboard("http://localhost:8501/", address=listens_on), []
    monkeypatch.setattr(opening, "running_dashboard", lambda: running)
    monkeypatch.setattr(dashboard, "start", lambda arguments: started.append(arguments) or 0)
    printed = cli.text("open", "--no-browser", *flags.split())
    assert bool(started) == starts_another
    assert (running.url in printed) != starts_another
