"""Renews the README's pictures: python -m scripts.take_screenshots"""

from playwright.sync_api import Page, expect

from benchmarks.driving import chromium, new_page, settle, streamlit
from benchmarks.measuring import ROOT


def save(page: Page, name: str) -> None:
    settle(page)
    page.screenshot(path=ROOT / "docs" / "images" / f"{name}.png")


if __name__ == "__main__":
    with chromium() as browser, streamlit(ROOT / "app.py") as (url, _):
        compare = new_page(browser, url)
        expect(compare.locator('[data-pick="bertscore"] .score')).to_have_count(2)
        save(compare, "compare")
        corpus = new_page(browser, f"{url}/corpus")
        expect(corpus.locator(".reader")).to_be_visible()
        save(corpus, "verdict")
