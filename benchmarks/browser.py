"""What a user waits for in a browser, beside the least that Streamlit can do."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, expect

from .driving import chromium, edit_latencies, milliseconds_until, new_page, settle, streamlit
from .measuring import DATA, ROOT, Finding

_STARTS, _EDITS = 5, 15
_EMPTY = 'import streamlit as st\nst.text("ready")\n'
_ECHO = 'import streamlit as st\nst.text("echo:" + st.text_input("Text"))\n'


def latencies() -> Iterator[Finding]:
    with chromium() as browser, TemporaryDirectory() as folder:
        empty, echo = Path(folder, "empty.py"), Path(folder, "echo.py")
        empty.write_text(_EMPTY)
        echo.write_text(_ECHO)
        starts = [
            (
                _cold_start(browser, ROOT / "app.py", ".scores .score"),
                _cold_start(browser, empty, "text=ready"),
            )
            for _ in range(_STARTS)
        ]
        ours, theirs = map(median, zip(*starts, strict=True))
        work = "From launching the server to the first scores on screen"
        yield Finding(
            work,
            f"{ours:.2f} s",
            f"an empty Streamlit page: {theirs:.2f} s",
            f"{ours / theirs:.1f}x the time",
        )

        with streamlit(ROOT / "app.py") as (url, _):
            page = new_page(browser, url)
            expect(page.locator('[data-pick="bertscore"] .score')).to_have_count(2)
            ours = median(edit_latencies(page, _EDITS))
            page.close()
            marking = median(_mark_latencies(browser, url))
        theirs = median(_echo_latencies(browser, echo))
        work, peer = (
            "From a key to new scores and highlights",
            "a Streamlit page that echoes its box",
        )
        yield Finding(
            work, f"{ours:.0f} ms", f"{peer}: {theirs:.0f} ms", f"{ours / theirs:.1f}x the time"
        )
        work = "From a key to the next output, when checking the verdict on all of EVOUNA"
        peer = f"a key on Compare: {ours:.0f} ms"
        yield Finding(work, f"{marking:.0f} ms", peer, f"{marking / ours:.1f}x the time")


def _mark_latencies(browser: Browser, url: str) -> list[float]:
    page = new_page(browser, f"{url}/corpus")
    page.get_by_text("Upload", exact=True).first.click()
    settle(page)
    page.locator("input[type=file]").first.set_input_files(DATA / "evouna-nq" / "segments.jsonl")
    expect(page.locator(".board")).to_contain_text("newbing")
    settle(page)
    page.get_by_role("button", name="Check this verdict").click()
    settle(page)
    found = []
    for count in range(1, _EDITS + 1):
        page.wait_for_timeout(700)
        # The count of saved answers comes with the next output.
        found.append(milliseconds_until(page.locator(".ballot"), f"{count} answer", "y"))
    page.close()
    return found


def _cold_start(browser: Browser, script: Path, selector: str) -> float:
    start = time.perf_counter()
    with streamlit(script) as (url, _):
        page = new_page(browser, url)
        while not page.locator(selector).count():  # wait_for soon looks only twice a second
            page.wait_for_timeout(20)
        seconds = time.perf_counter() - start
        page.context.close()
    return seconds


def _echo_latencies(browser: Browser, script: Path) -> list[float]:
    with streamlit(script) as (url, _):
        page, found = new_page(browser, url), []
        for count in range(1, _EDITS + 1):
            page.get_by_role("textbox").fill("q" * count)
            page.wait_for_timeout(700)
            found.append(
                milliseconds_until(page.get_by_role("textbox"), "echo:" + "q" * count, "Enter")
            )
    return found
