"""How crowded each first screen is at 1280x720, beside the last release.

For one page of a running dashboard: python -m benchmarks.screens URL
"""

import re
import secrets
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, Page

from metrics.dashboard.saved import PROFILE_COOKIE

from .driving import chromium, new_page, settle, streamlit
from .measuring import ROOT, Finding
from .release import RELEASE, released_checkout

# Each screen's address, and the switches that are turned on there.
SCREENS = {
    "Compare": ("/", []),
    "Failure cases": ("/failures", []),
    "Failure cases, with Present": ("/failures", ["Present"]),
    "Corpus": ("/corpus", []),
    "Guide": ("/guide", []),
    '"Guess first"': ("/failures", ["Present", "Guess first"]),
}
_IN_VIEW = Path(__file__).with_name("in_view.js").read_text("utf-8")


class Counts(NamedTuple):
    controls: int
    words: int
    numbers: int

    def __str__(self) -> str:
        return f"{self.controls} controls, {self.words} words, {self.numbers} numbers"


def count_in_view(page: Page) -> Counts:
    """Count what a page shows. A word has a letter, and "2/6" is two numbers."""
    seen = page.evaluate(_IN_VIEW)
    words = [each for each in seen["text"].split() if any(map(str.isalpha, each))]
    numbers = re.findall(r"\d+(?:[.,]\d+)*", seen["text"])
    return Counts(seen["controls"], len(words), len(numbers))


def first_screens() -> Iterator[Finding]:
    with chromium() as browser, released_checkout() as release:
        # The release goes first, since it could not open what a later version has stored.
        before, after = _count_screens(browser, release), _count_screens(browser, ROOT)
    for name in SCREENS:
        pairs = zip(after[name], before[name], strict=True)
        shares = ", ".join(f"{ours / theirs:.0%}" if theirs else "–" for ours, theirs in pairs)
        yield Finding(name, str(after[name]), f"{RELEASE}: {before[name]}", shares)


def _count_screens(browser: Browser, checkout: Path) -> dict[str, Counts]:
    counts = {}
    with streamlit(checkout / "app.py") as (url, _):
        for name, (address, switches) in SCREENS.items():
            page = new_page(browser, "about:blank")
            own_workspace = secrets.token_hex(8)
            page.context.add_cookies([{"name": PROFILE_COOKIE, "value": own_workspace, "url": url}])
            page.goto(url + address)
            settle(page)
            for switch in switches:
                page.get_by_text(switch, exact=True).click()
                settle(page)
            counts[name] = count_in_view(page)
            page.context.close()
    return counts


if __name__ == "__main__":
    with chromium() as launched:
        opened = new_page(launched, sys.argv[1])
        settle(opened)
        print(count_in_view(opened))
