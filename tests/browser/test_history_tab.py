"""The History tab, the verdict on a history, and the history in the report."""

import shlex
import shutil

from driving import choose, download, settle, table, unfold, upload
from playwright.sync_api import expect

SENTENCE = "Since Thursday: 3 fixed, 2 newly broken; no clear change overall."


def run_of(pattern, changed_reference=None):
    rows = (
        f"q{n},How many seats has <i>bus</i> {n}?,{555 if n == changed_reference else 100 + n},"
        f"It has {100 + n if each == 'R' else 7}.\n"
        for n, each in enumerate(pattern)
        if each != "-"
    )
    return "id,question,reference,output\n" + "".join(rows)


def uploading(visit):
    page = visit("/corpus")
    page.get_by_text("Upload", exact=True).click()
    expect(page.locator("input[type=file]")).to_be_attached()
    return page


def open_tab(page, title):
    settle(page)
    page.get_by_role("tab", name=title).click()


def columns(page):
    return table(page, "Questions by run").locator("thead th + th")


def test_the_sample(visit):
    page = visit("/corpus?run=sample-nightly")
    answer, grid = page.locator(".message.answer:visible"), table(page, "Questions by run")
    expect(answer).to_contain_text('"Friday" shows no clear difference from "Thursday"')
    expect(page.locator('[data-pick^="improved"]')).to_have_text(["3"])
    expect(page.locator('[data-pick^="regressed"]')).to_have_text(["2"])

    open_tab(page, "History")
    expect(answer).to_contain_text(SENTENCE)
    expect(page.locator(".history-line g.better")).to_contain_text("Wednesday")
    expect(grid.locator(".group th").first).to_have_text("Newly broken 2")
    expect(grid.locator(".is-broken").first).to_be_in_viewport()
    expect(grid.locator("th[scope=row]")).to_have_count(25)
    grid.get_by_text("15 steady").click()
    expect(grid.locator("th[scope=row]")).to_have_count(40)
    grid.locator("th[scope=row]").last.scroll_into_view_if_needed()
    expect(columns(page).last).to_be_in_viewport()

    grid.locator(".is-broken").first.click()
    pair = page.locator(".history-pair")
    expect(pair.locator("del, ins")).to_have_text(["4", "2"])
    pair.get_by_role("button", name="Mark right").click()
    expect(answer).to_contain_text("3 fixed, 1 newly broken")
    expect(pair).to_contain_text("Marked by hand")
    page.get_by_role("dialog").get_by_role("button", name="Earlier").click()
    expect(pair.locator(".who")).to_have_text(["Wednesday", "Thursday"])
    page.keyboard.press("Escape")
    open_tab(page, "Verdict")
    expect(page.locator('[data-pick^="regressed"]')).to_have_text(["1"])


def test_files_that_change_their_order_and_the_report(visit, tmp_path, cli, write):
    page = uploading(visit)
    answer = page.locator(".message.answer:visible")
    files = {
        "run-10.csv": run_of("RWRR-R", changed_reference=3),
        "run-2.csv": run_of("RRWRR"),
        "run-9.csv": run_of("RRWRR"),
    }
    upload(page, files)
    open_tab(page, "History")
    expect(answer).to_contain_text("Since run-9: 1 fixed, 2 newly broken")
    expect(answer).to_contain_text("1 added, 1 removed and 1 reworded; compared on the 4 in both")
    expect(columns(page)).to_have_text(["run-2", "run-9", "run-10"])
    expect(table(page, "Questions by run")).to_contain_text("<i>bus</i>")
    expect(page.locator(".message.warning, .message.error")).to_have_count(0)

    page.get_by_role("button", name="Order and rules").click()
    page.get_by_role("button", name="Earlier", exact=True).click()
    expect(columns(page)).to_have_text(["run-2", "run-10", "run-9"])
    page.reload()
    expect(answer).to_contain_text("Since run-10: 2 fixed, 1 newly broken")

    open_tab(page, "Report")
    report = shutil.copy(download(page, "Download the report"), tmp_path / "page.html")
    for name, text in files.items():
        write(name, text)
    cli.text(*shlex.split(page.get_by_test_id("stCode").inner_text())[1:])
    assert "Since run-10: 2 fixed, 1 newly broken" in (tmp_path / "report.html").read_text("utf-8")
    page.goto(f"file://{report}")
    expect(answer.first).to_contain_text("Since run-10: 2 fixed, 1 newly broken")
    page.locator(".is-broken button").first.click()
    expect(page.locator(".history-pair:visible ins")).to_have_text(["7"])


def test_the_users_say_on_whether_it_is_a_history(visit):
    page = uploading(visit)
    answer, tab = page.locator(".message.answer:visible"), page.get_by_role("tab", name="History")
    upload(page, {"ash.csv": run_of("RRRW"), "elm.csv": run_of("RWRW"), "oak.csv": run_of("RWWR")})
    expect(answer).to_contain_text("Right answers")
    expect(tab).to_have_count(0)

    # One more file makes it a possible history, and leaves the ranking as it is.
    upload(page, {"fir.csv": run_of("WWWRR")})
    expect(tab).to_be_visible()
    expect(answer).to_contain_text("Right answers")
    tab.click()
    expect(answer).to_contain_text("Since oak: 0 fixed, 1 newly broken")
    expect(answer).to_contain_text("1 added")

    unfold(page, "Preview and columns")
    switch = page.get_by_text("These are runs over time").locator("visible=true")
    switch.click()
    open_tab(page, "Verdict")
    expect(answer).to_contain_text('"fir" shows no clear difference from "oak"')
    switch.click()
    expect(tab).to_have_count(0)
    expect(answer).to_contain_text("Right answers")


def test_many_runs_and_another_metric(visit):
    page = uploading(visit)
    upload(page, {f"night-{n}.csv": run_of("RRRW" if n < 70 else "RWRW") for n in range(1, 71)})
    open_tab(page, "History")
    expect(page.locator(".message.answer:visible")).to_contain_text(
        "Since night-69: 0 fixed, 1 newly broken"
    )
    expect(columns(page).last).to_be_in_viewport()
    expect(page.get_by_role("button", name="68 earlier files")).to_be_visible()
    page.get_by_role("button", name="Earlier runs").click()
    expect(columns(page)).to_have_count(10)

    page.get_by_role("button", name="Order and rules").click()
    choose(page, "Metric", "chrF")
    expect(page.locator(".history-line figcaption")).to_contain_text("chrF")
    expect(page.locator(".message.answer:visible")).to_contain_text(
        "mean that chrF moved by 15 points or more"
    )
