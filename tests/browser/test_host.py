"""Who is the host, and what the server does as it starts."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from driving import go_to, settle
from playwright.sync_api import expect
from proxy import hidden_proxy
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from metrics.dashboard.host import Connection, is_direct_and_local
from metrics.human import keepers, store
from metrics.human.study import design_study
from metrics.reading.samples import load_sample

HOME = "http://localhost:8501"
TERMS = "kept on the host's machine"
# Loaded by the server before Streamlit. It notes each call in place of making it.
MOCKS = """
import webbrowser
from streamlit import net_util
net_util._make_blocking_http_get = lambda url, timeout: print("ASKED", url, flush=True)
net_util.get_internal_ip = lambda: "127.0.0.9"
webbrowser.open = lambda url: print("OPENED", url, flush=True)
"""


@pytest.mark.parametrize(
    ("peer", "headers", "page", "expected"),
    [
        (None, {}, HOME, True),
        ("192.0.2.7", {}, HOME, False),
        (None, {"X-Forwarded-Proto": "https"}, HOME, False),
        (None, {"Origin": "https://tunnel.example"}, HOME, False),
        (None, {"Origin": ""}, HOME, False),
        (None, {"Host": "rebound.example:8501"}, HOME, False),
        (None, {}, "http://localhost:8080", False),
        (None, {}, "http://[", False),
    ],
)
def test_any_sign_of_a_go_between_makes_a_visitor(peer, headers, page, expected):
    connection = Connection(peer, {"Host": "localhost:8501", "Origin": HOME} | headers, page)
    assert is_direct_and_local(connection, 8501) is expected


def test_the_host_sees_a_visitors_study_and_a_proxy_makes_no_host(serve, visit, tmp_path):
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}
    with serve(**offline) as server, hidden_proxy(server.port) as outside:
        visitor = visit(f"{outside}/rate")
        expect(visitor.get_by_text(TERMS)).to_be_visible()
        # Widgets load one by one, and each moves the button from under a slow click.
        for role in "textbox", "radiogroup", "combobox", "spinbutton", "switch":
            expect(visitor.get_by_role("tabpanel").get_by_role(role).first).to_be_attached()
        visitor.get_by_role("button", name="Start the study").dblclick(delay=120)
        expect(visitor.get_by_text("a visitor's, kept until").first).to_be_visible()
        visitor.goto(f"{outside}/agreement")
        expect(visitor.get_by_role("button", name="Load TED")).to_be_disabled()
        visitor.goto(outside)
        expect(visitor.get_by_text("Only the host").first).to_be_visible()

        host = visit("/rate", on=server)
        expect(host.get_by_text("a visitor's, kept until")).to_have_count(1)
        host.goto(f"http://localhost:{server.port}/rate")
        host.get_by_role("button", name="Delete").click()
        host.get_by_role("button", name="Delete for good").click()
        expect(host.get_by_role("button", name="Rate ten yourself")).to_be_visible()
        expect(host.get_by_text(TERMS)).to_have_count(0)


def test_with_a_key_only_its_holder_is_the_host(serve, visit):
    with serve(SCORELENS_HOST_KEY="sesame") as server:
        page = visit("/rate", on=server)
        expect(page.get_by_text(TERMS)).to_be_visible()
        assert page.request.get(f"{server.url}/host?key=wrong").status == 403
        page.request.get(f"{server.url}/host?key=sesame")
        page.goto(f"{server.url}/agreement")
        expect(page.get_by_role("button", name="Load TED")).to_be_enabled()


@pytest.mark.parametrize("flags", [[], ["--no-browser"]])
def test_a_room_opens_a_browser_and_asks_no_outside_service(serve, tmp_path, flags):
    Path(tmp_path, "sitecustomize.py").write_text(MOCKS)
    command = sys.executable, "-m", "metrics", "--host", "0.0.0.0", *flags
    with serve(*command, PYTHONPATH=str(tmp_path), STREAMLIT_SERVER_HEADLESS="false") as server:
        stream = f"ws://127.0.0.1:{server.port}/_stcore/stream"
        with pytest.raises(InvalidStatus):  # an unknown origin is what makes Streamlit ask
            connect(stream, origin="http://elsewhere.example", proxy=None)
        log = server.log.read_text()
    assert "ASKED" not in log
    assert f"Visitors open http://127.0.0.9:{server.port}" in log
    assert server.host_link.startswith(f"http://localhost:{server.port}/host?key=")
    assert log.count(f"OPENED {server.host_link}") == (0 if flags else 1)


@pytest.fixture(scope="module")
def hall(serve, tmp_path_factory):
    """A served room that listens on loopback, as behind a tunnel."""
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path_factory.mktemp("models"))}
    with serve(SCORELENS_ADDRESS="https://lens.example.org", **offline) as server:
        yield server


def is_the_host(page, url):
    page.goto(f"{url}/rate")
    expect(page.get_by_role("button", name="Start the study")).to_be_visible()
    settle(page)
    return page.get_by_text(TERMS).count() == 0


def test_in_a_room_only_the_printed_link_makes_the_host(hall, visit):
    tunnelled = visit("/rate", on=hall)  # it has every header that the host's own browser has
    expect(tunnelled.get_by_text("open the host's link that it printed")).to_be_visible()
    assert not is_the_host(tunnelled, hall.url)
    with hidden_proxy(hall.port) as outside:  # as a container's published port is
        host = visit(hall.host_link.replace(hall.url, outside))
        assert "key" not in host.url and is_the_host(host, outside)


def test_a_restart_ends_the_link_and_keeps_the_host(hall, visit):
    first_link, host = hall.host_link, visit(hall.host_link)
    hall.kill()
    hall.start()
    assert host.request.get(first_link).status == 403
    assert is_the_host(host, hall.url)
    assert (hall.data / "host-secret").stat().st_mode & 0o077 == 0


def test_the_link_leads_only_to_the_dashboards_own_pages(hall, visit):
    page = visit(hall.host_link)
    for asked, given in ("guide", "./guide"), ("//elsewhere.invalid", "./"), ("http://x", "./"):
        answer = page.request.get(f"{hall.host_link}&next={asked}", max_redirects=0)
        assert answer.headers["location"] == given


def test_open_gives_the_hosts_link_to_the_new_run(hall, visit, tmp_path):
    Path(tmp_path, "ferries.csv").write_text("reference,a\nIt sails.,It sank.\n")
    command = sys.executable, "-m", "metrics", "open", tmp_path / "ferries.csv", "--no-browser"
    settings = os.environ | {"SCORELENS_DATA": str(hall.data)}
    link = subprocess.check_output(command, cwd=hall.cwd, env=settings, text=True).strip()
    expect(visit(link, profile="").locator("#corpus-title")).to_contain_text("ferries.csv")


def test_a_rater_cannot_open_the_sample_that_is_being_rated(hall, visit, monkeypatch):
    monkeypatch.setenv("SCORELENS_DATA", str(hall.data))
    hosts, students = (
        store.create_study(design_study(load_sample(name), name, ["overall"], 4), keeper)
        for name, keeper in (("support", keepers.HOST), ("dialogue", "a" * 32))
    )

    def may_open(page, sample):
        page.goto(f"{hall.url}/corpus?run=sample-{sample}")
        expect(page.locator("#corpus-title")).to_be_visible()
        settle(page)
        is_closed = page.get_by_text("raters must not see the systems' names").count() > 0
        assert (sample in page.url) != is_closed
        return not is_closed

    other, rater = visit("/corpus", on=hall), visit(f"/rate?study={students.invitation}", on=hall)
    settle(rater)
    assert (may_open(rater, "dialogue"), may_open(other, "dialogue")) == (False, True)
    assert may_open(other, "support")  # nobody has come to rate it yet

    rater.goto(f"{hall.url}/rate?study={hosts.invitation}")
    settle(rater)
    assert (may_open(rater, "support"), may_open(other, "support")) == (False, False)
    host = visit(hall.host_link)
    assert may_open(host, "support")
    go_to(host, "Rate")
    expect(host.get_by_text(re.compile(r"lens\.example\.org/rate\?study=")).first).to_be_visible()

    hall.kill()
    hall.start()
    assert not may_open(rater, "support")
    store.delete_study(hosts)
    assert may_open(rater, "support")
