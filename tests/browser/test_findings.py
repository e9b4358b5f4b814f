from driving import box, settle
from playwright.sync_api import expect

REFERENCE = "You can return a lamp within 30 days."


def type_texts(page, first, second):
    box(page, "Reference 1").fill(REFERENCE)
    box(page, "Candidate A").fill(first)
    box(page, "Candidate B").fill(second)


def test_findings_follow_the_keys_and_can_be_marked_fine_or_switched_off(visit):
    page = visit("/?example=ferry")
    settle(page)
    page.get_by_role("button", name="Remove reference 2").click()
    type_texts(page, "You can return a <b>lamp</b> within 60 days.", "Sorry, I can't help.")
    marks = page.locator("mark.finding")
    expect(marks).to_have_text(["60 days", "I can't help"])
    listing = page.locator(".candidate-rows")
    expect(listing).to_contain_text("says 60 days where the reference says 30 days")
    expect(listing).to_contain_text("<b>lamp</b>")

    page.get_by_role("button", name="Mark as fine").first.click()
    expect(marks).to_have_text(["I can't help"])
    box(page, "Candidate A").fill("You may return a lamp within 60 days.")
    settle(page)
    expect(marks).to_have_text(["I can't help"])
    page.get_by_role("button", name="Findings").click()
    page.get_by_role("button", name="Restore 1 marked fine").click()
    expect(marks).to_have_count(2)

    page.get_by_role("button", name="Refusal").click()
    expect(marks).to_have_text(["60 days"])
    expect(page.get_by_text("Not looking for 1 kind of finding.")).to_be_visible()


def test_one_click_looks_for_contradictions(visit, need_model):
    need_model("nli-deberta-v3-xsmall")
    page = visit()
    opposite = "You have to keep the lamp for ever."
    type_texts(page, "A lamp can be sent back within thirty days.", opposite)
    settle(page)
    page.get_by_role("button", name="Findings").click()
    page.get_by_role("button", name="Look for contradictions").click()
    expect(page.locator("mark.finding")).to_have_text([opposite])


def test_a_sentence_that_faithfulness_marks_unsupported_is_a_finding(visit, need_metric):
    need_metric("faithfulness")
    page = visit("/?example=source&metric=faithfulness")
    box(page, "Candidate B").fill("The library will close. A fire destroyed its roof.")
    expect(page.locator(".lacking .claim")).to_have_text(["A fire destroyed its roof."])
    expect(page.locator("mark.finding")).to_have_text(["A fire destroyed its roof."])
    expect(page.locator(".message.answer")).to_contain_text("the source may not support")
    expect(page.get_by_text("A keeps to the article")).to_have_count(0)  # the example's note


def test_the_guide_has_a_card_with_figures_for_each_kind(visit):
    page = visit("/guide")
    page.get_by_role("radio", name="Findings").click()
    expect(page.locator("dl.facts")).to_have_count(13)
    expect(page.locator("dl.facts").first).to_contain_text("changed numbers in DEMETR")
