"""axe-core on every page, in both themes."""

import pytest
from axe import serious_now
from driving import choose, go_to, settle
from playwright.sync_api import expect

from metrics.dashboard.menu import ENTRIES


def serious_findings(page):
    settle(page)
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)  # widgets whose script is on its way
    return serious_now(page)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_page_says_what_it_is_and_has_no_serious_finding(visit, theme):
    page, found = visit(color_scheme=theme), []
    for entry in ENTRIES:
        go_to(page, entry.title)
        expect(page.get_by_text("ScoreLens", exact=True)).to_be_in_viewport()
        expect(page.locator("h1")).to_have_attribute("title", entry.question)
        found += [f"{entry.title}: {each}" for each in serious_findings(page)]
    assert not found, "\n".join(found)


def test_the_deeper_views_of_compare_and_failure_cases_have_no_serious_finding(visit):
    page = visit("/?example=summary&metric=meteor", viewport={"width": 390, "height": 800})
    found = serious_findings(page)
    page = visit("/failures", color_scheme="dark")
    choose(page, "Example", "Negation")
    page.get_by_text("metrics are fooled").click()
    page.get_by_text("How the scores came about").click()
    found += serious_findings(page)
    page.get_by_text("Guess first").click()
    found += serious_findings(page)
    for view in ("Who is fooled", "Break my sentence", "Your cases"):
        page.get_by_role("radio", name=view).click()
        found += [f"{view}: {each}" for each in serious_findings(page)]
    assert not found, "\n".join(found)
