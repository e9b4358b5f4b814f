"""Choices, marks and typed text outlive a change of files, an Undo and a reload."""

import os

from driving import (
    box,
    choose,
    drop,
    open_filters,
    open_settings,
    open_verdict_menu,
    paste_as,
    settle,
    unfold,
    upload,
)
from playwright.sync_api import expect

NO_MODELS = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": os.devnull}
TABLE = """id,topic,reference,old,new
1,sea,The ferry leaves at 12 today,The ferry leaves today,The ferry leaves at 15 today
2,sea,We sail at dawn,We sail at dawn,We sail
3,land,A quokka sang all night,A quokka sang,A quokka sang all night
4,land,The kite flew over the wall,The kite flew,A kite flew over the wall
"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).locator("visible=true")


def start_run(visit, files, **more):
    page = visit("/corpus", **more)
    settle(page)
    page.get_by_text("Upload", exact=True).first.click()
    upload(page, files)
    expect(page.locator("#corpus-title")).to_contain_text(next(iter(files)))
    return page


def test_choices_and_marks_outlive_an_added_and_a_replaced_file(visit):
    page = start_run(visit, {"t.csv": TABLE})
    answer, restore = page.locator(".message.answer"), button(page, "Restore 1 finding marked fine")
    page.locator(".segment").first.get_by_role("button", name="Mark as fine").last.click()
    open_verdict_menu(page, "Baseline and metrics")
    choose(page, "Baseline", "new")
    page.keyboard.press("Escape")
    open_filters(page)
    choose(page, "Tag", "topic: sea")
    page.keyboard.press("Escape")

    upload(page, {"t.csv": TABLE.replace("The kite flew,", "It flew,").replace(",sea,", ",air,")})
    expect(page.locator("#corpus-title")).to_contain_text("4 systems")
    expect(answer).to_contain_text('"t/new"')
    button(page, "Replace the earlier one").click()
    expect(page.locator("#corpus-title")).to_contain_text("2 systems")
    expect(page.get_by_text('No segment has the tag "topic: sea"')).to_be_visible()
    expect(page.locator(".segment")).to_have_count(4)
    expect(restore).to_be_visible()
    open_verdict_menu(page, "Baseline and metrics")
    expect(page.get_by_role("combobox", name="Baseline", exact=True)).to_have_value("new")
    page.keyboard.press("Escape")
    button(page, "Dismiss").click()
    expect(page.get_by_text("No segment has the tag")).to_have_count(0)


def test_working_opens_its_own_row_when_ids_repeat(visit):
    page = start_run(visit, {"t.csv": TABLE.replace("\n3,", "\n1,")})
    page.locator(".segment", has_text="quokka").get_by_role("button", name="Working").click()
    expect(page.get_by_role("dialog")).to_contain_text("quokka")


def test_undo_takes_back_a_dropped_file_whole(visit):
    page = visit()
    box(page, "Reference 1").fill("What I typed.")
    for name, text in [
        ("r.txt", "From a file."),
        ("t.csv", "reference,output\nFrom a file.,Its output."),
    ]:
        settle(page)
        drop(box(page, "Reference 1"), name, text)
        expect(box(page, "Reference 1")).to_have_value("From a file.")
        page.get_by_role("button", name="Undo").locator("visible=true").click()
        expect(box(page, "Reference 1")).to_have_value("What I typed.")
        expect(box(page, "Reference 2")).to_have_count(0)
        expect(box(page, "Candidate B")).to_be_visible()


def test_a_links_changed_settings_outlive_a_reload_and_leave_the_link_as_it_is(visit):
    page = visit()
    button(page, "Copy link").click()
    page.goto(link := page.locator("code").inner_text())
    settle(page)
    page.get_by_role("button", name="Settings").click()
    page.get_by_text("Ignore letter case").click()
    expect(button(page, "Settings (1)")).to_be_visible()
    settle(page)
    page.reload()
    expect(button(page, "Settings (1)")).to_be_visible()
    page.goto(link)
    expect(button(page, "Settings")).to_be_visible()


def test_typed_content_units_outlive_a_reload(visit):
    page = visit("/rate")
    settle(page)
    page.get_by_role("tab", name="Pyramid").click()
    units = box(page, "One unit a line, after the number of references that hold it")
    units.fill("1 | A bath")
    units.blur()
    settle(page)
    page.reload()
    expect(units).to_have_value("1 | A bath")
    button(page, "Save the units").click()
    expect(page.get_by_text("1 · A bath")).to_be_visible()


def test_an_upload_that_a_kill_cut_short_is_not_shown_and_forgetting_spares_other_tabs(
    serve, visit
):
    with serve(**NO_MODELS) as server:
        page = visit("/corpus", on=server)
        settle(page)
        page.get_by_text("Upload", exact=True).first.click()
        held_back = []
        page.route("**/upload_file/**", lambda route: held_back.append(route))
        upload(page, {"cut.csv": TABLE})
        expect(page.get_by_text("cut.csv")).to_be_visible()
        settle(page)
        server.kill()
        held_back[0].abort()
        server.start()
        expect(page.get_by_text("cut.csv")).to_have_count(0)
        expect(page.get_by_text("a sample, until you give some text")).to_be_visible()

        paste_as(page, "A table")
        box(page, "Cells").fill("reference\tmine\na quokka\ta wombat")
        expect(page.locator("#corpus-title")).to_contain_text("Pasted text")
        other = page.context.new_page()
        other.goto(server.url)
        open_settings(other, "What is kept")
        unfold(other, "Forget everything")
        with other.expect_navigation():
            button(other, "Delete it all for good").click()
        box(page, "Cells").fill("reference\tmine\na quokka\ta numbat")
        expect(page.locator("#corpus-title")).not_to_contain_text("Pasted text")
