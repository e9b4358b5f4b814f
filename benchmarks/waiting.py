"""What a second run costs, and what a large corpus costs on the page. It needs Linux."""

import csv
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, expect

from metrics.core import limits
from metrics.store.folder import DATA_VARIABLE

from .driving import chromium, megabytes, new_page, streamlit
from .measuring import ROOT, Finding, public_corpus, require_equal
from .scale import grown

_MODEL_METRICS = "bertscore,meaning"
_CHANGED_ONE_IN = 20
_SEGMENTS = 20_000
_TIDY_SECONDS = 25  # longer than the server waits for a closed tab
_SCORE = """import sys
from metrics.cli import main
main(sys.argv[1:])
print("torch" in sys.modules, file=sys.stderr)"""


def second_runs() -> Iterator[Finding]:
    ted = public_corpus("ted-zh-en-mqm")
    outputs, others = list(ted.systems.values())[:2]
    changed = [
        text if at % _CHANGED_ONE_IN else f"So {others[at]}" for at, text in enumerate(outputs)
    ]
    with TemporaryDirectory() as folder:
        before = _table(Path(folder, "before.csv"), ted.references, outputs)
        after = _table(Path(folder, "after.csv"), ted.references, changed)
        first, scores, _ = _scored(before, folder)
        second, _, _ = _scored(after, folder)
        third, cached_scores, has_torch = _scored(before, folder)
    require_equal(cached_scores, scores, "the cache", tolerance=0)
    peer = f"the first run: {first:.0f} s"
    work = "BERTScore and `meaning` on TED in a new process, with 5% of the outputs changed"
    yield Finding(work, f"{second:.1f} s", peer, f"{first / second:.1f}x faster")
    torch = "imports torch" if has_torch else "no torch"
    result = f"{first / third:.0f}x faster, {torch}"
    yield Finding("The same with none changed", f"{third:.1f} s", peer, result)


def _table(path: Path, references: Sequence[Sequence[str]], outputs: Sequence[str]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = ([*theirs, ours] for theirs, ours in zip(references, outputs, strict=True))
        csv.writer(file).writerows([["reference 1", "reference 2", "system"], *rows])
    return path


def _scored(table: Path, data: str) -> tuple[float, list[float], bool]:
    """The seconds that a new process takes, its scores, and whether it imported torch."""
    arguments = "score", str(table), "-m", _MODEL_METRICS, "--format", "json"
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", _SCORE, *arguments],
        capture_output=True, check=True, cwd=ROOT, env=os.environ | {DATA_VARIABLE: data}, text=True,
    )  # fmt: skip
    scores = [each["score"] for each in json.loads(done.stdout)["systems"]["system"].values()]
    return time.perf_counter() - start, scores, done.stderr.split()[-1] == "True"


def large_corpus() -> Iterator[Finding]:
    corpus = grown(_SEGMENTS)
    with TemporaryDirectory() as folder:
        table = _table(Path(folder, "large.csv"), corpus.references, corpus.systems["system-0"])
        seconds = {name: _seconds_of(name, table) for name in ("score", "report")}
        with chromium() as browser, streamlit(ROOT / "app.py") as (url, pid):
            page = _upload_page(new_page(browser, f"{url}/corpus"))
            idle = megabytes(pid)
            yield from _on_the_page(page, table, seconds)
            in_use = megabytes(pid)
            page.context.close()
            time.sleep(_TIDY_SECONDS)
            yield _given_back("its tab is closed", idle, in_use, megabytes(pid))

        os.environ[DATA_VARIABLE] += "/fresh"  # a server that has no run to reopen
        with chromium() as browser, streamlit(ROOT / "app.py") as (url, pid):
            page = _upload_page(new_page(browser, f"{url}/corpus"))
            idle = megabytes(pid)
            rows = (f"reference {at},output {at}\n" for at in range(limits.SEGMENTS * 10))
            table.write_text("reference,system\n" + "".join(rows))
            page.locator("input[type=file]").set_input_files(table)
            expect(page.get_by_role("alert")).to_contain_text("limit")
            in_use = megabytes(pid)
            time.sleep(_TIDY_SECONDS)
            yield _given_back("two million rows are refused", idle, in_use, megabytes(pid))


def _seconds_of(command: str, table: Path) -> float:
    start = time.perf_counter()
    words = [
        sys.executable,
        "-m",
        "metrics",
        command,
        str(table),
        "-o",
        str(table.with_name(command)),
    ]
    subprocess.run(words, capture_output=True, check=True, cwd=ROOT)
    return time.perf_counter() - start


def _upload_page(page: Page) -> Page:
    expect(page.locator(".reader")).to_be_visible()
    page.get_by_text("Upload", exact=True).first.click()
    expect(page.locator("input[type=file]")).to_be_attached()
    page.wait_for_timeout(1000)
    expect(page.get_by_test_id("stProgress")).to_have_count(0)
    return page


def _on_the_page(page: Page, table: Path, commands: dict[str, float]) -> Iterator[Finding]:
    start = time.perf_counter()
    page.locator("input[type=file]").set_input_files(table)
    page.locator(".st-key-first-look .board").wait_for()
    estimate = time.perf_counter() - start
    page.locator(".st-key-first-look").wait_for(state="detached")
    whole = verdict = time.perf_counter() - start
    while page.get_by_test_id("stProgress").count():  # a redraw hides it for a moment
        page.get_by_test_id("stProgress").first.wait_for(state="detached")
        whole = time.perf_counter() - start
        page.wait_for_timeout(1000)
    yield Finding(
        f"{_SEGMENTS:,} segments on Corpus, from the upload",
        f"a verdict on a sample in {estimate:.1f} s, on all in {verdict:.1f} s; "
        f"every metric in {whole:.1f} s",
        f"`scorelens score`: {commands['score']:.1f} s; "
        f"`report`, which has findings and intervals too: {commands['report']:.1f} s",
        f"{whole / commands['score']:.1f}x and {whole / commands['report']:.1f}x the time",
    )


def _given_back(when: str, idle: int, in_use: int, after: int) -> Finding:
    share = (in_use - after) / max(1, in_use - idle)
    return Finding(
        f"The server's memory after {when}",
        f"{after:,} MB",
        f"before the upload: {idle:,} MB; after it: {in_use:,} MB",
        f"{min(1, share):.0%} given back",
    )
