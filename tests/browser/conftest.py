import os
import re
import secrets
import shutil
import sqlite3
import subprocess
import sys
import time
import urllib.request
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from benchmarks.driving import QUIET_BROWSER, free_port
from metrics.dashboard.saved import PROFILE_COOKIE
from run import BROWSERS

ROOT = Path(__file__).parents[2]
PATIENCE_MS = int(os.environ.get("SCORELENS_TEST_PATIENCE_MS", 60_000))
OWN_NAMES = "127.0.0.1", "localhost"

expect.set_options(timeout=PATIENCE_MS)


class Server:
    def __init__(self, folder, command, environment, cwd):
        self.port = int(environment.get("STREAMLIT_SERVER_PORT") or free_port())
        self.url, self.log = f"http://127.0.0.1:{self.port}", folder / f"server-{self.port}.log"
        settings = {"STREAMLIT_SERVER_PORT": str(self.port), "STREAMLIT_SERVER_HEADLESS": "true"}
        settings["SCORELENS_DATA"] = str(folder / "data")
        self.environment = {**os.environ, **settings, **environment}
        self.command, self.cwd = command, cwd
        self.data = Path(self.environment["SCORELENS_DATA"])

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.cwd, env=self.environment, stdout=log, stderr=log
            )
        self.wait_until_up()

    @property
    def host_link(self):
        """The one that its latest start printed."""
        return re.findall(r"The host's link.*: (\S+)", self.log.read_text())[-1]

    def kill(self):
        self.process.kill()
        self.process.wait()

    def wait_until_up(self):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(600):
            assert self.process.poll() is None, self.log.read_text()
            try:
                return direct.open(f"{self.url}/_stcore/health", timeout=5).close()
            except OSError:
                time.sleep(0.1)
        pytest.fail("the server did not start")


@pytest.fixture(scope="session")
def serve(tmp_path_factory):
    """Runs `streamlit run app.py`, or another command, with extra environment variables."""

    @contextmanager
    def running(*command, cwd=ROOT, **environment):
        command = command or [sys.executable, "-m", "streamlit", "run", "app.py"]
        server = Server(tmp_path_factory.mktemp("server"), command, environment, cwd)
        try:
            server.start()
            yield server
        finally:
            server.kill()
        # Streamlit logs a traceback of its own when a browser goes away mid-message.
        log = server.log.read_text()
        assert not re.search(r"Uncaught app|Background work failed|/(pages|metrics)/.*\.py", log), (
            log[-3000:]
        )

    return running


@pytest.fixture(scope="session")
def server(serve):
    with serve() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        installed = next(filter(None, map(shutil.which, BROWSERS)), None)
        try:
            launched = playwright.chromium.launch(executable_path=installed, args=QUIET_BROWSER)
        except Error as error:
            pytest.skip(f"Chromium does not start: {error.message.splitlines()[0]}")
        yield launched
        launched.close()


@pytest.fixture
def visit(browser, request):
    """Opens an address in a new browser, which has a workspace apart unless it shares a `profile`.

    The test fails on any error or outside request.
    """
    pages, faults = [], []

    def note_outside_request(sent):
        if urlsplit(sent.url).scheme.startswith("http") and urlsplit(sent.url).hostname not in (
            "127.0.0.1",
            "localhost",
        ):
            faults.append(sent.url)

    def open_page(path="/", on=None, profile=None, **context):
        page = browser.new_context(
            **{"viewport": {"width": 1280, "height": 720}} | context
        ).new_page()
        pages.append(page)
        value = secrets.token_hex(8) if profile is None else profile
        page.context.add_cookies(
            [
                {"name": PROFILE_COOKIE, "value": value, "url": f"http://{name}"}
                for name in OWN_NAMES
            ]
        )
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", note_outside_request)
        page.goto(path if "://" in path else (on or request.getfixturevalue("server")).url + path)
        expect(page.locator("h1").first).to_be_visible()
        return page

    yield open_page
    for page in pages:
        faults += page.get_by_test_id("stException").all_inner_texts()
        page.context.close()
    if "server" in request.fixturenames:
        # Studies are the host's in every profile, and their marks would decide the next test's verdict.
        for path in request.getfixturevalue("server").data.glob("studies.sqlite"):
            with closing(sqlite3.connect(path, isolation_level=None)) as studies:
                studies.executescript("PRAGMA foreign_keys = ON; DELETE FROM studies")
    assert faults == []
