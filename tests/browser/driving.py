"""Steps that several browser tests take."""

import re

from playwright.sync_api import expect

from metrics.dashboard.menu import ENTRIES


def settle(page):
    """Waits until the page has been drawn and no work is shown."""
    for _ in range(2):
        page.wait_for_timeout(200)
        expect(page.locator("[data-test-script-state=notRunning]")).to_be_attached()
        expect(page.get_by_test_id("stProgress")).to_have_count(0)


def wait_until(page, is_met):
    """For a condition outside the page. The page's own wait lets Playwright run its handlers."""
    for _ in range(1200):
        if is_met():
            return
        page.wait_for_timeout(50)
    raise AssertionError("the condition was never met")


def unfold(page, title):
    """Streamlit's sections shut for one frame as their animation ends, and a click then misses."""
    page.get_by_text(title, exact=True).click()
    expect(page.locator('details[style*="height"]')).to_have_count(0)


def open_who_is_fooled(page):
    """Opens the fold under a failure case. Its rows move while scores come in, so it waits for them."""
    settle(page)
    unfold(page, re.compile("metrics (is|are) fooled$"))
    expect(page.locator(".verdicts")).to_be_visible()
    settle(page)


def choose(page, label, option):
    settle(page)
    menu = page.get_by_role("combobox", name=label, exact=True)
    menu.scroll_into_view_if_needed()  # a scroll that ends after the click would close the menu
    settle(page)
    menu.click()
    page.get_by_role("option", name=option, exact=True).click()


def go_to(page, title):
    if group := next(entry.group for entry in ENTRIES if entry.title == title):
        page.get_by_role("button", name=group).click()
    page.get_by_role("menuitem" if group else "link", name=title, exact=True).first.click()
    expect(page.locator("h1")).to_have_text(title)


def box(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def live_scores(page, metric):
    return page.locator(f'.scores [data-pick="{metric}"] .score')


def expect_scores(page, metric, whole):
    """Checks a metric's scores by their tooltips, which have all the digits."""
    scores = live_scores(page, metric)
    expect(scores).to_have_count(len(whole))
    for at, each in enumerate(whole):
        expect(scores.nth(at)).to_have_attribute("title", each)


def open_settings(page, tab="Scores"):
    page.get_by_role("button", name=re.compile("^Settings")).click()
    page.get_by_role("tab", name=tab).click()


def switch_x100(page):
    open_settings(page)
    page.get_by_text("×100").first.click()
    settle(page)
    page.keyboard.press("Escape")


def choose_bertscore_model(page, model):
    open_settings(page)
    page.get_by_test_id("stPopoverBody").get_by_role("combobox", name="Metric").fill("BERTS")
    page.get_by_role("option", name="BERTScore").click()
    choose(page, "Model", model)
    settle(page)
    page.keyboard.press("Escape")


def table(page, title):
    return page.get_by_role("table", name=title, exact=True)


def upload(page, files, into=None):
    settle(page)
    encoded = {
        name: data if isinstance(data, bytes) else data.encode() for name, data in files.items()
    }
    (into or page).locator("input[type=file]").first.set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in encoded.items()]
    )


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button, exact=True).locator("visible=true").click()
    return started.value.path()


def drop(target, name, text):
    make = "([name, text]) => { const d = new DataTransfer(); d.items.add(new File([text], name)); return d }"
    files = target.page.evaluate_handle(make, [name, text])
    target.dispatch_event("drop", {"dataTransfer": files})


def open_verdict_menu(page, tab):
    settle(page)
    page.locator(".st-key-question-menu button:visible").first.click()
    page.get_by_role("tab", name=tab).click()


def open_filters(page):
    settle(page)
    page.get_by_role("button", name="Filter and export").click()


def open_details(page, title):
    page.get_by_role("tab", name="Details").click()
    page.get_by_role("radio", name=title).click()


def paste_as(page, kind):
    page.get_by_role("radio", name="Paste", exact=True).click()
    settle(page)
    page.get_by_role("radio", name=kind, exact=True).click()
