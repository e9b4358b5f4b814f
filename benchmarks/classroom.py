"""Thirty browser sessions on one server. Reads memory from /proc, so it needs Linux."""

import time
from collections.abc import Iterator
from statistics import median

import sacrebleu
from playwright.sync_api import Browser, FilePayload, Page, expect

from .driving import PATIENCE_MS, chromium, edit_latencies, megabytes, new_page, streamlit
from .measuring import ROOT, Finding, public_corpus
from .scale import grown

_STUDENTS, _CLASSES = 30, 2
_FORGET_SECONDS = 2


def classroom() -> Iterator[Finding]:
    forget = "--server.disconnectedSessionTTL", str(_FORGET_SECONDS)
    with chromium() as browser, streamlit(ROOT / "app.py", *forget) as (url, pid):
        lecturer = new_page(browser, url)
        expect(lecturer.locator('[data-pick="bertscore"] .score')).to_have_count(2)
        memory, seconds = [megabytes(pid)], []
        for number in range(_CLASSES):
            seconds.append(_one_class(browser, url, number))
            time.sleep(2 * _FORGET_SECONDS)
            new_page(
                browser, url
            ).context.close()  # a session's end is what sweeps out expired ones
            memory.append(megabytes(pid))
        yield Finding(
            f"{_STUDENTS} sessions each score their own text, twice over",
            f"all right and apart; {median(seconds):.0f} s for all to type and be scored",
            f"server memory before: {memory[0]:,} MB",
            f"{' and '.join(f'{each:,}' for each in memory[1:])} MB after each class",
        )
        yield _beside_an_upload(browser, url, lecturer)


def _one_class(browser: Browser, url: str, number: int) -> float:
    ted = public_corpus("ted-zh-en-mqm")
    own = range(number * _STUDENTS, (number + 1) * _STUDENTS)
    pairs = [(f"{ted.systems['SMU'][at]} student{at}x", ted.references[at][0]) for at in own]
    room = browser.new_context()  # tabs are separate sessions, and share the compiled scripts
    room.set_default_timeout(PATIENCE_MS)
    pages = [room.new_page() for _ in pairs]
    for page in pages:
        page.goto(f"{url}/?example=roles")
        expect(page.locator(".scores")).to_be_visible()
    start = time.perf_counter()
    for page, (candidate, reference) in zip(pages, pairs, strict=True):
        page.get_by_role("textbox", name="Reference 1").fill(reference)
        page.get_by_role("textbox", name="Candidate A").fill(candidate)
    for page, (candidate, reference) in zip(pages, pairs, strict=True):
        right = sacrebleu.sentence_bleu(candidate, [reference]).score / 100
        expect(page.locator('[data-pick="bleu"] .score').first).to_have_attribute(
            "title", f"{right:.4f}"
        )
        expect(page.locator('[data-pick="bertscore"] .score')).to_have_count(2)
    seconds = time.perf_counter() - start
    for at, page in zip(own, pages, strict=True):
        text = " ".join(page.locator(".panel").all_inner_texts())
        assert [other for other in own if f"student{other}x" in text] == [at]
    room.close()
    return seconds


def _beside_an_upload(browser: Browser, url: str, other: Page) -> Finding:
    large, calm = grown(100_000), median(edit_latencies(other, 5))
    other.get_by_role("button", name="Reset").click()
    uploader = new_page(browser, f"{url}/corpus")
    uploader.get_by_text("Upload", exact=True).first.click()
    files = {
        "ref.txt": [each[0] for each in large.references],
        "large.txt": large.systems["system-0"],
    }
    payloads = [
        FilePayload(name=name, mimeType="text/plain", buffer="\n".join(lines).encode())
        for name, lines in files.items()
    ]
    uploader.locator("input[type=file]").set_input_files(payloads)
    busy = edit_latencies(other, 20)
    expect(uploader.locator("#corpus-title")).to_contain_text("100,000")
    work = "A key in one session while another uploads and scores 100,000 segments"
    return Finding(
        work,
        f"{median(busy):.0f} ms, at worst {max(busy):,.0f}",
        f"a quiet server: {calm:.0f} ms",
        "no freeze" if max(busy) < 5000 else "frozen",
    )
