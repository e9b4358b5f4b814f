"""What a long history costs on the page, beside the verdict on two of its runs."""

import csv
import random
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from playwright.sync_api import Page, expect

from metrics import history
from metrics.scorers.answers.correct import Correct

from .driving import chromium, new_page, streamlit
from .measuring import ROOT, RUNS, Finding, public_corpus

_RUNS, _QUESTIONS = 100, 1000
_CHANGING = 0.1  # the share of the outputs that each run draws anew


def opening() -> Iterator[Finding]:
    with TemporaryDirectory() as folder:
        files = _write_runs(Path(folder), _RUNS + RUNS)
        yield _scored_again(files[:_RUNS])
        yield from _on_the_page(files)


def _write_runs(folder: Path, count: int) -> list[Path]:
    """Natural Questions, each answered as one of five real systems did."""
    corpus, draw = public_corpus("evouna-nq"), random.Random(0)
    answers = list(zip(*corpus.systems.values(), strict=True))[:_QUESTIONS]
    outputs, files = list(map(draw.choice, answers)), []
    for number in range(1, count + 1):
        for at in draw.sample(range(_QUESTIONS), int(_CHANGING * _QUESTIONS)):
            outputs[at] = f"{draw.choice(answers[at])} ({number})"  # new to every cache
        files.append(folder / f"run-{number}.csv")
        with files[-1].open("w", encoding="utf-8", newline="") as file:
            rows = (
                [corpus.ids[at], corpus.source_of(at), corpus.references[at][0], output]
                for at, output in enumerate(outputs)
            )
            csv.writer(file).writerows([["id", "question", "reference", "output"], *rows])
    return files


def _scored_again(files: Sequence[Path]) -> Finding:
    history(*files[:-1])
    with patch.object(Correct, "rows", autospec=True, side_effect=Correct.rows) as rows:
        history(*files)
    graded = sum(len(outputs) for call in rows.mock_calls for _, outputs in call.args[1].groups)
    work = f"Outputs graded when run {_RUNS} of {_QUESTIONS:,} questions is added"
    return Finding(
        work, f"{graded:,}", f"in all runs: {_RUNS * _QUESTIONS:,}", f"{graded / _QUESTIONS:g} run"
    )


def _on_the_page(files: Sequence[Path]) -> Iterator[Finding]:
    """In turn: a new run gets two files, the history gets one more, and its tab is opened afresh."""
    verdicts, additions, openings = [], [], []
    with chromium() as browser, streamlit(ROOT / "app.py") as (url, _):
        page = new_page(browser, f"{url}/corpus")
        page.locator(".reader").wait_for()
        page.get_by_text("Upload", exact=True).first.click()
        _seconds_after(page, files[:_RUNS], ".reader")
        address = page.url.replace("view=verdict", "view=history")
        for count in range(_RUNS, _RUNS + RUNS):
            page.goto(address)
            page.locator("table.history").wait_for()
            latest = f'table.history th[title="{files[count].stem}"]'
            additions.append(_seconds_after(page, files[count : count + 1], latest))

            page.goto(address.replace("view=history", "view=verdict"))
            page.locator(".reader").wait_for()
            _wait_until_idle(page)
            start = time.perf_counter()
            page.get_by_role("tab", name="History").click()
            page.locator("table.history").wait_for()
            openings.append(time.perf_counter() - start)

            page.get_by_role("button", name="New run").click()
            page.get_by_text("a sample, until").wait_for()
            verdicts.append(
                _seconds_after(
                    page, _unseen(files[count - 1 : count + 1]), ".board:has-text('unseen')"
                )
            )
    peer = f"the verdict on two runs, from their upload: {median(verdicts):.1f} s"
    for work, seconds in (
        (f"Opening History on {_RUNS} runs of {_QUESTIONS:,} questions", openings),
        ("The same from the upload of one more run", additions),
    ):
        ratios = sorted(ours / theirs for ours, theirs in zip(seconds, verdicts, strict=True))
        result = f"{median(ratios):.1f}x the time ({ratios[0]:.1f} to {ratios[-1]:.1f})"
        yield Finding(work, f"{median(seconds):.1f} s", peer, result)


def _unseen(files: Sequence[Path]) -> list[Path]:
    """Copies without their first question, which the score cache does not have."""
    copies = []
    for file in files:
        with file.open(encoding="utf-8", newline="") as old:
            header, _, *rows = csv.reader(old)
        copies.append(file.with_name(f"unseen-{file.name}"))
        with copies[-1].open("w", encoding="utf-8", newline="") as new:
            csv.writer(new).writerows([header, *rows])
    return copies


def _seconds_after(page: Page, files: Sequence[Path], selector: str) -> float:
    """From the upload until the selector is on the page."""
    _wait_until_idle(page)
    start = time.perf_counter()
    page.locator("input[type=file]").set_input_files(files)
    page.get_by_role("button", name=files[-1].name).wait_for()
    page.locator(selector).wait_for()
    seconds = time.perf_counter() - start
    _wait_until_idle(page)
    return seconds


def _wait_until_idle(page: Page) -> None:
    for _ in range(2):  # a redraw hides the progress for a moment
        page.wait_for_timeout(700)
        expect(page.get_by_test_id("stProgress")).to_have_count(0)
