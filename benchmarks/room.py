"""A hundred simulated phones on loopback, and the projector in Chromium."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from playwright.sync_api import Page, expect

from metrics.dashboard.host import KEY_VARIABLE
from metrics.dashboard.network import ADDRESS_VARIABLE
from metrics.store.folder import DATA_VARIABLE

from .driving import chromium, megabytes, new_page, streamlit
from .measuring import ROOT, Finding
from .phone import Phone

_PHONES = 100
_KEY = "benchmark"
_REFRESH_SECONDS = 1.5  # as in the phones' page
# Notes the time of the first frame that shows each count.
_WATCH = """(element) => {
  const root = element.getRootNode();
  window.seen = [];
  const look = () => {
    const count = parseInt(root.querySelector(".count")?.textContent);
    if (count > (seen.at(-1)?.[0] ?? 0)) seen.push([count, Date.now() / 1000]);
    if (root.host.isConnected) requestAnimationFrame(look);
  };
  look();
}"""


def room() -> Iterator[Finding]:
    with TemporaryDirectory() as folder:
        settings = {DATA_VARIABLE: folder, ADDRESS_VARIABLE: "localhost", KEY_VARIABLE: _KEY}
        with (
            patch.dict(os.environ, settings),
            chromium() as browser,
            streamlit(ROOT / "app.py") as (url, pid),
        ):
            projector = new_page(browser, f"{url}/host?key={_KEY}&next=failures")
            yield from _lecture(projector, url, pid)
        with closing(
            sqlite3.connect(Path(folder, "studies.sqlite"))
        ) as db:  # the server was killed
            votes = db.execute("SELECT count(*) FROM votes GROUP BY reply").fetchall()
            entries = db.execute("SELECT count(*) FROM entries").fetchone()
        assert (votes, entries) == ([(_PHONES // 4,)] * 4, (_PHONES,))


def _lecture(projector: Page, url: str, pid: int) -> Iterator[Finding]:
    # Once the page's model has loaded, any further memory is the room's.
    expect(projector.get_by_title("0.9445").first).to_be_attached()
    projector.get_by_text("Present", exact=True).click()
    projector.get_by_role("button", name="Ask the room").click()
    expect(projector.get_by_text("0 votes")).to_be_visible()
    before = megabytes(pid)
    with ThreadPoolExecutor(_PHONES) as pool:
        phones = list(pool.map(Phone, [url] * _PHONES))
    with _refreshing(phones):
        poll = phones[0].state()["round"]
        lags = _lags(projector, lambda at: phones[at].send("vote", round=poll, reply=at % 4))
        for at, phone in enumerate(phones):  # a second tap must not count again
            assert phone.send("vote", round=poll, reply=at % 4)["vote"] == at % 4
        expect(projector.locator(".votes b")).to_have_text([str(_PHONES // 4)] * 4)
        yield _finding("vote", lags, before, megabytes(pid))

        projector.get_by_text("Fool the metric", exact=True).click()
        projector.get_by_role("button", name="Play with the room").click()
        expect(projector.get_by_text("0 sent")).to_be_visible()
        game = {"round": phones[0].state()["round"], "aim": "wrong"}
        text = "The last train to the coast leaves {} minutes after midnight."
        lags = _lags(projector, lambda at: phones[at].send("entry", **game, text=text.format(at)))
        yield _finding("send a sentence to BLEU", lags, before, megabytes(pid))


@contextmanager
def _refreshing(phones: list[Phone]) -> Iterator[None]:
    """Meanwhile each phone keeps asking for its page's state."""
    done = threading.Event()

    def refresh(at: int) -> None:
        done.wait(_REFRESH_SECONDS * at / len(phones))
        while not done.wait(_REFRESH_SECONDS):
            phones[at].state()

    with ThreadPoolExecutor(len(phones)) as pool:
        results = pool.map(refresh, range(len(phones)))
        try:
            time.sleep(2 * _REFRESH_SECONDS)
            yield
        finally:
            done.set()
        list(results)  # raises what any phone met


def _lags(projector: Page, tap: Callable[[int], object]) -> list[float]:
    """All tap at once. For each n: the seconds from the nth tap until the projector counts n."""
    projector.locator(".count").evaluate(_WATCH)
    together = threading.Barrier(_PHONES)

    def timed_tap(at: int) -> float:
        together.wait()
        moment = time.time()
        tap(at)
        return moment

    with ThreadPoolExecutor(_PHONES) as pool:
        taps = sorted(pool.map(timed_tap, range(_PHONES)))
    projector.wait_for_function(f"seen.at(-1)?.[0] === {_PHONES}")
    seen = projector.evaluate("seen")
    return [
        next(moment for count, moment in seen if count >= number) - tapped
        for number, tapped in enumerate(taps, 1)
    ]


def _finding(deed: str, lags: list[float], before: int, after: int) -> Finding:
    return Finding(
        f"{_PHONES} phones {deed} at the same moment",
        f"all counted once; on the projector after {median(lags):.1f} s, at worst {max(lags):.1f}",
        f"server memory with no phones: {before:,} MB",
        f"{after:,} MB",
    )
