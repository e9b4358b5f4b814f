"""A server and a browser for the benchmarks that need them. All on loopback."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from run import BROWSERS

PATIENCE_MS = 180_000
# The disabled features draw Chromium's own toolbar, which costs a process for each new window.
QUIET_BROWSER = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-software-rasterizer "
    "--disable-features=InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup,"
    "WebUIReloadButton,SpareRendererForSitePerProcess,MediaRouter,OptimizationHints,Translate"
).split()

# Milliseconds from the next key to the first frame in which an element holds a text.
_STOPWATCH = """(element, text) => { window.lap = new Promise((resolve) => {
  const root = element.getRootNode().querySelector(".editor, .panel, .ballot") ?? document.body;
  addEventListener("keydown", (key) => {
    const look = () =>
      root.textContent.includes(text) ? resolve(performance.now() - key.timeStamp) : requestAnimationFrame(look);
    look();
  }, { once: true, capture: true });
}); }"""


@contextmanager
def chromium() -> Iterator[Browser]:
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, BROWSERS)), None)
        yield playwright.chromium.launch(executable_path=path, args=QUIET_BROWSER)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def streamlit(script: Path, *flags: str) -> Iterator[tuple[str, int]]:
    """Starts a server, and gives its address and process id once it accepts connections."""
    port = free_port()
    command = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        str(script),
        "--server.port",
        str(port),
        *flags,
    ]
    command += (
        "--server.address 127.0.0.1 --server.headless true --browser.gatherUsageStats false".split()
    )
    quiet = subprocess.DEVNULL
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}  # Streamlit's code is compiled too
    process = subprocess.Popen(
        command, cwd=script.parent, env=environment, stdout=quiet, stderr=quiet
    )
    try:
        for _ in range(3000):
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", port)):
                    break
            time.sleep(0.02)
        yield f"http://127.0.0.1:{port}", process.pid
    finally:
        process.kill()
        process.wait()


def megabytes(pid: int) -> int:
    """A process's resident memory, from /proc, so it needs Linux."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return int(next(line for line in lines if line.startswith("VmRSS")).split()[1]) // 1000


def new_page(browser: Browser, url: str) -> Page:
    page = browser.new_context(viewport={"width": 1280, "height": 720}).new_page()
    page.set_default_timeout(PATIENCE_MS)
    page.goto(url)
    return page


def settle(page: Page) -> None:
    """Wait until a page has finished its work, with the pointer out of the way."""
    page.mouse.move(0, 0)
    expect(page.locator("h1").first).to_be_attached()
    for _ in range(3):  # one piece of work can start the next
        page.wait_for_timeout(1000)
        expect(page.locator("[data-test-script-state=notRunning]")).to_be_attached()
        expect(page.get_by_test_id("stProgress")).to_have_count(0)


def milliseconds_until(watched: Locator, text: str, key: str) -> float:
    watched.evaluate(_STOPWATCH, text)
    watched.page.keyboard.press(key)
    return float(watched.page.evaluate("window.lap"))


def edit_latencies(page: Page, edits: int) -> list[float]:
    """Times each key in the first candidate until its new highlights and scores appear."""
    box = page.get_by_role("textbox", name="Candidate A")
    latencies = []
    for count in range(1, edits + 1):
        box.focus()
        box.press("Control+End")
        page.wait_for_timeout(700)
        latencies.append(milliseconds_until(page.locator(".matches").first, "q" * count, "q"))
    return latencies
